//! A station on serial cables. Each one's transmit wire goes to the next one's receive wire.

mod ports;

use std::time::Duration;

use tokio::time::{MissedTickBehavior, interval, sleep};

use ports::Opened;
pub use ports::{DEFAULT_BAUD, LEAST_BAUD, PortInfo, Ports, available_ports};

use crate::handle::{Alarm, Wake};
pub use crate::line::Claim;
use crate::line::Line;
use crate::station::Key;
use crate::{Application, Config, Error, Handle};

const READ_BYTES: usize = 4096;
const CTS_PERIOD: Duration = Duration::from_millis(50);
const REOPEN_PERIOD: Duration = Duration::from_millis(250);
/// At most this long is spent in letting the last bytes leave.
const LINGER: Duration = Duration::from_secs(2);
/// For an adapter to send what it has been given.
const ADAPTER_DELAY: Duration = Duration::from_millis(50);

/// A station that is ready to found a ring or join one.
///
/// It waits, with [`Event::Outage`](crate::Event::Outage), whenever the ring is not whole. One that
/// has never run fails instead if the fault is one that waiting will not mend.
pub struct Node<A> {
    ports: Ports,
    line: Line<A>,
    handle: Handle,
}

impl<A: Application> Node<A> {
    /// A node that has opened nothing yet.
    pub fn new(ports: Ports, config: Config, app: A) -> Self {
        let key = Key::random(&mut fastrand::Rng::new());
        Self { line: Line::new(key, &config, ports.baud_rate(), app), ports, handle: Handle::new() }
    }

    /// A handle, which works from now on.
    pub fn handle(&self) -> Handle {
        self.handle.clone()
    }

    /// Starts a new ring, and runs until this station has left it. If the cables turn out to hold
    /// one that has run already, it joins that instead.
    ///
    /// It needs a tokio runtime with I/O and timers. Dropping the future is a crash.
    pub async fn found(self) -> Result<(), Error> {
        self.run(Line::found).await
    }

    /// The same as [`found`](Self::found), but it joins any station that has a stronger claim.
    pub async fn offer(mut self, claim: Claim) -> Result<(), Error> {
        self.line.claim = claim;
        self.found().await
    }

    /// Joins the ring on these cables, and runs until this station has left it.
    ///
    /// It needs a tokio runtime with I/O and timers. Dropping the future is a crash.
    pub async fn join(self) -> Result<(), Error> {
        self.run(Line::join).await
    }

    async fn run(self, start: fn(&mut Line<A>, Duration)) -> Result<(), Error> {
        let Self { ports, mut line, handle } = self;
        let mut opened = ports.open()?;
        let mut alarm = Alarm::start(handle);
        start(&mut line, alarm.now());
        loop {
            if let Some(outcome) = carry(&mut line, &mut opened, &mut alarm).await {
                return outcome;
            }
            // An adapter comes back under its old name only if nobody holds that open.
            drop(opened);
            line.set_plugged_in(alarm.now(), false);
            opened = loop {
                match alarm.sleep(alarm.now() + REOPEN_PERIOD).await {
                    Wake::Deadline => line.tick(alarm.now()),
                    Wake::Leave => line.leave(alarm.now()),
                }
                line.take_output(alarm.now());
                if let Some(outcome) = line.take_outcome() {
                    return outcome;
                } else if let Ok(opened) = ports.open() {
                    break opened;
                }
            };
            line.set_plugged_in(alarm.now(), true);
        }
    }
}

/// Moves bytes until the station is done, or with `None` until a port is lost.
async fn carry<A: Application>(
    line: &mut Line<A>,
    ports: &mut Opened,
    alarm: &mut Alarm,
) -> Option<Result<(), Error>> {
    let mut buffer = [0; READ_BYTES];
    let mut cts_samples = interval(CTS_PERIOD);
    cts_samples.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        ports.send(&line.take_output(alarm.now())).ok()?;
        ports.set_rts(line.is_running());
        alarm.publish(line.stats());
        if let Some(outcome) = line.take_outcome() {
            // The next station may still need the packet that ended the game.
            sleep(line.busy_until().saturating_sub(alarm.now()).min(LINGER) + ADAPTER_DELAY).await;
            return Some(outcome);
        }
        let watches_cts = ports.has_cts() && line.is_running();
        tokio::select! {
            length = ports.receive(&mut buffer) => {
                line.received(alarm.now(), &buffer[..length.ok()?]);
            }
            wake = alarm.sleep(line.deadline()) => match wake {
                Wake::Deadline => line.tick(alarm.now()),
                Wake::Leave => line.leave(alarm.now()),
            },
            _ = cts_samples.tick(), if watches_cts => line.sample_cts(alarm.now(), ports.cts()),
        }
    }
}
