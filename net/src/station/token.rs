//! The running ring: whose packet comes next, forwarding it, and taking turns.

use std::time::Duration;

use super::conduct::Violation;
use super::control::{Ballot, ControlMessage};
use super::history::HistoryEntry;
use super::monitor::GRACE;
use super::{Exit, Phase, Station};
use crate::wire::{Frame, FrameKind};
use crate::{Application, Reason, StationId, Turn};

/// Fifty laps a second.
const LAP: Duration = Duration::from_millis(20);
pub(super) const MAX_PACKETS_IN_A_ROW: u8 = 16;

#[derive(Debug)]
pub(super) struct Running {
    pub generation: Ballot,
    me: StationId,
    /// The stations in the order in which the token visits them.
    pub order: Vec<StationId>,
    /// Whose packet is to be delivered next, as an index into `order`.
    speaker: usize,
    /// The token of this generation is known to exist.
    started: bool,
}

impl Running {
    /// `None` if `speaker` is not in `order`.
    pub fn new(
        generation: Ballot,
        me: StationId,
        order: Vec<StationId>,
        speaker: StationId,
    ) -> Option<Self> {
        let speaker = order.iter().position(|&id| id == speaker)?;
        Some(Self { generation, me, order, speaker, started: false })
    }

    fn speaker(&self) -> StationId {
        self.order[self.speaker]
    }

    /// Whether this station's turn follows the speaker's.
    fn follows_speaker(&self) -> bool {
        self.order[(self.speaker + 1) % self.order.len()] == self.me
    }

    /// Why `frame` is not the packet for `place`: perhaps it is a later one.
    fn diagnose(&self, frame: &Frame, place: u64) -> Reason {
        let mut later = (1..=self.order.len() as u64).map(|ahead| place.wrapping_add(ahead));
        let is_later = later.any(|place| frame.body(&self.generation.salt(place)).is_some());
        if is_later { Reason::Gap } else { Reason::Damaged }
    }
}

impl<A: Application> Station<A> {
    pub(super) fn on_packet(&mut self, now: Duration, from: StationId, last: bool, frame: &Frame) {
        let place = self.history.end().length.0.wrapping_sub(self.unreturned.into());
        let Phase::Running(running) = &self.phase else {
            return self.on_straggler(now, place, from, last, frame);
        };
        let Some(payload) = frame.body(&running.generation.salt(place)) else {
            let reason = running.diagnose(frame, place);
            self.watch_damage(now, running.generation.round);
            return self.reform(now, Some(reason));
        };
        let own = from == running.me;
        if own && !self.is_unreturned(last, payload) {
            return self.start_trace(now, true);
        }
        let fits = payload.len() <= self.profile.room && self.monitor.allows(last);
        if from != running.speaker() || !fits {
            self.blame_predecessor(now, Violation::Excess);
            return self.reform(now, Some(Reason::Flood));
        }

        let Phase::Running(running) = &mut self.phase else { return };
        running.started = true;
        if last {
            running.speaker = (running.speaker + 1) % running.order.len();
        }
        let predecessor_is_next = running.follows_speaker();
        if own {
            self.unreturned = false;
            // A stall while the ring formed must not make it slow to notice the next.
            self.lap = self.lap.min(now.saturating_sub(self.spoke_at));
        } else {
            frame.write_to(&mut self.output);
            self.history.push_packet(from, last, payload.to_vec());
        }
        self.give_up_at = now + self.token_timeout();
        self.watch_packet(now, last, predecessor_is_next);
        self.deliver_last(now);
    }

    /// Once the ring has stopped, what is still on the wire will be resent if it is needed. But
    /// others have taken it in, so one in this station's name must still be true.
    fn on_straggler(
        &mut self,
        now: Duration,
        due: u64,
        from: StationId,
        last: bool,
        frame: &Frame,
    ) {
        self.monitor.miss_frame();
        let is_own = self.is_member() && self.id_of(self.node) == Some(from);
        let Some(generation) = self.last_generation.filter(|_| is_own) else { return };
        let is_false = |ahead| {
            let payload = frame.body(&generation.salt(due.wrapping_add(ahead)));
            payload.is_some_and(|payload| ahead > 0 || !self.is_unreturned(last, payload))
        };
        if (0..self.last_order.len() as u64).any(is_false) && !self.is_tracing() {
            self.start_trace(now, true);
        }
    }

    /// Whether this is the packet that this station is waiting to have back.
    fn is_unreturned(&self, is_last: bool, returned: &[u8]) -> bool {
        let Some(HistoryEntry::Packet { last, payload, .. }) = self.history.last() else {
            return false;
        };
        self.unreturned && *last == is_last && payload == returned
    }

    /// Whether a packet from `from` will be forwarded, if it turns out to be whole.
    pub fn forwards(&self, from: StationId) -> bool {
        matches!(&self.phase, Phase::Running(it) if from == it.speaker() && from != it.me)
    }

    /// Takes the new generation's token, or passes it on towards the first speaker.
    pub(super) fn on_start(&mut self, generation: Ballot) {
        let Phase::Running(running) = &mut self.phase else { return };
        if running.generation == generation && !running.started {
            running.started = true;
            if running.speaker() != running.me {
                self.send_control(&ControlMessage::Start(generation));
            }
        }
    }

    /// When to speak, if this station holds the token.
    pub(super) fn turn_due(&self) -> Option<Duration> {
        let Phase::Running(running) = &self.phase else { return None };
        let holds_token = running.started && running.speaker() == running.me && !self.unreturned;
        // One station waits for the whole ring, so that a lap costs one timer and not one a hop.
        let sets_pace = self.history.roster().first().is_some_and(|m| m.id == running.me);
        let waits = sets_pace && self.kept == 0;
        holds_token.then_some(if waits { self.next_lap } else { Duration::ZERO })
    }

    pub(super) fn speak_if_due(&mut self, now: Duration) {
        let (Some(due), Phase::Running(running)) = (self.turn_due(), &self.phase) else { return };
        if now < due {
            return;
        }
        if self.kept == 0 {
            if self.leave_by.is_some() {
                self.phase = Phase::Out(Exit::Left);
                return;
            }
            self.stats.laps += 1;
            self.monitor.is_lagging = now > self.spoke_at + GRACE + self.backlog();
            // Counting from when the lap was due keeps a late timer from slowing the ring.
            let on_time = now < self.next_lap + LAP / 2;
            self.next_lap = if on_time { self.next_lap.min(now) } else { now } + LAP;
        }

        let mut turn = Turn::new(self.profile);
        self.app.turn(now, &mut turn);
        let (payload, keep) = turn.finish();
        self.kept = if keep { (self.kept + 1) % MAX_PACKETS_IN_A_ROW } else { 0 };

        let kind = FrameKind::Packet { from: running.me, last: self.kept == 0 };
        let salt = running.generation.salt(self.history.end().length.0);
        Frame::new(kind, &salt, &payload).write_to(&mut self.output);
        self.history.push_packet(running.me, self.kept == 0, payload);
        (self.unreturned, self.spoke_at) = (true, now);
    }
}
