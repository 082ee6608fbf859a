//! Finding a route, and knowing when it will no longer do.

use super::atlas::Atlas;
use super::cost::Place;
use super::route::Route;
use super::search::Progress;
use super::{Goal, Traveller, pioneer, time_to_face};
use crate::bot::survey::Survey;
use crate::units::{GameTime, Speed, Ticks, Wu};

/// How many places the search for a route settles in one call.
const BUDGET: usize = 1500;
/// How long a route is trusted.
const RETHINK: Ticks = Ticks::seconds(8.0);

/// What a route is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Quest {
    Goal(Goal),
    /// Trees, for the boat that the way to the goal needs.
    Timber,
}

pub(super) struct Trip {
    pub quest: Quest,
    pub route: Route,
    rethink_at: GameTime,
    /// That of the atlas when the route was last checked.
    edition: u32,
    pub needs_boat: bool,
}

impl Traveller {
    /// Keeps the route fit for `quest`, and says whether there may be one.
    pub(super) fn plan(&mut self, survey: &Survey, quest: Quest) -> bool {
        let (atlas, now) = (&self.atlas, survey.now());
        self.trip.take_if(|trip| !trip.route.keep_up(survey) || !trip.is_passable(survey, atlas));
        let is_valid = |trip: &Trip| trip.quest == quest && now < trip.rethink_at;
        if self.trip.as_ref().is_some_and(is_valid) || !atlas.is_complete() {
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
        self.search.count_first_turn(|square| time_to_face(survey, square));
        self.searching = Some(quest);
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
