//! The alliance panel: scores, sides, alliance requests, and a message's recipients.

use std::sync::Arc;

use bolo_core::allegiance::Allegiance;
use bolo_core::ids::{SeatId, SeatSet, SideColour};
use bolo_core::scene::{Player, Scene};
use bolo_text::InWords;

use super::status::badge;
use super::touch::TouchButton;
use super::touch::list::ListRow;
use crate::controls::{Action, Panel};
use crate::hud::style::HudStyle;
use crate::hud::surface::{Align, Area, Surface};
use crate::hud::theme::{self, HudColour, PADDING};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AlliancePanel {
    rows: Vec<AllianceRow>,
    is_for_host: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct AllianceRow {
    seat: SeatId,
    name: Arc<str>,
    allegiance: Allegiance,
    colour: HudColour,
    side: SideColour,
    remark: Option<(&'static str, HudColour)>,
    kills: u32,
    deaths: u32,
    is_chosen: bool,
    button: Option<(&'static str, Action)>,
}

impl AlliancePanel {
    const WIDTH: f32 = 528.0;
    const HEAD: f32 = 34.0;
    const ROW: f32 = 27.0;

    pub fn of(scene: &Scene, chosen: SeatSet, is_for_host: bool) -> Self {
        let me = scene.players.iter().find(|player| player.allegiance == Allegiance::Own);
        let is_allied = me.is_some_and(|me| has_allies(scene, me));
        let is_bound = scene.has_fixed_teams && me.is_some_and(|me| me.team.is_some());
        let asked = me.and_then(|me| me.asks);

        let mut players: Vec<_> = scene.players.iter().collect();
        // The viewer stays on top, so that "Leave" never appears where "Accept" was just clicked.
        players.sort_by_key(|p| {
            (p.allegiance != Allegiance::Own, !p.allegiance.is_friendly(), p.side, p.seat)
        });
        let rows = players.into_iter().map(|player| AllianceRow {
            seat: player.seat,
            name: player.name.clone(),
            allegiance: player.allegiance,
            colour: theme::of_player(player),
            side: player.colour,
            remark: match player.allegiance {
                _ if !player.connected => Some(("away", theme::ENEMY)),
                _ if player.is_warned => Some(("warned", theme::ENEMY)),
                Allegiance::Own if is_for_host => Some(("you, host", theme::MUTED)),
                Allegiance::Own => Some(("you", theme::MUTED)),
                _ if player.is_bot => Some(("bot", theme::MUTED)),
                _ => player.is_at_lobby_leader.then_some(("host", theme::MUTED)),
            },
            kills: player.kills,
            deaths: player.deaths,
            is_chosen: chosen.contains(player.seat),
            button: match player.allegiance {
                Allegiance::Own => {
                    (is_allied && !is_bound).then_some(("Leave", Action::LeaveAlliance))
                }
                Allegiance::Ally => None,
                _ if player.asks.is_some() => Some(("Accept", Action::AcceptAlliance(player.seat))),
                _ if asked == Some(player.seat) => Some(("Cancel", Action::RequestAlliance(None))),
                _ => (!is_allied && !is_bound)
                    .then_some(("Request", Action::RequestAlliance(Some(player.seat)))),
            },
        });
        Self { rows: rows.collect(), is_for_host }
    }

    pub fn touch_rows(self) -> Vec<ListRow> {
        let rows = self.rows.into_iter().map(|row| {
            let to = TouchButton::new("To", Action::ToggleRecipient(row.seat)).lit(row.is_chosen);
            let alliance = row.button.map(|(label, action)| {
                TouchButton::new(label, action).lit(matches!(action, Action::AcceptAlliance(_)))
            });
            let buttons =
                alliance.into_iter().chain((row.allegiance != Allegiance::Own).then_some(to));
            let side = row.side.in_words();
            ListRow {
                side: row.colour,
                name: row.name,
                detail: row.remark.map(|(remark, _)| format!("{side} · {remark}")).unwrap_or(side),
                buttons: buttons.collect(),
            }
        });
        rows.collect()
    }

    pub fn paint(&self, hud: HudStyle) -> Surface {
        let foot = Self::HEAD + Self::ROW * self.rows.len() as f32 + 6.0;
        let mut surface = Surface::titled_panel(
            hud,
            Self::WIDTH,
            foot + 44.0,
            "ALLIANCES",
            Action::TogglePanel(Panel::Alliances),
        );
        for (title, x) in ["SIDE", "KILLS", "DEATHS", "TO", "ALLIANCE"].into_iter().zip(COLUMNS) {
            surface.text(title, (x, 23.0), Align::Centre, theme::HEADING);
        }
        for (index, row) in self.rows.iter().enumerate() {
            row.paint(hud, &mut surface, Self::HEAD + Self::ROW * index as f32);
        }
        let width = Self::WIDTH - 2.0 * PADDING;
        surface.fill(Area { x: PADDING, y: foot, width, height: 1.0 }, 0.0, theme::EDGE);
        let buttons = [
            ("Write a message", Action::Chat, PADDING, 130.0),
            ("Change your name", Action::Rename, PADDING + 138.0, 138.0),
        ];
        let powers = ("Kick, ban or lock", Action::OpenMenu, Self::WIDTH - PADDING - 130.0, 130.0);
        for (label, action, x, width) in
            buttons.into_iter().chain(self.is_for_host.then_some(powers))
        {
            surface.button(Area { x, y: foot + 10.0, width, height: 24.0 }, label, false, action);
        }
        surface
    }
}

fn has_allies(scene: &Scene, player: &Player) -> bool {
    scene.players.iter().any(|other| other.side == player.side && other.seat != player.seat)
}

/// The middle of each column after the names.
const COLUMNS: [f32; 5] = [238.0, 284.0, 342.0, 394.0, 458.0];

impl AllianceRow {
    fn paint(&self, hud: HudStyle, surface: &mut Surface, top: f32) {
        let [side, kills, deaths, to, alliance] = COLUMNS;
        let (middle, baseline) = (top + 12.0, top + 17.0);
        badge(surface, (PADDING + 6.0, middle), 6.0, self.colour);
        let (remark, colour) = self.remark.unwrap_or(("", theme::MUTED));
        let name = hud.fit(&self.name, theme::STRONG, 170.0 - hud.width(remark, theme::NAME));
        surface.text(&name, (34.0, baseline), Align::Left, theme::STRONG);
        let after = 40.0 + hud.width(&name, theme::STRONG);
        surface.text(remark, (after, baseline), Align::Left, theme::NAME.coloured(colour));
        let figures = [
            (self.side.in_words(), side),
            (self.kills.to_string(), kills),
            (self.deaths.to_string(), deaths),
        ];
        for (text, x) in figures {
            surface.text(&text, (x, baseline), Align::Centre, theme::BODY);
        }
        if self.allegiance != Allegiance::Own {
            surface.stroke(Area::around((to, middle), 8.0), 3.0, 1.0, theme::MUTED);
            surface.clickable(Area::around((to, middle), 12.0), Action::ToggleRecipient(self.seat));
        }
        if self.is_chosen {
            surface.fill(Area::around((to, middle), 5.0), 2.0, theme::GOLD);
        }
        if let Some((label, action)) = self.button {
            let area = Area { x: alliance - 38.0, y: top, width: 76.0, height: 24.0 };
            surface.button(area, label, matches!(action, Action::AcceptAlliance(_)), action);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The buttons beside the viewer and two others, each given as (allegiance, side, asks).
    fn buttons(players: [(Allegiance, u8, Option<u8>); 3]) -> Vec<&'static str> {
        let mut scene = Scene::default();
        for (seat, (allegiance, side, asks)) in SeatId::all().zip(players) {
            let mut player = Player::default();
            (player.seat, player.allegiance) = (seat, allegiance);
            (player.side, player.asks) = (SeatId::new(side).unwrap(), asks.and_then(SeatId::new));
            scene.players.push(player);
        }
        let AlliancePanel { rows, .. } = AlliancePanel::of(&scene, SeatSet::default(), false);
        rows.iter().map(|row| row.button.map_or("", |(label, _)| label)).collect()
    }

    #[test]
    fn only_what_the_rules_allow_is_offered() {
        use Allegiance::{Ally, Enemy, Own};
        let asking = buttons([(Own, 0, Some(1)), (Enemy, 1, None), (Enemy, 2, None)]);
        assert_eq!(asking, ["", "Cancel", "Request"]);
        assert_eq!(buttons([(Own, 0, None), (Ally, 0, None), (Enemy, 2, None)]), ["Leave", "", ""]);
        let asked = buttons([(Own, 0, None), (Ally, 0, None), (Enemy, 2, Some(1))]);
        assert_eq!(asked, ["Leave", "", "Accept"]);
    }
}
