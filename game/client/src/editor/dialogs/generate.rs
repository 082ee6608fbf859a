//! The generator's recipe, beside the map that it makes.

use std::hash::{BuildHasher, RandomState};

use bolo_core::map::Map;
use bolo_core::rules::Rules;
use bolo_core::terrain::Terrain;
use bolo_editor::fairness::Fairness;
use bolo_editor::generator::{MapKind, Recipe, generate, generate_patch};
use bolo_editor::{Area, Editor, SymmetryKind};
use egui::{ComboBox, Context, DragValue, Grid, Slider, TextureHandle, Ui};

use super::{DialogResult, confirm, modal, show_preview};
use crate::editor::panels::{BackgroundJob, verdict};
use crate::ui;

/// Random seeds are below this, so that they are easy to read out.
const SEEDS_OFFERED: u64 = 100_000;

/// The selection, when only that is to be generated.
#[derive(Clone, Copy, PartialEq)]
struct Patch {
    area: Area,
    has_coast: bool,
}

#[derive(Default)]
pub struct GeneratorDialog {
    recipe: Recipe,
    patch: Option<Patch>,
    /// The map, and a line about it.
    made: BackgroundJob<(Recipe, Option<Patch>), (Map, String)>,
    picture: Option<TextureHandle>,
    is_accepted: bool,
}

impl GeneratorDialog {
    /// A selection that is mostly sea begins with a coast.
    pub fn open(&mut self, editor: &Editor) {
        let patch = editor.selection().and_then(|selection| {
            let squares = selection.squares();
            let sea =
                squares.iter().filter(|&&it| editor.map().grid.terrain(it) == Terrain::DeepSea);
            Some(Patch { area: selection.bounds()?, has_coast: 2 * sea.count() > squares.len() })
        });
        *self = Self { recipe: self.recipe.clone(), patch, ..Self::default() };
    }

    pub fn is_busy(&self) -> bool {
        self.made.is_busy()
    }

    /// Once it is answered, gives what it made, or none if it was cancelled.
    pub fn show(&mut self, ctx: &Context, editor: &Editor) -> Option<Option<DialogResult>> {
        let (title, verb) = match self.patch {
            Some(_) => ("Generate the selection", "Use this terrain"),
            None => ("Generate a map", "Use this map"),
        };
        let answer = modal(ctx, title, 820.0, |ui| {
            ui::row_or_column(ui, 590.0, |ui| {
                ui.vertical(|ui| self.show_map(ui, editor));
                ui.add_space(16.0);
                ui.vertical(|ui| show_recipe(ui, &mut self.recipe, self.patch.as_mut()));
            });
            confirm(ui, verb)
        });
        if self.made.update(&(self.recipe.clone(), self.patch), make) {
            self.picture = None;
        }
        self.is_accepted = answer.unwrap_or(self.is_accepted);
        // The map on show may be for an earlier recipe, so the answer waits for the right one.
        if self.is_accepted && !self.is_busy() {
            return Some(self.made.latest().map(|(map, _)| match self.patch {
                Some(_) => DialogResult::Patch(map.grid.clone()),
                None => DialogResult::Generated(map.clone().into()),
            }));
        }
        (answer == Some(false)).then_some(None)
    }

    fn show_map(&mut self, ui: &mut Ui, editor: &Editor) {
        let made = self.made.latest();
        let whole =
            |map: &Map| if self.patch.is_some() { editor.patched(&map.grid) } else { map.clone() };
        show_preview(ui, &mut self.picture, || made.map(|(map, _)| whole(map)));
        ui::note(ui, made.map_or("", |(_, line)| line));
    }
}

fn make((recipe, patch): &(Recipe, Option<Patch>)) -> (Map, String) {
    if let &Some(Patch { area, has_coast }) = patch {
        let map = Map { grid: generate_patch(recipe, area, has_coast), ..Map::default() };
        return (map, "To make a whole map, deselect first.".to_owned());
    }
    let map = generate(recipe);
    let verdict = verdict(&Fairness::of(&map, &Rules::STANDARD));
    (map, verdict)
}

fn show_recipe(ui: &mut Ui, recipe: &mut Recipe, patch: Option<&mut Patch>) {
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
        let of_whole_map = patch.is_none().then_some([
            ("Size", &mut recipe.size, Recipe::SIZES),
            ("Players", &mut recipe.players, Recipe::PLAYERS),
        ]);
        for (label, value, range) in of_whole_map.into_iter().flatten().chain([
            ("Forest", &mut recipe.forest, Recipe::SHARES),
            ("Swamp", &mut recipe.swamp, Recipe::SHARES),
            ("Rivers", &mut recipe.rivers, Recipe::RIVERS),
        ]) {
            ui.label(label);
            ui.add(Slider::new(value, range));
            ui.end_row();
        }
        ui.label("Symmetry");
        let list = ComboBox::from_id_salt("symmetry").width(200.0);
        list.selected_text(name(recipe.symmetry)).show_ui(ui, |ui| {
            for symmetry in SymmetryKind::ALL {
                ui.selectable_value(&mut recipe.symmetry, symmetry, name(symmetry));
            }
        });
    });
    if let Some(patch) = patch {
        ui::toggle(ui, &mut patch.has_coast, "With sea round it");
    }
}

fn name(symmetry: SymmetryKind) -> &'static str {
    match symmetry {
        SymmetryKind::None => "None",
        SymmetryKind::LeftRight => "Left and right",
        SymmetryKind::TopBottom => "Top and bottom",
        SymmetryKind::Both => "Both ways",
        SymmetryKind::HalfTurn => "Half turn",
        SymmetryKind::QuarterTurn => "Quarter turn",
    }
}
