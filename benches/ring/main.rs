//! Times real processes on loopback against the project's targets: `cargo bench --bench ring`.
//! The method is in docs/internals/performance.md.

mod probe;
#[path = "../../tests/support/mod.rs"]
mod support;
#[path = "../table.rs"]
mod table;

use std::path::PathBuf;
use std::time::{Duration, Instant};
use std::{env, fs};

use support::station::{Station, processor_share, resident_megabytes};
use support::{bolo, map_info};
use table::{WORST, row, spread};

const SEATS: usize = 16;
/// By now the bots have landed and met.
const WARM_UP: Duration = Duration::from_secs(20);
const KILLS: usize = 20;
const FREEZES: usize = 10;
const JOINS: usize = 10;

fn main() {
    if let Ok(role) = env::var(probe::ROLE) {
        return probe::run(&role);
    }
    table::print(&[
        ("laps", laps),
        ("changes", changes),
        ("resume", resume),
        ("newcomer", newcomer),
        ("sizes", sizes),
    ]);
}

const P99: (&str, usize) = ("p99", 99);

/// Adds stations, each with a bot while there are seats, until there are so many.
fn grow(ring: &mut Vec<Station>, size: usize) {
    while ring.len() < size {
        let bots = format!("--bots {}", usize::from(ring.len() < SEATS));
        ring.push(Station::ready(&mut match ring.first() {
            Some(founder) => founder.guest(&bots),
            None => bolo(&format!("host --headless {bots}")),
        }));
    }
    ring[0].catch_up().sees(size as u64, size.min(SEATS) as u64);
}

fn ring_of(size: usize) -> Vec<Station> {
    let mut ring = Vec::new();
    grow(&mut ring, size);
    ring
}

fn laps() {
    let mut ring = ring_of(SEATS);
    ring[0].lap_rate(WARM_UP);
    let rate = ring[0].lap_rate(Duration::from_secs(20));
    row("Laps a second, 16 stations", &format!("{rate:.1}"), "45 or more");

    let (station, period) = (&mut ring[SEATS / 2], Duration::from_secs(30));
    let sent = |station: &mut Station| {
        (station.catch_up().next("status")["bytes_sent"].as_f64().unwrap(), station.heard_at)
    };
    let ((before, began), process) = (sent(station), station.process.0.id());
    let share = processor_share(process, period);
    let (after, ended) = sent(station);
    let rate = (after - before) / 1e3 / (ended - began).as_secs_f64();
    row("One of them sends, with the ring's own bytes", &format!("{rate:.1} kB/s"), "");
    row("Its processor use, with its bot", &format!("{:.1}% of a core", 100.0 * share), "3%");
    row("Its memory", &format!("{:.1} MB", resident_megabytes(process)), "under 20 MB");
}

fn changes() {
    let changes = probe::time_map_changes(SEATS, WARM_UP, Duration::from_secs(60));
    let measure = format!("Map change, raised to applied everywhere ({} packets)", changes.len());
    let (raised, sent) = changes.into_iter().map(|it| (it.since_raised, it.since_sent)).unzip();
    row(&measure, &spread(raised, P99), "median 25 ms, p99 60 ms");
    row("The same, from when it was sent", &spread(sent, P99), "");
}

fn resume() {
    for (signal, times, target) in [("KILL", KILLS, "250 ms"), ("STOP", FREEZES, "2 s")] {
        // A founder's bot would keep its seat after the founder has left.
        let mut ring = vec![Station::ready(&mut bolo("host --headless --bots 0"))];
        let profiles = tempfile::tempdir().unwrap();
        // A station that comes back with the victim's profile takes over its held seat.
        let add = |ring: &mut Vec<Station>, seat: usize| {
            let mut command = ring[0].guest("--bots 1 --profile");
            ring.push(Station::ready(command.arg(profiles.path().join(seat.to_string()))));
        };
        (0..SEATS).for_each(|seat| {
            add(&mut ring, seat);
            if seat == 0 {
                let mut founder = ring.remove(0);
                founder.process.signal("TERM");
                founder.finish();
            }
        });
        let trial = |trial: usize| {
            ring[0].catch_up().sees(SEATS as u64, SEATS as u64);
            let pause = pause_after(signal, &mut ring);
            add(&mut ring, trial % SEATS);
            pause
        };
        let measure = format!("Play resumes after SIG{signal}, 16 stations ({times} times)");
        row(&measure, &spread((0..times).map(trial).collect(), WORST), target);
    }
}

/// Signals the longest-standing station, which sets the pace, and waits for all the rest to run.
fn pause_after(signal: &str, ring: &mut Vec<Station>) -> Duration {
    let victim = ring.remove(0);
    for station in ring.iter_mut() {
        station.catch_up();
    }
    let (began, size) = (Instant::now(), ring.len());
    victim.process.signal(signal);
    let recover = |station: &mut Station| {
        station.next_where("recovered", |now| now["stations"] == size);
        station.heard_at - began
    };
    ring.iter_mut().map(recover).max().unwrap()
}

fn newcomer() {
    let Some(Ok(folder)) = env::var_os("BOLO_TEST_MAPS").map(fs::read_dir) else {
        return row("Newcomer ready", "skipped: BOLO_TEST_MAPS is no folder", "1 s");
    };
    let files = folder.map(|entry| entry.unwrap().path());
    let maps: Vec<_> = files.filter(|it| it.extension().is_some_and(|it| it == "map")).collect();
    let mut largest: Vec<&PathBuf> = Vec::new();
    largest.extend(maps.iter().max_by_key(|map| map.metadata().unwrap().len()));
    largest.extend(maps.iter().max_by_key(|map| map_info(map)["land_squares"].as_u64()));
    largest.dedup();

    for (map, size) in largest.iter().flat_map(|map| [(map, 1), (map, SEATS - 1)]) {
        let mut ring = vec![Station::ready(bolo("host --headless --bots 1 --map").arg(map))];
        grow(&mut ring, size);
        let trial = |_| {
            let began = Instant::now();
            let mut newcomer = Station::ready(&mut ring[0].guest("--bots 1"));
            let wait = newcomer.heard_at - began;
            newcomer.process.signal("TERM");
            newcomer.finish();
            wait
        };
        let name = map.file_name().unwrap().display();
        let measure = format!("Newcomer ready, {name}, ring of {size} ({JOINS} times)");
        row(&measure, &spread((0..JOINS).map(trial).collect(), WORST), "1 s");
    }
}

fn sizes() {
    let (mut ring, mut smaller) = (Vec::new(), None);
    for size in [2, 4, 8, 16, 32, 64] {
        grow(&mut ring, size);
        let lap_ms = 1e3 / ring[0].lap_rate(Duration::from_secs(8));
        let target = smaller.replace(lap_ms).map(|ms: f64| format!("{:.1} ms", 2.0 * ms));
        row(
            &format!("Lap, {size} stations"),
            &format!("{lap_ms:.1} ms"),
            &target.unwrap_or_default(),
        );
    }
}
