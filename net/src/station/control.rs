//! The messages that re-form the ring, and the leader's decision.

use serde::{Deserialize, Serialize};

use super::Count;
use super::conduct::WITNESSES;
use super::history::{Entry, History, Key, Mark, Member};
use crate::{MAX_STATIONS, Offence, Reason, StationId};

/// A bid to restart the ring; the one that succeeds names the new generation.
///
/// The greatest wins: the latest round, and within it the station that has heard the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Ballot {
    pub round: Count,
    /// Of the leader's history, if it has one to offer.
    pub length: Option<Count>,
    pub leader: Key,
}

impl Ballot {
    /// Ties a packet's CRC to this generation and to its place in the order, at no cost in bytes.
    pub fn salt(self, place: u64) -> [u8; 20] {
        let mut salt = [0; 20];
        salt[..8].copy_from_slice(&self.round.0.to_le_bytes());
        salt[8..12].copy_from_slice(&self.leader.0);
        salt[12..].copy_from_slice(&place.to_le_bytes());
        salt
    }
}

/// What a station says of itself as a ballot passes.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Claim {
    pub key: Key,
    pub mark: Mark,
    /// Its latest packet kept the token.
    pub mid_turn: bool,
    pub is_ready: bool,
    /// On cables, one bit for the number of each member that it wants dropped.
    pub votes: u64,
}

/// The leader's answer to a claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Verdict {
    Stays(StationId),
    Joins(StationId),
    NoRoom,
    /// It has been voted off a ring of cables.
    Dropped,
}

impl Verdict {
    pub fn id(self) -> Option<StationId> {
        match self {
            Verdict::Stays(id) | Verdict::Joins(id) => Some(id),
            Verdict::NoRoom | Verdict::Dropped => None,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Gather {
    pub ballot: Ballot,
    /// `None` for a join or a polite leave.
    pub cause: Option<Reason>,
    /// The last claimant started this round, and is not answering another's bid.
    pub is_own_bid: bool,
    /// In ring order, the leader's first.
    pub claims: Vec<Claim>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Commit {
    pub ballot: Ballot,
    /// The resent entries lead from `base` to `end`.
    pub base: Mark,
    pub end: Mark,
    /// One for each claim.
    pub verdicts: Vec<Verdict>,
    /// Who has the first turn.
    pub speaker: StationId,
    /// The application of one that stays is ready.
    pub has_state: bool,
}

/// Asks each station whether it has what a sender really sent.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Inquest {
    pub sender: StationId,
    /// The end of the sender's history.
    pub truth: Mark,
    /// The latest station to agree, for as long as all do.
    pub last_sound: Option<StationId>,
    /// That station, and the first that did not agree.
    pub suspects: Option<[StationId; 2]>,
}

/// Something said about misbehaviour.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum Word {
    Inquest(Inquest),
    /// The suspects of an inquest that has been all the way round.
    Finding([StationId; 2]),
    Complaint {
        accused: Key,
        offence: Offence,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Control {
    Gather(Gather),
    Resend(Entry),
    Commit(Commit),
    /// The token, on its way from the leader to the first speaker.
    Start(Ballot),
    /// It goes round to its author, whether or not the ring runs.
    Word {
        author: Key,
        hops: u8,
        word: Word,
    },
}

/// Decides who is in the new ring and what must be resent, new rosters last.
///
/// `None` if the leader has no history, and so nobody has.
pub(super) fn decide(history: &History, gather: &Gather) -> Option<(Vec<Entry>, Commit)> {
    let is_dropped = |claim: &Claim| is_voted_off(history, &gather.claims, claim.key);
    let stays =
        |claim: &Claim| history.survivor(claim.key, claim.mark).filter(|_| !is_dropped(claim));
    let survivors = || gather.claims.iter().filter(|claim| stays(claim).is_some());
    let base = survivors().map(|claim| claim.mark).min_by_key(|mark| mark.length)?;
    let speaker =
        survivors().find(|claim| claim.mid_turn).or(survivors().next()).and_then(stays)?;
    let mut entries: Vec<Entry> = history.since(base)?.cloned().collect();

    // Departures get a roster of their own, so that a number is seen to be free before its reuse.
    let mut roster = history.roster().to_vec();
    roster.retain(|member| survivors().any(|claim| claim.key == member.key));
    if roster.len() < history.roster().len() {
        entries.push(Entry::Roster(roster.clone()));
    }
    let staying = roster.len();
    let judge = |claim: &Claim| match stays(claim) {
        Some(id) => Verdict::Stays(id),
        None if is_dropped(claim) => Verdict::Dropped,
        None => admit(&mut roster, claim.key).map_or(Verdict::NoRoom, Verdict::Joins),
    };
    let verdicts = gather.claims.iter().map(judge).collect();
    if roster.len() > staying {
        entries.push(Entry::Roster(roster));
    }

    let end = History::stretch(base, entries.iter().cloned()).end();
    let has_state = survivors().any(|claim| claim.is_ready);
    Some((entries, Commit { ballot: gather.ballot, base, end, verdicts, speaker, has_state }))
}

fn is_voted_off(history: &History, claims: &[Claim], key: Key) -> bool {
    let is_against = |voter: &&Claim| {
        // The voter knows numbers as they were at its own mark.
        let number = |key| history.survivor(key, voter.mark);
        voter.votes != 0
            && number(voter.key).is_some()
            && number(key).is_some_and(|id| voter.votes >> id.index() & 1 == 1)
    };
    claims.iter().filter(is_against).count() >= WITNESSES
}

/// Adds `key` to the roster under the lowest free number.
fn admit(roster: &mut Vec<Member>, key: Key) -> Option<StationId> {
    let mut numbers = (0..MAX_STATIONS as u8).map(StationId::from_low_bits);
    let id = numbers.find(|&id| roster.iter().all(|member| member.id != id))?;
    roster.push(Member { id, key });
    Some(id)
}
