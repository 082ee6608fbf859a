//! The commands and options. Scripts rely on these names.

use std::path::PathBuf;

use bolo_core::bot::Skill;
use bolo_core::ids::SeatId;
use bolo_editor::picture::LARGEST_SCALE;
use bolo_runtime::{DEFAULT_BAUD, LEAST_BAUD, Ports};
use clap::builder::FalseyValueParser;
use clap::error::ErrorKind;
use clap::{Args, CommandFactory, Parser, Subcommand, value_parser};

use crate::brain_options::BrainOptions;
use crate::commands::cable::CableOptions;
use crate::commands::map::check::CheckOptions;
use crate::commands::map::generate::GenerateOptions;
use crate::commands::matches::MatchOptions;
use crate::commands::monitor::MonitorOptions;
use crate::commands::replay::ReplayOptions;
use crate::host_options::{AdmissionOptions, HostOptions};
use crate::password::PasswordOption;

/// A tank game for up to 16 players, with no server. With no command, open the menus.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct CommandLine {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    menus: MenuOptions,
}

#[derive(Args, Default)]
pub struct MenuOptions {
    /// Where others reach a game that you host or join from the menus; port 0 is any free one
    #[arg(long, value_name = "ADDR")]
    pub listen: Option<String>,
    #[command(flatten)]
    pub password: PasswordOption,
    /// Open the host screen with Public turned on
    #[arg(long)]
    pub public: bool,
    /// Print events as JSON, one object a line
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub discovery: Discovery,
}

#[derive(Args, Default)]
pub struct Discovery {
    /// Neither announce nor look for games on the LAN
    #[arg(long, env = "BOLO_NO_DISCOVERY", value_parser = FalseyValueParser::new())]
    no_discovery: bool,
}

impl Discovery {
    pub fn is_on(&self) -> bool {
        !self.no_discovery
    }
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
        #[command(flatten)]
        network: NetworkOptions,
        #[command(flatten)]
        game: PlayOptions,
        #[command(flatten)]
        admission: AdmissionOptions,
    },
    /// Join a game through anyone who is in it
    Join {
        /// A name, or an IPv4 or IPv6 address, with or without a port
        #[arg(default_value = "localhost", conflicts_with = "serial")]
        addr: String,
        #[command(flatten)]
        network: NetworkOptions,
        #[command(flatten)]
        game: PlayOptions,
    },
    /// Watch a game through anyone who is in it, with no tank
    Watch {
        /// A name, or an IPv4 or IPv6 address, with or without a port
        #[arg(default_value = "localhost", conflicts_with = "serial")]
        addr: String,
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
    /// List this machine's serial ports
    Ports,
    /// Make a ring of virtual serial ports, to try serial play on one machine
    Cable(CableOptions),
    /// Write a menu entry, icons, manual pages and shell completions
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
}

pub fn command_definition() -> clap::Command {
    CommandLine::command()
}

/// Exits with status 2, for options that are each right but do not go together.
pub fn exit_with_usage_error(command: &str, why: String) -> ! {
    let mut whole = command_definition();
    whole.build();
    let mut command = whole.find_subcommand(command).unwrap_or(&whole).clone();
    command.error(ErrorKind::ArgumentConflict, why).exit()
}

#[derive(Args)]
pub struct PlayOptions {
    /// How many bots this station carries [default: 3 for play, otherwise 0]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(..=SeatId::COUNT as i64))]
    pub bots: Option<u8>,
    /// How well they play [default: as last chosen in the menus, which is easy at first; normal
    /// with --headless]
    #[arg(long, value_name = "easy|normal|hard")]
    pub skill: Option<Skill>,
    #[command(flatten)]
    pub brains: BrainOptions,
    #[command(flatten)]
    pub station: StationOptions,
    #[command(flatten)]
    pub host_options: HostOptions,
}

#[derive(Args)]
pub struct StationOptions {
    /// What other players see you called [default: as in the settings; with none there, you are
    /// asked at a terminal, or else called Player]
    #[arg(long)]
    pub name: Option<String>,
    /// The folder that keeps your key, by which a game knows you again
    /// [default: your first profile that is not in use]
    #[arg(long, value_name = "DIR")]
    pub profile: Option<PathBuf>,
    /// Run with no window and no tank of your own, and exit when the game ends
    #[arg(long)]
    pub headless: bool,
    /// Take the host's commands on standard input: who, kick NAME, ban NAME, lock and others
    #[arg(long)]
    pub console: bool,
    /// Print events as JSON, one object a line
    #[arg(long)]
    pub json: bool,
    /// When the game ends, or you leave it, write the world as a map
    #[arg(long, value_name = "FILE")]
    pub save_map: Option<PathBuf>,
    /// Write a recording, for `bolo replay`
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    #[command(flatten)]
    pub discovery: Discovery,
}

#[derive(Args)]
pub struct NetworkOptions {
    /// Where others reach this station; port 0 is any free one
    /// [default: all interfaces, on port 50000 or else a free one]
    #[arg(long, value_name = "ADDR", conflicts_with = "serial")]
    pub listen: Option<String>,
    #[command(flatten)]
    pub password: PasswordOption,
    /// Let anyone on the internet join a game that you start with no password [default: only
    /// this machine, its local networks and VPNs]
    #[arg(long, conflicts_with = "serial")]
    pub public: bool,
    /// Play over serial cables on this port, such as /dev/ttyUSB0 or COM3, in place of TCP
    #[arg(long, value_name = "DEV")]
    serial: Option<String>,
    /// Send on this second port, and only receive on the first
    #[arg(long, value_name = "DEV", requires = "serial")]
    serial_out: Option<String>,
    /// Bits a second, the same at every station: 4800 or more [default: 115200]
    #[arg(long, value_name = "N", requires = "serial")]
    #[arg(value_parser = value_parser!(u32).range(i64::from(LEAST_BAUD)..))]
    baud: Option<u32>,
}

impl NetworkOptions {
    /// The flags that were typed, of those that only whoever starts a game chooses.
    pub fn given_host_flags(&self) -> impl Iterator<Item = &'static str> {
        self.public.then_some("--public").into_iter()
    }

    pub fn ports(&self) -> Option<Ports> {
        let ports = Ports::new(self.serial.as_ref()?).baud(self.baud.unwrap_or(DEFAULT_BAUD));
        Some(self.serial_out.iter().fold(ports, Ports::sending_on))
    }
}

#[derive(Subcommand)]
pub enum MapCommand {
    /// Count what maps hold
    Info {
        /// Print one JSON object for each map
        #[arg(long)]
        json: bool,
        /// Files, or names of bundled maps
        #[arg(value_name = "MAP", required = true)]
        maps: Vec<PathBuf>,
    },
    /// Read a map and write it again, changing nothing that was stored
    Convert {
        /// A file, or the name of a bundled map
        #[arg(value_name = "IN")]
        from: PathBuf,
        /// The file to write
        #[arg(value_name = "OUT")]
        to: PathBuf,
    },
    /// List maps' problems, and fail if any is an error
    Check(CheckOptions),
    /// Draw a map as a PNG, with no display
    Render {
        /// A file, or the name of a bundled map
        map: PathBuf,
        /// The file to write
        #[arg(value_name = "OUT.png")]
        to: PathBuf,
        /// Pixels a square. Under 4, the whole world's terrain in plain colours
        #[arg(long, value_name = "N", default_value_t = 16)]
        #[arg(value_parser = value_parser!(u16).range(1..=i64::from(LARGEST_SCALE)))]
        scale: u16,
    },
    /// Make a fair random map
    Generate(GenerateOptions),
    /// Name the bundled maps
    List,
}
