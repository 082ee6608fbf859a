//! What sides, bases and pings are called.

use bolo_core::ids::{BaseId, SideColour};
use bolo_core::input::PingKind;

use crate::InWords;

const SIDES: [&str; SideColour::COUNT] = [
    "Green", "Red", "Blue", "Violet", "Orange", "Cyan", "Pink", "White", "Lime", "Indigo", "Brown",
    "Teal", "Magenta", "Sky", "Peach", "Grey",
];
/// Each has its own initial, which stands for it on the map.
const BASES: [&str; BaseId::COUNT] = [
    "Alpha", "Bravo", "Charlie", "Delta", "Echo", "Foxtrot", "Golf", "Hotel", "India", "Juliet",
    "Kilo", "Lima", "Mike", "November", "Oscar", "Papa",
];

impl InWords for SideColour {
    fn in_words(&self) -> String {
        SIDES[self.index()].to_owned()
    }
}

impl InWords for BaseId {
    fn in_words(&self) -> String {
        BASES[self.index()].to_owned()
    }
}

impl InWords for PingKind {
    fn in_words(&self) -> String {
        let words = match self {
            Self::Look => "Look",
            Self::Attack => "Attack",
            Self::Defend => "Defend",
            Self::Help => "Help",
            Self::OnMyWay => "On my way",
        };
        words.to_owned()
    }
}
