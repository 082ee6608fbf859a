//! Each station's round trip, as it has told the others. None of it is in the world.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::event::Route;
use crate::ids::StationId;
use crate::units::Ticks;
use crate::wire::{Millis, Opcode};
use crate::world::World;

/// It is said again after this long, for newcomers.
const REPEAT_INTERVAL: Duration = Duration::from_secs(4);
/// Or sooner, if it has changed by a fifth and by this much.
const LEAST_CHANGE: Duration = Duration::from_millis(2);
/// A builder waits no longer than this for a remote that may keep a mine.
const MOST_KEEPER_DELAY: Ticks = Ticks::seconds(1.0);
/// For the remote's next batch, and for its gateway's next turn.
const KEEPER_MARGIN: Ticks = Ticks(3.0);

#[derive(Default)]
pub(crate) struct Delays {
    measured: Option<Duration>,
    /// What this station last said, and how long ago.
    said: Option<(Duration, Duration)>,
    heard: BTreeMap<StationId, Duration>,
    own_route: Option<Route>,
    routes: BTreeMap<StationId, Route>,
}

impl Delays {
    pub(crate) fn own(&self) -> Option<Duration> {
        self.measured
    }

    pub(crate) fn of(&self, station: StationId) -> Option<Duration> {
        self.heard.get(&station).copied()
    }

    pub(crate) fn own_route(&self) -> Option<Route> {
        self.own_route
    }

    pub(crate) fn route_of(&self, station: StationId) -> Option<Route> {
        self.routes.get(&station).copied()
    }

    pub(crate) fn set_route(&mut self, route: Route) {
        if self.own_route.replace(route) != Some(route) {
            self.say_again();
        }
    }

    pub(crate) fn on_measured(&mut self, round_trip: Duration) {
        self.measured = Some(round_trip);
    }

    /// This station has another number, or another link.
    pub(crate) fn say_again(&mut self) {
        self.said = None;
    }

    pub(crate) fn advance(&mut self, elapsed: Duration) {
        if let Some((_, ago)) = &mut self.said {
            *ago = ago.saturating_add(elapsed);
        }
    }

    pub(crate) fn next_opcodes(&mut self) -> impl Iterator<Item = Opcode> + use<> {
        let delay = self.next_delay();
        let route = self.own_route.filter(|_| delay.is_some()).map(|route| Opcode::Route { route });
        delay.into_iter().chain(route)
    }

    fn next_delay(&mut self) -> Option<Opcode> {
        let now = self.measured?;
        let is_due = self.said.is_none_or(|(then, ago)| {
            ago >= REPEAT_INTERVAL || now.abs_diff(then) >= LEAST_CHANGE.max(then / 5)
        });
        is_due.then(|| {
            self.said = Some((now, Duration::ZERO));
            Opcode::Delay { round_trip: Millis::of(now.into()) }
        })
    }

    pub(crate) fn on_opcode(&mut self, from: StationId, opcode: &Opcode) {
        match *opcode {
            Opcode::Delay { round_trip } => {
                self.heard.insert(from, Duration::from_millis(round_trip.0.into()));
            }
            // The number may have been another's.
            Opcode::Identify { .. } => _ = (self.heard.remove(&from), self.routes.remove(&from)),
            Opcode::Route { route } => _ = self.routes.insert(from, route),
            _ => {}
        }
    }

    /// How much longer than a lap the slowest other remote takes to answer, within a bound.
    pub(crate) fn keeper_delay(&self, world: &World, me: StationId) -> Ticks {
        let keepers = world.remotes().filter(|&it| it != me && world.may_act(it));
        let slowest = keepers.map(|it| self.of(it).unwrap_or_default()).max();
        slowest.map_or(Ticks::ZERO, |it| (Ticks::from(it) + KEEPER_MARGIN).min(MOST_KEEPER_DELAY))
    }
}
