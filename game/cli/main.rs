//! The `bolo` command: parses the command line and runs the subcommand.

#![cfg_attr(feature = "no-console", windows_subsystem = "windows")]

mod args;
mod brain_options;
mod commands;
mod console;
mod crash;
mod host_options;
mod json_event;
mod logging;
mod name;
mod output;
mod output_files;
mod password;
mod queued_writer;
mod report;
mod signal;
mod station;
#[cfg_attr(not(feature = "window"), path = "no_window.rs")]
mod window;

use std::process::ExitCode;

use commands::Command;
use logging::Logging;

fn main() -> ExitCode {
    output::attach_to_terminal();
    let command = Command::from_command_line();
    let log = Logging::start(command.opens_window());
    crash::report_panics(&log);
    let outcome = command.run();
    log.finish(outcome.as_ref().err());
    output::finish(outcome)
}
