//! How each sound is layered. Each recipe returns how loud its peak should be.

use bolo_core::scene::{Loudness, SoundKind};

use crate::cue::SoundId;
use crate::synth::FilterKind::{Band, Low};
use crate::synth::{Track, hit, swell};

/// The pitches at which things ring, as multiples of their lowest.
const PLATE: &[f32] = &[1.0, 1.59, 2.14, 2.65, 3.51, 4.83, 6.27];
const TIMBER: &[f32] = &[1.0, 2.31, 3.92];
const BELL: &[f32] = &[1.0, 2.0, 3.01, 4.2];

/// Synthesises one variant of `clip`. Another `seed` gives another variant.
pub(crate) fn make(clip: SoundId, seed: u64) -> Vec<f32> {
    let mut track = Track::new(seed);
    let t = &mut track;
    let peak = match clip {
        SoundId::Battle(kind, Loudness::Far) => {
            let peak = battle(t, kind, false);
            t.echo(0.8, 0.4);
            t.muffle(650.0);
            peak * 0.24
        }
        SoundId::Battle(kind, earshot) => battle(t, kind, earshot == Loudness::Own),
        SoundId::Click => click(t),
        SoundId::BaseTaken => call(t, &[67, 72], 0.1, &[64, 72, 79], 0.3) * 0.7,
        SoundId::BaseLost => call(t, &[58], 0.17, &[46, 53], 0.3) * 0.55,
        SoundId::Victory => {
            call(t, &[60, 64, 67, 72, 72, 67, 71], 0.15, &[48, 60, 67, 72, 76], 1.3)
        }
        SoundId::Defeat => call(t, &[63, 62, 60, 59], 0.34, &[36, 48, 55, 60, 63], 1.3) * 0.85,
        SoundId::Draw => call(t, &[60, 65], 0.28, &[43, 55, 62, 67], 1.0) * 0.85,
    };
    track.finish(peak)
}

fn battle(t: &mut Track, kind: SoundKind, is_own: bool) -> f32 {
    match kind {
        SoundKind::Gun => gun(t, is_own),
        SoundKind::TankHit => tank_hit(t, is_own),
        SoundKind::TreeHit => tree_hit(t),
        SoundKind::Blast => blast(t, 1.0),
        SoundKind::LargeBlast => large_blast(t),
        SoundKind::Sinking => sinking(t),
        SoundKind::Harvesting => harvesting(t),
        SoundKind::Building => building(t),
        SoundKind::BuilderKilled => builder_killed(t),
        SoundKind::MineLaid => mine_laid(t),
        SoundKind::Bubbles => bubbles(t),
        SoundKind::Message => message(t),
        SoundKind::StructureHit => structure_hit(t),
    }
}

/// A crack, a thump and a roar. From inside it is deeper, and the breech clanks after it.
fn gun(t: &mut Track, is_own: bool) -> f32 {
    t.noise(hit(0.0, 0.05, 1.2), Band(0.7), 4200.0, 1500.0);
    t.noise(hit(0.0, 0.42, 1.0), Low, 2200.0, 160.0);
    t.glide(hit(0.0, 0.22, 0.7), 230.0, 70.0);
    if is_own {
        t.glide(hit(0.0, 0.36, 0.8), 120.0, 44.0);
        t.ring(hit(0.14, 0.09, 0.035), 820.0, PLATE);
        t.noise(hit(0.135, 0.04, 0.12), Band(2.0), 2600.0, 2000.0);
    }
    t.drive(2.5);
    t.echo(0.5, 0.13);
    if is_own { 0.6 } else { 0.38 }
}

/// A shell on armour plate. From inside, the whole hull booms and things rattle.
fn tank_hit(t: &mut Track, is_own: bool) -> f32 {
    let pitch = t.between(0.92, 1.08) * if is_own { 205.0 } else { 430.0 };
    t.noise(hit(0.0, 0.07, 1.3), Band(0.8), 5200.0, 2000.0);
    t.ring(hit(0.0, if is_own { 0.8 } else { 0.5 }, 0.3), pitch, PLATE);
    t.noise(hit(0.0, 0.35, 0.8), Low, 1800.0, 200.0);
    if is_own {
        t.glide(hit(0.0, 0.45, 1.0), 130.0, 42.0);
        t.crackle(hit(0.07, 0.35, 0.4), 14, 2800.0);
    }
    t.drive(2.0);
    t.echo(0.4, 0.12);
    if is_own { 0.75 } else { 0.42 }
}

/// Wood splits, and leaves come down.
fn tree_hit(t: &mut Track) -> f32 {
    let pitch = t.between(170.0, 230.0);
    t.ring(hit(0.0, 0.13, 0.4), pitch, TIMBER);
    t.noise(hit(0.0, 0.2, 0.6), Low, 1500.0, 250.0);
    t.crackle(hit(0.0, 0.22, 1.3), 18, 1500.0);
    t.noise(swell(0.04, 0.09, 0.55, 0.2), Band(0.9), 5200.0, 3000.0);
    t.drive(1.5);
    0.36
}

/// A dry thud, and falling masonry.
fn structure_hit(t: &mut Track) -> f32 {
    t.noise(hit(0.0, 0.04, 1.0), Band(1.0), 3000.0, 1600.0);
    t.glide(hit(0.0, 0.16, 0.7), 190.0, 85.0);
    t.noise(hit(0.0, 0.3, 1.1), Band(0.9), 950.0, 260.0);
    t.crackle(hit(0.06, 0.45, 0.4), 22, 1900.0);
    t.drive(2.0);
    t.echo(0.35, 0.1);
    0.4
}

fn blast(t: &mut Track, size: f32) -> f32 {
    t.noise(hit(0.0, 0.09, 1.2), Band(0.6), 3600.0, 900.0);
    t.glide(hit(0.0, 0.6 * size, 1.0), 115.0, 36.0);
    t.noise(swell(0.0, 0.008, 1.0 * size, 1.4), Low, 2300.0, 90.0);
    t.noise(swell(0.05, 0.15, 1.3 * size, 0.35), Low, 230.0, 70.0);
    t.crackle(hit(0.15, 0.8 * size, 0.2), 28, 1700.0);
    t.drive(3.0);
    t.echo(0.8, 0.16);
    0.66
}

/// The shells aboard go off after the tank.
fn large_blast(t: &mut Track) -> f32 {
    for start in [0.17, 0.36, 0.62] {
        let start = start * t.between(0.85, 1.15);
        t.noise(hit(start, 0.6, 1.2 - start), Low, 2800.0, 140.0);
        t.glide(hit(start, 0.35, 0.6), 120.0, 45.0);
    }
    t.ring(hit(0.02, 1.1, 0.08), 160.0, PLATE);
    blast(t, 1.8);
    0.85
}

/// A plunge, spray, and the last of the air.
fn sinking(t: &mut Track) -> f32 {
    t.glide(swell(0.0, 0.01, 0.3, 0.6), 190.0, 65.0);
    t.noise(swell(0.0, 0.03, 0.7, 0.9), Band(0.7), 3200.0, 700.0);
    t.noise(swell(0.15, 0.25, 1.2, 0.2), Low, 700.0, 150.0);
    t.crackle(hit(0.15, 0.5, 0.2), 18, 4200.0);
    t.bubbles(hit(0.25, 1.1, 0.25), 24, 290.0);
    t.echo(0.4, 0.12);
    0.5
}

/// Two strokes of an axe, and the tree falls.
fn harvesting(t: &mut Track) -> f32 {
    for start in [0.0, 0.19] {
        let pitch = t.between(280.0, 350.0);
        t.ring(hit(start, 0.1, 0.45), pitch, TIMBER);
        t.noise(hit(start, 0.06, 1.0), Band(1.5), 2100.0, 1000.0);
    }
    t.crackle(hit(0.3, 0.2, 0.4), 10, 1200.0);
    t.noise(swell(0.33, 0.12, 0.35, 0.16), Band(0.9), 4800.0, 2600.0);
    t.echo(0.3, 0.12);
    0.36
}

/// Three blows of a hammer, the nail ringing higher as it goes in.
fn building(t: &mut Track) -> f32 {
    for (start, nail) in [(0.0, 1350.0), (0.14, 1480.0), (0.28, 1640.0)] {
        let (start, force) = (start * t.between(0.93, 1.07), t.between(0.75, 1.0));
        t.ring(hit(start, 0.13, 0.16 * force), nail, &PLATE[..4]);
        t.ring(hit(start, 0.08, 0.45 * force), 240.0, TIMBER);
        t.noise(hit(start, 0.03, 0.8 * force), Band(1.0), 3400.0, 2000.0);
    }
    t.echo(0.3, 0.12);
    0.34
}

/// A blow, a falling cry, and his hard hat bouncing away.
fn builder_killed(t: &mut Track) -> f32 {
    t.noise(hit(0.0, 0.14, 0.7), Low, 1300.0, 200.0);
    let pitch = t.between(400.0, 460.0);
    for (overtone, level) in [(1.0, 0.25), (2.0, 0.35), (3.0, 0.22), (5.0, 0.07), (6.0, 0.06)] {
        let pitch = pitch * overtone;
        t.noise(swell(0.02, 0.06, 0.75, level * 4.0), Band(45.0), pitch, pitch * 0.4);
    }
    for (start, level) in [(0.4, 0.1), (0.57, 0.065), (0.68, 0.04), (0.75, 0.02)] {
        t.ring(hit(start, 0.12, level), 760.0, &PLATE[..5]);
    }
    t.echo(0.35, 0.12);
    0.42
}

/// A scrape of earth, a dull drop, and the catch being set.
fn mine_laid(t: &mut Track) -> f32 {
    t.noise(swell(0.0, 0.03, 0.13, 0.4), Band(1.2), 1500.0, 700.0);
    t.glide(hit(0.07, 0.13, 0.7), 210.0, 95.0);
    for (start, pitch) in [(0.18, 1700.0), (0.225, 2200.0)] {
        t.ring(hit(start, 0.04, 0.15), pitch, &PLATE[..3]);
        t.noise(hit(start, 0.015, 0.5), Band(1.5), 4000.0, 3000.0);
    }
    0.32
}

fn bubbles(t: &mut Track) -> f32 {
    t.bubbles(hit(0.0, 0.3, 0.5), 7, 520.0);
    t.noise(swell(0.0, 0.08, 0.35, 0.12), Band(1.2), 900.0, 450.0);
    0.22
}

/// A radio's squelch, and two chimes.
fn message(t: &mut Track) -> f32 {
    t.noise(swell(0.0, 0.01, 0.1, 0.35), Band(1.5), 2200.0, 1800.0);
    t.ring(hit(0.05, 0.4, 0.3), 784.0, BELL);
    t.ring(hit(0.15, 0.7, 0.3), 1046.5, BELL);
    t.echo(0.4, 0.15);
    0.28
}

fn click(t: &mut Track) -> f32 {
    t.noise(hit(0.0, 0.015, 0.7), Band(1.2), 3600.0, 2400.0);
    t.ring(hit(0.0, 0.06, 0.4), 560.0, TIMBER);
    t.noise(hit(0.035, 0.015, 0.25), Band(2.0), 2600.0, 2200.0);
    0.22
}

/// Horns play `notes`, one each `beat` over a snare, and then hold `chord` over a drum.
fn call(t: &mut Track, notes: &[u8], beat: f32, chord: &[u8], held: f32) -> f32 {
    let mut start = 0.0;
    for &note in notes {
        t.horn(start, beat * 0.6, note, 0.3);
        t.horn(start, beat * 0.6, note - 12, 0.16);
        t.noise(hit(start, 0.13, 0.25), Band(0.7), 3400.0, 2200.0);
        start += beat;
    }
    for &note in chord {
        t.horn(start, held, note, 0.17);
    }
    t.glide(hit(start, 0.2 + held * 0.6, 0.6), 110.0, 65.0);
    t.noise(hit(start, held * 1.3, 0.16), Band(0.8), 9000.0, 6000.0);
    t.echo(0.9, 0.18);
    0.55
}
