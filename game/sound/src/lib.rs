//! Bolo's sound effects, made by synthesis, and their playing.
//!
//! A window keeps one [`Speaker`], and shows it each frame's scene. docs/sound.md tells the rest.

mod bank;
mod cue;
mod desk;
mod device;
mod ear;
mod recipes;
mod speaker;
mod synth;
#[cfg(test)]
mod tests;

pub use device::Error;
pub use speaker::Speaker;
