//! What a station tells its successor while the ring is not whole.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::link_profile::LinkProfile;
use crate::station::NodeId;
use crate::wire::{Frame, FrameKind, checksum};
use crate::{Config, MAX_STATIONS, Outage};

/// What two stations must have in common to share a cable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct LineSettings {
    /// The checksum of the names and versions, which are too long to repeat on a slow wire.
    protocol: [u8; 4],
    baud: u32,
}

impl LineSettings {
    pub fn new(config: &Config, baud: u32) -> Self {
        Self { protocol: checksum(&[config.greeting().as_bytes()]).to_le_bytes(), baud }
    }

    pub fn time_to_send(self, bytes: usize) -> Duration {
        LinkProfile::time_to_send(bytes, self.baud)
    }

    /// `None` unless `frame` is a beacon, and whole.
    pub fn read(self, frame: &Frame) -> Option<Result<Chain, Outage>> {
        frame.body(&[]).filter(|_| frame.kind() == FrameKind::Link)?;
        Some(match frame.message() {
            Some(Beacon { settings, chain }) if settings == self => Ok(chain),
            Some(Beacon { settings, .. }) if settings.protocol == self.protocol => {
                Err(Outage::Baud(settings.baud))
            }
            _ => Err(Outage::Version),
        })
    }
}

/// How strongly a station offers to found the ring. The strongest on the cables does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum FounderPriority {
    /// Only if nobody else will.
    Standby,
    /// Two of these are a fault, since neither may give way.
    #[default]
    Normal,
    /// It has kept the state of a ring that ran before.
    Resuming {
        /// How far that state had got, in the application's terms. The greatest is the strongest.
        progress: [u64; 2],
    },
}

/// Names a ring by its founder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct CableRingId(pub NodeId);

/// Which ring a station brings to the cables, if any.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum CableRole {
    /// It has no history.
    Newcomer,
    /// It has founded a ring, which has yet to run.
    Founder(FounderPriority, CableRingId),
    /// It is on a ring that has run.
    Member(CableRingId),
}

/// One station in a [`Chain`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct ChainEntry {
    pub node: NodeId,
    pub role: CableRole,
}

/// The stations whose bytes reach a place, the farthest first. A station that receives a chain with
/// itself in it knows that the ring is whole. If not, the first is the one after the break.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Chain(pub Vec<ChainEntry>);

impl Chain {
    /// A full ring, and one that is to be told that there is no room.
    const LONGEST: usize = MAX_STATIONS + 1;

    pub fn has(&self, node: NodeId) -> bool {
        self.0.iter().any(|entry| entry.node == node)
    }

    /// As `me` passes it on: with at most one lap in it.
    pub fn through(&self, me: ChainEntry) -> Self {
        let lap = self.0.rsplit(|entry| entry.node == me.node).next().unwrap_or_default();
        let nearest = &lap[lap.len().saturating_sub(Self::LONGEST - 1)..];
        Self(nearest.iter().copied().chain([me]).collect())
    }
}

/// The link message that a station repeats during a cable check.
#[derive(Serialize, Deserialize)]
pub(super) struct Beacon {
    settings: LineSettings,
    chain: Chain,
}

impl Beacon {
    pub fn new(settings: LineSettings, chain: Chain) -> Self {
        Self { settings, chain }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        // The first zero ends whatever plugging in a cable may have started.
        let mut wire = vec![0];
        Frame::from_message(FrameKind::Link, self).write_to(&mut wire);
        wire
    }
}
