//! A monitor's memory: `cargo bench --bench monitor`. The method is in docs/internals/performance.md.

#[path = "../tests/support/mod.rs"]
mod support;
#[allow(dead_code)]
mod table;

use std::hint::black_box;
use std::time::Duration;

use bolo_bots::new_pilot;
use bolo_core::identity::Identity;
use bolo_core::input::{Audience, Command, Input};
use bolo_core::map::Map;
use bolo_core::peer::{Peer, PeerConfig};
use bolo_core::role::Role;
use bolo_core::scene::ViewOptions;
use bolo_core::session::{LocalPlayerId, Session};
use bolo_core::text::{Message, Name};
use bolo_core::world::{Options, World};
use bolo_store::maps;
use ringnet::{Application, Event, StationId};
use support::bolo;
use support::station::{Station, resident_megabytes};
use table::row;

const HOURS: u32 = 10;
const LAPS_A_SECOND: u32 = 5;
const ROUND: Duration = Duration::from_mins(100);
const MOST_GUESTS: usize = 2;
const TANKS_EACH: usize = 3;
/// Half of all visits are by one of these, and the others by someone never seen again.
const REGULARS: u64 = 8;

fn main() {
    table::print(&[("simulated", ten_hours), ("real", real_program)]);
}

/// The players run in this process too, so the figures are more than the monitor's own.
fn ten_hours() {
    let mut ring = Ring::new();
    for hour in 1..=HOURS {
        let most_mines = (0..3600).map(|second| ring.second(second)).max().unwrap();
        if ![1, HOURS / 2, HOURS].contains(&hour) {
            continue;
        }
        let result = format!(
            "{:.1} MB, after {} visits and {} rounds, with up to {most_mines} mines",
            resident_megabytes(std::process::id()),
            ring.visits,
            ring.rounds,
        );
        row(&format!("Memory after simulated hour {hour}"), &result, "under 30 MB, and flat");
    }
}

fn real_program() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = bolo("monitor --http 127.0.0.1:0 --time-limit 10s --pause 1s");
    command.args(["--map", "kestrel-island", "--map", "kestrel-island", "--state"]);
    let mut monitor = Station::ready(command.arg(folder.path().join("state")));
    let after_a_round = |_| {
        Station::ready(&mut monitor.guest("--bots 16")).finish();
        monitor.next("next_map");
        monitor.next("ready");
        format!("{:.1}", resident_megabytes(monitor.process.0.id()))
    };
    let megabytes = (0..6).map(after_a_round).collect::<Vec<_>>().join(", ");
    row("`bolo monitor`, after each round of 16 bots", &format!("{megabytes} MB"), "under 30 MB");
}

struct Member {
    id: StationId,
    person: u64,
    peer: Peer,
    tanks: Vec<LocalPlayerId>,
}

/// Peers that hand their packets straight to one another. The first is the monitor.
struct Ring {
    members: Vec<Member>,
    now: Duration,
    rng: fastrand::Rng,
    visits: u64,
    rounds: usize,
}

impl Ring {
    fn new() -> Self {
        let (map, options) = round(0);
        let session =
            Session::found(&map, options, 1, new_pilot).with_role(Role::Monitor, Name::new("M"));
        let (id, mut peer) =
            (StationId::new(0).unwrap(), Peer::new(session, PeerConfig::default()));
        let now = Duration::ZERO;
        peer.event(now, Event::Joined { me: id, members: &[id], founder: true });
        let members = vec![Member { id, person: 0, peer, tanks: vec![] }];
        Self { members, now, rng: fastrand::Rng::with_seed(1), visits: 0, rounds: 1 }
    }

    /// Gives how many mines the monitor saved, if it did.
    fn second(&mut self, second: u32) -> usize {
        match self.rng.u32(..120) {
            0..3 if self.members.len() <= MOST_GUESTS => self.arrive(),
            3 if self.members.len() > 1 => self.depart(),
            _ => {}
        }
        self.drive();
        (0..LAPS_A_SECOND).for_each(|_| self.lap());
        let monitor = self.members[0].peer.session_mut();
        if second.is_multiple_of(10) && monitor.world().is_some_and(World::is_over) {
            let (map, options) = round(self.rounds);
            monitor.propose_round(&map, options);
            self.rounds += 1;
        }
        black_box(monitor.overview(ViewOptions::default()));
        let saved = second.is_multiple_of(2).then(|| monitor.save()).flatten();
        saved.inspect(|it| drop(black_box(it.to_bytes()))).map_or(0, |it| it.hidden_mines())
    }

    fn lap(&mut self) {
        self.now += Duration::from_secs(1) / LAPS_A_SECOND;
        for speaker in 0..self.members.len() {
            let Member { id: from, ref mut peer, .. } = self.members[speaker];
            peer.take_events();
            let payload = peer.next_packet(self.now, usize::from(u16::MAX), usize::MAX).payload;
            self.broadcast(Event::Packet { from, payload: &payload });
        }
    }

    /// Each tank wanders, shoots, lays mines and talks.
    fn drive(&mut self) {
        for Member { peer, tanks, .. } in &mut self.members {
            let session = peer.session_mut();
            for &tank in &*tanks {
                let mut input = Input::default();
                (input.accelerate, input.left) = (true, self.rng.u8(..4) == 0);
                (input.fire, input.drop_mine) = (self.rng.u8(..8) == 0, self.rng.bool());
                session.set_input(tank, input);
                if self.rng.u8(..60) == 0 {
                    session.command(tank, Command::Say(Audience::default(), Message::new("Hello")));
                }
            }
        }
    }

    fn arrive(&mut self) {
        self.visits += 1;
        let regular = 1 + self.rng.u64(..REGULARS);
        let comes = self.rng.bool() && self.members.iter().all(|it| it.person != regular);
        let person = if comes { regular } else { REGULARS + self.visits };
        let secret = std::array::from_fn(|index| person.to_le_bytes()[index % 8]);
        let mut session =
            Session::join(self.visits, new_pilot).with_identity(Identity::from_secret(secret));
        let name = |tank| Name::new(&format!("Player {person}.{tank}"));
        let tanks = (0..TANKS_EACH).map(|tank| session.add_player(name(tank))).collect();
        let mut ids = self.ids();
        let id = (0..).filter_map(StationId::new).find(|id| !ids.contains(id)).unwrap();
        ids.push(id);
        self.broadcast(Event::Roster { members: &ids });
        let mut peer = Peer::new(session, PeerConfig::default());
        peer.event(self.now, Event::Joined { me: id, members: &ids, founder: false });
        self.members.push(Member { id, person, peer, tanks });
    }

    /// Politely, or by crashing.
    fn depart(&mut self) {
        let leaver = self.rng.usize(1..self.members.len());
        if self.rng.bool() {
            self.members[leaver].peer.session_mut().quit();
            self.lap();
        }
        self.members.remove(leaver);
        self.broadcast(Event::Roster { members: &self.ids() });
    }

    fn broadcast(&mut self, event: Event<'_>) {
        for member in &mut self.members {
            member.peer.event(self.now, event);
        }
    }

    fn ids(&self) -> Vec<StationId> {
        self.members.iter().map(|member| member.id).collect()
    }
}

fn round(number: usize) -> (Map, Options) {
    let options = Options { time_limit: Some(ROUND), ..Options::default() };
    (Map::read(maps::BUNDLED[number % maps::BUNDLED.len()].1).unwrap(), options)
}
