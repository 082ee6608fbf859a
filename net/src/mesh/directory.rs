//! Who else is on the ring, where they listen and where they stand. Any two stations with the same
//! listings agree on who follows whom.

use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use serde::{Deserialize, Serialize};

use crate::MAX_STATIONS;
use crate::station::Key;

const MAX_PEERS: usize = 2 * MAX_STATIONS;

/// Where a station stands round the ring. Only it changes this, and its latest move counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Place {
    pub moves: u32,
    pub angle: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Listing {
    pub key: Key,
    pub place: Place,
    /// On the wire, the unspecified IP address stands for the teller's own machine, by whatever
    /// address the hearer knows it.
    pub addr: SocketAddr,
}

impl Listing {
    pub fn told_to(mut self, hearer: IpAddr) -> Self {
        if means_own_machine(self.addr, hearer) {
            self.addr.set_ip(Ipv4Addr::UNSPECIFIED.into());
        }
        self
    }

    pub fn heard_from(mut self, teller: IpAddr) -> Self {
        if means_own_machine(self.addr, teller) {
            self.addr.set_ip(teller);
        }
        self
    }

    /// Stations stand in order of this, wrapping round.
    pub fn position(self) -> u64 {
        u64::from(self.place.angle) << 32 | u64::from(u32::from_be_bytes(self.key.0))
    }

    /// How far round the ring `to` is.
    pub fn distance(self, to: Self) -> u64 {
        to.position().wrapping_sub(self.position())
    }
}

/// Whether `addr` would be of no use as it stands between here and `neighbour`.
fn means_own_machine(addr: SocketAddr, neighbour: IpAddr) -> bool {
    let ip = addr.ip().to_canonical();
    ip.is_unspecified() || ip.is_loopback() && !neighbour.to_canonical().is_loopback()
}

/// The room between two stations that follow one another.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gap {
    pub before: Listing,
    pub after: Listing,
}

impl Gap {
    /// Those of a ring of `stations`, in order.
    pub fn all(stations: impl IntoIterator<Item = Listing>) -> Vec<Self> {
        let mut ring: Vec<_> = stations.into_iter().collect();
        ring.sort_by_key(|listing| listing.position());
        let next = ring.iter().cycle().skip(1);
        ring.iter().zip(next).map(|(&before, &after)| Self { before, after }).collect()
    }

    /// An angle in the middle half, so that stations that choose the same gap seldom tie.
    pub fn angle(self, rng: &mut fastrand::Rng) -> u32 {
        let start = self.before.place.angle;
        let width = self.after.place.angle.wrapping_sub(start).wrapping_sub(1);
        start.wrapping_add(width / 4 + rng.u32(..=width / 2))
    }
}

/// What this station has found out for itself since the ring stopped. It is never passed on as
/// fact, and is forgotten when the ring runs again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Health {
    Untried,
    Answers,
    Unreachable,
    /// It answers, but from a ring that this station is not on.
    Apart,
    Left,
}

#[derive(Debug)]
pub(super) struct Peer {
    pub listing: Listing,
    pub health: Health,
    /// A member that could not reach it, though this station could.
    pub accuser: Option<Key>,
    /// How often another has reached it when this station could not.
    pub vouched: u8,
}

impl Peer {
    fn new(listing: Listing) -> Self {
        Self { listing, health: Health::Untried, accuser: None, vouched: 0 }
    }

    pub fn is_up(&self) -> bool {
        matches!(self.health, Health::Untried | Health::Answers)
    }
}

#[derive(Debug)]
pub(super) struct Directory {
    pub me: Listing,
    peers: BTreeMap<Key, Peer>,
}

impl Directory {
    pub fn new(key: Key, addr: SocketAddr) -> Self {
        Self { me: Listing { key, place: Place::default(), addr }, peers: BTreeMap::new() }
    }

    pub fn move_to(&mut self, angle: u32) {
        self.me.place = Place { moves: self.me.place.moves.saturating_add(1), angle };
    }

    /// All but those that have left.
    pub fn peers(&self) -> impl Iterator<Item = &Peer> {
        self.peers.values().filter(|peer| peer.health != Health::Left)
    }

    pub fn get(&self, key: Key) -> Option<&Peer> {
        self.peers.get(&key)
    }

    pub fn get_mut(&mut self, key: Key) -> Option<&mut Peer> {
        self.peers.get_mut(&key)
    }

    /// This station and its peers.
    pub fn listings(&self) -> Vec<Listing> {
        self.peers().map(|peer| peer.listing).chain([self.me]).collect()
    }

    /// Notes new stations and new places, and says whether there were any.
    pub fn learn(&mut self, listings: impl IntoIterator<Item = Listing>) -> bool {
        let mut is_news = false;
        for listing in listings {
            if self.peers.contains_key(&listing.key) {
                is_news |= self.learn_place(listing.key, listing.place);
            } else if listing.key != self.me.key && self.peers.len() < MAX_PEERS {
                self.peers.insert(listing.key, Peer::new(listing));
                is_news = true;
            }
        }
        is_news
    }

    pub fn learn_place(&mut self, key: Key, place: Place) -> bool {
        let moved = self.get_mut(key).filter(|peer| peer.listing.place.moves < place.moves);
        moved.map(|peer| *peer = Peer::new(Listing { place, ..peer.listing })).is_some()
    }

    pub fn set_health(&mut self, key: Key, health: Health) {
        if let Some(peer) = self.get_mut(key).filter(|peer| peer.health != Health::Left) {
            peer.health = health;
        }
    }

    /// Holds nothing against a station any longer, not even that it left.
    pub fn clear(&mut self, key: Key) {
        if let Some(peer) = self.get_mut(key) {
            peer.health = Health::Untried;
        }
    }

    pub fn down(&self) -> impl Iterator<Item = &Peer> {
        self.peers.values().filter(|peer| !peer.is_up())
    }

    /// Starts afresh with those that are `present`. Returns the rest, unless they left.
    pub fn settle(&mut self, present: impl Fn(Key) -> bool) -> Vec<Listing> {
        let gone = self.peers().map(|peer| peer.listing).filter(|it| !present(it.key)).collect();
        self.peers.retain(|&key, _| present(key));
        self.peers.values_mut().for_each(|peer| *peer = Peer::new(peer.listing));
        gone
    }

    /// Those that may be reachable, from the first after this station round to the last before it.
    pub fn up(&self) -> Vec<Listing> {
        let mut up: Vec<_> = self.peers().filter(|it| it.is_up()).map(|it| it.listing).collect();
        up.sort_by_key(|&listing| self.me.distance(listing));
        up
    }

    pub fn successor(&self) -> Option<Listing> {
        self.up().first().copied()
    }

    /// Those that stand after `caller` and before this station, the nearest to `caller` first.
    pub fn between(&self, caller: Listing) -> Vec<Key> {
        let others = self.peers().map(|peer| peer.listing).filter(|it| it.key != caller.key);
        let mut between: Vec<_> =
            others.filter(|&it| caller.distance(it) < caller.distance(self.me)).collect();
        between.sort_by_key(|&listing| caller.distance(listing));
        between.iter().map(|listing| listing.key).collect()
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

    fn tell(directory: &Directory, hearer: &str) -> Vec<Listing> {
        directory.listings().iter().map(|listing| listing.told_to(ip(hearer))).collect()
    }

    fn hear(directory: &mut Directory, told: Vec<Listing>, teller: &str) {
        directory.learn(told.into_iter().map(|listing| listing.heard_from(ip(teller))));
    }

    #[test]
    fn a_loopback_address_never_leaves_its_machine() {
        let mut host = directory(1, "0.0.0.0:1001");
        let guest = directory(2, "[::]:1002");
        hear(&mut host, tell(&guest, "::1"), "::1");
        assert_eq!(host.successor().unwrap().addr.to_string(), "[::1]:1002");

        let told = tell(&host, "192.0.2.9");
        assert!(told.iter().all(|listing| listing.addr.ip().is_unspecified()));
        let mut remote = directory(3, "0.0.0.0:1003");
        hear(&mut remote, told, "192.0.2.1");
        let known: Vec<_> = remote.peers().map(|peer| peer.listing.addr.to_string()).collect();
        assert_eq!(known, ["192.0.2.1:1001", "192.0.2.1:1002"]);
    }

    #[test]
    fn a_loopback_address_from_another_machine_means_that_machine() {
        let mut here = directory(1, "0.0.0.0:1001");
        hear(&mut here, tell(&directory(2, "127.0.0.1:1002"), "127.0.0.1"), "192.0.2.9");
        assert_eq!(here.successor().unwrap().addr.to_string(), "192.0.2.9:1002");
    }
}
