//! The `bolo` command: parses the command line and runs the subcommand.

mod args;
mod brain_options;
mod commands;
mod console;
mod host_options;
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

fn main() -> ExitCode {
    let command = Command::from_command_line();
    output::show_logged_warnings();
    output::finish(command.run())
}
