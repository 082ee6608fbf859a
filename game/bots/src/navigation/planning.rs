//! Plans a route, and plans again when it is old or blocked.

use bolo_core::units::{GameTime, Speed, Ticks, Wu};

use super::cost::NavNode;
use super::grid::NavGrid;
use super::route::Route;
use super::search::SearchStatus;
use super::{Goal, Navigator, obstacles, time_to_face};
use crate::view::BotView;

/// How many nodes the search for a route settles in one call.
const BUDGET: usize = 1500;
/// How long a route is followed before it is planned again.
const REPLAN_INTERVAL: Ticks = Ticks::seconds(8.0);

/// What a route is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum RouteTarget {
    Goal(Goal),
    /// Trees, for the boat that the way to the goal needs.
    Trees,
}

/// A route, with its target and when it expires.
pub(super) struct RoutePlan {
    pub target: RouteTarget,
    pub route: Route,
    replan_at: GameTime,
    /// The grid's revision when the route was last checked.
    revision: u32,
    pub needs_boat: bool,
}

impl Navigator {
    /// Plans or replans the route to `target` as needed. Returns false if there is none.
    pub(super) fn update_plan(&mut self, view: &BotView, target: RouteTarget) -> bool {
        let (grid, now) = (&self.grid, view.now());
        self.plan.take_if(|plan| !plan.route.track_progress(view) || !plan.is_passable(view, grid));
        let is_valid = |plan: &RoutePlan| plan.target == target && now < plan.replan_at;
        if self.plan.as_ref().is_some_and(is_valid) || !grid.is_complete() {
            return true;
        }
        let here = NavNode::of(view);
        let start = self.search.start();
        let has_left = start.afloat != here.afloat || start.square.axis_distance(here.square) > 4;
        if self.searching != Some(target) || has_left {
            self.begin_search(view, target);
        }
        let grid = &self.grid;
        let is_end = |node: NavNode| match target {
            RouteTarget::Goal(goal) => goal.ends_at(view, node),
            RouteTarget::Trees => obstacles::is_harvestable(grid, node.square),
        };
        match self.search.advance(grid, BUDGET, is_end) {
            SearchStatus::Unfinished => return true,
            SearchStatus::Exhausted => self.plan = None,
            SearchStatus::Found(end) => {
                let nodes = self.search.path_to(end);
                let needs_boat = nodes.windows(2).any(|pair| obstacles::lacks_boat(grid, pair));
                let (mut route, revision) = (Route::new(nodes), grid.revision);
                route.track_progress(view);
                self.plan = Some(RoutePlan {
                    target,
                    route,
                    replan_at: now + REPLAN_INTERVAL,
                    revision,
                    needs_boat,
                });
            }
        }
        self.searching = None;
        self.plan.is_some()
    }

    fn begin_search(&mut self, view: &BotView, target: RouteTarget) {
        let mut cost_model = self.cost_model(view);
        cost_model.may_drown = target == RouteTarget::Goal(Goal::Drown);
        cost_model.can_harvest &= target != RouteTarget::Trees;
        let aim = match target {
            RouteTarget::Goal(goal) => {
                goal.aim().map(|(square, reach)| (square, (reach / Wu::SQUARE) as u8))
            }
            RouteTarget::Trees => None,
        };
        let parked = view.scene.tanks.iter().filter(|tank| tank.speed == Speed::ZERO);
        let parked = parked.filter(|tank| tank.seat != view.me.seat);
        let avoided = parked
            .map(|tank| tank.position.square())
            .chain(self.stuck_detector.stuck_squares(view.now()));
        self.search.begin(&self.grid, NavNode::of(view), cost_model);
        self.search
            .set_route_target(aim, avoided.filter(|&square| aim.is_none_or(|aim| aim.0 != square)));
        self.search.count_first_turn(|square| time_to_face(view, square));
        self.searching = Some(target);
    }
}

impl RoutePlan {
    /// Whether nothing has come in the way that the tank cannot deal with.
    fn is_passable(&mut self, view: &BotView, grid: &NavGrid) -> bool {
        let rest = self.route.rest();
        if std::mem::replace(&mut self.revision, grid.revision) != grid.revision {
            let cells = || rest.iter().skip(1).map(|node| (grid.cell(node.square), node.afloat));
            let needs_boat = rest.windows(2).any(|pair| obstacles::lacks_boat(grid, pair));
            let has_lost_boat = needs_boat && !std::mem::replace(&mut self.needs_boat, needs_boat);
            self.needs_boat = needs_boat;
            if has_lost_boat || cells().take(4).any(|(cell, _)| cell.is_mined || cell.is_solid()) {
                self.replan_at = view.now();
            }
            if cells().any(|(cell, afloat)| {
                cell.has_solid_structure || afloat && !cell.terrain.is_water()
            }) {
                return false;
            }
        }
        let is_walled = rest.get(1).is_some_and(|next| grid.cell(next.square).terrain.is_wall());
        !is_walled || view.me.stocks.shells > 0
    }
}
