//! The hint for a newcomer's first minute, and the list of all the keys, as the player has them.

use bolo_core::input::Tool;

use super::board::{Align, Area, Board, Easel};
use super::card::PADDING;
use super::theme;
use crate::controls::Action::{self, *};
use crate::controls::Compass::{East, North, South, West};
use crate::controls::{Controls, Preferences};

const HEAD: f32 = 53.0;
const ROW: f32 = 25.0;
const CAP_GAP: f32 = 4.0;
/// Longer names of keys than this leaves room for are cut short.
const MOST_FOR_CAPS: f32 = 150.0;

/// A card's title, and the advice under it.
type Heading = (&'static str, &'static str);

pub const FIRST_STEP: Heading = ("TAKE EVERY BASE", "Drive onto one to claim it.");
pub const SUPPLIES: Heading = (FIRST_STEP.0, "Bases refuel you. Trees give the builder wood.");
pub const WATCHING: Heading = ("WATCHING", "The camera finds the action itself.");

/// Rows of key caps, and what they do.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Legend(pub Vec<Entry>);

type Entry = (Vec<String>, &'static str);

fn entry(controls: &Controls, actions: &[Action], meaning: &'static str) -> Entry {
    let cap = |&action| Some(controls.key_cap(action)).filter(|cap| !cap.is_empty());
    (actions.iter().map(|action| cap(action).unwrap_or("None".into())).collect(), meaning)
}

fn driving(controls: &Controls) -> Vec<Entry> {
    let entry = |actions: &[Action], meaning| entry(controls, actions, meaning);
    let tools = Tool::ALL.map(Choose);
    let mut tools = entry(&tools, "Choose a tool");
    if tools.0 == ["1", "2", "3", "4", "5"] {
        tools.0 = vec!["1 – 5".to_owned()];
    }
    vec![
        entry(&[Accelerate, Brake], "Faster, slower"),
        entry(&[Left, Right], "Turn"),
        entry(&[Fire], "Fire"),
        entry(&[DropMine], "Drop a mine"),
        tools,
        (vec!["Click".to_owned()], "Send the builder"),
    ]
}

pub fn essentials(controls: &Controls) -> Legend {
    let mut entries = driving(controls);
    entries.push(entry(controls, &[ToggleHelp], "All the keys"));
    Legend(entries)
}

pub fn everything(controls: &Controls) -> [Legend; 2] {
    let entry = |actions: &[Action], meaning| entry(controls, actions, meaning);
    let Preferences { auto_slowdown, hiding_sight, .. } = controls.preferences;
    let slowdown = if auto_slowdown { "Auto-slowdown: on" } else { "Auto-slowdown: off" };
    let sight = if hiding_sight { "Hiding gunsight: on" } else { "Hiding gunsight: off" };
    let mut tank = driving(controls);
    tank.extend([
        entry(&[NextTool], "Next tool"),
        entry(&[BuildAtSight], "Build at the gunsight"),
        entry(&[SightIn, SightOut], "Gunsight in, out"),
        entry(&[ToggleAutoSlowdown], slowdown),
        entry(&[ToggleHidingSight], sight),
        entry(&[NextPillbox], "Next pillbox's view"),
        entry(&[TankView], "Back to the tank"),
    ]);
    let window = vec![
        entry(&[North, West, South, East].map(Scroll), "Scroll the view"),
        entry(&[ZoomOut, ZoomIn], "Zoom"),
        entry(&[ToggleMap], "Map"),
        entry(&[ToggleMinimap], "Minimap"),
        entry(&[ToggleNames], "Names on tanks"),
        entry(&[ToggleScores], "Scores"),
        entry(&[TogglePlayers], "Alliances"),
        entry(&[Chat], "Write a message"),
        entry(&[ToggleMessages], "Earlier messages"),
        entry(&[ToggleRing], "The ring"),
        entry(&[Rename], "Change your name"),
        entry(&[ToggleHelp], "These keys"),
        entry(&[Escape], "Close, or menu"),
    ];
    [Legend(tank), Legend(window)]
}

pub fn hint(easel: Easel, legend: &Legend, (title, advice): Heading) -> Board {
    let width = legend.width(easel).max(easel.width(advice, theme::BODY));
    let mut board = easel.panel(width + 2.0 * PADDING, legend.bottom());
    let gold = theme::HEADING.coloured(theme::GOLD);
    board.text(title, (PADDING, 23.0), Align::Left, gold);
    advise(&mut board, advice);
    legend.paint(easel, &mut board, PADDING);
    board
}

pub fn keys(easel: Easel, [tank, window]: &[Legend; 2], (title, advice): Heading) -> Board {
    let middle = tank.width(easel) + 2.0 * PADDING + 8.0;
    let (width, height) =
        (middle + window.width(easel) + PADDING, tank.bottom().max(window.bottom()));
    let mut board = easel.sheet(width, height, title, ToggleHelp);
    advise(&mut board, advice);
    tank.paint(easel, &mut board, PADDING);
    window.paint(easel, &mut board, middle);
    board
}

fn advise(board: &mut Board, advice: &str) {
    board.text(advice, (PADDING, 42.0), Align::Left, theme::BODY.coloured(theme::MUTED));
}

/// What a cap needs, with the gap after it.
fn pitch(easel: Easel, cap: &str) -> f32 {
    (easel.width(cap, theme::NAME) + 10.0).max(20.0) + CAP_GAP
}

fn row_pitch(easel: Easel, caps: &[String]) -> f32 {
    caps.iter().map(|cap| pitch(easel, cap)).sum()
}

impl Legend {
    fn bottom(&self) -> f32 {
        HEAD + ROW * self.0.len() as f32 + 9.0
    }

    fn caps_width(&self, easel: Easel) -> f32 {
        self.0.iter().map(|(caps, _)| row_pitch(easel, caps)).fold(0.0, f32::max).min(MOST_FOR_CAPS)
    }

    fn width(&self, easel: Easel) -> f32 {
        let meanings = self.0.iter().map(|(_, meaning)| easel.width(meaning, theme::BODY));
        self.caps_width(easel) + 6.0 + meanings.fold(0.0, f32::max)
    }

    fn paint(&self, easel: Easel, board: &mut Board, left: f32) {
        let caps_width = self.caps_width(easel);
        for (row, (caps, meaning)) in self.0.iter().enumerate() {
            let (mut x, y) = (left, HEAD + ROW * row as f32);
            for cap in caps {
                let pitch = pitch(easel, cap) * caps_width / row_pitch(easel, caps);
                board.cap(Area { x, y, width: pitch - CAP_GAP, height: 21.0 }, cap, false);
                x += pitch;
            }
            board.text(meaning, (left + caps_width + 6.0, y + 15.0), Align::Left, theme::BODY);
        }
    }
}
