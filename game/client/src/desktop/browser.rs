//! A browser's tab as a desktop.

use std::path::PathBuf;

use super::Desktop;
use crate::page;

pub struct BrowserDesktop;

impl Desktop for BrowserDesktop {
    fn take_dropped_files(&mut self) -> Vec<PathBuf> {
        page::take_upload(false).into_iter().collect()
    }

    fn set_full_screen(&mut self, is_full_screen: bool) {
        page::set_full_screen(is_full_screen);
    }

    fn set_typing(&mut self, is_typing: bool, is_secret: bool) {
        page::set_typing(is_typing, is_secret);
    }
}
