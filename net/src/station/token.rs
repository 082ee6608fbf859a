//! The running ring: whose packet comes next, forwarding it, and taking turns.

use std::time::Duration;

use super::control::{Ballot, Control};
use super::history::Entry;
use super::{Exit, Phase, Station};
use crate::wire::{Frame, Kind};
use crate::{Application, Reason, StationId, Turn};

/// Fifty laps a second.
const LAP: Duration = Duration::from_millis(20);
const MAX_PACKETS_IN_A_ROW: u8 = 16;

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

    /// Why `frame` is not the packet for `place`: perhaps it is a later one.
    fn diagnose(&self, frame: &Frame, place: u64) -> Reason {
        let mut later = (1..=self.order.len() as u64).map(|ahead| place.wrapping_add(ahead));
        let is_later = later.any(|place| frame.body(&self.generation.salt(place)).is_some());
        if is_later { Reason::Gap } else { Reason::Damaged }
    }
}

impl<A: Application> Station<A> {
    pub(super) fn on_packet(&mut self, now: Duration, from: StationId, last: bool, frame: &Frame) {
        // Once the ring has stopped, what is still on the wire will be resent if it is needed.
        let Phase::Running(running) = &mut self.phase else { return };
        let place = self.history.end().length.0.wrapping_sub(self.unreturned.into());
        let Some(payload) = frame.body(&running.generation.salt(place)) else {
            let reason = running.diagnose(frame, place);
            return self.reform(now, Some(reason));
        };
        let own = from == running.me;
        let is_what_was_sent = || matches!(self.history.last(), Some(Entry::Packet { payload: sent, .. }) if sent == payload);
        let fits = payload.len() <= super::Medium::FAST.room;
        if from != running.speaker() || !fits || own && !(self.unreturned && is_what_was_sent()) {
            return self.reform(now, Some(Reason::Damaged));
        }

        running.started = true;
        if last {
            running.speaker = (running.speaker + 1) % running.order.len();
        }
        if own {
            self.unreturned = false;
            // A stall while the ring formed must not make it slow to notice the next.
            self.lap = self.lap.min(now.saturating_sub(self.spoke_at));
        } else {
            frame.write_to(&mut self.output);
            self.history.push_packet(from, payload.to_vec());
        }
        self.give_up_at = now + self.patience();
        self.deliver_last(now);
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
                self.send_control(&Control::Start(generation));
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
            // Counting from when the lap was due keeps a late timer from slowing the ring.
            let on_time = now < self.next_lap + LAP / 2;
            self.next_lap = if on_time { self.next_lap.min(now) } else { now } + LAP;
        }

        let mut turn = Turn::new(self.medium);
        self.app.turn(now, &mut turn);
        let (payload, keep) = turn.finish();
        self.kept = if keep { (self.kept + 1) % MAX_PACKETS_IN_A_ROW } else { 0 };

        let kind = Kind::Packet { from: running.me, last: self.kept == 0 };
        let salt = running.generation.salt(self.history.end().length.0);
        Frame::new(kind, &salt, &payload).write_to(&mut self.output);
        self.history.push_packet(running.me, payload);
        (self.unreturned, self.spoke_at) = (true, now);
    }
}
