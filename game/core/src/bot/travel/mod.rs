//! Getting about.
//!
//! A [`search`] over the [`atlas`] finds the cheapest [`route`] by the measure in [`cost`]. The
//! tank follows it, and [`pioneer`]s through what is in the way. Searches are spread over calls and
//! counted in places, so a call is always short and a game is the same on any machine.

mod atlas;
mod cost;
mod goal;
mod headway;
mod helm;
mod pioneer;
mod reach;
mod route;
mod safety;
mod search;
#[cfg(test)]
mod tests;

pub(super) use goal::Goal;
pub(super) use helm::{HALT, head, turn_to};
pub(super) use safety::make_safe;

use super::Orders;
use super::survey::Survey;
use crate::input::{Command, Input, Tool};
use crate::rules::{builder, tank};
use crate::scene::BuilderStatus;
use crate::units::{GameTime, Speed, Square, Ticks, Wu};
use atlas::Atlas;
use cost::{Means, Place};
use headway::Headway;
use pioneer::{Obstacle, Work};
use reach::Reach;
use route::Route;
use search::{Progress, Search};

/// How many places the search for a route settles in one call.
const BUDGET: usize = 1500;
/// How long a route is trusted.
const RETHINK: Ticks = Ticks::seconds(5.0);
/// How long it is believed that there is no way to a goal.
const NO_WAY_FOR: Ticks = Ticks::seconds(5.0);
/// The same for there being no trees to be had.
const NO_TIMBER_FOR: Ticks = Ticks::seconds(60.0);

pub(super) enum Going {
    Under(Orders),
    Arrived,
    NoWay,
}

/// What a route is for.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Quest {
    Goal(Goal),
    /// Trees, for the boat that the way to the goal needs.
    Timber,
}

struct Trip {
    quest: Quest,
    route: Route,
    rethink_at: GameTime,
    /// That of the atlas when the route was last checked.
    edition: u32,
    needs_boat: bool,
}

pub(super) struct Traveller {
    atlas: Atlas,
    reach: Reach,
    search: Search,
    searching: Option<Quest>,
    trip: Option<Trip>,
    headway: Headway,
    /// The last goal that there was no way to, and until when that is believed.
    dead_end: Option<(Goal, GameTime)>,
    /// The goal for whose sake wood is being gathered.
    gathering: Option<Goal>,
    no_timber_until: GameTime,
    needs_builder: bool,
    is_reckless: bool,
}

impl Traveller {
    pub fn new() -> Self {
        Self {
            atlas: Atlas::new(),
            reach: Reach::default(),
            search: Search::default(),
            searching: None,
            trip: None,
            headway: Headway::default(),
            dead_end: None,
            gathering: None,
            no_timber_until: GameTime::default(),
            needs_builder: false,
            is_reckless: false,
        }
    }

    /// Forgets all that was of the last tank.
    pub fn reset(&mut self) {
        self.reach.forget();
        (self.searching, self.trip, self.dead_end, self.gathering) = (None, None, None, None);
        (self.headway, self.no_timber_until) = Default::default();
    }

    /// To be called once with each scene in which the tank is alive, before anything else.
    pub fn observe(&mut self, survey: &Survey) {
        (self.needs_builder, self.is_reckless) = (false, false);
        self.atlas.update(survey);
        if self.atlas.is_complete() {
            self.reach.refresh(&self.atlas, Place::of(survey), self.means(survey), survey.now());
        }
    }

    /// Until it is, a square with no [`Self::time_to`] may only be one that is not yet found.
    pub fn is_ready(&self) -> bool {
        self.reach.is_ready()
    }

    /// Whether the way just taken wants the builder, or his wood.
    pub fn needs_builder(&self) -> bool {
        self.needs_builder
    }

    /// Whether the keys just given are meant to drive into the sea or over a mine.
    pub fn is_reckless(&self) -> bool {
        self.is_reckless
    }

    /// About how long it would take to get on to `square` or, if it is solid, beside it. Time
    /// under fire counts several times over.
    pub fn time_to(&self, square: Square) -> Option<Ticks> {
        match self.atlas.tile(square).is_stronghold {
            true => self.least_time(square.ring(1)),
            false => self.least_time([square].into_iter()),
        }
    }

    /// The same for any goal. It looks at every square that might do.
    pub fn time_for(&self, survey: &Survey, goal: Goal) -> Option<Ticks> {
        let Some((square, reach)) = goal.aim() else {
            let squares = self.atlas.bounds_with(Place::of(survey).square).squares();
            return self.least_time(squares.filter(|&square| self.atlas.tile(square).is_brink));
        };
        let mut best = None;
        for square in square.centre().squares_within(reach) {
            let cost = self.reach.cost_to(square);
            let is_better = cost.is_some_and(|cost| best.is_none_or(|best| cost < best));
            if is_better && goal.ends_at(survey, Place { square, afloat: false }) {
                best = cost;
            }
        }
        best.map(|cost| Ticks(cost.into()))
    }

    pub fn go(&mut self, survey: &Survey, goal: Goal) -> Going {
        if goal.is_met(survey) {
            return Going::Arrived;
        }
        let (me, now) = (survey.me, survey.now());
        if self.dead_end.is_some_and(|(dead_end, until)| dead_end == goal && now < until) {
            return Going::NoWay;
        }
        if let Some(refuge) = self.headway.refuge(survey) {
            let course = me.position.heading_to(refuge);
            let is_facing = me.heading.turn_to(course).abs() < 24.0;
            return holding(head(survey, course, if is_facing { Speed(8.0) } else { Speed::ZERO }));
        }
        let has_builder = !matches!(me.builder, BuilderStatus::Dead(..));
        let lacks_wood = me.stocks.wood < builder::BOAT_WOOD && has_builder && !me.afloat;
        self.gathering.take_if(|gathering| *gathering != goal || !lacks_wood);
        if self.gathering.is_some() {
            return self.gather(survey, goal);
        }
        if !self.plan(survey, Quest::Goal(goal)) {
            return self.give_up(survey, goal);
        }
        let is_short = |trip: &Trip| trip.quest == Quest::Goal(goal) && trip.needs_boat;
        // While he is out, the wood may be on its way to the river.
        if lacks_wood
            && me.builder == BuilderStatus::Aboard
            && self.trip.as_ref().is_some_and(is_short)
        {
            (self.gathering, self.trip) = (Some(goal), None);
        }
        self.drive(survey, goal)
    }

    fn least_time(&self, squares: impl Iterator<Item = Square>) -> Option<Ticks> {
        squares.filter_map(|square| self.reach.cost_to(square)).min().map(|cost| Ticks(cost.into()))
    }

    fn means(&self, survey: &Survey) -> Means {
        Means::of(survey, survey.now() >= self.no_timber_until)
    }

    fn give_up(&mut self, survey: &Survey, goal: Goal) -> Going {
        (self.dead_end, self.trip) = (Some((goal, survey.now() + NO_WAY_FOR)), None);
        Going::NoWay
    }

    /// Harvests the trees within reach, or goes to find some.
    fn gather(&mut self, survey: &Survey, goal: Goal) -> Going {
        self.needs_builder = true;
        let tree = pioneer::tree_near(survey, &self.atlas, survey.me.position);
        let is_out = matches!(survey.me.builder, BuilderStatus::Out(_));
        let is_hopeless = if tree.is_some() || is_out {
            self.trip = None;
            self.headway.is_stuck(survey, true)
        } else if self.plan(survey, Quest::Timber) {
            return self.drive(survey, goal);
        } else {
            true
        };
        if is_hopeless {
            (self.gathering, self.no_timber_until) = (None, survey.now() + NO_TIMBER_FOR);
        }
        let tree = tree.filter(|&tree| pioneer::can_send_builder(survey, tree));
        let command = tree.map(|tree| Command::Build(Tool::Harvest, tree));
        Going::Under(Orders { input: HALT, command })
    }

    /// Keeps the route fit for `quest`, and says whether there may be one.
    fn plan(&mut self, survey: &Survey, quest: Quest) -> bool {
        let (atlas, now) = (&self.atlas, survey.now());
        self.trip.take_if(|trip| !trip.route.keep_up(survey) || !trip.is_passable(survey, atlas));
        let is_sound = |trip: &Trip| trip.quest == quest && now < trip.rethink_at;
        if self.trip.as_ref().is_some_and(is_sound) || !atlas.is_complete() {
            return true;
        }
        let here = Place::of(survey);
        let start = self.search.start();
        let has_left = start.afloat != here.afloat || start.square.axis_distance(here.square) > 4;
        if self.searching != Some(quest) || has_left {
            self.begin_search(survey, quest);
        }
        let atlas = &self.atlas;
        let is_end = |place: Place| match quest {
            Quest::Goal(goal) => goal.ends_at(survey, place),
            Quest::Timber => pioneer::is_timber(atlas, place.square),
        };
        match self.search.advance(atlas, BUDGET, is_end) {
            Progress::Unfinished => return true,
            Progress::Exhausted => self.trip = None,
            Progress::Found(end) => {
                let places = self.search.path_to(end);
                let needs_boat = places.windows(2).any(|pair| pioneer::lacks_boat(atlas, pair));
                let (mut route, edition) = (Route::new(places), atlas.edition);
                route.keep_up(survey);
                self.trip =
                    Some(Trip { quest, route, rethink_at: now + RETHINK, edition, needs_boat });
            }
        }
        self.searching = None;
        self.trip.is_some()
    }

    fn begin_search(&mut self, survey: &Survey, quest: Quest) {
        let mut means = self.means(survey);
        means.may_drown = quest == Quest::Goal(Goal::Overboard);
        means.has_timber &= quest != Quest::Timber;
        let aim = match quest {
            Quest::Goal(goal) => {
                goal.aim().map(|(square, reach)| (square, (reach / Wu::SQUARE) as u8))
            }
            Quest::Timber => None,
        };
        let parked = survey.scene.tanks.iter().filter(|tank| tank.speed == Speed::ZERO);
        let parked = parked.filter(|tank| tank.seat != survey.me.seat);
        let shunned =
            parked.map(|tank| tank.position.square()).chain(self.headway.snags(survey.now()));
        self.search.begin(&self.atlas, Place::of(survey), means);
        self.search.direct(aim, shunned.filter(|&square| aim.is_none_or(|aim| aim.0 != square)));
        self.searching = Some(quest);
    }

    fn drive(&mut self, survey: &Survey, goal: Goal) -> Going {
        let (atlas, me) = (&self.atlas, survey.me);
        let Some(Trip { route, quest, needs_boat, .. }) = &mut self.trip else {
            return holding(HALT);
        };
        let rest = route.rest();
        // A line of fire from a square's very middle may be lost a hair's breadth from it.
        let is_centred = me.position.distance(route.end().square.centre()) < goal::EXACT;
        let is_region = matches!(goal, Goal::InRangeOf(_) | Goal::Within(..));
        if is_region && is_centred && *quest == Quest::Goal(goal) {
            return Going::Arrived;
        }
        let obstacle = Obstacle::first_on(rest, survey, atlas);
        let is_wading = !me.afloat && survey.terrain(me.position.square()).is_water();
        if self.headway.is_stuck(survey, obstacle.is_some() && !is_wading) {
            let snag = obstacle.map_or(rest[rest.len().min(2) - 1].square, |it| it.square);
            self.trip = None;
            return match self.headway.shake_loose(survey, atlas, snag) {
                true => holding(HALT),
                false => self.give_up(survey, goal),
            };
        }
        let unhindered = obstacle.map_or(4, |obstacle| obstacle.ahead);
        let is_deadly = |place: &Place| atlas.tile(place.square).is_deadly(place.afloat);
        let is_last_move = rest.iter().take(unhindered.min(2)).skip(1).any(is_deadly);
        self.is_reckless = is_last_move;
        self.needs_builder |=
            *needs_boat || obstacle.is_some_and(|it| matches!(it.work, Work::Bridge | Work::Boat));

        let fire = pioneer::should_fell(rest, survey, atlas);
        let driving = route.follow(survey, atlas, goal, obstacle.map(|obstacle| obstacle.ahead));
        let driving = Input { fire, sight_out: me.gunsight < tank::GUNSIGHT_MAX, ..driving };
        obstacle.map_or(holding(driving), |obstacle| Going::Under(obstacle.tackle(survey, driving)))
    }
}

impl Trip {
    /// Whether nothing has come in the way that the tank cannot deal with.
    fn is_passable(&mut self, survey: &Survey, atlas: &Atlas) -> bool {
        let rest = self.route.rest();
        if std::mem::replace(&mut self.edition, atlas.edition) != atlas.edition {
            let tiles =
                || rest.iter().skip(1).map(|place| (atlas.tile(place.square), place.afloat));
            let needs_boat = rest.windows(2).any(|pair| pioneer::lacks_boat(atlas, pair));
            let has_lost_boat = needs_boat && !std::mem::replace(&mut self.needs_boat, needs_boat);
            self.needs_boat = needs_boat;
            if has_lost_boat || tiles().take(4).any(|(tile, _)| tile.is_mined || tile.is_solid()) {
                self.rethink_at = survey.now();
            }
            if tiles()
                .any(|(tile, afloat)| tile.is_stronghold || afloat && !tile.terrain.is_water())
            {
                return false;
            }
        }
        let is_walled = rest.get(1).is_some_and(|next| atlas.tile(next.square).terrain.is_wall());
        !is_walled || survey.me.stocks.shells > 0
    }
}

fn holding(input: Input) -> Going {
    Going::Under(Orders { input, command: None })
}
