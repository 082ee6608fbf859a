//! The editor's bar, panel and dialogs, as yet round no canvas.

#![allow(dead_code)]
mod desk;
mod dialogs;
mod files;
mod panels;
use bolo_core::map::Map;
use bolo_store::settings::Settings;
pub enum Wish {
    Play(Map),
    Host(Map),
    Close,
}
pub struct Workshop {
    pub desk: desk::Desk,
    pub editor: bolo_editor::Editor,
}
impl Workshop {
    pub fn open(p: Option<&std::path::Path>) -> Self {
        let (desk, editor) = desk::Desk::open(p);
        Self { desk, editor }
    }
    pub fn draw(&mut self, _: &Settings) {}
    pub fn show(
        &mut self,
        ctx: &egui::Context,
        _: &[crate::events::Event],
        _: &mut Settings,
    ) -> Option<Wish> {
        egui::TopBottomPanel::top("t")
            .show(ctx, |ui| ui.horizontal(|ui| self.desk.menu(ui, &mut self.editor)));
        egui::SidePanel::right("r")
            .exact_width(290.0)
            .show(ctx, |ui| self.desk.side_panel(ui, &mut self.editor));
        self.desk.dialogs(ctx, &mut self.editor)
    }
}
