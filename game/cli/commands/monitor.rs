//! `bolo monitor`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Result, ensure};
use bolo_core::event::GameEvent;
use bolo_core::role::Role;
use bolo_monitor::{Monitor, MonitorConfig, RotationEntry, StateFile};
use bolo_runtime::{Event, LaunchConfig, LinkMode, StartMode};
use bolo_store::profile::Profile;
use bolo_store::{maps, names};
use clap::{ArgAction, Args};

use crate::args::{NetworkOptions, StationOptions};
use crate::host_options::{self, AdmissionOptions, HostOptions};
use crate::output_files::OutputFiles;
use crate::{output, report, station};

/// Monitor events are printed after this gap in the station's, so that `next_map` never precedes
/// `game_over`.
const EVENT_GAP: Duration = Duration::from_millis(50);

#[derive(Args)]
#[command(
    mut_arg("map", |map| map.action(ArgAction::Append)
        .help("A file, or the name of a bundled map; repeat it for a list that is played in turn")),
    mut_arg("name", |name| name.help("What players see it called [default: Monitor]")),
    mut_arg("headless", |headless| headless.help("Changes nothing: a monitor has no window")),
    mut_arg("profile", |profile| profile.help("The folder that keeps its key, by which a game \
        knows it again [default: beside --state, or else the first profile that is not in use]")),
)]
pub struct MonitorOptions {
    /// Anyone who is in the game to be joined. With none, the monitor starts a game
    #[arg(conflicts_with = "serial")]
    addr: Option<String>,
    /// Print a code with which friends can join over the internet. It is the same after a restart
    #[arg(long)]
    invite: bool,
    /// Save the game here every two seconds, and resume from it
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
    /// Go on with a saved game that had a password, with none from now on
    #[arg(long, requires = "state", conflicts_with = "password")]
    no_password: bool,
    /// How long players see the results before the next map; from 1s to 1h
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = pause)]
    pause: Duration,
    #[command(flatten)]
    network: NetworkOptions,
    #[command(flatten)]
    station: StationOptions,
    #[command(flatten)]
    host_options: HostOptions,
    #[command(flatten)]
    admission: AdmissionOptions,
}

pub fn run(options: &MonitorOptions) -> Result<ExitCode> {
    let mut config = MonitorConfig {
        rounds: options.rounds()?,
        pause: options.pause,
        http: options.station.web_address()?,
        ..MonitorConfig::default()
    };
    let state = options.state.as_deref();
    OutputFiles { state, ..station::output_files(&options.station) }.check()?;
    let mut launch = options.launch_config(&config.rounds)?;
    config.state = state.map(StateFile::open).transpose()?;
    config.may_remove_password = options.no_password;
    // A game lets the monitor that started it back in by its key, so that goes with the state.
    let beside_state = config.state.as_ref().map(StateFile::profile_folder);
    let folder = options.station.profile.clone().or(beside_state);
    let profile = Profile::for_game(folder.as_deref(), Role::Monitor, false)?;
    config.profile_folder = profile.as_ref().and_then(|profile| profile.folder.clone());
    launch.invite.folder = config.profile_folder.clone();
    launch.identity = profile.as_ref().map(|profile| profile.identity.clone());

    let (monitor, events) = Monitor::start(launch, config)?;
    station::leave_on_signal(monitor.game())?;
    station::open_console(monitor.game(), &options.station)?;
    let printed = print_events(&monitor, events, options, profile.as_ref());
    let saved = monitor.finish();
    printed.and(saved).map(|()| ExitCode::SUCCESS)
}

impl MonitorOptions {
    fn rounds(&self) -> Result<Vec<RotationEntry>> {
        self.host_options.maps().iter().map(|path| self.round(path)).collect()
    }

    fn round(&self, path: &Path) -> Result<RotationEntry> {
        let options = self.admission.applied_to(self.host_options.options_on(path)?);
        Ok(RotationEntry { map: self.host_options.load_map(path)?, options })
    }

    fn launch_config(&self, rounds: &[RotationEntry]) -> Result<LaunchConfig> {
        let first =
            rounds.first().cloned().map_or_else(|| self.round(self.host_options.map_path()), Ok)?;
        let ring = match &self.addr {
            Some(addr) => station::joining(addr, &self.network)?,
            None => station::hosting(first.map, &self.network),
        };
        let mut launch = station::launch_config(ring, &self.station, Some(&self.network))?;
        (launch.options, launch.leaves_when_over) = (first.options, self.plays_one_game());
        // A monitor is there to be a ring that others can always call.
        launch.link = self.network.link.or(LinkMode::Ring);
        ensure!(
            !matches!(launch.mode, StartMode::Invited(_)),
            "a monitor joins by address, and not by an invite"
        );
        if self.invite {
            station::invite_at_once(&mut launch, &self.network)?;
        }
        let name = self.station.name.as_deref().and_then(names::chosen);
        launch.name = name.unwrap_or_else(|| names::anonymous(Role::Monitor));
        Ok(launch)
    }

    fn plays_one_game(&self) -> bool {
        self.host_options.has_time_limit() && self.host_options.maps().len() <= 1
    }

    /// The flags that have no effect. A monitor that joins sets options only for rounds from its
    /// own map list.
    fn ignored(&self) -> Vec<&'static str> {
        let has_no_say = self.addr.is_some() && self.host_options.maps().is_empty();
        let host_options =
            self.host_options.given().chain(self.admission.given()).filter(|_| has_no_say);
        // With a state file it starts the ring if it finds nobody.
        let only_joins = self.addr.is_some() && self.state.is_none();
        host_options.chain(self.network.given_host_flags().filter(|_| only_joins)).collect()
    }
}

fn pause(typed: &str) -> Result<Duration> {
    let pause = host_options::delay(typed)?;
    ensure!(pause >= Duration::from_secs(1), "the shortest is 1s");
    Ok(pause)
}

/// Prints events until the station has left the ring. A log that cannot be written stops no game.
fn print_events(
    monitor: &Monitor,
    events: Receiver<Event>,
    options: &MonitorOptions,
    profile: Option<&Profile>,
) -> Result<()> {
    let (game, json) = (monitor.game(), options.station.json);
    let save_map = || match options.station.save_map.as_deref().zip(game.map()) {
        Some((path, map)) => maps::save(&map, path),
        None => Ok(()),
    };
    // On TCP the ring's address is the first line, as it is for every station.
    for event in events.iter().take(game.address().iter().count()) {
        let _ = report::print(&event, json);
    }
    let print_monitor_events =
        || monitor.take_events().for_each(|event| report::print_monitor_event(&event, json));
    print_monitor_events();

    let (mut has_been_ready, mut map_saved) = (false, None);
    loop {
        let event = match events.recv_timeout(EVENT_GAP) {
            Ok(event) => event,
            Err(RecvTimeoutError::Disconnected) => break,
            Err(RecvTimeoutError::Timeout) => {
                print_monitor_events();
                continue;
            }
        };
        let is_over = matches!(event, Event::Game(GameEvent::GameOver(_)));
        if is_over {
            map_saved = Some(save_map());
        }
        let _ = report::print(&event, json);
        if matches!(event, Event::Game(GameEvent::Ready { .. }))
            && !std::mem::replace(&mut has_been_ready, true)
        {
            options.ignored().into_iter().for_each(station::warn_of_ignored);
            if let Some(warning) = profile.and_then(Profile::warning) {
                output::warn(warning);
            }
        }
        if is_over && options.plays_one_game() {
            break;
        } else if let Some(Err(error)) = map_saved.as_ref().filter(|_| is_over) {
            output::warn(format_args!("{error:#}"));
        }
    }
    station::save_after(game.wait(), || map_saved.unwrap_or_else(save_map))
}
