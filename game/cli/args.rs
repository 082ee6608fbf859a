//! The options that several commands share. Scripts rely on these names.

use std::net::SocketAddr;
use std::path::PathBuf;

use anyhow::{Context, Result};
use bolo_core::bot::Skill;
use bolo_core::ids::SeatId;
use bolo_runtime::{DEFAULT_BAUD, InviteCode, LEAST_BAUD, LinkMode, Ports, Relay};
use bolo_store::settings::SettingsFile;
use clap::builder::FalseyValueParser;
use clap::{Args, ValueEnum, value_parser};

use crate::brain_options::BrainOptions;
use crate::host_options::HostOptions;
use crate::password::PasswordOption;

#[derive(Args, Default)]
pub struct MenuOptions {
    /// Where others reach a game that you host or join from the menus; port 0 is any free one
    #[arg(long, value_name = "ADDR")]
    pub listen: Option<String>,
    #[command(flatten)]
    pub password: PasswordOption,
    #[command(flatten)]
    pub link: LinkOption,
    #[command(flatten)]
    pub relay: RelayOption,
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

#[derive(Args, Default)]
pub struct LinkOption {
    /// How to take part over TCP [default: auto, but ring for a monitor]
    #[arg(long, env = "BOLO_LINK", value_enum)]
    link: Option<Link>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Link {
    /// On the ring if the others are near and can call this station, and otherwise as a remote
    Auto,
    /// On the ring, however slow that makes it
    Ring,
    /// Through one connection to a station that is on the ring
    Remote,
}

impl LinkOption {
    pub fn or(&self, default: LinkMode) -> LinkMode {
        self.link.map_or(default, |link| match link {
            Link::Auto => LinkMode::Auto,
            Link::Ring => LinkMode::Ring,
            Link::Remote => LinkMode::Remote,
        })
    }
}

#[derive(Args, Default)]
pub struct RelayOption {
    /// The only relay to use for an invite over the internet [default: as in the settings, or else
    /// iroh's public ones]
    #[arg(long, value_name = "URL")]
    pub relay: Option<Relay>,
}

impl RelayOption {
    pub fn or_from_settings(&self) -> Result<Option<Relay>> {
        self.relay.clone().map_or_else(relay_from_settings, |relay| Ok(Some(relay)))
    }
}

/// A mistake in the file must not send a player who wants a relay of their own to the public ones.
pub fn relay_from_settings() -> Result<Option<Relay>> {
    SettingsFile::open().1.relay()
}

/// Where a game is.
#[derive(Args)]
pub struct Destination {
    /// An invite code, or else a name or an IPv4 or IPv6 address, with or without a port
    #[arg(default_value = "localhost", conflicts_with = "serial", value_name = "ADDR")]
    addr: Vec<String>,
}

impl Destination {
    /// A shell splits a code that has been pasted with spaces in it.
    pub fn typed(&self) -> String {
        let typed = self.addr.join(" ");
        if self.addr.len() > 1 && !InviteCode::is_meant(&typed) {
            let message = format!("unexpected argument '{}' found\n", self.addr[1].escape_debug());
            clap::Error::raw(clap::error::ErrorKind::UnknownArgument, message).exit();
        }
        typed
    }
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
    /// Serve a web page of the game here, from which browsers can play: 127.0.0.1:8080, say, or
    /// 0.0.0.0:8080 for other machines. A private game's page needs the token that is printed
    #[arg(long, value_name = "ADDR")]
    http: Option<String>,
    /// Write a recording, for `bolo replay`
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    #[command(flatten)]
    pub discovery: Discovery,
}

impl StationOptions {
    pub fn web_address(&self) -> Result<Option<SocketAddr>> {
        self.http.as_deref().map(web_address).transpose()
    }
}

#[derive(Args)]
pub struct NetworkOptions {
    /// Where others reach this station; port 0 is any free one. With --serial, players on TCP can
    /// join through it [default: all interfaces, on port 50000 or else a free one; none with --serial]
    #[arg(long, value_name = "ADDR")]
    pub listen: Option<String>,
    #[command(flatten)]
    pub link: LinkOption,
    #[command(flatten)]
    pub password: PasswordOption,
    #[command(flatten)]
    pub relay: RelayOption,
    /// Let anyone on the internet join a game that you start with no password [default: only
    /// this machine, its local networks and VPNs]
    #[arg(long)]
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
        (self.public && self.serial.is_none()).then_some("--public").into_iter()
    }

    pub fn ports(&self) -> Option<Ports> {
        let ports = Ports::new(self.serial.as_ref()?).baud(self.baud.unwrap_or(DEFAULT_BAUD));
        Some(self.serial_out.iter().fold(ports, Ports::sending_on))
    }
}

/// Resolves the value of `--listen`.
pub fn listen_address(typed: Option<&str>) -> Result<Option<SocketAddr>> {
    let first =
        |typed| bolo_runtime::resolve(typed)?.first().copied().context("no address to listen on");
    typed.map(first).transpose()
}

/// Parses `--http`, which must give a port: the game's default port would clash.
fn web_address(typed: &str) -> Result<SocketAddr> {
    let has_port = typed
        .rsplit_once(':')
        .is_some_and(|(host, _)| !host.is_empty() && (host.ends_with(']') || !host.contains(':')));
    let address = has_port.then(|| listen_address(Some(typed))).transpose()?.flatten();
    address.with_context(|| {
        format!("cannot serve the web page at \"{typed}\": give HOST:PORT, such as 127.0.0.1:8080")
    })
}
