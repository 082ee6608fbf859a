//! Intents: what a station's own tanks have done, queued until it holds the token.

use std::collections::VecDeque;

use crate::ids::{BaseId, PillboxId, SeatId, SeatSet, TeamId};
use crate::input::Tool;
use crate::job::Job;
use crate::rules::Rules;
use crate::stocks::Stocks;
use crate::text::Name;
use crate::units::{GameTime, Square};
use crate::wire::{Bits, Load, PackedHeading, PackedPosition, ShellId, Shot, Supply, packed_enum};
use crate::world::World;

/// Something that a local seat has done, which has yet to become an opcode.
#[derive(Clone, Debug)]
pub(crate) struct Intent {
    pub(crate) seat: SeatId,
    pub(crate) kind: IntentKind,
    pub(crate) at: GameTime,
}

packed_enum! {
    /// What a seat did or asked for. A remote sends these to its gateway.
    pub(crate) enum IntentKind by Bits<6> {
        0 Enter { square: Square },
        1 Fire { shell: ShellId, shot: Shot },
        2 Aim { pillbox: PillboxId, targeted: bool },
        3 PillboxFire { shell: ShellId, pillbox: PillboxId, bearing: PackedHeading },
        4 TakeHit { shell: ShellId, along: PackedHeading, was_afloat: bool },
        5 HitGround { shell: ShellId, square: Square, from_boat: bool },
        6 HitPillbox { shell: ShellId, pillbox: PillboxId },
        7 HitBase { shell: ShellId, base: BaseId },
        8 Refuel { supply: Supply },
        9 WaterDamage,
        /// `from` is the owner that the tank found there. If another has come first, it was too late.
        10 Claim { base: BaseId, from: Option<SeatId> },
        11 PickUp { pillbox: PillboxId },
        12 Board { square: Square },
        13 Moor { square: Square },
        14 SinkBoat { square: Square },
        15 FellTree { square: Square },
        16 Crater { square: Square, large: bool },
        17 Sink,
        18 Spawn,
        19 DropMine { square: Square },
        20 TakeBlast { facing: PackedHeading },
        21 DisturbMine { square: Square },
        22 SendBuilder { load: Load },
        23 StartJob { square: Square },
        24 Work { order: (Tool, Square), job: Job },
        25 BuilderHome,
        26 LoseBuilder { fell: Square, to: PackedPosition },
        27 Land,
        28 AskAlliance { whom: Option<SeatId> },
        29 AcceptAlliance { newcomer: SeatId },
        30 LeaveAlliance,
        31 Rename { name: Name },
        32 SetTeam { whom: SeatId, team: Option<TeamId> },
        33 Begin,
        34 Ready { is_ready: bool },
    }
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
        ) || matches!(self, Self::SetTeam { .. } | Self::Ready { .. } | Self::Begin)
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
    fn leaves(&self, stocks: Stocks, rules: &Rules) -> Stocks {
        match self {
            Self::Fire { .. } => Stocks { shells: stocks.shells.saturating_sub(1), ..stocks },
            Self::TakeHit { .. } => Stocks { armour: stocks.armour.saturating_sub(1), ..stocks },
            Self::Refuel { supply } => supply.added_to(stocks, rules),
            Self::WaterDamage => stocks.soaked(),
            Self::DropMine { .. } => Stocks { mines: stocks.mines.saturating_sub(1), ..stocks },
            Self::TakeBlast { .. } => {
                Stocks { armour: rules.armour_after_blast(stocks.armour), ..stocks }
            }
            Self::SendBuilder { load } => load.taken_from(stocks).unwrap_or(stocks),
            _ => stocks,
        }
    }
}

/// Shells that the world refused. Their hits may still be queued, and the world could mistake one
/// for a hit by an earlier shell with the same number.
#[derive(Default)]
pub(crate) struct Misfires(Vec<ShellId>);

impl Misfires {
    pub(crate) fn include_shell_of(&self, kind: &IntentKind) -> bool {
        kind.spends().is_some_and(|shell| self.0.contains(&shell))
    }

    pub(crate) fn note(&mut self, kind: &IntentKind, is_accepted: bool) {
        self.0.retain(|&shell| Some(shell) != kind.fires());
        self.0.extend(kind.fires().filter(|_| !is_accepted));
    }

    /// A seat's next station numbers its shells afresh.
    pub(crate) fn keep_only(&mut self, seats: SeatSet) {
        self.0.retain(|shell| seats.contains(shell.seat));
    }
}

/// Intents, from when they are raised until their opcodes come back.
#[derive(Default)]
pub(crate) struct Outbox {
    going_round: VecDeque<Intent>,
    waiting: VecDeque<Intent>,
    pub(crate) misfires: Misfires,
}

impl Outbox {
    pub(crate) fn raise(&mut self, intent: Intent) {
        self.waiting.push_back(intent);
    }

    pub(crate) fn next(&mut self) -> Option<Intent> {
        if self.waiting.is_empty() {
            self.misfires = Misfires::default();
        }
        self.waiting.pop_front()
    }

    pub(crate) fn has_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    pub(crate) fn sent(&mut self, intent: Intent) {
        self.going_round.push_back(intent);
    }

    /// At a remote: the oldest that was sent has been carried out or refused.
    pub(crate) fn take_answered(&mut self) -> Option<Intent> {
        self.going_round.pop_front()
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
        self.pending(seat).fold(held, |stocks, kind| kind.leaves(stocks, world.rules()))
    }
}
