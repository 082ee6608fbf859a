//! Where a tank goes, and how fast.

use std::collections::VecDeque;

use super::rate::RateCheck;
use super::seat_record::CheckContext;
use super::violation::CheckResult;
use crate::breach::Breach;
use crate::rules::Rules;
use crate::terrain::Terrain;
use crate::units::{Position, Speed, Square, Ticks, Wu};

/// Distance is measured by a point that the tank drags along on a leash of this length, so that
/// dithering on the edge of a square covers none.
const LEASH: Wu = Wu::squares(1.5);
/// For the zigzag of squares along a straight line.
const SPEED_TOLERANCE: f64 = 1.15;
/// The most that tanks push each other along at.
const PUSHING_SPEED: Speed = Speed(16.0);
const SLACK: Ticks = Ticks::seconds(1.2);
/// One square of swamp takes most of two seconds.
const SLACK_ON_SLOW_GROUND: Ticks = Ticks::seconds(5.0);
/// Tanks this many squares apart, as last told, may be pushing each other.
pub(super) const PUSHING_SQUARES: u8 = 3;
/// A step of more squares than this is beyond any mistake.
const LONGEST_STEP: u8 = 4;
/// How far a pose may be from the tank's square: one just given, and one that is a second old.
const FRESH_POSE_SQUARES: u8 = 2;
const STALE_POSE_SQUARES: u8 = 7;

/// Checks one tank's speed, and that its poses agree with the squares that it reports.
#[derive(Default)]
pub(super) struct MovementCheck {
    dragged: Option<Position>,
    /// The last few squares' speed limits, latest first.
    limits: VecDeque<Speed>,
    top_speed_rate: RateCheck,
    terrain_speed_rate: RateCheck,
    /// The last pose's square, and how far from it the tank may be.
    posed: Option<(Square, u8)>,
}

impl MovementCheck {
    pub(super) fn enter(&mut self, ctx: &CheckContext, into: Square) -> CheckResult {
        let (world, from) = (ctx.world, ctx.seat.square);
        let (rules, (_, top)) = (world.rules(), world.rules().speed_range());
        // Twice the squares in which a tank can slow from its top speed to a crawl.
        let braking = Wu(top.0 * top.0 / rules.tank.acceleration.0) / Wu::SQUARE;
        self.limits.push_front(speed_limit(world.terrain(into), rules));
        self.limits.resize((braking.ceil() as usize).max(4), top);
        let distance = self.drag(from, into);
        let near = world.tanks_where(|at| at.axis_distance(into) <= PUSHING_SQUARES);
        let push =
            if near.without(ctx.id).is_empty() { Speed::ZERO } else { top.max(PUSHING_SPEED) };
        let time_at = |speed: Speed| distance / ((speed + push) * SPEED_TOLERANCE);
        let limit = self.limits.iter().copied().fold(Speed::ZERO, Speed::max);

        let was_time = self.top_speed_rate.check_gap(time_at(top), SLACK, ctx.window)
            & self.terrain_speed_rate.check_gap(time_at(limit), SLACK_ON_SLOW_GROUND, ctx.window);
        Breach::Speed.certain_unless(was_time && from.axis_distance(into) <= LONGEST_STEP)?;
        Breach::Speed.suspected_unless(from.axis_distance(into) <= 1)?;
        // A tank that has been walled in is eased out through the walls.
        let may_be_walled_in = ctx.follows_building || world.is_solid(from, ctx.id);
        Breach::Terrain.suspected_unless(may_be_walled_in || !world.terrain(into).is_wall())
    }

    /// Something other than its engine may have moved the tank this far.
    pub(super) fn allow_for_shove(&mut self, by: Wu, rules: &Rules) {
        let (slowest, fastest) = rules.speed_range();
        self.top_speed_rate.credit(by / fastest);
        self.terrain_speed_rate.credit(by / slowest);
    }

    pub(super) fn pose(&mut self, square: Square) {
        self.posed = Some((square, FRESH_POSE_SQUARES));
    }

    /// Whether the tank's square is near its last pose, at the end of a packet. Mines use squares
    /// and aiming uses poses, so a tank that let the two differ would be safe from one of them.
    pub(super) fn check_pose(&mut self, square: Square) -> bool {
        let Some((posed, most)) = &mut self.posed else { return true };
        posed.axis_distance(square) <= std::mem::replace(most, STALE_POSE_SQUARES)
    }

    pub(super) fn forget_pose(&mut self) {
        self.posed = None;
    }

    /// Says how far the dragged point had to move.
    fn drag(&mut self, from: Square, into: Square) -> Wu {
        let (point, tank) = (self.dragged.unwrap_or(from.centre()), into.centre());
        let pull = (point.distance(tank) - LEASH).max(Wu::ZERO);
        self.dragged = Some(point.moved(point.heading_to(tank), pull));
        pull
    }
}

/// The fastest that any tank can have crossed a square that is now like this.
fn speed_limit(terrain: Terrain, rules: &Rules) -> Speed {
    match terrain {
        Terrain::Grass => rules.speed.grass.max(rules.speed.forest),
        Terrain::Forest | Terrain::Swamp | Terrain::Rubble => rules.top_speed(terrain),
        // A chain of mines can turn a road to craters before the news of who drove on it.
        _ => rules.speed_range().1,
    }
}
