//! From intents to opcodes.

use super::{Author, Deed, Intent};
use crate::ids::SeatId;
use crate::terrain::Terrain::{Boat, Forest, Grass, River};
use crate::units::{GameTime, Square};
use crate::wire::{Age, Fate, Opcode, Step, Trigger};

impl Author<'_> {
    /// Writes the intent's opcodes, or says that it is no longer possible.
    pub(super) fn check(&mut self, intent: &Intent) -> bool {
        let (seat, at) = (intent.seat, intent.at);
        let age = self.age_of(at);
        let opcode = match intent.deed {
            Deed::Enter { square } => {
                let from = self.world().seat(seat).map(|seat| seat.square).unwrap_or_default();
                let opcode = Opcode::Enter { seat, step: Step::between(from, square) };
                return self.touch(square, Trigger::Tank { seat }, at, opcode);
            }
            Deed::Fire { shell, shot } => Opcode::Fire { shell, shot, age },
            Deed::Aim { pillbox, targeted } => Opcode::Aim { seat, pillbox, targeted },
            Deed::PillboxFire { shell, pillbox, bearing } => {
                Opcode::PillboxFire { shell, pillbox, bearing, age }
            }
            Deed::TakeHit { shell, along, .. } => {
                let is_hit = self.draft.push(Opcode::HitTank { seat, shell });
                self.die_if_destroyed(seat, Fate::Wrecked { bearing: along }, age);
                return is_hit;
            }
            Deed::HitGround { shell, square, from_boat } => {
                let Some(cell) = self.world().shelled(square, from_boat) else { return false };
                let opcode = Opcode::HitGround { shell, square, cell };
                return self.touch(square, Trigger::Other, at, opcode);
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
            Deed::PickUp { pillbox } => {
                // The crater that it stood in, or the water, is now free to flood.
                let square = self.world().pillbox(pillbox).and_then(|pillbox| pillbox.square);
                return square
                    .is_some_and(|sq| self.change(sq, at, Opcode::PickUp { seat, pillbox }));
            }
            Deed::Board { square } | Deed::SinkBoat { square } => {
                return self.turn_into(seat, square, Boat, River);
            }
            Deed::Moor { square } => return self.turn_into(seat, square, River, Boat),
            Deed::Fell { square } => return self.turn_into(seat, square, Forest, Grass),
            Deed::Crater { square, large } => return self.crater(seat, square, large, at),
            Deed::Sink => return self.die(seat, Fate::Sunk, age),
            Deed::Spawn => return self.spawn(seat),
            Deed::DropMine { square } => return self.drop_mine(seat, square),
            Deed::TakeBlast { facing } => {
                let is_hurt = self.draft.push(Opcode::TakeBlast { seat });
                self.die_if_destroyed(seat, Fate::Wrecked { bearing: facing }, age);
                return is_hurt;
            }
            Deed::Jolt { square } => {
                return self.touch(square, Trigger::Other, at, Opcode::Jolt { seat, square });
            }
            Deed::Dispatch { load } => Opcode::Dispatch { seat, load },
            Deed::BreakGround { square } => {
                return self.touch(
                    square,
                    Trigger::Other,
                    at,
                    Opcode::BreakGround { seat, square },
                );
            }
            Deed::Work { order, job } => return self.work(seat, order, job),
            Deed::ComeHome => Opcode::ComeHome { seat },
            Deed::LoseBuilder { fell, to } => return self.lose_builder(seat, fell, to, at),
            Deed::Land => Opcode::Land { seat },
            Deed::Ask { whom } => Opcode::Ask { seat, whom },
            Deed::Accept { newcomer } => Opcode::Accept { seat, newcomer },
            Deed::Deal { whom, team } => Opcode::Deal { seat: whom, team },
            Deed::Begin => Opcode::Begin,
            Deed::Secede => Opcode::Secede { seat },
            Deed::Rename { ref name } => return self.rename(seat, name),
        };
        self.draft.push(opcode)
    }

    /// Writes an opcode that sets off any mine on `square`.
    fn touch(&mut self, square: Square, trigger: Trigger, when: GameTime, opcode: Opcode) -> bool {
        let is_accepted = match opcode {
            Opcode::HitGround { .. } => self.change(square, when, opcode),
            _ => self.draft.push(opcode),
        };
        if is_accepted {
            self.disturb(square, trigger, when);
        }
        is_accepted
    }

    fn die_if_destroyed(&mut self, seat: SeatId, fate: Fate, age: Age) {
        if self.world().seat(seat).is_some_and(|seat| seat.stocks.armour == 0) {
            self.die(seat, fate, age);
        }
    }

    fn die(&mut self, seat: SeatId, fate: Fate, age: Age) -> bool {
        let cargo = self.world().cargo(seat).collect();
        self.drop_round_tank(seat, cargo, false);
        self.draft.push(Opcode::Die { seat, fate, age })
    }
}
