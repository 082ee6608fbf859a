//! A game mode as the world and the screen know it. `script` runs one, and docs/reference/modes.md says how to
//! write one.

use std::collections::BTreeMap;
use std::sync::Arc;

pub use bolo_sandbox::ScriptError;

use crate::text::{Message, Name, Text};
use crate::units::{Area, Square};

/// A line of a mode's panel.
pub type PanelText = Text<48>;

/// The areas that a map's maker has named for scripts.
pub type NamedAreas = BTreeMap<Name, Area>;
/// As many as a script can watch or mark.
pub const MOST_NAMED_AREAS: usize = 16;

/// A script, and what a host found on reading it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mode {
    pub title: Name,
    /// How it is played, in a sentence or two.
    pub about: Message,
    pub(crate) source: Arc<str>,
    /// A bit for each kind of event that it has a handler for. Only those are queued.
    pub(crate) handlers: u16,
    /// Those of the map that it is played on.
    pub(crate) areas: NamedAreas,
}

impl Mode {
    pub fn has_same_script(&self, other: &Self) -> bool {
        self.source == other.source
    }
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
