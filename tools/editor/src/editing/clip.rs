//! Pieces of a map, on the clipboard, in a stamp or floating over it.

use std::sync::Arc;

use bolo_core::map::Map;
use bolo_core::terrain::{Cell, Terrain};
use bolo_core::units::Square;

use super::{Stencil, placing};
use crate::geometry::{displacement, square_at};
use crate::objects::{self, ObjectData};
use crate::{Area, EditError, MAX_OBJECTS_PER_KIND, Object, Symmetry, Transform};

/// Some terrain and its objects. Its squares count from its own north-west corner.
#[derive(Clone)]
pub(super) struct MapClip {
    size: (i32, i32),
    /// The sea comes first, so that land wins where the clip meets its own mirror image.
    cells: Arc<[(Square, Cell)]>,
    /// Each with its place in the map's lists, if it has one.
    objects: Vec<(Option<Object>, ObjectData)>,
    /// Where it is, which may be partly off the map.
    corner: (i32, i32),
    /// Where its land and objects must stay: the playable area, and wherever they came from.
    limits: Area,
}

impl MapClip {
    pub fn of(map: &Map, selection: &Stencil) -> Option<Self> {
        let area = selection.bounds()?;
        let corner = area.north_west();
        let inside = |square: Square| Square::new(square.x - corner.x, square.y - corner.y);
        let cells =
            selection.squares().iter().map(|&square| (inside(square), map.grid.cell(square)));
        let (mut sea, land): (Vec<_>, Vec<_>) = cells.partition(|&(_, cell)| cell == Cell::SEA);
        sea.extend(land);
        let records = Object::all(map).filter_map(|object| Some((object, object.record(map)?)));
        let objects = records.filter(|(_, record)| selection.contains(record.square()));
        let mut clip = Self {
            size: (area.width().into(), area.height().into()),
            cells: sea.into(),
            objects: objects
                .map(|(object, it)| (Some(object), it.moved_to(inside(it.square()))))
                .collect(),
            corner: (corner.x.into(), corner.y.into()),
            limits: Area::PLAYABLE,
        };
        let used = clip.used().into_iter().flat_map(|it| [it.north_west(), it.south_east()]);
        let used = Area::bounding(used.filter_map(|it| clip.on_map(it)));
        clip.limits = used.map_or(Area::PLAYABLE, |used| used.joined(Area::PLAYABLE));
        Some(clip)
    }

    /// All of `map` but its deep sea.
    pub fn of_stamp(map: &Map) -> Option<Self> {
        let land = map.extent()?.squares().filter(|&it| map.grid.cell(it) != Cell::SEA);
        let squares = land.chain(Object::all(map).filter_map(|it| it.square(map))).collect();
        Some(Self { limits: Area::PLAYABLE, ..Self::of(map, &squares)?.copied() })
    }

    /// The same, but with objects that are new to any map.
    pub fn copied(mut self) -> Self {
        self.objects.iter_mut().for_each(|(object, _)| *object = None);
        self
    }

    pub fn centred_on(self, square: Square) -> Self {
        let corner = (
            i32::from(square.x) - (self.size.0 - 1) / 2,
            i32::from(square.y) - (self.size.1 - 1) / 2,
        );
        Self { corner, ..self }
    }

    /// Those of its squares that are on the map.
    pub fn squares(&self) -> Stencil {
        self.cells.iter().filter_map(|&(square, _)| self.on_map(square)).collect()
    }

    /// Flipped or turned about its own middle.
    fn turned(mut self, transform: Transform) -> Self {
        let (width, height) = self.size;
        let (east, south) = transform.vector((width - 1, height - 1));
        let turn = |square: Square| {
            let (x, y) = transform.vector((square.x.into(), square.y.into()));
            square_at((x - east.min(0), y - south.min(0))).unwrap_or(square)
        };
        self.cells = self.cells.iter().map(|&(square, cell)| (turn(square), cell)).collect();
        for (_, record) in &mut self.objects {
            *record = record.turned(transform).moved_to(turn(record.square()));
        }
        self.size = (east.abs() + 1, south.abs() + 1);
        // Halves round towards zero, so that a turn back undoes the shift.
        self.corner.0 += (width - self.size.0) / 2;
        self.corner.1 += (height - self.size.1) / 2;
        self
    }

    /// The bounds of its land and objects.
    fn used(&self) -> Option<Area> {
        let land = self.cells.iter().filter(|it| it.1 != Cell::SEA).map(|it| it.0);
        Area::bounding(land.chain(self.objects.iter().map(|it| it.1.square())))
    }

    /// Moved as little as keeps it within its limits, if it fits them.
    fn kept_within_limits(mut self) -> Option<Self> {
        let (used, limits) = match self.used() {
            Some(used) => (used, self.limits),
            None => (Area::around(self.cells.first()?.0, 0), Area::WHOLE),
        };
        let least = displacement(used.north_west(), limits.north_west());
        let most = displacement(used.south_east(), limits.south_east());
        (least.0 <= most.0 && least.1 <= most.1).then(|| {
            self.corner =
                (self.corner.0.clamp(least.0, most.0), self.corner.1.clamp(least.1, most.1));
            self
        })
    }

    #[inline]
    fn on_map(&self, square: Square) -> Option<Square> {
        square_at((self.corner.0 + i32::from(square.x), self.corner.1 + i32::from(square.y)))
    }
}

/// A clip and its symmetrical copies over a map, which is whole again wherever they move off it.
#[derive(Clone)]
pub(super) struct Floating {
    clip: MapClip,
    /// It still has the objects that were lifted, so that they keep their numbers.
    under: Map,
    symmetry: Symmetry,
}

impl Floating {
    /// Leaves `ground` where there was land. A selection that crosses the axis has no copies to take
    /// along, and moves alone.
    pub fn lifted(
        map: &Map,
        selection: &Stencil,
        symmetry: Symmetry,
        ground: Terrain,
    ) -> Option<Self> {
        let symmetry = if selection.meets_its_images(symmetry) { Symmetry::NONE } else { symmetry };
        let mut under = map.clone();
        for &square in selection.clone().with_images(symmetry).squares() {
            let is_land = map.grid.cell(square) != Cell::SEA && Area::PLAYABLE.contains(square);
            under.grid.set(square, if is_land { ground } else { Terrain::DeepSea });
        }
        Some(Self { clip: MapClip::of(map, selection)?, under, symmetry })
    }

    pub fn over(map: &Map, clip: MapClip, symmetry: Symmetry) -> Option<Self> {
        Some(Self { clip: clip.kept_within_limits()?, under: map.clone(), symmetry })
    }

    pub fn shifted(&self, (east, south): (i32, i32)) -> Option<Self> {
        let (x, y) = self.clip.corner;
        let corner = (x.saturating_add(east), y.saturating_add(south));
        Self::over(&self.under, MapClip { corner, ..self.clip.clone() }, self.symmetry)
    }

    pub fn turned(self, transform: Transform) -> Option<Self> {
        Self::over(&self.under, self.clip.turned(transform), self.symmetry)
    }

    pub fn clip(&self) -> &MapClip {
        &self.clip
    }

    pub fn symmetry(&self) -> Symmetry {
        self.symmetry
    }

    /// The map with the clip taken away.
    pub fn without_clip(self) -> Map {
        let (lifted, mut map) = (self.lifted_objects(), self.under);
        objects::remove(&mut map, |object, _| lifted.contains(&object));
        map
    }

    /// The map with the clip on it. An object replaces one that it lands on.
    pub fn merged(&self) -> (Map, Option<EditError>) {
        let (clip, mut map, mut refusal) = (&self.clip, self.under.clone(), None);
        let cells =
            clip.cells.iter().filter_map(|&(square, cell)| Some((clip.on_map(square)?, cell)));
        for (square, cell) in cells {
            for (_, image) in self.symmetry.copies(square) {
                match image.filter(|&it| cell == Cell::SEA || clip.limits.contains(it)) {
                    Some(image) => map.grid.set(image, cell),
                    None if cell == Cell::SEA => {}
                    None => refusal = Some(EditError::OutsidePlayableArea),
                }
            }
        }

        let (lifted, landing) = (self.lifted_objects(), self.landing_objects());
        let mut images = landing.iter().flat_map(|it| self.symmetry.copies(it.1.square()));
        if images.any(|(_, image)| image.is_none_or(|it| !clip.limits.contains(it))) {
            refusal = Some(EditError::OutsidePlayableArea);
        }
        for &(object, record) in landing.iter().filter(|(object, _)| object.is_some()) {
            record.store(&mut map, object);
        }
        objects::remove(&mut map, |object, square| {
            landing.iter().all(|it| it.0 != Some(object))
                && (lifted.contains(&object) || landing.iter().any(|it| it.1.square() == square))
        });
        for &(_, record) in landing.iter().filter(|(object, _)| object.is_none()) {
            if record.kind().count(&map) >= MAX_OBJECTS_PER_KIND {
                refusal = Some(EditError::LeftOut(record.kind()));
            } else if Object::at(&map, record.square()).is_none() {
                record.store(&mut map, None);
            }
        }
        (map, refusal)
    }

    /// Those of the map's objects that move with the clip.
    fn lifted_objects(&self) -> Vec<Object> {
        let originals = self.clip.objects.iter().filter_map(|it| it.0);
        let copies =
            originals.flat_map(|it| placing::symmetric_copies(&self.under, it, self.symmetry));
        copies.map(|(_, copy)| copy).collect()
    }

    /// The clip's objects where it is now, and then those of their copies that have a square to go to.
    fn landing_objects(&self) -> Vec<(Option<Object>, ObjectData)> {
        let placed = self.clip.objects.iter().filter_map(|&(object, record)| {
            Some((object, record.moved_to(self.clip.on_map(record.square())?)))
        });
        let mut landing = Vec::from_iter(placed.clone());
        for (object, record) in placed {
            let twins = object.map(|it| placing::symmetric_copies(&self.under, it, self.symmetry));
            for (transform, image) in self.symmetry.copies(record.square()).skip(1) {
                let twin = twins.iter().flatten().find(|it| it.0 == transform).map(|it| it.1);
                let is_free = |&at: &Square| {
                    self.clip.limits.contains(at) && landing.iter().all(|it| it.1.square() != at)
                };
                // Moving an object makes no copy that it did not have.
                if let Some(image) =
                    image.filter(is_free).filter(|_| twin.is_some() == object.is_some())
                {
                    let old = twin.and_then(|it| it.record(&self.under));
                    landing.push((twin, record.copy(transform, image, old)));
                }
            }
        }
        landing
    }
}
