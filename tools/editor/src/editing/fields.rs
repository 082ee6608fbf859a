//! Choosing objects, and inspecting, changing and renumbering them.

use std::ops::RangeInclusive;

use bolo_core::map::{Map, NEUTRAL};
use bolo_core::rules;
use bolo_core::units::Square;

use super::pointer::Gesture;
use super::{Editor, placing};
use crate::objects::{self, MAX_RELOAD_TICKS, ObjectData};
use crate::{Area, EditError, Object, ObjectKind, Transform};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ObjectField {
    X,
    Y,
    /// A seat, or [`NEUTRAL`].
    Owner,
    Armour,
    /// A pillbox's ticks between shots.
    Speed,
    Shells,
    Mines,
    /// As stored: sixteenths of a turn, anticlockwise from east.
    Direction,
}

impl ObjectField {
    fn of(kind: ObjectKind) -> &'static [Self] {
        use ObjectField::*;
        match kind {
            ObjectKind::Pillbox => &[X, Y, Owner, Armour, Speed],
            ObjectKind::Base => &[X, Y, Owner, Armour, Shells, Mines],
            ObjectKind::Start => &[X, Y, Direction],
        }
    }

    /// Those that can be set for all of `objects` at once.
    pub fn shared_by(objects: &[Object]) -> Vec<Self> {
        let Some(kind) = objects.first().map(|it| it.kind()) else { return Vec::new() };
        let is_shared = |field: &Self| {
            let suits = |it: ObjectKind| {
                Self::of(it).contains(field) && field.range(it) == field.range(kind)
            };
            (objects.len() == 1 || !field.is_place()) && objects.iter().all(|it| suits(it.kind()))
        };
        Self::of(kind).iter().copied().filter(is_shared).collect()
    }

    fn is_place(self) -> bool {
        matches!(self, Self::X | Self::Y)
    }

    /// What it can be set to. An owner can also be [`NEUTRAL`].
    pub fn range(self, kind: ObjectKind) -> RangeInclusive<u8> {
        match self {
            Self::X | Self::Y => Area::PLAYABLE.north_west().x..=Area::PLAYABLE.south_east().x,
            Self::Owner | Self::Direction => 0..=15,
            Self::Armour if kind == ObjectKind::Pillbox => 0..=rules::pillbox::MOST_ARMOUR,
            Self::Armour | Self::Shells | Self::Mines => 0..=rules::base::MOST_STOCK,
            Self::Speed => 6..=MAX_RELOAD_TICKS,
        }
    }

    /// The field's stored value, which may be out of range.
    pub fn get(self, map: &Map, object: Object) -> Option<u8> {
        self.within(&mut object.record(map)?).copied()
    }

    fn within(self, record: &mut ObjectData) -> Option<&mut u8> {
        let square = match (record, self) {
            (ObjectData::Pillbox(pillbox), Self::Owner) => return Some(&mut pillbox.owner),
            (ObjectData::Pillbox(pillbox), Self::Armour) => return Some(&mut pillbox.armour),
            (ObjectData::Pillbox(pillbox), Self::Speed) => return Some(&mut pillbox.speed),
            (ObjectData::Base(base), Self::Owner) => return Some(&mut base.owner),
            (ObjectData::Base(base), Self::Armour) => return Some(&mut base.armour),
            (ObjectData::Base(base), Self::Shells) => return Some(&mut base.shells),
            (ObjectData::Base(base), Self::Mines) => return Some(&mut base.mines),
            (ObjectData::Start(start), Self::Direction) => return Some(&mut start.direction),
            (ObjectData::Pillbox(pillbox), _) => &mut pillbox.square,
            (ObjectData::Base(base), _) => &mut base.square,
            (ObjectData::Start(start), _) => &mut start.square,
        };
        match self {
            Self::X => Some(&mut square.x),
            Self::Y => Some(&mut square.y),
            _ => None,
        }
    }
}

impl Editor {
    /// The objects to inspect.
    pub fn chosen(&self) -> &[Object] {
        &self.chosen
    }

    pub fn choose(&mut self, objects: impl IntoIterator<Item = Object>) {
        self.deselect();
        self.chosen = objects.into_iter().filter(|it| it.square(&self.map).is_some()).collect();
        self.chosen.sort();
        self.chosen.dedup();
    }

    /// Sets a field of the chosen objects, as one step.
    pub fn set(&mut self, field: ObjectField, value: u8) {
        self.slide(field, value);
        self.release();
    }

    /// As [`Self::set`], but all calls for one field until [`Self::release`] make one step. The
    /// objects' symmetrical copies change too, but keep their owners.
    pub fn slide(&mut self, field: ObjectField, value: u8) {
        if !matches!(self.gesture, Some(Gesture::Slide(of)) if of == field) {
            self.finish_gesture();
        }
        if !ObjectField::shared_by(&self.chosen).contains(&field) {
            return;
        }
        self.refusal = None;
        self.gesture = Some(Gesture::Slide(field));
        for object in self.chosen.clone() {
            self.change(object, field, value);
        }
        self.preview();
    }

    fn change(&mut self, object: Object, field: ObjectField, value: u8) {
        let Some(mut record) = object.record(&self.map) else { return };
        let Some(stored) = field.within(&mut record).filter(|stored| **stored != value) else {
            return;
        };
        *stored = value;
        let range = field.range(object.kind());
        if !(range.contains(&value) || field == ObjectField::Owner && value == NEUTRAL) {
            self.refusal =
                Some(EditError::OutOfRange { least: *range.start(), most: *range.end() });
        } else if field.is_place() {
            self.move_object(&self.map.clone(), object, record.square());
        } else if field == ObjectField::Owner {
            record.store(&mut self.map, Some(object));
        } else {
            self.change_copies(object, |transform, mut copy| {
                let value = field.within(&mut record.turned(transform)).copied();
                if let Some((stored, value)) = field.within(&mut copy).zip(value) {
                    *stored = value;
                }
                copy
            });
        }
    }

    /// Gives `object` this index, and chooses it. Those in between shift by one.
    pub fn renumber(&mut self, object: Object, index: usize) {
        self.deselect();
        let (kind, map) = (object.kind(), &mut self.map);
        let mut records = Vec::from_iter(kind.all(map).filter_map(|it| it.record(map)));
        if object.index().max(index) < records.len() {
            let record = records.remove(object.index());
            records.insert(index, record);
            kind.all(map).zip(records).for_each(|(place, record)| record.store(map, Some(place)));
            self.chosen = vec![kind.nth(index)];
            self.commit();
        }
    }

    /// Points the chosen starts and their copies at the nearest land.
    pub fn aim_at_land(&mut self) {
        self.finish_gesture();
        let grid = self.map.grid.clone();
        for start in self.chosen.clone() {
            self.change_copies(start, |transform, copy| {
                placing::positioned(copy, &grid, copy.square(), transform)
            });
        }
        self.commit();
    }

    /// Deletes the chosen objects and their copies.
    pub(super) fn remove_chosen(&mut self) {
        let copies = |object| placing::symmetric_copies(&self.map, object, self.settings.symmetry);
        let removed = Vec::from_iter(self.chosen.iter().copied().flat_map(copies).map(|it| it.1));
        self.deselect();
        objects::remove(&mut self.map, |it, _| removed.contains(&it));
        self.commit();
    }

    /// Makes the map `from` with `object` moved, and chooses it. Its index may have changed.
    pub(super) fn move_object(&mut self, from: &Map, object: Object, to: Square) {
        let stays = object.square(from) == Some(to);
        let moved = placing::moved(from, object, to, self.settings.symmetry);
        self.refusal = moved.as_ref().err().copied();
        if let Ok(moved) = moved {
            self.chosen =
                Vec::from_iter(if stays { Some(object) } else { object.kind().at(&moved, to) });
            self.map = moved;
        }
    }

    fn change_copies(
        &mut self,
        object: Object,
        change: impl Fn(Transform, ObjectData) -> ObjectData,
    ) {
        // Backwards, so that an object that is its own copy ends as it was asked to be.
        for (transform, copy) in
            placing::symmetric_copies(&self.map, object, self.settings.symmetry).into_iter().rev()
        {
            if let Some(record) = copy.record(&self.map) {
                change(transform, record).store(&mut self.map, Some(copy));
            }
        }
    }
}
