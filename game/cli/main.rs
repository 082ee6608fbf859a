//! The `bolo` command: parses the command line and hands over.

mod args;
mod brain_options;
mod cable_command;
mod game_command;
mod map_command;
mod map_command_check;
mod map_command_generate;
mod match_command;
mod match_results;
mod menus_command;
mod output;
mod ports_command;
mod report;
mod terms;

use std::process::ExitCode;

use args::Command;
use bolo_client::Opening;

fn main() -> ExitCode {
    let command = Command::from_command_line();
    tracing_subscriber::fmt()
        .with_writer(std::io::stderr)
        .with_max_level(tracing::Level::WARN)
        .log_internal_errors(false)
        .init();
    let outcome = match command {
        Command::Menus(options) => menus_command::run(&options, Opening::Title),
        Command::Edit { file, options } => menus_command::run(&options, Opening::Editor(file)),
        Command::Play(game) => game_command::play(&game),
        Command::Host { lobby, game, network } => game_command::host(lobby, &game, &network),
        Command::Join { addr, game, network } => game_command::join(&addr, &game, &network),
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
