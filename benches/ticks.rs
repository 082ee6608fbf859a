//! Motion and world with 16 scripted tanks, which drive from base to base and fire all the while:
//! `cargo bench --bench ticks`. The method is in docs/internals/performance.md.

mod direct_ring;
#[expect(dead_code, reason = "figures here are rates, and not times")]
mod table;

use std::path::Path;
use std::time::{Duration, Instant};

use bolo_core::ids::SeatId;
use bolo_core::input::Input;
use bolo_core::map::Map;
use bolo_core::session::{LocalPlayerId, Session};
use bolo_core::text::Name;
use bolo_core::world::World;
use direct_ring::{LAPS_A_SECOND, Ring};
use table::row;

const SECONDS: u32 = 600;
/// A lap is one tick.
const TICKS: u32 = SECONDS * LAPS_A_SECOND;
const TICKS_A_DECISION: u32 = 5;
const TICKS_A_GOAL: u32 = 20 * LAPS_A_SECOND;
const RUNS: usize = 9;

fn main() {
    table::print(&[("speed", speed), ("payload", payload)]);
}

/// Every run is the same game, so the fastest is the one least disturbed.
fn speed() {
    let runs: Vec<_> = (0..RUNS).map(|_| Run::on_stations(1)).collect();
    let fastest = runs.iter().min_by_key(|run| run.took).unwrap();
    let rate = f64::from(TICKS) / fastest.took.as_secs_f64();
    row("Ticks a second", &format!("{rate:.0}"), "");
    let tally = fastest.world.tally();
    let work = format!("{} shots, {} kills", tally.shots, tally.kills);
    row(&format!("The work of those {} minutes", SECONDS / 60), &work, "");
}

fn payload() {
    let run = Run::on_stations(SeatId::COUNT);
    let rate = run.payload_bytes as f64 / 1e3 / f64::from(SECONDS);
    row("Payload on a link, 16 stations at 50 laps", &format!("{rate:.2} kB/s"), "under 8 kB/s");
}

struct Run {
    /// Leaving out the script.
    took: Duration,
    payload_bytes: usize,
    world: World,
}

impl Run {
    fn on_stations(stations: usize) -> Self {
        let map = map();
        let mut ring = Ring::new(&map, &Default::default(), stations);
        let enlist = |tank: usize| {
            let station = tank % stations;
            (station, ring.session(station).add_player(Name::new(&format!("Tank {tank}"))))
        };
        let tanks: Vec<_> = (0..SeatId::COUNT).map(enlist).collect();
        let (mut took, mut payload_bytes) = (Duration::ZERO, 0);
        for tick in (0..TICKS).step_by(TICKS_A_DECISION as usize) {
            for (number, &(station, tank)) in tanks.iter().enumerate() {
                let goal = number / 2 + (tick / TICKS_A_GOAL) as usize;
                steer(ring.session(station), tank, &map, goal);
            }
            let began = Instant::now();
            payload_bytes += (0..TICKS_A_DECISION).map(|_| ring.lap()).sum::<usize>();
            took += began.elapsed();
        }
        let world = ring.session(0).world().unwrap().clone();
        assert!(world.players_present() == SeatId::COUNT && !world.is_over());
        Self { took, payload_bytes, world }
    }
}

/// Flat out for that base, firing.
fn steer(session: &mut Session, tank: LocalPlayerId, map: &Map, base: usize) {
    let Some(me) = session.scene(tank).me else { return };
    let goal = map.bases[base % map.bases.len()].square.centre();
    let turn = me.heading.turn_to(me.position.heading_to(goal));
    let mut input = Input::default();
    (input.accelerate, input.fire, input.left, input.right) = (true, true, turn < -4.0, turn > 4.0);
    session.set_input(tank, input);
}

fn map() -> Map {
    let folder = std::env::var_os("BOLO_TEST_MAPS").expect("BOLO_TEST_MAPS names no folder");
    Map::read(&std::fs::read(Path::new(&folder).join("everard-island.map")).unwrap()).unwrap()
}
