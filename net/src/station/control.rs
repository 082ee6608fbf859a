//! The messages that re-form the ring, and the leader's decision.

use serde::{Deserialize, Serialize};

use super::WrappingCounter;

use super::history::{History, HistoryEntry, HistoryPosition, Member, NodeId};
use crate::{MAX_STATIONS, Offence, Reason, StationId};

/// How many stations it takes to drop another.
pub(super) const WITNESSES: usize = 2;

/// A bid to restart the ring; the one that succeeds names the new generation.
///
/// The greatest wins: the latest round, and within it the station with the longest history.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Ballot {
    pub round: WrappingCounter,
    /// Of the leader's history, if it has one to offer.
    pub length: Option<WrappingCounter>,
    pub leader: NodeId,
}

impl Ballot {
    /// Ties a packet's CRC to this generation and to its index in the order, at no cost in bytes.
    pub fn salt(self, index: u64) -> [u8; 20] {
        let mut salt = [0; 20];
        salt[..8].copy_from_slice(&self.round.0.to_le_bytes());
        salt[8..12].copy_from_slice(&self.leader.0);
        salt[12..].copy_from_slice(&index.to_le_bytes());
        salt
    }
}

/// What a station adds about itself to a passing ballot.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Candidate {
    pub node: NodeId,
    pub history_end: HistoryPosition,
    /// Its latest packet kept the token.
    pub mid_turn: bool,
    pub is_ready: bool,
    /// On cables, one bit for the number of each member that it wants dropped.
    pub votes: u64,
}

/// The leader's decision on a candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Placement {
    Stays(StationId),
    Joins(StationId),
    NoRoom,
    /// It has been voted off a ring of cables.
    Dropped,
}

impl Placement {
    pub fn id(self) -> Option<StationId> {
        match self {
            Placement::Stays(id) | Placement::Joins(id) => Some(id),
            Placement::NoRoom | Placement::Dropped => None,
        }
    }
}

/// A ballot on its way round, collecting candidates.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Gather {
    pub ballot: Ballot,
    /// `None` for a join or a polite leave.
    pub cause: Option<Reason>,
    /// The last candidate started this round, and is not answering another's bid.
    pub is_own_bid: bool,
    /// In ring order, the leader's first.
    pub candidates: Vec<Candidate>,
}

/// The leader's decision on the new ring.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Commit {
    pub ballot: Ballot,
    /// The resent entries lead from `base` to `end`.
    pub base: HistoryPosition,
    pub end: HistoryPosition,
    /// One for each candidate.
    pub placements: Vec<Placement>,
    /// Who has the first turn.
    pub speaker: StationId,
    /// The application of one that stays is ready.
    pub has_state: bool,
}

/// Asks each station whether it has what a sender really sent.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct TamperTrace {
    pub sender: StationId,
    /// The end of the sender's history.
    pub sender_end: HistoryPosition,
    /// The latest station to have the true packet, for as long as all do.
    pub last_intact: Option<StationId>,
    /// That station, and the first that did not agree.
    pub suspects: Option<[StationId; 2]>,
}

/// A message about misbehaviour.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum FaultReport {
    TamperTrace(TamperTrace),
    /// The suspects of a tamper trace that has been all the way round.
    Suspects([StationId; 2]),
    Complaint {
        accused: NodeId,
        offence: Offence,
    },
}

/// The body of a control frame.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum ControlMessage {
    Gather(Gather),
    Resend(HistoryEntry),
    Commit(Commit),
    /// The token, on its way from the leader to the first speaker.
    Start(Ballot),
    /// It goes round to its author, whether or not the ring runs.
    FaultReport {
        author: NodeId,
        hops: u8,
        report: FaultReport,
    },
}

/// Decides who is in the new ring and what must be resent, new rosters last.
///
/// `None` if the leader has no history, and so nobody has.
pub(super) fn decide(history: &History, gather: &Gather) -> Option<(Vec<HistoryEntry>, Commit)> {
    let is_dropped =
        |candidate: &Candidate| is_voted_off(history, &gather.candidates, candidate.node);
    let stays = |candidate: &Candidate| {
        history
            .surviving_id(candidate.node, candidate.history_end)
            .filter(|_| !is_dropped(candidate))
    };
    let survivors = || gather.candidates.iter().filter(|candidate| stays(candidate).is_some());
    let base = survivors()
        .map(|candidate| candidate.history_end)
        .min_by_key(|history_end| history_end.length)?;
    let speaker =
        survivors().find(|candidate| candidate.mid_turn).or(survivors().next()).and_then(stays)?;
    let mut entries: Vec<HistoryEntry> = history.since(base)?.cloned().collect();

    // Departures get a roster of their own, so that a number is seen to be free before its reuse.
    let mut roster = history.roster().to_vec();
    roster.retain(|member| survivors().any(|candidate| candidate.node == member.node));
    if roster.len() < history.roster().len() {
        entries.push(HistoryEntry::Roster(roster.clone()));
    }
    let staying = roster.len();
    let place = |candidate: &Candidate| match stays(candidate) {
        Some(id) => Placement::Stays(id),
        None if is_dropped(candidate) => Placement::Dropped,
        None => admit(&mut roster, candidate.node).map_or(Placement::NoRoom, Placement::Joins),
    };
    let placements = gather.candidates.iter().map(place).collect();
    if roster.len() > staying {
        entries.push(HistoryEntry::Roster(roster));
    }

    let end = History::starting_at(base, entries.iter().cloned()).end();
    let has_state = survivors().any(|candidate| candidate.is_ready);
    Some((entries, Commit { ballot: gather.ballot, base, end, placements, speaker, has_state }))
}

fn is_voted_off(history: &History, candidates: &[Candidate], node: NodeId) -> bool {
    let is_against = |voter: &&Candidate| {
        // The voter knows numbers as they were at the end of its own history.
        let number = |node| history.surviving_id(node, voter.history_end);
        voter.votes != 0
            && number(voter.node).is_some()
            && number(node).is_some_and(|id| voter.votes >> id.index() & 1 == 1)
    };
    candidates.iter().filter(is_against).count() >= WITNESSES
}

/// Adds `node` to the roster under the lowest free number.
fn admit(roster: &mut Vec<Member>, node: NodeId) -> Option<StationId> {
    let mut numbers = (0..MAX_STATIONS as u8).map(StationId::from_low_bits);
    let id = numbers.find(|&id| roster.iter().all(|member| member.id != id))?;
    roster.push(Member { id, node });
    Some(id)
}
