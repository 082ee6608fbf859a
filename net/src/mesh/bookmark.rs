//! What a station stores so as to come back to its ring after a restart.
//!
//! Programs keep bookmarks in their files, so these types share nothing with the wire's. Their
//! fields must keep their serialised names, order and types.

use std::net::SocketAddr;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::directory::{RingPosition, StationInfo};
use super::identity::RingId;
use crate::secure::RingKey;
use crate::station::NodeId;

/// Which ring a station was on, and where its other members listened. The default is of no ring.
///
/// Keep it private if the ring has a password: with it, guesses at that are not limited.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bookmark {
    #[serde(rename = "lineage")]
    ring: Option<StoredRing>,
    members: Vec<StoredMember>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct StoredRing {
    founder: [u8; 4],
    ring_key: Option<StoredKey>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
struct StoredKey {
    random: [u8; 16],
    check: [u8; 2],
}

impl std::fmt::Debug for StoredKey {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("StoredKey(..)")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct StoredMember {
    #[serde(rename = "key")]
    node: [u8; 4],
    #[serde(rename = "place")]
    position: StoredPosition,
    addr: SocketAddr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct StoredPosition {
    moves: u32,
    angle: u32,
}

impl Bookmark {
    /// Whether the ring had a password.
    pub fn has_password(&self) -> bool {
        self.ring.is_some_and(|ring| ring.ring_key.is_some())
    }

    /// Text that all the stations of a ring can work out. With a password it may be shown in the
    /// clear. With none it gives away the ring's id, as all of that ring's traffic does.
    pub fn ring_ticket(&self) -> Option<String> {
        let StoredRing { founder, ring_key } = self.ring?;
        let random = ring_key.map(|key| key.random).unwrap_or_default();
        let hash = Sha256::digest([&b"ringnet ticket"[..], &founder, &random].concat());
        Some(hash[..16].iter().map(|byte| format!("{byte:02x}")).collect())
    }

    /// Where the members listened, or for a tunnelled station, their tunnels.
    pub fn addresses(&self) -> impl Iterator<Item = SocketAddr> {
        self.members.iter().map(|member| member.addr)
    }

    pub(super) fn new(ring_id: Option<RingId>, members: impl Iterator<Item = StationInfo>) -> Self {
        let ring = ring_id.map(|RingId { founder, ring_key }| StoredRing {
            founder: founder.0,
            ring_key: ring_key
                .map(RingKey::to_parts)
                .map(|(random, check)| StoredKey { random, check }),
        });
        let members = members.map(|StationInfo { node, position, addr, .. }| StoredMember {
            node: node.0,
            position: StoredPosition { moves: position.moves, angle: position.angle },
            addr,
        });
        Self { ring, members: members.collect() }
    }

    pub(super) fn ring_id(&self) -> Option<RingId> {
        self.ring.map(|StoredRing { founder, ring_key }| RingId {
            founder: NodeId(founder),
            ring_key: ring_key.map(|key| RingKey::from_parts(key.random, key.check)),
        })
    }

    pub(super) fn members(&self) -> impl Iterator<Item = StationInfo> {
        self.members.iter().map(|&StoredMember { node, position, addr }| StationInfo {
            node: NodeId(node),
            position: RingPosition { moves: position.moves, angle: position.angle },
            addr,
            tunnel: Default::default(),
            overlay: None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::wire::codec;

    /// In bincode, as version 1 of a monitor's state holds it.
    const SAMPLE: &[u8] = b"\x01\xa1\xa2\xa3\xa4\x01sixteen byte key\xc1\xc2\
        \x01\xb1\xb2\xb3\xb4\x02\xfb\x2c\x01\x00\xc0\x00\x02\x07\xfb\x50\xc3";

    #[test]
    fn the_stored_bytes_never_change() {
        let ring_key = Some(RingKey::from_parts(*b"sixteen byte key", [0xC1, 0xC2]));
        let ring_id = Some(RingId { founder: NodeId::from_bits(0xA1A2_A3A4), ring_key });
        let member = StationInfo {
            node: NodeId::from_bits(0xB1B2_B3B4),
            position: RingPosition { moves: 2, angle: 300 },
            addr: ([192, 0, 2, 7], 50_000).into(),
            tunnel: Default::default(),
            overlay: None,
        };
        assert_eq!(codec::encode(&Bookmark::new(ring_id, [member].into_iter())), SAMPLE);

        let read: Bookmark = codec::decode(SAMPLE).unwrap();
        assert_eq!((read.ring_id(), read.members().collect()), (ring_id, vec![member]));
        assert!(!format!("{read:?}").contains("115"), "the key shows in {read:?}");
    }
}
