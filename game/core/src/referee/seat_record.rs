//! Checks each opcode that acts for a seat against what that seat has done before.

use std::collections::VecDeque;

use super::building::{self, BuilderCheck};
use super::driving::MovementCheck;
use super::rate::{RateCheck, TimeWindow, Timestamp};
use super::shooting::{self, ShotCheck};
use super::violation::CheckResult;
use crate::breach::Breach;
use crate::ids::{PillboxId, SeatId};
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

/// The world, seat and time window against which one opcode is checked.
pub(super) struct CheckContext<'a> {
    /// The world before the opcode.
    pub(super) world: &'a World,
    pub(super) id: SeatId,
    pub(super) seat: &'a Seat,
    pub(super) window: TimeWindow,
    /// Whether walls or pillboxes have gone up that the action may have come before.
    pub(super) follows_building: bool,
}

impl CheckContext<'_> {
    /// Where the pillbox stood when the action was done, if that is certain.
    pub(super) fn site_of(&self, id: PillboxId) -> Option<Square> {
        self.world.pillbox(id)?.square.filter(|_| !self.follows_building)
    }

    /// Checks that an action is not backdated, which would make a shell arrive or a tank respawn
    /// early.
    fn check_age(&self, age: Age) -> CheckResult {
        let TimeWindow { opens, closes } = self.window;
        Breach::Clock.certain_unless(closes.game - age.ticks() + ROUNDING >= opens.game)
    }
}

/// What is remembered of one seat, for as long as it stays at one station.
#[derive(Default)]
pub(super) struct SeatRecord {
    created_at: Timestamp,
    /// The squares that its tanks have been on, latest first.
    trail: VecDeque<Square>,
    pub(super) movement: MovementCheck,
    pub(super) shots: ShotCheck,
    builder: BuilderCheck,
    refuelling: RateCheck,
    died_at: Option<GameTime>,
    scorches: u8,
}

impl SeatRecord {
    pub(super) fn new(created_at: Timestamp) -> Self {
        Self { created_at, ..Self::default() }
    }

    pub(super) fn check(&mut self, ctx: &CheckContext, opcode: &Opcode) -> CheckResult {
        let CheckContext { world, seat, .. } = *ctx;
        let is_here = |square| Breach::Reach.suspected_unless(square == Some(seat.square));
        match *opcode {
            Opcode::Pose { pose, .. } => self.movement.pose(Position::from(pose.spot).square()),
            Opcode::Enter { step, .. } => {
                step.taken_from(seat.square).map_or(Ok(()), |into| self.enter(ctx, into))?;
            }
            Opcode::HitTank { .. } => {
                self.movement.allow_for_shove(world.rules().shove(0), world.rules())
            }

            Opcode::Fire { shell, shot, age } => {
                self.shots.fire(ctx, shell.serial, shot).and(ctx.check_age(age))?;
            }
            Opcode::PillboxFire { shell, pillbox, bearing, age } => {
                let result = self.shots.fire_pillbox(ctx, shell.serial, (pillbox, bearing));
                ctx.check_age(age).and(result)?;
            }
            Opcode::Aim { pillbox, targeted: true, .. } => {
                shooting::check_pillbox_range(ctx, pillbox)?
            }
            Opcode::HitGround { shell, square, cell } => {
                self.shots.hit(shell.serial, Some(square))?;
                let results = [false, true].map(|from_boat| world.shelled(square, from_boat));
                Breach::Terrain.suspected_unless(results.contains(&Some(cell)))?;
            }
            Opcode::HitPillbox { shell, pillbox } => {
                self.shots.hit(shell.serial, ctx.site_of(pillbox))?;
            }
            Opcode::HitBase { shell, base } => {
                self.shots.hit(shell.serial, world.base(base).map(|base| base.square))?;
            }

            Opcode::Refuel { supply, .. } => self.refuel(ctx, supply)?,
            Opcode::DropMine { .. } => Breach::Stocks.suspected_unless(seat.stocks.mines > 0)?,
            Opcode::Claim { base, .. } => is_here(world.base(base).map(|base| base.square))?,
            Opcode::PickUp { pillbox, .. } => {
                is_here(world.pillbox(pillbox).and_then(|pillbox| pillbox.square))?;
            }
            Opcode::SetSquare { square, cell, .. } => {
                Breach::Terrain
                    .suspected_unless(can_reshape(world.terrain(square), cell.terrain()))?;
            }

            Opcode::SendBuilder { load, .. } if seat.builder == Builder::Aboard => {
                self.builder.set_out(ctx, seat.square);
                Breach::Stocks.suspected_unless(load.taken_from(seat.stocks).is_some())?;
            }
            Opcode::StartJob { square, .. } => self.builder.start_job(ctx, square)?,
            Opcode::Work { job, .. } => building::work(ctx, job)?,
            Opcode::BuilderHome { .. } => self.builder.builder_home(ctx)?,
            Opcode::LoseBuilder { age, .. } => ctx.check_age(age)?,
            Opcode::Land { .. } => self.builder.land(ctx)?,

            Opcode::Die { age, .. } if seat.alive => {
                (self.died_at, self.scorches) = (Some(world.clock() - age.ticks()), 0);
                ctx.check_age(age)?;
            }
            Opcode::BlastPillbox { pillbox, .. } => self.blast_pillbox(ctx, pillbox)?,
            Opcode::Spawn { start, .. } if !seat.alive => self.spawn(world, start.0.into())?,
            _ => {}
        }
        Ok(())
    }

    /// Called when the seat's station fetches the world again, and so restarts from the world's
    /// state.
    pub(super) fn on_resync(&mut self) {
        self.movement.forget_pose();
        self.builder.skip_return_walk_check();
    }

    pub(super) fn may_have_entered(&self, square: Square, since: Timestamp) -> bool {
        since.game <= self.created_at.game || self.trail.contains(&square)
    }

    fn enter(&mut self, ctx: &CheckContext, into: Square) -> CheckResult {
        self.trail.retain(|&square| square != into);
        self.trail.push_front(into);
        self.trail.truncate(TRAIL_SQUARES);
        self.movement.enter(ctx, into)
    }

    fn refuel(&mut self, ctx: &CheckContext, supply: Supply) -> CheckResult {
        let interval = match supply {
            Supply::Armour => ctx.world.rules().base.armour_time,
            Supply::Shell | Supply::Mine => ctx.world.rules().base.ammunition_time,
        };
        Breach::Reach.suspected_unless(ctx.world.base_on(ctx.seat.square).is_some())?;
        Breach::Stocks.certain_unless(self.refuelling.check_gap(
            interval,
            REFUELLING_SLACK,
            ctx.window,
        ))
    }

    fn blast_pillbox(&mut self, ctx: &CheckContext, pillbox: PillboxId) -> CheckResult {
        self.scorches = self.scorches.saturating_add(1);
        let is_near = |site: Square| site.axis_distance(ctx.seat.square) <= WRECK_REACH_SQUARES;
        Breach::Reach.certain_unless(
            self.scorches <= MOST_SCORCHES && ctx.site_of(pillbox).is_none_or(is_near),
        )
    }

    fn spawn(&mut self, world: &World, start: usize) -> CheckResult {
        if start < world.starts().len() {
            self.movement = MovementCheck::default();
            self.builder.skip_return_walk_check();
        }
        let has_waited = |died| world.clock().since(died) + ROUNDING >= world.rules().tank.respawn;
        Breach::Respawn.certain_unless(self.died_at.is_none_or(has_waited))
    }
}

/// What a tank or its wreck can make of a square.
fn can_reshape(from: Terrain, into: Terrain) -> bool {
    use Terrain::{Boat, Crater, Forest, Grass, River};
    matches!((from, into), (Boat, River) | (River, Boat) | (Forest, Grass) | (_, Crater))
}
