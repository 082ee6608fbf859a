//! An island so small that a tank at any start has the fight in view.

use bolo_core::map::{Base, Map, NEUTRAL, Pillbox, Start};
use bolo_core::terrain::Terrain;
use bolo_core::units::{Facing, Square};

/// `B` is a base and `P` a pillbox. `v` and `^` are starts, facing the land.
const PICTURE: [&str; 11] = [
    "  v v v v v v v v   ",
    "..TT....TT....TT....",
    ".B==B==B====B==B==B.",
    "..=..TT..##..TT..=..",
    "T.=.P....~~....P.=.T",
    "T.B..##.B~~B.##..B.T",
    "T.=.P....~~....P.=.T",
    "..=..TT..##..TT..=..",
    ".B==B==B====B==B==B.",
    "....TT....TT....TT..",
    "   ^ ^ ^ ^ ^ ^ ^ ^  ",
];

pub fn arena() -> Map {
    let mut map = Map::default();
    for (y, row) in (122..).zip(PICTURE) {
        for (x, mark) in (118..).zip(row.chars()) {
            let (square, owner) = (Square::new(x, y), NEUTRAL);
            match mark {
                'B' => map.bases.push(Base { square, owner, armour: 90, shells: 90, mines: 90 }),
                'P' => map.pillboxes.push(Pillbox { square, owner, armour: 15, speed: 100 }),
                'v' => map.starts.push(Start::new(square, Facing::new(8))),
                '^' => map.starts.push(Start::new(square, Facing::new(0))),
                _ => {}
            }
            let terrain = match mark {
                '.' | 'P' => Terrain::Grass,
                '=' | 'B' => Terrain::Road,
                'T' => Terrain::Forest,
                '#' => Terrain::Wall,
                '~' => Terrain::River,
                _ => Terrain::DeepSea,
            };
            map.grid.set(square, terrain);
        }
    }
    map
}
