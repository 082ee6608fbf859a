//! The editor's keys.

use bolo_editor::{Settings, Tool};
use macroquad::input::{KeyCode as Key, is_key_down};

use super::Workshop;
use super::desk::FileAction;
use crate::events::Event;

pub const TOOLS: [(Tool, Key); 11] = [
    (Tool::Pencil, Key::P),
    (Tool::Line, Key::L),
    (Tool::Rectangle, Key::R),
    (Tool::Oval, Key::O),
    (Tool::Fill, Key::F),
    (Tool::Picker, Key::I),
    (Tool::Eraser, Key::E),
    (Tool::Select, Key::M),
    (Tool::Pillbox, Key::X),
    (Tool::Base, Key::B),
    (Tool::Start, Key::S),
];

impl Workshop {
    pub(super) fn obey_keys(&mut self, events: &[Event]) {
        // A modifier may have come and gone within the frame.
        let is_held = |keys: [Key; 2]| {
            keys.iter().any(|&key| is_key_down(key) || events.contains(&Event::Released(key)))
        };
        let ctrl = is_held([Key::LeftControl, Key::RightControl]);
        let shift = is_held([Key::LeftShift, Key::RightShift]);
        let Self { desk, editor, view } = self;
        for event in events {
            let Event::Pressed(key) = *event else { continue };
            let brush = editor.settings.brush;
            match (ctrl, key) {
                (true, Key::Z) if !shift => editor.undo(),
                (true, Key::Z | Key::Y) => editor.redo(),
                (true, Key::X) => editor.cut(),
                (true, Key::C) => editor.copy(),
                (true, Key::V) => editor.paste(view.pointed),
                (true, Key::A) => editor.select_all(),
                (true, Key::N) => desk.act(FileAction::New, editor),
                (true, Key::O) => desk.act(FileAction::Open, editor),
                (true, Key::S) if shift => desk.act(FileAction::SaveAs, editor),
                (true, Key::S) => desk.act(FileAction::Save, editor),
                (true, Key::I) => desk.act(FileAction::Import, editor),
                (true, Key::E) => desk.act(FileAction::Export, editor),
                (true, Key::G) => desk.act(FileAction::Generate, editor),
                (true, Key::W) => desk.act(FileAction::Close, editor),
                (true, _) => {}
                (_, Key::F5) => desk.act(FileAction::Play, editor),
                (_, Key::Delete) => editor.delete(),
                (_, Key::Home) => view.fit(),
                (_, Key::Escape) if editor.is_dragging() => editor.cancel(),
                (_, Key::Escape) => editor.deselect(),
                (_, Key::LeftBracket) => editor.settings.brush = brush.saturating_sub(1).max(1),
                (_, Key::RightBracket) => {
                    editor.settings.brush = (brush + 1).min(*Settings::BRUSHES.end());
                }
                _ => {
                    if let Some(&(tool, _)) = TOOLS.iter().find(|it| it.1 == key) {
                        editor.settings.tool = tool;
                    }
                }
            }
        }
    }
}
