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
        page::set_field_bottom(if is_typing { field_bottom() } else { 0.0 });
    }
}

/// As a share of the screen's height. The battle's field is not egui's, and is at the top.
fn field_bottom() -> f32 {
    let mut share = 0.0;
    egui_macroquad::cfg(|ctx| {
        let focused = ctx
            .memory(|it| it.focused())
            .filter(|&id| egui::TextEdit::load_state(ctx, id).is_some());
        if let Some(field) = focused.and_then(|id| ctx.read_response(id)) {
            share = (field.rect.bottom() / ctx.screen_rect().height()).min(1.0);
        }
    });
    share
}
