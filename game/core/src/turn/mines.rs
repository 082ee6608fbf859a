//! Laying mines and setting them off: the world's, and the hidden ones that this station keeps.

use super::Author;
use crate::ids::{SeatId, SeatSet};
use crate::private::{Duty, Service};
use crate::rules::mine;
use crate::units::{GameTime, Square};
use crate::wire::{self, Opcode, Secret, Trigger};
use crate::world::Draft;

/// So many fit in the room that is kept for an intent.
const MOST_MINES_A_SECRET: usize = 16;
const BYTES_A_MINE: usize = 2;

impl Author<'_> {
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
            self.whisper(witnesses.iter().fold(side, SeatSet::with), &Secret::Mine { square });
        }
    }

    /// Sets off the mine that the world has here, if it has one. Hidden ones are their keepers'.
    pub(super) fn disturb(&mut self, square: Square, trigger: Trigger, when: GameTime) {
        if self.world().grid().cell(square).is_mined() {
            self.blast(square, trigger, when);
        }
    }

    pub(super) fn do_duties(&mut self) {
        self.do_duties_where(|_| true);
    }

    /// Ahead of the intents, so that a mine goes off before the builder who disturbed it can finish.
    /// A shell that fell may be among those intents, yet to be announced.
    pub(super) fn do_urgent_duties(&mut self) {
        self.do_duties_where(|service| !matches!(service, Service::SetOff(Trigger::Shell { .. })));
    }

    fn do_duties_where(&mut self, test: fn(Service) -> bool) {
        let now = self.world().clock();
        while self.has_room()
            && let Some(duty) = self.private.mines.next_duty(|d| d.due <= now && test(d.service))
        {
            self.serve(duty);
        }
    }

    fn serve(&mut self, Duty { due, square, service }: Duty) {
        let keepers =
            self.private.mines.keepers(square).filter(|_| !removes_mine(&self.draft, square));
        match (service, keepers) {
            (Service::SetOff(trigger), Some(_)) => self.blast(square, trigger, due),
            (Service::SetOff(trigger), None) => self.disturb(square, trigger, due),
            (Service::Reveal(seat), Some(known_by)) if !known_by.contains(seat) => {
                self.whisper(known_by.with(seat), &Secret::Mine { square });
            }
            (Service::Reveal(_), _) => {}
        }
    }

    /// Passes on mines that other keepers may lack, in about `spare_bytes` but always one at least.
    pub(crate) fn hand_over_mines(&mut self, spare_bytes: usize) {
        let room_to_leave = self.draft.room_bytes() - spare_bytes.min(self.draft.room_bytes() / 2);
        while self.has_room() {
            let fitting = self.draft.room_bytes().saturating_sub(room_to_leave) / BYTES_A_MINE;
            let most = fitting.clamp(1, MOST_MINES_A_SECRET);
            let is_there = |&square: &Square| !removes_mine(&self.draft, square);
            let Some((to, secret)) = self.private.mines.next_handover(most, is_there) else {
                break;
            };
            self.whisper(to, &secret);
            if self.draft.room_bytes() <= room_to_leave {
                break;
            }
        }
    }

    fn blast(&mut self, square: Square, trigger: Trigger, when: GameTime) {
        if self.change(square, when, Opcode::Blast { square, trigger, age: self.age_of(when) }) {
            // At once, so that a slow ring catches up on a chain within one turn.
            self.private.mines.feel_blast(square, when);
        }
    }

    /// Tells these seats of mines, and every monitor that has been let in.
    fn whisper(&mut self, to: SeatSet, secret: &Secret) {
        let monitors = self.world().monitors().collect();
        self.draft.push(Opcode::Tell { to: Some(to), monitors, bytes: wire::pack(secret) });
    }
}

/// The minefield, like the world, changes only when the packet has come back.
fn removes_mine(draft: &Draft, at: Square) -> bool {
    draft.opcodes().iter().any(|opcode| {
        matches!(*opcode, Opcode::Blast { square, .. }
            | Opcode::Flood { square }
            | Opcode::Drop { square, .. } if square == at)
    })
}
