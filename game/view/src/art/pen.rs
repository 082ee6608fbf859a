//! Drawing helpers over tiny-skia, measured in squares.

use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};

use super::colours::{Colour, INK, SHADOW};
use super::{Direction, Owner, Palette};
use crate::geometry::{Point, Size};
use crate::image::Image;

/// Squares east and south of the pen's origin.
pub(super) type PenPoint = (f32, f32);

/// The point `distance` from the origin, so many `turns` clockwise from north.
pub(super) fn polar(turns: f32, distance: f32) -> PenPoint {
    let (sin, cos) = (turns * std::f32::consts::TAU).sin_cos();
    (sin * distance, -cos * distance)
}

/// A path to fill or stroke. An empty one draws nothing.
pub(super) struct Shape(Option<Path>);

pub(super) fn circle((x, y): PenPoint, radius: f32) -> Shape {
    Shape(PathBuilder::from_circle(x, y, radius))
}

pub(super) fn oval((x, y): PenPoint, across: f32, down: f32) -> Shape {
    let bounds = tiny_skia::Rect::from_ltrb(x - across, y - down, x + across, y + down);
    Shape(bounds.and_then(PathBuilder::from_oval))
}

pub(super) fn line(points: impl IntoIterator<Item = PenPoint>) -> Shape {
    Shape(join(points).finish())
}

pub(super) fn polygon(corners: impl IntoIterator<Item = PenPoint>) -> Shape {
    let mut path = join(corners);
    path.close();
    Shape(path.finish())
}

/// A polygon from its east half, going south.
pub(super) fn mirrored(half: &[PenPoint]) -> Shape {
    polygon(half.iter().copied().chain(half.iter().rev().map(|&(x, y)| (-x, y))))
}

/// A polygon with a flat side to the north, and its corners `radius` out.
pub(super) fn regular(sides: u8, radius: f32) -> Shape {
    polygon((0..sides).map(|side| polar((f32::from(side) + 0.5) / f32::from(sides), radius)))
}

/// Part of a circle round the origin, between two bearings in turns.
pub(super) fn arc(from: f32, to: f32, radius: f32) -> Shape {
    line((0..=16_u8).map(|step| polar(from + (to - from) * f32::from(step) / 16.0, radius)))
}

/// A rectangle between two corners, which are rounded off by `radius`.
pub(super) fn rounded_rect((west, north): PenPoint, (east, south): PenPoint, radius: f32) -> Shape {
    let mut path = PathBuilder::new();
    path.move_to(west + radius, north);
    path.line_to(east - radius, north);
    path.quad_to(east, north, east, north + radius);
    path.line_to(east, south - radius);
    path.quad_to(east, south, east - radius, south);
    path.line_to(west + radius, south);
    path.quad_to(west, south, west, south - radius);
    path.line_to(west, north + radius);
    path.quad_to(west, north, west + radius, north);
    path.close();
    Shape(path.finish())
}

/// A square round the origin.
pub(super) fn rounded_square(reach: f32, radius: f32) -> Shape {
    rounded_rect((-reach, -reach), (reach, reach), radius)
}

/// Circles, each as (centre, radius), merged so that a see-through fill is even.
pub(super) fn cloud(puffs: impl IntoIterator<Item = (PenPoint, f32)>) -> Shape {
    let mut path = PathBuilder::new();
    for ((x, y), radius) in puffs {
        path.push_circle(x, y, radius);
    }
    Shape(path.finish())
}

fn join(points: impl IntoIterator<Item = PenPoint>) -> PathBuilder {
    let mut path = PathBuilder::new();
    for (x, y) in points {
        if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
    }
    path
}

/// The pixmap on which one sprite is drawn.
pub(super) struct SpriteSurface {
    pixmap: Pixmap,
    side: u16,
    pixels_per_square: f32,
}

impl SpriteSurface {
    pub fn new(pixels_per_square: u16, reach: f32) -> Self {
        // Odd or even as a square is, so that a sprite can fill one exactly.
        let margin = (f32::from(pixels_per_square) * (reach - 0.5)).ceil() as u16;
        let side = pixels_per_square + 2 * margin;
        let pixmap = Pixmap::new(side.into(), side.into()).expect("a zoom is never zero");
        Self { pixmap, side, pixels_per_square: pixels_per_square.into() }
    }

    pub fn pen(&mut self, palette: Palette) -> Pen<'_> {
        let (scale, middle) = (self.pixels_per_square, f32::from(self.side) / 2.0);
        let transform = Transform::from_scale(scale, scale).post_translate(middle, middle);
        Pen { pixmap: &mut self.pixmap, transform, pixels_per_square: scale, palette }
    }

    /// The picture, and its centre.
    pub fn finish(self) -> (Image, Point) {
        let pixels = self.pixmap.data().as_chunks().0.to_vec();
        let middle = i32::from(self.side / 2);
        (Image::from_pixels(Size::square(self.side), pixels), Point { x: middle, y: middle })
    }
}

/// Draws on a sprite's surface through a transform.
pub(super) struct Pen<'a> {
    pixmap: &'a mut Pixmap,
    transform: Transform,
    pixels_per_square: f32,
    palette: Palette,
}

impl Pen<'_> {
    const OUTLINE: f32 = 0.026;

    pub fn colour_of(&self, side: Owner) -> Colour {
        self.palette.of(side)
    }

    pub fn facing(&mut self, direction: Direction) -> Pen<'_> {
        self.turned(direction.degrees() / 360.0)
    }

    pub fn turned(&mut self, turns: f32) -> Pen<'_> {
        self.with(self.transform.pre_rotate(turns * 360.0))
    }

    pub fn scaled(&mut self, factor: f32) -> Pen<'_> {
        self.with(self.transform.pre_scale(factor, factor))
    }

    pub fn at(&mut self, (x, y): PenPoint) -> Pen<'_> {
        self.with(self.transform.pre_translate(x, y))
    }

    /// A pen moved away from the light, however it is turned.
    pub fn towards_shadow(&mut self, squares: f32) -> Pen<'_> {
        let pixels = squares * self.pixels_per_square;
        self.with(self.transform.post_translate(pixels, pixels))
    }

    pub fn fill(&mut self, shape: &Shape, colour: Colour) {
        if let Some(path) = &shape.0 {
            self.pixmap.fill_path(path, &paint(colour), FillRule::Winding, self.transform, None);
        }
    }

    pub fn stroke(&mut self, shape: &Shape, width: f32, colour: Colour) {
        let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
        let stroke = Stroke { width, line_cap, line_join, ..Stroke::default() };
        if let Some(path) = &shape.0 {
            self.pixmap.stroke_path(path, &paint(colour), &stroke, self.transform, None);
        }
    }

    /// Filled, with an ink line round it.
    pub fn outlined(&mut self, shape: &Shape, colour: Colour) {
        self.stroke(shape, 2.0 * Self::OUTLINE, INK);
        self.fill(shape, colour);
    }

    /// The shadow of something that stands `height` above what is beneath it.
    pub fn shadow(&mut self, shape: &Shape, height: f32) {
        self.towards_shadow(height).fill(shape, SHADOW);
    }

    /// Something solid round the origin: outlined, with a lit edge and a shaded one.
    pub fn solid(&mut self, shape: &Shape, colour: Colour) {
        self.outlined(shape, colour.darker(0.3));
        self.towards_shadow(-0.014).scaled(0.9).fill(shape, colour.lighter(0.4));
        self.scaled(0.82).fill(shape, colour);
    }

    fn with(&mut self, transform: Transform) -> Pen<'_> {
        Pen { pixmap: self.pixmap, transform, ..*self }
    }
}

fn paint(colour: Colour) -> Paint<'static> {
    // The integer pipeline is not inlined in a dev build, and takes twice as long there.
    let mut paint = Paint { force_hq_pipeline: true, ..Paint::default() };
    paint.set_color(colour.into());
    paint
}
