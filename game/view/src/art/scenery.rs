//! What grows and lies about on the ground.

use super::colours::*;
use super::pen::{Pen, PenPoint, arc, circle, cloud, line, oval, polar, polygon, rounded_rect};
use super::{ArtRng, Scenery};

pub(super) fn draw(pen: &mut Pen, kind: Scenery, variant: u8) {
    let rng = &mut ArtRng::new(u64::from(variant) << 8 | kind as u64);
    match kind {
        Scenery::Tree => tree(pen, LEAVES[usize::from(variant) % LEAVES.len()], rng),
        Scenery::Tufts => tufts(pen, rng),
        Scenery::Flowers => flowers(pen, rng),
        Scenery::Reeds => reeds(pen, rng),
        Scenery::Wave => wave(pen, SHALLOWS.faded(rng.between(0.12, 0.26)), rng),
        Scenery::Ripple => wave(&mut pen.scaled(0.7), FOAM.faded(rng.between(0.2, 0.4)), rng),
        Scenery::Wear => wear(pen, rng),
        Scenery::Crater => crater(pen, rng),
        Scenery::Rubble => rubble(pen, rng),
    }
}

/// So many spots evenly round the origin, each nudged a little.
pub(super) fn ring(count: u8, radius: f32, rng: &mut ArtRng) -> Vec<PenPoint> {
    let start = rng.between(0.0, 1.0);
    let point = |index| {
        let turns = start + (f32::from(index) + rng.spread(0.2)) / f32::from(count);
        polar(turns, radius * rng.between(0.86, 1.1))
    };
    (0..count).map(point).collect()
}

fn tree(pen: &mut Pen, leaves: Colour, rng: &mut ArtRng) {
    let pen = &mut pen.scaled(rng.between(0.85, 1.12));
    let boughs = ring(8, 0.2, rng).into_iter().map(|point| (point, rng.between(0.1, 0.135)));
    let crown = cloud(boughs.chain([((0.0, 0.0), 0.22)]));
    pen.shadow(&crown, 0.075);
    pen.scaled(1.06).fill(&crown, leaves.darker(0.55));
    pen.fill(&crown, leaves.darker(0.2));
    pen.towards_shadow(-0.035).scaled(0.8).fill(&crown, leaves);
    let sunlit = leaves.towards(Colour::hex(0xa6d65c), 0.3);
    pen.towards_shadow(-0.075).turned(0.3).scaled(0.48).fill(&crown, sunlit);
    let glints = cloud(ring(3, 0.08, rng).into_iter().map(|point| (point, 0.028)));
    pen.towards_shadow(-0.09).fill(&glints, sunlit.lighter(0.16));
}

fn blades(pen: &mut Pen, height: f32, colour: Colour) {
    for (lean, share) in [(-1.0, 0.7), (0.0, 1.0), (1.0, 0.75)] {
        pen.stroke(&line([(lean * 0.022, 0.0), (lean * 0.058, -height * share)]), 0.024, colour);
    }
}

fn tufts(pen: &mut Pen, rng: &mut ArtRng) {
    for point in ring(1 + rng.below(3), 0.16, rng) {
        let colour = if rng.chance(0.65) { UNDERGROWTH.faded(0.3) } else { SUNLIGHT.faded(0.24) };
        blades(&mut pen.at(point), rng.between(0.07, 0.11), colour);
    }
}

fn flowers(pen: &mut Pen, rng: &mut ArtRng) {
    let petals = if rng.chance(0.5) { SUNLIGHT } else { FLAME.lighter(0.3) };
    for _ in 0..5 {
        let flower = circle((rng.spread(0.2), rng.spread(0.2)), rng.between(0.018, 0.028));
        pen.towards_shadow(0.018).fill(&flower, UNDERGROWTH.faded(0.35));
        pen.fill(&flower, petals.faded(0.85));
    }
}

fn reeds(pen: &mut Pen, rng: &mut ArtRng) {
    for (x, y) in ring(1 + rng.below(3), 0.16, rng) {
        let (pen, height) = (&mut pen.at((x, y + 0.07)), rng.between(0.12, 0.17));
        blades(pen, height, GRASS.lighter(0.2));
        if rng.chance(0.5) {
            pen.fill(&oval((0.0, -height), 0.02, 0.04), TIMBER.darker(0.45));
        }
    }
}

fn wave(pen: &mut Pen, colour: Colour, rng: &mut ArtRng) {
    let length = rng.between(0.14, 0.26);
    let crest = (-8..=8_i8).map(|step| f32::from(step) / 8.0 * length);
    pen.stroke(&line(crest.map(|x| (x, (x * 24.0).cos() * -0.022))), 0.036, colour);
    if rng.chance(0.5) {
        pen.stroke(&line([(0.02, 0.11), (0.14, 0.11)]), 0.03, colour.faded(0.7));
    }
}

/// Grit on a road, and now and then a crack.
fn wear(pen: &mut Pen, rng: &mut ArtRng) {
    for colour in [KERB.faded(0.3), INK.faded(0.25)] {
        let grit =
            (0..3).map(|_| ((rng.spread(0.22), rng.spread(0.22)), rng.between(0.012, 0.024)));
        pen.fill(&cloud(grit), colour);
    }
    if rng.chance(0.25) {
        let crack = line([-0.2, -0.1, 0.0, 0.1, 0.2].map(|x| (x, rng.spread(0.05))));
        pen.turned(rng.spread(0.5)).stroke(&crack, 0.022, INK.faded(0.3));
    }
}

fn crater(pen: &mut Pen, rng: &mut ArtRng) {
    let rim = polygon(ring(15, 0.36, rng));
    pen.shadow(&rim, 0.03);
    pen.stroke(&rim, 0.04, EARTH.lighter(0.15));
    pen.fill(&rim, EARTH.lighter(0.15));
    pen.scaled(0.8).fill(&rim, EARTH.darker(0.68));
    pen.towards_shadow(0.045).scaled(0.62).fill(&rim, EARTH.darker(0.38));
    pen.towards_shadow(0.02).scaled(0.3).fill(&rim, EARTH.darker(0.55));
    pen.stroke(&arc(0.72, 1.02, 0.33), 0.03, SAND.faded(0.45));
    let clods = ring(6, 0.39, rng).into_iter().map(|point| (point, rng.between(0.012, 0.028)));
    pen.fill(&cloud(clods), EARTH.darker(0.4));
}

fn rubble(pen: &mut Pen, rng: &mut ArtRng) {
    let grit = ring(11, 0.36, rng).into_iter().map(|point| (point, rng.between(0.012, 0.03)));
    pen.fill(&cloud(grit), KERB);
    for point in [ring(7, 0.28, rng), ring(3, 0.11, rng)].concat() {
        let (length, breadth) = (rng.between(0.05, 0.1), rng.between(0.04, 0.06));
        let lump = rounded_rect((-length, -breadth), (length, breadth), 0.02);
        let colour = if rng.chance(0.6) { BRICK } else { KERB }.darker(rng.between(0.0, 0.25));
        let mut pen = pen.at(point);
        let mut pen = pen.turned(rng.between(0.0, 1.0));
        pen.towards_shadow(0.026).fill(&lump, INK.faded(0.55));
        pen.fill(&lump, colour);
    }
}
