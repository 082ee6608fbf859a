//! The `bolo` command: parses the command line and hands over.

mod args;
mod map_command;
mod map_file;
mod output;

use std::process::ExitCode;

use clap::Parser;

use args::{Args, Command};

fn main() -> ExitCode {
    let Some(command) = Args::parse().command else { return ExitCode::SUCCESS };
    let outcome = match command {
        Command::Map(command) => map_command::run(command),
    };
    outcome.unwrap_or_else(|error| {
        output::complain(format_args!("{error:#}"));
        ExitCode::FAILURE
    })
}
