//! The map picker: bundled maps, the user's folder, and any other file.

use std::path::{Path, PathBuf};

use anyhow::Result;
use bolo_core::map::{Level, Map};
use bolo_core::mode::NamedAreas;
use bolo_store::{areas, maps, modes, user_dirs};
use egui::{ColorImage, Context, Image, Sense, TextureHandle, TextureOptions, Ui, Vec2};

use super::map_description::MapDescription;
use super::map_list::MapList;
use crate::theme;
use crate::ui::{self, FileBrowser};

/// The picker's lengths, in points.
#[derive(Clone, Copy)]
struct Lengths {
    list_width: f32,
    list_height: f32,
    preview: f32,
}

const USUAL: Lengths = Lengths { list_width: 220.0, list_height: 350.0, preview: 250.0 };
const COMPACT: Lengths = Lengths { list_width: 206.0, list_height: 150.0, preview: 100.0 };

/// The editor's map as it stands, which may not be as its file has it.
pub struct EditedMap {
    pub name: String,
    pub level: Level,
    /// The script beside its file.
    pub mode: Option<PathBuf>,
}

/// A list of maps, with a preview of the chosen one.
pub struct MapPicker {
    listed: MapList,
    path: PathBuf,
    map: Result<Map>,
    /// The editor's map, under a path that is only a name.
    unsaved: Option<(PathBuf, EditedMap)>,
    /// Of the chosen map, made when first shown.
    preview: Option<(TextureHandle, MapDescription)>,
    browser: Option<FileBrowser>,
}

impl MapPicker {
    /// Begins on the map that was played last, if that is still there.
    pub fn new(last: &Path) -> Self {
        let path = PathBuf::from(maps::DEFAULT);
        let (listed, map) =
            (MapList::new(maps::list(user_dirs::maps().as_deref())), maps::load(&path));
        let mut picker = Self { listed, path, map, unsaved: None, preview: None, browser: None };
        picker.open(last).ok();
        picker
    }

    /// Lists this file and chooses it, if it is a map.
    pub fn open(&mut self, path: &Path) -> Result<()> {
        self.choose(path.to_owned(), Ok(maps::load(path)?));
        Ok(())
    }

    /// Lists a map that is in no file, and chooses it.
    pub fn add_unsaved(&mut self, edited: EditedMap) {
        let path = Path::new("editor").join(&edited.name).with_added_extension("map");
        self.choose(path.clone(), Ok(edited.level.map.clone()));
        self.unsaved = Some((path, edited));
    }

    pub fn unsaved_at(&self, path: &Path) -> Option<&EditedMap> {
        self.unsaved.as_ref().filter(|(unsaved, _)| unsaved == path).map(|(_, edited)| edited)
    }

    /// The script that comes with the chosen map.
    pub fn own_mode(&self) -> Option<PathBuf> {
        self.unsaved_at(&self.path).map_or_else(|| modes::beside(&self.path), |it| it.mode.clone())
    }

    pub fn areas(&self) -> Result<NamedAreas> {
        let edited = self.unsaved_at(&self.path);
        edited.map_or_else(|| areas::load(&self.path), |it| Ok(it.level.areas.clone()))
    }

    fn choose(&mut self, path: PathBuf, map: Result<Map>) {
        self.listed.add(&path);
        (self.path, self.map, self.preview) = (path, map, None);
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn map(&self) -> Result<Map> {
        self.map.as_ref().cloned().map_err(|error| anyhow::anyhow!("{error:#}"))
    }

    /// Shows the file browser, if it is open, and says whether it was. The dialog that has the
    /// picker is then not to be shown, so that no key can reach it.
    #[must_use]
    pub fn browse(&mut self, ctx: &Context) -> bool {
        let is_open = self.is_browsing();
        if let Some(path) = FileBrowser::show(&mut self.browser, ctx) {
            self.pick(path);
        }
        is_open
    }

    fn pick(&mut self, path: PathBuf) {
        let map =
            self.unsaved_at(&path).map_or_else(|| maps::load(&path), |it| Ok(it.level.map.clone()));
        self.choose(path, map);
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let mut picked = None;
        let Lengths { list_width, list_height, preview } =
            if ui::is_compact(ui.ctx()) { COMPACT } else { USUAL };
        ui::heading(ui, "Map");
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(list_width);
                let top = ui.cursor().top();
                if self.listed.is_worth_searching()
                    && ui::field(ui, &mut self.listed.search, "Search").changed()
                {
                    picked = self.listed.found().0.first().map(PathBuf::from);
                }
                let height = list_height - (ui.cursor().top() - top);
                ui::list(ui, "maps", height, |ui| picked = self.show_rows(ui).or(picked.take()));
                if ui
                    .add_sized([list_width, 32.0], egui::Button::new("Open a file\u{2026}"))
                    .clicked()
                {
                    self.open_browser();
                    // In a slow frame, a key that followed the click would work the rest of this page.
                    ui.input_mut(|it| it.events.retain(|e| !matches!(e, egui::Event::Key { .. })));
                }
            });
            ui.vertical(|ui| self.describe(ui, preview));
        });
        if let Some(path) = picked {
            self.pick(path);
        }
    }

    fn show_rows(&self, ui: &mut Ui) -> Option<PathBuf> {
        let ((found, more), mut picked) = (self.listed.found(), None);
        for &path in &found {
            let detail = self.unsaved_at(path).map_or("", |_| "editor");
            if ui::row(ui, &maps::title(path), detail, path == self.path).clicked() {
                picked = Some(path.to_owned());
            }
        }
        match more {
            0 if found.is_empty() => ui::note(ui, "No map has that name."),
            0 => {}
            _ => ui::note(ui, &format!("Search to find {more} more.")),
        }
        picked
    }

    pub fn open_browser(&mut self) {
        self.browser = Some(FileBrowser::for_map());
    }

    pub fn is_browsing(&self) -> bool {
        self.browser.is_some()
    }

    fn describe(&mut self, ui: &mut Ui, side: f32) {
        ui.set_width(side);
        let (frame, _) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
        ui.painter().rect_filled(frame, 8, theme::INSET);
        let map = match &self.map {
            Ok(map) => map,
            Err(error) => {
                let mut inside = ui.new_child(egui::UiBuilder::new().max_rect(frame.shrink(14.0)));
                return ui::problem(&mut inside, &format!("{error:#}"));
            }
        };
        let pixels = (side * ui.ctx().pixels_per_point()) as u16;
        self.preview.take_if(|(preview, _)| preview.size()[0] != usize::from(pixels));
        let (preview, MapDescription { players, text }) = (self.preview).get_or_insert_with(|| {
            (preview(ui.ctx(), map, pixels), MapDescription::of(&self.path, map))
        });
        Image::new(&*preview).corner_radius(8).paint_at(ui, frame);
        if ui::is_compact(ui.ctx()) {
            ui::note(ui, &format!("{players} players"));
            ui.add(
                egui::Label::new(egui::RichText::new(&*text).size(12.0).color(theme::MUTED)).wrap(),
            );
            return;
        }
        let name = egui::RichText::new(maps::title(&self.path)).font(theme::bold(21.0));
        ui.add(egui::Label::new(name).truncate());
        ui.label(format!("For {players} players"));
        ui::note(
            ui,
            &format!("{text} Bases: {}. Pillboxes: {}.", map.bases.len(), map.pillboxes.len()),
        );
    }
}

pub fn preview(ctx: &Context, map: &Map, pixels: u16) -> TextureHandle {
    let picture = bolo_view::overview(map, pixels);
    let size = [picture.size().width, picture.size().height].map(usize::from);
    let image = ColorImage::from_rgba_unmultiplied(size, picture.rgba());
    ctx.load_texture("map preview", image, TextureOptions::LINEAR)
}
