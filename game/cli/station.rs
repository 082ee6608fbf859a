//! What every command that runs a station does, whatever its role.

use std::process::ExitCode;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use anyhow::{Result, anyhow, ensure};
use bolo_core::event::GameEvent;
use bolo_core::map::Map;
use bolo_monitor::MonitorEvent;
use bolo_monitor::web::{self, Token};
use bolo_runtime::{Event, GameHandle, LaunchConfig, StartMode};
use bolo_store::maps;
use bolo_store::profile::Profile;
use bolo_store::settings::SettingsFile;

use crate::args::{NetworkOptions, StationOptions, listen_address};
use crate::output_files::OutputFiles;
use crate::window::{self, StationProgress};
use crate::{console, output, report, signal};

pub fn hosting(map: Map, network: &NetworkOptions) -> StartMode {
    match network.ports() {
        Some(ports) => StartMode::SerialHost(map, ports),
        None => StartMode::Host(map),
    }
}

pub fn joining(addr: &str, network: &NetworkOptions) -> Result<StartMode> {
    Ok(match network.ports() {
        Some(ports) => StartMode::SerialJoin(ports),
        None => bolo_runtime::joining(addr)?,
    })
}

pub fn launch_config(
    ring: StartMode,
    options: &StationOptions,
    network: Option<&NetworkOptions>,
) -> Result<LaunchConfig> {
    output_files(options).check()?;
    let mut launch = LaunchConfig::new(ring);
    if let Some(network) = network {
        launch.listen = listen_address(network.listen.as_deref())?;
        ensure!(
            !(network.public && launch.mode.is_serial()) || launch.listen.is_some(),
            "--public is only for TCP: with --serial, it needs --listen"
        );
        launch.link = network.link.or(launch.link);
        launch.password = network.password.given();
        launch.is_public = network.public;
        launch.invite.relay = match launch.mode {
            StartMode::Invited(_) => network.relay.or_from_settings()?,
            _ => network.relay.relay.clone(),
        };
    }
    launch.announce = options.discovery.is_on();
    launch.record = options.record.clone();
    launch.leaves_when_over = options.headless;
    Ok(launch)
}

pub fn invite_at_once(launch: &mut LaunchConfig, network: &NetworkOptions) -> Result<()> {
    (launch.invite.at_once, launch.invite.relay) = (true, network.relay.or_from_settings()?);
    Ok(())
}

pub fn output_files(options: &StationOptions) -> OutputFiles<'_> {
    let (save_map, recording) = (options.save_map.as_deref(), options.record.as_deref());
    OutputFiles { save_map, recording, state: None }
}

pub fn leave_on_signal(game: &GameHandle) -> Result<()> {
    let game = game.clone();
    signal::catch(move || game.leave())
}

pub fn open_console(game: &GameHandle, options: &StationOptions) -> Result<()> {
    if options.console { console::open(game, options.json) } else { Ok(()) }
}

pub fn warn_of_ignored(flag: &str) {
    output::warn(format_args!("{flag} is ignored: whoever joins plays with the host's"));
}

/// `ignored` are the flags to warn of, once the station is in the game.
pub fn run(
    mut launch: LaunchConfig,
    options: &StationOptions,
    ignored: &[&str],
) -> Result<ExitCode> {
    if !options.headless {
        window::check()?;
        window::record_automatically(&mut launch);
    }
    let is_local = launch.mode.is_local();
    let profile = Profile::for_game(options.profile.as_deref(), launch.role, is_local)?;
    launch.identity = profile.as_ref().map(|profile| profile.identity.clone());
    let http = options.web_address()?;
    let folder = profile.as_ref().and_then(|profile| profile.folder.as_deref());
    let token = || folder.map_or_else(Token::random, Token::load_or_create);
    let token = (http.is_some() && launch.password.is_some()).then(token).transpose()?;
    // A pipe cannot be read back.
    let recording = launch.record.clone().filter(|path| !path.exists() || path.is_file());
    // The title screen looks only in the numbered profiles.
    let rejoin = folder
        .filter(|_| !options.headless && options.profile.is_none())
        .and_then(|it| window::RejoinFile::new(it, &launch));
    let (game, events) = bolo_runtime::start(launch)?;
    let server = http.map(|address| web::serve(address, game.clone(), token)).transpose();
    let server = server.inspect_err(|_| {
        game.leave();
        let _ = game.wait();
    })?;
    let serving = server.as_ref().map(MonitorEvent::listening);
    leave_on_signal(&game)?;
    open_console(&game, options)?;

    let (announce_ready, ready) = mpsc::channel();
    let status = StationProgress::of(game.clone(), recording);
    status.set_web_server(server);
    status.set_rejoin_file(rejoin);
    thread::scope(|scope| {
        // The window needs the main thread, so events are followed on another.
        let printer = scope.spawn(|| {
            print_events(&game, events, &status, announce_ready, options)
                .inspect_err(|_| game.leave())
        });
        let mut shown = Ok(());
        // A station that fails to join opens no window, and says nothing but why.
        if ready.recv().is_ok() {
            serving.iter().for_each(|event| report::print_monitor_event(event, options.json));
            ignored.iter().copied().for_each(warn_of_ignored);
            profile.iter().filter_map(Profile::warning).for_each(output::warn);
            if options.headless {
                // A window reports this itself.
                SettingsFile::check().into_iter().for_each(output::warn);
            } else {
                shown = window::show(status.clone(), options.json);
                game.leave();
            }
        }
        let printed = printer.join().map_err(|_| anyhow!("the reporting of events crashed"));
        game.wait()?;
        shown.and(printed?).map(|()| ExitCode::SUCCESS)
    })
}

/// Prints events until the station has left the ring, and saves the map once.
fn print_events(
    game: &GameHandle,
    events: Receiver<Event>,
    status: &StationProgress,
    announce_ready: Sender<()>,
    options: &StationOptions,
) -> Result<()> {
    let mut unsaved = options.save_map.as_deref();
    let mut save = || match unsaved.take().and_then(|path| Some((game.map()?, path))) {
        Some((map, path)) => maps::save(&map, path),
        None => Ok(()),
    };
    for event in events {
        let is_over = matches!(event, Event::Game(GameEvent::GameOver(_)));
        // Save first, so that a script that reads `game_over` finds the file.
        let saved = if is_over { save() } else { Ok(()) };
        report::print(&event, options.json).and(saved)?;
        status.on_event(&event);
        // The wait for a ring of cables can be long, so a window opens to show it.
        let is_waiting =
            matches!(event, Event::Game(GameEvent::CableFault(_))) && !options.headless;
        if is_waiting || matches!(event, Event::Game(GameEvent::Ready { .. })) {
            let _ = announce_ready.send(());
        }
        if is_over && options.headless {
            break;
        }
    }
    save_after(game.wait(), save)
}

/// Saves the map of a station that has `ended`. A recording that failed does not cost the map too.
pub fn save_after(
    ended: Result<(), bolo_runtime::Error>,
    save_map: impl FnOnce() -> Result<()>,
) -> Result<()> {
    match ended {
        Ok(()) => save_map(),
        Err(error @ bolo_runtime::Error::Recording { .. }) => {
            save_map().unwrap_or_else(|unsaved| output::eprint(format_args!("{unsaved:#}")));
            Err(error.into())
        }
        Err(error) => Err(error.into()),
    }
}
