//! A ring station's side of all its remotes.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use ringnet::{StreamAction, StreamId};

use super::RemovedMines;
use super::link::{Link, Stage};
use super::message::Down;
use crate::event::{GameEvent, RemoteFault, StationName};
use crate::ids::StationId;
use crate::turn::PacketBuilder;
use crate::wire::{LEAST_ROOM_BYTES, Opcode};
use crate::world::{Replica, Snapshot, World};

/// Deliveries are sent together at the end of a lap, or after this long. Each write costs about 25 bytes
/// when it is encrypted, so poses wait this long too: they are dated, and prediction covers the wait.
const FLUSH_INTERVAL: Duration = Duration::from_millis(30);
/// With no deliveries, remotes are still told this often that the ring runs.
const HEARTBEAT: Duration = Duration::from_millis(250);
/// A pose and an intent or two, however slow the wire.
const LEAST_SHARE_BYTES: usize = 24;
/// Enough for every player to change gateway at once. Silent callers would take every station number.
const MOST_UNIDENTIFIED: usize = 20;

#[derive(Default)]
pub(crate) struct Gateway {
    links: BTreeMap<StreamId, Link>,
    actions: VecDeque<StreamAction>,
    /// The world that a remote has asked for, in the packet that is going round.
    offered: Option<Replica>,
    since_flush: Duration,
    /// Whether anything but poses has been forwarded since then.
    is_urgent: bool,
    /// Remotes take turns to be first in the packet.
    turns: usize,
}

impl Gateway {
    pub(crate) fn remotes(&self) -> usize {
        self.links.len()
    }

    pub(crate) fn advance(&mut self, elapsed: Duration) {
        self.since_flush = self.since_flush.saturating_add(elapsed);
        self.links.values_mut().for_each(|link| link.advance(elapsed));
    }

    pub(crate) fn on_opened(&mut self, stream: StreamId) {
        self.links.insert(stream, Link::new());
    }

    pub(crate) fn on_closed(&mut self, stream: StreamId) {
        self.links.remove(&stream);
    }

    pub(crate) fn receive(
        &mut self,
        stream: StreamId,
        bytes: &[u8],
        world: Option<&World>,
    ) -> Option<GameEvent> {
        let why = self.links.get_mut(&stream)?.receive(bytes).err()?;
        self.drop_remote(stream, why, world)
    }

    pub(crate) fn poll_action(&mut self) -> Option<StreamAction> {
        self.actions.pop_front()
    }

    /// Ends this station's packet with what concerns its remotes. `world` is from before the packet.
    /// The wire has `spare_bytes` a lap for all the stations of the game.
    pub(crate) fn write(
        &mut self,
        packet: &mut PacketBuilder,
        (world, ring): (&World, &[StationId]),
        removed: &RemovedMines,
        spare_bytes: usize,
    ) -> Vec<GameEvent> {
        let me = packet.draft().sender();
        self.close_unserved(world, me);
        self.detach_closed(packet, me);
        if self.links.is_empty() {
            return Vec::new();
        }
        self.attach_new(packet, (world, ring), me);

        let stations = ring.len() + world.remotes().count();
        let share_bytes =
            (spare_bytes / stations.max(1)).clamp(LEAST_SHARE_BYTES, LEAST_ROOM_BYTES);
        let unidentified = self.links.iter().filter(|(_, link)| !link.is_identified(world));
        let oldest = unidentified.rev().skip(MOST_UNIDENTIFIED);
        let mut faults = Vec::from_iter(oldest.map(|(&it, _)| (it, RemoteFault::Unidentified)));
        let mut links: Vec<_> = self.links.iter_mut().collect();
        self.turns = (self.turns + 1) % links.len();
        links.rotate_left(self.turns);
        self.offered = None;
        for (&stream, link) in links {
            link.count_lap();
            // What replaces the world has to end the packet.
            if self.offered.is_none() {
                match link.check(world).and_then(|()| link.write(packet, removed, share_bytes)) {
                    Ok(offered) => self.offered = offered,
                    Err(why) => faults.push((stream, why)),
                }
            }
        }
        faults.into_iter().filter_map(|(it, why)| self.drop_remote(it, why, Some(world))).collect()
    }

    /// Called with each packet that is not empty, before it is applied.
    pub(crate) fn forward_packet(
        &mut self,
        from: StationId,
        (payload, opcodes): (&[u8], &[Opcode]),
        is_own: bool,
    ) {
        use Opcode::{Clock, Enter, Pose, Refuel, Relay, Walk};
        let can_wait = |it| {
            matches!(
                it,
                &(Clock { .. }
                    | Pose { .. }
                    | Enter { .. }
                    | Refuel { .. }
                    | Walk { .. }
                    | Relay { .. })
            )
        };
        self.is_urgent |= !self.links.is_empty() && !opcodes.iter().all(can_wait);
        for link in self.links.values_mut().filter(|link| link.is_served()) {
            if is_own {
                link.answer();
            }
            link.send(Down::Packet { from, payload: payload.to_vec() });
        }
    }

    pub(crate) fn forward_roster(&mut self, ring: &[StationId]) {
        for link in self.links.values_mut().filter(|link| link.is_served()) {
            link.send(Down::Roster { ring: ring.to_vec() });
        }
    }

    /// Called after this station's own packet has been applied. Those that wait get the world.
    pub(crate) fn welcome(&mut self, (world, ring): (&World, &[StationId]), me: StationId) {
        let mut snapshot = None;
        for link in self.links.values_mut() {
            if let Stage::AwaitingWorld(station) = link.stage
                && world.gateway_of(station) == Some(me)
            {
                self.is_urgent = true;
                link.welcome(
                    station,
                    ring,
                    snapshot.get_or_insert_with(|| Snapshot::write(world)).clone(),
                );
            }
        }
    }

    /// Called after every packet. Nothing is held back by a station that `may_go` before the next.
    pub(crate) fn flush_if_due(&mut self, is_end_of_lap: bool, may_go: bool) {
        let is_due = is_end_of_lap && self.is_urgent || self.since_flush >= FLUSH_INTERVAL;
        if self.links.is_empty() || !(is_due || may_go) {
            return;
        }
        let is_heartbeat = self.since_flush >= HEARTBEAT;
        for (&stream, link) in self.links.iter_mut().filter(|(_, it)| is_heartbeat || it.has_news())
        {
            self.actions.push_back(StreamAction::Send(stream, link.flush()));
            (self.since_flush, self.is_urgent) = (Duration::ZERO, false);
        }
    }

    pub(crate) fn take_offered(&mut self) -> Option<Replica> {
        self.offered.take()
    }

    /// Comes before [`Self::on_world_discarded`].
    pub(crate) fn on_new_round(&mut self) {
        self.links.values_mut().for_each(Link::on_new_round);
    }

    /// Those that have this world can be served no longer. They call again, here or elsewhere.
    pub(crate) fn on_world_discarded(&mut self) {
        self.close_where(Link::is_served);
    }

    /// Closes the links of remotes that are out of the game, or all if this station is.
    fn close_unserved(&mut self, world: &World, me: StationId) {
        let is_out = |station| {
            world.gateway_of(station) != Some(me)
                || world.participant(station).is_some_and(|it| !it.is_admitted())
        };
        self.close_where(|link| {
            !world.may_act(me) || link.is_served() && link.station().is_some_and(is_out)
        });
    }

    fn detach_closed(&self, packet: &mut PacketBuilder, me: StationId) {
        let world = packet.world();
        let has_link = |station| self.links.values().any(|link| link.station() == Some(station));
        let closed =
            world.remotes().filter(|&it| world.gateway_of(it) == Some(me) && !has_link(it));
        for station in closed.collect::<Vec<_>>() {
            packet.draft().push(Opcode::Detach { station });
        }
    }

    /// The ring numbers its stations from the lowest up, so remotes have the highest.
    fn attach_new(
        &mut self,
        packet: &mut PacketBuilder,
        (world, ring): (&World, &[StationId]),
        me: StationId,
    ) {
        let is_attached =
            |link: &Link| link.station().and_then(|it| world.gateway_of(it)) == Some(me);
        for link in self.links.values_mut().filter(|link| !is_attached(link)) {
            let is_free = |it: &StationId| {
                !ring.contains(it)
                    && world.is_number_free(*it)
                    && packet.world().is_number_free(*it)
            };
            let station = StationId::all().rfind(is_free);
            let station =
                station.filter(|&station| packet.draft().push(Opcode::Attach { station }));
            link.stage = station.map_or(Stage::New, Stage::AwaitingWorld);
        }
    }

    fn drop_remote(
        &mut self,
        stream: StreamId,
        why: RemoteFault,
        world: Option<&World>,
    ) -> Option<GameEvent> {
        let mut link = self.links.remove(&stream)?;
        link.send(Down::Dropped { why });
        let remote = link.station().map(|it| StationName::new(it, world)).unwrap_or_default();
        self.actions.extend(closing(stream, link));
        Some(GameEvent::RemoteDropped { remote, why, is_here: false })
    }

    fn close_where(&mut self, test: impl Fn(&Link) -> bool) {
        for (stream, link) in self.links.extract_if(.., |_, link| test(link)) {
            self.actions.extend(closing(stream, link));
        }
    }
}

fn closing(stream: StreamId, mut link: Link) -> [StreamAction; 2] {
    [StreamAction::Send(stream, link.flush()), StreamAction::Close(stream)]
}
