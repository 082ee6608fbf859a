//! `bolo match`: bots against each other, as fast as the machine can go.

mod results;

use std::collections::hash_map::RandomState;
use std::hash::BuildHasher;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use bolo_bots::new_pilot;
use bolo_core::bot::Skill;
use bolo_core::bot_match::{BotMatch, Entrant};
use bolo_core::event::GameEvent;
use bolo_core::ids::SeatId;
use bolo_runtime::brain::{self, BrainTiming, Brains};
use bolo_runtime::{Event, MatchEvents, RecordingFile};
use bolo_store::maps;
use clap::{Args, value_parser};
use serde_json::json;

use crate::brain_options::BrainOptions;
use crate::host_options::HostOptions;
use crate::output_files::OutputFiles;
use crate::signal::{self, IS_INTERRUPTED, is_interrupted};
use crate::{output, report};

const DEFAULT_BOTS: usize = 4;

#[derive(Args)]
#[command(mut_arg("time_limit", |limit| {
    limit.help("End the match after this much play, such as 20s or \"1h 30m\" [default: 15m]")
}))]
pub struct MatchOptions {
    /// How many bots play [default: 4; with a list of skills and no teams, one for each]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(..=SeatId::COUNT as i64))]
    bots: Option<u8>,
    /// easy, normal or hard. A list, such as hard,easy, has one for each team, or with no teams
    /// one for each bot
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "normal")]
    skill: Vec<Skill>,
    #[command(flatten)]
    brains: BrainOptions,
    /// The same seed gives the same match [default: a new one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print events as JSON, one object a line
    #[arg(long)]
    json: bool,
    /// When the match ends, or you stop it, write the world as a map
    #[arg(long, value_name = "FILE")]
    save_map: Option<PathBuf>,
    /// Write a recording, for bolo replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Accepted and ignored: a match never has a window.
    #[arg(long, hide = true)]
    headless: bool,
    /// A match is never on the LAN.
    #[arg(long, hide = true)]
    no_discovery: bool,
    #[command(flatten)]
    host_options: HostOptions,
}

impl MatchOptions {
    /// Each bot's skill, when this many seats come before the bots'. An error is one of usage.
    fn skills(&self, teams: usize, seats_before: usize) -> Result<Vec<Skill>, String> {
        let listed = self.skill.len();
        let usual = match (teams, listed) {
            _ if self.host_options.mission().is_some() => 1_usize.saturating_sub(seats_before),
            (0, 2..) => listed,
            _ => DEFAULT_BOTS.max(teams).saturating_sub(seats_before),
        };
        let bots = self.bots.map_or(usual, usize::from);
        let seats = seats_before + bots;
        if !(1..=SeatId::COUNT).contains(&seats) {
            return Err(format!("a match has 1 to {} tanks, not {seats}", SeatId::COUNT));
        }
        let (sides, side) = if teams == 0 { (bots, "bot") } else { (teams, "team") };
        if listed != 1 && listed != sides {
            return Err(format!(
                "--skill lists {listed} skills: give just one, or one for each {side} ({sides})"
            ));
        }
        // Seats are dealt into teams in turn.
        let first = if teams == 0 { 0 } else { seats_before };
        Ok((first..first + bots).map(|turn| self.skill[turn % listed]).collect())
    }
}

pub fn run(options: &MatchOptions) -> Result<ExitCode> {
    let programs = &options.brains.programs;
    let rules = options.host_options.options()?;
    let skills = options
        .skills(rules.teams.into(), programs.len())
        .unwrap_or_else(|why| super::exit_with_usage_error("match", why));
    let map = options.host_options.load_map(options.host_options.map_path())?;
    ensure!(rules.bots_allowed, "a match is all bots: leave out --allow-bots off");
    let (save_map, recording) = (options.save_map.as_deref(), options.record.as_deref());
    OutputFiles { save_map, recording, state: None }.check()?;
    // Opening a named pipe waits for its reader. Until then a signal must end the process.
    let mut recording = recording.map(RecordingFile::create).transpose()?;
    signal::catch(|| {})?;

    let (pace, json) = (BrainTiming::Lockstep { is_interrupted: &IS_INTERRUPTED }, options.json);
    let tell = move |fault| drop(report::print(&Event::Brain(fault), json));
    let mut brains = Brains::new(pace, options.brains.timeout(), tell);
    let mut entrants = Vec::new();
    for program in programs {
        let (name, pilot) = brains.start(program)?;
        entrants.push(Entrant::Pilot(name, pilot));
    }
    let seed = options.seed.unwrap_or_else(new_seed);
    let mut seat_skills = vec![None; entrants.len()];
    for skill in skills {
        entrants.push(Entrant::Bot(skill));
        seat_skills.push(Some(skill));
    }
    let mut game = BotMatch::new(&map, rules.clone(), seed, entrants, new_pilot);
    if let Some(file) = &mut recording {
        file.begin(game.session_mut());
        file.flush()?;
    }
    if options.json {
        output::print_json(&json!({ "event": "match", "seed": seed }))?;
    } else {
        output::print(format_args!("{}, with --seed {seed}", rules.map_name))?;
    }
    let game_over = play(&mut game, recording.as_mut(), options)?;
    brains.end(brain::winners(game.world()));
    // Saved first, so that a script that reads `game_over` finds the file.
    let saved =
        options.save_map.iter().try_for_each(|path| maps::save(&game.world().to_map(), path));
    let print = if options.json { results::as_json } else { results::in_words };
    let rest = game.session_mut().finish_recording();
    let recorded = recording.map(|file| file.finish(rest, is_interrupted));
    let outcome = game.outcome();
    seat_skills.extend(outcome.seats.iter().skip(seat_skills.len()).map(|seat| seat.skill));
    print(game_over.as_ref(), &outcome, &seat_skills).and(saved)?;
    recorded.transpose()?;
    Ok(ExitCode::SUCCESS)
}

/// Short enough to type, and for any reader of JSON to keep exactly.
fn new_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}

/// Returns the `game_over` event, not yet printed, unless the match was interrupted.
fn play(
    game: &mut BotMatch,
    mut recording: Option<&mut RecordingFile>,
    options: &MatchOptions,
) -> Result<Option<Event>> {
    let mut match_events = MatchEvents::default();
    while !is_interrupted() {
        for event in match_events.step(game) {
            if let (Event::Status(_), Some(file)) = (&event, &mut recording) {
                file.collect(game.session_mut());
                // Nobody is waiting for a match, so it can go at the pace of a pipe's reader.
                if let Some(change) = file.write_pending(is_interrupted) {
                    report::print(&change, options.json)?;
                }
            }
            if matches!(event, Event::Game(GameEvent::GameOver(_))) {
                return Ok(Some(event));
            } else if options.json
                || matches!(
                    event,
                    Event::Game(GameEvent::ModeFailed(_) | GameEvent::ModeSaid { .. })
                )
            {
                report::print(&event, options.json)?;
            }
        }
    }
    Ok(None)
}
