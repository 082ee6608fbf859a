//! Forwarding a packet before its checksum is known.
//!
//! All of it but the closing zero may be forwarded early. That zero is sent only when the station
//! has checked the packet and forwarded it itself, so no station accepts what the one before it has
//! not.

/// A byte too many, so that what was forwarded early fails its check, and then the end of the
/// frame.
const ABORT_FRAME: [u8; 2] = [0xFF, 0];

/// The outgoing bytes, including those of a frame that is still arriving.
#[derive(Default)]
pub(super) struct Relay {
    output: Vec<u8>,
    /// The start of a frame that has been sent on, and that the station has yet to see.
    ahead: Vec<u8>,
}

impl Relay {
    /// Sends on what is new in `so_far`, the frame that is arriving.
    pub fn forward_early(&mut self, so_far: &[u8]) {
        let new = so_far.get(self.ahead.len()..).unwrap_or_default();
        self.output.extend(new);
        self.ahead.extend(new);
    }

    /// Sends whole frames, less any of the first that was forwarded early.
    pub fn send(&mut self, frames: &[u8]) {
        match frames.strip_prefix(self.ahead.as_slice()) {
            Some(rest) => {
                self.ahead.clear();
                self.output.extend(rest);
            }
            None if frames.is_empty() => {}
            None => {
                self.abandon();
                self.output.extend(frames);
            }
        }
    }

    /// Makes the frame that was forwarded early fail its check.
    pub fn abandon(&mut self) {
        if !std::mem::take(&mut self.ahead).is_empty() {
            self.output.extend(ABORT_FRAME);
        }
    }

    /// Sends an empty frame, as a sign of life. It also ends a frame whose own zero was lost.
    pub fn send_keepalive(&mut self) {
        if self.is_between_frames() && self.output.is_empty() {
            self.output.push(0);
        }
    }

    pub fn is_between_frames(&self) -> bool {
        self.ahead.is_empty()
    }

    pub fn take(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.output)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::StationId;
    use crate::wire::{Deframer, Frame, FrameKind};

    fn packet(payload: &[u8]) -> Vec<u8> {
        let mut wire = Vec::new();
        let kind = FrameKind::Packet { from: StationId::from_low_bits(2), last: true };
        Frame::new(kind, &[], payload).write_to(&mut wire);
        wire
    }

    fn bodies(mut wire: &[u8]) -> Vec<Vec<u8>> {
        let mut deframer = Deframer::default();
        let frames = std::iter::from_fn(|| deframer.next(&mut wire));
        frames.filter_map(|frame| Some(frame.ok()?.body(&[])?.to_vec())).collect()
    }

    #[test]
    fn what_ran_ahead_is_sent_once_if_the_station_forwards_it_and_is_void_if_not() {
        let (theirs, own) = (packet(b"the\0irs"), packet(b"own"));
        for ahead in 0..theirs.len() {
            let mut relay = Relay::default();
            for arrived in 0..=ahead {
                relay.forward_early(&theirs[..arrived]);
            }
            relay.send(&[theirs.clone(), own.clone()].concat());
            assert_eq!(relay.take(), [theirs.clone(), own.clone()].concat());

            relay.forward_early(&theirs[..ahead]);
            relay.send(&own);
            assert_eq!(bodies(&relay.take()), [b"own"]);
        }
    }
}
