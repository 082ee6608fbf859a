//! What an onlooker's camera is on, and the buttons that change it.

use bolo_core::ids::{PillboxId, SeatId};
use bolo_core::rules;
use bolo_core::scene::Scene;
use bolo_view::{Liveries, Livery};

use super::board::{Align, Area, Board, Easel};
use super::card::{COLUMN_WIDTH, PADDING};
use super::gauges::Gauge;
use super::layout::Viewing;
use super::standings::emblem;
use super::theme;
use crate::controls::{Action, Panel};
use crate::spectate::{self, Occasion, Subject};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Caption {
    pub title: String,
    livery: Option<Livery>,
    /// Said in place of the gauges.
    pub remark: Option<String>,
    gauges: Vec<Gauge>,
}

impl Caption {
    pub fn of(scene: &Scene, subject: Subject, seat: Option<SeatId>) -> Self {
        let plain = |title: &str, remark: &str| Self {
            title: title.to_owned(),
            remark: Some(remark.to_owned()),
            ..Self::default()
        };
        let found = match subject {
            Subject::Pillbox(id) => Self::of_pillbox(scene, id),
            Subject::Free => Some(plain("Free camera", "Click a tank to follow it")),
            Subject::Island => Some(plain("The whole island", "Click a tank to follow it")),
            _ => seat.and_then(|seat| Self::of_tank(scene, seat)),
        };
        found.unwrap_or_else(|| plain("The whole island", "No tank is in sight"))
    }

    fn of_tank(scene: &Scene, seat: SeatId) -> Option<Self> {
        let player = scene.players.iter().find(|player| player.seat == seat)?;
        let tank = spectate::tank(scene, seat);
        let remark = match tank {
            Some(_) => None,
            None if !player.connected => Some("Has lost the connection"),
            None if player.alive => Some("Hidden in the forest"),
            None if player.deaths > 0 => Some("Destroyed. Back shortly"),
            None => Some("Not yet on the field"),
        };
        let gauges = tank.and_then(|tank| tank.fitness).map(|it| {
            let shells = Gauge::new("Shells", it.shells, rules::tank::CAPACITY, theme::SHELLS);
            // As on the player's own gauge, an empty one means one hit left.
            vec![armour(it.armour.saturating_sub(1), rules::tank::ARMOUR - 1), shells]
        });
        Some(Self {
            title: player.name.to_string(),
            livery: Liveries::of(scene).worn_by(seat),
            remark: remark.map(str::to_owned),
            gauges: gauges.unwrap_or_default(),
        })
    }

    fn of_pillbox(scene: &Scene, id: PillboxId) -> Option<Self> {
        let pillbox = scene.pillboxes.iter().find(|pillbox| pillbox.id == id)?;
        let owner = scene.players.iter().find(|player| Some(player.seat) == pillbox.owner);
        let owner = owner.map_or("nobody", |player| &player.name);
        let remark = match (pillbox.square, pillbox.armour) {
            (None, _) => format!("Carried by {owner}"),
            (_, 0) => "Dead, for anyone to take".to_owned(),
            _ => format!("Held by {owner}"),
        };
        Some(Self {
            title: format!("Pillbox {}", id.index() + 1),
            livery: Liveries::of(scene).worn_by(pillbox.owner),
            remark: Some(remark),
            gauges: Vec::from_iter(
                pillbox.square.map(|_| armour(pillbox.armour, rules::pillbox::ARMOUR)),
            ),
        })
    }
}

fn armour(level: u8, full: u8) -> Gauge {
    Gauge::new("Armour", level, full, theme::ARMOUR)
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Viewfinder {
    occasion: Occasion,
    caption: Caption,
    /// Each with whether it is lit.
    buttons: [(&'static str, Action, bool); 8],
}

impl Viewfinder {
    pub fn of(viewing: &Viewing) -> Self {
        let Viewing { scene, occasion, subject, seat, panel, .. } = *viewing;
        let buttons = [
            ("Auto", Action::TankView, subject == Subject::Action),
            ("Tank", Action::NextTool, matches!(subject, Subject::Tank(_))),
            ("Pill", Action::NextPillbox, matches!(subject, Subject::Pillbox(_))),
            ("Map", Action::ToggleMap, subject == Subject::Island),
            ("Score", Action::ToggleScores, false),
            ("Chat", Action::ToggleMessages, panel == Some(Panel::Messages)),
            ("Keys", Action::ToggleHelp, panel == Some(Panel::Keys)),
            (if panel.is_some() { "Close" } else { "Menu" }, Action::Escape, false),
        ];
        Self { occasion, caption: Caption::of(scene, subject, seat), buttons }
    }

    pub fn paint(&self, easel: Easel) -> Board {
        let mut board = easel.panel(COLUMN_WIDTH, 164.0);
        let (heading, lamp) = match self.occasion {
            Occasion::Live => ("LIVE", theme::LIVE),
            Occasion::Replay => ("REPLAY", theme::GOLD),
        };
        board.fill(Area::around((PADDING + 4.0, 18.0), 4.0), 4.0, lamp);
        board.text(heading, (PADDING + 14.0, 22.0), Align::Left, theme::HEADING);

        let Caption { title, livery, remark, gauges } = &self.caption;
        let mut x = PADDING;
        if let Some(livery) = *livery {
            emblem(&mut board, (x + 6.0, 40.0), 6.0, livery, theme::MUTED);
            x += 20.0;
        }
        let title = easel.fit(title, theme::ALERT, COLUMN_WIDTH - PADDING - x);
        board.text(&title, (x, 46.0), Align::Left, theme::ALERT);
        let mut top = 54.0;
        if let Some(remark) = remark {
            let style = theme::BODY.coloured(theme::MUTED);
            let remark = easel.fit(remark, style, COLUMN_WIDTH - PADDING - 6.0);
            board.text(&remark, (PADDING, top + 14.0), Align::Left, style);
            top += 21.0;
        }
        for gauge in gauges {
            gauge.paint(&mut board, top);
            top += 21.0;
        }
        for (place, (label, action, is_lit)) in (0_u8..).zip(self.buttons) {
            let (x, y) = (7.0 + 46.0 * f32::from(place % 4), 105.0 + 28.0 * f32::from(place / 4));
            board.button(Area { x, y, width: 44.0, height: 24.0 }, label, is_lit, action);
        }
        board
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::spectate::staging::{field, seat};

    #[test]
    fn it_says_why_the_followed_tank_cannot_be_seen() {
        let mut scene = field(&[30]);
        let remark = |scene: &Scene| Caption::of(scene, Subject::Action, Some(seat(0))).remark;
        assert_eq!(remark(&scene), None);
        scene.tanks.clear();
        assert_eq!(remark(&scene).unwrap(), "Hidden in the forest");
        (scene.players[0].alive, scene.players[0].deaths) = (false, 1);
        assert_eq!(remark(&scene).unwrap(), "Destroyed. Back shortly");
        scene.players[0].connected = false;
        assert_eq!(remark(&scene).unwrap(), "Has lost the connection");
    }
}
