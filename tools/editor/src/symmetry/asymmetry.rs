//! The squares and objects that break a symmetry.

use bolo_core::map::Map;
use bolo_core::terrain::Cell;
use bolo_core::units::Square;

use super::Symmetry;
use crate::Object;

/// Of four copies, only the odd one out is listed. With no majority, all are.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Asymmetry {
    /// Row by row.
    pub squares: Vec<Square>,
    /// The squares of objects that lack a copy, or differ from one in anything but their owner.
    pub objects: Vec<Square>,
}

impl Asymmetry {
    pub fn of(map: &Map, symmetry: Symmetry) -> Self {
        let count = symmetry.kind().transforms().len();
        let is_outvoted = |&square: &Square| {
            let cells =
                symmetry.copies(square).map(|(_, it)| it.map_or(Cell::SEA, |it| map.grid.cell(it)));
            2 * cells.filter(|&cell| cell == map.grid.cell(square)).count() <= count
        };
        let objects = Object::all(map).filter_map(|object| {
            let (record, square) = object.record(map).zip(object.square(map))?;
            let twins = Vec::from_iter(symmetry.copies(square).map(|(transform, image)| {
                let (image, twin) =
                    image.and_then(|at| Some((at, object.kind().at(map, at)?.record(map)?)))?;
                Some(image == square || record.copy(transform, image, Some(twin)) == twin)
            }));
            let is_alone = twins.contains(&None);
            (is_alone || 2 * twins.iter().filter(|&&it| it == Some(true)).count() <= count)
                .then_some(square)
        });
        Self { squares: Square::all().filter(is_outvoted).collect(), objects: objects.collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.squares.is_empty() && self.objects.is_empty()
    }
}
