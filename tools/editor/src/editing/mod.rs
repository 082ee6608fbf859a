//! A map being edited: the tools, the selection and what can be undone.

mod clip;
mod fields;
mod history;
mod lettering;
mod placing;
mod pointer;
mod selecting;
mod settings;
mod statistics;
mod stencil;
#[cfg(test)]
mod tests;

use bolo_core::map::{Level, Map};
use bolo_core::mode::{MOST_NAMED_AREAS, NamedAreas};
use bolo_core::terrain::Grid;
use bolo_core::text::Name;
use bolo_core::units::Square;

pub use fields::ObjectField;
pub use history::Revision;
pub(crate) use placing::facing_land;
pub use settings::{MinePattern, Paint, Tool, ToolSettings, WandReach};
pub use statistics::Statistics;
pub use stencil::Stencil;

use crate::{EditError, Object, Part, Symmetry};
use clip::{Floating, MapClip};
use history::History;
use pointer::Gesture;

/// A map with its tools, selection and undo history. Whatever is not edited stays exactly as it
/// was, flaws included.
pub struct Editor {
    pub settings: ToolSettings,
    /// What the text tool writes.
    pub text: String,
    /// The map, including the uncommitted changes of any gesture.
    map: Map,
    revision: Revision,
    history: History,
    gesture: Option<Gesture>,
    chosen: Vec<Object>,
    selection: Option<Stencil>,
    /// While the selection is only moved and turned, what it covers is remembered.
    floating: Option<Floating>,
    clipboard: Option<MapClip>,
    stamp: Option<MapClip>,
    refusal: Option<EditError>,
}

impl Editor {
    /// Begins with the map's own symmetry.
    pub fn new(level: impl Into<Level>) -> Self {
        let history = History::new(level.into());
        Self {
            settings: ToolSettings { symmetry: Symmetry::of(history.map()), ..Default::default() },
            text: String::new(),
            map: history.map().clone(),
            revision: history.revision(),
            history,
            gesture: None,
            chosen: Vec::new(),
            selection: None,
            floating: None,
            clipboard: None,
            stamp: None,
            refusal: None,
        }
    }

    /// Starts on another map with nothing to undo. The tools and the clipboard stay as they are.
    pub fn open(&mut self, level: Level) {
        let old = std::mem::replace(self, Self::new(level));
        self.settings = ToolSettings { symmetry: self.settings.symmetry, ..old.settings };
        (self.text, self.clipboard, self.stamp) = (old.text, old.clipboard, old.stamp);
    }

    pub fn areas(&self) -> &NamedAreas {
        self.history.areas()
    }

    /// All that is saved.
    pub fn level(&self) -> Level {
        Level { map: self.map.clone(), areas: self.areas().clone() }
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

    /// Puts another level in this one's place, as one step that can be undone.
    pub fn replace(&mut self, level: Level) {
        self.deselect();
        self.map = level.map;
        self.commit_with(level.areas);
    }

    /// Takes up the symmetry that the map has now.
    pub fn find_symmetry(&mut self) {
        self.settings.symmetry = Symmetry::of(&self.map);
    }

    /// Copies `part` over the rest of the map, as one step.
    pub fn mend_symmetry(&mut self, part: Part) {
        self.deselect();
        match self.settings.symmetry.mended(&self.map, part) {
            Ok(map) => self.map = map,
            Err(refusal) => self.refusal = Some(refusal),
        }
        self.commit();
    }

    /// Names the selection's bounds, as one step. An area that has the name already is moved there.
    pub fn name_selection(&mut self, name: &str) {
        self.finish_gesture();
        let (name, mut areas) = (Name::new(name), self.areas().clone());
        self.refusal = match self.selection.as_ref().and_then(Stencil::bounds) {
            None => Some(EditError::NothingSelected),
            Some(_) if name.as_str().is_empty() => Some(EditError::NoName),
            Some(_) if areas.len() >= MOST_NAMED_AREAS && !areas.contains_key(&name) => {
                Some(EditError::TooManyAreas)
            }
            Some(area) => {
                areas.insert(name, area);
                return self.commit_with(areas);
            }
        };
    }

    pub fn remove_area(&mut self, name: &Name) {
        self.finish_gesture();
        let mut areas = self.areas().clone();
        areas.remove(name);
        self.commit_with(areas);
    }

    /// Puts other terrain under the map's objects, as one step that can be undone. Mines stay
    /// wherever the new terrain can hold one.
    pub fn replace_terrain(&mut self, mut grid: Grid) {
        for square in Square::all().filter(|&square| self.map.grid.cell(square).is_mined()) {
            grid.set(square, grid.cell(square).with_mine(true));
        }
        self.deselect();
        self.map.grid = grid;
        self.commit();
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
            // An index may name another object once one has come, gone or been renumbered.
            let is_same = |it: &Object| {
                let [now, then] = [&self.map, self.history.map()];
                let has_only_moved =
                    it.square(then).is_some_and(|at| Object::at(now, at).is_none());
                it.kind().count(now) == it.kind().count(then)
                    && (it.square(now) == it.square(then) || has_only_moved)
            };
            self.chosen = self.chosen.iter().copied().filter(is_same).collect();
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
        self.commit_with(self.areas().clone());
    }

    fn commit_with(&mut self, areas: NamedAreas) {
        self.history.record(Level { map: self.map.clone(), areas });
        self.revision = self.history.revision();
    }
}
