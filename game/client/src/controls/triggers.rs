//! Follows the keys and buttons, and looks up what they are bound to.

use bolo_core::scene::Scene;
use bolo_core::units::Square;
use bolo_store::settings::{Control, Device, Settings, Trigger};
use macroquad::input::KeyCode;

use super::{Action, Controls, gunsight, key_trigger};
use crate::events::InputEvent;

impl Controls {
    /// Takes the bindings and preferences, and gives back any that a key has switched.
    pub fn follow(&mut self, settings: &mut Settings) {
        if self.bindings != settings.bindings {
            self.bindings.clone_from(&settings.bindings);
        }
        self.preferences.exchange(self.followed, settings);
        self.followed = self.preferences;
        self.is_sight_hidden &= self.preferences.hiding_sight;
    }

    /// Where the mouse points and clicks is left to the caller, who knows what lies there.
    pub fn hear(&mut self, event: InputEvent, scene: &Scene) {
        match event {
            InputEvent::Pressed(key) => self.press(key, scene),
            InputEvent::Repeated(key) => self.repeat(key, scene),
            InputEvent::Released(key) => self.release(key),
            InputEvent::Typed(letter) => self.write(letter),
            InputEvent::Down(trigger) => self.pull(trigger, scene),
            InputEvent::Up(trigger) => _ = self.held.remove(&trigger),
            InputEvent::Pointed(_) | InputEvent::Clicked(_) => self.is_on_pad = false,
            InputEvent::FocusLost => self.release_all(),
            _ => {}
        }
    }

    pub fn press(&mut self, key: KeyCode, scene: &Scene) {
        if self.line.is_some() {
            self.edit(key, scene);
        } else if let Some(trigger) = key_trigger(key) {
            self.pull(trigger, scene);
        }
    }

    pub fn repeat(&mut self, key: KeyCode, scene: &Scene) {
        let repeats = match self.line {
            Some(_) => key == KeyCode::Backspace,
            None => key_trigger(key).is_some_and(|trigger| {
                self.held.contains(&trigger) && self.action_of(trigger) == Some(Action::SightOut)
            }),
        };
        if repeats {
            self.press(key, scene);
        }
    }

    pub fn release(&mut self, key: KeyCode) {
        if let Some(trigger) = key_trigger(key) {
            self.held.remove(&trigger);
        }
    }

    pub fn release_all(&mut self) {
        self.held.clear();
        self.tapped.clear();
    }

    /// What is printed on its first key, or on its button while a pad is in use. Empty if it has
    /// none. The HUD names keys by nothing else.
    pub fn key_cap(&self, action: Action) -> String {
        let control = Control::ALL.iter().find(|&&control| Action::of(control) == Some(action));
        let first = |device| self.bindings.of(*control?, device).next();
        let button = first(Device::Pad).filter(|_| self.is_on_pad);
        match button.or_else(|| first(Device::Keyboard)).map_or("", Trigger::name) {
            "=" => "+",
            "-" => "–",
            name => name,
        }
        .to_owned()
    }

    /// Where a pad would send the builder, while one is in use.
    pub fn pad_aim(&self, scene: &Scene) -> Option<Square> {
        gunsight(scene).filter(|_| self.is_on_pad)
    }

    pub(super) fn is_held(&self, action: Action) -> bool {
        self.held.union(&self.tapped).any(|&trigger| self.action_of(trigger) == Some(action))
    }

    fn action_of(&self, trigger: Trigger) -> Option<Action> {
        self.bindings.control_of(trigger).and_then(Action::of)
    }

    fn pull(&mut self, trigger: Trigger, scene: &Scene) {
        self.is_on_pad = trigger.device() == Device::Pad;
        let Some(action) = self.action_of(trigger) else { return };
        if self.line.is_some() {
            self.line.take_if(|_| action == Action::Escape);
            return;
        }
        self.held.insert(trigger);
        self.tapped.insert(trigger);
        self.act(action, scene);
    }
}
