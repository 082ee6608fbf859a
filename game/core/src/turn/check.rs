//! From intents to opcodes.

use super::{Author, Deed, Intent};
use crate::ids::SeatId;
use crate::terrain::Terrain::{Boat, Forest, Grass, River};
use crate::wire::{Age, Fate, Opcode, Step};

impl Author<'_> {
    /// Writes the intent's opcodes, or says that it is no longer possible.
    pub(super) fn check(&mut self, intent: &Intent) -> bool {
        let seat = intent.seat;
        let age = Age::of(self.world().clock().since(intent.at));
        let opcode = match intent.deed {
            Deed::Enter { square } => {
                let from = self.world().seat(seat).map(|seat| seat.square).unwrap_or_default();
                Opcode::Enter { seat, step: Step::between(from, square) }
            }
            Deed::Fire { shell, shot } => Opcode::Fire { shell, shot, age },
            Deed::Aim { pillbox, targeted } => Opcode::Aim { seat, pillbox, targeted },
            Deed::PillboxFire { shell, pillbox, bearing } => {
                Opcode::PillboxFire { shell, pillbox, bearing, age }
            }
            Deed::TakeHit { shell, along } => {
                let is_hit = self.draft.push(Opcode::HitTank { seat, shell });
                self.die_if_destroyed(seat, Fate::Wrecked { bearing: along }, age);
                return is_hit;
            }
            Deed::HitGround { shell, square, from_boat } => {
                let Some(cell) = self.shelled(square, from_boat) else { return false };
                Opcode::HitGround { shell, square, cell }
            }
            Deed::HitPillbox { shell, pillbox } => Opcode::HitPillbox { shell, pillbox },
            Deed::HitBase { shell, base } => Opcode::HitBase { shell, base },
            Deed::Refuel { supply } => Opcode::Refuel { seat, supply },
            Deed::Soak => Opcode::Soak { seat },
            Deed::Claim { base, from } => {
                if self.world().base(base).is_none_or(|base| base.owner != from) {
                    return false;
                }
                Opcode::Claim { seat, base }
            }
            Deed::PickUp { pillbox } => Opcode::PickUp { seat, pillbox },
            Deed::Board { square } | Deed::SinkBoat { square } => {
                return self.turn_into(seat, square, Boat, River);
            }
            Deed::Moor { square } => return self.turn_into(seat, square, River, Boat),
            Deed::Fell { square } => return self.turn_into(seat, square, Forest, Grass),
            Deed::Crater { square, large } => return self.crater(seat, square, large),
            Deed::Sink => return self.die(seat, Fate::Sunk, age),
            Deed::Spawn => return self.spawn(seat),
        };
        self.draft.push(opcode)
    }

    fn die_if_destroyed(&mut self, seat: SeatId, fate: Fate, age: Age) {
        if self.world().seat(seat).is_some_and(|seat| seat.stocks.armour == 0) {
            self.die(seat, fate, age);
        }
    }

    fn die(&mut self, seat: SeatId, fate: Fate, age: Age) -> bool {
        self.drop_cargo(seat);
        self.draft.push(Opcode::Die { seat, fate, age })
    }
}
