#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    (bolo_core::fuzzing::REMOTES.run)(input, bolo_bots::new_pilot);
});

libfuzzer_sys::fuzz_mutator!(|buffer: &mut [u8], length: usize, most: usize, seed: u32| {
    bolo_fuzz::mutate(buffer, length, most, seed)
});
