//! Bolo's sound effects, made by synthesis, and their playing.
//!
//! A window keeps one [`Speaker`], and shows it each frame's scene. docs/internals/sound.md tells the rest.

mod bank;
mod cue;
#[cfg_attr(target_arch = "wasm32", path = "web_audio.rs")]
mod device;
mod error;
mod mixer;
mod recipes;
mod scene_tracker;
mod speaker;
mod synth;
#[cfg(test)]
mod tests;

pub use error::Error;
pub use speaker::Speaker;
