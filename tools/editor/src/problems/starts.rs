//! Where tanks begin, and what they see first.

use std::collections::BTreeSet;

use bolo_core::map::{Map, Start};
use bolo_core::rules::Rules;
use bolo_core::terrain::{Grid, Terrain};
use bolo_core::units::{Heading, Square, Wu};

use super::area::{is_inside, land};
use super::{ObjectRef, Problem, ProblemKind, nearest, repeats};

/// Land within this angle of a start's heading is ahead of it.
const AHEAD: f64 = Heading::CIRCLE / 5.0;

pub(super) fn problems(map: &Map) -> Vec<Problem> {
    let is_usable = |it: &ObjectRef| !it.square.is_border() && is_sea(&map.grid, it.square);
    let usable = || ObjectRef::starts(map).filter(is_usable);
    let has_land = land(&map.grid).next().is_some();
    let has_room = || Square::all().any(|square| is_free_sea(map, square));
    let is_covered = |it: &ObjectRef| {
        let mut live = map.pillboxes.iter().filter(|pillbox| pillbox.armour > 0);
        live.any(|gun| {
            gun.square.centre().distance(it.square.centre()) <= Rules::STANDARD.pillbox.sight
        })
    };
    let no_start = || {
        let text = "There is no start on open sea, so tanks have nowhere to begin.";
        Problem::new(ProblemKind::NoStart, map.starts.iter().map(|start| start.square), text)
    };
    let problems = [
        usable().next().is_none().then(no_start),
        Problem::naming(
            ProblemKind::StartOnRim,
            "In the mined rim of the map, so never used",
            ObjectRef::starts(map).filter(|it| it.square.is_border()),
        ),
        Problem::naming(
            ProblemKind::StartAshore,
            "Not on deep sea, so never used",
            ObjectRef::starts(map).filter(|it| is_ashore(&map.grid, it.square)),
        )
        .map(|problem| problem.mendable_if(has_room())),
        Problem::naming(
            ProblemKind::RepeatedStart,
            "On the same square as another start",
            repeats(usable()),
        ),
        Problem::naming(
            ProblemKind::FacingAway,
            "Facing away from land",
            usable().filter(|it| has_land && turned(&map.grid, map.starts[it.index]).is_some()),
        ),
        Problem::naming(
            ProblemKind::UnderFire,
            "In range of a pillbox",
            usable().filter(is_covered),
        ),
    ];
    problems.into_iter().flatten().collect()
}

fn is_sea(grid: &Grid, square: Square) -> bool {
    grid.terrain(square) == Terrain::DeepSea
}

fn is_ashore(grid: &Grid, square: Square) -> bool {
    !square.is_border() && !is_sea(grid, square)
}

/// Whether a start could be moved here.
fn is_free_sea(map: &Map, square: Square) -> bool {
    is_sea(&map.grid, square) && is_free(map, square)
}

fn is_free(map: &Map, square: Square) -> bool {
    is_inside(square)
        && ObjectRef::buildings(map).chain(ObjectRef::starts(map)).all(|it| it.square != square)
}

/// `start` facing the nearest land, if neither that nor any other is ahead of it.
fn turned(grid: &Grid, start: Start) -> Option<Start> {
    let (from, heading) = (start.square.centre(), start.facing().heading());
    let ahead = (1..=u8::MAX).map(|squares| from.moved(heading, Wu::squares(squares.into())));
    let mut ahead = ahead.map(|position| position.square()).take_while(|it| !it.is_border());
    if ahead.any(|square| !is_sea(grid, square)) {
        return None;
    }
    let shore = from.heading_to(nearest(start.square, |square| !is_sea(grid, square))?.centre());
    (heading.turn_to(shore).abs() > AHEAD).then(|| Start::new(start.square, shore.facing()))
}

pub(super) fn face_land(map: &mut Map) {
    for start in map.starts.iter_mut().filter(|start| is_sea(&map.grid, start.square)) {
        *start = turned(&map.grid, *start).unwrap_or(*start);
    }
}

pub(super) fn move_to_sea(map: &mut Map) {
    for index in 0..map.starts.len() {
        let from = map.starts[index].square;
        if is_ashore(&map.grid, from) {
            map.starts[index].square = nearest(from, |to| is_free_sea(map, to)).unwrap_or(from);
        }
    }
}

pub(super) fn drop_repeats(map: &mut Map) {
    let mut seen = BTreeSet::new();
    map.starts.retain(|start| seen.insert(start.square));
}

/// Adds the starts that a game would add to a map with none, and sea under them. A game may use the sea
/// outside the playable area, but classic Bolo may not, so those come inside.
pub(super) fn add_default_starts(map: &mut Map) {
    map.starts = map.mended_for_play().starts;
    for index in 0..map.starts.len() {
        let from = map.starts[index].square;
        if !is_inside(from) {
            let inside = nearest(from, |to| is_free_sea(map, to));
            map.starts[index].square =
                inside.or_else(|| nearest(from, |to| is_free(map, to))).unwrap_or(from);
        }
        map.grid.set(map.starts[index].square, Terrain::DeepSea);
    }
}
