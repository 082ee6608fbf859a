//! How a match ended. With no `game_over` event, it was stopped before its end.

use std::time::Duration;

use anyhow::Result;
use bolo_core::bot::Skill;
use bolo_core::bot_match::MatchResult;
use bolo_runtime::Event;
use serde_json::json;

use crate::json_event::JsonEvent;
use crate::{output, report};

pub fn as_json(
    game_over: Option<&Event>,
    outcome: &MatchResult,
    skills: &[Option<Skill>],
) -> Result<()> {
    let mut last = match game_over {
        Some(event) => serde_json::to_value(JsonEvent::of(event.clone()))?,
        None => json!({
            "event": "stopped",
            "seconds": outcome.played.as_secs_f64(),
            "tally": outcome.tally,
        }),
    };
    let seats = outcome.seats.iter().zip(skills).map(|(seat, skill)| {
        json!({
            "name": seat.name.as_str(),
            "skill": skill.map(|skill| skill.to_string()),
            "team": seat.team.map(|team| team.index() + 1),
            "place": seat.place,
            "points": seat.points,
            "bases": seat.bases,
            "pillboxes": seat.pillboxes,
            "kills": seat.kills,
            "deaths": seat.deaths,
        })
    });
    last["seats"] = seats.collect();
    output::print_json(&last)
}

pub fn in_words(
    game_over: Option<&Event>,
    outcome: &MatchResult,
    skills: &[Option<Skill>],
) -> Result<()> {
    let names = outcome.seats.iter().map(|seat| seat.name.as_str().chars().count());
    let width = names.max().unwrap_or_default().max("Tank".len());
    let has_points = outcome.seats.iter().any(|seat| seat.points.is_some());
    let points = if has_points { "  Points" } else { "" };
    output::print(format_args!(
        "{:width$}  Skill   Team  Place{points}  Bases  Pillboxes  Kills  Deaths",
        "Tank"
    ))?;
    for &index in &outcome.ranking {
        let (seat, skill) = (&outcome.seats[index], skills[index]);
        output::print(format_args!(
            "{:width$}  {:6}  {:>4}  {:5}{}  {:5}  {:9}  {:5}  {:6}",
            seat.name.as_str(),
            skill.map_or("brain".to_owned(), |skill| skill.to_string()),
            seat.team.map_or("-".to_owned(), |team| (team.index() + 1).to_string()),
            seat.place,
            seat.points.map(|points| format!("  {points:6}")).unwrap_or_default(),
            seat.bases,
            seat.pillboxes,
            seat.kills,
            seat.deaths,
        ))?;
    }
    let played = humantime::format_duration(Duration::from_secs(outcome.played.as_secs()));
    output::print(format_args!("Played for {played}."))?;
    match game_over {
        Some(event) => report::print(event, false),
        None => output::print("Stopped before the end."),
    }
}
