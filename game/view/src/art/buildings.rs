//! Bases and pillboxes. Friends' are round, enemies' square, nobody's chequered.

use bolo_core::rules::pillbox::MOST_ARMOUR;

use super::colours::*;
use super::pen::{Pen, Shape, arc, circle, line, polygon, regular, rounded_rect, rounded_square};
use super::scenery::ring;
use super::structures::cracks;
use super::{ArtRng, BASE_LAMPS, Direction, Owner};
use crate::SideStyle;

pub(super) fn emblem(side_style: SideStyle, reach: f32) -> Shape {
    polygon(side_style.emblem().corners().into_iter().map(|(x, y)| (x * reach, y * reach)))
}

fn badge_shape(side: Owner, reach: f32) -> Shape {
    match side {
        Owner::Own(_) | Owner::Ally(_) | Owner::Styled(_) => circle((0.0, 0.0), reach),
        Owner::Enemy(_) => rounded_square(reach * 0.9, reach * 0.15),
        Owner::Neutral => regular(8, reach * 1.06),
    }
}

fn badge(pen: &mut Pen, side: Owner, reach: f32) {
    let shape = match side {
        Owner::Styled(side_style) => emblem(side_style, reach),
        _ => badge_shape(side, reach),
    };
    pen.solid(&shape, pen.colour_of(side));
    let check = reach * 0.58;
    match side {
        Owner::Neutral => {
            pen.fill(&rounded_rect((-check, -check), (0.0, 0.0), 0.0), GUNMETAL);
            pen.fill(&rounded_rect((0.0, 0.0), (check, check), 0.0), GUNMETAL);
        }
        Owner::Own(_) => pen.fill(&circle((0.0, 0.0), reach * 0.34), SUNLIGHT),
        Owner::Ally(_) | Owner::Enemy(_) | Owner::Styled(_) => {}
    }
}

/// A flat pad to drive onto, whose painted corners still show round a tank.
pub(super) fn base(pen: &mut Pen, side: Owner) {
    let pad = rounded_square(0.5, 0.1);
    pen.shadow(&pad, 0.05);
    pen.outlined(&pad, CONCRETE.lighter(0.4));
    pen.fill(&rounded_square(0.4, 0.05), GUNMETAL.lighter(0.08));
    for direction in Direction::CARDINAL {
        let pen = &mut pen.facing(direction);
        let bracket = [(0.19, -0.5), (0.44, -0.5), (0.5, -0.44), (0.5, -0.19), (0.36, -0.19)];
        let bracket = polygon(bracket.into_iter().chain([(0.36, -0.36), (0.19, -0.36)]));
        pen.outlined(&bracket, pen.colour_of(side));
        pen.stroke(&line([(-0.06, -0.35), (0.0, -0.3), (0.06, -0.35)]), 0.03, CONCRETE);
    }
    badge(pen, side, 0.2);
}

/// A bar under a base. With no lamp lit the base is cracked and flies a white flag: it can be taken.
pub(super) fn base_armour(pen: &mut Pen, lamps: u8) {
    pen.fill(&rounded_rect((-0.48, 0.55), (0.48, 0.73), 0.05), INK.faded(0.85));
    let width = 0.9 / f32::from(BASE_LAMPS);
    let lit = [ALARM, FLAME, FLAME, SHALLOWS][usize::from(lamps.saturating_sub(1)).min(3)];
    for lamp in 0..BASE_LAMPS {
        let west = f32::from(lamp) * width - 0.45;
        let colour = if lamp < lamps { lit } else { STEEL.faded(0.45) };
        pen.fill(&rounded_rect((west + 0.012, 0.585), (west + width - 0.012, 0.695), 0.02), colour);
    }
    if lamps == 0 {
        cracks(pen, 5, 0.48, &mut ArtRng::new(5));
        pen.outlined(&rounded_rect((0.2, -0.85), (0.25, -0.1), 0.02), TIMBER.lighter(0.3));
        let flag =
            [(0.25, -0.85), (0.5, -0.8), (0.72, -0.84), (0.7, -0.52), (0.48, -0.48), (0.25, -0.53)];
        pen.outlined(&polygon(flag), SUNLIGHT);
    }
}

/// A gun tower, with a ring of lamps that go out as it loses armour.
pub(super) fn pillbox(pen: &mut Pen, side: Owner, armour: u8) {
    if armour == 0 {
        return ruin(pen, side);
    }
    let damage = MOST_ARMOUR.saturating_sub(armour);
    let bunker = badge_shape(side, 0.41);
    pen.shadow(&bunker, 0.1);
    for gun in 0..8_u8 {
        let barrel = rounded_rect((-0.036, -0.53), (0.036, -0.3), 0.012);
        pen.turned(f32::from(gun) / 8.0).outlined(&barrel, STEEL);
    }
    pen.solid(&bunker, CONCRETE.darker(f32::from(damage) * 0.028));
    cracks(pen, damage.div_ceil(2), 0.4, &mut ArtRng::new(3));
    pen.fill(&circle((0.0, 0.0), 0.29), INK);
    let left = f32::from(armour.min(MOST_ARMOUR)) / f32::from(MOST_ARMOUR);
    pen.stroke(&arc(0.0, 1.0, 0.24), 0.06, GUNMETAL.lighter(0.08));
    for half in [0.0, left / 2.0] {
        pen.stroke(&arc(half, half + left / 2.0, 0.24), 0.066, pen.colour_of(side).lighter(0.15));
    }
    badge(pen, side, 0.155);
}

/// A dead pillbox: low and burnt out, waiting to be picked up.
fn ruin(pen: &mut Pen, side: Owner) {
    let rng = &mut ArtRng::new(5);
    pen.fill(&polygon(ring(12, 0.44, rng)), INK.faded(0.3));
    pen.solid(&badge_shape(side, 0.32), STEEL.darker(0.15));
    cracks(pen, 6, 0.32, rng);
    pen.fill(&polygon(ring(8, 0.19, rng)), INK);
    pen.stroke(&badge_shape(side, 0.09), 0.04, pen.colour_of(side).darker(0.2));
    for point in ring(5, 0.39, rng) {
        pen.at(point).turned(rng.spread(0.5)).outlined(&rounded_square(0.028, 0.01), KERB);
    }
}
