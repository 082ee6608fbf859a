//! What a run did, in figures.

use std::collections::BTreeMap;
use std::fmt;

use crate::faults::Fault;
use crate::stage::JoinStage;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Counter {
    /// Faults of this kind that hit something.
    Hit(Fault),
    /// Faults of any kind, by what the station that they were aimed at was doing.
    HitWhile(JoinStage),
    Missed,
    Seeds,
    SeedsNearWrapAround,
    Spectators,
    Monitors,
    SimulatedSeconds,
    Packets,
    DigestsCompared,
    Recoveries,
    Joins,
    Leaves,
    Rejoins,
    /// Worlds given up that were checked against the one that survived.
    MergesChecked,
    People,
    /// Times that a station reached a gateway, and that one started the ring again for want of any.
    GatewaysReached,
    RingsFoundedAgain,
    GameBots,
    /// That a mode had handled in the world that lasted.
    ModeEvents,
    /// Every station that had the world was gone before it could pass it on.
    GamesLost,
}

#[derive(Debug, Default, PartialEq, Eq)]
pub struct RunStats(BTreeMap<Counter, u64>);

impl RunStats {
    pub fn count(&mut self, counter: Counter, amount: u64) {
        *self.0.entry(counter).or_default() += amount;
    }

    pub fn add(&mut self, other: &Self) {
        for (&counter, &amount) in other.0.iter() {
            self.count(counter, amount);
        }
    }

    pub fn sum(&self, wanted: impl Fn(Counter) -> bool) -> u64 {
        self.0.iter().filter(|&(&counter, _)| wanted(counter)).map(|(_, amount)| amount).sum()
    }
}

impl fmt::Display for RunStats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(counter, amount)| writeln!(f, "{amount:>12}  {counter:?}"))?;
        writeln!(f, "{:>12}  faults that hit", self.sum(|it| matches!(it, Counter::Hit(_))))
    }
}
