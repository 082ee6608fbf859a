//! Coming back to a ring after a restart, or carrying it on if nobody else has.

use std::net::SocketAddr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Mesh;
use super::directory::Listing;
use super::message::{Lineage, Report};
use super::successor::Successor;
use crate::{Application, Error};

/// Which ring a station was on, and where its other members listened. The default is of no ring.
///
/// Keep it private if the ring has a password: with it, guesses at that are not limited.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bookmark {
    lineage: Option<Lineage>,
    members: Vec<Listing>,
}

impl Bookmark {
    /// Whether the ring had a password.
    pub fn has_password(&self) -> bool {
        self.lineage.is_some_and(|lineage| lineage.ring_key.is_some())
    }
}

#[derive(Debug)]
pub(super) struct Return {
    bookmark: Bookmark,
    /// At these addresses any ring will do.
    invitations: Vec<SocketAddr>,
}

impl<A: Application> Mesh<A> {
    /// Joins through `invitations`, or else the ring of the bookmark, or else founds that anew.
    pub fn resume(&mut self, now: Duration, mut bookmark: Bookmark, invitations: Vec<SocketAddr>) {
        // Under another password it is another ring.
        if bookmark.lineage.is_some_and(|lineage| !lineage.goes_with(self.password.as_ref())) {
            bookmark = Bookmark::default();
        }
        let members = bookmark.members.iter().map(|member| member.addr);
        let others = members.filter(|addr| !invitations.contains(addr));
        let contacts = invitations.iter().copied().chain(others).collect();
        self.returning = Some(Return { bookmark, invitations });
        self.join(now, contacts);
    }

    /// None unless the ring is running.
    pub fn bookmark(&self) -> Option<Bookmark> {
        self.station.generation()?;
        let members = self.directory.peers().map(|peer| peer.listing).collect();
        Some(Bookmark { lineage: self.lineage, members })
    }

    /// The ring that a station which is coming back expects at `addr`, unless any will do.
    pub(super) fn bookmarked_lineage_at(&self, addr: SocketAddr) -> Option<Lineage> {
        self.returning.as_ref().filter(|it| !it.invitations.contains(&addr))?.bookmark.lineage
    }

    /// Whether whoever now listens at a former member's address has nothing to do with that ring.
    pub(super) fn is_stranger(&self, addr: SocketAddr, report: &Report) -> bool {
        self.returning.as_ref().is_some_and(|it| {
            let is_akin = report.lineage.is_some() && report.lineage == it.bookmark.lineage;
            !is_akin && !it.invitations.contains(&addr)
        })
    }

    pub(super) fn fail_to_join(&mut self, now: Duration, error: Error) {
        let was_turned_away = matches!(error, Error::Version { .. }) || error.is_access_denied();
        let found_nobody = self.lineage.is_none() && !was_turned_away;
        if found_nobody && self.returning.is_some() {
            self.found_bookmarked_ring(now, Vec::new());
        } else {
            self.finish(Err(error));
        }
    }

    /// Whether the reporter is on the bookmarked ring, but with an older state than was kept here.
    /// `None` if it cannot say yet.
    pub(super) fn is_behind_bookmark(&self, report: &Report) -> Option<bool> {
        let lineage = self.returning.as_ref().and_then(|it| it.bookmark.lineage);
        match report.rank.as_ref().filter(|_| lineage.is_some() && report.lineage == lineage) {
            Some(rank) => rank.is_behind(&self.station.app),
            None => Some(false),
        }
    }

    /// Any `others`, and any members who were only out of reach, are then the other part of a split.
    pub(super) fn found_bookmarked_ring(&mut self, now: Duration, others: Vec<Listing>) {
        let Some(Return { bookmark, .. }) = self.returning.take() else { return };
        self.cancel_probes(|_| true);
        (self.successor, self.joining) = (Successor::Nobody, None);
        self.found(now);
        self.lineage = bookmark.lineage.or(self.lineage);
        self.lost.remember(now, bookmark.members.into_iter().chain(others));
        self.station.admit_falling_behind();
    }
}
