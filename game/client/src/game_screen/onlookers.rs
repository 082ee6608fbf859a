//! The spectator and monitor switches above a member list, for the lobby and the menu.

use bolo_core::role::Role;
use bolo_core::scene::Scene;
use bolo_core::session::{HostAction, Member, Session};
use bolo_runtime::GameHandle;
use egui::{RichText, Ui};

use super::{UiAction, members, pane};
use crate::menus::admission;
use crate::theme;

const LINE: f32 = 20.0;

/// Fills the room that is left with the host's switches, the members that are `listed`, and any
/// warning of a monitor.
pub(super) fn show(
    ui: &mut Ui,
    (game, scene): (&GameHandle, &Scene),
    listed: impl Fn(&Member) -> bool,
) -> Option<UiAction> {
    let mut options = game.world(|world| world.options().clone())?;
    if game.session(Session::is_host) && admission::switches(ui, &mut options) {
        game.session_mut(|session| {
            session.request(HostAction::Admit {
                spectators: options.spectators,
                monitors: options.monitors,
            })
        })
        .ok();
    }
    let has_monitor = scene.onlookers.iter().any(|it| it.role == Role::Monitor);
    let warning = match (has_monitor, options.monitors) {
        (true, _) => Some("A monitor is here. It sees every mine."),
        (false, true) => Some("A monitor may join. It would see every mine."),
        (false, false) => None,
    };
    let below = warning.map_or(0.0, |_| LINE + ui.spacing().item_spacing.y);
    let nobody = if options.spectators { "Nobody" } else { "Spectators are off" };
    let mut action = None;
    pane(ui, [ui.available_width(), ui.available_height() - below], |ui| {
        action = members::list(ui, (game, scene), listed, nobody);
    });
    if let Some(warning) = warning {
        let colour = if has_monitor { theme::GOLD } else { theme::MUTED };
        ui.label(RichText::new(warning).size(15.0).color(colour));
    }
    action
}
