//! A station's events, for a script or for a person.

use std::net::SocketAddr;

use anyhow::Result;
use bolo_runtime::brain::BrainFault;
use bolo_runtime::{Event, Expulsion};

use crate::output;

pub fn print(event: &Event, json: bool) -> Result<()> {
    if let Event::Brain { name, command, cause, reason, text, .. } = event {
        let outcome = if *cause == BrainFault::Recovered { "" } else { ", so its tank is idle" };
        let line = text.as_ref().map(|text| format!(". The line: {text}")).unwrap_or_default();
        output::eprint(format_args!("{name} (`{command}`) {reason}{outcome}{line}"));
    }
    match event {
        Event::RecordingStopped { path, reason, .. } => {
            output::warn(format_args!("the recording {path} has stopped: {reason}"))
        }
        Event::RecordingResumed { path, .. } => {
            output::eprint(format_args!("the recording {path} is being written again"));
        }
        _ => {}
    }
    if json { output::print_json(event) } else { in_words(event).map_or(Ok(()), output::print) }
}

/// Nothing, for the events that a person would not miss.
fn in_words(event: &Event) -> Option<String> {
    Some(match event {
        Event::Listening { addr, .. } => {
            format!("Others can join with: bolo join {}", join_address(*addr))
        }
        Event::Ready { .. } => "The game is on.".to_owned(),
        Event::Failure { reason, .. } => format!("The ring has stopped: {reason}."),
        Event::Paused { reason, .. } => format!("Waiting: {reason}."),
        Event::GameFound { .. } => {
            "Another host's game is on this ring already, so this station joins it.".to_owned()
        }
        Event::Recovered { stations, .. } => format!("The ring runs again. Stations: {stations}."),
        Event::CutOff {} => {
            "This station has lost contact with the others, and goes on alone.".to_owned()
        }
        Event::Reunited {} => "This station is no longer alone.".to_owned(),
        Event::Rejoined { lost_seconds } if *lost_seconds >= 1.0 => format!(
            "This station is back in the others' game. The last {lost_seconds:.0} s here are undone."
        ),
        Event::Rejoined { .. } => "This station is back in the others' game.".to_owned(),
        Event::BotUnseated { name } => format!("There is no seat for {name}."),
        Event::Suspected { names, offence, .. } => {
            format!("{} is suspected of {offence}.", names.join(" or "))
        }
        Event::Dropped { is_here: true, offence, .. } => {
            format!("The others have dropped this station for {offence}. It is now alone.")
        }
        Event::Dropped { name, offence, .. } => format!("{name} has been dropped for {offence}."),
        Event::Desync { .. } => {
            "This copy of the game went wrong, and is being fetched again.".to_owned()
        }
        Event::PutOut { reason, relaying: true, .. } => {
            format!("Out of the game: {reason}. Stopping this station will break the others' ring.")
        }
        Event::Expelled { name, reason, .. } => match reason {
            Expulsion::Banned => format!("{name} has been banned."),
            Expulsion::Cheating => format!("{name} has been removed for breaking the rules."),
            _ => format!("{name} has been kicked."),
        },
        Event::Accusation { name, breach, .. } => format!("This station saw {name} {breach}."),
        Event::Warning { name, breach, .. } => format!("{name} has been warned for {breach}."),
        Event::Lock { locked: true, .. } => "The game is locked.".to_owned(),
        Event::Lock { .. } => "The game is open.".to_owned(),
        Event::Host { here: true, .. } => "This station is now the host.".to_owned(),
        Event::Host { name, .. } => format!("{name} is now the host."),
        Event::GameOver { winners, alone, .. } => {
            let result = match winners[..] {
                [] => "a draw".to_owned(),
                _ => format!("won by {}", winners.join(", ")),
            };
            let caveat = if *alone {
                " This station was cut off, so the others' result may differ."
            } else {
                ""
            };
            format!("Game over: {result}.{caveat}")
        }
        _ => return None,
    })
}

/// What somebody on another machine would type to reach that socket.
fn join_address(listening: SocketAddr) -> SocketAddr {
    bolo_runtime::reachable_at(listening).first().copied().unwrap_or(listening)
}
