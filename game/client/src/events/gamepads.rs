//! Gamepads, as triggers that go down and up. All that are plugged in act as one.

use bolo_store::settings::{Device, Trigger};
use gilrs::{Axis, Button, EventType, Gilrs};

use super::InputEvent;

/// How far a stick or an analogue trigger must move to count as pressed. It is released at a lower
/// threshold, so that one resting near the edge does not chatter.
const PRESS_THRESHOLD: f32 = 0.45;
const RELEASE_THRESHOLD: f32 = 0.3;
/// A pad that gilrs does not know has its triggers on the Z axes, at rest at -1. On some those are
/// a stick, at rest at 0, so a press starts a little beyond that.
const Z_OFFSET: f32 = 0.2;

/// The system's gamepads.
pub struct Gamepads {
    /// None where the system offers no pads.
    system: Option<Gilrs>,
    held: HeldButtons,
}

impl Gamepads {
    pub fn open() -> Self {
        let system = gilrs::GilrsBuilder::new().with_force_feedback(false).build().ok();
        Self { system, held: HeldButtons::default() }
    }

    /// What has happened since the last call. Pads may come and go at any time.
    pub fn take(&mut self) -> Vec<InputEvent> {
        while let Some(event) = self.system.as_mut().and_then(Gilrs::next_event) {
            let pad = event.id.into();
            match event.event {
                EventType::ButtonChanged(button, depth, _) => self.held.button(pad, button, depth),
                EventType::AxisChanged(axis, tilt, _) => self.held.axis(pad, axis, tilt),
                EventType::Disconnected => self.held.unplug(pad),
                _ => {}
            }
        }
        std::mem::take(&mut self.held.events)
    }
}

/// Turns the analogue state of every gamepad into down and up events.
#[derive(Default)]
pub struct HeldButtons {
    down: Vec<(usize, Trigger)>,
    pub events: Vec<InputEvent>,
}

impl HeldButtons {
    pub fn button(&mut self, pad: usize, button: Button, depth: f32) {
        let name = match button {
            Button::South => "A",
            Button::East => "B",
            Button::West => "X",
            Button::North => "Y",
            Button::LeftTrigger => "LB",
            Button::RightTrigger => "RB",
            Button::LeftTrigger2 => "LT",
            Button::RightTrigger2 => "RT",
            Button::Select => "Back",
            Button::Start => "Start",
            Button::LeftThumb => "LS Click",
            Button::RightThumb => "RS Click",
            Button::DPadUp => "D-pad Up",
            Button::DPadDown => "D-pad Down",
            Button::DPadLeft => "D-pad Left",
            Button::DPadRight => "D-pad Right",
            _ => return,
        };
        self.push(pad, name, depth);
    }

    pub fn axis(&mut self, pad: usize, axis: Axis, tilt: f32) {
        let (negative, positive) = match axis {
            Axis::LeftStickX => ("LS Left", "LS Right"),
            Axis::LeftStickY => ("LS Down", "LS Up"),
            Axis::RightStickX => ("RS Left", "RS Right"),
            Axis::RightStickY => ("RS Down", "RS Up"),
            Axis::LeftZ => return self.push(pad, "LT", tilt + Z_OFFSET),
            Axis::RightZ => return self.push(pad, "RT", tilt + Z_OFFSET),
            _ => return,
        };
        self.push(pad, negative, -tilt);
        self.push(pad, positive, tilt);
    }

    pub fn unplug(&mut self, pad: usize) {
        for (_, trigger) in self.down.clone() {
            self.set(pad, trigger, false);
        }
    }

    fn push(&mut self, pad: usize, name: &str, depth: f32) {
        if let Some(trigger) = Trigger::named(Device::Pad, name) {
            let edge = if self.down.contains(&(pad, trigger)) {
                RELEASE_THRESHOLD
            } else {
                PRESS_THRESHOLD
            };
            self.set(pad, trigger, depth > edge);
        }
    }

    fn set(&mut self, pad: usize, trigger: Trigger, is_down: bool) {
        let on_any_pad = |held: &Self| held.down.iter().any(|down| down.1 == trigger);
        let was_down = on_any_pad(self);
        self.down.retain(|&down| down != (pad, trigger));
        self.down.extend(is_down.then_some((pad, trigger)));
        if on_any_pad(self) != was_down {
            self.events.push(if is_down {
                InputEvent::Down(trigger)
            } else {
                InputEvent::Up(trigger)
            });
        }
    }
}

#[test]
fn an_unknown_pads_triggers_fire_and_a_stick_at_rest_in_their_place_does_not() {
    let mut held = HeldButtons::default();
    [-1.0, 0.0, 0.05, 1.0, -1.0].into_iter().for_each(|tilt| held.axis(0, Axis::RightZ, tilt));
    let fire = Trigger::named(Device::Pad, "RT").unwrap();
    assert_eq!(held.events, [InputEvent::Down(fire), InputEvent::Up(fire)]);
}
