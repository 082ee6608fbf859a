use std::time::Duration;

use ringnet::mailbox::{self, Inbox, Mailbox};
use ringnet::sim::{NodeIndex, Sim, Wire};

use crate::store::{Answer, Store};

const MILLISECOND: Duration = Duration::from_millis(1);

struct Replica {
    node: NodeIndex,
    store: Store,
    inbox: Inbox,
    answer: Option<Answer>,
}

struct Cluster {
    sim: Sim<Mailbox>,
    replicas: Vec<Replica>,
}

impl Cluster {
    fn new(seed: u64, size: usize) -> Self {
        let mut cluster =
            Self { sim: Sim::new(seed, Wire::new(MILLISECOND)), replicas: Vec::new() };
        for index in 0..size {
            cluster.add();
            cluster.ask(index, "get anything");
        }
        cluster
    }

    /// The newcomer is the last replica, and joins as time passes.
    fn add(&mut self) {
        let (mailbox, outbox, inbox) = mailbox::open();
        let node = match self.replicas.last() {
            Some(member) => self.sim.join(member.node, mailbox),
            None => self.sim.found(mailbox),
        };
        self.replicas.push(Replica { node, store: Store::new(outbox), inbox, answer: None });
    }

    fn step(&mut self) {
        assert!(self.sim.now() < Duration::from_secs(60), "the store hangs");
        self.sim.run_for(MILLISECOND);
        for Replica { store, inbox, answer, .. } in &mut self.replicas {
            while let Some(mail) = inbox.try_recv() {
                *answer = store.read(mail).or(answer.take());
            }
        }
    }

    fn submit(&mut self, index: usize, line: &str) {
        self.replicas[index].store.submit(line.parse().unwrap());
    }

    fn answer(&mut self, index: usize) -> Answer {
        while !self.replicas[index].store.is_idle() {
            self.step();
        }
        self.replicas[index].answer.take().unwrap()
    }

    fn ask(&mut self, index: usize, line: &str) -> Answer {
        self.submit(index, line);
        self.answer(index)
    }
}

fn value(text: impl ToString) -> Answer {
    Answer::Value(Some(text.to_string()))
}

#[test]
fn each_race_to_swap_has_one_winner_even_while_stations_join() {
    for seed in 0..10 {
        let mut cluster = Cluster::new(seed, 3);
        cluster.ask(0, "set n 0");
        for n in 0..12 {
            if n % 4 == 0 {
                cluster.add();
            }
            let racers = 0..cluster.replicas.len();
            racers.clone().for_each(|index| cluster.submit(index, &format!("cas n {n} {}", n + 1)));
            let mut answers: Vec<_> = racers.map(|index| cluster.answer(index)).collect();
            answers.retain(|answer| *answer != Answer::Conflict(Some((n + 1).to_string())));
            assert_eq!(answers, [Answer::Done], "seed {seed}, race {n}");
        }
    }
}

#[test]
fn a_latecomer_gets_the_entries_whenever_the_station_that_sends_them_dies() {
    let long = "x".repeat(100_000);
    for delay in (0..200).step_by(5) {
        let mut cluster = Cluster::new(delay, 2);
        cluster.ask(0, &format!("set long {long}"));
        cluster.add();
        (0..delay).for_each(|_| cluster.step());
        cluster.submit(1, "set short 1");
        cluster.sim.crash(cluster.replicas[0].node);

        assert_eq!(cluster.answer(1), Answer::Done);
        assert!(cluster.ask(2, "get long") == value(&long), "after {delay} ms");
        assert_eq!(cluster.ask(2, "get short"), value(1));
    }
}

#[test]
fn a_station_that_was_frozen_catches_up_and_owns_to_its_doubt() {
    let mut cluster = Cluster::new(1, 3);
    cluster.submit(0, "set sleeper 1");
    cluster.sim.freeze(cluster.replicas[0].node, Duration::from_secs(10));
    assert_eq!(cluster.ask(1, "set news 2"), Answer::Done);
    assert_eq!(cluster.answer(0), Answer::Unknown);
    assert_eq!(cluster.ask(0, "get news"), value(2));
}
