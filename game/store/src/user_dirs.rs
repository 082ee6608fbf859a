//! Where this system keeps a user's files. Each is none if the user has no home folder.

use std::path::PathBuf;

use directories::ProjectDirs;

pub fn settings_file() -> Option<PathBuf> {
    Some(project()?.config_dir().join("settings.toml"))
}

/// The user's own maps.
pub fn maps() -> Option<PathBuf> {
    Some(project()?.data_dir().join("maps"))
}

/// The pieces of maps that the user has saved in the editor.
pub fn stamps() -> Option<PathBuf> {
    Some(project()?.data_dir().join("stamps"))
}

/// The map editor's autosaves, and its list of recent files.
pub fn editor() -> Option<PathBuf> {
    Some(project()?.data_local_dir().join("editor"))
}

pub fn recordings() -> Option<PathBuf> {
    Some(project()?.data_local_dir().join("recordings"))
}

/// The best time for each mission that has been won.
pub fn mission_progress() -> Option<PathBuf> {
    Some(project()?.data_dir().join("missions.toml"))
}

pub fn logs() -> Option<PathBuf> {
    Some(project()?.data_local_dir().join("logs"))
}

pub(crate) fn profiles() -> Option<PathBuf> {
    Some(project()?.data_local_dir().join("profiles"))
}

fn project() -> Option<ProjectDirs> {
    ProjectDirs::from("", "", "bolo")
}
