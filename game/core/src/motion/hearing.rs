//! What delivered opcodes mean for motion.

use super::shell::Shell;
use super::{Body, Driver, Figure, Ghost, Harm, LocalSim, Walker, Wreck};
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
    pub(crate) fn hear(&mut self, world: &World, opcode: &Opcode, from: StationId, me: StationId) {
        self.catch_up_with(world);
        if matches!(opcode, Opcode::Clock { .. }) && !world.may_act(me) {
            self.fall_back_to(world);
        }
        let in_transit = self.now().since(world.clock());
        let ago = |age: Age| in_transit + age.ticks();
        match *opcode {
            Opcode::Pose { seat, pose } => {
                let (old, body) = (self.ghosts.get(&seat), Body::from_pose(pose));
                self.ghosts.insert(seat, Ghost::after(old, body, in_transit, world, seat));
            }
            Opcode::Walk { seat, stride } => {
                let mut figure = Figure::new(Walker::new(stride.spot.into(), stride.errand));
                figure.catch_up(in_transit, world, seat, self.body_of(seat).as_ref());
                figure.ease_from(self.figures.get(&seat));
                self.figures.insert(seat, figure);
            }
            Opcode::Fire { shell, shot, age } if from != me => {
                self.shells.launch(Shell::of_tank(shell, shot, ago(age)), &mut self.effects);
            }
            Opcode::PillboxFire { shell, pillbox, bearing, age } if from != me => {
                self.gunnery.heard_shot(pillbox, ago(age));
                if let Some(square) = world.pillbox(pillbox).and_then(|pillbox| pillbox.square) {
                    let shell = Shell::of_pillbox(shell, (pillbox, square), bearing, ago(age));
                    self.shells.launch(shell, &mut self.effects);
                }
            }
            Opcode::HitTank { seat, shell } => {
                let at = self.body_of(seat).map(|body| body.position);
                self.spend(shell, at.map(Harm::Around), SoundKind::TankHit);
            }
            Opcode::HitGround { shell, square, cell } => {
                let is_tree = cell.terrain() == Terrain::Grass && cell.hits() == 0;
                let sound = if is_tree { SoundKind::TreeHit } else { SoundKind::StructureHit };
                self.spend(shell, Some(Harm::On(square)), sound);
            }
            Opcode::HitPillbox { shell, pillbox } => {
                let square = world.pillbox(pillbox).and_then(|pillbox| pillbox.square);
                self.spend(shell, square.map(Harm::On), SoundKind::StructureHit);
            }
            Opcode::HitBase { shell, base } => {
                let square = world.base(base).map(|base| base.square);
                self.spend(shell, square.map(Harm::On), SoundKind::StructureHit);
            }
            Opcode::Blast { square, trigger, .. } => self.feel_blast(square, trigger),
            Opcode::Work { seat, job } => self.hear_work(world, seat, job),
            Opcode::DropMine { seat } if !world.options().hidden_mines => {
                self.sound_at(self.body_of(seat).map(|body| body.position), SoundKind::MineLaid);
            }
            Opcode::ComeHome { seat } => drop(self.figures.remove(&seat)),
            Opcode::LoseBuilder { seat, .. } => {
                let figure = self.figures.remove(&seat).filter(|_| from != me);
                self.sound_at(figure.map(|f| f.walker.position), SoundKind::BuilderKilled);
            }
            Opcode::Die { seat, fate, age } => self.bury(world, seat, fate, ago(age)),
            Opcode::Spawn { seat, .. } => {
                if let Some(body) = world.seat(seat).map(Body::resumed) {
                    self.ghosts.insert(seat, Ghost::new(body));
                    self.drivers.entry(seat).and_modify(|driver| driver.take_tank(body));
                }
            }
            Opcode::Sit { .. }
            | Opcode::Return
            | Opcode::AddBot { .. }
            | Opcode::AdoptBots
            | Opcode::DismissBot { .. }
            | Opcode::RestoreBan { .. }
            | Opcode::Vacate { .. }
            | Opcode::Kick { .. }
            | Opcode::Accuse { .. }
            | Opcode::Ban { .. } => {
                self.match_seats(world, me);
            }
            _ => {}
        }
    }

    /// Brings on to the field whatever the world has there, and takes off the rest.
    pub(crate) fn match_seats(&mut self, world: &World, me: StationId) {
        self.catch_up_with(world);
        let station = |seat: &SeatId| world.seat(*seat).and_then(Seat::station);
        self.drivers.retain(|seat, _| station(seat) == Some(me));
        self.figures.retain(|seat, _| station(seat).is_some());
        self.ghosts.retain(|&seat, _| world.seat(seat).is_some_and(Seat::is_on_field));
        for (id, seat) in world.seats() {
            if seat.is_on_field() {
                self.ghosts.entry(id).or_insert_with(|| Ghost::new(Body::resumed(seat)));
            }
            if seat.station() == Some(me) && !self.drivers.contains_key(&id) {
                self.drivers.insert(id, Driver::new(id, seat, self.now()));
                if !seat.alive && seat.died_at.is_none() {
                    self.outbox.raise(Intent { seat: id, deed: IntentKind::Spawn, at: self.now() });
                }
            }
        }
    }

    fn body_of(&self, seat: SeatId) -> Option<Body> {
        match self.drivers.get(&seat) {
            Some(driver) => driver.body().copied(),
            None => self.ghosts.get(&seat).map(|ghost| ghost.body),
        }
    }

    fn sound_at(&mut self, at: Option<Position>, kind: SoundKind) {
        at.into_iter().for_each(|at| self.effects.sound(kind, at));
    }

    /// A shell that is no longer flying here has been seen to burst already.
    fn spend(&mut self, shell: ShellId, harm: Option<Harm>, sound: SoundKind) {
        if let (true, Some(harm)) = (self.shells.remove(shell), harm) {
            let at = match harm {
                Harm::Around(at) => at,
                Harm::On(square) => square.centre(),
            };
            self.effects.show(EffectKind::Explosion, at);
            self.effects.sound(sound, at);
            self.harms.push(harm);
        }
    }

    fn feel_blast(&mut self, square: Square, trigger: Trigger) {
        let (at, now) = (square.centre(), self.now());
        self.effects.show(EffectKind::Blast, at);
        self.effects.sound(SoundKind::Blast, at);
        self.harms.push(Harm::Around(at));
        if let Trigger::Shell { shell } = trigger {
            self.shells.remove(shell);
        }
        for (&seat, driver) in &mut self.drivers {
            if let Some(body) = driver.body_mut()
                && (trigger == Trigger::Tank { seat }
                    || body.position.axis_distance(at) < mine::REACH)
            {
                body.lose_boat();
                let deed = IntentKind::TakeBlast { facing: body.heading.facing().heading().into() };
                self.outbox.raise(Intent { seat, deed, at: now });
            }
        }
    }

    fn hear_work(&mut self, world: &World, seat: SeatId, job: Job) {
        let kind = match job {
            Job::Harvest => SoundKind::Harvesting,
            // Only those who are told of a hidden mine hear it laid.
            Job::Mine if world.options().hidden_mines => return,
            Job::Mine => SoundKind::MineLaid,
            _ => SoundKind::Building,
        };
        self.sound_at(self.builder_shown(world, seat).map(|(at, ..)| at), kind);
    }

    fn bury(&mut self, world: &World, seat: SeatId, fate: DeathCause, ago: Ticks) {
        match (fate, self.body_of(seat), world.seat(seat)) {
            (DeathCause::Wrecked { bearing }, Some(body), Some(Seat { stocks, .. })) => {
                let load = stocks.shells.saturating_add(stocks.mines);
                self.wrecks.push(Wreck::new(seat, body.position, bearing.into(), load));
            }
            (DeathCause::Sunk, Some(body), _) => self.effects.sink(body.position),
            _ => {}
        }
        self.ghosts.remove(&seat);
        self.drivers.entry(seat).and_modify(|driver| driver.die(ago));
    }
}
