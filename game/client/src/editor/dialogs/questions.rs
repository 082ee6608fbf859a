//! The small cards that stand between the user and lost work.

use std::time::Duration;

use bolo_core::map::Map;
use egui::{Context, Ui};

use super::{cancel, card, confirm};
use crate::editor::files::{Files, Question};
use crate::ui;

const WIDTH: f32 = 560.0;

pub fn show(ctx: &Context, files: &mut Files, map: &Map) {
    match files.question() {
        Some(Question::Unsaved) => card(ctx, "Save your changes?", WIDTH, |ui| {
            ui.label(format!("\u{201c}{}\u{201d} has changes that are not saved.", files.name()));
            match three_ways(ui, ["Save", "Discard", "Cancel"]) {
                Some(Answer::Yes) => files.save(map),
                Some(Answer::No) => files.go_on(),
                Some(Answer::Neither) => files.cancel(),
                None => {}
            }
        }),
        Some(Question::Replace(format, path)) => {
            let (format, path) = (*format, path.clone());
            let is_own = files.path() == Some(&path);
            let why =
                if is_own { "has been changed outside this editor" } else { "exists already" };
            let answer = card(ctx, "Replace the file?", WIDTH, |ui| {
                ui.label(ui::sentence(&format!("{} {why}", path.display())));
                confirm(ui, "Replace")
            });
            match answer {
                Some(true) => files.write(format, path, map),
                Some(false) => files.ask_name(format),
                None => {}
            }
        }
        Some(Question::Recover(draft)) => {
            let what = draft.origin().map_or("a new map".into(), |it| it.display().to_string());
            let when = ago(draft.age());
            card(ctx, "Recover your work?", WIDTH, |ui| {
                let loss = format!("the editor stopped {when} with unsaved changes to {what}");
                ui.label(ui::sentence(&loss));
                match three_ways(ui, ["Recover", "Discard", "Not now"]) {
                    Some(Answer::Yes) => files.recover(),
                    Some(Answer::No) => files.discard_draft(),
                    Some(Answer::Neither) => files.cancel(),
                    None => {}
                }
            });
        }
        Some(Question::Trouble(what)) => {
            let is_read = card(ctx, "That did not work", WIDTH, |ui| {
                ui.label(ui::sentence(what));
                ui::footer(ui, |ui| ui::usual(ui::primary(ui, "Back")).clicked())
            });
            if is_read || ui::escaped(ctx) {
                files.cancel();
            }
        }
        Some(Question::Name(_)) | None => {}
    }
}

enum Answer {
    Yes,
    No,
    Neither,
}

fn three_ways(ui: &mut Ui, [yes, no, neither]: [&str; 3]) -> Option<Answer> {
    ui::footer(ui, |ui| {
        let yes = ui::usual(ui::primary(ui, yes)).clicked().then_some(Answer::Yes);
        let no = ui::button(ui, no).clicked().then_some(Answer::No);
        yes.or(no).or(cancel(ui, neither).then_some(Answer::Neither))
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
