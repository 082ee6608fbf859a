//! Finds what is new in each scene.

use bolo_core::allegiance::Allegiance;
use bolo_core::scene::{Phase, Scene};

use crate::cue::{Cue, SoundId};

/// Compares each scene with the last, to find the sounds to start.
#[derive(Default)]
pub(crate) struct SceneTracker {
    /// The last scene's sounds. The highest serial would not do, since serials restart after a
    /// rejoin.
    played_sounds: Vec<(u64, SoundId)>,
    /// Whose each base was in the last scene, if the game was on.
    bases: Option<Vec<Allegiance>>,
}

impl SceneTracker {
    pub fn new_cues(&mut self, scene: &Scene) -> Vec<Cue> {
        let mut cues = self.unplayed(scene.sounds.iter().map(|sound| (sound.serial, sound.into())));
        cues.extend(self.fanfare(scene).map(Cue::from));
        cues
    }

    fn unplayed(&mut self, sounds: impl Iterator<Item = (u64, Cue)>) -> Vec<Cue> {
        // One that crosses from near to far is still the same sound.
        let is_same = |one: SoundId, other: SoundId| match (one, other) {
            (SoundId::Battle(one, _), SoundId::Battle(other, _)) => one == other,
            _ => one == other,
        };
        let (before, mut cues) = (std::mem::take(&mut self.played_sounds), Vec::new());
        for (serial, cue) in sounds {
            if !before.iter().any(|&(old, clip)| old == serial && is_same(clip, cue.clip)) {
                cues.push(cue);
            }
            self.played_sounds.push((serial, cue.clip));
        }
        cues
    }

    fn fanfare(&mut self, scene: &Scene) -> Option<SoundId> {
        let bases = || scene.bases.iter().map(|base| base.allegiance);
        let is_on = matches!(scene.phase, Phase::Playing { .. });
        let before = std::mem::replace(&mut self.bases, is_on.then(|| bases().collect()))?;
        let changes = || before.iter().copied().zip(bases()).filter(|(was, is)| was != is);
        match &scene.phase {
            Phase::Over { winners } if winners.is_empty() => Some(SoundId::Draw),
            Phase::Over { winners } => {
                let me =
                    scene.players.iter().find(|player| player.allegiance == Allegiance::Own)?;
                Some(if winners.contains(&me.name) { SoundId::Victory } else { SoundId::Defeat })
            }
            _ if !is_on => None,
            _ if changes().any(|(_, is)| is == Allegiance::Own) => Some(SoundId::BaseTaken),
            _ => changes()
                .any(|change| change == (Allegiance::Own, Allegiance::Enemy))
                .then_some(SoundId::BaseLost),
        }
    }
}

#[cfg(test)]
mod tests {
    use bolo_core::scene::{Loudness, SoundKind};

    use super::*;

    #[test]
    fn a_sound_is_heard_once_even_when_serials_start_again() {
        let mut tracker = SceneTracker::default();
        let mut count = |serials: &[u64], earshot| {
            let shot = Cue::from(SoundId::Battle(SoundKind::Gun, earshot));
            tracker.unplayed(serials.iter().map(|&serial| (serial, shot))).len()
        };
        assert_eq!(count(&[70, 71], Loudness::Near), 2);
        assert_eq!(count(&[70, 71], Loudness::Far), 0);
        assert_eq!(count(&[71, 72], Loudness::Far), 1);
        assert_eq!(count(&[1], Loudness::Near), 1);
    }

    #[test]
    fn fanfares_mark_changes_and_not_what_was_so_on_arrival() {
        use Allegiance::*;
        let (mut tracker, mut scene) = (SceneTracker::default(), Scene::default());
        scene.bases.push(Default::default());
        scene.players.push(Default::default());
        (scene.players[0].name, scene.players[0].allegiance) = ("Ada".into(), Own);
        let on = Phase::Playing { left: None };
        let won_by = |name: &str| Phase::Over { winners: vec![name.into()] };
        for (phase, base, expected) in [
            (won_by("Ada"), Neutral, None),
            (on.clone(), Own, None),
            (on.clone(), Enemy, Some(SoundId::BaseLost)),
            (on.clone(), Ally, None),
            (on.clone(), Own, Some(SoundId::BaseTaken)),
            (on.clone(), Own, None),
            (won_by("Ada"), Own, Some(SoundId::Victory)),
            (won_by("Ada"), Own, None),
            (on.clone(), Neutral, None),
            (won_by("Bo"), Enemy, Some(SoundId::Defeat)),
            (on, Neutral, None),
            (Phase::Over { winners: Vec::new() }, Neutral, Some(SoundId::Draw)),
        ] {
            (scene.phase, scene.bases[0].allegiance) = (phase, base);
            assert_eq!(tracker.new_cues(&scene).first().map(|cue| cue.clip), expected, "{scene:?}");
        }
    }
}
