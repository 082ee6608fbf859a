//! Each opcode that speaks for a seat, held against what that seat has done before.

use std::collections::VecDeque;

use super::breach::Ruling;
use super::building::{self, Trip};
use super::driving::Track;
use super::pace::{Pace, Reading, Window};
use super::shooting::{self, Gun};
use crate::breach::Breach;
use crate::ids::{PillboxId, SeatId};
use crate::rules::{base, tank};
use crate::terrain::Terrain;
use crate::units::{GameTime, Position, Square, Ticks};
use crate::wire::{Age, Opcode, Supply};
use crate::world::{Builder, Seat, World};

/// For ages, which are whole ticks.
const ROUNDING: Ticks = Ticks(2.0);
const REFUELLING_SLACK: Ticks = Ticks::seconds(0.5);
/// A destroyed tank coasts until its packet is back, and then slides.
const WRECK_REACH_SQUARES: u8 = 16;
/// Its last blast covers so many squares.
const MOST_SCORCHES: u8 = 4;
/// More than a tank can cross in the slowest lap.
const TRAIL_SQUARES: usize = 64;

/// The circumstances in which something is said for a seat.
pub(super) struct Claim<'a> {
    /// As it is before the opcode.
    pub(super) world: &'a World,
    pub(super) id: SeatId,
    pub(super) seat: &'a Seat,
    pub(super) window: Window,
    /// Whether walls or pillboxes have gone up that the deed may have come before.
    pub(super) follows_building: bool,
}

impl Claim<'_> {
    /// Where the pillbox stood when the deed was done, if that is certain.
    pub(super) fn site_of(&self, id: PillboxId) -> Option<Square> {
        self.world.pillbox(id)?.square.filter(|_| !self.follows_building)
    }

    /// A shell that is dated too early arrives too soon, and so does the next tank.
    fn allows(&self, age: Age) -> Ruling {
        let Window { opens, closes } = self.window;
        Breach::Clock.unless(closes.game - age.ticks() + ROUNDING >= opens.game)
    }
}

/// What is remembered of one seat, for as long as it stays at one station.
#[derive(Default)]
pub(super) struct Dossier {
    opened: Reading,
    /// The squares that its tanks have been on, latest first.
    trail: VecDeque<Square>,
    pub(super) track: Track,
    pub(super) gun: Gun,
    trip: Trip,
    refuelling: Pace,
    died_at: Option<GameTime>,
    scorches: u8,
}

impl Dossier {
    pub(super) fn opened(opened: Reading) -> Self {
        Self { opened, ..Self::default() }
    }

    pub(super) fn examine(&mut self, claim: &Claim, opcode: &Opcode) -> Ruling {
        let Claim { world, seat, .. } = *claim;
        let is_here = |square| Breach::Reach.slip_unless(square == Some(seat.square));
        match *opcode {
            Opcode::Pose { pose, .. } => self.track.pose(Position::from(pose.spot).square()),
            Opcode::Enter { step, .. } => {
                step.taken_from(seat.square).map_or(Ok(()), |into| self.enter(claim, into))?;
            }
            Opcode::HitTank { .. } => self.track.allow_for_shove(tank::shove(0)),

            Opcode::Fire { shell, shot, age } => {
                self.gun.fire(claim, shell.serial, shot).and(claim.allows(age))?;
            }
            Opcode::PillboxFire { shell, pillbox, bearing, age } => {
                let ruling = self.gun.fire_pillbox(claim, shell.serial, (pillbox, bearing));
                claim.allows(age).and(ruling)?;
            }
            Opcode::Aim { pillbox, targeted: true, .. } => shooting::draw_fire(claim, pillbox)?,
            Opcode::HitGround { shell, square, cell } => {
                self.gun.hit(shell.serial, Some(square))?;
                let results = [false, true].map(|from_boat| world.shelled(square, from_boat));
                Breach::Terrain.slip_unless(results.contains(&Some(cell)))?;
            }
            Opcode::HitPillbox { shell, pillbox } => {
                self.gun.hit(shell.serial, claim.site_of(pillbox))?;
            }
            Opcode::HitBase { shell, base } => {
                self.gun.hit(shell.serial, world.base(base).map(|base| base.square))?;
            }

            Opcode::Refuel { supply, .. } => self.refuel(claim, supply)?,
            Opcode::DropMine { .. } => Breach::Stocks.slip_unless(seat.stocks.mines > 0)?,
            Opcode::Claim { base, .. } => is_here(world.base(base).map(|base| base.square))?,
            Opcode::PickUp { pillbox, .. } => {
                is_here(world.pillbox(pillbox).and_then(|pillbox| pillbox.square))?;
            }
            Opcode::Reshape { square, cell, .. } => {
                Breach::Terrain.slip_unless(can_reshape(world.terrain(square), cell.terrain()))?;
            }

            Opcode::Dispatch { load, .. } if seat.builder == Builder::Aboard => {
                self.trip.set_out(claim, seat.square);
                Breach::Stocks.slip_unless(load.taken_from(seat.stocks).is_some())?;
            }
            Opcode::BreakGround { square, .. } => self.trip.break_ground(claim, square)?,
            Opcode::Work { job, .. } => building::work(claim, job)?,
            Opcode::ComeHome { .. } => self.trip.come_home(claim)?,
            Opcode::LoseBuilder { age, .. } => claim.allows(age)?,
            Opcode::Land { .. } => self.trip.land(claim)?,

            Opcode::Die { age, .. } if seat.alive => {
                (self.died_at, self.scorches) = (Some(world.clock() - age.ticks()), 0);
                claim.allows(age)?;
            }
            Opcode::Scorch { pillbox, .. } => self.scorch(claim, pillbox)?,
            Opcode::Spawn { start, .. } if !seat.alive => self.spawn(world, start.0.into())?,
            _ => {}
        }
        Ok(())
    }

    /// Its station is starting over from what the world knows.
    pub(super) fn lose_sight(&mut self) {
        self.track.forget_pose();
        self.trip.excuse_walk_home();
    }

    pub(super) fn may_have_entered(&self, square: Square, since: Reading) -> bool {
        since.game <= self.opened.game || self.trail.contains(&square)
    }

    fn enter(&mut self, claim: &Claim, into: Square) -> Ruling {
        self.trail.retain(|&square| square != into);
        self.trail.push_front(into);
        self.trail.truncate(TRAIL_SQUARES);
        self.track.enter(claim, into)
    }

    fn refuel(&mut self, claim: &Claim, supply: Supply) -> Ruling {
        let interval = match supply {
            Supply::Armour => base::ARMOUR_INTERVAL,
            Supply::Shell | Supply::Mine => base::AMMUNITION_INTERVAL,
        };
        Breach::Reach.slip_unless(claim.world.base_on(claim.seat.square).is_some())?;
        Breach::Stocks.unless(self.refuelling.allows(interval, REFUELLING_SLACK, claim.window))
    }

    fn scorch(&mut self, claim: &Claim, pillbox: PillboxId) -> Ruling {
        self.scorches = self.scorches.saturating_add(1);
        let is_near = |site: Square| site.axis_distance(claim.seat.square) <= WRECK_REACH_SQUARES;
        Breach::Reach
            .unless(self.scorches <= MOST_SCORCHES && claim.site_of(pillbox).is_none_or(is_near))
    }

    fn spawn(&mut self, world: &World, start: usize) -> Ruling {
        if start < world.starts().len() {
            self.track = Track::default();
            self.trip.excuse_walk_home();
        }
        let has_waited = |died| world.clock().since(died) + ROUNDING >= tank::RESPAWN;
        Breach::Respawn.unless(self.died_at.is_none_or(has_waited))
    }
}

/// What a tank or its wreck can make of a square.
fn can_reshape(from: Terrain, into: Terrain) -> bool {
    use Terrain::{Boat, Crater, Forest, Grass, River};
    matches!((from, into), (Boat, River) | (River, Boat) | (Forest, Grass) | (_, Crater))
}
