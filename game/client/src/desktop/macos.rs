//! macOS.

use copypasta::{ClipboardContext, ClipboardProvider};
use objc2_app_kit::NSRunningApplication;

use super::Desktop;
use crate::keyboard::KeyInput;

#[derive(Default)]
pub struct MacDesktop {
    was_active: Option<bool>,
}

impl Desktop for MacDesktop {
    /// miniquad says that the focus is lost each time that the window moves, and not that it is back.
    fn correct_keys(&mut self, mut reported: Vec<KeyInput>) -> Vec<KeyInput> {
        reported.retain(|input| !matches!(input, KeyInput::Focus(_)));
        let is_active = NSRunningApplication::currentApplication().isActive();
        if self.was_active.replace(is_active) != Some(is_active) {
            reported.push(KeyInput::Focus(is_active));
        }
        reported
    }
}

/// miniquad's is always empty.
pub fn clipboard() -> Option<String> {
    ClipboardContext::new().ok()?.get_contents().ok()
}
