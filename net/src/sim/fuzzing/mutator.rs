//! Changes frames in flight as a script says, and can keep their checksums valid.

use crate::app::MAGIC;
use crate::wire::{FrameKind, checksum};

/// A step opens with the mutation and its target, how many targets to skip, an offset, and a
/// length.
const STEP_HEADING_BYTES: usize = 4;

#[derive(Clone, Copy)]
enum Mutation {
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

const MUTATIONS: [Mutation; 6] = [
    Mutation::Flip,
    Mutation::Splice,
    Mutation::Forge,
    Mutation::Echo,
    Mutation::Noise,
    Mutation::Lose,
];

/// Packets far outnumber the rest, so each sort is counted by itself.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Target {
    Packet,
    Control,
    Link,
    Greeting,
}

const TARGETS: [Target; 4] = [Target::Packet, Target::Control, Target::Link, Target::Greeting];

struct ScriptStep<'a> {
    mutation: Mutation,
    target: Target,
    skip: u8,
    offset: usize,
    bytes: &'a [u8],
}

pub(super) struct FrameMutator<'a> {
    /// The steps still to be taken. Each waits for a frame of its own target kind.
    steps: Vec<ScriptStep<'a>>,
    seen: Vec<Vec<u8>>,
}

impl<'a> FrameMutator<'a> {
    pub fn new(mut script: &'a [u8]) -> Self {
        const MOST_STEPS: usize = 32;
        let steps = std::iter::from_fn(|| {
            let (&[what, skip, offset, length], rest) =
                script.split_first_chunk::<STEP_HEADING_BYTES>()?;
            // Mostly short, or few frames would still make sense.
            let length = if length < 224 { length % 10 } else { 4 * (length - 223) };
            let bytes;
            (bytes, script) = rest.split_at(rest.len().min(length.into()));
            let what = usize::from(what);
            let (mutation, target) =
                (MUTATIONS[what / TARGETS.len() % MUTATIONS.len()], TARGETS[what % TARGETS.len()]);
            Some(ScriptStep { mutation, target, skip, offset: offset.into(), bytes })
        });
        Self { steps: steps.take(MOST_STEPS).collect(), seen: Vec::new() }
    }

    /// What arrives of one write, which must hold whole frames.
    pub fn pass(&mut self, mut written: &[u8]) -> Vec<u8> {
        let mut wire = Vec::new();
        if written.starts_with(MAGIC.as_bytes())
            && let Some(end) = written.iter().position(|&byte| byte == b'\n')
        {
            wire = self.mutate(Target::Greeting, &written[..=end]);
            written = &written[end + 1..];
        }
        for frame in written.split_inclusive(|&byte| byte == 0) {
            wire.extend(match FrameKind::peek(frame) {
                None => frame.to_vec(),
                Some(FrameKind::Packet { .. }) => self.mutate(Target::Packet, frame),
                Some(FrameKind::Control) => self.mutate(Target::Control, frame),
                Some(FrameKind::Link) => self.mutate(Target::Link, frame),
            });
        }
        wire
    }

    fn mutate(&mut self, target: Target, frame: &[u8]) -> Vec<u8> {
        let mut wire = frame.to_vec();
        self.seen.push(wire.clone());
        self.steps.retain_mut(|step| {
            let is_due = step.target == target && step.skip == 0;
            if is_due {
                wire = step.take(&wire, &self.seen);
            }
            step.skip = step.skip.saturating_sub((step.target == target).into());
            !is_due
        });
        wire
    }
}

impl ScriptStep<'_> {
    fn take(&self, frame: &[u8], seen: &[Vec<u8>]) -> Vec<u8> {
        let (offset, bytes) = (self.offset, self.bytes.iter().copied());
        match self.mutation {
            Mutation::Flip => rewritten(frame, |plain| {
                let from = offset % plain.len();
                for (byte, flips) in plain[from..].iter_mut().zip(bytes) {
                    *byte ^= flips;
                }
            }),
            Mutation::Splice => rewritten(frame, |plain| {
                let at = offset % plain.len();
                plain.splice(at..=at, bytes);
            }),
            Mutation::Forge => [&stuffed(self.bytes, checksum(&[self.bytes])), frame].concat(),
            Mutation::Echo => [&seen[seen.len() - 1 - offset % seen.len()], frame].concat(),
            Mutation::Noise => {
                let (before, after) = frame.split_at(offset % (frame.len() + 1));
                [before, self.bytes, after].concat()
            }
            Mutation::Lose => Vec::new(),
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
    (0..MUTATIONS.len() * TARGETS.len()).map(|what| vec![what as u8, 9, 3, 1, 1])
}
