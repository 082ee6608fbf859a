use bolo_core::map::Map;
use bolo_core::terrain::Terrain;
use bolo_core::units::{Area, Square};

use super::*;
use crate::generator::{Recipe, generate};
use crate::{EditError, ObjectKind};

/// On a square, between two in each direction, and at a corner.
fn axes() -> [Axis; 4] {
    [[120.0, 131.0], [126.5, 128.0], [128.0, 133.5], [123.5, 130.5]].map(Axis::near)
}

/// A lopsided island with few enough objects to be copied four times.
fn island(seed: u64) -> Map {
    let mut map = generate(&Recipe { seed, size: 64, ..Recipe::default() });
    map.bases.truncate(4);
    map.pillboxes.truncate(4);
    map
}

#[test]
fn a_map_mended_from_any_part_keeps_that_part_and_is_found_to_have_that_symmetry() {
    for (seed, axis) in (0..).zip(axes()) {
        let map = island(seed);
        assert_eq!(Symmetry::of(&map), Symmetry::NONE);
        for symmetry in SymmetryKind::ALL.map(|kind| Symmetry::new(kind, axis)) {
            for &part in Part::of(symmetry.kind()) {
                assert!(!Asymmetry::of(&map, symmetry).is_empty());
                let mended = symmetry.mended(&map, part).unwrap();
                assert_eq!(Asymmetry::of(&mended, symmetry), Asymmetry::default());
                assert!(symmetry.mended(&mended, part).unwrap() == mended);

                let (east, south) = part.direction();
                let inside = Area::around(crate::MIDDLE.offset(20 * east, 20 * south).unwrap(), 9);
                assert!(inside.squares().all(|it| mended.grid.cell(it) == map.grid.cell(it)));
                let (found, far) = (Symmetry::of(&mended), Square::new(100, 90));
                assert!(found.images(far).eq(symmetry.images(far)), "{found:?}, {symmetry:?}");
            }
        }
    }
}

#[test]
fn a_signature_and_slips_do_not_hide_the_symmetry_and_only_they_are_marked() {
    let symmetry = Symmetry::new(SymmetryKind::Both, axes()[3]);
    let recipe = Recipe { symmetry: SymmetryKind::Both, ..Recipe::default() };
    let sound = symmetry.mended(&generate(&recipe), Part::NorthWest).unwrap();
    let mut map = sound.clone();
    let signature = Vec::from_iter(Area::from([200, 220, 230, 224]).squares());
    signature.iter().for_each(|&square| map.grid.set(square, Terrain::Wall));
    let is_south_east = |at: Square| at.x > 124 && at.y > 131;
    let odd = map.bases.iter().position(|it| is_south_east(it.square)).unwrap();
    map.bases[odd].shells = 1;
    assert_eq!(Symmetry::of(&map), symmetry);
    let marked = Asymmetry::of(&map, symmetry);
    assert_eq!((marked.squares, marked.objects), (signature, vec![map.bases[odd].square]));

    // One that has strayed goes back with its number and its owner.
    map.bases[odd].square.x += 1;
    map.bases[odd].owner = 3;
    let mut mended = symmetry.mended(&map, Part::NorthWest).unwrap();
    assert_eq!(std::mem::replace(&mut mended.bases[odd].owner, sound.bases[odd].owner), 3);
    assert!(mended == sound);
}

#[test]
fn mending_is_refused_if_the_copies_would_not_fit() {
    let mut map = island(1);
    let far_east = Symmetry::new(SymmetryKind::LeftRight, Axis::near([200.0, 128.0]));
    assert_eq!(far_east.mended(&map, Part::West).err(), Some(EditError::OutsidePlayableArea));
    let base = map.bases[0];
    map.bases =
        (100..109).map(|x| bolo_core::map::Base { square: Square::new(x, 99), ..base }).collect();
    let refusal = Symmetry::from(SymmetryKind::LeftRight).mended(&map, Part::West).err();
    assert_eq!(refusal, Some(EditError::TooManyCopies(ObjectKind::Base)));
}
