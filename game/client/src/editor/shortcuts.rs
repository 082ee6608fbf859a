//! The editor's commands, and the one table that names them and binds their keys.

use bolo_core::terrain::Terrain;
use bolo_editor::{Paint, Settings, Symmetry, Tool, Transform};
use macroquad::input::{KeyCode as Key, is_key_down};

use super::Workshop;
use super::desk::FileAction;
use crate::events::Event;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Use(Tool),
    Dip(Paint),
    Mirror(Symmetry),
    Turn(Transform),
    File(FileAction),
    Thinner,
    Thicker,
    Filled,
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Delete,
    SelectAll,
    LetGo,
    Grid,
    Ranges,
    Fairness,
    ZoomIn,
    ZoomOut,
    Fit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Held {
    Bare,
    Shift,
    Ctrl,
    CtrlShift,
}

use Command::{Dip, File, Mirror, Turn, Use};
use Held::{Bare, Ctrl, CtrlShift, Shift};

const fn ground(terrain: Terrain) -> Command {
    Dip(Paint::Terrain(terrain))
}

/// In the order of the toolbar. A tooltip shows the first key of a command that has two.
const TABLE: &[(Command, &str, Held, Key)] = &[
    (Use(Tool::Pencil), "Pencil", Bare, Key::P),
    (Use(Tool::Line), "Line", Bare, Key::L),
    (Use(Tool::Rectangle), "Rectangle", Bare, Key::R),
    (Use(Tool::Oval), "Oval", Bare, Key::O),
    (Use(Tool::Fill), "Fill", Bare, Key::F),
    (Use(Tool::Eraser), "Eraser", Bare, Key::E),
    (Use(Tool::Picker), "Picker", Bare, Key::I),
    (Use(Tool::Select), "Select", Bare, Key::M),
    (Use(Tool::Pillbox), "Pillbox", Bare, Key::X),
    (Use(Tool::Base), "Base", Bare, Key::B),
    (Use(Tool::Start), "Start", Bare, Key::S),
    (ground(Terrain::Grass), "Grass", Bare, Key::Key1),
    (ground(Terrain::Forest), "Forest", Bare, Key::Key2),
    (ground(Terrain::Road), "Road", Bare, Key::Key3),
    (ground(Terrain::Wall), "Wall", Bare, Key::Key4),
    (ground(Terrain::River), "River", Bare, Key::Key5),
    (ground(Terrain::Swamp), "Swamp", Bare, Key::Key6),
    (ground(Terrain::Crater), "Crater", Bare, Key::Key7),
    (ground(Terrain::Rubble), "Rubble", Bare, Key::Key8),
    (ground(Terrain::Boat), "Boat", Bare, Key::Key9),
    (ground(Terrain::DeepSea), "Deep sea", Bare, Key::Key0),
    (ground(Terrain::DamagedWall), "Damaged wall", Bare, Key::W),
    (Dip(Paint::Mine), "Mines", Bare, Key::K),
    (Dip(Paint::NoMine), "Clear mines", Shift, Key::K),
    (Mirror(Symmetry::None), "No symmetry", Ctrl, Key::Key1),
    (Mirror(Symmetry::LeftRight), "Mirror left and right", Ctrl, Key::Key2),
    (Mirror(Symmetry::TopBottom), "Mirror top and bottom", Ctrl, Key::Key3),
    (Mirror(Symmetry::Both), "Mirror both ways", Ctrl, Key::Key4),
    (Mirror(Symmetry::HalfTurn), "Turn by halves", Ctrl, Key::Key5),
    (Mirror(Symmetry::QuarterTurn), "Turn by quarters", Ctrl, Key::Key6),
    (Turn(Transform::FlipLeftRight), "Flip left to right", Bare, Key::H),
    (Turn(Transform::FlipTopBottom), "Flip top to bottom", Bare, Key::V),
    (Turn(Transform::Anticlockwise), "Rotate anticlockwise", CtrlShift, Key::R),
    (Turn(Transform::Clockwise), "Rotate clockwise", Ctrl, Key::R),
    (Command::Thinner, "Smaller brush", Bare, Key::LeftBracket),
    (Command::Thicker, "Larger brush", Bare, Key::RightBracket),
    (Command::Filled, "Filled or outlined shapes", Bare, Key::U),
    (Command::Undo, "Undo", Ctrl, Key::Z),
    (Command::Redo, "Redo", Ctrl, Key::Y),
    (Command::Redo, "Redo", CtrlShift, Key::Z),
    (Command::Cut, "Cut", Ctrl, Key::X),
    (Command::Copy, "Copy", Ctrl, Key::C),
    (Command::Paste, "Paste", Ctrl, Key::V),
    (Command::Delete, "Delete", Bare, Key::Delete),
    (Command::Delete, "Delete", Bare, Key::Backspace),
    (Command::SelectAll, "Select all", Ctrl, Key::A),
    (Command::LetGo, "Deselect", Bare, Key::Escape),
    (Command::Grid, "Grid", Bare, Key::G),
    (Command::Ranges, "Pillbox ranges", Bare, Key::N),
    (Command::Fairness, "Who is first where", Bare, Key::T),
    (Command::ZoomIn, "Zoom in", Bare, Key::Equal),
    (Command::ZoomIn, "Zoom in", Shift, Key::Equal),
    (Command::ZoomIn, "Zoom in", Bare, Key::KpAdd),
    (Command::ZoomOut, "Zoom out", Bare, Key::Minus),
    (Command::ZoomOut, "Zoom out", Bare, Key::KpSubtract),
    (Command::Fit, "See the whole map", Bare, Key::Home),
    (File(FileAction::New), "New", Ctrl, Key::N),
    (File(FileAction::Open), "Open", Ctrl, Key::O),
    (File(FileAction::Save), "Save", Ctrl, Key::S),
    (File(FileAction::SaveAs), "Save as", CtrlShift, Key::S),
    (File(FileAction::Import), "Import", Ctrl, Key::I),
    (File(FileAction::Export), "Export", Ctrl, Key::E),
    (File(FileAction::Generate), "Generate", Ctrl, Key::G),
    (File(FileAction::Close), "Close", Ctrl, Key::W),
    (File(FileAction::Play), "Play", Bare, Key::F5),
];

impl Command {
    pub fn all() -> impl Iterator<Item = Self> {
        TABLE.iter().map(|row| row.0)
    }

    pub fn name(self) -> &'static str {
        TABLE.iter().find(|row| row.0 == self).map_or("", |row| row.1)
    }

    /// Such as "Ctrl+Z".
    pub fn keys(self) -> String {
        let Some(&(.., held, key)) = TABLE.iter().find(|row| row.0 == self) else {
            return String::new();
        };
        let held = match held {
            Bare => "",
            Shift => "Shift+",
            Ctrl => "Ctrl+",
            CtrlShift => "Ctrl+Shift+",
        };
        let name = format!("{key:?}");
        let key = match key {
            Key::LeftBracket => "[",
            Key::RightBracket => "]",
            Key::Equal => "+",
            Key::Minus => "\u{2212}",
            Key::Escape => "Esc",
            _ => name.trim_start_matches("Key"),
        };
        format!("{held}{key}")
    }

    pub fn tooltip(self) -> String {
        format!("{} ({})", self.name(), self.keys())
    }
}

impl Workshop {
    pub(super) fn obey_keys(&mut self, events: &[Event]) {
        for (index, event) in events.iter().enumerate() {
            let Event::Pressed(key) = *event else { continue };
            // A modifier may have come or gone later in the frame.
            let was_down = |modifier: Key| {
                let next = events[index..].iter().find_map(|event| match *event {
                    Event::Released(it) if it == modifier => Some(true),
                    Event::Pressed(it) if it == modifier => Some(false),
                    _ => None,
                });
                next.unwrap_or_else(|| is_key_down(modifier))
            };
            let ctrl = was_down(Key::LeftControl) || was_down(Key::RightControl);
            let held = match (ctrl, was_down(Key::LeftShift) || was_down(Key::RightShift)) {
                (false, false) => Bare,
                (false, true) => Shift,
                (true, false) => Ctrl,
                (true, true) => CtrlShift,
            };
            if let Some(row) = TABLE.iter().find(|row| (row.2, row.3) == (held, key)) {
                self.obey(row.0);
            }
        }
    }

    pub(super) fn obey(&mut self, command: Command) {
        let editor = &mut self.editor;
        let settings = &mut editor.settings;
        match command {
            Use(tool) => settings.tool = tool,
            Dip(paint) => {
                settings.paint = paint;
                // Whoever chooses a paint means to paint with it.
                if matches!(settings.tool, Tool::Select | Tool::Pillbox | Tool::Base | Tool::Start)
                {
                    settings.tool = Tool::Pencil;
                }
            }
            Mirror(symmetry) => settings.symmetry = symmetry,
            Turn(transform) => editor.transform(transform),
            File(action) => self.desk.act(action, editor),
            Command::Thinner => settings.brush = (settings.brush - 1).max(1),
            Command::Thicker => settings.brush = (settings.brush + 1).min(*Settings::BRUSHES.end()),
            Command::Filled => settings.filled ^= true,
            Command::Undo => editor.undo(),
            Command::Redo => editor.redo(),
            Command::Cut => editor.cut(),
            Command::Copy => editor.copy(),
            Command::Paste => editor.paste(self.view.pointed),
            Command::Delete => editor.delete(),
            Command::SelectAll => editor.select_all(),
            Command::LetGo if editor.is_dragging() => editor.cancel(),
            Command::LetGo => editor.deselect(),
            Command::Grid => self.layers.grid ^= true,
            Command::Ranges => self.layers.ranges ^= true,
            Command::Fairness => self.layers.fairness ^= true,
            Command::ZoomIn => self.zoom_in(),
            Command::ZoomOut => self.zoom_out(),
            Command::Fit => self.fit(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_is_bound_twice() {
        for (index, row) in TABLE.iter().enumerate() {
            assert!(TABLE[..index].iter().all(|it| (it.2, it.3) != (row.2, row.3)), "{row:?}");
        }
    }

    #[test]
    fn every_terrain_and_symmetry_has_a_key() {
        for command in Terrain::ALL.map(ground).into_iter().chain(Symmetry::ALL.map(Mirror)) {
            assert!(!command.keys().is_empty(), "{command:?}");
        }
        assert_eq!(Mirror(Symmetry::Both).tooltip(), "Mirror both ways (Ctrl+4)");
    }
}
