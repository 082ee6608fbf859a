//! One place on the ring, with no I/O and no clock: frames and the time go in, bytes come out.
//!
//! A station receives from one predecessor and sends to one successor, and does not know who they
//! are. It is either running ([`token`]) or helping to re-form the ring ([`membership`]). Its parts
//! own their state and return what they find, and [`Station`] acts on that. All that concerns
//! misbehaviour is in the [`watchdog`].

mod control;
mod counter;
mod history;
mod membership;
mod output;
mod ring;
#[cfg(feature = "sim")]
mod rogue;
#[cfg(test)]
mod tests;
mod timer;
mod token;
mod watchdog;

use std::time::Duration;

use control::{Ballot, Candidate, Commit, ControlMessage, Gather, decide};
pub(crate) use counter::WrappingCounter;
use history::History;
pub use history::NodeId;
use membership::{Adoption, BadCommit, BallotResponse, Forming, MAX_CANDIDATES, own_ballot};
use output::Output;
pub(crate) use ring::RingState;
use ring::Wiring;
#[cfg(feature = "sim")]
pub use rogue::Mischief;
#[cfg(feature = "sim")]
pub(crate) use rogue::Rogue;
use timer::TokenTimer;
use token::{PacketCheck, Running, Turns, is_false_straggler};
use watchdog::{Context, Watchdog, WatchdogEvent};
pub(crate) use watchdog::{EvictionCase, Notice};

use crate::link_profile::LinkProfile;
use crate::wire::{Damaged, Deframer, Frame, FrameKind};
use crate::{Application, Error, Event, Reason, StationId, Stats};

#[derive(Debug)]
enum Phase {
    Forming(Forming),
    Running(Running),
    Out(Exit),
}

/// Why a station is no longer on the ring.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    Left,
    NoRoom,
    Dropped,
}

impl Exit {
    pub fn outcome(self) -> Result<(), Error> {
        match self {
            Self::Left => Ok(()),
            Self::NoRoom => Err(Error::Full),
            Self::Dropped => Err(Error::Dropped),
        }
    }
}

/// The ring protocol for one station, on whatever links its endpoint gives it.
pub(crate) struct Station<A> {
    app: A,
    phase: Phase,
    ring: RingState,
    turns: Turns,
    timer: TokenTimer,
    watchdog: Watchdog,
    output: Output,
    /// The failure that the application has been told of and that is not yet mended.
    failure: Option<Reason>,
    /// Once asked to leave, when it stops waiting for a turn to do so in.
    leave_by: Option<Duration>,
}

impl<A: Application> Station<A> {
    /// A station with no history, waiting to be wired into a ring.
    pub fn new(node: NodeId, profile: LinkProfile, app: A) -> Self {
        Self {
            app,
            phase: Phase::Forming(Forming::idle(node, WrappingCounter::default())),
            ring: RingState::new(node, Wiring::Dialled, History::default()),
            turns: Turns::default(),
            timer: TokenTimer::new(profile),
            watchdog: Watchdog::default(),
            output: Output::default(),
            failure: None,
            leave_by: None,
        }
    }

    /// The same, on serial cables of this many bits a second.
    pub fn on_cables(node: NodeId, baud: u32, app: A) -> Self {
        let ring = RingState::new(node, Wiring::Fixed, History::default());
        Self { ring, ..Self::new(node, LinkProfile::serial(baud), app) }
    }

    /// Has a new station count rounds and entries from `origin`, and not from zero.
    #[cfg(feature = "sim")]
    pub fn count_from(&mut self, origin: WrappingCounter) {
        let history = History::starting_at(history::HistoryPosition::origin(origin), []);
        self.phase = Phase::Forming(Forming::idle(self.ring.node(), origin));
        self.ring = RingState::new(self.ring.node(), self.ring.wiring(), history);
    }

    /// Becomes a new station with no history, as if it had been restarted.
    pub fn reset(&mut self, node: NodeId) {
        self.phase = Phase::Forming(Forming::idle(node, WrappingCounter::default()));
        self.ring = RingState::new(node, self.ring.wiring(), History::default());
        self.timer = TokenTimer::new(self.timer.profile());
        (self.watchdog, self.failure, self.leave_by) = Default::default();
        self.turns.reset();
        self.output.route_to_successor();
        self.output.take();
    }

    /// Starts a history, in a ring of one.
    pub fn found(&mut self, now: Duration) {
        self.ring.found(now, &mut self.app);
        self.timer.set_stations(1);
        self.carry_on_alone(now);
    }

    /// Re-forms the ring because the successor has changed, or for the `cause` given.
    pub fn rewired(&mut self, now: Duration, cause: Option<Reason>) {
        self.output.route_to_successor();
        self.reform(now, cause);
    }

    /// Re-forms as a newcomer, until a ring takes it in or it carries on alone.
    pub fn rejoin(&mut self, now: Duration, cause: Option<Reason>) {
        self.ring.set_aside();
        self.rewired(now, cause);
    }

    /// Allows time for a ring of so many to form.
    pub fn expect(&mut self, stations: usize) {
        self.timer.expect(stations);
    }

    /// Becomes its own successor.
    pub fn carry_on_alone(&mut self, now: Duration) {
        self.output.route_to_self();
        self.ring.offer_again();
        self.reform(now, None);
        self.receive_own_output(now);
    }

    /// Leaves in place of its next turn, when nothing that it has sent is still on its way.
    pub fn leave(&mut self, now: Duration) {
        if self.ring.has_joined() {
            self.leave_by.get_or_insert(now + 2 * self.timer.timeout());
        } else {
            self.phase = Phase::Out(Exit::Left);
        }
    }

    /// Takes the next frame from the predecessor.
    pub fn receive(&mut self, now: Duration, frame: Result<Frame, Damaged>) {
        // A station that was frozen must not act on the stale frames that it finds waiting.
        self.check_timeout(now);
        self.dispatch(now, frame);
        self.with_watchdog(now, Watchdog::review);
        self.check_invariants();
    }

    /// Does what is due. To be called at the [`deadline`](Self::deadline); earlier does no harm.
    pub fn tick(&mut self, now: Duration) {
        if self.leave_by.is_some_and(|limit| limit <= now) {
            self.phase = Phase::Out(Exit::Left);
        }
        self.watchdog.tick(now);
        self.check_timeout(now);
        self.send_if_due(now);
        self.receive_own_output(now);
        self.check_invariants();
    }

    pub fn deadline(&self) -> Duration {
        let timers = [self.turn_due(), self.leave_by, self.watchdog.deadline()];
        timers.into_iter().flatten().fold(self.timer.deadline(), Duration::min)
    }

    /// The bytes for the successor.
    pub fn take_output(&mut self) -> Vec<u8> {
        self.output.take()
    }

    /// Gives the watchdog an input, and acts on the events that result.
    pub fn with_watchdog<T>(
        &mut self,
        now: Duration,
        input: impl FnOnce(&mut Watchdog, &Context<'_>) -> T,
    ) -> T {
        let context = Context {
            now,
            ring: &self.ring,
            timer: &self.timer,
            app: &self.app,
            is_running: self.is_running(),
            failure: self.failure,
        };
        let result = input(&mut self.watchdog, &context);
        while let Some(event) = self.watchdog.poll_event() {
            match event {
                WatchdogEvent::Send(message) => self.output.send_control(&message),
                WatchdogEvent::Suspected(offence, suspects) => {
                    tracing::info!(%offence, ?suspects, "a station is suspected");
                    self.app.event(now, Event::Suspected { offence, suspects: &suspects });
                }
                WatchdogEvent::Dropped(offence, station) => {
                    tracing::info!(%station, %offence, "a station was evicted");
                    self.app.event(now, Event::Dropped { station, offence });
                }
                WatchdogEvent::Reform(cause) => self.reform(now, cause),
            }
        }
        result
    }

    pub fn watchdog(&self) -> &Watchdog {
        &self.watchdog
    }

    /// For inputs that give rise to no event. The rest go through [`Self::with_watchdog`].
    pub fn watchdog_mut(&mut self) -> &mut Watchdog {
        &mut self.watchdog
    }

    pub fn app(&self) -> &A {
        &self.app
    }

    pub fn app_mut(&mut self) -> &mut A {
        &mut self.app
    }

    pub fn ring(&self) -> &RingState {
        &self.ring
    }

    pub fn timer(&self) -> &TokenTimer {
        &self.timer
    }

    pub fn expect_lap(&mut self, lap: Duration) {
        self.timer.expect_lap(lap);
    }

    pub fn is_leaving(&self) -> bool {
        self.leave_by.is_some()
    }

    pub fn exit(&self) -> Option<Exit> {
        if let Phase::Out(exit) = self.phase { Some(exit) } else { None }
    }

    pub fn is_running(&self) -> bool {
        self.running().is_some()
    }

    /// A number that changes each time the ring re-forms; `None` while it is stopped.
    pub fn generation(&self) -> Option<u64> {
        self.running().map(|running| running.generation().round.0)
    }

    /// Whether a packet from `from` will be forwarded, if it turns out to be whole.
    pub fn forwards(&self, from: StationId) -> bool {
        self.running().is_some_and(|running| from == running.speaker() && from != running.me())
    }

    /// Whether any station of its ring is known to have the application's state.
    pub fn has_state(&self) -> bool {
        self.ring.had_state() || self.app.is_ready()
    }

    /// Its history is from before a restart, and others may have gone on since.
    pub fn mark_as_behind(&mut self) {
        self.timer.mark_frozen();
    }

    /// Whether it is alone because the ring went on while it was frozen.
    pub fn fell_behind(&self) -> bool {
        self.timer.was_frozen() && self.ring.roster().len() == 1
    }

    pub fn failure(&self) -> Option<Reason> {
        self.failure
    }

    pub fn stats(&self) -> Stats {
        let (laps, bytes_sent) = (self.turns.laps(), self.output.bytes_sent());
        Stats { laps, bytes_sent, stations: self.ring.roster().len() }
    }

    fn running(&self) -> Option<&Running> {
        if let Phase::Running(running) = &self.phase { Some(running) } else { None }
    }

    /// The greatest ballot that this station has sent; `None` once it is out.
    fn promise(&self) -> Option<Ballot> {
        match &self.phase {
            Phase::Forming(forming) => Some(forming.ballot()),
            Phase::Running(running) => Some(running.generation()),
            Phase::Out(_) => None,
        }
    }

    fn check_invariants(&self) {
        if let Some(running) = self.running() {
            debug_assert_eq!(self.failure, None, "a running ring has no open failure");
            debug_assert!(!self.ring.is_set_aside(), "a running station offers its history");
            debug_assert!(
                !self.ring.is_awaiting_own() || running.speaker() == running.me(),
                "the token stays with a packet's sender until that comes back"
            );
        }
    }

    fn dispatch(&mut self, now: Duration, frame: Result<Frame, Damaged>) {
        match frame.as_ref().map(|frame| (frame, frame.kind())) {
            Ok((frame, FrameKind::Packet { from, last })) => self.on_packet(now, from, last, frame),
            Ok((frame, FrameKind::Control)) if let Some(message) = frame.message() => {
                self.on_control(now, message);
            }
            _ => self.on_damage(now),
        }
        self.send_if_due(now);
    }

    /// In a ring of one, takes in its own output until the pace of the token stops it.
    fn receive_own_output(&mut self, now: Duration) {
        while let Some(output) = self.output.take_loopback() {
            let (mut deframer, mut input) = (Deframer::default(), output.as_slice());
            while let Some(frame) = deframer.next(&mut input) {
                self.dispatch(now, frame);
            }
        }
    }

    fn on_packet(&mut self, now: Duration, from: StationId, last: bool, frame: &Frame) {
        let Phase::Running(running) = &mut self.phase else {
            // It will be resent if it is needed.
            let is_false = is_false_straggler(&self.ring, (from, last), frame);
            return self.with_watchdog(now, |watchdog, cx| watchdog.on_straggler(cx, is_false));
        };
        match running.check_packet(&self.ring, self.timer.profile().room, (from, last), frame) {
            PacketCheck::Valid(payload) if self.watchdog.allows_packet(last) => {
                running.on_packet(last);
                let (is_own, is_next) = (from == running.me(), running.follows_speaker());
                if is_own {
                    self.timer.on_lap(self.turns.since_last_packet(now));
                } else {
                    self.output.send(frame);
                }
                self.timer.on_packet(now);
                self.with_watchdog(now, |watchdog, cx| watchdog.on_packet(cx, last, is_next));
                if is_own {
                    self.ring.deliver_own(now, &mut self.app);
                } else {
                    self.ring.deliver_packet(now, from, last, payload, &mut self.app);
                }
            }
            PacketCheck::Valid(_) | PacketCheck::Excess => {
                self.with_watchdog(now, Watchdog::on_excess_packet);
            }
            PacketCheck::Falsified => self.with_watchdog(now, Watchdog::on_falsified_packet),
            PacketCheck::Unreadable(reason) => {
                let round = running.generation().round;
                self.with_watchdog(now, |watchdog, cx| watchdog.on_damage(cx, round));
                self.reform(now, Some(reason));
            }
        }
    }

    fn turn_due(&self) -> Option<Duration> {
        self.turns.due(self.running()?, &self.ring)
    }

    fn send_if_due(&mut self, now: Duration) {
        let is_due = self.turn_due().is_some_and(|due| due <= now);
        let (true, Phase::Running(running)) = (is_due, &self.phase) else { return };
        if !self.turns.is_mid_turn() {
            if self.is_leaving() {
                self.phase = Phase::Out(Exit::Left);
                return;
            }
            self.watchdog.on_lap(self.turns.since_last_packet(now), &self.timer);
            self.turns.start_turn(now);
        }
        let frame =
            self.turns.next_packet(now, running, &mut self.ring, &self.timer, &mut self.app);
        self.output.send(&frame);
    }

    fn check_timeout(&mut self, now: Duration) {
        if now >= self.timer.deadline() {
            if let Phase::Forming(_) = self.phase {
                self.timer.back_off();
            }
            self.reform(now, Some(Reason::Timeout));
        }
    }

    fn on_damage(&mut self, now: Duration) {
        let Some(promise) = self.promise() else { return };
        self.with_watchdog(now, |watchdog, cx| watchdog.on_damage(cx, promise.round));
        if self.is_running() {
            self.reform(now, Some(Reason::Damaged));
        } else {
            self.timer.retry_soon(now);
        }
    }

    fn on_control(&mut self, now: Duration, message: ControlMessage) {
        if let ControlMessage::Resend(_) | ControlMessage::Commit(_) = message {
            self.with_watchdog(now, Watchdog::on_resend_or_commit);
        }
        match (&mut self.phase, message) {
            (_, ControlMessage::Gather(gather)) => self.on_gather(now, gather),
            (_, ControlMessage::Commit(commit)) => self.on_commit(now, commit),
            (_, ControlMessage::Start(generation)) => self.on_start(generation),
            (_, ControlMessage::FaultReport { author, hops, report }) => {
                self.with_watchdog(now, |watchdog, cx| {
                    watchdog.on_report(cx, author, hops, report)
                });
            }
            (Phase::Forming(forming), ControlMessage::Resend(entry)) => {
                if forming.collect(&entry) {
                    self.output.send_control(&ControlMessage::Resend(entry));
                    self.timer.on_progress(now);
                }
            }
            (Phase::Running(_) | Phase::Out(_), ControlMessage::Resend(_)) => {}
        }
    }

    /// Stops, and bids to lead a new round.
    fn reform(&mut self, now: Duration, cause: Option<Reason>) {
        let Some(promise) = self.promise() else { return };
        self.report_failure(now, cause);
        let ballot = own_ballot(&self.ring, promise.round.next(), self.watchdog.was_misled());
        self.send_ballot(now, ballot, Vec::new(), true);
    }

    /// Tells the application of the first failure since the ring last ran.
    fn report_failure(&mut self, now: Duration, cause: Option<Reason>) {
        if let (None, Some(reason), true) = (self.failure, cause, self.ring.has_joined()) {
            tracing::info!(%reason, stations = self.ring.roster().len(), "the ring stopped");
            self.failure = cause;
            self.app.event(now, Event::Failure { reason });
        }
    }

    /// Promises to follow `ballot`, and sends it on with this station after the other candidates.
    fn send_ballot(
        &mut self,
        now: Duration,
        ballot: Ballot,
        mut candidates: Vec<Candidate>,
        is_own_bid: bool,
    ) {
        self.with_watchdog(now, Watchdog::before_ballot);
        self.phase = Phase::Forming(Forming::new(now, ballot, candidates.len()));
        self.timer.on_progress(now);
        candidates.push(Candidate {
            node: self.ring.node(),
            history_end: self.ring.offer().unwrap_or_default(),
            mid_turn: self.turns.is_mid_turn(),
            is_ready: self.app.is_ready(),
            votes: self.watchdog.votes(&self.ring),
        });
        let cause = self.failure.filter(|_| self.ring.is_member());
        let gather = Gather { ballot, cause, is_own_bid, candidates };
        self.output.send_control(&ControlMessage::Gather(gather));
    }

    fn on_gather(&mut self, now: Duration, gather: Gather) {
        let (Some(promise), Some(sender)) = (self.promise(), gather.candidates.last()) else {
            return;
        };
        if gather.candidates.len() >= MAX_CANDIDATES {
            return;
        }
        self.with_watchdog(now, |watchdog, cx| watchdog.on_gather(cx, &gather));
        // A station that was dropped comes back with a failure of its own, which is not the ring's.
        let cause = gather.cause.filter(|_| self.ring.has_member(sender.node));
        if self.is_running() && gather.ballot.round <= promise.round {
            // It came after the commit, so it is no straggler: its sender is new to the ring.
            return self.reform(now, cause);
        }
        self.report_failure(now, cause);
        let own = own_ballot(&self.ring, gather.ballot.round, self.watchdog.was_misled());
        match BallotResponse::to(gather.ballot, promise, own) {
            BallotResponse::Follow => {
                self.send_ballot(now, gather.ballot, gather.candidates, false)
            }
            BallotResponse::Outbid => self.send_ballot(now, own, Vec::new(), false),
            BallotResponse::Lead => self.lead(now, &gather),
            BallotResponse::Ignore => {}
        }
    }

    fn lead(&mut self, now: Duration, gather: &Gather) {
        let Phase::Forming(forming) = &mut self.phase else {
            return debug_assert!(false, "a ballot of the running generation starts a new round");
        };
        let Some((entries, commit)) = decide(self.ring.history(), gather) else { return };
        for entry in &entries {
            self.output.send_control(&ControlMessage::Resend(entry.clone()));
        }
        self.output.send_control(&ControlMessage::Commit(commit));
        self.timer.on_progress(now);
        forming.on_led(now, entries);
    }

    fn on_commit(&mut self, now: Duration, commit: Commit) {
        let Phase::Forming(forming) = &mut self.phase else { return };
        let (is_leader, lap) = (forming.is_leader(), forming.elapsed(now));
        match forming.on_commit(&commit, &self.ring) {
            Ok(adoption) => self.adopt(now, adoption),
            Err(BadCommit::Stale) => return,
            Err(BadCommit::Mismatch) => return self.reform(now, Some(Reason::Gap)),
            Err(BadCommit::Falsified) => {
                return self.with_watchdog(now, Watchdog::on_falsified_commit);
            }
        }
        if let Phase::Running(running) = &self.phase {
            self.ring.on_formed(running.to_last_run(), commit.has_state);
        }
        let stations = self.ring.roster().len();
        tracing::debug!(
            round = commit.ballot.round.0,
            stations,
            ?lap,
            is_leader,
            "the ring formed"
        );
        self.timer.set_stations(stations);
        self.timer.on_formed(now, lap, commit.placements.len() == 1);
        if self.failure.take().is_some() && self.is_running() {
            tracing::info!(stations, "the ring runs again");
            self.app.event(now, Event::Recovered);
        }
        if is_leader {
            self.on_start(commit.ballot);
        } else {
            self.output.send_control(&ControlMessage::Commit(commit));
        }
        self.with_watchdog(now, Watchdog::on_formed);
    }

    fn adopt(&mut self, now: Duration, adoption: Adoption) {
        self.phase = match adoption {
            Adoption::Stay(running, resent) => {
                self.ring.deliver_own(now, &mut self.app);
                self.with_watchdog(now, |watchdog, cx| watchdog.before_roster(cx, resent.roster()));
                self.ring.catch_up(now, &resent, &mut self.app);
                Phase::Running(running)
            }
            Adoption::Join(running, resent) => {
                self.with_watchdog(now, |watchdog, cx| watchdog.before_roster(cx, resent.roster()));
                self.turns.abandon_turn();
                self.ring.join(now, running.me(), resent, &mut self.app);
                Phase::Running(running)
            }
            Adoption::Exit(exit) => Phase::Out(exit),
        };
    }

    fn on_start(&mut self, generation: Ballot) {
        if let Phase::Running(running) = &mut self.phase
            && running.on_start(generation)
        {
            self.output.send_control(&ControlMessage::Start(generation));
        }
    }
}
