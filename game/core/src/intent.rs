//! Intents: what a station's own tanks have done, queued until it holds the token.

use std::collections::VecDeque;

use crate::ids::{BaseId, PillboxId, SeatId, TeamId};
use crate::input::Tool;
use crate::job::Job;
use crate::rules::mine;
use crate::stocks::Stocks;
use crate::text::Name;
use crate::units::{GameTime, Square};
use crate::wire::{Load, PackedHeading, PackedPosition, ShellId, Shot, Supply};
use crate::world::World;

/// Something that a local seat has done, which has yet to become an opcode.
#[derive(Clone, Debug)]
pub(crate) struct Intent {
    pub(crate) seat: SeatId,
    pub(crate) kind: IntentKind,
    pub(crate) at: GameTime,
}

/// What a seat did or asked for.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum IntentKind {
    Enter {
        square: Square,
    },
    Fire {
        shell: ShellId,
        shot: Shot,
    },
    Aim {
        pillbox: PillboxId,
        targeted: bool,
    },
    PillboxFire {
        shell: ShellId,
        pillbox: PillboxId,
        bearing: PackedHeading,
    },
    TakeHit {
        shell: ShellId,
        along: PackedHeading,
        was_afloat: bool,
    },
    HitGround {
        shell: ShellId,
        square: Square,
        from_boat: bool,
    },
    HitPillbox {
        shell: ShellId,
        pillbox: PillboxId,
    },
    HitBase {
        shell: ShellId,
        base: BaseId,
    },
    Refuel {
        supply: Supply,
    },
    WaterDamage,
    /// `from` is the owner that the tank found there. If another has come first, it was too late.
    Claim {
        base: BaseId,
        from: Option<SeatId>,
    },
    PickUp {
        pillbox: PillboxId,
    },
    Board {
        square: Square,
    },
    Moor {
        square: Square,
    },
    SinkBoat {
        square: Square,
    },
    FellTree {
        square: Square,
    },
    Crater {
        square: Square,
        large: bool,
    },
    Sink,
    Spawn,
    DropMine {
        square: Square,
    },
    TakeBlast {
        facing: PackedHeading,
    },
    DisturbMine {
        square: Square,
    },
    SendBuilder {
        load: Load,
    },
    StartJob {
        square: Square,
    },
    Work {
        order: (Tool, Square),
        job: Job,
    },
    BuilderHome,
    LoseBuilder {
        fell: Square,
        to: PackedPosition,
    },
    Land,
    AskAlliance {
        whom: Option<SeatId>,
    },
    AcceptAlliance {
        newcomer: SeatId,
    },
    LeaveAlliance,
    Rename {
        name: Name,
    },
    SetTeam {
        whom: SeatId,
        team: Option<TeamId>,
    },
    Begin,
}

impl IntentKind {
    /// Whether a player asked for it, rather than motion raising it.
    pub(crate) fn is_request(&self) -> bool {
        matches!(
            self,
            Self::AskAlliance { .. }
                | Self::AcceptAlliance { .. }
                | Self::LeaveAlliance
                | Self::Rename { .. }
        ) || matches!(self, Self::SetTeam { .. } | Self::Begin)
    }

    fn fires(&self) -> Option<ShellId> {
        match *self {
            Self::Fire { shell, .. } | Self::PillboxFire { shell, .. } => Some(shell),
            _ => None,
        }
    }

    fn spends(&self) -> Option<ShellId> {
        match *self {
            Self::TakeHit { shell, .. }
            | Self::HitGround { shell, .. }
            | Self::HitPillbox { shell, .. }
            | Self::HitBase { shell, .. } => Some(shell),
            _ => None,
        }
    }

    /// The stocks that will be left if this goes through.
    fn leaves(&self, stocks: Stocks) -> Stocks {
        match self {
            Self::Fire { .. } => Stocks { shells: stocks.shells.saturating_sub(1), ..stocks },
            Self::TakeHit { .. } => Stocks { armour: stocks.armour.saturating_sub(1), ..stocks },
            Self::Refuel { supply } => supply.added_to(stocks),
            Self::WaterDamage => stocks.soaked(),
            Self::DropMine { .. } => Stocks { mines: stocks.mines.saturating_sub(1), ..stocks },
            Self::TakeBlast { .. } => {
                Stocks { armour: mine::armour_after(stocks.armour), ..stocks }
            }
            Self::SendBuilder { load } => load.taken_from(stocks).unwrap_or(stocks),
            _ => stocks,
        }
    }
}

/// Intents, from when they are raised until their opcodes come back.
#[derive(Default)]
pub(crate) struct Outbox {
    going_round: Vec<Intent>,
    waiting: VecDeque<Intent>,
    /// Shells that the world refused. Their hits may still be in the queue.
    misfired: Vec<ShellId>,
}

impl Outbox {
    pub(crate) fn raise(&mut self, intent: Intent) {
        self.waiting.push_back(intent);
    }

    pub(crate) fn next(&mut self) -> Option<Intent> {
        if self.waiting.is_empty() {
            self.misfired.clear();
        }
        self.waiting.pop_front()
    }

    /// Whether it is a hit by a refused shell. The world could mistake that for a hit by an earlier
    /// shell with the same number.
    pub(crate) fn follows_misfire(&self, intent: &Intent) -> bool {
        intent.kind.spends().is_some_and(|shell| self.misfired.contains(&shell))
    }

    pub(crate) fn dropped(&mut self, intent: &Intent) {
        self.misfired.extend(intent.kind.fires());
    }

    pub(crate) fn sent(&mut self, intent: Intent) {
        self.misfired.retain(|&shell| Some(shell) != intent.kind.fires());
        self.going_round.push(intent);
    }

    /// This station's packet is back, so the world now shows what was in it.
    pub(crate) fn on_packet_returned(&mut self) {
        self.going_round.clear();
    }

    /// Oldest first.
    pub(crate) fn pending(&self, seat: SeatId) -> impl Iterator<Item = &IntentKind> {
        let all = self.going_round.iter().chain(&self.waiting);
        all.filter(move |intent| intent.seat == seat).map(|intent| &intent.kind)
    }

    /// How many of this station's pending intents pass the test.
    pub(crate) fn count(&self, test: impl Fn(&IntentKind) -> bool) -> usize {
        self.going_round.iter().chain(&self.waiting).filter(|intent| test(&intent.kind)).count()
    }

    /// The seat's stocks with its pending intents counted in. Nothing is stored, so an intent
    /// that is dropped has been refunded.
    pub(crate) fn stocks(&self, world: &World, seat: SeatId) -> Stocks {
        let held = world.seat(seat).map(|seat| seat.stocks).unwrap_or_default();
        self.pending(seat).fold(held, |stocks, kind| kind.leaves(stocks))
    }
}
