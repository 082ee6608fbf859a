//! Makes a map symmetrical by copying one part of it over the rest.

use bolo_core::map::Map;
use bolo_core::terrain::Cell;
use bolo_core::units::{Area, Square};

use super::{Symmetry, SymmetryKind};
use crate::geometry::displacement;
use crate::objects::{self, ObjectData};
use crate::{EditError, MAX_OBJECTS_PER_KIND, Object, ObjectKind};

/// A half or a quarter of a map, on one side of its axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    North,
    South,
    West,
    East,
    NorthWest,
    NorthEast,
    SouthWest,
    SouthEast,
}

impl Part {
    /// Those from which a whole map of this kind can be made.
    pub fn of(kind: SymmetryKind) -> &'static [Self] {
        use Part::*;
        match kind {
            SymmetryKind::None => &[],
            SymmetryKind::LeftRight => &[West, East],
            SymmetryKind::TopBottom => &[North, South],
            SymmetryKind::HalfTurn => &[North, South, West, East],
            SymmetryKind::Both | SymmetryKind::QuarterTurn => {
                &[NorthWest, NorthEast, SouthWest, SouthEast]
            }
        }
    }

    /// East and south.
    pub fn direction(self) -> (i32, i32) {
        match self {
            Self::North => (0, -1),
            Self::South => (0, 1),
            Self::West => (-1, 0),
            Self::East => (1, 0),
            Self::NorthWest => (-1, -1),
            Self::NorthEast => (1, -1),
            Self::SouthWest => (-1, 1),
            Self::SouthEast => (1, 1),
        }
    }
}

impl Symmetry {
    /// `map` with `part` copied over the rest. Objects keep their numbers and owners where they can.
    pub(crate) fn mended(self, map: &Map, part: Part) -> Result<Map, EditError> {
        let mut mended = map.clone();
        for square in Square::all() {
            let cell = self.source_of(square, part).map_or(Cell::SEA, |it| map.grid.cell(it));
            if cell != map.grid.cell(square)
                && cell != Cell::SEA
                && !Area::PLAYABLE.contains(square)
            {
                return Err(EditError::OutsidePlayableArea);
            }
            mended.grid.set(square, cell);
        }
        for kind in ObjectKind::ALL {
            self.mend_objects(&mut mended, kind, part)?;
        }
        Ok(mended)
    }

    /// The copy of `square` that is in `part`, unless that is off the map.
    #[inline]
    fn source_of(self, square: Square, part: Part) -> Option<Square> {
        let (offset, (east, south)) = (self.axis().offset_of(square), part.direction());
        let offsets = self.kind().transforms().iter().map(|it| it.vector(offset));
        // Two can be on the part's edge, and the offset itself settles which.
        self.axis()
            .square_at(offsets.max_by_key(|&(x, y)| (x * east >= 0 && y * south >= 0, x, y))?)
    }

    fn mend_objects(self, map: &mut Map, kind: ObjectKind, part: Part) -> Result<(), EditError> {
        let all = kind.all(map).filter_map(|object| Some((object, object.record(map)?)));
        let (kept, mut spare): (Vec<(Object, ObjectData)>, Vec<_>) =
            all.partition(|(_, it)| self.source_of(it.square(), part) == Some(it.square()));
        let (most, mut wanted) =
            (kind.count(map).max(MAX_OBJECTS_PER_KIND), Vec::<(Square, _, _)>::new());
        for &(_, record) in &kept {
            for (transform, image) in self.copies(record.square()) {
                let image = image.ok_or(EditError::OutsidePlayableArea)?;
                if image != record.square() && wanted.iter().all(|&(at, ..)| at != image) {
                    wanted.push((image, transform, record));
                }
            }
        }
        if kept.len() + wanted.len() > most {
            return Err(EditError::TooManyCopies(kind));
        }
        // Those that are in place choose first, and then each takes the nearest that is left.
        wanted.sort_by_key(|&(at, ..)| kind.at(map, at).is_none());
        for (at, transform, record) in wanted {
            let away = |&index: &usize| {
                let (east, south) = displacement(at, spare[index].1.square());
                east * east + south * south
            };
            let old = (0..spare.len()).min_by_key(away).map(|index| spare.remove(index));
            if !Area::PLAYABLE.contains(at) && old.is_none_or(|it| it.1.square() != at) {
                return Err(EditError::OutsidePlayableArea);
            }
            record.copy(transform, at, old.map(|it| it.1)).store(map, old.map(|it| it.0));
        }
        objects::remove(map, |object, _| spare.iter().any(|it| it.0 == object));
        Ok(())
    }
}
