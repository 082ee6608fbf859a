//! The ring panel: the stations in token order, the remotes, the lap time and the last failure.

use std::f32::consts::TAU;
use std::time::Duration;

use bolo_core::event::Route;
use bolo_core::event::{CableFault, LinkKind};
use bolo_core::peer::{RingStatus, StationStatus};
use bolo_core::role::Role;
use bolo_text::InWords;

use crate::controls::{Action, Panel};
use crate::hud::style::HudStyle;
use crate::hud::surface::{Align, Area, Surface};
use crate::hud::theme::{self, HudColour, PADDING, TextStyle};

const CENTRE: (f32, f32) = (120.0, 146.0);
const RADIUS: f32 = 88.0;
const ROW: f32 = 20.0;
/// With more stations than this, the list of names replaces the circle.
const MAX_ON_CIRCLE: usize = 20;
const LIST_TOP: f32 = 56.0;
/// The list's greatest height, which keeps the panel clear of the text prompt.
const LIST_HEIGHT: f32 = 340.0;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RingPanel {
    /// Those of the ring, and then the remotes.
    stations: Vec<StationRow>,
    on_ring: usize,
    state: (&'static str, HudColour),
    lap: String,
    recoveries: u32,
    last_failure: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct StationRow {
    name: String,
    remark: String,
    /// Set to highlight the station.
    colour: Option<HudColour>,
}

impl StationRow {
    fn of(status: &StationStatus) -> Self {
        let (remark, colour) = match status.role {
            _ if status.is_suspect => ("suspect", Some(theme::ENEMY)),
            _ if status.is_here => ("here", Some(theme::GOLD)),
            Role::Spectator => ("watching", None),
            Role::Monitor => ("monitor", None),
            Role::Player => ("", None),
        };
        let way = match status.route {
            None => "remote",
            Some(Route::Direct) => "direct",
            Some(Route::Relayed) => "relayed",
        };
        let remark = match (status.link, remark) {
            (LinkKind::Ring, _) => remark.to_owned(),
            (LinkKind::Remote, "") => format!("{way}, {}", delay(status)),
            (LinkKind::Remote, _) => format!("{remark}, {way}, {}", delay(status)),
        };
        Self { name: status.name.in_words(), remark, colour }
    }
}

/// Where the names go: in one column beside the circle, or in three in its place.
struct ListLayout {
    /// The width of the whole panel.
    panel_width: f32,
    left: f32,
    column: f32,
    row: f32,
    rows: usize,
    style: TextStyle,
}

impl ListLayout {
    fn of(stations: usize) -> Self {
        let (panel_width, left, columns, style) = match stations {
            ..=MAX_ON_CIRCLE => (528.0, 244.0, 1, theme::STRONG),
            _ => (528.0, 10.0, 3, theme::NAME),
        };
        let rows = stations.div_ceil(columns).max(1);
        let (column, row) =
            ((panel_width - left) / columns as f32, ROW.min(LIST_HEIGHT / rows as f32));
        Self { panel_width, left, column, row, rows, style }
    }

    fn paint(&self, hud: HudStyle, surface: &mut Surface, index: usize, station: &StationRow) {
        let StationRow { name, remark, colour } = station;
        let x = self.left + self.column * (index / self.rows) as f32;
        let y = LIST_TOP + self.row * (index % self.rows) as f32;
        surface.text(&(index + 1).to_string(), (x + 18.0, y), Align::Right, theme::SMALL);
        let remark = &hud.fit(remark, theme::SMALL, self.column * 0.55);
        let max_width = self.column - 46.0 - hud.width(remark, theme::SMALL);
        let style = self.style.coloured(colour.unwrap_or(theme::TEXT));
        surface.text(&hud.fit(name, style, max_width), (x + 27.0, y), Align::Left, style);
        surface.text(remark, (x + self.column - PADDING, y), Align::Right, theme::SMALL);
    }
}

impl RingPanel {
    pub fn of(status: &RingStatus) -> Self {
        let state = match status {
            RingStatus { cable_fault: Some(CableFault::AwaitingPlayers), .. } => {
                ("Waiting", theme::GOLD)
            }
            RingStatus { cable_fault: Some(_), .. } => ("Broken", theme::ENEMY),
            RingStatus { reconnecting: true, .. } => ("Mending", theme::GOLD),
            RingStatus { cut_off_for: Some(_), .. } => ("Cut off", theme::ENEMY),
            _ if status.order.len() + status.remotes.len() <= 1 => ("One station", theme::MUTED),
            _ => ("Running", theme::FRIEND),
        };
        Self {
            stations: status.order.iter().chain(&status.remotes).map(StationRow::of).collect(),
            on_ring: status.order.len(),
            state,
            lap: lap(status.lap),
            recoveries: status.recoveries,
            last_failure: bolo_text::last_trouble(status),
        }
    }

    pub fn paint(&self, hud: HudStyle) -> Surface {
        let (list, count) = (ListLayout::of(self.stations.len()), self.stations.len());
        let foot = (LIST_TOP + list.row * list.rows as f32 - 4.0).max(260.0);
        let failure = self.last_failure.as_deref().unwrap_or("None");
        let mut failure = hud.wrap(failure, theme::BODY, list.panel_width - 130.0 - PADDING);
        failure.truncate(4);
        let height = foot + 44.0 + ROW * failure.len() as f32;
        let mut surface = Surface::titled_panel(
            hud,
            list.panel_width,
            height,
            "THE RING",
            Action::TogglePanel(Panel::Ring),
        );
        if count <= MAX_ON_CIRCLE {
            self.paint_circle(&mut surface);
        } else {
            let (state, colour) = self.state;
            let summary = format!("{state}. A lap takes {}", self.lap);
            surface.text(&summary, (130.0, 24.0), Align::Left, theme::STRONG.coloured(colour));
        }
        for (index, station) in self.stations.iter().enumerate() {
            list.paint(hud, &mut surface, index, station);
        }
        let width = list.panel_width - 2.0 * PADDING;
        surface.fill(Area { x: PADDING, y: foot, width, height: 1.0 }, 0.0, theme::EDGE);
        surface.text("RECOVERIES", (PADDING, foot + 24.0), Align::Left, theme::HEADING);
        surface.text("LAST FAILURE", (PADDING, foot + 24.0 + ROW), Align::Left, theme::HEADING);
        for (row, line) in std::iter::once(self.recoveries.to_string()).chain(failure).enumerate() {
            surface.text(&line, (130.0, foot + 24.0 + ROW * row as f32), Align::Left, theme::BODY);
        }
        surface
    }

    fn paint_circle(&self, surface: &mut Surface) {
        let ((x, y), (state, colour)) = (CENTRE, self.state);
        surface.stroke(Area::around(CENTRE, RADIUS + 1.0), RADIUS + 1.0, 2.0, colour);
        surface.text("A LAP TAKES", (x, y - 22.0), Align::Centre, theme::HEADING);
        surface.text(&self.lap, (x, y + 6.0), Align::Centre, theme::FIGURE);
        surface.text(state, (x, y + 30.0), Align::Centre, theme::STRONG.coloured(colour));
        let step = TAU / self.on_ring as f32;
        let at = |angle: f32, reach: f32| (x + reach * angle.sin(), y - reach * angle.cos());
        for (index, station) in self.stations[..self.on_ring].iter().enumerate() {
            let (angle, between) = (step * index as f32, step * (index as f32 + 0.5));
            let [tip, tail] = [between + 0.05, between - 0.04];
            surface.polygon(
                &[at(tip, RADIUS), at(tail, RADIUS + 5.0), at(tail, RADIUS - 5.0)],
                colour,
            );
            let (face, ink) =
                station.colour.map_or((theme::DARK, theme::TEXT), |face| (face, theme::DARK));
            let (x, y) = at(angle, RADIUS);
            surface.fill(Area::around((x, y), 11.0), 11.0, face);
            surface.text(
                &(index + 1).to_string(),
                (x, y + 4.0),
                Align::Centre,
                theme::NAME.coloured(ink),
            );
        }
    }
}

/// How long a station's acts take to come back to it.
pub(super) fn delay(station: &StationStatus) -> String {
    station.delay.map_or_else(|| lap(Duration::ZERO), |it| lap(it.max(Duration::from_nanos(1))))
}

/// In whole milliseconds, so that the widget is seldom repainted.
fn lap(time: Duration) -> String {
    match time.as_millis() {
        _ if time.is_zero() => "–".to_owned(),
        0 => "< 1 ms".to_owned(),
        millis => format!("{millis} ms"),
    }
}

#[test]
fn the_panel_fits_the_window_however_many_stations_there_are() {
    let hud = HudStyle { scale: 1.0, palette: bolo_view::Palette::Usual };
    let mut status = RingStatus::default();
    for stations in [0, MAX_ON_CIRCLE, MAX_ON_CIRCLE + 1, 64] {
        status.order.resize(stations, StationStatus::default());
        let last_failure = Some("a long reason ".repeat(40));
        let (size, ..) = RingPanel { last_failure, ..RingPanel::of(&status) }.paint(hud).finish();
        assert!(size.width <= 528 && size.height <= 520, "{size:?} for {stations}");
    }
}
