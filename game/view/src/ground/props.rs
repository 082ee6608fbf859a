//! Chooses the sprites that stand on a square: trees, walls, bridges, reeds, mines and the like.

use std::f32::consts::TAU;

use bolo_core::terrain::Terrain;

use super::Block;
use crate::art::{Dice, Joins, Scenery, Sprite, VARIANTS, Way};
use crate::geometry::Tile;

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
pub(super) fn around(block: &Block) -> Vec<Prop> {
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
    let mut dice = Dice::at(tile);
    let start = dice.between(0.0, TAU);
    let mut spots = [0.0, 1.0, 2.0].map(|third| {
        let (sin, cos) = (start + third * TAU / 3.0).sin_cos();
        (0.29 * sin + dice.spread(0.06), 0.29 * cos + dice.spread(0.06))
    });
    spots.sort_by(|a, b| a.1.total_cmp(&b.1));
    spots.map(|offset| Prop {
        sprite: Sprite::Scenery(Scenery::Tree, dice.below(VARIANTS)),
        tile,
        offset,
    })
}

/// Something small, somewhere in the square, to break up open ground.
fn scatter(block: &Block) -> Option<Prop> {
    let mut dice = Dice::at(block.middle);
    let is_open_water = block.terrain.as_flattened().iter().all(|terrain| terrain.is_water());
    let (scenery, room) = match block.at(0, 0) {
        Terrain::Grass if dice.chance(0.07) => (Scenery::Flowers, 0.15),
        Terrain::Grass if dice.chance(0.6) => (Scenery::Tufts, 0.18),
        Terrain::Swamp if dice.chance(0.8) => (Scenery::Reeds, 0.2),
        Terrain::DeepSea if is_open_water && dice.chance(0.3) => (Scenery::Wave, 0.2),
        Terrain::River if dice.chance(0.45) => (Scenery::Ripple, 0.16),
        Terrain::Road if dice.chance(0.55) => (Scenery::Wear, 0.14),
        Terrain::Crater => (Scenery::Crater, 0.04),
        Terrain::Rubble => (Scenery::Rubble, 0.03),
        _ => return None,
    };
    let sprite = Sprite::Scenery(scenery, dice.below(VARIANTS));
    Some(Prop { sprite, tile: block.middle, offset: (dice.spread(room), dice.spread(room)) })
}

/// What is built on the square, shaped to meet its neighbours.
fn fixture(block: &Block) -> Option<Sprite> {
    let joins = |to: fn(Terrain) -> bool| Joins::new(|east, south| to(block.at(east, south)));
    let water = joins(Terrain::is_water);
    match block.at(0, 0) {
        terrain @ (Terrain::Wall | Terrain::DamagedWall) => Some(Sprite::Wall {
            joins: joins(Terrain::is_wall),
            damaged: terrain == Terrain::DamagedWall,
            variant: Dice::at(block.middle).below(4),
        }),
        Terrain::Boat => {
            let open = Way::CARDINAL.into_iter().find(|&way| water.towards(way));
            Some(Sprite::MooredBoat(open.unwrap_or(Way::NORTH)))
        }
        Terrain::Road => road(joins(|terrain| terrain == Terrain::Road), water),
        _ => None,
    }
}

fn road(roads: Joins, water: Joins) -> Option<Sprite> {
    if water.has(-1, 0) && water.has(1, 0) {
        Some(Sprite::Bridge(Way::NORTH))
    } else if water.has(0, -1) && water.has(0, 1) {
        Some(Sprite::Bridge(Way::EAST))
    } else {
        // A yard or a broad road has no middle to mark.
        (!roads.fills_a_corner()).then_some(Sprite::CentreLine(roads))
    }
}
