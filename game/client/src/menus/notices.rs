//! The dialogs for joining, loading a replay and errors.

use egui::{Context, Label, ProgressBar, RichText, Spinner};

use crate::station_progress::StationProgress;
use crate::theme;
use crate::ui;

/// Returns true if the player cancels.
pub fn joining(ctx: &Context, status: &StationProgress) -> bool {
    let (title, detail, share) = status.summary();
    ui::dialog(ctx, title, 520.0, |ui| {
        ui.label(ui::sentence(&detail));
        ui.add_space(6.0);
        ui.add(ProgressBar::new(share).fill(theme::GOLD).desired_height(10.0));
        ui::footer(ui, |ui| ui::button(ui, "Cancel").clicked() || ui::take_escape(ctx))
    })
}

/// Returns true if the player cancels.
pub fn opening(ctx: &Context, name: &str) -> bool {
    ui::dialog(ctx, "Opening the replay", 520.0, |ui| {
        ui.horizontal(|ui| {
            ui.add(Spinner::new().color(theme::GOLD));
            ui.add(Label::new(name).truncate());
        });
        ui::footer(ui, |ui| ui::button(ui, "Cancel").clicked() || ui::take_escape(ctx))
    })
}

/// Returns true once it is dismissed.
pub fn error(ctx: &Context, what: &str) -> bool {
    ui::dialog(ctx, "", 560.0, |ui| {
        let size = if ui::is_compact(ctx) { 22.0 } else { 30.0 };
        ui.label(RichText::new("That did not work").font(theme::bold(size)).color(theme::ERROR));
        ui.add_space(6.0);
        ui.label(ui::sentence(what));
        ui::footer(ui, |ui| {
            ui::default_focus(ui::primary(ui, "Back")).clicked() || ui::take_escape(ctx)
        })
    })
}
