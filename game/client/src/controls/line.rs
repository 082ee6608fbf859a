//! The line that the player types in: a message, or a new name.

use bolo_core::ids::SeatSet;
use bolo_core::input::{Audience, Command};
use bolo_core::text::{Message, Name};

/// Whom a message is for. Who the chosen are is kept apart, in the players panel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Circle {
    #[default]
    Everyone,
    Allies,
    Nearby,
    Chosen,
}

impl Circle {
    pub const ALL: [Self; 4] = [Self::Everyone, Self::Allies, Self::Nearby, Self::Chosen];

    pub fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }

    pub fn audience(self, chosen: SeatSet) -> Audience {
        match self {
            Self::Everyone => Audience::Everyone,
            Self::Allies => Audience::Allies,
            Self::Nearby => Audience::Nearby,
            Self::Chosen => Audience::Chosen(chosen),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Purpose {
    Message,
    Name,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Line {
    pub purpose: Purpose,
    pub text: String,
}

impl Line {
    pub fn new(purpose: Purpose) -> Self {
        Self { purpose, text: String::new() }
    }

    /// How many more characters it will take.
    pub fn room(&self) -> usize {
        let most = match self.purpose {
            Purpose::Message => Message::MAX_CHARS,
            Purpose::Name => Name::MAX_CHARS,
        };
        most.saturating_sub(self.text.chars().count())
    }

    pub fn push(&mut self, letter: char) {
        if !letter.is_control() && self.room() > 0 {
            self.text.push(letter);
        }
    }

    /// A blank line asks for nothing.
    pub fn command(&self, audience: Audience) -> Option<Command> {
        (!self.text.trim().is_empty()).then(|| match self.purpose {
            Purpose::Message => Command::Say(audience, Message::new(&self.text)),
            Purpose::Name => Command::Rename(Name::new(&self.text)),
        })
    }
}
