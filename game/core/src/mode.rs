//! A game mode as the world and the screen know it. `script` runs one, and docs/modes.md says how to
//! write one.

use std::sync::Arc;

pub use bolo_sandbox::ScriptError;

use crate::text::{Message, Name, Text};
use crate::units::Square;

/// A line of a mode's panel.
pub type PanelText = Text<48>;

/// A script, and what a host found on reading it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mode {
    pub title: Name,
    /// How it is played, in a sentence or two.
    pub about: Message,
    pub(crate) source: Arc<str>,
    /// A bit for each kind of event that it has a handler for. Only those are queued.
    pub(crate) handlers: u16,
}

/// Why a mode has stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ModeFault {
    pub line: Option<u16>,
    pub message: Message,
}

impl From<ScriptError> for ModeFault {
    fn from(ScriptError { line, message }: ScriptError) -> Self {
        Self { line, message: Message::new(&message) }
    }
}

/// A box of squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Area {
    north_west: Square,
    south_east: Square,
}

impl Area {
    /// From any two opposite corners.
    pub fn between(one: Square, other: Square) -> Self {
        Self {
            north_west: Square::new(one.x.min(other.x), one.y.min(other.y)),
            south_east: Square::new(one.x.max(other.x), one.y.max(other.y)),
        }
    }

    /// As far as the map goes.
    pub fn around(Square { x, y }: Square, radius: u8) -> Self {
        Self {
            north_west: Square::new(x.saturating_sub(radius), y.saturating_sub(radius)),
            south_east: Square::new(x.saturating_add(radius), y.saturating_add(radius)),
        }
    }

    /// North-west, and south-east.
    pub fn corners(self) -> (Square, Square) {
        (self.north_west, self.south_east)
    }

    pub fn middle(self) -> Square {
        let (one, other) = self.corners();
        Square::new(one.x.midpoint(other.x), one.y.midpoint(other.y))
    }

    pub fn contains(self, Square { x, y }: Square) -> bool {
        let (first, last) = self.corners();
        (first.x..=last.x).contains(&x) && (first.y..=last.y).contains(&y)
    }

    pub(crate) fn size(self) -> usize {
        let (first, last) = self.corners();
        (first.x..=last.x).len() * (first.y..=last.y).len()
    }

    pub(crate) fn squares(self) -> impl Iterator<Item = Square> {
        let (first, last) = self.corners();
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Square::new(x, y)))
    }
}

/// What a mode has told a bot or a brain to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ModeOrder {
    pub kind: OrderKind,
    pub square: Square,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OrderKind {
    Attack,
    Defend,
    /// Drive there, with no stops for bases or pillboxes.
    Go,
}

impl OrderKind {
    pub(crate) const ALL: [Self; 3] = [Self::Attack, Self::Defend, Self::Go];

    /// As scripts and brains know it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Attack => "attack",
            Self::Defend => "defend",
            Self::Go => "go",
        }
    }
}
