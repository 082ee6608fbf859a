//! The builder, his parachute, and the marks on the squares that he is sent to.

use bolo_core::allegiance::Allegiance;

use super::colours::*;
use super::pen::{Pen, circle, line, oval, polar, polygon, regular, rounded_rect};
use super::{BuilderPose, Direction, FRAMES, Owner, SquareOutline};

/// A white hard hat is your own; the others wear the colour and shape of their side.
fn colours(pen: &Pen, side: Owner) -> (Colour, Colour) {
    let colour = pen.colour_of(side);
    match side {
        Owner::Own(_) => (SUNLIGHT, colour),
        Owner::Ally(_) => (colour, colour.lighter(0.62)),
        Owner::Enemy(_) | Owner::Styled(_) => (colour, colour.lighter(0.45)),
        Owner::Neutral => (colour, CONCRETE),
    }
}

/// From above, facing north.
pub(super) fn man(pen: &mut Pen, side: Owner, pose: BuilderPose) {
    let ((hat, overalls), pen) = (colours(pen, side), &mut pen.scaled(1.15));
    let swing = |frame: u8| polar(f32::from(frame) / f32::from(FRAMES), 1.0).0;
    pen.shadow(&oval((0.0, 0.0), 0.24, 0.17), 0.06);
    let stride = if let BuilderPose::Walking(frame) = pose { swing(frame) } else { 0.0 };
    for flank in [-1.0, 1.0] {
        pen.outlined(&oval((0.075 * flank, 0.16 * stride * flank - 0.03), 0.05, 0.085), GUNMETAL);
    }
    if let BuilderPose::Working(frame) = pose {
        pickaxe(&mut pen.turned(0.1 * swing(frame)));
    } else {
        for flank in [-1.0, 1.0] {
            pen.outlined(&circle((0.2 * flank, -0.11 * stride * flank - 0.03), 0.045), SAND);
        }
    }
    pen.outlined(&oval((0.0, 0.02), 0.2, 0.105), overalls);
    pen.outlined(&oval((0.0, -0.1), 0.075, 0.055), hat.darker(0.2));
    let crown =
        if matches!(side, Owner::Enemy(_)) { regular(4, 0.14) } else { circle((0.0, 0.0), 0.11) };
    pen.solid(&crown, hat);
}

fn pickaxe(pen: &mut Pen) {
    pen.outlined(&rounded_rect((-0.018, -0.42), (0.018, -0.1), 0.0), TIMBER);
    pen.outlined(&polygon([(-0.16, -0.37), (0.0, -0.47), (0.16, -0.37), (0.0, -0.41)]), CONCRETE);
    pen.outlined(&circle((0.0, -0.21), 0.05), SAND);
}

/// Seen a little from the side, with the man hanging at the origin. An enemy's is square-cut.
pub(super) fn parachute(pen: &mut Pen, side: Owner, frame: u8) {
    const GORES: u8 = 5;
    let silk = pen.colour_of(side);
    pen.shadow(&oval((0.0, 0.1), 0.34, 0.2), 0.3);
    let pen = &mut pen.turned(0.015 * polar(f32::from(frame) / f32::from(FRAMES), 1.0).0);
    let hem = |seam: u8| 0.9 * (f32::from(seam) / f32::from(GORES) - 0.5);
    for seam in 0..=GORES {
        pen.stroke(&line([(hem(seam), -0.42), (0.0, 0.02)]), 0.018, SUNLIGHT);
    }
    figure(pen, side);
    let seam = |seam: u8| {
        (0..=8_u8).map(move |step| {
            let (out, up) = polar(f32::from(step) / 32.0, 1.0);
            let squared = if matches!(side, Owner::Enemy(_)) { 0.88 / out.max(-up) } else { 1.0 };
            let (out, up) = ((out * squared).max(out), up * squared);
            (hem(seam) * out, -0.42 + 0.42 * up)
        })
    };
    pen.outlined(&polygon(seam(0).chain(seam(GORES).rev())), SUNLIGHT);
    for gore in (0..GORES).step_by(2) {
        pen.fill(&polygon(seam(gore).chain(seam(gore + 1).rev())), silk);
    }
}

/// From the front, with his shoulders at the origin.
pub(super) fn figure(pen: &mut Pen, side: Owner) {
    let (hat, overalls) = colours(pen, side);
    for x in [-0.045, 0.045] {
        pen.outlined(&rounded_rect((x - 0.025, 0.12), (x + 0.025, 0.29), 0.02), STEEL);
    }
    pen.outlined(&rounded_rect((-0.135, 0.02), (0.135, 0.16), 0.04), overalls.darker(0.25));
    pen.outlined(&rounded_rect((-0.075, 0.01), (0.075, 0.19), 0.03), overalls);
    pen.outlined(&circle((0.0, -0.04), 0.062), SAND);
    let dome = (0..=8_u8).map(|step| polar(f32::from(step) / 16.0 - 0.25, 0.075));
    pen.at((0.0, -0.065)).outlined(&polygon(dome.chain([(0.1, 0.01), (-0.1, 0.01)])), hat);
}

pub(super) fn outline(pen: &mut Pen, outline: SquareOutline) {
    let (colour, reach, arm) = match outline {
        SquareOutline::Possible => (SUNLIGHT, 0.47, 0.47),
        SquareOutline::Impossible => {
            (pen.colour_of(Allegiance::Enemy.into()).lighter(0.2), 0.47, 0.18)
        }
        SquareOutline::Ordered => (FLAME, 0.36, 0.36),
        SquareOutline::Queued => (FLAME.lighter(0.5), 0.36, 0.13),
    };
    let corner = line([(reach - arm, -reach), (reach, -reach), (reach, arm - reach)]);
    let inks = [(0.11, INK.faded(0.6)), (0.055, colour)];
    for (width, colour) in inks {
        for direction in Direction::CARDINAL {
            pen.facing(direction).stroke(&corner, width, colour);
        }
    }
    if outline == SquareOutline::Impossible {
        let stroke = line([(-0.13, -0.13), (0.13, 0.13)]);
        for (width, colour) in inks {
            for direction in [Direction::NORTH, Direction::EAST] {
                pen.facing(direction).stroke(&stroke, width, colour);
            }
        }
    }
    if outline == SquareOutline::Ordered {
        pen.outlined(&rounded_rect((-0.015, -0.24), (0.015, 0.16), 0.0), SUNLIGHT);
        pen.outlined(&polygon([(0.02, -0.24), (0.24, -0.14), (0.02, -0.04)]), FLAME);
    }
}

/// A length of road by itself, for the tool's icon.
pub(super) fn paving(pen: &mut Pen) {
    pen.outlined(&rounded_rect((-0.4, -0.44), (0.4, 0.44), 0.04), KERB);
    pen.fill(&rounded_rect((-0.33, -0.44), (0.33, 0.44), 0.0), ASPHALT);
    for y in [-0.34, -0.07, 0.2] {
        pen.stroke(&line([(0.0, y), (0.0, y + 0.14)]), 0.055, SUNLIGHT);
    }
}
