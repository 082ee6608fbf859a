//! Putting objects on squares, with their symmetrical copies.

use bolo_core::map::{Map, Start};
use bolo_core::terrain::{Grid, Terrain};
use bolo_core::units::{Facing, Square};

use super::area::displacement;
use super::objects::{self, Record};
use super::{Area, MOST_OF_A_KIND, Object, ObjectKind, Refusal, Symmetry, Transform};

/// The way from `square` to the nearest land, or with no land to the middle of the map.
pub(crate) fn facing_land(grid: &Grid, square: Square) -> Facing {
    facing_land_as_copy(grid, square, Transform::Same)
}

/// Of shores that are equally near, a copy picks the copy of the one that its original picks.
fn facing_land_as_copy(grid: &Grid, square: Square, transform: Transform) -> Facing {
    let rank = |shore: Square| {
        let (east, south) = displacement(square, shore);
        let along = |axis| {
            let (x, y) = transform.vector(axis);
            x * east + y * south
        };
        (east * east + south * south, along((0, 1)), along((1, 0)))
    };
    let mut nearest = None;
    for radius in 1..=u8::MAX {
        if nearest.is_some_and(|shore| rank(shore).0 < i32::from(radius).pow(2)) {
            break;
        }
        let land = square.ring(radius).filter(|&shore| !grid.terrain(shore).is_water());
        nearest = land.chain(nearest).min_by_key(|&shore| rank(shore));
    }
    square.centre().heading_to(nearest.unwrap_or(Symmetry::MIDDLE).centre()).facing()
}

/// `record` on `square`, and if it is a start, facing land.
pub(super) fn stood(record: Record, grid: &Grid, square: Square, transform: Transform) -> Record {
    match record {
        Record::Start(_) => {
            Record::Start(Start::new(square, facing_land_as_copy(grid, square, transform)))
        }
        _ => record.moved_to(square),
    }
}

/// `object` and those of its kind on its images. One on an axis is its own copy, so comes again.
pub(super) fn twins(map: &Map, object: Object, symmetry: Symmetry) -> Vec<(Transform, Object)> {
    let twin = |&transform: &Transform| {
        let square = object.square(map)?;
        let image = transform.square(square)?;
        Some((transform, if image == square { object } else { object.kind().at(map, image)? }))
    };
    symmetry.transforms().iter().filter_map(twin).collect()
}

/// `map` with a new object on `square`, and on each image that has none of the kind yet.
pub(super) fn placed(
    map: &Map,
    kind: ObjectKind,
    square: Square,
    symmetry: Symmetry,
) -> Result<Map, Refusal> {
    if kind.count(map) >= MOST_OF_A_KIND {
        return Err(Refusal::TooMany(kind));
    }
    let mut after = map.clone();
    for &transform in symmetry.transforms() {
        let image = transform.square(square).ok_or(Refusal::OutsidePlayableArea)?;
        if kind.at(&after, image).is_none() {
            check_room(map, kind, image, &[])?;
            stood(Record::new(kind, image), &map.grid, image, transform).store(&mut after, None);
        }
    }
    within_limit(map, after, kind)
}

/// `map` with `object` on `to` and its twins on the images of that. Twins that meet on an axis
/// become one, and one that leaves an axis becomes twins.
pub(super) fn moved(
    map: &Map,
    object: Object,
    to: Square,
    symmetry: Symmetry,
) -> Result<Map, Refusal> {
    let mut after = map.clone();
    if object.square(map) == Some(to) {
        return Ok(after);
    }
    let twins = twins(map, object, symmetry);
    let leaving: Vec<_> = twins.iter().map(|&(_, twin)| twin).collect();
    let (mut arrived, mut filled) = (Vec::new(), Vec::new());
    for (transform, twin) in twins {
        let image = transform.square(to).ok_or(Refusal::OutsidePlayableArea)?;
        if let Some(record) = twin.record(map).filter(|_| !filled.contains(&image)) {
            check_room(map, object.kind(), image, &leaving)?;
            let place = (!arrived.contains(&twin)).then_some(twin);
            stood(record, &map.grid, image, transform).store(&mut after, place);
            arrived.push(twin);
            filled.push(image);
        }
    }
    objects::remove(&mut after, |it, _| leaving.contains(&it) && !arrived.contains(&it));
    within_limit(map, after, object.kind())
}

fn check_room(
    map: &Map,
    kind: ObjectKind,
    square: Square,
    leaving: &[Object],
) -> Result<(), Refusal> {
    let Square { x, y } = square;
    let occupant =
        Object::all(map).find(|it| it.square(map) == Some(square) && !leaving.contains(it));
    if !Area::PLAYABLE.contains(square) {
        Err(Refusal::OutsidePlayableArea)
    } else if let Some(occupant) = occupant {
        Err(Refusal::Taken { x, y, by: occupant.kind() })
    } else if kind == ObjectKind::Start && map.grid.terrain(square) != Terrain::DeepSea {
        Err(Refusal::StartAshore { x, y })
    } else {
        Ok(())
    }
}

/// A map that was over the limit already may stay so.
fn within_limit(before: &Map, after: Map, kind: ObjectKind) -> Result<Map, Refusal> {
    let fits = kind.count(&after) <= kind.count(before).max(MOST_OF_A_KIND);
    fits.then_some(after).ok_or(Refusal::TooManyCopies(kind))
}
