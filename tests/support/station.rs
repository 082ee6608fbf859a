//! A running copy of `bolo --json`, and the events that it prints.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use serde_json::Value;

/// Only ever reached when something hangs.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// A child process that does not outlive its test.
pub struct Process(pub Child);

impl Process {
    #[track_caller]
    pub fn start(command: &mut Command) -> Self {
        let child = command.stdout(Stdio::piped()).spawn();
        Self(child.unwrap_or_else(|error| panic!("{command:?}: {error}")))
    }

    /// Sends the signal of that name, such as `TERM`.
    pub fn signal(&self, name: &str) {
        signal([self], name);
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Station {
    pub process: Process,
    /// Where it listens, unless it plays alone.
    pub addr: String,
    /// When the latest event to be listened to was printed.
    pub heard_at: Instant,
    lines: Receiver<(Instant, String)>,
    heard: Vec<Value>,
}

impl Station {
    /// Starts a game that opens no socket.
    pub fn alone(command: &mut Command) -> Self {
        let mut process = Process::start(command.arg("--json"));
        let output = BufReader::new(process.0.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            let mut lines = output.lines().map_while(Result::ok);
            lines.try_for_each(|line| sender.send((Instant::now(), line)))
        });
        Self { process, addr: String::new(), heard_at: Instant::now(), lines, heard: Vec::new() }
    }

    /// Starts a station on a free loopback port, and waits until its world is whole.
    #[track_caller]
    pub fn ready(command: &mut Command) -> Self {
        Self::start(command).once_ready()
    }

    /// Starts a station on a free loopback port, and waits for nothing.
    pub fn start(command: &mut Command) -> Self {
        Self::alone(command.args(["--listen", "127.0.0.1:0"]))
    }

    #[track_caller]
    pub fn once_ready(mut self) -> Self {
        self.addr = self.next("listening")["addr"].as_str().unwrap().to_owned();
        self.next("ready");
        self
    }

    /// A command for a station that joins through this one, with no window.
    pub fn guest(&self, options: &str) -> Command {
        super::bolo(&format!("join {} --headless {options}", self.addr))
    }

    /// Types a line, at a station with `--console` whose input is a pipe.
    pub fn command(&mut self, line: &str) {
        writeln!(self.process.0.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    /// Waits for an invite, and gives its code.
    #[track_caller]
    pub fn invite_code(&mut self) -> String {
        self.next("invite")["code"].as_str().unwrap().to_owned()
    }

    /// Takes in what has been printed so far, so that the next event is one still to come.
    pub fn catch_up(&mut self) -> &mut Self {
        while let Ok(line) = self.lines.try_recv() {
            self.hear(line);
        }
        self
    }

    /// Waits for an event of any kind. None if it exits without one.
    #[track_caller]
    pub fn next_of_any_kind(&mut self) -> Option<Value> {
        self.listen(Instant::now() + PATIENCE)
    }

    /// Waits for the next event of this kind.
    #[track_caller]
    pub fn next(&mut self, kind: &str) -> Value {
        self.next_where(kind, |_| true)
    }

    #[track_caller]
    pub fn next_where(&mut self, kind: &str, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let deadline = Instant::now() + PATIENCE;
        while let Some(event) = self.listen(deadline) {
            if event["event"] == kind && is_wanted(&event) {
                return event;
            }
        }
        panic!("it ended with no such `{kind}`, after {:?}", self.heard);
    }

    /// Waits until it reports so many stations and tanks.
    #[track_caller]
    pub fn sees(&mut self, stations: u64, tanks: u64) {
        self.next_where("status", |now| now["stations"] == stations && now["tanks"] == tanks);
    }

    /// Waits for it to exit, which must be with status 0.
    #[track_caller]
    pub fn finish(&mut self) {
        let deadline = Instant::now() + PATIENCE;
        while self.listen(deadline).is_some() {}
        let status = self.process.0.wait().unwrap();
        assert!(status.success(), "{status}, after {:?}", self.heard);
    }

    /// The events of this kind so far.
    pub fn heard(&self, kind: &str) -> Vec<&Value> {
        self.heard.iter().filter(|event| event["event"] == kind).collect()
    }

    /// The next event, or none if the process has closed its output.
    #[track_caller]
    fn listen(&mut self, deadline: Instant) -> Option<Value> {
        match self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok(line) => Some(self.hear(line)),
            Err(RecvTimeoutError::Disconnected) => None,
            Err(RecvTimeoutError::Timeout) => panic!("timed out, after {:?}", self.heard),
        }
    }

    fn hear(&mut self, (at, line): (Instant, String)) -> Value {
        let event: Value =
            serde_json::from_str(&line).unwrap_or_else(|_| panic!("not JSON: {line}"));
        self.heard_at = at;
        self.heard.push(event.clone());
        event
    }

    /// Laps a second, from its status lines, over about so long.
    pub fn lap_rate(&mut self, period: Duration) -> f64 {
        let laps = |station: &mut Self| station.next("status")["laps"].as_f64().unwrap();
        let (first, began) = (laps(self.catch_up()), self.heard_at);
        loop {
            let (last, elapsed) = (laps(self), self.heard_at - began);
            if elapsed >= period {
                return (last - first) / elapsed.as_secs_f64();
            }
        }
    }
}

/// Sends one signal to several stations at the same moment.
pub fn signal_all(stations: &[Station], name: &str) {
    signal(stations.iter().map(|station| &station.process), name);
}

fn signal<'a>(processes: impl IntoIterator<Item = &'a Process>, name: &str) {
    let ids: Vec<_> = processes.into_iter().map(|process| process.0.id().to_string()).collect();
    let kill = format!("kill -s {name} {}", ids.join(" "));
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

/// Waits until these stations are a ring by themselves, with so many tanks, and checks that they
/// then play in one world.
#[track_caller]
pub fn play_as_one(stations: &mut [Station], tanks: u64) {
    let size = stations.len() as u64;
    for station in stations.iter_mut() {
        station.catch_up();
    }
    for station in stations.iter_mut() {
        station.sees(size, tanks);
    }
    let (first, others) = stations.split_first_mut().unwrap();
    // The others may be past the very next one already.
    first.catch_up().next("checkpoint");
    let checkpoint = first.next("checkpoint");
    for other in others {
        let theirs = other.next_where("checkpoint", |theirs| theirs["seq"] == checkpoint["seq"]);
        assert_eq!(theirs["digest"], checkpoint["digest"]);
    }
    for station in stations {
        assert!(station.heard("desync").is_empty(), "{:?}", station.heard);
    }
}

/// Waits for the stations to exit, and checks that they ended one game with nothing amiss.
#[track_caller]
pub fn assert_end_alike(stations: &mut [Station]) {
    stations.iter_mut().for_each(Station::finish);
    let digests: Vec<_> = stations.iter().map(|it| &it.heard("game_over")[0]["digest"]).collect();
    assert!(digests.iter().all(|digest| digest.is_string() && *digest == digests[0]));
    for kind in ["desync", "disowned", "accusation"] {
        assert!(stations.iter().all(|it| it.heard(kind).is_empty()), "{kind}");
    }
}

/// What Linux says that a process has in memory.
pub fn resident_megabytes(process: u32) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap();
    line.trim_end_matches("kB").trim().parse::<f64>().unwrap() * 1024.0 / 1e6
}

/// How much of one core a process takes over the next `period`.
pub fn processor_share(process: u32, period: Duration) -> f64 {
    let ticks_a_second = super::printed_by(Command::new("getconf").arg("CLK_TCK"));
    let seconds_used = || {
        let stat = std::fs::read_to_string(format!("/proc/{process}/stat")).unwrap();
        let user_and_system = stat.split(' ').skip(13).take(2);
        let ticks: f64 = user_and_system.map(|ticks| ticks.parse::<f64>().unwrap()).sum();
        ticks / ticks_a_second.trim().parse::<f64>().unwrap()
    };
    let (before, began) = (seconds_used(), Instant::now());
    std::thread::sleep(period);
    (seconds_used() - before) / began.elapsed().as_secs_f64()
}
