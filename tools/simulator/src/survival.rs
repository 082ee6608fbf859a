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
}

/// Follows one station's world.
#[derive(Default)]
pub struct SurvivalChecker {
    /// `None` while it has no world, or has yet to hear how much that has been played.
    play: Option<PlayCount>,
    /// Every world that it has given up, with its time played.
    given_up: Vec<(Duration, PlayCount)>,
    /// How many of those were given up before it was last let into a world.
    checked: usize,
    /// How long its world has been played.
    clock: Option<Duration>,
    /// The seats are to be counted again, though their number may be the same.
    has_new_roster: bool,
    revivals: u32,
}

/// The most played world that was given up, and the one that the station came to.
#[derive(Debug)]
pub struct WorldSwitch {
    lost: PlayCount,
    kept: PlayCount,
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
        by_people.or(by_bots)
    }
}

impl SurvivalChecker {
    pub fn play(&self) -> Option<PlayCount> {
        self.play
    }

    pub fn on_roster(&mut self) {
        self.has_new_roster = true;
    }

    pub fn on_joined(&mut self, starts_game: bool) {
        self.give_up();
        self.play = starts_game.then(PlayCount::default);
    }

    /// A remote hears no sender's count, so its worlds are not checked.
    pub fn on_remote(&mut self) {
        *self = Self { revivals: self.revivals, ..Self::default() };
    }

    /// Takes back the count of a world that the session has revived. Called after its turns.
    pub fn follow_revival(&mut self, session: &Session) -> bool {
        if std::mem::replace(&mut self.revivals, session.revivals()) == self.revivals {
            return false;
        }
        self.give_up();
        self.clock = session.world().map(|world| world.played());
        let older = self.given_up.iter().rfind(|&&(played, _)| Some(played) == self.clock);
        self.play = older.map(|&(_, play)| play);
        self.has_new_roster = true;
        true
    }

    fn give_up(&mut self) {
        self.given_up.extend(self.clock.take().zip(self.play.take()));
    }

    /// Called after each packet that is not empty, with the play that its sender had counted.
    pub fn on_packet(
        &mut self,
        session: &Session,
        senders: Option<PlayCount>,
    ) -> Option<WorldSwitch> {
        if self.follow_revival(session) {
            return None;
        }
        let Some(world) = session.world() else {
            self.give_up();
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
        if !session.is_admitted() {
            return None;
        }
        let checked = std::mem::replace(&mut self.checked, self.given_up.len());
        let given_up = self.given_up[checked..].iter().map(|&(_, play)| play);
        let lost = given_up.max_by_key(|play| (play.time.people, play.time.bots))?;
        Some(WorldSwitch { lost, kept: play })
    }
}
