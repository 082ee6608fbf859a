//! Stations on fixed one-way wires, with nothing to choose their successors: a serial ring.

use std::time::Duration;

use super::control::{Ballot, ControlMessage};
use super::{NodeId, Station, WrappingCounter};
use crate::link_profile::LinkProfile;
use crate::wire::{Deframer, Frame, FrameKind};
use crate::{Application, Event, Reason, StationId, Turn};

const STEP: Duration = Duration::from_millis(5);

/// Sends how many packets it has heard, so that every history should count 0, 1, 2 and so on.
#[derive(Default)]
struct Counter {
    next: Option<u32>,
    joins: u32,
    failures: Vec<Reason>,
}

impl Application for Counter {
    fn event(&mut self, _: Duration, event: Event<'_>) {
        match event {
            Event::Joined { founder, .. } => {
                (self.next, self.joins) = (founder.then_some(0), self.joins + 1)
            }
            Event::Packet { payload, .. } => {
                let Ok(count) = payload.try_into().map(u32::from_le_bytes) else { return };
                assert_eq!(self.next.unwrap_or(count), count, "a gap, a repeat or a second token");
                self.next = Some(count + 1);
            }
            Event::Failure { reason } => self.failures.push(reason),
            _ => {}
        }
    }

    fn turn(&mut self, _: Duration, turn: &mut Turn) {
        if let Some(next) = self.next {
            turn.send(&next.to_le_bytes());
        }
    }
}

struct Cables {
    now: Duration,
    stations: Vec<(Station<Counter>, Deframer)>,
}

impl Cables {
    fn new(size: u8) -> Self {
        let mut cables =
            Self { now: Duration::ZERO, stations: (0..size).map(Self::station).collect() };
        cables.stations[0].0.found(cables.now);
        cables.stations[0].0.rewired(cables.now, None);
        cables.run(100, |_, _| {});
        cables
    }

    fn station(name: u8) -> (Station<Counter>, Deframer) {
        (
            Station::new(NodeId([name; 4]), LinkProfile::FAST, Counter::default()),
            Deframer::default(),
        )
    }

    /// In each step every station's output, after `noise` has had it, reaches the next.
    fn run(&mut self, steps: u32, mut noise: impl FnMut(usize, &mut Vec<u8>)) {
        for _ in 0..steps {
            self.now += STEP;
            let mut wires: Vec<_> =
                self.stations.iter_mut().map(|(s, _)| s.take_output()).collect();
            wires.rotate_right(1);
            for (index, ((station, deframer), mut wire)) in
                self.stations.iter_mut().zip(wires).enumerate()
            {
                noise(index, &mut wire);
                let mut input = wire.as_slice();
                while let Some(frame) = deframer.next(&mut input) {
                    station.receive(self.now, frame);
                }
                station.tick(self.now);
            }
        }
    }

    /// Checks that, left in peace, all of them count on, and that none ever had to start afresh.
    fn assert_resumes(&mut self) {
        self.run(2000, |_, _| {});
        let before = self.stations[0].0.app.next;
        self.run(100, |_, _| {});
        for (station, _) in &self.stations {
            assert!(station.app.next > before);
            assert_eq!((station.app.joins, station.stats().stations), (1, self.stations.len()));
        }
    }

    fn failures(&self) -> &[Reason] {
        &self.stations[0].0.app.failures
    }
}

#[test]
fn heavy_noise_costs_recoveries_and_never_the_order() {
    for seed in 0..40 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut cables = Cables::new(rng.u8(2..7));
        cables.run(4000, |_, wire| {
            let at = rng.usize(..1000);
            match rng.u8(..4) {
                _ if at >= wire.len() => {}
                0 => wire[at] ^= 1 << rng.u8(..8),
                1 => wire.insert(at, rng.u8(..)),
                2 => drop(wire.remove(at)),
                _ => wire.truncate(at),
            }
        });
        assert!(cables.failures().len() > 5, "seed {seed}");
        cables.assert_resumes();
    }
}

#[test]
fn a_missing_packet_is_a_gap_and_is_resent() {
    let mut cables = Cables::new(4);
    let mut dropped = false;
    cables.run(20, |_, wire| {
        let first = wire.iter().position(|&byte| byte == 0).map_or(0, |end| end + 1);
        if !dropped && first < wire.len() {
            wire.drain(..first);
            dropped = true;
        }
    });
    cables.assert_resumes();
    assert_eq!(cables.failures(), [Reason::Gap]);
}

#[test]
fn a_cut_pauses_the_ring_and_a_restarted_station_is_a_new_one() {
    let mut cables = Cables::new(3);
    cables.run(1000, |index, wire| wire.retain(|_| index != 1));
    assert_eq!(cables.failures(), [Reason::Timeout]);
    cables.stations[1] = Cables::station(9);
    cables.assert_resumes();
}

#[test]
fn replayed_frames_make_no_second_token() {
    let mut cables = Cables::new(3);
    let mut tape = Vec::new();
    cables.stations[2].0.rewired(cables.now, None);
    cables.run(30, |_, wire| tape.extend(wire.split_inclusive(|&b| b == 0).map(<[u8]>::to_vec)));
    let mut rng = fastrand::Rng::with_seed(0);
    cables.run(3000, |_, wire| {
        if rng.u8(..40) == 0 {
            wire.extend(&tape[rng.usize(..tape.len())]);
        }
    });
    assert!(cables.failures().len() > 5);
    cables.assert_resumes();
}

#[test]
fn well_checksummed_nonsense_is_survived() {
    let mut rng = fastrand::Rng::with_seed(0);
    let mut cables = Cables::new(2);
    for _ in 0..20_000 {
        let body: Vec<u8> = (0..rng.usize(..24)).map(|_| rng.u8(..4)).collect();
        cables.stations[1].0.receive(cables.now, Ok(Frame::new(FrameKind::Control, &[], &body)));
        cables.run(1, |_, _| {});
    }
    cables.assert_resumes();
}

/// These are the examples in the protocol's description. They change only with its version.
#[test]
fn the_bytes_on_the_wire_are_as_documented() {
    let hex = |frame: Frame| {
        let mut wire = Vec::new();
        frame.write_to(&mut wire);
        wire.iter().map(|byte| format!("{byte:02x}")).collect::<Vec<_>>().join(" ")
    };
    let ballot = Ballot {
        round: WrappingCounter(2),
        length: Some(WrappingCounter(300)),
        leader: NodeId([0xA1, 0xA2, 0xA3, 0xA4]),
    };
    let kind = FrameKind::Packet { from: StationId::from_low_bits(3), last: true };
    assert_eq!(hex(Frame::new(kind, &ballot.salt(301), b"hi")), "08 43 68 69 5e 4a 4e fb 00");
    assert_eq!(
        hex(Frame::from_message(FrameKind::Control, &ControlMessage::Start(ballot))),
        "00 10 80 03 02 01 fb 2c 01 a1 a2 a3 a4 50 79 62 ae 00"
    );
}
