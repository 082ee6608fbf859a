//! Choosing a file or a folder, from a list or by typing its path.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context as _, Result, ensure};
use bolo_store::maps;
use egui::text::{CCursor, CCursorRange};
use egui::{Align2, Context, Event, Id, Key, LayerId, Order, TextEdit, Vec2, vec2};
use egui_file_dialog::{
    DialogMode, DialogState, FileDialog, FileDialogConfig, FileDialogKeyBindings, FileDialogLabels,
};

use crate::ui;

/// A modal file or folder picker. Menus show it in place of their page, and the editor over itself.
pub struct FileBrowser {
    title: &'static str,
    list: Box<FileDialog>,
    /// While there is one, it is shown in place of the list.
    prompt: Option<PathPrompt>,
}

enum Answer {
    Chosen(PathBuf),
    Cancelled,
}

impl FileBrowser {
    pub fn for_file(title: &'static str) -> Self {
        let mut list = Box::new(file_list(title));
        list.pick_file();
        Self { title, list, prompt: None }
    }

    /// Lists only maps, until the player chooses to see all files.
    pub fn for_map() -> Self {
        let (title, filter) = ("Open a map", Arc::new(maps::is_named_as_map));
        let mut list =
            Box::new(file_list(title).add_file_filter("Maps", filter).default_file_filter("Maps"));
        list.pick_file();
        Self { title, list, prompt: None }
    }

    pub fn for_folder(title: &'static str) -> Self {
        let mut list = Box::new(file_list(title));
        list.pick_directory();
        Self { title, list, prompt: None }
    }

    /// Shows the browser in `slot`, if there is one, and empties the slot once it is answered.
    pub fn show(slot: &mut Option<Self>, ctx: &Context) -> Option<PathBuf> {
        let answer = slot.as_mut()?.ask(ctx)?;
        *slot = None;
        match answer {
            Answer::Chosen(path) => Some(path),
            Answer::Cancelled => None,
        }
    }

    /// Whether the start of a path was typed or pasted in this frame.
    pub fn is_path_typed(ctx: &Context) -> bool {
        let typed = typed_text(ctx);
        typed.starts_with('~') || Path::new(&typed).has_root()
    }

    fn ask(&mut self, ctx: &Context) -> Option<Answer> {
        if self.prompt.is_none() && Self::is_path_typed(ctx) {
            self.prompt = Some(PathPrompt::default());
            // In a slow frame, an Enter from before the path began would open it at once.
            ctx.input_mut(|input| {
                let start = input.events.iter().position(|it| matches!(it, Event::Text(_)));
                input.events.drain(..start.unwrap_or_default());
            });
        }
        if self.prompt.is_some() { self.ask_for_path(ctx) } else { self.show_list(ctx) }
    }

    fn show_list(&mut self, ctx: &Context) -> Option<Answer> {
        let is_dismissed = ui::take_escape(ctx);
        self.list.update(ctx);
        // The list shuts out the mouse, but by itself would let Tab reach what is behind it.
        let layer = LayerId::new(Order::Middle, self.list.get_window_id());
        ctx.memory_mut(|memory| memory.set_modal_layer(layer));
        let chosen = self.list.take_picked().map(Answer::Chosen);
        chosen
            .or((is_dismissed || self.list.state() != DialogState::Open)
                .then_some(Answer::Cancelled))
    }

    fn ask_for_path(&mut self, ctx: &Context) -> Option<Answer> {
        let wants_folder = self.list.mode() == DialogMode::PickDirectory;
        let prompt = self.prompt.as_mut()?;
        if prompt.show(ctx, self.title)? {
            match find(&prompt.text, wants_folder) {
                Ok(path) if wants_folder || !path.is_dir() => return Some(Answer::Chosen(path)),
                Ok(folder) => {
                    self.list.config_mut().initial_directory = folder;
                    self.list.pick_file();
                }
                Err(problem) => {
                    prompt.problem = Some(format!("{problem:#}"));
                    return None;
                }
            }
        }
        self.prompt = None;
        None
    }
}

/// A dialog with a field for a path. The list's own field cannot be opened from here, since the
/// window never gives egui the `/` key.
#[derive(Default)]
struct PathPrompt {
    text: String,
    problem: Option<String>,
}

impl PathPrompt {
    /// True to open the path, false to go back to the list.
    fn show(&mut self, ctx: &Context, title: &str) -> Option<bool> {
        let id = Id::new("typed path");
        // The letters that open the prompt, and any just after, come before it has the focus.
        let typed = typed_text(ctx);
        if !typed.is_empty() && !ctx.memory(|memory| memory.has_focus(id)) {
            ctx.input_mut(|input| input.events.retain(|event| !matches!(event, Event::Text(_))));
            self.text.push_str(&typed);
            let mut state = TextEdit::load_state(ctx, id).unwrap_or_default();
            let end = CCursor::new(self.text.chars().count());
            state.cursor.set_char_range(Some(CCursorRange::one(end)));
            state.store(ctx, id);
        }
        ui::modal(ctx, title, 720.0, |ui| {
            ui::heading(ui, "Path");
            let edit = TextEdit::singleline(&mut self.text).id(id).margin(vec2(10.0, 8.0));
            let field = ui::default_focus(ui.add(edit.desired_width(f32::INFINITY)));
            let is_entered = field.has_focus() && ctx.input(|input| input.key_pressed(Key::Enter));
            self.problem.take_if(|_| field.changed());
            match &self.problem {
                Some(problem) => ui::problem(ui, problem),
                None => ui::note(ui, "~ is your home folder."),
            }
            ui::footer(ui, |ui| {
                let opens = ui::primary(ui, "Open").clicked() || is_entered;
                let goes_back = ui::button(ui, "Back").clicked() || ui::take_escape(ctx);
                (opens || goes_back).then_some(opens)
            })
        })
    }
}

/// All that was typed or pasted in this frame.
fn typed_text(ctx: &Context) -> String {
    ctx.input(|input| {
        let texts = input.events.iter().filter_map(|event| match event {
            Event::Text(text) => Some(text.as_str()),
            _ => None,
        });
        texts.collect()
    })
}

/// A path as people type it: perhaps with spaces round it, or with `~` for the home folder.
pub fn typed_path(text: &str) -> PathBuf {
    let path = Path::new(text.trim());
    let at_home = path.strip_prefix("~").ok().zip(std::env::home_dir());
    at_home.map_or_else(|| path.to_owned(), |(rest, home)| home.join(rest))
}

fn find(text: &str, wants_folder: bool) -> Result<PathBuf> {
    let path = typed_path(text);
    let found = path.metadata().with_context(|| format!("cannot open {}", path.display()))?;
    ensure!(found.is_dir() || !wants_folder, "{} is not a folder", path.display());
    Ok(std::path::absolute(path)?)
}

/// The file dialog, with no icons, since our typeface lacks them.
fn file_list(title: &str) -> FileDialog {
    let labels = FileDialogLabels {
        title_select_file: title.into(),
        title_select_directory: title.into(),
        selected_file: "Type / for a path, or choose a file:".into(),
        selected_directory: "Type / for a path, or choose a folder:".into(),
        home_dir: "Home".into(),
        desktop_dir: "Desktop".into(),
        documents_dir: "Documents".into(),
        downloads_dir: "Downloads".into(),
        audio_dir: "Music".into(),
        pictures_dir: "Pictures".into(),
        videos_dir: "Videos".into(),
        open_button: "Open".into(),
        cancel_button: "Cancel".into(),
        ..FileDialogLabels::default()
    };
    let keybindings = FileDialogKeyBindings {
        edit_path: Vec::new(),
        home_edit_path: Vec::new(),
        ..FileDialogKeyBindings::default()
    };
    FileDialog::with_config(FileDialogConfig {
        labels,
        keybindings,
        show_parent_button: false,
        show_back_button: false,
        show_forward_button: false,
        show_new_folder_button: false,
        show_path_edit_button: false,
        show_menu_button: false,
        show_search: false,
        show_pinned_folders: false,
        ..FileDialogConfig::default()
    })
    .default_folder_icon("\u{203a}")
    .default_file_icon(" ")
    .device_icon("")
    .removable_device_icon("")
    .err_icon("!")
    .default_size(vec2(820.0, 460.0))
    .anchor(Align2::CENTER_CENTER, Vec2::ZERO)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::testing::{Screen, key, text};

    const HERE: &str = env!("CARGO_MANIFEST_DIR");

    /// Gives what was chosen, and the browser if it is still open.
    fn answer(browser: FileBrowser, frames: &[&[Event]]) -> (Option<PathBuf>, Option<FileBrowser>) {
        let (mut screen, mut slot, mut chosen) = (Screen::new(), Some(browser), None);
        for events in frames {
            screen.send(events, |ctx| chosen = chosen.take().or(FileBrowser::show(&mut slot, ctx)));
        }
        (chosen, slot)
    }

    #[test]
    fn a_path_opens_whether_it_is_typed_slowly_or_comes_all_at_once() {
        let path = format!("{HERE}/Cargo.toml");
        let (start, rest) = path.split_at(3);
        let slowly: &[&[Event]] = &[&[], &[text(start)], &[text(rest)], &[key(Key::Enter)]];
        let at_once: &[&[Event]] = &[&[], &[text(&path), key(Key::Enter)]];
        for frames in [slowly, at_once] {
            assert_eq!(answer(FileBrowser::for_file("Open"), frames).0, Some(path.clone().into()));
        }
    }

    #[test]
    fn an_enter_from_before_the_path_does_not_open_it() {
        let (_, open) =
            answer(FileBrowser::for_file("Open"), &[&[], &[key(Key::Enter), text("/")]]);
        assert_eq!(open.unwrap().prompt.unwrap().text, "/");
    }

    #[test]
    fn a_path_that_will_not_do_is_explained_and_esc_goes_back_one_step() {
        let typed = [text(&format!("{HERE}/Cargo.toml")), key(Key::Enter)];
        let (chosen, open) = answer(FileBrowser::for_folder("Choose"), &[&typed]);
        let problem = open.unwrap().prompt.unwrap().problem.unwrap();
        assert!(chosen.is_none() && problem.ends_with("is not a folder"), "{problem}");

        let (_, open) = answer(FileBrowser::for_folder("Choose"), &[&typed, &[key(Key::Escape)]]);
        assert!(open.unwrap().prompt.is_none());
    }

    #[test]
    fn no_key_works_a_button_behind_it() {
        let (mut screen, mut slot) = (Screen::new(), Some(FileBrowser::for_file("Open")));
        let mut had_focus = false;
        screen.send(&[], |ctx| _ = FileBrowser::show(&mut slot, ctx));
        for _ in 0..200 {
            screen.send(&[key(Key::Tab)], |ctx| {
                egui::CentralPanel::default().show(ctx, |ui| {
                    had_focus |= ui::default_focus(ui.button("Behind")).has_focus();
                });
                FileBrowser::show(&mut slot, ctx);
            });
        }
        assert!(slot.is_some() && !had_focus);
    }
}
