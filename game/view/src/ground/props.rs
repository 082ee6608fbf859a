//! Chooses the sprites that stand on a square: trees, walls, bridges, reeds, mines and the like.

use std::f32::consts::TAU;

use bolo_core::terrain::Terrain;

use super::Neighbourhood;
use crate::art::{ArtRng, Direction, NeighbourMask, Scenery, Sprite, VARIANTS};
use crate::geometry::Tile;

/// A sprite that is part of the ground.
pub(super) struct Prop {
    pub sprite: Sprite,
    pub tile: Tile,
    /// From the tile's centre, in squares east and south.
    pub offset: (f32, f32),
}

/// The props that show in the middle of `block`, from the bottom up.
///
/// Trees hang over into the squares around, so they follow from their own square alone. All other
/// props keep inside their square, and may therefore join up with its neighbours.
pub(super) fn around(block: &Neighbourhood) -> Vec<Prop> {
    let tile = block.middle;
    let centred = |sprite| Prop { sprite, tile, offset: (0.0, 0.0) };
    let mut props: Vec<_> = scatter(block).into_iter().chain(fixture(block).map(centred)).collect();
    let woods = tile.block().zip(block.terrain.as_flattened());
    for (tile, _) in woods.filter(|&(_, &terrain)| terrain == Terrain::Forest) {
        props.extend(trees(tile));
    }
    if block.has_mine {
        props.push(centred(Sprite::Mine { afloat: block.at(0, 0).is_water() }));
    }
    props
}

fn trees(tile: Tile) -> [Prop; 3] {
    let mut rng = ArtRng::at(tile);
    let start = rng.between(0.0, TAU);
    let mut points = [0.0, 1.0, 2.0].map(|third| {
        let (sin, cos) = (start + third * TAU / 3.0).sin_cos();
        (0.29 * sin + rng.spread(0.06), 0.29 * cos + rng.spread(0.06))
    });
    points.sort_by(|a, b| a.1.total_cmp(&b.1));
    points.map(|offset| Prop {
        sprite: Sprite::Scenery(Scenery::Tree, rng.below(VARIANTS)),
        tile,
        offset,
    })
}

/// A small decoration at a random place in the square, to break up open ground.
fn scatter(block: &Neighbourhood) -> Option<Prop> {
    let mut rng = ArtRng::at(block.middle);
    let is_open_water = block.terrain.as_flattened().iter().all(|terrain| terrain.is_water());
    let (scenery, room) = match block.at(0, 0) {
        Terrain::Grass if rng.chance(0.07) => (Scenery::Flowers, 0.15),
        Terrain::Grass if rng.chance(0.6) => (Scenery::Tufts, 0.18),
        Terrain::Swamp if rng.chance(0.8) => (Scenery::Reeds, 0.2),
        Terrain::DeepSea if is_open_water && rng.chance(0.3) => (Scenery::Wave, 0.2),
        Terrain::River if rng.chance(0.45) => (Scenery::Ripple, 0.16),
        Terrain::Road if rng.chance(0.55) => (Scenery::Wear, 0.14),
        Terrain::Crater => (Scenery::Crater, 0.04),
        Terrain::Rubble => (Scenery::Rubble, 0.03),
        _ => return None,
    };
    let sprite = Sprite::Scenery(scenery, rng.below(VARIANTS));
    Some(Prop { sprite, tile: block.middle, offset: (rng.spread(room), rng.spread(room)) })
}

/// What is built on the square, shaped to meet its neighbours.
fn fixture(block: &Neighbourhood) -> Option<Sprite> {
    let neighbours =
        |to: fn(Terrain) -> bool| NeighbourMask::new(|east, south| to(block.at(east, south)));
    let water = neighbours(Terrain::is_water);
    match block.at(0, 0) {
        terrain @ (Terrain::Wall | Terrain::DamagedWall) => Some(Sprite::Wall {
            neighbours: neighbours(Terrain::is_wall),
            damaged: terrain == Terrain::DamagedWall,
            variant: ArtRng::at(block.middle).below(4),
        }),
        Terrain::Boat => {
            let open = Direction::CARDINAL.into_iter().find(|&direction| water.towards(direction));
            Some(Sprite::MooredBoat(open.unwrap_or(Direction::NORTH)))
        }
        Terrain::Road => road(neighbours(|terrain| terrain == Terrain::Road), water),
        _ => None,
    }
}

fn road(roads: NeighbourMask, water: NeighbourMask) -> Option<Sprite> {
    if water.has(-1, 0) && water.has(1, 0) {
        Some(Sprite::Bridge(Direction::NORTH))
    } else if water.has(0, -1) && water.has(0, 1) {
        Some(Sprite::Bridge(Direction::EAST))
    } else {
        // A yard or a broad road has no middle to mark.
        (!roads.fills_a_corner()).then_some(Sprite::CentreLine(roads))
    }
}
