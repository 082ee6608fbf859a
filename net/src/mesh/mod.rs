//! A station on a network where any station can connect to any other, with no I/O and no clock.
//!
//! All that this adds to a [`Station`] is its wiring. The [`topology`] dials a successor and takes
//! one [`predecessor`]. On top of that the [`joiner`] finds a ring to enter, [`eviction`] closes it
//! over offenders, and [`access`] keeps strangers out. [`remotes`] has the stations that call in
//! and are not on the ring. [`MeshEndpoint`] routes inputs to them.

mod access;
mod bookmark;
mod contacts;
mod directory;
mod eviction;
mod gateway;
mod identity;
mod joiner;
mod link;
mod link_choice;
mod links;
mod lost;
mod merge;
mod message;
mod overlay;
mod pings;
mod predecessor;
mod probe;
mod reform_timers;
mod remotes;
mod round_trip;
mod successor;
#[cfg(all(test, feature = "password"))]
mod tests;
mod timer;
mod topology;
mod uplink;

use std::io::ErrorKind;
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use access::CallerFilter;
pub use bookmark::Bookmark;
use directory::Reachability;
use eviction::{Eviction, EvictionStep};
use joiner::{JoinEvent, Joiner};
pub use link::LinkId;
use link::Tunnelled;
pub use links::Action;
use merge::MergeRank;
use message::{Hello, LinkMessage, ProbeReply, ProbeRequest};
pub use overlay::OverlayKey;
use probe::{Probe, ProbePurpose};
use remotes::Remotes;
use topology::{RetryJoin, Topology};
use uplink::Uplink;

use crate::error::log_outcome;
use crate::link_profile::LinkProfile;
use crate::station::{Exit, NodeId, Notice, Station};
use crate::wire::{Damaged, Frame, FrameKind};
use crate::{Application, Config, Error, LinkMode, Password, Reason, Stats};

/// A station on a network where any station can connect to any other, as with TCP.
///
/// Set it up, and call one of [`found`](Self::found), [`join`](Self::join) and
/// [`resume`](Self::resume). After that and each later input, carry out every
/// [action](Self::poll_action).
pub struct MeshEndpoint<A> {
    topology: Topology<A>,
    access: CallerFilter,
    joiner: Joiner,
    eviction: Eviction,
    remotes: Remotes,
    /// It has asked to leave the ring only so as to go on as a remote.
    is_stepping_off: bool,
    is_only_gateway: bool,
    outcome: Option<Result<(), Error>>,
}

impl<A: Application> MeshEndpoint<A> {
    /// A station that has not started. Its driver accepts connections at `listening`.
    pub fn new(node: NodeId, listening: SocketAddr, config: &Config, app: A) -> Self {
        Self::with_profile(node, listening, config, LinkProfile::FAST, app)
    }

    pub(crate) fn with_profile(
        node: NodeId,
        listening: SocketAddr,
        config: &Config,
        profile: LinkProfile,
        app: A,
    ) -> Self {
        Self {
            topology: Topology::new(Station::new(node, profile, app), listening, config.greeting()),
            access: CallerFilter::default(),
            joiner: Joiner::default(),
            eviction: Eviction::default(),
            remotes: Remotes::default(),
            is_stepping_off: false,
            is_only_gateway: false,
            outcome: None,
        }
    }

    /// Has every connection authenticated and encrypted. To be called before it starts.
    pub fn set_password(&mut self, password: Option<Password>) {
        self.topology.identity.set_password(password);
    }

    /// Says which addresses are on its own networks. With no password, it refuses newcomers from
    /// any other, unless the ring is public.
    pub fn set_own_networks(&mut self, contains: impl Fn(IpAddr) -> bool + Send + Sync + 'static) {
        self.access.set_own_networks(Box::new(contains));
    }

    /// Has a ring that it founds take newcomers from outside its own networks too.
    pub fn set_public(&mut self, is_public: bool) {
        self.access.set_public(is_public);
    }

    /// Says whether it may be a remote. To be called before it starts.
    pub fn set_link_mode(&mut self, mode: LinkMode) {
        self.joiner.chooser.mode = mode;
        self.topology.links.tunnelled =
            if mode == LinkMode::Tunnelled { Tunnelled::ThisEnd } else { Tunnelled::Neither };
    }

    /// Tells the ring that this station takes [tunnelled calls](Self::accept_tunnelled) on this port
    /// of its address, or no longer does.
    pub fn set_tunnel_port(&mut self, now: Duration, port: Option<u16>) {
        self.topology.directory.set_tunnel_port(port.unwrap_or_default());
        self.topology.share_directory();
        self.after_input(now);
    }

    /// Starts as a gateway to a ring that is elsewhere, such as on cables. It takes remotes and no
    /// others, and its application's turns and events are those of a ring of one.
    pub fn serve_remotes(&mut self, now: Duration) {
        self.is_only_gateway = true;
        self.found(now);
    }

    /// Starts a new ring.
    pub fn found(&mut self, now: Duration) {
        self.topology.found(now);
    }

    /// Joins through the first of `contacts` that answers.
    pub fn join(&mut self, now: Duration, contacts: Vec<SocketAddr>) {
        self.access.follow_ring();
        let event = self.joiner.join(now, &mut self.topology, contacts);
        self.on_join_event(now, event);
    }

    /// The same, but only if they are on the ring of the bookmark. That needs no guess at the password.
    pub fn join_again(&mut self, now: Duration, bookmark: &Bookmark, contacts: Vec<SocketAddr>) {
        self.topology.identity.set_ring_id(bookmark.ring_id());
        self.join(now, contacts);
    }

    /// Joins through `invitations`, or else the ring of the bookmark, or else founds that anew.
    pub fn resume(&mut self, now: Duration, bookmark: Bookmark, invitations: Vec<SocketAddr>) {
        if !invitations.is_empty() {
            self.access.follow_ring();
        }
        let event = self.joiner.resume(now, &mut self.topology, bookmark, invitations);
        self.on_join_event(now, event);
    }

    /// Leaves in place of its next turn.
    pub fn leave(&mut self, now: Duration) {
        if self.remotes.uplink().is_some() {
            return self.finish(Ok(()));
        }
        self.is_stepping_off = false;
        self.topology.station.leave(now);
        self.after_input(now);
    }

    /// Takes an incoming connection. With `None` there are too many, and the driver closes it.
    pub fn accept(&mut self, now: Duration, peer: SocketAddr) -> Option<LinkId> {
        self.access.accept(now, &mut self.topology.links, &self.topology.identity, (peer, None))
    }

    /// The same for a call that has come inside another protocol, such as a WebSocket. It can only
    /// become a remote. One that `is_outside` counts as outside this station's own networks.
    pub fn accept_tunnelled(
        &mut self,
        now: Duration,
        peer: SocketAddr,
        is_outside: bool,
    ) -> Option<LinkId> {
        let Topology { links, identity, .. } = &mut self.topology;
        let id = self.access.accept(now, links, identity, (peer, is_outside.then_some(false)))?;
        links.get_mut(id)?.tunnelled = Tunnelled::Peer;
        Some(id)
    }

    /// The same for a call on an overlay.
    pub fn accept_overlay(&mut self, now: Duration, caller: OverlayKey) -> Option<LinkId> {
        let Topology { links, identity, .. } = &mut self.topology;
        let id = self.access.accept(now, links, identity, (caller.address(), Some(false)))?;
        links.keys.learn_proven(caller);
        links.get_mut(id)?.tunnelled = Tunnelled::Overlay(caller);
        Some(id)
    }

    /// Says by which key others on an overlay can call this station.
    pub fn set_overlay_key(&mut self, key: Option<OverlayKey>) {
        self.topology.directory.set_overlay_key(key);
    }

    /// Joins as a remote, through the station on the overlay that has this key.
    pub fn join_on_overlay(&mut self, now: Duration, contact: OverlayKey) {
        self.topology.links.keys.learn(contact);
        self.join(now, vec![contact.address()]);
    }

    /// Whom to call, for a dial to an [overlay's address](OverlayKey::is_address).
    pub fn overlay_key_at(&self, addr: SocketAddr) -> Option<OverlayKey> {
        self.topology.links.keys.get(addr)
    }

    /// Takes bytes from a connection, cut anywhere.
    pub fn receive(&mut self, now: Duration, id: LinkId, input: &[u8]) {
        let Some((link, greeting)) = self.topology.links.get_with_greeting(id) else { return };
        let was_guessing = link.is_guessing();
        let stream = match link.receive(input, greeting) {
            Ok(stream) => stream,
            Err(error) => return self.on_link_failed(now, id, error),
        };
        if was_guessing && !link.is_guessing() {
            self.access.on_right_password(link.origin());
        }
        let mut stream = &*stream;
        while let Some(frame) =
            self.topology.links.get_mut(id).and_then(|link| link.next_frame(&mut stream))
        {
            let is_packet = matches!(frame.as_ref().map(Frame::kind), Ok(FrameKind::Packet { .. }));
            self.on_frame(now, id, frame);
            if !is_packet {
                self.after_input(now);
            }
        }
        self.after_input(now);
    }

    /// A connection has ended, or could not be made.
    pub fn on_closed(&mut self, now: Duration, id: LinkId, why: ErrorKind) {
        let Some(link) = self.topology.links.get(id) else { return };
        let error = match why {
            ErrorKind::ConnectionRefused => Error::Refused(link.peer()),
            _ => Error::Connect(link.peer(), why),
        };
        self.on_link_failed(now, id, error);
    }

    /// Does what is due. To be called at the [`deadline`](Self::deadline); earlier does no harm.
    pub fn tick(&mut self, now: Duration) {
        self.topology.links.close_expired(now);
        if let Some(uplink) = self.remotes.tick(now, &mut self.topology) {
            self.on_no_gateway(now, uplink);
        }
        if self.remotes.uplink().is_some() {
            return self.after_input(now);
        }
        if self.joiner.deadline().is_some_and(|deadline| deadline <= now) {
            let event = self.joiner.on_timeout(now, &mut self.topology);
            return self.on_join_event(now, event);
        }
        self.topology.station.tick(now);
        if let Some(RetryJoin) = self.topology.tick_successor(now, self.joiner.is_checking_gap()) {
            let event = self.joiner.probe_contact(now, &mut self.topology);
            self.on_join_event(now, event);
        }
        while let Some((id, addr)) = self.topology.links.poll_overdue_probe(now) {
            self.end_probe(now, id, Err(Error::TimedOut(addr)));
        }
        if self.remotes.uplink().is_none() {
            self.topology.tick_recovery(now);
        }
        self.after_input(now);
    }

    /// When [`tick`](Self::tick) is next due.
    pub fn deadline(&self) -> Duration {
        let on_ring = match self.remotes.uplink() {
            Some(_) => self.topology.links.deadline(),
            None => Some(self.topology.deadline()),
        };
        let timers = [on_ring, self.joiner.deadline(), self.remotes.deadline()];
        timers.into_iter().flatten().min().unwrap_or(Duration::MAX)
    }

    /// The next thing for the driver to do.
    pub fn poll_action(&mut self) -> Option<Action> {
        self.topology.links.poll_action()
    }

    /// How it ended, if it has. The last actions are then still to be carried out.
    pub fn poll_outcome(&mut self) -> Option<Result<(), Error>> {
        self.outcome.take().inspect(log_outcome)
    }

    /// What [`resume`](Self::resume) needs after a restart. `None` unless the ring is running, or
    /// this is a tunnelled station that has found it.
    pub fn bookmark(&self) -> Option<Bookmark> {
        let Topology { station, identity, directory, links, .. } = &self.topology;
        if let Some(uplink) =
            self.remotes.uplink().filter(|_| links.tunnelled == Tunnelled::ThisEnd)
        {
            return Some(Bookmark::new(identity.ring_id(), uplink.ring().iter().copied()));
        }
        let members = directory.peers().map(|peer| peer.info);
        station.is_running().then(|| Bookmark::new(identity.ring_id(), members))
    }

    /// See [`Bookmark::ring_ticket`]. It is known as soon as any station of the ring has answered.
    pub fn ring_ticket(&self) -> Option<String> {
        Bookmark::new(self.topology.identity.ring_id(), std::iter::empty()).ring_ticket()
    }

    /// Whether it takes newcomers from any network.
    pub fn is_public(&self) -> bool {
        self.access.is_public()
    }

    /// A number that changes each time the ring re-forms; `None` while it is stopped.
    pub fn generation(&self) -> Option<u64> {
        self.topology.station.generation()
    }

    /// Its totals so far.
    pub fn stats(&self) -> Stats {
        let stats = self.topology.station.stats();
        Stats { bytes_sent: stats.bytes_sent + self.remotes.bytes_sent, ..stats }
    }

    /// The application.
    pub fn app(&self) -> &A {
        self.topology.station.app()
    }

    /// The application, to be changed.
    pub fn app_mut(&mut self) -> &mut A {
        self.topology.station.app_mut()
    }

    /// For the simulator's faults.
    #[cfg(feature = "sim")]
    pub(crate) fn station_mut(&mut self) -> &mut Station<A> {
        &mut self.topology.station
    }

    fn on_frame(&mut self, now: Duration, id: LinkId, frame: Result<Frame, Damaged>) {
        if self.remotes.owns(id) {
            return self.remotes.on_frame(now, &mut self.topology, id, frame.as_ref().ok());
        }
        let is_neighbour = self.topology.neighbours().any(|it| it.link == id);
        let links = &mut self.topology.links;
        let message = frame.as_ref().ok().and_then(|frame| links.read(id, frame));
        match (message, links.probe(id)) {
            (Some(LinkMessage::Echo), None) if is_neighbour => {
                links.send(id, LinkMessage::EchoReply)
            }
            (Some(LinkMessage::EchoReply), None) if is_neighbour => {
                self.remotes.on_neighbours_reply(now, &mut self.topology, id);
            }
            (Some(LinkMessage::ProbeReply(reply)), Some(_)) => self.end_probe(now, id, Ok(reply)),
            (Some(LinkMessage::OutsideNetworks), Some(probe)) => {
                self.end_probe(now, id, Err(Error::OutsideNetworks(probe.addr)));
            }
            (Some(LinkMessage::Leaving), None) => {
                if self.topology.on_leaving(now, id).is_err() {
                    self.on_closed(now, id, ErrorKind::ConnectionAborted);
                }
            }
            (Some(message), None) if self.topology.successor().link() == Some(id) => {
                if self.topology.on_successor_message(now, message).is_err() {
                    self.on_closed(now, id, ErrorKind::InvalidData);
                }
            }
            (message, None) if self.topology.links.is_predecessor(id) => {
                self.on_predecessor_frame(now, id, message, frame);
            }
            (Some(message), None) => self.on_caller_message(now, id, message),
            (None, None) | (_, Some(_)) => self.on_closed(now, id, ErrorKind::InvalidData),
        }
    }

    fn on_predecessor_frame(
        &mut self,
        now: Duration,
        id: LinkId,
        message: Option<LinkMessage>,
        frame: Result<Frame, Damaged>,
    ) {
        match message {
            None => self.topology.station.receive(now, frame),
            Some(LinkMessage::Peers(peers)) => {
                if self.topology.directory.learn(peers) {
                    self.topology.share_directory();
                }
            }
            Some(LinkMessage::Ping) => self.topology.links.send(id, LinkMessage::Pong),
            Some(_) => self.on_closed(now, id, ErrorKind::InvalidData),
        }
    }

    fn on_caller_message(&mut self, now: Duration, id: LinkId, message: LinkMessage) {
        if !self.access.admit(now, &self.topology, id, &message) {
            return self.topology.links.close_with(id, LinkMessage::OutsideNetworks);
        }
        match message {
            LinkMessage::Probe(ProbeRequest { from, .. })
            | LinkMessage::Hello(Hello { from, .. })
                if self.topology.is_blocked(from.node) =>
            {
                tracing::debug!(addr = %from.addr, "refused a call from an evicted station");
                self.topology.links.close(id);
            }
            LinkMessage::Probe(request) => self.on_probe(now, id, request),
            LinkMessage::Attach { from, ring_id }
                if ring_id == self.topology.identity.ring_id() =>
            {
                self.remotes.on_attach(now, &mut self.topology, id, from);
            }
            LinkMessage::Hello(_) if self.is_only_gateway || self.remotes.uplink().is_some() => {
                self.topology.links.close(id);
            }
            // A call for another node id was meant for whoever had this address before.
            LinkMessage::Hello(hello) if hello.to == self.topology.directory.me().node => {
                if !hello.is_member {
                    self.topology
                        .station
                        .expect_lap(Duration::from_millis(hello.lap_millis.into()));
                }
                predecessor::on_hello(now, &mut self.topology, id, hello);
            }
            _ => self.on_closed(now, id, ErrorKind::InvalidData),
        }
    }

    fn on_link_failed(&mut self, now: Duration, id: LinkId, error: Error) {
        let topology = &mut self.topology;
        if self.remotes.owns(id) {
            tracing::debug!(cause = ?error, "a remote's connection failed");
            self.remotes.on_lost(now, topology, id);
            return self.after_input(now);
        }
        if let Some(neighbour) = topology.neighbours().find(|neighbour| neighbour.link == id) {
            tracing::info!(cause = ?error, "the link to a neighbour failed");
            topology.station.with_watchdog(now, |it, cx| it.on_hang_up(cx, neighbour.node));
        } else if topology.links.probe(id).is_none() {
            tracing::debug!(cause = ?error, "a call failed");
        }
        if topology.successor().link() == Some(id) {
            topology.on_successor_lost(now);
        } else if topology.links.probe(id).is_some() {
            self.end_probe(now, id, Err(error));
        } else {
            if topology.links.is_predecessor(id) {
                topology.station.rewired(now, Some(Reason::LinkClosed));
            }
            topology.links.close(id);
        }
        self.after_input(now);
    }

    fn on_probe(&mut self, now: Duration, id: LinkId, request: ProbeRequest) {
        let ProbeRequest { from, ring_id, is_member, call_back, rank } = request;
        let topology = &mut self.topology;
        let is_compatible = topology.identity.is_compatible(ring_id);
        let is_apart = is_compatible && topology.is_apart(from.node);
        self.joiner.chooser.on_probed_by(from.node);
        if is_apart && is_member && topology.station.ring().is_member() && !self.is_only_gateway {
            // It may be the only one of the two parts that knows where the other is.
            topology.lost.remember(now, [from]);
        }
        let theirs = rank.filter(|_| is_apart);
        let invites = theirs.and_then(|theirs| self.joiner.invite(now, topology, &theirs));
        let is_same_call = |it| matches!(it, ProbePurpose::CallBack { link, .. } if link == id);
        let is_remote = self.remotes.uplink().is_some();
        if !(is_compatible && call_back) || is_remote {
            let mut reply = self.probe_reply(from.node, invites);
            // A liveness check has no use for these, and another ring no right to them.
            if !(is_compatible && (reply.apart || !is_member || is_remote)) {
                reply.ring.clear();
                reply.rank = reply.rank.map(|rank| MergeRank { app: None, ..rank });
            }
            self.topology.links.close_with(id, LinkMessage::ProbeReply(reply));
        } else if topology.links.is_full() || topology.links.has_probe(is_same_call) {
            topology.links.close(id);
        } else {
            let purpose = ProbePurpose::CallBack { link: id, asker: from.node, invites };
            topology.probe(now, from.addr, purpose);
        }
    }

    fn probe_reply(&self, prober: NodeId, invites: Option<bool>) -> ProbeReply {
        let Topology { station, directory, identity, .. } = &self.topology;
        ProbeReply {
            from: directory.me(),
            ring_id: identity.ring_id(),
            rank: self.topology.rank(),
            invites,
            is_running: station.is_running(),
            lap_millis: self.topology.lap_millis(),
            is_ready: station.app().is_ready(),
            apart: self.topology.is_apart(prober),
            unreachable: false,
            ring: self
                .remotes
                .uplink()
                .map_or_else(|| self.topology.members(), |it| it.ring().to_vec()),
            gateway: self.remotes.uplink().and_then(Uplink::linked_to),
            is_public: self.access.is_public(),
            is_gateway: self.remotes.is_gateway(&self.topology),
            is_only_gateway: self.is_only_gateway,
        }
    }

    /// Gives a probe's result to the part that asked for it.
    fn end_probe(&mut self, now: Duration, id: LinkId, result: Result<ProbeReply, Error>) {
        let topology = &mut self.topology;
        let Some(Probe { purpose, addr, since, .. }) = topology.links.probe(id) else {
            return debug_assert!(false, "only an open probe ends");
        };
        topology.links.close(id);
        if let (ProbePurpose::Search, Ok(reply)) = (purpose, &result) {
            let event = self.joiner.on_search_reply(now, topology, addr, reply);
            return self.on_join_event(now, event);
        }
        let result =
            result.and_then(|reply| match topology.identity.is_compatible(reply.ring_id) {
                true => Ok(reply),
                false => Err(Error::Refused(addr)),
            });
        let reply_from = |node| result.as_ref().ok().filter(|reply| reply.from.node == node);
        match purpose {
            ProbePurpose::Contact => {
                let event =
                    self.joiner.on_contact_reply(now, topology, (addr, now - since), result);
                self.on_join_event(now, event);
            }
            ProbePurpose::GapCheck { .. } => {
                let event = self.joiner.on_gap_reply(now, topology, result.ok());
                self.on_join_event(now, event);
            }
            ProbePurpose::Search => {}
            ProbePurpose::CallBack { link, asker, invites } => {
                let unreachable = reply_from(asker).is_none();
                if unreachable {
                    tracing::debug!(%addr, "a station that wants to join cannot be called back");
                }
                let reply = ProbeReply { unreachable, ..self.probe_reply(asker, invites) };
                self.topology.links.close_with(link, LinkMessage::ProbeReply(reply));
            }
            ProbePurpose::Liveness(node) => {
                let is_member = topology.station.ring().is_member();
                let reachability = match reply_from(node) {
                    None => Reachability::Unreachable,
                    Some(reply) if reply.apart && is_member => Reachability::Apart,
                    Some(_) => Reachability::Answers,
                };
                topology.on_liveness_result(now, node, reachability);
            }
        }
    }

    fn on_join_event(&mut self, now: Duration, event: Option<JoinEvent>) {
        match event {
            Some(JoinEvent::Entering { is_public }) => self.access.on_entered_ring(is_public),
            Some(JoinEvent::Remote(offer)) => {
                self.access.on_entered_ring(offer.is_public);
                // With no goodbye, so that they search for it, and it tells them of the other part.
                for neighbour in self.topology.neighbours() {
                    self.topology.links.close(neighbour.link);
                }
                let is_newcomer = self.joiner.is_newcomer();
                self.become_remote(
                    now,
                    Uplink::new(now, Some(offer.addr), offer.ring, is_newcomer),
                );
            }
            Some(JoinEvent::Failed(error)) => self.finish(Err(error)),
            None => {}
        }
    }

    fn become_remote(&mut self, now: Duration, uplink: Uplink) {
        self.is_stepping_off = false;
        self.joiner.on_remote();
        self.remotes.become_remote(now, &mut self.topology, uplink);
    }

    /// A remote starts the ring again by itself, and is then one part of a split.
    fn on_no_gateway(&mut self, now: Duration, uplink: Uplink) {
        if let (LinkMode::Tunnelled, Some(addr)) = (self.joiner.chooser.mode, uplink.gateway()) {
            return self.finish(Err(Error::NoGateway(addr)));
        }
        if let Some(addr) = uplink.gateway().filter(|_| uplink.is_newcomer()) {
            // A ring may have no gateway until somebody joins it who can be one.
            if std::mem::replace(&mut self.joiner.chooser.has_found_no_gateway, true) {
                return self.finish(Err(Error::NoGateway(addr)));
            }
            let event = self.joiner.join(now, &mut self.topology, vec![addr]);
            return self.on_join_event(now, event);
        }
        tracing::info!("no gateway answers, so this station founds the ring again");
        self.topology.identity.keep_ring_id();
        self.topology.found(now);
        self.topology.lost.remember(now, uplink.into_stations());
    }

    /// Lets each part act on what the others have just done.
    fn after_input(&mut self, now: Duration) {
        let topology = &mut self.topology;
        self.access.answer_handshakes(now, &mut topology.links, &topology.identity);
        let steps_off = self.remotes.serve_app(now, topology);
        if self.remotes.uplink().is_some() {
            return;
        }
        // Those who come in by its tunnel or its overlay may have no other gateway.
        let me = topology.directory.me();
        let is_needed = me.tunnel.port != 0 || me.overlay.is_some();
        if self.joiner.chooser.mode != LinkMode::Ring && !is_needed {
            self.remotes.time_neighbours(now, topology);
            if steps_off && topology.station.is_running() && !topology.station.is_leaving() {
                self.is_stepping_off = true;
                topology.station.leave(now);
            }
        }
        predecessor::answer_hellos(now, topology);
        topology.pass_output_on();
        if topology.settle_if_formed(now) {
            self.joiner.on_formed();
        }
        self.act_on_watchdog(now);
        self.topology.watch_ring(now);
        match self.topology.station.exit() {
            Some(Exit::Left) if self.is_stepping_off => {
                let (me, mut ring) = (self.topology.directory.me().node, self.topology.members());
                ring.retain(|info| info.node != me);
                self.become_remote(now, Uplink::new(now, None, ring, false));
            }
            Some(exit) => self.finish(exit.outcome()),
            None => {}
        }
    }

    fn act_on_watchdog(&mut self, now: Duration) {
        let topology = &mut self.topology;
        while let Some(notice) = topology.station.watchdog_mut().poll_notice() {
            match (notice, topology.links.predecessor()) {
                (Notice::Misquoted, Some(it)) => topology.links.send(it.link, LinkMessage::Denial),
                (Notice::Misquoted, None) => {}
                // A ring that cannot form is about to be mended.
                (Notice::NewComplaint, _) => topology.restart_stoppage(),
            }
        }
        if let Some(it) = topology.links.predecessor().filter(|it| topology.is_blocked(it.node)) {
            topology.links.close_with(it.link, LinkMessage::Bypassed);
        }
        let Some(successor) = topology.successor().neighbour() else { return };
        if topology.station.failure() == Some(Reason::Altered) {
            // A tamper trace has to go round the ring as it stood.
            return;
        }
        let cases = topology.station.watchdog().cases(topology.station.ring());
        let slack = topology.slack();
        match self.eviction.poll(now, &cases, &topology.directory, slack, &mut topology.rng) {
            Some(EvictionStep::Bypass) => {
                let (up, watchdog) = (topology.directory.up(), topology.station.watchdog());
                for offender in up.iter().take_while(|it| watchdog.would_evict(it.node)) {
                    tracing::info!(addr = %offender.addr, "dialling past a station to evict it");
                    topology.directory.set_reachability(offender.node, Reachability::Unreachable);
                }
                topology.choose_successor(now, None);
            }
            Some(EvictionStep::Move { accused, gap }) => {
                topology.station.watchdog_mut().on_moved_away(accused);
                topology.move_into(now, gap, successor.node);
            }
            None => {}
        }
    }

    fn finish(&mut self, outcome: Result<(), Error>) {
        self.topology.shut_down();
        self.remotes = Remotes::default();
        self.outcome.get_or_insert(outcome);
    }
}
