//! All that a key or a button can ask for, and which key asks for what.

use bolo_core::ids::SeatId;
use bolo_core::input::Tool;
use macroquad::input::KeyCode;

use super::line::Circle;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    // These last while their key is held.
    Accelerate,
    Brake,
    Left,
    Right,
    Fire,
    DropMine,
    SightIn,
    SightOut,
    Scroll(Compass),

    Choose(Tool),
    NextPillbox,
    TankView,
    ZoomIn,
    ZoomOut,
    Chat,
    Rename,
    TogglePlayers,
    ToggleHelp,
    ToggleOutlines,
    ToggleAutoSlowdown,
    ToggleHidingSight,
    Escape,

    // These have buttons, and no keys.
    Address(Circle),
    ToggleRecipient(SeatId),
    RequestAlliance(Option<SeatId>),
    AcceptAlliance(SeatId),
    IgnoreRequest(SeatId),
    LeaveAlliance,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Compass {
    North,
    East,
    South,
    West,
}

impl Compass {
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// East and south.
    pub fn step(self) -> (i32, i32) {
        match self {
            Self::North => (0, -1),
            Self::East => (1, 0),
            Self::South => (0, 1),
            Self::West => (-1, 0),
        }
    }
}

const BINDINGS: &[(Action, &[KeyCode])] = {
    use KeyCode::*;
    &[
        (Action::Accelerate, &[W, Up]),
        (Action::Brake, &[S, Down]),
        (Action::Left, &[A, Left]),
        (Action::Right, &[D, Right]),
        (Action::Fire, &[Space]),
        (Action::DropMine, &[Tab, F]),
        (Action::SightIn, &[Q, PageDown]),
        (Action::SightOut, &[E, PageUp]),
        (Action::Scroll(Compass::North), &[I]),
        (Action::Scroll(Compass::West), &[J]),
        (Action::Scroll(Compass::South), &[K]),
        (Action::Scroll(Compass::East), &[L]),
        (Action::Choose(Tool::Harvest), &[Key1]),
        (Action::Choose(Tool::Road), &[Key2]),
        (Action::Choose(Tool::Wall), &[Key3]),
        (Action::Choose(Tool::Pillbox), &[Key4]),
        (Action::Choose(Tool::Mine), &[Key5]),
        (Action::NextPillbox, &[V]),
        (Action::TankView, &[C]),
        (Action::ZoomIn, &[Equal, KpAdd]),
        (Action::ZoomOut, &[Minus, KpSubtract]),
        (Action::Chat, &[Enter, KpEnter]),
        (Action::TogglePlayers, &[P]),
        (Action::ToggleHelp, &[F1]),
        (Action::Rename, &[F2]),
        (Action::ToggleOutlines, &[F3]),
        (Action::ToggleAutoSlowdown, &[F5]),
        (Action::ToggleHidingSight, &[F6]),
        (Action::Escape, &[Escape]),
    ]
};

impl Action {
    pub fn of(key: KeyCode) -> Option<Self> {
        BINDINGS.iter().find(|(_, keys)| keys.contains(&key)).map(|&(action, _)| action)
    }

    /// What is printed on its first key. The HUD names keys by nothing else.
    pub fn key_cap(self) -> String {
        let keys = BINDINGS.iter().find(|&&(action, _)| action == self);
        match keys.and_then(|(_, keys)| keys.first()) {
            None => String::new(),
            Some(KeyCode::Equal) => "+".to_owned(),
            Some(KeyCode::Minus) => "–".to_owned(),
            Some(KeyCode::Escape) => "Esc".to_owned(),
            Some(key) => format!("{key:?}").replace("Key", ""),
        }
    }
}
