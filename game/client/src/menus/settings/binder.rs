//! The pages of bindings: click one, then press what is to take its place.

use bolo_store::settings::{Bindings, Control, Device, Preset, Trigger};
use egui::{Align, Button, Layout, RichText, Ui, vec2};

use crate::controls::key_trigger;
use crate::events::Event;
use crate::ui::{self, theme};

/// Each runs from its control up to the next group's.
const GROUPS: [(Control, &str); 5] = [
    (Control::Accelerate, "Tank"),
    (Control::Harvest, "Builder"),
    (Control::ScrollUp, "View"),
    (Control::Chat, "Talk and panels"),
    (Control::Minimap, "On and off"),
];
const LIST_HEIGHT: f32 = 304.0;
const LABEL_WIDTH: f32 = 176.0;

#[derive(Clone, Copy, PartialEq)]
struct Vacancy {
    control: Control,
    device: Device,
    replacing: Option<Trigger>,
}

#[derive(Default)]
pub struct Binder {
    vacancy: Option<Vacancy>,
    /// What the last change cost, or why it was refused.
    warning: Option<String>,
    /// The bindings before the last change.
    undo: Option<Bindings>,
}

impl Binder {
    pub fn is_listening(&self) -> bool {
        self.vacancy.is_some()
    }

    pub fn hear(&mut self, event: Event, bindings: &mut Bindings) {
        let Some(vacancy) = self.vacancy else { return };
        let trigger = match event {
            Event::Pressed(key) => key_trigger(key),
            Event::Down(trigger) => Some(trigger),
            Event::FocusLost => Some(Trigger::ESCAPE),
            _ => return,
        };
        match trigger {
            Some(Trigger::ESCAPE) => (self.vacancy, self.warning) = (None, None),
            Some(trigger) if trigger.device() == vacancy.device => {
                self.fill(vacancy, Some(trigger), bindings);
            }
            None if vacancy.device == Device::Keyboard => {
                self.warning = Some("That key cannot be bound. Try another.".to_owned());
            }
            _ => {}
        }
    }

    fn fill(&mut self, vacancy: Vacancy, with: Option<Trigger>, bindings: &mut Bindings) {
        self.begin_change(bindings);
        let loser = with.and_then(|trigger| bindings.bind(vacancy.control, trigger));
        if let Some(old) = vacancy.replacing.filter(|&old| Some(old) != with) {
            bindings.replace(old, with);
        }
        self.warning = with.zip(loser).map(|(trigger, loser)| {
            let is_bare = bindings.of(loser, vacancy.device).next().is_none();
            let left = if is_bare { ", which now has nothing" } else { "" };
            format!("{} was taken from “{}”{left}.", trigger.name(), loser.label())
        });
    }

    fn begin_change(&mut self, bindings: &Bindings) {
        *self = Self { undo: Some(bindings.clone()), ..Self::default() };
    }

    pub fn show(&mut self, ui: &mut Ui, device: Device, bindings: &mut Bindings) {
        ui.horizontal(|ui| self.presets(ui, device, bindings));
        let usual = Bindings::default();
        ui::list(ui, &format!("{device:?}"), LIST_HEIGHT, |ui| {
            for (index, &(first, title)) in GROUPS.iter().enumerate() {
                let end = GROUPS.get(index + 1).map_or(Control::ALL.len(), |next| next.0 as usize);
                let group = &Control::ALL[first as usize..end];
                ui.horizontal(|ui| {
                    ui.add_space(6.0);
                    ui::heading(ui, title);
                });
                ui.columns(2, |columns| {
                    for (column, half) in
                        columns.iter_mut().zip(group.chunks(group.len().div_ceil(2)))
                    {
                        for &control in half {
                            let is_missed = usual.of(control, device).next().is_some();
                            column.horizontal_top(|ui| {
                                self.row(ui, control, device, bindings, is_missed)
                            });
                        }
                    }
                });
            }
        });
        ui.horizontal(|ui| self.status(ui, bindings));
    }

    fn presets(&mut self, ui: &mut Ui, device: Device, bindings: &mut Bindings) {
        if device == Device::Pad {
            if ui.button("Usual layout").clicked() {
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

    /// A control that `is_missed` turns red when it has nothing bound.
    fn row(
        &mut self,
        ui: &mut Ui,
        control: Control,
        device: Device,
        bindings: &Bindings,
        is_missed: bool,
    ) {
        let is_bare = bindings.of(control, device).next().is_none();
        let colour = if is_bare && is_missed { theme::FOE } else { theme::TEXT };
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
                let vacancy = Vacancy { control, device, replacing };
                let is_open = self.vacancy == Some(vacancy);
                let cap = match replacing {
                    _ if is_open => Button::new("Press…").selected(true),
                    Some(trigger) => Button::new(trigger.name()),
                    None => Button::new(RichText::new("+").color(theme::MUTED)).fill(theme::WELL),
                };
                let cap = cap.min_size(vec2(32.0, 30.0));
                let response = ui.add_enabled(replacing != Some(Trigger::ESCAPE), cap);
                if response.gained_focus() {
                    response.scroll_to_me(None);
                }
                if response.clicked() {
                    (self.vacancy, self.warning) = ((!is_open).then_some(vacancy), None);
                }
            }
        });
    }

    fn status(&mut self, ui: &mut Ui, bindings: &mut Bindings) {
        let prompt = self.vacancy.map(|Vacancy { control, device, .. }| {
            let what = match device {
                Device::Pad => "a button, or push a stick,",
                _ => "a key, or the right or middle mouse button,",
            };
            format!("Press {what} for “{}”. Esc cancels.", control.label())
        });
        match self.warning.clone().or(prompt) {
            Some(text) => _ = ui.label(RichText::new(text).size(16.0).color(theme::GOLD)),
            None => ui::note(ui, "Click a binding to change or remove it, or + to add another."),
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| match self.vacancy {
            Some(vacancy) if vacancy.replacing.is_some() && ui.button("Remove").clicked() => {
                self.fill(vacancy, None, bindings);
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

    fn rebind(control: Control, old: KeyCode, new: KeyCode) -> (Binder, Vec<&'static str>) {
        let (device, mut bindings) = (Device::Keyboard, Bindings::default());
        let vacancy = Some(Vacancy { control, device, replacing: key_trigger(old) });
        let mut binder = Binder { vacancy, ..Binder::default() };
        binder.hear(Event::Pressed(new), &mut bindings);
        (binder, bindings.of(control, device).map(Trigger::name).collect())
    }

    #[test]
    fn a_key_in_use_is_moved_and_the_player_told() {
        let (binder, keys) = rebind(Control::Accelerate, KeyCode::W, KeyCode::Space);
        assert_eq!(keys, ["Space", "Up"]);
        assert_eq!(binder.warning.unwrap(), "Space was taken from “Fire”, which now has nothing.");
        assert_eq!(binder.undo, Some(Bindings::default()));
    }

    #[test]
    fn esc_the_same_key_or_an_unknown_one_changes_nothing() {
        for key in [KeyCode::Escape, KeyCode::W, KeyCode::Unknown] {
            let (binder, keys) = rebind(Control::Accelerate, KeyCode::W, key);
            assert_eq!((keys, binder.is_listening()), (vec!["W", "Up"], key == KeyCode::Unknown));
        }
    }
}
