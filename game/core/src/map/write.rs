//! From a map to a file that classic Bolo and WinBolo open too.

use super::{
    Base, FIRST_REPEAT, MAGIC, Map, Pillbox, REPEAT_BIAS, RUN_HEADER_SIZE, Start, TERMINATOR,
    VERSION, terrain_code,
};

const LONGEST_REPEAT: usize = (0xf - REPEAT_BIAS) as usize;
const LONGEST_LIST: usize = FIRST_REPEAT as usize;

/// Something that the format has no way to store.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WriteError {
    #[error("a map file holds at most 255 {0}")]
    TooMany(&'static str),
    #[error("a map file cannot hold land in the last column, as row {row} has")]
    LandInLastColumn { row: u8 },
}

impl Map {
    /// Reading the result gives this map again, less the count of shell hits on each square.
    pub fn write(&self) -> Result<Vec<u8>, WriteError> {
        let count = |length, what| u8::try_from(length).map_err(|_| WriteError::TooMany(what));
        let mut file = MAGIC.to_vec();
        file.extend([
            VERSION,
            count(self.pillboxes.len(), "pillboxes")?,
            count(self.bases.len(), "bases")?,
            count(self.starts.len(), "starts")?,
        ]);
        for &Pillbox { square, owner, armour, speed } in &self.pillboxes {
            file.extend([square.x, square.y, owner, armour, speed]);
        }
        for &Base { square, owner, armour, shells, mines } in &self.bases {
            file.extend([square.x, square.y, owner, armour, shells, mines]);
        }
        for &Start { square, direction } in &self.starts {
            file.extend([square.x, square.y, direction]);
        }
        for y in 0..=u8::MAX {
            write_row(&mut file, y, self.grid.row(y).cells().map(terrain_code))?;
        }
        file.extend(TERMINATOR);
        file.extend(&self.trailer);
        Ok(file)
    }
}

/// Writes one run for each stretch between deep sea.
fn write_row(file: &mut Vec<u8>, y: u8, row: [Option<u8>; 256]) -> Result<(), WriteError> {
    let [row @ .., None] = row else {
        return Err(WriteError::LandInLastColumn { row: y });
    };
    let mut first_x = 0;
    for stretch in row.chunk_by(|west, east| west.is_some() == east.is_some()) {
        let end_x = first_x + stretch.len() as u8;
        if let Some(codes) = stretch.iter().copied().collect::<Option<Vec<_>>>() {
            // At worst three squares take four nibbles, so even a whole row fits in one run.
            let payload = compress(&codes);
            file.extend([(RUN_HEADER_SIZE + payload.len()) as u8, y, first_x, end_x]);
            file.extend(payload);
        }
        first_x = end_x;
    }
    Ok(())
}

fn compress(mut codes: &[u8]) -> Vec<u8> {
    let mut nibbles = Vec::new();
    while let Some(&first) = codes.first() {
        let repeats = codes.iter().take(LONGEST_REPEAT).take_while(|&&code| code == first).count();
        if repeats > 1 {
            nibbles.extend([repeats as u8 + REPEAT_BIAS, first]);
            codes = &codes[repeats..];
        } else {
            let next_repeat = codes.windows(2).position(|pair| pair[0] == pair[1]);
            let (list, rest) = codes.split_at(next_repeat.unwrap_or(codes.len()).min(LONGEST_LIST));
            nibbles.push(list.len() as u8 - 1);
            nibbles.extend(list);
            codes = rest;
        }
    }
    nibbles.chunks(2).map(|pair| pair[0] << 4 | pair.get(1).unwrap_or(&0)).collect()
}
