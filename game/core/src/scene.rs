//! What one seat can see at one moment: all that a window draws and a bot knows.

use std::sync::Arc;

use crate::ids::{BaseId, PillboxId, SeatId};
use crate::terrain::Chart;
use crate::units::{GameTime, Heading, Position, Speed, Square, Ticks, Wu};

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Scene {
    pub now: GameTime,
    pub phase: Phase,
    pub chart: Chart,
    /// The viewer's own tank, in sight or not.
    pub me: Option<OwnTank>,
    /// Every seat in the game, wherever its tank is.
    pub players: Vec<Player>,
    pub pillboxes: Vec<Pillbox>,
    pub bases: Vec<Base>,
    /// The live tanks in sight, the viewer's among them.
    pub tanks: Vec<Tank>,
    pub shells: Vec<Shell>,
    pub effects: Vec<Effect>,
}

#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Phase {
    /// The world is on its way to this station.
    #[default]
    Joining,
    /// The start delay: players may join, but nothing moves.
    Waiting {
        left: Ticks,
    },
    Playing {
        left: Option<Ticks>,
    },
    /// With no winners, it was a draw.
    Over {
        winners: Vec<Arc<str>>,
    },
}

/// Whose side something is on, as the viewer sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Allegiance {
    Own,
    Ally,
    Enemy,
    #[default]
    Neutral,
}

impl Allegiance {
    pub fn is_friendly(self) -> bool {
        matches!(self, Self::Own | Self::Ally)
    }
}

/// What a tank carries, or a base holds. A base has no wood.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Stocks {
    pub armour: u8,
    pub shells: u8,
    pub mines: u8,
    pub wood: u8,
}

impl Stocks {
    /// What is left after a spell in the river.
    pub(crate) fn soaked(self) -> Self {
        Self { shells: self.shells.saturating_sub(1), mines: self.mines.saturating_sub(1), ..self }
    }
}

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct OwnTank {
    pub seat: SeatId,
    /// Where the tank is; while it is dead, where its wreck is or ended.
    pub position: Position,
    pub heading: Heading,
    pub speed: Speed,
    pub afloat: bool,
    /// How long until the next tank, if this one is dead.
    pub respawn_in: Option<Ticks>,
    pub stocks: Stocks,
    pub pillboxes: u8,
    /// How far from the tank a shell would fall.
    pub gunsight: Wu,
}

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Player {
    pub seat: SeatId,
    pub name: Arc<str>,
    pub allegiance: Allegiance,
    pub alive: bool,
    pub kills: u32,
    pub deaths: u32,
}

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Pillbox {
    pub id: PillboxId,
    /// Where it stands; nowhere while it is carried.
    pub square: Option<Square>,
    pub owner: Option<SeatId>,
    pub allegiance: Allegiance,
    /// Dead at 0.
    pub armour: u8,
}

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Base {
    pub id: BaseId,
    pub square: Square,
    pub owner: Option<SeatId>,
    pub allegiance: Allegiance,
    /// Whether it bars the viewer's tank.
    pub solid: bool,
    /// Shown only for a friendly base close by.
    pub stocks: Option<Stocks>,
}

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Tank {
    pub seat: SeatId,
    pub allegiance: Allegiance,
    pub position: Position,
    /// The gun's. The hull shows, and travels along, its facing.
    pub heading: Heading,
    pub speed: Speed,
    pub afloat: bool,
}

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Shell {
    pub position: Position,
    pub heading: Heading,
}

/// Something short-lived that is seen and changes nothing.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Effect {
    pub kind: EffectKind,
    pub position: Position,
    pub heading: Heading,
    /// From 0 as it begins to 1 as it ends.
    pub progress: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EffectKind {
    /// A shell hits or falls.
    #[default]
    Explosion,
    /// A mine goes off, or a wreck blows up.
    Blast,
    /// A shell falls in water, or a tank sinks.
    Splash,
    MuzzleFlash,
    /// A destroyed tank, sliding and burning.
    Wreck,
}
