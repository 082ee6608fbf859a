//! How fast a full game runs, and how long the bots hold up a station.
//!
//! Each game is played twice. The two are the same call for call, so the shorter of each pair of
//! times leaves out whatever else the machine was doing.

use std::cell::RefCell;
use std::time::{Duration, Instant};

use bolo_bots::new_pilot;
use bolo_core::bot::Skill;
use bolo_core::ids::SeatId;
use bolo_core::input::{Command, Input};
use bolo_core::pilot::Pilot;
use bolo_core::scene::Scene;

use crate::table::row;
use crate::trials::{Trial, Trials};

const GAME: Duration = Duration::from_mins(3);

thread_local! {
    /// The time of each call to a bot in the game that this thread is playing.
    static CALLS: RefCell<Vec<Duration>> = RefCell::default();
}

#[derive(Default)]
struct Times {
    played: Duration,
    ticks: Vec<Duration>,
    calls: Vec<Duration>,
}

struct TimedPilot {
    pilot: Box<dyn Pilot>,
    steering: Duration,
}

impl Pilot for TimedPilot {
    fn steer(&mut self, scene: &Scene) -> Input {
        let began = Instant::now();
        let input = self.pilot.steer(scene);
        self.steering = began.elapsed();
        input
    }

    fn command(&mut self, scene: &Scene) -> Option<Command> {
        let began = Instant::now();
        let command = self.pilot.command(scene);
        let took = self.steering + began.elapsed();
        CALLS.with_borrow_mut(|calls| calls.push(took));
        command
    }
}

pub fn speed(trials: &Trials) {
    let mut all = Times::default();
    for (map, games) in trials.by_map(best_of_two) {
        let speedup = |game: &Times| game.played.div_duration_f64(game.ticks.iter().sum());
        let mut speedups: Vec<_> = games.iter().map(speedup).collect();
        speedups.sort_by(f64::total_cmp);
        row(
            &format!("16 hard bots, times real time: {map}"),
            &format!("median {:.0}, slowest {:.0}", speedups[speedups.len() / 2], speedups[0]),
            "100 or more",
        );
        for game in games {
            all.ticks.extend(game.ticks);
            all.calls.extend(game.calls);
        }
    }
    row("One call to a bot", &tail_latency(all.calls), "");
    row("One tick, with 16 bots thinking", &tail_latency(all.ticks), "well under its 20 ms");
}

fn best_of_two(trial: Trial) -> Times {
    let (first, second) = (time(trial), time(trial));
    assert_eq!(first.calls.len(), second.calls.len(), "the same seed gave another game");
    let shorter = |one: Vec<Duration>, other: Vec<Duration>| {
        one.into_iter().zip(other).map(|(one, other)| one.min(other)).collect()
    };
    Times {
        played: first.played,
        ticks: shorter(first.ticks, second.ticks),
        calls: shorter(first.calls, second.calls),
    }
}

fn time(trial: Trial) -> Times {
    let timed = |skill, seed| -> Box<dyn Pilot> {
        Box::new(TimedPilot { pilot: new_pilot(skill, seed), steering: Duration::ZERO })
    };
    let mut game = trial.game_with(GAME, &[Skill::Hard; SeatId::COUNT], timed);
    let mut ticks = Vec::new();
    while !game.is_over() {
        let began = Instant::now();
        game.step();
        ticks.push(began.elapsed());
    }
    let calls = CALLS.take();
    Times { played: game.world().played(), ticks, calls }
}

fn tail_latency(mut times: Vec<Duration>) -> String {
    times.sort_unstable();
    let millis = |rank: usize| times[rank - 1].as_secs_f64() * 1e3;
    let (rare, longest) = (millis((times.len() * 999).div_ceil(1000)), millis(times.len()));
    format!("p99.9 {rare:.2} ms, longest {longest:.2} ms")
}
