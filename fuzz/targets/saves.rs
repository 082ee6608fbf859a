#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    (bolo_core::fuzzing::SAVES.run)(input);
});
