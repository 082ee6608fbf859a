//! The ring panel: the stations in the token's order, and how the ring is faring.

use std::f32::consts::TAU;
use std::time::Duration;

use bolo_core::session::Role;
use bolo_host::RingStatus;

use super::board::{Align, Area, Board, Easel};
use super::card::PADDING;
use super::theme::{self, Colour};
use crate::controls::Action;

const WIDTH: f32 = 472.0;
const CENTRE: (f32, f32) = (120.0, 146.0);
const RADIUS: f32 = 88.0;
const LIST: f32 = 252.0;
const ROW: f32 = 20.0;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Ring {
    /// Each station's name, whether it is this one, and what is said beside it.
    stations: Vec<(String, bool, &'static str)>,
    state: (&'static str, Colour),
    lap: String,
    recoveries: u32,
    last_failure: Option<String>,
}

impl Ring {
    pub fn of(status: &RingStatus) -> Self {
        let state = match status {
            _ if status.awaits_players => ("Waiting", theme::GOLD),
            RingStatus { paused: Some(_), .. } => ("Broken", theme::FOE),
            RingStatus { reconnecting: true, .. } => ("Mending", theme::GOLD),
            _ if status.order.len() <= 1 => ("One station", theme::MUTED),
            _ => ("Running", theme::FRIEND),
        };
        let stations = status.order.iter().map(|it| {
            let remark = match it.role {
                _ if it.is_here => "here",
                Role::Player => "",
                Role::Spectator => "watching",
                Role::Monitor => "monitor",
            };
            (it.name.clone(), it.is_here, remark)
        });
        Self {
            stations: stations.collect(),
            state,
            lap: lap(status.lap),
            recoveries: status.recoveries,
            last_failure: status.last_failure.clone(),
        }
    }

    pub fn paint(&self, easel: Easel) -> Board {
        let foot = (52.0 + ROW * self.stations.len() as f32).max(260.0);
        let failure = self.last_failure.as_deref().unwrap_or("None");
        let mut failure = easel.wrap(failure, theme::BODY, WIDTH - 130.0 - PADDING);
        failure.truncate(4);
        let height = foot + 44.0 + ROW * failure.len() as f32;
        let mut board = easel.sheet(WIDTH, height, "THE RING", Action::ToggleRing);
        self.paint_circle(&mut board);
        for (index, (name, is_here, remark)) in self.stations.iter().enumerate() {
            let y = 56.0 + ROW * index as f32;
            let colour = if *is_here { theme::GOLD } else { theme::TEXT };
            board.text(&(index + 1).to_string(), (LIST + 10.0, y), Align::Right, theme::SMALL);
            let name = easel.fit(name, theme::STRONG, 180.0 - easel.width(remark, theme::SMALL));
            board.text(&name, (LIST + 20.0, y), Align::Left, theme::STRONG.coloured(colour));
            board.text(remark, (WIDTH - PADDING, y), Align::Right, theme::SMALL);
        }
        let width = WIDTH - 2.0 * PADDING;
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
        for (index, &(_, is_here, _)) in self.stations.iter().enumerate() {
            let (angle, between) = (step * index as f32, step * (index as f32 + 0.5));
            let [tip, tail] = [between + 0.05, between - 0.04];
            board.polygon(
                &[at(tip, RADIUS), at(tail, RADIUS + 5.0), at(tail, RADIUS - 5.0)],
                colour,
            );
            let (face, ink) =
                if is_here { (theme::GOLD, theme::DARK) } else { (theme::DARK, theme::TEXT) };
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
