//! Paints shapes and text for a widget. Lengths are in HUD units, which grow with the window.

use std::cell::RefCell;

use bolo_view::{Icon, Point, Rect, Size};
use tiny_skia::{
    BlendMode, FillRule, Paint, Path, PathBuilder, Pixmap, PixmapPaint, PixmapRef, Stroke,
    Transform,
};

use super::style::HudStyle;
use super::theme::{self, HudColour, PADDING, TextStyle};
use crate::controls::Action;
use crate::fonts::GlyphMask;

/// The pixels of a widget that can be clicked, and what that asks for.
pub type HitArea = (Rect, Action);

/// A rectangle in HUD units.
#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Area {
    /// The square that reaches `reach` each way from a point.
    pub fn around((x, y): (f32, f32), reach: f32) -> Self {
        Self { x: x - reach, y: y - reach, width: 2.0 * reach, height: 2.0 * reach }
    }
}

/// Which part of a line of text is at the place given.
#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Centre,
    Right,
}

/// The pixels of one widget while it is being painted, and its buttons.
pub struct Surface {
    hud: HudStyle,
    pixmap: Pixmap,
    buttons: Vec<HitArea>,
}

impl Surface {
    /// A transparent surface.
    pub fn new(hud: HudStyle, width: f32, height: f32) -> Self {
        let [width, height] = [width, height].map(|units| (units * hud.scale).round() as u16);
        let pixmap = Pixmap::new(width.max(1).into(), height.max(1).into());
        Self { hud, pixmap: pixmap.expect("neither side is zero"), buttons: Vec::new() }
    }

    /// A surface with the dark, rounded background that most widgets have.
    pub fn panel(hud: HudStyle, width: f32, height: f32) -> Self {
        Self::with_background(hud, width, height, theme::PANEL)
    }

    /// Recent backgrounds are cached, since a widget's text changes far more often than its size.
    pub fn with_background(hud: HudStyle, width: f32, height: f32, colour: HudColour) -> Self {
        const KEPT: usize = 12;
        type Shape = (HudStyle, f32, f32, HudColour);
        thread_local! {
            static BACKGROUNDS: RefCell<Vec<(Shape, Pixmap)>> = const { RefCell::new(Vec::new()) };
        }
        let shape = (hud, width, height, colour);
        BACKGROUNDS.with_borrow_mut(|kept| {
            let pixmap = match kept.iter().position(|(known, _)| *known == shape) {
                Some(place) => kept.remove(place).1,
                None => Self::paint_background(hud, width, height, colour).pixmap,
            };
            kept.truncate(KEPT - 1);
            kept.insert(0, (shape, pixmap.clone()));
            Self { hud, pixmap, buttons: Vec::new() }
        })
    }

    fn paint_background(hud: HudStyle, width: f32, height: f32, colour: HudColour) -> Self {
        let mut surface = Self::new(hud, width, height);
        let background = Area { x: 0.0, y: 0.0, width, height };
        if let Some(path) = surface.path(background, 9.0, 0.0) {
            // There is nothing to blend with yet, and a plain fill is far quicker.
            let paint = Paint { blend_mode: BlendMode::Source, ..surface.paint(colour) };
            surface.pixmap.fill_path(&path, &paint, FillRule::Winding, Transform::identity(), None);
        }
        surface.stroke(background, 9.0, 1.0, theme::EDGE);
        surface
    }

    /// A large panel with a title, and a cross that asks for `close`.
    pub fn titled_panel(
        hud: HudStyle,
        width: f32,
        height: f32,
        title: &str,
        close: Action,
    ) -> Self {
        let mut surface = Self::with_background(hud, width, height, theme::PANEL_OPAQUE);
        surface.text(title, (PADDING, 23.0), Align::Left, theme::HEADING.coloured(theme::GOLD));
        surface.button(Area::around((width - 19.0, 19.0), 11.0), "×", false, close);
        surface
    }

    /// A rectangle with rounded corners; with enough `radius`, a circle.
    pub fn fill(&mut self, area: Area, radius: f32, colour: HudColour) {
        if let Some(path) = self.path(area, radius, 0.0) {
            let rule = FillRule::Winding;
            self.pixmap.fill_path(&path, &self.paint(colour), rule, Transform::identity(), None);
        }
    }

    /// A line just inside the same shape.
    pub fn stroke(&mut self, area: Area, radius: f32, width: f32, colour: HudColour) {
        let stroke = Stroke { width: (width * self.hud.scale).round(), ..Stroke::default() };
        if let Some(path) = self.path(area, radius, stroke.width / 2.0) {
            self.pixmap.stroke_path(
                &path,
                &self.paint(colour),
                &stroke,
                Transform::identity(),
                None,
            );
        }
    }

    pub fn text(&mut self, text: &str, (x, baseline): (f32, f32), align: Align, style: TextStyle) {
        let (line, HudStyle { scale, palette }) = (self.hud.shape(text, style), self.hud);
        let start = match align {
            Align::Left => x * scale,
            Align::Centre => x * scale - line.width() / 2.0,
            Align::Right => x * scale - line.width(),
        };
        let origin = Point { x: start.round() as i32, y: (baseline * scale).round() as i32 };
        let colour = style.colour.rgba(palette);
        line.draw(|mask, x, y| self.blend_glyph(mask, origin + Point { x, y }, colour));
    }

    pub fn polygon(&mut self, corners: &[(f32, f32)], colour: HudColour) {
        let mut path = PathBuilder::new();
        for &(x, y) in corners {
            if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
        }
        if let Some(path) = path.finish() {
            let scale = Transform::from_scale(self.hud.scale, self.hud.scale);
            self.pixmap.fill_path(&path, &self.paint(colour), FillRule::Winding, scale, None);
        }
    }

    pub fn icon(&mut self, icon: Icon, area: Area) {
        let Rect { corner: Point { x, y }, size: Size { width: side, .. } } = self.rect(area);
        let image = icon.picture_in(side, self.hud.palette);
        if let Some(picture) = PixmapRef::from_bytes(image.rgba(), side.into(), side.into()) {
            let plain = PixmapPaint::default();
            self.pixmap.draw_pixmap(x, y, picture, &plain, Transform::identity(), None);
        }
    }

    /// The face of a key or a button.
    pub fn key_cap(&mut self, area: Area, label: &str, is_lit: bool) {
        let (face, ink) =
            if is_lit { (theme::GOLD, theme::DARK) } else { (theme::TRACK, theme::TEXT) };
        self.fill(area, 4.0, face);
        self.stroke(area, 4.0, 1.0, theme::EDGE);
        let middle = (area.x + area.width / 2.0, area.y + area.height / 2.0 + 4.0);
        let label = self.hud.fit(label, theme::NAME, area.width - 2.0);
        self.text(&label, middle, Align::Centre, theme::NAME.coloured(ink));
    }

    pub fn button(&mut self, area: Area, label: &str, is_lit: bool, action: Action) {
        self.key_cap(area, label, is_lit);
        self.clickable(area, action);
    }

    /// Makes a click in `area` ask for `action`.
    pub fn clickable(&mut self, area: Area, action: Action) {
        self.buttons.push((self.rect(area), action));
    }

    /// The size, four bytes a pixel (not premultiplied), and the buttons.
    pub fn finish(self) -> (Size, Vec<u8>, Vec<HitArea>) {
        let size = Size { width: self.pixmap.width() as u16, height: self.pixmap.height() as u16 };
        // Most of a widget is long runs of its background, which need dividing only once.
        let mut rgba = Vec::with_capacity(self.pixmap.pixels().len());
        for run in self.pixmap.pixels().chunk_by(PartialEq::eq) {
            let it = run[0].demultiply();
            rgba.resize(rgba.len() + run.len(), [it.red(), it.green(), it.blue(), it.alpha()]);
        }
        (size, rgba.into_flattened(), self.buttons)
    }

    fn rect(&self, Area { x, y, width, height }: Area) -> Rect {
        let [x, y, width, height] = [x, y, width, height].map(|n| (n * self.hud.scale).round());
        let size = Size { width: width as u16, height: height as u16 };
        Rect { corner: Point { x: x as i32, y: y as i32 }, size }
    }

    /// Blends `colour` in through `mask`, cutting off what is outside the surface.
    fn blend_glyph(&mut self, mask: &GlyphMask, corner: Point, [red, green, blue, _]: [u8; 4]) {
        let (width, height) = (self.pixmap.width() as i32, self.pixmap.height() as i32);
        let pixels = self.pixmap.data_mut().as_chunks_mut::<4>().0;
        for (y, row) in (corner.y..height).zip(mask.rows()) {
            for (x, &coverage) in (corner.x..width).zip(row) {
                if coverage > 0 && x >= 0 && y >= 0 {
                    let mix = |old: u8, new: u8| {
                        let share = u16::from(coverage);
                        ((u16::from(old) * (255 - share) + u16::from(new) * share) / 255) as u8
                    };
                    let pixel = &mut pixels[(y * width + x) as usize];
                    let [r, g, b, a] = *pixel;
                    *pixel = [mix(r, red), mix(g, green), mix(b, blue), mix(a, u8::MAX)];
                }
            }
        }
    }

    /// In pixels, with straight edges on whole ones so that they are sharp.
    fn path(&self, area: Area, radius: f32, inset: f32) -> Option<Path> {
        // How far from a corner the control points of a quarter circle lie.
        const CONTROL_POINT: f32 = 0.448;
        let pixels = |units: f32| (units * self.hud.scale).round();
        let (left, top) = (pixels(area.x) + inset, pixels(area.y) + inset);
        let [width, height] = [area.width, area.height].map(|units| pixels(units) - 2.0 * inset);
        let (right, bottom) = (left + width, top + height);
        let r = (pixels(radius) - inset).min(width / 2.0).min(height / 2.0).max(0.0);
        let c = r * CONTROL_POINT;
        let mut path = PathBuilder::new();
        path.move_to(right - r, top);
        path.cubic_to(right - c, top, right, top + c, right, top + r);
        path.line_to(right, bottom - r);
        path.cubic_to(right, bottom - c, right - c, bottom, right - r, bottom);
        path.line_to(left + r, bottom);
        path.cubic_to(left + c, bottom, left, bottom - c, left, bottom - r);
        path.line_to(left, top + r);
        path.cubic_to(left, top + c, left + c, top, left + r, top);
        path.close();
        path.finish().filter(|_| width > 0.0 && height > 0.0)
    }

    fn paint(&self, colour: HudColour) -> Paint<'static> {
        let [red, green, blue, alpha] = colour.rgba(self.hud.palette);
        let mut paint = Paint::default();
        paint.set_color_rgba8(red, green, blue, alpha);
        paint
    }
}
