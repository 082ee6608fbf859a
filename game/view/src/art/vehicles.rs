//! Tanks and boats, drawn facing north.

use super::Owner;
use super::buildings::emblem;
use super::colours::*;
use super::pen::{Pen, Shape, circle, line, mirrored, polar, polygon, regular, rounded_rect};

/// The turret tells the side by colour and by shape: a black hexagon with a star for your own,
/// round for an ally, square for an enemy.
pub(super) fn tank(pen: &mut Pen, side: Owner) {
    let colour = pen.colour_of(side);
    let (body, paint, turret) = match side {
        Owner::Own(_) => (colour.lighter(0.3), Colour::hex(0x22262d), regular(6, 0.19)),
        Owner::Ally(_) => (colour.lighter(0.5), colour.darker(0.12), circle((0.0, 0.0), 0.19)),
        Owner::Enemy(_) => (colour.lighter(0.35), colour, square_turret()),
        Owner::Styled(side_style) => (colour.lighter(0.2), colour, emblem(side_style, 0.19)),
        Owner::Neutral => (CONCRETE, colour, regular(8, 0.2)),
    };
    hull(pen, body);
    let barrel = rounded_rect((-0.032, -0.52), (0.032, -0.1), 0.0);
    pen.shadow(&barrel, 0.045);
    pen.outlined(&barrel, paint.lighter(0.18));
    pen.outlined(&rounded_rect((-0.046, -0.54), (0.046, -0.47), 0.012), paint.lighter(0.3));

    let pen = &mut pen.at((0.0, 0.03));
    pen.shadow(&turret, 0.05);
    pen.solid(&turret, paint);
    if matches!(side, Owner::Own(_)) {
        let point = |n: u8| polar(f32::from(n) / 10.0, [0.095, 0.04][usize::from(n % 2)]);
        pen.fill(&polygon((0..10).map(point)), SUNLIGHT);
    } else {
        pen.fill(&circle((0.0, 0.02), 0.07), paint.darker(0.5));
        pen.fill(&circle((0.0, 0.02), 0.042), paint.lighter(0.2));
    }
}

pub(super) fn wreck(pen: &mut Pen) {
    hull(pen, SMOKE);
    let pen = &mut pen.turned(0.11);
    pen.outlined(&rounded_rect((-0.03, -0.4), (0.03, 0.0), 0.0), SMOKE);
    pen.solid(&regular(5, 0.19), SMOKE.darker(0.4));
}

fn square_turret() -> Shape {
    mirrored(&[(0.12, -0.19), (0.175, -0.14), (0.175, 0.17)])
}

fn hull(pen: &mut Pen, colour: Colour) {
    pen.shadow(&rounded_rect((-0.39, -0.39), (0.39, 0.4), 0.1), 0.06);
    for x in [-0.285, 0.285] {
        pen.outlined(&rounded_rect((x - 0.075, -0.37), (x + 0.075, 0.38), 0.06), GUNMETAL);
        for link in 0..8_u8 {
            let y = f32::from(link) * 0.088 - 0.305;
            pen.stroke(&line([(x - 0.05, y), (x + 0.05, y)]), 0.028, STEEL);
        }
    }
    pen.solid(&mirrored(&[(0.15, -0.4), (0.265, -0.26), (0.265, 0.31), (0.21, 0.37)]), colour);
    pen.fill(&rounded_rect((-0.13, 0.25), (0.13, 0.3), 0.015), colour.darker(0.55));
    for x in [-0.12, 0.12] {
        pen.fill(&circle((x, -0.29), 0.028), colour.darker(0.5));
    }
}

/// A landing craft, wide enough to carry a tank.
pub(super) fn boat(pen: &mut Pen) {
    let bow = [(0.0, -0.7), (0.17, -0.63), (0.31, -0.51), (0.41, -0.33), (0.44, -0.1)];
    let hull = mirrored(&[&bow[..], &[(0.44, 0.36), (0.4, 0.52), (0.32, 0.57)]].concat());
    pen.shadow(&hull, 0.04);
    pen.stroke(&hull, 0.12, FOAM.faded(0.4));
    pen.outlined(&hull, FOAM);
    pen.scaled(0.86).fill(&hull, TIMBER.darker(0.5));
    pen.towards_shadow(0.012).scaled(0.8).fill(&hull, TIMBER);
    for (x, bow) in [(-0.21, -0.4), (-0.07, -0.5), (0.07, -0.5), (0.21, -0.4)] {
        pen.stroke(&line([(x, bow), (x, 0.44)]), 0.018, TIMBER.darker(0.35));
    }
    pen.outlined(&rounded_rect((-0.11, 0.47), (0.11, 0.62), 0.04), STEEL);
}
