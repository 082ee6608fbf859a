use std::time::Duration;

use crate::units::Ticks;

/// Counts time multiplied by players, for tree growth and restocking, which speed up with both.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TimeBudget {
    pub(super) player_millis: i64,
}

impl TimeBudget {
    pub(super) fn earn(&mut self, played: Duration, players: usize) {
        let earned = played.as_millis().saturating_mul(players as u128);
        self.player_millis =
            self.player_millis.saturating_add(earned.try_into().unwrap_or(i64::MAX));
    }

    pub(super) fn affords(self, price: Ticks) -> bool {
        self.player_millis >= price.as_millis() as i64
    }

    /// Buys as many as it can at `price` each, up to `most`, and says how many.
    pub(super) fn spend(&mut self, price: Ticks, most: u8) -> u8 {
        let price = price.as_millis() as i64;
        let bought = (self.player_millis / price).clamp(0, most.into());
        self.player_millis -= bought * price;
        bought as u8
    }
}
