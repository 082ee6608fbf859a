//! The bar from which a ping is chosen, and the marks that pings leave.

use bolo_core::input::PingKind;
use bolo_core::units::Ticks;
use bolo_text::InWords;

use super::map::outlined;
use crate::controls::Action;
use crate::hud::style::HudStyle;
use crate::hud::surface::{Align, Area, Surface};
use crate::hud::theme::{self, FINGER, HudColour};

pub const MARKER_DURATION: Ticks = Ticks::seconds(8.0);
const BUTTON_WIDTH: f32 = 66.0;
const GAP: f32 = 3.0;

pub fn colour(kind: PingKind) -> HudColour {
    match kind {
        PingKind::Look => theme::TEXT,
        PingKind::Attack => theme::MINES,
        PingKind::Defend => theme::ARMOUR,
        PingKind::Help => theme::GOLD,
        PingKind::OnMyWay => theme::WOOD,
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PingBar {
    pub chosen: PingKind,
    /// How to work it with the device in hand.
    pub advice: String,
    /// The key that sends each kind. Empty with no keyboard.
    pub keys: [String; 5],
}

impl PingBar {
    pub fn paint(&self, hud: HudStyle) -> Surface {
        let width = 5.0 * (BUTTON_WIDTH + GAP) + GAP;
        let mut surface = Surface::panel(hud, width, FINGER + 36.0);
        let advice = hud.fit(&self.advice, theme::SMALL, width - 84.0);
        surface.text("PING", (10.0, 20.0), Align::Left, theme::HEADING);
        surface.text(&advice, (48.0, 20.0), Align::Left, theme::SMALL);
        surface.key_cap(Area::around((width - 16.0, 16.0), 10.0), "×", false);
        surface.clickable(Area::around((width - 20.0, 16.0), 20.0), Action::Escape);
        for ((kind, key), place) in PingKind::ALL.into_iter().zip(&self.keys).zip(0u8..) {
            let x = GAP + (BUTTON_WIDTH + GAP) * f32::from(place);
            let area = Area { x, y: 32.0, width: BUTTON_WIDTH, height: FINGER };
            surface.button(area, "", false, Action::SendPing(kind));
            if kind == self.chosen {
                surface.stroke(area, 4.0, 2.0, theme::GOLD);
            }
            let (middle, style) = (x + BUTTON_WIDTH / 2.0, theme::NAME.coloured(colour(kind)));
            let baseline = if key.is_empty() { 56.0 } else { 50.0 };
            surface.text(&kind.in_words(), (middle, baseline), Align::Centre, style);
            surface.text(
                &hud.fit(key, theme::SMALL, BUTTON_WIDTH),
                (middle, 65.0),
                Align::Centre,
                theme::SMALL,
            );
        }
        surface
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PingMarker {
    /// The radius is in HUD units.
    Ring { kind: PingKind, radius: u8 },
    /// Points at a ping that is off the screen. The heading is in bradians.
    Arrow { kind: PingKind, heading: u8 },
}

impl PingMarker {
    pub fn paint(self, hud: HudStyle) -> Surface {
        let reach = match self {
            Self::Ring { radius, .. } => f32::from(radius),
            Self::Arrow { .. } => 20.0,
        };
        let mut surface = Surface::new(hud, 2.0 * reach, 2.0 * reach);
        match self {
            Self::Ring { kind, .. } => paint_ring(&mut surface, (reach, reach), reach, kind),
            Self::Arrow { kind, heading } => {
                let arrow = [(0.0, 1.1), (100.0, 1.0), (128.0, 0.4), (156.0, 1.0)];
                let turned = arrow.map(|(turn, reach)| (turn + f64::from(heading), reach));
                outlined(&mut surface, (reach, reach), &turned, 2.4, colour(kind));
            }
        }
        surface
    }
}

pub fn paint_ring(surface: &mut Surface, centre: (f32, f32), radius: f32, kind: PingKind) {
    let width = (radius / 6.0).clamp(2.0, 3.0);
    surface.stroke(Area::around(centre, radius), 99.0, width + 2.0, theme::DARK);
    surface.stroke(Area::around(centre, radius - 1.0), 99.0, width, colour(kind));
}
