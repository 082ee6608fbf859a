//! A ring of one, which opens no socket.

use crate::handle::{DriverClock, Wake};
use crate::station::{LinkProfile, NodeId, Station};
use crate::{Application, Handle};

/// A station that is its own successor. Its application cannot tell it from any other.
pub struct Node<A> {
    station: Station<A>,
    handle: Handle,
}

impl<A: Application> Node<A> {
    /// A node that is not running yet.
    pub fn new(app: A) -> Self {
        let node_id = NodeId::random(&mut fastrand::Rng::new());
        Self { station: Station::new(node_id, LinkProfile::FAST, app), handle: Handle::new() }
    }

    /// A handle, which works from now on.
    pub fn handle(&self) -> Handle {
        self.handle.clone()
    }

    /// Runs the ring until asked to leave. It needs a tokio runtime with timers.
    pub async fn found(self) {
        let (mut station, mut clock) = (self.station, DriverClock::start(self.handle));
        station.found(clock.now());
        while station.exit().is_none() {
            clock.publish(station.stats());
            match clock.sleep(station.deadline()).await {
                Wake::Deadline => station.tick(clock.now()),
                Wake::Leave => station.leave(clock.now()),
            }
        }
    }
}
