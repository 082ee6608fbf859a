//! Every sound, made once and kept.

use std::collections::HashMap;
use std::sync::Arc;

use crate::cue::SoundId;
use crate::recipes;

const VARIANTS: u64 = 3;

pub(crate) type Samples = Arc<[f32]>;

/// The synthesised variants of every clip.
#[derive(Clone)]
pub(crate) struct SoundBank(HashMap<SoundId, Vec<Samples>>);

impl SoundBank {
    pub fn new() -> Self {
        let variants = |clip: SoundId| {
            let count = if clip.is_tune() { 1 } else { VARIANTS };
            (0..count).map(|seed| recipes::make(clip, seed).into()).collect()
        };
        Self(SoundId::all().map(|clip| (clip, variants(clip))).collect())
    }

    /// The clip's next variant, in rotation.
    pub fn next(&mut self, clip: SoundId) -> Option<Samples> {
        let variants = self.0.get_mut(&clip)?;
        variants.rotate_left(1);
        variants.first().cloned()
    }
}
