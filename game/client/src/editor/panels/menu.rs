//! The editor's top bar: the File menu, the ways to play, and the file's name.

use std::path::PathBuf;

use bolo_core::map::Level;
use egui::{Button, Label, RichText, Ui};

use crate::desktop::shown_path;
use crate::editor::document_ui::FileAction;
use crate::editor::files::FileManager;
use crate::editor::shortcuts::EditorCommand;
use crate::keyboard::COMMAND_NAME;
use crate::theme::{self, GOLD, INSET, MUTED};

pub enum MenuChoice {
    Action(FileAction),
    Recent(PathBuf),
}

pub fn menu(ui: &mut Ui, files: &FileManager, level: &Level) -> Option<MenuChoice> {
    let mut choice = ui
        .menu_button("File", |ui| {
            if !crate::ui::is_compact(ui.ctx()) {
                return file_menu(ui, files);
            }
            let height = ui.ctx().screen_rect().height() - 120.0;
            let scroll =
                egui::ScrollArea::vertical().min_scrolled_height(height).max_height(height);
            scroll.show(ui, |ui| file_menu(ui, files)).inner
        })
        .inner
        .flatten();
    let play = Button::new(RichText::new("Play").color(INSET)).fill(GOLD);
    for (action, button, tip) in [
        (
            FileAction::Generate,
            Button::new("Generate"),
            &*format!("Make a map from a seed, or fill the selection ({COMMAND_NAME}+G)"),
        ),
        (FileAction::GoTo, Button::new("Go to"), "Show a square (J)"),
        (FileAction::Play, play, "Play this map against bots, and come back (F5)"),
        (FileAction::Host, Button::new("Host"), "Host this map"),
    ] {
        if is_offered(action) && ui.add(button).on_hover_text(tip).clicked() {
            choice = Some(MenuChoice::Action(action));
        }
    }
    let (mark, colour) = if files.is_unsaved(level) { ("\u{2022} ", GOLD) } else { ("", MUTED) };
    let name =
        RichText::new(format!("{mark}{}", files.name())).font(theme::bold(16.0)).color(colour);
    ui.scope(|ui| {
        ui.set_max_width(170.0);
        let place = files.path().map_or("Not saved yet".into(), |it| shown_path(it));
        ui.add(Label::new(name).truncate()).on_hover_text(place);
    });
    choice
}

fn is_offered(action: FileAction) -> bool {
    !(crate::IN_BROWSER && action == FileAction::Host)
}

fn file_menu(ui: &mut Ui, files: &FileManager) -> Option<MenuChoice> {
    // A phone on its side is too low for one column.
    let has_two_columns = crate::ui::is_compact(ui.ctx()) && !crate::ui::is_narrow(ui.ctx());
    ui.set_width(if has_two_columns { 380.0 } else { 290.0 });
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.spacing_mut().button_padding.x = 10.0;
    let mut choice = None;
    let items = [
        (FileAction::New, "New"),
        (FileAction::Open, "Open\u{2026}"),
        (FileAction::Save, "Save"),
        (FileAction::SaveAs, "Save as\u{2026}"),
        (FileAction::Import, "Import a picture\u{2026}"),
        (FileAction::Export, "Export a PNG\u{2026}"),
        (FileAction::Host, "Host this map\u{2026}"),
        (FileAction::Close, "Leave the editor"),
    ];
    let mut show = |ui: &mut Ui, items: &[(FileAction, &str)]| {
        for &(action, label) in items.iter().filter(|item| is_offered(item.0)) {
            let mut button = Button::new(label);
            if !crate::touch::is_in_use() {
                let keys = EditorCommand::File(action).keys();
                button = button.shortcut_text(RichText::new(keys).color(MUTED));
            }
            if ui.add(button).clicked() {
                choice = Some(MenuChoice::Action(action));
            }
        }
    };
    if has_two_columns {
        ui.columns(2, |columns| {
            columns
                .iter_mut()
                .zip(items.chunks(items.len() / 2))
                .for_each(|(ui, half)| show(ui, half));
        });
    } else {
        show(ui, &items);
    }
    if !files.recent().is_empty() {
        ui.separator();
        crate::ui::heading(ui, "Recent");
    }
    for path in files.recent() {
        let button = Button::new(path.file_name().unwrap_or_default().to_string_lossy()).truncate();
        if ui.add(button).on_hover_text(shown_path(path)).clicked() {
            choice = Some(MenuChoice::Recent(path.clone()));
        }
    }
    choice.inspect(|_| ui.close_menu())
}
