//! Frames: a header byte, a body and a CRC, stuffed with COBS and ended by a zero.
//!
//! A zero occurs nowhere else, so a receiver resynchronises at the next one whatever noise did
//! before it. Nothing is rewritten in flight and the sender is named in the second byte, so a
//! frame can be forwarded while it is still arriving.

use crc::{CRC_32_ISCSI, Crc, Table};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::codec;
use crate::StationId;

/// The longest body: a full packet, resent inside a control message, fits.
pub(crate) const MAX_BODY: usize = 4096;
const CRC_BYTES: usize = 4;
const MAX_STUFFED: usize = cobs::max_encoding_length(1 + MAX_BODY + CRC_BYTES);

/// CRC-32C of `parts`, one after another.
pub(crate) fn checksum(parts: &[&[u8]]) -> u32 {
    static CRC: Crc<u32, Table<16>> = Crc::<u32, Table<16>>::new(&CRC_32_ISCSI);
    let mut digest = CRC.digest();
    for part in parts {
        digest.update(part);
    }
    digest.finalize()
}

/// What the header byte says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FrameKind {
    /// The application's bytes. The last packet of a turn is also the token.
    Packet { from: StationId, last: bool },
    /// A step in re-forming the ring.
    Control,
    /// A message between the two ends of one connection, never forwarded.
    Link,
}

impl FrameKind {
    pub fn to_byte(self) -> u8 {
        match self {
            FrameKind::Packet { from, last } => u8::from(last) << 6 | from.index(),
            FrameKind::Control => 0x80,
            FrameKind::Link => 0xC0,
        }
    }

    /// What a frame that is still arriving says it is, once enough has come to tell.
    pub fn peek(stuffed: &[u8]) -> Option<Self> {
        match *stuffed {
            // COBS writes a leading zero so.
            [1, ..] => Some(Self::from_byte(0)),
            [_, header, ..] => Some(Self::from_byte(header)),
            _ => None,
        }
    }

    fn from_byte(byte: u8) -> Self {
        match byte >> 6 {
            2 => FrameKind::Control,
            3 => FrameKind::Link,
            top => FrameKind::Packet { from: StationId::from_low_bits(byte), last: top == 1 },
        }
    }
}

/// Header, body and CRC, unstuffed. The CRC of a received frame has yet to be checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Frame(Vec<u8>);

impl Frame {
    /// `salt` is covered by the CRC but not sent: the receiver has to know it already.
    pub fn new(kind: FrameKind, salt: &[u8], body: &[u8]) -> Self {
        let header = [kind.to_byte()];
        let crc = checksum(&[salt, &header, body]).to_le_bytes();
        Self([&header, body, &crc].concat())
    }

    pub fn from_message(kind: FrameKind, message: &impl Serialize) -> Self {
        Self::new(kind, &[], &codec::encode(message))
    }

    pub fn kind(&self) -> FrameKind {
        FrameKind::from_byte(self.0[0])
    }

    /// The body, if the frame is whole and was made with this `salt`.
    pub fn body(&self, salt: &[u8]) -> Option<&[u8]> {
        let (covered, crc) = self.0.split_last_chunk::<CRC_BYTES>()?;
        (checksum(&[salt, covered]) == u32::from_le_bytes(*crc)).then_some(&covered[1..])
    }

    pub fn message<T: DeserializeOwned>(&self) -> Option<T> {
        codec::decode(self.body(&[])?)
    }

    pub fn write_to(&self, wire: &mut Vec<u8>) {
        if self.kind() == FrameKind::Control {
            // Recovery follows noise, so end whatever the receiver thinks it is in the middle of.
            wire.push(0);
        }
        let start = wire.len();
        wire.resize(start + cobs::max_encoding_length(self.0.len()), 0);
        let stuffed = cobs::encode(&self.0, &mut wire[start..]);
        wire.truncate(start + stuffed);
        wire.push(0);
    }
}

/// Bytes between two zeros that cannot be a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Damaged;

/// Cuts a stream of bytes into frames.
#[derive(Debug, Default)]
pub(crate) struct Deframer {
    partial: Vec<u8>,
}

impl Deframer {
    /// Takes bytes off the front of `input` up to the end of the next frame, or all of them.
    pub fn next(&mut self, input: &mut &[u8]) -> Option<Result<Frame, Damaged>> {
        while let Some(end) = input.iter().position(|&byte| byte == 0) {
            self.partial.extend_from_slice(&input[..end]);
            *input = &input[end + 1..];
            if !self.partial.is_empty() {
                return Some(self.unstuff());
            }
        }
        self.partial.extend_from_slice(std::mem::take(input));
        (self.partial.len() > MAX_STUFFED).then(|| self.unstuff())
    }

    /// The frame that is arriving, so far.
    pub fn partial(&self) -> &[u8] {
        &self.partial
    }

    fn unstuff(&mut self) -> Result<Frame, Damaged> {
        let mut bytes = std::mem::take(&mut self.partial);
        let length = cobs::decode_in_place(&mut bytes).map_err(|_| Damaged)?;
        bytes.truncate(length);
        let body = length.checked_sub(1 + CRC_BYTES);
        body.filter(|&body| body <= MAX_BODY).map(|_| Frame(bytes)).ok_or(Damaged)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn packet(payload: &[u8]) -> Frame {
        Frame::new(
            FrameKind::Packet { from: StationId::from_low_bits(5), last: true },
            b"salt",
            payload,
        )
    }

    fn on_wire(frames: &[&Frame]) -> Vec<u8> {
        let mut wire = Vec::new();
        for frame in frames {
            frame.write_to(&mut wire);
        }
        wire
    }

    /// The frames that pass their check, fed in one byte at a time.
    fn whole_frames(wire: &[u8]) -> Vec<Frame> {
        let mut deframer = Deframer::default();
        let frames = wire.chunks(1).filter_map(|mut byte| deframer.next(&mut byte)?.ok());
        frames.filter(|frame| frame.body(b"salt").is_some()).collect()
    }

    #[test]
    fn overhead_is_seven_bytes_and_at_most_eight_on_a_slow_wire() {
        for (length, fill) in (0..=336).flat_map(|length| [(length, 0), (length, 0xFF)]) {
            let frame = packet(&vec![fill; length]);
            let wire = on_wire(&[&frame]);
            assert!(wire.len() - length <= if length <= 248 { 7 } else { 8 }, "{length}");
            assert_eq!(whole_frames(&wire), [frame]);
        }
    }

    #[test]
    fn a_lost_added_or_flipped_byte_forges_nothing_and_spoils_two_frames_at_most() {
        let [hit, next, after] = [&b"pose\0shell"[..], b"", b"mine"].map(packet);
        let clean = on_wire(&[&hit, &next, &after]);
        for (at, bit) in (0..on_wire(&[&hit]).len()).flat_map(|at| (0..8).map(move |bit| (at, bit)))
        {
            let [mut lost, mut added, mut flipped] = [(); 3].map(|()| clean.clone());
            lost.remove(at);
            added.insert(at, bit);
            flipped[at] ^= 1 << bit;
            for wire in [lost, added, flipped] {
                let frames = whole_frames(&wire);
                assert!(frames.iter().all(|frame| [&hit, &next, &after].contains(&frame)));
                assert_eq!(frames.last(), Some(&after));
            }
        }
    }

    #[test]
    fn a_frame_without_end_is_refused_and_not_buffered() {
        let mut deframer = Deframer::default();
        assert_eq!(deframer.next(&mut &[1; 2 * MAX_BODY][..]), Some(Err(Damaged)));
        assert_eq!(deframer.partial, []);
    }
}
