//! How long it would take to get to each square, worked out a little at each call.

use bolo_core::units::{GameTime, Square, Ticks};

use super::cost::{CostModel, NavNode};
use super::grid::NavGrid;
use super::search::{PathSearch, SearchStatus};

/// Nodes settled in one call while there is no estimate yet.
const FIRST_BUDGET: usize = 1500;
/// Nodes settled in one call when the tank's mobility has changed, and when it has not.
const STALE_BUDGET: usize = 60;
const REFRESH_BUDGET: usize = 12;
/// Nodes settled by the search of the tank's surroundings.
const NEAR_BUDGET: usize = 300;
const NEAR_INTERVAL: Ticks = Ticks::seconds(2.0);

/// Two Dijkstra searches from the tank: a frequent one nearby, and a slow one of the whole map.
#[derive(Default)]
pub(super) struct TravelTimes {
    near: PathSearch,
    near_at: Option<GameTime>,
    far: PathSearch,
    next: PathSearch,
    /// The mobility that `next` began with, while it is running.
    mobility: Option<Mobility>,
    /// The mobility that `far` began with. None if `far` was for a tank that has died.
    known: Option<Mobility>,
}

/// What decides where a tank can get to at all.
#[derive(Clone, Copy, PartialEq)]
struct Mobility {
    is_at_sea: bool,
    can_breach: bool,
    can_harvest: bool,
}

impl TravelTimes {
    pub fn forget(&mut self) {
        (self.near_at, self.mobility, self.known) = (None, None, None);
    }

    pub fn is_ready(&self) -> bool {
        self.known.is_some()
    }

    pub fn refresh(&mut self, grid: &NavGrid, here: NavNode, cost_model: CostModel, now: GameTime) {
        let mobility = Mobility {
            is_at_sea: here.afloat,
            can_breach: cost_model.supplies.shells >= 5,
            can_harvest: cost_model.can_harvest,
        };
        let is_stale = |at| now.since(at) >= NEAR_INTERVAL && self.near.start() != here;
        if self.near_at.is_none_or(is_stale) {
            self.near_at = Some(now);
            self.near.begin(grid, here, cost_model);
            self.near.advance(grid, NEAR_BUDGET, |_| false);
            return;
        }
        if self.mobility.is_none() || self.is_ready() && self.mobility != Some(mobility) {
            self.mobility = Some(mobility);
            self.next.begin(grid, here, cost_model);
        }
        let budget = match self.known {
            None => FIRST_BUDGET,
            known if known == self.mobility => REFRESH_BUDGET,
            Some(_) => STALE_BUDGET,
        };
        if let SearchStatus::Exhausted = self.next.advance(grid, budget, |_| false) {
            std::mem::swap(&mut self.far, &mut self.next);
            self.known = self.mobility.take();
        }
    }

    pub fn cost_to(&self, grid: &NavGrid, square: Square) -> Option<u32> {
        self.near_at?;
        let cost = self.near.cost_to(square).or_else(|| {
            let far = if self.is_ready() { &self.far } else { &self.next };
            // The tank has moved since. Unless that is allowed for, what it has left behind looks
            // nearer than what it is making for, and it turns back.
            let [then, now] = [far, &self.near].map(|from| {
                grid.times.quickest * u32::from(from.start().square.axis_distance(square))
            });
            let cost = (far.cost_to(square)? + now).saturating_sub(then);
            Some(cost.max(now).max(self.near.frontier()))
        });
        // Cutting corners saves about this much.
        cost.map(|cost| cost * 7 / 8)
    }
}
