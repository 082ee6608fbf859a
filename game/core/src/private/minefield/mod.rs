//! Hidden mines. One is stored only at the stations whose seats know of it and at monitors, its
//! *keepers*. Any of them may report that it has gone off, and the others then drop their own
//! reports.

mod absent;
mod handover;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use absent::MinesByAbsentPlayer;
pub(crate) use handover::SavedMines;

use crate::ids::{SeatId, SeatSet, StationId};
use crate::rules::mine;
use crate::terrain::{Grid, KnownMap, Terrain};
use crate::units::{Area, GameTime, Square};
use crate::wire::{Opcode, ShellId, Trigger};
use crate::world::World;

/// The hidden mines that this station keeps.
#[derive(Default)]
pub(crate) struct Minefield {
    /// Each mine kept here, with every seat that knows of it.
    buried: BTreeMap<Square, SeatSet>,
    /// What each of this station's seats is shown: those, and the map's own that it has found.
    shown: [Arc<BTreeSet<Square>>; SeatId::COUNT],
    /// In the order that they are due.
    reports: Vec<MineReport>,
    /// Those that some station is entitled to, and may lack. They go as the wire has room.
    untold: BTreeSet<Square>,
    absent: MinesByAbsentPlayer,
}

/// What entitles this station to a mine.
#[derive(Clone, Copy)]
pub(super) struct MineAccess {
    pub(super) own: SeatSet,
    pub(super) is_monitor: bool,
}

/// Something about a mine that its keeper has yet to send.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MineReport {
    pub(crate) due: GameTime,
    pub(crate) square: Square,
    pub(crate) service: MineReportKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum MineReportKind {
    SetOff(Trigger),
    /// To a seat that has come alongside, unless another keeper is quicker.
    Reveal(SeatId),
}

/// A mine that went off or was flooded between `then` and `now` has changed its square.
fn is_unchanged(square: Square, then: &World, now: &World) -> bool {
    let terrain = now.terrain(square);
    (terrain == then.terrain(square) || terrain == Terrain::Forest) && !now.is_occupied(square)
}

impl Minefield {
    /// `grid` with the mines that this seat knows of.
    pub(crate) fn known_map(&self, world: &World, seat: SeatId, grid: Grid) -> KnownMap {
        if world.options().hidden_mines {
            KnownMap::with_known_mines(grid, Arc::clone(&self.shown[seat.index()]))
        } else {
            KnownMap::open(grid)
        }
    }

    pub(crate) fn is_known(&self, world: &World, seat: SeatId, square: Square) -> bool {
        self.shown[seat.index()].contains(&square)
            || !world.options().hidden_mines && world.grid().cell(square).is_mined()
    }

    /// Who knows of the mine here, if this station keeps one.
    pub(crate) fn keepers(&self, square: Square) -> Option<SeatSet> {
        self.buried.get(&square).copied()
    }

    /// Says whether the mine is news to this station.
    pub(crate) fn learn(&mut self, square: Square, known_by: SeatSet, own: SeatSet) -> bool {
        for seat in known_by.shared_with(own).iter() {
            self.show(seat, square);
        }
        let before = self.keepers(square);
        let all = known_by.iter().fold(before.unwrap_or_default(), SeatSet::with);
        self.buried.insert(square, all);
        if all == known_by {
            self.untold.remove(&square);
        }
        before.is_none()
    }

    /// Takes back what this station knew in the world as it was `then`, as far as that still holds.
    pub(crate) fn restore_after_rejoin(
        &mut self,
        former: &Self,
        then: &World,
        now: &World,
        own: SeatSet,
    ) {
        let occupant = |world: &World, seat| world.seat(seat).map(|seat| seat.occupant);
        let is_same =
            |&seat: &SeatId| then.is_same_game(now) && occupant(then, seat) == occupant(now, seat);
        let unchanged: SeatSet = SeatId::all().filter(is_same).collect();
        for (&square, known_by) in &former.buried {
            let known_by = known_by.shared_with(unchanged);
            if is_unchanged(square, then, now) && !known_by.shared_with(own).is_empty() {
                self.learn(square, known_by, own);
                self.untold.extend(now.monitors().next().map(|_| square));
            }
        }
        for seat in unchanged.shared_with(own).iter() {
            let found =
                former.shown[seat.index()].iter().filter(|&&at| now.grid().cell(at).is_mined());
            for &square in found {
                self.show(seat, square);
            }
        }
    }

    pub(super) fn on_opcode(
        &mut self,
        world: &World,
        (from, opcode): (StationId, &Opcode),
        keeper: MineAccess,
    ) {
        let (now, own) = (world.clock(), keeper.own);
        match *opcode {
            Opcode::Enter { seat, .. } | Opcode::Spawn { seat, .. } => self.watch(world, seat, own),
            Opcode::HitGround { square, .. }
            | Opcode::StartJob { square, .. }
            | Opcode::DisturbMine { square, .. } => self.set_off(square, Trigger::Other, now),
            Opcode::Blast { square, age, .. } => {
                self.forget(square);
                self.on_blast(square, now - age.ticks() + world.rules().mine.chain_delay);
            }
            Opcode::Flood { square } | Opcode::Drop { square, .. } => self.forget(square),
            Opcode::AddBot { .. } | Opcode::Confirm => self.absent.note_occupants(world),
            Opcode::Vacate { seat } => self.lose_keeper(seat, keeper),
            Opcode::TakeSeat { .. } => self.return_absent_mines(world),
            Opcode::Return | Opcode::AdoptBots => {
                self.resend_mines_to(world.seats_at(from));
                self.return_absent_mines(world);
            }
            Opcode::Identify { .. } if world.is_monitor(from) => self.tell_all_again(),
            Opcode::WantSecrets => self.resend_mines_to(world.seats_at(from)),
            Opcode::Seal { .. } | Opcode::SealForGroup { .. } => self.absent.note_occupants(world),
            _ => {}
        }
    }

    /// A mode has replaced these squares, with whatever was in them.
    pub(super) fn clear(&mut self, area: Area) {
        for square in Vec::from_iter(self.buried.keys().copied().filter(|&it| area.contains(it))) {
            self.forget(square);
        }
    }

    /// Every station flies every shell, so a keeper sees it fall. The map's own mines are left to
    /// the shooter.
    pub(crate) fn on_shell_landed(
        &mut self,
        shell: ShellId,
        square: Square,
        now: GameTime,
        ours: bool,
    ) {
        if ours || self.buried.contains_key(&square) {
            self.queue_report(MineReport {
                due: now,
                square,
                service: MineReportKind::SetOff(Trigger::Shell { shell }),
            });
        }
    }

    pub(crate) fn on_blast(&mut self, square: Square, due: GameTime) {
        for beside in square.neighbours() {
            self.set_off(beside, Trigger::Other, due);
        }
    }

    pub(crate) fn next_report(
        &mut self,
        is_ripe: impl Fn(&MineReport) -> bool,
    ) -> Option<MineReport> {
        self.reports.iter().position(is_ripe).map(|index| self.reports.remove(index))
    }

    /// Goes by the squares that the tank reports, never by where it is predicted to be.
    fn watch(&mut self, world: &World, seat: SeatId, own: SeatSet) {
        let Some(square) = world.seat(seat).map(|seat| seat.square) else { return };
        self.set_off(square, Trigger::Tank { seat }, world.clock());
        for beside in square.ring(mine::FOUND_WITHIN) {
            if self.keepers(beside).is_some_and(|known_by| !known_by.contains(seat)) {
                self.queue_report(MineReport {
                    due: world.clock(),
                    square: beside,
                    service: MineReportKind::Reveal(seat),
                });
            }
            if own.contains(seat) && world.grid().cell(beside).is_mined() {
                self.show(seat, beside);
            }
        }
    }

    fn set_off(&mut self, square: Square, trigger: Trigger, due: GameTime) {
        if self.buried.contains_key(&square) {
            self.queue_report(MineReport { due, square, service: MineReportKind::SetOff(trigger) });
        }
    }

    /// A station that is back may have lost what it knew.
    fn resend_mines_to(&mut self, returned: SeatSet) {
        let theirs = self.buried.iter().filter(|(_, by)| !by.shared_with(returned).is_empty());
        self.untold.extend(theirs.map(|(&square, _)| square));
    }

    fn queue_report(&mut self, report: MineReport) {
        self.reports.insert(self.reports.partition_point(|other| other.due <= report.due), report);
    }

    fn show(&mut self, seat: SeatId, square: Square) {
        if !self.shown[seat.index()].contains(&square) {
            Arc::make_mut(&mut self.shown[seat.index()]).insert(square);
        }
    }

    fn forget(&mut self, square: Square) {
        self.buried.remove(&square);
        self.untold.remove(&square);
        self.absent.forget(square);
        self.reports.retain(|report| report.square != square);
        for shown in self.shown.iter_mut().filter(|shown| shown.contains(&square)) {
            Arc::make_mut(shown).remove(&square);
        }
    }

    /// Whoever takes the seat next must not inherit what it knew.
    fn lose_keeper(&mut self, seat: SeatId, MineAccess { own, is_monitor }: MineAccess) {
        if is_monitor {
            let theirs = self.buried.iter().filter(|(_, known_by)| known_by.contains(seat));
            let theirs: Vec<_> = theirs.map(|(&square, _)| square).collect();
            // A dismissed bot never comes back, and another will have its number.
            if !self.absent.last_in(seat).is_game_bot() {
                self.absent.keep(self.absent.last_in(seat), &theirs);
            }
            // Another monitor that has yet to hear of these will now not hear whose they are.
            if theirs.iter().any(|square| self.untold.contains(square)) {
                self.absent.tell_again();
            }
        }
        self.shown[seat.index()] = Arc::default();
        self.reports.retain(|report| report.service != MineReportKind::Reveal(seat));
        self.buried.retain(|_, known_by| {
            *known_by = known_by.without(seat);
            is_monitor || !known_by.shared_with(own).is_empty()
        });
    }
}
