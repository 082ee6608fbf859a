//! A ring of serial cables, simulated a byte at a time.

use std::collections::VecDeque;
use std::time::Duration;

use super::node::{Clock, MILLION};
use super::{MachineId, Mischief, Noise};
use crate::line::SerialEndpoint;
use crate::station::{NodeId, Rogue, WrappingCounter};
use crate::{Application, Config, Error, Stats};

/// What a port holds for a program that is not reading. The rest is lost.
const RECEIVE_BUFFER: usize = 4096;
const CTS_PERIOD: Duration = Duration::from_millis(50);

/// Machines in a ring, each with a cable to the next. Any of them may run an `A` on a station.
///
/// Every method that takes a [`MachineId`] panics if the ring has no such machine.
///
/// ```
/// # use std::time::Duration;
/// # use ringnet::{Application, Event, Turn};
/// use ringnet::sim::{Cables, MachineId};
/// # struct Quiet;
/// # impl Application for Quiet {
/// #     fn event(&mut self, _: Duration, _: Event<'_>) {}
/// #     fn turn(&mut self, _: Duration, _: &mut Turn) {}
/// # }
///
/// let mut cables = Cables::new(7, 2, 9600);
/// cables.join(MachineId(1), Quiet);
/// cables.found(MachineId(0), Quiet);
/// cables.run_for(Duration::from_secs(1));
/// assert_eq!(cables.stats(MachineId(1)).stations, 2);
/// ```
pub struct Cables<A> {
    baud: u32,
    /// How many bytes' time has passed.
    steps: u64,
    /// How much time has been asked for, which the steps keep just behind.
    asked: Duration,
    rng: fastrand::Rng,
    origin: WrappingCounter,
    adapter_delay: Duration,
    has_handshake: bool,
    bit_error_rate: f64,
    machines: Vec<CabledMachine<A>>,
}

struct CabledMachine<A> {
    program: Option<Program<A>>,
    unsent: VecDeque<u8>,
    /// The first of these came at that time.
    unread: (Vec<u8>, Duration),
    /// For its outgoing cable.
    noise: VecDeque<Noise>,
    is_cut: bool,
    is_plugged_in: bool,
    is_bypassed: bool,
}

struct Program<A> {
    line: SerialEndpoint<A>,
    clock: Clock,
    wake_at: Duration,
    sample_at: Duration,
    frozen_until: Duration,
    /// With the start of a frame, which it holds back until it has the whole.
    rogue: Option<(Rogue, Vec<u8>)>,
    /// How it ended, if it has.
    end: Option<Result<(), Error>>,
}

impl<A: Application> Cables<A> {
    /// So many machines with nothing running, on three wires at this many bits a second.
    pub fn new(seed: u64, machines: usize, baud: u32) -> Self {
        let machine = |_| CabledMachine {
            program: None,
            unsent: VecDeque::new(),
            unread: Default::default(),
            noise: VecDeque::new(),
            is_cut: false,
            is_plugged_in: true,
            is_bypassed: false,
        };
        Self {
            baud: baud.max(1),
            steps: 0,
            asked: Duration::ZERO,
            rng: fastrand::Rng::with_seed(seed),
            origin: WrappingCounter::default(),
            adapter_delay: Duration::ZERO,
            has_handshake: false,
            bit_error_rate: 0.0,
            machines: (0..machines).map(machine).collect(),
        }
    }

    /// Has every port hold on to what it receives for this long, as a USB adapter does.
    #[must_use]
    pub fn adapter_delay(self, adapter_delay: Duration) -> Self {
        Self { adapter_delay, ..self }
    }

    /// Wires each machine's RTS to the CTS of the one before.
    #[must_use]
    pub fn with_handshake(self) -> Self {
        Self { has_handshake: true, ..self }
    }

    /// Has stations count rounds and packets from `origin`, to try them where counters wrap.
    #[must_use]
    pub fn counting_from(self, origin: u64) -> Self {
        Self { origin: WrappingCounter(origin), ..self }
    }

    /// Starts a station that founds a ring, in place of whatever runs there.
    pub fn found(&mut self, at: MachineId, app: A) {
        self.start(at, app, SerialEndpoint::found);
    }

    /// Starts a station that joins the ring, in place of whatever runs there.
    pub fn join(&mut self, at: MachineId, app: A) {
        self.start(at, app, SerialEndpoint::join);
    }

    /// Has a station leave politely, as time passes.
    pub fn leave(&mut self, at: MachineId) {
        self.drive(at, SerialEndpoint::leave);
    }

    /// Kills a station.
    pub fn crash(&mut self, at: MachineId) {
        if let Some(program) = self.running_mut(at) {
            program.end = Some(Ok(()));
        }
    }

    /// Suspends a station for a while.
    pub fn freeze(&mut self, at: MachineId, duration: Duration) {
        let until = self.now() + duration;
        if let Some(program) = self.running_mut(at) {
            program.frozen_until = until;
        }
    }

    /// Freezes a station and stops its clock, as closing a laptop does on Linux and macOS.
    pub fn suspend(&mut self, at: MachineId, duration: Duration) {
        self.freeze(at, duration);
        let now = self.now();
        if let Some(program) = self.running_mut(at) {
            program.clock.suspend(now, duration);
        }
    }

    /// Has a station's clock gain this many parts in a million from now on, up to half its speed.
    pub fn drift(&mut self, at: MachineId, parts_per_million: i32) {
        let now = self.now();
        if let Some(program) = self.running_mut(at) {
            program.clock.drift(now, parts_per_million);
            program.wake_at = now;
        }
    }

    /// Pulls out the cable from this machine to the next, or puts it back.
    pub fn set_cut(&mut self, from: MachineId, is_cut: bool) {
        self.machines[from.0].is_cut = is_cut;
    }

    /// Unplugs a machine's adapter, or plugs it in again.
    pub fn set_plugged_in(&mut self, at: MachineId, is_plugged_in: bool) {
        let machine = &mut self.machines[at.0];
        if std::mem::replace(&mut machine.is_plugged_in, is_plugged_in) != is_plugged_in {
            machine.unread.0.clear();
            self.drive(at, |line, now| line.set_plugged_in(now, is_plugged_in));
        }
    }

    /// Cables the ring round a machine, or through it again.
    pub fn set_bypassed(&mut self, at: MachineId, is_bypassed: bool) {
        self.machines[at.0].is_bypassed = is_bypassed;
    }

    /// Flips this share of the data bits on every cable, from now on.
    pub fn set_bit_error_rate(&mut self, rate: f64) {
        self.bit_error_rate = rate;
    }

    /// Damages the next byte that gets from this machine to another.
    pub fn spoil(&mut self, from: MachineId, noise: Noise) {
        self.machines[from.0].noise.push_back(noise);
    }

    /// Has a station do this on its next so many occasions. From now on it forwards whole frames.
    pub fn misbehave(&mut self, at: MachineId, mischief: Mischief, times: u32) {
        if let Some(program) = self.running_mut(at) {
            program.rogue = Some((Rogue::new(mischief, times), Vec::new()));
        }
    }

    /// Lets time pass.
    pub fn run_for(&mut self, duration: Duration) {
        self.asked += duration;
        while self.time_after(self.steps + 1) <= self.asked {
            self.steps += 1;
            let now = self.now();
            // All send before any receives, so that a byte takes its time over each cable.
            for index in 0..self.machines.len() {
                self.transmit(now, MachineId(index));
            }
            for index in 0..self.machines.len() {
                self.run_machine(now, MachineId(index));
            }
        }
    }

    /// The time since the simulation began. Each station's own clock starts when it does.
    pub fn now(&self) -> Duration {
        self.time_after(self.steps)
    }

    /// The application that was last started on a machine. It panics if none was.
    pub fn app(&self, at: MachineId) -> &A {
        self.program(at).line.app()
    }

    /// The same, to be changed.
    pub fn app_mut(&mut self, at: MachineId) -> &mut A {
        self.machines[at.0].program.as_mut().expect(NEVER_STARTED).line.app_mut()
    }

    /// The totals of the station that was last started on a machine. It panics if none was.
    pub fn stats(&self, at: MachineId) -> Stats {
        self.program(at).line.stats()
    }

    /// Whether a station has been started there, and has yet to leave, crash or give up.
    pub fn is_running(&self, at: MachineId) -> bool {
        self.machines[at.0].program.as_ref().is_some_and(|program| program.end.is_none())
    }

    /// Why the station there gave up, if it did.
    pub fn error(&self, at: MachineId) -> Option<&Error> {
        self.machines[at.0].program.as_ref()?.end.as_ref()?.as_ref().err()
    }

    fn time_after(&self, steps: u64) -> Duration {
        Duration::from_secs(10 * steps) / self.baud
    }

    fn program(&self, at: MachineId) -> &Program<A> {
        self.machines[at.0].program.as_ref().expect(NEVER_STARTED)
    }

    fn running_mut(&mut self, at: MachineId) -> Option<&mut Program<A>> {
        self.machines[at.0].program.as_mut().filter(|program| program.end.is_none())
    }

    fn start(&mut self, at: MachineId, app: A, start: fn(&mut SerialEndpoint<A>, Duration)) {
        let (node_id, now) = (NodeId::from_bits(self.rng.u32(..)), self.now());
        let mut line = SerialEndpoint::new(node_id, &Config::new("sim", 0), self.baud, app);
        line.station_mut().count_from(self.origin);
        let machine = &mut self.machines[at.0];
        machine.unread.0.clear();
        machine.is_plugged_in = true;
        machine.program = Some(Program {
            line,
            clock: Clock { set_at: now, reading: Duration::ZERO, rate: MILLION },
            wake_at: now,
            sample_at: now,
            frozen_until: now,
            rogue: None,
            end: None,
        });
        self.drive(at, start);
    }

    /// Gives a running station an input, and takes its output.
    fn drive(&mut self, at: MachineId, input: impl FnOnce(&mut SerialEndpoint<A>, Duration)) {
        let (now, baud) = (self.now(), self.baud);
        let Some(program) = self.running_mut(at) else { return };
        let own_time = program.clock.read(now);
        input(&mut program.line, own_time);
        let mut output = program.line.poll_output(own_time);
        if let Some((rogue, held)) = &mut program.rogue {
            held.append(&mut output);
            let whole = held.iter().rposition(|&byte| byte == 0).map_or(0, |end| end + 1);
            output.extend(held.drain(..whole));
            let station = program.line.station_mut();
            if let Some((delay, delayed)) = rogue.tamper(own_time, station, &mut output) {
                output.resize(output.len() + (delay * baud / 10).as_secs() as usize, 0);
                output.extend(delayed);
            }
        }
        program.wake_at = program.clock.when(program.line.deadline());
        program.end = program.line.poll_outcome();
        self.machines[at.0].unsent.extend(output);
    }

    /// The machine at the other end of this one's outgoing cable, if that is connected.
    fn successor(&self, from: MachineId) -> Option<MachineId> {
        let (count, sender) = (self.machines.len(), &self.machines[from.0]);
        let mut onward = (1..=count).map(|step| (from.0 + step) % count);
        let to = onward.find(|&index| !self.machines[index].is_bypassed)?;
        let is_connected = !sender.is_cut && !sender.is_bypassed && sender.is_plugged_in;
        (is_connected && self.machines[to].is_plugged_in).then_some(MachineId(to))
    }

    fn transmit(&mut self, now: Duration, from: MachineId) {
        let Some(mut byte) = self.machines[from.0].unsent.pop_front() else { return };
        let Some(to) = self.successor(from) else { return };
        if self.bit_error_rate > 0.0 && self.rng.f64() < 8.0 * self.bit_error_rate {
            byte ^= 1 << self.rng.u8(..8);
        }
        let arriving = match self.machines[from.0].noise.pop_front() {
            None => [Some(byte), None],
            Some(Noise::Flip) => [Some(byte ^ 1 << self.rng.u8(..8)), None],
            Some(Noise::Lose) => [None, None],
            Some(Noise::Add) => [Some(self.rng.u8(..)), Some(byte)],
        };
        let (unread, since) = &mut self.machines[to.0].unread;
        if unread.is_empty() {
            *since = now;
        }
        unread.extend(arriving.into_iter().flatten());
        unread.truncate(RECEIVE_BUFFER);
    }

    fn run_machine(&mut self, now: Duration, at: MachineId) {
        if self.running_mut(at).is_none_or(|program| now < program.frozen_until) {
            return;
        }
        let (unread, since) = &mut self.machines[at.0].unread;
        if !unread.is_empty() && *since + self.adapter_delay <= now {
            let bytes = std::mem::take(unread);
            self.drive(at, |line, now| line.receive(now, &bytes));
        }
        if self.program(at).wake_at <= now {
            self.drive(at, SerialEndpoint::tick);
        }
        if self.has_handshake && self.program(at).sample_at <= now {
            let has_rts = |next| self.is_running(next) && self.program(next).line.is_running();
            let is_high = self.successor(at).is_some_and(has_rts);
            self.drive(at, |line, now| line.sample_cts(now, is_high));
            if let Some(program) = self.running_mut(at) {
                program.sample_at = now + CTS_PERIOD;
            }
        }
    }
}

const NEVER_STARTED: &str = "no station has been started on that machine";
