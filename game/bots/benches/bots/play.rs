//! How well the bots play.

use std::time::Duration;

use bolo_core::allegiance::Allegiance;
use bolo_core::bot::Skill;
use bolo_core::bot_match::{BotMatch, MatchResult, MishapKind};
use bolo_core::scene::Scene;
use bolo_core::units::Square;

use crate::reachable::reachable_bases;
use crate::table::row;
use crate::trials::{Trial, Trials};

const GAME: Duration = Duration::from_mins(15);
const PILLBOXES_WANTED: usize = 4;
const MELEE: Duration = Duration::from_mins(10);
const LONG_GAME: Duration = Duration::from_mins(45);
const TICKS_A_SECOND: usize = 50;

pub fn alone(trials: &Trials) {
    for (map, times) in trials.by_map(play_alone) {
        let met: Vec<_> = times.iter().flatten().collect();
        let slowest = met.iter().max().map(|time| format!(", slowest in {}", format_time(**time)));
        row(
            &format!("Hard alone, every base and 4 pillboxes: {map}"),
            &format!("{} of {}{}", met.len(), times.len(), slowest.unwrap_or_default()),
            "all, in 15:00",
        );
    }
}

/// How long it took, if it was done. Pillboxes that the map gives to the seat are not counted.
fn play_alone(trial: Trial) -> Option<Duration> {
    let reachable = reachable_bases(trial.map);
    let unclaimed = |scene: &Scene| -> Vec<Square> {
        let own = || scene.bases.iter().filter(|base| base.allegiance == Allegiance::Own);
        reachable.iter().copied().filter(|&at| own().all(|base| base.square != at)).collect()
    };
    let given = trial.map.pillboxes.iter().filter(|pillbox| pillbox.owner == 0).count();
    let taken = |game: &BotMatch| game.outcome().seats[0].pillboxes.saturating_sub(given);
    let mut game = trial.game(GAME, &[Skill::Hard]);
    while !game.is_over() {
        (0..TICKS_A_SECOND).for_each(|_| drop(game.step()));
        if unclaimed(&game.scene(0)).is_empty() && taken(&game) >= PILLBOXES_WANTED {
            return Some(game.world().played());
        }
    }
    let outcome = game.outcome();
    trial.report_failure(format_args!(
        "alone took {} pillboxes, died {} times and left the bases at [{}]",
        taken(&game),
        outcome.seats[0].deaths,
        unclaimed(&game.scene(0)).into_iter().map(format_square).collect::<Vec<_>>().join(" "),
    ));
    report_mishaps(trial, &outcome, &[Skill::Hard]);
    None
}

pub fn pillboxes(trials: &Trials) {
    let is_met = |trial: Trial| {
        let tally = trial.team_game(MELEE).play_to_end().tally;
        let (taken, placed) = (tally.pillboxes_taken, tally.pillboxes_placed);
        let is_met = taken >= 4 && placed >= 2;
        if !is_met {
            trial.report_failure(format_args!("{taken} pillboxes taken and {placed} placed"));
        }
        is_met
    };
    let maps = Vec::from_iter(trials.by_map(is_met).map(|(_, games)| !games.contains(&false)));
    let met = format_share(maps.iter().filter(|&&is_met| is_met).count(), maps.len());
    row("Maps with 4 pillboxes taken and 2 placed in every game", &met, "90% or more");
}

pub fn outright(trials: &Trials) {
    let is_outright = |trial: Trial| trial.team_game(LONG_GAME).play_to_end().played < LONG_GAME;
    let games = Vec::from_iter(trials.by_map(is_outright).flat_map(|(_, games)| games));
    let won = format_share(games.iter().filter(|&&is_won| is_won).count(), games.len());
    row("Games won outright in 45 minutes", &won, "60% or more");
}

pub fn duels(trials: &Trials) {
    let pairings = [
        ("Hard", Skill::Hard, Skill::Easy, "90% or more"),
        ("Hard", Skill::Hard, Skill::Normal, "80% or more"),
        ("Normal", Skill::Normal, Skill::Easy, "80% or more"),
    ];
    for (name, skill, rival, target) in pairings {
        let (mut outright, mut played, mut wins_by_map) = (0, 0, Vec::new());
        let from_each_seat = |trial: Trial| [0, 1].map(|seat| duel(trial, seat, skill, rival));
        for (map, pairs) in trials.by_map(from_each_seat) {
            let games = pairs.concat();
            wins_by_map.push((games.iter().flatten().count(), games.len(), map));
            outright += games.iter().flatten().filter(|&&time| time < GAME).count();
            played += games.len();
        }
        let won = format_share(wins_by_map.iter().map(|(wins, ..)| wins).sum(), played);
        row(&format!("{name} beats {rival}"), &format!("{won}, {outright} outright"), target);
        if let Some((wins, games, map)) = wins_by_map.into_iter().min() {
            row(&format!("The same on its worst map, {map}"), &format_share(wins, games), "");
        }
    }
}

/// How long the bot in this seat took to win, if it did. A draw is not a win.
fn duel(trial: Trial, seat: usize, skill: Skill, rival: Skill) -> Option<Duration> {
    let mut skills = [rival; 2];
    skills[seat] = skill;
    let outcome = trial.game(GAME, &skills).play_to_end();
    let (own, other) = (&outcome.seats[seat], &outcome.seats[1 - seat]);
    if !own.won {
        trial.report_failure(format_args!(
            "{skill} in seat {seat} did not beat {rival} by {}: bases {}-{}, pillboxes {}-{}, \
             deaths {}-{}",
            format_time(outcome.played),
            own.bases,
            other.bases,
            own.pillboxes,
            other.pillboxes,
            own.deaths,
            other.deaths,
        ));
    }
    own.won.then_some(outcome.played)
}

pub fn mishaps(trials: &Trials) {
    let skills = [Skill::ALL, Skill::ALL].concat();
    let melee = |trial: Trial| {
        let outcome = trial.game(MELEE, &skills).play_to_end();
        report_mishaps(trial, &outcome, &skills);
        outcome
    };
    let by_map = Vec::from_iter(trials.by_map(melee));
    let games = Vec::from_iter(by_map.iter().flat_map(|(_, games)| games));
    let count = |kind| games.iter().flat_map(|it| &it.mishaps).filter(|it| it.kind == kind).count();
    let hours: f64 = games.iter().map(|game| game.played.as_secs_f64() / 3600.0).sum();
    let drownings = by_map.iter().map(|(map, games)| {
        let mishaps = games.iter().flat_map(|game| &game.mishaps);
        let deaths: u64 = games.iter().map(|game| game.tally.kills + game.tally.drownings).sum();
        (mishaps.filter(|it| it.kind == MishapKind::DrownedUnaided).count(), deaths as usize, map)
    });
    let worst = drownings.max_by_key(|&(drowned, deaths, _)| drowned * 10_000 / deaths.max(1));
    if let Some((drowned, deaths, map)) = worst {
        let measure = format!("Deaths that are unaided drownings, on the worst map, {map}");
        row(&measure, &format_share(drowned, deaths), "under 2%");
    }
    row(
        "Times that a bot was stuck for 20 s",
        &format!("{} in {:.1} bot-hours", count(MishapKind::Stuck), hours * skills.len() as f64),
        "none",
    );
}

fn report_mishaps(trial: Trial, outcome: &MatchResult, skills: &[Skill]) {
    for mishap in &outcome.mishaps {
        let (seat, kind) = (mishap.seat.index(), mishap.kind);
        let (when, square) = (format_time(mishap.at), format_square(mishap.square));
        trial.report_failure(format_args!(
            "seat {seat} ({}) {kind:?} at {when} on {square}",
            skills[seat]
        ));
    }
}

fn format_share(part: usize, whole: usize) -> String {
    format!("{:.1}% ({part} of {whole})", 100.0 * part as f64 / whole.max(1) as f64)
}

fn format_time(time: Duration) -> String {
    format!("{}:{:02}", time.as_secs() / 60, time.as_secs() % 60)
}

fn format_square(square: Square) -> String {
    format!("{},{}", square.x, square.y)
}
