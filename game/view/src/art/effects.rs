//! Shells, fire, smoke and spray, and the gunsight.

use super::colours::*;
use super::pen::{Pen, PenPoint, arc, circle, cloud, line, mirrored, oval, polar, polygon};
use super::scenery::ring;
use super::{ArtRng, Direction, FRAMES};

const ORIGIN: PenPoint = (0.0, 0.0);

/// How far through its animation the middle of a frame is, from 0 to 1.
fn age(frame: u8) -> f32 {
    (f32::from(frame) + 0.5) / f32::from(FRAMES)
}

pub(super) fn shell(pen: &mut Pen) {
    pen.fill(&mirrored(&[(0.06, 0.0), (0.0, 0.5)]), FLAME.faded(0.4));
    pen.fill(&mirrored(&[(0.04, 0.0), (0.0, 0.3)]), FLASH.faded(0.8));
    let slug = mirrored(&[(0.0, -0.11), (0.035, -0.075), (0.048, -0.02), (0.048, 0.06)]);
    pen.shadow(&slug, 0.1);
    pen.outlined(&slug, FLASH);
}

pub(super) fn muzzle_flash(pen: &mut Pen, frame: u8) {
    let age = age(frame);
    let puffs = [((0.0, -0.1 - 0.2 * age), 0.12), ((-0.1, -0.08), 0.08), ((0.1, -0.1), 0.08)];
    let smoke = cloud(puffs.map(|(point, radius)| (point, radius * (0.6 + age))));
    pen.fill(&smoke, CONCRETE.faded(0.6 * (1.0 - age)));
    if age < 0.7 {
        let half = [(0.0, -0.42), (0.07, -0.17), (0.21, -0.2), (0.1, -0.03), (0.0, 0.04)];
        let (pen, flash) = (&mut pen.scaled(1.3 - age), mirrored(&half));
        pen.stroke(&flash, 0.04, EMBER);
        pen.fill(&flash, FLAME);
        pen.scaled(0.62).fill(&flash, FLASH);
    }
}

/// Puffs that drift to the north-east. Each moves into the place of the next, so that it loops.
pub(super) fn smoke(pen: &mut Pen, frame: u8) {
    const PUFFS: u8 = 4;
    for puff in (0..PUFFS).rev() {
        let age = (f32::from(puff) + age(frame)) / f32::from(PUFFS);
        let (x, y, radius) = (0.6 * age + 0.08 * (age * 9.0).sin(), -0.9 * age, 0.09 + 0.2 * age);
        let lobes = [((x, y), radius), ((x - radius * 0.7, y + radius * 0.3), radius * 0.7)];
        pen.fill(&cloud(lobes), INK.towards(CONCRETE, 0.1 + 0.5 * age).faded(0.9 * (1.0 - age)));
    }
}

/// A flash on a tank, and an arrow that points north to where the shell came from.
pub(super) fn hit_marker(pen: &mut Pen, frame: u8) {
    let age = age(frame);
    pen.fill(&circle(ORIGIN, 0.5), FLASH.faded((0.9 - 3.0 * age).max(0.0)));
    let (band, tip) = (arc(-0.09, 0.09, 1.1), polygon([(-0.17, -1.2), (0.0, -1.48), (0.17, -1.2)]));
    let opacity = (2.5 - 2.5 * age).min(1.0);
    pen.stroke(&band, 0.17, INK.faded(0.6 * opacity));
    pen.stroke(&tip, 0.07, INK.faded(0.6 * opacity));
    pen.stroke(&band, 0.1, ALARM.faded(opacity));
    pen.fill(&tip, ALARM.faded(opacity));
}

/// A fireball that swells for three frames, then burns out from the middle and drifts apart.
pub(super) fn explosion(pen: &mut Pen, frame: u8) {
    let (age, rng) = (age(frame), &mut ArtRng::new(11));
    let (size, late) = (age.powf(0.4), ((age - 0.4) / 0.6).max(0.0));
    pen.fill(&circle(ORIGIN, 0.66 * size), FLAME.faded(0.3 - 0.6 * age));
    // Each puff as (where, how large, how hot): the outer ones cool first.
    let mut puffs = Vec::new();
    for (count, out, heat) in [(9, 0.37, 0.95), (5, 0.2, 1.15), (1, 0.03, 1.3)] {
        for (x, y) in ring(count, out * size * (1.0 + 0.25 * late), rng) {
            let (stray, radius) =
                (rng.between(0.65, 1.2), rng.between(0.1, 0.22) + 0.1 * (heat - 0.95));
            let heat = heat + rng.spread(0.15) - 1.45 * age;
            puffs.push(((x * stray, y * stray), radius * size * (1.0 + 0.15 * late), heat));
        }
    }
    let opacity = 1.1 - late;
    let glowing = |from: f32, width: f32| {
        cloud(puffs.iter().map(|&(point, radius, heat)| {
            (point, radius * (width * (heat - from) * 3.0).min(width))
        }))
    };
    let smoke = cloud(puffs.iter().map(|&(point, radius, _)| (point, radius)));
    pen.fill(&smoke, EMBER.darker(0.3).towards(SMOKE.darker(0.3), age * 2.5 - 0.3).faded(opacity));
    pen.towards_shadow(-0.03).fill(&glowing(-1.0, 0.72), SMOKE.lighter(0.3).faded(opacity * late));
    for (colour, from, width) in [(EMBER, 0.0, 0.9), (FLAME, 0.25, 0.74), (FLASH, 0.5, 0.62)] {
        pen.fill(&glowing(from, width), colour);
    }
    for (x, y) in ring(7, 0.25 + 0.55 * age, rng) {
        let spark = line([(x, y), (x * 0.86, y * 0.86)]);
        pen.stroke(&spark, 0.04 * (1.1 - age), FLASH.towards(FLAME, age).faded(1.8 - 2.0 * age));
    }
}

/// A larger explosion, with a shock wave and flying earth.
pub(super) fn blast(pen: &mut Pen, frame: u8) {
    let (age, rng) = (age(frame), &mut ArtRng::new(17));
    let shock = circle(ORIGIN, 0.35 + 1.15 * age.sqrt());
    pen.stroke(&shock, 0.16 * (1.0 - age), FLASH.faded(0.7 - 0.8 * age));
    let clods = ring(13, 0.3 + age, rng).into_iter().map(|point| (point, rng.between(0.02, 0.05)));
    pen.fill(&cloud(clods), EARTH.darker(0.6).faded(2.5 - 2.5 * age));
    explosion(&mut pen.turned(0.2).scaled(1.7), frame);
}

pub(super) fn splash(pen: &mut Pen, frame: u8) {
    let (age, rng) = (age(frame), &mut ArtRng::new(23));
    let foam = FOAM.faded(1.25 * (1.0 - age));
    pen.fill(&circle(ORIGIN, 0.14 + 0.42 * age), SHALLOWS.faded(0.5 * (1.0 - age)));
    pen.stroke(&circle(ORIGIN, 0.16 + 0.46 * age), 0.06 * (1.2 - age), foam);
    pen.stroke(&circle(ORIGIN, 0.42 * age - 0.08), 0.035, foam.faded(0.7));
    let plume = (age * 4.5).sin().max(0.0);
    let jets = ring(6, 0.12 * plume, rng).into_iter().chain([ORIGIN]);
    pen.fill(&cloud(jets.map(|point| (point, 0.095 * plume))), FOAM);
    let drops = ring(9, 0.18 + 0.45 * age.sqrt(), rng).into_iter();
    pen.fill(&cloud(drops.map(|point| (point, 0.045 * (1.0 - age)))), FOAM);
}

/// The fire on a wreck, different in each frame.
pub(super) fn flames(pen: &mut Pen, frame: u8) {
    let rng = &mut ArtRng::new(frame.into());
    let puffs = (0..4_u8).map(|puff| (f32::from(puff) + f32::from(frame % 2) / 2.0) / 4.0);
    for up in puffs {
        let puff = circle((0.25 * up + rng.spread(0.05), -0.2 - 0.55 * up), 0.15 + 0.1 * up);
        pen.fill(&puff, SMOKE.darker(0.4).faded(0.75 - 0.6 * up));
    }
    pen.fill(&circle(ORIGIN, 0.36), EMBER.faded(0.25));
    for point in ring(3, 0.13, rng) {
        let (height, lean) = (rng.between(0.26, 0.42), rng.spread(0.07));
        let belly = (0..=8_u8).map(|step| polar(0.2 + 0.075 * f32::from(step), 0.12));
        let tongue = polygon(belly.chain([(lean, -height)]));
        for (colour, scale) in [(EMBER, 1.0), (FLAME, 0.7), (FLASH, 0.36)] {
            pen.at(point).scaled(scale).fill(&tongue, colour);
        }
    }
}

/// Foam that streams back from a boat, in a loop.
pub(super) fn wake(pen: &mut Pen, frame: u8) {
    for step in 0..5_u8 {
        let back = (f32::from(step) + (age(frame) * 2.0).fract()) / 5.0;
        let foam = FOAM.faded(0.6 * (1.0 - back));
        pen.fill(&oval((0.0, 0.6 + 0.8 * back), 0.16 + 0.1 * back, 0.06), foam);
        for flank in [-1.0, 1.0] {
            let point = |back: f32| (flank * (0.45 + 0.3 * back), -0.25 + 1.35 * back);
            pen.stroke(&line([point(back), point(back + 0.12)]), 0.06, foam);
        }
    }
}

pub(super) fn gunsight(pen: &mut Pen) {
    for (width, colour) in [(0.12, INK.faded(0.8)), (0.06, SUNLIGHT)] {
        for direction in Direction::CARDINAL {
            let pen = &mut pen.facing(direction);
            pen.stroke(&line([(0.0, -0.12), (0.0, -0.33)]), width, colour);
            pen.stroke(&arc(0.08, 0.17, 0.25), width * 0.8, colour);
        }
    }
}
