//! What each bundled mode costs a ring of eight stations, each with a hard bot:
//! `cargo bench --bench modes`. The method is in docs/internals/performance.md.

#[expect(dead_code, reason = "each delivery is timed here")]
mod direct_ring;
#[expect(dead_code, reason = "times here need more decimals")]
mod table;

use std::time::{Duration, Instant};

use bolo_bots::new_pilot;
use bolo_core::bot::{self, Skill};
use bolo_core::peer::Peer;
use bolo_core::text::Name;
use bolo_core::world::{Options, World};
use bolo_store::{maps, modes};
use direct_ring::{LAPS_A_SECOND, Ring};
use table::row;

const PLAYERS: usize = 8;
/// It has no tank, so no bot's thinking is in its times.
const TIMED: usize = PLAYERS;
const MOST_LAPS: u32 = 300 * LAPS_A_SECOND;
/// The opcodes that propose and confirm a result, without the result.
const OVERHEAD_BYTES: usize = 4;

fn main() {
    table::print(&[("modes", || modes::BUNDLED.into_iter().for_each(|(name, _)| measure(name)))]);
}

fn measure(name: &str) {
    let mut options = Options::default();
    modes::load(name.as_ref()).unwrap().apply_to(&mut options);
    let mut ring =
        Ring::new(&maps::load("kestrel-island".as_ref()).unwrap(), &options, PLAYERS + 1);
    for station in 0..PLAYERS {
        let pilot = new_pilot(Skill::Hard, station as u64);
        ring.session(station).add_pilot(Name::new(bot::name(station)), pilot);
    }
    let (mut turns, mut with_handler, mut mode_bytes, mut all_bytes) = (vec![], vec![], 0, 0);
    let progress = |peer: &Peer| {
        peer.session().world().map(|it| (it.mode_events_handled(), it.mode_result_bytes()))
    };
    for _ in 0..MOST_LAPS {
        all_bytes += ring.lap_with(|station, peer, now, packet| {
            let (before, began) = (progress(peer), Instant::now());
            ringnet::Application::event(peer, now, packet);
            let took = began.elapsed();
            let Some((before, after)) = before.zip(progress(peer)).filter(|_| station == TIMED)
            else {
                return;
            };
            turns.push(took);
            if after != before && after.1 > 0 {
                with_handler.push(took);
                mode_bytes += after.1 + OVERHEAD_BYTES;
            }
        });
        if ring.session(0).world().is_some_and(World::is_over) {
            break;
        }
    }
    assert_eq!(ring.session(0).world().unwrap().mode_fault(), None);
    let times = format!("p99 {}; {} when a handler runs", p99(turns), p99(with_handler));
    row(&format!("{name}, a turn"), &times, "p99 under 0.2 ms");
    let more = 100.0 * mode_bytes as f64 / (all_bytes - mode_bytes) as f64;
    row(&format!("{name}, more bytes"), &format!("{more:.1}%"), "under 10%");
}

fn p99(mut times: Vec<Duration>) -> String {
    times.sort();
    format!("{:.3} ms", times[times.len() * 99 / 100].as_secs_f64() * 1e3)
}
