//! Which networks a station takes newcomers from.

use std::net::IpAddr;

use crate::secure::Origin;

type AddressFilter = Box<dyn Fn(IpAddr) -> bool + Send + Sync>;

/// By default every address counts as inside, so nobody is refused.
#[derive(Default)]
pub(crate) struct Admission {
    own_networks: Option<AddressFilter>,
    is_public: bool,
    /// Whether `is_public` is taken from the ring that this station enters.
    follows_ring: bool,
}

impl Admission {
    pub fn set_own_networks(&mut self, contains: impl Fn(IpAddr) -> bool + Send + Sync + 'static) {
        self.own_networks = Some(Box::new(contains));
    }

    pub fn set_public(&mut self, is_public: bool) {
        self.is_public = is_public;
    }

    /// For a station that joins: a guest neither opens nor closes somebody else's ring.
    pub fn follow_ring(&mut self) {
        self.follows_ring = true;
    }

    pub fn on_entered_ring(&mut self, is_public: bool) {
        if self.follows_ring {
            self.is_public = is_public;
        }
    }

    /// Whether a newcomer may call from any address.
    pub fn is_public(&self) -> bool {
        self.is_public || self.own_networks.is_none()
    }

    pub fn origin_of(&self, caller: IpAddr) -> Origin {
        match self.own_networks.as_ref().is_none_or(|contains| contains(caller)) {
            true => Origin::Inside(caller),
            false => Origin::outside(caller),
        }
    }
}
