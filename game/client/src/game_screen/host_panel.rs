//! What the host can do to a round in play: add and dismiss bots, end it, or start it again.

use bolo_core::bot::Skill;
use bolo_core::ids::SeatId;
use bolo_core::map::Map;
use bolo_core::scene::Scene;
use bolo_core::session::HostAction;
use bolo_runtime::GameHandle;
use egui::{Button, Context, ScrollArea, Ui};

use super::{members, muted, well};
use crate::ui;

const WIDTH: f32 = 560.0;
const LIST_HEIGHT: f32 = 190.0;

#[derive(Clone, Copy, Default)]
pub enum HostPanel {
    #[default]
    Bots,
    ConfirmEnd,
    ConfirmRestart,
}

/// How the panel was left.
pub enum HostPanelExit {
    ToMenu,
    ToGame,
}

impl HostPanel {
    /// Returns whether the panel is still open.
    pub fn step_back(&mut self) -> bool {
        !matches!(std::mem::take(self), Self::Bots)
    }

    /// `start` is the map as the round began, if this station has that.
    pub fn show(
        &mut self,
        ctx: &Context,
        (game, scene): (&GameHandle, &Scene),
        start: Option<&Map>,
        skill: &mut Skill,
    ) -> Option<HostPanelExit> {
        // These calls fail only if the round or the host's role has just gone, which closes the panel.
        match self {
            Self::Bots => return self.show_bots(ctx, (game, scene), start.is_some(), skill),
            Self::ConfirmEnd => {
                let effect = "It ends now for everyone, and the side that is ahead wins.";
                self.confirm(ctx, "End this round?", effect, "End it")?;
                game.session_mut(|session| session.request(HostAction::EndRound)).ok();
            }
            Self::ConfirmRestart => {
                let effect = "Everyone starts again on this map, in the same teams. This round has no result.";
                self.confirm(ctx, "Restart this round?", effect, "Restart")?;
                let start = start?;
                game.session_mut(|session| session.restart_round(start)).ok();
            }
        }
        Some(HostPanelExit::ToGame)
    }

    fn show_bots(
        &mut self,
        ctx: &Context,
        (game, scene): (&GameHandle, &Scene),
        can_restart: bool,
        skill: &mut Skill,
    ) -> Option<HostPanelExit> {
        ui::dialog(ctx, "Bots and round", WIDTH, |ui| {
            well(ui, LIST_HEIGHT, |ui| list_bots(ui, game, scene));
            add_bot_row(ui, (game, scene), skill);
            ui::footer(ui, |ui| {
                let closed = ui::default_focus(ui::primary(ui, "Back"))
                    .clicked()
                    .then_some(HostPanelExit::ToMenu);
                if ui::button(ui, "End round").clicked() {
                    *self = Self::ConfirmEnd;
                }
                let label = if ui::is_narrow(ctx) { "Restart" } else { "Restart round" };
                let restart = ui.add_enabled_ui(can_restart, |ui| ui::button(ui, label));
                let why_not = "You joined after the round began. End it, and choose a map.";
                if restart.inner.on_disabled_hover_text(why_not).clicked() {
                    *self = Self::ConfirmRestart;
                }
                closed
            })
        })
    }

    fn confirm(&mut self, ctx: &Context, title: &str, effect: &str, verb: &str) -> Option<()> {
        ui::dialog(ctx, title, 440.0, |ui| {
            ui.label(effect);
            ui::footer(ui, |ui| {
                if ui::default_focus(ui::primary(ui, "Cancel")).clicked() {
                    *self = Self::Bots;
                }
                ui::button(ui, verb).clicked().then_some(())
            })
        })
    }
}

fn list_bots(ui: &mut Ui, game: &GameHandle, scene: &Scene) {
    let spacing = ui.spacing_mut();
    (spacing.item_spacing.y, spacing.interact_size.y) = (3.0, ui::pressable(members::LINE));
    spacing.button_padding = [9.0, 3.0].into();
    ScrollArea::vertical().id_salt("bots").auto_shrink(false).show(ui, |ui| {
        if !scene.players.iter().any(|player| player.is_bot) {
            ui.label(muted("No bots"));
        }
        for bot in scene.players.iter().filter(|player| player.is_bot) {
            let remark = match game.world(|world| world.skill_of(bot.seat)).flatten() {
                Some(skill) => skill.to_string(),
                None if bot.is_here => "yours".to_owned(),
                None => "a guest's".to_owned(),
            };
            if ui
                .push_id(bot.seat, |ui| members::row(ui, &bot.name, &remark, Some("Dismiss")))
                .inner
            {
                game.session_mut(|session| session.request(HostAction::DismissBot(bot.seat))).ok();
            }
        }
    });
}

/// A row that adds a bot of the chosen `skill`. The lobby has it too.
pub(super) fn add_bot_row(ui: &mut Ui, (game, scene): (&GameHandle, &Scene), skill: &mut Skill) {
    ui.horizontal(|ui| {
        if ui::is_narrow(ui.ctx()) {
            ui.spacing_mut().button_padding.x = 9.0;
        }
        let has_room = scene.players.len() < SeatId::COUNT;
        let are_allowed =
            game.world(|world| world.options().clone()).is_some_and(|options| options.bots_allowed);
        let add = ui.add_enabled(has_room && are_allowed, Button::new("Add a bot"));
        let why_not = if has_room { "The host allows no bots" } else { "The game is full" };
        if add.on_disabled_hover_text(why_not).clicked() {
            game.session_mut(|session| session.request(HostAction::AddBot(*skill))).ok();
        }
        ui.add_enabled_ui(are_allowed, |ui| ui::skill_choice(ui, skill));
    });
}
