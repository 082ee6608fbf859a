//! `bolo` alone, and `bolo edit`.

use std::process::ExitCode;
use std::sync::atomic::Ordering;

use anyhow::{Context, Result};
use bolo_client::Opening;

use crate::args::MenuOptions;
use crate::game_command::listen_address;
use crate::report;

pub fn run(options: &MenuOptions, opening: Opening) -> Result<ExitCode> {
    let mut setup = report::from_window(options.json);
    setup.opening = opening;
    setup.listen = listen_address(options.listen.as_deref())?;
    setup.may_discover = options.discovery.is_on();
    bolo_client::check_display()?;
    let interrupted = setup.interrupted.clone();
    ctrlc::set_handler(move || interrupted.store(true, Ordering::Relaxed))
        .context("cannot catch Ctrl-C")?;
    bolo_client::run(setup, None);
    Ok(ExitCode::SUCCESS)
}
