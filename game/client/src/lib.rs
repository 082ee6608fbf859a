//! Bolo's window: the battlefield, the gauges over it, and the keys.

mod battlefield;
mod display;
mod hud;
mod keys;
mod screen;
mod window;

pub use display::{Error, check_display};
pub use window::run;
