//! The sounds that the game can play.

use bolo_core::scene::{Loudness, Sound, SoundKind};

/// Identifies one sound effect or tune.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum SoundId {
    Battle(SoundKind, Loudness),
    Click,
    BaseTaken,
    BaseLost,
    Victory,
    Defeat,
    Draw,
}

impl SoundId {
    pub fn all() -> impl Iterator<Item = Self> {
        use {Loudness::*, SoundKind::*};
        let placed = [Gun, TankHit, TreeHit, StructureHit, Blast, LargeBlast, Sinking];
        let placed = placed.into_iter().chain([Harvesting, Building, BuilderKilled]);
        let others = [(Gun, Own), (TankHit, Own), (MineLaid, Near), (Bubbles, Own), (Message, Own)];
        (placed.flat_map(|kind| [(kind, Near), (kind, Far)]).chain(others))
            .map(|(kind, earshot)| Self::Battle(kind, earshot))
            .chain([Self::Click, Self::BaseTaken, Self::BaseLost])
            .chain([Self::Victory, Self::Defeat, Self::Draw])
    }

    /// A tune is the same each time. Other clips vary, so that repeats are less tiring.
    pub fn is_tune(self) -> bool {
        matches!(self, Self::Battle(SoundKind::Message, _))
            || !matches!(self, Self::Battle(..) | Self::Click)
    }
}

/// A clip, and where it comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Cue {
    pub clip: SoundId,
    /// From -1 for due west to 1 for due east.
    pub pan: f32,
}

impl From<SoundId> for Cue {
    fn from(clip: SoundId) -> Self {
        Self { clip, pan: 0.0 }
    }
}

impl From<&Sound> for Cue {
    fn from(sound: &Sound) -> Self {
        let east = if sound.earshot == Loudness::Own { 0.0 } else { sound.direction.unit().0 };
        Self { clip: SoundId::Battle(sound.kind, sound.earshot), pan: east as f32 }
    }
}
