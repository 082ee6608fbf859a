//! Flashes, explosions, splashes and sounds. They run on time, and change nothing.

use crate::ids::{SeatId, SeatSet};
use crate::rules::hearing;
use crate::scene::{Effect, EffectKind, Loudness, Sound, SoundKind};
use crate::units::{Heading, Position, Ticks};

/// A sound stays in the scenes for this long, so that a slow frame does not miss it.
const SOUND_LINGERS: Ticks = Ticks::seconds(0.25);

#[derive(Default)]
pub(crate) struct Effects {
    pictures: Vec<Effect>,
    cues: Vec<Cue>,
    cues_given: u64,
}

struct Cue {
    serial: u64,
    kind: SoundKind,
    position: Position,
    /// The seats to which it is their own.
    own: SeatSet,
    /// Whether only those hear it.
    is_secret: bool,
    age: Ticks,
}

fn duration(kind: EffectKind) -> Ticks {
    match kind {
        EffectKind::MuzzleFlash => Ticks(4.0),
        // Eight frames of three ticks.
        _ => Ticks(24.0),
    }
}

impl Effects {
    pub(super) fn begin(&mut self, kind: EffectKind, position: Position, heading: Heading) {
        self.pictures.push(Effect { kind, position, heading, progress: 0.0 });
    }

    pub(super) fn show(&mut self, kind: EffectKind, position: Position) {
        self.begin(kind, position, Heading::default());
    }

    pub(super) fn sink(&mut self, position: Position) {
        self.show(EffectKind::Splash, position);
        self.sound(SoundKind::Sinking, position);
    }

    pub(super) fn sound(&mut self, kind: SoundKind, position: Position) {
        self.cue(kind, position, SeatSet::default(), false);
    }

    /// One that sounds different from inside this seat's tank.
    pub(super) fn sound_of(&mut self, seat: SeatId, kind: SoundKind, position: Position) {
        self.cue(kind, position, SeatSet::default().with(seat), false);
    }

    pub(crate) fn sound_only_for(&mut self, seats: SeatSet, kind: SoundKind, position: Position) {
        self.cue(kind, position, seats, true);
    }

    fn cue(&mut self, kind: SoundKind, position: Position, own: SeatSet, is_secret: bool) {
        self.cues_given += 1;
        let serial = self.cues_given;
        self.cues.push(Cue { serial, kind, position, own, is_secret, age: Ticks::ZERO });
    }

    pub(super) fn step(&mut self, dt: Ticks) {
        self.pictures.iter_mut().for_each(|effect| effect.progress += dt / duration(effect.kind));
        self.pictures.retain(|effect| effect.progress < 1.0);
        self.cues.iter_mut().for_each(|cue| cue.age += dt);
        self.cues.retain(|cue| cue.age < SOUND_LINGERS);
    }

    pub(super) fn shown(&self) -> impl Iterator<Item = Effect> {
        self.pictures.iter().cloned()
    }

    pub(crate) fn heard_by(
        &self,
        seat: Option<SeatId>,
        ear: Position,
    ) -> impl Iterator<Item = Sound> {
        self.cues.iter().filter_map(move |cue| {
            let is_own = seat.is_some_and(|seat| cue.own.contains(seat));
            let squares = cue.position.square().axis_distance(ear.square());
            let earshot = match cue.kind {
                _ if cue.is_secret && !is_own => None,
                SoundKind::MineLaid => (squares <= hearing::NEAR).then_some(Loudness::Near),
                _ if is_own => Some(Loudness::Own),
                _ if squares <= hearing::NEAR => Some(Loudness::Near),
                _ => (squares <= hearing::FAR).then_some(Loudness::Far),
            }?;
            let from = if earshot == Loudness::Own { ear } else { cue.position };
            Some(Sound {
                serial: cue.serial,
                kind: cue.kind,
                earshot,
                direction: ear.heading_to(from),
            })
        })
    }
}
