//! Where the map lies in the world.

use std::ops::RangeInclusive;

use bolo_core::map::Map;
use bolo_core::terrain::{Grid, Terrain};
use bolo_core::units::Square;

use super::{ObjectRef, Problem, ProblemKind};

/// The rows and columns that WinBolo does not turn into mined sea.
pub(crate) const CLASSIC_AREA: RangeInclusive<u8> = 21..=235;
const MIDDLE: i32 = 128;
/// A map that is no more than this many squares from the middle counts as centred.
const SLACK: i32 = 8;

pub(super) fn is_inside(square: Square) -> bool {
    CLASSIC_AREA.contains(&square.x) && CLASSIC_AREA.contains(&square.y)
}

pub(super) fn land(grid: &Grid) -> impl Iterator<Item = Square> {
    Square::all().filter(|&square| grid.terrain(square) != Terrain::DeepSea)
}

pub(super) fn last_column() -> impl Iterator<Item = Square> {
    (0..=u8::MAX).map(|y| Square::new(u8::MAX, y))
}

/// Land and objects, but for starts on the rim, which old maps use as blanks.
fn used(map: &Map) -> Vec<Square> {
    let starts = ObjectRef::starts(map).filter(|start| !start.square.is_border());
    let objects = ObjectRef::buildings(map).chain(starts).map(|named| named.square);
    land(&map.grid).chain(objects).collect()
}

/// How far east and south to move `squares` to centre them, if they then lie inside.
fn centring(squares: &[Square]) -> Option<(i32, i32)> {
    let along = |axis: fn(&Square) -> u8| {
        let (low, high) = (squares.iter().map(axis).min()?, squares.iter().map(axis).max()?);
        let fits = usize::from(high - low) < CLASSIC_AREA.len();
        fits.then_some(MIDDLE - (i32::from(low) + i32::from(high) + 1) / 2)
    };
    along(|square| square.x).zip(along(|square| square.y))
}

pub(super) fn problems(map: &Map) -> Vec<Problem> {
    let used = used(map);
    let shift = centring(&used);
    // A script names squares, and would not move with the map.
    let has_scenario = map.trailer.starts_with(b"WBSC");
    let mut problems = Vec::new();
    if let Some(square) = last_column().find(|&s| map.grid.terrain(s) != Terrain::DeepSea) {
        let text = "There is land in column 255, which a map file cannot hold.";
        problems.push(Problem::new(ProblemKind::LastColumn, Some(square), text));
    }
    if let Some(&square) = used.iter().find(|&&square| !is_inside(square)) {
        let Square { x, y } = square;
        let advice =
            if shift.is_some() { "It would fit if centred" } else { "It is too large to fit" };
        let text = format!(
            "The map reaches outside squares 21 to 235, as at ({x}, {y}), where WinBolo has \
             mined sea. {advice}."
        );
        let problem = Problem::new(ProblemKind::Outside, Some(square), text);
        problems.push(problem.mendable_if(shift.is_some() && !has_scenario));
    } else if let Some((east, south)) = shift {
        let off = east.abs().max(south.abs());
        if off > SLACK {
            let middle = Square::new(MIDDLE as u8, MIDDLE as u8).offset(-east, -south);
            let text = format!("The map is {off} squares off centre, so WinBolo may shift it.");
            problems.push(
                Problem::new(ProblemKind::OffCentre, middle, text).mendable_if(!has_scenario),
            );
        }
    }
    if has_scenario {
        let text = "The file holds a WinBolo 2 scenario, which is kept but not run.";
        problems.push(Problem::new(ProblemKind::Scenario, None, text));
    }
    problems
}

/// How far east and south [`centre`] moves the map.
pub(super) fn shift_to_centre(map: &Map) -> Option<(i32, i32)> {
    centring(&used(map))
}

pub(super) fn centre(map: &mut Map) {
    let Some((east, south)) = shift_to_centre(map) else { return };
    let moved = |square: Square| square.offset(east, south).filter(|&to| is_inside(to));
    let mut grid = Grid::default();
    for (from, to) in land(&map.grid).filter_map(|from| Some((from, moved(from)?))) {
        grid.set(to, map.grid.cell(from));
    }
    map.grid = grid;
    let pillboxes = map.pillboxes.iter_mut().map(|pillbox| &mut pillbox.square);
    let bases = map.bases.iter_mut().map(|base| &mut base.square);
    let starts = map.starts.iter_mut().map(|start| &mut start.square);
    for square in pillboxes.chain(bases).chain(starts) {
        *square = moved(*square).unwrap_or(*square);
    }
}
