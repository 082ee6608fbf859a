//! The marks on an overview of a map: plain enough to read at five pixels.

use super::Way;
use super::palette::*;
use super::pen::{Pen, Shape, circle, mirrored, plate};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Pin {
    Start(Way),
    Pillbox,
    Base,
}

pub(super) fn pin(pen: &mut Pen, pin: Pin) {
    match pin {
        Pin::Start(way) => {
            let arrow = mirrored(&[(0.0, -0.55), (0.4, 0.42), (0.0, 0.2)]);
            rimmed(&mut pen.facing(way), &arrow, FOAM);
        }
        Pin::Pillbox => {
            rimmed(pen, &circle((0.0, 0.0), 0.36), EMBER);
            pen.fill(&circle((0.0, 0.0), 0.11), INK);
        }
        Pin::Base => {
            rimmed(pen, &plate(0.4, 0.1), FLAME.lighter(0.25));
            pen.fill(&plate(0.13, 0.03), SUNLIGHT);
        }
    }
}

fn rimmed(pen: &mut Pen, shape: &Shape, colour: Colour) {
    pen.shadow(shape, 0.2);
    pen.trace(shape, 0.26, INK);
    pen.fill(shape, colour);
}
