//! Turns what the keyboard does into input events.

use std::collections::HashSet;

use bolo_store::settings::{KeySymbols, KeyboardLayout};
use macroquad::input::KeyCode;

use super::InputEvent;
use crate::keyboard::{KeyInput, KeyStroke, Shortcut, is_text, key_trigger, typing_keys};

/// In characters: enough for any path. Each field has its own limit too.
const MAX_PASTED_CHARS: usize = 4096;

pub struct KeyTranslator {
    pub layout: KeyboardLayout,
    /// The system does not say what the layout is, so it is learnt from what keys type.
    pub learns_layout: bool,
    down: HashSet<KeyCode>,
    has_focus: bool,
    clipboard: fn() -> Option<String>,
}

impl KeyTranslator {
    pub fn new(clipboard: fn() -> Option<String>) -> Self {
        let (layout, down) = Default::default();
        Self { layout, learns_layout: false, down, has_focus: true, clipboard }
    }

    pub fn has_focus(&self) -> bool {
        self.has_focus
    }

    pub fn translate(&mut self, input: KeyInput, events: &mut Vec<InputEvent>) {
        match input {
            KeyInput::Down(stroke) => self.on_down(&stroke, events),
            KeyInput::Up(key) => {
                self.down.remove(&key);
                events.push(InputEvent::Released(key));
            }
            KeyInput::Text(letter) => {
                events.extend(is_text(letter).then_some(InputEvent::Typed(letter)));
            }
            KeyInput::Focus(has_focus) => {
                self.has_focus = has_focus;
                self.down.retain(|_| has_focus);
                events.push(if has_focus {
                    InputEvent::FocusGained
                } else {
                    InputEvent::FocusLost
                });
            }
        }
    }

    fn on_down(&mut self, stroke: &KeyStroke, events: &mut Vec<InputEvent>) {
        let (key, with, is_repeat) = (stroke.key, stroke.with, !self.down.insert(stroke.key));
        if key == KeyCode::F11 || key == KeyCode::Enter && with.alt {
            return events.extend((!is_repeat).then_some(InputEvent::FullScreen));
        }
        if self.learns_layout {
            self.learn(stroke);
        }
        // Text goes before its key, so that a key that opens the chat types nothing.
        if stroke.is_typing() {
            events.extend(stroke.text.chars().filter(|&it| is_text(it)).map(InputEvent::Typed));
        }
        if let Some(shortcut) = Shortcut::of(stroke, is_repeat, &self.layout) {
            if shortcut.key == KeyCode::V && shortcut.command
                || key == KeyCode::Insert && with.shift
            {
                self.paste(events);
            }
            events.push(InputEvent::Shortcut(shortcut));
        }
        // Keys with Alt or the logo key are for the desktop: Alt-Tab must not lay a mine.
        if !with.alt && !with.logo {
            events.push(if is_repeat {
                InputEvent::Repeated(key)
            } else {
                InputEvent::Pressed(key)
            });
        } else if with.logo {
            // macOS never says that a key was let go under Cmd.
            self.down.remove(&key);
        }
    }

    fn learn(&mut self, stroke: &KeyStroke) {
        let with = stroke.with;
        let usual = typing_keys().find(|&(_, key, _)| key == stroke.key).map(|(.., it)| it);
        if let (Some(usual), Some(plain), Some(key)) =
            (usual, stroke.symbol(), key_trigger(stroke.key))
            && !(with.shift || with.ctrl || with.alt || with.logo)
        {
            let shifted = usual.is_ascii_digit().then_some(usual);
            self.layout.set(key, KeySymbols { plain, shifted });
        }
    }

    fn paste(&self, events: &mut Vec<InputEvent>) {
        let text = (self.clipboard)().unwrap_or_default();
        let letters = text.trim_end_matches(['\r', '\n']).chars().filter(|&c| c != '\r');
        let letters = letters.map(|c| if c.is_whitespace() { ' ' } else { c });
        events.extend(letters.take(MAX_PASTED_CHARS).map(InputEvent::Typed));
    }
}

#[cfg(test)]
mod tests {
    use macroquad::miniquad::KeyMods;

    use super::*;

    fn down(key: KeyCode, text: &str, hold: fn(&mut KeyMods)) -> KeyInput {
        let mut with = KeyMods::default();
        hold(&mut with);
        KeyInput::Down(KeyStroke { key, with, text: text.to_owned() })
    }

    /// All but the shortcuts.
    fn events(keys: &mut KeyTranslator, inputs: &[KeyInput]) -> Vec<InputEvent> {
        let mut events = Vec::new();
        inputs.iter().for_each(|input| keys.translate(input.clone(), &mut events));
        events.retain(|event| !matches!(event, InputEvent::Shortcut(_)));
        events
    }

    #[test]
    fn a_key_let_go_in_another_window_can_be_pressed_again() {
        let w = down(KeyCode::W, "", |_| {});
        let inputs = [w.clone(), KeyInput::Focus(false), w.clone(), w];
        assert_eq!(
            events(&mut KeyTranslator::new(|| None), &inputs)[2..],
            [InputEvent::Pressed(KeyCode::W), InputEvent::Repeated(KeyCode::W)]
        );
    }

    #[test]
    fn pasted_lines_are_typed_as_one() {
        let mut keys = KeyTranslator::new(|| Some("é\r\nЖ\n".to_owned()));
        let events = events(&mut keys, &[down(KeyCode::Insert, "", |it| it.shift = true)]);
        assert_eq!(events[..3], ['é', ' ', 'Ж'].map(InputEvent::Typed));
        assert_eq!(events.len(), 4);
    }

    #[test]
    fn alt_enter_fills_the_screen_and_opens_no_chat() {
        let enter = down(KeyCode::Enter, "\r", |it| it.alt = true);
        let mut events = Vec::new();
        let mut keys = KeyTranslator::new(|| None);
        [enter.clone(), enter].into_iter().for_each(|input| keys.translate(input, &mut events));
        assert_eq!(events, [InputEvent::FullScreen]);
    }

    #[test]
    fn a_shortcut_types_nothing_and_altgr_does() {
        let inputs = [
            down(KeyCode::A, "a", |it| it.ctrl = true),
            down(KeyCode::Q, "@", |it| (it.ctrl, it.alt) = (true, true)),
        ];
        let events = events(&mut KeyTranslator::new(|| None), &inputs);
        assert_eq!(events, [InputEvent::Pressed(KeyCode::A), InputEvent::Typed('@')]);
    }

    #[test]
    fn a_layout_that_the_system_does_not_tell_is_learnt_from_typing() {
        let mut keys = KeyTranslator { learns_layout: true, ..KeyTranslator::new(|| None) };
        events(&mut keys, &[down(KeyCode::W, "z", |_| {}), down(KeyCode::Key1, "&", |_| {})]);
        let caps = [KeyCode::W, KeyCode::Key1].map(|it| keys.layout.cap(key_trigger(it).unwrap()));
        assert_eq!(caps, ["Z", "1"]);
    }
}
