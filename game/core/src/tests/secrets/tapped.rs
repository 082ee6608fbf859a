//! A ring with no wire, whose packets are all kept, and into which a test can speak as any station.

use std::sync::Arc;

use crate::ids::{SeatSet, StationId};
use crate::input::{Audience, Command};
use crate::motion::TankBody;
use crate::news::News;
use crate::scripted_pilot::scripted_pilot;
use crate::session::{LocalPlayerId, Session};
use crate::tests::onlookers::map;
use crate::tests::picture::at;
use crate::tests::rig::{TICK, keys, seat};
use crate::tests::told::messages;
use crate::text::{Message, Name};
use crate::units::Square;
use crate::wire::{self, LEAST_ROOM_BYTES, Opcode, Packed};
use crate::world::{Options, World};

/// Each player has the station and the seat of their number.
pub(super) struct Tapped {
    pub(super) sessions: Vec<Session>,
    players: Vec<LocalPlayerId>,
    pub(super) tap: Vec<Opcode>,
    pub(super) bulk_bytes: usize,
}

pub(super) fn station(player: usize) -> StationId {
    StationId::new(player as u8).unwrap()
}

pub(super) fn seats(players: impl IntoIterator<Item = usize>) -> SeatSet {
    players.into_iter().map(seat).collect()
}

impl Tapped {
    pub(super) fn new(players: usize) -> Self {
        Self::with(Options::default(), players)
    }

    /// With the tanks too far apart to see each other's mines dropped.
    pub(super) fn with(options: Options, players: usize) -> Self {
        let mut ring = Self {
            sessions: Vec::new(),
            players: Vec::new(),
            tap: Vec::new(),
            bulk_bytes: usize::MAX,
        };
        for player in 0..players {
            let mut session = match player {
                0 => Session::found(&map(), options.clone(), 0, scripted_pilot),
                _ => Session::join(player as u64, scripted_pilot),
            };
            let stations: Vec<_> = (0..=player).map(station).collect();
            ring.sessions.iter_mut().for_each(|session| session.roster(&stations));
            ring.players.push(session.add_player(Name::new("Tank")));
            session.joined(station(player), &stations, player == 0);
            ring.sessions.push(session);
            ring.until(|ring| ring.sessions[player].scene(ring.players[player]).me.is_some());
            ring.put(player, at(-40 + 10 * (player as i32 % 8), 20 + 10 * (player as i32 / 8)));
        }
        ring.laps(2);
        ring
    }

    /// Each is a tick long, and its turns have the room of a serial ring's.
    pub(super) fn laps(&mut self, count: usize) {
        for _ in 0..count {
            self.sessions.iter_mut().for_each(|session| session.advance(TICK));
            (0..self.sessions.len()).for_each(|player| self.turn(player));
        }
    }

    pub(super) fn turn(&mut self, player: usize) {
        loop {
            let outgoing = self.sessions[player].next_packet(LEAST_ROOM_BYTES, self.bulk_bytes);
            assert!(outgoing.payload.len() <= LEAST_ROOM_BYTES);
            self.send(player, &wire::decode(&outgoing.payload).unwrap());
            if !outgoing.keep_token {
                return;
            }
        }
    }

    pub(super) fn send(&mut self, from: usize, opcodes: &[Opcode]) {
        let payload = wire::encode(opcodes);
        self.sessions.iter_mut().for_each(|session| session.deliver(station(from), &payload));
        self.tap.extend_from_slice(opcodes);
    }

    #[track_caller]
    pub(super) fn until(&mut self, done: impl Fn(&Self) -> bool) {
        let mut laps = 0..1000;
        while !done(self) {
            laps.next().expect("it never happened");
            self.laps(1);
        }
    }

    pub(super) fn world(&self) -> &World {
        self.sessions[0].world().unwrap()
    }

    pub(super) fn put(&mut self, player: usize, square: Square) {
        let mut body = TankBody::default();
        body.position = square.centre();
        self.sessions[player].sim_mut().put(seat(player), body, &Default::default());
    }

    /// Player 0 drops one there, and has had one turn since.
    pub(super) fn drop_mine(&mut self, square: Square) {
        self.put(0, square);
        self.laps(1);
        self.sessions[0].set_input(self.players[0], keys("mine"));
        self.until(|ring| ring.sessions[0].keeps_mine(square));
        self.sessions[0].set_input(self.players[0], keys(""));
    }

    pub(super) fn say(&mut self, player: usize, to: Audience, text: &str) {
        self.sessions[player].command(self.players[player], Command::Say(to, Message::new(text)));
    }

    /// Player 0 says it to these players, and there is time for it to arrive.
    pub(super) fn confide(&mut self, to: impl IntoIterator<Item = usize>, text: &str) {
        self.say(0, Audience::Chosen(seats(to)), text);
        self.until(|ring| ring.messages(0).last().is_some_and(|last| last == text));
    }

    pub(super) fn messages(&self, player: usize) -> Vec<String> {
        messages(&self.news(player))
    }

    pub(super) fn news(&self, player: usize) -> Arc<Vec<News>> {
        self.sessions[player].scene(self.players[player]).news
    }

    /// What has gone on secrets since this was last asked.
    pub(super) fn take_sealed_bytes(&mut self) -> usize {
        let sealed = self.tap.drain(..).filter(Opcode::is_about_secrets);
        sealed.map(|opcode| opcode.packed_bits()).sum::<usize>().div_ceil(8)
    }
}
