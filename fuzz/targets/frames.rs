#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    ringnet::sim::fuzzing::run(input);
});
