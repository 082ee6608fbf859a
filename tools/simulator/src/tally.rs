//! What a run did, in figures.

use std::collections::BTreeMap;
use std::fmt;

use crate::faults::Fault;
use crate::player::Stage;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Figure {
    /// Faults of this kind that hit something.
    Hit(Fault),
    /// Faults of any kind, by what the station that they were aimed at was doing.
    HitWhile(Stage),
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
    GameBots,
    /// Every station that had the world was gone before it could pass it on.
    GamesLost,
}

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Tally(BTreeMap<Figure, u64>);

impl Tally {
    pub fn count(&mut self, figure: Figure, amount: u64) {
        *self.0.entry(figure).or_default() += amount;
    }

    pub fn add(&mut self, other: &Self) {
        other.0.iter().for_each(|(&figure, &amount)| self.count(figure, amount));
    }

    pub fn sum(&self, wanted: impl Fn(Figure) -> bool) -> u64 {
        self.0.iter().filter(|&(&figure, _)| wanted(figure)).map(|(_, amount)| amount).sum()
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(figure, amount)| writeln!(f, "{amount:>12}  {figure:?}"))?;
        writeln!(f, "{:>12}  faults that hit", self.sum(|it| matches!(it, Figure::Hit(_))))
    }
}
