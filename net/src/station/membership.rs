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

use super::conduct::Lapse;
use super::control::{Ballot, Claim, Commit, Control, Gather, Verdict, decide};
use super::history::{Entry, History, Key, Mark};
use super::inquest::Testimony;
use super::token::Running;
use super::{Count, Exit, Phase, Station, ids};
use crate::wire::{Frame, Kind};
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
const DISCREDIT: u64 = 1 << 32;

#[derive(Debug)]
pub(super) struct Forming {
    /// The greatest ballot seen. This station takes no further part in any lesser one.
    ballot: Ballot,
    /// Which of the ballot's claims is this station's. The leader's is the first.
    position: usize,
    /// When this station last sent something round that it expects to see the answer to.
    sent_at: Duration,
    resent: Vec<Entry>,
    timeouts: u32,
}

impl Forming {
    pub fn idle(key: Key, round: Count) -> Self {
        let ballot = Ballot { round, length: None, leader: key };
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

    pub(super) fn check_silence(&mut self, now: Duration) {
        if now >= self.give_up_at {
            if let Phase::Forming(forming) = &mut self.phase {
                forming.timeouts = MAX_DOUBLINGS.min(forming.timeouts + 1);
            }
            self.reform(now, Some(Reason::Silence));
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
                self.give_up_at = self.give_up_at.min(now + self.medium.hop);
            }
            Phase::Out(_) => {}
        }
    }

    pub(super) fn on_control(&mut self, now: Duration, control: Control) {
        if let Control::Resend(_) | Control::Commit(_) = control {
            self.vigil.miss_frame();
            if self.generation().is_some() {
                return self.blame_caller(now, Lapse::Fault);
            }
        }
        match control {
            Control::Gather(gather) => self.on_gather(now, gather),
            Control::Resend(entry) => self.on_resend(now, entry),
            Control::Commit(commit) => self.on_commit(now, commit),
            Control::Start(generation) => self.on_start(generation),
            Control::Word { author, hops, word } => self.on_word(now, author, hops, word),
        }
    }

    pub(super) fn send_control(&mut self, control: &Control) {
        Frame::from_message(Kind::Control, control).write_to(&mut self.output);
    }

    fn latest_ballot(&self) -> Option<Ballot> {
        match &self.phase {
            Phase::Forming(forming) => Some(forming.ballot),
            Phase::Running(running) => Some(running.generation),
            Phase::Out(_) => None,
        }
    }

    fn own_ballot(&self, round: Count) -> Ballot {
        let discredit = if self.testimony.was_misled { DISCREDIT } else { 0 };
        let length = self.offer().map(|mark| Count(mark.length.0.wrapping_sub(discredit)));
        Ballot { round, length, leader: self.key }
    }

    /// The history that this station brings to a new ring.
    fn offer(&self) -> Option<Mark> {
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
        self.give_up_at = now + self.patience() * (1 << self.timeouts());
    }

    /// Promises to follow `ballot`, and passes it on with this station's claim after the others.
    fn back(&mut self, now: Duration, ballot: Ballot, mut claims: Vec<Claim>, is_own_bid: bool) {
        self.watch_stop(now);
        let (position, timeouts) = (claims.len(), self.timeouts());
        self.phase = Phase::Forming(Forming {
            ballot,
            position,
            sent_at: now,
            resent: Vec::new(),
            timeouts,
        });
        self.note_progress(now);
        let mark = self.offer().unwrap_or_default();
        let (is_ready, votes) = (self.app.is_ready(), self.votes());
        claims.push(Claim { key: self.key, mark, mid_turn: self.kept > 0, is_ready, votes });
        let cause = self.failure.filter(|_| self.is_member());
        self.repeat_inquest();
        self.send_control(&Control::Gather(Gather { ballot, cause, is_own_bid, claims }));
    }

    fn on_gather(&mut self, now: Duration, gather: Gather) {
        let Some(latest) = self.latest_ballot() else { return };
        if !(1..MAX_CLAIMS).contains(&gather.claims.len()) {
            return;
        }
        self.watch_gather(now, &gather);
        // A station that was dropped comes back with a failure of its own, which is not the ring's.
        let from_member = gather.claims.last().is_some_and(|claim| self.has_member(claim.key));
        let cause = gather.cause.filter(|_| from_member);
        if matches!(self.phase, Phase::Running(_)) && gather.ballot.round <= latest.round {
            // It came after the commit, so it is no straggler: its sender is new to the ring.
            return self.reform(now, cause);
        }
        self.note_failure(now, cause);
        let own = self.own_ballot(gather.ballot.round);
        if gather.ballot > latest.max(own) {
            self.back(now, gather.ballot, gather.claims, false);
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
            self.send_control(&Control::Resend(entry.clone()));
        }
        self.send_control(&Control::Commit(commit));
        self.note_progress(now);
        if let Phase::Forming(forming) = &mut self.phase {
            (forming.resent, forming.sent_at) = (entries, now);
        }
    }

    fn on_resend(&mut self, now: Duration, entry: Entry) {
        let Phase::Forming(forming) = &mut self.phase else { return };
        if forming.position > 0 && forming.resent.len() < MAX_RESENT {
            forming.resent.push(entry.clone());
            self.send_control(&Control::Resend(entry));
            self.note_progress(now);
        }
    }

    fn on_commit(&mut self, now: Duration, commit: Commit) {
        let Phase::Forming(forming) = &mut self.phase else { return };
        if commit.ballot != forming.ballot {
            return;
        }
        let (position, lap) = (forming.position, now.saturating_sub(forming.sent_at));
        let resent = History::stretch(commit.base, std::mem::take(&mut forming.resent));
        if self.is_falsified(&commit, position, &resent) {
            return self.hold_inquest(now, false);
        }
        let Some(phase) = self.adopt(now, &commit, position, resent) else {
            return self.reform(now, Some(Reason::Gap));
        };
        (self.phase, self.had_state) = (phase, commit.has_state);
        (self.last_generation, self.testimony) = (Some(commit.ballot), Testimony::default());
        self.vigil.start_generation();
        self.lap = lap.min(MAX_LAP);
        self.note_progress(now);
        self.overslept &= commit.verdicts.len() == 1;
        if self.failure.take().is_some() && self.exit().is_none() {
            self.app.event(now, Event::Recovered);
        }
        if position == 0 {
            self.on_start(commit.ballot);
        } else {
            self.send_control(&Control::Commit(commit));
        }
        self.repeat_complaints();
    }

    /// Whether the stations before this one have adopted a history that it knows to be false.
    fn is_falsified(&self, commit: &Commit, position: usize, resent: &History) -> bool {
        let Some(&Verdict::Stays(me)) = commit.verdicts.get(position) else { return false };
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
        let verdict = *commit.verdicts.get(position).filter(|_| resent.end() == commit.end)?;
        let order: Vec<_> = commit.verdicts.iter().filter_map(|verdict| verdict.id()).collect();
        let me = match verdict {
            Verdict::Stays(me) | Verdict::Joins(me) => me,
            Verdict::NoRoom => {
                return (order.len() == MAX_STATIONS).then_some(Phase::Out(Exit::NoRoom));
            }
            Verdict::Dropped => return self.is_cabled.then_some(Phase::Out(Exit::Dropped)),
        };
        let running = Running::new(commit.ballot, me, order, commit.speaker)?;

        if verdict == Verdict::Stays(me) {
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
