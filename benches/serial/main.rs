//! Measures play over serial cables against the project's targets: `cargo bench --bench serial`.
//! The method is in docs/internals/performance.md.

mod glide;
#[path = "../../tests/support/mod.rs"]
mod support;
#[expect(dead_code, reason = "figures here are spread over seeds, and are not times")]
#[path = "../table.rs"]
mod table;
mod wire;

use std::ops::Range;
use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;
use std::{env, fs};

use bolo_core::map::Map;

use glide::Glide;
use support::cable::Cable;
use support::station::{Station, play_as_one};
use table::row;
use wire::{Game, Traffic, Wiring};

const SEEDS: Range<u64> = 0..5;
const MINUTE: Duration = Duration::from_secs(60);

static MAP: LazyLock<Map> = LazyLock::new(|| {
    let folder = env::var_os("BOLO_TEST_MAPS").expect("BOLO_TEST_MAPS names a folder of maps");
    Map::read(&fs::read(Path::new(&folder).join("everard-island.map")).unwrap()).unwrap()
});

fn main() {
    if env::args().any(|word| word == "speeds") {
        return speeds();
    }
    table::print(&[
        ("laps", laps),
        ("join", join),
        ("noise", noise),
        ("glide", glide),
        ("ptys", ptys),
        ("secrets", secrets),
    ]);
}

/// By nearest rank.
fn percentile(values: &mut [f64], percent: usize) -> f64 {
    values.sort_by(f64::total_cmp);
    values[(values.len() * percent).div_ceil(100).saturating_sub(1)]
}

/// The median over the seeds, and the range.
fn spread<T>(seeds: &[T], figure: impl Fn(&T) -> f64, digits: usize, unit: &str) -> String {
    let mut values: Vec<_> = seeds.iter().map(figure).collect();
    let [least, median, most] = [0, 50, 100].map(|percent| percentile(&mut values, percent));
    format!("{median:.digits$}{unit} ({least:.digits$} to {most:.digits$})")
}

fn games(stations: usize, baud: u32) -> impl Iterator<Item = Game> {
    let wiring = Wiring { stations, baud, adapter_delay: Duration::ZERO };
    SEEDS.map(move |seed| Game::under_way(&MAP, wiring, seed))
}

fn laps() {
    for (stations, baud, target) in [(4, 9600, 10), (16, 9600, 3), (16, 115_200, 40)] {
        let runs: Vec<_> = games(stations, baud).map(|mut it| it.traffic(MINUTE)).collect();
        let spread = |figure: fn(&Traffic) -> f64, unit| spread(&runs, figure, 1, unit);
        let measure = format!("Laps a second, {stations} stations at {baud} baud");
        row(&measure, &spread(|it| it.laps_per_second, ""), &format!("{target} or more"));
        let target = if baud == 9600 { "75% or more" } else { "" };
        row("The wire is busy", &spread(|it| it.percent_busy, "%"), target);
        row("Mean bytes a packet", &spread(|it| it.packet_bytes, ""), "");
        row("Of those, opcodes", &spread(|it| it.payload_bytes, ""), "");
    }
}

fn join() {
    // The newcomer is the fourth station, and then the fifth.
    for stations in [3, 4] {
        let joins: Vec<_> = games(stations, 9600).map(Game::late_join).collect();
        let measure = format!("Newcomer ready, joining {stations} stations at 9600 baud");
        row(&measure, &spread(&joins, |it| it.ready_after.as_secs_f64(), 1, " s"), "under 10 s");
        let longest = spread(&joins, |it| it.longest_lap.as_secs_f64(), 2, " s");
        row("The longest wait for a turn meanwhile", &longest, "0.5 s");
    }
}

fn noise() {
    let laps = |mut game: Game, rate| {
        game.set_bit_error_rate(rate);
        game.traffic(5 * MINUTE).laps_per_second
    };
    let twins = games(4, 9600).zip(games(4, 9600));
    let left: Vec<_> = twins.map(|(noisy, clean)| laps(noisy, 1e-5) / laps(clean, 0.0)).collect();
    let measure = "Laps left with 1 bit in 100,000 flipped, 4 at 9600 baud";
    row(measure, &spread(&left, |share| 100.0 * share, 0, "%"), "80% or more");
}

fn secrets() {
    for (stations, readers) in [(4, [1, 3]), (16, [1, 15])] {
        for readers in readers {
            let laps: Vec<_> = games(stations, 9600)
                .map(|mut it| it.laps_while_confiding(readers, MINUTE))
                .collect();
            let measure =
                format!("Laps a second, {stations} at 9600 baud, sealed talk to {readers}");
            row(&measure, &spread(&laps, |&rate| rate, 1, ""), "");
        }
    }
}

fn glide() {
    let mut glide = Glide::default();
    games(16, 9600).for_each(|mut game| glide.watch(&mut game, MINUTE));
    let Glide { errors, jumps } = glide;
    for (measure, mut pixels) in [("Prediction error", errors), ("Jump between frames", jumps)] {
        let [median, p99, most] = [50, 99, 100].map(|percent| percentile(&mut pixels, percent));
        let result = format!("median {median:.1}, p99 {p99:.1}, largest {most:.1}");
        row(&format!("{measure}, 16 at 9600 baud, in pixels"), &result, "");
    }
}

fn ptys() {
    let cable = Cable::start(4, 9600, "");
    let start = |port| {
        let arguments = if port == 1 { "host --bots 1" } else { "join --bots 1" };
        Station::alone(&mut cable.station(port, arguments))
    };
    let mut stations: Vec<_> = (1..=4).map(start).collect();
    play_as_one(&mut stations, 4);
    stations[0].lap_rate(MINUTE / 3);
    let rate = stations[0].lap_rate(MINUTE / 3);
    row("Laps a second, 4 processes on ptys at 9600 baud", &format!("{rate:.1}"), "8 or more");
}

/// A table of its own, for one seed: with no adapter delay, and with 16 ms.
fn speeds() {
    const BAUDS: [u32; 4] = [4800, 9600, 38_400, 115_200];
    println!("| Stations | {} |", BAUDS.map(|baud| format!("{baud} baud")).join(" | "));
    println!("|{}", " --- |".repeat(1 + BAUDS.len()));
    for stations in [2, 4, 8, 16] {
        let cell = |baud| {
            let [direct, delayed] = [0, 16].map(Duration::from_millis).map(|adapter_delay| {
                let wiring = Wiring { stations, baud, adapter_delay };
                Game::under_way(&MAP, wiring, SEEDS.start).traffic(MINUTE / 2).laps_per_second
            });
            format!("{direct:.1} / {delayed:.1}")
        };
        println!("| {stations} | {} |", BAUDS.map(cell).join(" | "));
    }
}
