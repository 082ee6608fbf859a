//! Mixes the sounds that are playing into one endless stereo source, on the device's thread.

use std::f32::consts::FRAC_PI_4;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use fastrand::Rng;
use rodio::{ChannelCount, Sample, SampleRate, Source};

use crate::bank::{Samples, SoundBank};
use crate::cue::{Cue, SoundId};
use crate::synth::SAMPLE_RATE;

pub(crate) const MAX_VOICES: usize = 24;
pub(crate) const CEILING: f32 = 0.89;
/// Frames that are mixed at a time: 3 ms.
const BLOCK: usize = 128;
/// How far sounds are panned. A sound in only one ear is unpleasant in headphones.
const STEREO_WIDTH: f32 = 0.7;
/// The share of the way back to full gain that the limiter goes in a block.
const RELEASE: f32 = 0.015;

/// A message from the window's thread to the mixer.
pub(crate) enum MixerCommand {
    Play(Cue),
    /// Sets the volume, from 0 to 100.
    Volume(u8),
    /// Cuts the battle's sounds short.
    StopBattleSounds,
}

/// One sound that is playing.
struct Voice {
    clip: SoundId,
    samples: Samples,
    /// The position in `samples`.
    position: f64,
    speed: f64,
    gains: [f32; 2],
    loudness: f32,
    /// It fades out in the next block.
    is_ending: bool,
}

impl Voice {
    /// The voice with the lowest priority is dropped when there are too many.
    fn priority(&self) -> f32 {
        let left = 1.0 - self.position as f32 / self.samples.len() as f32;
        if self.clip.is_tune() { 1.0 } else { self.loudness * left * left }
    }

    /// Mixes the next block of this voice into `block`. Returns whether it has more to play.
    fn add_to(&mut self, block: &mut Block) -> bool {
        for (index, frame) in block.iter_mut().enumerate() {
            let at = self.position as usize;
            let Some(&[this, next]) = self.samples.get(at..at + 2) else { return false };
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

/// Mixes the voices, limits their peaks and applies the volume.
pub(crate) struct Mixer {
    bank: SoundBank,
    commands: Receiver<MixerCommand>,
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

impl Mixer {
    pub fn new(bank: SoundBank, commands: Receiver<MixerCommand>) -> Self {
        Self {
            bank,
            commands,
            rng: Rng::with_seed(1),
            voices: Vec::with_capacity(2 * MAX_VOICES),
            volume: 0.0,
            limit: 1.0,
            gain: 0.0,
            ahead: SILENCE,
            block: SILENCE,
            played: 0,
        }
    }

    /// Drops the sounds that were queued while there was no device, which are stale.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn drop_backlog(&mut self) {
        self.take_commands();
        self.voices.clear();
    }

    pub fn voices(&self) -> usize {
        self.voices.iter().filter(|voice| !voice.is_ending).count()
    }

    fn take_commands(&mut self) {
        while let Ok(command) = self.commands.try_recv() {
            match command {
                MixerCommand::Play(cue) => self.start(cue),
                // Loudness goes roughly as the square root of amplitude.
                MixerCommand::Volume(percent) => self.volume = (f32::from(percent) / 100.0).powi(2),
                MixerCommand::StopBattleSounds => {
                    self.voices.iter_mut().for_each(|v| v.is_ending |= v.clip != SoundId::Click);
                }
            }
        }
    }

    fn start(&mut self, Cue { clip, pan }: Cue) {
        let Some(samples) = self.bank.next(clip) else { return };
        let spread = if clip.is_tune() { 0.0 } else { 1.0 };
        let mut varied = |most: f32| 1.0 + spread * most * (self.rng.f32() * 2.0 - 1.0);
        let (speed, level) = (varied(0.06).into(), varied(0.12));
        let (right, left) = ((1.0 + pan * STEREO_WIDTH) * FRAC_PI_4).sin_cos();
        // Every sound peaks early or is a tune.
        let loudness = samples.iter().take(4096).fold(0.0, |most, sample| sample.abs().max(most));
        let gains = [left * level, right * level];
        self.voices.push(Voice {
            clip,
            samples,
            position: 0.0,
            speed,
            gains,
            loudness,
            is_ending: false,
        });
        if self.voices() > MAX_VOICES {
            let playing = self.voices.iter_mut().filter(|voice| !voice.is_ending);
            if let Some(least) = playing.min_by(|a, b| a.priority().total_cmp(&b.priority())) {
                least.is_ending = true;
            }
            self.voices.retain(|voice| !voice.is_ending || voice.position > 0.0);
        }
    }

    fn mix(&mut self) {
        self.take_commands();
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

impl Iterator for Mixer {
    type Item = Sample;

    fn next(&mut self) -> Option<Sample> {
        if self.played == 2 * BLOCK {
            self.mix();
        }
        self.played += 1;
        Some(self.block.as_flattened()[self.played - 1])
    }
}

impl Source for Mixer {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        const { ChannelCount::new(2).unwrap() }
    }

    fn sample_rate(&self) -> SampleRate {
        const { SampleRate::new(SAMPLE_RATE).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
