//! The box over the map that holds the options of the current tool, if it has any.

use anyhow::{Context as _, Result};
use bolo_editor::{Editor, MinePattern, Paint, Tool, WandReach};
use bolo_store::user_dirs;
use egui::{Area, Button, Context, Frame, Id, Order, Pos2, TextureHandle, Ui, vec2};

use super::files::stamps::{self, Stamp};
use super::panels::compact;
use crate::menus::maps::preview;
use crate::ui;

const WIDTH: f32 = 232.0;
const THUMBNAIL: u16 = 64;

#[derive(Default)]
pub struct ToolOptions {
    /// Read when the stamp tool is first used.
    stamps: Vec<(TextureHandle, Stamp)>,
    chosen_stamp: usize,
    new_name: String,
}

impl ToolOptions {
    pub fn show(&mut self, ctx: &Context, corner: Pos2, editor: &mut Editor) -> Result<()> {
        let (tool, paint) = (editor.settings.tool, editor.settings.paint);
        let lays_mines = paint == Paint::Mine
            && tool.uses_paint()
            && !matches!(tool, Tool::Eraser | Tool::Picker);
        if !lays_mines && !matches!(tool, Tool::Wand | Tool::Stamp | Tool::Text) {
            return Ok(());
        }
        let area = Area::new(Id::new(("tool options", tool))).order(Order::Middle).fade_in(false);
        let shown = area.fixed_pos(corner + vec2(6.0, 6.0)).show(ctx, |ui| {
            let contents = |ui: &mut Ui| {
                compact(ui);
                match tool {
                    Tool::Stamp => return self.show_stamps(ui, editor),
                    Tool::Wand => {
                        let reaches = [
                            (WandReach::SameTerrain, "One terrain"),
                            (WandReach::Island, "Whole island"),
                        ];
                        ui::choice(ui, &mut editor.settings.wand, &reaches);
                    }
                    Tool::Text => {
                        ui.set_width(WIDTH);
                        ui::field(ui, &mut editor.text, "Type here, then click the map");
                    }
                    _ => {}
                }
                if lays_mines {
                    let patterns = MinePattern::ALL.map(|it| (it, name(it)));
                    ui::choice(ui, &mut editor.settings.mines, &patterns);
                }
                Ok(())
            };
            Frame::popup(ui.style()).inner_margin(8).show(ui, contents).inner
        });
        shown.inner
    }

    fn show_stamps(&mut self, ui: &mut Ui, editor: &mut Editor) -> Result<()> {
        let (folder, was_chosen) =
            (user_dirs::stamps(), self.stamps.get(self.chosen_stamp).map(|_| self.chosen_stamp));
        if self.stamps.is_empty() {
            let listed = stamps::list(folder.as_deref()).into_iter();
            self.stamps =
                listed.map(|it| (preview(ui.ctx(), &it.map, 2 * THUMBNAIL), it)).collect();
            self.chosen_stamp = self.chosen_stamp.min(self.stamps.len() - 1);
        }
        ui.set_width(WIDTH);
        egui::ScrollArea::vertical().max_height(230.0).min_scrolled_height(230.0).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().button_padding = vec2(3.0, 3.0);
                for (index, (picture, stamp)) in self.stamps.iter().enumerate() {
                    let picture = (picture.id(), egui::Vec2::splat(THUMBNAIL.into()));
                    let button =
                        ui.add(Button::image(picture).selected(index == self.chosen_stamp));
                    ui::tooltip(&button, &stamp.name);
                    if button.clicked() {
                        self.chosen_stamp = index;
                    }
                }
            });
        });
        let Some((_, stamp)) = self.stamps.get(self.chosen_stamp) else { return Ok(()) };
        if was_chosen != Some(self.chosen_stamp) {
            editor.load_stamp(&stamp.map);
        }
        ui.label(ui::shortened(&stamp.name, 26));
        if editor.selection().is_none() {
            ui::note(ui, "To make your own, select part of the map first.");
            return Ok(());
        }
        let field = ui::field(ui, &mut self.new_name, "A name for the selection");
        if ui.button("Save it as a stamp").clicked() || ui::entered(&field) {
            let stamp = editor.selection_as_stamp().context("a stamp needs more than deep sea")?;
            let path = Some(stamps::save(folder.as_deref(), &self.new_name, &stamp)?);
            let place = stamps::list(folder.as_deref()).iter().position(|it| it.path == path);
            *self = Self { chosen_stamp: place.unwrap_or(0), ..Self::default() };
        }
        Ok(())
    }
}

fn name(pattern: MinePattern) -> &'static str {
    match pattern {
        MinePattern::Solid => "Solid",
        MinePattern::Chequer => "Chequer",
        MinePattern::Rows => "Rows",
        MinePattern::Spaced => "Spaced",
        MinePattern::Scatter => "Scatter",
    }
}
