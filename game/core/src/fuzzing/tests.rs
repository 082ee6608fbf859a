//! A seeded taste of each fuzz target.

use fastrand::Rng;

use super::*;
use crate::scripted_pilot::scripted_pilot;

fn mutated(sample: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = sample.to_vec();
    (0..rng.usize(1..4)).for_each(|_| mutate(&mut bytes, rng));
    bytes
}

fn refuses_some_and_plays_the_rest(target: &Target, cases: usize) {
    let (samples, mut rng) = ((target.samples)(), Rng::with_seed(1));
    for sample in &samples {
        assert_eq!(
            (target.run)(sample, scripted_pilot),
            FuzzOutcome::Accepted,
            "{}: {sample:02x?}",
            target.name
        );
    }
    let inputs = samples.iter().cycle().take(cases).map(|sample| mutated(sample, &mut rng));
    let accepted =
        inputs.filter(|input| (target.run)(input, scripted_pilot) == FuzzOutcome::Accepted).count();
    assert!((cases / 20..cases).contains(&accepted), "{accepted} of {cases} were accepted");
}

#[test]
fn no_opcodes_make_honest_stations_panic_or_differ() {
    refuses_some_and_plays_the_rest(&OPCODES, 150);
}

#[test]
fn any_boot_data_is_refused_or_played_on() {
    refuses_some_and_plays_the_rest(&BOOT, 300);
}

#[test]
fn any_map_is_refused_or_played_on() {
    refuses_some_and_plays_the_rest(&MAPS, 100);
}

#[test]
fn any_recording_is_refused_or_played() {
    refuses_some_and_plays_the_rest(&RECORDINGS, 150);
}

#[test]
fn any_saved_game_is_refused_or_resumed() {
    refuses_some_and_plays_the_rest(&SAVES, 150);
}

#[test]
fn any_stream_between_a_remote_and_its_gateway_is_refused_or_played_on() {
    refuses_some_and_plays_the_rest(&REMOTES, 100);
}
