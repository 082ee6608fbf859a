//! The map editor's screen.

mod art;
mod canvas;
mod desk;
mod dialogs;
mod files;
mod icons;
mod minimap;
mod overlays;
mod palette;
mod panels;
mod pointer;
mod shortcuts;
mod status;
mod toolbar;

use std::path::Path;

use bolo_core::map::Map;
use bolo_editor::Editor;
use bolo_store::settings::Settings;
use egui::{CentralPanel, Context, Frame, ScrollArea, Sense, SidePanel, TopBottomPanel};

pub use self::overlays::Layers;
use crate::events::Event;

pub enum Wish {
    Play(Map),
    Host(Map),
    Close,
}

pub struct Workshop {
    pub desk: desk::Desk,
    pub editor: Editor,
    pub layers: Layers,
    view: canvas::View,
    art: art::Art,
}

impl Workshop {
    pub fn open(path: Option<&Path>) -> Self {
        let (desk, editor) = desk::Desk::open(path);
        Self {
            desk,
            editor,
            layers: Layers::default(),
            view: canvas::View::default(),
            art: art::Art::default(),
        }
    }

    pub fn zoom_in(&mut self) {
        self.view.zoom(true, None);
    }

    pub fn zoom_out(&mut self) {
        self.view.zoom(false, None);
    }

    pub fn fit(&mut self) {
        self.view.fit();
    }

    pub fn draw(&mut self, _: &Settings) {
        macroquad::window::clear_background(macroquad::color::BLACK);
    }

    pub fn show(&mut self, ctx: &Context, events: &[Event], _: &mut Settings) -> Option<Wish> {
        let is_free = !self.desk.has_dialog();
        if is_free && !ctx.wants_keyboard_input() {
            // A paste goes where the pointer is now, not where it was a frame ago.
            let pointer = self.view.pointed.and(ctx.pointer_latest_pos());
            self.view.pointed = pointer.map(|at| self.view.square_at(at));
            self.obey_keys(events);
        }
        if self.desk.take_fresh() {
            self.view.fit();
            self.art.forget();
        }
        TopBottomPanel::top("menu")
            .show(ctx, |ui| ui.horizontal(|ui| self.desk.menu(ui, &mut self.editor)));
        TopBottomPanel::bottom("status").show(ctx, |ui| self.status_bar(ui));
        SidePanel::left("tools").resizable(false).exact_width(250.0).show(ctx, |ui| {
            ScrollArea::vertical().show(ui, |ui| self.tool_panel(ui));
        });
        let Self { desk, editor, layers, view, art } = self;
        SidePanel::right("side").resizable(false).exact_width(290.0).show(ctx, |ui| {
            ui.add_space(6.0);
            minimap::show(ui, view, art, editor);
            if let Some(square) = desk.side_panel(ui, editor) {
                view.go_to(square, ctx.input(|input| input.time));
            }
        });
        CentralPanel::default().frame(Frame::NONE).show(ctx, |ui| {
            let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::drag());
            view.frame(response.rect, ctx.pixels_per_point(), editor);
            if is_free {
                pointer::follow(&response, view, editor);
            } else {
                pointer::end_stroke(view, editor);
                view.pointed = None;
            }
            view.paint(&painter, art, editor);
            overlays::paint(&painter, view, *layers, editor, desk);
        });
        desk.dialogs(ctx, editor)
    }
}
