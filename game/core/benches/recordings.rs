//! Records an hour of 16 bots on 16 stations, on a simulated clock, and seeks about in it.
//!
//! `cargo bench -p bolo-core --bench recordings`; `BOLO_BENCH_MINUTES` shortens the game.

#[expect(dead_code, reason = "this benchmark has only one part")]
#[path = "../../../benches/table.rs"]
mod table;

use std::time::{Duration, Instant};

use bolo_core::bot::{self, Bot, Skill};
use bolo_core::ids::{SeatId, StationId};
use bolo_core::map::Map;
use bolo_core::recording::{Replay, Summary};
use bolo_core::scene::Lens;
use bolo_core::session::Session;
use bolo_core::text::Name;
use bolo_core::world::Options;
use table::{WORST, row, spread};

const LAPS_A_SECOND: u32 = 50;
const ROOM_BYTES: usize = 1400;

/// The first station records.
struct Ring {
    map: Map,
    sessions: Vec<Session>,
    stations: Vec<StationId>,
    now: Duration,
    advanced_to: [Duration; SeatId::COUNT],
}

impl Ring {
    fn new() -> Self {
        let map = Map::read(include_bytes!("../../../maps/kestrel-island.map")).unwrap();
        let stations: Vec<_> = StationId::all().take(SeatId::COUNT).collect();
        let session = |&station: &StationId| {
            let (seat, seed) = (station.index(), station.index() as u64);
            let mut session = match seat {
                0 => Session::found(&map, Options::default(), seed),
                _ => Session::join(seed),
            };
            let pilot = Box::new(Bot::new(Skill::default(), seed));
            session.enlist_bot(Name::new(bot::name(seat)), pilot);
            session.joined(station, &stations, seat == 0);
            session
        };
        let mut sessions: Vec<_> = stations.iter().map(session).collect();
        sessions[0].record();
        Self { map, sessions, stations, now: Duration::ZERO, advanced_to: Default::default() }
    }

    fn lap(&mut self) {
        let hop = Duration::from_secs(1) / LAPS_A_SECOND / self.stations.len() as u32;
        for (speaker, &from) in self.stations.iter().enumerate() {
            self.now += hop;
            let before = std::mem::replace(&mut self.advanced_to[speaker], self.now);
            self.sessions[speaker].advance(self.now - before);
            loop {
                let speech = self.sessions[speaker].speak(ROOM_BYTES);
                for (session, before) in self.sessions.iter_mut().zip(&mut self.advanced_to) {
                    // As at a real station, or a clock that is heard would be counted twice.
                    if !speech.payload.is_empty() {
                        session.advance(self.now - std::mem::replace(before, self.now));
                    }
                    session.deliver(from, &speech.payload);
                }
                if !speech.keep_token {
                    break;
                }
            }
        }
    }

    /// What a second adds to the file, which is flushed as often as a station's is.
    fn second(&mut self) -> Vec<u8> {
        (0..LAPS_A_SECOND).for_each(|_| self.lap());
        if self.sessions[0].world().is_some_and(|world| world.is_over()) {
            self.sessions[0].propose_round(&self.map, Options::default());
        }
        self.sessions.iter_mut().for_each(|session| drop(session.take_notices()));
        self.sessions[0].take_recorded()
    }
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (work(), start.elapsed())
}

fn main() {
    let minutes = std::env::var("BOLO_BENCH_MINUTES").map_or(60, |it| it.parse().unwrap());
    let (mut ring, mut file, mut busiest) = (Ring::new(), Vec::new(), 0);
    for _ in 0..minutes {
        let minute: Vec<u8> = (0..60).flat_map(|_| ring.second()).collect();
        busiest = busiest.max(minute.len());
        file.extend(minute);
    }
    file.extend(ring.sessions[0].finish_recording());
    let world = ring.sessions[0].world().unwrap();
    assert_eq!(world.players_present(), SeatId::COUNT);

    row("Measure", "Result", "Target");
    row("---", "---", "---");
    let size = format!("mean {} kB, most {} kB", file.len() / minutes / 1000, busiest / 1000);
    row("A minute of 16 tanks on 16 stations", &size, "under 150 kB");
    let (_, listing) = timed(|| Summary::of(&file).unwrap());
    row(&format!("Summary of {minutes} minutes"), &format!("{listing:.1?}"), "");
    let (mut replay, opening) = timed(|| Replay::open(file).unwrap());
    row("Opening it", &format!("{opening:.1?}, {} marks", replay.marks().len()), "");

    let mut rng = fastrand::Rng::with_seed(1);
    let seeks = (0..500).map(|_| {
        let time = replay.length().mul_f64(rng.f64());
        let seek_and_look = || {
            replay.seek(time);
            replay.overview(Lens::default())
        };
        timed(seek_and_look).1
    });
    row("A seek and its first scene, of 500", &spread(seeks.collect(), WORST), "under 200 ms");
    replay.seek(Duration::ZERO);
    let ((), whole) = timed(|| while replay.next_notice().unwrap().is_some() {});
    assert_eq!(replay.world().digest(), world.digest());
    row("Running through it, headless", &format!("{whole:.1?}"), "");
}
