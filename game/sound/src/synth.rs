//! The few instruments that every sound is layered from. Times are seconds, pitches hertz.

use std::f32::consts::{PI, TAU};

use fastrand::Rng;

pub(crate) const SAMPLE_RATE: u32 = 44_100;
const STEP: f32 = 1.0 / SAMPLE_RATE as f32;

/// When a layer starts, how long it takes to swell, how long to die away, and how loud it is.
#[derive(Clone, Copy)]
pub(crate) struct Envelope {
    start: f32,
    attack: f32,
    decay: f32,
    level: f32,
}

/// A layer that strikes at once.
pub(crate) fn hit(start: f32, decay: f32, level: f32) -> Envelope {
    swell(start, 0.001, decay, level)
}

pub(crate) fn swell(start: f32, attack: f32, decay: f32, level: f32) -> Envelope {
    Envelope { start, attack, decay, level }
}

#[derive(Clone, Copy)]
pub(crate) enum FilterKind {
    Low,
    /// The larger the number, the narrower the band.
    Band(f32),
}

/// A state-variable filter, which stays stable while its cutoff moves.
#[derive(Default)]
struct Filter([f32; 2]);

impl Filter {
    fn next(&mut self, input: f32, pass: FilterKind, cutoff: f32) -> f32 {
        let damping = if let FilterKind::Band(narrowness) = pass { 1.0 / narrowness } else { 1.3 };
        let (gain, [first, second]) = (PI * cutoff * STEP, self.0);
        let band = (first + gain * (input - second)) / (1.0 + gain * (gain + damping));
        let low = second + gain * band;
        self.0 = [2.0 * band - first, 2.0 * low - second];
        if matches!(pass, FilterKind::Low) { low } else { band * damping.sqrt() }
    }
}

/// One mono sound in the making. It grows to fit its layers.
pub(crate) struct Track {
    samples: Vec<f32>,
    rng: Rng,
}

impl Track {
    pub fn new(seed: u64) -> Self {
        Self { samples: Vec::new(), rng: Rng::with_seed(seed) }
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.rng.f32()
    }

    /// Filtered noise, whose cutoff glides as it dies: air, fire, spray and rubble.
    pub fn noise(&mut self, envelope: Envelope, pass: FilterKind, from: f32, to: f32) {
        let (mut rng, mut filter) = (self.rng.fork(), Filter::default());
        // A low cutoff lets less through.
        let boost = (4000.0 / from.max(to)).sqrt();
        self.layer(envelope, |left| {
            boost * filter.next(rng.f32() * 2.0 - 1.0, pass, to + (from - to) * left)
        });
    }

    /// A sine that glides as it dies: the body of a thump, or a bubble.
    pub fn glide(&mut self, envelope: Envelope, from: f32, to: f32) {
        let (mut phase, detune) = (0.0_f32, self.between(0.94, 1.06));
        self.layer(envelope, |left| {
            phase += (to + (from - to) * left * left) * detune * STEP;
            (phase * TAU).sin()
        });
    }

    /// Something struck, which rings at these multiples of `pitch`. The high ones die first.
    pub fn ring(&mut self, envelope: Envelope, pitch: f32, modes: &[f32]) {
        for &mode in modes {
            let (decay, level) = (envelope.decay / mode.sqrt(), envelope.level / mode.sqrt());
            let mut phase = 0.0_f32;
            self.layer(Envelope { decay, level, ..envelope }, |_| {
                phase += pitch * mode * STEP;
                (phase * TAU).sin()
            });
        }
    }

    /// `count` ticks of noise round `pitch`, thinning out over the decay: debris and splinters.
    pub fn crackle(&mut self, envelope: Envelope, count: u8, pitch: f32) {
        for _ in 0..count {
            let late = self.rng.f32().powi(2);
            let level = envelope.level * (1.0 - 0.85 * late) * self.between(0.4, 1.0);
            let tick = hit(envelope.start + envelope.decay * late, self.between(0.01, 0.05), level);
            let pitch = pitch * self.between(0.5, 1.7);
            self.noise(tick, FilterKind::Band(3.0), pitch, pitch * 0.8);
        }
    }

    /// `count` bubbles round `pitch`, each rising as it bursts.
    pub fn bubbles(&mut self, envelope: Envelope, count: u8, pitch: f32) {
        for bubble in 0..count {
            let late = (f32::from(bubble) + self.rng.f32()) / f32::from(count);
            let (start, level) = (envelope.start + envelope.decay * late, envelope.level);
            let pitch = pitch * self.between(0.55, 1.6);
            self.glide(swell(start, 0.004, 0.1, level * (1.0 - 0.6 * late)), pitch, pitch * 1.7);
        }
    }

    /// A horn: two saws a little apart, which brighten as they swell. `note` is a MIDI number.
    pub fn horn(&mut self, start: f32, length: f32, note: u8, level: f32) {
        const RELEASE: f32 = 0.14;
        let pitch = 440.0 * ((f32::from(note) - 69.0) / 12.0).exp2();
        let (mut phases, mut filter) = ([0.0_f32, 0.3], Filter::default());
        for (index, sample) in self.span(start, length + RELEASE).iter_mut().enumerate() {
            let time = index as f32 * STEP;
            let breath = (time / 0.03).min((length + RELEASE - time) / RELEASE).min(1.0);
            let bend = 1.0 + 0.006 * time.min(0.6) * (time * 5.5 * TAU).sin();
            let mut saws = 0.0;
            for (phase, detune) in phases.iter_mut().zip([0.998, 1.002]) {
                let step = pitch * detune * bend * STEP;
                *phase = (*phase + step).fract();
                saws += saw(*phase, step);
            }
            let cutoff = pitch * (1.0 + 4.5 * breath / (1.0 + time));
            *sample += level * breath * filter.next(saws, FilterKind::Low, cutoff);
        }
    }

    /// Overdrives the whole, which gives a low thump overtones that small speakers can play.
    pub fn drive(&mut self, gain: f32) {
        for sample in &mut self.samples {
            *sample = *sample * gain / (1.0 + (*sample * gain).abs());
        }
    }

    pub fn muffle(&mut self, cutoff: f32) {
        let mut filter = Filter::default();
        self.samples.iter_mut().for_each(|s| *s = filter.next(*s, FilterKind::Low, cutoff));
    }

    /// Dull echoes that die away over `length`.
    pub fn echo(&mut self, length: f32, level: f32) {
        let dry = self.samples.clone();
        self.samples.resize(dry.len() + count(length * 0.7), 0.0);
        for delay in [0.0371, 0.0533, 0.0719, 0.0977, 0.1313] {
            let (mut line, mut dull) = (vec![0.0; count(delay)], 0.0);
            let feedback = 0.001_f32.powf(delay / length);
            for (index, at) in (0..self.samples.len()).zip((0..line.len()).cycle()) {
                dull += (line[at] - dull) * 0.3;
                line[at] = (dry.get(index).unwrap_or(&0.0) + dull) * feedback;
                self.samples[index] += dull * level;
            }
        }
    }

    /// The samples, the largest of them `peak`, with no offset and no click at the end.
    pub fn finish(mut self, peak: f32) -> Vec<f32> {
        let (mut offset, length) = (0.0, self.samples.len());
        for (index, sample) in self.samples.iter_mut().enumerate() {
            offset += (*sample - offset) * 25.0 * TAU * STEP;
            *sample = (*sample - offset) * ((length - index) as f32 * STEP / 0.02).min(1.0);
        }
        let largest = self.samples.iter().fold(f32::EPSILON, |most, s| most.max(s.abs()));
        self.samples.iter().map(|sample| sample * peak / largest).collect()
    }

    /// Adds `wave`, which is told how much of its glide is left, from 1 to 0.
    fn layer(&mut self, envelope: Envelope, mut wave: impl FnMut(f32) -> f32) {
        let Envelope { start, attack, decay, level } = envelope;
        // Down by 48 dB at the end.
        let (fall, mut left) = ((-2.75 * STEP / decay).exp(), 1.0_f32);
        for (index, sample) in self.span(start, attack + decay).iter_mut().enumerate() {
            let risen = index as f32 * STEP / attack;
            if risen >= 1.0 {
                left *= fall;
            }
            *sample += level * risen.min(1.0) * left * left * wave(left);
        }
    }

    fn span(&mut self, start: f32, length: f32) -> &mut [f32] {
        let (start, end) = (count(start), count(start + length));
        self.samples.resize(end.max(self.samples.len()), 0.0);
        &mut self.samples[start..end]
    }
}

fn count(seconds: f32) -> usize {
    (seconds * SAMPLE_RATE as f32) as usize
}

/// A sawtooth with its jump rounded over two samples, so that it does not alias.
fn saw(phase: f32, step: f32) -> f32 {
    let near = |distance: f32| (1.0 - distance / step).max(0.0).powi(2);
    2.0 * phase - 1.0 + near(phase) - near(1.0 - phase)
}
