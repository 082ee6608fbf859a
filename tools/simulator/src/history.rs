//! One record of every packet that anyone sent, which each delivery is checked against.
//!
//! A packet is filed with its *context*: the packet before it and the rosters in between. If all
//! who deliver a packet do so in that context, then by induction any two stations agree on all that
//! lies between two packets that both have. A split is then only a fork, and needs no special case.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use bolo_core::world::Digest;
use ringnet::StationId;

use crate::stats::{Counter, RunStats};
use crate::survival::PlayCount;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Violation {
    #[error("stations disagree on what came before a packet")]
    Order,
    #[error("a packet was repeated, missed, altered or never sent")]
    ExactlyOnce,
    #[error("two turns were given at one place in the order")]
    SecondToken,
    #[error("worlds differ at one place in the order")]
    Digest,
    #[error("a station found that its world was wrong")]
    Desync,
    #[error("a world was given up for one that had been played {0:?} less")]
    WrongWorld(Duration),
    #[error("failures and recoveries do not pair up")]
    Unpaired,
    #[error("a station was accused, though all are honest: {0}")]
    Accused(String),
    #[error("play did not resume: {0}")]
    Stuck(String),
    #[error("the ring waited for a remote")]
    RingWaited,
    #[error("a remote saw an act in its name that it never asked for")]
    Disowned,
    #[error("the mode failed, or lost or doubled an event: {0}")]
    Mode(String),
    #[error("something panicked")]
    Panic,
}

/// A packet's index in the history, which goes on the wire in front of the game's bytes.
pub type PacketIndex = u32;
pub const TAG_BYTES: usize = size_of::<PacketIndex>();

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Context {
    after: PacketIndex,
    rosters: Vec<Vec<StationId>>,
}

struct Packet {
    from: StationId,
    /// The one that its sender sent before, since it last joined.
    previous: Option<PacketIndex>,
    /// `None` while only newcomers have seen it.
    context: Option<Context>,
    payload: Vec<u8>,
    /// What its sender had counted.
    play: Option<PlayCount>,
}

/// One station's place in the order, from one `Joined` to the next.
pub struct Cursor {
    me: StationId,
    context: Option<Context>,
    /// The latest packet delivered from each member.
    latest: BTreeMap<StationId, PacketIndex>,
    last_sent: Option<PacketIndex>,
    /// To be filed with the next packet that it sends.
    pub play: Option<PlayCount>,
}

impl Cursor {
    pub fn new(me: StationId) -> Self {
        Self { me, context: None, latest: BTreeMap::new(), last_sent: None, play: None }
    }

    pub fn roster(&mut self, members: &[StationId]) {
        self.latest.retain(|id, _| members.contains(id));
        if let Some(context) = &mut self.context {
            context.rosters.push(members.to_vec());
        }
    }

    /// The last packet delivered.
    pub fn place(&self) -> Option<PacketIndex> {
        self.context.as_ref().map(|context| context.after)
    }
}

#[derive(Default)]
pub struct PacketHistory {
    packets: Vec<Packet>,
    /// The contexts in which someone has had a turn.
    turns: BTreeSet<Context>,
    digests: BTreeMap<(Option<PacketIndex>, u64), Digest>,
    /// What any station on a ring has had, by the world's own count of packets.
    ring_digests: BTreeMap<u64, Vec<Digest>>,
    /// The first thing to have gone wrong.
    pub violation: Option<Violation>,
    pub stats: RunStats,
    pub is_traced: bool,
}

impl PacketHistory {
    pub fn require(&mut self, holds: bool, violation: Violation) {
        if !holds {
            self.violation.get_or_insert(violation);
        }
    }

    pub fn trace(&self, now: Duration, machine: usize, what: impl std::fmt::Debug) {
        if self.is_traced {
            println!("{:10.3}  machine {machine:<2}  {what:?}", now.as_secs_f64());
        }
    }

    /// Files a packet, and gives what to put on the wire. When the tag leaves no room for the last
    /// few bytes, those reach the others through the history alone.
    pub fn send(&mut self, cursor: &mut Cursor, payload: Vec<u8>, room: usize) -> Vec<u8> {
        let is_back = cursor.latest.get(&cursor.me).copied() == cursor.last_sent;
        let is_first = cursor.context.clone().is_none_or(|context| self.turns.insert(context));
        self.require(is_back && is_first, Violation::SecondToken);

        let tag = self.packets.len() as PacketIndex;
        let bytes = tag.to_le_bytes().iter().chain(&payload).copied().take(room).collect();
        let previous = cursor.last_sent.replace(tag);
        self.packets.push(Packet {
            from: cursor.me,
            previous,
            context: cursor.context.clone(),
            payload,
            play: cursor.play,
        });
        self.stats.count(Counter::Packets, 1);
        bytes
    }

    /// Checks a delivery, and gives the game's bytes.
    pub fn deliver(&mut self, cursor: &mut Cursor, from: StationId, bytes: &[u8]) -> Vec<u8> {
        let found = bytes.split_first_chunk().and_then(|(&tag, rest)| {
            let tag = PacketIndex::from_le_bytes(tag);
            let packet = self.packets.get_mut(tag as usize)?;
            let is_whole =
                packet.payload.starts_with(rest) && packet.payload.len() <= rest.len() + TAG_BYTES;
            (is_whole && packet.from == from).then_some((tag, packet))
        });
        let Some((tag, packet)) = found else {
            self.require(false, Violation::ExactlyOnce);
            return Vec::new();
        };
        let is_next = cursor.latest.insert(from, tag).is_none_or(|it| packet.previous == Some(it));
        let context = cursor.context.replace(Context { after: tag, rosters: Vec::new() });
        let is_in_place = context.is_none_or(|it| *packet.context.get_or_insert(it.clone()) == it);
        let payload = packet.payload.clone();
        self.require(is_next, Violation::ExactlyOnce);
        self.require(is_in_place, Violation::Order);
        payload
    }

    /// The play that the sender of the last packet delivered had counted.
    pub fn senders_play(&self, cursor: &Cursor) -> Option<PlayCount> {
        self.packets[cursor.place()? as usize].play
    }

    pub fn checkpoint(&mut self, cursor: &Cursor, seq: u64, digest: Digest) {
        self.ring_digests.entry(seq).or_default().push(digest);
        if let Some(other) = self.digests.insert((cursor.place(), seq), digest) {
            self.stats.count(Counter::DigestsCompared, 1);
            self.require(other == digest, Violation::Digest);
        }
    }

    /// A remote's world must be one that its gateway has had.
    pub fn remotes_checkpoint(&mut self, seq: u64, digest: Digest) {
        let is_known = self.ring_digests.get(&seq).is_some_and(|it| it.contains(&digest));
        self.stats.count(Counter::DigestsCompared, 1);
        self.require(is_known, Violation::Digest);
    }

    /// Whether `earlier` is in the history that leads to `later`.
    pub fn leads_to(&self, earlier: PacketIndex, later: PacketIndex) -> bool {
        let before = |&tag: &PacketIndex| Some(self.packets[tag as usize].context.as_ref()?.after);
        std::iter::successors(Some(later), before).find(|&tag| tag <= earlier) == Some(earlier)
    }
}
