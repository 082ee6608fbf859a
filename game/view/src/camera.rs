//! Which part of the map shows, and how large.

use bolo_core::scene::OwnTank;
use bolo_core::units::{Position, Square, Ticks, Wu};

use crate::geometry::{Point, Rect, Size, Tile};

/// How many pixels wide a square is drawn. Always whole, so that squares meet with no seam.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Zoom(u16);

impl Zoom {
    /// Clamps to the zooms that sprites can be drawn at: 4 to 256 pixels a square.
    pub fn new(pixels_per_square: u16) -> Self {
        Self(pixels_per_square.clamp(4, 256))
    }

    /// Allows down to one pixel a square, for a flat map with no sprites.
    pub fn distant(pixels_per_square: u16) -> Self {
        Self(pixels_per_square.clamp(1, 256))
    }

    /// Whether the art can be drawn at this zoom.
    pub fn has_art(self) -> bool {
        self == Self::new(self.0)
    }

    pub fn pixels_per_square(self) -> u16 {
        self.0
    }

    /// The pixel nearest to `position`, counted from the map's corner.
    pub(crate) fn pixel(self, position: Position) -> Point {
        // The clamp keeps sums of pixels from overflowing, whatever a scene claims.
        let scale = |wu: f64| (wu / self.wu_per_pixel()).round().clamp(-1e6, 1e6) as i32;
        Point { x: scale(position.x), y: scale(position.y) }
    }

    fn wu_per_pixel(self) -> f64 {
        Wu::SQUARE.0 / f64::from(self.0)
    }
}

/// The part of the map that is on the screen, and its zoom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Camera {
    zoom: Zoom,
    /// In pixels from the map's corner.
    view: Rect,
}

impl Camera {
    /// The longest side of a screen. A larger one shows only this much.
    const MAX_SIDE: u16 = 15_360;

    pub fn new(centre: Position, zoom: Zoom, screen: Size) -> Self {
        let [width, height] = [screen.width, screen.height].map(|n| n.clamp(1, Self::MAX_SIDE));
        let half = Point { x: (width / 2).into(), y: (height / 2).into() };
        Self {
            zoom,
            view: Rect { corner: zoom.pixel(centre) - half, size: Size { width, height } },
        }
    }

    /// Where on the screen `position` is drawn.
    pub fn on_screen(&self, position: Position) -> Point {
        self.zoom.pixel(position) - self.view.corner
    }

    /// The place that shows at a pixel of the screen.
    pub fn position_at(&self, on_screen: Point) -> Position {
        let (Point { x, y }, scale) = (on_screen + self.view.corner, self.zoom.wu_per_pixel());
        Position { x: f64::from(x) * scale, y: f64::from(y) * scale }
    }

    /// The square that shows at a pixel of the screen, unless that is beyond the map.
    pub fn square_at(&self, on_screen: Point) -> Option<Square> {
        let (Point { x, y }, side) = (on_screen + self.view.corner, self.zoom.0.into());
        Tile { x: x.div_euclid(side), y: y.div_euclid(side) }.square()
    }

    pub fn zoom(&self) -> Zoom {
        self.zoom
    }

    pub fn screen(&self) -> Size {
        self.view.size
    }

    pub(crate) fn view(&self) -> Rect {
        self.view
    }
}

/// Moves a camera with a tank, looking a little ahead of it.
#[derive(Clone, Debug, Default)]
pub struct FollowCamera {
    tank: Option<Position>,
    /// From the tank to the middle of the screen, east and south. Easing this, and not the camera
    /// itself, keeps a tank at a steady speed on one pixel of the screen.
    lead: (f64, f64),
    /// How much further the player has pushed the view.
    scrolled: (f64, f64),
}

impl FollowCamera {
    /// The camera looks at where the tank will be after this long.
    const LOOK_AHEAD: Ticks = Ticks::seconds(0.6);
    const EASING: Ticks = Ticks::seconds(0.7);
    /// A tank that moves this far in one frame has respawned, and the camera jumps to it.
    const TELEPORT_DISTANCE: Wu = Wu::squares(4.0);
    /// How far from the middle scrolling may put the tank, as shares of the screen's width and
    /// height. That keeps it clear of the panels.
    const MAX_SCROLL: (f64, f64) = (0.3, 0.4);

    pub fn scroll(&mut self, east: Wu, south: Wu) {
        self.scrolled = (self.scrolled.0 + east.0, self.scrolled.1 + south.0);
    }

    pub fn recentre(&mut self) {
        self.scrolled = (0.0, 0.0);
    }

    /// The camera for a frame that comes `elapsed` after the last.
    pub fn follow(&mut self, tank: &OwnTank, elapsed: Ticks, zoom: Zoom, screen: Size) -> Camera {
        let last = self.tank.replace(tank.position);
        if last.is_none_or(|last| last.distance(tank.position) > Self::TELEPORT_DISTANCE) {
            self.lead = (0.0, 0.0);
            self.recentre();
        }
        let ahead =
            if tank.respawn_in.is_some() { Wu::ZERO } else { tank.speed * Self::LOOK_AHEAD };
        let (east, south) = tank.heading.unit();
        let share = 1.0 - (-(elapsed / Self::EASING)).exp();
        self.lead.0 += (east * ahead.0 - self.lead.0) * share;
        self.lead.1 += (south * ahead.0 - self.lead.1) * share;

        let clamped = |scrolled: &mut f64, lead: f64, side: u16, share: f64| {
            let slack = f64::from(side) * share * zoom.wu_per_pixel();
            *scrolled = scrolled.clamp(-slack, slack);
            (lead + *scrolled).clamp(-slack, slack)
        };
        let x = clamped(&mut self.scrolled.0, self.lead.0, screen.width, Self::MAX_SCROLL.0);
        let y = clamped(&mut self.scrolled.1, self.lead.1, screen.height, Self::MAX_SCROLL.1);

        let mut camera = Camera::new(tank.position, zoom, screen);
        camera.view.corner = camera.view.corner + zoom.pixel(Position { x, y });
        camera
    }
}

#[cfg(test)]
mod tests {
    use bolo_core::units::{Heading, Speed};

    use super::*;

    /// Where on the screen a tank shows in each frame, as it drives east for so many `seconds`.
    fn drive_east(
        follow_camera: &mut FollowCamera,
        from: Square,
        seconds: u32,
        fps: u32,
    ) -> Vec<Point> {
        let mut tank = OwnTank::default();
        (tank.position, tank.heading) = (from.centre(), Heading::new(64.0));
        tank.speed = Speed(12.0);
        let frame = Ticks::seconds(1.0 / f64::from(fps));
        let show = |_| {
            tank.position = tank.position.moved(tank.heading, tank.speed * frame);
            follow_camera
                .follow(&tank, frame, Zoom::new(44), Size::square(800))
                .on_screen(tank.position)
        };
        (0..seconds * fps).map(show).collect()
    }

    #[test]
    fn the_camera_pulls_ahead_of_a_tank_without_shaking_it() {
        let path = drive_east(&mut FollowCamera::default(), Square::new(50, 50), 5, 60);
        assert!(path.is_sorted_by(|earlier, later| later.x <= earlier.x));
        assert_eq!(path.last(), Some(&Point { x: 338, y: 400 }));
    }

    #[test]
    fn the_camera_moves_alike_at_any_frame_rate() {
        let [slow, fast] = [15, 240]
            .map(|fps| drive_east(&mut FollowCamera::default(), Square::new(50, 50), 1, fps));
        assert_eq!(slow.last(), fast.last());
    }

    #[test]
    fn scrolling_stops_while_the_tank_is_still_in_view() {
        let mut follow_camera = FollowCamera::default();
        drive_east(&mut follow_camera, Square::new(50, 50), 1, 60);
        follow_camera.scroll(Wu::squares(100.0), Wu::squares(-100.0));
        let path = drive_east(&mut follow_camera, Square::new(52, 50), 1, 60);
        assert_eq!(path.last(), Some(&Point { x: 160, y: 720 }));
    }

    #[test]
    fn a_pixel_names_the_square_drawn_there() {
        let camera = Camera::new(Square::new(0, 9).centre(), Zoom::new(40), Size::square(400));
        let at = |x| camera.square_at(Point { x, y: 200 });
        let squares = [None, Some(0), Some(0), Some(1)].map(|x| x.map(|x| Square::new(x, 9)));
        assert_eq!([179, 180, 219, 220].map(at), squares);
    }

    #[test]
    fn a_new_tank_appears_in_the_middle() {
        let mut follow_camera = FollowCamera::default();
        drive_east(&mut follow_camera, Square::new(50, 50), 5, 60);
        let path = drive_east(&mut follow_camera, Square::new(150, 90), 1, 240);
        assert_eq!(path[0], Point { x: 400, y: 400 });
    }
}
