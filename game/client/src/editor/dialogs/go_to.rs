//! Asks which square to show.

use bolo_core::units::Square;
use egui::Context;

use super::{confirm, modal};
use crate::ui;

/// Once it is answered, gives the square, or none if it was cancelled.
pub fn show(ctx: &Context, typed: &mut String) -> Option<Option<Square>> {
    let answer = modal(ctx, "Go to a square", 420.0, |ui| {
        let is_entered = ui::entered(&ui::prompt_focus(ui::field(ui, typed, "128, 128")));
        ui::note(ui, "Its column and its row, each from 0 to 255.");
        confirm(ui, "Go").or(is_entered.then_some(true))
    });
    if answer? { parse(typed).map(Some) } else { Some(None) }
}

/// Any two numbers, however they are set apart, so that one can be pasted from a message or a script.
fn parse(typed: &str) -> Option<Square> {
    let numbers = typed.split(|it: char| !it.is_ascii_digit()).filter(|it| !it.is_empty());
    let [x, y] = Vec::from_iter(numbers).try_into().ok()?;
    Some(Square::new(str::parse(x).ok()?, str::parse(y).ok()?))
}

#[test]
fn a_square_is_two_numbers_on_the_map() {
    assert_eq!(["7 9", "(7, 9)", "[7,9]"].map(parse), [Some(Square::new(7, 9)); 3]);
    assert_eq!(["7", "7, 256", "7 9 1"].map(parse), [None; 3]);
}
