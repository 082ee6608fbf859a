//! A remote's connection with its gateway, and finding another when that is lost.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::time::Duration;

use super::directory::StationInfo;
use super::link::LinkId;
use super::message::LinkMessage;
use super::probe::DIAL_TIMEOUT;
use super::round_trip::RoundTripMeter;
use super::timer::{RETRY_PAUSE, poll_timer};
use super::topology::Topology;
use crate::station::NodeId;
use crate::{Application, MAX_STATIONS};

const TICK: Duration = Duration::from_millis(20);
/// With twice the round trip, how long a gateway may say nothing.
const SILENCE_LIMIT: Duration = Duration::from_secs(2);
/// Gateways that answer, and refuse, may be fetching the state. They are asked again for so long.
const REFUSALS_LAST: Duration = Duration::from_millis(600);
/// However many have yet to be tried, the search ends after this long.
const LONGEST_SEARCH: Duration = Duration::from_secs(4);

enum State {
    Waiting { until: Duration },
    Dialling { link: LinkId, addr: SocketAddr, until: Duration },
    Linked { node: NodeId, meter: RoundTripMeter, silent_at: Duration, next_tick: Duration },
}

/// What the endpoint has to act on.
pub(super) enum UplinkEvent {
    Tick,
    /// The gateway has said nothing for too long, or has not answered the call.
    Silent(LinkId),
    NoGateway,
}

pub(super) struct Uplink {
    state: State,
    /// The last that is known of the ring, and of the gateway's other remotes.
    ring: Vec<StationInfo>,
    remotes: Vec<StationInfo>,
    /// The address that last took a call, which a router may have stand for another.
    gateway: Option<SocketAddr>,
    untried: VecDeque<SocketAddr>,
    searching_since: Duration,
    is_newcomer: bool,
}

impl Uplink {
    /// It calls `first`, if given, and then the others of `ring`.
    pub fn new(
        now: Duration,
        first: Option<SocketAddr>,
        ring: Vec<StationInfo>,
        is_newcomer: bool,
    ) -> Self {
        let mut uplink = Self {
            state: State::Waiting { until: now },
            ring,
            remotes: Vec::new(),
            gateway: first,
            untried: VecDeque::new(),
            searching_since: now,
            is_newcomer,
        };
        uplink.list_untried();
        uplink
    }

    pub fn link(&self) -> Option<LinkId> {
        match &self.state {
            State::Waiting { .. } => None,
            State::Dialling { link, .. } => Some(*link),
            State::Linked { meter, .. } => Some(meter.link()),
        }
    }

    pub fn is_linked(&self) -> bool {
        matches!(self.state, State::Linked { .. })
    }

    pub fn linked_to(&self) -> Option<NodeId> {
        if let State::Linked { node, .. } = self.state { Some(node) } else { None }
    }

    pub fn is_newcomer(&self) -> bool {
        self.is_newcomer
    }

    pub fn gateway(&self) -> Option<SocketAddr> {
        self.gateway
    }

    pub fn ring(&self) -> &[StationInfo] {
        &self.ring
    }

    /// All that it knows of, of whom any may start the ring again.
    pub fn into_stations(self) -> impl Iterator<Item = StationInfo> {
        // The gateway may be reachable only at a router's address for it.
        let by_router =
            self.ring.first().zip(self.gateway).map(|(&it, addr)| StationInfo { addr, ..it });
        by_router.into_iter().chain(self.remotes).chain(self.ring)
    }

    pub fn deadline(&self) -> Duration {
        match self.state {
            State::Waiting { until } | State::Dialling { until, .. } => until,
            State::Linked { silent_at, next_tick, .. } => silent_at.min(next_tick),
        }
    }

    pub fn tick(
        &mut self,
        now: Duration,
        topology: &mut Topology<impl Application>,
    ) -> Option<UplinkEvent> {
        match &mut self.state {
            State::Waiting { until } if *until <= now => self.dial_next(now, topology),
            State::Waiting { .. } => None,
            State::Dialling { link, until, .. } => {
                poll_timer(until, now).then_some(UplinkEvent::Silent(*link))
            }
            State::Linked { meter, silent_at, next_tick, .. } => {
                if poll_timer(silent_at, now) {
                    return Some(UplinkEvent::Silent(meter.link()));
                }
                meter.poll(now, &mut topology.links);
                (*next_tick <= now).then(|| {
                    *next_tick = (*next_tick + TICK).max(now + TICK / 4);
                    UplinkEvent::Tick
                })
            }
        }
    }

    /// Takes the gateway's list, and says whether that is its answer to the call.
    pub fn on_gateways(
        &mut self,
        now: Duration,
        node: NodeId,
        mut ring: Vec<StationInfo>,
        mut remotes: Vec<StationInfo>,
    ) -> bool {
        ring.truncate(MAX_STATIONS);
        remotes.truncate(MAX_STATIONS);
        (self.ring, self.remotes) = (ring, remotes);
        let State::Dialling { link, addr, .. } = self.state else { return false };
        let meter = RoundTripMeter::new(link);
        self.state = State::Linked { node, meter, silent_at: now + SILENCE_LIMIT, next_tick: now };
        (self.gateway, self.is_newcomer) = (Some(addr), false);
        true
    }

    pub fn on_heard(&mut self, now: Duration) {
        if let State::Linked { meter, silent_at, .. } = &mut self.state {
            *silent_at = now + SILENCE_LIMIT + 2 * meter.mean().unwrap_or_default();
        }
    }

    pub fn on_echo_reply(&mut self, now: Duration) -> Option<Duration> {
        let State::Linked { meter, .. } = &mut self.state else { return None };
        meter.on_reply(now)
    }

    /// The connection has been closed.
    pub fn on_lost(&mut self, now: Duration, rng: &mut fastrand::Rng) {
        if self.is_linked() {
            // At random, so that a gateway's remotes do not all turn to one other.
            let turn = rng.u32(..self.ring.len().max(1) as u32);
            self.ring.rotate_left(turn as usize);
            self.list_untried();
            // Another comes first, but the last one may be the only one that can be reached.
            if self.untried.len() > 1 {
                self.untried.swap(0, 1);
            }
            self.searching_since = now;
        }
        self.state = State::Waiting { until: now };
    }

    fn list_untried(&mut self) {
        let others = self
            .ring
            .iter()
            .map(|it| it.addr)
            .filter(|&addr| Some(addr) != self.gateway && addr.port() != 0);
        self.untried = self.gateway.into_iter().chain(others).collect();
    }

    fn dial_next(
        &mut self,
        now: Duration,
        topology: &mut Topology<impl Application>,
    ) -> Option<UplinkEvent> {
        let limit = if self.untried.is_empty() && !self.is_newcomer {
            REFUSALS_LAST
        } else {
            LONGEST_SEARCH
        };
        if now >= self.searching_since + limit {
            return Some(UplinkEvent::NoGateway);
        }
        let Some(addr) = self.untried.pop_front() else {
            self.list_untried();
            self.state = State::Waiting { until: now + RETRY_PAUSE };
            return None;
        };
        let (from, ring_id) = (topology.directory.me(), topology.identity.ring_id());
        let link = topology.dial(addr, LinkMessage::Attach { from, ring_id });
        self.state = State::Dialling { link, addr, until: now + DIAL_TIMEOUT };
        None
    }
}
