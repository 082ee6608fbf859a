//! What a station answers for, apart from its seats.

use super::breach::Ruling;
use super::pace::{Pace, Reading, Window};
use crate::breach::Breach;
use crate::units::{Square, Ticks};
use crate::wire::{LEAST_ROOM_BYTES, MOST_BYTES_AN_INTENT, Opcode};
use crate::world::World;

/// A shorter packet had room left, so its sender has nothing waiting.
const FULL_PACKET_BYTES: usize = LEAST_ROOM_BYTES - 2 * MOST_BYTES_AN_INTENT;
/// Three slips in a row are forgiven, and then one in this time.
const SLIP_INTERVAL: Ticks = Ticks::seconds(20.0);
const SLIP_SLACK: Ticks = Ticks::seconds(50.0);
const CLOCK_SLACK: Ticks = Ticks::seconds(1.0);

/// How much a packet tells of what its sender has done.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Packet {
    Empty,
    Complete,
    /// It was full, or was about something else.
    Partial,
    /// Its sender is fetching the world again.
    StartingOver,
}

impl Packet {
    pub(crate) fn of(opcodes: &[Opcode], bytes: usize) -> Self {
        match opcodes {
            [] => Self::Empty,
            [Opcode::WantBoot { .. }] => Self::StartingOver,
            [Opcode::Clock { .. }, ..] if bytes < FULL_PACKET_BYTES => Self::Complete,
            _ => Self::Partial,
        }
    }
}

#[derive(Default)]
pub(super) struct Account {
    /// When it last had nothing more to say.
    pub(super) settled: Reading,
    clock: Pace,
    slips: Pace,
    hidden_mines_set_off: u64,
}

impl Account {
    /// A station moves the clock on only by time that has passed since it last did.
    pub(super) fn move_clock(&mut self, by: Ticks, mut window: Window) -> Ruling {
        self.clock.mark(window);
        window.closes.game += by;
        Breach::Clock.unless(self.clock.allows(by, CLOCK_SLACK, window))
    }

    /// Only its keepers know where a hidden mine is, but everyone knows how many have been laid.
    pub(super) fn set_off(&mut self, world: &World, square: Square) -> Ruling {
        if world.grid().cell(square).is_mined() {
            return Ok(());
        }
        self.hidden_mines_set_off += 1;
        let laid = if world.options().hidden_mines { world.tally().mines_laid } else { 0 };
        Breach::Stocks.slip_unless(self.hidden_mines_set_off <= laid)
    }

    pub(super) fn forgives_slip(&mut self, now: Reading) -> bool {
        self.slips.allows(SLIP_INTERVAL, SLIP_SLACK, Window { opens: now, closes: now })
    }
}
