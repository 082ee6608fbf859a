//! What the keys, the pad and the mouse do to the camera and the panels.

use std::time::{Duration, Instant};

use bolo_core::scene::Phase;
use bolo_core::units::Wu;
use bolo_store::settings::Settings;
use bolo_view::{Point, Rect};
use macroquad::input::{MouseButton, is_mouse_button_down};

use super::operator::PICKING_REACH;
use super::{Occasion, Remote, Spectacle, Subject};
use crate::controls::{Action, Compass, Panel};
use crate::events::InputEvent;
use crate::graphics;
use crate::hud::{self, History, Target};
use crate::play::WHEEL_REST;

/// In the HUD's units, as are the next two.
const PAN_EACH_SECOND: f64 = 800.0;
/// A press that moves less than this is a click.
const SLACK: f32 = 5.0;
/// From far off, a click picks what is within this.
const PICKING_RADIUS: f32 = 14.0;

/// What the mouse's left button is holding.
#[derive(Clone, Copy)]
pub(super) enum Grip {
    /// The battlefield, by this pixel. It is not yet known whether to drag it or to pick something.
    Press(Point),
    Drag(Point),
    /// The minimap, whose terrain fills this frame.
    Minimap(Rect),
}

impl Spectacle {
    pub(super) fn hear(&mut self, event: InputEvent, settings: &mut Settings) {
        match event {
            InputEvent::Pointed(at) => self.point(at),
            InputEvent::Clicked(at) => self.press(at, settings),
            InputEvent::Wheel { up } if self.panel == Some(Panel::Messages) => {
                self.history.scroll(up, 1)
            }
            InputEvent::Wheel { up } if self.last_wheel.elapsed() > WHEEL_REST => {
                self.last_wheel = Instant::now();
                self.zoom(up, self.pointer);
            }
            InputEvent::FocusLost => self.let_go(),
            _ => {
                if let Some(action) = self.remote.hear(event, &settings.bindings) {
                    self.act(action, settings);
                }
            }
        }
    }

    pub(super) fn let_go(&mut self) {
        (self.remote, self.pointer, self.grip) = (Remote::default(), None, None);
    }

    pub(super) fn follow_mouse(&mut self) {
        if !is_mouse_button_down(MouseButton::Left)
            && let Some(Grip::Press(at)) = self.grip.take()
        {
            let radius = f64::from(PICKING_RADIUS * hud::scale(graphics::size()));
            let reach = PICKING_REACH.max(Wu(radius * self.wu_per_pixel()));
            self.operator.pick(&self.scene, self.camera.position_at(at), reach);
        }
    }

    pub(super) fn pan(&mut self, settings: &Settings, elapsed: Duration) {
        let (east, south) = self.remote.push(&settings.bindings);
        if (east, south) != (0, 0) {
            let speed = PAN_EACH_SECOND * f64::from(hud::scale(graphics::size()));
            let stride = speed * elapsed.as_secs_f64();
            self.shift(stride * f64::from(east), stride * f64::from(south));
        }
    }

    fn act(&mut self, action: Action, settings: &mut Settings) {
        let (operator, scene) = (&mut self.operator, &self.scene);
        match action {
            Action::Follow(seat) => operator.choose(Subject::Tank(seat)),
            Action::DropMine | Action::SightOut | Action::NextTool => {
                operator.next_tank(scene, true)
            }
            Action::SightIn | Action::PreviousTool => operator.next_tank(scene, false),
            Action::NextPillbox => operator.next_pillbox(scene),
            Action::TankView => operator.choose(Subject::Action),
            Action::ToggleMap if operator.subject() == Subject::Island => {
                operator.choose(self.before_island);
            }
            Action::ToggleMap => self.show_island(),
            Action::ZoomIn | Action::ZoomOut => self.zoom(action == Action::ZoomIn, None),
            Action::ToggleScores => self.shows_scores ^= true,
            Action::ToggleMinimap => settings.show_minimap ^= true,
            Action::ToggleNames => settings.show_names ^= true,
            Action::ToggleMessages => self.toggle(Panel::Messages),
            Action::ToggleRing if self.occasion == Occasion::Live => self.toggle(Panel::Ring),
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

    fn show_island(&mut self) {
        self.before_island = self.operator.subject();
        self.operator.choose(Subject::Island);
    }

    fn press(&mut self, at: Point, settings: &mut Settings) {
        match self.hud.target_at(at) {
            _ if let Some(frame) = self.hud.minimap_at(at) => {
                self.grip = Some(Grip::Minimap(frame))
            }
            Target::Button(Action::Scroll(way)) => {
                self.history.scroll(way == Compass::North, History::PAGE);
            }
            Target::Button(action) => self.act(action, settings),
            Target::Map if self.scene.phase != Phase::Joining => self.grip = Some(Grip::Press(at)),
            Target::Map | Target::Panel => {}
        }
        self.point(at);
    }

    fn point(&mut self, at: Point) {
        self.pointer = Some(at);
        let slack = (SLACK * hud::scale(graphics::size())) as i32;
        match self.grip {
            Some(Grip::Press(from)) if (at.x - from.x).abs().max((at.y - from.y).abs()) < slack => {
            }
            Some(Grip::Press(from) | Grip::Drag(from)) => {
                self.grip = Some(Grip::Drag(at));
                self.shift((from.x - at.x).into(), (from.y - at.y).into());
            }
            Some(Grip::Minimap(frame)) => {
                self.operator.move_to(self.atlas.extent().locate(at, frame))
            }
            None => {}
        }
    }

    /// Frees the camera, and moves it by so many pixels.
    fn shift(&mut self, east: f64, south: f64) {
        self.come_down();
        let scale = self.wu_per_pixel();
        self.operator.move_to(self.operator.centre().shifted(east * scale, south * scale));
    }

    /// From the whole island, if that is showing, to the nearest zoom that can be moved about in.
    fn come_down(&mut self) -> bool {
        let is_aloft = self.operator.subject() == Subject::Island;
        if is_aloft {
            self.magnifier.leave(self.stage(), self.island_zoom());
        }
        is_aloft
    }

    /// A free camera keeps still what is at the pixel `about`.
    fn zoom(&mut self, is_in: bool, about: Option<Point>) {
        let held = about.map(|at| (at, self.camera.position_at(at)));
        match (is_in, self.operator.subject()) {
            (false, Subject::Island) => {}
            (false, _) if !self.magnifier.step_out(self.stage(), self.island_zoom()) => {
                self.show_island();
            }
            (false, _) => {}
            (true, _) if self.come_down() => match (self.before_island, about) {
                (Subject::Free, _) | (_, Some(_)) => self.operator.move_to(self.operator.centre()),
                (subject, None) => self.operator.choose(subject),
            },
            (true, _) => self.magnifier.step_in(),
        }
        self.place_camera();
        if let Some((at, was)) = held.filter(|_| self.operator.subject() == Subject::Free) {
            let is = self.camera.position_at(at);
            self.operator.move_to(self.operator.centre().shifted(was.x - is.x, was.y - is.y));
            self.place_camera();
        }
    }

    fn wu_per_pixel(&self) -> f64 {
        Wu::SQUARE.0 / f64::from(self.camera.zoom().pixels_per_square())
    }
}
