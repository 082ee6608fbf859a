//! The window's size: at first, at least, and in full screen.

use bolo_view::Size;
use macroquad::miniquad::window::{dpi_scale, set_window_size};

use crate::desktop::Desktop;
use crate::graphics;

/// In points, which on a dense display are larger than pixels.
pub const USUAL: Size = Size { width: 1280, height: 720 };
/// In pixels. In anything smaller the panels would hide the tank.
const LEAST: Size = Size { width: 640, height: 480 };
/// The rest of the screen is left for the title bar and the desktop's own panels.
const MOST_OF_SCREEN: f32 = 0.9;

pub struct WindowSize {
    is_full_screen: bool,
    /// The last size that was too small. A tiling desktop may insist on it, and is asked only once.
    refused: Option<Size>,
}

impl WindowSize {
    pub fn new(desktop: &mut dyn Desktop) -> Self {
        desktop.set_least_size(LEAST);
        // Only macOS opens a window in points.
        if let Some(size) = desktop.work_area().and_then(|room| scaled(dpi_scale(), room)) {
            resize(size);
        }
        Self { is_full_screen: false, refused: None }
    }

    /// Call it in every frame.
    pub fn update(&mut self, desktop: &mut dyn Desktop, is_full_screen: bool) {
        if std::mem::replace(&mut self.is_full_screen, is_full_screen) != is_full_screen {
            desktop.set_full_screen(is_full_screen);
        }
        // A page has the size that it is given.
        if crate::IN_BROWSER {
            return;
        }
        let size = graphics::size();
        let enough =
            Size { width: size.width.max(LEAST.width), height: size.height.max(LEAST.height) };
        let too_small = Some(size).filter(|&size| size != enough && !graphics::is_hidden());
        if std::mem::replace(&mut self.refused, too_small) != too_small && too_small.is_some() {
            resize(enough);
        }
    }
}

/// The size to open at on a dense display, if that is more pixels than usual.
fn scaled(pixels_per_point: f32, room: Size) -> Option<Size> {
    let fit = |room: u16, usual: u16| MOST_OF_SCREEN * f32::from(room) / f32::from(usual);
    let scale =
        pixels_per_point.min(fit(room.width, USUAL.width)).min(fit(room.height, USUAL.height));
    let side = |usual: u16| (f32::from(usual) * scale).round() as u16;
    (scale > 1.0).then(|| Size { width: side(USUAL.width), height: side(USUAL.height) })
}

fn resize(pixels: Size) {
    let unit = if cfg!(target_os = "macos") { dpi_scale() } else { 1.0 };
    let side = |pixels: u16| (f32::from(pixels) / unit).ceil() as u32;
    set_window_size(side(pixels.width), side(pixels.height));
}

#[test]
fn a_dense_display_gets_as_large_a_window_as_fits() {
    let opens_at = |scale, width, height| scaled(scale, Size { width, height }).map(|it| it.width);
    assert_eq!(opens_at(2.0, 3840, 2160), Some(2560));
    assert_eq!(opens_at(1.5, 1920, 1040), Some(1664));
    assert_eq!(opens_at(1.0, 3840, 2160), None);
}
