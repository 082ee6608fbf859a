//! The `bolo` command: parses the command line and hands over.

mod args;
mod brain_options;
mod cable_command;
mod console;
mod game_command;
mod map_command;
mod map_command_check;
mod map_command_generate;
mod match_command;
mod match_results;
mod monitor_command;
mod output;
mod password;
mod ports_command;
mod replay_command;
mod report;
mod station;
mod terms;
#[cfg_attr(not(feature = "window"), path = "no_window.rs")]
mod window;

use std::process::ExitCode;

use args::Command;
use window::Opening;

fn main() -> ExitCode {
    let command = Command::from_command_line();
    output::show_logged_warnings();
    let outcome = match command {
        Command::Menus(options) => window::menus(&options, Opening::Title),
        Command::Edit { file, options } => window::menus(&options, Opening::Editor(file)),
        Command::Play(game) => game_command::play(&game),
        Command::Host { lobby, admission, game, network } => {
            game_command::host(lobby, &admission, &game, &network)
        }
        Command::Join { addr, game, network } => game_command::join(&addr, &game, &network),
        Command::Watch { addr, station, network } => game_command::watch(&addr, &station, &network),
        Command::Monitor(options) => monitor_command::run(&options),
        Command::Replay(options) => replay_command::run(&options),
        Command::Match(options) => match_command::run(&options),
        Command::Map(command) => map_command::run(command),
        Command::Cable(options) => cable_command::run(options),
        Command::Ports => ports_command::run(),
    };
    outcome.unwrap_or_else(|error| {
        output::complain(format_args!("{error:#}"));
        ExitCode::FAILURE
    })
}
