//! Follows the tank, and mirrors the view's canvas in a texture.

use bolo_core::scene::{OwnTank, Scene};
use bolo_core::units::{Square, Ticks};
use bolo_view::{Camera, Canvas, Follower, ObjectList, Rect, Size, Zoom};
use macroquad::prelude::{Image, MAGENTA, Texture2D};

use crate::screen;

/// How many squares fit the window's shorter side, from the nearest zoom to the farthest.
const SPANS: [u16; 6] = [12, 15, 18, 22, 28, 36];
/// The nearest at which a pillbox shows before it opens fire.
const USUAL_SPAN: usize = 2;

pub struct Battlefield {
    span: usize,
    follower: Follower,
    /// The tank last seen, where the view rests while there is none.
    subject: OwnTank,
    camera: Camera,
    canvas: Canvas,
    texture: Texture2D,
}

impl Battlefield {
    pub fn new() -> Self {
        let mut subject = OwnTank::default();
        subject.position = Square::new(128, 128).centre();
        let camera = Camera::new(subject.position, zoom(USUAL_SPAN), screen::size());
        let canvas = Canvas::new(&camera);
        let texture = blank_texture(canvas.size());
        Self { span: USUAL_SPAN, follower: Follower::default(), subject, camera, canvas, texture }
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

    /// Repaints and uploads the dirty squares, and says how many there were.
    pub fn update(&mut self, scene: &Scene, elapsed: Ticks) -> usize {
        if let Some(me) = &scene.me {
            self.subject.clone_from(me);
        }
        self.camera = self.follower.follow(&self.subject, elapsed, zoom(self.span), screen::size());
        let old_size = self.canvas.size();
        self.canvas.update(&scene.chart, &ObjectList::of(scene), &self.camera);
        if self.canvas.size() != old_size {
            self.texture = blank_texture(self.canvas.size());
        }
        for patch in self.canvas.patches() {
            let (Size { width, height }, at) = (patch.image.size(), patch.on_canvas);
            let image = Image { bytes: patch.image.rgba().to_vec(), width, height };
            self.texture.update_part(&image, at.x, at.y, width.into(), height.into());
        }
        self.canvas.patches().len()
    }

    pub fn draw(&self) {
        for piece in self.canvas.pieces() {
            screen::draw(&self.texture, piece.on_canvas, piece.on_screen, 1.0);
        }
    }

    pub fn outline_repainted(&self) {
        for patch in self.canvas.patches() {
            screen::outline(Rect { corner: patch.on_screen, size: patch.image.size() }, MAGENTA);
        }
    }
}

fn zoom(span: usize) -> Zoom {
    let Size { width, height } = screen::size();
    // In steps of four, so that dragging the window's edge seldom redraws all the art.
    Zoom::new((width.min(height) / SPANS[span] / 4 * 4).max(12))
}

fn blank_texture(size: Size) -> Texture2D {
    screen::texture(size, &vec![0; 4 * usize::from(size.width) * usize::from(size.height)])
}
