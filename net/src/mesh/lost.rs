//! Stations that have dropped out of sight, and when to look for each of them again.

use std::net::SocketAddr;
use std::time::Duration;

use super::directory::StationInfo;
use crate::MAX_STATIONS;

const FIRST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_secs(3);
/// Between one probe and the next, whoever they are for.
const SPACING: Duration = Duration::from_millis(50);
/// How long after the last sign of a station it is forgotten.
const MEMORY: Duration = Duration::from_secs(3600);

#[derive(Debug)]
struct LostStation {
    info: StationInfo,
    seen: Duration,
    due: Duration,
    pause: Duration,
}

/// Stations to search for, one to an address: whoever listens there now may know the others.
#[derive(Debug, Default)]
pub(super) struct LostStations {
    /// The latest to be seen comes last.
    entries: Vec<LostStation>,
    next_probe: Duration,
}

impl LostStations {
    pub fn remember(&mut self, now: Duration, stations: impl IntoIterator<Item = StationInfo>) {
        // A tunnelled station has no port.
        for info in stations.into_iter().filter(|it| it.addr.port() != 0) {
            let known = self.entries.iter().position(|it| it.info.addr == info.addr);
            let known = known.map(|index| self.entries.remove(index));
            let (due, pause) = known.map_or((now, FIRST_PAUSE), |it| (it.due, it.pause));
            self.entries.push(LostStation { info, seen: now, due, pause });
        }
        self.entries.drain(..self.entries.len().saturating_sub(MAX_STATIONS));
    }

    pub fn forget(&mut self, addr: SocketAddr) {
        self.entries.retain(|entry| entry.info.addr != addr);
    }

    pub fn stations(&self) -> impl Iterator<Item = StationInfo> {
        self.entries.iter().map(|entry| entry.info)
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.entries.iter().map(|entry| entry.due.max(self.next_probe)).min()
    }

    /// The station to probe now, if any.
    pub fn take_due(&mut self, now: Duration) -> Option<StationInfo> {
        self.deadline().filter(|&deadline| deadline <= now)?;
        self.entries.retain(|entry| now < entry.seen + MEMORY);
        let entry = self.entries.iter_mut().filter(|it| it.due <= now).min_by_key(|it| it.due)?;
        (entry.due, entry.pause) = (now + entry.pause, LONGEST_PAUSE.min(2 * entry.pause));
        self.next_probe = now + SPACING;
        Some(entry.info)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mesh::directory::RingPosition;
    use crate::station::NodeId;

    /// When each probe is made, after losing `stations` at time zero.
    fn probes(stations: u8) -> Vec<Duration> {
        let info = |n| StationInfo {
            node: NodeId([n; 4]),
            position: RingPosition::default(),
            addr: ([10, 0, 0, n], 1).into(),
            tunnel: Default::default(),
            overlay: None,
        };
        let (mut lost, mut times) = (LostStations::default(), Vec::new());
        lost.remember(Duration::ZERO, (0..stations).map(info));
        assert!(lost.stations().count() <= MAX_STATIONS);
        while let Some(now) = lost.deadline() {
            times.extend(lost.take_due(now).map(|_| now));
        }
        times
    }

    #[test]
    fn probes_back_off_to_three_seconds_and_end_after_an_hour() {
        let times = probes(1);
        let pauses: Vec<_> = times.windows(2).map(|it| (it[1] - it[0]).as_millis()).collect();
        assert_eq!(pauses[..7], [100, 200, 400, 800, 1600, 3000, 3000]);
        assert_eq!(times.last().unwrap().as_secs(), 3597);
    }

    #[test]
    fn however_many_are_lost_probes_keep_their_spacing() {
        assert!(probes(200).windows(2).all(|pair| pair[1] - pair[0] >= SPACING));
    }
}
