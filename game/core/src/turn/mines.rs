//! Laying mines and setting them off: the world's, and the hidden ones that this station keeps.

use super::PacketBuilder;
use crate::ids::{SeatId, SeatSet};
use crate::private::{MineReport, MineReportKind};
use crate::rules::mine;
use crate::units::{GameTime, Square};
use crate::wire::{Opcode, Secret, Trigger};
use crate::world::Draft;

/// So many, sealed for one reader, fit in the room that is kept for an intent.
const MOST_MINES_A_SECRET: usize = 20;

impl PacketBuilder<'_> {
    pub(super) fn drop_mine(&mut self, seat: SeatId, square: Square) -> bool {
        let is_there = self.world().seat(seat).is_some_and(|seat| seat.square == square);
        let cell = self.world().grid().cell(square);
        let is_free = cell.terrain().holds_mine() && !cell.is_mined();
        let is_laid = is_there && is_free && self.draft.push(Opcode::DropMine { seat });
        if is_laid {
            self.hide_mine(seat, square, mine::DROP_SEEN_WITHIN);
        }
        is_laid
    }

    /// Tells the layer's side of a new mine, and every tank within `seen_within` squares.
    pub(super) fn hide_mine(&mut self, layer: SeatId, square: Square, seen_within: u8) {
        if self.world().options().hidden_mines {
            let witnesses = self.world().tanks_where(|at| at.axis_distance(square) <= seen_within);
            let side = self.world().allies_of(layer).with(layer);
            self.send_mine_secret(witnesses.iter().fold(side, SeatSet::with), square);
        }
    }

    /// Sets off the mine that the world has here, if it has one. Hidden ones are their keepers'.
    pub(super) fn disturb(&mut self, square: Square, trigger: Trigger, when: GameTime) {
        if self.world().grid().cell(square).is_mined() {
            self.blast(square, trigger, when);
        }
    }

    pub(super) fn send_mine_reports(&mut self) {
        self.send_mine_reports_where(|_| true);
    }

    /// Ahead of the intents, so that a mine goes off before the builder who disturbed it can finish.
    /// A shell that fell may be among those intents, yet to be announced.
    pub(super) fn send_urgent_mine_reports(&mut self) {
        self.send_mine_reports_where(|service| {
            !matches!(service, MineReportKind::SetOff(Trigger::Shell { .. }))
        });
    }

    /// For a remote, whose other reports go to its gateway as they are.
    pub(crate) fn reveal_mines(&mut self) {
        self.send_mine_reports_where(|service| matches!(service, MineReportKind::Reveal(_)));
    }

    fn send_mine_reports_where(&mut self, test: fn(MineReportKind) -> bool) {
        let now = self.world().clock();
        while self.has_room()
            && let Some(duty) = self.private.mines.next_report(|d| d.due <= now && test(d.service))
        {
            self.serve(duty);
        }
    }

    fn serve(&mut self, MineReport { due, square, service }: MineReport) {
        let keepers =
            self.private.mines.keepers(square).filter(|_| !removes_mine(&self.draft, square));
        match (service, keepers) {
            (MineReportKind::SetOff(trigger), Some(_)) => self.blast(square, trigger, due),
            (MineReportKind::SetOff(trigger), None) => self.disturb(square, trigger, due),
            (MineReportKind::Reveal(seat), Some(known_by)) if !known_by.contains(seat) => {
                self.send_mine_secret(known_by.with(seat), square);
            }
            (MineReportKind::Reveal(_), _) => {}
        }
    }

    /// Passes on mines that other keepers may lack, in about this station's share of what the wire
    /// has to spare in a lap.
    pub(crate) fn hand_over_mines(&mut self, bytes_a_lap: usize, stations: usize) {
        // Another keeper may be handing out keys for the same mines, and will soon have told them.
        if self.private.seals.take_bytes_passed() > bytes_a_lap {
            return;
        }
        let spare_bytes = bytes_a_lap / stations.max(1);
        let room_to_leave = self.draft.room_bytes() - spare_bytes.min(self.draft.room_bytes() / 2);
        while self.has_room() {
            let is_there = |&square: &Square| !removes_mine(&self.draft, square);
            let Some(secret) = self.private.mines.next_handover(MOST_MINES_A_SECRET, is_there)
            else {
                break;
            };
            if !self.private.seals.seal(&mut self.draft, &secret) {
                return self.private.mines.tell_later(&secret);
            }
            if self.draft.room_bytes() <= room_to_leave {
                break;
            }
        }
    }

    pub(super) fn blast(&mut self, square: Square, trigger: Trigger, when: GameTime) {
        if self.change(square, when, Opcode::Blast { square, trigger, age: self.age_of(when) }) {
            // At once, so that a slow ring catches up on a chain within one turn.
            self.private.mines.on_blast(square, when);
        }
    }

    /// Tells these seats of a mine, and every monitor that has been let in. If there is no room for
    /// that, it is live all the same, and they are told in the turns that follow.
    fn send_mine_secret(&mut self, known_by: SeatSet, square: Square) {
        let secret = Secret::Mine { known_by, square };
        if self.draft.is_relaying() {
            self.unsealed.push(secret);
        } else if !self.private.seals.seal(&mut self.draft, &secret) {
            self.private.seals.seal_for_self(&mut self.draft, secret);
        }
    }
}

/// The minefield, like the world, changes only when the packet has come back.
pub(super) fn removes_mine(draft: &Draft, at: Square) -> bool {
    draft.opcodes().iter().any(|opcode| opcode.removes_mine() == Some(at))
}
