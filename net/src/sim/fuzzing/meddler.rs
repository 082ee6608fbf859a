//! Someone on the wire, who follows a script and can make checksums right.

use crate::app::MAGIC;
use crate::wire::{Kind, checksum};

/// A step opens with the trick and its prey, how many of those to spare, a place, and a length.
const STEP_HEADING_BYTES: usize = 4;

#[derive(Clone, Copy)]
enum Trick {
    /// Flips bits of the frame, and mends its checksum.
    Flip,
    /// Puts the bytes in place of one, so that a number or a list can grow.
    Splice,
    /// Sends a frame of the script's own before it.
    Forge,
    /// Sends an earlier frame again before it.
    Echo,
    /// Adds the bytes as they are, with no care for framing.
    Noise,
    Lose,
}

const TRICKS: [Trick; 6] =
    [Trick::Flip, Trick::Splice, Trick::Forge, Trick::Echo, Trick::Noise, Trick::Lose];

/// Packets far outnumber the rest, so each sort is counted by itself.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Prey {
    Packet,
    Control,
    Link,
    Greeting,
}

const PREY: [Prey; 4] = [Prey::Packet, Prey::Control, Prey::Link, Prey::Greeting];

struct Step<'a> {
    trick: Trick,
    prey: Prey,
    spare: u8,
    place: usize,
    bytes: &'a [u8],
}

pub(super) struct Meddler<'a> {
    /// Those that are still to be taken. Each waits for its own prey.
    steps: Vec<Step<'a>>,
    seen: Vec<Vec<u8>>,
}

impl<'a> Meddler<'a> {
    pub fn new(mut script: &'a [u8]) -> Self {
        const MOST_STEPS: usize = 32;
        let steps = std::iter::from_fn(|| {
            let (&[what, spare, place, length], rest) =
                script.split_first_chunk::<STEP_HEADING_BYTES>()?;
            // Mostly short, or few frames would still make sense.
            let length = if length < 224 { length % 10 } else { 4 * (length - 223) };
            let bytes;
            (bytes, script) = rest.split_at(rest.len().min(length.into()));
            let what = usize::from(what);
            let (trick, prey) = (TRICKS[what / PREY.len() % TRICKS.len()], PREY[what % PREY.len()]);
            Some(Step { trick, prey, spare, place: place.into(), bytes })
        });
        Self { steps: steps.take(MOST_STEPS).collect(), seen: Vec::new() }
    }

    /// What arrives of one write, which must hold whole frames.
    pub fn pass(&mut self, mut written: &[u8]) -> Vec<u8> {
        let mut wire = Vec::new();
        if written.starts_with(MAGIC.as_bytes())
            && let Some(end) = written.iter().position(|&byte| byte == b'\n')
        {
            wire = self.meddle(Prey::Greeting, &written[..=end]);
            written = &written[end + 1..];
        }
        for frame in written.split_inclusive(|&byte| byte == 0) {
            wire.extend(match Kind::peek(frame) {
                None => frame.to_vec(),
                Some(Kind::Packet { .. }) => self.meddle(Prey::Packet, frame),
                Some(Kind::Control) => self.meddle(Prey::Control, frame),
                Some(Kind::Link) => self.meddle(Prey::Link, frame),
            });
        }
        wire
    }

    fn meddle(&mut self, prey: Prey, frame: &[u8]) -> Vec<u8> {
        let mut wire = frame.to_vec();
        self.seen.push(wire.clone());
        self.steps.retain_mut(|step| {
            let is_due = step.prey == prey && step.spare == 0;
            if is_due {
                wire = step.take(&wire, &self.seen);
            }
            step.spare = step.spare.saturating_sub((step.prey == prey).into());
            !is_due
        });
        wire
    }
}

impl Step<'_> {
    fn take(&self, frame: &[u8], seen: &[Vec<u8>]) -> Vec<u8> {
        let (place, bytes) = (self.place, self.bytes.iter().copied());
        match self.trick {
            Trick::Flip => rewritten(frame, |plain| {
                let from = place % plain.len();
                plain[from..].iter_mut().zip(bytes).for_each(|(byte, flips)| *byte ^= flips);
            }),
            Trick::Splice => rewritten(frame, |plain| {
                let at = place % plain.len();
                plain.splice(at..=at, bytes);
            }),
            Trick::Forge => [&stuffed(self.bytes, checksum(&[self.bytes])), frame].concat(),
            Trick::Echo => [&seen[seen.len() - 1 - place % seen.len()], frame].concat(),
            Trick::Noise => {
                let (before, after) = frame.split_at(place % (frame.len() + 1));
                [before, self.bytes, after].concat()
            }
            Trick::Lose => Vec::new(),
        }
    }
}

/// A CRC is linear, so it can be mended without knowing a packet's salt, if the length stays.
fn rewritten(frame: &[u8], change: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let unstuffed = cobs::decode_vec(frame).unwrap_or_default();
    let Some((old @ [_, ..], crc)) = unstuffed.split_last_chunk() else { return frame.to_vec() };
    let mut new = old.to_vec();
    change(&mut new);
    stuffed(&new, u32::from_le_bytes(*crc) ^ checksum(&[old]) ^ checksum(&[&new]))
}

fn stuffed(plain: &[u8], crc: u32) -> Vec<u8> {
    [cobs::encode_vec(&[plain, &crc.to_le_bytes()].concat()), vec![0]].concat()
}

pub(super) fn samples() -> impl Iterator<Item = Vec<u8>> {
    (0..TRICKS.len() * PREY.len()).map(|what| vec![what as u8, 9, 3, 1, 1])
}
