//! The world's record of its mode: the events that wait for it, its table, and the result that is on
//! its way round. The world never runs the script.

mod draft;
mod events;
mod table;

use std::collections::VecDeque;
use std::sync::Arc;

pub(crate) use draft::ScriptDraft;
pub(crate) use table::ScriptTable;

use super::World;
use crate::ids::{Side, StationId, TeamId};
use crate::mode::ModeFault;
use crate::text::Message;
use crate::units::GameTime;
use crate::wire::{self, Change, ScriptEvent};

/// How far a mode has got, and all that it keeps.
#[derive(Clone, Debug, Default)]
pub(crate) struct ScriptState {
    pub(crate) has_started: bool,
    /// Once it is set, the mode hears and does nothing more.
    pub(crate) fault: Option<ModeFault>,
    /// What it said as it ended the round.
    pub(crate) ending: Option<Message>,
    /// Oldest first.
    pub(crate) events: VecDeque<ScriptEvent>,
    /// How many events it has handled.
    pub(crate) handled: u64,
    /// When its results so far would all have been sent, at the rate that it is allowed.
    pub(super) busy_until: GameTime,
    pub(crate) table: ScriptTable,
    pub(crate) proposal: Option<Proposal>,
}

/// One station's result for the oldest event.
#[derive(Clone, Debug)]
pub(crate) struct Proposal {
    pub(crate) from: StationId,
    pub(crate) bytes: Vec<u8>,
    pub(crate) is_complete: bool,
    /// When its last part came.
    pub(crate) at: GameTime,
}

impl ScriptState {
    /// What a mode may send at once, and then in each second.
    pub(crate) const BURST_BYTES: usize = 2048;
    pub(crate) const BYTES_A_SECOND: usize = 250;
    /// What one result may fill.
    pub(crate) const MOST_SQUARES: usize = 1 << 16;
    /// That can wait. The script stops if there are more.
    pub(super) const MOST_EVENTS: usize = 256;
    /// A result has a few bytes that a script is not charged for.
    pub(super) const MOST_PROPOSAL_BYTES: usize = Self::BURST_BYTES + 512;
    const MILLIS_A_BYTE: u64 = 1000 / Self::BYTES_A_SECOND as u64;

    /// How many bytes of changes it may make now.
    pub(crate) fn allowance(&self, now: GameTime) -> usize {
        let owed =
            self.busy_until.as_millis().saturating_sub(now.as_millis()) / Self::MILLIS_A_BYTE;
        (Self::BURST_BYTES as u64).saturating_sub(owed) as usize
    }

    /// No seat is taken meanwhile, or a station that came and went could overflow the events.
    pub(super) fn is_far_behind(&self) -> bool {
        self.events.len() >= Self::MOST_EVENTS / 2
    }

    pub(super) fn charge(&mut self, bytes: usize, now: GameTime) {
        let from = self.busy_until.max(now).as_millis();
        self.busy_until =
            GameTime::from_millis(from.saturating_add(bytes as u64 * Self::MILLIS_A_BYTE));
    }

    /// Removes the oldest event. If it is a timer's, that timer goes or starts again.
    pub(super) fn take_event(&mut self) -> Option<ScriptEvent> {
        let event = self.events.pop_front()?;
        self.handled = self.handled.wrapping_add(1);
        if let ScriptEvent::Timer { name } = &event
            && let Some(timer) = self.table.timers.remove(name)
            && let Some(period) = timer.period
        {
            self.table
                .timers
                .insert(name.clone(), wire::Timer { due: timer.due + period.ticks(), ..timer });
        }
        Some(event)
    }

    /// Whether the rest of the code can rely on it, though it came from a peer.
    pub(super) fn is_valid(&self) -> bool {
        self.events.len() <= Self::MOST_EVENTS
            && self.table.check_limits().is_ok()
            && self.proposal.as_ref().is_none_or(|it| it.bytes.len() <= Self::MOST_PROPOSAL_BYTES)
    }
}

impl World {
    pub(crate) fn script(&self) -> Option<&ScriptState> {
        self.header.script.as_deref()
    }

    pub(super) fn script_mut(&mut self) -> Option<&mut ScriptState> {
        self.header.script.as_mut().map(Arc::make_mut)
    }

    /// Why the mode has stopped, if it has.
    pub fn mode_fault(&self) -> Option<&ModeFault> {
        self.script()?.fault.as_ref()
    }

    /// What the mode said, if it ended the round.
    pub fn mode_ending(&self) -> Option<&Message> {
        self.script()?.ending.as_ref()
    }

    /// None if the mode has given it none.
    pub fn points_of_team(&self, team: TeamId) -> Option<i32> {
        self.points_of(Side(team.into()))
    }

    /// How many events the mode has handled.
    pub fn mode_events_handled(&self) -> u64 {
        self.script().map_or(0, |script| script.handled)
    }

    /// The size of the result that is on its way round.
    pub fn mode_result_bytes(&self) -> usize {
        self.script().and_then(|script| script.proposal.as_ref()).map_or(0, |it| it.bytes.len())
    }

    /// Whether this station is one of those that run the script in their turns.
    pub(crate) fn runs_script(&self, station: StationId) -> bool {
        self.may_act(station) && !self.is_remote(station)
    }

    /// What `Confirm` from this station would do, if it would be accepted. It takes two stations to
    /// agree on a result, unless the ring has only one that can.
    pub(crate) fn changes_confirmed_by(&self, station: StationId) -> Option<Vec<Change>> {
        let proposal = self.script()?.proposal.as_ref().filter(|it| it.is_complete)?;
        let is_alone =
            || self.admitted().all(|it| it.station == station || !self.runs_script(it.station));
        if !self.runs_script(station) || proposal.from == station && !is_alone() {
            return None;
        }
        let changes: Vec<Change> = wire::unpack(&proposal.bytes).ok()?;
        let squares = changes.iter().map(|change| match change {
            Change::Fill { area, .. } => area.size(),
            _ => 0,
        });
        (squares.sum::<usize>() <= ScriptState::MOST_SQUARES).then_some(changes)
    }

    /// The game goes on under the host's rules, with nothing of the mode's but its bots.
    pub(super) fn stop_script(&mut self, fault: ModeFault) {
        if let Some(script) = self.script_mut() {
            let handled = script.handled;
            *script = ScriptState {
                has_started: true,
                handled,
                fault: Some(fault),
                ..ScriptState::default()
            };
            self.set_rules(self.options().rules);
        }
    }
}
