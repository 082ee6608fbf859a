//! A station on serial cables, still with no I/O and no clock.
//!
//! The wiring chooses the successor, so all that this adds to a [`Station`] is a [`relay`] that
//! forwards packets as they arrive, a [`cable_check`] while the ring is not whole, and the
//! [`cts`] wire. The serial driver and the simulator both run it.

mod beacon;
mod cable_check;
mod cts;
mod relay;

use std::time::Duration;

pub use beacon::FounderPriority;
use beacon::{Beacon, CableRingId, CableRole, ChainEntry, LineSettings};
use cable_check::{CableCheck, CableStatus};
use cts::CtsMonitor;
use relay::Relay;

use crate::error::log_outcome;
use crate::station::{NodeId, Station};
use crate::wire::{Damaged, Deframer, Frame, FrameKind};
use crate::{Application, Config, Error, Event, Outage, Reason, Stats};

/// A wire is never left idle for longer, so only the station after a break receives nothing.
const KEEPALIVE_PERIOD: Duration = Duration::from_millis(200);
/// Hearing nothing for this long is a break.
const BREAK_TIMEOUT: Duration = Duration::from_millis(700);
/// If the ring has not formed in this many of its token timeouts, the cables are checked again.
const MAX_TOKEN_TIMEOUTS: u32 = 4;

/// Whether bytes get all the way round.
enum CableState {
    /// They may not, so the station is stopped.
    Checking(Box<CableCheck>),
    /// They do, and the station has been trying to form the ring since then.
    Forming { since: Duration },
    /// They do. A station that has not been started is in this state too.
    Running,
}

/// A station on one-way byte streams whose order is fixed, such as serial cables.
pub struct SerialEndpoint<A> {
    station: Station<A>,
    settings: LineSettings,
    ring_id: Option<CableRingId>,
    priority: FounderPriority,
    /// Whether it has ever been on a running ring. One that has waits out any fault.
    has_run: bool,
    cables: CableState,
    deframer: Deframer,
    relay: Relay,
    cts: CtsMonitor,
    received_at: Duration,
    /// When the last byte written will have left.
    busy_until: Duration,
    bytes_sent: u64,
    outcome: Option<Result<(), Error>>,
}

impl<A: Application> SerialEndpoint<A> {
    /// A station that has not started, on a line of `baud` bits a second.
    pub fn new(node: NodeId, config: &Config, baud: u32, app: A) -> Self {
        Self {
            station: Station::on_cables(node, baud, app),
            settings: LineSettings::new(config, baud),
            ring_id: None,
            priority: FounderPriority::default(),
            has_run: false,
            cables: CableState::Running,
            deframer: Deframer::default(),
            relay: Relay::default(),
            cts: CtsMonitor::default(),
            received_at: Duration::ZERO,
            busy_until: Duration::ZERO,
            bytes_sent: 0,
            outcome: None,
        }
    }

    /// Sets how strongly it offers to [`found`](Self::found) the ring.
    pub fn set_priority(&mut self, priority: FounderPriority) {
        self.priority = priority;
    }

    /// The application.
    pub fn app(&self) -> &A {
        self.station.app()
    }

    /// The application, to be changed.
    pub fn app_mut(&mut self) -> &mut A {
        self.station.app_mut()
    }

    /// For the simulator's faults.
    #[cfg(feature = "sim")]
    pub(crate) fn station_mut(&mut self) -> &mut Station<A> {
        &mut self.station
    }

    /// Starts a new ring. If the cables turn out to hold one that has run, it joins that instead.
    pub fn found(&mut self, now: Duration) {
        self.ring_id = Some(CableRingId(self.station.ring().node()));
        self.station.found(now);
        self.join(now);
    }

    /// Joins the ring on these cables.
    pub fn join(&mut self, now: Duration) {
        self.stop(now);
        self.after_input(now);
    }

    /// Leaves in place of its next turn.
    pub fn leave(&mut self, now: Duration) {
        self.station.leave(now);
        self.after_input(now);
    }

    /// Takes bytes from the predecessor, cut anywhere.
    pub fn receive(&mut self, now: Duration, mut input: &[u8]) {
        self.received_at = now;
        if let CableState::Checking(check) = &mut self.cables {
            check.on_bytes(now, input);
        }
        while let Some(frame) = self.deframer.next(&mut input) {
            self.on_frame(now, frame);
        }
        let so_far = self.deframer.partial();
        if let Some(FrameKind::Packet { from, .. }) = FrameKind::peek(so_far)
            && self.station.forwards(from)
        {
            self.relay.forward_early(so_far);
        }
        self.after_input(now);
    }

    /// Says whether the ports can be used.
    pub fn set_plugged_in(&mut self, now: Duration, is_plugged_in: bool) {
        tracing::info!(is_plugged_in, "the serial port has come or gone");
        self.stop(now).set_plugged_in(is_plugged_in);
        self.after_input(now);
    }

    /// Whether the ring runs. A driver shows this to the predecessor on RTS.
    pub fn is_running(&self) -> bool {
        self.station.is_running()
    }

    /// Takes a sample of CTS, which shows the successor's RTS if it is wired.
    pub fn sample_cts(&mut self, now: Duration, is_high: bool) {
        if self.is_running() && self.cts.sample(now, is_high) {
            self.station.rewired(now, Some(Reason::Signalled));
            self.after_input(now);
        }
    }

    /// Does what is due. To be called at the [`deadline`](Self::deadline); earlier does no harm.
    pub fn tick(&mut self, now: Duration) {
        if self.is_checking() || self.break_at() <= now {
            self.stop(now);
        } else {
            self.station.tick(now);
        }
        self.after_input(now);
    }

    /// When [`tick`](Self::tick) is next due.
    pub fn deadline(&self) -> Duration {
        if let CableState::Checking(check) = &self.cables {
            return check.beacon_due(self.chain_entry(), self.busy_until);
        }
        let keepalive =
            self.relay.is_between_frames().then_some(self.busy_until + KEEPALIVE_PERIOD);
        keepalive.into_iter().fold(self.station.deadline().min(self.break_at()), Duration::min)
    }

    /// The bytes for the successor, which are taken to be written `now`.
    pub fn poll_output(&mut self, now: Duration) -> Vec<u8> {
        let output = self.relay.take();
        if !output.is_empty() {
            self.busy_until = self.busy_until.max(now) + self.settings.time_to_send(output.len());
            self.bytes_sent += output.len() as u64;
        }
        output
    }

    /// When all the output so far will have left the port.
    pub fn busy_until(&self) -> Duration {
        self.busy_until
    }

    /// How it ended, if it has. The last output is then still to be sent.
    pub fn poll_outcome(&mut self) -> Option<Result<(), Error>> {
        self.outcome.take().inspect(log_outcome)
    }

    /// Its totals so far.
    pub fn stats(&self) -> Stats {
        Stats { bytes_sent: self.bytes_sent, ..self.station.stats() }
    }

    fn on_frame(&mut self, now: Duration, frame: Result<Frame, Damaged>) {
        let (settings, is_whole) = (self.settings, !self.is_checking());
        match frame.as_ref().ok().and_then(|frame| settings.read(frame)) {
            // The last bytes of the cable check that found the ring whole.
            Some(Ok(chain)) if is_whole && chain.has(self.station.ring().node()) => {}
            Some(beacon) => {
                self.stop(now).on_beacon(now, beacon, settings);
                self.act_on_cable_check(now);
            }
            None if is_whole => {
                self.station.receive(now, frame);
                self.relay.send(&self.station.take_output());
            }
            None => {}
        }
        self.relay.abandon();
    }

    fn is_checking(&self) -> bool {
        matches!(self.cables, CableState::Checking(_))
    }

    /// When to take the cables for broken, if nothing changes.
    fn break_at(&self) -> Duration {
        let silent_at = self.received_at + BREAK_TIMEOUT;
        let CableState::Forming { since } = self.cables else { return silent_at };
        silent_at.min(since + MAX_TOKEN_TIMEOUTS * self.station.timer().timeout())
    }

    /// Stops the station until the ring is known to be whole, unless it is stopped already.
    fn stop(&mut self, now: Duration) -> &mut CableCheck {
        if !self.is_checking() {
            tracing::debug!("checking the cables");
            self.station.rewired(now, self.has_run.then_some(Reason::Break));
            self.station.take_output();
            self.relay.abandon();
            self.station.app_mut().event(now, Event::Outage(Outage::Checking));
            self.cables = CableState::Checking(CableCheck::new(now).into());
        }
        let CableState::Checking(check) = &mut self.cables else { unreachable!("it was just set") };
        check
    }

    fn chain_entry(&self) -> ChainEntry {
        let role = match self.ring_id.filter(|_| self.station.ring().is_member()) {
            None => CableRole::Newcomer,
            Some(ring_id) if self.has_run => CableRole::Member(ring_id),
            Some(ring_id) => CableRole::Founder(self.priority, ring_id),
        };
        ChainEntry { node: self.station.ring().node(), role }
    }

    /// Acts on whatever the station or the cable check has just done.
    fn after_input(&mut self, now: Duration) {
        self.act_on_cable_check(now);
        let (me, is_running) = (self.chain_entry(), self.is_running());
        self.has_run |= is_running;
        if !is_running {
            self.cts = CtsMonitor::default();
        }
        if let CableState::Checking(check) = &mut self.cables {
            debug_assert!(!is_running, "the station is stopped while the cables are checked");
            if check.beacon_due(me, self.busy_until) <= now {
                self.relay.send(&Beacon::new(self.settings, check.announce(me)).to_bytes());
            }
        } else {
            if is_running {
                self.cables = CableState::Running;
            } else if let CableState::Running = self.cables {
                self.cables = CableState::Forming { since: now };
            }
            self.relay.send(&self.station.take_output());
            if self.busy_until + KEEPALIVE_PERIOD <= now {
                self.relay.send_keepalive();
            }
        }
        if let Some(exit) = self.station.exit() {
            self.outcome = Some(exit.outcome());
        } else if self.station.is_leaving() && self.is_checking() {
            // No turn is coming in which to leave.
            self.outcome = Some(Ok(()));
        }
    }

    /// Restarts the station if the cable check has found the ring whole, and else says what is
    /// wrong.
    fn act_on_cable_check(&mut self, now: Duration) {
        let me = self.chain_entry();
        let CableState::Checking(check) = &mut self.cables else { return };
        match check.status(now, me, self.station.ring()) {
            CableStatus::Whole { ring_id, stations } => {
                self.relay.send(&Beacon::new(self.settings, check.announce(me)).to_bytes());
                tracing::info!(stations, "the cables make a ring");
                self.station.expect(stations);
                if self.ring_id.replace(ring_id).is_some_and(|own| own != ring_id) {
                    self.station.rejoin(now, None);
                } else {
                    self.station.rewired(now, None);
                }
                self.cables = CableState::Forming { since: now };
            }
            CableStatus::Fault(outage) => {
                let news = check.on_outage(now, outage);
                if check.should_give_up(now, me.role) {
                    self.outcome = Some(Err(Error::Outage(outage)));
                } else if news {
                    tracing::info!(%outage, "the cables do not make a ring");
                    self.station.app_mut().event(now, Event::Outage(outage));
                }
            }
        }
    }
}
