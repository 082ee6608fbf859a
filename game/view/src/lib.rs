//! Draws Bolo's battlefield: object list, dirty squares, sprites and camera. Knows no window.
//!
//! A window keeps a [`Canvas`], and each frame gives it a chart, an [`ObjectList`] and a
//! [`Camera`]. For a single picture there is [`render`]. docs/drawing.md tells the whole story.

mod art;
mod camera;
mod canvas;
mod geometry;
mod ground;
mod image;
mod livery;
mod objects;
mod overview;

pub use art::{Icon, Palette};
pub use camera::{Camera, Follower, Zoom};
pub use canvas::{Canvas, Patch, Piece, render};
pub use geometry::{Point, Rect, Size};
pub use image::Image;
pub use livery::{Emblem, Liveries, Livery};
pub use objects::ObjectList;
pub use overview::{overview, terrain_colour};
