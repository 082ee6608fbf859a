//! The stick for the left thumb, and the buttons for the right.

use crate::controls::Action;
use crate::hud::style::HudStyle;
use crate::hud::surface::{Align, Area, Surface};
use crate::hud::theme;
use crate::touch::stick;

/// The side of the square that holds the buttons. A touch between them does nothing.
pub const TRIGGERS_SIDE: f32 = 164.0;
/// Each button's action, label, centre and radius.
pub const BUTTONS: [(Action, &str, (f32, f32), f32); 4] = [
    (Action::Fire, "Fire", (112.0, 112.0), 44.0),
    (Action::DropMine, "Mine", (28.0, 134.0), 26.0),
    (Action::SightIn, "Near", (62.0, 46.0), 23.0),
    (Action::SightOut, "Far", (120.0, 28.0), 23.0),
];
/// A button takes a touch that misses it by this much.
const MISS: f32 = 5.0;
const KNOB_RADIUS: f32 = 22.0;

pub fn paint_triggers(hud: HudStyle, held: [bool; 4]) -> Surface {
    let mut surface = Surface::new(hud, TRIGGERS_SIDE, TRIGGERS_SIDE);
    for ((action, label, (x, y), radius), is_held) in BUTTONS.into_iter().zip(held) {
        let (rim, style) = match action {
            Action::Fire => (theme::GOLD, theme::FIGURE),
            Action::DropMine => (theme::MINES, theme::NAME),
            _ => (theme::MUTED, theme::NAME),
        };
        let (face, ink) = if is_held { (rim, theme::DARK) } else { (theme::TAG, theme::TEXT) };
        surface.fill(Area::around((x, y), radius), radius, face);
        surface.stroke(Area::around((x, y), radius), radius, 2.0, rim);
        surface.text(label, (x, y + style.size / 3.0), Align::Centre, style.coloured(ink));
        surface.clickable(Area::around((x, y), radius + MISS), action);
    }
    surface
}

/// The inner ring is where turning on the spot gives way to driving.
pub fn paint_stick(hud: HudStyle, is_at_rest: bool) -> Surface {
    let (outer, inner) = (stick::OUTER_RADIUS as f32, stick::DRIVE_RADIUS as f32);
    let (mut surface, centre) = (Surface::new(hud, 2.0 * outer, 2.0 * outer), (outer, outer));
    surface.fill(Area::around(centre, outer), outer, theme::SHADE);
    surface.stroke(Area::around(centre, outer), outer, 2.0, theme::MUTED);
    surface.stroke(Area::around(centre, inner), inner, 1.0, theme::MUTED);
    if is_at_rest {
        surface.fill(Area::around(centre, KNOB_RADIUS), KNOB_RADIUS, theme::TAG);
        surface.stroke(Area::around(centre, KNOB_RADIUS), KNOB_RADIUS, 2.0, theme::TEXT);
        surface.text("Drive", (outer, 18.0), Align::Centre, theme::NAME);
        surface.text("Turn", (outer, 42.0), Align::Centre, theme::NAME);
    }
    surface
}

pub fn paint_knob(hud: HudStyle, is_driving: bool) -> Surface {
    let mut surface = Surface::new(hud, 2.0 * KNOB_RADIUS, 2.0 * KNOB_RADIUS);
    let knob = Area::around((KNOB_RADIUS, KNOB_RADIUS), KNOB_RADIUS);
    surface.fill(knob, KNOB_RADIUS, if is_driving { theme::GOLD } else { theme::TEXT });
    surface.stroke(knob, KNOB_RADIUS, 2.0, theme::DARK);
    surface
}
