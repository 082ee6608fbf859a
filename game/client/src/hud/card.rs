//! The things that the HUD can show, and how the small ones look.

use std::sync::Arc;

use super::audience::Audience;
use super::board::{Align, Area, Board, Easel};
use super::gauges::Gauges;
use super::help::{self, Legend};
use super::history::Messages;
use super::map::{self, Pip};
use super::players::Players;
use super::ring::Ring;
use super::scores::Scores;
use super::standings::{Standings, emblem};
use super::status::Status;
use super::strip::Strip;
use super::talk::{Item, Prompt};
use super::theme::{self, Colour};
use super::tools::{Dial, Tools};
use super::viewfinder::Viewfinder;
use crate::controls::Action;

/// Of the cards down the right-hand side.
pub const COLUMN_WIDTH: f32 = 196.0;
pub const PADDING: f32 = 14.0;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Card {
    Name(Arc<str>, Colour),
    Status(Status),
    Gauges(Gauges),
    Clock {
        seconds_left: u32,
    },
    Banner(Banner),
    Strip(Strip),
    Tools(Tools),
    Dial(Dial),
    Players(Players),
    Item(Item),
    Prompt(Prompt),
    /// With the action that closes the open panel.
    Shortcuts(Option<Action>),
    Hint(Legend),
    Keys([Legend; 2]),
    Minimap,
    Map,
    Pip(Pip),
    Scores(Scores),
    Messages(Messages),
    Ring(Ring),
    Note(String, Colour),
    Audience(Audience),

    // These are an onlooker's.
    Standings(Standings),
    Viewfinder(Viewfinder),
    /// The clock of a game with no time limit.
    Stopwatch {
        seconds: u32,
    },
    /// Round what the camera follows.
    Brackets {
        reach: u16,
    },
    CameraHint(Legend),
    CameraKeys([Legend; 2]),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Banner {
    pub title: String,
    pub detail: String,
    pub colour: Colour,
}

impl Card {
    pub fn paint(&self, easel: Easel) -> Board {
        match self {
            Self::Name(name, colour) => tag(easel, name, *colour, 130.0),
            Self::Status(status) => status.paint(easel),
            Self::Gauges(gauges) => gauges.paint(easel),
            Self::Clock { seconds_left } => clock(
                easel,
                *seconds_left,
                if *seconds_left <= 30 { theme::FOE } else { theme::TEXT },
            ),
            Self::Banner(banner) => banner.paint(easel),
            Self::Strip(strip) => strip.paint(easel),
            Self::Tools(tools) => tools.paint(easel),
            Self::Dial(dial) => dial.paint(easel),
            Self::Players(players) => players.paint(easel),
            Self::Item(item) => item.paint(easel),
            Self::Prompt(prompt) => prompt.paint(easel),
            Self::Shortcuts(open) => shortcuts(easel, *open),
            Self::Hint(legend) => help::hint(easel, legend, help::FIRST_STEP),
            Self::Keys(columns) => help::keys(easel, columns, help::SUPPLIES),
            Self::Minimap => map::paint_minimap(easel),
            Self::Map => map::paint_map(easel),
            Self::Pip(pip) => pip.paint(easel),
            Self::Scores(scores) => scores.paint(easel),
            Self::Messages(messages) => messages.paint(easel),
            Self::Ring(ring) => ring.paint(easel),
            Self::Note(text, colour) => tag(easel, text, *colour, 500.0),
            Self::Audience(audience) => audience.paint(easel),
            Self::Standings(standings) => standings.paint(easel),
            Self::Viewfinder(viewfinder) => viewfinder.paint(easel),
            Self::Stopwatch { seconds } => clock(easel, *seconds, theme::TEXT),
            Self::Brackets { reach } => brackets(easel, f32::from(*reach)),
            Self::CameraHint(legend) => help::hint(easel, legend, help::WATCHING),
            Self::CameraKeys(columns) => help::keys(easel, columns, help::WATCHING),
        }
    }

    /// What comes and goes by itself lets a click through to the map.
    pub fn takes_clicks(&self) -> bool {
        match self {
            Self::Name(..) | Self::Note(..) | Self::Item(_) | Self::Banner(_) => false,
            Self::Pip(_) | Self::Brackets { .. } => false,
            Self::Strip(strip) => !strip.buttons.is_empty(),
            _ => true,
        }
    }
}

impl Banner {
    const ROOM: f32 = 520.0;

    pub fn new(title: impl Into<String>, detail: impl Into<String>, colour: Colour) -> Self {
        Self { title: title.into(), detail: detail.into(), colour }
    }

    fn paint(&self, easel: Easel) -> Board {
        let title = (easel.fit(&self.title, theme::TITLE, Self::ROOM), theme::TITLE, 46.0);
        let detail = easel.wrap(&self.detail, theme::SUBTITLE, Self::ROOM).into_iter().zip(0u8..);
        let detail =
            detail.map(|(line, row)| (line, theme::SUBTITLE, 73.0 + 22.0 * f32::from(row)));
        let lines: Vec<_> = std::iter::once(title).chain(detail).collect();
        let widths = lines.iter().map(|(text, style, _)| easel.width(text, *style));
        let width = widths.fold(260.0, f32::max) + 64.0;
        let mut board = easel.panel(width, 50.0 + 22.0 * lines.len() as f32);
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

fn tag(easel: Easel, text: &str, colour: Colour, room: f32) -> Board {
    let text = easel.fit(text, theme::NAME, room);
    let (width, height) = (easel.width(&text, theme::NAME) + 22.0, 18.0);
    let mut board = easel.board(width, height);
    board.fill(Area { x: 0.0, y: 0.0, width, height }, 9.0, theme::TAG);
    match colour {
        Colour::Livery(livery) => emblem(&mut board, (8.5, 9.0), 3.2, livery, theme::MUTED),
        _ => board.fill(Area::around((9.0, 9.0), 3.0), 3.0, colour),
    }
    board.text(&text, (15.0, 13.0), Align::Left, theme::NAME);
    board
}

fn clock(easel: Easel, seconds: u32, colour: Colour) -> Board {
    let (hours, minutes) = (seconds / 3600, seconds / 60 % 60);
    let (text, width) = match hours {
        0 => (format!("{minutes}:{:02}", seconds % 60), 92.0),
        _ => (format!("{hours}:{minutes:02}:{:02}", seconds % 60), 140.0),
    };
    let style = theme::FIGURE.coloured(colour);
    let mut board = easel.panel(width, 38.0);
    board.text(&text, (width / 2.0, 26.0), Align::Centre, style);
    board
}

fn brackets(easel: Easel, reach: f32) -> Board {
    let (side, arm) = (2.0 * reach, (reach / 3.0).round());
    let mut board = easel.board(side, side);
    for (width, height) in [(arm, 2.0), (2.0, arm)] {
        for (across, down) in [(0.0, 0.0), (0.0, 1.0), (1.0, 0.0), (1.0, 1.0)] {
            let (x, y) = (across * (side - width), down * (side - height));
            board.fill(Area { x, y, width, height }, 0.0, theme::TEXT);
        }
    }
    board
}

/// The way to every panel for someone who knows no keys.
fn shortcuts(easel: Easel, open: Option<Action>) -> Board {
    let buttons = [
        ("Map", Action::ToggleMap),
        ("Scores", Action::ToggleScores),
        ("Allies", Action::TogglePlayers),
        ("Chat", Action::ToggleMessages),
        ("Ring", Action::ToggleRing),
        ("Keys", Action::ToggleHelp),
    ];
    let mut board = easel.panel(COLUMN_WIDTH, 92.0);
    for (place, (label, action)) in (0u8..).zip(buttons) {
        let (x, y) = (7.0 + 62.0 * f32::from(place % 3), 6.0 + 28.0 * f32::from(place / 3));
        board.button(Area { x, y, width: 58.0, height: 24.0 }, label, open == Some(action), action);
    }
    let label = if open.is_some() { "Close" } else { "Menu" };
    board.button(
        Area { x: 7.0, y: 62.0, width: 182.0, height: 24.0 },
        label,
        false,
        Action::Escape,
    );
    board
}
