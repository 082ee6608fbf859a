use super::*;
use crate::Transform;
use crate::{Axis, Symmetry};

const KINDS: [MapKind; 3] = [MapKind::Island, MapKind::Archipelago, MapKind::Maze];

/// Every kind, with sizes, players and rivers from all over their ranges.
fn recipes(symmetry: SymmetryKind, count: u64) -> impl Iterator<Item = Recipe> {
    (0..count).map(move |seed| {
        let mut rng = Rng::with_seed(seed);
        let (size, players) = (rng.u8(Recipe::SIZES), rng.u8(Recipe::PLAYERS));
        let (kind, rivers) = (KINDS[seed as usize % KINDS.len()], rng.u8(Recipe::RIVERS));
        Recipe { kind, seed, symmetry, size, players, rivers, ..Recipe::default() }
    })
}

fn is_unchanged_by(transform: Transform, map: &Map) -> bool {
    let terrain = |square| map.grid.terrain(square);
    Square::all().all(|it| {
        Axis::MIDDLE.image(transform, it).is_none_or(|image| terrain(image) == terrain(it))
    })
}

/// The middle of four straight, thin arms of `terrain` that all have a hook to the same side.
/// It shares no code with the generator's own search for crossings.
fn find_swastika(map: &Map, terrain: Terrain) -> Option<Square> {
    let has_hook = |centre: Square, (x, y): (i32, i32), side: i32| {
        let is_drawn = |out: i32, aside: i32| {
            let square = centre.offset(x * out - y * aside * side, y * out + x * aside * side);
            square.is_some_and(|it| map.grid.terrain(it) == terrain)
        };
        (1..).take_while(|&out| is_drawn(out, 0)).skip(1).any(|out| {
            let is_thin = !is_drawn(out - 1, 2) && !is_drawn(out + 1, 2);
            is_drawn(out, 1) && is_drawn(out, 2) && is_thin && !is_drawn(out, -1)
        })
    };
    let ways = [(0, 1), (1, 0), (0, -1), (-1, 0)];
    Square::all().filter(|&it| map.grid.terrain(it) == terrain).find(|&centre| {
        let all_bend = |side| ways.iter().all(|&way| has_hook(centre, way, side));
        all_bend(1) != all_bend(-1)
    })
}

#[test]
fn maps_are_repeatable_symmetric_and_sound() {
    for kind in [MapKind::Island, MapKind::Archipelago, MapKind::Maze] {
        for (seed, symmetry) in (0..).zip(SymmetryKind::ALL) {
            let (size, players) = (seed as u8 * 25, [0, 16, 3, 8, 5, 99][seed as usize]);
            let recipe = Recipe { kind, seed, symmetry, size, players, ..Recipe::default() };
            let map = generate(&recipe);
            assert!(map == generate(&recipe), "{recipe:?}");
            assert!(map.starts.len() >= usize::from(players.clamp(2, 16)), "{recipe:?}");
            let found: Vec<_> = problems::find(&map).iter().map(ToString::to_string).collect();
            assert!(found.is_empty(), "{recipe:?}: {found:?}");
            let alike = |a| {
                Symmetry::from(symmetry).images(a).all(|b| map.grid.cell(a) == map.grid.cell(b))
            };
            assert!(Square::all().all(alike), "{recipe:?}");
        }
    }
}

#[test]
fn quarter_turns_are_mirrored_so_that_nothing_bends_one_way() {
    let reported = Recipe { size: 70, symmetry: SymmetryKind::QuarterTurn, ..Recipe::default() };
    for recipe in recipes(SymmetryKind::QuarterTurn, 30).chain([reported]) {
        let map = generate(&recipe);
        assert!(is_unchanged_by(Transform::Clockwise, &map), "{recipe:?}");
        assert!(is_unchanged_by(Transform::FlipLeftRight, &map), "{recipe:?}");
        assert_eq!(map.starts.len(), usize::from(recipe.players.next_multiple_of(4)), "{recipe:?}");
    }
}

#[test]
fn no_symmetry_draws_a_swastika_in_roads_walls_or_rivers() {
    // Without the rules, the roads of this one make a swastika in the middle.
    let (kind, symmetry) = (MapKind::Archipelago, SymmetryKind::HalfTurn);
    let worst = Recipe { kind, symmetry, size: 82, players: 11, rivers: 1, ..Recipe::default() };
    for recipe in SymmetryKind::ALL.into_iter().flat_map(|it| recipes(it, 15)).chain([worst]) {
        let map = generate(&recipe);
        for terrain in [Terrain::Road, Terrain::Wall, Terrain::River] {
            assert_eq!(find_swastika(&map, terrain), None, "{terrain:?} in {recipe:?}");
        }
        let roads: Vec<_> =
            Square::all().filter(|&it| map.grid.terrain(it) == Terrain::Road).collect();
        let is_road = |it| map.grid.terrain(it) == Terrain::Road;
        assert_eq!(crossings::find(&roads, Copies(recipe.symmetry), is_road), None, "{recipe:?}");
    }
}

#[test]
fn the_walls_of_a_maze_cross_only_on_a_mirror() {
    let all = SymmetryKind::ALL.into_iter().flat_map(|symmetry| recipes(symmetry, 4));
    for recipe in all.map(|recipe| Recipe { kind: MapKind::Maze, ..recipe }) {
        let map = generate(&recipe);
        let is_wall = |it: Option<Square>| it.is_some_and(|it| map.grid.terrain(it).is_wall());
        let is_crossing = |centre: &Square| {
            (-3..=3).all(|out| is_wall(centre.offset(out, 0)) && is_wall(centre.offset(0, out)))
        };
        let mut crossings = Square::all().filter(is_crossing);
        assert!(crossings.all(|it| Copies(recipe.symmetry).is_on_mirror(it)), "{recipe:?}");
    }
}

#[test]
fn both_searches_find_hooked_arms_and_pass_a_fork() {
    let (mut map, mut drawn) = (Map::default(), Vec::new());
    for (arms, turn) in (1..).zip(SymmetryKind::QuarterTurn.transforms()) {
        let arm = (0..8).map(|out| (out, 0)).chain((1..5).map(|aside| (7, aside)));
        drawn.extend(arm.filter_map(|(x, y)| Axis::MIDDLE.image(*turn, MIDDLE.offset(x, y)?)));
        for &square in &drawn {
            map.grid.set(square, Terrain::Road);
        }
        let crossing =
            crossings::find(&drawn, Copies(SymmetryKind::None), |it| drawn.contains(&it));
        assert_eq!(crossing.is_some(), arms == 4);
        assert_eq!(find_swastika(&map, Terrain::Road).is_some(), arms == 4);
    }
}

#[test]
fn with_a_half_turn_no_road_joins_the_two_halves() {
    for recipe in recipes(SymmetryKind::HalfTurn, 15) {
        let map = generate(&recipe);
        let mut middle_row = Square::all().filter(|it| it.y == MIDDLE.y);
        assert!(middle_row.all(|it| map.grid.terrain(it) != Terrain::Road), "{recipe:?}");
    }
}

#[test]
fn the_bundled_maps_whose_arms_meet_in_the_middle_are_mirrored() {
    let wheel: &[u8] = include_bytes!("../../../../maps/catherine-wheel.map");
    for file in [wheel, include_bytes!("../../../../maps/mount-cinder.map")] {
        assert!(is_unchanged_by(Transform::FlipLeftRight, &Map::read(file).unwrap()));
    }
}

#[test]
fn a_patch_of_any_shape_keeps_to_its_area_and_has_sea_only_if_it_has_a_coast() {
    let kinds = [MapKind::Island, MapKind::Archipelago, MapKind::Maze];
    let areas = [[30, 30, 30, 30], [40, 60, 99, 79], [0, 0, 255, 255]].map(Area::from);
    for (kind, area) in kinds.into_iter().flat_map(|kind| areas.map(|area| (kind, area))) {
        for has_coast in [false, true] {
            let grid = generate_patch(&Recipe { kind, ..Recipe::default() }, area, has_coast);
            let land =
                Vec::from_iter(Square::all().filter(|&it| grid.terrain(it) != Terrain::DeepSea));
            assert!(land.iter().all(|&it| area.contains(it)));
            if area.width() > 1 {
                assert!(!land.is_empty() && land.contains(&area.north_west()) != has_coast);
            }
        }
    }
}
