//! All that the command line asks of the window. A build with none has `no_window.rs` instead.

use std::process::ExitCode;
use std::sync::atomic::Ordering;

use anyhow::Result;
pub use bolo_client::{FirstScreen, RejoinFile, StationProgress, record_automatically};
use bolo_client::{WindowEvent, WindowOptions};

use crate::args::{MenuOptions, listen_address};
use crate::{output, report, signal};

pub fn check() -> Result<()> {
    Ok(bolo_client::check_display()?)
}

/// Runs until the window is closed, as does [`show`].
pub fn menus(options: &MenuOptions, first_screen: FirstScreen) -> Result<ExitCode> {
    let mut setup = reporting(options.json);
    setup.first_screen = first_screen;
    setup.listen = listen_address(options.listen.as_deref())?;
    setup.link = options.link.or(setup.link);
    setup.password = options.password.given();
    setup.relay = options.relay.relay.clone();
    setup.is_public = options.public;
    setup.may_discover = options.discovery.is_on();
    check()?;
    let interrupted = setup.interrupted.clone();
    signal::catch(move || interrupted.store(true, Ordering::Relaxed))?;
    bolo_client::run(setup, None)?;
    Ok(ExitCode::SUCCESS)
}

pub fn show(game: StationProgress, json: bool) -> Result<()> {
    Ok(bolo_client::run(reporting(json), Some(game))?)
}

/// Window options that print its events. A failure to print does not close the window.
fn reporting(json: bool) -> WindowOptions {
    WindowOptions::new(move |report| match report {
        WindowEvent::Game(event) => drop(report::print(event, json)),
        WindowEvent::Screen(screen) if json => {
            let name = screen.name();
            drop(output::print_json(&serde_json::json!({ "event": "screen", "name": name })));
        }
        WindowEvent::Games(count) if json => {
            drop(output::print_json(&serde_json::json!({ "event": "games", "count": count })));
        }
        WindowEvent::Saved(path) if json => {
            let path = path.to_string_lossy();
            drop(output::print_json(&serde_json::json!({ "event": "saved", "path": path })));
        }
        WindowEvent::Focus if json => {
            drop(output::print_json(&serde_json::json!({ "event": "focus" })))
        }
        WindowEvent::Warning(text) => output::warn(text),
        WindowEvent::Screen(_)
        | WindowEvent::Games(_)
        | WindowEvent::Saved(_)
        | WindowEvent::Focus => {}
    })
}
