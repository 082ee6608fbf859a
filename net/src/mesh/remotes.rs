//! All that a station does off the ring: as a remote, as a gateway, and in timing its neighbours.

use std::time::Duration;

use super::directory::StationInfo;
use super::gateway::Gateway;
use super::link::{LinkId, stream_bytes};
use super::message::LinkMessage;
use super::round_trip::NeighbourMeters;
use super::topology::Topology;
use super::uplink::{Uplink, UplinkEvent};
use crate::wire::Frame;
use crate::{Application, StreamAction, StreamEvent};

/// Passes streams between the application and their connections.
#[derive(Default)]
pub(super) struct Remotes {
    gateway: Gateway,
    /// Present while this station is a remote, or is calling to be one.
    uplink: Option<Uplink>,
    neighbours: NeighbourMeters,
    /// The bytes of streams that this station has sent.
    pub bytes_sent: u64,
}

fn tell(topology: &mut Topology<impl Application>, now: Duration, event: StreamEvent<'_>) {
    topology.station.app_mut().stream(now, event);
}

impl Remotes {
    pub fn uplink(&self) -> Option<&Uplink> {
        self.uplink.as_ref()
    }

    pub fn owns(&self, id: LinkId) -> bool {
        self.gateway.has(id) || self.uplink().and_then(Uplink::link) == Some(id)
    }

    pub fn is_gateway(&self, topology: &Topology<impl Application>) -> bool {
        let is_on_ring = self.uplink.is_none() && topology.station.ring().is_member();
        is_on_ring && !self.gateway.is_full() && topology.station.app().is_gateway()
    }

    pub fn deadline(&self) -> Option<Duration> {
        let on_ring =
            || self.gateway.deadline().into_iter().chain(self.neighbours.deadline()).min();
        self.uplink().map(Uplink::deadline).or_else(on_ring)
    }

    /// Leaves any ring, and calls a gateway.
    pub fn become_remote(
        &mut self,
        now: Duration,
        topology: &mut Topology<impl Application>,
        uplink: Uplink,
    ) {
        tracing::info!(via = ?uplink.gateway(), "going on as a remote");
        while let Some(id) = self.gateway.any() {
            self.on_lost(now, topology, id);
        }
        topology.reset();
        self.neighbours = NeighbourMeters::default();
        self.uplink = Some(uplink);
    }

    pub fn on_attach(
        &mut self,
        now: Duration,
        topology: &mut Topology<impl Application>,
        id: LinkId,
        from: StationInfo,
    ) {
        let is_gateway = self.is_gateway(topology);
        let Some(link) = topology.links.get_mut(id).filter(|_| is_gateway) else {
            return topology.links.close(id);
        };
        tracing::info!(peer = %link.peer(), "took a remote");
        link.keep_open();
        self.gateway.add(now, id, from);
        topology.lost.forget(from.addr);
        self.gateway.tell(topology);
        tell(topology, now, StreamEvent::RemoteOpened(id.into()));
    }

    /// Takes a frame from a connection that this [owns](Self::owns). `None` is one that is damaged.
    pub fn on_frame(
        &mut self,
        now: Duration,
        topology: &mut Topology<impl Application>,
        id: LinkId,
        frame: Option<&Frame>,
    ) {
        let message = frame.and_then(|frame| topology.links.read(id, frame));
        let is_open = self.uplink().is_none_or(Uplink::is_linked);
        match (frame.and_then(stream_bytes), message, &mut self.uplink) {
            (Some(bytes), ..) if is_open => {
                tell(topology, now, StreamEvent::Bytes(id.into(), bytes))
            }
            (_, Some(LinkMessage::Echo), None) => topology.links.send(id, LinkMessage::EchoReply),
            (_, Some(LinkMessage::EchoReply), Some(uplink)) => {
                if let Some(mean) = uplink.on_echo_reply(now) {
                    tell(topology, now, StreamEvent::RoundTrip(mean));
                }
            }
            (_, Some(LinkMessage::Gateways { from, ring, remotes }), Some(uplink)) => {
                if uplink.on_gateways(now, from, ring, remotes) {
                    tracing::info!(addr = ?uplink.gateway(), "reached a gateway");
                    tell(topology, now, StreamEvent::GatewayOpened(id.into()));
                }
            }
            (_, Some(LinkMessage::Leaving), None) => {
                // There is no need to search for one that has said goodbye.
                self.gateway.remove(id);
                return self.on_lost(now, topology, id);
            }
            (_, Some(LinkMessage::Leaving), Some(_)) if is_open => {
                tell(topology, now, StreamEvent::GatewayLeft(id.into()));
                return self.close(now, topology, id);
            }
            _ => return self.on_lost(now, topology, id),
        }
        self.gateway.on_heard(now, id);
        self.uplink.iter_mut().for_each(|uplink| uplink.on_heard(now));
    }

    /// A connection that this [owns](Self::owns) has failed.
    pub fn on_lost(
        &mut self,
        now: Duration,
        topology: &mut Topology<impl Application>,
        id: LinkId,
    ) {
        if self.uplink().is_none_or(Uplink::is_linked) {
            tracing::info!(
                is_remote = self.uplink.is_some(),
                "the link between a remote and its gateway has ended"
            );
            tell(topology, now, StreamEvent::Closed(id.into()));
        }
        // It may start the ring again with others, none of whom can reach this station.
        topology.lost.remember(now, self.gateway.remove(id));
        self.close(now, topology, id);
    }

    fn close(&mut self, now: Duration, topology: &mut Topology<impl Application>, id: LinkId) {
        topology.links.close(id);
        self.gateway.remove(id);
        self.uplink.iter_mut().for_each(|uplink| uplink.on_lost(now, &mut topology.rng));
    }

    /// Does what is due. If this station is a remote and has found no gateway, it gives up its uplink.
    pub fn tick(
        &mut self,
        now: Duration,
        topology: &mut Topology<impl Application>,
    ) -> Option<Uplink> {
        while let Some(id) = self.gateway.poll_silent(now) {
            self.on_lost(now, topology, id);
        }
        match self.uplink.as_mut()?.tick(now, topology)? {
            UplinkEvent::Tick => tell(topology, now, StreamEvent::Tick),
            UplinkEvent::Silent(id) => self.on_lost(now, topology, id),
            UplinkEvent::NoGateway => return self.uplink.take(),
        }
        None
    }

    pub fn time_neighbours(&mut self, now: Duration, topology: &mut Topology<impl Application>) {
        // A ring that has stopped says nothing of its links.
        let neighbours = topology.neighbours().filter(|_| topology.station.is_running());
        let links: Vec<_> = neighbours.map(|it| it.link).collect();
        self.neighbours.poll(now, &links, &mut topology.links);
    }

    pub fn on_neighbours_reply(
        &mut self,
        now: Duration,
        topology: &mut Topology<impl Application>,
        id: LinkId,
    ) {
        if let Some(mean) = self.neighbours.on_reply(now, id) {
            tell(topology, now, StreamEvent::RoundTrip(mean));
        }
    }

    /// Carries out what the application wants, and says whether that is to step off the ring.
    pub fn serve_app(&mut self, now: Duration, topology: &mut Topology<impl Application>) -> bool {
        if self.gateway.take_news(topology) {
            self.gateway.tell(topology);
        }
        let mut steps_off = false;
        while let Some(action) = topology.station.app_mut().poll_stream() {
            match action {
                StreamAction::Send(stream, bytes) if self.owns(LinkId(stream.0)) => {
                    self.bytes_sent += bytes.len() as u64;
                    topology
                        .links
                        .get_mut(LinkId(stream.0))
                        .into_iter()
                        .for_each(|it| it.send_stream(&bytes));
                }
                StreamAction::Close(stream) if self.owns(LinkId(stream.0)) => {
                    self.close(now, topology, LinkId(stream.0));
                }
                StreamAction::Send(..) | StreamAction::Close(_) => {}
                StreamAction::StepOff => steps_off = true,
            }
        }
        steps_off
    }
}
