//! All that the command line asks of the window. A build with none has `no_window.rs` instead.

use std::process::ExitCode;
use std::sync::atomic::Ordering;

use anyhow::Result;
pub use bolo_client::{Opening, Progress, keep_recording};
use bolo_client::{Report, Setup};

use crate::args::MenuOptions;
use crate::station::listen_address;
use crate::{output, report, signal};

pub fn check() -> Result<()> {
    Ok(bolo_client::check_display()?)
}

/// Runs until the window is closed, as does [`show`].
pub fn menus(options: &MenuOptions, opening: Opening) -> Result<ExitCode> {
    let mut setup = reporting(options.json);
    setup.opening = opening;
    setup.listen = listen_address(options.listen.as_deref())?;
    setup.password = options.password.given();
    setup.is_public = options.public;
    setup.may_discover = options.discovery.is_on();
    check()?;
    let interrupted = setup.interrupted.clone();
    signal::catch(move || interrupted.store(true, Ordering::Relaxed))?;
    bolo_client::run(setup, None)?;
    Ok(ExitCode::SUCCESS)
}

pub fn show(game: Progress, json: bool) -> Result<()> {
    Ok(bolo_client::run(reporting(json), Some(game))?)
}

/// Has the window's reports printed. It stays open even if they cannot be.
fn reporting(json: bool) -> Setup {
    Setup::new(move |report| match report {
        Report::Game(event) => drop(report::print(event, json)),
        Report::Screen(name) if json => {
            drop(output::say_json(&serde_json::json!({ "event": "screen", "name": name })));
        }
        Report::Games(count) if json => {
            drop(output::say_json(&serde_json::json!({ "event": "games", "count": count })));
        }
        Report::Saved(path) if json => {
            let path = path.to_string_lossy();
            drop(output::say_json(&serde_json::json!({ "event": "saved", "path": path })));
        }
        Report::Focus if json => drop(output::say_json(&serde_json::json!({ "event": "focus" }))),
        Report::Warning(text) => output::warn(text),
        _ => {}
    })
}
