//! Bolo's window: the menus, the battlefield, the HUD over it, and the controls.

mod app;
mod battlefield;
mod camera;
mod controls;
mod desktop;
mod display;
mod editor;
mod events;
mod fonts;
mod game_screen;
mod graphics;
mod hud;
mod keyboard;
mod launch;
mod menus;
mod meter;
mod pace;
mod play;
mod recordings;
mod replay;
mod screen;
mod spectate;
mod station_progress;
mod theme;
mod touch;
mod tutorial;
mod ui;
mod window;
mod window_size;

pub use display::{Error, check_display};
pub use launch::{FirstScreen, WindowEvent, WindowOptions};
pub use recordings::record_automatically;
pub use screen::Screen;
pub use station_progress::StationProgress;
pub use window::run;
