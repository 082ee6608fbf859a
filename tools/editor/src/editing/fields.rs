//! Inspecting and changing one object.

use std::ops::RangeInclusive;

use bolo_core::map::{Map, NEUTRAL};
use bolo_core::rules;
use bolo_core::units::Square;

use super::objects::{self, MAX_RELOAD_TICKS, ObjectData};
use super::pointer::Gesture;
use super::{Area, EditError, Editor, Object, ObjectKind, Transform, placing};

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
    pub fn of(kind: ObjectKind) -> &'static [Self] {
        use ObjectField::*;
        match kind {
            ObjectKind::Pillbox => &[X, Y, Owner, Armour, Speed],
            ObjectKind::Base => &[X, Y, Owner, Armour, Shells, Mines],
            ObjectKind::Start => &[X, Y, Direction],
        }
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
    /// The object to inspect.
    pub fn chosen(&self) -> Option<Object> {
        self.chosen
    }

    pub(crate) fn choose(&mut self, object: Option<Object>) {
        self.deselect();
        self.chosen = object.filter(|object| object.square(&self.map).is_some());
    }

    /// Sets a field of `object` and of its symmetrical copies, as one step.
    pub fn set(&mut self, object: Object, field: ObjectField, value: u8) {
        self.slide(object, field, value);
        self.release();
    }

    /// As [`Self::set`], but all calls for one field until [`Self::release`] make one step.
    pub fn slide(&mut self, object: Object, field: ObjectField, value: u8) {
        if !matches!(self.gesture, Some(Gesture::Slide(it, of)) if (it, of) == (object, field)) {
            self.finish_gesture();
        }
        let Some(mut record) = object.record(&self.map) else { return };
        let Some(stored) = field.within(&mut record).filter(|stored| **stored != value) else {
            return;
        };
        *stored = value;
        let range = field.range(object.kind());
        if !(range.contains(&value) || field == ObjectField::Owner && value == NEUTRAL) {
            self.refusal =
                Some(EditError::OutOfRange { least: *range.start(), most: *range.end() });
            return;
        }
        (self.refusal, self.floating) = (None, None);
        let mut object = object;
        if matches!(field, ObjectField::X | ObjectField::Y) {
            object = self.move_object(&self.map.clone(), object, record.square()).unwrap_or(object);
        } else {
            self.change_copies(object, |transform, mut copy| {
                let value = field.within(&mut record.turned(transform)).copied();
                if let Some((stored, value)) = field.within(&mut copy).zip(value) {
                    *stored = value;
                }
                copy
            });
        }
        self.gesture = Some(Gesture::Slide(object, field));
        self.preview();
    }

    /// Moves `object` and its copies, as one step.
    pub(crate) fn move_to(&mut self, object: Object, square: Square) {
        self.choose(Some(object));
        self.move_object(&self.map.clone(), object, square);
        self.commit();
    }

    /// Points a start and its copies at the nearest land.
    pub fn aim_at_land(&mut self, start: Object) {
        self.choose(Some(start));
        let grid = self.map.grid.clone();
        self.change_copies(start, |transform, copy| {
            placing::positioned(copy, &grid, copy.square(), transform)
        });
        self.commit();
    }

    /// Deletes `object` and its copies.
    pub fn remove(&mut self, object: Object) {
        self.deselect();
        let symmetric_copies = placing::symmetric_copies(&self.map, object, self.settings.symmetry);
        objects::remove(&mut self.map, |it, _| {
            symmetric_copies.iter().any(|&(_, copy)| copy == it)
        });
        self.commit();
    }

    /// Makes the map `from` with `object` moved, and chooses it. Its index may have changed.
    pub(super) fn move_object(&mut self, from: &Map, object: Object, to: Square) -> Option<Object> {
        let stays = object.square(from)? == to;
        let moved = placing::moved(from, object, to, self.settings.symmetry);
        self.refusal = moved.as_ref().err().copied();
        self.map = moved.ok()?;
        self.chosen = if stays { Some(object) } else { object.kind().at(&self.map, to) };
        self.chosen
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
