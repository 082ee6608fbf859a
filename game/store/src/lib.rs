//! What Bolo keeps on disk: settings, players' keys and maps. It knows no window.

pub mod atomic;
pub mod bounded;
mod key_file;
pub mod maps;
pub mod places;
pub mod profile;
pub mod recordings;
pub mod settings;
