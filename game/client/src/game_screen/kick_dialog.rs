//! Asks the host whether to kick somebody or to ban them.

use bolo_core::session::{HostAction, HostError, Member, MemberId, Session};
use bolo_runtime::GameHandle;
use bolo_text::InWords;
use egui::{Context, Ui};

use super::members;
use crate::theme;
use crate::{fonts, ui};

const BAN_EFFECT: &str = "They are kept out until you lift the ban, unless they make a new key. To \
    stop that too, lock the game.";

pub struct KickDialog {
    member_id: MemberId,
    problem: Option<HostError>,
}

impl KickDialog {
    pub fn new(member_id: MemberId) -> Self {
        Self { member_id, problem: None }
    }

    /// Returns whether it is still open. It closes if the member leaves or this station stops being
    /// host.
    pub fn show(&mut self, ctx: &Context, game: &GameHandle) -> bool {
        let member = game
            .session(Session::members)
            .members
            .into_iter()
            .find(|member| member.id == self.member_id);
        let Some(member) = member.filter(|_| game.session(Session::is_host)) else { return false };
        // The name is not in the title, which is the dialog's id and must not change.
        ui::dialog(ctx, "Kick or ban", 600.0, |ui| {
            ui.colored_label(theme::GOLD, consequence(&member));
            ui.add_space(6.0);
            explain(ui, "Kick", "They may join again.");
            explain(ui, "Ban", BAN_EFFECT);
            if let Some(problem) = self.problem {
                ui::problem(ui, &problem.in_words());
            }
            ui::footer(ui, |ui| {
                let cancels = ui::default_focus(ui::primary(ui, "Cancel")).clicked();
                let (bans, kicks) = (ui::button(ui, "Ban"), ui::button(ui, "Kick"));
                let order = match (bans.clicked(), kicks.clicked()) {
                    (true, _) => HostAction::Ban(self.member_id),
                    (_, true) => HostAction::Kick(self.member_id),
                    _ => return !cancels,
                };
                self.problem = game.session_mut(|session| session.request(order)).err();
                self.problem.is_some()
            })
        })
    }
}

fn consequence(member: &Member) -> String {
    let name = fonts::visual_order(member.name.as_str());
    match member.bots {
        _ if member.is_away => format!("{name} is away, and will lose their reserved seat."),
        0 => format!("{name} will be removed from the game."),
        bots => format!("{name}'s machine will be removed, with its {}.", members::bots(bots)),
    }
}

fn explain(ui: &mut Ui, verb: &str, effect: &str) {
    ui::heading(ui, verb);
    ui.label(effect);
    ui.add_space(2.0);
}
