//! A station's events, for a script or for a person.

use std::net::SocketAddr;

use anyhow::Result;
use bolo_core::event::{GameEvent, GameResult, LeaveReason, LinkKind, Misconduct};
use bolo_core::world::Expulsion;
use bolo_monitor::{MonitorEvent, web};
use bolo_runtime::Event;
use bolo_runtime::OverlayEvent;
use bolo_runtime::brain::{BrainFault, BrainReport};
use bolo_text::InWords;

use crate::json_event::JsonEvent;
use crate::output;

pub fn print(event: &Event, json: bool) -> Result<()> {
    let mut words = None;
    match event {
        Event::Game(event) => words = in_words(event),
        Event::Listening(addr) => {
            words = Some(format!("Others can join with: bolo join {}", join_address(*addr)));
        }
        Event::UsualPortTaken { port } => output::warn(format_args!(
            "port {} is in use or reserved, so this game is on port {port}, which others must give \
             with the address; --listen chooses another",
            bolo_runtime::DEFAULT_PORT
        )),
        Event::Invite(OverlayEvent::Failed(error)) => output::warn(error),
        Event::Invite(event) => words = invite_in_words(event),
        Event::Status(_) => {}
        Event::Brain(BrainReport { name, command, cause, reason, text }) => {
            let outcome =
                if *cause == BrainFault::Recovered { "" } else { ", so its tank is idle" };
            let line = text.as_ref().map(|text| format!(". The line: {text}")).unwrap_or_default();
            output::eprint(format_args!("{name} (`{command}`) {reason}{outcome}{line}"));
        }
        Event::RecordingStopped { path, reason } => {
            output::warn(format_args!("the recording {path} has stopped: {reason}"));
        }
        Event::RecordingResumed { path } => {
            output::eprint(format_args!("the recording {path} is being written again"));
        }
    }
    if json {
        JsonEvent::of(event.clone()).as_ref().map_or(Ok(()), output::print_json)
    } else {
        words.map_or(Ok(()), output::print)
    }
}

fn invite_in_words(event: &OverlayEvent) -> Option<String> {
    Some(match event {
        OverlayEvent::UsingRelay(None) => {
            "Using iroh's public relays, which n0 runs. --relay chooses another.".to_owned()
        }
        OverlayEvent::UsingRelay(Some(relay)) => format!("Using the relay {relay}"),
        OverlayEvent::Invited(code) => {
            format!("Friends anywhere can join with: bolo join {}", code.to_text())
        }
        OverlayEvent::Withdrawn => {
            "The invite is withdrawn. Guests who are here can stay.".to_owned()
        }
        _ => return None,
    })
}

/// Nothing, for the events that a person would not miss.
fn in_words(event: &GameEvent) -> Option<String> {
    Some(match event {
        GameEvent::Ready { link: LinkKind::Ring, .. } => "The game is on.".to_owned(),
        GameEvent::Ready { link: LinkKind::Remote, .. } => {
            "The game is on. This station is a remote.".to_owned()
        }
        GameEvent::RemoteDropped { why, is_here: true, .. } => {
            format!("The gateway has cut this station off, since it {}.", why.in_words())
        }
        GameEvent::RemoteDropped { remote, why, .. } => {
            format!("{} has been cut off, since it {}.", remote.in_words(), why.in_words())
        }
        GameEvent::Disowned { gateway } => format!(
            "{} has acted in this station's name without being asked to. Turning to another gateway.",
            gateway.in_words()
        ),
        GameEvent::RingFailed(reason) => format!("The ring has stopped: {reason}."),
        GameEvent::CableFault(fault) => format!("Waiting: {}.", fault.in_words()),
        GameEvent::GameFound => {
            "Another host's game is on this ring already, so this station joins it.".to_owned()
        }
        GameEvent::RingRecovered { stations } => {
            format!("The ring runs again. Stations: {stations}.")
        }
        GameEvent::CutOff => {
            "This station has lost contact with the others, and goes on alone.".to_owned()
        }
        GameEvent::Reunited => "This station is no longer alone.".to_owned(),
        GameEvent::Rejoined { lost } if lost.as_secs() > 0 => format!(
            "This station is back in the others' game. The last {:.0} s here are undone.",
            lost.as_secs_f64()
        ),
        GameEvent::Rejoined { .. } => "This station is back in the others' game.".to_owned(),
        GameEvent::BotUnseated(name) => format!("There is no seat for {name}."),
        GameEvent::Misconduct(suspicion @ Misconduct::Suspected { .. }) => {
            suspicion.in_words() + "."
        }
        GameEvent::Misconduct(Misconduct::Dropped { is_here: true, offence, .. }) => {
            format!("The others have dropped this station for {offence}. It is now alone.")
        }
        GameEvent::Misconduct(Misconduct::Dropped { station, offence, .. }) => {
            format!("{} has been dropped for {offence}.", station.in_words())
        }
        GameEvent::Desync { .. } => {
            "This copy of the game went wrong, and is being fetched again.".to_owned()
        }
        GameEvent::Leaving(LeaveReason::PutOut { why, is_relaying: true, .. }) => format!(
            "Out of the game: {}. Stopping this station will break the others' ring.",
            why.in_words()
        ),
        GameEvent::Expelled(name, why) => match why {
            Expulsion::Banned => format!("{name} has been banned."),
            Expulsion::Cheating => format!("{name} has been removed for breaking the rules."),
            Expulsion::Kicked | Expulsion::Locked | Expulsion::Unwanted => {
                format!("{name} has been kicked.")
            }
        },
        GameEvent::Accusing { name, breach } => {
            format!("This station saw {name} {}.", breach.in_words())
        }
        GameEvent::Warned { name, breach, .. } => {
            format!("{name} has been warned for {}.", breach.in_words())
        }
        GameEvent::Locked(true) => "The game is locked.".to_owned(),
        GameEvent::Locked(false) => "The game is open.".to_owned(),
        GameEvent::Host { is_here: true, .. } => "This station is now the host.".to_owned(),
        GameEvent::Host { name, .. } => format!("{name} is now the host."),
        GameEvent::ModeSaid { played, text } => {
            format!("{}:{:02} {text}", played.as_secs() / 60, played.as_secs() % 60)
        }
        GameEvent::ModeFailed(fault) => fault.in_words(),
        GameEvent::GameOver(result) => game_over(result),
        GameEvent::Boot(_) | GameEvent::Checkpoint { .. } | GameEvent::Leaving(_) => return None,
    })
}

fn game_over(GameResult { winners, mode_ending, was_alone, .. }: &GameResult) -> String {
    let names: Vec<_> = winners.iter().map(|name| name.as_str()).collect();
    let result = match mode_ending {
        None if names.is_empty() => "a draw.".to_owned(),
        None => format!("won by {}.", names.join(", ")),
        Some(ending) if names.is_empty() => format!("nobody won. {ending}"),
        Some(ending) => format!("won by {}. {ending}", names.join(", ")),
    };
    let caveat = if *was_alone {
        " Contact with the others was lost, so their result may differ."
    } else {
        ""
    };
    format!("Game over: {result}{caveat}")
}

/// What somebody on another machine would type to reach that socket.
fn join_address(listening: SocketAddr) -> SocketAddr {
    bolo_runtime::reachable_at(listening).first().copied().unwrap_or(listening)
}

/// A log that cannot be written stops no game.
pub fn print_monitor_event(event: &MonitorEvent, json: bool) {
    let words = match event {
        MonitorEvent::Listening { url, play, .. } => {
            if !json {
                let _ = output::print(format!("The web page is at {url}"));
                let _ = output::print(format!("Play in a browser at {play}"));
            }
            (!web::has_client()).then(|| web::NOT_BUILT.trim().to_owned())
        }
        MonitorEvent::Resuming => Some("Going on with the saved game.".to_owned()),
        MonitorEvent::NextMap { map } => Some(format!("The next map is {map}.")),
        MonitorEvent::StateSaved { is_mended: true, .. } => {
            Some("The game is being saved again.".to_owned())
        }
        MonitorEvent::StateKept { path } => {
            Some(format!("Another game has replaced the saved one, which is kept in {path}."))
        }
        MonitorEvent::SaveFailed { reason } => {
            output::warn(format_args!("{reason}; play goes on"));
            None
        }
        MonitorEvent::StateSaved { is_mended: false, .. } => None,
    };
    let _ = if json { output::print_json(event) } else { words.map_or(Ok(()), output::print) };
}
