//! Who gets into a game through `/play`. These need no browser, and no web client.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::support::station::Station;
use crate::support::web_socket::{self, bridge, own_origin};
use crate::support::{assert_refused, at_home, bolo, http};

fn host(options: &str) -> (Station, String) {
    let mut host = Station::start(&mut bolo(&format!(
        "host --headless --bots 1 --http 127.0.0.1:0 {options}"
    )));
    let page = http::address_of(&mut host);
    (host, page)
}

fn guest(bridge: &str, options: &str) -> Command {
    bolo(&format!("join {bridge} --headless --bots 1 --link remote {options}"))
}

#[test]
fn the_addresses_are_printed_on_lines_of_their_own() {
    let home = tempfile::tempdir().unwrap();
    let mut command = at_home(Command::new(env!("CARGO_BIN_EXE_bolo")), home.path());
    command.args(["monitor", "--no-discovery", "--listen", "127.0.0.1:0", "--http", "127.0.0.1:0"]);
    let mut monitor = command.stdin(Stdio::null()).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(monitor.stdout.take().unwrap()).lines().map(Result::unwrap);
    let line = lines.find(|line| line.contains("Play in a browser"));
    monitor.kill().and_then(|()| monitor.wait()).unwrap();
    assert!(line.unwrap().starts_with("Play in a browser at http://127.0.0.1:"));
}

#[test]
fn a_socket_is_only_for_the_games_own_pages() {
    let (_host, page) = host("--public");
    let status =
        |query, origin: &str| web_socket::open(&page, query, &[("origin", origin.into())]).err();
    assert_eq!(status("", &own_origin(&page).1), None);
    assert_eq!(status("", "http://elsewhere.example"), Some(403));
    assert_eq!(status("?ticket=", "http://127.0.0.1:1"), Some(403));
    assert_eq!(status("?ticket=00112233445566778899aabbccddeeff", "null"), Some(403));
    assert_eq!(web_socket::open(&page, "", &[]).err(), Some(403));
}

#[test]
fn a_caller_through_a_proxy_is_outside_and_gets_only_into_a_public_or_private_game() {
    let through_proxy =
        |page| bridge(page, &[own_origin(page), ("x-forwarded-for", "192.168.1.9".into())]);
    let (open, public, private) = (host(""), host("--public"), host("--password hedgerow"));
    let refusal = |page, options| {
        guest(&through_proxy(page), options).args(["--listen", "127.0.0.1:0"]).output().unwrap()
    };
    assert_refused(&refusal(&open.1, ""), "only from its own networks");
    assert_refused(&refusal(&private.1, ""), "needs a password");
    assert_refused(&refusal(&private.1, "--password hedge"), "wrong password");
    for path in ["/", "/play", "/api/state"] {
        assert_eq!(
            http::ask_with(&open.1, &format!("GET {path}"), "Via: 1.1 proxy\r\n", "").status,
            403
        );
    }
    let near = bridge(&open.1, &[own_origin(&open.1)]);
    for (bridge, options) in [
        (near, ""),
        (through_proxy(&public.1), ""),
        (through_proxy(&private.1), "--password hedgerow"),
    ] {
        Station::ready(&mut guest(&bridge, options)).sees(1, 2);
    }
}

#[test]
#[cfg_attr(feature = "web-client", ignore = "this copy has the web client")]
fn a_copy_with_no_web_client_says_how_to_get_it() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let copy = folder.path().join(format!("usr/bin/bolo{}", std::env::consts::EXE_SUFFIX));
    std::fs::create_dir_all(copy.parent().unwrap()).unwrap();
    std::fs::hard_link(env!("CARGO_BIN_EXE_bolo"), &copy).unwrap();
    let mut command = at_home(Command::new(copy), folder.path());
    command.args(["monitor", "--no-discovery", "--http", "127.0.0.1:0"]);
    let mut monitor = Station::start(&mut command);
    let reply = http::get(&http::address_of(&mut monitor), "/play");
    assert!(reply.status == 404 && reply.text().contains("cargo web"));
}
