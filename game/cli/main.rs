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

use args::Command;
use commands::{cable, extras, game, map, matches, monitor, ports, replay};
use window::FirstScreen;

fn main() -> ExitCode {
    let command = Command::from_command_line();
    output::show_logged_warnings();
    let outcome = match command {
        Command::Menus(options) => window::menus(&options, FirstScreen::Title),
        Command::Edit { file, options } => window::menus(&options, FirstScreen::Editor(file)),
        Command::Play(options) => game::play(&options),
        Command::Host { lobby, admission, game, network } => {
            game::host(lobby, &admission, &game, &network)
        }
        Command::Join { addr, game, network } => game::join(&addr, &game, &network),
        Command::Watch { addr, station, network } => game::watch(&addr, &station, &network),
        Command::Monitor(options) => monitor::run(&options),
        Command::Replay(options) => replay::run(&options),
        Command::Match(options) => matches::run(&options),
        Command::Map(command) => map::run(command),
        Command::Cable(options) => cable::run(options),
        Command::Ports => ports::run(),
        Command::Extras { share } => extras::run(&share),
    };
    output::finish(outcome)
}
