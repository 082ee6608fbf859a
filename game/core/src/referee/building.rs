//! Whether a builder had time to walk to his job and back, and whether it can be done there.

use super::rate::RateCheck;
use super::seat_record::CheckContext;
use super::violation::CheckResult;
use crate::breach::Breach;
use crate::input::Tool;
use crate::job::Job;
use crate::rules::builder;
use crate::units::{Square, Ticks, Wu};
use crate::world::Builder;

/// How much shorter a walk can be than the distance between squares' centres: the tank can be
/// anywhere in its square, and he boards it from some way off.
const SHORT_CUT: Wu = Wu::squares(1.5);
const SLACK: Ticks = Ticks::seconds(0.2);

/// Checks the timing of one builder's walks.
#[derive(Default)]
pub(super) struct BuilderCheck {
    /// Where he is known to have been last, and how long he had to stay.
    last_stop: Option<(Square, Ticks)>,
    walking: RateCheck,
    is_excused_walk_home: bool,
}

impl BuilderCheck {
    pub(super) fn set_out(&mut self, ctx: &CheckContext, from: Square) {
        (self.last_stop, self.is_excused_walk_home) = (Some((from, Ticks::ZERO)), false);
        self.walking.record_action(ctx.window);
    }

    pub(super) fn start_job(&mut self, ctx: &CheckContext, site: Square) -> CheckResult {
        self.walk_to(ctx, site, builder::PAUSE)
    }

    pub(super) fn builder_home(&mut self, ctx: &CheckContext) -> CheckResult {
        if self.is_excused_walk_home {
            return Ok(());
        }
        self.walk_to(ctx, ctx.seat.square, Ticks::ZERO)
    }

    pub(super) fn land(&mut self, ctx: &CheckContext) -> CheckResult {
        let Builder::Falling(descent) = ctx.seat.builder else { return Ok(()) };
        let (at, left) = descent.at(ctx.world.clock(), ctx.world.rules());
        self.set_out(ctx, at.square());
        Breach::Respawn.certain_unless(left <= SLACK)
    }

    /// The rules may have put him beside the tank, with no walk.
    pub(super) fn skip_return_walk_check(&mut self) {
        self.is_excused_walk_home = true;
    }

    fn walk_to(&mut self, ctx: &CheckContext, goal: Square, stay: Ticks) -> CheckResult {
        let Some((from, stayed)) = self.last_stop.replace((goal, stay)) else { return Ok(()) };
        let way = (from.centre().distance(goal.centre()) - SHORT_CUT).max(Wu::ZERO);
        let time = stayed + way / ctx.world.rules().builder.speed;
        Breach::Reach.certain_unless(self.walking.check_gap(time, SLACK, ctx.window))
    }
}

pub(super) fn work(ctx: &CheckContext, job: Job) -> CheckResult {
    let Builder::Out { site: Some(site), .. } = ctx.seat.builder else { return Ok(()) };
    let suits = |&tool: &Tool| ctx.world.job_for(tool, site) == Ok(job);
    // Timber where there is no tree is wood from nowhere.
    let breach = if job == Job::Harvest { Breach::Stocks } else { Breach::Terrain };
    breach.suspected_unless(Tool::ALL.iter().any(suits))
}
