//! Whether a station is to be on the ring or a remote.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::time::Duration;

use super::directory::StationInfo;
use super::message::ProbeReply;
use super::overlay::OverlayKey;
use crate::station::NodeId;
use crate::{LinkMode, MAX_STATIONS};

/// A station with a longer round trip than this would hold up every lap.
const NEAR: Duration = Duration::from_millis(20);
/// One slow answer may be chance.
const SLOW_ANSWERS: u8 = 2;
/// A router that drops the call back says nothing, and a near station would have called by now.
const CALL_BACK_LIMIT: Duration = Duration::from_millis(500);
const MOST_FAILED_GAPS: u8 = 3;
/// A station that answers probes for so long, and sends none, cannot reach this one.
const ONE_WAY_AFTER: Duration = Duration::from_secs(4);

/// A ring to be a remote of.
#[derive(Clone, Debug)]
pub(super) struct GatewayOffer {
    /// Where one of it has answered.
    pub addr: SocketAddr,
    pub ring: Vec<StationInfo>,
    pub is_public: bool,
}

#[derive(Debug, Default)]
pub(super) struct LinkChooser {
    pub mode: LinkMode,
    /// It is far or cannot be called, so it enters no other ring.
    has_been_remote: bool,
    /// It is a newcomer, and has called every station of the ring without finding a gateway.
    pub has_found_no_gateway: bool,
    slow_answers: u8,
    failed_gaps: u8,
    /// From the last reply that led to a gap being tried, and when that has taken too long.
    offer: Option<(GatewayOffer, Duration)>,
    /// When each lost station first answered, since it last called, and when it last did.
    answering: BTreeMap<NodeId, (Duration, Duration)>,
}

pub(super) enum Choice {
    Ring,
    Remote(GatewayOffer),
    AskAgain,
}

impl LinkChooser {
    /// How to join the ring that has given this reply. A `round_trip` is measured only by a newcomer.
    pub fn choose(
        &mut self,
        now: Duration,
        addr: SocketAddr,
        reply: &ProbeReply,
        round_trip: Option<Duration>,
    ) -> Choice {
        let takes_only_remotes = reply.is_only_gateway || OverlayKey::is_address(addr);
        if self.mode == LinkMode::Ring && !OverlayKey::is_address(addr) {
            return Choice::Ring;
        }
        let offer = GatewayOffer { addr, ring: reply.ring.clone(), is_public: reply.is_public };
        let is_slow = round_trip.is_some_and(|it| it > NEAR);
        self.slow_answers = if is_slow { self.slow_answers.saturating_add(1) } else { 0 };
        let is_settled = matches!(self.mode, LinkMode::Remote | LinkMode::Tunnelled)
            || self.has_been_remote
            || takes_only_remotes;
        // A newcomer looks for a gateway. Any other would have to give up its ring to do so.
        let may_look = round_trip.is_some() && (takes_only_remotes || !self.has_found_no_gateway);
        let may_go = reply.is_gateway || may_look;
        if may_go && (is_settled || self.slow_answers >= SLOW_ANSWERS) {
            return Choice::Remote(offer);
        } else if may_go && is_slow || OverlayKey::is_address(addr) {
            return Choice::AskAgain;
        }
        let limit = if round_trip.is_some() { now + CALL_BACK_LIMIT } else { Duration::MAX };
        self.offer = may_go.then_some((offer, limit));
        Choice::Ring
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.offer.as_ref().map(|&(_, limit)| limit).filter(|&limit| limit != Duration::MAX)
    }

    /// The gap that is being tried has taken too long.
    pub fn poll_timeout(&mut self, now: Duration) -> Option<GatewayOffer> {
        self.offer.take_if(|(_, limit)| *limit <= now).map(|(offer, _)| offer)
    }

    pub fn on_gap_failed(&mut self, is_unreachable: bool) -> Option<GatewayOffer> {
        self.failed_gaps = self.failed_gaps.saturating_add(1);
        let gives_up = is_unreachable || self.failed_gaps >= MOST_FAILED_GAPS;
        self.offer.take().filter(|_| gives_up).map(|(offer, _)| offer)
    }

    pub fn on_entered(&mut self) {
        (self.offer, self.failed_gaps) = (None, 0);
    }

    pub fn on_remote(&mut self) {
        *self = Self {
            mode: self.mode,
            has_been_remote: true,
            has_found_no_gateway: self.has_found_no_gateway,
            ..Self::default()
        };
    }

    pub fn on_probed_by(&mut self, node: NodeId) {
        self.answering.remove(&node);
    }

    /// For a station that is alone. The other would come here if it could, and cannot, so this one
    /// goes there whichever has the better state.
    pub fn poll_one_way(
        &mut self,
        now: Duration,
        addr: SocketAddr,
        reply: &ProbeReply,
    ) -> Option<GatewayOffer> {
        self.answering.retain(|_, &mut (_, last)| now < last + 2 * ONE_WAY_AFTER);
        if self.mode == LinkMode::Ring || !reply.is_gateway || self.answering.len() > MAX_STATIONS {
            return None;
        }
        let (first, last) = self.answering.entry(reply.from.node).or_insert((now, now));
        *last = now;
        let offer = || GatewayOffer { addr, ring: reply.ring.clone(), is_public: reply.is_public };
        (now >= *first + ONE_WAY_AFTER).then(offer)
    }
}
