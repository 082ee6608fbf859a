//! Rectangular pieces of a map, on the clipboard or floating over it.

use bolo_core::map::Map;
use bolo_core::terrain::Cell;
use bolo_core::units::Square;

use super::area::displacement;
use super::objects::{self, ObjectData};
use super::{Area, EditError, MAX_OBJECTS_PER_KIND, Object, Transform};

/// A rectangle of terrain and its objects. Its squares count from its own north-west corner.
#[derive(Clone)]
pub(super) struct MapClip {
    size: (i32, i32),
    /// All but the deep sea.
    land: Vec<(Square, Cell)>,
    /// Each with its place in the map's lists, if it has one.
    objects: Vec<(Option<Object>, ObjectData)>,
    /// Where it is, which may be partly off the map.
    corner: (i32, i32),
    /// Where its land and objects must stay: the playable area, and wherever they came from.
    limits: Area,
}

impl MapClip {
    pub fn of(map: &Map, area: Area) -> Self {
        let corner = area.north_west();
        let inside = |square: Square| Square::new(square.x - corner.x, square.y - corner.y);
        let cells = area.squares().map(|square| (square, map.grid.cell(square)));
        let land: Vec<_> = cells.filter(|&(_, cell)| cell != Cell::SEA).collect();
        let records = Object::all(map).filter_map(|object| Some((object, object.record(map)?)));
        let objects: Vec<_> =
            records.filter(|(_, record)| area.contains(record.square())).collect();
        let used = land.iter().map(|it| it.0).chain(objects.iter().map(|it| it.1.square()));
        Self {
            size: (area.width().into(), area.height().into()),
            limits: Area::bounding(used).map_or(Area::PLAYABLE, |used| used.joined(Area::PLAYABLE)),
            land: land.into_iter().map(|(square, cell)| (inside(square), cell)).collect(),
            objects: objects
                .into_iter()
                .map(|(object, it)| (Some(object), it.moved_to(inside(it.square()))))
                .collect(),
            corner: (corner.x.into(), corner.y.into()),
        }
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

    /// Flipped or turned about its own middle.
    fn turned(mut self, transform: Transform) -> Self {
        let (width, height) = self.size;
        let (east, south) = transform.vector((width - 1, height - 1));
        let turn = |square: Square| {
            let (x, y) = transform.vector((square.x.into(), square.y.into()));
            nearest_square(x - east.min(0), y - south.min(0))
        };
        self.land.iter_mut().for_each(|(square, _)| *square = turn(*square));
        for (_, record) in &mut self.objects {
            *record = record.turned(transform).moved_to(turn(record.square()));
        }
        self.size = (east.abs() + 1, south.abs() + 1);
        // Halves round towards zero, so that a turn back undoes the shift.
        self.corner.0 += (width - self.size.0) / 2;
        self.corner.1 += (height - self.size.1) / 2;
        self
    }

    /// Moved as little as keeps it within its limits, if it fits them.
    fn kept_within_limits(mut self) -> Option<Self> {
        let used =
            self.land.iter().map(|it| it.0).chain(self.objects.iter().map(|it| it.1.square()));
        let used = Area::bounding(used);
        let limits = if used.is_some() { self.limits } else { Area::WHOLE };
        let used = used.unwrap_or(Area::between(Square::default(), Square::default()));
        let least = displacement(used.north_west(), limits.north_west());
        let most = displacement(used.south_east(), limits.south_east());
        (least.0 <= most.0 && least.1 <= most.1).then(|| {
            self.corner =
                (self.corner.0.clamp(least.0, most.0), self.corner.1.clamp(least.1, most.1));
            self
        })
    }

    fn on_map(&self, square: Square) -> Square {
        nearest_square(self.corner.0 + i32::from(square.x), self.corner.1 + i32::from(square.y))
    }

    fn area(&self) -> Area {
        let far = nearest_square(self.size.0 - 1, self.size.1 - 1);
        Area::between(self.on_map(Square::default()), self.on_map(far))
    }
}

fn nearest_square(x: i32, y: i32) -> Square {
    Square::new(x.clamp(0, 255) as u8, y.clamp(0, 255) as u8)
}

fn clear_to_sea(map: &mut Map, area: Area) {
    area.squares().for_each(|square| map.grid.set(square, Cell::SEA));
}

/// A clip over a map, which is whole again wherever the clip moves off it.
#[derive(Clone)]
pub(super) struct Floating {
    clip: MapClip,
    under: Map,
}

impl Floating {
    /// Leaves deep sea behind.
    pub fn lifted(map: &Map, area: Area) -> Self {
        let mut under = map.clone();
        clear_to_sea(&mut under, area);
        Self { clip: MapClip::of(map, area), under }
    }

    pub fn over(map: &Map, clip: MapClip) -> Option<Self> {
        Some(Self { clip: clip.kept_within_limits()?, under: map.clone() })
    }

    pub fn shifted(&self, (east, south): (i32, i32)) -> Option<Self> {
        let (x, y) = self.clip.corner;
        let corner = (x.saturating_add(east), y.saturating_add(south));
        Self::over(&self.under, MapClip { corner, ..self.clip.clone() })
    }

    pub fn turned(self, transform: Transform) -> Option<Self> {
        Self::over(&self.under, self.clip.turned(transform))
    }

    pub fn clip(&self) -> &MapClip {
        &self.clip
    }

    pub fn area(&self) -> Area {
        self.clip.area()
    }

    /// The map with the clip taken away.
    pub fn without_clip(self) -> Map {
        let mut map = self.under;
        objects::remove(&mut map, |object, _| {
            self.clip.objects.iter().any(|it| it.0 == Some(object))
        });
        map
    }

    /// The map with the clip on it. An object replaces one that it lands on.
    pub fn merged(&self) -> (Map, Option<EditError>) {
        let (clip, mut map) = (&self.clip, self.under.clone());
        clear_to_sea(&mut map, clip.area());
        clip.land.iter().for_each(|&(square, cell)| map.grid.set(clip.on_map(square), cell));

        let landing = |&(object, record): &(_, ObjectData)| {
            (object, record.moved_to(clip.on_map(record.square())))
        };
        let landing: Vec<(Option<Object>, _)> = clip.objects.iter().map(landing).collect();
        for &(object, record) in landing.iter().filter(|(object, _)| object.is_some()) {
            record.store(&mut map, object);
        }
        objects::remove(&mut map, |object, square| {
            landing.iter().any(|it| it.1.square() == square)
                && landing.iter().all(|it| it.0 != Some(object))
        });
        let mut refusal = None;
        for &(_, record) in landing.iter().filter(|(object, _)| object.is_none()) {
            if record.kind().count(&map) >= MAX_OBJECTS_PER_KIND {
                refusal = Some(EditError::LeftOut(record.kind()));
            } else if Object::at(&map, record.square()).is_none() {
                record.store(&mut map, None);
            }
        }
        (map, refusal)
    }
}
