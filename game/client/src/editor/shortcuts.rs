//! The editor's commands, and the one table that names them and binds their keys.

use bolo_core::terrain::Terrain;
use bolo_editor::{Paint, Symmetry, SymmetryKind, Tool, ToolSettings, Transform};
use macroquad::input::KeyCode as Key;

use super::EditorScreen;
use super::document_ui::FileAction;
use crate::events::InputEvent;
use crate::keyboard::{COMMAND_NAME, Shortcut};

/// Something that a key or a toolbar button does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EditorCommand {
    SetTool(Tool),
    SetPaint(Paint),
    SetSymmetry(SymmetryKind),
    Apply(Transform),
    File(FileAction),
    SmallerBrush,
    LargerBrush,
    Filled,
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Delete,
    SelectAll,
    Deselect,
    Grid,
    Ranges,
    Fairness,
    ZoomIn,
    ZoomOut,
    Fit,
}

/// On macOS, Ctrl means Cmd.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Modifiers {
    Plain,
    Shift,
    Ctrl,
    CtrlShift,
}

use EditorCommand::{Apply, File, SetPaint, SetSymmetry, SetTool};
use Modifiers::{Ctrl, CtrlShift, Plain, Shift};

const fn ground(terrain: Terrain) -> EditorCommand {
    SetPaint(Paint::Terrain(terrain))
}

/// Each command's name and key, in toolbar order. A tooltip shows the first key of a command that
/// has two.
const SHORTCUTS: &[(EditorCommand, &str, Modifiers, Key)] = &[
    (SetTool(Tool::Pencil), "Pencil", Plain, Key::P),
    (SetTool(Tool::Line), "Line", Plain, Key::L),
    (SetTool(Tool::Rectangle), "Rectangle", Plain, Key::R),
    (SetTool(Tool::Oval), "Oval", Plain, Key::O),
    (SetTool(Tool::Fill), "Fill", Plain, Key::F),
    (SetTool(Tool::Eraser), "Eraser", Plain, Key::E),
    (SetTool(Tool::Picker), "Picker", Plain, Key::I),
    (SetTool(Tool::Select), "Select", Plain, Key::M),
    (SetTool(Tool::Wand), "Wand", Plain, Key::Q),
    (SetTool(Tool::Stamp), "Stamp", Plain, Key::D),
    (SetTool(Tool::Text), "Text", Plain, Key::A),
    (SetTool(Tool::Axis), "Move the axis", Plain, Key::Y),
    (SetTool(Tool::Pillbox), "Pillbox", Plain, Key::X),
    (SetTool(Tool::Base), "Base", Plain, Key::B),
    (SetTool(Tool::Start), "Start", Plain, Key::S),
    (ground(Terrain::Grass), "Grass", Plain, Key::Key1),
    (ground(Terrain::Forest), "Forest", Plain, Key::Key2),
    (ground(Terrain::Road), "Road", Plain, Key::Key3),
    (ground(Terrain::Wall), "Wall", Plain, Key::Key4),
    (ground(Terrain::River), "River", Plain, Key::Key5),
    (ground(Terrain::Swamp), "Swamp", Plain, Key::Key6),
    (ground(Terrain::Crater), "Crater", Plain, Key::Key7),
    (ground(Terrain::Rubble), "Rubble", Plain, Key::Key8),
    (ground(Terrain::Boat), "Boat", Plain, Key::Key9),
    (ground(Terrain::DeepSea), "Deep sea", Plain, Key::Key0),
    (ground(Terrain::DamagedWall), "Damaged wall", Plain, Key::W),
    (SetPaint(Paint::Mine), "Mines", Plain, Key::K),
    (SetPaint(Paint::NoMine), "Clear mines", Shift, Key::K),
    (SetSymmetry(SymmetryKind::None), "No symmetry", Ctrl, Key::Key1),
    (SetSymmetry(SymmetryKind::LeftRight), "Mirror left and right", Ctrl, Key::Key2),
    (SetSymmetry(SymmetryKind::TopBottom), "Mirror top and bottom", Ctrl, Key::Key3),
    (SetSymmetry(SymmetryKind::Both), "Mirror both ways", Ctrl, Key::Key4),
    (SetSymmetry(SymmetryKind::HalfTurn), "Turn by halves", Ctrl, Key::Key5),
    (SetSymmetry(SymmetryKind::QuarterTurn), "Turn by quarters", Ctrl, Key::Key6),
    (Apply(Transform::FlipLeftRight), "Flip left to right", Plain, Key::H),
    (Apply(Transform::FlipTopBottom), "Flip top to bottom", Plain, Key::V),
    (Apply(Transform::Anticlockwise), "Rotate anticlockwise", CtrlShift, Key::R),
    (Apply(Transform::Clockwise), "Rotate clockwise", Ctrl, Key::R),
    (EditorCommand::SmallerBrush, "Smaller brush", Plain, Key::LeftBracket),
    (EditorCommand::LargerBrush, "Larger brush", Plain, Key::RightBracket),
    (EditorCommand::Filled, "Filled or outlined shapes", Plain, Key::U),
    (EditorCommand::Undo, "Undo", Ctrl, Key::Z),
    (EditorCommand::Redo, "Redo", Ctrl, Key::Y),
    (EditorCommand::Redo, "Redo", CtrlShift, Key::Z),
    (EditorCommand::Cut, "Cut", Ctrl, Key::X),
    (EditorCommand::Copy, "Copy", Ctrl, Key::C),
    (EditorCommand::Paste, "Paste", Ctrl, Key::V),
    (EditorCommand::Delete, "Delete", Plain, Key::Delete),
    (EditorCommand::Delete, "Delete", Plain, Key::Backspace),
    (EditorCommand::SelectAll, "Select all", Ctrl, Key::A),
    (EditorCommand::Deselect, "Deselect", Plain, Key::Escape),
    (EditorCommand::Grid, "Grid", Plain, Key::G),
    (EditorCommand::Ranges, "Pillbox ranges", Plain, Key::N),
    (EditorCommand::Fairness, "Nearest start", Plain, Key::T),
    (EditorCommand::ZoomIn, "Zoom in", Plain, Key::Equal),
    (EditorCommand::ZoomIn, "Zoom in", Shift, Key::Equal),
    (EditorCommand::ZoomIn, "Zoom in", Plain, Key::KpAdd),
    (EditorCommand::ZoomOut, "Zoom out", Plain, Key::Minus),
    (EditorCommand::ZoomOut, "Zoom out", Plain, Key::KpSubtract),
    (EditorCommand::Fit, "See the whole map", Plain, Key::Home),
    (File(FileAction::New), "New", Ctrl, Key::N),
    (File(FileAction::Open), "Open", Ctrl, Key::O),
    (File(FileAction::Save), "Save", Ctrl, Key::S),
    (File(FileAction::SaveAs), "Save as", CtrlShift, Key::S),
    (File(FileAction::Import), "Import", Ctrl, Key::I),
    (File(FileAction::Export), "Export", Ctrl, Key::E),
    (File(FileAction::Generate), "Generate", Ctrl, Key::G),
    (File(FileAction::GoTo), "Go to a square", Plain, Key::J),
    (File(FileAction::Close), "Close", Ctrl, Key::W),
    (File(FileAction::Play), "Play", Plain, Key::F5),
];

impl EditorCommand {
    pub fn all() -> impl Iterator<Item = Self> {
        SHORTCUTS.iter().map(|row| row.0)
    }

    pub fn name(self) -> &'static str {
        SHORTCUTS.iter().find(|row| row.0 == self).map_or("", |row| row.1)
    }

    /// Such as "Ctrl+Z". Empty if it has none that can be used here.
    pub fn keys(self) -> String {
        let mut rows =
            SHORTCUTS.iter().filter(|row| !(crate::IN_BROWSER && is_browsers(row.2, row.3)));
        let Some(&(.., modifiers, key)) = rows.find(|row| row.0 == self) else {
            return String::new();
        };
        let modifiers = match modifiers {
            Plain => String::new(),
            Shift => "Shift+".to_owned(),
            Ctrl => format!("{COMMAND_NAME}+"),
            CtrlShift => format!("{COMMAND_NAME}+Shift+"),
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
        format!("{modifiers}{key}")
    }

    pub fn tooltip(self) -> String {
        match self.keys() {
            keys if keys.is_empty() => self.name().to_owned(),
            keys => format!("{} ({keys})", self.name()),
        }
    }
}

/// Whether a browser keeps these keys for its windows, its tabs or reloading.
fn is_browsers(modifiers: Modifiers, key: Key) -> bool {
    use Key::{Key1, Key2, Key3, Key4, Key5, Key6, N, R, W};
    matches!(modifiers, Ctrl | CtrlShift)
        && matches!(key, N | W | R | Key1 | Key2 | Key3 | Key4 | Key5 | Key6)
}

impl EditorScreen {
    pub(super) fn on_keys(&mut self, events: &[InputEvent]) {
        for &event in events {
            let InputEvent::Shortcut(Shortcut { key, command, shift, is_repeat: false }) = event
            else {
                continue;
            };
            let modifiers = match (command, shift) {
                (false, false) => Plain,
                (false, true) => Shift,
                (true, false) => Ctrl,
                (true, true) => CtrlShift,
            };
            if let Some(row) = SHORTCUTS.iter().find(|row| (row.2, row.3) == (modifiers, key)) {
                self.execute(row.0);
            }
        }
    }

    pub(super) fn execute(&mut self, command: EditorCommand) {
        let editor = &mut self.editor;
        let (has_selection, settings) = (editor.selection().is_some(), &mut editor.settings);
        match command {
            SetTool(tool) => settings.tool = tool,
            SetPaint(paint) => {
                settings.paint = paint;
                // Whoever chooses a paint means to paint with it, or to leave it behind a selection.
                if !has_selection && !settings.tool.uses_paint() {
                    settings.tool = Tool::Pencil;
                }
            }
            SetSymmetry(kind) => settings.symmetry = Symmetry::new(kind, settings.symmetry.axis()),
            Apply(transform) => editor.transform(transform),
            File(action) => self.document_ui.perform(action, editor),
            EditorCommand::SmallerBrush => settings.brush = (settings.brush - 1).max(1),
            EditorCommand::LargerBrush => {
                settings.brush = (settings.brush + 1).min(*ToolSettings::BRUSHES.end())
            }
            EditorCommand::Filled => settings.filled ^= true,
            EditorCommand::Undo => editor.undo(),
            EditorCommand::Redo => editor.redo(),
            EditorCommand::Cut => editor.cut(),
            EditorCommand::Copy => editor.copy(),
            EditorCommand::Paste => editor.paste(self.viewport.pointed),
            EditorCommand::Delete => editor.delete(),
            EditorCommand::SelectAll => editor.select_all(),
            EditorCommand::Deselect if editor.is_dragging() => editor.cancel(),
            EditorCommand::Deselect => editor.deselect(),
            EditorCommand::Grid => self.layers.grid ^= true,
            EditorCommand::Ranges => self.layers.ranges ^= true,
            EditorCommand::Fairness => self.layers.fairness ^= true,
            EditorCommand::ZoomIn => self.zoom_in(),
            EditorCommand::ZoomOut => self.zoom_out(),
            EditorCommand::Fit => self.fit(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_is_bound_twice() {
        for (index, row) in SHORTCUTS.iter().enumerate() {
            assert!(SHORTCUTS[..index].iter().all(|it| (it.2, it.3) != (row.2, row.3)), "{row:?}");
        }
    }

    #[test]
    fn every_terrain_and_symmetry_has_a_key() {
        for command in
            Terrain::ALL.map(ground).into_iter().chain(SymmetryKind::ALL.map(SetSymmetry))
        {
            assert!(!command.keys().is_empty(), "{command:?}");
        }
        assert_eq!(
            SetSymmetry(SymmetryKind::Both).tooltip(),
            format!("Mirror both ways ({COMMAND_NAME}+4)")
        );
    }
}
