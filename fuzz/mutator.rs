//! libFuzzer's own mutations, mixed with those that suit the game's formats.

pub fn mutate(buffer: &mut [u8], length: usize, most: usize, seed: u32) -> usize {
    let mut rng = fastrand::Rng::with_seed(seed.into());
    if rng.bool() {
        return libfuzzer_sys::fuzzer_mutate(buffer, length, most);
    }
    let mut input = buffer[..length].to_vec();
    bolo_core::fuzzing::mutate(&mut input, &mut rng);
    input.truncate(most);
    buffer[..input.len()].copy_from_slice(&input);
    input.len()
}
