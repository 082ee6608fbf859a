//! What grows and lies about on the ground.

use super::palette::*;
use super::pen::{Pen, Spot, arc, circle, cloud, line, oval, polar, polygon, slab};
use super::{Dice, Scenery};

pub(super) fn draw(pen: &mut Pen, kind: Scenery, variant: u8) {
    let dice = &mut Dice::new(u64::from(variant) << 8 | kind as u64);
    match kind {
        Scenery::Tree => tree(pen, LEAVES[usize::from(variant) % LEAVES.len()], dice),
        Scenery::Tufts => tufts(pen, dice),
        Scenery::Flowers => flowers(pen, dice),
        Scenery::Reeds => reeds(pen, dice),
        Scenery::Wave => wave(pen, SHALLOWS.faded(dice.between(0.12, 0.26)), dice),
        Scenery::Ripple => wave(&mut pen.scaled(0.7), FOAM.faded(dice.between(0.2, 0.4)), dice),
        Scenery::Wear => wear(pen, dice),
        Scenery::Crater => crater(pen, dice),
        Scenery::Rubble => rubble(pen, dice),
    }
}

/// So many spots evenly round the origin, each nudged a little.
pub(super) fn ring(count: u8, radius: f32, dice: &mut Dice) -> Vec<Spot> {
    let start = dice.between(0.0, 1.0);
    let spot = |index| {
        let turns = start + (f32::from(index) + dice.spread(0.2)) / f32::from(count);
        polar(turns, radius * dice.between(0.86, 1.1))
    };
    (0..count).map(spot).collect()
}

fn tree(pen: &mut Pen, leaves: Colour, dice: &mut Dice) {
    let pen = &mut pen.scaled(dice.between(0.85, 1.12));
    let boughs = ring(8, 0.2, dice).into_iter().map(|spot| (spot, dice.between(0.1, 0.135)));
    let crown = cloud(boughs.chain([((0.0, 0.0), 0.22)]));
    pen.shadow(&crown, 0.075);
    pen.scaled(1.06).fill(&crown, leaves.darker(0.55));
    pen.fill(&crown, leaves.darker(0.2));
    pen.downlight(-0.035).scaled(0.8).fill(&crown, leaves);
    let sunlit = leaves.towards(Colour::hex(0xa6d65c), 0.3);
    pen.downlight(-0.075).turned(0.3).scaled(0.48).fill(&crown, sunlit);
    let glints = cloud(ring(3, 0.08, dice).into_iter().map(|spot| (spot, 0.028)));
    pen.downlight(-0.09).fill(&glints, sunlit.lighter(0.16));
}

fn blades(pen: &mut Pen, height: f32, colour: Colour) {
    for (lean, share) in [(-1.0, 0.7), (0.0, 1.0), (1.0, 0.75)] {
        pen.trace(&line([(lean * 0.022, 0.0), (lean * 0.058, -height * share)]), 0.024, colour);
    }
}

fn tufts(pen: &mut Pen, dice: &mut Dice) {
    for spot in ring(1 + dice.below(3), 0.16, dice) {
        let colour = if dice.chance(0.65) { UNDERGROWTH.faded(0.3) } else { SUNLIGHT.faded(0.24) };
        blades(&mut pen.at(spot), dice.between(0.07, 0.11), colour);
    }
}

fn flowers(pen: &mut Pen, dice: &mut Dice) {
    let petals = if dice.chance(0.5) { SUNLIGHT } else { FLAME.lighter(0.3) };
    for _ in 0..5 {
        let flower = circle((dice.spread(0.2), dice.spread(0.2)), dice.between(0.018, 0.028));
        pen.downlight(0.018).fill(&flower, UNDERGROWTH.faded(0.35));
        pen.fill(&flower, petals.faded(0.85));
    }
}

fn reeds(pen: &mut Pen, dice: &mut Dice) {
    for (x, y) in ring(1 + dice.below(3), 0.16, dice) {
        let (pen, height) = (&mut pen.at((x, y + 0.07)), dice.between(0.12, 0.17));
        blades(pen, height, GRASS.lighter(0.2));
        if dice.chance(0.5) {
            pen.fill(&oval((0.0, -height), 0.02, 0.04), TIMBER.darker(0.45));
        }
    }
}

fn wave(pen: &mut Pen, colour: Colour, dice: &mut Dice) {
    let length = dice.between(0.14, 0.26);
    let crest = (-8..=8_i8).map(|step| f32::from(step) / 8.0 * length);
    pen.trace(&line(crest.map(|x| (x, (x * 24.0).cos() * -0.022))), 0.036, colour);
    if dice.chance(0.5) {
        pen.trace(&line([(0.02, 0.11), (0.14, 0.11)]), 0.03, colour.faded(0.7));
    }
}

/// Grit on a road, and now and then a crack.
fn wear(pen: &mut Pen, dice: &mut Dice) {
    for colour in [KERB.faded(0.3), INK.faded(0.25)] {
        let grit =
            (0..3).map(|_| ((dice.spread(0.22), dice.spread(0.22)), dice.between(0.012, 0.024)));
        pen.fill(&cloud(grit), colour);
    }
    if dice.chance(0.25) {
        let crack = line([-0.2, -0.1, 0.0, 0.1, 0.2].map(|x| (x, dice.spread(0.05))));
        pen.turned(dice.spread(0.5)).trace(&crack, 0.022, INK.faded(0.3));
    }
}

fn crater(pen: &mut Pen, dice: &mut Dice) {
    let rim = polygon(ring(15, 0.36, dice));
    pen.shadow(&rim, 0.03);
    pen.trace(&rim, 0.04, EARTH.lighter(0.15));
    pen.fill(&rim, EARTH.lighter(0.15));
    pen.scaled(0.8).fill(&rim, EARTH.darker(0.68));
    pen.downlight(0.045).scaled(0.62).fill(&rim, EARTH.darker(0.38));
    pen.downlight(0.02).scaled(0.3).fill(&rim, EARTH.darker(0.55));
    pen.trace(&arc(0.72, 1.02, 0.33), 0.03, SAND.faded(0.45));
    let clods = ring(6, 0.39, dice).into_iter().map(|spot| (spot, dice.between(0.012, 0.028)));
    pen.fill(&cloud(clods), EARTH.darker(0.4));
}

fn rubble(pen: &mut Pen, dice: &mut Dice) {
    let grit = ring(11, 0.36, dice).into_iter().map(|spot| (spot, dice.between(0.012, 0.03)));
    pen.fill(&cloud(grit), KERB);
    for spot in [ring(7, 0.28, dice), ring(3, 0.11, dice)].concat() {
        let (length, breadth) = (dice.between(0.05, 0.1), dice.between(0.04, 0.06));
        let lump = slab((-length, -breadth), (length, breadth), 0.02);
        let colour = if dice.chance(0.6) { BRICK } else { KERB }.darker(dice.between(0.0, 0.25));
        let mut pen = pen.at(spot);
        let mut pen = pen.turned(dice.between(0.0, 1.0));
        pen.downlight(0.026).fill(&lump, INK.faded(0.55));
        pen.fill(&lump, colour);
    }
}
