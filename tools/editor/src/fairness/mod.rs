//! How long a tank takes from each start to the bases: by boat, and then by land.

mod cost_map;
mod teams;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;
use std::sync::OnceLock;

use bolo_core::ids::{BaseId, SeatId};
use bolo_core::map::Map;
use bolo_core::rules::Rules;
use bolo_core::terrain::Terrain;
use bolo_core::units::{Square, Ticks};

use self::cost_map::{CostMap, SQUARES, index_of};
pub use self::teams::{TeamShare, TeamShares};

/// How many bases are timed from each start.
const NEAREST: usize = 3;
/// Starts are unfair when the slowest is both this much behind the quickest...
const FAIR_SPREAD: Ticks = Ticks::seconds(10.0);
/// ...and takes this many times as long.
const FAIR_RATIO: f64 = 1.5;

/// A way to a base.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trip {
    /// An index into the map's bases.
    pub base: usize,
    pub time: Ticks,
}

/// Who is first to a square.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arrival {
    /// An index into the map's starts.
    pub start: usize,
    pub time: Ticks,
}

/// Travel times on a map. Only the starts and bases that a game would use count.
#[derive(Clone, Debug)]
pub struct Fairness {
    cost_map: CostMap,
    starts: Vec<(usize, Square)>,
    trips: Vec<Vec<Trip>>,
    unreachable: Vec<usize>,
    /// Worked out only when it is asked for, since it takes a search of the whole map.
    arrivals: OnceLock<Vec<Option<Arrival>>>,
}

impl Fairness {
    pub fn of(map: &Map, rules: &Rules) -> Self {
        let played = map.mended_for_play();
        let cost_map = CostMap::of(&played, rules);
        let is_usable = |&(_, square): &(usize, Square)| {
            played.grid.terrain(square) == Terrain::DeepSea && !square.is_border()
        };
        let squares = map.starts.iter().map(|start| start.square).enumerate();
        let starts: Vec<_> = squares.filter(is_usable).take(SeatId::COUNT).collect();
        let bases: Vec<_> = map.bases.iter().take(BaseId::COUNT).map(|base| base.square).collect();

        let reached = trips_from(&cost_map, &starts, &bases, bases.len());
        let is_missed = |base: &usize| !reached.iter().any(|trip| trip.base == *base);
        let unreachable = (0..bases.len()).filter(|base| !starts.is_empty() && is_missed(base));
        let mut trips = vec![Vec::new(); map.starts.len()];
        for &start in &starts {
            trips[start.0] = trips_from(&cost_map, &[start], &bases, NEAREST.min(reached.len()));
        }
        let unreachable = unreachable.collect();
        Self { cost_map, starts, trips, unreachable, arrivals: OnceLock::new() }
    }

    /// Up to three bases, the nearest first. None from a start that a game would leave out.
    pub fn nearest_bases(&self, start: usize) -> &[Trip] {
        self.trips.get(start).map_or(&[], Vec::as_slice)
    }

    /// The start that is first to `square`, unless none can get there.
    pub fn nearest_start(&self, square: Square) -> Option<Arrival> {
        let search = || {
            let mut arrivals = vec![None; SQUARES];
            self.cost_map.explore(&self.starts, |square, arrival| {
                arrivals[index_of(square)].get_or_insert(arrival);
                ControlFlow::Continue(())
            });
            arrivals
        };
        self.arrivals.get_or_init(search)[index_of(square)]
    }

    /// The indices of the bases that no start can reach, even by shooting walls and building boats.
    pub fn unreachable_bases(&self) -> &[usize] {
        &self.unreachable
    }

    /// The indices of the starts that reach no base.
    pub(crate) fn stranded_starts(&self) -> impl Iterator<Item = usize> {
        self.starts.iter().map(|&(start, _)| start).filter(|&start| self.trips[start].is_empty())
    }

    /// The starts that are quickest and slowest to their first base.
    pub(crate) fn extremes(&self) -> Option<(Arrival, Arrival)> {
        let first = |(start, trips): (usize, &Vec<Trip>)| {
            trips.first().map(|trip| Arrival { start, time: trip.time })
        };
        let firsts = || self.trips.iter().enumerate().filter_map(first);
        let by_time = |a: &Arrival, b: &Arrival| a.time.0.total_cmp(&b.time.0);
        firsts().min_by(by_time).zip(firsts().max_by(by_time))
    }

    /// How much later the slowest start has a base than the quickest.
    pub fn spread(&self) -> Option<Ticks> {
        self.extremes().map(|(quickest, slowest)| slowest.time - quickest.time)
    }

    /// Whether the spread is too small to matter.
    pub fn is_even(&self) -> bool {
        self.extremes().is_none_or(|(quickest, slowest)| {
            slowest.time - quickest.time <= FAIR_SPREAD || slowest.time / quickest.time < FAIR_RATIO
        })
    }
}

/// The `wanted` bases that are nearest to any of `starts`, or as many as can be reached.
fn trips_from(
    cost_map: &CostMap,
    starts: &[(usize, Square)],
    bases: &[Square],
    wanted: usize,
) -> Vec<Trip> {
    let mut trips = Vec::new();
    cost_map.explore(starts, |square, Arrival { time, .. }| {
        if cost_map.has_base(square) {
            let here = (0..bases.len()).filter(|&base| bases[base] == square);
            trips.extend(here.map(|base| Trip { base, time }));
        }
        if trips.len() < wanted { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    trips.truncate(wanted);
    trips
}
