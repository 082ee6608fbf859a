//! How long it would take to get to each square, worked out a little at each call.

use super::atlas::Atlas;
use super::cost::{Means, Place, QUICKEST};
use super::search::{Progress, Search};
use crate::units::{GameTime, Square, Ticks};

/// Places settled in one call, when the answer is wanted now.
const IN_HASTE: usize = 1500;
/// The same when the last answer has been overtaken, and when it will do for a while.
const BRISKLY: usize = 60;
const AT_LEISURE: usize = 12;
/// How many places count as nearby.
const NEARBY: usize = 300;
const NEARBY_EVERY: Ticks = Ticks::seconds(2.0);

/// The whole map is gone over seldom, and the tank's surroundings often.
#[derive(Default)]
pub(super) struct Reach {
    near: Search,
    near_at: Option<GameTime>,
    far: Search,
    next: Search,
    /// What `next` set out with, while it is under way.
    outlook: Option<Outlook>,
    /// What `far` set out with, if it is of this tank.
    known: Option<Outlook>,
}

/// What decides where a tank can get to at all.
#[derive(Clone, Copy, PartialEq)]
struct Outlook {
    is_at_sea: bool,
    can_breach: bool,
    has_timber: bool,
}

impl Reach {
    pub fn forget(&mut self) {
        (self.near_at, self.outlook, self.known) = (None, None, None);
    }

    pub fn is_ready(&self) -> bool {
        self.known.is_some()
    }

    pub fn refresh(&mut self, atlas: &Atlas, here: Place, means: Means, now: GameTime) {
        let outlook = Outlook {
            is_at_sea: here.afloat,
            can_breach: means.supplies.shells >= 5,
            has_timber: means.has_timber,
        };
        let is_stale = |at| now.since(at) >= NEARBY_EVERY && self.near.start() != here;
        if self.near_at.is_none_or(is_stale) {
            self.near_at = Some(now);
            self.near.begin(atlas, here, means);
            self.near.advance(atlas, NEARBY, |_| false);
            return;
        }
        if self.outlook.is_none() || self.is_ready() && self.outlook != Some(outlook) {
            self.outlook = Some(outlook);
            self.next.begin(atlas, here, means);
        }
        let budget = match self.known {
            None => IN_HASTE,
            known if known == self.outlook => AT_LEISURE,
            Some(_) => BRISKLY,
        };
        if let Progress::Exhausted = self.next.advance(atlas, budget, |_| false) {
            std::mem::swap(&mut self.far, &mut self.next);
            self.known = self.outlook.take();
        }
    }

    pub fn cost_to(&self, square: Square) -> Option<u32> {
        self.near_at?;
        let cost = self.near.cost_to(square).or_else(|| {
            let far = if self.is_ready() { &self.far } else { &self.next };
            // The tank has moved since. Unless that is allowed for, what it has left behind looks
            // nearer than what it is making for, and it turns back.
            let [then, now] = [far, &self.near]
                .map(|from| QUICKEST * u32::from(from.start().square.axis_distance(square)));
            let cost = (far.cost_to(square)? + now).saturating_sub(then);
            Some(cost.max(now).max(self.near.frontier()))
        });
        // Cutting corners saves about this much.
        cost.map(|cost| cost * 7 / 8)
    }
}
