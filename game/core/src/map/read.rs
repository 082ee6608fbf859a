//! From a file's bytes to a map, with nothing corrected.

use super::{
    Base, FIRST_REPEAT, MAGIC, Map, Pillbox, REPEAT_BIAS, RUN_HEADER_SIZE, Start, TERMINATOR,
    VERSION, cell_of_code,
};
use crate::terrain::{Cell, Grid};
use crate::units::Square;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    #[error("not a Bolo map")]
    NotAMap,
    #[error("unsupported map version {0}")]
    Version(u8),
    #[error("the file is truncated: it ends inside {0}")]
    Truncated(&'static str),
    #[error("the terrain of row {row} is damaged")]
    DamagedRun { row: u8 },
}

impl Map {
    pub fn read(bytes: &[u8]) -> Result<Self, ReadError> {
        let mut file =
            Unread(without_macbinary(bytes).strip_prefix(MAGIC).ok_or(ReadError::NotAMap)?);
        let [version, pillboxes, bases, starts] = file.take("the header")?;
        if version != VERSION {
            return Err(ReadError::Version(version));
        }
        let pillboxes = file.records(pillboxes, "a pillbox", |[x, y, owner, armour, speed]| {
            Pillbox { square: Square { x, y }, owner, armour, speed }
        })?;
        let bases = file.records(bases, "a base", |[x, y, owner, armour, shells, mines]| Base {
            square: Square { x, y },
            owner,
            armour,
            shells,
            mines,
        })?;
        let starts = file.records(starts, "a start", |[x, y, direction]| Start {
            square: Square { x, y },
            direction,
        })?;
        let (grid, trailer) = file.terrain_and_trailer()?;
        Ok(Self { grid, pillboxes, bases, starts, trailer: trailer.to_vec() })
    }
}

/// The data fork of a file that left a Macintosh wrapped in MacBinary; any other file as it is.
fn without_macbinary(bytes: &[u8]) -> &[u8] {
    match bytes.split_first_chunk::<128>() {
        Some((header, forks)) if header[0] == 0 && forks.starts_with(MAGIC) => {
            let length = u32::from_be_bytes([header[83], header[84], header[85], header[86]]);
            forks.get(..length as usize).unwrap_or(forks)
        }
        _ => bytes,
    }
}

struct Unread<'a>(&'a [u8]);

impl<'a> Unread<'a> {
    fn take<const N: usize>(&mut self, what: &'static str) -> Result<[u8; N], ReadError> {
        let (taken, rest) = self.0.split_first_chunk().ok_or(ReadError::Truncated(what))?;
        self.0 = rest;
        Ok(*taken)
    }

    fn records<const N: usize, T>(
        &mut self,
        count: u8,
        what: &'static str,
        record: impl Fn([u8; N]) -> T,
    ) -> Result<Vec<T>, ReadError> {
        (0..count).map(|_| self.take(what).map(&record)).collect()
    }

    fn terrain_and_trailer(mut self) -> Result<(Grid, &'a [u8]), ReadError> {
        let mut grid = Grid::default();
        // A quarter of the maps in circulation simply stop, with no terminator.
        while let Ok(header) = self.take("a run") {
            if header == TERMINATOR {
                return Ok((grid, self.0));
            }
            let [size, y, first_x, end_x] = header;
            let damaged = ReadError::DamagedRun { row: y };
            let length = usize::from(size).checked_sub(RUN_HEADER_SIZE).ok_or(damaged)?;
            let width = end_x.checked_sub(first_x).ok_or(damaged)?;
            let payload = self.0.split_off(..length).ok_or(ReadError::Truncated("the terrain"))?;
            for (x, cell) in (first_x..end_x).zip(expand(payload, width.into()).ok_or(damaged)?) {
                grid.set(Square { x, y }, cell);
            }
        }
        Ok((grid, &[]))
    }
}

/// The squares of a run, if its payload holds exactly `width` of them.
fn expand(payload: &[u8], width: usize) -> Option<Vec<Cell>> {
    let mut nibbles = payload.iter().flat_map(|byte| [byte >> 4, byte & 0xf]);
    let mut cells = Vec::with_capacity(width);
    while cells.len() < width {
        let (codes, repeats) = match nibbles.next()? {
            control @ ..FIRST_REPEAT => (control + 1, 1),
            control => (1, control - REPEAT_BIAS),
        };
        for _ in 0..codes {
            cells.extend(std::iter::repeat_n(cell_of_code(nibbles.next()?), repeats.into()));
        }
    }
    // One nibble may be left, padding the last byte.
    (cells.len() == width && nibbles.count() <= 1).then_some(cells)
}
