//! A station with a stopwatch, since `bolo` does not say when each change is applied.
//!
//! It is this program, run again: the game's own peer and bot on a TCP node, in a process of
//! its own. All read the machine's one wall clock.

use std::collections::BTreeMap;
use std::process::Command;
use std::time::{Duration, SystemTime};

use bolo_bots::new_pilot;
use bolo_core::bot::Skill;
use bolo_core::map::Map;
use bolo_core::peer::{Peer, PeerConfig};
use bolo_core::session::Session;
use bolo_core::text::Name;
use bolo_core::world::{Options, World};
use ringnet::{Application, Config, Event, Turn, tcp};
use serde_json::{Value, json};

use crate::support::station::Station;

/// The variable that makes this program a probe: empty to found a game, or an address to join.
pub const ROLE: &str = "BOLO_BENCH_PROBE";

/// How long one packet that changed the map took to be applied at the last station.
pub struct Change {
    /// From its author's previous turn, which is the earliest that it can have been raised.
    pub since_raised: Duration,
    pub since_sent: Duration,
}

pub fn time_map_changes(stations: usize, warm_up: Duration, period: Duration) -> Vec<Change> {
    let mut probes: Vec<Station> = Vec::new();
    for _ in 0..stations {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.env(ROLE, probes.first().map_or("", |founder| &founder.addr));
        probes.push(Station::alone(&mut command).once_ready());
    }
    let began = wall_clock() + warm_up;
    let time = |value: &Value| Duration::from_micros(value.as_u64().unwrap());
    std::thread::sleep(warm_up + period);

    let mut packets = BTreeMap::<_, Vec<_>>::new();
    for probe in &mut probes {
        for report in probe.catch_up().heard("applied") {
            packets.entry(report["seq"].as_u64()).or_default().push(report);
        }
    }
    let measure = |reports: &Vec<&Value>| {
        let everywhere = reports.iter().map(|report| time(&report["at"])).max()?;
        let turns = reports.iter().find_map(|report| report["turns"].as_array())?;
        let (raised, sent) = (time(&turns[0]), time(&turns[1]));
        let change = Change { since_raised: everywhere - raised, since_sent: everywhere - sent };
        (raised >= began && reports.len() == stations).then_some(change)
    };
    packets.values().filter_map(measure).collect()
}

pub fn run(member: &str) {
    let seed = std::process::id().into();
    let mut session = if member.is_empty() {
        let map = Map::read(include_bytes!("../../maps/kestrel-island.map")).unwrap();
        Session::found(&map, Options::default(), seed, new_pilot)
    } else {
        Session::join(seed, new_pilot)
    };
    session.add_pilot(Name::new("Probe"), new_pilot(Skill::Normal, seed));
    let probe = Probe { peer: Peer::new(session, PeerConfig::default()), turns: [0; 2] };
    let node = tcp::Node::bind(([127, 0, 0, 1], 0).into(), Config::new("probe", 1), probe).unwrap();
    println!("{}", json!({ "event": "listening", "addr": node.local_addr() }));

    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    match member.parse() {
        Ok(member) => runtime.block_on(node.join([member])).unwrap(),
        Err(_) => runtime.block_on(node.found()).unwrap(),
    }
}

fn wall_clock() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap()
}

fn microseconds() -> u64 {
    wall_clock().as_micros() as u64
}

struct Probe {
    peer: Peer,
    /// When the last two turns began.
    turns: [u64; 2],
}

impl Application for Probe {
    fn event(&mut self, now: Duration, event: Event<'_>) {
        let before = self.peer.session().map_changes();
        self.peer.event(now, event);
        let session = self.peer.session();
        match event {
            Event::Joined { .. } => println!("{}", json!({ "event": "ready" })),
            Event::Packet { from, .. } if session.map_changes() > before => {
                let (at, seq) = (microseconds(), session.world().map(World::seq));
                let turns = (self.peer.stats().me() == from.into()).then_some(self.turns);
                println!("{}", json!({ "event": "applied", "seq": seq, "at": at, "turns": turns }));
            }
            _ => {}
        }
    }

    fn turn(&mut self, now: Duration, turn: &mut Turn) {
        self.turns = [self.turns[1], microseconds()];
        self.peer.turn(now, turn);
        self.peer.take_events();
    }
}
