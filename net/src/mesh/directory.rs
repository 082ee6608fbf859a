//! Who else there is and where they listen. Stations stand round the ring in order of their keys,
//! so any two that know of the same stations agree on who follows whom.

use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use serde::{Deserialize, Serialize};

use crate::MAX_STATIONS;
use crate::station::Key;

const MAX_PEERS: usize = 2 * MAX_STATIONS;

/// A station's address as told to a neighbour. The unspecified IP address stands for the
/// teller's own machine, by whatever address the hearer knows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Listing {
    pub key: Key,
    addr: SocketAddr,
}

impl Listing {
    pub fn new(key: Key, mut addr: SocketAddr, hearer: IpAddr) -> Self {
        if means_own_machine(addr, hearer) {
            addr.set_ip(Ipv4Addr::UNSPECIFIED.into());
        }
        Self { key, addr }
    }

    fn resolve(mut self, teller: IpAddr) -> SocketAddr {
        if means_own_machine(self.addr, teller) {
            self.addr.set_ip(teller);
        }
        self.addr
    }
}

/// Whether `addr` would be of no use as it stands between here and `neighbour`.
fn means_own_machine(addr: SocketAddr, neighbour: IpAddr) -> bool {
    let ip = addr.ip().to_canonical();
    ip.is_unspecified() || ip.is_loopback() && !neighbour.to_canonical().is_loopback()
}

/// How far round the ring `to` is from `from`.
pub(super) fn distance(from: Key, to: Key) -> u32 {
    u32::from_be_bytes(to.0).wrapping_sub(u32::from_be_bytes(from.0))
}

#[derive(Debug)]
struct Peer {
    addr: SocketAddr,
    /// It has left, or did not answer, since the ring last formed.
    down: bool,
}

#[derive(Debug)]
pub(super) struct Directory {
    me: Key,
    listening: SocketAddr,
    peers: BTreeMap<Key, Peer>,
}

impl Directory {
    pub fn new(me: Key, listening: SocketAddr) -> Self {
        Self { me, listening, peers: BTreeMap::new() }
    }

    pub fn me(&self) -> Key {
        self.me
    }

    pub fn port(&self) -> u16 {
        self.listening.port()
    }

    pub fn own_listing(&self, hearer: IpAddr) -> Listing {
        Listing::new(self.me, self.listening, hearer)
    }

    /// This station and all that are not known to be down.
    pub fn listings(&self, hearer: IpAddr) -> Vec<Listing> {
        let others = self.up().map(|(key, addr)| Listing::new(key, addr, hearer));
        others.chain([self.own_listing(hearer)]).collect()
    }

    /// Notes the stations that are news, and says whether there were any.
    pub fn learn(&mut self, listings: impl IntoIterator<Item = Listing>, teller: IpAddr) -> bool {
        let known = self.peers.len();
        for listing in listings {
            if listing.key != self.me && self.peers.len() < MAX_PEERS {
                let peer = Peer { addr: listing.resolve(teller), down: false };
                self.peers.entry(listing.key).or_insert(peer);
            }
        }
        self.peers.len() > known
    }

    pub fn set_down(&mut self, key: Key, down: bool) {
        if let Some(peer) = self.peers.get_mut(&key) {
            peer.down = down;
        }
    }

    pub fn down(&self) -> Vec<Key> {
        self.peers.iter().filter(|(_, peer)| peer.down).map(|(&key, _)| key).collect()
    }

    /// The ring has formed: forgets those that are not `present`, and all that was held against
    /// those that are.
    pub fn settle(&mut self, present: impl Fn(Key) -> bool) {
        self.peers.retain(|&key, _| present(key));
        self.peers.values_mut().for_each(|peer| peer.down = false);
    }

    pub fn successor(&self) -> Option<(Key, SocketAddr)> {
        self.up().min_by_key(|&(key, _)| distance(self.me, key))
    }

    /// Who should follow `caller`, which cannot reach the stations in `skipped`.
    pub fn successor_of(&self, caller: Key, skipped: &[Key]) -> Key {
        let others = self.up().map(|(key, _)| key).filter(|k| *k != caller && !skipped.contains(k));
        others.chain([self.me]).min_by_key(|&key| distance(caller, key)).unwrap_or(self.me)
    }

    fn up(&self) -> impl Iterator<Item = (Key, SocketAddr)> {
        self.peers.iter().filter(|(_, peer)| !peer.down).map(|(&key, peer)| (key, peer.addr))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn directory(key: u8, listening: &str) -> Directory {
        Directory::new(Key([key; 4]), listening.parse().unwrap())
    }

    fn ip(text: &str) -> IpAddr {
        text.parse().unwrap()
    }

    #[test]
    fn a_loopback_address_never_leaves_its_machine() {
        let mut host = directory(1, "0.0.0.0:1001");
        let guest = directory(2, "[::]:1002");
        host.learn(guest.listings(ip("::1")), ip("::1"));
        assert_eq!(host.successor().unwrap().1.to_string(), "[::1]:1002");

        let told = host.listings(ip("192.0.2.9"));
        assert!(told.iter().all(|listing| listing.addr.ip().is_unspecified()));
        let mut remote = directory(3, "0.0.0.0:1003");
        remote.learn(told, ip("192.0.2.1"));
        let known: Vec<_> = remote.up().map(|(_, addr)| addr.to_string()).collect();
        assert_eq!(known, ["192.0.2.1:1001", "192.0.2.1:1002"]);
    }

    #[test]
    fn a_loopback_address_from_another_machine_means_that_machine() {
        let mut here = directory(1, "0.0.0.0:1001");
        here.learn(directory(2, "127.0.0.1:1002").listings(ip("127.0.0.1")), ip("192.0.2.9"));
        assert_eq!(here.successor().unwrap().1.to_string(), "192.0.2.9:1002");
    }
}
