//! The host's switches that allow spectators and monitors.

use bolo_core::world::Options;
use egui::Ui;

use crate::ui;

/// Returns whether any has changed.
pub fn switches(ui: &mut Ui, options: &mut Options) -> bool {
    let spectators = "Spectators take no seat, and see no hidden mine or private message.";
    let both = |ui: &mut Ui| {
        let first = ui::toggle(ui, &mut options.spectators, "Spectators").on_hover_text(spectators);
        ui.add_space(8.0);
        let second = ui::toggle(ui, &mut options.monitors, "Monitors");
        first.changed() || second.changed()
    };
    let has_changed = ui.horizontal(both).inner;
    ui::note(ui, "A monitor is a server that keeps the game going. It sees every mine.");
    has_changed
}
