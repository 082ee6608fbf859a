//! The English for the facts that core reports. The window, the terminal, the web page and brains
//! all say the same things, so they share it.

mod names;
mod news;
mod results;
mod ring;
mod rules;

pub use results::how_it_was_won;
pub use ring::last_trouble;

/// A fact that can be shown to a person.
pub trait InWords {
    fn in_words(&self) -> String;
}
