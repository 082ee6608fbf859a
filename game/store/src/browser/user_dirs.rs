//! The paths that a user's files have in a browser's storage.

use std::path::PathBuf;

pub fn settings_file() -> Option<PathBuf> {
    Some("/settings.toml".into())
}

pub fn maps() -> Option<PathBuf> {
    Some("/maps".into())
}

pub fn stamps() -> Option<PathBuf> {
    Some("/stamps".into())
}

pub fn editor() -> Option<PathBuf> {
    Some("/editor".into())
}

pub fn recordings() -> Option<PathBuf> {
    Some(crate::storage::RECORDINGS.into())
}

pub fn mission_progress() -> Option<PathBuf> {
    Some("/missions.toml".into())
}
