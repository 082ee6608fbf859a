//! The page of everything but the bindings.

use bolo_store::settings::Settings;
use egui::{Slider, Ui};

use crate::menus::name;
use crate::ui;

const GAP: f32 = 14.0;
const HUD_SIZES: [u8; 5] = [50, 63, 75, 88, 100];
/// The disk limits offered for recordings, in megabytes.
const RECORDING_LIMITS: [u32; 9] = [0, 10, 20, 50, 100, 200, 500, 1000, 5000];

pub fn show(ui: &mut Ui, settings: &mut Settings) {
    ui.add_space(6.0);
    if ui::is_narrow(ui.ctx()) {
        player(ui, settings);
        ui.add_space(GAP);
        return display(ui, settings);
    }
    ui.columns(2, |columns| {
        columns[0].vertical(|ui| {
            ui.set_max_width(380_f32.min(ui.available_width() - 12.0));
            player(ui, settings);
        });
        columns[1].vertical(|ui| display(ui, settings));
    });
}

fn player(ui: &mut Ui, settings: &mut Settings) {
    ui::heading(ui, "Your name");
    name::field(ui, &mut settings.name, "Not chosen yet");
    ui::note(ui, "Used from the next game that you start or join.");

    ui.add_space(GAP);
    ui::heading(ui, "Volume");
    ui.horizontal(|ui| {
        ui.spacing_mut().slider_width = 310_f32.min(ui.available_width() - 64.0);
        ui.add(Slider::new(&mut settings.volume, 0..=100).show_value(false));
        ui.label(match settings.volume {
            0 => "Off".to_owned(),
            volume => format!("{volume}%"),
        });
    });

    ui.add_space(GAP);
    ui::heading(ui, "Driving aids");
    ui::toggle(ui, &mut settings.auto_slowdown, "Auto-slowdown");
    ui::note(ui, "The tank brakes unless you accelerate.");
    ui::toggle(ui, &mut settings.hiding_sight, "Hiding gunsight");
    ui::note(ui, "Push it past its full range to hide it.");
    ui::toggle(ui, &mut settings.aiming_line, "Aiming line");
    ui::note(ui, "It shows where a shell would stop.");

    // A touch screen's buttons are sized for fingers.
    if !crate::touch::is_in_use() {
        ui.add_space(GAP);
        ui::heading(ui, "Size of the panels in a game");
        let shown = format!("{}%", settings.hud_size);
        ui::stepper_among(ui, &mut settings.hud_size, &HUD_SIZES, &shown);
    }
}

fn display(ui: &mut Ui, settings: &mut Settings) {
    ui::heading(ui, "Display");
    let full_screen = match crate::touch::is_in_use() {
        true => "The game has all of the display.",
        false => "F11 or Alt+Enter switches at any time.",
    };
    for (is_on, label, note) in [
        (&mut settings.full_screen, "Full screen", full_screen),
        (
            &mut settings.colour_blind,
            "Colour-blind palette",
            "In play, friends are blue and enemies amber.",
        ),
        (&mut settings.show_names, "Names", "Over each tank in view, and under each base."),
        (&mut settings.show_minimap, "Minimap", "The whole island, in a corner of the window."),
    ] {
        ui::toggle(ui, is_on, label);
        ui::note(ui, note);
        ui.add_space(6.0);
    }
    ui::heading(
        ui,
        if crate::IN_BROWSER { "Memory for replays" } else { "Disk space for replays" },
    );
    let shown = match settings.recordings_mb {
        0 => "Off".to_owned(),
        megabytes => format!("{megabytes} MB"),
    };
    ui::stepper_among(ui, &mut settings.recordings_mb, &RECORDING_LIMITS, &shown);
    let note = match settings.recordings_mb {
        0 => "Games are not recorded. The replays that you have stay.",
        _ if crate::IN_BROWSER => "Games are kept until you close this page.",
        _ => "Every game is recorded, and the oldest are deleted.",
    };
    ui::note(ui, note);
}
