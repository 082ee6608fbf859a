//! Pathfinding and driving.
//!
//! A [`search`] over the [`grid`] finds the cheapest [`route`] by the measure in [`cost`]. The tank
//! follows it, and clears the [`obstacles`] on it. Searches are spread over calls and their budgets
//! are counted in nodes, so a call is always short and a game is the same on any machine.

mod cost;
mod goal;
mod grid;
mod landing;
mod obstacles;
mod planning;
mod route;
mod safety;
mod search;
mod steering;
mod stuck;
#[cfg(test)]
mod tests;
mod travel_times;

use bolo_core::input::{Command, Input, Tool};
use bolo_core::rules::Rules;
use bolo_core::scene::BuilderStatus;
use bolo_core::units::{GameTime, Speed, Square, Ticks};

pub(super) use goal::Goal;
pub(super) use safety::make_safe;
pub(super) use steering::{HALT, head, time_to_face, turn_to};

use super::Controls;
use super::view::BotView;
use cost::{CostModel, NavNode};
use grid::NavGrid;
use obstacles::{Obstacle, ObstacleAction};
use planning::{RoutePlan, RouteTarget};
use search::PathSearch;
use stuck::StuckDetector;
use travel_times::TravelTimes;

/// How long a goal with no route is not searched for again.
const NO_ROUTE_CACHE_TIME: Ticks = Ticks::seconds(5.0);
/// How long routes do not count on harvesting, after no tree could be reached.
const NO_TREES_CACHE_TIME: Ticks = Ticks::seconds(60.0);
/// A builder who has been out for this long is no longer waited for.
const STRANDED_AFTER: Ticks = Ticks::seconds(7.0);
/// Within this many nodes of boarding a boat, the builder is given no side jobs.
const NEAR_A_BOAT: usize = 12;

/// The result of one step towards a goal.
pub(super) enum NavStatus {
    Moving(Controls),
    Arrived,
    NoRoute,
}

/// Drives the tank to goals, and estimates the time to any square.
pub(super) struct Navigator {
    /// Those that all else here was worked out under.
    rules: Rules,
    grid: NavGrid,
    travel_times: TravelTimes,
    search: PathSearch,
    searching: Option<RouteTarget>,
    plan: Option<RoutePlan>,
    stuck_detector: StuckDetector,
    /// The last goal with no route, and when it may be searched for again.
    unreachable_goal: Option<(Goal, GameTime)>,
    /// The goal whose route needs a boat that wood is being harvested for.
    gathering: Option<Goal>,
    no_trees_until: GameTime,
    builder_aboard_at: GameTime,
    needs_builder: bool,
    ignores_hazards: bool,
}

impl Navigator {
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            grid: NavGrid::new(&rules),
            travel_times: TravelTimes::default(),
            search: PathSearch::default(),
            searching: None,
            plan: None,
            stuck_detector: StuckDetector::default(),
            unreachable_goal: None,
            gathering: None,
            no_trees_until: GameTime::default(),
            builder_aboard_at: GameTime::default(),
            needs_builder: false,
            ignores_hazards: false,
        }
    }

    /// Forgets the plans made for a tank that has died.
    pub fn reset(&mut self) {
        self.travel_times.forget();
        (self.searching, self.plan, self.unreachable_goal, self.gathering) =
            (None, None, None, None);
        (self.stuck_detector, self.no_trees_until) = Default::default();
    }

    /// To be called once with each scene in which the tank is alive, before anything else.
    pub fn observe(&mut self, view: &BotView) {
        if self.rules != *view.rules {
            *self = Self::new(*view.rules);
        }
        (self.needs_builder, self.ignores_hazards) = (false, false);
        if view.me.builder == BuilderStatus::Aboard {
            self.builder_aboard_at = view.now();
        }
        self.grid.update(view);
        if self.grid.is_complete() {
            self.travel_times.refresh(
                &self.grid,
                NavNode::of(view),
                self.cost_model(view),
                view.now(),
            );
        }
    }

    /// Whether the whole map has been searched. Until then [`Self::time_to`] misses some squares.
    pub fn is_ready(&self) -> bool {
        self.travel_times.is_ready()
    }

    /// Whether the current route needs the builder or his wood.
    pub fn needs_builder(&self) -> bool {
        self.needs_builder
    }

    /// Whether the keys just given are meant to drive into the sea or over a mine.
    pub fn ignores_hazards(&self) -> bool {
        self.ignores_hazards
    }

    /// About how long it would take to get on to `square` or, if it is solid, beside it. Time
    /// under fire counts several times over.
    pub fn time_to(&self, square: Square) -> Option<Ticks> {
        match self.grid.cell(square).has_solid_structure {
            true => self.least_time(square.ring(1)),
            false => self.least_time([square].into_iter()),
        }
    }

    pub fn go(&mut self, view: &BotView, goal: Goal) -> NavStatus {
        if goal.is_met(view) {
            return NavStatus::Arrived;
        }
        let (me, now) = (view.me, view.now());
        if self
            .unreachable_goal
            .is_some_and(|(unreachable_goal, until)| unreachable_goal == goal && now < until)
        {
            return NavStatus::NoRoute;
        }
        if let Some(back_off_target) = self.stuck_detector.back_off_target(view) {
            let course = me.position.heading_to(back_off_target);
            let is_facing = me.heading.turn_to(course).abs() < 24.0;
            return moving_with(head(
                view,
                course,
                if is_facing { Speed(8.0) } else { Speed::ZERO },
            ));
        }
        let has_builder = self.has_builder(view);
        let lacks_wood = me.stocks.wood < view.rules.builder.boat_wood && has_builder && !me.afloat;
        self.gathering.take_if(|gathering| *gathering != goal || !lacks_wood);
        if self.gathering.is_some() {
            return self.gather(view, goal);
        }
        if !self.update_plan(view, RouteTarget::Goal(goal)) {
            return self.give_up(view, goal);
        }
        let is_short = |plan: &RoutePlan| plan.target == RouteTarget::Goal(goal) && plan.needs_boat;
        // While he is out, the wood may be on its way to the river.
        if lacks_wood
            && me.builder == BuilderStatus::Aboard
            && self.plan.as_ref().is_some_and(is_short)
        {
            (self.gathering, self.plan) = (Some(goal), None);
        }
        self.drive(view, goal)
    }

    fn least_time(&self, squares: impl Iterator<Item = Square>) -> Option<Ticks> {
        squares
            .filter_map(|square| self.travel_times.cost_to(&self.grid, square))
            .min()
            .map(|cost| Ticks(cost.into()))
    }

    /// Whether the builder is alive and not stranded.
    fn has_builder(&self, view: &BotView) -> bool {
        match view.me.builder {
            BuilderStatus::Aboard => true,
            BuilderStatus::Out(_) => view.now().since(self.builder_aboard_at) < STRANDED_AFTER,
            BuilderStatus::Dead(..) => false,
        }
    }

    fn cost_model(&self, view: &BotView) -> CostModel {
        CostModel::of(view, self.has_builder(view), view.now() >= self.no_trees_until)
    }

    fn give_up(&mut self, view: &BotView, goal: Goal) -> NavStatus {
        (self.unreachable_goal, self.plan) = (Some((goal, view.now() + NO_ROUTE_CACHE_TIME)), None);
        NavStatus::NoRoute
    }

    /// Harvests the trees within reach, or goes to find some.
    fn gather(&mut self, view: &BotView, goal: Goal) -> NavStatus {
        self.needs_builder = true;
        let tree = obstacles::tree_near(view, &self.grid, view.me.position);
        let is_out = matches!(view.me.builder, BuilderStatus::Out(_));
        let is_hopeless = if tree.is_some() || is_out {
            self.plan = None;
            self.stuck_detector.check_stuck(view, true)
        } else if self.update_plan(view, RouteTarget::Trees) {
            return self.drive(view, goal);
        } else {
            true
        };
        if is_hopeless {
            (self.gathering, self.no_trees_until) = (None, view.now() + NO_TREES_CACHE_TIME);
        }
        let tree = tree.filter(|&tree| obstacles::can_send_builder(view, tree));
        let command = tree.map(|tree| Command::Build(Tool::Harvest, tree));
        NavStatus::Moving(Controls { input: HALT, command })
    }

    fn drive(&mut self, view: &BotView, goal: Goal) -> NavStatus {
        let (grid, me, has_builder) = (&self.grid, view.me, self.has_builder(view));
        let Some(RoutePlan { route, needs_boat, .. }) = &mut self.plan else {
            return moving_with(HALT);
        };
        let rest = route.rest();
        let obstacle = Obstacle::first_on(rest, view, grid, has_builder);
        // A builder cannot follow a boat, so he is kept aboard near one, or else waited for.
        let boarding = rest.iter().take(NEAR_A_BOAT).position(|node| node.afloat);
        self.needs_builder |= boarding.is_some_and(|ahead| ahead > 0);
        let is_awaited = has_builder && me.builder != BuilderStatus::Aboard;
        if is_awaited && boarding.is_some_and(|ahead| ahead <= 3) && !view.is_in_pillbox_sight() {
            return moving_with(HALT);
        }
        let is_wading = !me.afloat && view.terrain(me.position.square()).is_water();
        if self.stuck_detector.check_stuck(view, obstacle.is_some() && !is_wading) {
            let stuck_square = obstacle.map_or(rest[rest.len().min(2) - 1].square, |it| it.square);
            self.plan = None;
            return match self.stuck_detector.back_off(view, grid, stuck_square) {
                true => moving_with(HALT),
                false => self.give_up(view, goal),
            };
        }
        let unhindered = obstacle.map_or(4, |obstacle| obstacle.ahead);
        let is_deadly = |node: &NavNode| {
            let cell = grid.cell(node.square);
            cell.is_deadly(node.afloat) || cell.is_lone_base
        };
        let is_last_move = rest.iter().take(unhindered.min(2)).skip(1).any(is_deadly);
        self.ignores_hazards = is_last_move;
        self.needs_builder |= *needs_boat
            || obstacle.is_some_and(|it| {
                matches!(it.action, ObstacleAction::BuildBridge | ObstacleAction::BuildBoat)
            });

        let fire = obstacles::should_fell(rest, view, grid);
        let driving = route.follow(view, grid, goal, obstacle.map(|obstacle| obstacle.ahead));
        let driving = Input { fire, sight_out: me.gunsight < view.rules.tank.range, ..driving };
        obstacle.map_or(moving_with(driving), |obstacle| {
            NavStatus::Moving(obstacle.clear(view, driving))
        })
    }
}

fn moving_with(input: Input) -> NavStatus {
    NavStatus::Moving(Controls { input, command: None })
}
