//! Choosing a file in a browser, which has a dialog of its own for that.

use std::path::PathBuf;

use egui::Context;

use crate::page;

/// Menus show it in place of their page, and the editor over itself.
pub struct FileBrowser;

impl FileBrowser {
    pub fn for_file(title: &'static str) -> Self {
        page::ask_for_file(title);
        Self
    }

    pub fn for_map() -> Self {
        Self::for_file("Open a map")
    }

    /// Empties `slot` once the page's dialog is answered.
    pub fn show(slot: &mut Option<Self>, _: &Context) -> Option<PathBuf> {
        slot.take_if(|_| !page::is_asking_for_file()).and_then(|_| page::take_upload(true))
    }

    /// A page can open no file by its path.
    pub fn is_path_typed(_: &Context) -> bool {
        false
    }
}

/// Only the name counts, since a download has no folder.
pub fn typed_path(text: &str) -> PathBuf {
    std::path::Path::new(text.trim()).file_name().unwrap_or_default().into()
}
