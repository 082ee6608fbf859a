//! The keys and buttons that can be bound, by name.

use super::is_same_name;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Device {
    /// The keyboard and the mouse.
    Keyboard,
    Pad,
}

impl Device {
    pub(crate) const ALL: [Self; 2] = [Self::Keyboard, Self::Pad];

    /// Its table in the file.
    pub(super) fn table(self) -> &'static str {
        match self {
            Self::Keyboard => "keys",
            Self::Pad => "pad",
        }
    }
}

/// A key, a button, or a stick pushed one way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Trigger {
    device: Device,
    name: &'static str,
}

/// Each with its other spellings after `|`.
#[rustfmt::skip]
const KEYS: &[&str] = &[
    "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M",
    "N", "O", "P", "Q", "R", "S", "T", "U", "V", "W", "X", "Y", "Z",
    "0|Key0", "1|Key1", "2|Key2", "3|Key3", "4|Key4",
    "5|Key5", "6|Key6", "7|Key7", "8|Key8", "9|Key9",
    "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F12",
    "Up|Up Arrow|Arrow Up", "Down|Down Arrow|Arrow Down",
    "Left|Left Arrow|Arrow Left", "Right|Right Arrow|Arrow Right",
    "Space|Space Bar| ", "Tab", "Enter|Return", "Esc|Escape", "Backspace", "Insert|Ins",
    "Delete|Del", "Home", "End", "Page Up|PgUp", "Page Down|PgDn", "Caps Lock", "Pause", "Menu",
    "Left Shift|Shift", "Right Shift", "Left Ctrl|Left Control|Ctrl|Control",
    "Right Ctrl|Right Control",
    "'|Apostrophe|Quote", ",|Comma", "-|Minus", ".|Period", "/|Slash", ";|Semicolon",
    "=|Equal|Equals|+|Plus", "[|Left Bracket", "]|Right Bracket", "\\|Backslash",
    "`|Grave Accent|Backtick", "World 1", "World 2",
    "Num 0|Kp0", "Num 1|Kp1", "Num 2|Kp2", "Num 3|Kp3", "Num 4|Kp4",
    "Num 5|Kp5", "Num 6|Kp6", "Num 7|Kp7", "Num 8|Kp8", "Num 9|Kp9",
    "Num Point|KpDecimal", "Num Divide|KpDivide", "Num Times|KpMultiply", "Num Minus|KpSubtract",
    "Num Plus|KpAdd", "Num Enter|KpEnter", "Num Equal|KpEqual",
    "Right Click|Mouse Right", "Middle Click|Mouse Middle",
];

#[rustfmt::skip]
const PAD: &[&str] = &[
    "A|South", "B|East", "X|West", "Y|North", "LB|L1", "RB|R1", "LT|L2", "RT|R2",
    "Back|Select", "Start", "LS Click|L3", "RS Click|R3",
    "D-pad Up", "D-pad Down", "D-pad Left", "D-pad Right",
    "LS Up", "LS Down", "LS Left", "LS Right", "RS Up", "RS Down", "RS Left", "RS Right",
];

impl Trigger {
    /// Esc always closes what is open, so that no binding can shut the player out of the menu.
    pub const ESCAPE: Self = Self { device: Device::Keyboard, name: "Esc" };

    pub fn named(device: Device, name: &str) -> Option<Self> {
        let known = match device {
            Device::Keyboard => KEYS,
            Device::Pad => PAD,
        };
        let spellings = known.iter().find(|all| all.split('|').any(|s| is_same_name(s, name)))?;
        Some(Self { device, name: spellings.split('|').next()? })
    }

    pub fn device(self) -> Device {
        self.device
    }

    pub fn name(self) -> &'static str {
        self.name
    }
}
