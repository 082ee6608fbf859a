//! Tracks the keys and buttons that are held, and looks up what they are bound to.

use bolo_core::scene::Scene;
use bolo_core::units::Square;
use bolo_store::settings::{Control, Device, Settings, Trigger};
use macroquad::input::KeyCode;

use super::{Action, Controls, gunsight};
use crate::events::InputEvent;
use crate::keyboard::key_trigger;

impl Controls {
    /// Reads the bindings and toggles, and writes back any toggle that a key has switched.
    pub fn sync_settings(&mut self, settings: &mut Settings) {
        if self.bindings != settings.bindings {
            self.bindings.clone_from(&settings.bindings);
        }
        self.layout.clone_from(&settings.layout);
        self.toggles.sync(self.synced_toggles, settings);
        self.synced_toggles = self.toggles;
        self.is_sight_hidden &= self.toggles.hiding_sight;
    }

    /// Handles keys and buttons. Clicks are left to the caller, which knows what is under them.
    pub fn on_event(&mut self, event: InputEvent, scene: &Scene) {
        match event {
            InputEvent::Pressed(key) => self.on_key_down(key, scene),
            InputEvent::Repeated(key) => self.on_key_repeat(key, scene),
            InputEvent::Released(key) => self.on_key_up(key),
            InputEvent::Typed(letter) => self.on_char(letter),
            InputEvent::Down(trigger) => self.on_trigger_down(trigger, scene),
            InputEvent::Up(trigger) => _ = self.held.remove(&trigger),
            InputEvent::Pointed(_) | InputEvent::Clicked(_) => self.is_on_pad = false,
            InputEvent::FocusLost => self.release_all(),
            _ => {}
        }
    }

    pub fn on_key_down(&mut self, key: KeyCode, scene: &Scene) {
        if self.entry.is_some() {
            self.on_entry_key(key, scene);
        } else if let Some(trigger) = key_trigger(key) {
            self.on_trigger_down(trigger, scene);
        }
    }

    pub fn on_key_repeat(&mut self, key: KeyCode, scene: &Scene) {
        let repeats = match self.entry {
            Some(_) => key == KeyCode::Backspace,
            None => key_trigger(key).is_some_and(|trigger| {
                self.held.contains(&trigger) && self.action_of(trigger) == Some(Action::SightOut)
            }),
        };
        if repeats {
            self.on_key_down(key, scene);
        }
    }

    pub fn on_key_up(&mut self, key: KeyCode) {
        if let Some(trigger) = key_trigger(key) {
            self.held.remove(&trigger);
        }
    }

    pub fn release_all(&mut self) {
        self.held.clear();
        self.tapped.clear();
    }

    /// The cap of `action`'s first key, or of its button while a gamepad is in use. Empty if it is
    /// unbound.
    pub fn key_cap(&self, action: Action) -> String {
        let control = Control::ALL.iter().find(|&&control| Action::from(control) == action);
        let first = |device| self.bindings.of(*control?, device).next();
        let button = first(Device::Pad).filter(|_| self.is_on_pad);
        let trigger = button.or_else(|| first(Device::Keyboard));
        match trigger.map(|trigger| self.layout.cap(trigger)).unwrap_or_default().as_str() {
            "=" => "+",
            "-" => "–",
            cap => cap,
        }
        .to_owned()
    }

    pub fn is_on_pad(&self) -> bool {
        self.is_on_pad
    }

    /// Where a pad would send the builder, while one is in use.
    pub fn pad_aim(&self, scene: &Scene) -> Option<Square> {
        gunsight(scene).filter(|_| self.is_on_pad)
    }

    pub(super) fn is_held(&self, action: Action) -> bool {
        self.held.union(&self.tapped).any(|&trigger| self.action_of(trigger) == Some(action))
    }

    fn action_of(&self, trigger: Trigger) -> Option<Action> {
        self.bindings.control_of(trigger).map(Action::from)
    }

    fn on_trigger_down(&mut self, trigger: Trigger, scene: &Scene) {
        self.is_on_pad = trigger.device() == Device::Pad;
        let Some(action) = self.action_of(trigger) else { return };
        if self.entry.is_some() {
            self.entry.take_if(|_| action == Action::Escape);
            return;
        }
        crate::touch_mode::set_in_use(false);
        self.held.insert(trigger);
        self.tapped.insert(trigger);
        if let Some(action) = self.through_ping_menu(action) {
            self.on_action(action, scene);
        }
    }
}
