//! The hint for a newcomer's first minute, and the list of all the keys.

use bolo_core::input::Tool;

use super::board::{Align, Area, Board, Easel};
use super::card::PADDING;
use super::theme;
use crate::controls::Action::{self, *};
use crate::controls::Compass::{East, North, South, West};
use crate::controls::Preferences;

pub const HINT_WIDTH: f32 = 204.0;
const ROW: f32 = 25.0;

/// Key caps, and what they do.
type Entry = (Vec<String>, &'static str);

fn entry(actions: &[Action], meaning: &'static str) -> Entry {
    (actions.iter().map(|action| action.key_cap()).collect(), meaning)
}

fn essentials() -> Vec<Entry> {
    let tools = [Tool::Harvest, Tool::Mine].map(|tool| Choose(tool).key_cap()).join(" – ");
    vec![
        entry(&[Accelerate, Brake], "Faster, slower"),
        entry(&[Left, Right], "Turn"),
        entry(&[Fire], "Fire"),
        entry(&[DropMine], "Drop a mine"),
        (vec![tools], "Choose a tool"),
        (vec!["Click".to_owned()], "Send the builder"),
    ]
}

pub fn hint(easel: Easel<'_>) -> Board<'_> {
    let mut entries = essentials();
    entries.push(entry(&[ToggleHelp], "All the keys"));
    let mut board = easel.panel(HINT_WIDTH, 62.0 + ROW * entries.len() as f32);
    paint_aim(&mut board, "Drive onto one to claim it.");
    paint_column(&mut board, &entries, PADDING, 50.0);
    board
}

pub fn keys(easel: Easel<'_>, preferences: Preferences) -> Board<'_> {
    let mut tank = essentials();
    let Preferences { auto_slowdown, hiding_sight } = preferences;
    tank.extend([
        entry(&[SightIn, SightOut], "Gunsight in, out"),
        entry(
            &[ToggleAutoSlowdown],
            ["Auto-slowdown: off", "Auto-slowdown: on"][usize::from(auto_slowdown)],
        ),
        entry(
            &[ToggleHidingSight],
            ["Hiding gunsight: off", "Hiding gunsight: on"][usize::from(hiding_sight)],
        ),
    ]);
    let window = [
        entry(&[North, West, South, East].map(Scroll), "Scroll the view"),
        entry(&[NextPillbox], "Next pillbox's view"),
        entry(&[TankView], "Back to the tank"),
        entry(&[ZoomOut, ZoomIn], "Zoom"),
        entry(&[Chat], "Write a message"),
        entry(&[TogglePlayers], "Players, alliances"),
        entry(&[Rename], "Change your name"),
        entry(&[ToggleHelp], "These keys"),
        entry(&[Escape], "Close, or leave"),
    ];
    let mut board = easel.panel(480.0, 62.0 + ROW * tank.len().max(window.len()) as f32);
    paint_aim(&mut board, "Bases refuel you. Trees give the builder wood.");
    paint_column(&mut board, &tank, PADDING, 50.0);
    paint_column(&mut board, &window, 238.0, 88.0);
    board
}

fn paint_aim(board: &mut Board, advice: &str) {
    let gold = theme::HEADING.coloured(theme::GOLD);
    board.text("TAKE EVERY BASE", (PADDING, 24.0), Align::Left, gold);
    board.text(advice, (PADDING, 42.0), Align::Left, theme::BODY.coloured(theme::MUTED));
}

fn paint_column(board: &mut Board, entries: &[Entry], left: f32, caps_width: f32) {
    for (row, (keys, meaning)) in entries.iter().enumerate() {
        let (y, pitch) = (53.0 + ROW * row as f32, (caps_width + 4.0) / keys.len() as f32);
        for (column, key) in keys.iter().enumerate() {
            let cap = Area { x: left + pitch * column as f32, y, width: pitch - 4.0, height: 21.0 };
            board.cap(cap, key, false);
        }
        board.text(meaning, (left + caps_width + 10.0, y + 15.0), Align::Left, theme::BODY);
    }
}
