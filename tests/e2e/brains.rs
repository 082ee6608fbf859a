//! `--brain`, with the example and with shell scripts that behave and misbehave.

use std::fs;
use std::process::{Command, Stdio};

use crate::support::station::{Station, play_as_one};
use crate::support::{assert_refused, bolo, printed_by};
use serde_json::Value;
use tempfile::TempDir;

/// `next` waits for an observation, `reply` answers it with more fields, and `behave` does both
/// for ever. `$dir` is a folder to write in.
const PRELUDE: &str = r#"dir=$(dirname "$0")
next() {
    while read -r line; do
        case $line in '{"type":"observation"'*)
            turn=${line#*\"turn\":}; turn=${turn%%,*}; return;;
        esac
    done
    exit
}
reply() { echo "{\"turn\":$turn$1}"; }
behave() { while next; do reply "$1"; done; }
"#;
const FIRE: &str = r#"behave ',"fire":true'"#;

struct Script(TempDir);

impl Script {
    fn new(body: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("my brain.sh"), format!("{PRELUDE}{body}\n")).unwrap();
        Self(folder)
    }

    fn seated_in(&self, mut command: Command) -> Command {
        command.arg("--brain").arg(format!("sh '{}/my brain.sh'", self.0.path().display()));
        command
    }

    fn wrote(&self, file: &str) -> String {
        fs::read_to_string(self.0.path().join(file)).unwrap()
    }
}

fn events(printed: &str, kind: &str) -> Vec<Value> {
    let events = printed.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    events.filter(|event| event["event"] == kind).collect()
}

fn causes<'a>(reports: impl IntoIterator<Item = &'a Value>) -> Vec<&'a str> {
    reports.into_iter().map(|report| report["cause"].as_str().unwrap()).collect()
}

fn stop(station: &mut Station) {
    station.process.signal("TERM");
    station.finish();
}

/// In a match and in a live game, it is reported once, for this cause, and the game goes on.
/// Gives the live game's report. A brain that is only `slow` is not given long.
#[track_caller]
fn is_reported(body: &str, cause: &str) -> Value {
    let script = Script::new(body);
    let timeout = if cause == "slow" { "100ms" } else { "2s" };
    let options = format!("--bots 1 --brain-timeout {timeout}");
    let arguments = format!("match --json --seed 1 --time-limit 10s {options}");
    let output = script.seated_in(bolo(&arguments)).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let (printed, words) = (String::from_utf8(output.stdout).unwrap(), output.stderr);
    assert_eq!(causes(&events(&printed, "brain")), [cause]);
    assert_eq!(events(&printed, "game_over").len(), 1);
    let words = String::from_utf8(words).unwrap();
    assert_eq!(words.matches("so its tank is idle").count(), 1, "{words}");
    assert!(!words.contains('\u{1b}'), "{words}");

    let mut live = script.seated_in(bolo(&format!("play --headless {options}")));
    let mut station = Station::alone(live.stderr(Stdio::null()));
    let report = station.next("brain");
    station.sees(1, 2);
    station.next("checkpoint");
    stop(&mut station);
    assert_eq!(causes(station.heard("brain")), [cause]);
    assert_eq!(report["name"], "Brain 1");
    report
}

#[test]
fn a_brain_that_is_silent_slow_or_deaf_is_reported() {
    is_reported("cat >/dev/null; :", "slow");
    is_reported("while next; do sleep 0.5; reply; done", "slow");
    is_reported("sleep 100", "slow");
}

#[test]
fn a_crash_is_reported_with_its_status() {
    let report = is_reported("next; reply; next; exit 3", "exited");
    assert!(report["reason"].as_str().unwrap().contains('3'), "{report}");
}

#[test]
fn nonsense_is_quoted_without_its_control_characters() {
    let report = is_reported(r"while next; do printf 'oh\033[2J no\n'; done", "nonsense");
    assert_eq!(report["text"], "oh[2J no");
}

#[test]
fn a_flood_is_reported_once() {
    is_reported("yes", "nonsense");
    is_reported(r#"next; yes '{"turn":1}'"#, "out_of_turn");
}

#[test]
fn an_endless_line_is_cut_short() {
    let report = is_reported(r"yes | tr -d '\n'", "long_line");
    assert_eq!(report["text"], "y".repeat(120));
}

#[test]
fn a_tank_is_idle_until_its_brain_mends_its_ways() {
    let shots = |body: &str| {
        let arguments = "match --json --bots 0 --seed 1 --time-limit 4s --brain-timeout 20s";
        let printed = printed_by(&mut Script::new(body).seated_in(bolo(arguments)));
        let shots = events(&printed, "game_over")[0]["tally"]["shots"].as_u64().unwrap();
        (shots, causes(&events(&printed, "brain")).join(" "))
    };
    let (all, none) = shots(FIRE);
    assert_eq!((all > 10, &*none), (true, ""));
    let lapse = r#"next; reply ',"fire":true'; while next; do echo oops; done"#;
    assert_eq!(shots(lapse), (1, "nonsense".to_owned()));
    let (some, reports) =
        shots(&format!("while next; [ $turn -lt 50 ]; do echo oops; done; reply; {FIRE}"));
    assert!(0 < some && some < all, "{some} of {all}");
    assert_eq!(reports, "nonsense recovered");
}

#[test]
fn brains_play_on_a_ring_that_a_bad_one_does_not_disturb() {
    let (late, deaf) = (Script::new("next; next; reply; behave"), Script::new("sleep 100"));
    let mut host = Station::ready(&mut late.seated_in(bolo("host --headless")));
    let mut guest = Station::ready(&mut deaf.seated_in(host.guest("--brain-timeout 100ms")));
    assert_eq!(guest.next("brain")["cause"], "slow");
    host.next_where("brain", |report| report["cause"] == "recovered");
    let mut stations = [host, guest];
    play_as_one(&mut stations, 2);
    assert!(stations.iter().all(|station| station.heard("failure").is_empty()));
    stations.iter_mut().for_each(stop);
}

#[test]
fn a_brain_plays_at_a_remote() {
    let script = Script::new(FIRE);
    let mut host = Station::ready(&mut bolo("host --headless --bots 1 --time-limit 8s"));
    let mut remote = Station::ready(&mut script.seated_in(host.guest("--link remote")));
    let ends = [&mut host, &mut remote].map(|station| station.next("game_over"));
    assert!(
        ends[0]["digest"] == ends[1]["digest"] && ends[0]["tally"]["shots"].as_u64() > Some(10)
    );
    assert!(remote.heard("ready")[0]["link"] == "remote" && host.heard("accusation").is_empty());
}

#[test]
fn a_brain_is_greeted_obeyed_and_told_the_end() {
    let script = Script::new(
        r#"echo thinking aloud >&2
tee "$dir/read" | { next; reply ',"command":{"do":"say","text":"well met"}'; behave; }"#,
    );
    let mut command = script.seated_in(bolo("match --bots 1 --time-limit 1s --brain-timeout 20s"));
    let output = command.output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "thinking aloud\n");
    let read: Vec<Value> =
        script.wrote("read").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let [hello, seen @ .., goodbye] = &read[..] else { panic!("{read:?}") };
    assert_eq!((&hello["version"], &hello["lockstep"]), (&1.into(), &true.into()));
    let (x, y) = (&seen[0]["me"]["x"], &seen[0]["me"]["y"]);
    let row = hello["map"][y.as_f64().unwrap() as usize].as_str().unwrap();
    assert_eq!(row.chars().nth(x.as_f64().unwrap() as usize), Some('~'));
    let news = seen.iter().flat_map(|seen| seen["news"].as_array().unwrap());
    assert_eq!(news.filter(|item| item["text"] == "well met").count(), 1);
    assert!(goodbye["type"] == "goodbye" && goodbye["winners"].is_array(), "{goodbye}");
}

#[test]
fn a_match_is_the_same_however_long_its_brains_think() {
    let result = |pause: &str| {
        let script = Script::new(&format!(
            r#"while next; do
    case $turn in *0) {pause}; reply ',"left":true,"fire":true';; *) reply ',"accelerate":true';; esac
done"#
        ));
        let command = bolo("match --json --bots 1 --seed 5 --time-limit 5s --brain-timeout 20s");
        events(&printed_by(&mut script.seated_in(script.seated_in(command))), "game_over")
    };
    let quick = result(":");
    assert!(quick[0]["tally"]["shots"].as_u64() > Some(0));
    assert_eq!(quick, result("sleep 0.05"));
}

#[test]
fn nothing_that_a_brain_started_outlives_the_game() {
    // Standard error is shared with the brain and its child, so it ends only when both have.
    let script = Script::new("trap '' TERM INT; sleep 100 & echo oops; sleep 100");
    for game in ["play --headless", "match --time-limit 30days --brain-timeout 20m"] {
        let mut station = Station::alone(script.seated_in(bolo(game)).stderr(Stdio::piped()));
        let mut errors = station.process.0.stderr.take().unwrap();
        station.next("brain");
        let (ended, end) = std::sync::mpsc::channel();
        std::thread::spawn(move || ended.send(std::io::copy(&mut errors, &mut std::io::sink())));
        station.process.signal("INT");
        end.recv_timeout(crate::support::station::PATIENCE).expect(game).unwrap();
    }
}

#[test]
fn a_brain_that_cannot_start_is_a_plain_error() {
    for game in ["play --headless", "host --headless --listen 127.0.0.1:0", "match"] {
        let output = bolo(game).args(["--brain", "./no-such-brain -x"]).output().unwrap();
        assert_refused(&output, "cannot start the brain `./no-such-brain -x`");
    }
    let unclosed = bolo("match").args(["--brain", "sh 'oops"]).output().unwrap();
    assert_eq!(unclosed.status.code(), Some(2));
}

#[test]
#[ignore = "needs python3"]
fn the_example_claims_bases() {
    let mut command = bolo("match --json --bots 0 --seed 1 --time-limit 90s --brain-timeout 20s");
    command.current_dir(env!("CARGO_MANIFEST_DIR"));
    let printed = printed_by(command.args(["--brain", "python3 examples/brains/claimer.py"]));
    assert_eq!(events(&printed, "brain"), [] as [Value; 0]);
    let claimed = events(&printed, "game_over")[0]["tally"]["bases_captured"].as_u64();
    assert!(claimed >= Some(4), "{printed}");
}
