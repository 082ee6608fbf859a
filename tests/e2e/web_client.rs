//! The web client in Chromium: in games with native stations, and as a static site.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::{fs, thread};

use bolo_core::map::{Map, Start};
use bolo_core::terrain::Terrain;
use bolo_core::units::{Facing, Square};
use bolo_core::world::World;
use bolo_monitor::web;
use bolo_runtime::{GameHandle, LaunchConfig, StartMode};
use serde_json::{Value, json};

use crate::support::browser::Browser;
use crate::support::desktop::eventually;
use crate::support::station::Station;
use crate::support::web_client::{ENTER, ESCAPE, TAB, WebClient, site};
use crate::support::{bolo, http, printed_by};

const WIDTH: u32 = 800;
const HEIGHT: u32 = 480;

fn tanks(page: &str, query: &str) -> Vec<Value> {
    http::get(page, &format!("/api/state{query}")).json()["tanks"].as_array().unwrap().clone()
}

#[test]
#[ignore = "needs Chromium, ChromeDriver and `cargo web`"]
fn a_private_game_is_played_to_its_end_through_a_reload_and_the_loss_of_a_gateway() {
    let options = "--bots 1 --password hedgerow --http 127.0.0.1:0";
    let mut host =
        Station::start(bolo(&format!("host --headless --console {options}")).stdin(Stdio::piped()));
    let hosts_page = http::address_of(&mut host);
    let mut gateway = Station::start(&mut host.guest(options));
    let page = http::address_of(&mut gateway);
    let token = format!("?token={}", host.heard("listening")[1]["token"].as_str().unwrap());
    let await_seat = || {
        eventually("the browser's tank", || {
            let tanks = tanks(&hosts_page, &token);
            let own = tanks.iter().find(|it| it["name"] == "Zoë" && it["connected"] == true)?;
            Some((own["seat"].clone(), tanks.len()))
        })
    };

    let client = WebClient::start(WIDTH, HEIGHT);
    client.open(&format!("http://{page}/play"));
    client.answer("name", "Zoë");
    client.answer("password", "hedge");
    client.answer("password_refused", "hedgerow");
    client.shows("game");
    let seat = await_seat();
    client.waits_until("localStorage['bolo:/settings.toml']?.includes('Zo') === true");

    client.post("refresh", json!({}));
    client.answer("password", "hedgerow");
    client.shows("game");
    assert_eq!(await_seat(), seat);

    drop(gateway);
    client.next("failure");
    client.next("ready");
    assert_eq!(await_seat(), seat);
    let loaded = client.evaluate("performance.getEntriesByType('resource').map((it) => it.name)");
    assert!(
        loaded.as_array().unwrap().iter().all(|it| it.as_str().unwrap().contains(&page)),
        "{loaded}"
    );

    let theirs = client.next("checkpoint");
    let ours = host.next_where("checkpoint", |it| it["seq"] == theirs["seq"]);
    assert_eq!(ours["digest"], theirs["digest"]);
    writeln!(host.process.0.stdin.as_mut().unwrap(), "end").unwrap();
    client.waits_until("unread.some((it) => it.name === 'results')");
    assert_eq!(host.next("game_over")["digest"], client.next("game_over")["digest"]);
    assert!(host.heard("desync").is_empty() && host.heard("accusation").is_empty());
}

#[test]
#[ignore = "needs Chromium, ChromeDriver and `cargo web`"]
fn two_tabs_are_two_players_and_the_hidden_one_keeps_up_and_a_third_can_watch() {
    let mut monitor = Station::start(&mut bolo("monitor --http 127.0.0.1:0"));
    let page = http::address_of(&mut monitor);
    let client = WebClient::start(WIDTH, HEIGHT);
    client.open(&format!("http://{page}/play"));
    client.answer("name", "Ann");
    client.shows("game");
    client.waits_until("localStorage['bolo:/settings.toml']?.includes('Ann') === true");
    let first = client.new_tab(WIDTH, HEIGHT);
    client.open(&format!("http://{page}/play"));
    client.shows("game");
    monitor.sees(1, 2);
    client.new_tab(WIDTH, HEIGHT);
    client.open(&format!("http://{page}/play?watch"));
    client.shows("game");
    monitor.next_where("status", |it| it["remotes"] == 3 && it["tanks"] == 2);

    let later = monitor.catch_up().next("checkpoint");
    client.switch_to(&first);
    let seen =
        eventually("it", || Some(client.next("checkpoint")).filter(|it| it["seq"] == later["seq"]));
    assert_eq!(seen["digest"], later["digest"]);
}

/// A road that leads north from the only start, through a forest.
fn lane() -> (GameHandle, web::Server) {
    let mut map = Map::default();
    for square in Square::all().filter(|it| (100..156).contains(&it.x) && (60..140).contains(&it.y))
    {
        map.grid.set(square, if square.x == 128 { Terrain::Road } else { Terrain::Forest });
    }
    map.starts = vec![Start::new(Square::new(128, 140), Facing::new(0))];
    let mut config = LaunchConfig::new(StartMode::Host(map));
    (config.listen, config.role) = ("127.0.0.1:0".parse().ok(), bolo_core::role::Role::Monitor);
    let game = bolo_runtime::start(config).unwrap().0;
    let server = web::serve("127.0.0.1:0".parse().unwrap(), game.clone(), None).unwrap();
    (game, server)
}

/// Joins, drives on to the land and stops, and then orders the builder until he has felled a tree.
fn drives_and_builds(client: &WebClient, drive: impl Fn(bool), build: impl Fn()) {
    let (game, server) = lane();
    let page = server.address().to_string();
    client.open(&server.play_url());
    client.answer("name", "Ann");
    client.shows("game");
    let y = || tanks(&page, "")[0]["position"]["y"].as_f64();
    eventually("the tank", y);
    drive(true);
    eventually("the road", || y().filter(|&y| y < 137.0));
    drive(false);
    eventually("a tree", || {
        build();
        client.next("checkpoint");
        game.world(World::tally).filter(|it| it.trees_harvested > 0)
    });
    game.leave();
}

fn drive_by_keys(client: &WebClient, is_driving: bool) {
    client.set_key("w", is_driving);
    client.set_key("s", !is_driving);
}

#[test]
#[ignore = "needs Chromium, ChromeDriver and `cargo web`"]
fn keys_drive_and_build() {
    let client = WebClient::start(WIDTH, HEIGHT);
    let drive = |is_driving: bool| {
        drive_by_keys(&client, is_driving);
        // The gunsight sweeps over the forest.
        client.set_key("d", !is_driving);
    };
    drives_and_builds(&client, drive, || client.press("b"));
}

#[test]
#[ignore = "needs Chromium, ChromeDriver and `cargo web`"]
fn the_mouse_drives_by_a_button_that_is_bound_and_builds() {
    let client = WebClient::start(WIDTH, HEIGHT);
    let settings = "0:version = 2\n[keys]\naccelerate = [\"Mouse Right\"]\n";
    let source = format!("localStorage['bolo:/settings.toml'] ??= {}", json!(settings));
    client.devtools("Page.addScriptToEvaluateOnNewDocument", json!({"source": source}));
    let beside = (WIDTH / 2 + 70, HEIGHT / 2);
    let drive = |is_driving: bool| {
        client.set_button("right", beside, is_driving);
        client.set_key("s", !is_driving);
    };
    drives_and_builds(&client, drive, || client.click(beside));
}

#[test]
#[ignore = "needs Chromium, ChromeDriver and `cargo web`"]
fn touch_drives_and_builds() {
    let client = WebClient::start(WIDTH, HEIGHT);
    client.become_phone(640, 360);
    let drive = |is_driving| {
        if is_driving {
            client.touch("touchStart", &[(200, 280)]);
            client.touch("touchMove", &[(200, 210)]);
        } else {
            client.touch("touchEnd", &[]);
        }
    };
    drives_and_builds(&client, drive, || client.tap((390, 180)));
}

/// Serves the site, and the files of `folder` beside it, under a sub-path. Gives the site's address.
fn static_site(folder: &Path) -> String {
    let (listener, roots) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), [site(), folder.to_owned()]);
    let url = format!("http://{}/games/bolo/", listener.local_addr().unwrap());
    let serve = move |mut stream: std::net::TcpStream| {
        let lines =
            BufReader::new(&stream).lines().map_while(Result::ok).take_while(|it| !it.is_empty());
        let request = lines.collect::<Vec<_>>().concat();
        let path = request.split([' ', '?']).nth(1)?.strip_prefix("/games/bolo/")?;
        let path = if path.is_empty() { "index.html" } else { path };
        let body = roots.iter().find_map(|root| fs::read(root.join(path)).ok());
        let kind = match path.rsplit('.').next()? {
            "js" => "text/javascript",
            "wasm" => "application/wasm",
            "css" => "text/css",
            _ => "text/html",
        };
        let (status, body) = (if body.is_some() { 200 } else { 404 }, body.unwrap_or_default());
        let head = format!(
            "HTTP/1.0 {status} \r\nContent-Type: {kind}\r\nContent-Length: {}\r\n\r\n",
            body.len()
        );
        stream.write_all(&[head.as_bytes(), &body].concat()).ok()
    };
    thread::spawn(move || {
        for (stream, serve) in
            listener.incoming().map_while(Result::ok).zip(std::iter::repeat(serve))
        {
            thread::spawn(move || serve(stream));
        }
    });
    url
}

/// Presses the title's button that is so many after the first.
fn choose(client: &WebClient, place: usize) {
    client.shows("title");
    client.next("focus");
    for _ in 0..place {
        client.press(TAB);
        client.next("focus");
    }
    client.press(ENTER);
}

fn download(folder: &Path, name: &str) -> PathBuf {
    // Chromium makes an empty file, and then moves the download over it.
    eventually(name, || {
        Some(folder.join(name)).filter(|it| it.metadata().is_ok_and(|it| it.len() > 0))
    })
}

#[test]
#[ignore = "needs Chromium, ChromeDriver and `cargo web`"]
fn a_static_site_has_the_tutorial_bots_missions_replays_and_the_editor() {
    let folder = tempfile::tempdir().unwrap();
    printed_by(
        bolo("match --bots 2 --seed 1 --time-limit 3s --record")
            .arg(folder.path().join("a.bolorec")),
    );
    let (url, client) = (static_site(folder.path()), WebClient::start(WIDTH, HEIGHT));
    client.devtools(
        "Browser.setDownloadBehavior",
        json!({"behavior": "allow", "downloadPath": folder.path()}),
    );

    client.open(&url);
    choose(&client, 0);
    client.shows("game");

    client.open(&url);
    choose(&client, 1);
    client.shows("play");
    client.next("focus");
    client.press(ENTER);
    client.next("checkpoint");
    client.press(ESCAPE);
    client.shows("menu");

    client.open(&url);
    choose(&client, 2);
    client.shows("missions");
    client.next("focus");
    client.press(ENTER);
    client.shows("game");

    client.open(&format!("{url}?replay=a.bolorec"));
    client.shows("replay_end");
    client.open(&format!("{url}?replay=gone.bolorec"));
    client.waits_until("$('#notice').innerText.includes('404')");
    client.open(&url);
    choose(&client, 3);
    client.shows("replays");
    client.next("focus");
    client.press(ENTER);
    client.upload(&folder.path().join("a.bolorec"));
    client.shows("replay");

    client.open(&url);
    choose(&client, 4);
    client.shows("editor");
    let original = include_bytes!("../../maps/saltgate.map");
    let drop = format!(
        "((data) => (data.items.add(new File([new Uint8Array({original:?})], 'mine.map')), \
         dispatchEvent(new DragEvent('drop', {{dataTransfer: data}}))))(new DataTransfer())"
    );
    client.evaluate(&drop);
    client.waits_until("localStorage['bolo:/editor/recent.txt']?.includes('mine.map') === true");
    client.press_with_control("s");
    assert_eq!(fs::read(download(folder.path(), "mine.map")).unwrap(), original);
}

#[test]
#[ignore = "needs Chromium, ChromeDriver and `cargo web`"]
fn a_browser_with_no_webgl_is_told_so() {
    let browser = Browser::with_flags("--disable-gpu --disable-3d-apis");
    browser.post("url", json!({"url": static_site(&site())}));
    browser.waits_until("$('#notice').innerText.includes('no WebGL')");
}
