//! The generator's recipe, beside the map that it makes.

use std::hash::{BuildHasher, RandomState};

use bolo_core::map::Map;
use bolo_core::rules::Rules;
use bolo_editor::Symmetry;
use bolo_editor::fairness::Fairness;
use bolo_editor::generator::{MapKind, Recipe, generate};
use egui::{ComboBox, Context, DragValue, Grid, Image, Sense, Slider, TextureHandle, Ui, Vec2};

use super::{confirm, modal};
use crate::editor::panels::{BackgroundJob, verdict};
use crate::menus::maps::preview;
use crate::theme;
use crate::ui;

const PREVIEW: f32 = 380.0;
const COMPACT_PREVIEW: f32 = 200.0;
/// Random seeds are below this, so that they are easy to read out.
const SEEDS_OFFERED: u64 = 100_000;

#[derive(Default)]
pub struct GeneratorDialog {
    recipe: Recipe,
    /// The map, and a line on how fair it is.
    made: BackgroundJob<Recipe, (Map, String)>,
    picture: Option<TextureHandle>,
    is_accepted: bool,
}

impl GeneratorDialog {
    pub fn is_busy(&self) -> bool {
        self.made.is_busy()
    }

    /// Once it is answered, gives the map, or none if it was cancelled.
    pub fn show(&mut self, ctx: &Context) -> Option<Option<Map>> {
        let answer = modal(ctx, "Generate a map", 820.0, |ui| {
            ui::row_or_column(ui, 590.0, |ui| {
                ui.vertical(|ui| self.show_map(ui));
                ui.add_space(16.0);
                ui.vertical(|ui| show_recipe(ui, &mut self.recipe));
            });
            confirm(ui, "Use this map")
        });
        if self.made.update(&self.recipe, make) {
            self.picture = None;
        }
        self.is_accepted = answer.unwrap_or(self.is_accepted);
        // The map on show may be for an earlier recipe, so the answer waits for the right one.
        if self.is_accepted && !self.is_busy() {
            self.is_accepted = false;
            return Some(self.made.latest().map(|(map, _)| map.clone()));
        }
        (answer == Some(false)).then_some(None)
    }

    fn show_map(&mut self, ui: &mut Ui) {
        let side = if ui::is_compact(ui.ctx()) { COMPACT_PREVIEW } else { PREVIEW };
        ui.set_width(side);
        let (frame, _) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
        ui.painter().rect_filled(frame, 8, theme::INSET);
        let Some((map, verdict)) = self.made.latest() else { return };
        let pixels = (side * ui.ctx().pixels_per_point()) as u16;
        let picture = self.picture.get_or_insert_with(|| preview(ui.ctx(), map, pixels));
        Image::new(&*picture).corner_radius(8).paint_at(ui, frame);
        ui::note(ui, verdict);
    }
}

fn make(recipe: &Recipe) -> (Map, String) {
    let map = generate(recipe);
    let verdict = verdict(&Fairness::of(&map, &Rules::STANDARD));
    (map, verdict)
}

fn show_recipe(ui: &mut Ui, recipe: &mut Recipe) {
    let kinds = [
        (MapKind::Island, "Island"),
        (MapKind::Archipelago, "Archipelago"),
        (MapKind::Maze, "Maze"),
    ];
    ui::choice(ui, &mut recipe.kind, &kinds);
    let (label_width, slider_width) =
        if ui::is_narrow(ui.ctx()) { (70.0, 150.0) } else { (100.0, 200.0) };
    ui.spacing_mut().slider_width = slider_width;
    Grid::new("recipe").min_col_width(label_width).spacing([8.0, 10.0]).show(ui, |ui| {
        ui.label("Seed");
        ui.horizontal(|ui| {
            ui.add_sized([110.0, 30.0], DragValue::new(&mut recipe.seed));
            if ui.button("Random").clicked() {
                recipe.seed = RandomState::new().hash_one(recipe.seed) % SEEDS_OFFERED;
            }
        });
        ui.end_row();
        for (label, value, range) in [
            ("Size", &mut recipe.size, Recipe::SIZES),
            ("Players", &mut recipe.players, Recipe::PLAYERS),
            ("Forest", &mut recipe.forest, Recipe::SHARES),
            ("Swamp", &mut recipe.swamp, Recipe::SHARES),
            ("Rivers", &mut recipe.rivers, Recipe::RIVERS),
        ] {
            ui.label(label);
            ui.add(Slider::new(value, range));
            ui.end_row();
        }
        ui.label("Symmetry");
        let list = ComboBox::from_id_salt("symmetry").width(200.0);
        list.selected_text(name(recipe.symmetry)).show_ui(ui, |ui| {
            for symmetry in Symmetry::ALL {
                ui.selectable_value(&mut recipe.symmetry, symmetry, name(symmetry));
            }
        });
    });
}

fn name(symmetry: Symmetry) -> &'static str {
    match symmetry {
        Symmetry::None => "None",
        Symmetry::LeftRight => "Left and right",
        Symmetry::TopBottom => "Top and bottom",
        Symmetry::Both => "Both ways",
        Symmetry::HalfTurn => "Half turn",
        Symmetry::QuarterTurn => "Quarter turn",
    }
}
