//! Hands what the ring delivers to each part of a session, in order.

use super::members::AccessWatcher;
use super::{RingPlace, Session};
use crate::event::{GameEvent, LeaveReason};
use crate::ids::{SeatId, SeatSet, StationId};
use crate::join::Delivery;
use crate::motion::LocalSim;
use crate::private::{ScoreHistory, SecretSound};
use crate::referee::PacketKind;
use crate::remote::Uplink;
use crate::role::Role;
use crate::save::SavedGame;
use crate::scene::SoundKind;
use crate::units::{GameTime, Position};
use crate::wire::{self, Change, Opcode};
use crate::world::{Admission, Announcement, Verdict, World};

impl Session {
    /// The ring has let this station in as `me`. All but its founder are sent the world.
    pub fn joined(&mut self, me: StationId, stations: &[StationId], is_founder: bool) {
        let place = RingPlace { me, stations: stations.to_vec(), is_founder };
        let is_first_time = self.ring.replace(place).is_none();
        self.uplink = None;
        self.private.station = Some(me);
        if !(is_founder && is_first_time && self.sync.replica().is_some()) {
            self.discard_world();
        }
        self.admission_timeouts.keep_only(&[]);
        self.roster(stations);
        // Nobody else has a founder's world yet, so this need not go round.
        if !self.is_admitted()
            && let Some(payload) = self.introduction(me)
        {
            self.deliver(me, &payload);
        }
    }

    /// The stations on the ring, longest-standing first, have changed at this place in the order.
    pub fn roster(&mut self, stations: &[StationId]) {
        if let Some(ring) = &mut self.ring {
            ring.stations = stations.to_vec();
        }
        self.admission_timeouts.keep_only(stations);
        self.gateway.forward_roster(stations);
        self.on_delivery(Delivery::Roster { stations: stations.to_vec() });
    }

    /// The next packet in the order, which may be this station's own. One that is malformed
    /// counts as empty, at every station alike.
    pub fn deliver(&mut self, from: StationId, payload: &[u8]) {
        let opcodes = wire::decode(payload).unwrap_or_default();
        let is_own = Some(from) == self.me();
        let Ok(laid_mines) = self.check_own_opcodes(from, &opcodes) else { return };
        self.sync.on_packet(from, &opcodes);
        self.services.sender.on_packet(&opcodes, payload.len());
        let kind = PacketKind::of(&opcodes, payload.len());
        // Whoever sends boot data keeps the token for several laps.
        if let [Opcode::Boot { .. }] = opcodes[..] {
            self.play_on();
        }
        if !payload.is_empty() {
            self.gateway.forward_packet(from, (payload, &opcodes), is_own);
        }
        if !opcodes.is_empty() {
            self.on_delivery(Delivery::Packet { from, opcodes });
        }
        self.keep_laid_mines(laid_mines);
        if is_own {
            self.sim.outbox.on_packet_returned();
        }
        match self.sync.world().zip(self.ring.as_ref()) {
            Some((world, ring)) if is_own => self.gateway.welcome((world, &ring.stations), from),
            Some((world, _)) => self.referee.on_packet_end(world, from, kind),
            None => {}
        }
        let may_go = self.is_leaving || self.world().is_some_and(World::is_over);
        self.gateway.flush_if_due(is_own, may_go);
        self.admission_timeouts.on_packet(self.sync.world(), from);
    }

    fn on_delivery(&mut self, delivery: Delivery) {
        if self.sync.replica().is_some() {
            return self.apply(&delivery);
        }
        let older = self.rejoin.previous().map(|replica| replica.world());
        for delivery in self.sync.receive_boot(delivery, older, &mut self.events).iter().flatten() {
            self.apply(delivery);
        }
    }

    /// Applies a delivery to the replica, which may still lack rows.
    pub(crate) fn apply(&mut self, delivery: &Delivery) {
        let (Some(replica), Some(me)) = (self.sync.replica(), self.me()) else { return };
        let (world, clock) = (replica.world(), replica.world().clock());
        match delivery {
            Delivery::Roster { stations } => self.apply_roster(me, stations),
            Delivery::Packet { from, opcodes } => {
                if opcodes[..] == [Opcode::NewRound] && world.runs_round(*from) {
                    return self.change_round(*from == me);
                }
                let packet = (*from, &opcodes[..]);
                if replica.is_whole()
                    && let Some(seq) =
                        self.services.desync.on_packet(world, packet, me, self.sim.now())
                {
                    self.events.push(GameEvent::Desync { seq });
                    return self.discard_world();
                }
                let closing = opcodes.last().filter(|last| last.replaces_world());
                let closing =
                    closing.and_then(|last| Some((last, world.last_sender(*from, opcodes)?)));
                let is_newcomer = closing.is_some_and(|(_, by)| world.participant(by).is_none());
                self.apply_packet(me, packet);
                match closing.zip(self.partial_world()) {
                    Some(((Opcode::RestoreWorld, by), world))
                        if is_newcomer && world.key_of(by).is_some() =>
                    {
                        return self.restore_world(*from == me, by == me);
                    }
                    Some(((Opcode::NewRound, by), world))
                        if by != *from && world.runs_round(by) =>
                    {
                        if let Some(next) = self.gateway.take_offered() {
                            self.rounds.propose(next, false);
                        }
                        return self.change_round(*from == me);
                    }
                    _ => {}
                }
            }
        }
        if let Some(world) = self.sync.world() {
            self.recorder.on_delivery(delivery, world, self.may_keep_world());
            let is_motion = matches!(delivery, Delivery::Packet { opcodes, .. }
                if opcodes.iter().all(Opcode::is_motion));
            if !is_motion {
                self.private.score_history.note(world);
            }
        }
        self.after_delivery(me, clock);
    }

    /// Whether the seats at this station's number are its own. In a finished round they may be
    /// those of a station that had the number before.
    fn owns_seats(&self, me: StationId) -> bool {
        self.credentials.role == Role::Player
            && self.partial_world().is_some_and(|world| !world.has_stale_seats_at(me))
    }

    fn apply_roster(&mut self, me: StationId, stations: &[StationId]) {
        let owns_seats = self.owns_seats(me);
        let Some(replica) = self.sync.replica_mut() else { return };
        let announcements = replica.deliver_roster(stations);
        let world = replica.world();
        let own = if owns_seats { world.seats_at(me) } else { SeatSet::default() };
        for announcement in announcements {
            self.private.announce(world, announcement, own);
        }
        self.services.sender.on_roster();
        self.referee.remove_departed(world);
        self.sim.match_seats(world, me);
    }

    fn apply_packet(&mut self, me: StationId, (from, opcodes): (StationId, &[Opcode])) {
        let owns_seats = self.owns_seats(me);
        let Some(replica) = self.sync.replica_mut() else { return };
        for opcode in opcodes {
            self.services.sender.on_opcode(opcode);
        }
        let (missing, mut dismissed) = (replica.missing_rows(), Vec::new());
        let (had_fault, mut forgers) = (replica.world().mode_fault().is_some(), Vec::new());
        self.script.on_packet_start();
        let before_each = |world: &World, (from, opcode): (StationId, &Opcode)| {
            self.events.extend(warning(world, (from, opcode), me));
            if missing.is_empty() && world.may_act(me) {
                self.referee.on_opcode(world, from, opcode, me);
            }
        };
        let changes =
            replica.deliver(from, opcodes, before_each, |world, (from, opcode), announcement| {
                let own = if owns_seats { world.seats_at(me) } else { SeatSet::default() };
                self.sim.on_opcode(world, opcode, from, me);
                if let Some(sound) = self.private.on_opcode(world, (from, opcode), own) {
                    play(&mut self.sim, sound);
                }
                if let Some(announcement) = announcement {
                    self.private.announce(world, announcement, own);
                }
                if let Opcode::DismissBot { seat } = *opcode {
                    dismissed.push(seat);
                }
                let checkable = Some(world).filter(|_| missing.is_empty() && world.may_act(me));
                if !self.script.check(checkable, (from, opcode), me) {
                    forgers.push(from);
                }
                self.progress.on_opcode(opcode);
                self.delays.on_opcode(from, opcode);
                self.services.removed_mines.on_opcode(world, opcode);
            });
        let world = replica.world();
        let own = if owns_seats { world.seats_at(me) } else { SeatSet::default() };
        for forger in forgers {
            self.referee.on_forged_result(world, forger);
        }
        for change in &changes {
            self.private.on_change(world, change, own);
            self.fog.on_change(world, change);
            if let Change::Say { to, text } = change
                && to.is_none_or(|seat| own.contains(seat))
            {
                self.events
                    .push(GameEvent::ModeSaid { played: world.played(), text: text.clone() });
            }
        }
        if let Some(fault) = world.mode_fault().filter(|_| !had_fault) {
            self.private.announce(world, Announcement::of_fault(fault), own);
            self.events.push(GameEvent::ModeFailed(fault.clone()));
        }
        self.referee.end_relay(replica.world());
        if from == me {
            self.referee.remove_departed(replica.world());
        }
        if replica.missing_rows() != missing {
            self.sync.on_rows();
        }
        for seat in dismissed {
            self.on_bot_dismissed(seat);
        }
    }

    /// A guest that has no tank left leaves.
    fn on_bot_dismissed(&mut self, seat: SeatId) {
        let Some(name) = self.players.remove_bot(seat) else { return };
        self.events.push(GameEvent::BotUnseated(name));
        if self.players.len() == 0 && !self.runs_round() {
            self.leave(LeaveReason::NoTanksLeft);
        }
    }

    /// `clock` is the world's from before the delivery.
    pub(super) fn after_delivery(&mut self, me: StationId, clock: GameTime) {
        let Some(world) = self.sync.world() else { return };
        self.rounds.note_start(world);
        self.progress.report(
            (world, clock),
            (self.sync.rows_wanted(), self.link()),
            &mut self.events,
        );
        if let Some(uplink) = self.uplink.as_mut().filter(|_| world.clock() != clock) {
            self.sim.skip_to(uplink.clock.on_clock(world.clock(), self.sim.now()));
        }
        let was_rejoining = self.rejoin.is_rejoining();
        let are_back = || world.own_seats_at(me).iter().count() >= self.players.len();
        if self.rejoin.previous().is_some()
            && world.participant(me).is_some()
            && (world.is_over() || are_back() && !self.awaits_seats())
        {
            self.rejoin.finish(world, world.seats_at(me), &mut self.private.mines);
        }
        let key = self.credentials.key();
        match world.participant(me).map(|it| (it.admission, it.role)) {
            None => {}
            Some((Admission::Admitted, role)) => {
                self.credentials.on_admitted();
                self.host.carry_over(key, world);
                if role == Role::Monitor {
                    self.rejoin.restore_saves(world, &mut self.private.mines);
                }
            }
            Some((Admission::Expelled(why), role)) => {
                self.players.unseat_all();
                if !self.is_leaving {
                    self.private.mines = Default::default();
                    self.leave(LeaveReason::PutOut { why, role, is_relaying: false });
                }
            }
        }
        if let Some(world) = self.sync.world().filter(|_| self.credentials.was_admitted()) {
            let watcher = self.access_watcher.get_or_insert_with(|| AccessWatcher::new(world));
            watcher.report(world, (me, key), was_rejoining, &mut self.events);
            if !self.rejoin.is_rejoining()
                && watcher.take_untold_host()
                && let Some(announcement) = world.announce_new_host(None)
            {
                self.private.announce(world, announcement, world.seats_at(me));
            }
        }
    }

    /// Gives up the world and all that rests on it, and starts to fetch it again.
    pub(super) fn discard_world(&mut self) {
        self.recorder.on_world_discarded();
        self.gateway.on_world_discarded();
        self.uplink.iter_mut().for_each(Uplink::on_world_discarded);
        self.delays.say_again();
        let source = self.scene_inputs();
        let scenes = self.players.seats().map(|(id, seat)| (id, source.seen_from(seat))).collect();
        let mines = std::mem::take(&mut self.private.mines);
        if self.sync.replica().is_some() {
            self.private.seals.on_world_discarded();
        }
        let stations = self.ring.as_ref().map_or(&[][..], |ring| &ring.stations);
        if let Some(replica) = self.sync.discard(stations, self.rejoin.previous().is_some()) {
            self.host.remember(replica.world());
            let is_monitor = self.credentials.role == Role::Monitor;
            let saved = is_monitor.then(|| mines.to_saved(replica.world()));
            if let Some(mines) = saved.filter(|mines| mines.len() > 0) {
                self.rejoin.keep_save(SavedGame { replica: replica.clone(), mines, fetches: 0 });
            }
            self.rejoin.keep(replica, mines, scenes);
        }
        (self.services, self.sim, self.referee) = Default::default();
        self.script.on_world_discarded();
        self.private.chat.drop_unsent();
        self.game_bots.on_world_discarded();
        self.progress.on_world_discarded();
        self.credentials.on_new_world(true);
        self.players.unseat_all();
    }

    /// Takes up the most played of the worlds that this station has given up.
    pub(crate) fn revive_previous_world(&mut self) {
        let Some(mut replica) = self.rejoin.most_played().cloned() else { return };
        // Station numbers mean something else now, so every seat has to be claimed again.
        replica.deliver_roster(&[]);
        self.sync.revive(replica);
        let stations = self.stations().to_vec();
        self.roster(&stations);
    }

    /// A station has come with a world that has much more play than this one. The sender of the packet
    /// takes it up, whether it is its own or a remote's.
    fn restore_world(&mut self, is_sender: bool, is_own: bool) {
        let world = self.sync.world().filter(|_| !is_own);
        self.displaced = world.cloned();
        self.discard_world();
        if is_sender {
            if let Some(offered) = self.gateway.take_offered() {
                self.rejoin.keep(offered, Default::default(), Default::default());
            }
            self.revive_previous_world();
        }
    }

    fn change_round(&mut self, is_own: bool) {
        let stations = self.stations().to_vec();
        let own = self.rounds.take_proposal().filter(|_| is_own).zip(self.sync.world());
        let own = own.map(|(next, last)| next.following(last, &stations));
        if self.sync.world().is_some() {
            self.rejoin.forget_world();
        }
        self.gateway.on_new_round();
        self.uplink.iter_mut().for_each(Uplink::on_new_round);
        self.discard_world();
        self.rejoin.on_new_round();
        self.private.news.start_round();
        self.private.score_history = ScoreHistory::default();
        if let Some(replica) = own {
            self.sync.install(replica);
            self.rejoin.forget_world();
            self.credentials.on_new_world(false);
            self.roster(&stations);
        }
    }
}

/// If the opcode, which is about to be applied, brings a warning. A removal is an expulsion like
/// any other.
fn warning(
    world: &World,
    (from, opcode): (StationId, &Opcode),
    me: StationId,
) -> Option<GameEvent> {
    let &Opcode::Accuse { station, breach } = opcode else { return None };
    let name = world.name_at(station)?.clone();
    let is_warning = world.verdict_on(station, from)? == Verdict::Warning;
    is_warning.then_some(GameEvent::Warned { name, breach, is_here: station == me })
}

pub(super) fn play(sim: &mut LocalSim, sound: SecretSound) {
    let (by, kind, at) = match sound {
        SecretSound::Mine { square, by } => (by, SoundKind::MineLaid, square.centre()),
        SecretSound::Message { by } => (by, SoundKind::Message, Position::default()),
    };
    sim.effects.sound_only_for(by, kind, at);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::map::Map;
    use crate::scripted_pilot::scripted_pilot;
    use crate::session::sync::GIVE_UP_TURNS;
    use crate::wire::LEAST_ROOM_BYTES;
    use crate::world::Options;

    /// Gives each a turn. No boot data is cut short by this, only spread over several laps.
    fn lap(ring: &mut [&mut Session]) {
        for speaker in 0..ring.len() {
            let from = ring[speaker].me().unwrap();
            let payload = ring[speaker].next_packet(LEAST_ROOM_BYTES, usize::MAX).payload;
            for session in ring.iter_mut() {
                session.deliver(from, &payload);
            }
        }
    }

    #[test]
    fn an_older_world_is_not_revived_while_anyone_has_part_of_the_newer() {
        let map = Map::read(include_bytes!("../../../../maps/kestrel-island.map")).unwrap();
        let [a, b, c] = [0, 1, 2].map(|index| StationId::new(index).unwrap());
        let [mut source, mut heir] =
            [1, 2].map(|it| Session::found(&map, Options::default(), it, scripted_pilot));
        let mut late = Session::join(3, scripted_pilot);
        heir.tick_alone();
        source.joined(a, &[a, b], true);
        late.joined(b, &[a, b], false);
        while late.sync.replica().is_none() {
            lap(&mut [&mut source, &mut late]);
        }
        assert!(late.world().is_none());

        late.roster(&[b, c]);
        heir.joined(c, &[b, c], false);
        let mut laps = 0..GIVE_UP_TURNS;
        while heir.world().is_none() {
            laps.next().expect("the older world is revived");
            lap(&mut [&mut late, &mut heir]);
        }
        assert!(late.sync.replica().is_none(), "it would fill its gaps with rows of another world");
        for _ in 0..50 {
            lap(&mut [&mut late, &mut heir]);
        }
        assert_eq!(late.world().map(|it| it.digest()), heir.world().map(|it| it.digest()));
    }
}
