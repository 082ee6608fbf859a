//! The map editor's screen.

mod dialogs;
mod document_ui;
mod files;
mod fingers;
mod icons;
mod minimap;
mod overlays;
mod palette;
mod panels;
mod pointer;
mod renderer;
mod shortcuts;
mod status;
mod tool_options;
mod toolbar;
mod viewport;

use std::path::Path;

use bolo_editor::Editor;
use bolo_store::settings::Settings;
use egui::{CentralPanel, Context, Frame, ScrollArea, Sense, SidePanel, TopBottomPanel};

pub use self::overlays::OverlayToggles;
use crate::events::InputEvent;
use crate::menus::maps::EditedMap;
use crate::{touch, ui};

/// In points. On a lower screen the minimap would leave no room for the checks.
const MIN_HEIGHT_FOR_MINIMAP: f32 = 600.0;

/// What the editor asks the app to do.
pub enum EditorRequest {
    Play(EditedMap),
    Host(EditedMap),
    /// Close the editor.
    Close,
    /// Close the window.
    Quit,
}

/// The map editor's screen: tools, map view, panels and dialogs.
pub struct EditorScreen {
    pub document_ui: document_ui::DocumentUi,
    pub editor: Editor,
    pub layers: OverlayToggles,
    viewport: viewport::Viewport,
    renderer: renderer::MapRenderer,
    fingers: fingers::Fingers,
    tool_options: tool_options::ToolOptions,
    /// A small screen has room for one side panel at most.
    open_side: Option<Side>,
    has_been_shown: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Tools,
    Checks,
}

impl EditorScreen {
    pub fn open(path: Option<&Path>) -> Self {
        let (document_ui, editor) = document_ui::DocumentUi::open(path);
        Self {
            document_ui,
            editor,
            layers: OverlayToggles::default(),
            viewport: viewport::Viewport::default(),
            renderer: renderer::MapRenderer::default(),
            fingers: fingers::Fingers::default(),
            tool_options: tool_options::ToolOptions::default(),
            open_side: Some(Side::Tools),
            has_been_shown: false,
        }
    }

    pub fn zoom_in(&mut self) {
        self.viewport.zoom(true, None);
    }

    pub fn zoom_out(&mut self) {
        self.viewport.zoom(false, None);
    }

    pub fn fit(&mut self) {
        self.viewport.fit();
    }

    pub fn draw(&mut self, _: &Settings) {
        macroquad::window::clear_background(macroquad::color::BLACK);
    }

    pub fn show(
        &mut self,
        ctx: &Context,
        events: &[InputEvent],
        settings: &mut Settings,
    ) -> Option<EditorRequest> {
        self.document_ui.assumed.rules = settings.rules;
        // On an upright phone the tools would cover most of the map.
        if !std::mem::replace(&mut self.has_been_shown, true) && ui::is_narrow(ctx) {
            self.open_side = None;
        }
        let has_no_dialog = !self.document_ui.has_dialog();
        if has_no_dialog && !ctx.wants_keyboard_input() {
            // A paste goes where the pointer is now, not where it was a frame ago.
            let pointer = self.viewport.pointed.and(ctx.pointer_latest_pos());
            self.viewport.pointed = pointer.map(|at| self.viewport.square_at(at));
            self.on_keys(events);
        }
        if self.document_ui.take_new_map() {
            self.viewport.fit();
            self.renderer.invalidate();
        }
        TopBottomPanel::top("menu").show(ctx, |ui| self.top_bar(ui));
        TopBottomPanel::bottom("status").show(ctx, |ui| self.status_bar(ui));
        let [shows_tools, shows_checks] = [Side::Tools, Side::Checks]
            .map(|side| !ui::is_compact(ctx) || self.open_side == Some(side));
        let tools_width = if touch::is_in_use() { 288.0 } else { 250.0 };
        let tools = SidePanel::left("tools").resizable(false).exact_width(tools_width);
        tools.show_animated(ctx, shows_tools, |ui| {
            ScrollArea::vertical().show(ui, |ui| self.tool_panel(ui));
        });
        let Self { document_ui, editor, layers, viewport, renderer, fingers, tool_options, .. } =
            self;
        let checks = SidePanel::right("side").resizable(false).exact_width(290.0);
        checks.show_animated(ctx, shows_checks, |ui| {
            ui.add_space(6.0);
            if ctx.screen_rect().height() >= MIN_HEIGHT_FOR_MINIMAP {
                minimap::show(ui, viewport, renderer, editor);
            }
            document_ui.side_panel(ui, editor);
        });
        if let Some(square) = document_ui.take_square_to_show() {
            viewport.go_to(square, ctx.input(|input| input.time));
        }
        CentralPanel::default().frame(Frame::NONE).show(ctx, |ui| {
            let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::drag());
            viewport.frame(response.rect, ctx.pixels_per_point(), editor);
            let is_pinching = fingers.update(events, ctx.pixels_per_point(), viewport, editor);
            if has_no_dialog && !is_pinching {
                pointer::handle_input(&response, viewport, editor);
            } else {
                pointer::end_stroke(viewport, editor);
                viewport.pointed = None;
            }
            viewport.paint(&painter, renderer, editor);
            overlays::paint(&painter, viewport, *layers, editor, document_ui);
            if let Err(error) = tool_options.show(ctx, response.rect.min, editor) {
                document_ui.fail(&error);
            }
        });
        settings.rules = document_ui.assumed.rules;
        document_ui.dialogs(ctx, editor)
    }

    fn top_bar(&mut self, ui: &mut egui::Ui) {
        if !ui::is_compact(ui.ctx()) {
            ui.horizontal(|ui| self.document_ui.menu(ui, &mut self.editor));
            return;
        }
        ui.horizontal_wrapped(|ui| {
            for (side, label) in [(Side::Tools, "Tools"), (Side::Checks, "Checks")] {
                let is_open = self.open_side == Some(side);
                if ui.add(egui::Button::new(label).selected(is_open)).clicked() {
                    self.open_side = (!is_open).then_some(side);
                }
            }
            self.document_ui.menu(ui, &mut self.editor);
        });
    }
}
