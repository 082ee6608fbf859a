//! The map editor's screen.

mod canvas;
mod desk;
mod dialogs;
mod files;
mod overlays;
mod panels;
mod pointer;
mod shortcuts;
mod toolbar;

use std::path::Path;

use bolo_core::map::Map;
use bolo_editor::Editor;
use bolo_store::settings::Settings;
use egui::{CentralPanel, Context, Frame, ScrollArea, Sense, SidePanel, TopBottomPanel};

use crate::events::Event;

pub enum Wish {
    Play(Map),
    Host(Map),
    Close,
}

pub struct Workshop {
    pub desk: desk::Desk,
    pub editor: Editor,
    view: canvas::View,
}

impl Workshop {
    pub fn open(path: Option<&Path>) -> Self {
        let (desk, editor) = desk::Desk::open(path);
        Self { desk, editor, view: canvas::View::default() }
    }

    pub fn draw(&mut self, _: &Settings) {
        macroquad::window::clear_background(macroquad::color::BLACK);
    }

    pub fn show(&mut self, ctx: &Context, events: &[Event], _: &mut Settings) -> Option<Wish> {
        let is_free = !self.desk.has_dialog();
        if is_free && !ctx.wants_keyboard_input() {
            self.obey_keys(events);
        }
        let Self { desk, editor, view } = self;
        if desk.take_fresh() {
            view.fit();
        }
        TopBottomPanel::top("menu").show(ctx, |ui| ui.horizontal(|ui| desk.menu(ui, editor)));
        TopBottomPanel::bottom("status").show(ctx, |ui| toolbar::status(ui, editor, view.pointed));
        SidePanel::left("tools").resizable(false).exact_width(250.0).show(ctx, |ui| {
            ui.checkbox(&mut view.shows_fairness, "Who is first where");
            ScrollArea::vertical().show(ui, |ui| toolbar::show(ui, editor));
        });
        SidePanel::right("side").resizable(false).exact_width(290.0).show(ctx, |ui| {
            if let Some(square) = desk.side_panel(ui, editor) {
                view.go_to(square);
            }
        });
        CentralPanel::default().frame(Frame::NONE).show(ctx, |ui| {
            let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::drag());
            view.frame(response.rect, editor);
            if is_free {
                pointer::follow(&response, view, editor);
            }
            view.paint(&painter, editor);
            if view.shows_fairness {
                overlays::fairness(&painter, view, desk);
            }
            overlays::problems(&painter, view, desk);
        });
        desk.dialogs(ctx, editor)
    }
}
