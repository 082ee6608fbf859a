//! A station's connections with the remotes that have called it.

use std::collections::BTreeMap;
use std::time::Duration;

use super::directory::StationInfo;
use super::link::LinkId;
use super::message::LinkMessage;
use super::timer::poll_timer;
use super::topology::Topology;
use crate::{Application, MAX_STATIONS};

/// A remote sends `Echo` twice a second. This allows for TCP to repeat a segment three times.
const SILENCE_LIMIT: Duration = Duration::from_secs(3);

struct Remote {
    info: StationInfo,
    silent_at: Duration,
}

#[derive(Default)]
pub(super) struct Gateway {
    remotes: BTreeMap<LinkId, Remote>,
    /// The ring's generation, and how often its tunnel ports had changed, when the remotes were last
    /// told whom else to call.
    told: Option<(u64, u64)>,
}

impl Gateway {
    pub fn has(&self, id: LinkId) -> bool {
        self.remotes.contains_key(&id)
    }

    pub fn is_full(&self) -> bool {
        self.remotes.len() >= MAX_STATIONS
    }

    /// [`Self::tell`] is to follow, as the answer.
    pub fn add(&mut self, now: Duration, id: LinkId, info: StationInfo) {
        self.remotes.insert(id, Remote { info, silent_at: now + SILENCE_LIMIT });
    }

    pub fn remove(&mut self, id: LinkId) -> Option<StationInfo> {
        self.remotes.remove(&id).map(|remote| remote.info)
    }

    pub fn any(&self) -> Option<LinkId> {
        self.remotes.keys().next().copied()
    }

    pub fn on_heard(&mut self, now: Duration, id: LinkId) {
        self.remotes.entry(id).and_modify(|remote| remote.silent_at = now + SILENCE_LIMIT);
    }

    pub fn poll_silent(&mut self, now: Duration) -> Option<LinkId> {
        self.remotes
            .iter_mut()
            .find_map(|(&id, it)| poll_timer(&mut it.silent_at, now).then_some(id))
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.remotes.values().map(|remote| remote.silent_at).min()
    }

    /// Whether the remotes have others to turn to since the last call.
    pub fn take_news(&mut self, topology: &Topology<impl Application>) -> bool {
        let Topology { station, directory, .. } = topology;
        let Some(generation) = station.generation().filter(|_| !self.remotes.is_empty()) else {
            return false;
        };
        let stations = directory.peers().map(|peer| peer.info).chain([directory.me()]);
        let state = (generation, stations.map(|it| u64::from(it.tunnel.changes)).sum());
        self.told.replace(state) != Some(state)
    }

    /// Tells every remote whom it can turn to if this station goes.
    pub fn tell(&self, topology: &mut Topology<impl Application>) {
        let (from, ring) = (topology.directory.me().node, topology.members());
        for &id in self.remotes.keys() {
            let others = self.remotes.iter().filter(|&(&other, _)| other != id);
            // One with no port cannot be called, so nobody needs its address.
            let remotes = others.map(|(_, it)| it.info).filter(|it| it.addr.port() != 0).collect();
            topology.links.send(id, LinkMessage::Gateways { from, ring: ring.clone(), remotes });
        }
    }
}
