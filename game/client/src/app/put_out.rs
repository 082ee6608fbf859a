//! The screen of somebody who has been put out of a game, or turned away from it.

use bolo_runtime::Expulsion;
use egui::Context;

use super::{App, Stage, dim};
use crate::events::Event;
use crate::ui;

impl App {
    /// Goes to that screen if it has just happened.
    pub(super) fn notice_expulsion(&mut self) {
        let game = match &self.stage {
            Stage::Joining(progress, _) => progress.game(),
            Stage::Visiting(visit) => Some(visit.game().clone()),
            _ => None,
        };
        if let Some((why, game)) = game.and_then(|game| Some((game.put_out()?, game))) {
            self.speaker.reset();
            self.stage = Stage::PutOut(game, why);
        }
    }

    /// Says whether anything was clicked.
    pub(super) fn show_expulsion(&mut self, events: &[Event]) -> bool {
        let Stage::PutOut(game, why) = &self.stage else { return false };
        let is_relaying = game.address().is_none() && !game.has_ended();
        let way_on = if self.is_for_one_game { "Close" } else { "Back" };
        let mut is_read = false;
        self.backdrop.draw();
        let is_clicked = ui::pass(events, |ctx| {
            dim(ctx);
            is_read |= card(ctx, *why, is_relaying, way_on);
        });
        if is_read {
            self.give_up_seats();
            self.end_game(false);
        }
        is_clicked
    }
}

fn card(ctx: &Context, why: Expulsion, is_relaying: bool, way_on: &str) -> bool {
    let (title, advice) = match why {
        Expulsion::Kicked => ("Kicked out", "You may join again, with a new tank."),
        Expulsion::Banned => ("Banned", "You can play in it again if the host lifts the ban."),
        Expulsion::Locked => ("The game is locked", "Ask the host to unlock it, then try again."),
        Expulsion::Unwanted => ("No onlookers", "Ask the host to allow them, then try again."),
        _ => ("Removed from the game", "More than one of them saw it, after a warning."),
    };
    ui::ignore_firing(ctx);
    ui::dialog(ctx, title, 560.0, |ui| {
        ui.label(ui::sentence(&why.to_string()));
        ui::note(ui, advice);
        if !is_relaying {
            let button = |ui: &mut egui::Ui| ui::usual(ui::primary(ui, way_on));
            return ui::footer(ui, button).clicked() || ui::escaped(ctx);
        }
        let cables = "The others' cables run through this machine. If you leave, their game stops \
                      until they are plugged in without it.";
        ui.colored_label(ui::theme::GOLD, cables);
        // It takes more than a stray key to do that.
        ui::footer(ui, |ui| ui::button(ui, "Leave and break the ring")).clicked()
    })
}
