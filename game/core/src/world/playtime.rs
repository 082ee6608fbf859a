//! How long seats have been played, which decides the world that survives a split.

use std::time::Duration;

use super::World;
use crate::identity::Fingerprint;
use crate::ids::SeatId;

/// A packet that moves the clock on by more than this follows a stall, in which nobody played.
const LONGEST_STEP: Duration = Duration::from_secs(1);
/// Twice what can be seated at once. The time of those who left before them is kept as one sum.
pub(super) const MOST_PLAYERS: usize = 2 * SeatId::COUNT;

/// Milliseconds, added up over seats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct SeatTime {
    pub(super) people: u64,
    pub(super) bots: u64,
}

impl SeatTime {
    fn plus(self, other: Self) -> Self {
        let people = self.people.saturating_add(other.people);
        Self { people, bots: self.bots.saturating_add(other.bots) }
    }
}

/// The play in a world and in the rounds before it. It is kept by key, so that a banned player's
/// can be left out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Playtime {
    /// The first round's id, which names the game through all its rounds.
    pub(super) series: u64,
    /// In the order that they first played.
    pub(super) players: Vec<(Fingerprint, SeatTime)>,
    pub(super) others: SeatTime,
}

impl Playtime {
    pub(super) fn total(&self) -> SeatTime {
        self.players.iter().fold(self.others, |sum, &(_, time)| sum.plus(time))
    }

    pub(super) fn has_played(&self, key: Fingerprint) -> bool {
        self.of(key).is_some()
    }

    fn of(&self, key: Fingerprint) -> Option<SeatTime> {
        self.players.iter().find(|(player, _)| *player == key).map(|&(_, time)| time)
    }

    /// The most that any one player has played here and not in `other`, or failing that any one
    /// player's bots together.
    pub(crate) fn missing_from(&self, other: &Self) -> Duration {
        let most = |time: fn(SeatTime) -> u64| {
            let other_time = |key| match other.of(key).filter(|_| self.series == other.series) {
                Some(played) => time(played),
                // It may have been added to these.
                None if self.series == other.series => time(other.others),
                None => 0,
            };
            let gaps =
                self.players.iter().map(|&(key, it)| time(it).saturating_sub(other_time(key)));
            gaps.max().filter(|&gap| gap > 0)
        };
        Duration::from_millis(most(|it| it.people).or(most(|it| it.bots)).unwrap_or_default())
    }

    /// Whether `later` is this game, with all the play that this has.
    pub(crate) fn leads_to(&self, later: &Self) -> bool {
        let (ours, theirs) = (self.total(), later.total());
        self.series == later.series
            && ours.people <= theirs.people
            && ours.bots <= theirs.bots
            && self.missing_from(later).is_zero()
    }
}

impl World {
    pub(crate) fn playtime(&self) -> &Playtime {
        &self.participants.playtime
    }

    /// The same for all the rounds of one game.
    pub(crate) fn series(&self) -> u64 {
        self.playtime().series
    }

    /// Called as the clock moves, with how much of that was play.
    pub(super) fn count_playtime(&mut self, step: Duration) {
        if step.is_zero() || step > LONGEST_STEP {
            return;
        }
        let (playtime, millis) = (&mut self.participants.playtime, step.as_millis() as u64);
        let seats = || self.header.seats.iter().flatten();
        let mut last_found = 0;
        for seat in seats().filter(|seat| seat.station().is_some()) {
            let (people, bots) = if seat.occupant.is_bot { (0, millis) } else { (millis, 0) };
            let (key, time) = (seat.occupant.key, SeatTime { people, bots });
            // This runs with every packet, and players are mostly in the order of their seats.
            let (passed, ahead) = playtime.players.split_at_mut(last_found);
            let places = (last_found..).zip(ahead).chain((0..).zip(passed));
            match places.map(|(place, it)| (place, it.0, &mut it.1)).find(|it| it.1 == key) {
                Some((place, _, total)) => (last_found, *total) = (place, total.plus(time)),
                None => playtime.players.push((key, time)),
            }
        }
        let has_left = |&(key, _): &(Fingerprint, _)| seats().all(|seat| seat.occupant.key != key);
        while playtime.players.len() > MOST_PLAYERS
            && let Some(earliest) = playtime.players.iter().position(has_left)
        {
            playtime.others = playtime.others.plus(playtime.players.remove(earliest).1);
        }
    }
}
