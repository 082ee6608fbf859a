//! What delivered opcodes mean for motion.

use super::shell::Shell;
use super::{
    BuilderBody, BuilderHazard, LocalSeat, LocalSim, PredictedBuilder, PredictedTank, TankBody,
    Wreck,
};
use crate::ids::{SeatId, StationId};
use crate::intent::{Intent, IntentKind};
use crate::job::Job;
use crate::rules::mine;
use crate::scene::{EffectKind, SoundKind};
use crate::terrain::Terrain;
use crate::units::{Position, Square, Ticks};
use crate::wire::{Age, DeathCause, Opcode, ShellId, Trigger};
use crate::world::{Seat, World};

impl LocalSim {
    /// `world` is as it stands just after `opcode`, which was sent by `from`.
    pub(crate) fn on_opcode(
        &mut self,
        world: &World,
        opcode: &Opcode,
        from: StationId,
        me: StationId,
    ) {
        self.sync_clock(world);
        if matches!(opcode, Opcode::Clock { .. }) && !world.may_act(me) {
            self.limit_clock_lead(world);
        }
        let in_transit = self.now().since(world.clock());
        let ago = |age: Age| in_transit + age.ticks();
        match *opcode {
            Opcode::Relay { age, .. } => self.relay_age = age.ticks(),
            Opcode::Pose { .. } | Opcode::Walk { .. } if !world.is_remote(from) => {
                self.on_pose(world, opcode, in_transit);
            }
            // A remote took note of its own as it sent them.
            Opcode::Pose { .. } | Opcode::Walk { .. } if from != me => {
                self.on_pose(world, opcode, in_transit + self.relay_age);
            }
            Opcode::Fire { shell, shot, age } if from != me => {
                self.shells.launch(Shell::of_tank(shell, shot, ago(age)), &mut self.effects);
            }
            Opcode::PillboxFire { shell, pillbox, bearing, age } if from != me => {
                self.pillbox_guns.on_remote_shot(pillbox, ago(age));
                if let Some(square) = world.pillbox(pillbox).and_then(|pillbox| pillbox.square) {
                    let shell = Shell::of_pillbox(
                        shell,
                        (pillbox, square),
                        (bearing, world.rules().pillbox_range()),
                        ago(age),
                    );
                    self.shells.launch(shell, &mut self.effects);
                }
            }
            Opcode::HitTank { seat, shell } => {
                let at = self.body_of(seat).map(|body| body.position);
                self.on_shell_hit(shell, at.map(BuilderHazard::Around), SoundKind::TankHit);
            }
            Opcode::HitGround { shell, square, cell } => {
                let is_tree = cell.terrain() == Terrain::Grass && cell.hits() == 0;
                let sound = if is_tree { SoundKind::TreeHit } else { SoundKind::StructureHit };
                self.on_shell_hit(shell, Some(BuilderHazard::On(square)), sound);
            }
            Opcode::HitPillbox { shell, pillbox } => {
                let square = world.pillbox(pillbox).and_then(|pillbox| pillbox.square);
                self.on_shell_hit(shell, square.map(BuilderHazard::On), SoundKind::StructureHit);
            }
            Opcode::HitBase { shell, base } => {
                let square = world.base(base).map(|base| base.square);
                self.on_shell_hit(shell, square.map(BuilderHazard::On), SoundKind::StructureHit);
            }
            Opcode::Blast { square, trigger, .. } => self.on_blast(square, trigger),
            Opcode::Work { seat, job } => self.on_work(world, seat, job),
            Opcode::DropMine { seat } if !world.options().hidden_mines => {
                self.sound_at(self.body_of(seat).map(|body| body.position), SoundKind::MineLaid);
            }
            Opcode::BuilderHome { seat } => drop(self.predicted_builders.remove(seat)),
            Opcode::LoseBuilder { seat, .. } => {
                let predicted = self.predicted_builders.remove(seat).filter(|_| from != me);
                self.sound_at(predicted.map(|f| f.walker.position), SoundKind::BuilderKilled);
            }
            Opcode::Die { seat, fate, age } => self.on_death(world, seat, fate, ago(age)),
            Opcode::CountDown => {
                for (seat, _) in world.seats().filter(|(_, it)| !it.alive) {
                    self.remove_tank(seat, world.rules().tank.respawn);
                    // No tank is stepped during the countdown, so none would ask by itself.
                    if self.local_seats.contains(seat) {
                        self.outbox.raise(Intent { seat, kind: IntentKind::Spawn, at: self.now() });
                    }
                }
            }
            Opcode::Spawn { seat, .. } => {
                if let Some(body) = world.seat(seat).map(TankBody::resumed) {
                    self.predicted_tanks.insert(seat, PredictedTank::new(body));
                    self.local_seats
                        .modify(seat, |local_seat| local_seat.spawn_tank(body, world.rules()));
                }
            }
            Opcode::TakeSeat { .. }
            | Opcode::Return
            | Opcode::AddBot { .. }
            | Opcode::AdoptBots
            | Opcode::Confirm
            | Opcode::DismissBot { .. }
            | Opcode::RestoreBan { .. }
            | Opcode::Vacate { .. }
            | Opcode::Kick { .. }
            | Opcode::Accuse { .. }
            | Opcode::Identify { .. }
            | Opcode::Detach { .. }
            | Opcode::Ban { .. } => {
                self.match_seats(world, me);
            }
            _ => {}
        }
    }

    /// Predicts a tank or a builder from a pose that is so old.
    pub(crate) fn on_pose(&mut self, world: &World, opcode: &Opcode, ago: Ticks) {
        match *opcode {
            Opcode::Pose { seat, pose } => {
                let (old, body) = (self.predicted_tanks.get(seat), TankBody::from_pose(pose));
                self.predicted_tanks
                    .insert(seat, PredictedTank::after(old, body, ago, world, seat));
            }
            Opcode::Walk { seat, stride } => {
                let mut predicted =
                    PredictedBuilder::new(BuilderBody::new(stride.spot.into(), stride.errand));
                predicted.catch_up(ago, world, seat, self.body_of(seat).as_ref());
                predicted.ease_from(self.predicted_builders.get(seat));
                self.predicted_builders.insert(seat, predicted);
            }
            _ => {}
        }
    }

    /// Adds and removes local seats and predictions to match the world's seats.
    pub(crate) fn match_seats(&mut self, world: &World, me: StationId) {
        self.sync_clock(world);
        let station = |seat: &SeatId| world.seat(*seat).and_then(Seat::station);
        self.local_seats.retain(|seat| station(&seat) == Some(me));
        self.predicted_builders.retain(|seat| station(&seat).is_some());
        self.predicted_tanks.retain(|seat| world.seat(seat).is_some_and(Seat::is_on_field));
        for (id, seat) in world.seats() {
            if seat.is_on_field() && !self.predicted_tanks.contains(id) {
                self.predicted_tanks.insert(id, PredictedTank::new(TankBody::resumed(seat)));
            }
            if seat.station() == Some(me) && !self.local_seats.contains(id) {
                self.local_seats.insert(id, LocalSeat::new(id, seat, self.now(), world.rules()));
                if !seat.alive && seat.died_at.is_none() {
                    self.outbox.raise(Intent { seat: id, kind: IntentKind::Spawn, at: self.now() });
                }
            }
        }
    }

    fn body_of(&self, seat: SeatId) -> Option<TankBody> {
        match self.local_seats.get(seat) {
            Some(local_seat) => local_seat.body().copied(),
            None => self.predicted_tanks.get(seat).map(|predicted| predicted.body),
        }
    }

    fn sound_at(&mut self, at: Option<Position>, kind: SoundKind) {
        if let Some(at) = at {
            self.effects.sound(kind, at);
        }
    }

    /// Removes a shell that was reported to hit, and shows the burst unless it has already burst
    /// here.
    fn on_shell_hit(&mut self, shell: ShellId, hazard: Option<BuilderHazard>, sound: SoundKind) {
        if let (true, Some(hazard)) = (self.shells.remove(shell), hazard) {
            let at = match hazard {
                BuilderHazard::Around(at) => at,
                BuilderHazard::On(square) => square.centre(),
            };
            self.effects.show(EffectKind::Explosion, at);
            self.effects.sound(sound, at);
            self.hazards.push(hazard);
        }
    }

    fn on_blast(&mut self, square: Square, trigger: Trigger) {
        let (at, now) = (square.centre(), self.now());
        self.effects.show(EffectKind::Blast, at);
        self.effects.sound(SoundKind::Blast, at);
        self.hazards.push(BuilderHazard::Around(at));
        if let Trigger::Shell { shell } = trigger {
            self.shells.remove(shell);
        }
        for (seat, local_seat) in self.local_seats.iter_mut() {
            if let Some(body) = local_seat.body_mut()
                && (trigger == Trigger::Tank { seat }
                    || body.position.axis_distance(at) < mine::REACH)
            {
                body.lose_boat();
                let kind = IntentKind::TakeBlast { facing: body.heading.facing().heading().into() };
                self.outbox.raise(Intent { seat, kind, at: now });
            }
        }
    }

    fn on_work(&mut self, world: &World, seat: SeatId, job: Job) {
        let kind = match job {
            Job::Harvest => SoundKind::Harvesting,
            // Only those who are told of a hidden mine hear it laid.
            Job::Mine if world.options().hidden_mines => return,
            Job::Mine => SoundKind::MineLaid,
            _ => SoundKind::Building,
        };
        self.sound_at(self.drawn_builder(world, seat).map(|(at, ..)| at), kind);
    }

    fn on_death(&mut self, world: &World, seat: SeatId, fate: DeathCause, ago: Ticks) {
        match (fate, self.body_of(seat), world.seat(seat)) {
            (DeathCause::Wrecked { bearing }, Some(body), Some(Seat { stocks, .. })) => {
                let load = stocks.shells.saturating_add(stocks.mines);
                self.wrecks.push(Wreck::new(seat, body.position, bearing.into(), load));
            }
            (DeathCause::Sunk, Some(body), _) => self.effects.sink(body.position),
            _ => {}
        }
        self.remove_tank(seat, ago);
    }

    fn remove_tank(&mut self, seat: SeatId, ago: Ticks) {
        self.predicted_tanks.remove(seat);
        self.local_seats.modify(seat, |local_seat| local_seat.die(ago));
    }
}
