//! From intents to opcodes.

use super::PacketBuilder;
use crate::ids::SeatId;
use crate::intent::{Intent, IntentKind};
use crate::terrain::Terrain::{Boat, Forest, Grass, River};
use crate::units::{GameTime, Square};
use crate::wire::{Age, DeathCause, Opcode, SquareStep, Trigger};

impl PacketBuilder<'_> {
    /// Writes the intent's opcodes, or says that it is no longer possible.
    pub(super) fn check(&mut self, intent: &Intent) -> bool {
        let (seat, at) = (intent.seat, intent.at);
        let age = self.age_of(at);
        let opcode = match intent.kind {
            IntentKind::Enter { square } => {
                let from = self.world().seat(seat).map(|seat| seat.square).unwrap_or_default();
                let opcode = Opcode::Enter { seat, step: SquareStep::between(from, square) };
                return self.touch(square, Trigger::Tank { seat }, at, opcode);
            }
            IntentKind::Fire { shell, shot } => Opcode::Fire { shell, shot, age },
            IntentKind::Aim { pillbox, targeted } => Opcode::Aim { seat, pillbox, targeted },
            IntentKind::PillboxFire { shell, pillbox, bearing } => {
                Opcode::PillboxFire { shell, pillbox, bearing, age }
            }
            IntentKind::TakeHit { shell, along, .. } => {
                let is_hit = self.draft.push(Opcode::HitTank { seat, shell });
                self.die_if_destroyed(seat, DeathCause::Wrecked { bearing: along }, age);
                return is_hit;
            }
            IntentKind::HitGround { shell, square, from_boat } => {
                let Some(cell) = self.world().shelled(square, from_boat) else { return false };
                let opcode = Opcode::HitGround { shell, square, cell };
                return self.touch(square, Trigger::Other, at, opcode);
            }
            IntentKind::HitPillbox { shell, pillbox } => Opcode::HitPillbox { shell, pillbox },
            IntentKind::HitBase { shell, base } => Opcode::HitBase { shell, base },
            IntentKind::Refuel { supply } => Opcode::Refuel { seat, supply },
            IntentKind::WaterDamage => Opcode::WaterDamage { seat },
            IntentKind::Claim { base, from } => {
                if self.world().base(base).is_none_or(|base| base.owner != from) {
                    return false;
                }
                Opcode::Claim { seat, base }
            }
            IntentKind::PickUp { pillbox } => {
                // With the pillbox gone, its square can flood or let water through.
                let square = self.world().pillbox(pillbox).and_then(|pillbox| pillbox.square);
                return square
                    .is_some_and(|sq| self.change(sq, at, Opcode::PickUp { seat, pillbox }));
            }
            IntentKind::Board { square } | IntentKind::SinkBoat { square } => {
                return self.turn_into(seat, square, Boat, River);
            }
            IntentKind::Moor { square } => return self.turn_into(seat, square, River, Boat),
            IntentKind::FellTree { square } => return self.turn_into(seat, square, Forest, Grass),
            IntentKind::Crater { square, large } => return self.crater(seat, square, large, at),
            IntentKind::Sink => return self.die(seat, DeathCause::Sunk, age),
            IntentKind::Spawn => return self.spawn(seat),
            IntentKind::DropMine { square } => return self.drop_mine(seat, square),
            IntentKind::TakeBlast { facing } => {
                let is_hurt = self.draft.push(Opcode::TakeBlast { seat });
                self.die_if_destroyed(seat, DeathCause::Wrecked { bearing: facing }, age);
                return is_hurt;
            }
            IntentKind::DisturbMine { square } => {
                return self.touch(
                    square,
                    Trigger::Other,
                    at,
                    Opcode::DisturbMine { seat, square },
                );
            }
            IntentKind::SendBuilder { load } => Opcode::SendBuilder { seat, load },
            IntentKind::StartJob { square } => {
                return self.touch(square, Trigger::Other, at, Opcode::StartJob { seat, square });
            }
            IntentKind::Work { order, job } => return self.work(seat, order, job),
            IntentKind::BuilderHome => Opcode::BuilderHome { seat },
            IntentKind::LoseBuilder { fell, to } => return self.lose_builder(seat, fell, to, at),
            IntentKind::Land => Opcode::Land { seat },
            IntentKind::AskAlliance { whom } => Opcode::AskAlliance { seat, whom },
            IntentKind::AcceptAlliance { newcomer } => Opcode::AcceptAlliance { seat, newcomer },
            IntentKind::SetTeam { whom, team } => Opcode::SetTeam { seat: whom, team },
            IntentKind::Ready { is_ready } => Opcode::Ready { seat, is_ready },
            IntentKind::Begin => Opcode::CountDown,
            IntentKind::LeaveAlliance => Opcode::LeaveAlliance { seat },
            IntentKind::Rename { ref name } => return self.rename(seat, name),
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

    fn die_if_destroyed(&mut self, seat: SeatId, fate: DeathCause, age: Age) {
        if self.world().seat(seat).is_some_and(|seat| seat.stocks.armour == 0) {
            self.die(seat, fate, age);
        }
    }

    fn die(&mut self, seat: SeatId, fate: DeathCause, age: Age) -> bool {
        let cargo = self.world().cargo(seat).collect();
        self.drop_round_tank(seat, cargo, false);
        self.draft.push(Opcode::Die { seat, fate, age })
    }
}
