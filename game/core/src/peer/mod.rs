//! The one adapter between a game and a ring. The program, the simulator, the tests and the
//! benchmarks all run it. It reads no clock: time is passed in.

mod history;
mod isolation;
mod stats;
mod status;
mod step_off;

use std::time::Duration;

pub use history::{Incident, IncidentKind, LapTimes, RingHistory};
use isolation::IsolationDetector;
use ringnet::{Application, Outage, Precedence, Reason, StreamAction, StreamEvent, StreamId, Turn};
pub use stats::RingStats;
pub use status::{RingStatus, StationStatus};
use step_off::StepOffRule;

use crate::event::GameEvent;
use crate::event::{CableFault, LeaveReason, LinkKind, Misconduct, StationName};
use crate::ids::StationId;
use crate::remote::{Down, Flush};
use crate::session::{Outgoing, Session};
use crate::world::{Expulsion, Snapshot, Version, World};

/// A remote has no token timeout to go by, and allows as many laps as the ring takes to re-form.
const LAPS_TO_WAIT: u32 = 4;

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
    step_off: StepOffRule,
    /// The time that the session has been advanced to.
    clock: Duration,
    /// The player of a local game has stopped the clock.
    is_paused: bool,
    has_joined: bool,
    /// It has founded a ring that nobody else has been on.
    awaits_players: bool,
    /// Its place in the order when, as a remote with no gateway, it founded the ring that it is on.
    refounded_at: Option<u64>,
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
            step_off: StepOffRule::default(),
            clock: Duration::ZERO,
            is_paused: false,
            has_joined: false,
            awaits_players: false,
            refounded_at: None,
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

    pub fn is_serial(&self) -> bool {
        self.config.is_serial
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

    /// Takes that of a [`Turn`], by which play stops when no more come.
    pub fn set_token_timeout(&mut self, timeout: Duration) {
        // A ring that takes in a newcomer goes round several times with no turns.
        self.session.set_ring_timeout(timeout + 2 * self.stats.mean_lap());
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
        self.step_off.on_turn(now, &self.stats, &self.session);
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
        let is_in = self.session.is_admitted() && !self.session.awaits_seats();
        self.pending_ready.take_if(|_| is_in || world.is_over())
    }

    fn on_joined(&mut self, now: Duration, me: StationId, members: &[StationId], is_founder: bool) {
        self.stats.on_joined(me, members);
        self.step_off.on_roster();
        let is_first_time = !std::mem::replace(&mut self.has_joined, true);
        self.refounded_at = None;
        if is_founder && !is_first_time && !self.config.is_serial {
            // It was a remote, or was to be one, and has found no gateway.
            self.awaits_players = false;
            self.session.joined(me, members, is_founder);
            self.session.revive_previous_world();
            self.refounded_at = self.session.world().map(World::seq);
            return self.on_recovered(now);
        }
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
        if self.session.link() == LinkKind::Ring {
            self.stats.on_packet(now, from);
        }
        self.session.deliver(from, payload);
        if let Some(displaced) = self.session.take_displaced() {
            self.isolation.on_rejoining(Some(&displaced));
        }
        let is_news = !payload.is_empty() && !self.session.has_better_world();
        let world = self.session.world().filter(|_| is_news);
        let event = world.and_then(|it| self.isolation.on_packet(now, it, self.stats.me()));
        self.session.push_event(event);
    }

    fn on_failure(&mut self, now: Duration, reason: Reason) {
        self.stats.on_failure(now, reason);
        self.isolation.on_failure(self.session.world(), self.stats.me());
        self.session.push_event(GameEvent::RingFailed(reason));
    }

    fn on_recovered(&mut self, now: Duration) {
        if self.stats.is_stopped() {
            self.stats.on_recovery(now);
            self.session.push_event(GameEvent::RingRecovered { stations: self.stats.stations() });
            let event = self.isolation.on_recovery(now, self.session.world(), self.stats.me());
            self.session.push_event(event);
        }
    }

    /// Takes what this remote's gateway has sent, unless it gives that gateway up part of the way.
    fn on_flush(&mut self, now: Duration, stream: StreamId, Flush { laps, items }: Flush) {
        self.stats.on_reported_laps(now, laps.0);
        self.session.set_ring_timeout(
            LAPS_TO_WAIT * self.stats.mean_lap() + self.session.round_trip().unwrap_or_default(),
        );
        self.session.play_on();
        for item in items {
            let Some(uplink) = self.session.uplink_on(stream) else { return };
            match item {
                Down::Welcome { me, ring, world } => {
                    match Snapshot::read(&world, Version::LATEST) {
                        Ok(replica)
                            if replica.world().is_remote(me) && ring.len() < StationId::COUNT =>
                        {
                            self.isolation.on_welcome(self.session.world(), replica.world());
                            self.stats.on_joined(me, &ring);
                            self.stats.on_reported_ring(&ring);
                            self.session.welcomed(me, &ring, replica);
                            self.on_recovered(now);
                        }
                        _ => uplink.close(),
                    }
                }
                Down::Dropped { why } => {
                    uplink.close();
                    let remote = StationName::new(self.stats.me(), self.session.world());
                    self.session.push_event(GameEvent::RemoteDropped {
                        remote,
                        why,
                        is_here: true,
                    });
                }
                _ if !uplink.is_served() => {}
                Down::Answer { count } => uplink.on_answer(count.0 as usize),
                Down::Packet { from, payload } if from != self.stats.me() => {
                    self.on_packet(now, from, &payload)
                }
                Down::Roster { ring }
                    if ring.len() < StationId::COUNT && !ring.contains(&self.stats.me()) =>
                {
                    self.stats.on_reported_ring(&ring);
                    self.session.roster(&ring);
                }
                // Its number has gone to a station on the ring.
                Down::Packet { .. } | Down::Roster { .. } => uplink.close(),
            }
        }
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
                self.on_joined(now, me.into(), &ids(members), founder);
            }
            Event::Roster { members } => {
                let members = ids(members);
                self.awaits_players = false;
                self.stats.on_roster(&members);
                self.step_off.on_roster();
                let before = self.session.members().members;
                self.session.roster(&members);
                self.stats.on_members_changed(before, &self.session.members().members);
            }
            Event::Packet { from, payload } => self.on_packet(now, from.into(), payload),
            Event::Failure { reason } => self.on_failure(now, reason),
            Event::Recovered => self.on_recovered(now),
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
        self.set_token_timeout(turn.timeout());
        self.next_packet(now, turn.room(), turn.spare_per_lap()).send(turn);
    }

    fn is_gateway(&self) -> bool {
        self.session.is_gateway()
    }

    fn stream(&mut self, now: Duration, event: StreamEvent<'_>) {
        self.advance_to(now);
        let had_gateway = self.session.has_gateway();
        match event {
            StreamEvent::RemoteOpened(stream) => self.session.on_remote_opened(stream),
            StreamEvent::GatewayOpened(stream) => {
                (self.has_joined, self.awaits_players) = (true, false);
                self.session.on_gateway_opened(stream);
            }
            StreamEvent::Bytes(stream, bytes) => {
                self.session.on_stream_bytes(stream, bytes);
                while let Some(flush) =
                    self.session.uplink_on(stream).and_then(|it| it.next_flush())
                {
                    self.on_flush(now, stream, flush);
                }
            }
            StreamEvent::Closed(stream) | StreamEvent::GatewayLeft(stream) => {
                self.session.on_stream_closed(stream)
            }
            StreamEvent::RoundTrip(mean) => self.session.on_round_trip(mean),
            StreamEvent::Tick => self.session.send_requests(self.stats.mean_lap()),
        }
        // One that has been put out expects its gateway to hang up.
        if had_gateway
            && !self.session.has_gateway()
            && !self.stats.is_stopped()
            && !self.session.has_quit()
        {
            self.on_failure(now, Reason::LinkClosed);
            if let StreamEvent::GatewayLeft(_) = event {
                self.isolation.on_gateway_left(self.session.world(), self.stats.me());
            }
        }
    }

    fn poll_stream(&mut self) -> Option<StreamAction> {
        let steps_off = self.step_off.take_due() && !self.config.is_serial;
        steps_off.then_some(StreamAction::StepOff).or_else(|| self.session.poll_stream())
    }

    fn unwelcome(&self, station: ringnet::StationId) -> bool {
        // Serial cables pass through it whatever is decided, and the world ignores it.
        !self.config.is_serial && self.session.is_unwelcome(station.into())
    }

    fn is_ready(&self) -> bool {
        self.session.world().is_some()
    }

    fn rank(&self) -> Option<Vec<u8>> {
        self.session.partial_world().map(|world| world.rank(self.refounded_at))
    }

    fn compare_rank(&self, theirs: &[u8]) -> Precedence {
        let world = self.session.partial_world();
        world.map_or(Precedence::Behind, |it| it.compare_rank(self.refounded_at, theirs))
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
