//! What a ring logs. It is a program of its own, since `tracing` caches interest for the process.

use std::fmt::Debug;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use ringnet::sim::{Mischief, Obstacle, Sim, Wire};
use ringnet::{Application, Event, Password, Turn};
use tracing::field::Field;
use tracing::span::{Attributes, Id, Record};

const PAYLOAD: &[u8] = b"private";

struct Talker;

impl Application for Talker {
    fn event(&mut self, _: Duration, _: Event<'_>) {}

    fn turn(&mut self, _: Duration, turn: &mut Turn) {
        turn.send(PAYLOAD);
    }
}

/// Keeps each event as a line: its level, and then its fields.
#[derive(Default)]
struct Log(Mutex<String>);

impl tracing::Subscriber for Log {
    fn event(&self, event: &tracing::Event<'_>) {
        let mut text = self.0.lock().unwrap();
        *text += &format!("\n{}", event.metadata().level());
        event.record(&mut |field: &Field, value: &dyn Debug| {
            *text += &format!(" {field}={value:?}")
        });
    }

    fn enabled(&self, _: &tracing::Metadata<'_>) -> bool {
        true
    }

    fn new_span(&self, _: &Attributes<'_>) -> Id {
        Id::from_u64(1)
    }

    fn record(&self, _: &Id, _: &Record<'_>) {}
    fn record_follows_from(&self, _: &Id, _: &Id) {}
    fn enter(&self, _: &Id) {}
    fn exit(&self, _: &Id) {}
}

/// All that is logged, at any level, during `act` and so many seconds after it.
fn log_of(sim: &mut Sim<Talker>, seconds: u64, act: impl FnOnce(&mut Sim<Talker>)) -> String {
    let log = Arc::new(Log::default());
    tracing::subscriber::with_default(log.clone(), || {
        act(sim);
        sim.run_for(Duration::from_secs(seconds));
    });
    let log = log.0.lock().unwrap().clone();
    for secret in ["sesame", "private", &format!("{PAYLOAD:?}"), "NodeId", "RingKey"] {
        assert!(!log.contains(secret), "{secret} is in {log}");
    }
    log
}

#[track_caller]
fn assert_logs(log: &str, expected: &[&str]) {
    for text in expected {
        assert!(log.contains(text), "{text:?} is not in {log}");
    }
}

#[test]
fn changes_are_logged_with_their_causes_and_a_running_ring_logs_nothing() {
    let mut sim = Sim::new(1, Wire::new(Duration::from_millis(2)));
    sim.set_password(Password::new("sesame").ok());
    let mut nodes = Vec::new();
    let log = log_of(&mut sim, 3, |sim| {
        nodes.push(sim.found(Talker));
        for _ in 0..4 {
            nodes.push(sim.join(nodes[0], Talker));
        }
    });
    assert_logs(&log, &["founded a ring", "joined a ring", "a station joined station=4"]);
    assert_eq!(log_of(&mut sim, 5, |_| {}), "");

    let log = log_of(&mut sim, 3, |sim| sim.crash(nodes[4]));
    assert_logs(&log, &["ConnectionReset", "reason=a connection closed", "runs again stations=4"]);
    assert!(!log.contains("WARN"), "{log}");

    assert_logs(&log_of(&mut sim, 3, |sim| sim.leave(nodes[3])), &["left the ring", "is gone"]);

    let log = log_of(&mut sim, 20, |sim| {
        for &other in &nodes[..2] {
            sim.obstruct(nodes[2], other, Obstacle::Cut, Duration::from_secs(10));
        }
    });
    assert_logs(&log, &["reason=the ring fell silent", "merging into the other part"]);

    let log = log_of(&mut sim, 3, |sim| {
        sim.set_password(Password::new("open sesame").ok());
        sim.join(nodes[0], Talker);
    });
    assert_logs(&log, &["did not know the password", "gave up", "wrong password"]);
}

#[test]
fn an_eviction_is_logged_with_its_offence() {
    let mut sim = Sim::new(1, Wire::new(Duration::from_millis(2)));
    let log = log_of(&mut sim, 20, |sim| {
        let founder = sim.found(Talker);
        let others = [(); 3].map(|()| sim.join(founder, Talker));
        sim.run_for(Duration::from_secs(3));
        sim.misbehave(others[0], Mischief::Overfill, u32::MAX);
    });
    assert_logs(&log, &["is suspected offence=flooding the ring", "a station was evicted"]);
}
