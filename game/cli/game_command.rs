//! `bolo play`, `bolo host` and `bolo join`.

use std::net::SocketAddr;
use std::process::ExitCode;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use anyhow::{Context, Result, anyhow, ensure};
use bolo_client::Progress;
use bolo_core::map::Map;
use bolo_core::text::Name;
use bolo_host::{Event, Game, Plan, Ring};
use bolo_store::maps;
use bolo_store::profile::{self, Profile};
use bolo_store::settings::SettingsFile;

use crate::args::{GameOptions, NetworkOptions};
use crate::{output, report};

const BOTS_IN_A_LOCAL_GAME: u8 = 3;

pub fn play(options: &GameOptions) -> Result<ExitCode> {
    run(plan(Ring::Local(chosen_map(options)?), options), options)
}

pub fn host(lobby: bool, options: &GameOptions, network: &NetworkOptions) -> Result<ExitCode> {
    let ring = match network.ports() {
        Some(ports) => Ring::SerialHost(chosen_map(options)?, ports),
        None => Ring::Host(chosen_map(options)?),
    };
    let mut plan = listening(plan(ring, options), network)?;
    plan.options.lobby = lobby;
    run(plan, options)
}

pub fn join(addr: &str, options: &GameOptions, network: &NetworkOptions) -> Result<ExitCode> {
    let ring = match network.ports() {
        Some(ports) => Ring::SerialJoin(ports),
        None => Ring::Join(bolo_host::resolve(addr)?),
    };
    run(listening(plan(ring, options), network)?, options)
}

fn chosen_map(options: &GameOptions) -> Result<Map> {
    maps::load(options.terms.map_path())
}

fn plan(ring: Ring, options: &GameOptions) -> Plan {
    let mut plan = Plan::new(ring);
    plan.options = options.terms.options();
    plan.announce = options.discovery.is_on();
    let needs_rivals = matches!(plan.ring, Ring::Local(_)) && plan.options.bots_allowed;
    let usual_bots = if needs_rivals { BOTS_IN_A_LOCAL_GAME } else { 0 };
    plan.bots = options.bots.unwrap_or(usual_bots).into();
    (plan.brains, plan.brain_timeout) = (options.brains.programs.clone(), options.brains.timeout());
    let usual_skill = || if options.headless { plan.skill } else { SettingsFile::open().1.skill };
    plan.skill = options.skill.unwrap_or_else(usual_skill);
    plan.player = (!options.headless).then(|| player_name(options));
    plan
}

fn listening(mut plan: Plan, network: &NetworkOptions) -> Result<Plan> {
    plan.listen = listen_address(network.listen.as_deref())?;
    Ok(plan)
}

pub fn listen_address(typed: Option<&str>) -> Result<Option<SocketAddr>> {
    let first =
        |typed| bolo_host::resolve(typed)?.first().copied().context("no address to listen on");
    typed.map(first).transpose()
}

fn player_name(options: &GameOptions) -> Name {
    profile::player_name(&options.name.clone().unwrap_or_else(|| SettingsFile::open().1.name))
}

fn run(mut plan: Plan, options: &GameOptions) -> Result<ExitCode> {
    let is_guest = plan.ring.map().is_none();
    ensure!(
        is_guest || plan.options.bots_allowed || plan.bots + plan.brains.len() == 0,
        "--allow-bots off bars this station's own bots too: leave out --bots and --brain"
    );
    if let Some(path) = &options.save_map {
        maps::check_writable(path)?;
    }
    if !options.headless {
        bolo_client::check_display()?;
    }
    let profile =
        Profile::for_game(options.profile.as_deref(), matches!(plan.ring, Ring::Local(_)))?;
    plan.identity = profile.as_ref().map(|profile| profile.identity.clone());
    let (game, events) = bolo_host::start(plan)?;
    let signalled = game.clone();
    ctrlc::set_handler(move || signalled.leave()).context("cannot catch Ctrl-C")?;

    let (announce_ready, ready) = mpsc::channel();
    let progress = Progress::of(game.clone());
    thread::scope(|scope| {
        // The window needs the main thread, so events are followed on another.
        let follower = scope.spawn(|| {
            follow(&game, events, &progress, announce_ready, options).inspect_err(|_| game.leave())
        });
        // A station that fails to join opens no window, and says nothing but why.
        if ready.recv().is_ok() {
            for flag in options.terms.given().filter(|_| is_guest) {
                output::warn(format_args!(
                    "{flag} is ignored: whoever joins plays with the host's"
                ));
            }
            profile.iter().filter_map(Profile::warning).for_each(output::warn);
            if !options.headless {
                bolo_client::run(report::from_window(options.json), Some(progress.clone()));
                game.leave();
            }
        }
        let followed = follower.join().map_err(|_| anyhow!("the reporting of events crashed"));
        game.wait()?;
        followed?.map(|()| ExitCode::SUCCESS)
    })
}

/// Prints events until the station has left the ring, and saves the map once.
fn follow(
    game: &Game,
    events: Receiver<Event>,
    progress: &Progress,
    announce_ready: Sender<()>,
    options: &GameOptions,
) -> Result<()> {
    let mut unsaved = options.save_map.as_deref();
    let mut save = || match unsaved.take().and_then(|path| Some((game.map()?, path))) {
        Some((map, path)) => maps::save(&map, path),
        None => Ok(()),
    };
    for event in events {
        let is_over = matches!(event, Event::GameOver { .. });
        // Saved first, so that a script that hears `game_over` finds the file.
        let saved = if is_over { save() } else { Ok(()) };
        report::print(&event, options.json).and(saved)?;
        progress.note(&event);
        // The wait for a ring of cables can be long, so a window opens to show it.
        let is_waiting = matches!(event, Event::Paused { .. }) && !options.headless;
        if is_waiting || matches!(event, Event::Ready { .. }) {
            let _ = announce_ready.send(());
        }
        if is_over && options.headless {
            break;
        }
    }
    game.wait()?;
    save()
}
