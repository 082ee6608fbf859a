//! What pressing, dragging and releasing do with each tool.

use bolo_core::map::Map;
use bolo_core::terrain::Terrain;
use bolo_core::units::Square;

use super::clip::Floating;
use super::stencil::{self, Stencil};
use super::{Editor, ObjectField, Paint, Tool, ToolSettings, WandReach, lettering, placing};
use crate::geometry::displacement;
use crate::{Area, EditError, Object, ObjectKind, objects};

/// A drag in progress, which becomes at most one undo step.
pub(super) enum Gesture {
    /// The pencil, or else the eraser.
    Stroke {
        last: Square,
        erases: bool,
    },
    /// A rectangle or an oval, or a line if `shape` is none.
    DrawShape {
        anchor: Square,
        shape: Option<stencil::Shape>,
    },
    Fill,
    Pick,
    Stamp,
    Write,
    Select {
        anchor: Square,
    },
    MoveSelection {
        anchor: Square,
        from: Box<Floating>,
    },
    MoveObject {
        object: Object,
        from: Map,
    },
    Slide(ObjectField),
}

impl Editor {
    /// Whether a press or a slider's drag has yet to be released.
    pub fn is_dragging(&self) -> bool {
        self.gesture.is_some()
    }

    pub fn press(&mut self, square: Square) {
        self.finish_gesture();
        let tool = self.settings.tool;
        let selection = self.selection.clone().filter(|it| it.contains(square));
        if matches!(tool, Tool::Select | Tool::Wand) && selection.is_some() {
            self.gesture = self
                .lifted()
                .map(|from| Gesture::MoveSelection { anchor: square, from: from.into() });
            return;
        }
        self.deselect();
        let figure = |shape| Some(Gesture::DrawShape { anchor: square, shape });
        self.gesture = match tool {
            Tool::Pencil | Tool::Eraser => {
                Some(Gesture::Stroke { last: square, erases: tool == Tool::Eraser })
            }
            Tool::Line => figure(None),
            Tool::Rectangle => figure(Some(stencil::rectangle)),
            Tool::Oval => figure(Some(stencil::oval)),
            Tool::Fill => {
                let paint = self.settings.paint;
                let (grid, terrain) = (&self.map.grid, self.map.grid.terrain(square));
                let joined = || Stencil::flood(grid, square, paint.reach(), |it| it == terrain);
                self.paint(selection.clone().unwrap_or_else(joined), paint);
                self.selection = selection;
                self.preview();
                Some(Gesture::Fill)
            }
            Tool::Wand => return self.extend_selection(square),
            Tool::Stamp => Some(Gesture::Stamp),
            Tool::Text => Some(Gesture::Write),
            Tool::Axis => None,
            Tool::Picker => Some(Gesture::Pick),
            Tool::Select => self.grab(square).or(Some(Gesture::Select { anchor: square })),
            Tool::Pillbox => self.grab_or_place(ObjectKind::Pillbox, square),
            Tool::Base => self.grab_or_place(ObjectKind::Base, square),
            Tool::Start => self.grab_or_place(ObjectKind::Start, square),
        };
        self.drag(square);
    }

    /// Does nothing unless a press is under way.
    pub fn drag(&mut self, square: Square) {
        let Some(mut gesture) = self.gesture.take() else { return };
        let (before, settings) = (self.map.clone(), self.settings);
        match &mut gesture {
            Gesture::Stroke { last, erases } => {
                let stencil =
                    Stencil::line(std::mem::replace(last, square), square, settings.width());
                if *erases {
                    self.erase(stencil);
                } else {
                    self.paint(stencil, settings.paint);
                }
            }
            Gesture::DrawShape { anchor, shape } => {
                let outline = (!settings.filled).then_some(settings.width());
                let stencil = match *shape {
                    Some(shape) => Stencil::shape(shape, Area::between(*anchor, square), outline),
                    None => Stencil::line(*anchor, square, settings.width()),
                };
                self.map.grid = self.history.map().grid.clone();
                self.paint(stencil, settings.paint);
            }
            Gesture::Pick => self.pick(square),
            // A click that goes nowhere selects nothing.
            Gesture::Select { anchor } if *anchor == square && self.selection.is_none() => {}
            Gesture::Select { anchor } => {
                self.selection = Some(Area::between(*anchor, square).squares().collect());
            }
            Gesture::Stamp => match self.stamp.clone().map(|clip| clip.centred_on(square)) {
                Some(clip) => {
                    self.float(Floating::over(self.history.map(), clip, settings.symmetry))
                }
                None => self.refusal = Some(EditError::NoStamp),
            },
            Gesture::Write => {
                self.map.grid = self.history.map().grid.clone();
                match lettering::stencil(&self.text, square, settings.width()) {
                    Ok(stencil) => _ = self.paint(stencil, settings.paint),
                    Err(refusal) => self.refusal = Some(refusal),
                }
            }
            Gesture::MoveSelection { anchor, from } => {
                self.float(from.shifted(displacement(*anchor, square)))
            }
            Gesture::MoveObject { object, from } => self.move_object(from, *object, square),
            Gesture::Fill | Gesture::Slide(..) => {}
        }
        self.gesture = Some(gesture);
        if self.map != before {
            self.preview();
        }
    }

    /// Keeps what the press or the slider did, as one step.
    pub fn release(&mut self) {
        if self.gesture.take().is_some() {
            self.commit();
        }
    }

    /// Takes back what the press or the slider has done so far.
    pub fn cancel(&mut self) {
        match self.gesture.take() {
            None => return,
            Some(Gesture::MoveSelection { from, .. }) => self.float(Some(*from)),
            Some(_) => (self.selection, self.floating, self.chosen) = Default::default(),
        }
        self.refusal = None;
        self.revert();
    }

    /// Adds what the wand reaches from `square` to the selection.
    pub fn extend_selection(&mut self, square: Square) {
        let earlier = self.selection.take();
        self.deselect();
        let terrain = self.map.grid.terrain(square);
        let takes_island = self.settings.wand == WandReach::Island && terrain != Terrain::DeepSea;
        let is_like = |it| if takes_island { it != Terrain::DeepSea } else { it == terrain };
        let bounds = if terrain == Terrain::DeepSea { Area::PLAYABLE } else { Area::WHOLE };
        let mut selection = Stencil::flood(&self.map.grid, square, bounds, is_like);
        selection.extend(earlier.iter().flat_map(|it| it.squares()).copied());
        self.selection = Some(selection).filter(|it| !it.squares().is_empty());
    }

    /// The squares that a press at `square` would cover, with their symmetrical copies.
    pub fn footprint(&self, square: Square) -> Stencil {
        let (tool, width) = (self.settings.tool, self.settings.width());
        let covered = match tool {
            Tool::Pencil | Tool::Line | Tool::Eraser => Some(Stencil::line(square, square, width)),
            Tool::Stamp => self.stamp.clone().map(|clip| clip.centred_on(square).squares()),
            Tool::Text => lettering::stencil(&self.text, square, width).ok(),
            _ => None,
        };
        covered.unwrap_or_else(|| Stencil::from_iter([square])).with_images(self.settings.symmetry)
    }

    /// Takes the paint from `square`, whatever the tool.
    pub fn pick(&mut self, square: Square) {
        let cell = self.map.grid.cell(square);
        self.settings.paint =
            if cell.is_mined() { Paint::Mine } else { Paint::Terrain(cell.terrain()) };
    }

    fn grab(&self, square: Square) -> Option<Gesture> {
        Some(Gesture::MoveObject { object: Object::at(&self.map, square)?, from: self.map.clone() })
    }

    fn grab_or_place(&mut self, kind: ObjectKind, square: Square) -> Option<Gesture> {
        if Object::at(&self.map, square).is_none() {
            match placing::placed(&self.map, kind, square, self.settings.symmetry) {
                Ok(map) => self.map = map,
                Err(refusal) => self.refusal = Some(refusal),
            }
            self.preview();
        }
        self.grab(square)
    }

    fn erase(&mut self, stencil: Stencil) {
        if let Paint::Terrain(_) = self.settings.paint {
            let covered = self.paint(stencil, Paint::SEA);
            objects::remove(&mut self.map, |_, square| covered.contains(square));
        } else {
            self.paint(stencil, Paint::NoMine);
        }
    }

    /// Returns the stencil with its symmetrical copies.
    fn paint(&mut self, stencil: Stencil, paint: Paint) -> Stencil {
        let stencil = stencil.with_images(self.settings.symmetry);
        let (reach, grid) = (paint.reach(), &mut self.map.grid);
        let (mut is_in_reach, mut has_mine) = (false, false);
        let ToolSettings { symmetry, mines, .. } = self.settings;
        // All copies of a square go by the same one, so that the pattern is symmetrical too.
        let is_in_pattern = |square| {
            symmetry.copies(square).filter_map(|it| it.1).min().is_some_and(|it| mines.has_mine(it))
        };
        for &square in stencil.squares().iter().filter(|&&square| reach.contains(square)) {
            let cell = paint.over(grid.cell(square));
            if paint != Paint::Mine || is_in_pattern(square) {
                grid.set(square, cell);
            }
            is_in_reach = true;
            has_mine |= cell.is_mined();
        }
        self.refusal = if is_in_reach {
            let did_nothing = paint == Paint::Mine && !has_mine && *grid == self.history.map().grid;
            did_nothing.then_some(EditError::NoGroundForMine)
        } else {
            Some(EditError::OutsidePlayableArea)
        };
        stencil
    }
}
