//! Follows the tank or looks out from a pillbox, and mirrors the view's canvas in a texture.

use bolo_core::scene::{OwnTank, Scene};
use bolo_core::terrain::KnownMap;
use bolo_core::units::{Speed, Square, Ticks};
use bolo_store::settings::Settings;
use bolo_view::{Camera, Canvas, FollowCamera, ObjectList, Palette, Rect, Size, Zoom};
use macroquad::prelude::{Image, MAGENTA, Texture2D, vec2};

use crate::controls::{Compass, pillbox_view};
use crate::graphics;
use crate::meter::{self, SquareCounts};

/// How many squares fit the window's shorter side, from the nearest zoom to the farthest.
const SPANS: [u16; 6] = [12, 15, 18, 22, 28, 36];
/// The index of the closest zoom at which a pillbox shows before it opens fire.
const DEFAULT_SPAN: usize = 2;
const SCROLL_SPEED: Speed = Speed(72.0);

/// A camera, the canvas that it sees, and the texture that shows the canvas.
pub struct Battlefield {
    /// The zoom, as an index into [`SPANS`].
    span: usize,
    follow_camera: FollowCamera,
    /// The player's tank as last seen. The camera stays there while there is none.
    last_tank: OwnTank,
    camera: Camera,
    canvas: Canvas,
    texture: Texture2D,
}

impl Battlefield {
    pub fn new() -> Self {
        let last_tank = OwnTank { position: Square::new(128, 128).centre(), ..OwnTank::default() };
        let camera = Camera::new(last_tank.position, zoom(DEFAULT_SPAN), graphics::size());
        let canvas = Canvas::new(&camera);
        let texture = blank_texture(canvas.size());
        Self {
            span: DEFAULT_SPAN,
            follow_camera: FollowCamera::default(),
            last_tank,
            camera,
            canvas,
            texture,
        }
    }

    pub fn zoom_in(&mut self) {
        self.span = self.span.saturating_sub(1);
    }

    pub fn zoom_out(&mut self) {
        self.span = (self.span + 1).min(SPANS.len() - 1);
    }

    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    pub fn recentre(&mut self) {
        self.follow_camera.recentre();
    }

    /// Moves the camera on by a frame. `screen` is the part of the window that the battlefield has.
    pub fn update_camera(
        &mut self,
        scene: &Scene,
        scrolling: impl Iterator<Item = Compass>,
        screen: Size,
        elapsed: Ticks,
    ) {
        if let Some(me) = &scene.me {
            self.last_tank.clone_from(me);
        }
        let zoom = zoom(self.span);
        if let Some((_, square)) = pillbox_view::current(scene) {
            self.camera = Camera::new(square.centre(), zoom, screen);
            return;
        }
        let stride = SCROLL_SPEED * elapsed;
        for (east, south) in scrolling.map(Compass::step) {
            self.follow_camera.scroll(stride * f64::from(east), stride * f64::from(south));
        }
        self.camera = self.follow_camera.follow(&self.last_tank, elapsed, zoom, screen);
    }

    /// Looks at `centre` from as far away as it can.
    pub fn look_from_afar(&mut self, centre: Square) {
        self.camera = Camera::new(centre.centre(), zoom(SPANS.len() - 1), graphics::size());
    }

    pub fn set_camera(&mut self, camera: Camera) {
        self.camera = camera;
    }

    /// Repaints the dirty squares.
    pub fn repaint(&mut self, known_map: &KnownMap, objects: &ObjectList) -> SquareCounts {
        self.canvas.update(known_map, objects, &self.camera);
        let (Size { width, height }, side) =
            (graphics::size(), self.camera.zoom().pixels_per_square());
        let in_view = usize::from(width.div_ceil(side)) * usize::from(height.div_ceil(side));
        SquareCounts { repainted: self.canvas.patches().len(), in_view }
    }

    /// Copies what was repainted to the texture.
    pub fn upload(&mut self) {
        let Size { width, height } = self.canvas.size();
        if self.texture.size() != vec2(width.into(), height.into()) {
            self.texture = blank_texture(self.canvas.size());
        }
        for patch in self.canvas.patches() {
            let (Size { width, height }, at) = (patch.image.size(), patch.on_canvas);
            let image = Image { bytes: patch.image.rgba().to_vec(), width, height };
            meter::in_driver(|| {
                self.texture.update_part(&image, at.x, at.y, width.into(), height.into())
            });
        }
    }

    pub fn draw(&self) {
        for region in self.canvas.regions() {
            graphics::draw(&self.texture, region.on_canvas, region.on_screen, 1.0);
        }
    }

    pub fn outline_repainted(&self) {
        for patch in self.canvas.patches() {
            graphics::outline(Rect { corner: patch.on_screen, size: patch.image.size() }, MAGENTA);
        }
    }
}

/// The colours that the player has chosen for the sides.
pub fn palette(settings: &Settings) -> Palette {
    if settings.colour_blind { Palette::ColourBlind } else { Palette::Usual }
}

fn zoom(span: usize) -> Zoom {
    let Size { width, height } = graphics::size();
    // In steps of four, so that dragging the window's edge seldom redraws all the art.
    Zoom::new((width.min(height) / SPANS[span] / 4 * 4).max(12))
}

fn blank_texture(size: Size) -> Texture2D {
    graphics::texture(size, &vec![0; 4 * usize::from(size.width) * usize::from(size.height)])
}
