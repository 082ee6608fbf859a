//! What the window needs of each system, where miniquad lacks it or has it wrong.

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(windows)]
mod windows;
#[cfg(target_os = "linux")]
mod x11;

use std::path::PathBuf;
use std::time::Duration;

use bolo_store::settings::KeyboardLayout;
use bolo_view::Size;

use crate::keyboard::KeyInput;

const TITLE: &str = "Bolo";

#[derive(Clone, Copy, Debug, Default)]
pub struct WindowStatus {
    pub is_hidden: bool,
    /// There was input since the last poll, or the window was uncovered, moved or resized.
    pub had_activity: bool,
}

/// The window's place on a desktop. What a system does not do better is left to miniquad.
pub trait Desktop {
    /// None where the window learns of input only with a frame.
    fn poll(&mut self) -> Option<WindowStatus> {
        None
    }

    /// The keys since the last call, given miniquad's account of them.
    fn correct_keys(&mut self, reported: Vec<KeyInput>) -> Vec<KeyInput> {
        reported
    }

    /// The layout that is in use, if the system says.
    fn layout(&self) -> Option<&KeyboardLayout> {
        None
    }

    fn take_dropped_files(&mut self) -> Vec<PathBuf> {
        macroquad::input::get_dropped_files().into_iter().filter_map(|file| file.path).collect()
    }

    /// Of the fastest display.
    fn refresh_interval(&self) -> Option<Duration> {
        None
    }

    /// The most that a window can have, in pixels.
    fn work_area(&self) -> Option<Size> {
        None
    }

    /// Where the system can stop the user from going below it.
    fn set_least_size(&mut self, _size: Size) {}

    fn set_full_screen(&mut self, is_full_screen: bool) {
        macroquad::window::set_fullscreen(is_full_screen);
    }

    /// Whether text is being typed, so that an input method may take the keys, and whether that
    /// may be a password.
    fn set_typing(&mut self, _is_typing: bool, _is_secret: bool) {}
}

/// Has only what miniquad gives.
struct Unknown;

impl Desktop for Unknown {}

/// Call it once the window is open.
pub fn attach() -> Box<dyn Desktop> {
    let desktop: Option<Box<dyn Desktop>> = cfg_select! {
        target_os = "linux" => x11::X11Desktop::attach().map(|it| Box::new(it) as _),
        target_os = "macos" => Some(Box::new(macos::MacDesktop::default())),
        windows => windows::WindowsDesktop::attach().map(|it| Box::new(it) as _),
        target_arch = "wasm32" => Some(Box::new(browser::BrowserDesktop)),
        _ => None,
    };
    desktop.unwrap_or_else(|| {
        tracing::info!("cannot reach the desktop, so keys go by miniquad's names");
        Box::new(Unknown)
    })
}

/// miniquad hides the window's id, so on X11 it is found by a unique title and then renamed.
pub fn opening_title() -> String {
    if cfg!(target_os = "linux") {
        format!("{TITLE} ({})", std::process::id())
    } else {
        TITLE.into()
    }
}

/// What the names of keys meant in version 1 of the settings.
pub fn old_key_names() -> KeyboardLayout {
    cfg_select! {
        target_os = "linux" => x11::first_layout().unwrap_or_default(),
        _ => KeyboardLayout::default(),
    }
}

/// Has a browser download a file that has been saved in its storage. On a disk it is there already.
pub fn offer_saved_file(_path: &std::path::Path) {
    #[cfg(target_arch = "wasm32")]
    crate::page::download(_path);
}

pub fn clipboard() -> Option<String> {
    cfg_select! {
        target_os = "macos" => macos::clipboard(),
        _ => macroquad::miniquad::window::clipboard_get(),
    }
}

/// A file as the user knows it. In a browser its folder is only a place in the page's storage.
pub fn shown_path(path: &std::path::Path) -> String {
    match path.file_name().filter(|_| crate::IN_BROWSER) {
        Some(name) => name.display().to_string(),
        None => path.display().to_string(),
    }
}
