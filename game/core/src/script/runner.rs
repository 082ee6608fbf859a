//! Handles the mode's events in this station's turns, and checks how other stations handle them.
//!
//! One station runs the handler and proposes the result, in parts if it must. Every other runs it
//! too, as the first part passes. The next to hold the token confirms the result if it has the same,
//! and otherwise proposes its own.

use std::sync::Arc;

use bolo_sandbox::{Program, ScriptError};

use super::api::API;
use super::events;
use super::handler_run::HandlerRun;
use crate::ids::StationId;
use crate::units::{GameTime, Ticks};
use crate::wire::{self, Change, Opcode};
use crate::world::{Draft, World};

/// The most handlers that are run for one packet.
const RUNS_A_PACKET: u8 = 4;
/// What a `Propose` takes besides its bytes, at most, and a `Confirm` after it.
const OVERHEAD_BYTES: usize = 8;
/// An unfinished proposal that has had no new part for this long is replaced.
const PART_TIMEOUT: Ticks = Ticks::seconds(20.0);

#[derive(Default)]
pub(crate) struct ScriptRunner {
    /// A source, and what came of compiling it.
    compiled: Option<(Arc<str>, Result<Program, ScriptError>)>,
    /// This station's own result for the latest proposal, if it saw that begin with a whole world.
    result: Option<Vec<u8>>,
    /// The number of the event for which a right part last came, and when it came.
    last_right_part: Option<(u64, GameTime)>,
    /// For the packet that is being delivered.
    runs: u8,
}

impl ScriptRunner {
    /// Adds this station's part to its packet.
    pub(crate) fn write(&mut self, draft: &mut Draft) {
        for _ in 0..RUNS_A_PACKET {
            self.confirm(draft);
            if !self.propose(draft) {
                return;
            }
        }
        self.confirm(draft);
    }

    /// The world refuses this for the station's own proposal, unless it is alone.
    fn confirm(&self, draft: &mut Draft) {
        let proposal = draft.world().script().and_then(|script| script.proposal.as_ref());
        if proposal.is_some_and(|it| it.is_complete && self.result.as_ref() == Some(&it.bytes)) {
            draft.push(Opcode::Confirm);
        }
    }

    /// Says whether it has finished a proposal.
    fn propose(&mut self, draft: &mut Draft) -> bool {
        let (world, room) = (draft.world(), draft.room_bytes().saturating_sub(OVERHEAD_BYTES));
        let Some(script) = world.script().filter(|it| !it.events.is_empty()) else { return false };
        if room == 0 || world.is_over() {
            return false;
        }
        let sent = match (&script.proposal, self.agrees_with_proposal(world)) {
            (Some(own), Some(true)) if own.from == draft.sender() && !own.is_complete => {
                own.bytes.len()
            }
            (Some(agreed), Some(true)) if agreed.is_complete => return false,
            (Some(theirs), Some(true) | None)
                if theirs.from != draft.sender()
                    && !theirs.is_complete
                    && world.clock().since(theirs.at) < PART_TIMEOUT =>
            {
                return false;
            }
            _ => {
                self.result = self.run(world);
                0
            }
        };
        let Some(rest) = self.result.as_ref().and_then(|result| result.get(sent..)) else {
            return false;
        };
        let (bytes, is_last) = (rest[..rest.len().min(room)].to_vec(), rest.len() <= room);
        draft.push(Opcode::Propose { is_first: sent == 0, is_last, bytes }) && is_last
    }

    pub(crate) fn on_packet_start(&mut self) {
        self.runs = 0;
    }

    /// Called with the world just after an opcode, if it is whole. Says whether the opcode may be
    /// honest.
    pub(crate) fn check(
        &mut self,
        world: Option<&World>,
        (from, opcode): (StationId, &Opcode),
        me: StationId,
    ) -> bool {
        let &Opcode::Propose { is_first, is_last, .. } = opcode else { return true };
        if from != me && is_first {
            self.runs = self.runs.saturating_add(1);
            self.result =
                world.filter(|_| self.runs <= RUNS_A_PACKET).and_then(|world| self.run(world));
        }
        let is_within_runs = self.runs <= RUNS_A_PACKET;
        let Some(world) = world else { return is_within_runs };
        let (event, now) = (world.mode_events_handled(), world.clock());
        // To begin a right result again and again would hold the mode up for ever.
        let is_needless = is_first
            && !is_last
            && self
                .last_right_part
                .is_some_and(|it| it.0 == event && now.since(it.1) < PART_TIMEOUT);
        let agrees = self.agrees_with_proposal(world);
        self.last_right_part = (agrees == Some(true)).then_some((event, now));
        from == me || is_within_runs && !is_needless && agrees != Some(false)
    }

    pub(crate) fn on_world_discarded(&mut self) {
        (self.result, self.last_right_part) = (None, None);
    }

    /// As far as it has come. None if this station cannot tell.
    fn agrees_with_proposal(&self, world: &World) -> Option<bool> {
        let (proposal, result) = world.script()?.proposal.as_ref().zip(self.result.as_ref())?;
        Some(
            result.starts_with(&proposal.bytes)
                && proposal.is_complete == (*result == proposal.bytes),
        )
    }

    /// The packed changes for the oldest event.
    fn run(&mut self, world: &World) -> Option<Vec<u8>> {
        let source = &world.options().mode.as_ref()?.source;
        self.compiled.take_if(|(compiled, _)| compiled != source);
        let (_, program) = self
            .compiled
            .get_or_insert_with(|| (Arc::clone(source), Program::compile(source, &API)));
        let (run, event) = HandlerRun::begin(world)?;
        let (handler, argument) = events::call_for(&event);
        let run =
            program.as_ref().map_err(Clone::clone).and_then(|it| it.run(handler, argument, run));
        let changes =
            run.map_or_else(|error| vec![Change::Fail { fault: error.into() }], HandlerRun::finish);
        Some(wire::pack(&changes))
    }
}

#[cfg(test)]
impl ScriptRunner {
    /// As a modified station would.
    pub(crate) fn run_instead(&mut self, source: &str) {
        self.compiled.as_mut().unwrap().1 = Program::compile(source, &API);
    }
}
