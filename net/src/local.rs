//! A ring of one, which opens no socket.

use crate::handle::{Alarm, Wake};
use crate::station::{Key, Medium, Station};
use crate::{Application, Handle};

/// A station that is its own successor. Its application cannot tell it from any other.
pub struct Node<A> {
    station: Station<A>,
    handle: Handle,
}

impl<A: Application> Node<A> {
    /// A node that is not running yet.
    pub fn new(app: A) -> Self {
        let key = Key::random(&mut fastrand::Rng::new());
        Self { station: Station::new(key, Medium::FAST, app), handle: Handle::new() }
    }

    /// A handle, which works from now on.
    pub fn handle(&self) -> Handle {
        self.handle.clone()
    }

    /// Runs the ring until asked to leave. It needs a tokio runtime with timers.
    pub async fn found(self) {
        let (mut station, mut alarm) = (self.station, Alarm::start(self.handle));
        station.found(alarm.now());
        while station.exit().is_none() {
            alarm.publish(station.stats());
            match alarm.sleep(station.deadline()).await {
                Wake::Deadline => station.tick(alarm.now()),
                Wake::Leave => station.leave(alarm.now()),
            }
        }
    }
}
