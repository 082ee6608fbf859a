//! What browsers cost the ring and its monitor: `cargo bench --bench browsers`.
//! The method is in docs/internals/performance.md.

#[path = "../../tests/support/mod.rs"]
mod support;
#[allow(dead_code)]
#[path = "../table.rs"]
mod table;

use std::net::Shutdown;
use std::time::{Duration, Instant};
use std::{io, thread};

use support::station::{Station, resident_megabytes};
use support::{bolo, http};
use table::row;

const READING: usize = 80;
const STALLED: usize = 20;
const WARM_UP: Duration = Duration::from_secs(10);
const PERIOD: Duration = Duration::from_secs(20);

fn main() {
    table::print(&[("browsers", browsers)]);
}

/// With and without by turns, since a game changes as it goes.
fn browsers() {
    let mut monitor = Station::start(&mut bolo("monitor --http 127.0.0.1:0"));
    let page = http::address_of(&mut monitor);
    let mut players: Vec<_> =
        (0..4).map(|_| Station::ready(&mut monitor.guest("--bots 4"))).collect();
    players[0].sees(5, 16);
    players[0].lap_rate(WARM_UP);

    let mut measure = |browsers: usize, target: &str| {
        let rate = players[0].lap_rate(PERIOD);
        let result = format!(
            "{rate:.1} laps a second, {:.1} MB",
            resident_megabytes(monitor.process.0.id())
        );
        row(&format!("Lap rate and the monitor's memory, {browsers} browsers"), &result, target);
    };
    for _ in 0..2 {
        measure(0, "30 MB");
        let open = |count| (0..count).map(|_| http::get(&page, "/events").body).collect::<Vec<_>>();
        let (stalled, reading, began) = (open(STALLED), open(READING), Instant::now());
        let sockets: Vec<_> = reading.iter().map(|it| it.get_ref().try_clone().unwrap()).collect();
        let read = |mut body| thread::spawn(move || io::copy(&mut body, &mut io::sink()));
        let readers: Vec<_> = reading.into_iter().map(read).collect();
        measure(READING + stalled.len(), "the same rate, 30 MB");

        sockets.iter().for_each(|socket| socket.shutdown(Shutdown::Read).unwrap());
        let least = readers.into_iter().map(|reader| reader.join().unwrap().unwrap()).min();
        let rate = least.unwrap() as f64 / 1e3 / began.elapsed().as_secs_f64();
        row("The least that a reading browser was sent", &format!("{rate:.1} kB a second"), "");
    }
}
