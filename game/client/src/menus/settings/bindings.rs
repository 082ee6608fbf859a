//! The pages of bindings: click one, then press what is to take its place.

use bolo_store::settings::{Bindings, Control, Device, KeyboardLayout, Preset, Trigger};
use egui::{Align, Button, Layout, RichText, Ui, vec2};

use crate::events::InputEvent;
use crate::keyboard::key_trigger;
use crate::theme;
use crate::ui;

/// Each runs from its control up to the next group's.
const GROUPS: [(Control, &str); 5] = [
    (Control::Accelerate, "Tank"),
    (Control::Harvest, "Builder"),
    (Control::ScrollUp, "View"),
    (Control::Chat, "Chat and panels"),
    (Control::Minimap, "Toggles"),
];
const LIST_HEIGHT: f32 = 304.0;
const LABEL_WIDTH: f32 = 176.0;
const MIN_TWO_COLUMNS: f32 = 760.0;

/// The binding that the next key or button will set.
#[derive(Clone, Copy, PartialEq)]
struct BindingSlot {
    control: Control,
    device: Device,
    replacing: Option<Trigger>,
}

/// The settings page that rebinds keys and gamepad buttons.
#[derive(Default)]
pub struct BindingsPage {
    slot: Option<BindingSlot>,
    /// Which control lost its key in the last change, or why the change was refused.
    warning: Option<String>,
    /// The bindings before the last change.
    undo: Option<Bindings>,
    /// As of the last frame.
    pub layout: KeyboardLayout,
}

impl BindingsPage {
    pub fn is_listening(&self) -> bool {
        self.slot.is_some()
    }

    pub fn on_input(&mut self, event: InputEvent, bindings: &mut Bindings) {
        let Some(slot) = self.slot else { return };
        let trigger = match event {
            InputEvent::Pressed(key) => key_trigger(key),
            InputEvent::Down(trigger) => Some(trigger),
            InputEvent::FocusLost => Some(Trigger::ESCAPE),
            _ => return,
        };
        match trigger {
            Some(Trigger::ESCAPE) => (self.slot, self.warning) = (None, None),
            Some(trigger) if trigger.device() == slot.device => {
                self.fill(slot, Some(trigger), bindings);
            }
            None if slot.device == Device::Keyboard => {
                self.warning = Some("That key cannot be bound. Try another.".to_owned());
            }
            _ => {}
        }
    }

    fn fill(&mut self, slot: BindingSlot, with: Option<Trigger>, bindings: &mut Bindings) {
        self.begin_change(bindings);
        let previous_owner = with.and_then(|trigger| bindings.bind(slot.control, trigger));
        if let Some(old) = slot.replacing.filter(|&old| Some(old) != with) {
            bindings.replace(old, with);
        }
        self.warning = with.zip(previous_owner).map(|(trigger, previous_owner)| {
            let is_unbound = bindings.of(previous_owner, slot.device).next().is_none();
            let left = if is_unbound { ", which now has nothing" } else { "" };
            format!(
                "{} was taken from “{}”{left}.",
                self.layout.cap(trigger),
                previous_owner.label()
            )
        });
    }

    fn begin_change(&mut self, bindings: &Bindings) {
        (self.slot, self.warning, self.undo) = (None, None, Some(bindings.clone()));
    }

    pub fn show(&mut self, ui: &mut Ui, device: Device, bindings: &mut Bindings) {
        let count = if ui.available_width() < MIN_TWO_COLUMNS { 1 } else { 2 };
        ui::wrapping_row(ui, |ui| self.presets(ui, device, bindings));
        let usual = Bindings::default();
        ui::list(ui, &format!("{device:?}"), LIST_HEIGHT, |ui| {
            for (index, &(first, title)) in GROUPS.iter().enumerate() {
                let end = GROUPS.get(index + 1).map_or(Control::ALL.len(), |next| next.0 as usize);
                let group = &Control::ALL[first as usize..end];
                ui.horizontal(|ui| {
                    ui.add_space(6.0);
                    ui::heading(ui, title);
                });
                ui.columns(count, |columns| {
                    for (column, half) in
                        columns.iter_mut().zip(group.chunks(group.len().div_ceil(count)))
                    {
                        for &control in half {
                            let has_default = usual.of(control, device).next().is_some();
                            column.horizontal_top(|ui| {
                                self.row(ui, control, device, bindings, has_default)
                            });
                        }
                    }
                });
            }
        });
        ui::wrapping_row(ui, |ui| self.status(ui, bindings));
    }

    fn presets(&mut self, ui: &mut Ui, device: Device, bindings: &mut Bindings) {
        if device == Device::Pad {
            if ui.button("Default layout").clicked() {
                self.begin_change(bindings);
                bindings.reset_pad();
            }
            return ui::note(ui, "Plug a pad in at any time. LS and RS are its sticks.");
        }
        let mut preset = bindings.preset();
        let presets =
            [(Some(Preset::Modern), "WASD and arrows"), (Some(Preset::Classic), "Classic")];
        ui::choice(ui, &mut preset, &presets);
        match preset {
            None => ui::note(ui, "You have keys of your own. A preset replaces them all."),
            Some(preset) if bindings.preset() != Some(preset) => {
                self.begin_change(bindings);
                bindings.use_preset(preset);
            }
            Some(_) => {}
        }
    }

    /// One control's bindings. It is red if it has a default binding but none now.
    fn row(
        &mut self,
        ui: &mut Ui,
        control: Control,
        device: Device,
        bindings: &Bindings,
        has_default: bool,
    ) {
        let is_unbound = bindings.of(control, device).next().is_none();
        let colour = if is_unbound && has_default { theme::ERROR } else { theme::TEXT };
        ui.add_space(6.0);
        ui.allocate_ui_with_layout(
            vec2(LABEL_WIDTH, 30.0),
            Layout::left_to_right(Align::Center),
            |ui| {
                ui.set_min_width(LABEL_WIDTH);
                ui.label(RichText::new(control.label()).size(16.0).color(colour));
            },
        );
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.spacing_mut().button_padding.x = 8.0;
            for replacing in bindings.of(control, device).map(Some).chain([None]) {
                let slot = BindingSlot { control, device, replacing };
                let is_open = self.slot == Some(slot);
                let cap = match replacing {
                    _ if is_open => Button::new("Press…").selected(true),
                    Some(trigger) => Button::new(self.layout.cap(trigger)),
                    None => Button::new(RichText::new("+").color(theme::MUTED)).fill(theme::INSET),
                };
                let cap = cap.min_size(vec2(ui::pressable(32.0), 30.0));
                let response = ui.add_enabled(replacing != Some(Trigger::ESCAPE), cap);
                if response.gained_focus() {
                    response.scroll_to_me(None);
                }
                if response.clicked() {
                    (self.slot, self.warning) = ((!is_open).then_some(slot), None);
                }
            }
        });
    }

    fn status(&mut self, ui: &mut Ui, bindings: &mut Bindings) {
        let prompt = self.slot.map(|BindingSlot { control, device, .. }| {
            let what = match device {
                Device::Pad => "a button, or push a stick,",
                Device::Keyboard => "a key, or the right or middle mouse button,",
            };
            format!("Press {what} for “{}”. Esc cancels.", control.label())
        });
        match self.warning.clone().or(prompt) {
            Some(text) => _ = ui.label(RichText::new(text).size(16.0).color(theme::GOLD)),
            None => ui::note(ui, "Click a binding to change or remove it, or + to add another."),
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| match self.slot {
            Some(slot) if slot.replacing.is_some() && ui.button("Remove").clicked() => {
                self.fill(slot, None, bindings);
            }
            None if self.undo.is_some() && ui.button("Undo").clicked() => {
                *bindings = std::mem::take(self).undo.unwrap_or_default();
            }
            _ => {}
        });
    }
}

#[cfg(test)]
mod tests {
    use macroquad::input::KeyCode;

    use super::*;

    fn rebind(control: Control, old: KeyCode, new: KeyCode) -> (BindingsPage, Vec<&'static str>) {
        let (device, mut bindings) = (Device::Keyboard, Bindings::default());
        let slot = Some(BindingSlot { control, device, replacing: key_trigger(old) });
        let mut bindings_page = BindingsPage { slot, ..BindingsPage::default() };
        bindings_page.on_input(InputEvent::Pressed(new), &mut bindings);
        (bindings_page, bindings.of(control, device).map(Trigger::name).collect())
    }

    #[test]
    fn a_key_in_use_is_moved_and_the_player_told() {
        let (bindings_page, keys) = rebind(Control::Accelerate, KeyCode::W, KeyCode::Space);
        assert_eq!(keys, ["Space", "Up"]);
        assert_eq!(
            bindings_page.warning.unwrap(),
            "Space was taken from “Fire”, which now has nothing."
        );
        assert_eq!(bindings_page.undo, Some(Bindings::default()));
    }

    #[test]
    fn esc_the_same_key_or_an_unknown_one_changes_nothing() {
        for key in [KeyCode::Escape, KeyCode::W, KeyCode::Unknown] {
            let (bindings_page, keys) = rebind(Control::Accelerate, KeyCode::W, key);
            assert_eq!(
                (keys, bindings_page.is_listening()),
                (vec!["W", "Up"], key == KeyCode::Unknown)
            );
        }
    }
}
