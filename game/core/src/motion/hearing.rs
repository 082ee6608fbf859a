//! What delivered opcodes mean for motion.

use super::shell::Shell;
use super::{Body, Driver, Field, Ghost, Wreck, bodies};
use crate::ids::SeatId;
use crate::scene::EffectKind;
use crate::turn::{Deed, Intent};
use crate::units::{Heading, Position, Ticks};
use crate::wire::{Age, Fate, Opcode, ShellId};
use crate::world::{Seat, World};

impl Field {
    /// `world` is as it stands just after `opcode`, which this station sent if `is_ours`.
    pub(crate) fn hear(&mut self, world: &World, opcode: &Opcode, is_ours: bool) {
        self.catch_up_with(world);
        let in_transit = self.now().since(world.clock());
        let ago = |age: Age| in_transit + age.ticks();
        match *opcode {
            Opcode::Pose { seat, pose } => {
                let (old, body) = (self.ghosts.get(&seat), Body::from_pose(pose));
                self.ghosts.insert(seat, Ghost::after(old, body, in_transit, world, seat));
            }
            Opcode::Fire { shell, shot, age } if !is_ours => {
                self.shells.launch(Shell::of_tank(shell, shot, ago(age)), &mut self.effects);
            }
            Opcode::PillboxFire { shell, pillbox, bearing, age } if !is_ours => {
                self.gunnery.heard_shot(pillbox, ago(age));
                if let Some(square) = world.pillbox(pillbox).and_then(|pillbox| pillbox.square) {
                    let shell = Shell::of_pillbox(shell, (pillbox, square), bearing, ago(age));
                    self.shells.launch(shell, &mut self.effects);
                }
            }
            Opcode::HitTank { seat, shell } => self.spend(shell, self.position_of(seat)),
            Opcode::HitGround { shell, square, .. } => self.spend(shell, Some(square.centre())),
            Opcode::HitPillbox { shell, pillbox } => {
                let square = world.pillbox(pillbox).and_then(|pillbox| pillbox.square);
                self.spend(shell, square.map(|square| square.centre()));
            }
            Opcode::HitBase { shell, base } => {
                self.spend(shell, world.base(base).map(|base| base.square.centre()));
            }
            Opcode::Die { seat, fate, age } => self.bury(world, seat, fate, ago(age)),
            Opcode::Spawn { seat, start } => {
                if let Some(&start) = world.starts().get(usize::from(start.0)) {
                    let body = Body::on_start(start);
                    self.ghosts.insert(seat, Ghost::new(body));
                    self.drivers.entry(seat).and_modify(|driver| driver.take_tank(body));
                }
            }
            Opcode::Sit { seat, .. } if is_ours => {
                self.drivers.insert(seat, Driver::new(seat));
                self.outbox.raise(Intent { seat, deed: Deed::Spawn, at: self.now() });
            }
            Opcode::Vacate { seat } => {
                self.drivers.remove(&seat);
                self.ghosts.remove(&seat);
            }
            _ => {}
        }
    }

    pub(crate) fn hear_roster(&mut self, world: &World) {
        self.ghosts.retain(|&seat, _| world.seat(seat).is_some_and(Seat::is_on_field));
    }

    fn position_of(&self, seat: SeatId) -> Option<Position> {
        let mut tanks = bodies(&self.drivers, &self.ghosts);
        tanks.find(|(other, _)| *other == seat).map(|(_, body)| body.position)
    }

    /// A shell that is no longer flying here has been seen to burst already.
    fn spend(&mut self, shell: ShellId, at: Option<Position>) {
        if self.shells.remove(shell)
            && let Some(at) = at
        {
            self.effects.begin(EffectKind::Explosion, at, Heading::default());
        }
    }

    fn bury(&mut self, world: &World, seat: SeatId, fate: Fate, ago: Ticks) {
        match (fate, self.position_of(seat), world.seat(seat)) {
            (Fate::Wrecked { bearing }, Some(at), Some(Seat { stocks, .. })) => {
                let load = stocks.shells.saturating_add(stocks.mines);
                self.wrecks.push(Wreck::new(seat, at, bearing.into(), load));
            }
            (Fate::Sunk, Some(at), _) => {
                self.effects.begin(EffectKind::Splash, at, Heading::default());
            }
            _ => {}
        }
        self.ghosts.remove(&seat);
        self.drivers.entry(seat).and_modify(|driver| driver.die(ago));
    }
}
