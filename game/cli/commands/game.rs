//! `bolo play`, `bolo host`, `bolo join` and `bolo watch`.

use std::process::ExitCode;

use anyhow::{Result, ensure};
use bolo_core::map::Map;
use bolo_core::role::Role;
use bolo_runtime::{LaunchConfig, StartMode};
use bolo_store::names;
use bolo_store::settings::SettingsFile;

use crate::args::{NetworkOptions, PlayOptions, StationOptions};
use crate::host_options::AdmissionOptions;
use crate::name::player_name;
use crate::station;

const BOTS_IN_A_LOCAL_GAME: u8 = 3;

pub fn play(options: &PlayOptions) -> Result<ExitCode> {
    station::run(
        launch_config(StartMode::Local(chosen_map(options)?), options, None)?,
        &options.station,
        &[],
    )
}

pub fn host(
    (lobby, invite): (bool, bool),
    admission: &AdmissionOptions,
    options: &PlayOptions,
    network: &NetworkOptions,
) -> Result<ExitCode> {
    let ring = station::hosting(chosen_map(options)?, network);
    let mut launch = launch_config(ring, options, Some(network))?;
    launch.options = admission.applied_to(launch.options);
    launch.options.lobby = lobby;
    if invite {
        station::invite_at_once(&mut launch, network)?;
    }
    station::run(launch, &options.station, &[])
}

pub fn join(addr: &str, options: &PlayOptions, network: &NetworkOptions) -> Result<ExitCode> {
    let launch = launch_config(station::joining(addr, network)?, options, Some(network))?;
    let ignored = Vec::from_iter(options.host_options.given().chain(network.given_host_flags()));
    station::run(launch, &options.station, &ignored)
}

pub fn watch(addr: &str, options: &StationOptions, network: &NetworkOptions) -> Result<ExitCode> {
    let ring = station::joining(addr, network)?;
    let mut launch = station::launch_config(ring, options, Some(network))?;
    (launch.role, launch.name) = (Role::Spectator, player_name(options, Role::Spectator, true));
    station::run(launch, options, &Vec::from_iter(network.given_host_flags()))
}

fn chosen_map(options: &PlayOptions) -> Result<Map> {
    options.host_options.load_map(options.host_options.map_path())
}

fn launch_config(
    ring: StartMode,
    options: &PlayOptions,
    network: Option<&NetworkOptions>,
) -> Result<LaunchConfig> {
    let is_headless = options.station.headless;
    let mut launch = station::launch_config(ring, &options.station, network)?;
    launch.options = options.host_options.options()?;
    let needs_bots = launch.mode.is_local()
        && launch.options.bots_allowed
        && options.host_options.mission().is_none();
    let default_bots = if needs_bots { BOTS_IN_A_LOCAL_GAME } else { 0 };
    launch.bots = options.bots.unwrap_or(default_bots).into();
    (launch.brains, launch.brain_timeout) =
        (options.brains.programs.clone(), options.brains.timeout());
    let default_skill = || if is_headless { launch.skill } else { SettingsFile::open().1.skill };
    launch.skill = options.skill.unwrap_or_else(default_skill);
    let is_guest = launch.mode.map().is_none();
    ensure!(
        is_guest || launch.options.bots_allowed || launch.bots + launch.brains.len() == 0,
        "--allow-bots off bars this station's own bots too: leave out --bots and --brain"
    );
    let name = || player_name(&options.station, Role::Player, network.is_some());
    launch.player = (!is_headless).then(name);
    // The name in the settings is the person's, so a station with only bots does not take it.
    launch.name = options.station.name.as_deref().and_then(names::chosen).unwrap_or_default();
    Ok(launch)
}
