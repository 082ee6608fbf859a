//! What the keys, the pad and the mouse do to the camera and the panels.

use std::time::{Duration, Instant};

use bolo_core::scene::Phase;
use bolo_core::units::Wu;
use bolo_store::settings::Settings;
use bolo_view::{Point, Rect};
use macroquad::input::{MouseButton, is_mouse_button_down};

use super::camera::MIN_PICK_DISTANCE;
use super::{CameraTarget, SpectateMode, SpectatorKeys, SpectatorView};
use crate::controls::{Action, Compass, Panel};
use crate::events::InputEvent;
use crate::graphics;
use crate::hud::{self, ChatHistory, ClickTarget};
use crate::play::WHEEL_INTERVAL;

/// In HUD units a second.
const PAN_SPEED: f64 = 800.0;
/// A press that moves less than this many HUD units is a click.
const DRAG_THRESHOLD: f32 = 5.0;
/// Zoomed out, a click picks what is within this many HUD units.
const PICKING_RADIUS: f32 = 14.0;

/// What the left mouse button is doing while it is down.
#[derive(Clone, Copy)]
pub(super) enum MouseDrag {
    /// Pressed on the battlefield at this pixel: not yet a drag or a click.
    Press(Point),
    Drag(Point),
    /// Dragging on the minimap, whose terrain fills this rectangle.
    Minimap(Rect),
}

impl SpectatorView {
    pub(super) fn on_event(&mut self, event: InputEvent, settings: &mut Settings) {
        match event {
            InputEvent::Pointed(at) => self.on_pointer_move(at),
            InputEvent::Clicked(at) => self.on_click(at, settings),
            InputEvent::Wheel { up } if self.panel == Some(Panel::Messages) => {
                self.history.scroll(up, 1)
            }
            InputEvent::Wheel { up } if self.last_wheel.elapsed() > WHEEL_INTERVAL => {
                self.last_wheel = Instant::now();
                self.zoom(up, self.pointer);
            }
            InputEvent::FocusLost => self.release_input(),
            _ => {
                if let Some(action) = self.keys.on_event(event, &settings.bindings) {
                    self.on_action(action, settings);
                }
            }
        }
    }

    pub(super) fn release_input(&mut self) {
        (self.keys, self.pointer, self.drag) = (SpectatorKeys::default(), None, None);
    }

    pub(super) fn on_mouse_release(&mut self) {
        if !is_mouse_button_down(MouseButton::Left)
            && let Some(MouseDrag::Press(at)) = self.drag.take()
        {
            let radius = f64::from(PICKING_RADIUS * hud::scale(graphics::size()));
            let reach = MIN_PICK_DISTANCE.max(Wu(radius * self.wu_per_pixel()));
            self.camera.pick(&self.scene, self.view.position_at(at), reach);
        }
    }

    pub(super) fn pan(&mut self, settings: &Settings, elapsed: Duration) {
        let (east, south) = self.keys.pan_direction(&settings.bindings);
        if (east, south) != (0, 0) {
            let speed = PAN_SPEED * f64::from(hud::scale(graphics::size()));
            let stride = speed * elapsed.as_secs_f64();
            self.shift(stride * f64::from(east), stride * f64::from(south));
        }
    }

    fn on_action(&mut self, action: Action, settings: &mut Settings) {
        let (camera, scene) = (&mut self.camera, &self.scene);
        match action {
            Action::Follow(seat) => camera.set_target(CameraTarget::Tank(seat)),
            Action::DropMine | Action::SightOut | Action::NextTool => camera.next_tank(scene, true),
            Action::SightIn | Action::PreviousTool => camera.next_tank(scene, false),
            Action::NextPillbox => camera.next_pillbox(scene),
            Action::TankView => camera.set_target(CameraTarget::Auto),
            Action::ToggleMap if camera.target() == CameraTarget::WholeMap => {
                camera.set_target(self.before_whole_map);
            }
            Action::ToggleMap => self.show_whole_map(),
            Action::ZoomIn | Action::ZoomOut => self.zoom(action == Action::ZoomIn, None),
            Action::ToggleScores => self.shows_scores ^= true,
            Action::ToggleMinimap => settings.show_minimap ^= true,
            Action::ToggleNames => settings.show_names ^= true,
            Action::ToggleMessages => self.toggle(Panel::Messages),
            Action::ToggleRing if self.mode == SpectateMode::Live => self.toggle(Panel::Ring),
            Action::ToggleHelp => {
                self.hint_ends = Instant::now();
                self.toggle(Panel::Keys);
            }
            Action::Escape => self.wants_menu = self.panel.take().is_none(),
            _ => {}
        }
    }

    fn toggle(&mut self, panel: Panel) {
        self.panel = Some(panel).filter(|_| self.panel != Some(panel));
    }

    fn show_whole_map(&mut self) {
        self.before_whole_map = self.camera.target();
        self.camera.set_target(CameraTarget::WholeMap);
    }

    fn on_click(&mut self, at: Point, settings: &mut Settings) {
        match self.hud.target_at(at) {
            _ if let Some(frame) = self.hud.minimap_at(at) => {
                self.drag = Some(MouseDrag::Minimap(frame))
            }
            ClickTarget::Button(Action::Scroll(way)) => {
                self.history.scroll(way == Compass::North, ChatHistory::PAGE);
            }
            ClickTarget::Button(action) => self.on_action(action, settings),
            ClickTarget::Map if self.scene.phase != Phase::Joining => {
                self.drag = Some(MouseDrag::Press(at))
            }
            ClickTarget::Map | ClickTarget::Panel => {}
        }
        self.on_pointer_move(at);
    }

    fn on_pointer_move(&mut self, at: Point) {
        self.pointer = Some(at);
        let threshold = (DRAG_THRESHOLD * hud::scale(graphics::size())) as i32;
        match self.drag {
            Some(MouseDrag::Press(from))
                if (at.x - from.x).abs().max((at.y - from.y).abs()) < threshold => {}
            Some(MouseDrag::Press(from) | MouseDrag::Drag(from)) => {
                self.drag = Some(MouseDrag::Drag(at));
                self.shift((from.x - at.x).into(), (from.y - at.y).into());
            }
            Some(MouseDrag::Minimap(frame)) => {
                self.camera.move_to(self.terrain.extent().to_map(at, frame))
            }
            None => {}
        }
    }

    /// Frees the camera, and moves it by so many pixels.
    fn shift(&mut self, east: f64, south: f64) {
        self.leave_whole_map();
        let scale = self.wu_per_pixel();
        self.camera.move_to(self.camera.centre().shifted(east * scale, south * scale));
    }

    /// If the whole map is showing, goes to the next zoom in and returns true.
    fn leave_whole_map(&mut self) -> bool {
        let is_whole_map = self.camera.target() == CameraTarget::WholeMap;
        if is_whole_map {
            self.zoom_level.leave(self.viewport(), self.whole_map_zoom());
        }
        is_whole_map
    }

    /// Zooms a step. A free camera keeps the position under the pixel `about` in place.
    fn zoom(&mut self, is_in: bool, about: Option<Point>) {
        let held = about.map(|at| (at, self.view.position_at(at)));
        match (is_in, self.camera.target()) {
            (false, CameraTarget::WholeMap) => {}
            (false, _) if !self.zoom_level.step_out(self.viewport(), self.whole_map_zoom()) => {
                self.show_whole_map();
            }
            (false, _) => {}
            (true, _) if self.leave_whole_map() => match (self.before_whole_map, about) {
                (CameraTarget::Free, _) | (_, Some(_)) => self.camera.move_to(self.camera.centre()),
                (target, None) => self.camera.set_target(target),
            },
            (true, _) => self.zoom_level.step_in(),
        }
        self.place_camera();
        if let Some((at, was)) = held.filter(|_| self.camera.target() == CameraTarget::Free) {
            let is = self.view.position_at(at);
            self.camera.move_to(self.camera.centre().shifted(was.x - is.x, was.y - is.y));
            self.place_camera();
        }
    }

    fn wu_per_pixel(&self) -> f64 {
        Wu::SQUARE.0 / f64::from(self.view.zoom().pixels_per_square())
    }
}
