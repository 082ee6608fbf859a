//! A map in figures.

use bolo_core::map::Map;
use bolo_core::terrain::Terrain;

use crate::Area;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statistics {
    /// How many squares each terrain has, in the order of [`Terrain::ALL`]. Deep sea counts only
    /// within the playable area.
    pub terrain: [(Terrain, usize); Terrain::ALL.len()],
    /// Squares that are not water.
    pub land: usize,
    pub mines: usize,
    pub pillboxes: usize,
    pub bases: usize,
    pub starts: usize,
    /// What holds everything on the map, if there is anything.
    pub extent: Option<Area>,
}

impl Statistics {
    pub fn of(map: &Map) -> Self {
        let mut terrain = Terrain::ALL.map(|terrain| (terrain, 0));
        let mut mines = 0;
        for square in Area::WHOLE.squares() {
            let cell = map.grid.cell(square);
            let counts = cell.terrain() != Terrain::DeepSea || Area::PLAYABLE.contains(square);
            terrain[cell.terrain() as usize].1 += usize::from(counts);
            mines += usize::from(cell.is_mined());
        }
        Self {
            terrain,
            land: terrain.iter().filter(|(kind, _)| !kind.is_water()).map(|(_, count)| count).sum(),
            mines,
            pillboxes: map.pillboxes.len(),
            bases: map.bases.len(),
            starts: map.starts.len(),
            extent: map.extent(),
        }
    }
}
