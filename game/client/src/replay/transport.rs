//! How a replay is steered: its speed, whether it runs, and where each order takes it.

use std::time::Duration;

use bolo_store::settings::Device;
use macroquad::input::KeyCode;

use crate::events::Event;

const SPEEDS: [(f32, &str); 7] =
    [(0.25, "¼×"), (0.5, "½×"), (1.0, "1×"), (2.0, "2×"), (4.0, "4×"), (8.0, "8×"), (16.0, "16×")];
const USUAL_SPEED: usize = 2;
/// Any faster, and the sounds are a din.
const FASTEST_HEARD: f32 = 2.0;
/// A frame that took longer, such as one with a seek, must not make the next longer still.
const LONGEST_FRAME: Duration = Duration::from_millis(250);
const SKIP: Duration = Duration::from_secs(10);
/// A step to a mark lands this long before it, to show how it came about.
const LEAD_IN: Duration = Duration::from_secs(3);
/// So soon after a step, a step back goes to the mark before.
const GRACE: Duration = Duration::from_secs(1);

pub const KEYS: [(&[&str], &str); 5] = [
    (&["Space"], "Pause, play"),
    (&["[", "]"], "Slower, faster"),
    (&[",", "."], "Back, forward 10 s"),
    (&["PgUp", "PgDn"], "Previous, next mark"),
    (&["Home", "End"], "The start, the end"),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    PlayOrPause,
    Slower,
    Faster,
    Back,
    Forward,
    PreviousMark,
    NextMark,
    Seek(Duration),
}

impl Order {
    pub fn of(event: Event) -> Option<Self> {
        let key = match event {
            Event::Pressed(KeyCode::Space) => return Some(Self::PlayOrPause),
            Event::Pressed(key) | Event::Repeated(key) => key,
            Event::Down(trigger) if trigger.device() == Device::Pad => {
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

/// Where a replay has got to.
#[derive(Clone, Copy)]
pub struct Place {
    pub position: Duration,
    pub length: Duration,
}

impl Place {
    pub fn is_at_end(self) -> bool {
        self.position >= self.length
    }
}

pub struct Transport {
    speed: usize,
    pub is_paused: bool,
    /// The timeline is being dragged.
    pub is_held: bool,
}

impl Default for Transport {
    fn default() -> Self {
        Self { speed: USUAL_SPEED, is_paused: false, is_held: false }
    }
}

impl Transport {
    pub fn speed_in_words(&self) -> &'static str {
        SPEEDS[self.speed].1
    }

    pub fn is_audible(&self) -> bool {
        !self.is_paused && !self.is_held && SPEEDS[self.speed].0 <= FASTEST_HEARD
    }

    /// How much of the game passes in a frame that took this long.
    pub fn played_in(&self, frame: Duration) -> Duration {
        match self.is_paused || self.is_held {
            true => Duration::ZERO,
            false => frame.min(LONGEST_FRAME).mul_f32(SPEEDS[self.speed].0),
        }
    }

    /// Gives the time to seek, if any. `marks` are in order.
    pub fn obey(
        &mut self,
        order: Order,
        place: Place,
        marks: impl DoubleEndedIterator<Item = Duration>,
    ) -> Option<Duration> {
        let Place { position, length } = place;
        let mut cues = marks.map(|mark| mark.saturating_sub(LEAD_IN));
        let mut target = None;
        match order {
            Order::PlayOrPause if place.is_at_end() => {
                (self.is_paused, target) = (false, Some(Duration::ZERO));
            }
            Order::PlayOrPause => self.is_paused ^= true,
            Order::Slower => self.speed = self.speed.saturating_sub(1),
            Order::Faster => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Order::Back => target = Some(position.saturating_sub(SKIP)),
            Order::Forward => target = Some(position + SKIP),
            Order::PreviousMark => {
                target = cues.rfind(|&cue| cue + GRACE < position).or(Some(Duration::ZERO));
            }
            Order::NextMark => target = cues.find(|&cue| cue > position),
            Order::Seek(time) => target = Some(time),
        }
        target.map(|time| time.min(length))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// In a replay of 100 s, with marks at 2, 30 and 60 s.
    fn obey(transport: &mut Transport, order: Order, at: f32) -> Option<u64> {
        let place =
            Place { position: Duration::from_secs_f32(at), length: Duration::from_secs(100) };
        let marks = [2, 30, 60].map(Duration::from_secs).into_iter();
        transport.obey(order, place, marks).map(|time| time.as_secs())
    }

    #[test]
    fn steps_land_before_each_mark_and_skips_stay_inside() {
        for (order, at, expected) in [
            (Order::NextMark, 0.0, Some(27)),
            (Order::NextMark, 27.0, Some(57)),
            (Order::NextMark, 57.0, None),
            (Order::PreviousMark, 61.0, Some(57)),
            (Order::PreviousMark, 57.5, Some(27)),
            (Order::PreviousMark, 0.5, Some(0)),
            (Order::Back, 4.0, Some(0)),
            (Order::Forward, 95.0, Some(100)),
            (Order::Seek(Duration::MAX), 5.0, Some(100)),
        ] {
            assert_eq!(obey(&mut Transport::default(), order, at), expected, "{order:?} at {at}");
        }
    }

    #[test]
    fn speeds_run_from_a_quarter_to_sixteen_and_play_at_the_end_starts_again() {
        let (mut transport, frame) = (Transport::default(), Duration::from_millis(125));
        for (order, expected) in [(Order::Slower, frame / 4), (Order::Faster, frame * 16)] {
            (0..9).for_each(|_| _ = obey(&mut transport, order, 5.0));
            assert_eq!(transport.played_in(frame), expected);
        }
        assert!(!transport.is_audible());
        assert_eq!(obey(&mut transport, Order::PlayOrPause, 5.0), None);
        assert_eq!(transport.played_in(frame), Duration::ZERO);
        assert_eq!(obey(&mut transport, Order::PlayOrPause, 100.0), Some(0));
        assert!(!transport.is_paused);
    }
}
