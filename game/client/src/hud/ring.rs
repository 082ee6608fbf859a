//! The ring panel: the stations in the token's order, and how the ring is faring.

use std::f32::consts::TAU;
use std::time::Duration;

use bolo_core::role::Role;
use bolo_runtime::{RingStatus, StationStatus};

use super::board::{Align, Area, Board, Easel};
use super::card::PADDING;
use super::theme::{self, Colour, Style};
use crate::controls::Action;

const CENTRE: (f32, f32) = (120.0, 146.0);
const RADIUS: f32 = 88.0;
const ROW: f32 = 20.0;
/// With more stations than this, their names need the circle's room.
const MOST_ON_CIRCLE: usize = 20;
const LIST_TOP: f32 = 56.0;
/// The most that the names may take, so that the panel stays clear of the line being typed.
const LIST_HEIGHT: f32 = 340.0;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Ring {
    stations: Vec<Station>,
    state: (&'static str, Colour),
    lap: String,
    recoveries: u32,
    last_failure: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Station {
    name: String,
    remark: &'static str,
    /// Of one that is to stand out.
    colour: Option<Colour>,
}

impl Station {
    fn of(status: &StationStatus) -> Self {
        let (remark, colour) = match status.role {
            _ if status.is_suspect => ("suspect", Some(theme::FOE)),
            _ if status.is_here => ("here", Some(theme::GOLD)),
            Role::Spectator => ("watching", None),
            Role::Monitor => ("monitor", None),
            _ => ("", None),
        };
        Self { name: status.name.clone(), remark, colour }
    }
}

/// Where the names go: in one column beside the circle, or in three in its place.
struct List {
    /// The width of the whole panel.
    sheet: f32,
    left: f32,
    column: f32,
    row: f32,
    rows: usize,
    style: Style,
}

impl List {
    fn of(stations: usize) -> Self {
        let (sheet, left, columns, style) = match stations {
            ..=MOST_ON_CIRCLE => (472.0, 244.0, 1, theme::STRONG),
            _ => (528.0, 10.0, 3, theme::NAME),
        };
        let rows = stations.div_ceil(columns).max(1);
        let (column, row) = ((sheet - left) / columns as f32, ROW.min(LIST_HEIGHT / rows as f32));
        Self { sheet, left, column, row, rows, style }
    }

    fn paint(&self, easel: Easel, board: &mut Board, index: usize, station: &Station) {
        let Station { name, remark, colour } = station;
        let x = self.left + self.column * (index / self.rows) as f32;
        let y = LIST_TOP + self.row * (index % self.rows) as f32;
        board.text(&(index + 1).to_string(), (x + 18.0, y), Align::Right, theme::SMALL);
        let room = self.column - 46.0 - easel.width(remark, theme::SMALL);
        let style = self.style.coloured(colour.unwrap_or(theme::TEXT));
        board.text(&easel.fit(name, style, room), (x + 27.0, y), Align::Left, style);
        board.text(remark, (x + self.column - PADDING, y), Align::Right, theme::SMALL);
    }
}

impl Ring {
    pub fn of(status: &RingStatus) -> Self {
        let state = match status {
            _ if status.awaits_players => ("Waiting", theme::GOLD),
            RingStatus { paused: Some(_), .. } => ("Broken", theme::FOE),
            RingStatus { reconnecting: true, .. } => ("Mending", theme::GOLD),
            RingStatus { cut_off_for: Some(_), .. } => ("Cut off", theme::FOE),
            _ if status.order.len() <= 1 => ("One station", theme::MUTED),
            _ => ("Running", theme::FRIEND),
        };
        Self {
            stations: status.order.iter().map(Station::of).collect(),
            state,
            lap: lap(status.lap),
            recoveries: status.recoveries,
            last_failure: status.last_failure.clone(),
        }
    }

    pub fn paint(&self, easel: Easel) -> Board {
        let (list, count) = (List::of(self.stations.len()), self.stations.len());
        let foot = (LIST_TOP + list.row * list.rows as f32 - 4.0).max(260.0);
        let failure = self.last_failure.as_deref().unwrap_or("None");
        let mut failure = easel.wrap(failure, theme::BODY, list.sheet - 130.0 - PADDING);
        failure.truncate(4);
        let height = foot + 44.0 + ROW * failure.len() as f32;
        let mut board = easel.sheet(list.sheet, height, "THE RING", Action::ToggleRing);
        if count <= MOST_ON_CIRCLE {
            self.paint_circle(&mut board);
        } else {
            let (state, colour) = self.state;
            let summary = format!("{state}. A lap takes {}", self.lap);
            board.text(&summary, (130.0, 24.0), Align::Left, theme::STRONG.coloured(colour));
        }
        for (index, station) in self.stations.iter().enumerate() {
            list.paint(easel, &mut board, index, station);
        }
        let width = list.sheet - 2.0 * PADDING;
        board.fill(Area { x: PADDING, y: foot, width, height: 1.0 }, 0.0, theme::EDGE);
        board.text("RECOVERIES", (PADDING, foot + 24.0), Align::Left, theme::HEADING);
        board.text("LAST FAILURE", (PADDING, foot + 24.0 + ROW), Align::Left, theme::HEADING);
        for (row, line) in std::iter::once(self.recoveries.to_string()).chain(failure).enumerate() {
            board.text(&line, (130.0, foot + 24.0 + ROW * row as f32), Align::Left, theme::BODY);
        }
        board
    }

    fn paint_circle(&self, board: &mut Board) {
        let ((x, y), (state, colour)) = (CENTRE, self.state);
        board.frame(Area::around(CENTRE, RADIUS + 1.0), RADIUS + 1.0, 2.0, colour);
        board.text("A LAP TAKES", (x, y - 22.0), Align::Centre, theme::HEADING);
        board.text(&self.lap, (x, y + 6.0), Align::Centre, theme::FIGURE);
        board.text(state, (x, y + 30.0), Align::Centre, theme::STRONG.coloured(colour));
        let step = TAU / self.stations.len() as f32;
        let at = |angle: f32, reach: f32| (x + reach * angle.sin(), y - reach * angle.cos());
        for (index, station) in self.stations.iter().enumerate() {
            let (angle, between) = (step * index as f32, step * (index as f32 + 0.5));
            let [tip, tail] = [between + 0.05, between - 0.04];
            board.polygon(
                &[at(tip, RADIUS), at(tail, RADIUS + 5.0), at(tail, RADIUS - 5.0)],
                colour,
            );
            let (face, ink) =
                station.colour.map_or((theme::DARK, theme::TEXT), |face| (face, theme::DARK));
            let (x, y) = at(angle, RADIUS);
            board.fill(Area::around((x, y), 11.0), 11.0, face);
            board.text(
                &(index + 1).to_string(),
                (x, y + 4.0),
                Align::Centre,
                theme::NAME.coloured(ink),
            );
        }
    }
}

/// In whole milliseconds, so that the card is seldom repainted.
fn lap(time: Duration) -> String {
    match time.as_millis() {
        _ if time.is_zero() => "–".to_owned(),
        0 => "< 1 ms".to_owned(),
        millis => format!("{millis} ms"),
    }
}

#[test]
fn the_panel_fits_the_window_however_many_stations_there_are() {
    let easel = Easel { scale: 1.0, palette: bolo_view::Palette::Usual };
    let last_failure = Some("a long reason ".repeat(40));
    let mut status = RingStatus { last_failure, ..RingStatus::default() };
    for stations in [0, MOST_ON_CIRCLE, MOST_ON_CIRCLE + 1, 64] {
        status.order.resize(stations, StationStatus::default());
        let (size, ..) = Ring::of(&status).paint(easel).finish();
        assert!(size.width <= 528 && size.height <= 520, "{size:?} for {stations}");
    }
}
