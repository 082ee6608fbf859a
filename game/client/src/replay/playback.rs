//! A replay's speed, pausing and seeking.

use std::time::Duration;

use bolo_store::settings::{Device, KeyboardLayout, Trigger};
use macroquad::input::KeyCode;

use crate::events::InputEvent;

const SPEEDS: [(f32, &str); 7] =
    [(0.25, "¼×"), (0.5, "½×"), (1.0, "1×"), (2.0, "2×"), (4.0, "4×"), (8.0, "8×"), (16.0, "16×")];
const NORMAL_SPEED: usize = 2;
/// Sound is muted above this speed.
const MAX_AUDIBLE_SPEED: f32 = 2.0;
/// A frame that took longer, such as one with a seek, must not make the next longer still.
const LONGEST_FRAME: Duration = Duration::from_millis(250);
const SKIP: Duration = Duration::from_secs(10);
/// A step to a mark lands this long before it, to show how it came about.
const LEAD_IN: Duration = Duration::from_secs(3);
/// Within this time after a mark's lead-in starts, stepping back goes to the mark before.
const STEP_BACK_MARGIN: Duration = Duration::from_secs(1);

/// By their places, like the keys that move the camera.
const KEYS: [(&[&str], &str); 5] = [
    (&["Space"], "Pause, play"),
    (&["[", "]"], "Slower, faster"),
    (&[",", "."], "Back, forward 10 s"),
    (&["PgUp", "PgDn"], "Previous, next mark"),
    (&["Home", "End"], "The start, the end"),
];

/// The caps of the keys, and what they do.
pub fn legend(layout: &KeyboardLayout) -> Vec<(Vec<String>, &'static str)> {
    let cap = |&name: &&str| {
        let key =
            Trigger::named(Device::Keyboard, name).filter(|&key| layout.symbol(key).is_some());
        key.map_or(name.to_owned(), |key| layout.cap(key))
    };
    KEYS.iter().map(|&(names, meaning)| (names.iter().map(cap).collect(), meaning)).collect()
}

/// What a key or a button on the playback bar does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PlaybackCommand {
    PlayOrPause,
    Slower,
    Faster,
    Back,
    Forward,
    PreviousMark,
    NextMark,
    Seek(Duration),
}

impl PlaybackCommand {
    pub fn of(event: InputEvent) -> Option<Self> {
        let key = match event {
            InputEvent::Pressed(KeyCode::Space) => return Some(Self::PlayOrPause),
            InputEvent::Pressed(key) | InputEvent::Repeated(key) => key,
            InputEvent::Down(trigger) if trigger.device() == Device::Pad => {
                return Self::of_pad(trigger.name());
            }
            _ => return None,
        };
        Some(match key {
            KeyCode::LeftBracket => Self::Slower,
            KeyCode::RightBracket => Self::Faster,
            KeyCode::Comma => Self::Back,
            KeyCode::Period => Self::Forward,
            KeyCode::PageUp => Self::PreviousMark,
            KeyCode::PageDown => Self::NextMark,
            KeyCode::Home => Self::Seek(Duration::ZERO),
            KeyCode::End => Self::Seek(Duration::MAX),
            _ => return None,
        })
    }

    fn of_pad(button: &str) -> Option<Self> {
        Some(match button {
            "A" => Self::PlayOrPause,
            "D-pad Down" => Self::Slower,
            "D-pad Up" => Self::Faster,
            "LB" => Self::Back,
            "RB" => Self::Forward,
            _ => return None,
        })
    }
}

/// A replay's current position and its length.
#[derive(Clone, Copy)]
pub struct Playhead {
    pub position: Duration,
    pub length: Duration,
}

impl Playhead {
    pub fn is_at_end(self) -> bool {
        self.position >= self.length
    }
}

/// A replay's speed, and whether it is paused.
pub struct Playback {
    speed: usize,
    pub is_paused: bool,
    /// The timeline is being dragged.
    pub is_scrubbing: bool,
}

impl Default for Playback {
    fn default() -> Self {
        Self { speed: NORMAL_SPEED, is_paused: false, is_scrubbing: false }
    }
}

impl Playback {
    pub fn speed_label(&self) -> &'static str {
        SPEEDS[self.speed].1
    }

    pub fn is_audible(&self) -> bool {
        !self.is_paused && !self.is_scrubbing && SPEEDS[self.speed].0 <= MAX_AUDIBLE_SPEED
    }

    /// How much of the game passes in a frame that took this long.
    pub fn played_in(&self, frame: Duration) -> Duration {
        match self.is_paused || self.is_scrubbing {
            true => Duration::ZERO,
            false => frame.min(LONGEST_FRAME).mul_f32(SPEEDS[self.speed].0),
        }
    }

    /// Returns the time to seek, if any. `marks` are in order.
    pub fn execute(
        &mut self,
        command: PlaybackCommand,
        playhead: Playhead,
        marks: impl DoubleEndedIterator<Item = Duration>,
    ) -> Option<Duration> {
        let Playhead { position, length } = playhead;
        let mut cues = marks.map(|mark| mark.saturating_sub(LEAD_IN));
        let mut target = None;
        match command {
            PlaybackCommand::PlayOrPause if playhead.is_at_end() => {
                (self.is_paused, target) = (false, Some(Duration::ZERO));
            }
            PlaybackCommand::PlayOrPause => self.is_paused ^= true,
            PlaybackCommand::Slower => self.speed = self.speed.saturating_sub(1),
            PlaybackCommand::Faster => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            PlaybackCommand::Back => target = Some(position.saturating_sub(SKIP)),
            PlaybackCommand::Forward => target = Some(position + SKIP),
            PlaybackCommand::PreviousMark => {
                target =
                    cues.rfind(|&cue| cue + STEP_BACK_MARGIN < position).or(Some(Duration::ZERO));
            }
            PlaybackCommand::NextMark => target = cues.find(|&cue| cue > position),
            PlaybackCommand::Seek(time) => target = Some(time),
        }
        target.map(|time| time.min(length))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// In a replay of 100 s, with marks at 2, 30 and 60 s.
    fn execute(playback: &mut Playback, command: PlaybackCommand, at: f32) -> Option<u64> {
        let playhead =
            Playhead { position: Duration::from_secs_f32(at), length: Duration::from_secs(100) };
        let marks = [2, 30, 60].map(Duration::from_secs).into_iter();
        playback.execute(command, playhead, marks).map(|time| time.as_secs())
    }

    #[test]
    fn steps_land_before_each_mark_and_skips_stay_inside() {
        for (command, at, expected) in [
            (PlaybackCommand::NextMark, 0.0, Some(27)),
            (PlaybackCommand::NextMark, 27.0, Some(57)),
            (PlaybackCommand::NextMark, 57.0, None),
            (PlaybackCommand::PreviousMark, 61.0, Some(57)),
            (PlaybackCommand::PreviousMark, 57.5, Some(27)),
            (PlaybackCommand::PreviousMark, 0.5, Some(0)),
            (PlaybackCommand::Back, 4.0, Some(0)),
            (PlaybackCommand::Forward, 95.0, Some(100)),
            (PlaybackCommand::Seek(Duration::MAX), 5.0, Some(100)),
        ] {
            assert_eq!(
                execute(&mut Playback::default(), command, at),
                expected,
                "{command:?} at {at}"
            );
        }
    }

    #[test]
    fn speeds_run_from_a_quarter_to_sixteen_and_play_at_the_end_starts_again() {
        let (mut playback, frame) = (Playback::default(), Duration::from_millis(125));
        for (command, expected) in
            [(PlaybackCommand::Slower, frame / 4), (PlaybackCommand::Faster, frame * 16)]
        {
            (0..9).for_each(|_| _ = execute(&mut playback, command, 5.0));
            assert_eq!(playback.played_in(frame), expected);
        }
        assert!(!playback.is_audible());
        assert_eq!(execute(&mut playback, PlaybackCommand::PlayOrPause, 5.0), None);
        assert_eq!(playback.played_in(frame), Duration::ZERO);
        assert_eq!(execute(&mut playback, PlaybackCommand::PlayOrPause, 100.0), Some(0));
        assert!(!playback.is_paused);
    }
}
