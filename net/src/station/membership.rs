//! Re-forming the ring: the one procedure for joins, leaves and failures alike.
//!
//! 1. *Gather.* A station bids to lead. Each one that the ballot reaches stops, and either adds
//!    its claim or puts its own, better, ballot in its place. So the ballot that gets all the way
//!    round is that of the station that has heard the most, and it lists everyone.
//! 2. *Resend and commit.* The leader sends round what any survivor lacks, then the new rosters,
//!    then its verdicts. Each station checks that these continue its own history, and adopts them.
//! 3. *Start.* When the commit is back everyone has the same history, and the leader makes a token.
//!
//! Anything that goes wrong on the way starts a later round.

use std::time::Duration;

use super::conduct::Violation;
use super::control::{Ballot, Candidate, Commit, ControlMessage, Gather, Placement, decide};
use super::history::{History, HistoryEntry, HistoryPosition, NodeId};
use super::token::Running;
use super::trace::TamperTracer;
use super::{Exit, Phase, Station, WrappingCounter, ids};
use crate::wire::{Frame, FrameKind};
use crate::{Application, Event, MAX_STATIONS, Reason};

/// A full ring, and as many again that hope to join it.
const MAX_CLAIMS: usize = 2 * MAX_STATIONS;
/// Far more than a lap of packets and the rosters of a run of interrupted commits.
const MAX_RESENT: usize = 1024;
/// Patience doubles with each round that times out, this many times.
const MAX_DOUBLINGS: u32 = 3;
/// A longer lap than this is a stall, and says nothing of the wire.
const MAX_LAP: Duration = Duration::from_secs(5);
/// A silence that is noticed this late was this station's own.
const OVERSLEPT: Duration = Duration::from_millis(400);
/// A station that took in a false packet bids as though its history were this much shorter.
const MISLED_PENALTY: u64 = 1 << 32;

#[derive(Debug)]
pub(super) struct Forming {
    /// The greatest ballot seen. This station takes no further part in any lesser one.
    ballot: Ballot,
    /// Which of the ballot's claims is this station's. The leader's is the first.
    position: usize,
    /// When this station last sent something round that it expects to see the answer to.
    sent_at: Duration,
    resent: Vec<HistoryEntry>,
    timeouts: u32,
}

impl Forming {
    pub fn idle(node: NodeId, round: WrappingCounter) -> Self {
        let ballot = Ballot { round, length: None, leader: node };
        Self { ballot, position: 0, sent_at: Duration::ZERO, resent: Vec::new(), timeouts: 0 }
    }
}

impl<A: Application> Station<A> {
    /// Stops, and bids to lead a new round.
    pub(super) fn reform(&mut self, now: Duration, cause: Option<Reason>) {
        let Some(latest) = self.latest_ballot() else { return };
        self.note_failure(now, cause);
        self.back(now, self.own_ballot(latest.round.next()), Vec::new(), true);
    }

    pub(super) fn check_timeout(&mut self, now: Duration) {
        if now >= self.give_up_at {
            if let Phase::Forming(forming) = &mut self.phase {
                forming.timeouts = MAX_DOUBLINGS.min(forming.timeouts + 1);
            }
            self.reform(now, Some(Reason::Timeout));
        }
    }

    pub(super) fn on_damage(&mut self, now: Duration) {
        if let Some(latest) = self.latest_ballot() {
            self.watch_damage(now, latest.round);
        }
        match &mut self.phase {
            Phase::Running(_) => self.reform(now, Some(Reason::Damaged)),
            // It may have been this round's. Try again soon, but not once for each scrap of noise.
            Phase::Forming(forming) => {
                forming.timeouts = 0;
                self.give_up_at = self.give_up_at.min(now + self.profile.hop);
            }
            Phase::Out(_) => {}
        }
    }

    pub(super) fn on_control(&mut self, now: Duration, control: ControlMessage) {
        if let ControlMessage::Resend(_) | ControlMessage::Commit(_) = control {
            self.monitor.miss_frame();
            if self.generation().is_some() {
                return self.blame_caller(now, Violation::Fault);
            }
        }
        match control {
            ControlMessage::Gather(gather) => self.on_gather(now, gather),
            ControlMessage::Resend(entry) => self.on_resend(now, entry),
            ControlMessage::Commit(commit) => self.on_commit(now, commit),
            ControlMessage::Start(generation) => self.on_start(generation),
            ControlMessage::FaultReport { author, hops, report } => {
                self.on_report(now, author, hops, report)
            }
        }
    }

    pub(super) fn send_control(&mut self, control: &ControlMessage) {
        Frame::from_message(FrameKind::Control, control).write_to(&mut self.output);
    }

    fn latest_ballot(&self) -> Option<Ballot> {
        match &self.phase {
            Phase::Forming(forming) => Some(forming.ballot),
            Phase::Running(running) => Some(running.generation),
            Phase::Out(_) => None,
        }
    }

    fn own_ballot(&self, round: WrappingCounter) -> Ballot {
        let discredit = if self.tracer.was_misled { MISLED_PENALTY } else { 0 };
        let length = self
            .offer()
            .map(|history_end| WrappingCounter(history_end.length.0.wrapping_sub(discredit)));
        Ballot { round, length, leader: self.node }
    }

    /// The history that this station brings to a new ring.
    fn offer(&self) -> Option<HistoryPosition> {
        self.is_member().then(|| self.history.end())
    }

    fn note_failure(&mut self, now: Duration, cause: Option<Reason>) {
        if let (None, Some(reason), true) = (self.failure, cause, self.has_joined()) {
            tracing::debug!(%reason, "the ring stopped");
            self.failure = cause;
            self.app.event(now, Event::Failure { reason });
        }
    }

    fn timeouts(&self) -> u32 {
        if let Phase::Forming(forming) = &self.phase { forming.timeouts } else { 0 }
    }

    fn note_progress(&mut self, now: Duration) {
        self.overslept |= now >= self.give_up_at + OVERSLEPT;
        self.give_up_at = now + self.token_timeout() * (1 << self.timeouts());
    }

    /// Promises to follow `ballot`, and passes it on with this station's claim after the others.
    fn back(
        &mut self,
        now: Duration,
        ballot: Ballot,
        mut candidates: Vec<Candidate>,
        is_own_bid: bool,
    ) {
        self.watch_stop(now);
        let (position, timeouts) = (candidates.len(), self.timeouts());
        self.phase = Phase::Forming(Forming {
            ballot,
            position,
            sent_at: now,
            resent: Vec::new(),
            timeouts,
        });
        self.note_progress(now);
        let history_end = self.offer().unwrap_or_default();
        let (is_ready, votes) = (self.app.is_ready(), self.votes());
        candidates.push(Candidate {
            node: self.node,
            history_end,
            mid_turn: self.kept > 0,
            is_ready,
            votes,
        });
        let cause = self.failure.filter(|_| self.is_member());
        self.repeat_trace();
        self.send_control(&ControlMessage::Gather(Gather {
            ballot,
            cause,
            is_own_bid,
            candidates,
        }));
    }

    fn on_gather(&mut self, now: Duration, gather: Gather) {
        let Some(latest) = self.latest_ballot() else { return };
        if !(1..MAX_CLAIMS).contains(&gather.candidates.len()) {
            return;
        }
        self.watch_gather(now, &gather);
        // A station that was dropped comes back with a failure of its own, which is not the ring's.
        let from_member =
            gather.candidates.last().is_some_and(|candidate| self.has_member(candidate.node));
        let cause = gather.cause.filter(|_| from_member);
        if matches!(self.phase, Phase::Running(_)) && gather.ballot.round <= latest.round {
            // It came after the commit, so it is no straggler: its sender is new to the ring.
            return self.reform(now, cause);
        }
        self.note_failure(now, cause);
        let own = self.own_ballot(gather.ballot.round);
        if gather.ballot > latest.max(own) {
            self.back(now, gather.ballot, gather.candidates, false);
        } else if own > latest {
            self.back(now, own, Vec::new(), false);
        } else if gather.ballot == own && own == latest {
            self.lead(now, &gather);
        }
    }

    /// This station's ballot has been all the way round.
    fn lead(&mut self, now: Duration, gather: &Gather) {
        let Some((entries, commit)) = decide(&self.history, gather) else { return };
        for entry in &entries {
            self.send_control(&ControlMessage::Resend(entry.clone()));
        }
        self.send_control(&ControlMessage::Commit(commit));
        self.note_progress(now);
        if let Phase::Forming(forming) = &mut self.phase {
            (forming.resent, forming.sent_at) = (entries, now);
        }
    }

    fn on_resend(&mut self, now: Duration, entry: HistoryEntry) {
        let Phase::Forming(forming) = &mut self.phase else { return };
        if forming.position > 0 && forming.resent.len() < MAX_RESENT {
            forming.resent.push(entry.clone());
            self.send_control(&ControlMessage::Resend(entry));
            self.note_progress(now);
        }
    }

    fn on_commit(&mut self, now: Duration, commit: Commit) {
        let Phase::Forming(forming) = &mut self.phase else { return };
        if commit.ballot != forming.ballot {
            return;
        }
        let (position, lap) = (forming.position, now.saturating_sub(forming.sent_at));
        let resent = History::starting_at(commit.base, std::mem::take(&mut forming.resent));
        if self.is_falsified(&commit, position, &resent) {
            return self.start_trace(now, false);
        }
        let Some(phase) = self.adopt(now, &commit, position, resent) else {
            return self.reform(now, Some(Reason::Gap));
        };
        (self.phase, self.had_state) = (phase, commit.has_state);
        (self.last_generation, self.tracer) = (Some(commit.ballot), TamperTracer::default());
        self.monitor.start_generation();
        self.lap = lap.min(MAX_LAP);
        self.note_progress(now);
        self.overslept &= commit.placements.len() == 1;
        if self.failure.take().is_some() && self.exit().is_none() {
            self.app.event(now, Event::Recovered);
        }
        if position == 0 {
            self.on_start(commit.ballot);
        } else {
            self.send_control(&ControlMessage::Commit(commit));
        }
        self.repeat_complaints();
    }

    /// Whether the stations before this one have adopted a history that it knows to be false.
    fn is_falsified(&self, commit: &Commit, position: usize, resent: &History) -> bool {
        let Some(&Placement::Stays(me)) = commit.placements.get(position) else { return false };
        if position == 0 {
            // The leader checks the commit that came back against the entries that it sent.
            return resent.end() != commit.end;
        }
        self.is_member() && resent.end() == commit.end && resent.contradicts(me, self.history.end())
    }

    /// Brings the history up to the commit. If the two do not fit, changes nothing.
    fn adopt(
        &mut self,
        now: Duration,
        commit: &Commit,
        position: usize,
        resent: History,
    ) -> Option<Phase> {
        let placement = *commit.placements.get(position).filter(|_| resent.end() == commit.end)?;
        let order: Vec<_> =
            commit.placements.iter().filter_map(|placement| placement.id()).collect();
        let me = match placement {
            Placement::Stays(me) | Placement::Joins(me) => me,
            Placement::NoRoom => {
                return (order.len() == MAX_STATIONS).then_some(Phase::Out(Exit::NoRoom));
            }
            Placement::Dropped => return self.is_cabled.then_some(Phase::Out(Exit::Dropped)),
        };
        let running = Running::new(commit.ballot, me, order, commit.speaker)?;

        if placement == Placement::Stays(me) {
            let missing = resent.since(self.history.end()).filter(|_| self.is_member())?;
            if std::mem::take(&mut self.unreturned) {
                self.deliver_last(now);
            }
            self.note_departures(now, &resent);
            for entry in missing {
                self.history.push(entry.clone());
                self.deliver_last(now);
            }
        } else {
            let members = ids(resent.roster());
            if !members.contains(&me) {
                return None;
            }
            self.note_departures(now, &resent);
            // It delivers none of what was resent, but keeps it: should the commit get no
            // further, this station may be the one that has to bring the others up to date.
            (self.history, self.unreturned, self.kept) = (resent, false, 0);
            self.yielding = false;
            self.app.event(now, Event::Joined { me, members: &members, founder: false });
        }
        self.last_order.clone_from(&running.order);
        Some(Phase::Running(running))
    }
}
