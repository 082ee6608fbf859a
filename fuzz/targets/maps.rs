#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    (bolo_core::fuzzing::MAPS.run)(input, bolo_bots::new_pilot);
});
