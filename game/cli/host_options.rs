//! The options that the host of a game chooses for everyone.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use bolo_core::ids::SeatId;
use bolo_core::map::Map;
use bolo_core::text::Name;
use bolo_core::world::{GameType, Options};
use bolo_store::missions::Mission;
use bolo_store::{areas, maps, modes, rules};
use clap::{ArgAction, Args, ValueEnum, value_parser};

use crate::output;

const MAX_DELAY: Duration = Duration::from_hours(1);
const MAX_TIME_LIMIT: Duration = Duration::from_hours(30 * 24);

/// Each is none unless it was typed, so that one who joins can be told that it has no effect.
#[derive(Args)]
#[command(next_help_heading = "Chosen by whoever starts the game")]
pub struct HostOptions {
    /// A file, or the name of a bundled map
    // Only a monitor takes more than one.
    #[arg(long, action = ArgAction::Set)]
    map: Vec<PathBuf>,
    /// Another way to play: a script, or a name from `bolo mode list`
    #[arg(long, value_name = "NAME|FILE")]
    mode: Option<PathBuf>,
    /// Other figures: a TOML file of those that differ, or standard, winbolo, long-range or slow-start
    #[arg(long, value_name = "NAME|FILE")]
    rules: Option<PathBuf>,
    /// Deal the seats into this many alliances [default: 0, everyone starts alone]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(..=SeatId::COUNT as i64))]
    teams: Option<u8>,
    /// What a new tank carries [default: open]
    #[arg(long = "type", value_name = "TYPE")]
    game_type: Option<Type>,
    /// Show a mine only to those who know of it [default: on]
    #[arg(long, value_name = "on|off", hide_possible_values = true)]
    hidden_mines: Option<Switch>,
    /// Show ground and pillboxes beyond a side's sight as it last saw them [default: on]
    #[arg(long, value_name = "on|off", hide_possible_values = true)]
    fog: Option<Switch>,
    /// Keep players in their teams once play has begun [default: on]
    #[arg(long, value_name = "on|off", hide_possible_values = true)]
    fixed_teams: Option<Switch>,
    /// Let bots take seats [default: on]
    #[arg(long, value_name = "on|off", hide_possible_values = true)]
    allow_bots: Option<Switch>,
    /// Let players join for this long before anything moves, such as 30s; at most 1h
    #[arg(long, value_name = "TIME", value_parser = delay)]
    start_delay: Option<Duration>,
    /// End the game after this much play, such as 20s, 15m or "1h 30m"; at most 30days
    #[arg(long, value_name = "TIME", value_parser = time_limit)]
    time_limit: Option<Duration>,
}

/// Whom the host lets on to the ring with no tank.
#[derive(Args)]
pub struct AdmissionOptions {
    /// Let spectators watch [default: on]
    #[arg(long, value_name = "on|off", hide_possible_values = true)]
    spectators: Option<Switch>,
    /// Let monitors join, which know where every mine is [default: off]
    #[arg(long, value_name = "on|off", hide_possible_values = true)]
    monitors: Option<Switch>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Type {
    /// Full shells, mines and wood
    Open,
    /// Only shells, fewer as the bases are claimed
    Tournament,
    /// Nothing
    Strict,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Switch {
    On,
    Off,
}

impl HostOptions {
    /// With none typed, a mission has its own.
    pub fn map_path(&self) -> &Path {
        let usual = self.mission().map_or(maps::DEFAULT, |mission| mission.name);
        self.map.first().map_or(Path::new(usual), PathBuf::as_path)
    }

    /// Reads a map, and says so if it has a mode that has not been chosen.
    pub fn load_map(&self, path: &Path) -> Result<Map> {
        if let Some(script) = modes::beside(path).filter(|_| self.mode.is_none()) {
            output::eprint(format_args!(
                "This map has a mode. To play it, add --mode {}",
                script.display()
            ));
        }
        Mission::named(path)
            .filter(|_| !path.is_file())
            .map_or_else(|| maps::load(path), Mission::map)
    }

    pub fn mission(&self) -> Option<&'static Mission> {
        Mission::named(self.mode.as_deref().filter(|mode| !mode.is_file())?)
    }

    pub fn has_time_limit(&self) -> bool {
        self.time_limit.is_some()
    }

    /// Those that were typed.
    pub fn maps(&self) -> &[PathBuf] {
        &self.map
    }

    pub fn options(&self) -> Result<Options> {
        self.options_on(self.map_path())
    }

    pub fn options_on(&self, map: &Path) -> Result<Options> {
        let mut options = Options { map_name: Name::new(&maps::title(map)), ..Options::default() };
        options.teams = self.teams.unwrap_or(options.teams);
        options.game_type = self.game_type.map_or(options.game_type, GameType::from);
        options.hidden_mines = self.hidden_mines.map_or(options.hidden_mines, is_on);
        options.fog = self.fog.map_or(options.fog, is_on);
        options.fixed_teams = self.fixed_teams.map_or(options.fixed_teams, is_on);
        options.bots_allowed = self.allow_bots.map_or(options.bots_allowed, is_on);
        options.start_delay = self.start_delay.unwrap_or(options.start_delay);
        options.time_limit = self.time_limit;
        options.rules = self.rules.as_deref().map_or(Ok(options.rules), rules::load)?;
        if let Some(script) = self.mode.as_deref().map(modes::load).transpose()? {
            let script = script.with_areas(areas::load(map)?);
            script.apply_to(&mut options);
            let title = &script.mode.title;
            ensure!(
                self.teams.is_none_or(|it| it == options.teams),
                "{title} sets the teams itself: leave out --teams"
            );
            ensure!(
                self.game_type.is_none_or(|it| options.game_type == it.into()),
                "{title} sets the type of game itself: leave out --type"
            );
        }
        Ok(options)
    }

    /// The flags that were typed.
    pub fn given(&self) -> impl Iterator<Item = &'static str> {
        let Self {
            map,
            mode,
            rules,
            teams,
            game_type,
            hidden_mines,
            fog,
            fixed_teams,
            allow_bots,
            start_delay,
            time_limit,
        } = self;
        let flags = [
            ("--map", !map.is_empty()),
            ("--mode", mode.is_some()),
            ("--rules", rules.is_some()),
            ("--teams", teams.is_some()),
            ("--type", game_type.is_some()),
            ("--hidden-mines", hidden_mines.is_some()),
            ("--fog", fog.is_some()),
            ("--fixed-teams", fixed_teams.is_some()),
            ("--allow-bots", allow_bots.is_some()),
            ("--start-delay", start_delay.is_some()),
            ("--time-limit", time_limit.is_some()),
        ];
        flags.into_iter().filter_map(|(flag, is_given)| is_given.then_some(flag))
    }
}

impl AdmissionOptions {
    pub fn applied_to(&self, mut options: Options) -> Options {
        options.spectators = self.spectators.map_or(options.spectators, is_on);
        options.monitors = self.monitors.map_or(options.monitors, is_on);
        options
    }

    /// The flags that were typed.
    pub fn given(&self) -> impl Iterator<Item = &'static str> {
        let flags = [("--spectators", self.spectators), ("--monitors", self.monitors)];
        flags.into_iter().filter_map(|(flag, switch)| switch.map(|_| flag))
    }
}

fn is_on(switch: Switch) -> bool {
    switch == Switch::On
}

impl From<Type> for GameType {
    fn from(typed: Type) -> Self {
        match typed {
            Type::Open => Self::Open,
            Type::Tournament => Self::Tournament,
            Type::Strict => Self::Strict,
        }
    }
}

pub fn delay(typed: &str) -> Result<Duration> {
    duration_up_to(MAX_DELAY, typed)
}

fn time_limit(typed: &str) -> Result<Duration> {
    let limit = duration_up_to(MAX_TIME_LIMIT, typed)?;
    ensure!(!limit.is_zero(), "for a game with no limit, leave the option out");
    Ok(limit)
}

pub fn duration_up_to(longest: Duration, typed: &str) -> Result<Duration> {
    let duration = humantime::parse_duration(typed)?;
    ensure!(duration <= longest, "the longest is {}", humantime::format_duration(longest));
    Ok(duration)
}
