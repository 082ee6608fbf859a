//! Answering calls. The nearest caller before this station is its predecessor, and any other is
//! pointed to where it belongs. That one rule splices in newcomers and closes over the dead.

use std::time::Duration;

use super::directory::{Listing, distance};
use super::link::Message;
use super::successor::Successor;
use super::{LinkId, Mesh, Neighbour};
use crate::station::Key;
use crate::{Application, MAX_STATIONS};

impl<A: Application> Mesh<A> {
    pub(super) fn is_predecessor(&self, id: LinkId) -> bool {
        self.predecessor.is_some_and(|predecessor| predecessor.link == id)
    }

    /// Takes a message from a station that dialled this one.
    pub(super) fn on_call(&mut self, now: Duration, id: LinkId, message: Message) {
        let Some(ip) = self.peer_ip(id) else { return };
        match (message, self.is_predecessor(id)) {
            (Message::Enquire(caller), false) => self.on_enquiry(id, caller),
            // A call for another key was meant for whoever had this address before.
            (Message::Hello { from, to, skipped }, false) if to == self.directory.me() => {
                self.on_hello(now, id, from, &skipped);
            }
            (Message::Peers(peers), true) => {
                if self.directory.learn(peers, ip) {
                    self.share_directory();
                }
            }
            (Message::Ping, true) => self.send(id, &Message::Pong),
            _ => self.closed(now, id, std::io::ErrorKind::InvalidData),
        }
    }

    /// Tells the predecessor that the ring goes on without it.
    pub(super) fn bypass_predecessor(&mut self) {
        if let Some(predecessor) = self.predecessor {
            self.dismiss(predecessor.link, &Message::Bypassed);
        }
    }

    fn on_enquiry(&mut self, id: LinkId, caller: Key) {
        match self.station.stats().stations {
            0 => self.dismiss(id, &Message::Busy),
            MAX_STATIONS.. => self.dismiss(id, &Message::Full),
            _ => self.redirect(id, self.directory.successor_of(caller, &[])),
        }
    }

    fn on_hello(&mut self, now: Duration, id: LinkId, caller: Listing, skipped: &[Key]) {
        let (me, rightful) =
            (self.directory.me(), self.directory.successor_of(caller.key, skipped));
        if rightful != me {
            return self.redirect(id, rightful);
        }
        let skips_predecessor = self.predecessor.is_some_and(|it| skipped.contains(&it.key));
        let is_running = self.station.generation().is_some();
        if skips_predecessor && is_running && !self.station.has_member(caller.key) {
            // An outsider's word does not unseat a member that is plainly at work.
            return self.dismiss(id, &Message::Busy);
        }
        let Some(link) = self.links.get_mut(&id) else { return };
        let ip = link.peer.ip().to_canonical();
        self.directory.learn([caller], ip);
        self.directory.set_down(caller.key, false);
        link.expires = None;
        link.send(&Message::Welcome(self.directory.listings(ip)));

        match self.predecessor {
            Some(old) if old.key == caller.key => self.close(old.link),
            Some(old) if distance(old.key, me) > distance(caller.key, me) => {
                self.redirect(old.link, caller.key);
            }
            _ => self.bypass_predecessor(),
        }
        self.predecessor = Some(Neighbour { link: id, key: caller.key });
        if matches!(self.successor, Successor::Nobody) {
            self.choose_successor(now, None);
        }
        self.share_directory();
    }

    fn redirect(&mut self, id: LinkId, to: Key) {
        let Some(ip) = self.peer_ip(id) else { return };
        self.dismiss(id, &Message::Redirect { to, peers: self.directory.listings(ip) });
    }
}
