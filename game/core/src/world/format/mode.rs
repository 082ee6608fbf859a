//! Converts a mode and its state to and from the stored form.

use std::sync::Arc;

use super::v2;
use crate::mode::{MOST_NAMED_AREAS, Mode, ModeFault};
use crate::units::GameTime;
use crate::wire::{self, Malformed, TableEntry};
use crate::world::script::Proposal;
use crate::world::{ScriptState, ScriptTable, World};

impl World {
    pub(super) fn store_mode(&self) -> Option<v2::Mode> {
        let Mode { title, about, source, handlers, areas } = self.options().mode.as_deref()?;
        let ScriptState {
            has_started,
            fault,
            ending,
            events,
            handled,
            busy_until,
            table,
            proposal,
        } = self.script()?;
        Some(v2::Mode {
            title: title.to_string(),
            about: about.to_string(),
            source: source.to_string(),
            handlers: *handlers,
            areas: areas.iter().map(|(name, &area)| (name.to_string(), area.into())).collect(),
            has_started: *has_started,
            fault: fault.as_ref().map(|it| (it.line, it.message.to_string())),
            ending: ending.as_ref().map(ToString::to_string),
            events: wire::pack(&Vec::from(events.clone())),
            table: wire::pack(&table.entries_since(&ScriptTable::default())),
            handled: *handled,
            busy_until: busy_until.as_millis(),
            proposal: proposal
                .clone()
                .map(|it| (it.from, it.bytes, it.is_complete, it.at.as_millis())),
        })
    }

    pub(super) fn load_mode(&mut self, stored: v2::Mode) -> Result<(), Malformed> {
        if stored.source.len() > bolo_sandbox::limits::SOURCE_BYTES
            || stored.areas.len() > MOST_NAMED_AREAS
        {
            return Err(Malformed);
        }
        let mut table = ScriptTable::default();
        for entry in wire::unpack::<Vec<TableEntry>>(&stored.table)? {
            table.set(entry);
        }
        self.header.script = Some(Arc::new(ScriptState {
            has_started: stored.has_started,
            fault: stored.fault.map(|(line, message)| ModeFault { line, message: message.into() }),
            ending: stored.ending.map(Into::into),
            events: wire::unpack::<Vec<_>>(&stored.events)?.into(),
            handled: stored.handled,
            busy_until: GameTime::from_millis(stored.busy_until),
            table,
            proposal: stored.proposal.map(|(from, bytes, is_complete, at)| Proposal {
                from,
                bytes,
                is_complete,
                at: GameTime::from_millis(at),
            }),
        }));
        self.header.options.mode = Some(Arc::new(Mode {
            title: stored.title.into(),
            about: stored.about.into(),
            source: stored.source.into(),
            handlers: stored.handlers,
            areas: stored
                .areas
                .into_iter()
                .map(|(name, area)| (name.into(), area.into()))
                .collect(),
        }));
        Ok(())
    }
}
