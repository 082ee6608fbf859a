//! Pillboxes, bases and starts, handled alike.

use bolo_core::map::{Base, Map, NEUTRAL, Pillbox, Start};
use bolo_core::rules;
use bolo_core::units::Square;

use crate::Transform;

pub const MAX_OBJECTS_PER_KIND: usize = 16;
/// The longest time between a pillbox's shots.
pub(crate) const MAX_RELOAD_TICKS: u8 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ObjectKind {
    Pillbox,
    Base,
    Start,
}

impl ObjectKind {
    pub const ALL: [Self; 3] = [Self::Pillbox, Self::Base, Self::Start];

    pub fn name(self) -> &'static str {
        match self {
            Self::Pillbox => "pillbox",
            Self::Base => "base",
            Self::Start => "start",
        }
    }

    pub fn plural(self) -> &'static str {
        match self {
            Self::Pillbox => "pillboxes",
            Self::Base => "bases",
            Self::Start => "starts",
        }
    }

    pub fn count(self, map: &Map) -> usize {
        match self {
            Self::Pillbox => map.pillboxes.len(),
            Self::Base => map.bases.len(),
            Self::Start => map.starts.len(),
        }
    }

    pub fn all(self, map: &Map) -> impl Iterator<Item = Object> + use<> {
        (0..self.count(map)).map(move |index| self.nth(index))
    }

    pub(crate) fn nth(self, index: usize) -> Object {
        match self {
            Self::Pillbox => Object::Pillbox(index),
            Self::Base => Object::Base(index),
            Self::Start => Object::Start(index),
        }
    }

    pub(crate) fn at(self, map: &Map, square: Square) -> Option<Object> {
        self.all(map).find(|object| object.square(map) == Some(square))
    }
}

/// An index into one of a map's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Object {
    Pillbox(usize),
    Base(usize),
    Start(usize),
}

impl Object {
    pub(crate) fn all(map: &Map) -> impl Iterator<Item = Self> {
        ObjectKind::ALL.into_iter().flat_map(|kind| kind.all(map))
    }

    pub(crate) fn at(map: &Map, square: Square) -> Option<Self> {
        ObjectKind::ALL.into_iter().find_map(|kind| kind.at(map, square))
    }

    pub fn kind(self) -> ObjectKind {
        match self {
            Self::Pillbox(_) => ObjectKind::Pillbox,
            Self::Base(_) => ObjectKind::Base,
            Self::Start(_) => ObjectKind::Start,
        }
    }

    pub fn index(self) -> usize {
        let (Self::Pillbox(index) | Self::Base(index) | Self::Start(index)) = self;
        index
    }

    /// Where it is, if `map` has it.
    pub fn square(self, map: &Map) -> Option<Square> {
        self.record(map).map(ObjectData::square)
    }

    pub(crate) fn record(self, map: &Map) -> Option<ObjectData> {
        match self {
            Self::Pillbox(index) => map.pillboxes.get(index).copied().map(ObjectData::Pillbox),
            Self::Base(index) => map.bases.get(index).copied().map(ObjectData::Base),
            Self::Start(index) => map.starts.get(index).copied().map(ObjectData::Start),
        }
    }
}

/// All that a map stores of one object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ObjectData {
    Pillbox(Pillbox),
    Base(Base),
    Start(Start),
}

impl ObjectData {
    /// A neutral object with full armour and stocks.
    pub fn new(kind: ObjectKind, square: Square) -> Self {
        let (owner, full) = (NEUTRAL, rules::base::MOST_STOCK);
        match kind {
            ObjectKind::Pillbox => Self::Pillbox(Pillbox {
                square,
                owner,
                armour: rules::pillbox::MOST_ARMOUR,
                speed: MAX_RELOAD_TICKS,
            }),
            ObjectKind::Base => {
                Self::Base(Base { square, owner, armour: full, shells: full, mines: full })
            }
            ObjectKind::Start => Self::Start(Start { square, direction: 0 }),
        }
    }

    pub fn kind(self) -> ObjectKind {
        match self {
            Self::Pillbox(_) => ObjectKind::Pillbox,
            Self::Base(_) => ObjectKind::Base,
            Self::Start(_) => ObjectKind::Start,
        }
    }

    pub fn square(self) -> Square {
        match self {
            Self::Pillbox(Pillbox { square, .. })
            | Self::Base(Base { square, .. })
            | Self::Start(Start { square, .. }) => square,
        }
    }

    pub fn moved_to(self, square: Square) -> Self {
        match self {
            Self::Pillbox(pillbox) => Self::Pillbox(Pillbox { square, ..pillbox }),
            Self::Base(base) => Self::Base(Base { square, ..base }),
            Self::Start(start) => Self::Start(Start { square, ..start }),
        }
    }

    /// Turned where it stands.
    pub fn turned(self, transform: Transform) -> Self {
        match self {
            Self::Start(start) => {
                Self::Start(Start::new(start.square, transform.facing(start.facing())))
            }
            _ => self,
        }
    }

    /// The copy that `transform` makes on `square`. A copy that is there already keeps its owner,
    /// since each side of a team map has its own.
    pub fn copy(self, transform: Transform, square: Square, old: Option<Self>) -> Self {
        match (self.turned(transform).moved_to(square), old) {
            (Self::Pillbox(new), Some(Self::Pillbox(Pillbox { owner, .. }))) => {
                Self::Pillbox(Pillbox { owner, ..new })
            }
            (Self::Base(new), Some(Self::Base(Base { owner, .. }))) => {
                Self::Base(Base { owner, ..new })
            }
            (new, _) => new,
        }
    }

    /// Writes this over `object`, or else adds it to the map.
    pub fn store(self, map: &mut Map, object: Option<Object>) {
        fn put<T>(list: &mut Vec<T>, index: Option<usize>, item: T) {
            match index.and_then(|index| list.get_mut(index)) {
                Some(place) => *place = item,
                None => list.push(item),
            }
        }
        let index = object.map(Object::index);
        match self {
            Self::Pillbox(pillbox) => put(&mut map.pillboxes, index, pillbox),
            Self::Base(base) => put(&mut map.bases, index, base),
            Self::Start(start) => put(&mut map.starts, index, start),
        }
    }
}

/// Removes the objects that `should_remove` picks, by their indices before any is removed.
pub(crate) fn remove(map: &mut Map, should_remove: impl Fn(Object, Square) -> bool) {
    let removed: Vec<_> = Object::all(map)
        .filter(|&it| it.square(map).is_some_and(|at| should_remove(it, at)))
        .collect();
    for object in removed.into_iter().rev() {
        match object {
            Object::Pillbox(index) => _ = map.pillboxes.remove(index),
            Object::Base(index) => _ = map.bases.remove(index),
            Object::Start(index) => _ = map.starts.remove(index),
        }
    }
}
