//! The settings screen. Every change takes effect at once.

mod bindings;
mod general;

use bolo_store::settings::{Device, Settings};
use bolo_store::user_dirs;
use egui::{Context, Label, RichText, Ui};

use self::bindings::BindingsPage;
use crate::events::InputEvent;
use crate::theme;
use crate::ui;

const WIDTH: f32 = 900.0;
/// The same for every page, so that the tabs stay under the pointer.
const PAGE_HEIGHT: f32 = 400.0;

#[derive(Default)]
pub struct SettingsScreen {
    /// The device whose bindings are showing, or none for the general page.
    page: Option<Device>,
    bindings_page: BindingsPage,
}

impl SettingsScreen {
    /// False once it is closed.
    pub fn show(&mut self, ctx: &Context, events: &[InputEvent], settings: &mut Settings) -> bool {
        self.bindings_page.layout.clone_from(&settings.layout);
        if self.bindings_page.is_listening() {
            // A key that is being bound must not also work the screen.
            ctx.input_mut(|input| input.events.retain(|e| !matches!(e, egui::Event::Key { .. })));
            events
                .iter()
                .for_each(|&event| self.bindings_page.on_input(event, &mut settings.bindings));
        }
        let is_done = ui::dialog(ctx, "Settings", WIDTH, |ui| {
            let pages = [
                (None, "General"),
                (
                    Some(Device::Keyboard),
                    if ui::is_narrow(ctx) { "Keys" } else { "Keys and mouse" },
                ),
                (Some(Device::Pad), "Gamepad"),
            ];
            if ui::choice(ui, &mut self.page, &pages) {
                self.bindings_page = BindingsPage::default();
            }
            ui.separator();
            ui.vertical(|ui| {
                if !ui::is_compact(ctx) {
                    ui.set_height(PAGE_HEIGHT);
                }
                match self.page {
                    None => general::show(ui, settings),
                    Some(device) => self.bindings_page.show(ui, device, &mut settings.bindings),
                }
            });
            ui::footer(ui, |ui| {
                let is_done = ui::primary(ui, "Done").clicked();
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                    file_status(ui, settings);
                });
                is_done
            })
        });
        let is_closed = is_done || ui::take_escape(ctx);
        if is_closed {
            self.bindings_page = BindingsPage::default();
        }
        !is_closed
    }
}

fn file_status(ui: &mut Ui, settings: &Settings) {
    let (text, colour) = match (&settings.file_problem, user_dirs::settings_file()) {
        (Some(problem), _) => (problem.clone(), theme::ERROR),
        (None, Some(_)) if crate::IN_BROWSER => ("Kept in this browser".to_owned(), theme::MUTED),
        (None, Some(path)) => (format!("Kept in {}", path.display()), theme::MUTED),
        (None, None) => return,
    };
    let text = ui::shortened(&text, 200);
    let label = Label::new(RichText::new(text).size(15.0).color(colour));
    ui.add(if ui::is_compact(ui.ctx()) { label.truncate() } else { label.wrap() });
}
