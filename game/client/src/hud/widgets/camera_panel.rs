//! What a spectator's camera is on, and the buttons that change it.

use bolo_core::ids::{PillboxId, SeatId};
use bolo_core::scene::Scene;
use bolo_view::{SideStyle, SideStyles};

use super::Widget;
use super::gauges::{Gauge, Gauges};
use super::spectator_scores::emblem;
use super::touch::TouchWidget;
use crate::camera::{self, CameraTarget};
use crate::controls::{Action, Panel};
use crate::hud::style::HudStyle;
use crate::hud::surface::{Align, Area, Surface};
use crate::hud::theme::{self, COLUMN_WIDTH, PADDING};

/// Whether a spectator watches a running game or a recording.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SpectateMode {
    Live,
    Replay,
}

/// The name and state of what the camera follows.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct TargetInfo {
    pub title: String,
    side_style: Option<SideStyle>,
    /// A line on the target's state, such as why it cannot be seen.
    pub remark: Option<String>,
    gauges: Vec<Gauge>,
}

impl TargetInfo {
    pub fn of(scene: &Scene, target: CameraTarget, seat: Option<SeatId>) -> Self {
        let plain = |title: &str, remark: &str| Self {
            title: title.to_owned(),
            remark: Some(remark.to_owned()),
            ..Self::default()
        };
        let how = match crate::touch::is_in_use() {
            true => "Tap a tank to follow it",
            false => "Click a tank to follow it",
        };
        let found = match target {
            CameraTarget::Pillbox(id) => Self::of_pillbox(scene, id),
            CameraTarget::Free => Some(plain("Free camera", how)),
            CameraTarget::WholeMap => Some(plain("The whole island", how)),
            _ => seat.and_then(|seat| Self::of_tank(scene, seat)),
        };
        found.unwrap_or_else(|| plain("The whole island", "No tank is in sight"))
    }

    /// The title, the remark and the gauges, to stack on a touch screen.
    pub fn touch_widgets(self) -> impl Iterator<Item = Widget> {
        let side = self.side_style.map_or(theme::TEXT, theme::HudColour::SideStyle);
        let remark = self.remark.map(|remark| Widget::Label(remark, theme::MUTED));
        let gauges = Some(self.gauges).filter(|gauges| !gauges.is_empty());
        let gauges = gauges.map(|gauges| TouchWidget::Gauges(Gauges::untitled(gauges)).into());
        [Some(Widget::Label(self.title, side)), remark, gauges].into_iter().flatten()
    }

    fn of_tank(scene: &Scene, seat: SeatId) -> Option<Self> {
        let player = scene.player(seat)?;
        let tank = camera::tank(scene, seat);
        let remark = match tank {
            Some(_) => None,
            None if !player.connected => Some("Has lost the connection"),
            None if player.alive => Some("Hidden in the forest"),
            None if player.deaths > 0 => Some("Destroyed. Back shortly"),
            None => Some("Not yet on the field"),
        };
        let gauges = tank.and_then(|tank| tank.fitness).map(|it| {
            let shells = Gauge::new("Shells", it.shells, scene.rules.tank.capacity, theme::SHELLS);
            // As on the player's own gauge, an empty one means one hit left.
            vec![armour(it.armour.saturating_sub(1), scene.rules.tank.armour - 1), shells]
        });
        Some(Self {
            title: player.name.to_string(),
            side_style: SideStyles::of(scene).of_owner(seat),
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
            side_style: SideStyles::of(scene).of_owner(pillbox.owner),
            remark: Some(remark),
            gauges: Vec::from_iter(
                pillbox.square.map(|_| armour(pillbox.armour, scene.rules.pillbox.armour)),
            ),
        })
    }
}

fn armour(level: u8, full: u8) -> Gauge {
    Gauge::new("Armour", level, full, theme::ARMOUR)
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CameraPanel {
    mode: SpectateMode,
    info: TargetInfo,
    /// Each button's label and action, and whether it is highlighted.
    buttons: [(&'static str, Action, bool); 8],
}

impl CameraPanel {
    pub fn new(
        mode: SpectateMode,
        target: CameraTarget,
        info: TargetInfo,
        panel: Option<Panel>,
    ) -> Self {
        let buttons = [
            ("Auto", Action::TankView, target == CameraTarget::Auto),
            ("Tank", Action::NextTool, matches!(target, CameraTarget::Tank(_))),
            ("Pill", Action::NextPillbox, matches!(target, CameraTarget::Pillbox(_))),
            ("Map", Action::TogglePanel(Panel::Map), target == CameraTarget::WholeMap),
            ("Score", Action::TogglePanel(Panel::Scores), false),
            ("Chat", Action::TogglePanel(Panel::Messages), panel == Some(Panel::Messages)),
            ("Keys", Action::TogglePanel(Panel::Keys), panel == Some(Panel::Keys)),
            (if panel.is_some() { "Close" } else { "Menu" }, Action::Escape, false),
        ];
        Self { mode, info, buttons }
    }

    pub fn paint(&self, hud: HudStyle) -> Surface {
        let mut surface = Surface::panel(hud, COLUMN_WIDTH, 164.0);
        let (heading, lamp) = match self.mode {
            SpectateMode::Live => ("LIVE", theme::LIVE),
            SpectateMode::Replay => ("REPLAY", theme::GOLD),
        };
        surface.fill(Area::around((PADDING + 4.0, 18.0), 4.0), 4.0, lamp);
        surface.text(heading, (PADDING + 14.0, 22.0), Align::Left, theme::HEADING);

        let TargetInfo { title, side_style, remark, gauges } = &self.info;
        let mut x = PADDING;
        if let Some(side_style) = *side_style {
            emblem(&mut surface, (x + 6.0, 40.0), 6.0, side_style, theme::MUTED);
            x += 20.0;
        }
        let title = hud.fit(title, theme::ALERT, COLUMN_WIDTH - PADDING - x);
        surface.text(&title, (x, 46.0), Align::Left, theme::ALERT);
        let mut top = 54.0;
        if let Some(remark) = remark {
            let style = theme::BODY.coloured(theme::MUTED);
            let remark = hud.fit(remark, style, COLUMN_WIDTH - PADDING - 6.0);
            surface.text(&remark, (PADDING, top + 14.0), Align::Left, style);
            top += 21.0;
        }
        for gauge in gauges {
            gauge.paint(&mut surface, top);
            top += 21.0;
        }
        for (place, (label, action, is_lit)) in (0_u8..).zip(self.buttons) {
            let (x, y) = (7.0 + 46.0 * f32::from(place % 4), 105.0 + 28.0 * f32::from(place / 4));
            surface.button(Area { x, y, width: 44.0, height: 24.0 }, label, is_lit, action);
        }
        surface
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::camera::test_scenes::{field, seat};

    #[test]
    fn it_says_why_the_followed_tank_cannot_be_seen() {
        let mut scene = field(&[30]);
        let remark =
            |scene: &Scene| TargetInfo::of(scene, CameraTarget::Auto, Some(seat(0))).remark;
        assert_eq!(remark(&scene), None);
        scene.tanks.clear();
        assert_eq!(remark(&scene).unwrap(), "Hidden in the forest");
        (scene.players[0].alive, scene.players[0].deaths) = (false, 1);
        assert_eq!(remark(&scene).unwrap(), "Destroyed. Back shortly");
        scene.players[0].connected = false;
        assert_eq!(remark(&scene).unwrap(), "Has lost the connection");
    }
}
