//! Inspecting and changing one object.

use std::ops::RangeInclusive;

use bolo_core::map::{Map, NEUTRAL};
use bolo_core::rules;
use bolo_core::units::Square;

use super::objects::{self, CALMEST, Record};
use super::pointer::Gesture;
use super::{Area, Editor, Object, ObjectKind, Refusal, Transform, placing};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Field {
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

impl Field {
    pub fn of(kind: ObjectKind) -> &'static [Self] {
        use Field::*;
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
            Self::Armour if kind == ObjectKind::Pillbox => 0..=rules::pillbox::ARMOUR,
            Self::Armour | Self::Shells | Self::Mines => 0..=rules::base::CAPACITY,
            Self::Speed => 6..=CALMEST,
        }
    }

    /// As stored, so perhaps out of range.
    pub fn get(self, map: &Map, object: Object) -> Option<u8> {
        self.within(&mut object.record(map)?).copied()
    }

    fn within(self, record: &mut Record) -> Option<&mut u8> {
        let square = match (record, self) {
            (Record::Pillbox(pillbox), Self::Owner) => return Some(&mut pillbox.owner),
            (Record::Pillbox(pillbox), Self::Armour) => return Some(&mut pillbox.armour),
            (Record::Pillbox(pillbox), Self::Speed) => return Some(&mut pillbox.speed),
            (Record::Base(base), Self::Owner) => return Some(&mut base.owner),
            (Record::Base(base), Self::Armour) => return Some(&mut base.armour),
            (Record::Base(base), Self::Shells) => return Some(&mut base.shells),
            (Record::Base(base), Self::Mines) => return Some(&mut base.mines),
            (Record::Start(start), Self::Direction) => return Some(&mut start.direction),
            (Record::Pillbox(pillbox), _) => &mut pillbox.square,
            (Record::Base(base), _) => &mut base.square,
            (Record::Start(start), _) => &mut start.square,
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
    pub fn set(&mut self, object: Object, field: Field, value: u8) {
        self.slide(object, field, value);
        self.release();
    }

    /// As [`Self::set`], but all calls for one field until [`Self::release`] make one step.
    pub fn slide(&mut self, object: Object, field: Field, value: u8) {
        if !matches!(self.gesture, Some(Gesture::Slide(it, of)) if (it, of) == (object, field)) {
            self.begin();
        }
        let Some(mut record) = object.record(&self.map) else { return };
        let Some(stored) = field.within(&mut record).filter(|stored| **stored != value) else {
            return;
        };
        *stored = value;
        let range = field.range(object.kind());
        if !(range.contains(&value) || field == Field::Owner && value == NEUTRAL) {
            self.refusal = Some(Refusal::OutOfRange { least: *range.start(), most: *range.end() });
            return;
        }
        (self.refusal, self.floating) = (None, None);
        let mut object = object;
        if matches!(field, Field::X | Field::Y) {
            object = self.carry(&self.map.clone(), object, record.square()).unwrap_or(object);
        } else {
            self.change_twins(object, |transform, mut twin| {
                let value = field.within(&mut record.turned(transform)).copied();
                if let Some((stored, value)) = field.within(&mut twin).zip(value) {
                    *stored = value;
                }
                twin
            });
        }
        self.gesture = Some(Gesture::Slide(object, field));
        self.preview();
    }

    /// Moves `object` and its copies, as one step.
    pub(crate) fn move_to(&mut self, object: Object, square: Square) {
        self.choose(Some(object));
        self.carry(&self.map.clone(), object, square);
        self.settle();
    }

    /// Points a start and its copies at the nearest land.
    pub fn aim_at_land(&mut self, start: Object) {
        self.choose(Some(start));
        let grid = self.map.grid.clone();
        self.change_twins(start, |transform, twin| {
            placing::stood(twin, &grid, twin.square(), transform)
        });
        self.settle();
    }

    /// Deletes `object` and its copies.
    pub fn remove(&mut self, object: Object) {
        self.deselect();
        let twins = placing::twins(&self.map, object, self.settings.symmetry);
        objects::remove(&mut self.map, |it, _| twins.iter().any(|&(_, twin)| twin == it));
        self.settle();
    }

    /// Makes the map `from` with `object` moved, and chooses it. Its index may have changed.
    pub(super) fn carry(&mut self, from: &Map, object: Object, to: Square) -> Option<Object> {
        let stays = object.square(from)? == to;
        let moved = placing::moved(from, object, to, self.settings.symmetry);
        self.refusal = moved.as_ref().err().copied();
        self.map = moved.ok()?;
        self.chosen = if stays { Some(object) } else { object.kind().at(&self.map, to) };
        self.chosen
    }

    fn change_twins(&mut self, object: Object, change: impl Fn(Transform, Record) -> Record) {
        // Backwards, so that an object that is its own copy ends as it was asked to be.
        for (transform, twin) in
            placing::twins(&self.map, object, self.settings.symmetry).into_iter().rev()
        {
            if let Some(record) = twin.record(&self.map) {
                change(transform, record).store(&mut self.map, Some(twin));
            }
        }
    }
}
