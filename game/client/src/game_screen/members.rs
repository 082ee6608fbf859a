//! The list of a game's members and bans, and whether it is locked.

use bolo_core::role::Role;
use bolo_core::scene::Scene;
use bolo_core::session::{HostAction, Member, MemberList, Session};
use bolo_runtime::GameHandle;
use egui::{Align, Label, Layout, RichText, ScrollArea, Ui};

use super::{UiAction, muted, well};
use crate::fonts;
use crate::theme;
use crate::ui::{self, padlock};

pub(super) const KICK_LABEL: &str = "Kick or ban";
pub(super) const LINE: f32 = 26.0;

/// Fills the room that is left with the members that are `listed`, or else says `nobody`. The host
/// also sees the bans.
pub(super) fn list(
    ui: &mut Ui,
    (game, scene): (&GameHandle, &Scene),
    listed: impl Fn(&Member) -> bool,
    nobody: &str,
) -> Option<UiAction> {
    let (MemberList { members, bans, .. }, is_host) =
        (game.session(Session::members), game.session(Session::is_host));
    let mut action = None;
    well(ui, ui.available_height(), |ui| {
        let spacing = ui.spacing_mut();
        (spacing.item_spacing.y, spacing.interact_size.y) = (3.0, ui::pressable(LINE));
        spacing.button_padding = [9.0, 3.0].into();
        let scroll = ScrollArea::vertical().id_salt("company").auto_shrink(false);
        scroll.min_scrolled_height(0.0).show(ui, |ui| {
            if !members.iter().any(&listed) {
                ui.label(muted(nobody));
            }
            for member in members.iter().filter(|it| listed(it)) {
                let button = (is_host && !member.is_here).then_some(KICK_LABEL);
                let remarks = remarks(member, scene);
                let row = |ui: &mut Ui| row(ui, member.name.as_str(), &remarks, button);
                if ui.push_id(member.id, row).inner {
                    action = Some(UiAction::AskToKick(member.id));
                }
            }
            for ban in bans.iter().filter(|_| is_host) {
                let row = |ui: &mut Ui| row(ui, ban.name.as_str(), "banned", Some("Lift"));
                if ui.push_id(("ban", ban.id), row).inner {
                    // This fails only if the ban or the host role has just gone, which the list
                    // shows.
                    game.session_mut(|session| session.request(HostAction::Unban(ban.id))).ok();
                }
            }
        });
    });
    action
}

/// Returns whether its button was pressed.
pub(super) fn row(ui: &mut Ui, name: &str, remarks: &str, button: Option<&str>) -> bool {
    let size = [ui.available_width() - 4.0, ui::pressable(LINE)].into();
    let contents = |ui: &mut Ui| {
        let is_pressed = button.is_some_and(|label| small_button(ui, label));
        ui.label(muted(remarks).small());
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(Label::new(RichText::new(fonts::visual_order(name)).size(16.0)).truncate());
        });
        is_pressed
    };
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), contents).inner
}

/// A button for a row of a scrolling list. Returns whether it was pressed.
pub(super) fn small_button(ui: &mut Ui, label: &str) -> bool {
    let button = ui.button(RichText::new(label).font(theme::bold(14.0)));
    if button.gained_focus() {
        button.scroll_to_me(None);
    }
    button.clicked()
}

fn remarks(member: &Member, scene: &Scene) -> String {
    let is_warned = scene.players.iter().any(|it| it.is_warned && member.seats.contains(it.seat));
    let bots = bots(member.bots);
    let all = [
        (member.is_here, "you"),
        (member.is_host, "host"),
        (member.role == Role::Spectator, "spectator"),
        (member.role == Role::Monitor, "monitor"),
        (member.bots > 0, &bots),
        (member.is_away, "away"),
        (is_warned, "warned"),
    ];
    let applicable = all.into_iter().filter_map(|(is_so, remark)| is_so.then_some(remark));
    applicable.collect::<Vec<_>>().join(", ")
}

pub(super) fn bots(count: usize) -> String {
    format!("{count} {}", if count == 1 { "bot" } else { "bots" })
}

/// Shows in the title row whether the game is locked, which the host can change, and who may join.
pub(super) fn access_status(ui: &mut Ui, game: &GameHandle, scene: &Scene) {
    const LOCKED: &str = "Nobody new gets in. Whoever is cut off can still come back.";
    ui::beside_title(ui, |ui| {
        let mut is_locked = scene.is_locked;
        if game.session(Session::is_host) {
            if ui::toggle(ui, &mut is_locked, "Locked").on_hover_text(LOCKED).changed() {
                game.session_mut(|session| session.request(HostAction::Lock(is_locked))).ok();
            }
        } else if is_locked {
            ui.colored_label(theme::GOLD, "Locked by the host").on_hover_text(LOCKED);
        }
        if game.has_password() {
            ui.add_space(16.0);
            ui.label(muted("Needs a password"));
            padlock::show(ui, theme::GOLD);
        } else if game.is_public() {
            ui.add_space(16.0);
            ui.colored_label(theme::GOLD, "Public")
                .on_hover_text("Anyone on the internet can join.");
        } else if game.address().is_some() {
            ui.add_space(16.0);
            ui.label(muted("Local networks, VPN and invites only"));
        }
    });
}
