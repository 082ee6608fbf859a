use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::World;
use crate::rules::tank;
use crate::scene::Stocks;
use crate::units::{GameTime, Ticks};

/// What the host chooses.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Options {
    /// Players may join meanwhile, but nothing moves.
    pub start_delay: Duration,
    /// Counted from the end of the start delay.
    pub time_limit: Option<Duration>,
}

impl World {
    pub(crate) fn begins_at(&self) -> GameTime {
        GameTime::default() + Ticks::from(self.options().start_delay)
    }

    pub(crate) fn ends_at(&self) -> Option<GameTime> {
        self.options().time_limit.map(|limit| self.begins_at() + Ticks::from(limit))
    }

    pub(super) fn new_tank_stocks(&self) -> Stocks {
        let full = tank::CAPACITY;
        Stocks { armour: tank::ARMOUR, shells: full, mines: full, wood: full }
    }
}
