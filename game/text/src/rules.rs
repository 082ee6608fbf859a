//! The rules, and why a command was refused, a mode stopped or a station was put out.

use bolo_core::breach::Breach;
use bolo_core::event::LeaveReason;
use bolo_core::job::JobError;
use bolo_core::mode::ModeFault;
use bolo_core::news::CommandError;
use bolo_core::role::Role;
use bolo_core::rules::{Amount, Figure, Preset, Rules};
use bolo_core::session::HostError;
use bolo_core::world::Expulsion;

use crate::InWords;

impl InWords for JobError {
    fn in_words(&self) -> String {
        let words = match self {
            Self::NoTrees => "There are no trees there",
            Self::WrongGround => "That cannot be built there",
            Self::NoGroundForMine => "A mine cannot be buried there",
            Self::Base => "A base is in the way",
            Self::Pillbox => "A pillbox is in the way",
            Self::Undamaged => "That pillbox needs no repair",
            Self::TooLittleWood(wood) => {
                return format!("That takes {wood} wood: harvest some trees");
            }
            Self::NoMine => "You have no mines",
            Self::NoPillbox => "You have no pillbox to place",
            Self::Mined => "There is a mine there",
            Self::OwnTank => "Your tank is in the way",
            Self::OwnBoat => "Your boat is in the way",
            Self::OutOfSight => "Your tank cannot see that far",
            Self::NoBuilder => "You have no builder until the next one lands",
            Self::NoTank => "You have no tank to send the builder from",
        };
        words.to_owned()
    }
}

impl InWords for CommandError {
    fn in_words(&self) -> String {
        let words = match self {
            Self::Job(why) => return why.in_words(),
            Self::FixedTeams => "Teams are fixed in this game",
            Self::AlreadyAllied => "Leave your alliance before you ask to join another",
            Self::EmptyName => "A name needs a letter",
            Self::TooFast => "That is faster than the ring can carry: wait a moment",
            Self::ChatTooOften => "Not sent: one message or ping a second at most",
            Self::ChatBacklog => "Not sent: the ring is busy, so wait a moment",
            Self::NoAllies => "Not sent: you have no allies",
        };
        words.to_owned()
    }
}

/// What the cheat was doing, to follow "warned for".
impl InWords for Breach {
    fn in_words(&self) -> String {
        let words = match self {
            Self::Speed => "moving too fast",
            Self::RateOfFire => "firing too fast",
            Self::Reach => "acting out of reach",
            Self::Stocks => "cheating on stocks",
            Self::Terrain => "ignoring the terrain",
            Self::Respawn => "coming back too soon",
            Self::Clock => "tampering with the clock",
            Self::Imposture => "speaking for another's tank",
            Self::Script => "forging the mode's results",
        };
        words.to_owned()
    }
}

impl InWords for ModeFault {
    fn in_words(&self) -> String {
        let place = self.line.map(|line| format!(" at line {line}")).unwrap_or_default();
        format!("The mode stopped{place}: {}", self.message)
    }
}

/// A figure that has been changed, as in "Hits that destroy a tank: 12 (standard 9)".
impl InWords for (Figure, Amount) {
    fn in_words(&self) -> String {
        let (figure, amount) = self;
        let unit = figure.unit().suffix();
        format!("{}: {amount}{unit} (standard {})", figure.meaning(), figure.standard())
    }
}

/// The preset's name, if they are one.
impl InWords for Rules {
    fn in_words(&self) -> String {
        let words = match Preset::of(self) {
            Some(Preset::Standard) => "Standard",
            Some(Preset::WinBolo) => "WinBolo",
            Some(Preset::LongRange) => "Long range",
            Some(Preset::SlowStart) => "Slow start",
            None => return format!("{} changed", self.differences().count()),
        };
        words.to_owned()
    }
}

/// As it is told to the one who is put out.
impl InWords for Expulsion {
    fn in_words(&self) -> String {
        let words = match self {
            Self::Kicked => "the host has kicked you out of the game",
            Self::Banned => "the host has banned you from the game",
            Self::Cheating => "the other stations have removed you for breaking the rules",
            Self::Locked => "the host has locked the game",
            Self::Unwanted => "the host allows no onlookers of your kind",
        };
        words.to_owned()
    }
}

impl InWords for LeaveReason {
    fn in_words(&self) -> String {
        let words = match self {
            Self::GameFull { free, wanted } => {
                return format!(
                    "the game is full: {free} of its 16 seats are free, and this station needs \
                     {wanted}"
                );
            }
            Self::BotsBarred => "the host of this game allows no bots",
            Self::NoTanksLeft => {
                "this station has no tank left: its bots were dismissed, or gave their seats to \
                 people"
            }
            Self::Stranded => {
                "cannot join: everyone who had the game left before it could be sent here"
            }
            Self::PutOut { why: Expulsion::Unwanted, role: Role::Monitor, .. } => {
                "the host of this game allows no monitors: it needs --monitors on"
            }
            Self::PutOut { why: Expulsion::Unwanted, .. } => {
                "the host of this game allows no spectators: it needs --spectators on"
            }
            Self::PutOut { why, .. } => return why.in_words(),
        };
        words.to_owned()
    }
}

impl InWords for HostError {
    fn in_words(&self) -> String {
        let words = match self {
            Self::NotHost => "only the host can do that",
            Self::Yourself => "that is you",
            Self::Gone => "they are no longer in the game",
            Self::NotBanned => "they are not banned",
            Self::TooManyBans { most } => {
                return format!("a game has at most {most} bans: lift one, or lock the game");
            }
            Self::NotInPlay => "no round is being played",
            Self::BotsBarred => "this game allows no bots",
            Self::NoSeat => "every seat is taken",
            Self::NotABot => "that is not a bot",
        };
        words.to_owned()
    }
}
