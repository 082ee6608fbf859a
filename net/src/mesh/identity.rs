//! Which ring a station is on or is looking for, and the secrets that go with it.

use std::net::SocketAddr;

use serde::{Deserialize, Serialize};

use crate::secure::{Password, RingKey, Secret};
use crate::station::NodeId;

/// What the parts of a split ring share, and unrelated rings do not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct RingId {
    pub founder: NodeId,
    /// `None` on a ring with no password.
    pub ring_key: Option<RingKey>,
}

impl RingId {
    pub fn new(founder: NodeId, password: Option<&Password>) -> Self {
        Self { founder, ring_key: password.map(RingKey::draw) }
    }

    /// Whether the ring was founded with this password.
    pub fn matches(self, password: Option<&Password>) -> bool {
        match (self.ring_key, password) {
            (Some(ring_key), Some(password)) => ring_key.matches(password),
            (ring_key, password) => ring_key.is_none() && password.is_none(),
        }
    }
}

/// What a station that has been restarted is looking for.
#[derive(Debug)]
pub(super) struct Resumption {
    /// The ring that it was on, if any.
    pub ring_id: Option<RingId>,
    /// At these addresses any ring will do.
    pub invitations: Vec<SocketAddr>,
}

/// Tells this station's ring from any other.
#[derive(Debug, Default)]
pub(super) struct RingIdentity {
    password: Option<Password>,
    /// `None` for a newcomer, until a member has answered it.
    ring_id: Option<RingId>,
    resumption: Option<Resumption>,
}

impl RingIdentity {
    pub fn password(&self) -> Option<&Password> {
        self.password.as_ref()
    }

    pub fn set_password(&mut self, password: Option<Password>) {
        self.password = password;
    }

    pub fn ring_id(&self) -> Option<RingId> {
        self.ring_id
    }

    pub fn set_ring_id(&mut self, ring_id: Option<RingId>) {
        self.ring_id = ring_id;
    }

    /// Names a ring that this station founds: as the one that it is resuming, or else afresh.
    pub fn found(&mut self, founder: NodeId) {
        let resumed = self.resumption.take().and_then(|resumption| resumption.ring_id);
        self.ring_id = resumed.or_else(|| Some(RingId::new(founder, self.password())));
    }

    /// Has the ring that it next founds be the one that it was on.
    pub fn keep_ring_id(&mut self) {
        self.resume(Resumption { ring_id: self.ring_id, invitations: Vec::new() });
    }

    pub fn resume(&mut self, resumption: Resumption) {
        self.resumption = Some(resumption);
    }

    pub fn is_resuming(&self) -> bool {
        self.resumption.is_some()
    }

    /// Whether `other` is the ring that it was on before a restart.
    pub fn is_resumed_ring(&self, other: Option<RingId>) -> bool {
        other.is_some() && self.resumption.as_ref().is_some_and(|it| it.ring_id == other)
    }

    /// Whether `other` may be this station's ring. A newcomer has none, and matches any.
    pub fn is_compatible(&self, other: Option<RingId>) -> bool {
        self.ring_id.zip(other).is_none_or(|(ours, theirs)| ours == theirs)
    }

    /// The ring that a resuming station expects at `addr`, unless any will do there.
    pub fn expected_at(&self, addr: SocketAddr) -> Option<RingId> {
        self.resumption.as_ref().filter(|it| !it.invitations.contains(&addr))?.ring_id
    }

    /// Whether some other ring now listens at a former member's address.
    pub fn is_unexpected_at(&self, addr: SocketAddr, found: Option<RingId>) -> bool {
        let is_uninvited = |it: &Resumption| !it.invitations.contains(&addr);
        self.resumption.as_ref().is_some_and(is_uninvited) && !self.is_resumed_ring(found)
    }

    /// What a call to `addr` has to prove, if the ring has a password.
    pub fn secret_for(&self, addr: SocketAddr) -> Option<Secret<'_>> {
        let ring_key = self.ring_id.or_else(|| self.expected_at(addr)).and_then(|it| it.ring_key);
        Some(Secret { password: self.password()?, ring_key })
    }
}
