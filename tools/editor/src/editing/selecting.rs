//! The selection and the clipboard. Symmetry applies to a chosen object, but not to an area.

use bolo_core::units::Square;

use super::clip::{Floating, MapClip};
use super::{Area, EditError, Editor, Tool, Transform};

impl Editor {
    pub fn selection(&self) -> Option<Area> {
        self.selection
    }

    pub(crate) fn select(&mut self, area: Area) {
        self.deselect();
        self.selection = Some(area);
    }

    /// Selects the playable area and anything outside it, and takes up the tool that moves it.
    pub fn select_all(&mut self) {
        self.select(
            Area::used_by(&self.map).map_or(Area::PLAYABLE, |it| it.joined(Area::PLAYABLE)),
        );
        self.settings.tool = Tool::Select;
    }

    /// Lets go of the selection and of the chosen object.
    pub fn deselect(&mut self) {
        self.finish_gesture();
        (self.selection, self.floating, self.chosen) = (None, None, None);
    }

    pub fn can_paste(&self) -> bool {
        self.clipboard.is_some()
    }

    /// Copies the selection, or else the chosen object and its square.
    pub fn copy(&mut self) {
        self.finish_gesture();
        let square = self.chosen.and_then(|object| object.square(&self.map));
        let clip = match (&self.floating, self.selection.or(square.map(|it| Area::between(it, it))))
        {
            (Some(floating), _) => floating.clip().clone(),
            (None, Some(area)) => MapClip::of(&self.map, area),
            (None, None) => return self.refusal = Some(EditError::NothingSelected),
        };
        self.clipboard = Some(clip.copied());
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
        self.float(Floating::over(&self.map, clip));
        self.commit();
    }

    /// Deletes the chosen object, or the selection: that leaves deep sea, or what it was moved over.
    pub fn delete(&mut self) {
        self.finish_gesture();
        if let Some(floating) = self.lifted() {
            self.replace(floating.without_clip());
        } else if let Some(object) = self.chosen {
            self.remove(object);
        } else {
            self.refusal = Some(EditError::NothingSelected);
        }
    }

    /// Moves the selection or the chosen object by so many squares.
    pub fn nudge(&mut self, east: i32, south: i32) {
        self.finish_gesture();
        if let Some(floating) = self.lifted() {
            self.float(floating.shifted((east, south)));
            self.commit();
        } else if let Some(object) = self.chosen {
            match object.square(&self.map).and_then(|square| square.offset(east, south)) {
                Some(square) => self.move_to(object, square),
                None => self.refusal = Some(EditError::OutsidePlayableArea),
            }
        } else {
            self.refusal = Some(EditError::NothingSelected);
        }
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

    pub(super) fn lifted(&self) -> Option<Floating> {
        self.floating.clone().or_else(|| Some(Floating::lifted(&self.map, self.selection?)))
    }

    /// Shows `floating` in the map. There is none when a clip does not fit.
    pub(super) fn float(&mut self, floating: Option<Floating>) {
        let Some(floating) = floating else {
            return self.refusal = Some(EditError::OutsidePlayableArea);
        };
        (self.map, self.refusal) = floating.merged();
        self.selection = Some(floating.area());
        self.floating = Some(floating);
    }
}
