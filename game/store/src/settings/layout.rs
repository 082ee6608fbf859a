//! What is printed on the keys of the player's keyboard.

use super::{Device, Trigger};

/// What a key types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeySymbols {
    pub plain: char,
    pub shifted: Option<char>,
}

/// The symbols of the keys that type something. A [`Trigger`] names a key by its place, as on a US
/// keyboard, and a key that is not listed here is taken to be as it is there.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KeyboardLayout(Vec<(Trigger, KeySymbols)>);

impl KeyboardLayout {
    pub fn set(&mut self, key: Trigger, symbols: KeySymbols) {
        match self.0.iter_mut().find(|(known, _)| *known == key) {
            Some((_, known)) => *known = symbols,
            None => self.0.push((key, symbols)),
        }
    }

    /// The symbol that a player would call this key by. A French digit needs Shift, but is that.
    pub fn symbol(&self, key: Trigger) -> Option<char> {
        let &(_, KeySymbols { plain, shifted }) = self.0.iter().find(|(known, _)| *known == key)?;
        Some(shifted.filter(char::is_ascii_digit).unwrap_or(plain))
    }

    /// What to show for a key or a button.
    pub fn cap(&self, trigger: Trigger) -> String {
        match self.symbol(trigger) {
            // The capital of "ß" is two letters.
            Some(symbol) if symbol.to_uppercase().len() == 1 => symbol.to_uppercase().collect(),
            Some(symbol) => symbol.into(),
            None => trigger.name().to_owned(),
        }
    }

    /// The key that types, without Shift, the symbol that `name` has on a US keyboard. That is what
    /// a name meant on Linux in version 1 of the settings. With no such key it stays as it is.
    pub(super) fn key_that_types(&self, name: Trigger) -> Trigger {
        let symbol = if name.name() == "World 1" { "<" } else { name.name() };
        let types_it = |(_, it): &&(_, KeySymbols)| {
            name.device() == Device::Keyboard && symbol.eq_ignore_ascii_case(&it.plain.to_string())
        };
        self.0.iter().find(types_it).map_or(name, |&(key, _)| key)
    }
}

impl FromIterator<(Trigger, KeySymbols)> for KeyboardLayout {
    fn from_iter<I: IntoIterator<Item = (Trigger, KeySymbols)>>(keys: I) -> Self {
        Self(keys.into_iter().collect())
    }
}
