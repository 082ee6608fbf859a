use bolo_core::map::{Base, NEUTRAL, Start};
use bolo_core::rules::Rules;

use super::*;

const BASE: Square = Square::new(120, 100);

/// A start, nine squares of sea, and a disc of `ground` eleven squares deep round a base.
fn island(ground: Terrain) -> Map {
    let mut map = Map::default();
    (0..=10).for_each(|radius| surround(&mut map, radius, ground));
    map.starts.push(Start { square: Square::new(100, 100), direction: 0 });
    map.bases.push(Base { square: BASE, owner: NEUTRAL, armour: 90, shells: 90, mines: 90 });
    map
}

fn surround(map: &mut Map, radius: u8, terrain: Terrain) {
    BASE.ring(radius).for_each(|square| map.grid.set(square, terrain));
}

fn ticks(map: &Map) -> Option<f64> {
    Fairness::of(map, &Rules::STANDARD).nearest_bases(0).first().map(|trip| trip.time.0.round())
}

#[test]
fn times_follow_the_speeds_of_the_rules() {
    assert_eq!(ticks(&island(Terrain::Road)), Some(20.0 * 16.0));
    assert_eq!(ticks(&island(Terrain::River)), Some(20.0 * 16.0));
    assert_eq!(ticks(&island(Terrain::Grass)), Some(373.0));
    assert_eq!(ticks(&island(Terrain::Swamp)), Some(1013.0));
}

#[test]
fn a_river_is_waded_once_ashore_and_a_wall_is_shot_first() {
    let mut map = island(Terrain::Road);
    surround(&mut map, 4, Terrain::River);
    assert_eq!(ticks(&map), Some(19.0 * 16.0 + 85.0));
    surround(&mut map, 4, Terrain::Wall);
    assert_eq!(ticks(&map), Some(19.0 * 16.0 + 85.0 + 5.0 * 13.0));
}

#[test]
fn an_inland_sea_takes_a_boat_that_is_moored_or_built() {
    let mut map = island(Terrain::Road);
    surround(&mut map, 4, Terrain::DeepSea);
    surround(&mut map, 5, Terrain::River);
    let fairness = Fairness::of(&map, &Rules::STANDARD);
    assert_eq!((fairness.unreachable_bases(), fairness.nearest_start(BASE)), (&[0][..], None));
    surround(&mut map, 10, Terrain::Forest);
    assert!(ticks(&map).unwrap() > 1000.0);
    surround(&mut map, 5, Terrain::Boat);
    assert!(ticks(&map).unwrap() < 400.0);
}

#[test]
fn mirrored_starts_are_even_and_a_distant_one_is_not() {
    let mut map = island(Terrain::Grass);
    map.starts.push(Start { square: Square::new(140, 100), direction: 8 });
    let fairness = Fairness::of(&map, &Rules::STANDARD);
    assert_eq!(fairness.spread(), Some(Ticks::ZERO));
    assert_eq!(fairness.nearest_start(Square::new(125, 100)).unwrap().start, 1);
    map.starts[1].square.x = 220;
    assert!(fairness.is_even() && !Fairness::of(&map, &Rules::STANDARD).is_even());
}
