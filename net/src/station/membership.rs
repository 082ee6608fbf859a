//! Re-forming the ring: the one procedure for joins, leaves and failures alike.
//!
//! 1. *Gather.* A station bids to lead. Each one that the ballot reaches stops, and either adds
//!    itself as a candidate or puts its own, greater, ballot in its place. So the ballot that gets
//!    all the way round is that of the station with the longest history, and it lists everyone.
//! 2. *Resend and commit.* The leader sends round what any survivor lacks, then the new rosters,
//!    then the placements. Each station checks that these continue its history, and adopts them.
//! 3. *Start.* When the commit is back everyone has the same history, and the leader makes a token.
//!
//! Anything that goes wrong on the way starts a later round.

use std::time::Duration;

use super::control::{Ballot, Commit, Placement};
use super::history::{History, HistoryEntry, NodeId};
use super::ring::{RingState, Wiring};
use super::token::Running;
use super::{Exit, WrappingCounter};
use crate::MAX_STATIONS;

/// A full ring, and as many again that hope to join it.
pub(super) const MAX_CANDIDATES: usize = 2 * MAX_STATIONS;
/// Far more than a lap of packets and the rosters of a run of interrupted commits.
const MAX_RESENT: usize = 1024;
/// A station that took in a false packet bids as though its history were this much shorter.
const MISLED_PENALTY: u64 = 1 << 32;

/// This station's ballot for a round.
pub(super) fn own_ballot(ring: &RingState, round: WrappingCounter, was_misled: bool) -> Ballot {
    let penalty = if was_misled { MISLED_PENALTY } else { 0 };
    let length = ring.offer().map(|end| WrappingCounter(end.length.0.wrapping_sub(penalty)));
    Ballot { round, length, leader: ring.node() }
}

/// What to do about a ballot that has arrived.
pub(super) enum BallotResponse {
    /// Add this station to its candidates, and send it on.
    Follow,
    /// Send this station's own in its place.
    Outbid,
    /// It is this station's own, and has been all the way round.
    Lead,
    Ignore,
}

impl BallotResponse {
    /// `promised` is the greatest ballot that this station has sent.
    pub fn to(ballot: Ballot, promised: Ballot, own: Ballot) -> Self {
        if ballot > promised.max(own) {
            Self::Follow
        } else if own > promised {
            Self::Outbid
        } else if ballot == own && own == promised {
            Self::Lead
        } else {
            Self::Ignore
        }
    }
}

/// Why a commit cannot be adopted.
pub(super) enum BadCommit {
    /// It is for another round.
    Stale,
    /// The stations before this one have adopted a history that it knows to be false.
    Falsified,
    /// It does not fit this station's history, or what was resent.
    Mismatch,
}

/// What a commit that has passed its checks means for this station.
pub(super) enum Adoption {
    Stay(Running, History),
    Join(Running, History),
    Exit(Exit),
}

/// This station's part in one round.
#[derive(Debug)]
pub(super) struct Forming {
    /// The greatest ballot seen. This station takes no further part in any lesser one.
    ballot: Ballot,
    /// Which of the ballot's candidates this station is. The leader is the first.
    index: usize,
    /// When this station last sent something round that it expects an answer to.
    sent_at: Duration,
    resent: Vec<HistoryEntry>,
}

impl Forming {
    /// For a station that has yet to see a ballot.
    pub fn idle(node: NodeId, round: WrappingCounter) -> Self {
        Self::new(Duration::ZERO, Ballot { round, length: None, leader: node }, 0)
    }

    pub fn new(now: Duration, ballot: Ballot, index: usize) -> Self {
        Self { ballot, index, sent_at: now, resent: Vec::new() }
    }

    pub fn ballot(&self) -> Ballot {
        self.ballot
    }

    pub fn is_leader(&self) -> bool {
        self.index == 0
    }

    /// How long the answer to this station's last message has taken so far.
    pub fn elapsed(&self, now: Duration) -> Duration {
        now.saturating_sub(self.sent_at)
    }

    /// As the leader, it has sent these entries and its commit.
    pub fn on_led(&mut self, now: Duration, entries: Vec<HistoryEntry>) {
        (self.resent, self.sent_at) = (entries, now);
    }

    /// Keeps an entry that the leader has resent. Returns whether to pass it on.
    pub fn collect(&mut self, entry: &HistoryEntry) -> bool {
        let is_wanted = !self.is_leader() && self.resent.len() < MAX_RESENT;
        if is_wanted {
            self.resent.push(entry.clone());
        }
        is_wanted
    }

    pub fn on_commit(&mut self, commit: &Commit, ring: &RingState) -> Result<Adoption, BadCommit> {
        if commit.ballot != self.ballot {
            return Err(BadCommit::Stale);
        }
        let resent = History::starting_at(commit.base, std::mem::take(&mut self.resent));
        let placement = *commit.placements.get(self.index).ok_or(BadCommit::Mismatch)?;
        let is_complete = resent.end() == commit.end;
        let is_falsified = match placement {
            // The leader checks the commit that came back against the entries that it sent.
            Placement::Stays(_) if self.is_leader() => !is_complete,
            Placement::Stays(me) => {
                is_complete && ring.offer().is_some_and(|end| resent.contradicts(me, end))
            }
            Placement::Joins(_) | Placement::NoRoom | Placement::Dropped => false,
        };
        if is_falsified {
            return Err(BadCommit::Falsified);
        }
        adoption(commit, placement, resent, ring).filter(|_| is_complete).ok_or(BadCommit::Mismatch)
    }
}

fn adoption(
    commit: &Commit,
    placement: Placement,
    resent: History,
    ring: &RingState,
) -> Option<Adoption> {
    let order: Vec<_> = commit.placements.iter().filter_map(|placement| placement.id()).collect();
    match placement {
        Placement::Stays(me) => {
            let running = Running::new(commit.ballot, me, order, commit.speaker)?;
            let continues = resent.since(ring.offer()?).is_some();
            continues.then_some(Adoption::Stay(running, resent))
        }
        Placement::Joins(me) => {
            let running = Running::new(commit.ballot, me, order, commit.speaker)?;
            let is_listed = resent.roster().iter().any(|member| member.id == me);
            is_listed.then_some(Adoption::Join(running, resent))
        }
        Placement::NoRoom => (order.len() == MAX_STATIONS).then_some(Adoption::Exit(Exit::NoRoom)),
        Placement::Dropped => {
            (ring.wiring() == Wiring::Fixed).then_some(Adoption::Exit(Exit::Dropped))
        }
    }
}
