//! What passes between the parts of a bot.

use crate::input::{Command, Input};
use crate::units::Ticks;

/// What the bot does until it is next asked to steer.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Orders {
    pub input: Input,
    pub command: Option<Command>,
}

impl From<Input> for Orders {
    fn from(input: Input) -> Self {
        Self { input, command: None }
    }
}

/// How an errand is going.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Step {
    Do(Orders),
    Done,
    /// It is left alone for a while.
    Failed,
}

/// An errand on offer.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bid<E> {
    pub errand: E,
    /// Value for each second of travel and work. A neutral base has a value of 100.
    pub worth: f64,
}

impl<E> Bid<E> {
    /// Nothing is free, or whatever lay underfoot would outbid everything.
    const OVERHEAD: Ticks = Ticks::seconds(4.0);

    pub fn new(errand: E, value: f64, time: Ticks) -> Self {
        Self { errand, worth: value / (time + Self::OVERHEAD).as_seconds() }
    }
}
