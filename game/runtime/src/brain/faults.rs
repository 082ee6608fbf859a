//! What a brain can do wrong, and telling of it once.

use std::process::ExitStatus;
use std::sync::Weak;
use std::time::Duration;

use bolo_core::text::{Name, Text};
use serde::Serialize;

use super::BrainProgram;

/// Some of what a brain wrote, fit for a terminal.
pub(super) type Excerpt = Text<120>;

/// Why a brain is reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum BrainFault {
    Slow,
    Nonsense,
    LongLine,
    OutOfTurn,
    Exited,
    /// It drives again, after one of the others.
    Recovered,
}

/// A brain's tank has been idled, or drives again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BrainReport {
    pub name: String,
    pub command: String,
    pub cause: BrainFault,
    /// It follows the name in a sentence.
    pub reason: String,
    /// The start of the line that was at fault, with no control characters.
    pub text: Option<String>,
}

#[derive(Debug)]
pub(super) struct Fault {
    pub(super) cause: BrainFault,
    /// It follows the brain's name in a sentence.
    reason: String,
    text: Option<Excerpt>,
}

impl Fault {
    pub(super) fn slow(allowed: Duration) -> Self {
        let reason = format!("did not reply within {allowed:?}");
        Self { cause: BrainFault::Slow, reason, text: None }
    }

    pub(super) fn nonsense(why: &serde_json::Error, text: Excerpt) -> Self {
        // The parser quotes what it did not expect.
        let why = Text::<240>::new(&why.to_string().replace(" at line 1 column ", " at column "));
        let reason = format!("wrote a line that is not a reply ({why})");
        Self { cause: BrainFault::Nonsense, reason, text: Some(text) }
    }

    pub(super) fn long_line(most_bytes: usize, text: Excerpt) -> Self {
        let reason = format!("wrote a line of more than {most_bytes} bytes");
        Self { cause: BrainFault::LongLine, reason, text: Some(text) }
    }

    pub(super) fn out_of_turn(turn: u64, text: Excerpt) -> Self {
        let reason = format!("replied to turn {turn}, which was not waiting for a reply");
        Self { cause: BrainFault::OutOfTurn, reason, text: Some(text) }
    }

    pub(super) fn exited(status: Option<ExitStatus>) -> Self {
        let ended = |status| format!("has ended ({status})");
        let reason = status.map_or_else(|| "closed its standard output".to_owned(), ended);
        Self { cause: BrainFault::Exited, reason, text: None }
    }
}

/// Tells of the trouble that stops a brain, and of its recovery, but of no cause twice.
pub(super) struct Reporter {
    name: String,
    command: String,
    report: Weak<dyn Fn(BrainReport) + Send + Sync>,
    told: Vec<BrainFault>,
    is_in_trouble: bool,
    owes_recovery: bool,
}

impl Reporter {
    pub(super) fn new(
        name: &Name,
        program: &BrainProgram,
        report: Weak<dyn Fn(BrainReport) + Send + Sync>,
    ) -> Self {
        let (name, command) = (name.to_string(), program.to_string());
        Self { name, command, report, told: Vec::new(), is_in_trouble: false, owes_recovery: false }
    }

    pub(super) fn fault(&mut self, fault: Fault) {
        let was_in_trouble = std::mem::replace(&mut self.is_in_trouble, true);
        let is_news = !was_in_trouble || fault.cause == BrainFault::Exited;
        if is_news && !self.told.contains(&fault.cause) {
            self.told.push(fault.cause);
            self.owes_recovery = true;
            self.tell(fault.cause, fault.reason, fault.text);
        }
    }

    pub(super) fn all_is_well(&mut self) {
        self.is_in_trouble = false;
        if std::mem::take(&mut self.owes_recovery) {
            self.tell(BrainFault::Recovered, "is driving again".to_owned(), None);
        }
    }

    fn tell(&self, cause: BrainFault, reason: String, text: Option<Excerpt>) {
        if let Some(report) = self.report.upgrade() {
            let (name, command) = (self.name.clone(), self.command.clone());
            let text = text.map(|text| text.to_string());
            report(BrainReport { name, command, cause, reason, text });
        }
    }
}
