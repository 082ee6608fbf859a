//! What comes out of rodio's mixer, with no device.

use std::sync::LazyLock;

use bolo_core::scene::Loudness::{Far, Near, Own};
use bolo_core::scene::SoundKind::{Gun, LargeBlast};
use rodio::Source;

use crate::Speaker;
use crate::bank::SoundBank;
use crate::cue::{Cue, SoundId};
use crate::mixer::{CEILING, MAX_VOICES, Mixer};
use crate::synth::SAMPLE_RATE;

static BANK: LazyLock<SoundBank> = LazyLock::new(SoundBank::new);
const SHOT: SoundId = SoundId::Battle(Gun, Near);

fn mixer_pair() -> (Speaker, Mixer) {
    let mut mixer = None;
    let speaker = Speaker::with(|commands, _| {
        mixer = Some(Mixer::new(BANK.clone(), commands));
        None
    });
    (speaker, mixer.unwrap())
}

fn output_pair() -> (Speaker, impl Source) {
    let (speaker, mixer) = mixer_pair();
    let (input, output) = rodio::mixer::mixer(mixer.channels(), mixer.sample_rate());
    input.add(mixer);
    (speaker, output)
}

fn record(source: &mut impl Source, seconds: f32) -> Vec<f32> {
    source.take(2 * (seconds * SAMPLE_RATE as f32) as usize).collect()
}

fn alone(cue: impl Into<Cue>, volume: u8) -> Vec<f32> {
    let (mut speaker, mut output) = output_pair();
    speaker.play([cue.into()], volume);
    record(&mut output, 4.0)
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |most, sample| sample.abs().max(most))
}

fn energy<'a>(samples: impl IntoIterator<Item = &'a f32>) -> f32 {
    samples.into_iter().map(|sample| sample * sample).sum()
}

/// The energy of the changes, against that of the whole: high notes change faster.
fn brightness(samples: &[f32]) -> f32 {
    samples.windows(3).map(|three| (three[2] - three[0]).powi(2)).sum::<f32>() / energy(samples)
}

#[test]
fn every_clip_is_audible_and_ends() {
    for clip in SoundId::all() {
        let samples = alone(clip, 100);
        assert!(samples.iter().all(|sample| sample.is_finite()), "{clip:?}");
        assert!((0.04..CEILING).contains(&peak(&samples)), "{clip:?}: {}", peak(&samples));
        assert_eq!(peak(&samples[samples.len() - 100..]), 0.0, "{clip:?}");
    }
}

#[test]
fn far_is_quiet_and_muffled_and_own_is_loudest() {
    for clip in SoundId::all() {
        let SoundId::Battle(kind, Far) = clip else { continue };
        let [near, far] = [Near, Far].map(|earshot| alone(SoundId::Battle(kind, earshot), 100));
        assert!(energy(&far) < energy(&near) / 3.0, "{kind:?}");
        assert!(brightness(&far) < brightness(&near) / 2.0, "{kind:?}");
    }
    assert!(energy(&alone(SoundId::Battle(Gun, Own), 100)) > 2.0 * energy(&alone(SHOT, 100)));
}

#[test]
fn a_sound_is_louder_on_its_own_side() {
    let [west, north, east] = [-1.0, 0.0, 1.0].map(|pan| {
        let samples = alone(Cue { clip: SHOT, pan }, 100);
        energy(samples.iter().skip(1).step_by(2)) / energy(samples.iter().step_by(2))
    });
    assert!(west < 0.1 && (north - 1.0).abs() < 0.01 && east > 10.0, "{west} {north} {east}");
}

#[test]
fn half_volume_is_12_decibels_down_and_none_is_silent() {
    let [none, half, full, beyond] = [0, 50, 100, 255].map(|volume| peak(&alone(SHOT, volume)));
    assert_eq!((none, half * 4.0, beyond), (0.0, full, full));
}

#[test]
fn muting_or_a_new_game_silences_what_is_playing() {
    let stops: [fn(&mut Speaker); 2] = [|speaker| speaker.play([], 0), Speaker::reset];
    for stop in stops {
        let (mut speaker, mut output) = output_pair();
        speaker.play([SoundId::Victory.into()], 100);
        assert!(peak(&record(&mut output, 0.2)) > 0.05);
        stop(&mut speaker);
        record(&mut output, 0.02);
        assert_eq!(peak(&record(&mut output, 0.2)), 0.0);
    }
}

#[test]
fn no_two_shots_are_alike() {
    let (mut speaker, mut output) = output_pair();
    let mut energies: Vec<_> = (0..8)
        .map(|_| {
            speaker.play([SHOT.into()], 100);
            (energy(&record(&mut output, 1.5)) * 100.0) as u32
        })
        .collect();
    energies.sort_unstable();
    assert!(energies.windows(2).all(|pair| pair[0] < pair[1]), "{energies:?}");
}

#[test]
fn sixteen_tanks_blowing_up_over_and_over_neither_clip_nor_pile_up_voices() {
    let (mut speaker, mut mixer) = mixer_pair();
    let mut loudest = 0.0_f32;
    for _ in 0..12 {
        let clips = [SHOT, SoundId::Battle(LargeBlast, Near)].repeat(16);
        speaker.play(clips.into_iter().map(|clip| Cue { clip, pan: 1.0 }), 100);
        loudest = loudest.max(peak(&record(&mut mixer, 0.26)));
        assert_eq!(mixer.voices(), MAX_VOICES);
    }
    assert!((0.8..CEILING + 0.001).contains(&loudest), "{loudest}");
}

#[test]
fn what_was_ordered_while_the_device_opened_is_dropped_but_the_volume_is_kept() {
    let (mut speaker, mut mixer) = mixer_pair();
    speaker.play(vec![SHOT.into(); 1000], 100);
    mixer.drop_backlog();
    assert_eq!(peak(&record(&mut mixer, 0.1)), 0.0);
    speaker.click(100);
    assert!(peak(&record(&mut mixer, 0.1)) > 0.05);
}

#[test]
#[ignore = "writes a file to listen to"]
fn audition() {
    let Some(path) = std::env::var_os("BOLO_AUDITION") else { return };
    let mut samples = Vec::new();
    for clip in SoundId::all() {
        println!("{:5.1} s  {clip:?}", samples.len() as f32 / 2.0 / SAMPLE_RATE as f32);
        let sound = alone(clip, 100);
        let frames = sound.iter().rposition(|sample| sample.abs() > 0.001).unwrap() / 2;
        samples.extend(&sound[..2 * frames]);
        samples.extend([0.0_f32; SAMPLE_RATE as usize / 5]);
    }
    std::fs::write(path, samples.iter().flat_map(|s| s.to_le_bytes()).collect::<Vec<_>>()).unwrap();
}
