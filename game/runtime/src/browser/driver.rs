//! A front end's hold on the task that runs its station in a browser.

use std::sync::Arc;

use parking_lot::Mutex;
use ringnet::Stats;

use crate::Error;

/// The task looks for a request to leave each time it wakes, which is many times a second.
#[derive(Clone)]
pub(crate) struct Driver {
    /// None once the station has ended.
    pub stats: Arc<Mutex<Option<Stats>>>,
}

impl Driver {
    pub fn stats(&self) -> Stats {
        self.stats.lock().unwrap_or_default()
    }

    pub fn is_public(&self) -> bool {
        false
    }

    pub fn wake(&self) {}

    pub fn has_ended(&self) -> bool {
        self.stats.lock().is_none()
    }

    /// A page cannot block, so this returns at once.
    pub fn wait(&self) -> Result<(), Error> {
        Ok(())
    }
}
