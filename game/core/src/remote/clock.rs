//! A remote's estimate of the shared clock. Only the ring moves that, so a remote follows it: it
//! skips forward when it is behind, and runs slow when it is ahead. It is never set back, since the
//! referee goes by its dates.

use crate::units::{GameTime, Ticks};

/// Any one packet may have been held up, so the least lead in this time is what counts.
const WINDOW: Ticks = Ticks::seconds(1.0);
const LEAD_ALLOWED: Ticks = Ticks(0.5);
/// The share of time that is left out, to lose a small lead.
const SLOWING: f64 = 0.2;
/// With a greater lead than this, it stands still.
const MOST_LEAD: Ticks = Ticks::seconds(0.5);
/// A round trip that has grown is more often a stall than a longer way, so it is believed slowly.
const MOST_DELAY_GROWTH: Ticks = Ticks(0.25);

#[derive(Default)]
pub(crate) struct ClockFollower {
    one_way: Option<Ticks>,
    least_lead: Option<Ticks>,
    window: Ticks,
    to_lose: Ticks,
}

impl ClockFollower {
    pub(super) fn on_round_trip(&mut self, round_trip: Ticks) {
        let half = round_trip * 0.5;
        self.one_way = Some(self.one_way.map_or(half, |it| half.min(it + MOST_DELAY_GROWTH)));
    }

    /// A packet has moved the world's clock. This gives the earliest that it can now be.
    pub(crate) fn on_clock(&mut self, world_clock: GameTime, own: GameTime) -> GameTime {
        let estimate = world_clock + self.one_way.unwrap_or_default();
        let lead = own.since(estimate);
        self.least_lead = Some(self.least_lead.map_or(lead, |least| least.min(lead)));
        estimate
    }

    /// How much of this time is to be played.
    pub(crate) fn pace(&mut self, elapsed: Ticks) -> Ticks {
        self.window += elapsed;
        if self.window >= WINDOW {
            self.to_lose =
                (self.least_lead.take().unwrap_or_default() - LEAD_ALLOWED).max(Ticks::ZERO);
            self.window = Ticks::ZERO;
        }
        let lost =
            self.to_lose.min(if self.to_lose > MOST_LEAD { elapsed } else { elapsed * SLOWING });
        self.to_lose -= lost;
        elapsed - lost
    }

    pub(super) fn on_new_world(&mut self) {
        *self = Self { one_way: self.one_way, ..Self::default() };
    }
}
