//! Shortcuts go by what a key types, since they are remembered by letter: Ctrl+Z is on the Z.

use bolo_store::settings::KeyboardLayout;
use macroquad::input::KeyCode;

use super::{KeyStroke, key_trigger, typing_keys};

/// A key press, as menus, text fields and the editor take it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shortcut {
    /// The key that types the same on a US keyboard.
    pub key: KeyCode,
    /// Ctrl, or Cmd on macOS.
    pub command: bool,
    pub shift: bool,
    pub is_repeat: bool,
}

impl Shortcut {
    /// None for a stroke that is the desktop's, such as Alt+Tab.
    pub fn of(stroke: &KeyStroke, is_repeat: bool, layout: &KeyboardLayout) -> Option<Self> {
        let (with, command) = (stroke.with, stroke.is_command());
        let types_with_alt = (with.ctrl || cfg!(target_os = "macos")) && stroke.symbol().is_some();
        let is_ours = if with.alt { types_with_alt } else { command || stroke.is_typing() };
        is_ours.then(|| Self { key: key_of(stroke, layout), command, shift: with.shift, is_repeat })
    }
}

fn key_of(stroke: &KeyStroke, layout: &KeyboardLayout) -> KeyCode {
    let Some((.., usual)) = typing_keys().find(|&(_, key, _)| key == stroke.key) else {
        return stroke.key;
    };
    let on_cap = key_trigger(stroke.key).and_then(|key| layout.symbol(key)).unwrap_or(usual);
    let symbol = match stroke.symbol().unwrap_or(on_cap).to_ascii_lowercase() {
        // Brackets are often under AltGr on the digit row.
        bracket @ ('[' | ']') => bracket,
        _ if on_cap.is_ascii_digit() => on_cap,
        '+' => '=',
        symbol => symbol,
    };
    match typing_keys().find(|&(.., it)| it == symbol) {
        Some((_, key, _)) => key,
        // That letter is on another key.
        None if symbol.is_ascii() && usual.is_ascii_alphabetic() => KeyCode::Unknown,
        // Other alphabets have the Latin letters printed beside their own, in the US places.
        None => stroke.key,
    }
}

#[cfg(test)]
mod tests {
    use bolo_store::settings::KeySymbols;
    use macroquad::input::KeyCode::*;
    use macroquad::miniquad::KeyMods;

    use super::*;

    /// For the key at `place`, which has `cap` on it and gave `text`.
    fn key(place: KeyCode, cap: &str, text: &str) -> KeyCode {
        let mut cap = cap.chars();
        let symbols = KeySymbols { plain: cap.next().unwrap(), shifted: cap.next() };
        let layout = KeyboardLayout::from_iter([(key_trigger(place).unwrap(), symbols)]);
        key_of(&KeyStroke { key: place, with: KeyMods::default(), text: text.into() }, &layout)
    }

    #[test]
    fn a_shortcut_goes_by_its_letter_on_any_layout() {
        // Windows gives a control character with Ctrl.
        assert_eq!([key(Y, "z", "\u{1a}"), key(W, "z", "z"), key(Slash, "z", "Z")], [Z; 3]);
        assert_eq!(key(Z, "я", "я"), Z);
        assert_eq!(key(Z, ";", ":"), Unknown);
    }

    #[test]
    fn digits_need_no_shift_and_signs_may_have_it() {
        assert_eq!([key(Key1, "&1", "&"), key(Key6, "-6", "-")], [Key1, Key6]);
        assert_eq!([key(Equal, "=", "+"), key(RightBracket, "+", "+")], [Equal; 2]);
        assert_eq!([key(Key8, "8(", "["), key(LeftBracket, "ü", "ü")], [LeftBracket; 2]);
    }
}
