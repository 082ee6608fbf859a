//! Both sides of the protocol, with no process and on a clock of the test's own.

use std::io::{BufRead, BufReader};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::Instant;

use bolo_core::ids::SeatId;
use bolo_core::input::{Audience, Command, Tool};
use bolo_core::news::{News, NewsKind};
use bolo_core::scene::{OwnTank, Scene};
use bolo_core::terrain::{Cell, Grid, KnownMap, Terrain};
use bolo_core::text::{Message, Name};
use bolo_core::units::{Heading, Speed, Square};
use serde_json::{Value, json};

use super::observation::{self, Hello, Observation};
use super::pilot::standing_still;
use super::reader::BrainOutput;
use super::*;

fn scene(grid: &Grid) -> Scene {
    let mut scene = Scene::default();
    (scene.me, scene.known_map) = (Some(OwnTank::default()), KnownMap::open(grid.clone()));
    scene
}

/// What the listener makes of this output, less its end.
fn on_output(output: &[u8]) -> Vec<BrainOutput> {
    let (outputs, lines) = reader::queue();
    reader::read_lines(output, &outputs, || None);
    let mut lines: Vec<_> = lines.try_iter().collect();
    assert!(matches!(lines.pop(), Some(BrainOutput::Fault(it)) if it.cause == BrainFault::Exited));
    lines
}

struct Rig {
    pilot: BrainPilot,
    outputs: SyncSender<BrainOutput>,
    events: Receiver<BrainReport>,
    now: Instant,
    _brains: Brains,
}

impl Rig {
    /// Turn 1 has been asked.
    fn new() -> Self {
        let ((report, events), (outputs, lines)) = (mpsc::channel(), reader::queue());
        let brains =
            Brains::new(BrainTiming::Live, DEFAULT_TIMEOUT, move |it| drop(report.send(it)));
        let program = "mine".parse().unwrap();
        let reporter = Reporter::new(&Name::new("B"), &program, Arc::downgrade(&brains.report));
        let pilot =
            BrainPilot::new(Arc::default(), lines, reporter, BrainTiming::Live, DEFAULT_TIMEOUT);
        let mut rig = Self { pilot, outputs, events, now: Instant::now(), _brains: brains };
        rig.drives_after(0, "");
        rig
    }

    /// Whether the tank is driven once the brain has taken this long to write this.
    fn drives_after(&mut self, millis: u64, output: &str) -> bool {
        self.now += Duration::from_millis(millis);
        for mut line in on_output(output.as_bytes()) {
            if let BrainOutput::Reply { at, .. } = &mut line {
                *at = self.now;
            }
            self.outputs.send(line).unwrap();
        }
        self.pilot.poll(&scene(&Grid::default()), self.now);
        self.pilot.input() != standing_still()
    }

    fn reports(&self) -> Vec<BrainFault> {
        self.events.try_iter().map(|report| report.cause).collect()
    }
}

fn go(turn: u64) -> String {
    format!("{{\"turn\":{turn},\"accelerate\":true}}\n")
}

#[test]
fn controls_are_held_until_the_timeout_and_a_late_reply_is_ignored() {
    let mut rig = Rig::new();
    assert!(rig.drives_after(2900, &go(1)));
    assert!(rig.drives_after(1000, ""));
    assert!(!rig.drives_after(40, ""));
    assert!(!rig.drives_after(40, &go(2)));
    assert!(rig.drives_after(40, &go(3)));
    assert_eq!(rig.reports(), [BrainFault::Slow, BrainFault::Recovered]);
}

#[test]
fn a_silent_brain_is_asked_again_ever_more_rarely() {
    let mut rig = Rig::new();
    for _ in 0..600 {
        rig.drives_after(100, "");
    }
    // After 3 s, and then 2, 4, 8 and 16 s. Turn 6 is stale by now, but a reply to it brings turn 7.
    assert!(!rig.drives_after(0, &go(6)));
    assert!(rig.drives_after(40, &go(7)));
    assert_eq!(rig.reports(), [BrainFault::Slow, BrainFault::Recovered]);
}

#[test]
fn a_brain_that_keeps_slipping_is_reported_once_for_each_cause() {
    let mut rig = Rig::new();
    for turn in [2, 4, 6] {
        assert!(!rig.drives_after(40, "debugging\n"));
        assert!(rig.drives_after(40, &go(turn)));
    }
    assert!(!rig.drives_after(40, &go(6)));
    assert_eq!(rig.reports(), [BrainFault::Nonsense, BrainFault::Recovered, BrainFault::OutOfTurn]);
}

#[test]
fn lines_are_read_as_programs_really_write_them() {
    let output = format!("\u{feff}{{\"turn\":1}}\r\n\n{}\n{{\"turn\":2}}", "x".repeat(40_000));
    let causes: Vec<_> = (on_output(output.as_bytes()).into_iter())
        .map(|line| if let BrainOutput::Fault(it) = line { Some(it.cause) } else { None })
        .collect();
    assert_eq!(causes, [None, Some(BrainFault::LongLine), None]);
}

#[test]
fn what_is_not_quite_a_reply_is_nonsense() {
    let lines: [&[u8]; 7] = [
        b"{}",
        b"[1]",
        b"\xff\xfe",
        br#"{"turn":1,"fier":true}"#,
        br#"{"turn":1,"fire":1}"#,
        br#"{"turn":1,"command":{"do":"build","tool":"road","x":256,"y":0}}"#,
        br#"{"turn":1,"command":{"do":"accept_alliance","seat":16}}"#,
    ];
    for line in lines {
        let is_nonsense = matches!(&on_output(line)[..], [BrainOutput::Fault(it)] if it.cause == BrainFault::Nonsense);
        assert!(is_nonsense, "{}", line.escape_ascii());
    }
}

#[test]
fn commands_become_the_games_own() {
    let (seat, hi) = (SeatId::new(3).unwrap(), Message::new("hi"));
    let cases = [
        (
            json!({"do": "build", "tool": "wall", "x": 1, "y": 2}),
            Command::Build(Tool::Wall, Square::new(1, 2)),
        ),
        (json!({"do": "say", "text": "hi\u{7}"}), Command::Say(Audience::Everyone, hi.clone())),
        (
            json!({"do": "say", "text": "hi", "to": "allies"}),
            Command::Say(Audience::Allies, hi.clone()),
        ),
        (
            json!({"do": "whisper", "text": "hi", "seats": [3]}),
            Command::Say(Audience::Chosen([seat].into_iter().collect()), hi),
        ),
        (json!({"do": "request_alliance", "seat": 3}), Command::RequestAlliance(Some(seat))),
        (json!({"do": "accept_alliance", "seat": 3}), Command::AcceptAlliance(seat)),
        (json!({"do": "leave_alliance"}), Command::LeaveAlliance),
        (json!({"do": "view", "pillbox": null}), Command::View(None)),
        (json!({"do": "rename", "name": "Ada"}), Command::Rename(Name::new("Ada"))),
    ];
    for (written, meant) in cases {
        let reply: reply::Reply =
            serde_json::from_value(json!({"turn": 1, "command": written})).unwrap();
        assert_eq!(reply.into_orders().1, Some(meant));
    }
}

#[test]
fn a_scene_that_is_never_sent_loses_no_change_and_no_news() {
    let (mailbox, (output, input)) = (Mailbox::default(), io::pipe().unwrap());
    let mut lines = BufReader::new(output).lines();
    let mut next = || serde_json::from_str::<Value>(&lines.next().unwrap().unwrap()).unwrap();
    let (mut grid, mut news) = (Grid::default(), Vec::new());
    let mut post = |turn: u8| {
        grid.set(Square::new(20 + turn, 20), Terrain::Road);
        let (from, text) = (Name::default(), Message::new(&turn.to_string()));
        let kind = NewsKind::Message {
            seat: Default::default(),
            from,
            allegiance: Default::default(),
            audience: Audience::Everyone,
            text,
        };
        news.push(News {
            serial: turn.into(),
            at: Default::default(),
            kind,
            outcome: Default::default(),
        });
        let mut scene = scene(&grid);
        scene.news = Arc::new(news.clone());
        mailbox.post(turn.into(), &scene);
    };
    let (mut roads, mut told) = (Vec::new(), Vec::new());
    thread::scope(|scope| {
        scope.spawn(|| writer::write_messages(&mailbox, input, BrainTiming::Live, DEFAULT_TIMEOUT));
        post(1);
        assert_eq!(&next()["map"][20].as_str().unwrap()[20..23], "~=~");
        (2..=50).for_each(&mut post);
        while told.len() < 50 {
            let seen = next();
            roads.extend(seen["changes"].as_array().unwrap().iter().map(|it| it["x"].clone()));
            told.extend(seen["news"].as_array().unwrap().iter().map(|it| it["text"].clone()));
        }
        mailbox.close(None);
    });
    assert_eq!(roads, (22..=70).collect::<Vec<_>>());
    assert_eq!(told, (1..=50).map(|turn| turn.to_string()).collect::<Vec<_>>());
}

#[test]
fn a_hidden_mine_is_not_in_the_greeting() {
    let (mut grid, known, hidden) = (Grid::default(), Square::new(30, 31), Square::new(40, 41));
    for square in [known, hidden] {
        grid.set(square, Cell::new(Terrain::Grass).with_mine(true));
    }
    let known_map = KnownMap::with_known_mines(grid, Arc::new([known].into()));
    let hello = Hello::new(&known_map, SeatId::default(), BrainTiming::Live, DEFAULT_TIMEOUT);
    assert_eq!(json!(hello)["mines"], json!([{"x": 30, "y": 31}]));
}

#[test]
fn an_observation_holds_all_of_the_sample_of_version_1() {
    let me = OwnTank {
        position: Square::new(100, 120).centre(),
        heading: Heading::new(64.0),
        speed: Speed(16.0),
        order: Some((Tool::Road, Square::new(101, 120))),
        ..OwnTank::default()
    };
    let mut scene = scene(&Grid::default());
    let other = bolo_core::scene::Tank { seat: SeatId::new(1).unwrap(), ..Default::default() };
    scene.tanks = vec![Default::default(), other];
    (scene.players, scene.bases) = (vec![Default::default()], vec![Default::default()]);
    (scene.pillboxes, scene.builders) = (vec![Default::default()], vec![Default::default()]);
    (scene.shells, scene.effects) = (vec![Default::default()], vec![Default::default()]);
    let seen = observation::Message::Observation(Box::new(Observation::new(7, &scene, &me, None)));
    let sample: Value = serde_json::from_str(include_str!("sample-1.json")).unwrap();
    let seen = json!(seen);
    for (field, value) in sample.as_object().unwrap() {
        assert_eq!(&seen[field], value, "{field}");
    }
}

#[test]
fn a_windows_path_keeps_its_backslashes_however_it_is_quoted() {
    let line = super::process::with_plain_backslashes(r#"C:\x.exe 'D:\a b\' "\\den\O'Neil\""#);
    assert_eq!(shlex::split(&line).unwrap(), [r"C:\x.exe", r"D:\a b\", r"\\den\O'Neil\"]);
}

#[test]
fn a_command_needs_a_program_and_closed_quotes() {
    assert_eq!(" ".parse::<BrainProgram>().unwrap_err(), BadCommand::Empty);
    assert_eq!("python3 'my brain.py".parse::<BrainProgram>().unwrap_err(), BadCommand::Unclosed);
}
