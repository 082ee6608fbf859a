//! `bolo replay`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use bolo_core::event::GameEvent;
use bolo_core::replay::Replay;
use bolo_core::world::World;
use bolo_runtime::{Event, ReplayEvents};
use bolo_store::{maps, recordings};
use clap::Args;

use crate::args::MenuOptions;
use crate::output_files::OutputFiles;
use crate::window::{self, FirstScreen};
use crate::{output, report};

#[derive(Args)]
pub struct ReplayOptions {
    /// A recording, as written by --record
    file: PathBuf,
    /// Run to the end at full speed, with no window, and print the result
    #[arg(long)]
    pub headless: bool,
    /// Print events as JSON, one object a line
    #[arg(long)]
    json: bool,
    /// Write the world as a map, as it is when the game or the recording ends
    #[arg(long, value_name = "FILE")]
    save_map: Option<PathBuf>,
    /// A replay is never on the LAN.
    #[arg(long, hide = true)]
    no_discovery: bool,
}

pub fn run(options: &ReplayOptions) -> Result<ExitCode> {
    let mut replay = recordings::open(&options.file)?;
    let (save_map, recording) = (options.save_map.as_deref(), Some(options.file.as_path()));
    OutputFiles { save_map, recording, state: None }.check()?;
    if let Some(at) = replay.damaged_at() {
        output::warn(format_args!(
            "the recording {} is damaged at byte {at}, so some play is left out",
            options.file.display()
        ));
    } else if replay.was_cut_off() {
        output::warn(format_args!(
            "the recording {} was cut off after {}, and plays up to there",
            options.file.display(),
            length(&replay)
        ));
    }
    if options.headless {
        run_through(&mut replay, options, |event| report::print(event, options.json))?;
        if !options.json {
            let (length, digest) = (length(&replay), replay.world().digest());
            output::print(format_args!(
                "The recording ends after {length}, with digest {digest}."
            ))?;
        }
        return Ok(ExitCode::SUCCESS);
    }
    if options.save_map.is_some() {
        run_through(&mut replay, options, |_| Ok(()))?;
    }
    drop(replay);
    let menus = MenuOptions { json: options.json, ..MenuOptions::default() };
    window::menus(&menus, FirstScreen::Replay(options.file.clone()))
}

fn run_through(
    replay: &mut Replay,
    options: &ReplayOptions,
    tell: impl Fn(&Event) -> Result<()>,
) -> Result<()> {
    let save = |world: &World| {
        options.save_map.iter().try_for_each(|path| maps::save(&world.to_map(), path))
    };
    let (mut replay_events, mut is_saved) = (ReplayEvents::default(), false);
    while let Some(event) =
        replay_events.next(replay).with_context(|| recordings::cannot_play(&options.file))?
    {
        // Saved first, so that a script that reads `game_over` finds the file.
        if matches!(event, Event::Game(GameEvent::GameOver(_)))
            && !std::mem::replace(&mut is_saved, true)
        {
            save(replay.world())?;
        }
        tell(&event)?;
    }
    if is_saved { Ok(()) } else { save(replay.world()) }
}

fn length(replay: &Replay) -> impl std::fmt::Display {
    humantime::format_duration(std::time::Duration::from_secs(replay.length().as_secs()))
}
