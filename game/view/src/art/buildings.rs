//! Bases and pillboxes. Friends' are round, enemies' square, nobody's chequered.

use bolo_core::rules::pillbox::ARMOUR;

use super::palette::*;
use super::pen::{Pen, Shape, arc, circle, line, plate, polygon, regular, slab};
use super::scenery::ring;
use super::works::cracks;
use super::{Dice, Side, Way};
use crate::Livery;

pub(super) fn emblem(livery: Livery, reach: f32) -> Shape {
    polygon(livery.emblem().corners().into_iter().map(|(x, y)| (x * reach, y * reach)))
}

fn badge_shape(side: Side, reach: f32) -> Shape {
    match side {
        Side::Own | Side::Ally | Side::Wearing(_) => circle((0.0, 0.0), reach),
        Side::Enemy => plate(reach * 0.9, reach * 0.15),
        Side::Neutral => regular(8, reach * 1.06),
    }
}

fn badge(pen: &mut Pen, side: Side, reach: f32) {
    let shape = match side {
        Side::Wearing(livery) => emblem(livery, reach),
        _ => badge_shape(side, reach),
    };
    pen.solid(&shape, pen.colour_of(side));
    let check = reach * 0.58;
    match side {
        Side::Neutral => {
            pen.fill(&slab((-check, -check), (0.0, 0.0), 0.0), GUNMETAL);
            pen.fill(&slab((0.0, 0.0), (check, check), 0.0), GUNMETAL);
        }
        Side::Own => pen.fill(&circle((0.0, 0.0), reach * 0.34), SUNLIGHT),
        Side::Ally | Side::Enemy | Side::Wearing(_) => {}
    }
}

/// A flat pad to drive onto, whose painted corners still show round a tank.
pub(super) fn base(pen: &mut Pen, side: Side) {
    let pad = plate(0.5, 0.1);
    pen.shadow(&pad, 0.05);
    pen.outlined(&pad, CONCRETE.lighter(0.4));
    pen.fill(&plate(0.4, 0.05), GUNMETAL.lighter(0.08));
    for way in Way::CARDINAL {
        let pen = &mut pen.facing(way);
        let bracket = [(0.19, -0.5), (0.44, -0.5), (0.5, -0.44), (0.5, -0.19), (0.36, -0.19)];
        let bracket = polygon(bracket.into_iter().chain([(0.36, -0.36), (0.19, -0.36)]));
        pen.outlined(&bracket, pen.colour_of(side));
        pen.trace(&line([(-0.06, -0.35), (0.0, -0.3), (0.06, -0.35)]), 0.03, CONCRETE);
    }
    badge(pen, side, 0.2);
}

/// A gun tower, with a ring of lamps that go out as it loses armour.
pub(super) fn pillbox(pen: &mut Pen, side: Side, armour: u8) {
    if armour == 0 {
        return ruin(pen, side);
    }
    let damage = ARMOUR.saturating_sub(armour);
    let bunker = badge_shape(side, 0.41);
    pen.shadow(&bunker, 0.1);
    for gun in 0..8_u8 {
        let barrel = slab((-0.036, -0.53), (0.036, -0.3), 0.012);
        pen.turned(f32::from(gun) / 8.0).outlined(&barrel, STEEL);
    }
    pen.solid(&bunker, CONCRETE.darker(f32::from(damage) * 0.028));
    cracks(pen, damage.div_ceil(2), 0.4, &mut Dice::new(3));
    pen.fill(&circle((0.0, 0.0), 0.29), INK);
    let left = f32::from(armour.min(ARMOUR)) / f32::from(ARMOUR);
    pen.trace(&arc(0.0, 1.0, 0.24), 0.06, GUNMETAL.lighter(0.08));
    for half in [0.0, left / 2.0] {
        pen.trace(&arc(half, half + left / 2.0, 0.24), 0.066, pen.colour_of(side).lighter(0.15));
    }
    badge(pen, side, 0.155);
}

/// A dead pillbox: low and burnt out, waiting to be picked up.
fn ruin(pen: &mut Pen, side: Side) {
    let dice = &mut Dice::new(5);
    pen.fill(&polygon(ring(12, 0.44, dice)), INK.faded(0.3));
    pen.solid(&badge_shape(side, 0.32), STEEL.darker(0.15));
    cracks(pen, 6, 0.32, dice);
    pen.fill(&polygon(ring(8, 0.19, dice)), INK);
    pen.trace(&badge_shape(side, 0.09), 0.04, pen.colour_of(side).darker(0.2));
    for spot in ring(5, 0.39, dice) {
        pen.at(spot).turned(dice.spread(0.5)).outlined(&plate(0.028, 0.01), KERB);
    }
}
