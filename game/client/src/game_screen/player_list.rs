//! The lobby's list of players by team, with the means to change it.

use bolo_core::allegiance::Allegiance;
use bolo_core::bot::Skill;
use bolo_core::ids::{SeatId, TeamId};
use bolo_core::input::Command;
use bolo_core::role::Role;
use bolo_core::scene::Player;
use bolo_core::session::{HostAction, Member, Session};
use bolo_text::InWords;
use egui::{Align, ComboBox, Label, Layout, RichText, ScrollArea, Ui};

use super::sides::SideBadge;
use super::{RoundContext, UiAction, host_panel, members, muted, well};
use crate::fonts;
use crate::theme;
use crate::ui;

/// The most teams offered. With more, some team of a full game would be one player.
const TEAMS_OFFERED: usize = SeatId::COUNT / 2;
const ROW_HEIGHT: f32 = 26.0;

/// `skill` is that of the next bot to be added.
pub(super) fn show(ui: &mut Ui, context: RoundContext, skill: &mut Skill) -> Option<UiAction> {
    let RoundContext { game, scene, .. } = context;
    let mut action = None;
    let kickable = if game.session(Session::is_host) {
        game.session(Session::members).members
    } else {
        Vec::new()
    };
    ui::heading(ui, &format!("Players: {} of {}", scene.players.len(), SeatId::COUNT));
    ui.spacing_mut().button_padding = [9.0, 3.0].into();
    ui.spacing_mut().interact_size.y = ui::pressable(32.0);
    let is_player = game.session(Session::role) == Role::Player;
    let rows_below =
        f32::from(u8::from(is_player) + u8::from(game.session(Session::is_lobby_leader)));
    well(
        ui,
        ui.available_height() - rows_below * (ui::pressable(32.0) + ui.spacing().item_spacing.y),
        |ui| {
            ui.spacing_mut().interact_size.y = ui::pressable(ROW_HEIGHT);
            ui.spacing_mut().item_spacing.y = 4.0;
            let mut players: Vec<_> = scene.players.iter().collect();
            players.sort_by_key(|player| (player.team.is_none(), player.team));
            ScrollArea::vertical().id_salt("roster").auto_shrink(false).show(ui, |ui| {
                for team in players.chunk_by(|one, next| one.team == next.team) {
                    let badge =
                        team[0].team.map(|it| SideBadge::new(it.colour(), context.settings));
                    let name = RichText::new(team_name(team[0].team)).font(theme::bold(15.0));
                    ui.label(name.color(badge.map_or(theme::MUTED, |it| it.colour)));
                    for player in team {
                        let is_theirs =
                            |it: &&Member| !it.is_here && it.seats.contains(player.seat);
                        // A kick removes a whole station, so a bot's row offers it only if that has no
                        // person.
                        let is_alone = |it: &&Member| it.bots == it.seats.iter().count();
                        let member = kickable.iter().find(is_theirs);
                        let member = member.filter(|it| !player.is_bot || is_alone(it));
                        action = action.or(row(ui, player, member, context));
                    }
                    ui.add_space(6.0);
                }
            });
        },
    );
    if is_player {
        edit_buttons(ui, context, skill);
    }
    action
}

fn edit_buttons(ui: &mut Ui, RoundContext { game, scene, .. }: RoundContext, skill: &mut Skill) {
    host_panel::add_bot_row(ui, (game, scene), skill);
    if game.session(Session::is_lobby_leader) {
        ui.horizontal(|ui| {
            ui.label(muted(if ui::is_narrow(ui.ctx()) { "Teams" } else { "Split into teams" }));
            for (teams, label) in [(0, "None"), (2, "2"), (3, "3"), (4, "4")] {
                if ui
                    .add(egui::Button::new(label).min_size([ui::pressable(0.0), 0.0].into()))
                    .clicked()
                {
                    deal(&scene.players, teams).for_each(|command| game.command(command));
                }
            }
        });
    }
}

/// One player's row. `member` is given if the viewer may kick them.
fn row(
    ui: &mut Ui,
    player: &Player,
    member: Option<&Member>,
    RoundContext { game, settings, .. }: RoundContext,
) -> Option<UiAction> {
    let (mut action, is_narrow) = (None, ui::is_narrow(ui.ctx()));
    ui.horizontal(|ui| {
        SideBadge::new(player.colour, settings).show(ui);
        ui.scope(|ui| {
            ui.set_max_width(if is_narrow { 80.0 } else { 150.0 });
            ui.add(Label::new(fonts::visual_order(&player.name)).truncate());
        });
        let bot = game
            .world(|world| world.skill_of(player.seat))
            .flatten()
            .map(|skill| format!("{skill} bot"));
        // A phone has no room for this as well as the host's buttons.
        if !is_narrow
            || member.is_none() && !game.session(|session| session.may_dismiss(player.seat))
        {
            ui.label(muted(bot.as_deref().unwrap_or(role(player))).small());
        }
        if player.is_ready {
            ui.label(RichText::new("ready").font(theme::bold(13.0)).color(theme::GOLD));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add_space(if is_narrow { 0.0 } else { 8.0 });
            if player.is_here || game.session(Session::is_lobby_leader) {
                let teams = ComboBox::from_id_salt(player.seat).width(96.0).height(400.0);
                teams.selected_text(team_name(player.team)).show_ui(ui, |ui| {
                    let offered = TeamId::all().take(TEAMS_OFFERED).map(Some);
                    for team in std::iter::once(None).chain(offered) {
                        if ui.selectable_label(team == player.team, team_name(team)).clicked() {
                            game.command(Command::SetTeam(player.seat, team));
                            // egui closes it only for the mouse.
                            ui.memory_mut(|memory| memory.close_popup());
                        }
                    }
                });
            }
            if game.session(|session| session.may_dismiss(player.seat))
                && member.is_none()
                && ui.button("Dismiss").clicked()
            {
                game.session_mut(|session| session.request(HostAction::DismissBot(player.seat)))
                    .ok();
            }
            if let Some(member) = member
                && members::small_button(ui, if is_narrow { "Kick" } else { members::KICK_LABEL })
            {
                action = Some(UiAction::AskToKick(member.id));
            }
        });
    });
    action
}

fn team_name(team: Option<TeamId>) -> String {
    team.map_or("No team".to_owned(), |it| it.colour().in_words())
}

fn role(player: &Player) -> &'static str {
    match (player.allegiance == Allegiance::Own, player.is_at_lobby_leader) {
        _ if !player.connected => "away",
        _ if player.is_bot => "bot",
        (true, true) => "you, host",
        (true, false) => "you",
        (false, true) => "host",
        (false, false) => "",
    }
}

/// People are dealt first, so that the bots even out the numbers. With no teams, all stand alone.
fn deal(players: &[Player], teams: usize) -> impl Iterator<Item = Command> {
    let mut players: Vec<_> = players.iter().collect();
    players.sort_by_key(|player| player.is_bot);
    let mut turns = TeamId::all().take(teams).cycle();
    players.into_iter().map(move |player| Command::SetTeam(player.seat, turns.next()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dealing_spreads_the_people_and_fills_up_with_bots() {
        let seated = SeatId::all().zip([false, true, false, true]).map(|(seat, is_bot)| Player {
            seat,
            is_bot,
            ..Player::default()
        });
        let players: Vec<_> = seated.collect();
        let to = |seat: usize, team| Command::SetTeam(players[seat].seat, TeamId::new(team));
        assert_eq!(deal(&players, 2).collect::<Vec<_>>(), [to(0, 0), to(2, 1), to(1, 0), to(3, 1)]);
        assert_eq!(
            deal(&players, 0).filter(|it| matches!(it, Command::SetTeam(_, None))).count(),
            4
        );
    }
}
