//! The selection, the clipboard and stamps.

use bolo_core::map::Map;
use bolo_core::terrain::{Grid, Terrain};
use bolo_core::units::Square;

use super::clip::{Floating, MapClip};
use super::{Editor, Stencil, Tool};
use crate::{Area, EditError, MIDDLE, Object, Symmetry, Transform};

impl Editor {
    pub fn selection(&self) -> Option<&Stencil> {
        self.selection.as_ref()
    }

    /// The symmetry that the selection follows, which is none if it crosses the axis.
    pub fn selection_symmetry(&self) -> Symmetry {
        let symmetry = self.settings.symmetry;
        match (&self.floating, &self.selection) {
            (Some(floating), _) => floating.symmetry(),
            (None, Some(selection)) if selection.meets_its_images(symmetry) => Symmetry::NONE,
            _ => symmetry,
        }
    }

    pub fn select(&mut self, area: Area) {
        self.deselect();
        self.selection = Some(area.squares().collect());
    }

    /// Selects the playable area and anything outside it, and takes up the tool that moves it.
    pub fn select_all(&mut self) {
        self.select(self.map.extent().map_or(Area::PLAYABLE, |it| it.joined(Area::PLAYABLE)));
        self.settings.tool = Tool::Select;
    }

    /// Lets go of the selection and of the chosen objects.
    pub fn deselect(&mut self) {
        self.finish_gesture();
        (self.selection, self.floating, self.chosen) = Default::default();
    }

    pub fn can_paste(&self) -> bool {
        self.clipboard.is_some()
    }

    /// Copies the selection, or else the chosen objects and their squares.
    pub fn copy(&mut self) {
        self.finish_gesture();
        match self.selected_clip() {
            Some(clip) => self.clipboard = Some(clip),
            None => self.refusal = Some(EditError::NothingSelected),
        }
    }

    pub fn cut(&mut self) {
        self.copy();
        self.delete();
    }

    /// Pastes round `middle`, or else where the copy came from, and selects it, ready to move.
    pub fn paste(&mut self, middle: Option<Square>) {
        self.finish_gesture();
        let Some(mut clip) = self.clipboard.clone() else {
            return self.refusal = Some(EditError::NothingCopied);
        };
        if let Some(middle) = middle {
            clip = clip.centred_on(middle);
        }
        self.deselect();
        self.settings.tool = Tool::Select;
        self.float(Floating::over(&self.map, clip, self.settings.symmetry));
        self.commit();
    }

    /// Deletes the chosen objects, or the selection: that leaves deep sea, or what it was moved over.
    pub fn delete(&mut self) {
        self.finish_gesture();
        if let Some(floating) = self.lifted_from(Terrain::DeepSea) {
            self.deselect();
            self.map = floating.without_clip();
            self.commit();
        } else if self.chosen.is_empty() {
            self.refusal = Some(EditError::NothingSelected);
        } else {
            self.remove_chosen();
        }
    }

    /// Moves the selection or the one chosen object by so many squares.
    pub fn nudge(&mut self, east: i32, south: i32) {
        self.finish_gesture();
        if let Some(floating) = self.lifted() {
            self.float(floating.shifted((east, south)));
        } else if let [object] = self.chosen[..] {
            match object.square(&self.map).and_then(|square| square.offset(east, south)) {
                Some(square) => self.move_object(&self.map.clone(), object, square),
                None => self.refusal = Some(EditError::OutsidePlayableArea),
            }
        } else {
            self.refusal = Some(EditError::NothingSelected);
        }
        self.commit();
    }

    /// Flips or rotates the selection about its own middle.
    pub fn transform(&mut self, transform: Transform) {
        self.finish_gesture();
        let Some(floating) = self.lifted() else {
            return self.refusal = Some(EditError::NothingSelected);
        };
        self.float(floating.turned(transform));
        self.commit();
    }

    /// A map with nothing on it but the selection, to be kept as a stamp.
    pub fn selection_as_stamp(&self) -> Option<Map> {
        let clip = self.selected_clip()?.centred_on(MIDDLE);
        let stamp = Floating::over(&Map::default(), clip, Symmetry::NONE)?.merged().0;
        stamp.extent().map(|_| stamp)
    }

    /// Gives the stamp tool all of `stamp` but its deep sea.
    pub fn load_stamp(&mut self, stamp: &Map) {
        self.stamp = MapClip::of_stamp(stamp);
    }

    /// The map with the terrain of `patch` in the selection and its copies. Objects keep their ground.
    pub fn patched(&self, patch: &Grid) -> Map {
        let (mut map, symmetry) = (self.map.clone(), self.settings.symmetry);
        let occupied =
            Stencil::from_iter(Object::all(&self.map).filter_map(|it| it.square(&self.map)));
        for &square in self.selection.iter().flat_map(|it| it.squares()) {
            let images = symmetry.copies(square).filter_map(|it| it.1);
            for image in images.filter(|&it| Area::PLAYABLE.contains(it) && !occupied.contains(it))
            {
                map.grid.set(image, patch.cell(square));
            }
        }
        map
    }

    /// Makes the map as [`Self::patched`] gives it, as one step.
    pub fn patch(&mut self, patch: &Grid) {
        self.finish_gesture();
        (self.map, self.floating) = (self.patched(patch), None);
        self.commit();
    }

    fn selected_clip(&self) -> Option<MapClip> {
        let clip = match (&self.floating, &self.selection) {
            (Some(floating), _) => floating.clip().clone(),
            (None, Some(selection)) => MapClip::of(&self.map, selection)?,
            (None, None) => {
                let squares = self.chosen.iter().filter_map(|object| object.square(&self.map));
                MapClip::of(&self.map, &squares.collect())?
            }
        };
        Some(clip.copied())
    }

    /// The selection, ready to move. A whole map that is moved leaves sea, whatever the paint.
    pub(super) fn lifted(&self) -> Option<Floating> {
        let selection = self.selection.as_ref()?;
        let is_whole = self.floating.is_none()
            && self.map.grid.changes_since(&Grid::default()).all(|it| selection.contains(it));
        self.lifted_from(if is_whole { Terrain::DeepSea } else { self.settings.ground_behind() })
    }

    fn lifted_from(&self, ground: Terrain) -> Option<Floating> {
        let lift = || {
            Floating::lifted(&self.map, self.selection.as_ref()?, self.settings.symmetry, ground)
        };
        self.floating.clone().or_else(lift)
    }

    /// Shows `floating` in the map. There is none when a clip does not fit.
    pub(super) fn float(&mut self, floating: Option<Floating>) {
        let Some(floating) = floating else {
            return self.refusal = Some(EditError::OutsidePlayableArea);
        };
        (self.map, self.refusal) = floating.merged();
        self.selection = Some(floating.clip().squares());
        self.floating = Some(floating);
    }
}
