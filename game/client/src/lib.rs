//! Bolo's window: the battlefield, the HUD over it, and the controls.

mod battlefield;
mod controls;
mod display;
mod events;
mod hud;
mod play;
mod screen;
mod window;

pub use display::{Error, check_display};
pub use window::run;
