use bolo_core::map::{Base, NEUTRAL, Pillbox, Start};
use bolo_core::terrain::Terrain;

use super::*;

const MIDDLE: Square = Square::new(128, 128);

fn sound() -> Map {
    let mut map = Map::default();
    (0..=20).flat_map(|r| MIDDLE.ring(r)).for_each(|square| map.grid.set(square, Terrain::Grass));
    map.starts.push(Start { square: Square::new(104, 128), direction: 0 });
    map.bases.push(Base { square: MIDDLE, owner: NEUTRAL, armour: 90, shells: 90, mines: 90 });
    let square = Square::new(128, 115);
    map.pillboxes.push(Pillbox { square, owner: NEUTRAL, armour: 15, speed: 100 });
    map
}

fn kinds(map: &Map) -> Vec<ProblemKind> {
    find(map).iter().map(|problem| problem.kind).collect()
}

fn moat(map: &mut Map) {
    MIDDLE.ring(3).for_each(|square| map.grid.set(square, Terrain::DeepSea));
}

fn second_base(map: &mut Map) {
    map.bases.push(Base { square: Square::new(140, 140), ..map.bases[0] });
}

#[test]
fn each_flaw_is_found_and_those_with_a_fix_are_mended() {
    type Spoil = fn(&mut Map);
    let flaws: [(ProblemKind, Spoil); 20] = [
        (ProblemKind::TooMany, |map| map.bases = vec![map.bases[0]; 17]),
        (ProblemKind::NoStart, |map| map.starts.clear()),
        (ProblemKind::NoBase, |map| map.bases.clear()),
        (ProblemKind::NoBaseInReach, moat),
        (ProblemKind::LastColumn, |map| map.grid.set(Square::new(255, 128), Terrain::Road)),
        (ProblemKind::Outside, |map| map.grid.set(Square::new(3, 128), Terrain::Road)),
        (ProblemKind::OffCentre, |map| map.grid.set(Square::new(200, 128), Terrain::Road)),
        (ProblemKind::OutOfRange, |map| map.pillboxes[0].speed = 0),
        (ProblemKind::OutOfRange, |map| map.bases[0].mines = 91),
        (ProblemKind::InvalidOwner, |map| map.bases[0].owner = 16),
        (ProblemKind::Owned, |map| map.bases[0].owner = 3),
        (ProblemKind::SharedSquare, |map| map.pillboxes[0].square = MIDDLE),
        (ProblemKind::BadGround, |map| map.grid.set(MIDDLE, Terrain::River)),
        (ProblemKind::StartOnRim, |map| map.starts[0].square = Square::new(255, 255)),
        (ProblemKind::StartAshore, |map| map.starts[0].square = Square::new(145, 128)),
        (ProblemKind::RepeatedStart, |map| map.starts.push(map.starts[0])),
        (ProblemKind::FacingAway, |map| map.starts[0].direction = 8),
        (ProblemKind::UnderFire, |map| map.pillboxes[0].square = Square::new(110, 128)),
        (ProblemKind::Unfair, |map| {
            map.starts.push(Start { square: Square::new(30, 128), direction: 0 })
        }),
        (ProblemKind::Scenario, |map| map.trailer = b"WBSC".to_vec()),
    ];
    assert_eq!(find(&sound()), []);
    for (kind, spoil) in flaws {
        let mut map = sound();
        spoil(&mut map);
        assert!(kinds(&map).contains(&kind), "{kind:?}");
        let mended = mend(&map, &find(&map));
        assert_eq!(kinds(&mended).contains(&kind), !mend::has_fix(kind), "{kind:?}");
    }
}

#[test]
fn a_base_out_of_reach_is_named() {
    let mut map = sound();
    moat(&mut map);
    second_base(&mut map);
    let [problem] = &find(&map)[..] else { panic!("{:?}", find(&map)) };
    assert_eq!(problem.to_string(), "Cannot be reached from any start: base 1 at (128, 128).");
    assert_eq!(problem.squares().first(), Some(&MIDDLE));
}

#[test]
fn only_what_is_asked_for_is_mended() {
    let mut map = sound();
    (map.bases[0].owner, map.starts[0].direction) = (16, 8);
    assert_eq!(kinds(&mend(&map, &find(&map)[..1])), [ProblemKind::FacingAway]);
}

#[test]
fn mending_a_jumble_leaves_nothing_to_mend() {
    for seed in 0..24 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (low, count) = (rng.u8(..), rng.usize(..24));
        let high = rng.u8(low..);
        let mut map = Map::default();
        for _ in 0..count {
            let [a, b, c, d] =
                [(); 4].map(|()| Square::new(rng.u8(low..=high), rng.u8(low..=high)));
            let [owner, armour, speed] = [(); 3].map(|()| rng.u8(..));
            let terrain = rng.choice(Terrain::ALL).unwrap();
            (0..9).flat_map(|radius| a.ring(radius)).for_each(|it| map.grid.set(it, terrain));
            map.pillboxes.push(Pillbox { square: b, owner, armour, speed });
            map.bases.push(Base { square: c, owner, armour, shells: speed, mines: 0 });
            map.starts.push(Start { square: d, direction: speed });
        }
        let mended = mend(&map, &find(&map));
        let left = find_without_routing(&mended);
        assert!(!left.iter().any(Problem::can_be_mended), "seed {seed}: {left:?}");
        assert!(mended.write().is_ok());
    }
}

#[test]
fn a_problem_points_at_all_of_its_objects_and_named_areas_move_with_a_map_that_is_centred() {
    let mut map = Map::default();
    for square in (40..45).map(|x| Square::new(x, 50)) {
        map.grid.set(square, Terrain::Grass);
        map.bases.push(bolo_core::map::Base {
            square,
            owner: 255,
            armour: 99,
            shells: 0,
            mines: 0,
        });
    }
    let found = find(&map);
    assert_eq!(
        found.iter().find(|it| it.kind == ProblemKind::OutOfRange).unwrap().squares().len(),
        5
    );
    let areas = [(bolo_core::text::Name::new("Gate"), crate::Area::around(map.bases[0].square, 1))];
    let mended = mend_level(bolo_core::map::Level { map, areas: areas.into() }, &found);
    assert!(mended.areas.values().eq([&crate::Area::around(mended.map.bases[0].square, 1)]));
    assert_ne!(mended.map.bases[0].square.x, 40);
}
