//! The checks on a station as a whole, apart from its seats.

use super::rate::{RateCheck, TimeWindow, Timestamp};
use super::violation::CheckResult;
use crate::breach::Breach;
use crate::units::{Square, Ticks};
use crate::wire::{LEAST_ROOM_BYTES, MOST_BYTES_AN_INTENT, Opcode};
use crate::world::World;

/// A shorter packet had room left, so its sender has nothing waiting.
const FULL_PACKET_BYTES: usize = LEAST_ROOM_BYTES - 2 * MOST_BYTES_AN_INTENT;
/// Three suspected violations in a row are forgiven, and then one in each such interval.
const SUSPICION_INTERVAL: Ticks = Ticks::seconds(20.0);
const SUSPICION_SLACK: Ticks = Ticks::seconds(50.0);
const CLOCK_SLACK: Ticks = Ticks::seconds(1.0);

/// Whether a packet reports all that its sender has done so far.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PacketKind {
    Empty,
    Complete,
    /// It was full, or was about something else.
    Partial,
    /// Its sender is fetching the world again.
    Resyncing,
}

impl PacketKind {
    pub(crate) fn of(opcodes: &[Opcode], bytes: usize) -> Self {
        match opcodes {
            [] => Self::Empty,
            [Opcode::WantBoot { .. }] => Self::Resyncing,
            [Opcode::Clock { .. }, ..] if bytes < FULL_PACKET_BYTES => Self::Complete,
            _ => Self::Partial,
        }
    }
}

/// What the referee remembers of one station.
#[derive(Default)]
pub(super) struct StationRecord {
    /// When the station last had nothing left to send.
    pub(super) caught_up_at: Timestamp,
    clock: RateCheck,
    suspicions: RateCheck,
    hidden_mines_set_off: u64,
}

impl StationRecord {
    /// A station moves the clock on only by time that has passed since it last did.
    pub(super) fn check_clock_advance(&mut self, by: Ticks, mut window: TimeWindow) -> CheckResult {
        self.clock.record_action(window);
        window.closes.game += by;
        Breach::Clock.certain_unless(self.clock.check_gap(by, CLOCK_SLACK, window))
    }

    /// Only its keepers know where a hidden mine is, but everyone knows how many have been laid.
    pub(super) fn check_mine_blast(&mut self, world: &World, square: Square) -> CheckResult {
        if world.grid().cell(square).is_mined() {
            return Ok(());
        }
        self.hidden_mines_set_off += 1;
        let laid = if world.options().hidden_mines { world.tally().mines_laid } else { 0 };
        Breach::Stocks.suspected_unless(self.hidden_mines_set_off <= laid)
    }

    pub(super) fn try_forgive_suspicion(&mut self, now: Timestamp) -> bool {
        self.suspicions.check_gap(
            SUSPICION_INTERVAL,
            SUSPICION_SLACK,
            TimeWindow { opens: now, closes: now },
        )
    }
}
