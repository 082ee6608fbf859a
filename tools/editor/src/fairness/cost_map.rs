//! What each square costs a tank, and the search for the quickest ways.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::SQRT_2;
use std::ops::ControlFlow;

use bolo_core::map::Map;
use bolo_core::rules::Rules;
use bolo_core::terrain::Terrain;
use bolo_core::units::{Square, Ticks, Wu};

use super::Arrival;

const SIDE: usize = 256;
pub(super) const SQUARES: usize = SIDE * SIDE;
/// Times are whole numbers of these parts of a tick, so that mirrored ways come out equal.
const UNITS_PER_TICK: f64 = 12.0;
/// An estimate of the builder's round trip for one tree.
const FETCHING_A_TREE: Ticks = Ticks::seconds(4.0);
const STEPS: [(isize, isize); 8] =
    [(0, -1), (1, 0), (0, 1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];

pub(super) fn index_of(square: Square) -> usize {
    usize::from(square.y) * SIDE + usize::from(square.x)
}

/// The travel costs of one square. The default is impassable.
#[derive(Clone, Copy, Debug, Default)]
struct SquareCost {
    /// The time to cross it without a boat and with one, or 0 if that cannot be done.
    crossing: [u32; 2],
    /// The time to shoot away what stands on it.
    clearing: u32,
    /// The time to get a boat here.
    boarding: Option<u32>,
    has_base: bool,
}

/// The travel cost of every square of a map.
#[derive(Clone, Debug)]
pub(super) struct CostMap(Vec<SquareCost>);

impl CostMap {
    /// `map` has been mended for play.
    pub(super) fn of(map: &Map, rules: &Rules) -> Self {
        let has_wood = Square::all().any(|square| map.grid.terrain(square) == Terrain::Forest);
        let kinds = Terrain::ALL.map(|terrain| SquareCost::of(terrain, has_wood, rules));
        let cost = |square: Square| {
            if square.is_border() {
                SquareCost::default()
            } else {
                kinds[map.grid.terrain(square) as usize]
            }
        };
        let mut costs: Vec<_> = Square::all().map(cost).collect();
        for pillbox in &map.pillboxes {
            costs[index_of(pillbox.square)].clearing =
                shooting(pillbox.armour.min(rules.pillbox.armour), rules);
        }
        for base in &map.bases {
            costs[index_of(base.square)].has_base = true;
        }
        Self(costs)
    }

    pub(super) fn has_base(&self, square: Square) -> bool {
        self.0[index_of(square)].has_base
    }

    /// Visits squares in order of time from the nearest of `starts`, none of which is on the
    /// border. Water may be visited twice: with a boat and without.
    pub(super) fn explore(
        &self,
        starts: &[(usize, Square)],
        mut visit: impl FnMut(Square, Arrival) -> ControlFlow<()>,
    ) {
        // A state is twice a square's index, and one more if afloat.
        let mut best = vec![u32::MAX; 2 * SQUARES];
        let mut origins = vec![0; 2 * SQUARES];
        let mut queue = BinaryHeap::new();
        for (origin, &(_, square)) in (0_u8..).zip(starts) {
            let state = 2 * index_of(square) + 1;
            if best[state] != 0 {
                (best[state], origins[state]) = (0, origin);
                queue.push(Reverse(state as u64));
            }
        }
        while let Some(Reverse(entry)) = queue.pop() {
            let (time, state) = ((entry >> 32) as u32, entry as u32 as usize);
            if time > best[state] {
                continue;
            }
            let (at, origin) = (state / 2, origins[state]);
            let start = starts[usize::from(origin)].0;
            let square = Square::new((at % SIDE) as u8, (at / SIDE) as u8);
            if visit(square, Arrival { start, time: Ticks(f64::from(time) / UNITS_PER_TICK) })
                .is_break()
            {
                return;
            }
            self.moves(at, state % 2, |next, cost| {
                if time + cost < best[next] {
                    (best[next], origins[next]) = (time + cost, origin);
                    queue.push(Reverse(u64::from(time + cost) << 32 | next as u64));
                }
            });
        }
    }

    /// The border is never entered, so every step stays on the map.
    fn moves(&self, at: usize, afloat: usize, mut offer: impl FnMut(usize, u32)) {
        if let Some(boarding) = self.0[at].boarding {
            offer(2 * at + 1, boarding);
        }
        let beside =
            |east: isize, south: isize| at.wrapping_add_signed(south * SIDE as isize + east);
        let is_open = |at: usize| self.0[at].crossing[afloat] != 0 && self.0[at].clearing == 0;
        for (east, south) in STEPS {
            let next = beside(east, south);
            let SquareCost { crossing, clearing, .. } = self.0[next];
            if east != 0 && south != 0 {
                if is_open(next) && is_open(beside(east, 0)) && is_open(beside(0, south)) {
                    offer(2 * next + afloat, (f64::from(crossing[afloat]) * SQRT_2) as u32);
                }
            } else if crossing[afloat] != 0 {
                offer(2 * next + afloat, crossing[afloat] + clearing);
            } else if crossing[0] != 0 {
                offer(2 * next, crossing[0] + clearing);
            }
        }
    }
}

impl SquareCost {
    fn of(terrain: Terrain, has_wood: bool, rules: &Rules) -> Self {
        let (mut left, mut hits) = (terrain, 0);
        while let Some((more, next)) = rules.under_fire(left).filter(|_| left.is_wall()) {
            (left, hits) = (next, hits + more);
        }
        let driving = time_units(Wu::SQUARE / rules.top_speed(left));
        let sailing = time_units(Wu::SQUARE / rules.speed.boat);
        let trees = rules.builder.boat_wood.div_ceil(rules.builder.harvest);
        Self {
            crossing: [
                if terrain == Terrain::DeepSea { 0 } else { driving },
                if terrain.is_water() { sailing } else { 0 },
            ],
            clearing: shooting(hits, rules),
            boarding: match terrain {
                Terrain::Boat => Some(0),
                Terrain::River if has_wood => Some(time_units(FETCHING_A_TREE * trees.into())),
                _ => None,
            },
            has_base: false,
        }
    }
}

fn shooting(hits: u8, rules: &Rules) -> u32 {
    time_units(rules.tank.reload * hits.into())
}

fn time_units(time: Ticks) -> u32 {
    (time.0 * UNITS_PER_TICK).round() as u32
}
