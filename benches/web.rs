//! The web client against its targets: `cargo web && cargo bench --bench web`.
//! The method is in docs/internals/performance.md.

#[path = "frame/arena.rs"]
mod arena;
#[path = "../tests/support/mod.rs"]
mod support;
#[path = "table.rs"]
mod table;

use std::time::{Duration, Instant};

use serde_json::{Value, json};
use support::desktop::eventually;
use support::station::Station;
use support::web_client::WebClient;
use support::web_socket::{bridge, own_origin};
use support::{bolo, http};
use table::{WORST, row, spread};

const LAUNCHES: usize = 5;
const WARM_UP_SECONDS: usize = 5;
const FIGHT_SECONDS: usize = 20;
const PERIOD: Duration = Duration::from_secs(15);

fn main() {
    table::print(&[("start", start), ("fight", fight), ("laps", laps)]);
}

fn serving(command: &mut std::process::Command) -> (Station, String) {
    let mut station = Station::start(command.args(["--http", "127.0.0.1:0"]));
    let page = http::address_of(&mut station);
    (station, page)
}

/// A browser with nothing in its cache, whose player has a name.
fn named_client(width: u32, height: u32) -> WebClient {
    let client = WebClient::start(width, height);
    let source = r#"localStorage['bolo:/settings.toml'] ??= '0:name = "Ann"'"#;
    client.devtools("Page.addScriptToEvaluateOnNewDocument", json!({"source": source}));
    client
}

fn start() {
    let (mut times, mut bytes) = (Vec::new(), 0.0);
    for _ in 0..LAUNCHES {
        let ((_host, page), client) = (serving(&mut bolo("monitor")), named_client(1280, 720));
        let position = || {
            Some(http::get(&page, "/api/state").json()["tanks"][0]["position"].take())
                .filter(Value::is_object)
        };
        let began = Instant::now();
        client.open(&format!("http://{page}/play"));
        client.shows("game");
        let first = eventually("the tank", position);
        client.set_key("w", true);
        eventually("it to move", || position().filter(|now| *now != first));
        times.push(began.elapsed());
        let sum = "performance.getEntries().reduce((sum, it) => sum + (it.transferSize ?? 0), 0)";
        bytes = client.evaluate(sum).as_f64().unwrap();
    }
    row("Download", &format!("{:.2} MB", bytes / 1e6), "under 5 MB");
    row("From opening the link to a tank that moves", &spread(times, WORST), "under 3 s");
}

fn fight() {
    let map = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&map, arena::arena().write().unwrap()).unwrap();
    let (mut host, page) = serving(bolo("host --headless --bots 15 --map").arg(map.path()));
    let client = named_client(1920, 1080);
    client.open(&format!("http://{page}/play"));
    client.devtools("Performance.enable", json!({"timeDomain": "threadTicks"}));
    let script_millis = || {
        let metrics = client.devtools("Performance.getMetrics", json!({}))["metrics"].take();
        let scripts = metrics.as_array().unwrap().iter().find(|it| it["name"] == "ScriptDuration");
        scripts.unwrap()["value"].as_f64().unwrap() * 1e3
    };
    let seconds = |count| Vec::from_iter((0..count).map(|_| client.next("meter")["second"].take()));
    seconds(WARM_UP_SECONDS);
    let (before, seconds) = (script_millis(), seconds(FIGHT_SECONDS));
    let all_scripts = script_millis() - before;
    assert_eq!(host.catch_up().next("status")["tanks"], 16);
    client.photograph("fight");
    let total =
        |name: &str| seconds.iter().map(|second| second[name].as_f64().unwrap()).sum::<f64>();
    let (frames, each) =
        (total("frames"), |millis: f64| format!("{:.2} ms", millis / total("frames")));
    row(
        &format!("Our own work a frame, 16 tanks ({frames} frames)"),
        &each(total("work_ms")),
        "under 4 ms",
    );
    row(
        "All scripts, with the network, the sound and calls to WebGL",
        &format!("{:.1}% of a core", all_scripts / FIGHT_SECONDS as f64 / 10.0),
        "",
    );
}

fn laps() {
    let (gateway, page) = serving(&mut bolo("monitor"));
    let mut other = Station::ready(&mut gateway.guest("--bots 1"));
    row("Laps a second, with no browsers", &format!("{:.1}", other.lap_rate(PERIOD)), "");
    let join =
        format!("join {} --headless --bots 1 --link remote", bridge(&page, &[own_origin(&page)]));
    let _players = Vec::from_iter((0..15).map(|_| Station::ready(&mut bolo(&join))));
    other.sees(2, 16);
    row(
        "Laps a second, with 15 players on WebSockets",
        &format!("{:.1}", other.lap_rate(PERIOD)),
        "the same",
    );
}
