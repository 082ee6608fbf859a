//! Records an hour of 16 bots on 16 stations, on a simulated clock, and seeks about in it.
//!
//! `cargo bench --bench recordings`; `BOLO_BENCH_MINUTES` shortens the game.

mod direct_ring;
#[expect(dead_code, reason = "this benchmark has only one part")]
mod table;

use std::time::{Duration, Instant};

use bolo_bots::new_pilot;
use bolo_core::bot::{self, Skill};
use bolo_core::ids::SeatId;
use bolo_core::map::Map;
use bolo_core::recording::ReplaySummary;
use bolo_core::replay::Replay;
use bolo_core::scene::ViewOptions;
use bolo_core::text::Name;
use bolo_core::world::Options;
use direct_ring::{LAPS_A_SECOND, Ring};
use table::{WORST, row, spread};

/// The first station records.
fn ring_of_bots(map: &Map) -> Ring {
    let mut ring = Ring::new(map, &Default::default(), SeatId::COUNT);
    for seat in 0..SeatId::COUNT {
        let pilot = new_pilot(Skill::default(), seat as u64);
        ring.session(seat).add_pilot(Name::new(bot::name(seat)), pilot);
    }
    ring.session(0).record();
    ring
}

/// What a second adds to the file, which is flushed as often as a station's is.
fn second(ring: &mut Ring, map: &Map) -> Vec<u8> {
    for _ in 0..LAPS_A_SECOND {
        ring.lap();
    }
    if ring.session(0).world().is_some_and(|world| world.is_over()) {
        ring.session(0).propose_round(map, Options::default());
    }
    ring.session(0).take_recorded()
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (work(), start.elapsed())
}

fn main() {
    let minutes = std::env::var("BOLO_BENCH_MINUTES").map_or(60, |it| it.parse().unwrap());
    let map = Map::read(include_bytes!("../maps/kestrel-island.map")).unwrap();
    let (mut ring, mut file, mut busiest) = (ring_of_bots(&map), Vec::new(), 0);
    for _ in 0..minutes {
        let minute: Vec<u8> = (0..60).flat_map(|_| second(&mut ring, &map)).collect();
        busiest = busiest.max(minute.len());
        file.extend(minute);
    }
    file.extend(ring.session(0).finish_recording());
    let world = ring.session(0).world().unwrap();
    assert_eq!(world.players_present(), SeatId::COUNT);

    row("Measure", "Result", "Target");
    row("---", "---", "---");
    let size = format!("mean {} kB, most {} kB", file.len() / minutes / 1000, busiest / 1000);
    row("A minute of 16 tanks on 16 stations", &size, "under 150 kB");
    let (_, listing) = timed(|| ReplaySummary::of(&file).unwrap());
    row(&format!("Summary of {minutes} minutes"), &format!("{listing:.1?}"), "");
    let (mut replay, opening) = timed(|| Replay::open(file).unwrap());
    row("Opening it", &format!("{opening:.1?}, {} marks", replay.highlights().len()), "");

    let mut rng = fastrand::Rng::with_seed(1);
    let seeks = (0..500).map(|_| {
        let time = replay.length().mul_f64(rng.f64());
        let seek_and_look = || {
            replay.seek(time);
            replay.overview(ViewOptions::default())
        };
        timed(seek_and_look).1
    });
    row("A seek and its first scene, of 500", &spread(seeks.collect(), WORST), "under 200 ms");
    replay.seek(Duration::ZERO);
    let ((), whole) = timed(|| while replay.next_event().unwrap().is_some() {});
    assert_eq!(replay.world().digest(), world.digest());
    row("Running through it, headless", &format!("{whole:.1?}"), "");
}
