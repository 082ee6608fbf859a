//! All that a key or a button can ask for.

use bolo_core::ids::SeatId;
use bolo_core::input::{PingKind, Tool};
use bolo_store::settings::Control;

use super::Panel;
use super::text_entry::Recipients;

/// What a key, a gamepad button or a HUD button asks for.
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

    SelectTool(Tool),
    NextTool,
    PreviousTool,
    /// Sends the builder to the square under the gunsight.
    BuildAtSight,
    NextPillbox,
    TankView,
    ZoomIn,
    ZoomOut,
    Chat,
    /// Opens the ping menu, or sends what is chosen in it.
    Ping,
    Rename,
    /// Accepts the request for an alliance that is showing.
    AcceptShownRequest,
    TogglePanel(Panel),
    ToggleMinimap,
    ToggleNames,
    ToggleOutlines,
    ToggleAutoSlowdown,
    ToggleHidingSight,
    Escape,

    // These have buttons, and no keys.
    SendPing(PingKind),
    SetRecipients(Recipients),
    ToggleRecipient(SeatId),
    RequestAlliance(Option<SeatId>),
    AcceptAlliance(SeatId),
    IgnoreRequest(SeatId),
    LeaveAlliance,
    OpenMenu,
    CloseHint,
    /// A touch screen's buttons for Enter, Esc and Tab while typing.
    SendEntry,
    CancelEntry,
    NextRecipients,
    /// Shows more of a list that is too long for a touch screen.
    NextPage,
    /// Only a spectator's camera does this.
    Follow(SeatId),
}

/// A direction to scroll in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Compass {
    North,
    East,
    South,
    West,
}

impl Compass {
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// One step in this direction, as east and south.
    pub fn step(self) -> (i32, i32) {
        match self {
            Self::North => (0, -1),
            Self::East => (1, 0),
            Self::South => (0, 1),
            Self::West => (-1, 0),
        }
    }
}

impl From<Control> for Action {
    fn from(control: Control) -> Self {
        match control {
            Control::Accelerate => Self::Accelerate,
            Control::Brake => Self::Brake,
            Control::Left => Self::Left,
            Control::Right => Self::Right,
            Control::Fire => Self::Fire,
            Control::DropMine => Self::DropMine,
            Control::SightIn => Self::SightIn,
            Control::SightOut => Self::SightOut,
            Control::Harvest => Self::SelectTool(Tool::Harvest),
            Control::Road => Self::SelectTool(Tool::Road),
            Control::Wall => Self::SelectTool(Tool::Wall),
            Control::Pillbox => Self::SelectTool(Tool::Pillbox),
            Control::Mine => Self::SelectTool(Tool::Mine),
            Control::NextTool => Self::NextTool,
            Control::PreviousTool => Self::PreviousTool,
            Control::BuildAtSight => Self::BuildAtSight,
            Control::ScrollUp => Self::Scroll(Compass::North),
            Control::ScrollDown => Self::Scroll(Compass::South),
            Control::ScrollLeft => Self::Scroll(Compass::West),
            Control::ScrollRight => Self::Scroll(Compass::East),
            Control::PillboxView => Self::NextPillbox,
            Control::TankView => Self::TankView,
            Control::ZoomIn => Self::ZoomIn,
            Control::ZoomOut => Self::ZoomOut,
            Control::Chat => Self::Chat,
            Control::Ping => Self::Ping,
            Control::Rename => Self::Rename,
            Control::AcceptAlliance => Self::AcceptShownRequest,
            Control::Menu => Self::Escape,
            Control::Players => Self::TogglePanel(Panel::Alliances),
            Control::Map => Self::TogglePanel(Panel::Map),
            Control::Scores => Self::TogglePanel(Panel::Scores),
            Control::Messages => Self::TogglePanel(Panel::Messages),
            Control::Ring => Self::TogglePanel(Panel::Ring),
            Control::Help => Self::TogglePanel(Panel::Keys),
            Control::Minimap => Self::ToggleMinimap,
            Control::Names => Self::ToggleNames,
            Control::AutoSlowdown => Self::ToggleAutoSlowdown,
            Control::HidingSight => Self::ToggleHidingSight,
            Control::Outlines => Self::ToggleOutlines,
        }
    }
}
