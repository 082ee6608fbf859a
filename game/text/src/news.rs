//! The newswire.

use bolo_core::input::PingKind;
use bolo_core::news::{Headline, News, NewsKind, Ping, Property};
use bolo_core::role::Role;

use crate::InWords;

/// A message or a ping is given without its sender.
impl InWords for News {
    fn in_words(&self) -> String {
        match &self.kind {
            NewsKind::Newswire(headline) | NewsKind::Personal(headline) => headline.in_words(),
            NewsKind::Refusal(why) => why.in_words(),
            NewsKind::Warning { name, breach, is_removed } => {
                let verdict = if *is_removed { "removed" } else { "warned" };
                format!("{name} is {verdict} for {}", breach.in_words())
            }
            NewsKind::Message { text, .. } => text.to_string(),
            NewsKind::Ping(ping) => ping.in_words(),
        }
    }
}

impl InWords for Ping {
    fn in_words(&self) -> String {
        let kind = self.kind.in_words();
        match (self.kind, self.base.map(|base| base.in_words())) {
            (PingKind::Help | PingKind::OnMyWay, None) => kind,
            (_, None) => format!("{kind} here"),
            (PingKind::Look | PingKind::Help, Some(base)) => format!("{kind} at {base}"),
            (PingKind::Attack | PingKind::Defend, Some(base)) => format!("{kind} {base}"),
            (PingKind::OnMyWay, Some(base)) => format!("{kind} to {base}"),
        }
    }
}

impl InWords for Headline {
    fn in_words(&self) -> String {
        match self {
            Self::Captured { property: Property::Base(Some(base)), by, from } => match from {
                Some(from) => format!("{by} took base {} from {from}", base.in_words()),
                None => format!("{by} claimed base {}", base.in_words()),
            },
            Self::Captured { property, by, from } => {
                let thing = match property {
                    Property::Base(_) => "base",
                    Property::Pillbox => "pillbox",
                };
                match from {
                    Some(from) => format!("{by} took a {thing} from {from}"),
                    None => format!("{by} claimed a neutral {thing}"),
                }
            }
            Self::TankLost { name, by: Some(by) } => format!("{by} destroyed {name}"),
            Self::TankLost { name, by: None } => format!("{name} lost a tank"),
            Self::BuilderLost(name) => format!("{name} lost a builder"),
            Self::ShotByPillbox(name) => format!("A pillbox destroyed {name}"),
            Self::HitMine(name) => format!("A mine destroyed {name}"),
            Self::Sank(name) => format!("{name} sank in deep sea"),
            Self::BaseShelled(base) => format!("Your base {} is under fire", base.in_words()),

            Self::Joined(name, Role::Player) => format!("{name} joined the game"),
            Self::Joined(name, Role::Spectator) => format!("{name} is watching"),
            Self::Joined(name, Role::Monitor) => {
                format!("{name} is here as a monitor, and sees every mine")
            }
            Self::Left(name, Role::Player) => format!("{name} left the game"),
            Self::Left(name, Role::Spectator) => format!("{name} has stopped watching"),
            Self::Left(name, Role::Monitor) => format!("{name} has stopped monitoring the game"),
            Self::Disconnected(name) => format!("{name} has lost the connection"),
            Self::Returned(name) => format!("{name} is back"),
            Self::Renamed { from, to } => format!("{from} is now called {to}"),
            Self::BotDismissed(name) => format!("{name} was dismissed"),
            Self::BotDisplaced { bot, by } => format!("{bot} gives up its seat to {by}"),

            Self::AllianceAsked { by, of } => format!("{by} asks to ally with {of}"),
            Self::AllianceRequestWithdrawn(name) => {
                format!("{name} no longer asks for an alliance")
            }
            Self::Allied { newcomer, with } => format!("{newcomer} is now allied with {with}"),
            Self::LeftAlliance(name) => format!("{name} left the alliance"),

            Self::NewHost(name) => format!("{name} is now the host"),
            Self::HostReturned(name) => format!("{name} is the host again"),
            Self::Kicked(name) => format!("The host kicked {name}"),
            Self::Banned(name) => format!("The host banned {name}"),
            Self::Unbanned(name) => format!("{name} is no longer banned"),
            Self::Locked(true) => "The host locked the game".to_owned(),
            Self::Locked(false) => "The host unlocked the game".to_owned(),
            Self::Admits { spectators, monitors } => {
                let sentence = |(who, is_allowed): (&str, Option<bool>)| {
                    Some(format!(
                        "{who} are {} allowed",
                        if is_allowed? { "now" } else { "no longer" }
                    ))
                };
                let changes = [("Spectators", *spectators), ("Monitors", *monitors)];
                changes.into_iter().filter_map(sentence).collect::<Vec<_>>().join(". ")
            }
            Self::RoundEnded => "The host ended the round".to_owned(),

            Self::ModeSaid(text) => text.to_string(),
            Self::ModeFailed(fault) => fault.in_words(),
        }
    }
}

#[cfg(test)]
mod tests {
    use bolo_core::ids::BaseId;
    use bolo_core::text::Name;

    use super::*;

    #[test]
    fn a_capture_names_the_loser_if_there_is_one() {
        let capture = |property, from: Option<&str>| {
            Headline::Captured { property, by: Name::new("Ada"), from: from.map(Name::new) }
                .in_words()
        };
        assert_eq!(
            capture(Property::Base(BaseId::new(1)), Some("Bo")),
            "Ada took base Bravo from Bo"
        );
        assert_eq!(capture(Property::Pillbox, None), "Ada claimed a neutral pillbox");
    }

    #[test]
    fn only_the_switches_that_changed_are_announced() {
        let admits = |spectators, monitors| Headline::Admits { spectators, monitors }.in_words();
        assert_eq!(admits(None, Some(true)), "Monitors are now allowed");
        assert_eq!(
            admits(Some(false), Some(true)),
            "Spectators are no longer allowed. Monitors are now allowed"
        );
    }
}
