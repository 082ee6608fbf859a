//! Whether there was time for what a station says that it did.
//!
//! Few opcodes say when they happened, and a packet may hold a lap's worth or more. All that is
//! known is a [`TimeWindow`]. So each action is dated as early as it could have been, and is too quick
//! only if even that is in the future. No lap is too slow for this, and no tolerance grows with it.

use crate::units::Ticks;

/// Another's clock may run this many times as fast as ours.
pub(super) const MAX_CLOCK_SKEW: f64 = 1.25;
/// Ours may stand still for this long while the others play on, as when a machine is suspended.
const MAX_OWN_CLOCK_STALL: Ticks = Ticks::seconds(3.0);
/// No more time than this can be saved up by claiming to be behind.
const LONGEST_BACKLOG: Ticks = Ticks::seconds(60.0);

/// A time on two clocks. The game's is exact, but any station can advance it to gain time. Nobody
/// else can advance our own.
#[derive(Clone, Copy, Debug)]
pub(super) struct Timestamp {
    pub(super) game: Ticks,
    /// Counted [`MAX_CLOCK_SKEW`] times over.
    pub(super) own: Ticks,
}

impl Default for Timestamp {
    /// Before anything.
    fn default() -> Self {
        Self { game: Ticks(f64::NEG_INFINITY), own: Ticks(f64::NEG_INFINITY) }
    }
}

impl Timestamp {
    fn plus(self, time: Ticks) -> Self {
        Self { game: self.game + time, own: self.own + time }
    }

    pub(super) fn earlier_by(self, time: Ticks) -> Self {
        Self { game: self.game - time, own: self.own - time * MAX_CLOCK_SKEW }
    }

    fn or_later(self, other: Self) -> Self {
        Self { game: self.game.max(other.game), own: self.own.max(other.own) }
    }
}

/// When the actions in a packet can have been done.
#[derive(Clone, Copy, Debug)]
pub(super) struct TimeWindow {
    /// When their station last had nothing more to say.
    pub(super) opens: Timestamp,
    pub(super) closes: Timestamp,
}

/// A rate limit. It holds the earliest time at which the last action of a series can have happened.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RateCheck(Timestamp);

impl RateCheck {
    /// Notes an action that could follow the last at once.
    pub(super) fn record_action(&mut self, TimeWindow { opens, closes }: TimeWindow) {
        self.0 = self.0.or_later(opens).or_later(closes.plus(LONGEST_BACKLOG * -1.0));
    }

    /// Records an action that must be `gap` after the last, and says whether there was time, within
    /// `slack`. A failure resets the limit, so that it counts only once.
    pub(super) fn check_gap(&mut self, gap: Ticks, slack: Ticks, window: TimeWindow) -> bool {
        self.0 = self.0.plus(gap);
        self.record_action(window);
        let limit = window.closes.plus(slack);
        let was_time = self.0.game <= limit.game && self.0.own <= limit.own + MAX_OWN_CLOCK_STALL;
        if !was_time {
            self.0 = window.closes;
        }
        was_time
    }

    pub(super) fn credit(&mut self, time: Ticks) {
        self.0 = self.0.plus(time * -1.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many actions pass before one does not, if `each` are told every `lap` and must be 10
    /// ticks apart. The game's clock runs `haste` times as fast as ours.
    fn allowed(lap: f64, each: usize, haste: f64) -> usize {
        let at = |laps: usize| {
            let time = Ticks(lap * laps as f64);
            Timestamp { game: time * haste, own: time * MAX_CLOCK_SKEW }
        };
        let mut rate = RateCheck::default();
        let windows = (0..1000)
            .map(|action| TimeWindow { opens: at(action / each), closes: at(action / each + 1) });
        windows.take_while(|&window| rate.check_gap(Ticks(10.0), Ticks(10.0), window)).count()
    }

    #[test]
    fn the_full_rate_passes_however_slow_the_lap_and_a_tenth_more_does_not() {
        assert_eq!([allowed(10.0, 1, 1.0), allowed(500.0, 50, 1.0)], [1000; 2]);
        assert!(allowed(9.0, 1, 1.0) < 30 && allowed(500.0, 55, 1.0) < 60);
    }

    #[test]
    fn hurrying_the_games_clock_buys_no_more_than_skew_could() {
        assert_eq!(allowed(10.0 / MAX_CLOCK_SKEW, 1, MAX_CLOCK_SKEW), 1000);
        assert!(allowed(5.0, 1, 2.0) < 50);
    }
}
