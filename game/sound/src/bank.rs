//! Every sound, made once and kept.

use std::collections::HashMap;
use std::sync::Arc;

use crate::cue::Clip;
use crate::recipes;

const TAKES: u64 = 3;

pub(crate) type Take = Arc<[f32]>;

#[derive(Clone)]
pub(crate) struct Bank(HashMap<Clip, Vec<Take>>);

impl Bank {
    pub fn new() -> Self {
        let takes = |clip: Clip| {
            let count = if clip.is_tune() { 1 } else { TAKES };
            (0..count).map(|seed| recipes::make(clip, seed).into()).collect()
        };
        Self(Clip::all().map(|clip| (clip, takes(clip))).collect())
    }

    /// Another take than last time, if there is one.
    pub fn next(&mut self, clip: Clip) -> Option<Take> {
        let takes = self.0.get_mut(&clip)?;
        takes.rotate_left(1);
        takes.first().cloned()
    }
}
