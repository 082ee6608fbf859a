//! Work that a frame must not wait for, on a thread of its own.

use std::thread::{self, JoinHandle};

pub struct Task<T>(JoinHandle<T>);

impl<T: Send + 'static> Task<T> {
    pub fn spawn(work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self(thread::spawn(work))
    }

    pub fn is_finished(&self) -> bool {
        self.0.is_finished()
    }

    /// Waits for it. None if it panicked.
    pub fn join(self) -> Option<T> {
        self.0.join().ok()
    }
}
