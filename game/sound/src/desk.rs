//! Mixes the sounds that are playing into one endless stereo source, on the device's thread.

use std::f32::consts::FRAC_PI_4;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use fastrand::Rng;
use rodio::{ChannelCount, Sample, SampleRate, Source};

use crate::bank::{Bank, Take};
use crate::cue::{Clip, Cue};
use crate::synth::RATE;

pub(crate) const VOICES: usize = 24;
pub(crate) const CEILING: f32 = 0.89;
/// Frames that are mixed at a time: 3 ms.
const BLOCK: usize = 128;
/// How far out the sides are. A sound in only one ear is unpleasant in headphones.
const WIDTH: f32 = 0.7;
/// The share of the way back to full gain that the limiter goes in a block.
const RELEASE: f32 = 0.015;

pub(crate) enum Order {
    Play(Cue),
    /// From 0 to 100.
    Volume(u8),
    /// Cuts the battle's sounds short.
    Hush,
}

struct Voice {
    clip: Clip,
    take: Take,
    /// In samples of the take.
    position: f64,
    speed: f64,
    gains: [f32; 2],
    loudness: f32,
    /// It fades out in the next block.
    is_ending: bool,
}

impl Voice {
    /// How much it would be missed.
    fn worth(&self) -> f32 {
        let left = 1.0 - self.position as f32 / self.take.len() as f32;
        if self.clip.is_tune() { 1.0 } else { self.loudness * left * left }
    }

    /// Whether there is more to come.
    fn add_to(&mut self, block: &mut Block) -> bool {
        for (index, frame) in block.iter_mut().enumerate() {
            let at = self.position as usize;
            let Some(&[this, next]) = self.take.get(at..at + 2) else { return false };
            let fade = if self.is_ending { 1.0 - index as f32 / BLOCK as f32 } else { 1.0 };
            let sample = fade * (this + (next - this) * (self.position - at as f64) as f32);
            *frame = [frame[0] + sample * self.gains[0], frame[1] + sample * self.gains[1]];
            self.position += self.speed;
        }
        !self.is_ending
    }
}

type Block = [[f32; 2]; BLOCK];
const SILENCE: Block = [[0.0; 2]; BLOCK];

pub(crate) struct Desk {
    bank: Bank,
    orders: Receiver<Order>,
    rng: Rng,
    voices: Vec<Voice>,
    volume: f32,
    limit: f32,
    /// The limit times the volume, as the last block ended.
    gain: f32,
    /// Mixed a block early, so that the limiter sees a peak coming.
    ahead: Block,
    block: Block,
    played: usize,
}

impl Desk {
    pub fn new(bank: Bank, orders: Receiver<Order>) -> Self {
        Self {
            bank,
            orders,
            rng: Rng::with_seed(1),
            voices: Vec::with_capacity(2 * VOICES),
            volume: 0.0,
            limit: 1.0,
            gain: 0.0,
            ahead: SILENCE,
            block: SILENCE,
            played: 0,
        }
    }

    /// Forgets the sounds that were ordered while the device opened: they are stale.
    pub fn catch_up(&mut self) {
        self.take_orders();
        self.voices.clear();
    }

    pub fn voices(&self) -> usize {
        self.voices.iter().filter(|voice| !voice.is_ending).count()
    }

    fn take_orders(&mut self) {
        while let Ok(order) = self.orders.try_recv() {
            match order {
                Order::Play(cue) => self.start(cue),
                // Loudness goes roughly as the square root of amplitude.
                Order::Volume(percent) => self.volume = (f32::from(percent) / 100.0).powi(2),
                Order::Hush => {
                    self.voices.iter_mut().for_each(|v| v.is_ending |= v.clip != Clip::Click);
                }
            }
        }
    }

    fn start(&mut self, Cue { clip, pan }: Cue) {
        let Some(take) = self.bank.next(clip) else { return };
        let spread = if clip.is_tune() { 0.0 } else { 1.0 };
        let mut varied = |most: f32| 1.0 + spread * most * (self.rng.f32() * 2.0 - 1.0);
        let (speed, level) = (varied(0.06).into(), varied(0.12));
        let (right, left) = ((1.0 + pan * WIDTH) * FRAC_PI_4).sin_cos();
        // Every sound peaks early or is a tune.
        let loudness = take.iter().take(4096).fold(0.0, |most, sample| sample.abs().max(most));
        let gains = [left * level, right * level];
        self.voices.push(Voice {
            clip,
            take,
            position: 0.0,
            speed,
            gains,
            loudness,
            is_ending: false,
        });
        if self.voices() > VOICES {
            let playing = self.voices.iter_mut().filter(|voice| !voice.is_ending);
            if let Some(least) = playing.min_by(|a, b| a.worth().total_cmp(&b.worth())) {
                least.is_ending = true;
            }
            self.voices.retain(|voice| !voice.is_ending || voice.position > 0.0);
        }
    }

    fn mix(&mut self) {
        self.take_orders();
        self.block = std::mem::replace(&mut self.ahead, SILENCE);
        self.voices.retain_mut(|voice| voice.add_to(&mut self.ahead));
        let samples = self.block.as_flattened().iter().chain(self.ahead.as_flattened());
        let peak = samples.fold(CEILING, |most, sample| sample.abs().max(most));
        self.limit = (self.limit + (1.0 - self.limit) * RELEASE).min(CEILING / peak);
        let (from, to) = (self.gain, self.limit * self.volume);
        for (index, frame) in self.block.iter_mut().enumerate() {
            let gain = from + (to - from) * index as f32 / BLOCK as f32;
            *frame = [frame[0] * gain, frame[1] * gain];
        }
        (self.gain, self.played) = (to, 0);
    }
}

impl Iterator for Desk {
    type Item = Sample;

    fn next(&mut self) -> Option<Sample> {
        if self.played == 2 * BLOCK {
            self.mix();
        }
        self.played += 1;
        Some(self.block.as_flattened()[self.played - 1])
    }
}

impl Source for Desk {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        const { ChannelCount::new(2).unwrap() }
    }

    fn sample_rate(&self) -> SampleRate {
        const { SampleRate::new(RATE).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
