//! The monitor's web page: what it answers, what it keeps to itself, and how a browser shows it.

use std::net::TcpListener;
use std::thread;
use std::time::{Duration, SystemTime};

use crate::support::browser::Browser;
use crate::support::desktop::eventually;
use crate::support::station::Station;
use crate::support::{bolo, http};
use bolo_core::ids::{SeatId, TeamId};
use bolo_core::input::{Audience, Command, Input};
use bolo_core::map::{Map, Start};
use bolo_core::scene::Scene;
use bolo_core::session::HostAction;
use bolo_core::terrain::{Cell, Terrain};
use bolo_core::text::{Message, Name};
use bolo_core::units::{Facing, Square};
use bolo_monitor::web;
use bolo_runtime::{GameHandle, LaunchConfig, Password, StartMode};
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
        let is_documented =
            include_str!("../../docs/reference/web-page.md").contains(&format!("`{field}`"));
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

/// Waits for a part of the state, given as a JSON pointer, to be there and not null.
#[track_caller]
fn await_field(page: &str, pointer: &str) -> Value {
    eventually(pointer, || state(page).pointer(pointer).filter(|it| !it.is_null()).cloned())
}

fn is_recent(unix_time: &Value) -> bool {
    let time = SystemTime::UNIX_EPOCH + Duration::from_secs(unix_time.as_u64().unwrap());
    time.elapsed().is_ok_and(|age| age < Duration::from_secs(120))
}

fn request(game: &GameHandle, action: HostAction) {
    game.session_mut(|session| session.request(action)).unwrap();
}

fn start_next_round(game: &GameHandle, map: &Map) {
    let options = game.world(|world| world.options().clone()).unwrap();
    game.session_mut(|session| session.propose_round(map, options));
    eventually("the next round", || game.summary().filter(|it| !it.is_over));
    play_until(game, Input::default(), "a seat in it", |scene| scene.me.is_some());
}

#[test]
fn the_log_names_who_was_lost_until_they_are_back_and_outlives_a_restart() {
    let folder = tempfile::tempdir().unwrap();
    let start_monitor = || {
        let mut command = bolo(&format!("monitor --http {ANY_PORT} --state"));
        let mut monitor = Station::start(command.arg(folder.path().join("state")));
        let page = http::address_of(&mut monitor);
        (monitor, page)
    };
    let join = |monitor: &Station, name: &str, link: &str| {
        let mut command = monitor.guest(&format!("--bots 1 --name {name} --link {link} --profile"));
        Station::ready(command.arg(folder.path().join(name)))
    };
    let (mut monitor, page) = start_monitor();
    let (near, far) = (join(&monitor, "Near", "ring"), join(&monitor, "Far", "remote"));
    await_field(&page, "/tanks/1");
    eventually("both names", || {
        let state = state(&page);
        (state["stations"][0]["name"] == "Near" && state["remotes"][0]["name"] == "Far")
            .then_some(())
    });

    drop(near);
    await_field(&page, "/ring/failures/0/lasted_ms");
    drop(far);
    await_field(&page, "/ring/failures/1");
    let log = state(&page)["ring"]["failures"].clone();
    assert_documented(&log);
    assert_eq!(log.as_array().unwrap().len(), 2, "{log}");
    for (index, name, stopped_ring) in [(0, "Near", true), (1, "Far", false)] {
        assert_eq!(log[index]["lost"], json!([{"name": name, "back_unix_time": null}]));
        assert_eq!(log[index]["stopped_ring"], stopped_ring);
    }

    monitor.process.signal("TERM");
    monitor.finish();
    let (monitor, page) = start_monitor();
    assert_eq!(state(&page)["ring"]["failures"], log);
    let _near = join(&monitor, "Near", "ring");
    assert!(is_recent(&await_field(&page, "/ring/failures/0/lost/0/back_unix_time")));
    assert_eq!(state(&page)["ring"]["failures"][1], log[1]);
}

#[cfg(target_os = "linux")]
#[test]
fn on_cables_there_is_no_way_in_and_the_log_says_where_they_broke() {
    let mut cable = crate::support::cable::Cable::start(2, 115_200, "");
    let mut monitor = Station::alone(&mut cable.station(1, &format!("monitor --http {ANY_PORT}")));
    let page = monitor.next("listening")["http"].as_str().unwrap().to_owned();
    let _guest = Station::alone(&mut cable.station(2, "join --bots 1 --name Attic"));
    await_field(&page, "/tanks/0");
    assert_eq!(state(&page).get("join"), Some(&Value::Null));
    cable.order("cut 2");
    eventually("the names at the cable's ends", || {
        let log = state(&page)["ring"]["failures"].to_string();
        log.contains("broken between Attic and this station").then_some(())
    });
}

#[test]
fn the_last_result_stays_through_the_next_game_and_a_restart() {
    let game = host(wood(), |_| ());
    let folder = tempfile::tempdir().unwrap();
    let start_monitor = || {
        let command = format!("monitor {} --http {ANY_PORT} --state", game.address().unwrap());
        let mut monitor = Station::start(bolo(&command).arg(folder.path().join("state")));
        let page = http::address_of(&mut monitor);
        (monitor, page)
    };
    let (mut monitor, page) = start_monitor();
    say(&game, Audience::Everyone, "hello");
    monitor.next("state_saved");
    request(&game, HostAction::EndRound);
    monitor.next("game_over");
    let result = await_field(&page, "/last_result");
    start_next_round(&game, &wood());
    eventually("the next game", || (state(&page)["phase"] == "playing").then_some(()));
    assert_eq!(state(&page)["last_result"], result);
    assert_eq!(result["sides"][0]["players"], json!([NAME]));
    assert!(is_recent(&result["unix_time"]) && is_recent(&state(&page)["news"][0]["unix_time"]));
    assert_documented(&state(&page));

    monitor.process.signal("TERM");
    monitor.finish();
    let (_monitor, page) = start_monitor();
    assert_eq!(state(&page)["last_result"], result);
}

/// Serves the page from the game's own station, and opens it at a desktop's size.
fn visit(browser: &Browser, game: &GameHandle) -> web::Server {
    let token = game.has_password().then(|| web::Token::random().unwrap());
    let server = web::serve(ANY_PORT.parse().unwrap(), game.clone(), token).unwrap();
    browser.resize(1280, 800, false);
    browser.post("url", json!({"url": server.url()}));
    server
}

#[track_caller]
fn await_text(browser: &Browser, selector: &str, text: &str) {
    let element = format!("$({})", json!(selector));
    browser.waits_until(&format!(
        "{element}?.checkVisibility() && {element}.textContent.includes({})",
        json!(text)
    ));
}

/// Presses the mouse on the middle of an element, moves it east, and lets go.
fn click(browser: &Browser, selector: &str, slip_pixels: i32) {
    let origin = browser.evaluate(&format!("$({})", json!(selector)));
    let mouse = json!({"type": "pointer", "id": "mouse", "actions": [
        {"type": "pointerMove", "origin": origin, "x": 0, "y": 0}, {"type": "pointerDown", "button": 0},
        {"type": "pointerMove", "origin": "pointer", "x": slip_pixels, "y": 0}, {"type": "pointerUp", "button": 0},
    ]});
    browser.post("actions", json!({"actions": [mouse]}));
    let frame = "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))";
    browser.post("execute/async", json!({"script": frame, "args": []}));
}

fn island() -> Map {
    Map::read(include_bytes!("../../maps/kestrel-island.map")).unwrap()
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_browser_is_shown_the_ways_in_if_there_are_any() {
    let game = host(island(), |plan| plan.password = Password::new("hedgerow").ok());
    let browser = Browser::start();
    let server = visit(&browser, &game);
    let command = format!("bolo join {} --password", game.address().unwrap());
    await_text(&browser, "#join-command", &command);
    await_text(&browser, "#join-note", "password");
    await_text(&browser, "#watch", "Watch");
    let links = "[...$('#ways-in').children].map((it) => it.getAttribute('href'))";
    assert_eq!(browser.evaluate(links), json!(["play", "play?watch"]));
    browser.photograph("private");
    request(&game, HostAction::Admit { spectators: false, monitors: false });
    browser.waits_until("!$('#watch').checkVisibility() && $('#play').checkVisibility()");
    drop(server);
    game.leave();

    let local = bolo_runtime::start(LaunchConfig::new(StartMode::Local(island()))).unwrap().0;
    let _server = visit(&browser, &local);
    await_text(&browser, "#join-note", "Nobody can join");
    assert_eq!(
        browser.evaluate("$('#play').checkVisibility() || $('code').checkVisibility()"),
        false
    );
    local.leave();
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_browser_shows_teams_whole_names_and_the_last_result() {
    const LONG: &str = "Christopher Wolfenbüttel";
    const RIGHT_TO_LEFT: [&str; 2] = ["שרה", "ليلى"];
    let game = host(island(), |plan| {
        (plan.player, plan.bots) = (Some(Name::new(LONG)), 2);
        (plan.options.lobby, plan.options.map_name) = (true, Name::new("Kestrel Island"));
    });
    let _guests = RIGHT_TO_LEFT.map(|name| {
        let mut plan = LaunchConfig::new(StartMode::Join(vec![game.address().unwrap()]));
        (plan.player, plan.listen) = (Some(Name::new(name)), ANY_PORT.parse().ok());
        let guest = bolo_runtime::start(plan).unwrap().0;
        play_until(&guest, Input::default(), "a seat", |scene| scene.me.is_some());
        guest
    });
    for seat in SeatId::all().take(5) {
        game.command(Command::SetTeam(seat, TeamId::new(u8::from(seat.index() >= 3))));
    }
    let browser = Browser::start();
    let _server = visit(&browser, &game);
    browser.resize(360, 740, true);
    browser.waits_until("document.querySelectorAll('.member').length === 5");
    let totals = "[...document.querySelectorAll('.total')].map((it) => it.innerText)";
    assert_eq!(browser.evaluate(totals), json!(["Green\t0\t0\t0\t0", "Red\t0\t0\t0\t0"]));
    let is_cut = "[...document.querySelectorAll('#scores td *')].some((it) => it.scrollWidth > it.clientWidth)";
    assert_eq!(browser.evaluate(is_cut), false);
    await_text(&browser, "#scores", LONG);

    // The first winner must be to the left of the second, as the English around them is read.
    let show_winners = format!(
        "import('./panels.js').then((it) => {{
            it.showClock({{phase: 'over', seconds_left: null, seconds_played: 0, winners: {}}});
            const [first, second] = [...$('#banner').children].map((it) => it.offsetLeft);
            return first < second;
        }})",
        json!([RIGHT_TO_LEFT[0], RIGHT_TO_LEFT[1], "Al"])
    );
    assert_eq!(browser.evaluate(&show_winners), true);
    browser.photograph("phone-teams");

    game.command(Command::Begin);
    eventually("play", || game.world(|it| it.played()).filter(|it| it.as_secs() >= 1));
    request(&game, HostAction::EndRound);
    await_text(&browser, "#result", "Red");
    start_next_round(&game, &island());
    say(&game, Audience::Everyone, "Again?");
    await_text(&browser, "#news", "Again?");
    await_text(&browser, "#news time", ":");
    await_text(&browser, "#result", "on Kestrel Island");
    browser.evaluate("$('#shares').scrollIntoView({block: 'center'}), scrollBy(0, 290)");
    browser.photograph("phone-result");
    browser.resize(1280, 800, false);
    browser.photograph("teams");
    assert_eq!(browser.complaints(), json!([]));
    game.leave();
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_browser_follows_a_player_and_not_a_seat() {
    let game = host(island(), |_| ());
    let folder = tempfile::tempdir().unwrap();
    let join = |profile: &str| {
        let command = format!("join {} --headless --bots 1 --profile", game.address().unwrap());
        Station::ready(bolo(&command).arg(folder.path().join(profile)))
    };
    let mut leaver = join("leaver");
    let browser = Browser::start();
    let _server = visit(&browser, &game);
    // Notes the scale at which each frame is drawn.
    browser.evaluate(
        "import('./camera.js').then(({Camera: {prototype}}) => {
            const {aim} = prototype;
            prototype.aim = function (...all) { const view = aim.apply(this, all); window.scale = this.scale; return view; };
        })",
    );
    let follow = || {
        await_text(&browser, "[data-seat='1']", "Rivetbot");
        browser.evaluate("$('[data-seat=\"1\"]').focus(), $('[data-seat=\"1\"]').click()");
    };
    follow();
    await_text(&browser, "#following", "Following Rivetbot");
    browser.waits_until("window.scale === 28");
    let key = json!({"type": "key", "id": "keys", "actions": [
        {"type": "keyDown", "value": "+"}, {"type": "keyUp", "value": "+"},
    ]});
    browser.post("actions", json!({"actions": [key]}));
    browser.waits_until("window.scale === 42");
    click(&browser, "#map", 2);
    assert_eq!(browser.evaluate("$('[aria-pressed=true]')?.dataset.seat"), "1");

    leaver.process.signal("TERM");
    leaver.finish();
    await_text(&browser, "#following", "Rivetbot has left the game");
    let next = join("next");
    await_text(&browser, "[data-seat='1']", "Rivetbot");
    assert_eq!(browser.evaluate("$('[aria-pressed=true]') === null && window.scale < 20"), true);

    drop(next);
    await_text(&browser, "[data-seat='1']", "away");
    follow();
    await_text(&browser, "#following", "Rivetbot is away");
    assert_eq!(browser.evaluate("window.scale < 20"), true);
    browser.photograph("following-away");
    let _back = join("next");
    browser.waits_until("window.scale === 28");
    await_text(&browser, "#failures", "Rivetbot came back at");
    click(&browser, "#map", 40);
    assert_eq!(browser.evaluate("$('[aria-pressed=true]')"), Value::Null);
    assert_eq!(browser.complaints(), json!([]));
    game.leave();
}

/// How many colours the map has. Open sea has one.
const COLOURS: &str = "new Set(new Uint32Array($('#map').getContext('2d')
    .getImageData(0, 0, $('#map').width, $('#map').height).data.buffer)).size";

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_browser_shows_the_game_at_any_width_and_follows_it() {
    let game = host(island(), |plan| {
        (plan.bots, plan.options.map_name) = (7, Name::new("Kestrel Island"))
    });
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
        [("scores", NAME), ("stations", NAME), ("news", markup), ("failures", "has not come back")]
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
    browser.photograph("phone-following");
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
    for id in ["link", "phase"] {
        let is_in_view =
            format!("$('#{id}').checkVisibility() && $('#{id}').getBoundingClientRect().top >= 0");
        assert_eq!(browser.evaluate(&format!("scrollY > 100 && {is_in_view}")), true, "{id}");
    }
    browser.photograph("phone-reconnecting");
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
