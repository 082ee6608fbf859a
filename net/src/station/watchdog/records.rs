//! The evidence against each other station, and the limits at which it becomes a complaint.
//!
//! A station's *own* complaint rests on what it has seen for itself. Another's could have been made
//! up by any station upstream, so alone it never evicts anyone.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use crate::station::NodeId;
use crate::station::control::WITNESSES;
use crate::station::timer::MIN_TOKEN_TIMEOUT;
use crate::{MAX_STATIONS, Offence};

/// A record to which nothing has been added for this long is forgotten, and its station with it.
const RECORD_LIFETIME: Duration = Duration::from_secs(600);
const MAX_RECORDS: usize = 4 * MAX_STATIONS;
/// How long two witnesses get to evict a station, before each suspects that the other's complaint
/// was forged.
const WITNESS_TIMEOUT: Duration = Duration::from_secs(10);

/// The limit for what never happens by accident.
const DELIBERATE: Limit = Limit { count: 3, forgiven_after: RECORD_LIFETIME };
const FAULTS: Limit = Limit { count: 500, forgiven_after: Duration::from_secs(5) };
/// Far above [`FAULTS`], since each fault makes an honest successor bid.
const BIDS: Limit = Limit { count: 2500, ..FAULTS };
/// How long a station may hold the ring up, beyond its share of the time.
const MAX_HELD: Duration = Duration::from_secs(10);
/// That share is one part in this many.
const SHARE_OF_TIME: u32 = 4;

/// Something that a neighbour did.
#[derive(Clone, Copy, Debug)]
pub(super) enum NeighbourFault {
    /// It passed on another version of a packet than the one that it says it got.
    Altered,
    /// It says that it got another version than the one that this station passed on.
    Blamed,
    /// It sent a packet that is whole, but too long, one too many, or out of turn.
    Excess,
    /// It sent a frame that was damaged or of no use, hung up, or stopped the ring for no reason.
    Fault,
    /// It started a round, for a reason that it may have made up.
    Bid,
    /// It held the token for this much longer than a turn takes.
    Held(Duration),
    /// It has used up a whole [`DelayBudget`] with late answers.
    Lagged,
}

#[derive(Clone, Copy)]
struct Limit {
    count: u32,
    forgiven_after: Duration,
}

#[derive(Debug, Default)]
struct Streak {
    count: u32,
    last_at: Duration,
}

impl Streak {
    /// Counts one more. At the limit it starts again, and returns true.
    fn reaches(&mut self, now: Duration, limit: Limit) -> bool {
        let is_forgiven = now > self.last_at + limit.forgiven_after;
        let before = if is_forgiven { 0 } else { self.count };
        *self = Self { count: (before + 1) % limit.count, last_at: now };
        self.count == 0
    }
}

/// A leaky bucket of the time for which a station has held the ring up.
#[derive(Debug, Default)]
pub(super) struct DelayBudget {
    owed: Duration,
    as_of: Duration,
}

impl DelayBudget {
    /// Adds to the bucket. If that fills it, empties it and returns true.
    pub fn spend(&mut self, now: Duration, held: Duration) -> bool {
        let forgiven = now.saturating_sub(self.as_of) / SHARE_OF_TIME;
        let owed = self.owed.saturating_sub(forgiven) + held;
        *self = Self { owed: if owed < MAX_HELD { owed } else { Duration::ZERO }, as_of: now };
        owed >= MAX_HELD
    }
}

/// What the application says of a member.
#[derive(Clone, Copy, Debug, Default)]
enum Standing {
    #[default]
    Welcome,
    /// It has been unwelcome since then, and may still leave by itself.
    ToldToLeave(Duration),
    /// The same, but its time to leave has run out.
    Overstayed(Duration),
}

impl Standing {
    fn unwelcome_since(self) -> Option<Duration> {
        match self {
            Self::Welcome => None,
            Self::ToldToLeave(since) | Self::Overstayed(since) => Some(since),
        }
    }
}

/// The evidence against one station.
#[derive(Debug, Default)]
pub(super) struct ConductRecord {
    altered: Streak,
    blamed: Streak,
    excess: Streak,
    faults: Streak,
    bids: Streak,
    held: DelayBudget,
    own_complaint: Option<Offence>,
    /// This station should give its place beside that one to another, which may see the same.
    needs_witness: bool,
    /// The other stations that have complained of it.
    witnesses: BTreeSet<NodeId>,
    /// The offence in the latest of their complaints.
    complaint: Option<Offence>,
    /// Until then their complaints are taken to be real.
    trusted_until: Duration,
    standing: Standing,
    /// It is being dropped, or has been, and its calls are not taken.
    is_blocked: bool,
    added_to_at: Duration,
}

impl ConductRecord {
    pub fn own_complaint(&self) -> Option<Offence> {
        self.own_complaint
    }

    pub fn witnesses(&self) -> impl Iterator<Item = NodeId> {
        self.witnesses.iter().copied()
    }

    pub fn needs_witness(&self) -> bool {
        self.needs_witness
    }

    pub fn has_overstayed(&self) -> bool {
        matches!(self.standing, Standing::Overstayed(_))
    }

    /// Whether this station should act to get it off the ring.
    pub fn is_eviction_due(&self) -> bool {
        self.own_complaint.is_some() || self.has_overstayed()
    }

    pub fn is_blocked(&self) -> bool {
        self.is_blocked
    }

    pub fn set_blocked(&mut self, is_blocked: bool) {
        self.is_blocked = is_blocked;
    }

    pub fn on_moved_away(&mut self) {
        self.needs_witness = false;
    }

    /// The application finds it unwelcome. Returns whether its time to leave has just run out.
    pub fn on_unwelcome(&mut self, now: Duration, time_to_leave: Duration) -> bool {
        if self.has_overstayed() {
            return false;
        }
        let since = self.standing.unwelcome_since().unwrap_or(now);
        let is_late = now >= since + time_to_leave;
        self.standing =
            if is_late { Standing::Overstayed(since) } else { Standing::ToldToLeave(since) };
        is_late
    }

    pub fn on_welcome(&mut self) {
        self.standing = Standing::Welcome;
    }
    /// Counts a violation, and returns the offence if it is one too many.
    pub fn add(&mut self, now: Duration, violation: NeighbourFault) -> Option<Offence> {
        let (is_too_much, offence) = match violation {
            NeighbourFault::Altered => (self.altered.reaches(now, DELIBERATE), Offence::Altering),
            NeighbourFault::Blamed => (self.blamed.reaches(now, DELIBERATE), Offence::Altering),
            NeighbourFault::Excess => (self.excess.reaches(now, DELIBERATE), Offence::Flooding),
            NeighbourFault::Fault => (self.faults.reaches(now, FAULTS), Offence::Disrupting),
            NeighbourFault::Bid => (self.bids.reaches(now, BIDS), Offence::Disrupting),
            NeighbourFault::Held(time) => (self.held.spend(now, time), Offence::Sitting),
            NeighbourFault::Lagged => (true, Offence::Sitting),
        };
        is_too_much.then(|| {
            let is_first = self.own_complaint.replace(offence).is_none();
            let has_gone_on = !is_first && now >= self.trusted_until;
            self.needs_witness |= self.complaint.is_none() || has_gone_on;
            if is_first || has_gone_on {
                self.trusted_until = now + WITNESS_TIMEOUT;
            }
            offence
        })
    }

    /// Records another station's complaint, and returns whether it is that one's first.
    pub fn on_complaint(&mut self, now: Duration, by: NodeId, offence: Offence) -> bool {
        let is_news = self.witnesses.insert(by);
        if is_news {
            (self.complaint, self.trusted_until) = (Some(offence), now + WITNESS_TIMEOUT);
            self.needs_witness = false;
        }
        is_news
    }

    /// The station has complained of another, which explains its bids.
    pub fn forget_bids(&mut self) {
        self.bids = Streak::default();
    }

    /// It never blamed this station: some third one said so in its name.
    pub fn forget_blame(&mut self) {
        self.blamed = Streak::default();
    }

    /// Whether this station would, for reasons of its own, agree to drop it.
    pub fn would_evict(&self) -> bool {
        self.own_complaint.is_some() || self.standing.unwelcome_since().is_some()
    }

    /// What it is to be dropped for, if enough of a ring of so many `stations` are against it.
    pub fn eviction_reason(&self, now: Duration, stations: usize) -> Option<Offence> {
        let witnesses = self.witnesses.len() + usize::from(self.own_complaint.is_some());
        let are_enough = witnesses >= WITNESSES.min(stations.saturating_sub(1));
        let offence = self.own_complaint.or(self.complaint).filter(|_| are_enough);
        // Its time to leave may have run out sooner by another station's clock.
        let was_slow_to_go =
            self.standing.unwelcome_since().is_some_and(|since| now >= since + MIN_TOKEN_TIMEOUT);
        offence.or(was_slow_to_go.then_some(Offence::Unwelcome))
    }
}

/// The records of those that have done anything.
#[derive(Debug, Default)]
pub(super) struct ConductRecords(BTreeMap<NodeId, ConductRecord>);

impl ConductRecords {
    /// A station's record, to be added to.
    pub fn open(&mut self, now: Duration, node: NodeId) -> &mut ConductRecord {
        if self.0.len() >= MAX_RECORDS
            && !self.0.contains_key(&node)
            && let Some((&oldest, _)) = self.0.iter().min_by_key(|(_, record)| record.added_to_at)
        {
            self.0.remove(&oldest);
        }
        let record = self.0.entry(node).or_default();
        record.added_to_at = now;
        record
    }

    pub fn get(&self, node: NodeId) -> Option<&ConductRecord> {
        self.0.get(&node)
    }

    pub fn get_mut(&mut self, node: NodeId) -> Option<&mut ConductRecord> {
        self.0.get_mut(&node)
    }

    pub fn iter(&self) -> impl Iterator<Item = (NodeId, &ConductRecord)> {
        self.0.iter().map(|(&node, record)| (node, record))
    }

    pub fn forget(&mut self, node: NodeId) {
        self.0.remove(&node);
    }

    pub fn expire(&mut self, now: Duration) {
        self.0.retain(|_, record| now < record.added_to_at + RECORD_LIFETIME);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MS: Duration = Duration::from_millis(1);

    /// How many violations, one in each `period`, it takes to make a complaint.
    fn tolerated(violation: NeighbourFault, period: Duration) -> Option<u32> {
        let mut record = ConductRecord::default();
        (1..10_000).find(|&count| record.add(period * count, violation).is_some())
    }

    #[test]
    fn the_limits_are_as_documented() {
        let counts = [
            NeighbourFault::Altered,
            NeighbourFault::Blamed,
            NeighbourFault::Excess,
            NeighbourFault::Fault,
            NeighbourFault::Bid,
        ]
        .map(|violation| tolerated(violation, 1000 * MS));
        assert_eq!(counts, [3, 3, 3, 500, 2500].map(Some));
        assert_eq!(tolerated(NeighbourFault::Held(750 * MS), 1000 * MS), Some(20));
    }

    #[test]
    fn accidents_now_and_then_never_add_up() {
        for violation in
            [NeighbourFault::Fault, NeighbourFault::Bid, NeighbourFault::Held(1000 * MS)]
        {
            assert_eq!(tolerated(violation, 5001 * MS), None);
        }
    }

    #[test]
    fn records_are_bounded_in_number_and_in_age() {
        let mut conduct = ConductRecords::default();
        for count in 0..1000_u32 {
            conduct.open(MS * count, NodeId(count.to_be_bytes()));
        }
        assert_eq!(conduct.iter().count(), MAX_RECORDS);
        conduct.expire(RECORD_LIFETIME + 989 * MS);
        assert_eq!(conduct.iter().count(), 10);
    }
}
