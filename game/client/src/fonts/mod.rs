//! Text for the HUD and the menus: our typeface, and the system's fonts for what it lacks.
//!
//! parley shapes, orders and breaks text, fontique lists the system's fonts, and swash turns glyphs
//! into pixels. egui lays out the menus' text itself, from the same fonts.

mod fallback;
mod layout;
mod menus;
mod raster;
mod typeface;

pub use self::fallback::fallback_count;
pub use self::layout::{Cluster, Font, TextLine};
pub use self::menus::{add_fallbacks, visual_order};
pub use self::raster::GlyphMask;
pub use self::typeface::{BOLD, REGULAR};
