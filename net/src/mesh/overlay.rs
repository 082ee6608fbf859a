//! Stations that are called by a key and not by an address, on a network that the driver supplies.

use std::collections::VecDeque;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use serde::{Deserialize, Serialize};

use crate::MAX_STATIONS;

/// RFC 6666's prefix, which no network routes.
const PREFIX: [u8; 8] = [1, 0, 0, 0, 0, 0, 0, 0];
const MOST_KEYS: usize = 4 * MAX_STATIONS;
/// The address of a station that cannot be called from here.
pub(super) const NOWHERE: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::UNSPECIFIED), 0);

/// Names a station on an overlay network, such as iroh's, which proves that a caller has its key.
/// Calls there are between a remote and its gateway, and need no public ring.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OverlayKey(pub [u8; 32]);

impl OverlayKey {
    /// What stands for the key wherever ringnet keeps or dials an address.
    pub fn address(self) -> SocketAddr {
        let mut octets = [0; 16];
        octets[..8].copy_from_slice(&PREFIX);
        octets[8..].copy_from_slice(&self.0[..8]);
        SocketAddr::new(Ipv6Addr::from(octets).into(), 1)
    }

    /// Whether `addr` stands for some key. It must never be dialled as it is.
    pub fn is_address(addr: SocketAddr) -> bool {
        matches!(addr.ip(), IpAddr::V6(ip) if ip.octets().starts_with(&PREFIX))
    }
}

/// The keys that this station has heard of, the latest last.
#[derive(Default)]
pub(super) struct KnownKeys(VecDeque<OverlayKey>);

impl KnownKeys {
    pub fn learn(&mut self, key: OverlayKey) {
        // The first keeps its address, or one station could take the calls that are meant for another.
        let key = self.get(key.address()).unwrap_or(key);
        self.0.retain(|&known| known != key);
        self.0.push_back(key);
        self.0.drain(..self.0.len().saturating_sub(MOST_KEYS));
    }

    /// For a caller's own key, which takes its address from any that was only heard of.
    pub fn learn_proven(&mut self, key: OverlayKey) {
        self.0.retain(|known| known.address() != key.address());
        self.learn(key);
    }

    pub fn get(&self, addr: SocketAddr) -> Option<OverlayKey> {
        self.0.iter().copied().find(|key| key.address() == addr)
    }
}

#[test]
fn only_a_proven_key_takes_anothers_address() {
    let (real, mut invented, mut keys) =
        (OverlayKey([1; 32]), OverlayKey([1; 32]), KnownKeys::default());
    invented.0[31] = 2;
    keys.learn(invented);
    keys.learn_proven(real);
    keys.learn(invented);
    assert_eq!(keys.get(real.address()), Some(real));
}
