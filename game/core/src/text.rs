//! Words that players type. They reach other people's screens, logs and terminals.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// One line of at most `MAX` characters, with nothing in it that a terminal would obey.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct Text<const MAX: usize>(Arc<str>);

pub type Name = Text<24>;
pub type Message = Text<119>;

impl<const MAX: usize> Text<MAX> {
    pub const MAX_CHARS: usize = MAX;

    /// Trims `typed`, cuts it to length and drops its control characters.
    pub fn new(typed: &str) -> Self {
        let spaced = typed.chars().map(|c| if c.is_whitespace() { ' ' } else { c });
        let shown = spaced.filter(|&c| !is_control(c));
        let line: String = shown.skip_while(|&c| c == ' ').take(MAX).collect();
        Self(line.trim_end().into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub(crate) fn shared(&self) -> Arc<str> {
        Arc::clone(&self.0)
    }
}

/// Whether a terminal would obey it, and not show it: C0 and C1 codes, and Unicode's line breaks
/// and changes of writing direction, which would garble whatever is printed next.
pub fn is_control(c: char) -> bool {
    let marks_direction = matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}');
    c.is_control()
        || marks_direction
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{206f}')
}

impl<const MAX: usize> From<String> for Text<MAX> {
    fn from(typed: String) -> Self {
        Self::new(&typed)
    }
}

impl<const MAX: usize> std::fmt::Display for Text<MAX> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_keeps_any_script_but_no_controls() {
        assert_eq!(Name::new(" Zoë\n戦車\u{1b}[2J\u{202e} ").as_str(), "Zoë 戦車[2J");
    }

    #[test]
    fn text_from_a_peer_is_cleaned_as_it_is_decoded() {
        use crate::wire::{Packed, Reader, Writer, binary};
        let sent = format!("a\u{9b}\u{7f}\u{200f}\u{2067}\0{}", "b".repeat(99));
        let mut writer = Writer::default();
        sent.as_bytes().to_vec().pack(&mut writer);
        let from_opcode = Name::unpack(&mut Reader::new(&writer.finish()));
        for name in [from_opcode, binary::from_bytes(&binary::to_bytes(&sent))] {
            assert_eq!(name.unwrap().as_str(), format!("a{}", "b".repeat(23)));
        }
    }

    #[test]
    fn text_is_cut_between_characters() {
        assert_eq!(Text::<3>::new("éééé").as_str(), "ééé");
    }
}
