//! Callers that have yet to be let in: how many may wait, who may try the password, and who may
//! call from outside the station's own networks.
//!
//! Whatever strangers do here, members must still get through, since the ring mends by calling.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::time::Duration;

use super::link::Link;
use super::message::LinkMessage;
use super::{LinkId, MAX_LINKS, MeshEndpoint};
use crate::secure::{Channel, GuessLimit, Origin, Password, RingKey, RingKeyId, Secret};
use crate::{Application, MAX_STATIONS};

/// How long a caller has to shake hands, say what it wants and be answered.
const CALLER_TIMEOUT: Duration = Duration::from_secs(10);
const MAX_WAITING: usize = 2 * MAX_STATIONS;
/// A whole ring may be on one machine.
const MAX_WAITING_EACH_ADDRESS: usize = MAX_STATIONS;

impl<A: Application> MeshEndpoint<A> {
    /// To be called before it founds or joins a ring.
    pub fn set_password(&mut self, password: Option<Password>) {
        self.password = password;
    }

    /// Someone has connected. `None` if there are too many connections to take another.
    pub fn accepted(&mut self, now: Duration, peer: SocketAddr) -> Option<LinkId> {
        let origin = self.admission.origin_of(peer.ip().to_canonical());
        self.make_room_for(origin);
        (self.links.len() < MAX_LINKS).then(|| {
            let channel = self.password.as_ref().map(|_| Channel::listen(&self.greeting));
            let mut link = Link::new(peer, &self.greeting, channel);
            (link.origin, link.expires) = (origin, Some(now + CALLER_TIMEOUT));
            self.open(link)
        })
    }

    /// Decides whether to answer a caller's message. A ring can span networks that only some of
    /// its stations are on, so an outsider is answered if it shows that a member has let it in.
    pub(super) fn admit(&mut self, now: Duration, id: LinkId, message: &LinkMessage) -> bool {
        let Some(link) = self.links.get(&id) else { return false };
        let (ip, origin) = (link.peer_ip(), link.origin);
        if !origin.is_outside() || self.admission.is_public() || self.password.is_some() {
            return true;
        }
        let knows_ring = match message {
            LinkMessage::Probe { ring_id, .. } => ring_id.is_some() && *ring_id == self.ring_id,
            LinkMessage::Hello(hello) => hello.to == self.directory.me.node,
            _ => false,
        };
        let peers = self.directory.peers().map(|peer| peer.info);
        let is_known =
            peers.chain(self.lost.stations()).any(|it| it.addr.ip().to_canonical() == ip);
        if knows_ring && is_known {
            return true;
        }
        // Keys are 32 bits, so tries from unknown addresses are limited. That limits the log too.
        if self.guesses.take(now, origin).is_err() {
            return false;
        }
        if knows_ring {
            self.guesses.refund(origin);
        } else if matches!(message, LinkMessage::Probe { ring_id: None, .. }) {
            tracing::warn!("refused a caller at {ip}, which is outside this station's networks");
        }
        knows_ring
    }

    /// This station's end of a call to `addr`, if the ring has a password.
    pub(super) fn channel_to(&self, addr: SocketAddr) -> Option<Channel> {
        let ring_id = self.ring_id.or_else(|| self.bookmarked_ring_at(addr));
        let ring_key = ring_id.and_then(|ring_id| ring_id.ring_key);
        Some(Channel::call(Secret { password: self.password.as_ref()?, ring_key }, &self.greeting))
    }

    /// Answers each opening that can be answered by now.
    pub(super) fn answer_handshakes(&mut self, now: Duration) {
        let opening = |(&id, link): (&LinkId, &Link)| {
            Some((id, link.origin, link.channel.as_ref()?.opening()?.key_id))
        };
        for (id, from, key_id) in Vec::from_iter(self.links.iter().filter_map(opening)) {
            match key_id {
                Some(key_id) => self.answer_member(id, key_id),
                None => self.answer_newcomer(now, id, from),
            }
        }
    }

    fn answer_member(&mut self, id: LinkId, key_id: RingKeyId) {
        let ring_key = self.ring_id.and_then(|ring_id| ring_id.ring_key);
        match self.links.get_mut(&id) {
            Some(link) if ring_key.map(RingKey::key_id) == Some(key_id) => {
                link.is_genuine = true;
                self.challenge(id, ring_key);
            }
            _ => self.close(id),
        }
    }

    fn answer_newcomer(&mut self, now: Duration, id: LinkId, from: Origin) {
        let Err(spent) = self.guesses.take(now, from) else { return self.challenge(id, None) };
        // Many may join at once from one address, so this one waits for those that may prove right.
        let shares_allowance = |other: Origin| match spent {
            GuessLimit::Address => other == from,
            GuessLimit::Overall => other.is_outside() == from.is_outside(),
        };
        let may_refund = |link: &Link| link.is_guessing() && shares_allowance(link.origin);
        if !self.links.values().any(may_refund) {
            if let Some(channel) = self.links.get_mut(&id).and_then(|link| link.channel.as_mut()) {
                channel.refuse();
            }
            self.close(id);
        }
    }

    fn challenge(&mut self, id: LinkId, ring_key: Option<RingKey>) {
        let channel = self.links.get_mut(&id).and_then(|link| link.channel.as_mut());
        if let Some((channel, password)) = channel.zip(self.password.as_ref())
            && channel.challenge(Secret { password, ring_key }).is_err()
        {
            self.close(id);
        }
    }

    /// Refusing the latest caller would let a crowd that says nothing keep members out. So it is
    /// one of the crowd that goes: a stranger if there is one, from the busiest address, from
    /// outside, the oldest.
    fn make_room_for(&mut self, caller: Origin) {
        let waiting = || self.links.iter().filter(|(_, link)| link.expires.is_some());
        let mut crowds = BTreeMap::from([(caller, 0)]);
        waiting().for_each(|(_, link)| *crowds.entry(link.origin).or_default() += 1);
        let is_address_full = crowds[&caller] >= MAX_WAITING_EACH_ADDRESS;
        if !is_address_full && waiting().count() < MAX_WAITING && self.links.len() < MAX_LINKS {
            return;
        }
        let least_wanted = waiting()
            .filter(|(_, link)| !is_address_full || link.origin == caller)
            .min_by_key(|&(&id, link)| {
                (link.is_genuine, Reverse((crowds[&link.origin], link.origin.is_outside())), id)
            });
        if let Some((&id, _)) = least_wanted {
            self.close(id);
        }
    }
}

#[cfg(all(test, feature = "password"))]
mod tests;
