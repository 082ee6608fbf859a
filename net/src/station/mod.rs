//! One place on the ring, with no I/O and no clock: frames and the time go in, bytes come out.
//!
//! A station hears one predecessor and speaks to one successor, and does not know who they are.
//! It is either running ([`token`]) or helping to re-form the ring ([`membership`]).
//! All the while it keeps a [`monitor`] on its predecessor, and notes the [`conduct`] of others.

mod complaint;
mod conduct;
mod control;
mod counter;
mod history;
mod membership;
mod monitor;
mod profile;
#[cfg(feature = "sim")]
mod rogue;
mod stopwatch;
#[cfg(test)]
mod tests;
mod token;
mod trace;

use std::time::Duration;

pub(crate) use complaint::EvictionCase;
use conduct::ConductRecords;
use control::Ballot;
pub(crate) use counter::WrappingCounter;
pub use history::NodeId;
use history::{History, HistoryEntry, Member};
use membership::Forming;
use monitor::NeighbourMonitor;
pub(crate) use profile::LinkProfile;
#[cfg(feature = "sim")]
pub use rogue::Mischief;
#[cfg(feature = "sim")]
pub(crate) use rogue::Rogue;
use token::Running;
use trace::TamperTracer;

use crate::wire::{Damaged, Deframer, Frame, FrameKind};
use crate::{Application, Event, Reason, StationId, Stats};

/// The silence that is a failure even on the smallest and fastest ring.
const MIN_TOKEN_TIMEOUT: Duration = Duration::from_secs(1);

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

pub(crate) struct Station<A> {
    pub app: A,
    node: NodeId,
    profile: LinkProfile,
    phase: Phase,
    history: History,
    /// The order of the ring when it last ran.
    last_order: Vec<StationId>,
    /// The generation that it was then.
    last_generation: Option<Ballot>,
    /// The order is fixed, so an offender is dropped by a vote and not by wiring round it.
    is_cabled: bool,
    /// How many stations the wiring has, if that is known before they have joined.
    expected: usize,
    /// The last entry of the history is this station's own packet, yet to be delivered.
    unreturned: bool,
    spoke_at: Duration,
    /// It offers no history, so as to be taken into another ring as a latecomer.
    yielding: bool,
    /// Some member's application was ready when the ring last formed.
    had_state: bool,
    /// It has been frozen since it last formed a ring with others.
    overslept: bool,
    /// How many packets in a row have kept the token.
    kept: u8,
    /// The failure that the application has been told of and that is not yet mended.
    failure: Option<Reason>,
    /// How long a lap takes, as measured since the ring last formed.
    lap: Duration,
    /// The earliest time for the next lap, if this station sets the pace.
    next_lap: Duration,
    /// When waiting any longer for a frame is a failure.
    give_up_at: Duration,
    leave_by: Option<Duration>,
    /// The station is its own successor.
    alone: bool,
    conduct: ConductRecords,
    monitor: NeighbourMonitor,
    tracer: TamperTracer,
    /// When next to ask the application who is unwelcome.
    next_review: Duration,
    /// It has a new vote to cast, for which the ring has to re-form.
    calls_vote: bool,
    has_new_complaint: bool,
    denies_blaming: bool,
    output: Vec<u8>,
    stats: Stats,
}

impl<A: Application> Station<A> {
    /// A station with no history, waiting to be wired into a ring.
    pub fn new(node: NodeId, profile: LinkProfile, app: A) -> Self {
        Self {
            app,
            node,
            profile,
            phase: Phase::Forming(Forming::idle(node, WrappingCounter::default())),
            history: History::default(),
            last_order: Vec::new(),
            last_generation: None,
            is_cabled: false,
            expected: 0,
            unreturned: false,
            spoke_at: Duration::ZERO,
            yielding: false,
            had_state: false,
            overslept: false,
            kept: 0,
            failure: None,
            lap: Duration::ZERO,
            next_lap: Duration::ZERO,
            give_up_at: MIN_TOKEN_TIMEOUT,
            leave_by: None,
            alone: false,
            conduct: ConductRecords::default(),
            monitor: NeighbourMonitor::default(),
            tracer: TamperTracer::default(),
            next_review: Duration::ZERO,
            calls_vote: false,
            has_new_complaint: false,
            denies_blaming: false,
            output: Vec::new(),
            stats: Stats::default(),
        }
    }

    /// The same, on serial cables of this many bits a second.
    pub fn on_cables(node: NodeId, baud: u32, app: A) -> Self {
        Self { is_cabled: true, ..Self::new(node, LinkProfile::serial(baud), app) }
    }

    /// Has a new station count rounds and entries from `origin`, and not from zero.
    #[cfg(feature = "sim")]
    pub fn count_from(&mut self, origin: WrappingCounter) {
        self.phase = Phase::Forming(Forming::idle(self.node, origin));
        self.history = History::starting_at(history::HistoryPosition::origin(origin), []);
    }

    /// Starts a history, in a ring of one.
    pub fn found(&mut self, now: Duration) {
        let me = StationId::from_low_bits(0);
        self.history.push(HistoryEntry::Roster(vec![Member { id: me, node: self.node }]));
        self.app.event(now, Event::Joined { me, members: &[me], founder: true });
        self.carry_on_alone(now);
    }

    /// Re-forms the ring because the successor has changed, or for the `cause` given.
    pub fn rewired(&mut self, now: Duration, cause: Option<Reason>) {
        self.alone = false;
        self.reform(now, cause);
    }

    /// Stops, and sets its history aside until a ring takes it in or it carries on alone.
    pub fn yield_history(&mut self, now: Duration) {
        self.set_history_aside();
        self.rewired(now, Some(Reason::Split));
    }

    pub fn set_history_aside(&mut self) {
        self.yielding = true;
    }

    /// Allows time for a ring of so many to form.
    pub fn expect(&mut self, stations: usize) {
        self.expected = stations;
    }

    /// Becomes its own successor.
    pub fn carry_on_alone(&mut self, now: Duration) {
        self.output.clear();
        (self.alone, self.yielding) = (true, false);
        self.reform(now, None);
        self.receive_own_output(now);
    }

    /// Leaves in place of its next turn, when nothing that it has said is still on its way.
    pub fn leave(&mut self, now: Duration) {
        if self.has_joined() {
            self.leave_by.get_or_insert(now + 2 * self.token_timeout());
        } else {
            self.phase = Phase::Out(Exit::Left);
        }
    }

    /// Takes the next frame from the predecessor.
    pub fn receive(&mut self, now: Duration, frame: Result<Frame, Damaged>) {
        // A station that was frozen must not act on what it finds waiting as though it were news.
        self.check_timeout(now);
        self.dispatch(now, frame);
        self.review(now);
    }

    /// Does what is due. To be called at the [`deadline`](Self::deadline); earlier does no harm.
    pub fn tick(&mut self, now: Duration) {
        if self.leave_by.is_some_and(|limit| limit <= now) {
            self.phase = Phase::Out(Exit::Left);
        }
        self.monitor.tick(now);
        self.check_timeout(now);
        self.speak_if_due(now);
        self.receive_own_output(now);
    }

    pub fn deadline(&self) -> Duration {
        let timers = [self.turn_due(), self.leave_by, self.monitor.deadline()];
        timers.into_iter().flatten().fold(self.give_up_at, Duration::min)
    }

    /// The bytes for the successor.
    pub fn take_output(&mut self) -> Vec<u8> {
        self.stats.bytes_sent += self.output.len() as u64;
        std::mem::take(&mut self.output)
    }

    pub fn node(&self) -> NodeId {
        self.node
    }

    pub fn is_leaving(&self) -> bool {
        self.leave_by.is_some()
    }

    pub fn id_of(&self, node: NodeId) -> Option<StationId> {
        self.history.roster().iter().find(|member| member.node == node).map(|member| member.id)
    }

    /// The other station that came before this member when the ring last ran.
    pub fn last_predecessor_of(&self, id: StationId) -> Option<StationId> {
        let backwards = self.last_order.iter().rev().chain(self.last_order.last());
        backwards.copied().skip_while(|&other| other != id).nth(1).filter(|&other| other != id)
    }

    pub fn exit(&self) -> Option<Exit> {
        match self.phase {
            Phase::Out(exit) => Some(exit),
            Phase::Forming(_) | Phase::Running(_) => None,
        }
    }

    /// A number that changes each time the ring re-forms; `None` while it is stopped.
    pub fn generation(&self) -> Option<u64> {
        match &self.phase {
            Phase::Running(running) => Some(running.generation.round.0),
            Phase::Forming(_) | Phase::Out(_) => None,
        }
    }

    pub fn has_joined(&self) -> bool {
        !self.history.roster().is_empty()
    }

    /// Whether it has a history and means to keep it.
    pub fn is_member(&self) -> bool {
        self.has_joined() && !self.yielding
    }

    /// The stations of its ring; none unless it [is a member](Self::is_member) of one.
    pub fn members(&self) -> impl Iterator<Item = NodeId> {
        self.history.roster().iter().filter(|_| !self.yielding).map(|member| member.node)
    }

    pub fn has_member(&self, node: NodeId) -> bool {
        self.members().any(|member| member == node)
    }

    /// Whether any station of its ring is known to have the application's state.
    pub fn has_state(&self) -> bool {
        self.had_state || self.app.is_ready()
    }

    /// Its history is from before a restart, and others may have gone on since.
    pub fn admit_falling_behind(&mut self) {
        self.overslept = true;
    }

    /// Whether it is alone because the ring went on while it was frozen.
    pub fn fell_behind(&self) -> bool {
        self.overslept && self.history.roster().len() == 1
    }

    pub fn failure(&self) -> Option<Reason> {
        self.failure
    }

    pub fn stats(&self) -> Stats {
        Stats { stations: self.history.roster().len(), ..self.stats }
    }

    /// How long full packets may hold up a lap of this ring.
    pub fn backlog(&self) -> Duration {
        self.profile.backlog(self.history.roster().len().max(self.expected))
    }

    /// What this ring's size and speed add to any wait for an answer.
    pub fn slack(&self) -> Duration {
        self.backlog() + 2 * self.lap
    }

    /// The silence that is a failure.
    pub fn token_timeout(&self) -> Duration {
        MIN_TOKEN_TIMEOUT + self.slack()
    }

    fn member(&self, id: StationId) -> Option<Member> {
        self.history.roster().iter().copied().find(|member| member.id == id)
    }

    fn dispatch(&mut self, now: Duration, frame: Result<Frame, Damaged>) {
        let understood = frame.and_then(|frame| match frame.kind() {
            FrameKind::Packet { from, last } => {
                self.on_packet(now, from, last, &frame);
                Ok(())
            }
            FrameKind::Control => frame.message().map(|it| self.on_control(now, it)).ok_or(Damaged),
            FrameKind::Link => Err(Damaged),
        });
        if understood.is_err() {
            self.on_damage(now);
        }
        self.speak_if_due(now);
    }

    /// In a ring of one, takes in its own output until the pace of the token stops it.
    fn receive_own_output(&mut self, now: Duration) {
        while self.alone && !self.output.is_empty() {
            let output = self.take_output();
            let (mut deframer, mut input) = (Deframer::default(), output.as_slice());
            while let Some(frame) = deframer.next(&mut input) {
                self.dispatch(now, frame);
            }
        }
    }

    /// Hands the application the last entry of the history.
    fn deliver_last(&mut self, now: Duration) {
        match self.history.last() {
            Some(HistoryEntry::Packet { from, payload, .. }) => {
                self.app.event(now, Event::Packet { from: *from, payload });
            }
            Some(HistoryEntry::Roster(members)) => {
                self.app.event(now, Event::Roster { members: &ids(members) });
            }
            None => {}
        }
    }
}

fn ids(members: &[Member]) -> Vec<StationId> {
    members.iter().map(|member| member.id).collect()
}
