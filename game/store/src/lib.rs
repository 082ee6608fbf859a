//! What Bolo keeps: settings, players' keys, maps, rules, modes, missions and recordings. It knows no window.
//!
//! They are files on a disk or, in a browser, paths in its storage. [`storage`] hides which.

pub mod areas;
pub mod bounded;
pub mod file_kind;
mod key_file;
pub mod maps;
pub mod missions;
pub mod modes;
pub mod names;
mod other_formats;
pub mod recordings;
pub mod rules;
pub mod settings;
mod typed_file;

#[cfg_attr(target_arch = "wasm32", path = "browser/atomic.rs")]
pub mod atomic;
#[cfg_attr(target_arch = "wasm32", path = "browser/profile.rs")]
pub mod profile;
#[cfg_attr(target_arch = "wasm32", path = "browser/storage.rs")]
pub mod storage;
#[cfg_attr(target_arch = "wasm32", path = "browser/user_dirs.rs")]
pub mod user_dirs;

#[cfg(not(target_arch = "wasm32"))]
pub mod log_file;
#[cfg(not(target_arch = "wasm32"))]
pub mod paths;

use std::path::PathBuf;
use std::time::SystemTime;

/// A file or a folder, as [`storage::list`] finds it.
pub struct Entry {
    pub path: PathBuf,
    pub is_file: bool,
    pub bytes: u64,
    pub modified: SystemTime,
}

/// `SystemTime::now`, which panics in a browser.
pub fn now() -> SystemTime {
    SystemTime::UNIX_EPOCH + web_time::SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}
