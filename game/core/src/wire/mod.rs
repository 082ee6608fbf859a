//! What goes in a packet: opcodes, packed bit to bit. docs/internals/opcodes.md lists them.

pub(crate) mod binary;
mod bits;
mod fields;
mod opcode;
mod script;

pub(crate) use bits::{Malformed, Packed, Reader, Writer, packed_enum};
pub(crate) use fields::*;
pub use fields::{BootStage, Route};
pub(crate) use opcode::{Opcode, Secret};
pub(crate) use script::*;

/// A turn must have room for this much, which is the busiest row that a map can have.
pub(crate) const LEAST_ROOM_BYTES: usize = 336;
/// No intent or chore becomes more than this, even a death that drops every pillbox.
pub(crate) const MOST_BYTES_AN_INTENT: usize = 96;

/// Every opcode in `payload`, or none if any is malformed.
pub(crate) fn decode(payload: &[u8]) -> Result<Vec<Opcode>, Malformed> {
    let mut reader = Reader::new(payload);
    let mut opcodes = Vec::new();
    while !reader.is_at_padding() {
        opcodes.push(Opcode::unpack(&mut reader)?);
    }
    Ok(opcodes)
}

pub(crate) fn encode<'a>(opcodes: impl IntoIterator<Item = &'a Opcode>) -> Vec<u8> {
    let mut writer = Writer::default();
    for opcode in opcodes {
        opcode.pack(&mut writer);
    }
    writer.finish()
}

pub(crate) fn pack(value: &impl Packed) -> Vec<u8> {
    let mut writer = Writer::default();
    value.pack(&mut writer);
    writer.finish()
}

pub(crate) fn unpack<T: Packed>(bytes: &[u8]) -> Result<T, Malformed> {
    T::unpack(&mut Reader::new(bytes))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ids::SeatId;
    use crate::terrain::{Cell, Row, Terrain};

    #[test]
    fn a_clock_a_step_and_a_pose_fit_in_ten_bytes() {
        let seat = SeatId::default();
        let packet = [
            Opcode::Clock { advance: Millis(100) },
            Opcode::Enter { seat, step: SquareStep::Beside { direction: Bits(3) } },
            Opcode::Pose { seat, pose: Pose::default() },
        ];
        let payload = encode(&packet);
        assert_eq!(payload.len(), 10);
        assert_eq!(decode(&payload).unwrap(), packet);
    }

    #[test]
    fn the_busiest_row_fits_in_the_smallest_turn() {
        let ground = [Terrain::Grass, Terrain::Swamp];
        let cells = std::array::from_fn(|x| Cell::new(ground[x % 2]).with_mine(true).with_hits(3));
        let row = [Opcode::Row { y: 9, row: Box::new(Row::new(cells)) }];
        let payload = encode(&row);
        assert!(payload.len() + 8 <= crate::wire::LEAST_ROOM_BYTES, "{}", payload.len());
        assert_eq!(decode(&payload).unwrap(), row);
    }

    #[test]
    fn noise_is_refused_or_reads_as_opcodes_that_survive_another_trip() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut read = 0;
        for _ in 0..50_000 {
            let noise: Vec<u8> = (0..rng.usize(1..14)).map(|_| rng.u8(..)).collect();
            if let Ok(opcodes) = decode(&noise) {
                assert_eq!(decode(&encode(&opcodes)).unwrap(), opcodes);
                read += 1;
            }
        }
        assert!(read > 500, "only {read} were read");
    }
}
