//! Maps from pictures, and pictures of maps.

mod canvas;
mod export;
mod import;
#[cfg(test)]
mod tests;

pub use self::canvas::MapCanvas;
pub use self::export::export;
use self::export::objects;
pub use self::import::{ImportOptions, Picture, PictureColour};

/// The largest file that [`Picture::read`] takes.
pub const MAX_MIB: u64 = 32;
const MAX_BYTES: usize = (MAX_MIB as usize) << 20;
/// The longest side of a picture that is read or written, in pixels.
pub(crate) const MAX_SIDE: u32 = 8192;
const MAX_PIXELS: u32 = 32_000_000;
/// The largest scale of an export, in pixels a square.
pub const LARGEST_SCALE: u16 = 64;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the picture's file is larger than {MAX_MIB} MiB")]
    FileTooLarge,
    #[error(
        "the picture is {width} by {height} pixels, and the limit is {MAX_SIDE} a side and \
         {} million in all", MAX_PIXELS / 1_000_000
    )]
    TooManyPixels { width: u32, height: u32 },
    #[error("the file is not a PNG, JPEG, GIF or BMP picture")]
    NotAPicture,
    #[error("the picture is damaged: {0}")]
    Damaged(String),
    #[error("the scale for this map must be from 1 to {largest} pixels a square")]
    Scale { largest: u16 },
    #[error("the picture cannot be made: {0}")]
    Encoding(String),
}
