//! How the ring is doing, as one station sees it.

use std::time::Duration;

use bolo_core::ids::StationId;
use bolo_core::session::Role;
use bolo_core::world::World;

use crate::health::History;
use crate::outage::NOBODY_YET;

/// The newest lap counts for this much of the mean.
const LAP_WEIGHT: f64 = 0.1;
const ACCUSATION_SHOWN: Duration = Duration::from_secs(60);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RingStatus {
    /// In the order in which the token visits them, ending with this one.
    pub order: Vec<StationStatus>,
    /// A running mean.
    pub lap: Duration,
    pub recoveries: u32,
    /// With whoever has been suspected or dropped in the last minute.
    pub last_failure: Option<String>,
    /// The ring has stopped, and is mending itself; or this station is catching up with it.
    pub reconnecting: bool,
    /// What is wrong with the serial cables, in one line that says what to check.
    pub paused: Option<String>,
    /// It is paused only because nobody has joined on the cables yet.
    pub awaits_players: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct StationStatus {
    /// Its player's, its first bot's or its own. It is made up for a station that has none.
    pub name: String,
    pub role: Role,
    pub is_here: bool,
    /// It has been suspected of misbehaving on the ring in the last minute.
    pub is_suspect: bool,
}

struct Accusation {
    text: String,
    suspects: Vec<StationId>,
    at: Duration,
}

#[derive(Default)]
pub(crate) struct Watch {
    pub(crate) me: StationId,
    order: Vec<StationId>,
    /// Those that have spoken since this station did.
    this_lap: Vec<StationId>,
    lap_began: Option<Duration>,
    accusation: Option<Accusation>,
    /// Its `order` and `awaits_players` are filled in only when it is asked for.
    pub(crate) status: RingStatus,
    pub(crate) history: History,
}

impl Watch {
    pub(crate) fn joined(&mut self, me: StationId) {
        (self.me, self.lap_began) = (me, None);
    }

    pub(crate) fn failed(&mut self, now: Duration, reason: String) {
        self.history.failed(now, reason.clone());
        self.lap_began = None;
        (self.status.reconnecting, self.status.last_failure) = (true, Some(reason));
    }

    pub(crate) fn recovered(&mut self, now: Duration) {
        self.history.recovered(now);
        self.status.reconnecting = false;
        self.status.recoveries = self.status.recoveries.saturating_add(1);
    }

    pub(crate) fn accused(&mut self, now: Duration, text: String, suspects: Vec<StationId>) {
        self.history.remark(now, text.clone());
        self.accusation = Some(Accusation { text, suspects, at: now });
    }

    pub(crate) fn heard(&mut self, now: Duration, from: StationId) {
        self.accusation.take_if(|accusation| accusation.at + ACCUSATION_SHOWN <= now);
        if !self.this_lap.contains(&from) {
            self.this_lap.push(from);
        }
        if from != self.me {
            return;
        }
        // A station that keeps the token hears itself twice running, which is no lap.
        let is_a_lap = self.this_lap.len() > 1 || self.order.len() <= 1;
        let speakers = std::mem::take(&mut self.this_lap);
        if is_a_lap {
            self.order = speakers;
            if let Some(lap) = self.lap_began.replace(now).map(|began| now.saturating_sub(began)) {
                self.history.lapped(now, lap);
                let mean = Some(self.status.lap).filter(|mean| !mean.is_zero()).unwrap_or(lap);
                self.status.lap = mean.mul_f64(1.0 - LAP_WEIGHT) + lap.mul_f64(LAP_WEIGHT);
            }
        }
    }

    pub(crate) fn roster(&mut self, members: &[StationId]) {
        if let Some(accusation) = &mut self.accusation {
            accusation.suspects.retain(|station| members.contains(station));
        }
        self.order.retain(|station| members.contains(station));
        self.this_lap.retain(|station| members.contains(station));
    }

    pub(crate) fn status(&self, world: Option<&World>) -> RingStatus {
        let describe = |&id: &StationId| StationStatus {
            name: name_of(id, world),
            role: (world.into_iter().flat_map(World::onlookers))
                .find(|onlooker| onlooker.station == id)
                .map_or(Role::Player, |onlooker| onlooker.role),
            is_here: id == self.me,
            is_suspect: self.accusation.as_ref().is_some_and(|it| it.suspects.contains(&id)),
        };
        let accusation = self.accusation.iter().map(|accusation| accusation.text.clone());
        let trouble = accusation.chain(self.status.last_failure.clone());
        RingStatus {
            last_failure: trouble.reduce(|accusation, failure| format!("{accusation}; {failure}")),
            order: self.order.iter().map(describe).collect(),
            awaits_players: self.status.paused.as_deref() == Some(NOBODY_YET),
            ..self.status.clone()
        }
    }
}

pub(crate) fn name_of(id: StationId, world: Option<&World>) -> String {
    let name = world.and_then(|world| world.name_at(id));
    name.map_or_else(|| format!("Station {}", id.index() + 1), ToString::to_string)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suspects_are_shown_for_a_minute_and_stay_in_the_history() {
        let mut watch = Watch::default();
        let [me, other] = [0, 1].map(|index| StationId::new(index).unwrap());
        watch.failed(Duration::ZERO, "altered".into());
        watch.accused(Duration::ZERO, "Ann did it".into(), vec![other]);
        let mut shown_at = |now| {
            [other, me].into_iter().for_each(|from| watch.heard(now, from));
            let status = watch.status(None);
            (status.last_failure.unwrap(), [0, 1].map(|index| status.order[index].is_suspect))
        };
        assert_eq!(shown_at(Duration::ZERO), ("Ann did it; altered".into(), [true, false]));
        assert_eq!(shown_at(ACCUSATION_SHOWN), ("altered".into(), [false, false]));
        assert_eq!((watch.history.failures.len(), watch.history.failure_count), (2, 1));
    }

    #[test]
    fn the_order_and_the_lap_come_from_who_speaks_when() {
        let mut watch = Watch::default();
        let id = |index| StationId::new(index).unwrap();
        watch.joined(id(1));
        for (step, from) in (0..).zip([2, 0, 1, 1, 2, 2, 0, 1]) {
            watch.heard(Duration::from_millis(10 * step), id(from));
        }
        let status = watch.status(None);
        let names: Vec<_> = status.order.iter().map(|it| (&*it.name, it.is_here)).collect();
        assert_eq!(names, [("Station 3", false), ("Station 1", false), ("Station 2", true)]);
        assert_eq!(status.lap.as_secs_f32(), 0.05);
    }
}
