//! Ctrl-C and SIGTERM.

use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result};

/// Set by the first signal, and never cleared.
pub static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on a signal calls `stop` instead of killing the process.
pub fn catch(stop: impl Fn() + Send + 'static) -> Result<()> {
    let handler = move || {
        IS_INTERRUPTED.store(true, Ordering::Relaxed);
        tracing::info!("stopping on a signal");
        stop();
    };
    ctrlc::set_handler(handler).context("cannot catch Ctrl-C")
}

pub fn is_interrupted() -> bool {
    IS_INTERRUPTED.load(Ordering::Relaxed)
}
