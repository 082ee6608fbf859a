//! What the fuzzer in `fuzz/` and the property test here both run: real stations form a ring, lose
//! a member and go on, while the input mutates their frames.

mod mutator;

use std::time::Duration;

use mutator::FrameMutator;

use super::{Sim, Wire};
use crate::line::SerialEndpoint;
use crate::station::NodeId;
use crate::{Application, Config, Event, Password, Turn};

const PAYLOAD: &[u8] = b"all's well";
/// Only this first byte chooses a password, since handshakes are slow.
const ENCRYPTED: u8 = u8::MAX;

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// How many stations the founder's ring has.
    pub stations: usize,
    /// Whether any was delivered a packet that nobody had sent.
    pub was_fooled: bool,
}

#[derive(Default)]
struct Talker {
    was_fooled: bool,
}

impl Application for Talker {
    fn event(&mut self, _: Duration, event: Event<'_>) {
        self.was_fooled |= matches!(event, Event::Packet { payload, .. } if payload != PAYLOAD);
    }

    fn turn(&mut self, _: Duration, turn: &mut Turn) {
        turn.send(PAYLOAD);
    }
}

/// The first byte chooses connections or cables, and the rest says what to do to which frames.
pub fn run(input: &[u8]) -> Outcome {
    let (link_kind, script) = input.split_first().unwrap_or((&0, &[]));
    let mutator = FrameMutator::new(script);
    match *link_kind {
        ENCRYPTED => over_connections(mutator, Password::new("sesame").ok()),
        even if even % 2 == 0 => over_connections(mutator, None),
        _ => over_cables(mutator),
    }
}

/// Inputs to start mutating from: each mutation, on each kind of frame, on each kind of link.
pub fn samples() -> Vec<Vec<u8>> {
    let on =
        |link_kind: u8| mutator::samples().map(move |script| [vec![link_kind], script].concat());
    on(0).chain(on(1)).chain(on(ENCRYPTED).take(1)).collect()
}

fn over_connections(mut mutator: FrameMutator, password: Option<Password>) -> Outcome {
    let mut sim = Sim::new(1, Wire::new(Duration::from_millis(15)));
    sim.set_password(password);
    let mut pass = |sim: &mut Sim<Talker>, millis| {
        sim.run_tapped(Duration::from_millis(millis), |bytes| *bytes = mutator.pass(bytes));
    };
    let mut nodes = vec![sim.found(Talker::default())];
    for _ in 0..3 {
        nodes.push(sim.join(nodes[nodes.len() / 2], Talker::default()));
        pass(&mut sim, 600);
    }
    sim.crash(nodes[2]);
    pass(&mut sim, 1500);
    sim.leave(nodes[1]);
    pass(&mut sim, 2000);
    let was_fooled = nodes.iter().any(|&node| sim.app(node).was_fooled);
    Outcome { stations: sim.stats(nodes[0]).stations, was_fooled }
}

/// The simulator's own cables move a byte at a time, which is too slow and hides the frames.
fn over_cables(mut mutator: FrameMutator) -> Outcome {
    const STEP: Duration = Duration::from_millis(20);
    const RESTART_AT: u32 = 80;
    let start = |name: u8, now, begin: fn(&mut SerialEndpoint<Talker>, Duration)| {
        let config = Config::new("sim", 0);
        let mut line = SerialEndpoint::new(NodeId([name; 4]), &config, 115_200, Talker::default());
        begin(&mut line, now);
        line
    };
    let mut lines = [
        (1, SerialEndpoint::found as fn(&mut _, _)),
        (2, SerialEndpoint::join),
        (3, SerialEndpoint::join),
    ]
    .map(|(name, begin)| start(name, Duration::ZERO, begin));
    for step in 0..250 {
        let now = STEP * step;
        if step == RESTART_AT {
            lines[2] = start(4, now, SerialEndpoint::join);
        }
        let mut wires = lines.each_mut().map(|line| mutator.pass(&line.poll_output(now)));
        wires.rotate_right(1);
        for (line, wire) in lines.iter_mut().zip(wires) {
            // In scraps, so that packets are forwarded before they have all come.
            for scrap in wire.chunks(11) {
                line.receive(now, scrap);
            }
            line.tick(now);
        }
    }
    let was_fooled = lines.iter().any(|line| line.app().was_fooled);
    Outcome { stations: lines[0].stats().stations, was_fooled }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn left_alone_the_rings_form_and_mend() {
        assert_eq!(run(&[0]), Outcome { stations: 2, was_fooled: false });
        assert_eq!(run(&[ENCRYPTED]), run(&[0]));
        assert_eq!(run(&[1]), Outcome { stations: 3, was_fooled: false });
    }

    #[test]
    fn no_frames_under_right_checksums_cause_a_panic() {
        let (samples, mut rng) = (samples(), fastrand::Rng::with_seed(1));
        let outcomes = samples.iter().cycle().take(200).map(|sample| {
            let mut input = sample.clone();
            input.extend(std::iter::repeat_with(|| rng.u8(..)).take(80));
            run(&input)
        });
        let fooled = outcomes.filter(|outcome| outcome.was_fooled).count();
        assert!(fooled > 10, "only {fooled} forgeries got past the checksums");
    }
}
