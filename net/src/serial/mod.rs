//! A station on serial cables. Each one's transmit wire goes to the next one's receive wire.

mod device;
mod open_ports;
mod ports;
#[cfg(test)]
mod tests;

use std::time::Duration;

use tokio::time::{MissedTickBehavior, interval, sleep};

use open_ports::OpenPorts;
pub use ports::available_ports;

use crate::endpoint::{NodeId, SerialEndpoint};
use crate::handle::{DriverClock, Wake};
pub use crate::line::FounderPriority;
pub use crate::link_profile::LEAST_BAUD;
pub use crate::ports::{DEFAULT_BAUD, PortInfo, Ports};
use crate::{Application, Config, Error, Handle};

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
    endpoint: SerialEndpoint<A>,
    handle: Handle,
}

impl<A: Application> Node<A> {
    /// A node that has opened nothing yet.
    pub fn new(ports: Ports, config: Config, app: A) -> Self {
        let node_id = NodeId::from_bits(fastrand::u32(..));
        Self {
            endpoint: SerialEndpoint::new(node_id, &config, ports.baud, app),
            ports,
            handle: Handle::new(),
        }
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
        self.run(SerialEndpoint::found).await
    }

    /// The same as [`found`](Self::found), but it joins any station that has a higher priority.
    pub async fn offer(mut self, priority: FounderPriority) -> Result<(), Error> {
        self.endpoint.set_priority(priority);
        self.found().await
    }

    /// Joins the ring on these cables, and runs until this station has left it.
    ///
    /// It needs a tokio runtime with I/O and timers. Dropping the future is a crash.
    pub async fn join(self) -> Result<(), Error> {
        self.run(SerialEndpoint::join).await
    }

    async fn run(self, start: fn(&mut SerialEndpoint<A>, Duration)) -> Result<(), Error> {
        let Self { ports, mut endpoint, handle } = self;
        let mut opened = ports.open()?;
        let mut clock = DriverClock::start(handle);
        start(&mut endpoint, clock.now());
        loop {
            if let Some(outcome) = move_bytes(&mut endpoint, &mut opened, &mut clock).await {
                return outcome;
            }
            // An adapter comes back under its old name only if nobody holds that open.
            drop(opened);
            endpoint.set_plugged_in(clock.now(), false);
            opened = loop {
                match clock.sleep(clock.now() + REOPEN_PERIOD).await {
                    Wake::Deadline => endpoint.tick(clock.now()),
                    Wake::Leave => endpoint.leave(clock.now()),
                }
                endpoint.poll_output(clock.now());
                if let Some(outcome) = endpoint.poll_outcome() {
                    return outcome;
                } else if let Ok(opened) = ports.open() {
                    break opened;
                }
            };
            endpoint.set_plugged_in(clock.now(), true);
        }
    }
}

/// Moves bytes until the station is done, or with `None` until a port is lost.
async fn move_bytes<A: Application>(
    endpoint: &mut SerialEndpoint<A>,
    ports: &mut OpenPorts,
    clock: &mut DriverClock,
) -> Option<Result<(), Error>> {
    let mut cts_samples = interval(CTS_PERIOD);
    cts_samples.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        ports.send(endpoint.poll_output(clock.now()));
        ports.set_rts(endpoint.is_running());
        clock.publish(endpoint.stats());
        if let Some(outcome) = endpoint.poll_outcome() {
            // The next station may still need the packet that ended the game.
            sleep(endpoint.busy_until().saturating_sub(clock.now()).min(LINGER) + ADAPTER_DELAY)
                .await;
            return Some(outcome);
        }
        let watches_cts = ports.has_cts() && endpoint.is_running();
        tokio::select! {
            bytes = ports.receive() => endpoint.receive(clock.now(), &bytes.ok()?),
            wake = clock.sleep(endpoint.deadline()) => match wake {
                Wake::Deadline => endpoint.tick(clock.now()),
                Wake::Leave => endpoint.leave(clock.now()),
            },
            _ = cts_samples.tick(), if watches_cts => endpoint.sample_cts(clock.now(), ports.cts()),
        }
    }
}
