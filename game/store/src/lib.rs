//! What Bolo keeps on disk: settings, players' keys, maps and recordings. It knows no window.

pub mod atomic;
pub mod bounded;
pub mod file_kind;
mod key_file;
pub mod log_file;
pub mod maps;
pub mod names;
pub mod paths;
pub mod profile;
pub mod recordings;
pub mod settings;
pub mod user_dirs;
