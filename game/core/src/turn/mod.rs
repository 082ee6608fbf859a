//! What this station says while it holds the token.
//!
//! Holding it, the station has heard all that was said before, so what it checks is true.
//! A [`PacketBuilder`] checks each intent against the world, with its own earlier opcodes counted in,
//! and works out the consequences that other stations will only have to copy.

mod building;
mod check;
mod chores;
mod ground;
mod mines;
mod relay;
mod seating;

use crate::ids::StationId;
use crate::intent::{Intent, Misfires};
use crate::motion::LocalSim;
use crate::private::{ChatFragment, PrivateState};
use crate::units::{GameTime, Ticks};
use crate::wire::{Age, MOST_BYTES_AN_INTENT, Millis, Opcode, Secret};
use crate::world::{Draft, World};

/// With nothing else to say, the clock is still moved on this often.
const HEARTBEAT: Ticks = Ticks::seconds(0.25);

/// Writes this station's packet, from its intents and the chores that are due.
pub(crate) struct PacketBuilder<'a> {
    draft: Draft<'a>,
    private: &'a mut PrivateState,
    rng: &'a mut fastrand::Rng,
    /// Whether the packet is worth sending for its clock alone.
    clock_is_due: bool,
    /// The hidden mines that remotes have laid in it. Each remote seals its own afterwards.
    unsealed: Vec<Secret>,
}

impl<'a> PacketBuilder<'a> {
    pub(crate) fn new(
        world: &'a World,
        station: StationId,
        now: GameTime,
        room_bytes: usize,
        private: &'a mut PrivateState,
        rng: &'a mut fastrand::Rng,
    ) -> Self {
        let mut draft = Draft::new(world, station, room_bytes);
        let advance = now.as_millis().saturating_sub(world.clock().as_millis());
        draft.push(Opcode::Clock { advance: Millis(advance.min(Millis::MOST.into()) as u32) });
        let is_decided = world.decided_at().is_some_and(|end| now >= end);
        let clock_is_due = is_decided || now >= world.clock() + HEARTBEAT;
        Self { draft, private, rng, clock_is_due, unsealed: Vec::new() }
    }

    /// Writes the poses and the intents. What does not fit waits, in order, for the next turn.
    pub(crate) fn report(&mut self, sim: &mut LocalSim) {
        for pose in sim.poses_due() {
            // Poses leave some room, or a station with many tanks would say nothing else.
            if self.draft.room_bytes() >= 2 * MOST_BYTES_AN_INTENT {
                self.draft.push(pose);
            }
        }
        self.send_urgent_mine_reports();
        while self.has_room()
            && let Some(intent) = sim.outbox.next()
        {
            if self.write_intent(&intent, &mut sim.outbox.misfires) {
                sim.outbox.sent(intent);
            } else {
                sim.withdraw(&intent);
            }
        }
    }

    /// Says whether the intent was still possible.
    fn write_intent(&mut self, intent: &Intent, misfires: &mut Misfires) -> bool {
        let is_accepted = !misfires.include_shell_of(&intent.kind) && self.check(intent);
        misfires.note(&intent.kind, is_accepted);
        is_accepted
    }

    pub(crate) fn send_chat(&mut self) {
        let PrivateState { chat, seals, .. } = &mut *self.private;
        while chat.pings.front().is_some_and(|&ping| seals.seal(&mut self.draft, &ping.into())) {
            chat.pings.pop_front();
        }
        while let Some(&ChatFragment { seat, to, more, ref utf8 }) = chat.outgoing.front() {
            let utf8 = utf8.clone();
            let is_sent = match to {
                None => self.draft.push(Opcode::Chat { seat, more, utf8 }),
                Some((circle, to)) => {
                    seals.seal(&mut self.draft, &Secret::Words { seat, circle, to, more, utf8 })
                }
            };
            if !is_sent {
                break;
            }
            chat.outgoing.pop_front();
        }
    }

    pub(crate) fn ask_for_missed_secrets(&mut self) {
        self.private.seals.ask_for_what_was_missed(&mut self.draft);
    }

    pub(crate) fn draft(&mut self) -> &mut Draft<'a> {
        &mut self.draft
    }

    pub(crate) fn finish(self) -> Vec<u8> {
        match self.draft.opcodes() {
            [Opcode::Clock { .. }] if !self.clock_is_due => Vec::new(),
            _ => self.draft.payload(),
        }
    }

    /// As it will be when this packet has come back.
    pub(crate) fn world(&self) -> &World {
        self.draft.world()
    }

    fn age_of(&self, when: GameTime) -> Age {
        Age::of(self.world().clock().since(when))
    }

    pub(crate) fn has_room(&self) -> bool {
        self.draft.room_bytes() >= MOST_BYTES_AN_INTENT
    }
}
