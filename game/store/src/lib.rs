//! What Bolo keeps on disk: settings, players' keys and maps. It knows no window.

pub mod atomic;
pub mod bounded;
pub mod file_kind;
mod key_file;
pub mod maps;
pub mod names;
pub mod paths;
pub mod places;
pub mod profile;
pub mod recordings;
pub mod settings;
