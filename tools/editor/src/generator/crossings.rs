//! Finding where four roads, or four rivers, meet.

use std::collections::BTreeSet;

use bolo_core::units::Square;
use pathfinding::prelude::bfs_reach;

use super::block;
use super::copies::Copies;

/// Junctions that fit in a block of this reach look like one.
const REACH: u8 = 5;

/// A square of `added`, or near it, from which four or more arms lead. `is_line` includes `added`.
/// A junction that is joined to its own mirror image is allowed, since it can bend neither way.
pub(super) fn find(
    added: &[Square],
    copies: Copies,
    is_line: impl Fn(Square) -> bool,
) -> Option<Square> {
    let near = added.iter().flat_map(|&it| block(it, REACH.into())).filter(|&it| is_line(it));
    BTreeSet::from_iter(near).into_iter().find(|&centre| {
        let is_within = |it: &Square| steps_apart(*it, centre) <= REACH && is_line(*it);
        let joined: Vec<_> = bfs_reach(centre, |it| it.neighbours().filter(is_within)).collect();
        let rim = joined.iter().copied().filter(|&it| steps_apart(it, centre) == REACH);
        count_runs(rim.collect()) >= 4 && !joined.iter().any(|&it| copies.is_on_mirror(it))
    })
}

/// How many separate stretches of a block's rim these squares make. A stretch has one join fewer
/// than it has squares.
fn count_runs(rim: Vec<Square>) -> usize {
    let joins = rim.iter().flat_map(|it| it.neighbours()).filter(|it| rim.contains(it)).count() / 2;
    rim.len() - joins
}

fn steps_apart(a: Square, b: Square) -> u8 {
    a.x.abs_diff(b.x).max(a.y.abs_diff(b.y))
}
