//! A guest who was invited, beside a remote on plain TCP over the same path.

use std::thread;
use std::time::{Duration, Instant};

use crate::router::{Access, Router};
use crate::support::lan::Lan;
use crate::support::relay::Relay;
use crate::support::station::{Station, resident_megabytes};
use crate::table::{WORST, row, spread};

const HOST: usize = 0;
const GUEST: usize = 1;
const REMOTE: usize = 2;
const RELAY: usize = 3;
/// To the router, so that any two machines are 60 ms apart, there and back.
const DELAY: Duration = Duration::from_millis(15);
const JOINS: usize = 5;
const CHANGES: usize = 1500;

pub fn measure() {
    let sound = Access { delay: DELAY, ..Access::default() };
    let router = Router::new(&[sound; 4]);
    let relay = Relay::start(&router.lan, RELAY);
    let start = |machine, verb: &str| {
        let arguments = format!("{verb} --headless --console --no-discovery --bots 1");
        Station::alone(&mut relay.bolo(&router.lan, machine, &arguments))
    };
    let megabytes = |station: &Station| resident_megabytes(station.process.0.id());

    let mut host = start(HOST, "host --link ring");
    host.next("checkpoint");
    let before = megabytes(&host);
    host.command("invite");
    let code = host.invite_code();

    let mut joins = Vec::new();
    let mut guest = loop {
        let (began, mut guest) = (Instant::now(), start(GUEST, &format!("join {code}")));
        guest.next("ready");
        joins.push(guest.heard_at - began);
        if joins.len() == JOINS {
            break guest;
        }
        guest.process.signal("TERM");
        guest.finish();
    };
    row("From giving the code to being in the game", &spread(joins, WORST), "under 3,000 ms");
    guest.next_where("status", |it| it["route"] == "direct");
    let mut remote = start(REMOTE, &format!("join {} --link remote", Lan::address(HOST)));
    remote.next("ready");

    for (path, loss, target) in
        [("", 0.0, "within 10 ms of TCP"), (", at 2% loss", 0.02, "99th no worse than TCP")]
    {
        for machine in [GUEST, REMOTE] {
            router.set_access(machine, Access { loss, ..sound });
        }
        let [by_iroh, by_tcp] = changes(&mut host, [&mut guest, &mut remote]);
        row(&format!("A change reaches a remote on TCP{path}"), &spread(by_tcp, ("99th", 99)), "");
        row(
            &format!("The same change reaches the guest{path}"),
            &spread(by_iroh, ("99th", 99)),
            target,
        );
    }
    let memory = format!("{before:.1} MB, then {:.1} MB", megabytes(&host));
    row("The host's memory before it invites, and with a guest", &memory, "");
}

/// Has the host lock and unlock the game, and gives how long each change took to reach each of `others`.
fn changes<const N: usize>(
    host: &mut Station,
    mut others: [&mut Station; N],
) -> [Vec<Duration>; N] {
    let mut times = [const { Vec::new() }; N];
    for command in ["lock", "unlock"].into_iter().cycle().take(CHANGES) {
        // So that they fall anywhere in a lap.
        thread::sleep(Duration::from_millis(fastrand::u64(..20)));
        let began = Instant::now();
        host.command(command);
        for (station, times) in others.iter_mut().zip(&mut times) {
            station.next("lock");
            times.push(station.heard_at - began);
        }
    }
    times
}
