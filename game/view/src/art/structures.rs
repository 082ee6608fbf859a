//! What builders leave on the ground: walls, bridges, road markings and mines.

use super::colours::*;
use super::pen::{Pen, circle, line, polar, polygon, rounded_rect, rounded_square};
use super::scenery::ring;
use super::{ArtRng, Direction, NeighbourMask};

/// Bricks that run on into the next square, and a coping wherever the wall ends.
pub(super) fn wall(pen: &mut Pen, neighbours: NeighbourMask, damaged: bool, rng: &mut ArtRng) {
    let brick = if damaged { BRICK.darker(0.16) } else { BRICK };
    pen.fill(&rounded_square(0.6, 0.0), brick.darker(0.34));
    for course in 0..4_u8 {
        let north = f32::from(course) * 0.25 - 0.5;
        let stagger = f32::from(course % 2) * 0.25;
        for west in [-1.0, -0.5, 0.0].map(|west| west + stagger).into_iter().chain([0.5]) {
            // A brick that two squares share must look the same in both.
            let is_whole = (-0.5..=0.0).contains(&west);
            let colour = brick.darker(if is_whole { rng.between(0.0, 0.16) } else { 0.06 });
            let (left, right) = (west + 0.016, west + 0.484);
            pen.fill(
                &rounded_rect((left, north + 0.016), (right, north + 0.234), 0.03),
                colour.lighter(0.2),
            );
            pen.fill(&rounded_rect((left, north + 0.05), (right, north + 0.234), 0.03), colour);
        }
    }
    coping(pen, neighbours);
    if damaged {
        breach(pen, rng);
    }
}

fn coping(pen: &mut Pen, neighbours: NeighbourMask) {
    let stone = BRICK.lighter(0.5);
    // For the north, east, south and west faces: how deep each shows, and in what light.
    let faces =
        [(0.11, stone), (0.12, BRICK.darker(0.42)), (0.2, BRICK.darker(0.55)), (0.11, stone)];
    let open = |face: &usize| !neighbours.towards(Direction::CARDINAL[*face]);
    for face in [0, 3, 1, 2].into_iter().filter(open) {
        let (depth, colour) = faces[face];
        pen.facing(Direction::CARDINAL[face])
            .fill(&rounded_rect((-0.6, -0.6), (0.6, depth - 0.5), 0.0), colour);
    }
    for (east, south) in [(-1, -1), (1, -1), (1, 1), (-1, 1)] {
        if neighbours.has(east, 0) && neighbours.has(0, south) && !neighbours.has(east, south) {
            let (across, _) = faces[if east < 0 { 3 } else { 1 }];
            let (down, colour) = faces[if south < 0 { 0 } else { 2 }];
            let mut pen = pen.at((east as f32 / 2.0, south as f32 / 2.0));
            pen.fill(&rounded_rect((-across, -down), (across, down), 0.0), colour);
            pen.fill(&rounded_square(0.03, 0.0), INK);
        }
    }
    for face in (0..4).filter(open) {
        pen.facing(Direction::CARDINAL[face])
            .fill(&rounded_rect((-0.6, -0.6), (0.6, -0.47), 0.0), INK);
    }
}

/// A broad hole with broken bricks in it.
fn breach(pen: &mut Pen, rng: &mut ArtRng) {
    let pen = &mut pen.at((rng.spread(0.04), rng.spread(0.03) - 0.04));
    pen.fill(&polygon(ring(10, 0.38, rng)), INK.faded(0.16));
    cracks(pen, 2, 0.42, rng);
    let jagged = ring(12, 0.31, rng).into_iter().zip([1.0, 0.72, 0.95].into_iter().cycle());
    let hole = polygon(jagged.map(|((x, y), out)| (x * out * 1.1, y * out * 0.92)));
    pen.towards_shadow(0.025).fill(&hole, BRICK.lighter(0.35));
    pen.fill(&hole, BRICK.darker(0.8));
    pen.towards_shadow(0.03).scaled(0.82).fill(&hole, BRICK.darker(0.58));
    for point in ring(4, 0.13, rng) {
        let brick = rounded_rect((-0.07, -0.04), (0.07, 0.04), 0.01);
        pen.at(point).turned(rng.spread(0.5)).fill(&brick, BRICK.darker(rng.between(0.0, 0.3)));
    }
}

/// Jagged lines out from the origin. With the same seed, more cracks include the fewer.
pub(super) fn cracks(pen: &mut Pen, count: u8, reach: f32, rng: &mut ArtRng) {
    let start = rng.between(0.0, 1.0);
    for crack in 0..count {
        let turns = start + f32::from(crack) * 0.382;
        let kinks = [0.3, 0.55, 0.78, 1.0].map(|out| polar(turns + rng.spread(0.035), out * reach));
        pen.stroke(&line(kinks), 0.03, INK.faded(0.85));
    }
}

/// A timber deck that runs north and south.
pub(super) fn bridge(pen: &mut Pen) {
    pen.fill(&rounded_square(0.6, 0.0), TIMBER.darker(0.6));
    for (plank, wear) in (0..6_u8).zip([0.0, 0.12, 0.04, 0.16, 0.02, 0.09]) {
        let north = f32::from(plank) / 6.0 - 0.5;
        pen.fill(
            &rounded_rect((-0.47, north + 0.012), (0.47, north + 0.155), 0.01),
            TIMBER.darker(wear),
        );
    }
    for x in [-0.41, 0.41] {
        let rail = rounded_rect((x - 0.03, -0.7), (x + 0.03, 0.7), 0.0);
        pen.shadow(&rail, 0.05);
        pen.outlined(&rail, TIMBER.lighter(0.35));
        for y in [-0.25, 0.25] {
            pen.at((x, y)).outlined(&rounded_square(0.045, 0.015), TIMBER.lighter(0.5));
        }
    }
}

pub(super) fn centre_line(pen: &mut Pen, neighbours: NeighbourMask) {
    let paint = KHAKI.faded(0.7);
    let directions: Vec<_> = Direction::CARDINAL
        .into_iter()
        .filter(|&direction| neighbours.towards(direction))
        .collect();
    if let [first, second] = directions[..]
        && (second.degrees() - first.degrees()) != 180.0
    {
        // A bend is cut across, so that a staircase of them is marked as one diagonal road.
        let [from, to] = [first, second].map(|direction| polar(direction.degrees() / 360.0, 1.0));
        let along = |a: f32, b: f32| (from.0 * a + to.0 * b, from.1 * a + to.1 * b);
        return pen.stroke(&line([along(0.35, 0.15), along(0.15, 0.35)]), 0.044, paint);
    }
    for direction in directions {
        pen.facing(direction).fill(&rounded_rect((-0.022, -0.37), (0.022, -0.13), 0.01), paint);
    }
}

pub(super) fn mine(pen: &mut Pen, afloat: bool) {
    let (body, halo) = (circle((0.0, 0.0), 0.15), if afloat { FOAM } else { SAND });
    pen.fill(&circle((0.0, 0.0), 0.28), halo.faded(if afloat { 0.14 } else { 0.4 }));
    for horn in 0..6_u8 {
        pen.turned(f32::from(horn) / 6.0).stroke(&line([(0.0, 0.0), (0.0, -0.22)]), 0.06, INK);
    }
    pen.solid(&body, GUNMETAL.lighter(0.1));
    pen.fill(&circle((0.0, 0.0), 0.06), ALARM);
    pen.fill(&circle((-0.018, -0.018), 0.02), FLASH);
}
