//! The options that give seats to other programs.

use std::time::Duration;

use anyhow::{Result, ensure};
use bolo_runtime::brain::{BrainProgram, DEFAULT_TIMEOUT};
use clap::Args;

#[derive(Args)]
pub struct BrainOptions {
    /// Give a seat to a program that reads observations and writes inputs as JSON lines, such as
    /// "python3 examples/brains/claimer.py"; repeat it for more
    #[arg(long = "brain", value_name = "COMMAND")]
    pub programs: Vec<BrainProgram>,
    /// How long a brain has for each reply, such as 200ms or 10m [default: 1s]
    #[arg(long, value_name = "TIME", value_parser = timeout, requires = "programs")]
    brain_timeout: Option<Duration>,
}

impl BrainOptions {
    pub fn timeout(&self) -> Duration {
        self.brain_timeout.unwrap_or(DEFAULT_TIMEOUT)
    }
}

fn timeout(typed: &str) -> Result<Duration> {
    let timeout = crate::host_options::duration_up_to(Duration::from_hours(1), typed)?;
    ensure!(!timeout.is_zero(), "no brain could reply in no time");
    Ok(timeout)
}
