//! Finds the symmetry that a map was drawn with, in spite of slips and signatures.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use bolo_core::map::Map;
use bolo_core::terrain::{Grid, Terrain};
use bolo_core::units::{Area, Square};

use super::{Symmetry, SymmetryKind};
use crate::{Axis, ObjectKind, Transform};

/// The share of edge squares that must match. Community maps with no symmetry score up to about 0.6.
const LEAST_SCORE: f32 = 0.7;
/// A fourfold symmetry is preferred to a twofold one that scores up to this much more.
const FOURFOLD_BONUS: f32 = 0.1;
/// How many of the commonest midpoints between objects are tried.
const MIDPOINTS_TRIED: usize = 4;
const MOST_SAMPLES: usize = 4096;

impl Symmetry {
    /// [`Self::NONE`] if it has none.
    pub fn of(map: &Map) -> Self {
        use Transform::{Clockwise, FlipLeftRight, FlipTopBottom, HalfTurn};
        let edges = Edges::of(&map.grid);
        let axes = likely_axes(map, &edges);
        let best = |transform| {
            let scored = axes.iter().rev().map(|&axis| (edges.score(transform, axis), axis));
            scored.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((0.0, Axis::MIDDLE))
        };
        let [across, down, half] = [FlipLeftRight, FlipTopBottom, HalfTurn].map(best);
        let crossing = across.1.with_row_of(down.1);
        let pivot = half.1.for_quarter_turns();
        let found = [
            (SymmetryKind::HalfTurn, half),
            (SymmetryKind::TopBottom, down),
            (SymmetryKind::LeftRight, across),
            (SymmetryKind::QuarterTurn, (edges.score(Clockwise, pivot), pivot)),
            (SymmetryKind::Both, (across.0.min(down.0), crossing)),
        ];
        let rank = |&(kind, (score, _)): &(SymmetryKind, (f32, Axis))| {
            score + if kind.transforms().len() == 4 { FOURFOLD_BONUS } else { 0.0 }
        };
        let found = found.into_iter().filter(|(_, (score, _))| *score >= LEAST_SCORE);
        let best = found.max_by(|a, b| rank(a).total_cmp(&rank(b)));
        best.map_or(Self::NONE, |(kind, (_, axis))| Self::new(kind, axis))
    }
}

/// The squares where one terrain meets another. The insides of wide fields would match by chance.
struct Edges<'a> {
    grid: &'a Grid,
    all: Vec<Square>,
}

impl<'a> Edges<'a> {
    fn of(grid: &'a Grid) -> Self {
        Self { grid, all: Square::all().filter(|&square| is_edge(grid, square)).collect() }
    }

    /// The share that `transform` takes to an edge of the same terrain.
    fn score(&self, transform: Transform, axis: Axis) -> f32 {
        // An odd step, so that it cannot keep to one colour of a chequered map.
        let samples = self.all.iter().step_by((self.all.len() / MOST_SAMPLES) | 1);
        let has_match = |&&square: &&Square| {
            axis.image(transform, square).is_some_and(|image| {
                self.grid.terrain(image) == self.grid.terrain(square) && is_edge(self.grid, image)
            })
        };
        samples.clone().filter(has_match).count() as f32 / samples.len().max(1) as f32
    }
}

fn is_edge(grid: &Grid, square: Square) -> bool {
    let terrain = grid.terrain(square);
    let differs =
        |(east, south)| square.offset(east, south).is_none_or(|it| grid.terrain(it) != terrain);
    terrain != Terrain::DeepSea && [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter().any(differs)
}

/// The middle of the land, by its bounds and by its weight, and midpoints that pairs of objects share.
/// Only the last are not led astray by a large signature.
fn likely_axes(map: &Map, edges: &Edges) -> Vec<Axis> {
    let Some(bounds) = Area::bounding(edges.all.iter().copied()) else { return Vec::new() };
    let mut axes = vec![Axis::midway(bounds.north_west(), bounds.south_east())];
    let mean = |along: fn(&Square) -> u8| {
        edges.all.iter().map(|it| u32::from(along(it))).sum::<u32>() as f32 / edges.all.len() as f32
    };
    let (x, y) = (mean(|it| it.x), mean(|it| it.y));
    let nudges = [0.0, -0.5, 0.5];
    axes.extend(
        nudges.into_iter().flat_map(|east| nudges.map(|south| Axis::near([x + east, y + south]))),
    );

    let mut votes = [(); 3].map(|()| BTreeMap::<Axis, usize>::new());
    for kind in ObjectKind::ALL {
        let squares = Vec::from_iter(kind.all(map).filter_map(|it| it.square(map)));
        for (&one, &other) in squares.iter().flat_map(|one| squares.iter().map(move |it| (one, it)))
        {
            let midpoint = Axis::midway(one, other);
            // For a turn, and for a mirror in each direction.
            let choices = [
                Some(midpoint),
                (one.y == other.y).then(|| midpoint.with_row_of(axes[0])),
                (one.x == other.x).then(|| axes[0].with_row_of(midpoint)),
            ];
            for (votes, axis) in votes.iter_mut().zip(choices) {
                if let Some(axis) = axis {
                    *votes.entry(axis).or_default() += 1;
                }
            }
        }
    }
    for votes in votes {
        let mut ranked = Vec::from_iter(votes);
        ranked.sort_by_key(|&(_, count)| Reverse(count));
        axes.extend(ranked.into_iter().take(MIDPOINTS_TRIED).map(|(axis, _)| axis));
    }
    axes
}
