//! Places a mode's markers on the battlefield, for a player or a spectator.

use bolo_core::scene::{Marker, Scene};
use bolo_core::units::{Square, Wu};
use bolo_view::{Camera, Point, Rect};

use super::{Anchor, Layout};
use crate::hud::theme::HudColour;
use crate::hud::widgets::Widget;
use crate::hud::widgets::mode::{ModeMark, marker_colour};

/// In HUD units. With smaller squares than this, not every square of an edge has a dash.
const DASH_SPACING: f32 = 26.0;

impl<S> Layout<'_, S> {
    pub(super) fn mode_markers(&mut self, scene: &Scene, camera: &Camera) {
        for marker in scene.mode.iter().flat_map(|mode| &mode.markers) {
            let colour = marker_colour(scene, marker);
            self.outline(marker, camera, colour);
            let label = Widget::Label(marker.label.to_string(), colour);
            let (first, last) = marker.area.corners();
            let middle = camera.position_at(self.middle()).square();
            let nearest =
                Square::new(middle.x.clamp(first.x, last.x), middle.y.clamp(first.y, last.y));
            let at = match self.pointer_to(camera, nearest) {
                Some((at, heading)) => {
                    self.stack(
                        &mut Anchor { at, pivot: (0.5, 0.5) },
                        Widget::ModeMark(ModeMark::Arrow { heading, colour }),
                        0.9,
                    );
                    at - Point { x: 0, y: self.pixels(18.0) }
                }
                None => {
                    let top = Square::new(marker.area.middle().x, first.y);
                    let top = if self.pointer_to(camera, top).is_none() { top } else { nearest };
                    camera.on_screen(top.centre().shifted(0.0, -Wu::SQUARE.0 / 2.0))
                        - Point { x: 0, y: self.pixels(6.0) }
                }
            };
            self.stack(&mut Anchor { at, pivot: (0.5, 1.0) }, label, 0.9);
        }
    }

    fn outline(&mut self, marker: &Marker, camera: &Camera, colour: HudColour) {
        let ((first, last), half) = (marker.area.corners(), Wu::SQUARE.0 / 2.0);
        let screen = Rect { corner: Point::default(), size: self.viewport };
        let step = (self.pixels(DASH_SPACING) as usize)
            .div_ceil(camera.zoom().pixels_per_square().max(1).into())
            .max(1);
        let level = (first.x..=last.x).step_by(step).flat_map(|x| {
            [(first.y, -half), (last.y, half)]
                .map(|(y, out)| (Square::new(x, y).centre().shifted(0.0, out), false))
        });
        let upright = (first.y..=last.y).step_by(step).flat_map(|y| {
            [(first.x, -half), (last.x, half)]
                .map(|(x, out)| (Square::new(x, y).centre().shifted(out, 0.0), true))
        });
        for (position, is_upright) in level.chain(upright) {
            let at = camera.on_screen(position);
            if screen.contains(at) {
                self.stack(
                    &mut Anchor { at, pivot: (0.5, 0.5) },
                    Widget::ModeMark(ModeMark::Dash { is_upright, colour }),
                    0.9,
                );
            }
        }
    }
}
