//! The dialogs about unsaved changes, overwriting, recovery and errors.

use std::time::Duration;

use bolo_core::map::Level;
use egui::{Context, Ui};

use super::{cancel, confirm, modal};
use crate::desktop::shown_path;
use crate::editor::files::{FileManager, FilePrompt};
use crate::ui;

const WIDTH: f32 = 560.0;

pub fn show(ctx: &Context, files: &mut FileManager, level: &Level) {
    match files.prompt() {
        Some(FilePrompt::Unsaved) => modal(ctx, "Save your changes?", WIDTH, |ui| {
            ui.label(format!("\u{201c}{}\u{201d} has changes that are not saved.", files.name()));
            match three_buttons(ui, ["Save", "Discard", "Cancel"]) {
                Some(ButtonChoice::Yes) => files.save(level),
                Some(ButtonChoice::No) => files.proceed(),
                Some(ButtonChoice::Neither) => files.cancel(),
                None => {}
            }
        }),
        Some(FilePrompt::Replace(format, path)) => {
            let (format, path) = (*format, path.clone());
            let is_own = files.path() == Some(&path);
            let why =
                if is_own { "has been changed outside this editor" } else { "exists already" };
            let answer = modal(ctx, "Replace the file?", WIDTH, |ui| {
                ui.label(ui::sentence(&format!("{} {why}", shown_path(&path))));
                confirm(ui, "Replace")
            });
            match answer {
                Some(true) => files.write(format, path, level),
                Some(false) => files.ask_name(format),
                None => {}
            }
        }
        Some(FilePrompt::Recover(recovery)) => {
            let what = recovery.origin().map_or("a new map".into(), |it| shown_path(&it));
            let when = ago(recovery.age());
            modal(ctx, "Recover your work?", WIDTH, |ui| {
                let loss = format!("the editor stopped {when} with unsaved changes to {what}");
                ui.label(ui::sentence(&loss));
                match three_buttons(ui, ["Recover", "Discard", "Not now"]) {
                    Some(ButtonChoice::Yes) => files.recover(),
                    Some(ButtonChoice::No) => files.discard_recovery(),
                    Some(ButtonChoice::Neither) => files.cancel(),
                    None => {}
                }
            });
        }
        Some(FilePrompt::Error(what)) => {
            let is_read = modal(ctx, "That did not work", WIDTH, |ui| {
                ui.label(ui::sentence(what));
                ui::footer(ui, |ui| ui::default_focus(ui::primary(ui, "Back")).clicked())
            });
            if is_read || ui::take_escape(ctx) {
                files.cancel();
            }
        }
        Some(FilePrompt::Name(_)) | None => {}
    }
}

enum ButtonChoice {
    Yes,
    No,
    Neither,
}

fn three_buttons(ui: &mut Ui, [yes, no, neither]: [&str; 3]) -> Option<ButtonChoice> {
    ui::footer(ui, |ui| {
        let yes = ui::default_focus(ui::primary(ui, yes)).clicked().then_some(ButtonChoice::Yes);
        let no = ui::button(ui, no).clicked().then_some(ButtonChoice::No);
        yes.or(no).or(cancel(ui, neither).then_some(ButtonChoice::Neither))
    })
}

fn ago(age: Duration) -> String {
    match age.as_secs() / 60 {
        ..2 => "just now".to_owned(),
        minutes @ ..120 => format!("{minutes} minutes ago"),
        minutes @ ..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}
