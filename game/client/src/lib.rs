//! Bolo's window: the menus, the battlefield, the HUD over it, and the controls.

mod app;
mod battlefield;
mod controls;
mod display;
mod editor;
mod events;
mod fonts;
mod hud;
mod launch;
mod menus;
mod meter;
mod pace;
mod play;
mod progress;
mod recordings;
mod replay;
mod screen;
mod spectate;
mod tutorial;
mod ui;
mod visit;
mod watch;
mod window;

pub use display::{Error, check_display};
pub use launch::{Opening, Report, Setup};
pub use progress::Progress;
pub use recordings::keep_recording;
pub use window::run;
