//! The dialog that invites friends over the internet.

use anyhow::Result;
use bolo_runtime::{GameHandle, InviteCode, InviteStatus, Relay};
use bolo_store::settings::Settings;
use egui::{Context, Frame, Label, RichText, Spinner, Ui};

use crate::{theme, ui};

pub struct InviteDialog {
    problem: Option<String>,
    /// The code that is on the clipboard.
    copied: Option<InviteCode>,
}

impl InviteDialog {
    /// Opening it is the player's word that the station may go on to the internet.
    pub fn open(game: &GameHandle, settings: &Settings) -> Self {
        let mut dialog = Self { problem: None, copied: None };
        if game.invites().status() == InviteStatus::None {
            dialog.attempt(invite(game, settings));
        }
        dialog
    }

    /// Returns whether it is still open.
    pub fn show(&mut self, ctx: &Context, game: &GameHandle, settings: &Settings) -> bool {
        let status = game.invites().status();
        ui::dialog(ctx, "Invite over the internet", 720.0, |ui| {
            match &status {
                InviteStatus::None if self.problem.is_some() => {}
                InviteStatus::None => {
                    _ = ui.label("The code is withdrawn. Guests who are here can stay.")
                }
                InviteStatus::Connecting(relay) => show_progress(ui, relay.as_ref()),
                InviteStatus::Failed(error) => ui::problem(ui, &error.to_string()),
                InviteStatus::Open(code) | InviteStatus::Guest(code) => show_code(ui, code),
            }
            self.problem.iter().for_each(|problem| ui::problem(ui, problem));
            ui::footer(ui, |ui| {
                if let InviteStatus::Open(code) | InviteStatus::Guest(code) = &status {
                    let label =
                        if self.copied.as_ref() == Some(code) { "Copied" } else { "Copy the code" };
                    if ui::default_focus(ui::primary(ui, label)).clicked() {
                        ctx.copy_text(self.copied.insert(code.clone()).to_text());
                    }
                }
                if matches!(status, InviteStatus::Open(_))
                    && ui::button(ui, "Withdraw it").clicked()
                {
                    self.attempt(game.invites().withdraw().map(drop).map_err(Into::into));
                }
                if status == InviteStatus::None && ui::primary(ui, "Make a new code").clicked() {
                    self.attempt(invite(game, settings));
                }
                if matches!(status, InviteStatus::Failed(_))
                    && ui::primary(ui, "Try again").clicked()
                {
                    self.attempt(invite(game, settings));
                }
                !ui::button(ui, "Back").clicked()
            })
        })
    }

    fn attempt(&mut self, outcome: Result<()>) {
        self.problem = outcome.err().map(|error| format!("{error:#}"));
    }
}

fn invite(game: &GameHandle, settings: &Settings) -> Result<()> {
    let usual = game.invites().relay().is_none().then(|| settings.relay()).transpose()?;
    Ok(game.invites().invite(usual.flatten().as_ref())?)
}

fn show_progress(ui: &mut Ui, relay: Option<&Relay>) {
    ui.horizontal(|ui| {
        ui.add(Spinner::new().color(theme::GOLD));
        ui.label(relay.map_or("Contacting iroh's public relays, which n0 runs".to_owned(), |it| {
            format!("Contacting the relay {it}")
        }));
    });
}

fn show_code(ui: &mut Ui, code: &InviteCode) {
    ui.label(
        "Send this to your friends. They paste it under Join a game, and nobody opens a port.",
    );
    Frame::new().fill(theme::INSET).corner_radius(6).inner_margin(12).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.add(Label::new(RichText::new(code.to_text()).color(theme::GOLD)).wrap());
    });
    ui::note(
        ui,
        "Anyone who has the code can join, and players learn each other's internet addresses.",
    );
    ui::note(ui, &format!("It uses the relay {}, which cannot read the game.", code.relay()));
}
