//! Reuses the player's key bindings for a spectator's camera.

use std::collections::HashSet;

use bolo_store::settings::{Bindings, Settings, Trigger};

use crate::controls::Action::{self, *};
use crate::controls::{Compass, Controls, Panel};
use crate::events::InputEvent;
use crate::keyboard::key_trigger;

/// The keys and buttons that a spectator holds down.
#[derive(Default)]
pub struct SpectatorKeys(HashSet<Trigger>);

impl SpectatorKeys {
    /// What the event asks for, if it is a key or a button going down.
    pub fn on_event(&mut self, event: InputEvent, bindings: &Bindings) -> Option<Action> {
        let (trigger, is_down) = match event {
            InputEvent::Pressed(key) => (key_trigger(key)?, true),
            InputEvent::Released(key) => (key_trigger(key)?, false),
            InputEvent::Down(trigger) => (trigger, true),
            InputEvent::Up(trigger) => (trigger, false),
            _ => return None,
        };
        if is_down {
            self.0.insert(trigger)
        } else {
            self.0.remove(&trigger)
        };
        bindings.control_of(trigger).map(Action::from).filter(|_| is_down)
    }

    /// The direction that the held keys pan in: east and south, each from -1 to 1.
    pub fn pan_direction(&self, bindings: &Bindings) -> (i32, i32) {
        let actions = self.0.iter().filter_map(|&trigger| bindings.control_of(trigger));
        let steps = actions.map(Action::from).filter_map(way).map(Compass::step);
        let (east, south) = steps.fold((0, 0), |sum, step| (sum.0 + step.0, sum.1 + step.1));
        (east.signum(), south.signum())
    }
}

fn way(action: Action) -> Option<Compass> {
    match action {
        Accelerate => Some(Compass::North),
        Brake => Some(Compass::South),
        Left => Some(Compass::West),
        Right => Some(Compass::East),
        Scroll(way) => Some(way),
        _ => None,
    }
}

/// Key caps, and what they do, the most needed first.
pub fn legend(settings: &Settings, has_ring: bool) -> Vec<(Vec<String>, &'static str)> {
    let mut controls = Controls::default();
    controls.sync_settings(&mut settings.clone());
    let keys = |actions: &[Action], meaning| {
        let caps = actions.iter().map(|&action| controls.key_cap(action));
        (caps.filter(|cap| !cap.is_empty()).collect(), meaning)
    };
    let mouse = |cap: &str, meaning| (vec![cap.to_owned()], meaning);
    let mut entries = vec![
        mouse("Drag", "Move the camera"),
        mouse("Click", "Follow a tank or pillbox"),
        keys(&[ZoomOut, ZoomIn], "Zoom, as the wheel does"),
        keys(&[DropMine], "Next tank"),
        keys(&[TankView], "Find the action"),
        keys(&[TogglePanel(Panel::Keys)], "All the keys"),
        keys(&[Accelerate, Left, Brake, Right], "Move the camera"),
        keys(&[SightIn], "Previous tank"),
        keys(&[NextPillbox], "Next pillbox"),
        keys(&[TogglePanel(Panel::Map)], "Whole island, and back"),
        keys(&[TogglePanel(Panel::Scores)], "Scoreboard"),
        keys(&[ToggleMinimap], "Minimap"),
        keys(&[ToggleNames], "Names on tanks"),
        keys(&[TogglePanel(Panel::Messages)], "Earlier messages"),
    ];
    entries.extend(has_ring.then(|| keys(&[TogglePanel(Panel::Ring)], "The ring")));
    entries.push(keys(&[Escape], "Close, or menu"));
    entries.retain(|(caps, _): &(Vec<_>, _)| !caps.is_empty());
    entries
}
