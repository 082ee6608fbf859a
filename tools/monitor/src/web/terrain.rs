//! The terrain as browsers are sent it: whole now and then, and in between all that differs from
//! that. So a browser that misses any number of samples needs only the latest of each.

use bolo_core::terrain::{KnownMap, Terrain};
use bolo_core::units::Square;

/// With more changed squares than this, the terrain is sent whole again.
const MAX_CHANGES: usize = 150;

#[derive(Default)]
pub(super) struct TerrainEncoder {
    sent_whole: Option<KnownMap>,
}

pub(super) struct TerrainUpdate {
    /// If it is time for it: the squares in rows, as runs such as `12d` for twelve of deep sea.
    pub whole: Option<String>,
    pub changes: Vec<(u8, u8, char)>,
}

impl TerrainEncoder {
    pub fn encode(&mut self, chart: &KnownMap) -> TerrainUpdate {
        let changes = self.sent_whole.as_ref().map(|old| chart.changes_since(old));
        if let Some(changes) = changes.filter(|changes| changes.len() <= MAX_CHANGES) {
            let changes = changes.into_iter().map(|it| (it.x, it.y, letter(chart, it)));
            return TerrainUpdate { whole: None, changes: changes.collect() };
        }
        self.sent_whole = Some(chart.clone());
        let letters: Vec<_> = Square::all().map(|square| letter(chart, square)).collect();
        let runs = letters.chunk_by(char::eq).map(|run| match run.len() {
            1 => run[0].to_string(),
            count => format!("{count}{}", run[0]),
        });
        TerrainUpdate { whole: Some(runs.collect()), changes: Vec::new() }
    }
}

/// The letter for a square's terrain, in capitals if it shows a mine other than the border's.
fn letter(chart: &KnownMap, square: Square) -> char {
    let letter = match chart.terrain(square) {
        Terrain::Wall => 'w',
        Terrain::River => 'r',
        Terrain::Swamp => 's',
        Terrain::Crater => 'c',
        Terrain::Road => 'o',
        Terrain::Forest => 'f',
        Terrain::Rubble => 'u',
        Terrain::Grass => 'g',
        Terrain::DamagedWall => 'x',
        Terrain::Boat => 'b',
        Terrain::DeepSea => 'd',
    };
    if chart.has_mine(square) && !square.is_border() { letter.to_ascii_uppercase() } else { letter }
}

#[cfg(test)]
mod tests {
    use bolo_core::terrain::{Cell, Grid};

    use super::*;

    #[test]
    fn changes_add_up_until_the_terrain_is_worth_sending_whole() {
        let (mut terrain_encoder, mut grid) = (TerrainEncoder::default(), Grid::default());
        let mut encode = |grid: &Grid| terrain_encoder.encode(&KnownMap::open(grid.clone()));
        assert_eq!(encode(&grid).whole.unwrap(), "65536d");

        grid.set(Square::new(30, 40), Cell::new(Terrain::Grass).with_mine(true));
        encode(&grid);
        grid.set(Square::new(31, 40), Terrain::Road);
        let TerrainUpdate { whole, changes } = encode(&grid);
        assert_eq!((whole, changes), (None, vec![(30, 40, 'G'), (31, 40, 'o')]));

        (32..232).for_each(|x| grid.set(Square::new(x, 40), Terrain::Forest));
        let TerrainUpdate { whole, changes } = encode(&grid);
        assert_eq!((whole.unwrap().as_str(), changes), ("10270dGo200f55064d", vec![]));
    }
}
