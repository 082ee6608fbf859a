//! A* from the tank, or Dijkstra when it has no target. A search can be paused and resumed.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use bolo_core::units::{Square, Ticks};

use super::cost::{CostModel, NavNode, Supplies};
use super::grid::{Bounds, NavGrid};

const STEPS: [(i8, i8); 8] = [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)];
/// The extra cost of a square with a parked tank, or where this tank was stuck.
const AVOIDED_SQUARE_COST: u32 = 400;

/// The best way yet found to a node.
#[derive(Clone, Copy, Default)]
struct NodeRecord {
    /// One more than the cost, so that zero can mean that there is no way.
    cost: u32,
    left: Supplies,
    /// Twice the index in [`STEPS`] of the last move, and one more if it began afloat.
    came_by: u8,
    is_settled: bool,
}

pub(super) enum SearchStatus {
    Found(NavNode),
    Unfinished,
    Exhausted,
}

/// One search's open set and its record of each node.
#[derive(Default)]
pub(super) struct PathSearch {
    start: NavNode,
    cost_model: CostModel,
    bounds: Bounds,
    /// The heuristic's cost for each square to go. A slight overestimate keeps a search narrow.
    typical_square: u32,
    records: Vec<NodeRecord>,
    /// Each is an estimate and a node, packed so as to compare quickly.
    open: BinaryHeap<Reverse<u64>>,
    /// The square to head for, and how many squares short of it the search may end.
    aim: Option<(Square, u8)>,
    avoided: Vec<Square>,
    /// What turning to face each of [`STEPS`] adds to the first move.
    first_turns: [u32; 8],
    /// Whether it moves diagonally too. A mere estimate does without, in a third of the time.
    cuts_corners: bool,
}

impl PathSearch {
    pub fn begin(&mut self, grid: &NavGrid, start: NavNode, cost_model: CostModel) {
        let bounds = grid.bounds_with(start.square);
        (self.start, self.cost_model, self.bounds, self.aim) = (start, cost_model, bounds, None);
        (self.cuts_corners, self.first_turns) = Default::default();
        self.typical_square = grid.times.quickest * 4 / 3;
        self.open.clear();
        self.avoided.clear();
        self.records.clear();
        let last = self.index(NavNode { square: bounds.1, afloat: true }).unwrap_or_default();
        self.records.resize(last + 1, NodeRecord::default());
        self.offer(
            start,
            NodeRecord { cost: 1, left: cost_model.supplies, ..NodeRecord::default() },
        );
    }

    /// Makes this a search for a route to drive, with diagonal moves and a heuristic.
    pub fn set_route_target(
        &mut self,
        aim: Option<(Square, u8)>,
        avoided: impl Iterator<Item = Square>,
    ) {
        (self.aim, self.cuts_corners) = (aim, true);
        self.avoided.extend(avoided);
    }

    /// Has it prefer the way that the tank faces, so that a new route does not turn it back.
    pub fn count_first_turn(&mut self, time_to_face: impl Fn(Square) -> Ticks) {
        let ahead = |(east, south): (i8, i8)| self.start.square.offset(east.into(), south.into());
        self.first_turns = STEPS.map(|step| ahead(step).map_or(0, |it| time_to_face(it).0 as u32));
    }

    pub fn start(&self) -> NavNode {
        self.start
    }

    /// Settles at most `budget` nodes, and stops at the first that is a goal.
    pub fn advance(
        &mut self,
        grid: &NavGrid,
        mut budget: usize,
        is_goal: impl Fn(NavNode) -> bool,
    ) -> SearchStatus {
        while budget > 0 {
            let Some(Reverse(key)) = self.open.pop() else { return SearchStatus::Exhausted };
            let [afloat, x, y, ..] = key.to_le_bytes();
            let from = NavNode { square: Square { x, y }, afloat: afloat == 1 };
            let Some(index) = self.index(from) else { continue };
            let record = self.records[index];
            if record.is_settled {
                continue;
            }
            self.records[index].is_settled = true;
            if is_goal(from) {
                return SearchStatus::Found(from);
            }
            budget -= 1;
            self.expand(grid, from, record);
        }
        SearchStatus::Unfinished
    }

    /// The cost of the way to `square`, afloat or not, if that is settled.
    pub fn cost_to(&self, square: Square) -> Option<u32> {
        let records = [false, true].map(|afloat| self.record(NavNode { square, afloat }));
        records.into_iter().flatten().filter(|it| it.is_settled).map(|it| it.cost - 1).min()
    }

    /// With no aim, whatever is not yet settled costs at least this.
    pub fn frontier(&self) -> u32 {
        self.open.peek().map_or(0, |Reverse(key)| (key >> 32) as u32)
    }

    /// The way to a node that has been found, from the start.
    pub fn path_to(&self, end: NavNode) -> Vec<NavNode> {
        let before = |&node: &NavNode| {
            let came_by = self.record(node).filter(|_| node != self.start)?.came_by;
            let (east, south) = STEPS[usize::from(came_by / 2)];
            let square = node.square.offset((-east).into(), (-south).into())?;
            Some(NavNode { square, afloat: came_by % 2 == 1 })
        };
        let mut path: Vec<_> = std::iter::successors(Some(end), before).collect();
        path.reverse();
        path
    }

    fn expand(&mut self, grid: &NavGrid, from: NavNode, record: NodeRecord) {
        let cost_model = self.cost_model;
        for step in 0..if self.cuts_corners { 8 } else { 4 } {
            let (east, south) = STEPS[usize::from(step)];
            let Square { x, y } = from.square;
            let square = Square::new(x.wrapping_add_signed(east), y.wrapping_add_signed(south));
            let same_way = self.record(NavNode { square, ..from });
            // Only a move along an axis can board or land, and so reach the square another way.
            let may_differ = step < 4 && grid.cell(square).terrain.is_water() != from.afloat;
            if same_way.is_none_or(|record| record.is_settled && !may_differ) {
                continue;
            }
            let turn = if from == self.start { self.first_turns[usize::from(step)] } else { 0 };
            let so_far = record.cost
                + turn
                + if self.avoided.contains(&square) { AVOIDED_SQUARE_COST } else { 0 };
            let came_by = 2 * step + u8::from(from.afloat);
            cost_model.moves(grid, (from, record.left), square, |afloat, cost, left| {
                let record = NodeRecord { cost: so_far + cost, left, came_by, is_settled: false };
                self.offer(NavNode { square, afloat }, record);
            });
        }
    }

    #[inline]
    fn offer(&mut self, node: NavNode, record: NodeRecord) {
        let Some(index) = self.index(node) else { return };
        let best = &mut self.records[index];
        if best.is_settled || best.cost != 0 && best.cost <= record.cost {
            return;
        }
        *best = record;
        let Square { x, y } = node.square;
        let to_go = self.aim.map_or(0, |(aim, short)| {
            let (across, down) = (u32::from(x.abs_diff(aim.x)), u32::from(y.abs_diff(aim.y)));
            let straight = self.typical_square * (5 * across.max(down) + 2 * across.min(down)) / 5;
            straight.saturating_sub(self.typical_square * u32::from(short))
        });
        let packed = u32::from_le_bytes([node.afloat.into(), x, y, 0]);
        self.open.push(Reverse(u64::from(record.cost + to_go) << 32 | u64::from(packed)));
    }

    #[inline]
    fn record(&self, node: NavNode) -> Option<NodeRecord> {
        self.records.get(self.index(node)?).copied()
    }

    #[inline]
    fn index(&self, NavNode { square, afloat }: NavNode) -> Option<usize> {
        let Bounds(first, last) = self.bounds;
        let (x, y) = (square.x.wrapping_sub(first.x), square.y.wrapping_sub(first.y));
        let width = usize::from(last.x - first.x) + 1;
        (usize::from(x) < width && y <= last.y - first.y)
            .then(|| 2 * (usize::from(y) * width + usize::from(x)) + usize::from(afloat))
    }
}
