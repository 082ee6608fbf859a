//! Changes that suit our formats, and that a fuzzer which thinks in bytes would seldom make.

use fastrand::Rng;

/// Makes one small change.
pub fn mutate(bytes: &mut Vec<u8>, rng: &mut Rng) {
    let Some(at) = rng.choice(0..bytes.len()) else { return };
    match rng.u8(..8) {
        0 => bytes.insert(at, rng.u8(..)),
        1 | 2 => drop(bytes.splice(at..=at, large_number(rng))),
        3 => {
            let end = bytes.len().min(at + rng.usize(1..24));
            slip_by_a_bit(&mut bytes[at..end], rng.bool());
        }
        _ => bytes[at] ^= 1 << rng.u8(..8),
    }
}

/// As boot data has them: at or near the top of a type.
fn large_number(rng: &mut Rng) -> Vec<u8> {
    let top = u64::MAX >> rng.choice([0, 1, 32, 48, 57]).unwrap_or_default();
    crate::wire::binary::to_bytes(&(top - rng.u64(..2)))
}

/// Opcodes are packed bit to bit, so a field that grows moves all that follows.
fn slip_by_a_bit(bytes: &mut [u8], mut carry: bool) {
    for byte in bytes {
        (*byte, carry) = (u8::from(carry) << 7 | *byte >> 1, *byte & 1 == 1);
    }
}
