//! Who is on the ring without a tank, and the host's say in it. For the lobby and the game's menu.

use bolo_core::scene::Scene;
use bolo_core::session::Role;
use bolo_host::Game;
use egui::{Align, Label, Layout, RichText, ScrollArea, Ui};

use super::{muted, well};
use crate::fonts;
use crate::menus::door;
use crate::ui::{self, theme};

const LINE: f32 = 20.0;

/// Fills the room that is left.
pub(super) fn show(ui: &mut Ui, game: &Game, scene: &Scene) {
    let Some(mut options) = game.options() else { return };
    ui::heading(ui, "Watching");
    if game.may_admit() && door::switches(ui, &mut options) {
        game.admit(options.spectators, options.monitors);
    }
    let has_monitor = scene.onlookers.iter().any(|it| it.role == Role::Monitor);
    let warning = match (has_monitor, options.monitors) {
        (true, _) => Some("A monitor is here. It sees every mine."),
        (false, true) => Some("A monitor may join. It would see every mine."),
        (false, false) => None,
    };
    let below = warning.map_or(0.0, |_| LINE + ui.spacing().item_spacing.y);
    well(ui, ui.available_height() - below, |ui| {
        (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (2.0, LINE);
        if scene.onlookers.is_empty() {
            ui.label(muted(if options.spectators { "Nobody" } else { "Spectators are off" }));
        }
        let list = ScrollArea::vertical().id_salt("onlookers").auto_shrink(false);
        list.min_scrolled_height(0.0).show(ui, |ui| {
            scene.onlookers.iter().for_each(|it| row(ui, &it.name, it.role));
        });
    });
    if let Some(warning) = warning {
        let ink = if has_monitor { theme::GOLD } else { theme::MUTED };
        ui.label(RichText::new(warning).size(15.0).color(ink));
    }
}

fn row(ui: &mut Ui, name: &str, role: Role) {
    let size = [ui.available_width(), LINE].into();
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        ui.label(muted(if role == Role::Monitor { "monitor" } else { "spectator" }).small());
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(Label::new(RichText::new(fonts::visual(name)).size(15.0)).truncate());
        });
    });
}
