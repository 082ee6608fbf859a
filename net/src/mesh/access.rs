//! Callers that have yet to be let in: how many may wait, who may try the password, and who may
//! call from outside the station's own networks.
//!
//! Whatever strangers do here, members must still get through, since the ring mends by calling.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use super::identity::RingIdentity;
use super::link::{Link, LinkId, Tunnelled};
use super::links::Links;
use super::message::{LinkMessage, ProbeRequest};
use super::topology::Topology;
use crate::secure::{GuessLimit, GuessLimiter, Origin, RingKey, RingKeyId, Secret};
use crate::{Application, MAX_STATIONS};

/// How long a caller has to shake hands, say what it wants and be answered.
pub(super) const CALLER_TIMEOUT: Duration = Duration::from_secs(10);
pub(super) const MAX_WAITING: usize = 2 * MAX_STATIONS;
/// A whole ring may be on one machine.
pub(super) const MAX_WAITING_EACH_ADDRESS: usize = MAX_STATIONS;

type AddressFilter = Box<dyn Fn(IpAddr) -> bool + Send + Sync>;

/// Who decides whether a station is public.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum PolicySource {
    #[default]
    Application,
    /// Each ring that it enters, since a newcomer neither opens nor closes somebody else's.
    Ring,
}

/// Decides which callers get an answer. By default every address counts as inside.
#[derive(Default)]
pub(super) struct CallerFilter {
    own_networks: Option<AddressFilter>,
    is_public: bool,
    source: PolicySource,
    guesses: GuessLimiter,
}

impl CallerFilter {
    pub fn set_own_networks(&mut self, contains: AddressFilter) {
        self.own_networks = Some(contains);
    }

    pub fn set_public(&mut self, is_public: bool) {
        self.is_public = is_public;
    }

    pub fn follow_ring(&mut self) {
        self.source = PolicySource::Ring;
    }

    pub fn on_entered_ring(&mut self, is_public: bool) {
        if self.source == PolicySource::Ring {
            self.is_public = is_public;
        }
    }

    /// Whether a newcomer may call from any address.
    pub fn is_public(&self) -> bool {
        self.is_public || self.own_networks.is_none()
    }

    pub fn on_right_password(&mut self, origin: Origin) {
        self.guesses.refund(origin);
    }

    /// Takes a call, unless there are too many connections even after closing a waiting one. Its address
    /// says whether it `is_inside`, unless that is known.
    pub fn accept(
        &self,
        now: Duration,
        links: &mut Links,
        identity: &RingIdentity,
        (peer, is_inside): (SocketAddr, Option<bool>),
    ) -> Option<LinkId> {
        let ip = peer.ip().to_canonical();
        let is_inside = is_inside
            .unwrap_or_else(|| self.own_networks.as_ref().is_none_or(|contains| contains(ip)));
        let origin = if is_inside { Origin::Inside(ip) } else { Origin::outside(ip) };
        if let Some(id) = caller_to_close(links, origin) {
            tracing::debug!(%peer, "closed a waiting call to make room for another");
            links.close(id);
        }
        if links.is_full() {
            tracing::debug!(%peer, "refused a call: there are too many connections");
            return None;
        }
        Some(links.accept(peer, origin, identity.password().is_some(), now + CALLER_TIMEOUT))
    }

    /// Decides whether to answer a caller's message. A ring can span networks that only some of
    /// its stations are on, so an outsider is answered if it shows that a member has let it in.
    pub fn admit(
        &mut self,
        now: Duration,
        topology: &Topology<impl Application>,
        id: LinkId,
        message: &LinkMessage,
    ) -> bool {
        let Some(link) = topology.links.get(id) else { return false };
        let (ip, origin) = (link.peer_ip(), link.origin());
        // An overlay checks its own callers. They are outside only when they guess at a password.
        let is_invited = matches!(link.tunnelled, Tunnelled::Overlay(_));
        if !origin.is_outside()
            || is_invited
            || self.is_public()
            || topology.identity.password().is_some()
        {
            return true;
        }
        let knows_ring = match message {
            LinkMessage::Probe(ProbeRequest { ring_id, .. })
            | LinkMessage::Attach { ring_id, .. } => {
                ring_id.is_some() && *ring_id == topology.identity.ring_id()
            }
            LinkMessage::Hello(hello) => hello.to == topology.directory.me().node,
            _ => false,
        };
        let peers = topology.directory.peers().map(|peer| peer.info);
        let is_known =
            peers.chain(topology.lost.stations()).any(|it| it.addr.ip().to_canonical() == ip);
        // A tunnelled caller's address may be a proxy's, or of its own choosing.
        if knows_ring && is_known && link.tunnelled != Tunnelled::Peer {
            return true;
        }
        // Node ids are only 32 bits, so unknown addresses get few tries. That limits the log too.
        if self.guesses.take(now, origin).is_err() {
            return false;
        }
        if knows_ring {
            self.guesses.refund(origin);
        } else if matches!(message, LinkMessage::Probe(ProbeRequest { ring_id: None, .. })) {
            tracing::warn!("refused a caller at {ip}, which is outside this station's networks");
        }
        knows_ring
    }

    /// Answers each handshake's opening that can be answered by now.
    pub fn answer_handshakes(&mut self, now: Duration, links: &mut Links, identity: &RingIdentity) {
        let opening = |(id, link): (LinkId, &Link)| {
            Some((id, link.origin(), link.channel()?.opening()?.key_id))
        };
        for (id, from, key_id) in Vec::from_iter(links.iter().filter_map(opening)) {
            match key_id {
                Some(key_id) => answer_member(links, identity, id, key_id),
                None => match self.guesses.take(now, from) {
                    Ok(()) => challenge(links, identity, id, None),
                    Err(limit) => refuse_guess(links, id, from, limit),
                },
            }
        }
    }
}

fn answer_member(links: &mut Links, identity: &RingIdentity, id: LinkId, key_id: RingKeyId) {
    let ring_key = identity.ring_id().and_then(|ring_id| ring_id.ring_key);
    let Some(link) = links.get_mut(id) else { return };
    if ring_key.map(RingKey::key_id) == Some(key_id) {
        link.mark_genuine();
        challenge(links, identity, id, ring_key);
    } else {
        tracing::debug!(peer = %link.peer(), "refused a call from another ring");
        links.close(id);
    }
}

fn challenge(links: &mut Links, identity: &RingIdentity, id: LinkId, ring_key: Option<RingKey>) {
    let channel = links.get_mut(id).and_then(Link::channel_mut);
    if let Some((channel, password)) = channel.zip(identity.password())
        && channel.challenge(Secret { password, ring_key }).is_err()
    {
        links.close(id);
    }
}

/// Many may join at once from one address, so a caller first waits for those that may prove right.
fn refuse_guess(links: &mut Links, id: LinkId, from: Origin, limit: GuessLimit) {
    let shares_limit = |other: Origin| match limit {
        GuessLimit::Address => other == from,
        GuessLimit::Overall => other.is_outside() == from.is_outside(),
    };
    if !links.iter().any(|(_, link)| link.is_guessing() && shares_limit(link.origin())) {
        tracing::debug!(?from, ?limit, "refused a call: too many guesses");
        if let Some(channel) = links.get_mut(id).and_then(Link::channel_mut) {
            channel.refuse();
        }
        links.close(id);
    }
}

/// The waiting caller to close, if there is no room for a new one. Refusing the new one would let
/// silent callers keep members out. The first to go are strangers, then those from the busiest
/// address, then outsiders, then the oldest.
fn caller_to_close(links: &Links, new: Origin) -> Option<LinkId> {
    let waiting = || links.iter().filter(|(_, link)| link.expires().is_some());
    let mut counts = BTreeMap::from([(new, 0)]);
    for (_, link) in waiting() {
        *counts.entry(link.origin()).or_default() += 1;
    }
    let is_address_full = counts[&new] >= MAX_WAITING_EACH_ADDRESS;
    if !is_address_full && waiting().count() < MAX_WAITING && !links.is_full() {
        return None;
    }
    let least_wanted = waiting()
        .filter(|(_, link)| !is_address_full || link.origin() == new)
        .min_by_key(|&(id, link)| {
            (link.is_genuine(), Reverse((counts[&link.origin()], link.origin().is_outside())), id)
        });
    least_wanted.map(|(id, _)| id)
}
