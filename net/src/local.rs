//! A ring of one, which opens no socket.

use crate::endpoint::LocalEndpoint;
use crate::handle::{DriverClock, Wake};
use crate::{Application, Handle};

/// A station that is its own successor. Its application cannot tell it from any other.
pub struct Node<A> {
    app: A,
    handle: Handle,
}

impl<A: Application> Node<A> {
    /// A node that is not running yet.
    pub fn new(app: A) -> Self {
        Self { app, handle: Handle::new() }
    }

    /// A handle, which works from now on.
    pub fn handle(&self) -> Handle {
        self.handle.clone()
    }

    /// Runs the ring until asked to leave. It needs a tokio runtime with timers.
    pub async fn found(self) {
        let mut clock = DriverClock::start(self.handle);
        let mut endpoint = LocalEndpoint::found(clock.now(), self.app);
        while !endpoint.has_left() {
            clock.publish(endpoint.stats());
            match clock.sleep(endpoint.deadline()).await {
                Wake::Deadline => endpoint.tick(clock.now()),
                Wake::Leave => endpoint.leave(clock.now()),
            }
        }
    }
}
