//! The open connections, what each is for, and the actions that the driver has yet to take.

use std::collections::{BTreeMap, VecDeque};
use std::net::SocketAddr;
use std::time::Duration;

use super::link::{Link, LinkId, Tunnelled};
use super::message::{Hello, LinkMessage};
use super::overlay::KnownKeys;
use super::probe::{Probe, ProbePurpose};
use super::timer::poll_timer;
use crate::MAX_STATIONS;
use crate::secure::{Channel, Origin, Secret};
use crate::station::NodeId;
use crate::wire::Frame;

const MAX_LINKS: usize = 4 * MAX_STATIONS;

/// What the driver is to do.
#[derive(Debug)]
pub enum Action {
    /// Connect. Bytes sent on the link meanwhile wait for the connection.
    Dial(LinkId, SocketAddr),
    /// Write these bytes, of which there may be none.
    Send(LinkId, Vec<u8>),
    /// Close, once what was sent has gone.
    Close(LinkId),
}

/// The station at the other end of a link.
#[derive(Clone, Copy, Debug)]
pub(super) struct Neighbour {
    pub link: LinkId,
    pub node: NodeId,
}

/// Owns every connection, so that closing one also ends its role.
pub(super) struct Links {
    greeting: String,
    /// For the calls that it makes.
    pub tunnelled: Tunnelled,
    pub keys: KnownKeys,
    open: BTreeMap<LinkId, Link>,
    opened: u64,
    predecessor: Option<Neighbour>,
    /// Callers that wait for the answer to their `Hello`.
    hellos: BTreeMap<LinkId, Hello>,
    probes: BTreeMap<LinkId, Probe>,
    actions: VecDeque<Action>,
}

impl Links {
    pub fn new(greeting: String) -> Self {
        Self {
            greeting,
            tunnelled: Tunnelled::Neither,
            keys: KnownKeys::default(),
            open: BTreeMap::new(),
            opened: 0,
            predecessor: None,
            hellos: BTreeMap::new(),
            probes: BTreeMap::new(),
            actions: VecDeque::new(),
        }
    }

    pub fn is_full(&self) -> bool {
        self.open.len() >= MAX_LINKS
    }

    pub fn iter(&self) -> impl Iterator<Item = (LinkId, &Link)> {
        self.open.iter().map(|(&id, link)| (id, link))
    }

    pub fn get(&self, id: LinkId) -> Option<&Link> {
        self.open.get(&id)
    }

    pub fn get_mut(&mut self, id: LinkId) -> Option<&mut Link> {
        self.open.get_mut(&id)
    }

    /// The link message in a frame from this link, if it holds one.
    pub fn read(&mut self, id: LinkId, frame: &Frame) -> Option<LinkMessage> {
        let link = self.open.get_mut(&id)?;
        let mut message = link.read(frame)?;
        // Only from a station that was dialled: any caller could crowd out real keys with invented ones.
        if matches!(link.tunnelled, Tunnelled::Overlay(_)) && !link.origin().is_outside() {
            message.rewrite_addresses(|info| {
                info.overlay.into_iter().for_each(|key| self.keys.learn(key));
                info
            });
        }
        Some(message)
    }

    /// A link, and the greeting that its peer must send.
    pub fn get_with_greeting(&mut self, id: LinkId) -> Option<(&mut Link, &str)> {
        Some((self.open.get_mut(&id)?, &self.greeting))
    }

    /// Takes a call, which is closed if it is still waiting at `expires`.
    pub fn accept(
        &mut self,
        peer: SocketAddr,
        origin: Origin,
        is_encrypted: bool,
        expires: Duration,
    ) -> LinkId {
        let channel = is_encrypted.then(|| Channel::listen(&self.greeting));
        self.insert(Link::new(peer, &self.greeting, channel).incoming(origin, expires))
    }

    pub fn dial(
        &mut self,
        addr: SocketAddr,
        secret: Option<Secret<'_>>,
        first_message: LinkMessage,
    ) -> LinkId {
        let channel = secret.map(|secret| Channel::call(secret, &self.greeting));
        let mut link = Link::new(addr, &self.greeting, channel);
        link.tunnelled = self.keys.get(addr).map_or(self.tunnelled, Tunnelled::Overlay);
        let link = self.insert(link);
        self.actions.push_back(Action::Dial(link, addr));
        self.send(link, first_message);
        link
    }

    pub fn send(&mut self, id: LinkId, message: LinkMessage) {
        if let Some(link) = self.open.get_mut(&id) {
            link.send(message);
        }
    }

    pub fn close_with(&mut self, id: LinkId, last_message: LinkMessage) {
        self.send(id, last_message);
        self.close(id);
    }

    pub fn close(&mut self, id: LinkId) {
        self.predecessor.take_if(|predecessor| predecessor.link == id);
        self.hellos.remove(&id);
        self.probes.remove(&id);
        if let Some(mut link) = self.open.remove(&id) {
            if link.is_guessing() {
                tracing::warn!("a caller at {} did not know the password", link.peer_ip());
            }
            self.actions.extend([Action::Send(id, link.take_output()), Action::Close(id)]);
        }
    }

    pub fn close_all(&mut self) {
        while let Some(&id) = self.open.keys().next() {
            self.close_with(id, LinkMessage::Leaving);
        }
    }

    pub fn close_expired(&mut self, now: Duration) {
        let is_expired = |(_, link): &(_, &Link)| link.expires().is_some_and(|at| at <= now);
        for (id, peer) in
            Vec::from_iter(self.iter().filter(is_expired).map(|(id, it)| (id, it.peer())))
        {
            tracing::debug!(%peer, "closed a call that took too long");
            self.close(id);
        }
    }

    /// When the next waiting caller or probe runs out of time.
    pub fn deadline(&self) -> Option<Duration> {
        let callers = self.open.values().filter_map(Link::expires);
        callers.chain(self.probes.values().map(|probe| probe.until)).min()
    }

    /// The next thing to do. All that is waiting for one link comes as one write.
    pub fn poll_action(&mut self) -> Option<Action> {
        self.actions.pop_front().or_else(|| {
            let mut outputs = self.open.iter_mut().map(|(&id, link)| (id, link.take_output()));
            outputs.find(|(_, bytes)| !bytes.is_empty()).map(|(id, bytes)| Action::Send(id, bytes))
        })
    }

    pub fn predecessor(&self) -> Option<Neighbour> {
        self.predecessor
    }

    pub fn is_predecessor(&self, id: LinkId) -> bool {
        self.predecessor.is_some_and(|predecessor| predecessor.link == id)
    }

    pub fn set_predecessor(&mut self, new: Neighbour) {
        debug_assert!(self.predecessor.is_none(), "the old predecessor is closed first");
        debug_assert!(self.open.contains_key(&new.link), "a predecessor's link is open");
        self.predecessor = Some(new);
    }

    pub fn queue_hello(&mut self, id: LinkId, hello: Hello) {
        debug_assert!(self.open.contains_key(&id), "a waiting caller's link is open");
        self.hellos.insert(id, hello);
    }

    pub fn take_hellos(&mut self) -> BTreeMap<LinkId, Hello> {
        std::mem::take(&mut self.hellos)
    }

    pub fn add_probe(&mut self, id: LinkId, probe: Probe) {
        debug_assert!(self.open.contains_key(&id), "a probe's link is open");
        self.probes.insert(id, probe);
    }

    pub fn probe(&self, id: LinkId) -> Option<Probe> {
        self.probes.get(&id).copied()
    }

    pub fn has_probe(&self, is_wanted: impl Fn(ProbePurpose) -> bool) -> bool {
        self.probes.values().any(|probe| is_wanted(probe.purpose))
    }

    pub fn cancel_probes(&mut self, is_unwanted: impl Fn(ProbePurpose) -> bool) {
        while let Some((&id, _)) = self.probes.iter().find(|(_, it)| is_unwanted(it.purpose)) {
            self.close(id);
        }
    }

    /// A probe whose time has run out, and its address.
    pub fn poll_overdue_probe(&mut self, now: Duration) -> Option<(LinkId, SocketAddr)> {
        let mut probes = self.probes.iter_mut();
        probes.find_map(|(&id, it)| poll_timer(&mut it.until, now).then_some((id, it.addr)))
    }

    /// All that is waiting to be sent on one link, even if that has been closed.
    #[cfg(all(test, feature = "password"))]
    pub fn take_output_for(&mut self, link: LinkId) -> Vec<u8> {
        let mut wire = self.open.get_mut(&link).map(Link::take_output).unwrap_or_default();
        for action in &mut self.actions {
            match action {
                Action::Send(id, bytes) if *id == link => wire.append(bytes),
                _ => {}
            }
        }
        wire
    }

    fn insert(&mut self, link: Link) -> LinkId {
        self.opened += 1;
        self.open.insert(LinkId(self.opened), link);
        LinkId(self.opened)
    }
}
