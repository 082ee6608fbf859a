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
mod landing;
mod pioneer;
mod reach;
mod route;
mod safety;
mod search;
#[cfg(test)]
mod tests;
mod trip;

pub(super) use goal::Goal;
pub(super) use helm::{HALT, head, time_to_face, turn_to};
pub(super) use safety::make_safe;

use super::Orders;
use super::survey::Survey;
use crate::input::{Command, Input, Tool};
use crate::rules::{builder, tank};
use crate::scene::BuilderStatus;
use crate::units::{GameTime, Speed, Square, Ticks};
use atlas::Atlas;
use cost::{Means, Place};
use headway::Headway;
use pioneer::{Obstacle, Work};
use reach::Reach;
use search::Search;
use trip::{Quest, Trip};

/// How long it is believed that there is no way to a goal.
const NO_WAY_FOR: Ticks = Ticks::seconds(5.0);
/// The same for there being no trees to be had.
const NO_TIMBER_FOR: Ticks = Ticks::seconds(60.0);
/// A builder who has been out for this long is no longer waited for.
const STRANDED_AFTER: Ticks = Ticks::seconds(7.0);
/// Within so many places of boarding, the builder is sent on no chores.
const NEAR_A_BOAT: usize = 12;

pub(super) enum Going {
    Under(Orders),
    Arrived,
    NoWay,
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
    builder_aboard_at: GameTime,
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
            builder_aboard_at: GameTime::default(),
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
        if survey.me.builder == BuilderStatus::Aboard {
            self.builder_aboard_at = survey.now();
        }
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
        let has_builder = self.has_builder(survey);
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

    /// Whether he is alive, and not stranded somewhere.
    fn has_builder(&self, survey: &Survey) -> bool {
        match survey.me.builder {
            BuilderStatus::Aboard => true,
            BuilderStatus::Out(_) => survey.now().since(self.builder_aboard_at) < STRANDED_AFTER,
            BuilderStatus::Dead(..) => false,
        }
    }

    fn means(&self, survey: &Survey) -> Means {
        Means::of(survey, self.has_builder(survey), survey.now() >= self.no_timber_until)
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

    fn drive(&mut self, survey: &Survey, goal: Goal) -> Going {
        let (atlas, me, has_builder) = (&self.atlas, survey.me, self.has_builder(survey));
        let Some(Trip { route, needs_boat, .. }) = &mut self.trip else {
            return holding(HALT);
        };
        let rest = route.rest();
        let obstacle = Obstacle::first_on(rest, survey, atlas, has_builder);
        // A builder cannot follow a boat, so he is kept aboard near one, or else waited for.
        let boarding = rest.iter().take(NEAR_A_BOAT).position(|place| place.afloat);
        self.needs_builder |= boarding.is_some_and(|ahead| ahead > 0);
        let is_awaited = has_builder && me.builder != BuilderStatus::Aboard;
        if is_awaited && boarding.is_some_and(|ahead| ahead <= 3) && !survey.is_under_guns() {
            return holding(HALT);
        }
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
        let is_deadly = |place: &Place| {
            let tile = atlas.tile(place.square);
            tile.is_deadly(place.afloat) || tile.is_lone_base
        };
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

fn holding(input: Input) -> Going {
    Going::Under(Orders { input, command: None })
}
