//! Coming back to a ring after a restart, or carrying it on if nobody else has.

use std::net::SocketAddr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::MeshEndpoint;
use super::directory::StationInfo;
use super::message::{ProbeReply, RingId};
use super::successor::Successor;
use crate::{Application, Error};

/// Which ring a station was on, and where its other members listened. The default is of no ring.
///
/// Keep it private if the ring has a password: with it, guesses at that are not limited.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bookmark {
    ring_id: Option<RingId>,
    members: Vec<StationInfo>,
}

impl Bookmark {
    /// Whether the ring had a password.
    pub fn has_password(&self) -> bool {
        self.ring_id.is_some_and(|ring_id| ring_id.ring_key.is_some())
    }
}

#[derive(Debug)]
pub(super) struct Resume {
    bookmark: Bookmark,
    /// At these addresses any ring will do.
    invitations: Vec<SocketAddr>,
}

impl<A: Application> MeshEndpoint<A> {
    /// Joins through `invitations`, or else the ring of the bookmark, or else founds that anew.
    pub fn resume(&mut self, now: Duration, mut bookmark: Bookmark, invitations: Vec<SocketAddr>) {
        // Under another password it is another ring.
        if bookmark.ring_id.is_some_and(|ring_id| !ring_id.matches(self.password.as_ref())) {
            bookmark = Bookmark::default();
        }
        let members = bookmark.members.iter().map(|member| member.addr);
        let others = members.filter(|addr| !invitations.contains(addr));
        let contacts = invitations.iter().copied().chain(others).collect();
        if !invitations.is_empty() {
            self.admission.follow_ring();
        }
        self.returning = Some(Resume { bookmark, invitations });
        self.joining = super::Joining::new(now, contacts);
        self.probe_contact(now);
    }

    /// None unless the ring is running.
    pub fn bookmark(&self) -> Option<Bookmark> {
        self.station.generation()?;
        let members = self.directory.peers().map(|peer| peer.info).collect();
        Some(Bookmark { ring_id: self.ring_id, members })
    }

    /// The ring that a station which is coming back expects at `addr`, unless any will do.
    pub(super) fn bookmarked_ring_at(&self, addr: SocketAddr) -> Option<RingId> {
        self.returning.as_ref().filter(|it| !it.invitations.contains(&addr))?.bookmark.ring_id
    }

    /// Whether whoever now listens at a former member's address has nothing to do with that ring.
    pub(super) fn is_stranger(&self, addr: SocketAddr, report: &ProbeReply) -> bool {
        self.returning.as_ref().is_some_and(|it| {
            let is_same_ring = report.ring_id.is_some() && report.ring_id == it.bookmark.ring_id;
            !is_same_ring && !it.invitations.contains(&addr)
        })
    }

    pub(super) fn fail_to_join(&mut self, now: Duration, error: Error) {
        let was_turned_away = matches!(error, Error::Version { .. }) || error.is_access_denied();
        let found_nobody = self.ring_id.is_none() && !was_turned_away;
        if found_nobody && self.returning.is_some() {
            self.found_bookmarked_ring(now, Vec::new());
        } else {
            self.finish(Err(error));
        }
    }

    /// Whether the reporter is on the bookmarked ring, but with an older state than was kept here.
    /// `None` if it cannot say yet.
    pub(super) fn is_behind_bookmark(&self, report: &ProbeReply) -> Option<bool> {
        let ring_id = self.returning.as_ref().and_then(|it| it.bookmark.ring_id);
        match report.rank.as_ref().filter(|_| ring_id.is_some() && report.ring_id == ring_id) {
            Some(rank) => rank.is_behind(&self.station.app),
            None => Some(false),
        }
    }

    /// Any `others`, and any members who were only out of reach, are then the other part of a split.
    pub(super) fn found_bookmarked_ring(&mut self, now: Duration, others: Vec<StationInfo>) {
        let Some(Resume { bookmark, .. }) = self.returning.take() else { return };
        self.cancel_probes(|_| true);
        (self.successor, self.joining) = (Successor::Nobody, None);
        self.found(now);
        self.ring_id = bookmark.ring_id.or(self.ring_id);
        self.lost.remember(now, bookmark.members.into_iter().chain(others));
        self.station.admit_falling_behind();
    }
}
