//! The one adapter between a game and a ring. The program, the simulator, the tests and the
//! benchmarks all run it. It reads no clock: time is passed in.

mod history;
mod isolation;
mod stats;
mod status;

use std::time::Duration;

pub use history::{Incident, IncidentKind, LapTimes, RingHistory};
use isolation::IsolationDetector;
use ringnet::{Application, Outage, Precedence, Turn};
pub use stats::RingStats;
pub use status::{RingStatus, StationStatus};

use crate::event::GameEvent;
use crate::event::{CableFault, LeaveReason, Misconduct, StationName};
use crate::ids::StationId;
use crate::session::{Outgoing, Session};
use crate::world::{Expulsion, World};

/// How a [`Peer`] behaves where stations differ.
#[derive(Clone, Copy, Debug, Default)]
pub struct PeerConfig {
    /// The ring is of serial cables, which cannot close over a station that goes.
    pub is_serial: bool,
    pub leaves_when_over: bool,
}

/// A [`Session`] as an application on a ring.
pub struct Peer {
    session: Session,
    config: PeerConfig,
    stats: RingStats,
    isolation: IsolationDetector,
    /// The time that the session has been advanced to.
    clock: Duration,
    /// The player of a local game has stopped the clock.
    is_paused: bool,
    has_joined: bool,
    /// It has founded a ring that nobody else has been on.
    awaits_players: bool,
    /// Held back until the station has been let in.
    pending_ready: Option<GameEvent>,
    expulsion: Option<Expulsion>,
}

impl Peer {
    pub fn new(session: Session, config: PeerConfig) -> Self {
        Self {
            session,
            config,
            stats: RingStats::default(),
            isolation: IsolationDetector::default(),
            clock: Duration::ZERO,
            is_paused: false,
            has_joined: false,
            awaits_players: false,
            pending_ready: None,
            expulsion: None,
        }
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn session_mut(&mut self) -> &mut Session {
        &mut self.session
    }

    pub fn stats(&self) -> &RingStats {
        &self.stats
    }

    pub fn status(&self, now: Duration) -> RingStatus {
        RingStatus::of(self, now)
    }

    /// Whether the round is over, and ended while this station was cut off from the others.
    pub fn ended_alone(&self) -> bool {
        self.isolation.ended_alone()
    }

    /// Why this station was put out or turned away, if it was.
    pub fn expulsion(&self) -> Option<Expulsion> {
        self.expulsion
    }

    /// Moves the game on. The frame loop and the token both call this, so neither waits for the
    /// other.
    pub fn advance_to(&mut self, now: Duration) {
        let elapsed = now.saturating_sub(self.clock);
        self.clock += elapsed;
        if !self.is_paused {
            self.session.advance(elapsed);
        }
    }

    /// Stops or restarts the game's clock. It is for a ring of one.
    pub fn set_paused(&mut self, now: Duration, is_paused: bool) {
        self.advance_to(now);
        self.is_paused = is_paused;
    }

    /// Takes a turn, and gives the packet without sending it. The sizes are those of a [`Turn`].
    pub fn next_packet(
        &mut self,
        now: Duration,
        room_bytes: usize,
        spare_bytes: usize,
    ) -> Outgoing {
        self.advance_to(now);
        self.stats.on_turn();
        self.session.next_packet(room_bytes, spare_bytes)
    }

    /// What has happened since the last call, in order.
    pub fn take_events(&mut self) -> Vec<GameEvent> {
        let mut events = Vec::from_iter(self.take_ready());
        for mut event in self.session.take_events() {
            match &mut event {
                GameEvent::Ready { .. } => {
                    self.pending_ready = Some(event);
                    events.extend(self.take_ready());
                    continue;
                }
                GameEvent::Leaving(LeaveReason::PutOut { why, is_relaying, .. }) => {
                    (self.expulsion, *is_relaying) = (Some(*why), self.config.is_serial);
                }
                GameEvent::GameOver(result) => {
                    result.was_alone = self.isolation.ended_alone();
                    if self.config.leaves_when_over {
                        self.session.quit();
                    }
                }
                _ => {}
            }
            events.push(event);
        }
        events
    }

    /// Whether the driver should now take the station off the ring. Ask after
    /// [`Self::take_events`]. One that is put out of a serial ring stays to relay the others' bytes.
    pub fn should_leave(&self) -> bool {
        let is_done =
            || self.config.leaves_when_over && self.session.world().is_some_and(World::is_over);
        let is_relaying = self.config.is_serial && self.expulsion.is_some() && !is_done();
        self.session.has_quit() && !is_relaying
    }

    fn take_ready(&mut self) -> Option<GameEvent> {
        let world = self.session.world()?;
        self.pending_ready.take_if(|_| self.session.is_admitted() || world.is_over())
    }

    fn on_joined(&mut self, me: StationId, members: &[StationId], is_founder: bool) {
        self.stats.on_joined(me, members);
        let is_first_time = !std::mem::replace(&mut self.has_joined, true);
        let has_found_game = std::mem::replace(&mut self.awaits_players, is_founder);
        self.session.push_event(has_found_game.then_some(GameEvent::GameFound));
        if has_found_game && self.config.is_serial {
            // Nothing was played in the game that it had offered.
            self.session.bring_bots_again();
        } else if !is_first_time {
            self.isolation.on_rejoining(self.session.world());
        }
        self.session.joined(me, members, is_founder);
    }

    fn on_packet(&mut self, now: Duration, from: StationId, payload: &[u8]) {
        // Catch up first, or the time that the packet moves the clock on by is counted twice.
        if !payload.is_empty() {
            self.advance_to(now);
        }
        self.stats.on_packet(now, from);
        self.session.deliver(from, payload);
        if let Some(displaced) = self.session.take_displaced() {
            self.isolation.on_rejoining(Some(&displaced));
        }
        let is_news = !payload.is_empty() && !self.session.has_better_world();
        let world = self.session.world().filter(|_| is_news);
        let event = world.and_then(|it| self.isolation.on_packet(now, it, self.stats.me()));
        self.session.push_event(event);
    }

    fn on_outage(&mut self, now: Duration, outage: Outage) {
        self.advance_to(now);
        self.session.pause();
        let fault = CableFault::new(outage, self.session.world(), self.awaits_players);
        self.stats.on_cable_fault(fault.clone());
        if outage != Outage::Checking {
            self.session.push_event(GameEvent::CableFault(fault));
        }
    }

    fn on_misconduct(&mut self, now: Duration, misconduct: Misconduct) {
        self.stats.on_misconduct(now, misconduct.clone());
        self.session.push_event(GameEvent::Misconduct(misconduct));
    }

    fn name_of(&self, station: ringnet::StationId) -> StationName {
        StationName::new(station.into(), self.session.world())
    }
}

impl Application for Peer {
    fn event(&mut self, now: Duration, event: ringnet::Event<'_>) {
        use ringnet::Event;
        let ids = |members: &[ringnet::StationId]| -> Vec<StationId> {
            members.iter().map(|&id| id.into()).collect()
        };
        match event {
            Event::Joined { me, members, founder } => {
                self.on_joined(me.into(), &ids(members), founder);
            }
            Event::Roster { members } => {
                let members = ids(members);
                self.awaits_players = false;
                self.stats.on_roster(&members);
                self.session.roster(&members);
            }
            Event::Packet { from, payload } => self.on_packet(now, from.into(), payload),
            Event::Failure { reason } => {
                self.stats.on_failure(now, reason);
                self.isolation.on_failure(self.session.world(), self.stats.me());
                self.session.push_event(GameEvent::RingFailed(reason));
            }
            Event::Recovered => {
                self.stats.on_recovery(now);
                self.session
                    .push_event(GameEvent::RingRecovered { stations: self.stats.stations() });
                let event = self.isolation.on_recovery(now, self.session.world(), self.stats.me());
                self.session.push_event(event);
            }
            Event::Suspected { offence, suspects } => {
                let suspects = suspects.iter().map(|&id| self.name_of(id)).collect();
                self.on_misconduct(now, Misconduct::Suspected { suspects, offence });
            }
            Event::Dropped { station, offence } => {
                let station = self.name_of(station);
                let is_here = station.id == self.stats.me();
                self.on_misconduct(now, Misconduct::Dropped { station, offence, is_here });
            }
            Event::Outage(outage) => self.on_outage(now, outage),
            other => debug_assert!(false, "ringnet has a new event: {other:?}"),
        }
    }

    fn turn(&mut self, now: Duration, turn: &mut Turn) {
        self.next_packet(now, turn.room(), turn.spare_per_lap()).send(turn);
    }

    fn unwelcome(&self, station: ringnet::StationId) -> bool {
        // Serial cables pass through it whatever is decided, and the world ignores it.
        !self.config.is_serial && self.session.is_unwelcome(station.into())
    }

    fn is_ready(&self) -> bool {
        self.session.world().is_some()
    }

    fn rank(&self) -> Option<Vec<u8>> {
        self.session.partial_world().map(World::rank)
    }

    fn compare_rank(&self, theirs: &[u8]) -> Precedence {
        self.session.partial_world().map_or(Precedence::Behind, |it| it.compare_rank(theirs))
    }
}

impl Outgoing {
    pub fn send(&self, turn: &mut Turn) {
        turn.send(&self.payload);
        if self.keep_token {
            turn.keep_token();
        }
    }
}

impl From<ringnet::StationId> for StationId {
    fn from(id: ringnet::StationId) -> Self {
        const _: () = assert!(ringnet::MAX_STATIONS == StationId::COUNT);
        Self::new(id.index()).unwrap_or_default()
    }
}
