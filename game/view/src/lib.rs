//! Draws Bolo's battlefield: object list, dirty squares, sprites and camera. Knows no window.
//!
//! A window keeps a [`Canvas`], and each frame gives it a map, an [`ObjectList`] and a
//! [`Camera`]. For a single picture there is [`render`]. docs/internals/drawing.md describes the design.

mod art;
mod camera;
mod canvas;
mod geometry;
mod ground;
mod image;
mod objects;
mod overview;
mod side_style;

pub use art::{Icon, Palette};
pub use camera::{Camera, FollowCamera, Zoom};
pub use canvas::{Canvas, Patch, Region, render};
pub use geometry::{Point, Rect, Size};
pub use image::Image;
pub use objects::ObjectList;
pub use overview::{overview, terrain_colour};
pub use side_style::{Emblem, SideStyle, SideStyles};
