//! Bolo's window: the menus, the battlefield, the HUD over it, and the controls.

mod aiming_line;
mod app;
mod battlefield;
mod camera;
mod controls;
mod desktop;
mod display;
mod editor;
mod events;
mod fog;
mod fonts;
mod game_screen;
mod graphics;
mod hit_marker;
mod hud;
mod keyboard;
mod launch;
mod menus;
mod meter;
mod pace;
#[cfg(target_arch = "wasm32")]
pub mod page;
mod play;
mod playback_bar_size;
mod recordings;
#[cfg(not(target_arch = "wasm32"))]
mod rejoin;
mod replay;
mod screen;
mod spectate;
mod station_progress;
#[cfg_attr(target_arch = "wasm32", path = "browser/station_task.rs")]
mod station_task;
#[cfg_attr(target_arch = "wasm32", path = "browser/task.rs")]
mod task;
mod theme;
mod touch;
mod touch_mode;
mod tutorial;
mod ui;
mod window;
mod window_size;

pub use display::{Error, check_display};
pub use launch::{FirstScreen, WindowEvent, WindowOptions};
pub use recordings::record_automatically;
#[cfg(not(target_arch = "wasm32"))]
pub use rejoin::RejoinFile;
pub use screen::Screen;
pub use station_progress::StationProgress;
pub use touch::set_in_use as set_touch_in_use;
pub use window::run;

/// A browser has no threads, files, listening sockets or serial ports, and cannot quit.
const IN_BROWSER: bool = cfg!(target_arch = "wasm32");
