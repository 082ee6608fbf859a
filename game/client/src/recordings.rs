//! Recording games unasked, within the room that the settings give them.

use std::path::Path;

use bolo_runtime::LaunchConfig;
use bolo_store::recordings;
use bolo_store::settings::{Settings, SettingsFile};

/// Has a game that is to be shown in a window recorded, as those from the menus are.
pub fn keep_recording(plan: &mut LaunchConfig) {
    arrange(plan, &SettingsFile::open().1);
}

pub(crate) fn arrange(plan: &mut LaunchConfig, settings: &Settings) {
    if plan.record.is_none() && settings.recordings_limit().is_some() {
        make_room(settings);
        (plan.record, plan.record_is_optional) = (recordings::fresh_path(), true);
    }
}

fn make_room(settings: &Settings) {
    // A mistake in the file leaves the default in place of a limit that may have been far higher.
    if let Some(limit) = settings.recordings_limit().filter(|_| settings.file_problem.is_none()) {
        recordings::prune(limit);
    }
}

pub(crate) fn is_named_as_one(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case(recordings::EXTENSION))
}

pub(crate) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
