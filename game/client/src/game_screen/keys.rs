//! The menu's short list of keys, or of what fingers do.

use bolo_core::input::Tool;
use bolo_store::settings::Settings;
use egui::Context;

use super::MenuContext;
use crate::controls::{Action, Controls, Panel};
use crate::hud::SpectateMode;
use crate::tutorial::key_cap;
use crate::{spectate, theme, touch, ui};

/// Some keys, and what they do.
type Row = (Vec<String>, &'static str);

pub(super) fn title() -> &'static str {
    if touch::is_in_use() { "Controls" } else { "Keys" }
}

/// True once it has been read.
pub(super) fn show(ctx: &Context, context: MenuContext, settings: &Settings) -> bool {
    if touch::is_in_use() {
        return show_gestures(ctx, context);
    }
    let cameras = |context| -> Vec<Row> {
        let keys = spectate::keys(settings, context).into_iter();
        keys.map(|(key, label)| (vec![key], label)).collect()
    };
    let (rows, note) = match context {
        MenuContext::Playing { play, .. } => (
            driving(play.controls()),
            "Click a square to send the builder there. Keys are changed in Settings.",
        ),
        MenuContext::Watching { .. } => {
            (cameras(SpectateMode::Live), "The players can see that you are watching.")
        }
        MenuContext::Replay { keys } => {
            let rows = keys.iter().cloned().chain(cameras(SpectateMode::Replay));
            (rows.collect(), "Click or drag the timeline to seek. Point at a mark to read it.")
        }
    };
    ui::dialog(ctx, "Keys", 720.0, |ui| {
        ui.columns(2, |columns| {
            for (ui, rows) in columns.iter_mut().zip(rows.chunks(rows.len().div_ceil(2).max(1))) {
                for (keys, label) in rows {
                    ui.horizontal(|ui| {
                        keys.iter().for_each(|key| key_cap(ui, key));
                        ui.label(*label);
                    });
                }
            }
        });
        ui.add_space(6.0);
        ui::note(ui, note);
        ui::footer(ui, |ui| ui::default_focus(ui::primary(ui, "Back"))).clicked()
    })
}

fn show_gestures(ctx: &Context, context: MenuContext) -> bool {
    let rows: &[_] = match context {
        MenuContext::Playing { .. } => &[
            ("Drive", "Drag the stick, or anywhere on the ground, the way to go. Let go to brake."),
            ("Aim", "Keep the stick inside its inner ring, and the tank turns on the spot."),
            ("Fire", "Hold Fire. Near and Far move the gunsight, and Mine drops a mine."),
            ("Build", "Choose a tool at the top, and tap a square to send the builder there."),
            ("Zoom", "Pinch the ground with two fingers."),
        ],
        MenuContext::Watching { .. } | MenuContext::Replay { .. } => &[
            ("Look around", "Drag the ground. Pinch it to zoom."),
            ("Follow", "Tap a tank or a pillbox, or choose a player under Scores."),
            ("Find the action", "Tap Auto."),
        ],
    };
    ui::dialog(ctx, title(), 720.0, |ui| {
        for &(what, how) in rows {
            ui.scope(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.label(egui::RichText::new(what).font(theme::bold(15.0)).color(theme::GOLD));
                ui.label(how);
            });
        }
        ui::footer(ui, |ui| ui::default_focus(ui::primary(ui, "Back"))).clicked()
    })
}

fn driving(controls: &Controls) -> Vec<Row> {
    let rows: [(&str, &[Action]); _] = [
        ("Speed up, brake", &[Action::Accelerate, Action::Brake]),
        ("Turn", &[Action::Left, Action::Right]),
        ("Fire", &[Action::Fire]),
        ("Gunsight in, out", &[Action::SightIn, Action::SightOut]),
        ("Drop a mine", &[Action::DropMine]),
        ("Builder's tools", &Tool::ALL.map(Action::SelectTool)),
        ("Zoom", &[Action::ZoomIn, Action::ZoomOut]),
        ("Pillbox view, tank view", &[Action::NextPillbox, Action::TankView]),
        ("Chat", &[Action::Chat]),
        ("All the keys, in play", &[Action::TogglePanel(Panel::Keys)]),
    ];
    let caps =
        |actions: &[Action]| actions.iter().map(|&it| controls.key_cap(it).to_string()).collect();
    rows.map(|(label, actions)| (caps(actions), label)).into()
}
