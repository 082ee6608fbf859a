//! The things that the HUD can show, and how the small ones look.

use std::sync::Arc;

use super::board::{Align, Area, Board, Easel};
use super::gauges::Gauges;
use super::status::Status;
use super::theme::{self, Colour};
use crate::keys::HELP;

/// Of the cards down the right-hand side.
pub const COLUMN_WIDTH: f32 = 196.0;
pub const PADDING: f32 = 14.0;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Card {
    Name(Arc<str>, Colour),
    Status(Status),
    Gauges(Gauges),
    Clock { seconds_left: u32 },
    Banner(Banner),
    Help,
    Note(String),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Banner {
    pub title: String,
    pub detail: String,
    pub colour: Colour,
}

impl Card {
    pub fn paint<'a>(&self, easel: Easel<'a>) -> Board<'a> {
        match self {
            Self::Name(name, colour) => tag(easel, name, *colour, 130.0),
            Self::Status(status) => status.paint(easel),
            Self::Gauges(gauges) => gauges.paint(easel),
            Self::Clock { seconds_left } => clock(easel, *seconds_left),
            Self::Banner(banner) => banner.paint(easel),
            Self::Help => help(easel),
            Self::Note(text) => tag(easel, text, theme::TEXT, 500.0),
        }
    }
}

impl Banner {
    const ROOM: f32 = 520.0;

    fn paint<'a>(&self, easel: Easel<'a>) -> Board<'a> {
        let lines = [(&self.title, theme::TITLE, 46.0), (&self.detail, theme::SUBTITLE, 73.0)]
            .map(|(text, style, y)| (easel.fit(text, style, Self::ROOM), style, y));
        let widths = lines.iter().map(|(text, style, _)| easel.width(text, *style));
        let width = widths.fold(260.0, f32::max) + 64.0;
        let mut board = easel.panel(width, 94.0);
        board.fill(
            Area { x: width / 2.0 - 36.0, y: 0.0, width: 72.0, height: 4.0 },
            2.0,
            self.colour,
        );
        for (text, style, y) in lines {
            board.text(&text, (width / 2.0, y), Align::Centre, style);
        }
        board
    }
}

fn tag<'a>(easel: Easel<'a>, text: &str, colour: Colour, room: f32) -> Board<'a> {
    let text = easel.fit(text, theme::NAME, room);
    let (width, height) = (easel.width(&text, theme::NAME) + 22.0, 18.0);
    let mut board = easel.board(width, height);
    board.fill(Area { x: 0.0, y: 0.0, width, height }, 9.0, theme::TAG);
    board.fill(Area::around((9.0, 9.0), 3.0), 3.0, colour);
    board.text(&text, (15.0, 13.0), Align::Left, theme::NAME);
    board
}

fn clock(easel: Easel<'_>, seconds_left: u32) -> Board<'_> {
    let (hours, minutes) = (seconds_left / 3600, seconds_left / 60 % 60);
    let (text, width) = match hours {
        0 => (format!("{minutes}:{:02}", seconds_left % 60), 92.0),
        _ => (format!("{hours}:{minutes:02}:{:02}", seconds_left % 60), 140.0),
    };
    let style = theme::FIGURE.coloured(if seconds_left <= 30 { theme::FOE } else { theme::TEXT });
    let mut board = easel.panel(width, 38.0);
    board.text(&text, (width / 2.0, 26.0), Align::Centre, style);
    board
}

fn help(easel: Easel<'_>) -> Board<'_> {
    const ROW: f32 = 25.0;
    const CAPS: f32 = 50.0;
    let mut board = easel.panel(204.0, 62.0 + ROW * HELP.len() as f32);
    board.text(
        "TAKE EVERY BASE",
        (PADDING, 24.0),
        Align::Left,
        theme::HEADING.coloured(theme::GOLD),
    );
    let advice = theme::BODY.coloured(theme::MUTED);
    board.text("Drive onto one to claim it.", (PADDING, 42.0), Align::Left, advice);
    for (row, (keys, meaning)) in HELP.into_iter().enumerate() {
        let (y, pitch) = (53.0 + ROW * row as f32, (CAPS + 4.0) / keys.len() as f32);
        for (column, key) in keys.iter().enumerate() {
            let cap =
                Area { x: PADDING + pitch * column as f32, y, width: pitch - 4.0, height: 21.0 };
            board.fill(cap, 4.0, theme::EMPTY);
            board.frame(cap, 4.0, 1.0, theme::EDGE);
            board.text(key, (cap.x + cap.width / 2.0, y + 15.0), Align::Centre, theme::NAME);
        }
        board.text(meaning, (PADDING + CAPS + 10.0, y + 15.0), Align::Left, theme::BODY);
    }
    board
}
