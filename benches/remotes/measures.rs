//! The games, and what is measured of each.

use std::process::Stdio;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use crate::router::{Access, Router};
use crate::support::bolo;
use crate::support::lan::Lan;
use crate::support::station::Station;
use crate::table::{WORST, row, spread};

const MS: Duration = Duration::from_millis(1);
const PERIOD: Duration = Duration::from_secs(3);
/// For a slow ring to lose its slowest stations.
const SETTLING: Duration = Duration::from_secs(12);
const ROUND_TRIP: Duration = Duration::from_millis(60);
const CHANGES: usize = 30;

fn away(round_trip: Duration) -> Access {
    Access { delay: round_trip / 2, ..Access::default() }
}

/// A station with one bot for each machine.
struct Game {
    stations: Vec<Station>,
    router: Router,
    options: &'static str,
    /// From the start of each guest until it was in the game.
    joins: Vec<Duration>,
}

impl Game {
    /// The first machine is the host.
    fn new(accesses: &[Access], options: &'static str) -> Self {
        let mut game = Self {
            stations: Vec::new(),
            router: Router::new(accesses),
            options,
            joins: Vec::new(),
        };
        (0..accesses.len())
            .for_each(|machine| game.start(machine, (machine > 0).then_some(0), "auto"));
        game.stations[0].next_where("status", |it| it["tanks"] == accesses.len());
        game
    }

    /// The first machine is the gateway, and the first remote is the host.
    fn with_remote_host(remotes: usize) -> Self {
        let mut accesses = vec![away(ROUND_TRIP); remotes + 1];
        accesses[0] = Access::default();
        let mut game = Self {
            stations: Vec::new(),
            router: Router::new(&accesses),
            options: "",
            joins: Vec::new(),
        };
        // The second machine starts the game, and its link is slow, so it steps off the ring.
        game.start(1, None, "auto");
        game.start(0, Some(1), "ring");
        game.stations.swap(0, 1);
        game.stations[1].next_where("ready", |it| it["link"] == "remote");
        game.joins.clear();
        (2..=remotes).for_each(|machine| game.start(machine, Some(0), "auto"));
        game.stations[0].sees(1, remotes as u64 + 1);
        game
    }

    fn start(&mut self, machine: usize, via: Option<usize>, link: &str) {
        let verb = via.map_or("host".to_owned(), |it| format!("join {}", Lan::address(it)));
        let arguments = format!(
            "{verb} --headless --console --no-discovery --link {link} --bots 1 {}",
            self.options
        );
        let mut command = self.router.lan.on(machine, &bolo(&arguments));
        let (began, mut station) = (Instant::now(), Station::alone(command.stdin(Stdio::piped())));
        station.next("ready");
        self.joins.extend(via.map(|_| station.heard_at - began));
        self.stations.push(station);
    }

    /// The least of the first and the last station's, and how many are on the ring.
    fn laps(&mut self) -> String {
        let last = self.stations.len() - 1;
        let rate = [0, last]
            .map(|it| self.stations[it].lap_rate(PERIOD))
            .into_iter()
            .fold(f64::MAX, f64::min);
        let status = self.stations[0].catch_up().next("status");
        assert_eq!(status["tanks"], self.stations.len());
        format!("{rate:.1} ({} on the ring)", status["stations"])
    }

    /// Has the second station, which must be the host, lock and unlock the game. It gives how
    /// long each change took to reach the last of `others`.
    fn changes(&mut self, others: std::ops::Range<usize>) -> Vec<Duration> {
        let change = |count| {
            // So that they fall anywhere in a lap.
            thread::sleep(MS * fastrand::u32(..20));
            let (began, command) = (Instant::now(), if count % 2 == 0 { "lock" } else { "unlock" });
            self.stations[1].command(command);
            self.stations[1].next("lock");
            let heard_at = |station: &mut Station| {
                station.next("lock");
                station.heard_at - began
            };
            self.stations[others.clone()].iter_mut().map(heard_at).max().unwrap()
        };
        (0..CHANGES).map(change).collect()
    }

    fn bytes_a_second(&self, machine: usize) -> String {
        let (before, period) = (self.router.bytes_received(machine), 3 * PERIOD);
        thread::sleep(period);
        format!(
            "{:.0}",
            (self.router.bytes_received(machine) - before) as f64 / period.as_secs_f64()
        )
    }
}

pub fn laps() {
    let near = Access::default();
    let behind_nat = Access { is_behind_nat: true, ..near };
    for (name, accesses) in [
        ("8 stations, 60 ms apart", vec![away(ROUND_TRIP / 2); 8]),
        ("4 stations, one 200 ms away", vec![near, near, near, away(200 * MS)]),
        ("4 stations, one behind NAT", vec![near, near, near, behind_nat]),
        ("16 on a wired LAN", vec![near; 16]),
    ] {
        row(&format!("Laps a second: {name}"), &Game::new(&accesses, "").laps(), "45 or more");
    }

    let wifi = Access { delay: 2 * MS, jitter: 2 * MS, loss: 0.0025, ..near };
    let mut game = Game::new(&[wifi; 8], "");
    thread::sleep(SETTLING);
    row("Laps a second: 8 on Wi-Fi", &game.laps(), "20 or more");

    game = Game::new(&[near; 4], "");
    let (starved, is_over) = (game.stations.remove(2), AtomicBool::new(false));
    let process = &starved.process;
    let rate = thread::scope(|scope| {
        scope.spawn(|| {
            while !is_over.load(Relaxed) {
                process.signal("STOP");
                thread::sleep(130 * MS);
                process.signal("CONT");
                thread::sleep(10 * MS);
            }
        });
        thread::sleep(SETTLING);
        let rate = game.stations[0].lap_rate(PERIOD);
        is_over.store(true, Relaxed);
        rate
    });
    let status = game.stations[0].next("status");
    let result =
        format!("{rate:.1} ({} on the ring, {} tanks)", status["stations"], status["tanks"]);
    row("Laps a second: 4 stations, one starved of processor", &result, "45 or more");
}

pub fn remotes() {
    for count in [2, 15] {
        let mut game = Game::with_remote_host(count);
        let name = |what: &str| format!("{count} remotes: {what}");
        row(&name("joining"), &spread(game.joins.clone(), WORST), "under 1,500 ms");
        let changes = spread(game.changes(2..count + 1), WORST);
        row(&name("a change reaches the last of the others"), &changes, "median under 100 ms");
        if count > 2 {
            measure_with_one_in_trouble(&mut game, count);
        }
    }
    for (kind, options, target) in
        [("", "", "under 1,500"), (", encrypted", "--password hedgerow", "under 2,500")]
    {
        let mut accesses = [away(ROUND_TRIP); 16];
        accesses[0] = Access::default();
        let game = Game::new(&accesses, options);
        thread::sleep(SETTLING);
        row(
            &format!("Bytes a second to a remote, with 16 tanks{kind}"),
            &game.bytes_a_second(1),
            target,
        );
    }
    let near = Access::default();
    let mut game = Game::new(&[near, near, away(ROUND_TRIP), away(ROUND_TRIP)], "");
    game.stations[0].process.signal("KILL");
    let killed_at = Instant::now();
    let back = game.stations[2..].iter_mut().map(|remote| {
        remote.next("ready");
        remote.heard_at - killed_at
    });
    row(
        "A remote is let in again after its gateway is killed",
        &spread(back.collect(), WORST),
        "under 1,000 ms",
    );
}

/// The last remote is the one in trouble.
fn measure_with_one_in_trouble(game: &mut Game, last: usize) {
    let lossy = Access { loss: 0.05, ..away(ROUND_TRIP) };
    for (trouble, access) in
        [("300 ms away", Some(away(300 * MS))), ("losing 5%", Some(lossy)), ("frozen", None)]
    {
        match access {
            Some(access) => game.router.set_access(last, access),
            None => game.stations[last].process.signal("STOP"),
        }
        let changes = spread(game.changes(2..last), WORST);
        let rate = game.stations[1].lap_rate(PERIOD);
        row(
            &format!("The same, with one {trouble}"),
            &format!("{changes}; {rate:.1} laps a second"),
            "within 10%",
        );
    }
}
