//! Flashes, explosions, splashes and sounds. They run on time, and change nothing.

use crate::ids::{SeatId, SeatSet};
use crate::rules::hearing;
use crate::scene::{Effect, EffectKind, Loudness, Sound, SoundKind};
use crate::units::{Heading, Position, Ticks};

/// A sound stays in the scenes for this long, so that a slow frame does not miss it.
const SOUND_LIFETIME: Ticks = Ticks::seconds(0.25);

/// The animations and sounds that are playing.
#[derive(Default)]
pub(crate) struct Effects {
    animations: Vec<Effect>,
    sounds: Vec<SoundEvent>,
    sounds_started: u64,
}

struct SoundEvent {
    serial: u64,
    kind: SoundKind,
    position: Position,
    /// The seats that hear it as their own tank's sound.
    own: SeatSet,
    /// Whether only the seats in `own` hear it.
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
        self.animations.push(Effect { kind, position, heading, progress: 0.0 });
    }

    pub(super) fn show(&mut self, kind: EffectKind, position: Position) {
        self.begin(kind, position, Heading::default());
    }

    pub(super) fn sink(&mut self, position: Position) {
        self.show(EffectKind::Splash, position);
        self.sound(SoundKind::Sinking, position);
    }

    pub(super) fn sound(&mut self, kind: SoundKind, position: Position) {
        self.add_sound(kind, position, SeatSet::default(), false);
    }

    /// Plays a sound that this seat hears as its own tank's.
    pub(super) fn sound_of(&mut self, seat: SeatId, kind: SoundKind, position: Position) {
        self.add_sound(kind, position, SeatSet::default().with(seat), false);
    }

    pub(crate) fn sound_only_for(&mut self, seats: SeatSet, kind: SoundKind, position: Position) {
        self.add_sound(kind, position, seats, true);
    }

    fn add_sound(&mut self, kind: SoundKind, position: Position, own: SeatSet, is_secret: bool) {
        self.sounds_started += 1;
        let serial = self.sounds_started;
        self.sounds.push(SoundEvent { serial, kind, position, own, is_secret, age: Ticks::ZERO });
    }

    pub(super) fn step(&mut self, dt: Ticks) {
        for effect in self.animations.iter_mut() {
            effect.progress += dt / duration(effect.kind);
        }
        self.animations.retain(|effect| effect.progress < 1.0);
        for sound in self.sounds.iter_mut() {
            sound.age += dt;
        }
        self.sounds.retain(|sound| sound.age < SOUND_LIFETIME);
    }

    pub(super) fn shown(&self) -> impl Iterator<Item = Effect> {
        self.animations.iter().cloned()
    }

    pub(crate) fn heard_by(
        &self,
        seat: Option<SeatId>,
        ear: Position,
    ) -> impl Iterator<Item = Sound> {
        self.sounds.iter().filter_map(move |sound| {
            let is_own = seat.is_some_and(|seat| sound.own.contains(seat));
            let squares = sound.position.square().axis_distance(ear.square());
            let earshot = match sound.kind {
                _ if sound.is_secret && !is_own => None,
                SoundKind::MineLaid => (squares <= hearing::NEAR).then_some(Loudness::Near),
                _ if is_own => Some(Loudness::Own),
                _ if squares <= hearing::NEAR => Some(Loudness::Near),
                _ => (squares <= hearing::FAR).then_some(Loudness::Far),
            }?;
            let from = if earshot == Loudness::Own { ear } else { sound.position };
            Some(Sound {
                serial: sound.serial,
                kind: sound.kind,
                earshot,
                direction: ear.heading_to(from),
            })
        })
    }
}
