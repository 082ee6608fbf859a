//! How the ring is doing just now, for a panel or a page.

use std::time::Duration;

use ringnet::Reason;

use super::Peer;
use super::isolation::Contact;
use crate::event::{CableFault, LinkKind, Misconduct, Route, StationName};
use crate::ids::{SeatId, SeatSet, StationId};
use crate::role::Role;
use crate::world::World;

const LOSS_SHOWN: Duration = Duration::from_secs(10);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RingStatus {
    /// In the order in which the token visits them, ending with this one.
    pub order: Vec<StationStatus>,
    /// Those that are not on the ring, in the order that they came.
    pub remotes: Vec<StationStatus>,
    /// A running mean.
    pub lap: Duration,
    pub recoveries: u32,
    /// How this station takes part.
    pub link: LinkKind,
    pub last_failure: Option<Reason>,
    /// Who has been suspected or dropped in the last minute.
    pub misconduct: Option<Misconduct>,
    /// The ring has stopped, and is mending itself; or this station is catching up with it.
    pub reconnecting: bool,
    /// Why the serial cables do not make a ring. Play is paused meanwhile.
    pub cable_fault: Option<CableFault>,
    /// For how long this station has been cut off from every other player and monitor.
    pub cut_off_for: Option<Duration>,
    /// How much play was undone, if this station has just given up its world for the others'.
    pub just_lost: Option<Duration>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StationStatus {
    pub name: StationName,
    pub role: Role,
    pub is_here: bool,
    /// It has been suspected of misbehaving on the ring in the last minute.
    pub is_suspect: bool,
    pub seats: SeatSet,
    pub link: LinkKind,
    /// How long its acts take to come back to it: a lap, or a remote's round trip.
    pub delay: Option<Duration>,
    /// Of a remote that was invited over the internet.
    pub route: Option<Route>,
}

impl RingStatus {
    pub fn station_of(&self, seat: SeatId) -> Option<&StationStatus> {
        self.order.iter().chain(&self.remotes).find(|station| station.seats.contains(seat))
    }

    pub(super) fn of(peer: &Peer, now: Duration) -> Self {
        let (stats, world) = (peer.stats(), peer.session().world());
        let describe = |id: StationId, link| StationStatus {
            seats: world.map(|world| world.seats_at(id)).unwrap_or_default(),
            link,
            delay: match link {
                LinkKind::Ring => Some(stats.mean_lap()).filter(|lap| !lap.is_zero()),
                LinkKind::Remote => peer.session().round_trip_of(id),
            },
            route: peer.session().route_of(id).filter(|_| link == LinkKind::Remote),
            name: StationName::new(id, world),
            role: (world.into_iter().flat_map(World::onlookers))
                .find(|onlooker| onlooker.station == id)
                .map_or(Role::Player, |onlooker| onlooker.role),
            is_here: id == stats.me(),
            is_suspect: stats.is_suspect(id),
        };
        let (cut_off_for, just_lost) = match peer.isolation.contact() {
            Contact::CutOff { since } => (Some(now.saturating_sub(since)), None),
            Contact::Rejoined { at, lost } => (None, (now < at + LOSS_SHOWN).then_some(lost)),
            Contact::Unbroken => (None, None),
        };
        Self {
            order: stats.order().iter().map(|&id| describe(id, LinkKind::Ring)).collect(),
            remotes: (world.into_iter().flat_map(World::remotes))
                .map(|id| describe(id, LinkKind::Remote))
                .collect(),
            lap: stats.mean_lap(),
            link: peer.session().link(),
            recoveries: stats.recoveries(),
            last_failure: stats.last_failure(),
            misconduct: stats.recent_misconduct().cloned(),
            reconnecting: stats.is_stopped() || peer.session().is_rejoining(),
            cable_fault: stats.cable_fault().cloned(),
            cut_off_for,
            just_lost,
        }
    }
}
