//! Queues the events that opcodes and the clock bring, for a mode that has handlers for them.

use super::ScriptState;
use crate::ids::{SeatId, Side};
use crate::mode::ModeFault;
use crate::text::Message;
use crate::units::Square;
use crate::wire::{Opcode, ScriptEvent, TankEvent};
use crate::world::{Builder, World};

const MOST_KEPT_SCORES: usize = 128;

impl World {
    /// What the mode is to hear if `opcode` is accepted. Call it first, while the world still has the
    /// old owners and squares.
    pub(in crate::world) fn script_events_of(&self, opcode: &Opcode) -> Vec<ScriptEvent> {
        let Some(script) = self.script() else { return Vec::new() };
        let &Opcode::Enter { seat, step } = opcode else {
            return Vec::from_iter(self.tank_event_of(opcode));
        };
        let from = self.seat(seat).map(|seat| seat.square).unwrap_or_default();
        let Some(into) = step.taken_from(from) else { return Vec::new() };
        let entered =
            script.table.areas.iter().filter(|(_, it)| it.contains(into) && !it.contains(from));
        let events = entered.map(|(name, _)| TankEvent::Entered { area: name.clone() });
        events.filter_map(|what| self.tank_event(seat, Some(into), what)).collect()
    }

    fn tank_event_of(&self, opcode: &Opcode) -> Option<ScriptEvent> {
        let (seat, square, what) = match *opcode {
            Opcode::Vacate { seat } => {
                (seat, None, TankEvent::Leave { name: self.seat(seat)?.name.clone() })
            }
            Opcode::Spawn { seat, start } => {
                (seat, Some(self.starts().get(usize::from(start.0))?.square), TankEvent::Spawn)
            }
            Opcode::Die { seat, .. } => {
                let killer = self.killer_of(seat);
                (seat, None, TankEvent::Death { by: killer.zip(self.side_of(killer)) })
            }
            Opcode::Claim { seat, base } => (
                seat,
                None,
                TankEvent::TookBase { base, from: self.side_of(self.base(base)?.owner) },
            ),
            Opcode::PickUp { seat, pillbox } => {
                let from = self.side_of(self.pillbox(pillbox)?.owner);
                (seat, None, TankEvent::TookPillbox { pillbox, from })
            }
            Opcode::Work { seat, job } => match self.seat(seat)?.builder {
                Builder::Out { site, .. } => (seat, site, TankEvent::Built { job }),
                Builder::Aboard | Builder::Falling(_) => return None,
            },
            _ => return None,
        };
        self.tank_event(seat, square, what)
    }

    /// With no `square`, it is where the tank is.
    fn tank_event(
        &self,
        id: SeatId,
        square: Option<Square>,
        what: TankEvent,
    ) -> Option<ScriptEvent> {
        let seat = self.seat(id)?;
        Some(ScriptEvent::Tank {
            seat: id,
            side: seat.side,
            square: square.unwrap_or(seat.square),
            what,
        })
    }

    pub(in crate::world) fn queue_join(&mut self, seat: SeatId) {
        if let Some(event) = self.tank_event(seat, None, TankEvent::Join) {
            self.queue_script_event(event);
        }
    }

    /// Forgets the order for a seat that has been given up. Its side's score stays for `on_leave` to
    /// read, until the numbers of sides run short.
    pub(in crate::world) fn forget_scripted_seat(&mut self, seat: SeatId) {
        let sides = Vec::from_iter(self.seats().map(|(_, seat)| seat.side));
        if let Some(ScriptState { table, .. }) = self.script_mut() {
            table.orders.remove(&seat);
            if table.scores.len() > MOST_KEPT_SCORES {
                table.scores.retain(|side: &Side, _| side.team().is_some() || sides.contains(side));
            }
        }
    }

    /// Called when the clock has moved. A timer has one event waiting at most, so on a slow ring one
    /// that repeats falls behind, and catches up later.
    pub(in crate::world) fn queue_timed_script_events(&mut self) {
        let Some(script) = self.script() else { return };
        if script.has_started {
            let due = script.table.timers.iter().filter(|(_, timer)| timer.due <= self.clock());
            let mut due = Vec::from_iter(due.map(|(name, timer)| (timer.due, name.clone())));
            due.sort();
            for event in due.into_iter().map(|(_, name)| ScriptEvent::Timer { name }) {
                if self.script().is_some_and(|script| !script.events.contains(&event)) {
                    self.queue_script_event(event);
                }
            }
        } else if self.clock() >= self.begins_at() && self.players_present() > 0 {
            self.script_mut().into_iter().for_each(|script| script.has_started = true);
            self.queue_script_event(ScriptEvent::Start);
            for seat in SeatId::all() {
                self.queue_join(seat);
            }
        }
    }

    /// The start is always queued, so that a source which cannot be run fails at once.
    pub(in crate::world) fn queue_script_event(&mut self, event: ScriptEvent) {
        let handlers = self.options().mode.as_ref().map_or(0, |mode| mode.handlers) | 1;
        let is_running = self.script().is_some_and(|it| it.has_started && it.fault.is_none());
        if !is_running || handlers & 1 << event.kind() == 0 {
            return;
        }
        match self.script_mut().filter(|script| script.events.len() < ScriptState::MOST_EVENTS) {
            Some(script) => script.events.push_back(event),
            None => {
                let message =
                    format!("over {} events were waiting for it", ScriptState::MOST_EVENTS);
                self.stop_script(ModeFault { line: None, message: Message::new(&message) });
            }
        }
    }
}
