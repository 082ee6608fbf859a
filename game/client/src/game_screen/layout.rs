//! Layout helpers for the lobby, the menu and the results.

use egui::{RichText, Ui};

use crate::theme;

/// A part of a dialog, of a fixed size so that nothing jumps about as players come and go.
pub(super) fn pane(ui: &mut Ui, [width, height]: [f32; 2], contents: impl FnOnce(&mut Ui)) {
    let width =
        if crate::ui::is_compact(ui.ctx()) { width.min(ui.available_width()) } else { width };
    let (rect, _) = ui.allocate_exact_size([width, height].into(), egui::Sense::hover());
    let layout = egui::Layout::top_down(egui::Align::Min);
    contents(&mut ui.new_child(egui::UiBuilder::new().max_rect(rect).layout(layout)));
}

/// A dark inset panel of this height, for a list or a chart.
pub(super) fn well(ui: &mut Ui, height: f32, contents: impl FnOnce(&mut Ui)) {
    const MARGIN: i8 = 10;
    let frame = egui::Frame::new().fill(theme::INSET).corner_radius(8);
    frame.inner_margin(MARGIN).show(ui, |ui| {
        pane(ui, [ui.available_width(), height - 2.0 * f32::from(MARGIN)], contents);
    });
}

pub(super) fn muted(text: impl Into<String>) -> RichText {
    RichText::new(text).size(15.0).color(theme::MUTED)
}
