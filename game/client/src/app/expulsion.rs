//! The screen that a player sees after being kicked, banned or refused.

use bolo_core::peer::Peer;
use bolo_core::world::Expulsion;
use bolo_text::InWords;
use egui::Context;

use super::{App, AppState, Origin, dim};
use crate::events::InputEvent;
use crate::theme;
use crate::ui;

impl App {
    /// Switches to the expulsion screen if the game has just removed this station.
    pub(super) fn check_for_expulsion(&mut self) {
        let game = match &self.state {
            AppState::Joining(status, _) => status.game(),
            AppState::InGame(game_screen) => Some(game_screen.game().clone()),
            _ => None,
        };
        if let Some((why, game)) = game.and_then(|game| Some((game.peer(Peer::expulsion)?, game))) {
            self.speaker.reset();
            self.station.iter().for_each(|station| station.status.on_left());
            self.state = AppState::Expelled(game, why);
        }
    }

    /// Returns whether anything was clicked.
    pub(super) fn show_expulsion(&mut self, events: &[InputEvent]) -> bool {
        let AppState::Expelled(game, why) = &self.state else { return false };
        let is_relaying = game.peer(Peer::is_serial) && !game.has_ended();
        let exit_label = if self.origin == Origin::CommandLine { "Close" } else { "Back" };
        let mut is_dismissed = false;
        self.backdrop.draw();
        let is_clicked = ui::run_frame(events, |ctx| {
            dim(ctx);
            is_dismissed |= dialog(ctx, *why, is_relaying, exit_label);
        });
        if is_dismissed {
            self.leave_game();
            self.end_game(false);
        }
        is_clicked
    }
}

fn dialog(ctx: &Context, why: Expulsion, is_relaying: bool, exit_label: &str) -> bool {
    let (title, advice) = match why {
        Expulsion::Kicked => ("Kicked out", "You may join again, with a new tank."),
        Expulsion::Banned => ("Banned", "You can play in it again if the host lifts the ban."),
        Expulsion::Locked => ("The game is locked", "Ask the host to unlock it, then try again."),
        Expulsion::Unwanted => (
            "Spectators or monitors are not allowed",
            "Ask the host to allow them, then try again.",
        ),
        Expulsion::Cheating => {
            ("Removed from the game", "Several players saw a rule broken after a warning.")
        }
    };
    ui::consume_fire_key(ctx);
    ui::dialog(ctx, title, 560.0, |ui| {
        ui.label(ui::sentence(&why.in_words()));
        ui::note(ui, advice);
        if !is_relaying {
            let button = |ui: &mut egui::Ui| ui::default_focus(ui::primary(ui, exit_label));
            return ui::footer(ui, button).clicked() || ui::take_escape(ctx);
        }
        let cables = "The others' cables run through this machine. If you leave, their game stops \
                      until they are plugged in without it.";
        ui.colored_label(theme::GOLD, cables);
        // No default button, so that a stray key cannot break the ring.
        ui::footer(ui, |ui| ui::button(ui, "Leave and break the ring")).clicked()
    })
}
