//! The running ring: whose packet comes next, and this station's turns.

use std::time::Duration;

use super::control::Ballot;
use super::ring::{LastRun, RingState};
use super::timer::TokenTimer;
use crate::wire::{Frame, FrameKind};
use crate::{Application, Reason, StationId, Turn};

/// Fifty laps a second.
const LAP: Duration = Duration::from_millis(20);
pub(super) const MAX_PACKETS_IN_A_ROW: u8 = 16;

/// Whether this generation's token is known to exist.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Token {
    Awaited,
    Circulating,
}

/// What a frame that says it is a packet turns out to be.
pub(super) enum PacketCheck<'a> {
    Valid(&'a [u8]),
    /// Its checksum is not that of the packet that is due.
    Unreadable(Reason),
    /// It is in this station's name, and is not what this station sent.
    Falsified,
    /// It is too long, or out of turn.
    Excess,
}

/// Follows the token round one generation of the ring.
#[derive(Debug)]
pub(super) struct Running {
    generation: Ballot,
    me: StationId,
    /// The stations in the order in which the token visits them.
    order: Vec<StationId>,
    /// Whose packet is to be delivered next, as an index into `order`.
    speaker: usize,
    token: Token,
}

impl Running {
    /// `None` if `speaker` is not in `order`.
    pub fn new(
        generation: Ballot,
        me: StationId,
        order: Vec<StationId>,
        speaker: StationId,
    ) -> Option<Self> {
        debug_assert!(order.contains(&me), "a running station is in the order");
        let speaker = order.iter().position(|&id| id == speaker)?;
        Some(Self { generation, me, order, speaker, token: Token::Awaited })
    }

    pub fn generation(&self) -> Ballot {
        self.generation
    }

    pub fn me(&self) -> StationId {
        self.me
    }

    pub fn speaker(&self) -> StationId {
        self.order[self.speaker]
    }

    pub fn to_last_run(&self) -> LastRun {
        LastRun { generation: self.generation, order: self.order.clone() }
    }

    /// Whether this station's turn follows the speaker's.
    pub fn follows_speaker(&self) -> bool {
        self.order[(self.speaker + 1) % self.order.len()] == self.me
    }

    pub fn check_packet<'a>(
        &self,
        ring: &RingState,
        room: usize,
        (from, last): (StationId, bool),
        frame: &'a Frame,
    ) -> PacketCheck<'a> {
        let due = ring.next_packet_index();
        let read = |ahead: u64| frame.body(&self.generation.salt(due.wrapping_add(ahead)));
        match read(0) {
            Some(payload) if from == self.me && !ring.is_awaited(last, payload) => {
                PacketCheck::Falsified
            }
            Some(payload) if from != self.speaker() || payload.len() > room => PacketCheck::Excess,
            Some(payload) => PacketCheck::Valid(payload),
            None if (1..=self.order.len() as u64).any(|ahead| read(ahead).is_some()) => {
                PacketCheck::Unreadable(Reason::Gap)
            }
            None => PacketCheck::Unreadable(Reason::Damaged),
        }
    }

    /// A valid packet has arrived. The `last` of a turn passes the token on.
    pub fn on_packet(&mut self, last: bool) {
        self.token = Token::Circulating;
        if last {
            self.speaker = (self.speaker + 1) % self.order.len();
        }
    }

    /// Takes a new generation's token. Returns whether to pass it on towards the first speaker.
    pub fn on_start(&mut self, generation: Ballot) -> bool {
        if self.generation != generation || self.token == Token::Circulating {
            return false;
        }
        self.token = Token::Circulating;
        self.speaker() != self.me
    }

    fn holds_token(&self) -> bool {
        self.token == Token::Circulating && self.speaker() == self.me
    }
}

/// Whether a packet that comes after the ring has stopped is in this station's name, but false.
/// Others have taken it in, so it matters even though it will not be delivered here.
pub(super) fn is_false_straggler(
    ring: &RingState,
    (from, last): (StationId, bool),
    frame: &Frame,
) -> bool {
    let is_own = ring.is_member() && ring.own_id() == Some(from);
    let Some(run) = ring.last_run().filter(|_| is_own) else { return false };
    (0..run.order.len() as u64).any(|ahead| {
        let salt = run.generation.salt(ring.next_packet_index().wrapping_add(ahead));
        frame.body(&salt).is_some_and(|payload| ahead > 0 || !ring.is_awaited(last, payload))
    })
}

/// This station's own turns: when the next is due, and how long the present one has lasted.
#[derive(Debug, Default)]
pub(super) struct Turns {
    /// How many packets in a row have kept the token.
    kept: u8,
    sent_at: Duration,
    /// The earliest time for the next lap, if this station sets the pace.
    next_lap: Duration,
    laps: u64,
}

impl Turns {
    pub fn laps(&self) -> u64 {
        self.laps
    }

    /// Whether its latest packet kept the token.
    pub fn is_mid_turn(&self) -> bool {
        self.kept > 0
    }

    pub fn since_last_packet(&self, now: Duration) -> Duration {
        now.saturating_sub(self.sent_at)
    }

    /// When to send, if this station holds the token.
    pub fn due(&self, running: &Running, ring: &RingState) -> Option<Duration> {
        // One station waits for the whole ring, so that a lap costs one timer and not one a hop.
        let sets_pace = ring.roster().first().is_some_and(|member| member.id == running.me);
        let at = if sets_pace && !self.is_mid_turn() { self.next_lap } else { Duration::ZERO };
        (running.holds_token() && !ring.is_awaiting_own()).then_some(at)
    }

    pub fn start_turn(&mut self, now: Duration) {
        self.laps += 1;
        // Counting from when the lap was due keeps a late timer from slowing the ring. Windows'
        // timers tick every 15.6 ms, and one can miss a tick.
        let on_time = now < self.next_lap + 2 * LAP;
        self.next_lap = if on_time { self.next_lap.min(now) } else { now } + LAP;
    }

    /// For a new place on a ring. Only the count of laps is kept.
    pub fn reset(&mut self) {
        *self = Self { laps: self.laps, ..Self::default() };
    }

    pub fn abandon_turn(&mut self) {
        self.kept = 0;
    }

    /// Asks the application for a packet, adds it to the history, and returns it to be sent.
    pub fn next_packet(
        &mut self,
        now: Duration,
        running: &Running,
        ring: &mut RingState,
        timer: &TokenTimer,
        app: &mut impl Application,
    ) -> Frame {
        debug_assert!(running.holds_token(), "only the holder of the token sends");
        let mut turn = Turn::new(timer.profile(), timer.timeout());
        app.turn(now, &mut turn);
        let (payload, keep) = turn.finish();
        self.kept = if keep { (self.kept + 1) % MAX_PACKETS_IN_A_ROW } else { 0 };
        self.sent_at = now;

        let (from, last) = (running.me, !self.is_mid_turn());
        let salt = running.generation.salt(ring.next_packet_index());
        let frame = Frame::new(FrameKind::Packet { from, last }, &salt, &payload);
        ring.push_own(from, last, payload);
        frame
    }

    /// Keeps the present turn from ever reaching its limit.
    #[cfg(feature = "sim")]
    pub fn hog(&mut self) {
        self.kept = self.kept.min(1);
    }
}
