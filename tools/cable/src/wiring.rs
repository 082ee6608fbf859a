//! When each byte arrives, where, and in what state.

use std::collections::VecDeque;
use std::num::NonZeroU32;
use std::ops::Range;
use std::time::Duration;

use crate::{CableCommand, CommandError, Cut, ErrorRate, PortNumber};

/// A start bit, eight of data and a stop bit.
const BITS_A_BYTE: u32 = 10;
/// As much as a serial driver holds before it makes a writer wait.
const QUEUE_BYTES: usize = 4096;
/// Bytes that arrive within this of each other are handed over together, as by a UART's FIFO.
const BATCH_WINDOW: Duration = Duration::from_micros(250);

/// The wires of a ring. Ports are given by index, and times from when it was made.
pub struct Wiring {
    baud: NonZeroU32,
    wires: Vec<Wire>,
    errors: ErrorRate,
    rng: fastrand::Rng,
}

/// What leaves one port.
#[derive(Clone, Default)]
struct Wire {
    /// Each byte, and when its stop bit ends.
    queue: VecDeque<(Duration, u8)>,
    /// Times are reckoned from the start of an unbroken run of bytes, so rounding never adds up.
    run_began: Duration,
    run_bytes: u32,
    cuts: Vec<Range<Duration>>,
    is_bypassed: bool,
}

impl Wire {
    fn busy_until(&self, baud: NonZeroU32) -> Duration {
        let bits = u64::from(self.run_bytes) * u64::from(BITS_A_BYTE);
        self.run_began + Duration::from_secs(bits) / baud.get()
    }
}

impl Wiring {
    pub fn new(ports: usize, baud: NonZeroU32, errors: ErrorRate, seed: u64) -> Self {
        let rng = fastrand::Rng::with_seed(seed);
        Self { baud, wires: vec![Wire::default(); ports], errors, rng }
    }

    pub(crate) fn ports(&self) -> usize {
        self.wires.len()
    }

    pub fn baud(&self) -> u32 {
        self.baud.get()
    }

    pub fn schedule_cut(&mut self, cut: Cut) -> Result<(), CommandError> {
        self.wire(cut.port).map(|wire| wire.cuts.push(cut.during))
    }

    pub(crate) fn execute(
        &mut self,
        now: Duration,
        command: CableCommand,
    ) -> Result<(), CommandError> {
        match command {
            CableCommand::Cut(port) => self.wire(port)?.cuts.push(now..Duration::MAX),
            CableCommand::Mend(port) => self.wire(port)?.cuts.retain(|cut| cut.start > now),
            CableCommand::Bypass(port) => self.wire(port)?.is_bypassed = true,
            CableCommand::Insert(port) => self.wire(port)?.is_bypassed = false,
            CableCommand::Unplug(port) => {
                let wire = self.wire(port)?;
                (wire.queue, wire.run_bytes) = Default::default();
            }
            CableCommand::Plug(port) => _ = self.wire(port)?,
            CableCommand::Noise(errors) => self.errors = errors,
        }
        Ok(())
    }

    /// Whether to take more from a port's writer yet.
    pub(crate) fn has_room(&self, port: usize) -> bool {
        self.wires[port].queue.len() < QUEUE_BYTES
    }

    pub(crate) fn send(&mut self, now: Duration, port: usize, bytes: &[u8]) {
        let wire = &mut self.wires[port];
        for &byte in bytes {
            let busy_until = wire.busy_until(self.baud);
            if busy_until < now || wire.run_bytes == u32::MAX {
                (wire.run_began, wire.run_bytes) = (busy_until.max(now), 0);
            }
            wire.run_bytes += 1;
            wire.queue.push_back((wire.busy_until(self.baud), byte));
        }
    }

    /// Makes nonsense of bytes that a port sends or receives, unless its speed is the ring's.
    pub(crate) fn pass_through_uart(&mut self, speed: u32, bytes: &mut [u8]) {
        if speed != self.baud() {
            self.rng.fill(bytes);
        }
    }

    /// When there will next be [`arrivals`](Self::arrivals), if anything is on its way.
    pub(crate) fn deadline(&self) -> Option<Duration> {
        let end_of_batch = |wire: &Wire| {
            let limit = wire.queue.front()?.0 + BATCH_WINDOW;
            wire.queue.iter().map(|&(due, _)| due).take_while(|&due| due <= limit).last()
        };
        self.wires.iter().filter_map(end_of_batch).min()
    }

    /// Takes what has reached each port by `now`.
    pub(crate) fn arrivals(&mut self, now: Duration) -> Vec<(usize, Vec<u8>)> {
        let mut arrivals = Vec::new();
        for from in 0..self.ports() {
            let mut bytes = Vec::new();
            while let Some((due, byte)) = self.wires[from].queue.pop_front_if(|next| next.0 <= now)
            {
                if !self.wires[from].cuts.iter().any(|cut| cut.contains(&due)) {
                    bytes.push(self.with_noise(byte));
                }
            }
            arrivals.extend(self.successor(from).zip((!bytes.is_empty()).then_some(bytes)));
        }
        arrivals
    }

    fn successor(&self, port: usize) -> Option<usize> {
        let is_cabled = |&port: &usize| !self.wires[port].is_bypassed;
        let mut onward = (1..=self.ports()).map(|step| (port + step) % self.ports());
        onward.find(is_cabled).filter(|_| is_cabled(&port))
    }

    fn with_noise(&mut self, mut byte: u8) -> u8 {
        for bit in 0..BITS_A_BYTE {
            if self.rng.f64() < self.errors.0 {
                // A bad start or stop bit spoils the whole byte.
                byte ^= 1_u8.checked_shl(bit).unwrap_or_else(|| self.rng.u8(1..));
            }
        }
        byte
    }

    fn wire(&mut self, port: PortNumber) -> Result<&mut Wire, CommandError> {
        let ports = self.ports();
        self.wires.get_mut(port.0).ok_or(CommandError::NoSuchPort { port, ports })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    fn ring(ports: usize, baud: u32) -> Wiring {
        Wiring::new(ports, baud.try_into().unwrap(), ErrorRate::default(), 7)
    }

    /// Where a byte from each port ends up, after a command.
    fn routes(ring: &mut Wiring, second: u32, command: &str) -> Vec<(u8, usize)> {
        ring.execute(second * SECOND, command.parse().unwrap()).unwrap();
        (0..ring.ports()).for_each(|port| ring.send(second * SECOND, port, &[port as u8]));
        let arrivals = ring.arrivals((second + 1) * SECOND);
        arrivals.into_iter().map(|(to, bytes)| (bytes[0], to)).collect()
    }

    #[test]
    fn a_busy_wire_never_drifts_however_late_it_is_served() {
        let (mut ring, mut arrived) = (ring(2, 115_200), 0);
        for step in 0..=10_000 {
            let now = step * SECOND / 1000;
            ring.send(now, 0, &[0; 12]);
            arrived += ring.arrivals(now).iter().map(|(_, bytes)| bytes.len()).sum::<usize>();
        }
        assert_eq!(arrived, 115_200);
        assert!(!ring.has_room(0) && ring.has_room(1));
    }

    #[test]
    fn a_byte_takes_ten_bits_and_an_idle_wire_saves_up_no_time() {
        let mut ring = ring(2, 10_000);
        for now in [Duration::ZERO, 5 * SECOND] {
            assert_eq!(ring.deadline(), None);
            ring.send(now, 1, b"ab");
            for (byte, due) in [(b'a', now + SECOND / 1000), (b'b', now + SECOND / 500)] {
                assert_eq!(ring.deadline(), Some(due));
                assert_eq!(ring.arrivals(due - Duration::from_nanos(1)), []);
                assert_eq!(ring.arrivals(due), [(0, vec![byte])]);
            }
        }
    }

    #[test]
    fn commands_rewire_the_ring() {
        let (mut ring, whole) = (ring(3, 9600), [(0, 1), (1, 2), (2, 0)]);
        assert_eq!(routes(&mut ring, 0, "cut 2"), [(0, 1), (2, 0)]);
        assert_eq!(routes(&mut ring, 1, "mend 2"), whole);
        assert_eq!(routes(&mut ring, 2, "bypass 1"), [(1, 2), (2, 1)]);
        assert_eq!(routes(&mut ring, 3, "insert 1"), whole);
        assert!(ring.execute(4 * SECOND, "plug 4".parse().unwrap()).is_err());
    }

    #[test]
    fn a_planned_cut_loses_only_what_falls_within_it() {
        let mut ring = ring(2, 10);
        ring.schedule_cut("1@2s+3s".parse().unwrap()).unwrap();
        ring.send(Duration::ZERO, 0, b"123456");
        assert_eq!(ring.arrivals(9 * SECOND), [(1, b"156".to_vec())]);
    }

    #[test]
    fn noise_comes_at_its_rate_and_from_the_seed() {
        let received = || {
            let mut ring = ring(2, 115_200);
            ring.execute(Duration::ZERO, "noise 1e-3".parse().unwrap()).unwrap();
            ring.send(Duration::ZERO, 0, &[0; 100_000]);
            ring.arrivals(Duration::MAX).remove(0).1
        };
        let spoilt = received().iter().filter(|&&byte| byte != 0).count();
        assert!((900..1100).contains(&spoilt), "{spoilt}");
        assert!(received() == received());
    }

    #[test]
    fn only_a_port_at_another_speed_garbles() {
        for (speed, is_intact) in [(9600, true), (19_200, false)] {
            let mut bytes = *b"hello";
            ring(2, 9600).pass_through_uart(speed, &mut bytes);
            assert_eq!(&bytes == b"hello", is_intact);
        }
    }
}
