//! A game on simulated cables, with one bot at each station.

use std::time::Duration;

use bolo_bots::new_pilot;
use bolo_core::bot::{self, Skill};
use bolo_core::ids::SeatId;
use bolo_core::input::{Audience, Command};
use bolo_core::map::Map;
use bolo_core::peer::{Peer, PeerConfig};
use bolo_core::scene::Scene;
use bolo_core::session::{LocalPlayerId, Session};
use bolo_core::text::{Message, Name};
use bolo_core::world::Options;
use ringnet::sim::{Cables, MachineId};
use ringnet::{Application, Event, Turn};

/// By now the bots have landed and met.
const WARM_UP: Duration = Duration::from_secs(60);
const POLL: Duration = Duration::from_millis(10);

struct Station {
    peer: Peer,
    /// On the simulation's clock. The station's own starts there.
    started: Duration,
    bot: LocalPlayerId,
    packets: u64,
    payload_bytes: u64,
    /// When it had its turns, on the simulation's clock.
    turns: Vec<Duration>,
}

impl Application for Station {
    fn event(&mut self, now: Duration, event: Event<'_>) {
        if let Event::Packet { payload, .. } = event {
            self.packets += 1;
            self.payload_bytes += payload.len() as u64;
        }
        self.peer.event(now, event);
    }

    fn turn(&mut self, now: Duration, turn: &mut Turn) {
        self.turns.push(self.started + now);
        self.peer.turn(now, turn);
        self.peer.take_events();
    }

    fn is_ready(&self) -> bool {
        self.peer.is_ready()
    }
}

#[derive(Clone, Copy)]
pub struct Wiring {
    pub stations: usize,
    pub baud: u32,
    pub adapter_delay: Duration,
}

pub struct Traffic {
    pub laps_per_second: f64,
    pub percent_busy: f64,
    pub packet_bytes: f64,
    pub payload_bytes: f64,
}

pub struct LateJoin {
    pub ready_after: Duration,
    /// The longest wait between two turns of one station, once the ring runs again.
    pub longest_lap: Duration,
}

pub struct Game {
    cables: Cables<Station>,
    wiring: Wiring,
    seed: u64,
}

impl Game {
    /// In mid-fight, with one machine to spare that is not cabled in.
    pub fn under_way(map: &Map, wiring: Wiring, seed: u64) -> Self {
        let Wiring { stations, baud, adapter_delay } = wiring;
        let mut cables = Cables::new(seed, stations + 1, baud).adapter_delay(adapter_delay);
        cables.set_bypassed(MachineId(stations), true);
        let mut game = Self { cables, wiring, seed };
        let host = game.station(0, |seed| Session::found(map, Options::default(), seed, new_pilot));
        game.cables.found(MachineId(0), host);
        (1..stations).for_each(|place| game.add_guest(place));
        game.until(|game| game.places().all(|place| game.cables.app(place).is_ready()));
        game.cables.run_for(WARM_UP);
        game
    }

    pub fn set_bit_error_rate(&mut self, rate: f64) {
        self.cables.set_bit_error_rate(rate);
    }

    pub fn traffic(&mut self, period: Duration) -> Traffic {
        let totals = |cables: &Cables<Station>| {
            let (stats, station) = (cables.stats(MachineId(0)), cables.app(MachineId(0)));
            [stats.laps, stats.bytes_sent, station.packets, station.payload_bytes]
        };
        let before = totals(&self.cables);
        self.cables.run_for(period);
        let after = totals(&self.cables);
        let [laps, bytes, packets, payload] =
            std::array::from_fn(|i| (after[i] - before[i]) as f64);
        Traffic {
            laps_per_second: laps / period.as_secs_f64(),
            percent_busy: 100.0 * bytes * 10.0 / f64::from(self.wiring.baud) / period.as_secs_f64(),
            packet_bytes: bytes / packets,
            payload_bytes: payload / packets,
        }
    }

    /// Laps a second while the host sends 40 letters each second to so many other seats.
    pub fn laps_while_confiding(&mut self, readers: usize, period: Duration) -> f64 {
        let before = self.cables.stats(MachineId(0)).laps;
        for _ in 0..period.as_secs() {
            let Station { peer, bot, .. } = self.cables.app_mut(MachineId(0));
            let own = peer.session().scene(*bot).me.expect("the host has a tank").seat;
            let to = SeatId::all().filter(|&seat| seat != own).take(readers).collect();
            if readers > 0 {
                let say = Command::Say(Audience::Chosen(to), Message::new(&"x".repeat(40)));
                peer.session_mut().command(*bot, say);
            }
            self.cables.run_for(Duration::from_secs(1));
        }
        (self.cables.stats(MachineId(0)).laps - before) as f64 / period.as_secs_f64()
    }

    /// Opens the ring, and closes it again through the spare machine.
    pub fn late_join(mut self) -> LateJoin {
        let (last, late) = (MachineId(self.wiring.stations - 1), MachineId(self.wiring.stations));
        self.cables.set_cut(last, true);
        self.add_guest(late.0);
        self.cables.run_for(Duration::from_secs(5));
        self.cables.set_bypassed(late, false);
        self.cables.set_cut(last, false);

        let whole_at = self.cables.now();
        self.until(|game| game.cables.app(late).is_ready());
        let ready_after = self.cables.now() - whole_at;
        self.cables.run_for(Duration::from_secs(1));
        let laps = self.places().flat_map(|place| self.cables.app(place).turns.windows(2));
        let laps = laps.filter(|turns| turns[0] > whole_at).map(|turns| turns[1] - turns[0]);
        LateJoin { ready_after, longest_lap: laps.max().unwrap() }
    }

    /// What each station shows, a frame later.
    pub fn next_frame(&mut self, frame: Duration) -> Vec<Scene> {
        self.cables.run_for(frame);
        let (now, places) = (self.cables.now(), self.places());
        let scene = |place| {
            let Station { peer, started, bot, .. } = self.cables.app_mut(place);
            peer.advance_to(now - *started);
            peer.session().scene(*bot)
        };
        places.map(scene).collect()
    }

    fn places(&self) -> impl Iterator<Item = MachineId> + use<> {
        (0..self.wiring.stations).map(MachineId)
    }

    fn station(&self, place: usize, session: impl FnOnce(u64) -> Session) -> Station {
        let seed = 100 * self.seed + place as u64;
        let mut session = session(seed);
        let bot = session.add_pilot(Name::new(bot::name(place)), new_pilot(Skill::Normal, seed));
        let peer = Peer::new(session, PeerConfig { is_serial: true, ..PeerConfig::default() });
        Station {
            peer,
            started: self.cables.now(),
            bot,
            packets: 0,
            payload_bytes: 0,
            turns: Vec::new(),
        }
    }

    fn add_guest(&mut self, place: usize) {
        self.cables
            .join(MachineId(place), self.station(place, |seed| Session::join(seed, new_pilot)));
    }

    fn until(&mut self, done: impl Fn(&Self) -> bool) {
        let deadline = self.cables.now() + Duration::from_secs(600);
        while !done(self) {
            assert!(self.cables.now() < deadline, "a station never got the world");
            self.cables.run_for(POLL);
        }
    }
}
