//! What the map picker says of a map.

use std::path::Path;

use bolo_core::map::Map;
use bolo_core::terrain::Terrain;
use bolo_core::units::Square;
use bolo_store::maps::BUNDLED;

/// The players that each suits, and what to expect, in the order of [`BUNDLED`].
const OF_BUNDLED: [(&str, &str); BUNDLED.len()] = [
    ("2 to 16", "A big island with a bit of everything."),
    ("2", "A tight duel round a pond."),
    ("2 to 4", "Eight spokes round a moated hub."),
    ("3 to 6", "Thick forest, with bases in the glades."),
    ("4 to 8", "Two teams' forts face each other across a river."),
    ("4 to 8", "Street fighting in a walled town."),
    ("4 to 8", "A ring of islands, with boats at every one."),
    ("4 to 8", "Four passes climb to a base in the crater."),
    ("8 to 16", "Two teams' trenches, with minefields between."),
];

pub struct MapDescription {
    /// How many it suits, such as "2 to 4".
    pub players: String,
    pub text: String,
}

impl MapDescription {
    /// A map file has no place for a description, so any but a bundled map's comes from its ground.
    pub fn of(path: &Path, map: &Map) -> Self {
        match BUNDLED.iter().position(|(name, _)| path == Path::new(name)) {
            Some(index) => {
                let (players, text) = OF_BUNDLED[index];
                Self { players: players.to_owned(), text: text.to_owned() }
            }
            None => {
                let players = match map.starts.len().min(map.bases.len()) {
                    ..=2 => "2".to_owned(),
                    most => format!("2 to {most}"),
                };
                Self { players, text: describe_ground(map) }
            }
        }
    }
}

fn describe_ground(map: &Map) -> String {
    let land = Vec::from_iter(Square::all().filter(|&it| map.grid.terrain(it) != Terrain::DeepSea));
    let span = |axis: fn(&Square) -> u8| {
        let ends = land.iter().map(axis).min().zip(land.iter().map(axis).max());
        ends.map_or(0, |(low, high)| u16::from(high - low) + 1)
    };
    let count = |kind| land.iter().filter(|&&it| word_for(map.grid.terrain(it)) == kind).count();
    let mut kinds = ["grass", "forest", "road", "walls", "water", "rough ground"];
    kinds.sort_by_cached_key(|&kind| std::cmp::Reverse(count(kind)));
    let [most, next, ..] = kinds;
    let next = if count(next) * 10 > land.len() { format!(" and {next}") } else { String::new() };
    format!("{} by {} squares, mostly {most}{next}.", span(|it| it.x), span(|it| it.y))
}

fn word_for(terrain: Terrain) -> &'static str {
    match terrain {
        Terrain::Grass => "grass",
        Terrain::Forest => "forest",
        Terrain::Road => "road",
        Terrain::Wall | Terrain::DamagedWall => "walls",
        Terrain::River | Terrain::Boat | Terrain::DeepSea => "water",
        Terrain::Swamp | Terrain::Crater | Terrain::Rubble => "rough ground",
    }
}

#[test]
fn a_users_map_is_described_by_its_size_and_its_ground() {
    let mut map = Map::default();
    for square in
        Square::all().filter(|it| (100..130).contains(&it.x) && (100..110).contains(&it.y))
    {
        map.grid.set(square, if square.x < 120 { Terrain::Forest } else { Terrain::Swamp });
    }
    let MapDescription { players, text } = MapDescription::of(Path::new("mine.map"), &map);
    assert_eq!((&*players, &*text), ("2", "30 by 10 squares, mostly forest and rough ground."));
}
