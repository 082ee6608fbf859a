//! RGBA images in memory, and alpha blending.

use crate::geometry::{Point, Rect, Size};

/// Red, green, blue and alpha, the colours already multiplied by the alpha.
pub(crate) type Pixel = [u8; 4];

/// A picture, in rows from the top.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Image {
    size: Size,
    pixels: Vec<Pixel>,
}

impl Image {
    pub(crate) fn blank(size: Size) -> Self {
        Self { size, pixels: vec![[0; 4]; size.area()] }
    }

    pub(crate) fn from_pixels(size: Size, pixels: Vec<Pixel>) -> Self {
        debug_assert_eq!(size.area(), pixels.len());
        Self { size, pixels }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// Four bytes a pixel: red, green, blue and alpha, premultiplied.
    pub fn rgba(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    pub(crate) fn pixels_mut(&mut self) -> &mut [Pixel] {
        &mut self.pixels
    }

    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.size = other.size;
        self.pixels.clone_from(&other.pixels);
    }

    /// Lays `top` over this picture with its corner `at`, cutting off what sticks out.
    pub(crate) fn draw(&mut self, top: &Self, at: Point) {
        let bounds = Rect { corner: Point::default(), size: self.size };
        let Some(shared) = bounds.overlap(Rect { corner: at, size: top.size }) else { return };
        let width = usize::from(shared.size.width);
        for y in shared.corner.y..shared.end().y {
            let start = Point { x: shared.corner.x, y };
            let (to, from) = (self.index(start), top.index(start - at));
            let row = self.pixels[to..to + width].iter_mut();
            row.zip(&top.pixels[from..from + width]).for_each(|(under, &over)| blend(under, over));
        }
    }

    /// The part of this picture that lies in `rect`.
    pub(crate) fn part(&self, rect: Rect) -> Self {
        let mut part = Self::blank(rect.size);
        part.draw(self, Point::default() - rect.corner);
        part
    }

    /// Scales down to `size` with a box filter.
    pub(crate) fn shrunk(&self, size: Size) -> Self {
        let columns = shares(self.size.width, size.width);
        let mut pixels = Vec::with_capacity(size.area());
        for rows in shares(self.size.height, size.height) {
            pixels.extend(columns.iter().map(|columns| {
                let mut sum = [0.5; 4];
                for &(y, down) in &rows {
                    for &(x, across) in columns {
                        let pixel = self.pixels[y * usize::from(self.size.width) + x];
                        for channel in 0..4 {
                            sum[channel] += f32::from(pixel[channel]) * down * across;
                        }
                    }
                }
                sum.map(|channel| channel as u8)
            }));
        }
        Self { size, pixels }
    }

    /// The smallest rectangle outside which every pixel is clear.
    pub(crate) fn visible_bounds(&self) -> Rect {
        let is_visible =
            |x: u16, y: u16| self.pixels[self.index(Point { x: x.into(), y: y.into() })] != [0; 4];
        let Size { width, height } = self.size;
        let (x, width) = extent(width, |x| (0..height).any(|y| is_visible(x, y)));
        let (y, height) = extent(height, |y| (x..x + width).any(|x| is_visible(x, y)));
        Rect { corner: Point { x: x.into(), y: y.into() }, size: Size { width, height } }
    }

    fn index(&self, point: Point) -> usize {
        point.y as usize * usize::from(self.size.width) + point.x as usize
    }
}

impl std::fmt::Debug for Image {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Image({} × {})", self.size.width, self.size.height)
    }
}

/// For each of `to` pixels along a side: which of `from` it covers, and their shares in it.
fn shares(from: u16, to: u16) -> Vec<Vec<(usize, f32)>> {
    let (from, to) = (usize::from(from), usize::from(to));
    let covered = |pixel: usize| {
        let (start, end) = (pixel * from, (pixel + 1) * from);
        let overlap = |old: usize| end.min((old + 1) * to) - start.max(old * to);
        (start / to..end.div_ceil(to)).map(|old| (old, overlap(old) as f32 / from as f32)).collect()
    };
    (0..to).map(covered).collect()
}

/// The start and length of the run from the first to the last index that `holds`.
fn extent(length: u16, holds: impl Fn(u16) -> bool) -> (u16, u16) {
    let first = (0..length).find(|&index| holds(index));
    let last = (0..length).rfind(|&index| holds(index));
    first.zip(last).map_or((0, 0), |(first, last)| (first, last - first + 1))
}

#[inline(always)]
pub(crate) fn blend(under: &mut Pixel, over: Pixel) {
    match over[3] {
        0 => {}
        u8::MAX => *under = over,
        alpha => {
            // Two channels at a time, each with a spare byte to multiply into.
            const PAIR: u32 = 0x00ff_00ff;
            let (old, keep) = (u32::from_le_bytes(*under), 256 - u32::from(alpha));
            let kept = ((old & PAIR) * keep) >> 8 & PAIR | ((old >> 8 & PAIR) * keep) & !PAIR;
            *under = kept.wrapping_add(u32::from_le_bytes(over)).to_le_bytes();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blending_over_an_opaque_pixel_leaves_it_opaque_and_never_overflows() {
        for alpha in 0..=u8::MAX {
            let mut white = [u8::MAX; 4];
            blend(&mut white, [alpha; 4]);
            assert_eq!(white, [u8::MAX; 4], "alpha {alpha}");
        }
    }

    #[test]
    fn what_sticks_out_is_cut_off() {
        const RED: Pixel = [255, 0, 0, 255];
        let mut image = Image::blank(Size::square(2));
        image.draw(&Image::from_pixels(Size::square(2), vec![RED; 4]), Point { x: -1, y: 1 });
        assert_eq!(image.pixels, [[0; 4], [0; 4], RED, [0; 4]]);
        assert_eq!(
            image.visible_bounds(),
            Rect { corner: Point { x: 0, y: 1 }, size: Size::square(1) }
        );
    }
}
