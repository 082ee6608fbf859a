//! `bolo play`, `bolo host`, `bolo join` and `bolo watch`.

use std::process::ExitCode;

use anyhow::{Result, ensure};
use bolo_core::map::Map;
use bolo_core::role::Role;
use bolo_runtime::{LaunchConfig, StartMode};
use bolo_store::maps;
use bolo_store::settings::SettingsFile;

use crate::args::{GameOptions, NetworkOptions, StationOptions};
use crate::name::persons_name;
use crate::station;
use crate::terms::Admission;

const BOTS_IN_A_LOCAL_GAME: u8 = 3;

pub fn play(options: &GameOptions) -> Result<ExitCode> {
    station::run(
        plan(StartMode::Local(chosen_map(options)?), options, None)?,
        &options.station,
        &[],
    )
}

pub fn host(
    lobby: bool,
    admission: &Admission,
    options: &GameOptions,
    network: &NetworkOptions,
) -> Result<ExitCode> {
    let ring = station::hosting(chosen_map(options)?, network);
    let mut plan = plan(ring, options, Some(network))?;
    plan.options = admission.applied_to(plan.options);
    plan.options.lobby = lobby;
    station::run(plan, &options.station, &[])
}

pub fn join(addr: &str, options: &GameOptions, network: &NetworkOptions) -> Result<ExitCode> {
    let plan = plan(station::joining(addr, network)?, options, Some(network))?;
    let ignored = Vec::from_iter(options.terms.given().chain(network.given_terms()));
    station::run(plan, &options.station, &ignored)
}

pub fn watch(addr: &str, options: &StationOptions, network: &NetworkOptions) -> Result<ExitCode> {
    let ring = station::joining(addr, network)?;
    let mut plan = station::plan(ring, options, Some(network))?;
    (plan.role, plan.name) = (Role::Spectator, persons_name(options, Role::Spectator, true));
    station::run(plan, options, &Vec::from_iter(network.given_terms()))
}

fn chosen_map(options: &GameOptions) -> Result<Map> {
    maps::load(options.terms.map_path())
}

fn plan(
    ring: StartMode,
    options: &GameOptions,
    network: Option<&NetworkOptions>,
) -> Result<LaunchConfig> {
    let is_headless = options.station.headless;
    let mut plan = station::plan(ring, &options.station, network)?;
    plan.options = options.terms.options();
    let needs_rivals = matches!(plan.ring, StartMode::Local(_)) && plan.options.bots_allowed;
    let usual_bots = if needs_rivals { BOTS_IN_A_LOCAL_GAME } else { 0 };
    plan.bots = options.bots.unwrap_or(usual_bots).into();
    (plan.brains, plan.brain_timeout) = (options.brains.programs.clone(), options.brains.timeout());
    let usual_skill = || if is_headless { plan.skill } else { SettingsFile::open().1.skill };
    plan.skill = options.skill.unwrap_or_else(usual_skill);
    let is_guest = plan.ring.map().is_none();
    ensure!(
        is_guest || plan.options.bots_allowed || plan.bots + plan.brains.len() == 0,
        "--allow-bots off bars this station's own bots too: leave out --bots and --brain"
    );
    let name = || persons_name(&options.station, Role::Player, network.is_some());
    plan.player = (!is_headless).then(name);
    Ok(plan)
}
