//! The pilot of a brain's tank. It sends one observation at a time, and idles the tank with no reply.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use bolo_core::input::{Command, Input};
use bolo_core::pilot::Pilot;
use bolo_core::scene::Scene;

use super::BrainTiming;
use super::faults::{BrainFault, Fault, Reporter};
use super::reader::{BrainOutput, MOST_LINES_QUEUED};
use super::writer::Mailbox;

/// The first reply may take this many timeouts, since the program has to start.
const TIMEOUTS_TO_START: u32 = 3;
/// How often a wait looks for Ctrl-C, since a timeout may be an hour.
const GLANCE: Duration = Duration::from_millis(50);

/// The observation that is waiting for its reply.
#[derive(Clone, Copy)]
struct PendingTurn {
    asked_at: Instant,
    allowed: Duration,
}

pub(super) struct BrainPilot {
    mailbox: Arc<Mailbox>,
    lines: Receiver<BrainOutput>,
    reporter: Reporter,
    pace: BrainTiming,
    timeout: Duration,
    /// The latest turn to be sent, and the latest to be replied to.
    asked: u64,
    answered: u64,
    pending: Option<PendingTurn>,
    /// How many have gone unanswered since the last good reply.
    missed: u32,
    has_exited: bool,
    input: Input,
    command: Option<Command>,
}

impl BrainPilot {
    pub(super) fn new(
        mailbox: Arc<Mailbox>,
        lines: Receiver<BrainOutput>,
        reporter: Reporter,
        pace: BrainTiming,
        timeout: Duration,
    ) -> Self {
        Self {
            mailbox,
            lines,
            reporter,
            pace,
            timeout,
            asked: 0,
            answered: 0,
            pending: None,
            missed: 0,
            has_exited: false,
            input: standing_still(),
            command: None,
        }
    }

    /// Takes what has come, and asks again if it is time to. It never waits.
    pub(super) fn poll(&mut self, scene: &Scene, now: Instant) {
        for _ in 0..MOST_LINES_QUEUED {
            let Ok(outputs) = self.lines.try_recv() else { break };
            self.on_output(outputs);
        }
        if let Some(pending) = self.pending {
            // A slow brain is asked ever more rarely, so that it can catch up.
            let reply_timeout = pending.allowed.saturating_mul(2_u32.saturating_pow(self.missed));
            if now.saturating_duration_since(pending.asked_at) > reply_timeout {
                self.miss(pending);
            }
        }
        self.ask(scene, now);
    }

    /// Reads no further than the answer, so that each line counts for the same turn in every run.
    fn wait_for_answer(&mut self, scene: &Scene, is_interrupted: &AtomicBool) {
        self.ask(scene, Instant::now());
        while let Some(pending) = self.pending
            && !is_interrupted.load(Ordering::Relaxed)
        {
            let left = pending.allowed.saturating_sub(pending.asked_at.elapsed());
            match self.lines.recv_timeout(left.min(GLANCE)) {
                Ok(outputs) => self.on_output(outputs),
                Err(RecvTimeoutError::Timeout) if left > GLANCE => {}
                Err(_) => self.miss(pending),
            }
        }
    }

    fn ask(&mut self, scene: &Scene, now: Instant) {
        if self.pending.is_none() && !self.has_exited && scene.me.is_some() {
            let timeouts = if self.asked == 0 { TIMEOUTS_TO_START } else { 1 };
            let allowed = self.timeout.saturating_mul(timeouts);
            self.pending = Some(PendingTurn { asked_at: now, allowed });
            self.asked += 1;
            self.mailbox.post(self.asked, scene);
        }
    }

    fn on_output(&mut self, outputs: BrainOutput) {
        let (reply, text, at) = match outputs {
            BrainOutput::Reply { reply, text, at } => (reply, text, at),
            BrainOutput::Fault(fault) => return self.idle(fault),
        };
        if reply.turn <= self.answered || reply.turn > self.asked {
            return self.idle(Fault::out_of_turn(reply.turn, text));
        }
        self.answered = reply.turn;
        // Any other turn has been given up already.
        let Some(pending) = self.pending.filter(|_| reply.turn == self.asked) else { return };
        if at.saturating_duration_since(pending.asked_at) > pending.allowed {
            return self.miss(pending);
        }
        (self.input, self.command) = reply.into_orders();
        (self.pending, self.missed) = (None, 0);
        self.reporter.all_is_well();
    }

    fn miss(&mut self, pending: PendingTurn) {
        self.missed = self.missed.saturating_add(1);
        self.idle(Fault::slow(pending.allowed));
    }

    fn idle(&mut self, fault: Fault) {
        (self.input, self.command, self.pending) = (standing_still(), None, None);
        self.has_exited |= fault.cause == BrainFault::Exited;
        self.reporter.fault(fault);
    }

    pub(super) fn input(&self) -> Input {
        self.input
    }
}

/// With nothing held a tank keeps its speed, and would roll on into the sea.
pub(super) fn standing_still() -> Input {
    Input { brake: true, ..Input::default() }
}

impl Pilot for BrainPilot {
    fn steer(&mut self, scene: &Scene) -> Input {
        if let BrainTiming::Lockstep { is_interrupted } = self.pace
            && self.missed == 0
        {
            self.wait_for_answer(scene, is_interrupted);
        } else {
            self.poll(scene, Instant::now());
        }
        self.input()
    }

    fn command(&mut self, _: &Scene) -> Option<Command> {
        self.command.take()
    }
}
