//! Whether a builder had time to walk to his job and back, and whether it can be done there.

use super::breach::Ruling;
use super::pace::Pace;
use super::scrutiny::Claim;
use crate::breach::Breach;
use crate::input::Tool;
use crate::job::Job;
use crate::rules::builder;
use crate::units::{Square, Ticks, Wu};
use crate::world::Builder;

/// Less than the distance between squares' centres may have been walked: the tank can be anywhere
/// in its square, and he boards it from some way off.
const SHORT_CUT: Wu = Wu::squares(1.5);
const SLACK: Ticks = Ticks::seconds(0.2);

#[derive(Default)]
pub(super) struct Trip {
    /// Where he is known to have been last, and how long he had to stay.
    last_stop: Option<(Square, Ticks)>,
    walking: Pace,
    is_excused_walk_home: bool,
}

impl Trip {
    pub(super) fn set_out(&mut self, claim: &Claim, from: Square) {
        (self.last_stop, self.is_excused_walk_home) = (Some((from, Ticks::ZERO)), false);
        self.walking.mark(claim.window);
    }

    pub(super) fn break_ground(&mut self, claim: &Claim, site: Square) -> Ruling {
        self.walk_to(claim, site, builder::PAUSE)
    }

    pub(super) fn come_home(&mut self, claim: &Claim) -> Ruling {
        if self.is_excused_walk_home {
            return Ok(());
        }
        self.walk_to(claim, claim.seat.square, Ticks::ZERO)
    }

    pub(super) fn land(&mut self, claim: &Claim) -> Ruling {
        let Builder::Falling(descent) = claim.seat.builder else { return Ok(()) };
        let (at, left) = descent.after(claim.world.clock().since(descent.since));
        self.set_out(claim, at.square());
        Breach::Respawn.unless(left <= SLACK)
    }

    /// The rules may have put him beside the tank, with no walk.
    pub(super) fn excuse_walk_home(&mut self) {
        self.is_excused_walk_home = true;
    }

    fn walk_to(&mut self, claim: &Claim, goal: Square, stay: Ticks) -> Ruling {
        let Some((from, stayed)) = self.last_stop.replace((goal, stay)) else { return Ok(()) };
        let way = (from.centre().distance(goal.centre()) - SHORT_CUT).max(Wu::ZERO);
        let time = stayed + way / builder::FORCED_SPEED;
        Breach::Reach.unless(self.walking.allows(time, SLACK, claim.window))
    }
}

pub(super) fn work(claim: &Claim, job: Job) -> Ruling {
    let Builder::Out { site: Some(site), .. } = claim.seat.builder else { return Ok(()) };
    let suits = |&tool: &Tool| claim.world.job_for(tool, site) == Ok(job);
    // Timber where there is no tree is wood from nowhere.
    let breach = if job == Job::Harvest { Breach::Stocks } else { Breach::Terrain };
    breach.slip_unless(Tool::ALL.iter().any(suits))
}
