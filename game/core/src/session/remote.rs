//! Joins a session to its streams: the one to its gateway, or those from its remotes.

use std::time::Duration;

use ringnet::{StreamAction, StreamId};

use super::delivery::play;
use super::{RingPlace, Session};
use crate::event::{GameEvent, LinkKind, Route, StationName};
use crate::ids::StationId;
use crate::join::ByteBudget;
use crate::private::SecretSound;
use crate::remote::{Forgery, MOST_OPCODE_BYTES, Uplink};
use crate::wire::{self, Opcode, Secret};
use crate::world::Replica;

/// A remote's own pace and its gateway's share limit what it sends, so the wire is taken to be fast.
const BUDGET: ByteBudget = ByteBudget { packet_bytes: MOST_OPCODE_BYTES, bulk_bytes: 16 * 1024 };

impl Session {
    pub fn link(&self) -> LinkKind {
        if self.uplink.is_some() { LinkKind::Remote } else { LinkKind::Ring }
    }

    /// At a remote, a running mean of the round trip to its gateway.
    pub fn round_trip(&self) -> Option<Duration> {
        self.delays.own().filter(|_| self.uplink.is_some())
    }

    /// At a guest that is a remote, how it reaches its gateway.
    pub fn route(&self) -> Option<Route> {
        self.delays.own_route().filter(|_| self.uplink.is_some())
    }

    /// Has the others told of that.
    pub fn set_route(&mut self, route: Route) {
        self.delays.set_route(route);
    }

    pub(crate) fn route_of(&self, station: StationId) -> Option<Route> {
        self.delays.route_of(station)
    }

    /// What a station has said of its round trip: to its gateway, or to its nearer neighbour.
    pub(crate) fn round_trip_of(&self, station: StationId) -> Option<Duration> {
        self.delays.of(station)
    }

    /// Whether this is a remote that has yet to hear which seats its players have.
    pub(crate) fn awaits_seats(&self) -> bool {
        let is_unseated = self.players.seats().any(|(_, seat)| seat.is_none());
        self.uplink.is_some() && is_unseated && !self.is_leaving
    }

    /// Whether this station can take another remote.
    pub(crate) fn is_gateway(&self) -> bool {
        let Some((world, me)) = self.world().zip(self.me()) else { return false };
        let elsewhere = world.remotes().filter(|&it| world.gateway_of(it) != Some(me));
        let stations = self.stations().len() + elsewhere.count() + self.gateway.remotes();
        self.uplink.is_none()
            && !self.is_leaving
            && world.may_act(me)
            && stations < StationId::COUNT
    }

    pub(crate) fn on_remote_opened(&mut self, stream: StreamId) {
        self.gateway.on_opened(stream);
    }

    /// It keeps any world that it has until the gateway has sent another.
    pub(crate) fn on_gateway_opened(&mut self, stream: StreamId) {
        let uplink = self.uplink.get_or_insert_default();
        self.host.send_again(uplink.unanswered());
        uplink.on_opened(stream);
    }

    /// The uplink, if this is its stream.
    pub(crate) fn uplink_on(&mut self, stream: StreamId) -> Option<&mut Uplink> {
        self.uplink.as_mut().filter(|uplink| uplink.stream() == Some(stream))
    }

    pub(crate) fn has_gateway(&self) -> bool {
        self.uplink.as_ref().is_some_and(|uplink| uplink.stream().is_some())
    }

    pub(crate) fn on_stream_bytes(&mut self, stream: StreamId, bytes: &[u8]) {
        match self.uplink_on(stream) {
            Some(uplink) => uplink.receive(bytes),
            None => self.events.extend(self.gateway.receive(stream, bytes, self.sync.world())),
        }
    }

    pub(crate) fn on_stream_closed(&mut self, stream: StreamId) {
        self.uplink_on(stream).into_iter().for_each(Uplink::on_closed);
        self.gateway.on_closed(stream);
    }

    pub(crate) fn on_round_trip(&mut self, round_trip: Duration) {
        self.delays.on_measured(round_trip);
        self.uplink.iter_mut().for_each(|uplink| uplink.on_round_trip(round_trip));
    }

    pub(crate) fn poll_stream(&mut self) -> Option<StreamAction> {
        self.gateway.poll_action().or_else(|| self.uplink.as_mut()?.poll_action())
    }

    /// A gateway has given this station a number and the world.
    pub(crate) fn welcomed(&mut self, me: StationId, ring: &[StationId], replica: Replica) {
        self.discard_world();
        self.ring = Some(RingPlace { me, stations: ring.to_vec(), is_founder: false });
        self.private.station = Some(me);
        self.sync.install(replica);
        self.uplink.iter_mut().for_each(Uplink::on_welcome);
        self.roster(ring);
    }

    /// A remote's turn, which it takes whenever it likes.
    pub(crate) fn send_requests(&mut self, lap: Duration) {
        let now = self.sim.now();
        let Some(uplink) = self.uplink.as_ref().filter(|it| it.may_send(now, lap)) else { return };
        let drafted = (!uplink.awaits_opcodes()).then(|| self.draft_packet(BUDGET).payload);
        let opcodes = wire::decode(&drafted.unwrap_or_default()).unwrap_or_default();
        let Some((world, me)) = self.sync.world().zip(self.me()) else { return };
        let Some(uplink) = &mut self.uplink else { return };
        self.players.keep_only(world.seats_at(me));
        let offered = match opcodes.last() {
            Some(Opcode::NewRound) => self.rounds.proposal(),
            Some(Opcode::RestoreWorld) => self.rejoin.most_played().map(Replica::world),
            _ => None,
        };
        offered.into_iter().for_each(|world| uplink.offer(world));
        uplink.send_batch(world, &mut self.sim, &mut self.private.mines, opcodes);
    }

    /// At a remote, settles what a packet says in its name. It gives the hidden mines that this lays.
    pub(super) fn check_own_opcodes(
        &mut self,
        from: StationId,
        opcodes: &[Opcode],
    ) -> Result<Vec<Secret>, Forgery> {
        let Some(((world, me), uplink)) =
            self.sync.world().zip(self.me()).zip(self.uplink.as_mut())
        else {
            return Ok(Vec::new());
        };
        let (parts, removed) = ((&mut self.sim, &mut self.private), &self.services.removed_mines);
        uplink.check_packet((world, me), (from, opcodes), parts, removed).inspect_err(|Forgery| {
            let gateway = StationName::new(world.gateway_of(me).unwrap_or(from), Some(world));
            self.events.push(GameEvent::Disowned { gateway });
            uplink.close();
        })
    }

    /// Called once the packet that laid them has been applied. Their other keepers are told next.
    pub(super) fn keep_laid_mines(&mut self, mines: Vec<Secret>) {
        for secret in mines {
            if let (Secret::Mine { known_by, square }, Some((world, me))) =
                (&secret, self.sync.world().zip(self.me()))
            {
                let own = world.seats_at(me);
                self.private.mines.learn(*square, *known_by, own);
                self.private.mines.tell_later(&secret);
                play(
                    &mut self.sim,
                    SecretSound::Mine { square: *square, by: known_by.shared_with(own) },
                );
            }
        }
    }
}
