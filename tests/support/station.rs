//! A running copy of `bolo --json`, and the events that it prints.

use std::io::{BufRead, BufReader};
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
        let kill = format!("kill -s {name} {}", self.0.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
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
    lines: Receiver<String>,
    heard: Vec<Value>,
}

impl Station {
    /// Starts a game that opens no socket.
    pub fn alone(command: &mut Command) -> Self {
        let mut process = Process::start(command.arg("--json"));
        let output = BufReader::new(process.0.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { process, addr: String::new(), lines, heard: Vec::new() }
    }

    /// Starts a station on a free loopback port, and waits until its world is whole.
    #[track_caller]
    pub fn ready(command: &mut Command) -> Self {
        let mut station = Self::alone(command.args(["--listen", "127.0.0.1:0"]));
        station.addr = station.next("listening")["addr"].as_str().unwrap().to_owned();
        station.next("ready");
        station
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
        let line = match self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now()))
        {
            Ok(line) => line,
            Err(RecvTimeoutError::Disconnected) => return None,
            Err(RecvTimeoutError::Timeout) => panic!("timed out, after {:?}", self.heard),
        };
        self.heard.push(serde_json::from_str(&line).unwrap_or_else(|_| panic!("not JSON: {line}")));
        self.heard.last().cloned()
    }
}
