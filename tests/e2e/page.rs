//! The monitor's web page: what it answers, what it keeps to itself, and how a browser shows it.

use std::net::TcpListener;
use std::thread;
use std::time::Duration;

use crate::support::browser::Browser;
use crate::support::desktop::eventually;
use crate::support::station::Station;
use crate::support::{bolo, http};
use bolo_core::input::{Audience, Command, Input};
use bolo_core::map::{Map, Start};
use bolo_core::scene::Scene;
use bolo_core::terrain::{Cell, Terrain};
use bolo_core::text::{Message, Name};
use bolo_core::units::{Facing, Square};
use bolo_monitor::web;
use bolo_runtime::{GameHandle, LaunchConfig, StartMode};
use serde_json::{Value, json};

const NAME: &str = "<script>";
const ANY_PORT: &str = "127.0.0.1:0";

/// Hosts a game that monitors may join, with a player whose keys the test holds.
fn host(map: Map, adjust: impl FnOnce(&mut LaunchConfig)) -> GameHandle {
    let mut plan = LaunchConfig::new(StartMode::Host(map));
    (plan.player, plan.listen) = (Some(Name::new(NAME)), ANY_PORT.parse().ok());
    plan.options.monitors = true;
    adjust(&mut plan);
    let game = bolo_runtime::start(plan).unwrap().0;
    play_until(&game, Input::default(), "a tank", |scene| scene.me.is_some());
    game
}

/// A monitor of that game, and the address of its page.
fn monitor(game: &GameHandle, page: &str) -> (Station, String) {
    let command = format!("monitor {} --http {page}", game.address().unwrap());
    let mut monitor = Station::start(&mut bolo(&command));
    let page = http::address_of(&mut monitor);
    (monitor, page)
}

#[track_caller]
fn play_until(
    game: &GameHandle,
    input: Input,
    what: &str,
    mut is_done: impl FnMut(&Scene) -> bool,
) {
    eventually(what, || {
        thread::sleep(Duration::from_millis(20));
        is_done(&game.frame(input)).then_some(())
    });
}

fn say(game: &GameHandle, audience: Audience, text: &str) {
    game.command(Command::Say(audience, Message::new(text)));
}

fn state(page: &str) -> Value {
    http::get(page, "/api/state").json()
}

/// A forest just north of the only start, with a mine of the map's own in its far corner.
fn wood() -> Map {
    let mut map = Map::default();
    for square in
        Square::all().filter(|it| (100..120).contains(&it.x.max(it.y)) && it.x.min(it.y) >= 100)
    {
        map.grid.set(square, Terrain::Forest);
    }
    map.grid.set(Square::new(100, 100), Cell::new(Terrain::Grass).with_mine(true));
    map.starts = vec![Start::new(Square::new(110, 120), Facing::new(0))];
    map
}

/// The letters of the squares that a browser is told are mined.
fn mines_shown(page: &str) -> String {
    let mut events = http::get(page, "/events");
    let told = format!("{}{}", events.event("terrain"), events.event("changes"));
    told.chars().filter(char::is_ascii_uppercase).collect()
}

#[test]
fn hidden_mines_hidden_tanks_and_private_chat_stay_hidden() {
    let game = host(wood(), |plan| plan.options.hidden_mines = true);
    let (_monitor, page) = monitor(&game, ANY_PORT);
    // The player's own station knows every secret, and must keep them too.
    let own_server = web::serve(ANY_PORT.parse().unwrap(), game.clone(), None).unwrap();
    let pages = [page, own_server.address().to_string()];
    let all_show = |holds: fn(&Value) -> bool| pages.iter().all(|page| holds(&state(page)));
    let mut input = Input::default();
    play_until(&game, input, "the tank", |_| {
        all_show(|it| it["tanks"][0]["position"]["x"] == 110.5)
    });

    input.accelerate = true;
    play_until(&game, input, "cover", |_| all_show(|it| it["tanks"][0]["position"].is_null()));
    (input.accelerate, input.brake, input.drop_mine) = (false, true, true);
    play_until(&game, input, "a mine", |scene| {
        (100..120).any(|y| scene.known_map.has_mine(Square::new(110, y)))
    });
    say(&game, Audience::Allies, "secret");
    say(&game, Audience::Nearby, "secret");
    say(&game, Audience::Everyone, "hello");
    play_until(&game, input, "the chat", |_| {
        all_show(|it| it["news"].to_string().contains("hello"))
    });

    for page in &pages {
        let (state, mut events) = (state(page), http::get(page, "/events"));
        assert_eq!(state["tanks"][0]["alive"], true);
        assert!(!format!("{state}{}", events.event("wire")).contains("secret"));
        assert_eq!(events.event("motion")["tanks"], json!([]));
        assert_eq!(mines_shown(page), "");
    }
}

#[test]
fn it_tells_of_the_game_and_the_ring_and_takes_no_orders() {
    let game = host(wood(), |plan| plan.options.hidden_mines = false);
    let (mut monitor, page) = monitor(&game, ANY_PORT);
    monitor.sees(2, 1);
    let state =
        eventually("a lap", || Some(state(&page)).filter(|it| it["stations"][1].is_object()));
    assert_eq!((&state["phase"], &state["tanks"][0]["name"]), (&json!("playing"), &json!(NAME)));
    assert_eq!(state["stations"][0], json!({"name": NAME, "role": "player", "here": false}));
    assert_eq!(state["onlookers"][0]["role"], "monitor");
    assert_eq!(mines_shown(&page), "G");
    assert_documented(&state);

    let metrics = http::get(&page, "/metrics").text();
    assert!(metrics.contains("\nbolo_stations 2\n"), "{metrics}");
    assert!(metrics.contains("\nbolo_player_kills{seat=\"0\",name=\"<script>\"} 0\n"), "{metrics}");
    assert!(http::get(&page, "/").headers.contains("content-security-policy: default-src 'none'"));
    assert_eq!(http::ask(&page, "POST /api/state", "").status, 405);
    assert_eq!(http::get(&page, "/../Cargo.toml").status, 404);
}

fn assert_documented(value: &Value) {
    for (field, inner) in value.as_object().into_iter().flatten() {
        let is_documented = include_str!("../../docs/web-page.md").contains(&format!("`{field}`"));
        assert!(is_documented, "`{field}` is not in the manual");
        assert_documented(inner);
    }
    value.as_array().into_iter().flatten().for_each(assert_documented);
}

#[test]
fn it_answers_before_the_world_has_come_and_when_it_is_full() {
    let silent = TcpListener::bind(ANY_PORT).unwrap();
    let mut plan = LaunchConfig::new(StartMode::Join(vec![silent.local_addr().unwrap()]));
    plan.listen = ANY_PORT.parse().ok();
    let game = bolo_runtime::start(plan).unwrap().0;
    let server = web::serve(ANY_PORT.parse().unwrap(), game.clone(), None).unwrap();
    let page = server.address().to_string();

    let browsers: Vec<_> = (0..400).map(|_| http::get(&page, "/events")).collect();
    assert!(browsers.iter().all(|browser| browser.status == 200));
    assert_eq!(http::get(&page, "/events").status, 503);
    let early = state(&page);
    assert_eq!(
        [&early["ready"], &early["tanks"], &early["stations"]],
        [&json!(false), &json!([]), &json!([])]
    );
    assert!(http::get(&page, "/metrics").text().contains("\nbolo_ready 0\n"));
    drop(browsers);
    eventually("their places to be free", || (state(&page)["browsers"] == 0).then_some(()));

    let refusal = web::serve(server.address(), game.clone(), None).err().unwrap();
    assert!(format!("{refusal:#}").contains("in use"), "{refusal:#}");
    game.leave();
}

/// How many colours the map has. Open sea has one.
const COLOURS: &str = "new Set(new Uint32Array($('#map').getContext('2d')
    .getImageData(0, 0, $('#map').width, $('#map').height).data.buffer)).size";

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_browser_shows_the_game_at_any_width_and_follows_it() {
    let island = Map::read(include_bytes!("../../maps/kestrel-island.map")).unwrap();
    let game =
        host(island, |plan| (plan.bots, plan.options.map_name) = (7, Name::new("Kestrel Island")));
    let (first_monitor, page) = monitor(&game, ANY_PORT);
    let browser = Browser::start();
    browser.resize(1280, 800, false);
    browser.post("url", json!({"url": format!("http://{page}/")}));
    let shows = |id: &str, text: &str| {
        browser.waits_until(&format!("$('#{id}').textContent.includes({})", json!(text)));
    };
    let markup = "<img src=x onerror=alert(1)>";
    say(&game, Audience::Everyone, markup);
    drop(Station::ready(&mut bolo(&format!(
        "join {} --headless --bots 1",
        game.address().unwrap()
    ))));
    for (id, text) in
        [("scores", NAME), ("stations", NAME), ("news", markup), ("failures", "mended")]
    {
        shows(id, text);
    }
    assert_eq!(browser.evaluate("document.querySelectorAll('main script, main img').length"), 0);
    browser.waits_until(&format!("{COLOURS} > 500"));
    browser.photograph("desktop");

    browser.evaluate("$('[data-seat=\"1\"]').click()");
    browser.waits_until("$('[aria-pressed=true]')?.dataset.seat === '1'");
    browser.photograph("following");
    browser.resize(360, 740, true);
    browser.waits_until("$('#map').width === 720 && document.documentElement.scrollWidth === 360");
    // Dragging the map lets the tank go.
    let finger = json!({"type": "pointer", "id": "finger", "parameters": {"pointerType": "touch"}, "actions": [
        {"type": "pointerMove", "x": 100, "y": 200}, {"type": "pointerDown", "button": 0},
        {"type": "pointerMove", "x": 160, "y": 240, "duration": 50}, {"type": "pointerUp", "button": 0},
    ]});
    browser.post("actions", json!({"actions": [finger]}));
    browser.waits_until("$('[aria-pressed=true]') === null");
    browser.evaluate("$('#fit').click()");
    browser.photograph("phone");
    browser.evaluate("$('#failures').scrollIntoView()");
    browser.photograph("phone-scrolled");
    assert_eq!(browser.complaints(), json!([]));

    drop(first_monitor);
    game.leave();
    shows("link", "Reconnecting");
    let mut sea = wood();
    sea.grid = Default::default();
    let next = host(sea, |plan| plan.options.map_name = Name::new("Open Sea"));
    let _monitor = monitor(&next, &page);
    shows("link", "Live");
    shows("map-name", "Open Sea");
    // Nothing of the island is left in the middle of the map.
    let middle = "$('#map').getContext('2d').getImageData(360, 300, 1, 1).data.join()";
    browser.waits_until(&format!("{middle} === '23,69,114,255'"));
}
