//! A map being edited: the tools, the selection and what can be undone.

mod area;
mod clip;
mod fields;
mod history;
mod objects;
mod placing;
mod pointer;
mod refusal;
mod selecting;
mod settings;
mod statistics;
mod stencil;
mod symmetry;
#[cfg(test)]
mod tests;

use bolo_core::map::Map;
use bolo_core::terrain::Grid;
use bolo_core::units::Square;

pub use area::Area;
pub use fields::ObjectField;
pub use history::Revision;
pub use objects::{MAX_OBJECTS_PER_KIND, Object, ObjectKind};
pub(crate) use placing::facing_land;
pub use refusal::EditError;
pub use settings::{Paint, Tool, ToolSettings};
pub use statistics::Statistics;
pub use symmetry::{Symmetry, Transform};

use clip::{Floating, MapClip};
use history::History;
use pointer::Gesture;

/// A map with its tools, selection and undo history. Whatever is not edited stays exactly as it
/// was, flaws included.
pub struct Editor {
    pub settings: ToolSettings,
    /// The map, including the uncommitted changes of any gesture.
    map: Map,
    revision: Revision,
    history: History,
    gesture: Option<Gesture>,
    chosen: Option<Object>,
    selection: Option<Area>,
    /// While the selection is only moved and turned, what it covers is remembered.
    floating: Option<Floating>,
    clipboard: Option<MapClip>,
    refusal: Option<EditError>,
}

impl Editor {
    pub fn new(map: Map) -> Self {
        let history = History::new(map.clone());
        Self {
            settings: ToolSettings::default(),
            map,
            revision: history.revision(),
            history,
            gesture: None,
            chosen: None,
            selection: None,
            floating: None,
            clipboard: None,
            refusal: None,
        }
    }

    /// Starts on another map with nothing to undo. The settings and the clipboard stay.
    pub fn open(&mut self, map: Map) {
        *self =
            Self { settings: self.settings, clipboard: self.clipboard.take(), ..Self::new(map) };
    }

    /// The map, with any shape or selection that is being dragged already in it.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// Changes whenever [`Self::map`] does, and comes back when the change is undone.
    pub fn revision(&self) -> Revision {
        self.revision
    }

    /// Why the last thing asked for was not done, or not all of it. The next one clears it.
    pub fn refusal(&self) -> Option<EditError> {
        self.refusal
    }

    /// Puts another map in this one's place, as one step that can be undone.
    pub fn replace(&mut self, map: Map) {
        self.deselect();
        self.map = map;
        self.commit();
    }

    /// Puts other terrain under the map's objects, as one step that can be undone. Mines stay
    /// wherever the new terrain can hold one.
    pub fn replace_terrain(&mut self, mut grid: Grid) {
        for square in Square::all().filter(|&square| self.map.grid.cell(square).is_mined()) {
            grid.set(square, grid.cell(square).with_mine(true));
        }
        let mut map = self.map.clone();
        map.grid = grid;
        self.replace(map);
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo() || self.revision != self.history.revision()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo() && self.revision == self.history.revision()
    }

    pub fn undo(&mut self) {
        self.step_history(History::undo);
    }

    pub fn redo(&mut self) {
        self.step_history(History::redo);
    }

    fn step_history(&mut self, step: fn(&mut History) -> bool) {
        self.finish_gesture();
        if step(&mut self.history) {
            let count = |object: Object, map| object.kind().count(map);
            // An index may name another object once one has come or gone.
            self.chosen =
                self.chosen.filter(|&it| count(it, &self.map) == count(it, self.history.map()));
            (self.selection, self.floating) = (None, None);
            self.revert();
        }
    }

    /// Commits any gesture in progress and clears the last error. Every edit starts with this.
    fn finish_gesture(&mut self) {
        self.release();
        self.refusal = None;
    }

    /// Discards changes that are not committed.
    fn revert(&mut self) {
        self.map = self.history.map().clone();
        self.revision = self.history.revision();
    }

    /// Gives uncommitted changes a revision of their own.
    fn preview(&mut self) {
        let is_unchanged = self.map == *self.history.map();
        self.revision = if is_unchanged { self.history.revision() } else { Revision::fresh() };
    }

    /// Records all changes since the last commit as one undo step.
    fn commit(&mut self) {
        self.history.record(&self.map);
        self.revision = self.history.revision();
    }
}
