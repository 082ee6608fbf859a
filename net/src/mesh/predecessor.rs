//! Answering calls. The nearest caller before this station is its predecessor, and any other is
//! pointed to where it belongs. That one rule splices in newcomers and closes over the dead.
//!
//! A caller that would skip a member is kept waiting until this station has tried that member too.

use std::io::ErrorKind;
use std::time::Duration;

use super::directory::Health;
use super::message::{Hello, Message};
use super::successor::Successor;
use super::{LinkId, Mesh, Neighbour};
use crate::Application;
use crate::station::Key;

impl<A: Application> Mesh<A> {
    pub(super) fn is_predecessor(&self, id: LinkId) -> bool {
        self.predecessor.is_some_and(|predecessor| predecessor.link == id)
    }

    /// Takes a message from a station that dialled this one.
    pub(super) fn on_call(&mut self, now: Duration, id: LinkId, message: Message) {
        if !self.is_predecessor(id) && !self.admit(now, id, &message) {
            return self.dismiss(id, Message::OutsideNetworks);
        }
        match (message, self.is_predecessor(id)) {
            (Message::Probe { from, .. } | Message::Hello(Hello { from, .. }), false)
                if self.station.bars(from.key) =>
            {
                self.close(id);
            }
            (probe @ Message::Probe { .. }, false) => self.on_probe(now, id, probe),
            // A call for another key was meant for whoever had this address before.
            (Message::Hello(hello), false) if hello.to == self.directory.me.key => {
                self.on_hello(now, id, hello);
            }
            (Message::Peers(peers), true) => {
                if self.directory.learn(peers) {
                    self.share_directory();
                }
            }
            (Message::Ping, true) => self.send(id, Message::Pong),
            _ => self.closed(now, id, ErrorKind::InvalidData),
        }
    }

    fn on_hello(&mut self, now: Duration, id: LinkId, hello: Hello) {
        if !self.is_apart_from(&hello) {
            for &(key, place) in &hello.places {
                self.directory.learn_place(key, place);
            }
            let between = self.directory.between(hello.from);
            for &key in between.iter().filter(|key| hello.accused.contains(key)) {
                self.call_roll(now, key);
            }
        }
        self.callers.insert(id, hello);
    }

    /// Answers each `Hello` that can be answered by now.
    pub(super) fn answer_callers(&mut self, now: Duration) {
        for (id, hello) in std::mem::take(&mut self.callers) {
            match self.judge(now, &hello) {
                Some(Message::Welcome(_)) => self.welcome(now, id, &hello),
                Some(refusal) => self.dismiss(id, refusal),
                None => drop(self.callers.insert(id, hello)),
            }
        }
    }

    fn is_apart_from(&self, hello: &Hello) -> bool {
        self.successor.is_adrift()
            || !self.station.has_joined() && matches!(self.successor, Successor::Nobody)
            || hello.is_member && self.is_apart(hello.from.key)
    }

    /// The answer to `hello`; `None` while a probe has yet to settle it.
    fn judge(&mut self, now: Duration, hello: &Hello) -> Option<Message> {
        if self.is_apart_from(hello) {
            return Some(Message::Apart);
        }
        let mut between = self.directory.between(hello.from);
        between.retain(|key| !hello.ignored.contains(key));
        if let Some(&to) = between.iter().find(|key| !hello.accused.contains(key)) {
            return Some(self.redirection(to));
        }
        let is_running = self.station.generation().is_some();
        let mut answer = Some(Message::Welcome(Vec::new()));
        for key in between {
            if is_running && !hello.is_member && self.station.has_member(key) {
                // An outsider's word does not unseat a member that is plainly at work.
                return Some(Message::Vouch(key));
            }
            if self.station.shuns(key) {
                continue;
            }
            let peer = self.directory.get_mut(key)?;
            match peer.health {
                Health::Untried => {
                    self.call_roll(now, key);
                    answer = None;
                }
                Health::Answers => {
                    let caller = hello.from.key;
                    if !hello.is_member || *peer.accuser.get_or_insert(caller) == caller {
                        return Some(Message::Vouch(key));
                    }
                }
                Health::Unreachable | Health::Apart | Health::Left => {}
            }
        }
        answer
    }

    fn welcome(&mut self, now: Duration, id: LinkId, hello: &Hello) {
        let Some(link) = self.links.get_mut(&id) else { return };
        let caller = hello.from;
        self.directory.learn([caller]);
        self.directory.clear(caller.key);
        link.expires = None;
        link.send(Message::Welcome(self.directory.listings()));

        match self.predecessor {
            Some(old) if old.key == caller.key => self.close(old.link),
            Some(old) if self.directory.between(caller).contains(&old.key) => {
                self.dismiss(old.link, Message::Bypassed);
            }
            Some(old) => self.dismiss(old.link, self.redirection(caller.key)),
            None => {}
        }
        self.predecessor = Some(Neighbour { link: id, key: caller.key });
        self.station.hear_from(caller.key);
        self.bar_the_shunned(caller);
        if matches!(self.successor, Successor::Nobody) {
            self.choose_successor(now, None);
        }
        self.share_directory();
    }

    pub(super) fn redirection(&self, to: Key) -> Message {
        Message::Redirect { to, peers: self.directory.listings() }
    }
}
