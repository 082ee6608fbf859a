//! The types that the parts of a bot pass to each other.

use bolo_core::input::{Command, Input};
use bolo_core::units::Ticks;

/// The keys to hold until the bot next steers, and any order for its builder.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Controls {
    pub input: Input,
    pub command: Option<Command>,
}

impl From<Input> for Controls {
    fn from(input: Input) -> Self {
        Self { input, command: None }
    }
}

/// The result of one step of a task, as in a behaviour tree.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum TaskStatus {
    Running(Controls),
    Done,
    /// The task is not chosen again for a while.
    Failed,
}

/// A task that could be chosen, with its score.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate<E> {
    pub task: E,
    /// Value for each second of travel and work.
    pub utility: f64,
}

impl<E> Candidate<E> {
    /// Added to every task's time, or one that takes none would have infinite utility.
    const OVERHEAD: Ticks = Ticks::seconds(4.0);

    pub fn new(task: E, value: f64, time: Ticks) -> Self {
        Self { task, utility: value / (time + Self::OVERHEAD).as_seconds() }
    }
}
