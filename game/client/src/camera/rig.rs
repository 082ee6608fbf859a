//! Joins the camera's position to its zoom, and switches to and from the whole map.

use bolo_core::scene::Scene;
use bolo_core::units::{Square, Ticks, Wu};
use bolo_view::{Camera, Point, Size, Zoom};

use super::follow::{CameraTarget, MIN_PICK_DISTANCE, TargetFollower};
use super::zoom_level::ZoomLevel;

/// What the camera has to fit: the window, and the part of the map that has land.
#[derive(Clone, Copy)]
pub struct Framing {
    pub screen: Size,
    /// The top of the screen, less a replay's transport bar. The target is in the middle of this.
    pub viewport: Size,
    pub map_centre: Square,
    /// In squares.
    pub map_side: u16,
}

impl Framing {
    fn whole_map_zoom(self) -> Zoom {
        Zoom::distant(self.viewport.width.min(self.viewport.height) / self.map_side)
    }
}

/// Gives a spectator's [`Camera`] for each frame.
pub struct CameraRig {
    pub follower: TargetFollower,
    zoom_level: ZoomLevel,
    /// The target to return to from the whole map.
    before_whole_map: CameraTarget,
    framing: Framing,
}

impl CameraRig {
    pub fn new(framing: Framing) -> Self {
        let (follower, zoom_level, before_whole_map) = Default::default();
        Self { follower, zoom_level, before_whole_map, framing }
    }

    /// Moves the camera on by a frame.
    pub fn update(&mut self, scene: &Scene, framing: Framing, elapsed: Ticks) {
        self.framing = framing;
        self.follower.update(scene, framing.map_centre, elapsed);
    }

    pub fn camera(&self) -> Camera {
        let Framing { screen, viewport, .. } = self.framing;
        let zoom = match (self.follower.target(), self.follower.seat()) {
            (CameraTarget::WholeMap, _) | (CameraTarget::Auto, None) => {
                self.framing.whole_map_zoom()
            }
            _ => self.zoom_level.zoom(viewport),
        };
        // The target is centred in the viewport, though the map runs on under the bar.
        let middle = Point { x: (screen.width / 2).into(), y: (screen.height / 2).into() };
        let centre = Camera::new(self.follower.centre(), zoom, viewport).position_at(middle);
        Camera::new(centre, zoom, screen)
    }

    /// Follows the tank or pillbox nearest to the pixel `at`, if one is within `radius` pixels.
    pub fn pick(&mut self, scene: &Scene, at: Point, radius: f64) {
        let reach = MIN_PICK_DISTANCE.max(Wu(radius * self.wu_per_pixel()));
        self.follower.pick(scene, self.camera().position_at(at), reach);
    }

    /// Stops following, and moves the camera by so many pixels.
    pub fn pan(&mut self, east: f64, south: f64) {
        let scale = self.wu_per_pixel();
        if self.follower.target() == CameraTarget::WholeMap {
            self.zoom_in_from_whole_map();
        }
        self.follower.move_to(self.follower.centre().shifted(east * scale, south * scale));
    }

    pub fn toggle_whole_map(&mut self) {
        match self.follower.target() {
            CameraTarget::WholeMap => self.follower.set_target(self.before_whole_map),
            target => {
                self.before_whole_map = target;
                self.follower.set_target(CameraTarget::WholeMap);
            }
        }
    }

    /// Zooms a step. A free camera keeps the position under the pixel `about` in place.
    pub fn zoom(&mut self, is_in: bool, about: Option<Point>) {
        let held = about.map(|at| (at, self.camera().position_at(at)));
        match (is_in, self.follower.target()) {
            (false, CameraTarget::WholeMap) => {}
            (false, _) => {
                if !self.zoom_level.step_out(self.framing.viewport, self.framing.whole_map_zoom()) {
                    self.toggle_whole_map();
                }
            }
            (true, CameraTarget::WholeMap) => {
                self.zoom_in_from_whole_map();
                match (self.before_whole_map, about) {
                    (CameraTarget::Free, _) | (_, Some(_)) => {
                        self.follower.move_to(self.follower.centre());
                    }
                    (target, None) => self.follower.set_target(target),
                }
            }
            (true, _) => self.zoom_level.step_in(),
        }
        if let Some((at, was)) = held.filter(|_| self.follower.target() == CameraTarget::Free) {
            let is = self.camera().position_at(at);
            self.follower.move_to(self.follower.centre().shifted(was.x - is.x, was.y - is.y));
        }
    }

    fn zoom_in_from_whole_map(&mut self) {
        self.zoom_level.leave(self.framing.viewport, self.framing.whole_map_zoom());
    }

    fn wu_per_pixel(&self) -> f64 {
        Wu::SQUARE.0 / f64::from(self.camera().zoom().pixels_per_square())
    }
}

#[cfg(test)]
mod tests {
    use super::super::test_scenes::{field, place, seat};
    use super::*;

    const FRAMING: Framing = Framing {
        screen: Size { width: 1280, height: 720 },
        viewport: Size { width: 1280, height: 656 },
        map_centre: Square::new(128, 128),
        map_side: 64,
    };

    #[test]
    fn zooming_out_reaches_the_whole_map_and_zooming_in_returns_to_the_tank() {
        let (mut rig, tank) = (CameraRig::new(FRAMING), CameraTarget::Tank(seat(0)));
        rig.follower.set_target(tank);
        rig.update(&field(&[30]), FRAMING, Ticks::seconds(10.0));
        assert_eq!(rig.camera().on_screen(place(30)), Point { x: 640, y: 328 });
        for _ in 0..10 {
            rig.zoom(false, None);
        }
        assert_eq!(rig.follower.target(), CameraTarget::WholeMap);
        assert_eq!(rig.camera().zoom(), Zoom::distant(10));
        rig.zoom(true, None);
        assert_eq!((rig.follower.target(), rig.camera().zoom()), (tank, Zoom::new(14)));
    }

    #[test]
    fn a_free_camera_zooms_about_the_pointer() {
        let (mut rig, pointer) = (CameraRig::new(FRAMING), Point { x: 100, y: 600 });
        rig.follower.move_to(place(70));
        let before = rig.camera();
        rig.zoom(true, Some(pointer));
        assert_ne!(rig.camera().zoom(), before.zoom());
        let moved = rig.camera().on_screen(before.position_at(pointer)) - pointer;
        assert!(moved.x.abs() <= 1 && moved.y.abs() <= 1, "{moved:?}");
    }
}
