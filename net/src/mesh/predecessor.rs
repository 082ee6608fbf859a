//! Answering calls. The nearest caller before this station is its predecessor, and any other is
//! pointed to where it belongs. That one rule splices in newcomers and closes over the dead.
//!
//! A caller that would skip a member is kept waiting until this station has tried that member too.

use std::io::ErrorKind;
use std::time::Duration;

use super::directory::Reachability;
use super::message::{Hello, LinkMessage};
use super::successor::Successor;
use super::{LinkId, MeshEndpoint, Neighbour};
use crate::Application;
use crate::station::NodeId;

impl<A: Application> MeshEndpoint<A> {
    pub(super) fn is_predecessor(&self, id: LinkId) -> bool {
        self.predecessor.is_some_and(|predecessor| predecessor.link == id)
    }

    /// Takes a message from a station that dialled this one.
    pub(super) fn on_call(&mut self, now: Duration, id: LinkId, message: LinkMessage) {
        if !self.is_predecessor(id) && !self.admit(now, id, &message) {
            return self.close_with(id, LinkMessage::OutsideNetworks);
        }
        match (message, self.is_predecessor(id)) {
            (LinkMessage::Probe { from, .. } | LinkMessage::Hello(Hello { from, .. }), false)
                if self.station.is_blocked(from.node) =>
            {
                self.close(id);
            }
            (probe @ LinkMessage::Probe { .. }, false) => self.on_probe(now, id, probe),
            // A call for another node id was meant for whoever had this address before.
            (LinkMessage::Hello(hello), false) if hello.to == self.directory.me.node => {
                self.on_hello(now, id, hello);
            }
            (LinkMessage::Peers(peers), true) => {
                if self.directory.learn(peers) {
                    self.share_directory();
                }
            }
            (LinkMessage::Ping, true) => self.send(id, LinkMessage::Pong),
            _ => self.closed(now, id, ErrorKind::InvalidData),
        }
    }

    fn on_hello(&mut self, now: Duration, id: LinkId, hello: Hello) {
        if !self.is_apart_from(&hello) {
            for &(node, position) in &hello.positions {
                self.directory.learn_position(node, position);
            }
            let between = self.directory.between(hello.from);
            for &node in between.iter().filter(|node| hello.accused.contains(node)) {
                self.check_liveness(now, node);
            }
        }
        self.callers.insert(id, hello);
    }

    /// Answers each `Hello` that can be answered by now.
    pub(super) fn answer_callers(&mut self, now: Duration) {
        for (id, hello) in std::mem::take(&mut self.callers) {
            match self.judge(now, &hello) {
                Some(LinkMessage::Welcome(_)) => self.welcome(now, id, &hello),
                Some(refusal) => self.close_with(id, refusal),
                None => drop(self.callers.insert(id, hello)),
            }
        }
    }

    fn is_apart_from(&self, hello: &Hello) -> bool {
        self.successor.is_detached()
            || !self.station.has_joined() && matches!(self.successor, Successor::Nobody)
            || hello.is_member && self.is_apart(hello.from.node)
    }

    /// The answer to `hello`; `None` while a probe has yet to settle it.
    fn judge(&mut self, now: Duration, hello: &Hello) -> Option<LinkMessage> {
        if self.is_apart_from(hello) {
            return Some(LinkMessage::Apart);
        }
        let mut between = self.directory.between(hello.from);
        between.retain(|node| !hello.ignored.contains(node));
        if let Some(&to) = between.iter().find(|node| !hello.accused.contains(node)) {
            return Some(self.redirection(to));
        }
        let is_running = self.station.generation().is_some();
        let mut answer = Some(LinkMessage::Welcome(Vec::new()));
        for node in between {
            if is_running && !hello.is_member && self.station.has_member(node) {
                // An outsider's word does not unseat a member that is plainly at work.
                return Some(LinkMessage::Vouch(node));
            }
            if self.station.would_evict(node) {
                continue;
            }
            let peer = self.directory.get_mut(node)?;
            match peer.reachability {
                Reachability::Untried => {
                    self.check_liveness(now, node);
                    answer = None;
                }
                Reachability::Answers => {
                    let caller = hello.from.node;
                    if !hello.is_member || *peer.accuser.get_or_insert(caller) == caller {
                        return Some(LinkMessage::Vouch(node));
                    }
                }
                Reachability::Unreachable | Reachability::Apart | Reachability::Left => {}
            }
        }
        answer
    }

    fn welcome(&mut self, now: Duration, id: LinkId, hello: &Hello) {
        let Some(link) = self.links.get_mut(&id) else { return };
        let caller = hello.from;
        self.directory.learn([caller]);
        self.directory.clear(caller.node);
        link.expires = None;
        link.send(LinkMessage::Welcome(self.directory.stations()));

        match self.predecessor {
            Some(old) if old.node == caller.node => self.close(old.link),
            Some(old) if self.directory.between(caller).contains(&old.node) => {
                self.close_with(old.link, LinkMessage::Bypassed);
            }
            Some(old) => self.close_with(old.link, self.redirection(caller.node)),
            None => {}
        }
        self.predecessor = Some(Neighbour { link: id, node: caller.node });
        self.station.on_new_predecessor(caller.node);
        self.block_skipped(caller);
        if matches!(self.successor, Successor::Nobody) {
            self.choose_successor(now, None);
        }
        self.share_directory();
    }

    pub(super) fn redirection(&self, to: NodeId) -> LinkMessage {
        LinkMessage::Redirect { to, peers: self.directory.stations() }
    }
}
