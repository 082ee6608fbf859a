//! Every widget that the HUD can show, and the painting of the small ones.

pub mod alliances;
pub mod camera_panel;
pub mod chat;
pub mod chat_history;
pub mod game_info;
pub mod gauges;
pub mod help;
pub mod map;
pub mod mode;
pub mod notice;
pub mod ping;
pub mod ring;
pub mod scores;
pub mod spectator_scores;
pub mod status;
pub mod toolbar;
pub mod touch;

use std::sync::Arc;
use std::time::Duration;

use bolo_view::{Point, Rect, Size};

use self::alliances::AlliancePanel;
use self::camera_panel::CameraPanel;
use self::chat::{TextPrompt, TickerItem};
use self::chat_history::ChatPanel;
use self::game_info::GameInfo;
use self::gauges::Gauges;
use self::help::KeyLegend;
use self::map::MapMarker;
use self::mode::{ModeMark, ModePanel};
use self::notice::Notice;
use self::ping::{PingBar, PingMarker};
use self::ring::RingPanel;
use self::scores::Scoreboard;
use self::spectator_scores::{SpectatorScores, emblem};
use self::status::StatusPanel;
use self::toolbar::{BuilderDial, Toolbar};
use self::touch::TouchWidget;
use crate::controls::{Action, Panel};
use crate::hud::style::HudStyle;
use crate::hud::surface::{Align, Area, Surface};
use crate::hud::theme::{self, COLUMN_WIDTH, HudColour};
use crate::ui;

/// One rectangle of the HUD. It holds all that it displays, so it is its own texture's cache key.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Widget {
    NameTag(Arc<str>, HudColour),
    StatusPanel(StatusPanel),
    Gauges(Gauges),
    Countdown {
        seconds_left: u32,
    },
    Banner(Banner),
    Notice(Notice),
    Toolbar(Toolbar),
    BuilderDial(BuilderDial),
    AlliancePanel(AlliancePanel),
    TickerItem(TickerItem),
    TextPrompt(TextPrompt),
    /// Holds the open panel, whose button is highlighted.
    PanelButtons {
        open: Option<Panel>,
        has_ring: bool,
    },
    /// As wide as the window, in HUD units.
    Hint(KeyLegend, help::Heading, u16),
    PingBar(PingBar),
    PingMarker(PingMarker),
    /// A small name, on a map or under a base.
    Caption(Arc<str>, HudColour),
    Keys([KeyLegend; 2], help::Heading),
    Minimap,
    Map,
    MapMarker(MapMarker),
    Scoreboard(Scoreboard),
    ChatPanel(ChatPanel),
    RingPanel(RingPanel),
    Label(String, HudColour),
    GameInfo(GameInfo),
    ModePanel(ModePanel),
    ModeMark(ModeMark),
    Touch(TouchWidget),

    // These are a spectator's.
    SpectatorScores(SpectatorScores),
    CameraPanel(CameraPanel),
    /// The time played, in a game with no time limit.
    ElapsedClock {
        seconds: u32,
    },
    /// Corner marks round what the camera follows.
    Brackets {
        reach: u16,
    },
    CameraHint(KeyLegend),
    CameraKeys([KeyLegend; 2]),
}

/// A large message in the middle of the screen.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Banner {
    pub title: String,
    pub detail: String,
    pub colour: HudColour,
}

impl Widget {
    pub fn paint(&self, hud: HudStyle) -> Surface {
        match self {
            Self::NameTag(name, colour) => tag(hud, name, *colour, 130.0),
            Self::StatusPanel(status) => status.paint(hud),
            Self::Gauges(gauges) => gauges.paint(hud),
            Self::Countdown { seconds_left } => clock(
                hud,
                *seconds_left,
                if *seconds_left <= 30 { theme::ENEMY } else { theme::TEXT },
            ),
            Self::Banner(banner) => banner.paint(hud),
            Self::Notice(notice) => notice.paint(hud),
            Self::Toolbar(tools) => tools.paint(hud),
            Self::BuilderDial(dial) => dial.paint(hud),
            Self::AlliancePanel(players) => players.paint(hud),
            Self::TickerItem(item) => item.paint(hud),
            Self::TextPrompt(prompt) => prompt.paint(hud),
            Self::PanelButtons { open, has_ring } => panel_buttons(hud, *open, *has_ring),
            Self::Hint(legend, heading, width) => {
                help::first_hint(hud, legend, *heading, f32::from(*width))
            }
            Self::PingBar(bar) => bar.paint(hud),
            Self::PingMarker(marker) => marker.paint(hud),
            Self::Caption(text, colour) => caption(hud, text, *colour),
            Self::Keys(columns, heading) => help::keys(hud, columns, *heading),
            Self::Minimap => map::paint_minimap(hud),
            Self::Map => map::paint_map(hud),
            Self::MapMarker(marker) => marker.paint(hud),
            Self::Scoreboard(scores) => scores.paint(hud),
            Self::ChatPanel(messages) => messages.paint(hud),
            Self::RingPanel(ring) => ring.paint(hud),
            Self::Label(text, colour) => tag(hud, text, *colour, 500.0),
            Self::GameInfo(info) => info.paint(hud),
            Self::ModePanel(panel) => panel.paint(hud),
            Self::ModeMark(mark) => mark.paint(hud),
            Self::Touch(widget) => widget.paint(hud),
            Self::SpectatorScores(scores) => scores.paint(hud),
            Self::CameraPanel(panel) => panel.paint(hud),
            Self::ElapsedClock { seconds } => clock(hud, *seconds, theme::TEXT),
            Self::Brackets { reach } => brackets(hud, f32::from(*reach)),
            Self::CameraHint(legend) => help::hint(hud, legend, help::SPECTATOR_HEADING),
            Self::CameraKeys(columns) => help::keys(hud, columns, help::SPECTATOR_HEADING),
        }
    }

    /// Where the terrain goes if this is a map that lies at `rect`.
    pub fn terrain_rect(&self, rect: Rect, scale: f32) -> Option<Rect> {
        let area = match self {
            Self::Minimap => map::MINIMAP,
            Self::Map => map::MAP,
            Self::Touch(widget) => widget.terrain()?,
            _ => return None,
        };
        let [x, y, side] = [area.x, area.y, area.width].map(|units| (units * scale).round() as i32);
        Some(Rect { corner: rect.corner + Point { x, y }, size: Size::square(side as u16) })
    }

    pub fn is_full_map(&self) -> bool {
        matches!(self, Self::Map | Self::Touch(TouchWidget::Map { .. }))
    }

    /// Whether a click stops here. Widgets that appear by themselves let it through to the map.
    pub fn takes_clicks(&self) -> bool {
        match self {
            Self::NameTag(..) | Self::Label(..) | Self::TickerItem(_) | Self::Banner(_) => false,
            Self::MapMarker(_)
            | Self::ModePanel(_)
            | Self::ModeMark(_)
            | Self::PingMarker(_)
            | Self::Caption(..)
            | Self::Brackets { .. } => false,
            Self::Notice(notice) => !notice.buttons.is_empty(),
            Self::Touch(widget) => widget.takes_touches(),
            _ => true,
        }
    }
}

impl From<TouchWidget> for Widget {
    fn from(widget: TouchWidget) -> Self {
        Self::Touch(widget)
    }
}

impl Banner {
    const MAX_TEXT_WIDTH: f32 = 520.0;

    pub fn new(title: impl Into<String>, detail: impl Into<String>, colour: HudColour) -> Self {
        Self { title: title.into(), detail: detail.into(), colour }
    }

    fn paint(&self, hud: HudStyle) -> Surface {
        let title = (hud.fit(&self.title, theme::TITLE, Self::MAX_TEXT_WIDTH), theme::TITLE, 46.0);
        let detail =
            hud.wrap(&self.detail, theme::SUBTITLE, Self::MAX_TEXT_WIDTH).into_iter().zip(0u8..);
        let detail =
            detail.map(|(line, row)| (line, theme::SUBTITLE, 73.0 + 22.0 * f32::from(row)));
        let lines: Vec<_> = std::iter::once(title).chain(detail).collect();
        let widths = lines.iter().map(|(text, style, _)| hud.width(text, *style));
        let width = widths.fold(260.0, f32::max) + 64.0;
        let mut surface = Surface::panel(hud, width, 50.0 + 22.0 * lines.len() as f32);
        surface.fill(
            Area { x: width / 2.0 - 36.0, y: 0.0, width: 72.0, height: 4.0 },
            2.0,
            self.colour,
        );
        for (text, style, y) in lines {
            surface.text(&text, (width / 2.0, y), Align::Centre, style);
        }
        surface
    }
}

fn tag(hud: HudStyle, text: &str, colour: HudColour, max_width: f32) -> Surface {
    let text = hud.fit(text, theme::NAME, max_width);
    let (width, height) = (hud.width(&text, theme::NAME) + 22.0, 18.0);
    let mut surface = Surface::new(hud, width, height);
    surface.fill(Area { x: 0.0, y: 0.0, width, height }, 9.0, theme::TAG);
    match colour {
        HudColour::SideStyle(side_style) => {
            emblem(&mut surface, (8.5, 9.0), 3.2, side_style, theme::MUTED)
        }
        _ => surface.fill(Area::around((9.0, 9.0), 3.0), 3.0, colour),
    }
    surface.text(&text, (15.0, 13.0), Align::Left, theme::NAME);
    surface
}

fn caption(hud: HudStyle, text: &str, colour: HudColour) -> Surface {
    let text = hud.fit(text, theme::CAPTION, 80.0);
    let (width, height) = (hud.width(&text, theme::CAPTION) + 7.0, 13.0);
    let mut surface = Surface::new(hud, width, height);
    surface.fill(Area { x: 0.0, y: 0.0, width, height }, 4.0, theme::TAG);
    surface.text(&text, (width / 2.0, 10.0), Align::Centre, theme::CAPTION.coloured(colour));
    surface
}

fn clock(hud: HudStyle, seconds: u32, colour: HudColour) -> Surface {
    let text = ui::clock(Duration::from_secs(seconds.into()));
    let width = if seconds < 3600 { 92.0 } else { 140.0 };
    let style = theme::FIGURE.coloured(colour);
    let mut surface = Surface::panel(hud, width, 38.0);
    surface.text(&text, (width / 2.0, 26.0), Align::Centre, style);
    surface
}

fn brackets(hud: HudStyle, reach: f32) -> Surface {
    let (side, arm) = (2.0 * reach, (reach / 3.0).round());
    let mut surface = Surface::new(hud, side, side);
    for (width, height) in [(arm, 2.0), (2.0, arm)] {
        for (across, down) in [(0.0, 0.0), (0.0, 1.0), (1.0, 0.0), (1.0, 1.0)] {
            let (x, y) = (across * (side - width), down * (side - height));
            surface.fill(Area { x, y, width, height }, 0.0, theme::TEXT);
        }
    }
    surface
}

/// A button for every panel, for players who do not know the keys.
fn panel_buttons(hud: HudStyle, open: Option<Panel>, has_ring: bool) -> Surface {
    let buttons = [
        ("Map", Panel::Map),
        ("Scores", Panel::Scores),
        ("Allies", Panel::Alliances),
        ("Chat", Panel::Messages),
        ("Ring", Panel::Ring),
        ("Keys", Panel::Keys),
    ];
    let menu_y = 6.0 + 28.0 * buttons.len().div_ceil(3) as f32;
    let mut surface = Surface::panel(hud, COLUMN_WIDTH, menu_y + 30.0);
    let buttons = buttons.into_iter().filter(|&(_, panel)| has_ring || panel != Panel::Ring);
    for (place, (label, panel)) in (0u8..).zip(buttons) {
        let (x, y) = (7.0 + 62.0 * f32::from(place % 3), 6.0 + 28.0 * f32::from(place / 3));
        surface.button(
            Area { x, y, width: 58.0, height: 24.0 },
            label,
            open == Some(panel),
            Action::TogglePanel(panel),
        );
    }
    let label = if open.is_some() { "Close" } else { "Menu" };
    surface.button(
        Area { x: 7.0, y: menu_y, width: 182.0, height: 24.0 },
        label,
        false,
        Action::Escape,
    );
    surface
}
