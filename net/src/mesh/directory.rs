//! Who else is on the ring, where they listen and where they stand. Any two stations with the same
//! station records agree on who follows whom.

use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use serde::{Deserialize, Serialize};

use super::overlay::{NOWHERE, OverlayKey};
use crate::MAX_STATIONS;
use crate::station::NodeId;

/// Room for many that have just gone, and few enough for one frame.
const MAX_PEERS: usize = 7 * MAX_STATIONS / 4;

/// Where a station stands round the ring. Only it changes this, and its latest move counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct RingPosition {
    pub moves: u32,
    pub angle: u32,
}

/// Where a station takes tunnelled calls, or 0. Only it changes this, and its latest change counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct TunnelPort {
    pub changes: u32,
    pub port: u16,
}

/// Who a station is, where it stands and where it listens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct StationInfo {
    pub node: NodeId,
    pub position: RingPosition,
    /// On the wire, the unspecified IP address stands for the sender's own machine, by whatever
    /// address the receiver knows it.
    pub addr: SocketAddr,
    pub tunnel: TunnelPort,
    /// It is sent only on an overlay.
    pub overlay: Option<OverlayKey>,
}

impl StationInfo {
    /// With the address that a tunnelled station dials.
    pub fn through_tunnel(mut self) -> Self {
        self.addr.set_port(self.tunnel.port);
        self
    }

    /// As it is to be sent on an overlay, where its own network's addresses are nobody's business.
    pub fn for_overlay(self) -> Self {
        Self { addr: NOWHERE, tunnel: TunnelPort::default(), ..self }
    }

    pub fn as_received_on_overlay(self) -> Self {
        Self { addr: self.overlay.map_or(NOWHERE, OverlayKey::address), ..self }
    }

    /// As it is to be sent to `receiver`.
    pub fn for_receiver(mut self, receiver: IpAddr) -> Self {
        self.overlay = None;
        if OverlayKey::is_address(self.addr) {
            self.addr = NOWHERE;
        } else if means_own_machine(self.addr, receiver) {
            self.addr.set_ip(Ipv4Addr::UNSPECIFIED.into());
        }
        self
    }

    /// With an address that works here, when it came from `sender`.
    pub fn as_received_from(mut self, sender: IpAddr) -> Self {
        if means_own_machine(self.addr, sender) {
            self.addr.set_ip(sender);
        }
        self
    }

    /// Stations stand in order of this, wrapping round.
    pub fn sort_key(self) -> u64 {
        u64::from(self.position.angle) << 32 | u64::from(u32::from_be_bytes(self.node.0))
    }

    /// How far round the ring `to` is.
    pub fn distance(self, to: Self) -> u64 {
        to.sort_key().wrapping_sub(self.sort_key())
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
    pub before: StationInfo,
    pub after: StationInfo,
}

impl Gap {
    /// Those of a ring of `stations`, in order.
    pub fn all(stations: impl IntoIterator<Item = StationInfo>) -> Vec<Self> {
        let mut ring: Vec<_> = stations.into_iter().collect();
        ring.sort_by_key(|info| info.sort_key());
        let next = ring.iter().cycle().skip(1);
        ring.iter().zip(next).map(|(&before, &after)| Self { before, after }).collect()
    }

    /// An angle in the middle half, so that stations that choose the same gap seldom tie.
    pub fn angle(self, rng: &mut fastrand::Rng) -> u32 {
        let start = self.before.position.angle;
        let width = self.after.position.angle.wrapping_sub(start).wrapping_sub(1);
        start.wrapping_add(width / 4 + rng.u32(..=width / 2))
    }
}

/// What this station has found out for itself since the ring stopped. It is never passed on as
/// fact, and is forgotten when the ring runs again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reachability {
    Untried,
    Answers,
    Unreachable,
    /// It answers, but from a ring that this station is not on.
    Apart,
    Left,
}

/// Another station, and whether it can be reached.
#[derive(Debug)]
pub(super) struct DirectoryEntry {
    pub info: StationInfo,
    pub reachability: Reachability,
    /// A member that could not reach it, though this station could.
    accuser: Option<NodeId>,
    /// How often another has reached it when this station could not.
    vouched: u8,
}

impl DirectoryEntry {
    fn new(info: StationInfo) -> Self {
        Self { info, reachability: Reachability::Untried, accuser: None, vouched: 0 }
    }

    /// Records that a member cannot reach it, and returns whether another had said so first.
    pub fn accuse(&mut self, by: NodeId) -> bool {
        *self.accuser.get_or_insert(by) != by
    }

    /// Records that another has reached it, and returns whether that is the first time.
    pub fn vouch(&mut self) -> bool {
        self.vouched = self.vouched.saturating_add(1);
        self.vouched == 1
    }

    pub fn is_up(&self) -> bool {
        matches!(self.reachability, Reachability::Untried | Reachability::Answers)
    }
}

/// This station and the others that it may dial.
#[derive(Debug)]
pub(super) struct Directory {
    me: StationInfo,
    peers: BTreeMap<NodeId, DirectoryEntry>,
}

impl Directory {
    pub fn new(node: NodeId, addr: SocketAddr) -> Self {
        Self {
            me: StationInfo {
                node,
                position: RingPosition::default(),
                addr,
                tunnel: TunnelPort::default(),
                overlay: None,
            },
            peers: BTreeMap::new(),
        }
    }

    pub fn me(&self) -> StationInfo {
        self.me
    }

    pub fn move_to(&mut self, angle: u32) {
        self.me.position = RingPosition { moves: self.me.position.moves.saturating_add(1), angle };
    }

    pub fn set_tunnel_port(&mut self, port: u16) {
        let changes = self.me.tunnel.changes.saturating_add((port != self.me.tunnel.port).into());
        self.me.tunnel = TunnelPort { changes, port };
    }

    pub fn set_overlay_key(&mut self, key: Option<OverlayKey>) {
        self.me.overlay = key;
    }

    /// All but those that have left.
    pub fn peers(&self) -> impl Iterator<Item = &DirectoryEntry> {
        self.peers.values().filter(|peer| peer.reachability != Reachability::Left)
    }

    pub fn get(&self, node: NodeId) -> Option<&DirectoryEntry> {
        self.peers.get(&node)
    }

    pub fn get_mut(&mut self, node: NodeId) -> Option<&mut DirectoryEntry> {
        self.peers.get_mut(&node)
    }

    /// This station and its peers.
    pub fn stations(&self) -> Vec<StationInfo> {
        self.peers().map(|peer| peer.info).chain([self.me]).collect()
    }

    /// Notes new stations and new positions, and says whether there were any.
    pub fn learn(&mut self, stations: impl IntoIterator<Item = StationInfo>) -> bool {
        let mut is_news = false;
        for info in stations {
            if let Some(known) = self.peers.get_mut(&info.node).map(|peer| &mut peer.info.tunnel) {
                if known.changes < info.tunnel.changes {
                    (*known, is_news) = (info.tunnel, true);
                }
                is_news |= self.learn_position(info.node, info.position);
            } else if info.node != self.me.node && self.peers.len() < MAX_PEERS {
                self.peers.insert(info.node, DirectoryEntry::new(info));
                is_news = true;
            }
        }
        is_news
    }

    pub fn learn_position(&mut self, node: NodeId, position: RingPosition) -> bool {
        let moved = self.get_mut(node).filter(|peer| peer.info.position.moves < position.moves);
        moved
            .map(|peer| *peer = DirectoryEntry::new(StationInfo { position, ..peer.info }))
            .is_some()
    }

    pub fn set_reachability(&mut self, node: NodeId, reachability: Reachability) {
        if let Some(peer) =
            self.get_mut(node).filter(|peer| peer.reachability != Reachability::Left)
        {
            peer.reachability = reachability;
        }
    }

    /// Marks a station as untried again, even if it had left.
    pub fn clear(&mut self, node: NodeId) {
        if let Some(peer) = self.get_mut(node) {
            peer.reachability = Reachability::Untried;
        }
    }

    pub fn down(&self) -> impl Iterator<Item = &DirectoryEntry> {
        self.peers.values().filter(|peer| !peer.is_up())
    }

    /// Keeps those that are `present`, as untried. Returns the rest, unless they left.
    pub fn settle(&mut self, present: impl Fn(NodeId) -> bool) -> Vec<StationInfo> {
        let gone = self.peers().map(|peer| peer.info).filter(|it| !present(it.node)).collect();
        self.peers.retain(|&node, _| present(node));
        for peer in self.peers.values_mut() {
            *peer = DirectoryEntry::new(peer.info);
        }
        gone
    }

    /// Those that may be reachable, from the first after this station round to the last before it.
    pub fn up(&self) -> Vec<StationInfo> {
        let mut up: Vec<_> = self.peers().filter(|it| it.is_up()).map(|it| it.info).collect();
        up.sort_by_key(|&info| self.me.distance(info));
        up
    }

    /// A gap between two stations that this one can reach, as far as it knows.
    pub fn reachable_gap(&self, rng: &mut fastrand::Rng) -> Option<Gap> {
        let is_up = |it: StationInfo| self.get(it.node).is_some_and(DirectoryEntry::is_up);
        // Those that it cannot reach are probably dead, but it is safer to keep clear of them all.
        let gaps = [true, false].into_iter().find_map(|is_wary| {
            let ring = self.peers().filter(|it| is_wary || it.is_up() || it.vouched > 0);
            let mut gaps = Gap::all(ring.map(|peer| peer.info));
            gaps.retain(|gap| is_up(gap.before) && is_up(gap.after));
            (!gaps.is_empty()).then_some(gaps)
        })?;
        rng.choice(gaps)
    }

    pub fn successor(&self) -> Option<StationInfo> {
        self.up().first().copied()
    }

    /// Those that stand after `caller` and before this station, the nearest to `caller` first.
    pub fn between(&self, caller: StationInfo) -> Vec<NodeId> {
        let others = self.peers().map(|peer| peer.info).filter(|it| it.node != caller.node);
        let mut between: Vec<_> =
            others.filter(|&it| caller.distance(it) < caller.distance(self.me)).collect();
        between.sort_by_key(|&info| caller.distance(info));
        between.iter().map(|info| info.node).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn directory(node: u8, listening: &str) -> Directory {
        Directory::new(NodeId([node; 4]), listening.parse().unwrap())
    }

    fn ip(text: &str) -> IpAddr {
        text.parse().unwrap()
    }

    fn tell(directory: &Directory, receiver: &str) -> Vec<StationInfo> {
        directory.stations().iter().map(|info| info.for_receiver(ip(receiver))).collect()
    }

    fn receive(directory: &mut Directory, told: Vec<StationInfo>, sender: &str) {
        directory.learn(told.into_iter().map(|info| info.as_received_from(ip(sender))));
    }

    #[test]
    fn a_loopback_address_never_leaves_its_machine() {
        let mut founder = directory(1, "0.0.0.0:1001");
        let newcomer = directory(2, "[::]:1002");
        receive(&mut founder, tell(&newcomer, "::1"), "::1");
        assert_eq!(founder.successor().unwrap().addr.to_string(), "[::1]:1002");

        let told = tell(&founder, "192.0.2.9");
        assert!(told.iter().all(|info| info.addr.ip().is_unspecified()));
        let mut remote = directory(3, "0.0.0.0:1003");
        receive(&mut remote, told, "192.0.2.1");
        let known: Vec<_> = remote.peers().map(|peer| peer.info.addr.to_string()).collect();
        assert_eq!(known, ["192.0.2.1:1001", "192.0.2.1:1002"]);
    }

    #[test]
    fn a_loopback_address_from_another_machine_means_that_machine() {
        let mut here = directory(1, "0.0.0.0:1001");
        receive(&mut here, tell(&directory(2, "127.0.0.1:1002"), "127.0.0.1"), "192.0.2.9");
        assert_eq!(here.successor().unwrap().addr.to_string(), "192.0.2.9:1002");
    }
}
