//! Brains: other programs that drive a tank, by the protocol in docs/reference/brains.md.

mod faults;
mod objects;
mod observation;
mod pilot;
mod process;
mod reader;
mod reply;
mod writer;

#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;
use std::{io, thread};

use bolo_core::pilot::Pilot;
use bolo_core::text::Name;
use bolo_core::world::World;
use faults::Reporter;
pub use faults::{BrainFault, BrainReport};
use pilot::BrainPilot;
use process::Process;
pub use process::{BadCommand, BrainProgram};
use writer::Mailbox;

use crate::Error;

/// How long a brain has for each reply, unless it is given longer.
pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(1);

/// Whether the game's clock waits for a brain.
#[derive(Clone, Copy, Debug)]
pub enum BrainTiming {
    /// Never: a reply takes effect when it has come.
    Live,
    /// For each reply, while the brain keeps to its timeout, and until the game is interrupted.
    Lockstep { is_interrupted: &'static AtomicBool },
}

/// Running brains. Dropping this ends them, whatever has become of their pilots.
pub struct Brains {
    pace: BrainTiming,
    timeout: Duration,
    /// Pilots hold it weakly, so that reports end with the brains.
    report: Arc<dyn Fn(BrainReport) + Send + Sync>,
    running: Vec<(Arc<Process>, Arc<Mailbox>)>,
    winners: Option<Vec<String>>,
}

impl Brains {
    /// `report` is given each fault and recovery, on the thread that runs the game.
    pub fn new(
        pace: BrainTiming,
        timeout: Duration,
        report: impl Fn(BrainReport) + Send + Sync + 'static,
    ) -> Self {
        Self { pace, timeout, report: Arc::new(report), running: Vec::new(), winners: None }
    }

    /// Starts one more, and gives the name and the pilot for its seat.
    pub fn start(&mut self, program: &BrainProgram) -> Result<(Name, Box<dyn Pilot>), Error> {
        let failed = |cause: io::Error| Error::Brain { command: program.to_string(), cause };
        let (process, stdin, stdout) = Process::start(program).map_err(failed)?;
        let (process, mailbox) = (Arc::new(process), Arc::<Mailbox>::default());
        self.running.push((process.clone(), mailbox.clone()));

        let (to_send, pace, timeout) = (mailbox.clone(), self.pace, self.timeout);
        let writer = thread::Builder::new().name("to brain".into());
        writer
            .spawn(move || writer::write_messages(&to_send, stdin, pace, timeout))
            .map_err(failed)?;
        let (outputs, lines) = reader::queue();
        let reader = thread::Builder::new().name("from brain".into());
        reader
            .spawn(move || reader::read_lines(stdout, &outputs, || process.end()))
            .map_err(failed)?;

        let name = Name::new(&format!("Brain {}", self.running.len()));
        let reporter = Reporter::new(&name, program, Arc::downgrade(&self.report));
        Ok((name, Box::new(BrainPilot::new(mailbox, lines, reporter, pace, timeout))))
    }

    /// Ends them, telling them who won if the game was played out.
    pub fn end(mut self, winners: Option<Vec<String>>) {
        self.winners = winners;
    }
}

/// What to tell brains of how this game ended: none if it has not.
pub fn winners(world: &World) -> Option<Vec<String>> {
    Some(world.winners()?.iter().map(ToString::to_string).collect())
}

impl Drop for Brains {
    fn drop(&mut self) {
        for (_, mailbox) in &self.running {
            mailbox.close(self.winners.clone());
        }
        Process::end_all(self.running.iter().map(|(process, _)| &**process));
    }
}
