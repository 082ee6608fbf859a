//! Automatic recording of windowed games, within the disk limit in the settings.

use std::path::Path;

use bolo_runtime::LaunchConfig;
use bolo_store::recordings;
use bolo_store::settings::{Settings, SettingsFile};

/// Turns on recording for a windowed game that the command line starts.
pub fn record_automatically(config: &mut LaunchConfig) {
    set_up_recording(config, &SettingsFile::open().1);
}

pub(crate) fn set_up_recording(config: &mut LaunchConfig, settings: &Settings) {
    if config.record.is_none() && settings.recordings_limit().is_some() {
        prune_old(settings);
        (config.record, config.record_is_optional) = (recordings::fresh_path(), true);
    }
}

fn prune_old(settings: &Settings) {
    // A mistake in the file leaves the default in place of a limit that may have been far higher.
    if let Some(limit) = settings.recordings_limit().filter(|_| settings.file_problem.is_none()) {
        recordings::prune(limit);
    }
}

pub(crate) fn has_recording_extension(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case(recordings::EXTENSION))
}

pub(crate) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
