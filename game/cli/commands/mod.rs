//! The subcommands, and what each does. Scripts rely on these names.

mod cable;
mod extras;
mod game;
mod map;
mod matches;
mod mode;
mod monitor;
mod ports;
mod replay;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

use self::cable::CableOptions;
use self::map::MapCommand;
use self::matches::MatchOptions;
use self::mode::ModeCommand;
use self::monitor::MonitorOptions;
use self::replay::ReplayOptions;
use crate::args::{Destination, MenuOptions, NetworkOptions, PlayOptions, StationOptions};
use crate::host_options::AdmissionOptions;
use crate::window::{self, FirstScreen};

/// A tank game for up to 16 players, with no server. With no command, open the menus.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct CommandLine {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    menus: MenuOptions,
}

#[derive(Subcommand)]
pub enum Command {
    #[command(skip)]
    Menus(MenuOptions),
    /// Play against bots, with no network
    Play(PlayOptions),
    /// Make or change a map
    Edit {
        /// A map file, a bundled map to copy, or a name for a new map
        file: Option<PathBuf>,
        #[command(flatten)]
        options: MenuOptions,
    },
    /// Start a game that others can join
    Host {
        /// Gather in a lobby until you say go
        #[arg(long, conflicts_with = "headless")]
        lobby: bool,
        /// Print a code with which friends can join over the internet, with no port open
        #[arg(long)]
        invite: bool,
        #[command(flatten)]
        network: NetworkOptions,
        #[command(flatten)]
        game: PlayOptions,
        #[command(flatten)]
        admission: AdmissionOptions,
    },
    /// Join a game through anyone who is in it
    Join {
        #[command(flatten)]
        addr: Destination,
        #[command(flatten)]
        network: NetworkOptions,
        #[command(flatten)]
        game: PlayOptions,
    },
    /// Watch a game through anyone who is in it, with no tank
    Watch {
        #[command(flatten)]
        addr: Destination,
        #[command(flatten)]
        network: NetworkOptions,
        #[command(flatten)]
        station: StationOptions,
    },
    /// Keep a game going, with its minefields, on a machine with no window
    Monitor(MonitorOptions),
    /// Watch a recording
    Replay(ReplayOptions),
    /// Play bots against each other at full speed, with no window, and print the result
    Match(MatchOptions),
    /// Work with map files
    #[command(subcommand)]
    Map(MapCommand),
    /// List the game modes, or check a script
    #[command(subcommand)]
    Mode(ModeCommand),
    /// Print every figure of the rules, as a file to change and give to --rules
    Rules {
        /// A preset or a file, to print its figures [default: standard]
        #[arg(value_name = "NAME|FILE")]
        rules: Option<PathBuf>,
    },
    /// List this machine's serial ports
    Ports,
    /// Make a ring of virtual serial ports, to try serial play on one machine
    Cable(CableOptions),
    /// Write shell completions and, where the system has them, manual pages and a menu entry
    Extras {
        /// Where such files go, such as ~/.local/share
        #[arg(value_name = "DIR")]
        share: PathBuf,
    },
}

impl Command {
    /// Exits with status 2 if the command line is wrong.
    pub fn from_command_line() -> Self {
        let CommandLine { command, menus } = CommandLine::parse();
        command.unwrap_or(Self::Menus(menus))
    }

    pub fn opens_window(&self) -> bool {
        let wants_window = match self {
            Self::Menus(_) | Self::Edit { .. } => true,
            Self::Play(game) | Self::Host { game, .. } | Self::Join { game, .. } => {
                !game.station.headless
            }
            Self::Watch { station, .. } => !station.headless,
            Self::Replay(options) => !options.headless,
            Self::Monitor(_)
            | Self::Match(_)
            | Self::Map(_)
            | Self::Mode(_)
            | Self::Rules { .. }
            | Self::Ports
            | Self::Cable(_)
            | Self::Extras { .. } => false,
        };
        wants_window && cfg!(feature = "window")
    }

    pub fn run(self) -> Result<ExitCode> {
        match self {
            Self::Menus(options) => window::menus(&options, FirstScreen::Title),
            Self::Edit { file, options } => window::menus(&options, FirstScreen::Editor(file)),
            Self::Play(options) => game::play(&options),
            Self::Host { lobby, invite, admission, game, network } => {
                game::host((lobby, invite), &admission, &game, &network)
            }
            Self::Join { addr, game, network } => game::join(&addr.typed(), &game, &network),
            Self::Watch { addr, station, network } => {
                game::watch(&addr.typed(), &station, &network)
            }
            Self::Monitor(options) => monitor::run(&options),
            Self::Replay(options) => replay::run(&options),
            Self::Match(options) => matches::run(&options),
            Self::Map(command) => map::run(command),
            Self::Mode(command) => mode::run(command),
            Self::Rules { rules } => mode::print_rules(rules.as_deref()),
            Self::Cable(options) => cable::run(options),
            Self::Ports => ports::run(),
            Self::Extras { share } => extras::run(&share),
        }
    }
}

fn command_definition() -> clap::Command {
    CommandLine::command()
}

/// Exits with status 2, for options that are each right but do not go together.
fn exit_with_usage_error(command: &str, why: String) -> ! {
    let mut whole = command_definition();
    whole.build();
    let mut command = whole.find_subcommand(command).unwrap_or(&whole).clone();
    command.error(ErrorKind::ArgumentConflict, why).exit()
}
