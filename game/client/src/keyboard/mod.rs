//! Keys as the system reports them: by place, with what they type.
//!
//! A [`KeyCode`] for a key that types something names its place, as on a US keyboard. Any other
//! goes by its meaning, so a Caps Lock that has been made Esc is Esc.

mod shortcut;

use bolo_store::settings::{Device, Trigger};
use macroquad::input::KeyCode;
use macroquad::miniquad::KeyMods;

pub use self::shortcut::Shortcut;

/// What the modifier for shortcuts is called.
pub const COMMAND_NAME: &str = if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" };

/// Something that the keyboard has done.
#[derive(Clone, Debug)]
pub enum KeyInput {
    Down(KeyStroke),
    Up(KeyCode),
    /// Text that came with no key, as from an input method.
    Text(char),
    Focus(bool),
}

#[derive(Clone, Debug)]
pub struct KeyStroke {
    pub key: KeyCode,
    pub with: KeyMods,
    /// What it types, with accents composed. It is empty for a dead key.
    pub text: String,
}

impl KeyStroke {
    /// Whether Ctrl is held, or Cmd on macOS. Windows gives AltGr as Ctrl with Alt.
    pub fn is_command(&self) -> bool {
        if cfg!(target_os = "macos") { self.with.logo } else { self.with.ctrl && !self.with.alt }
    }

    /// Whether its text is meant as text.
    pub fn is_typing(&self) -> bool {
        !self.with.logo && (!self.with.ctrl || self.with.alt)
    }

    /// The last character that it gave, if that can be seen. macOS gives its function keys as
    /// private letters.
    pub fn symbol(&self) -> Option<char> {
        self.text.chars().last().filter(|&it| is_text(it) && it != ' ')
    }
}

pub fn is_text(letter: char) -> bool {
    !letter.is_control() && !('\u{f700}'..='\u{f8ff}').contains(&letter)
}

/// None for a key that cannot be bound.
pub fn key_trigger(key: KeyCode) -> Option<Trigger> {
    Trigger::named(Device::Keyboard, &format!("{key:?}"))
}

/// The keys that type something, each with its scan code, which Windows and Linux agree on, and its
/// symbol on a US keyboard.
pub fn typing_keys() -> impl Iterator<Item = (u8, KeyCode, char)> {
    use KeyCode::*;
    #[rustfmt::skip]
    const ROWS: [(u8, &[KeyCode], &str); 5] = [
        (2, &[Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9, Key0, Minus, Equal], "1234567890-="),
        (16, &[Q, W, E, R, T, Y, U, I, O, P, LeftBracket, RightBracket], "qwertyuiop[]"),
        (30, &[A, S, D, F, G, H, J, K, L, Semicolon, Apostrophe, GraveAccent], "asdfghjkl;'`"),
        (43, &[Backslash, Z, X, C, V, B, N, M, Comma, Period, Slash], "\\zxcvbnm,./"),
        (86, &[World2], "<"),
    ];
    ROWS.into_iter().flat_map(|(first, keys, symbols)| {
        (first..).zip(keys).zip(symbols.chars()).map(|((code, &key), symbol)| (code, key, symbol))
    })
}
