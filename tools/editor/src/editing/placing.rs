//! Putting objects on squares, with their symmetrical copies.

use bolo_core::map::{Map, Start};
use bolo_core::terrain::{Grid, Terrain};
use bolo_core::units::{Facing, Square};

use crate::geometry::displacement;
use crate::objects::{self, ObjectData};
use crate::{
    Area, EditError, MAX_OBJECTS_PER_KIND, MIDDLE, Object, ObjectKind, Symmetry, Transform,
};

/// The way from `square` to the nearest land, or with no land to the middle of the map.
pub(crate) fn facing_land(grid: &Grid, square: Square) -> Facing {
    facing_land_as_copy(grid, square, Transform::Same)
}

/// Breaks ties between equally near shores by `transform`, so that symmetrical starts face
/// symmetrically.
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
    square.centre().heading_to(nearest.unwrap_or(MIDDLE).centre()).facing()
}

/// `record` on `square`, and if it is a start, facing land.
pub(super) fn positioned(
    record: ObjectData,
    grid: &Grid,
    square: Square,
    transform: Transform,
) -> ObjectData {
    match record {
        ObjectData::Start(_) => {
            ObjectData::Start(Start::new(square, facing_land_as_copy(grid, square, transform)))
        }
        _ => record.moved_to(square),
    }
}

/// `object` and its symmetrical copies. One that lies on an axis is listed more than once.
pub(super) fn symmetric_copies(
    map: &Map,
    object: Object,
    symmetry: Symmetry,
) -> Vec<(Transform, Object)> {
    let copy = |&transform: &Transform| {
        let square = object.square(map)?;
        let image = symmetry.axis().image(transform, square)?;
        Some((transform, if image == square { object } else { object.kind().at(map, image)? }))
    };
    symmetry.kind().transforms().iter().filter_map(copy).collect()
}

/// `map` with a new object on `square`, and on each image that has none of the kind yet.
pub(super) fn placed(
    map: &Map,
    kind: ObjectKind,
    square: Square,
    symmetry: Symmetry,
) -> Result<Map, EditError> {
    if kind.count(map) >= MAX_OBJECTS_PER_KIND {
        return Err(EditError::TooMany(kind));
    }
    let mut after = map.clone();
    for &transform in symmetry.kind().transforms() {
        let image =
            symmetry.axis().image(transform, square).ok_or(EditError::OutsidePlayableArea)?;
        if kind.at(&after, image).is_none() {
            check_room(map, kind, image, &[])?;
            positioned(ObjectData::new(kind, image), &map.grid, image, transform)
                .store(&mut after, None);
        }
    }
    within_limit(map, after, kind)
}

/// `map` with `object` moved to `to`, and its copies likewise. Copies that meet on an axis merge,
/// and an object that leaves an axis splits.
pub(super) fn moved(
    map: &Map,
    object: Object,
    to: Square,
    symmetry: Symmetry,
) -> Result<Map, EditError> {
    let mut after = map.clone();
    if object.square(map) == Some(to) {
        return Ok(after);
    }
    let symmetric_copies = symmetric_copies(map, object, symmetry);
    let leaving: Vec<_> = symmetric_copies.iter().map(|&(_, copy)| copy).collect();
    let (mut arrived, mut filled) = (Vec::new(), Vec::new());
    for (transform, copy) in symmetric_copies {
        let image = symmetry.axis().image(transform, to).ok_or(EditError::OutsidePlayableArea)?;
        if let Some(record) = copy.record(map).filter(|_| !filled.contains(&image)) {
            check_room(map, object.kind(), image, &leaving)?;
            let place = (!arrived.contains(&copy)).then_some(copy);
            positioned(record, &map.grid, image, transform).store(&mut after, place);
            arrived.push(copy);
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
) -> Result<(), EditError> {
    let Square { x, y } = square;
    let occupant =
        Object::all(map).find(|it| it.square(map) == Some(square) && !leaving.contains(it));
    if !Area::PLAYABLE.contains(square) {
        Err(EditError::OutsidePlayableArea)
    } else if let Some(occupant) = occupant {
        Err(EditError::Taken { x, y, by: occupant.kind() })
    } else if kind == ObjectKind::Start && map.grid.terrain(square) != Terrain::DeepSea {
        Err(EditError::StartAshore { x, y })
    } else {
        Ok(())
    }
}

/// A map that was over the limit already may stay so.
fn within_limit(before: &Map, after: Map, kind: ObjectKind) -> Result<Map, EditError> {
    let fits = kind.count(&after) <= kind.count(before).max(MAX_OBJECTS_PER_KIND);
    fits.then_some(after).ok_or(EditError::TooManyCopies(kind))
}
