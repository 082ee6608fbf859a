//! The line that the player types in: a message, or a new name.

use bolo_core::ids::SeatSet;
use bolo_core::input::{Audience, Command};
use bolo_core::text::{Message, Name};

/// Whom a message is for. The chosen players themselves are in `Controls::chosen`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Recipients {
    #[default]
    Everyone,
    Allies,
    Nearby,
    Chosen,
}

impl Recipients {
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
pub enum EntryPurpose {
    Message,
    Name,
}

/// The text typed so far.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TextEntry {
    pub purpose: EntryPurpose,
    pub text: String,
}

impl TextEntry {
    pub fn new(purpose: EntryPurpose) -> Self {
        Self { purpose, text: String::new() }
    }

    /// How many more characters it will take.
    pub fn remaining(&self) -> usize {
        let most = match self.purpose {
            EntryPurpose::Message => Message::MAX_CHARS,
            EntryPurpose::Name => Name::MAX_CHARS,
        };
        most.saturating_sub(self.text.chars().count())
    }

    pub fn push(&mut self, letter: char) {
        if !letter.is_control() && self.remaining() > 0 {
            self.text.push(letter);
        }
    }

    /// The command that Enter sends. None for a blank line.
    pub fn command(&self, audience: Audience) -> Option<Command> {
        (!self.text.trim().is_empty()).then(|| match self.purpose {
            EntryPurpose::Message => Command::Say(audience, Message::new(&self.text)),
            EntryPurpose::Name => Command::Rename(Name::new(&self.text)),
        })
    }
}
