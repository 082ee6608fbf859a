//! The markers on an overview of a map: plain enough to read at five pixels.

use super::Direction;
use super::colours::*;
use super::pen::{Pen, Shape, circle, mirrored, rounded_square};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum OverviewMarker {
    Start(Direction),
    Pillbox,
    Base,
}

pub(super) fn marker(pen: &mut Pen, marker: OverviewMarker) {
    match marker {
        OverviewMarker::Start(direction) => {
            let arrow = mirrored(&[(0.0, -0.55), (0.4, 0.42), (0.0, 0.2)]);
            with_rim(&mut pen.facing(direction), &arrow, FOAM);
        }
        OverviewMarker::Pillbox => {
            with_rim(pen, &circle((0.0, 0.0), 0.36), EMBER);
            pen.fill(&circle((0.0, 0.0), 0.11), INK);
        }
        OverviewMarker::Base => {
            with_rim(pen, &rounded_square(0.4, 0.1), FLAME.lighter(0.25));
            pen.fill(&rounded_square(0.13, 0.03), SUNLIGHT);
        }
    }
}

fn with_rim(pen: &mut Pen, shape: &Shape, colour: Colour) {
    pen.shadow(shape, 0.2);
    pen.stroke(shape, 0.26, INK);
    pen.fill(shape, colour);
}
