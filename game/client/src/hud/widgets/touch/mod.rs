//! The widgets of a touch screen's HUD, where a unit is a point and a button fits a finger.

pub mod list;
pub mod thumbs;

use super::chat::TextPrompt;
use super::chat_history::ChatPanel;
use super::gauges::Gauges;
use super::notice::Notice;
use super::toolbar::{BuilderDial, Toolbar};
use crate::controls::{Action, Panel};
use crate::hud::style::HudStyle;
use crate::hud::surface::{Align, Area, Surface};
use crate::hud::theme::{self, FINGER, PADDING};

/// The height of a panel's title row.
pub const HEAD: f32 = FINGER + 8.0;
/// The space round a map's terrain.
const MAP_MARGIN: f32 = 4.0;

/// A width and a height, in HUD units.
pub type PanelSize = (u16, u16);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TouchButton {
    pub label: String,
    pub action: Action,
    pub is_lit: bool,
}

impl TouchButton {
    pub fn new(label: impl Into<String>, action: Action) -> Self {
        Self { label: label.into(), action, is_lit: false }
    }

    pub fn lit(self, is_lit: bool) -> Self {
        Self { is_lit, ..self }
    }

    pub fn width(&self, hud: HudStyle) -> f32 {
        (hud.width(&self.label, theme::NAME) + 16.0).round().max(FINGER)
    }
}

/// Widths and sides are in HUD units.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum TouchWidget {
    /// Whether each of [`thumbs::BUTTONS`] is held.
    Triggers([bool; 4]),
    StickAtRest,
    StickBase,
    StickKnob {
        is_driving: bool,
    },
    Buttons(Vec<TouchButton>),
    Tools(Toolbar, BuilderDial),
    Gauges(Gauges),
    Minimap {
        side: u16,
    },
    Map {
        side: u16,
    },
    List(list::TouchList),
    Chat(ChatPanel, PanelSize),
    Notice {
        notice: Notice,
        max_width: u16,
    },
    TextPrompt(TextPrompt),
}

impl TouchWidget {
    pub fn paint(&self, hud: HudStyle) -> Surface {
        match self {
            Self::Triggers(held) => thumbs::paint_triggers(hud, *held),
            Self::StickAtRest => thumbs::paint_stick(hud, true),
            Self::StickBase => thumbs::paint_stick(hud, false),
            Self::StickKnob { is_driving } => thumbs::paint_knob(hud, *is_driving),
            Self::Buttons(buttons) => paint_button_bar(hud, buttons),
            Self::Tools(tools, builder) => tools.paint_for_touch(hud, builder),
            Self::Gauges(gauges) => gauges.paint_for_touch(hud),
            Self::Minimap { side } => {
                let side = f32::from(*side);
                let mut surface = Surface::panel(hud, side, side);
                let whole = Area { x: 0.0, y: 0.0, width: side, height: side };
                surface.clickable(whole, Action::TogglePanel(Panel::Map));
                surface
            }
            Self::Map { side } => {
                let view = [TouchButton::new("Pillbox view", Action::NextPillbox)];
                titled_panel(hud, (*side, side + HEAD as u16), "MAP", Panel::Map, &view)
            }
            Self::List(list) => list.paint(hud),
            Self::Chat(messages, size) => messages.paint_for_touch(hud, *size),
            Self::Notice { notice, max_width } => notice.paint_for_touch(hud, (*max_width).into()),
            Self::TextPrompt(prompt) => prompt.paint_for_touch(hud),
        }
    }

    /// Where the terrain goes, if this is a map.
    pub fn terrain(&self) -> Option<Area> {
        let (top, side) = match *self {
            Self::Minimap { side } => (0.0, side),
            Self::Map { side } => (HEAD, side),
            _ => return None,
        };
        let side = (f32::from(side) - 2.0 * MAP_MARGIN).max(1.0);
        Some(Area { x: MAP_MARGIN, y: top + MAP_MARGIN, width: side, height: side })
    }

    pub fn takes_touches(&self) -> bool {
        match self {
            Self::StickBase | Self::StickKnob { .. } => false,
            Self::Notice { notice, .. } => !notice.buttons.is_empty(),
            _ => true,
        }
    }
}

/// A large panel with `buttons` and Close beside its title.
pub fn titled_panel(
    hud: HudStyle,
    (width, height): PanelSize,
    title: &str,
    panel: Panel,
    buttons: &[TouchButton],
) -> Surface {
    let mut surface =
        Surface::with_background(hud, width.into(), height.into(), theme::PANEL_OPAQUE);
    surface.text(title, (PADDING, 28.0), Align::Left, theme::HEADING.coloured(theme::GOLD));
    let close = [TouchButton::new("Close", Action::TogglePanel(panel))];
    paint_buttons(hud, &mut surface, &[buttons, &close].concat(), (f32::from(width) - 4.0, 4.0));
    surface
}

/// Paints a row of buttons that ends at `right`, and gives its left edge.
pub fn paint_buttons(
    hud: HudStyle,
    surface: &mut Surface,
    buttons: &[TouchButton],
    (mut right, y): (f32, f32),
) -> f32 {
    for button in buttons.iter().rev() {
        let width = button.width(hud);
        let area = Area { x: right - width, y, width, height: FINGER };
        surface.button(area, &button.label, button.is_lit, button.action);
        right -= width + 4.0;
    }
    right
}

fn paint_button_bar(hud: HudStyle, buttons: &[TouchButton]) -> Surface {
    const PITCH: f32 = 48.0;
    let mut surface = Surface::panel(hud, PITCH * buttons.len() as f32 + 4.0, HEAD);
    for (place, button) in (0u8..).zip(buttons) {
        let area = Area { x: 3.0 + PITCH * f32::from(place), y: 4.0, width: 46.0, height: FINGER };
        surface.button(area, &button.label, button.is_lit, button.action);
    }
    surface
}
