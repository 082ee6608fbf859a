//! The check that the right world survives a split: no station gives one up for another that has been
//! played much less. It keeps its own count of play, and asks the game's ranking nothing.

use std::time::Duration;

use bolo_core::scene::ViewOptions;
use bolo_core::session::Session;

/// Longer gaps in the game's clock are stalls.
const LONGEST_STEP: Duration = Duration::from_secs(1);
/// For each seat: the lead that counts as a tie, and what can be played while a station moves over.
const TOLERANCE: Duration = Duration::from_secs(8);

/// Seats in play, or the time that they have been played: people's, and bots'.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct BySeatKind<T> {
    people: T,
    bots: T,
}

/// The play that has led to one place in the order.
#[derive(Clone, Copy, Debug, Default)]
pub struct PlayCount {
    time: BySeatKind<Duration>,
    seats: BySeatKind<u32>,
    /// How often everyone with the world had gone, so that an older one was taken up.
    revivals: u32,
}

/// Follows one station's world.
#[derive(Default)]
pub struct SurvivalChecker {
    /// `None` while it has no world, or has yet to hear how much that has been played.
    play: Option<PlayCount>,
    given_up: Option<PlayCount>,
    clock: Option<Duration>,
    /// The seats are to be counted again, though their number may be the same.
    has_new_roster: bool,
    /// Whether another station had a world with more play, when this one left its ring.
    was_outplayed: bool,
}

/// A world that was given up, and the one that it was given up for.
#[derive(Debug)]
pub struct WorldSwitch {
    lost: PlayCount,
    kept: PlayCount,
    /// Some world had more play when the station left its ring. If that is not the one that it came
    /// to, that one went out of reach on the way.
    pub was_outplayed: bool,
}

impl PlayCount {
    /// Whether it is ahead by more than a station on the same ring could be.
    fn leads(&self, other: &Self) -> bool {
        let lead = LONGEST_STEP * (other.seats.people + other.seats.bots).max(1);
        let has_only_bots = self.time.people.is_zero() && other.time.people.is_zero();
        self.time.people > other.time.people + lead
            || has_only_bots && self.time.bots > other.time.bots + lead
    }
}

impl WorldSwitch {
    /// How much more the world that was given up had been played, if that is too much.
    pub fn wrongly_lost(&self) -> Option<Duration> {
        let (lost, kept) = (self.lost, self.kept);
        let excess = |lost: Duration, kept: Duration, seats: u32| {
            lost.checked_sub(kept).filter(|&lead| lead > TOLERANCE * seats.max(1))
        };
        let by_people = excess(lost.time.people, kept.time.people, lost.seats.people);
        let has_only_bots =
            lost.time.people.is_zero() && kept.time.people.is_zero() && kept.seats.people == 0;
        let by_bots =
            excess(lost.time.bots, kept.time.bots, lost.seats.bots).filter(|_| has_only_bots);
        by_people.or(by_bots).filter(|_| kept.revivals <= lost.revivals)
    }
}

impl SurvivalChecker {
    pub fn play(&self) -> Option<PlayCount> {
        self.play
    }

    /// Called as the station leaves its ring for another, with the play of every station's world.
    pub fn on_leaving<'a>(&mut self, mut worlds: impl Iterator<Item = &'a PlayCount>) {
        if let Some(play) = self.play {
            self.was_outplayed = worlds.any(|other| other.leads(&play));
        }
    }

    pub fn on_roster(&mut self) {
        self.has_new_roster = true;
    }

    pub fn on_joined(&mut self, is_founder: bool) {
        self.given_up = self.play.or(self.given_up);
        (self.play, self.clock) = (is_founder.then(PlayCount::default), None);
    }

    /// Called if the station has come by a world in its own turn, which is how one is revived.
    pub fn on_revival(&mut self) {
        let older = self.given_up.take().unwrap_or_default();
        self.play = Some(PlayCount { revivals: older.revivals + 1, ..older });
    }

    /// Called after each packet that is not empty, with the play that its sender had counted.
    pub fn on_packet(
        &mut self,
        session: &Session,
        senders: Option<PlayCount>,
    ) -> Option<WorldSwitch> {
        let Some(world) = session.world() else {
            (self.given_up, self.clock) = (self.play.take().or(self.given_up), None);
            return None;
        };
        let before = self.clock.replace(world.played()).unwrap_or(world.played());
        let step = Some(world.played().saturating_sub(before)).filter(|&it| it <= LONGEST_STEP);
        // The sender's count is taken, so that all on one ring have the same.
        let mut play = senders.or(self.play)?;
        play.time.people += step.unwrap_or_default() * play.seats.people;
        play.time.bots += step.unwrap_or_default() * play.seats.bots;
        if std::mem::take(&mut self.has_new_roster)
            || play.seats.people + play.seats.bots != world.players_present() as u32
        {
            let players = session.overview(ViewOptions::default()).players;
            let count =
                |is_bot| players.iter().filter(|it| it.connected && it.is_bot == is_bot).count();
            play.seats = BySeatKind { people: count(false) as u32, bots: count(true) as u32 };
        }
        self.play = Some(play);
        let lost = self.given_up.take()?;
        Some(WorldSwitch {
            lost,
            kept: play,
            was_outplayed: std::mem::take(&mut self.was_outplayed),
        })
    }
}
