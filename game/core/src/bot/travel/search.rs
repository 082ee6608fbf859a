//! A search outwards from the tank, cheapest first, that can be put down and taken up again.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::atlas::{Atlas, Bounds};
use super::cost::{Means, Place, QUICKEST, Supplies};
use crate::units::{Square, Ticks};

const STEPS: [(i8, i8); 8] = [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)];
/// What a square still to go is expected to cost. Guessing a little high keeps a search narrow.
const TYPICAL_SQUARE: u32 = QUICKEST + 5;
/// What a shunned square costs extra.
const SHUNNED: u32 = 400;

/// The best way yet found to a place.
#[derive(Clone, Copy, Default)]
struct Label {
    /// One more than the cost, so that zero can mean that there is no way.
    cost: u32,
    left: Supplies,
    /// Twice the index in [`STEPS`] of the last move, and one more if it began afloat.
    came_by: u8,
    is_settled: bool,
}

pub(super) enum Progress {
    Found(Place),
    Unfinished,
    Exhausted,
}

#[derive(Default)]
pub(super) struct Search {
    start: Place,
    means: Means,
    bounds: Bounds,
    labels: Vec<Label>,
    /// Each is an estimate and a place, packed so as to compare quickly.
    open: BinaryHeap<Reverse<u64>>,
    /// The square to head for, and how many squares short of it the search may end.
    aim: Option<(Square, u8)>,
    shunned: Vec<Square>,
    /// What turning to face each of [`STEPS`] adds to the first move.
    first_turns: [u32; 8],
    /// Whether it moves diagonally too. A mere estimate does without, in a third of the time.
    cuts_corners: bool,
}

impl Search {
    pub fn begin(&mut self, atlas: &Atlas, start: Place, means: Means) {
        let bounds = atlas.bounds_with(start.square);
        (self.start, self.means, self.bounds, self.aim) = (start, means, bounds, None);
        (self.cuts_corners, self.first_turns) = Default::default();
        self.open.clear();
        self.shunned.clear();
        self.labels.clear();
        let last = self.index(Place { square: bounds.1, afloat: true }).unwrap_or_default();
        self.labels.resize(last + 1, Label::default());
        self.offer(start, Label { cost: 1, left: means.supplies, ..Label::default() });
    }

    /// Makes it a search for a route to be driven.
    pub fn direct(&mut self, aim: Option<(Square, u8)>, shunned: impl Iterator<Item = Square>) {
        (self.aim, self.cuts_corners) = (aim, true);
        self.shunned.extend(shunned);
    }

    /// Has it prefer the way that the tank faces, so that a new route does not turn it back.
    pub fn count_first_turn(&mut self, time_to_face: impl Fn(Square) -> Ticks) {
        let ahead = |(east, south): (i8, i8)| self.start.square.offset(east.into(), south.into());
        self.first_turns = STEPS.map(|step| ahead(step).map_or(0, |it| time_to_face(it).0 as u32));
    }

    pub fn start(&self) -> Place {
        self.start
    }

    /// Settles at most `budget` places, and stops at the first that is a goal.
    pub fn advance(
        &mut self,
        atlas: &Atlas,
        mut budget: usize,
        is_goal: impl Fn(Place) -> bool,
    ) -> Progress {
        while budget > 0 {
            let Some(Reverse(key)) = self.open.pop() else { return Progress::Exhausted };
            let [afloat, x, y, ..] = key.to_le_bytes();
            let from = Place { square: Square { x, y }, afloat: afloat == 1 };
            let Some(index) = self.index(from) else { continue };
            let label = self.labels[index];
            if label.is_settled {
                continue;
            }
            self.labels[index].is_settled = true;
            if is_goal(from) {
                return Progress::Found(from);
            }
            budget -= 1;
            self.expand(atlas, from, label);
        }
        Progress::Unfinished
    }

    /// The cost of the way to `square`, afloat or not, if that is settled.
    pub fn cost_to(&self, square: Square) -> Option<u32> {
        let labels = [false, true].map(|afloat| self.label(Place { square, afloat }));
        labels.into_iter().flatten().filter(|it| it.is_settled).map(|it| it.cost - 1).min()
    }

    /// With no aim, whatever is not yet settled costs at least this.
    pub fn frontier(&self) -> u32 {
        self.open.peek().map_or(0, |Reverse(key)| (key >> 32) as u32)
    }

    /// The way to a place that has been found, from the start.
    pub fn path_to(&self, end: Place) -> Vec<Place> {
        let before = |&place: &Place| {
            let came_by = self.label(place).filter(|_| place != self.start)?.came_by;
            let (east, south) = STEPS[usize::from(came_by / 2)];
            let square = place.square.offset((-east).into(), (-south).into())?;
            Some(Place { square, afloat: came_by % 2 == 1 })
        };
        let mut path: Vec<_> = std::iter::successors(Some(end), before).collect();
        path.reverse();
        path
    }

    fn expand(&mut self, atlas: &Atlas, from: Place, label: Label) {
        let means = self.means;
        for step in 0..if self.cuts_corners { 8 } else { 4 } {
            let (east, south) = STEPS[usize::from(step)];
            let Square { x, y } = from.square;
            let square = Square::new(x.wrapping_add_signed(east), y.wrapping_add_signed(south));
            let same_way = self.label(Place { square, ..from });
            // Only a move along an axis can board or land, and so reach the square another way.
            let may_differ = step < 4 && atlas.tile(square).terrain.is_water() != from.afloat;
            if same_way.is_none_or(|label| label.is_settled && !may_differ) {
                continue;
            }
            let turn = if from == self.start { self.first_turns[usize::from(step)] } else { 0 };
            let so_far =
                label.cost + turn + if self.shunned.contains(&square) { SHUNNED } else { 0 };
            let came_by = 2 * step + u8::from(from.afloat);
            means.moves(atlas, (from, label.left), square, |afloat, cost, left| {
                let label = Label { cost: so_far + cost, left, came_by, is_settled: false };
                self.offer(Place { square, afloat }, label);
            });
        }
    }

    #[inline]
    fn offer(&mut self, place: Place, label: Label) {
        let Some(index) = self.index(place) else { return };
        let best = &mut self.labels[index];
        if best.is_settled || best.cost != 0 && best.cost <= label.cost {
            return;
        }
        *best = label;
        let Square { x, y } = place.square;
        let to_go = self.aim.map_or(0, |(aim, short)| {
            let (across, down) = (u32::from(x.abs_diff(aim.x)), u32::from(y.abs_diff(aim.y)));
            let straight = TYPICAL_SQUARE * (5 * across.max(down) + 2 * across.min(down)) / 5;
            straight.saturating_sub(TYPICAL_SQUARE * u32::from(short))
        });
        let packed = u32::from_le_bytes([place.afloat.into(), x, y, 0]);
        self.open.push(Reverse(u64::from(label.cost + to_go) << 32 | u64::from(packed)));
    }

    #[inline]
    fn label(&self, place: Place) -> Option<Label> {
        self.labels.get(self.index(place)?).copied()
    }

    #[inline]
    fn index(&self, Place { square, afloat }: Place) -> Option<usize> {
        let Bounds(first, last) = self.bounds;
        let (x, y) = (square.x.wrapping_sub(first.x), square.y.wrapping_sub(first.y));
        let width = usize::from(last.x - first.x) + 1;
        (usize::from(x) < width && y <= last.y - first.y)
            .then(|| 2 * (usize::from(y) * width + usize::from(x)) + usize::from(afloat))
    }
}
