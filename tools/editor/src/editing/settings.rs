//! What the pointer does.

use std::ops::RangeInclusive;

use bolo_core::terrain::{Cell, Terrain};
use bolo_core::units::Square;

use super::{Area, Symmetry, stencil};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Tool {
    #[default]
    Pencil,
    Line,
    Rectangle,
    Oval,
    /// Paints all the terrain of one kind that is joined edge to edge.
    Fill,
    /// Takes the paint from a square.
    Picker,
    /// Leaves deep sea and no objects. While the paint is about mines, it takes only mines.
    Eraser,
    /// Marks an area, or drags the marked area or an object.
    Select,
    /// This and the next two place an object, or drag the one that is there.
    Pillbox,
    Base,
    Start,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Paint {
    /// A mine stays if it can lie in the new terrain.
    Terrain(Terrain),
    /// Only where one can lie.
    Mine,
    NoMine,
}

impl Paint {
    pub(super) const SEA: Self = Self::Terrain(Terrain::DeepSea);

    pub(super) fn over(self, cell: Cell) -> Cell {
        match self {
            Self::Terrain(terrain) => Cell::new(terrain).with_mine(cell.is_mined()),
            Self::Mine => cell.with_mine(true),
            Self::NoMine => cell.with_mine(false),
        }
    }

    /// Nothing is added outside the playable area, but an old map's rim can be cleared.
    pub(super) fn reach(self) -> Area {
        if matches!(self, Self::SEA | Self::NoMine) { Area::WHOLE } else { Area::PLAYABLE }
    }
}

/// The current tool, paint, brush and symmetry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ToolSettings {
    pub tool: Tool,
    pub paint: Paint,
    /// The width in squares of the pencil, the eraser, lines and outlines.
    pub brush: u8,
    /// Whether rectangles and ovals are solid.
    pub filled: bool,
    pub symmetry: Symmetry,
}

impl ToolSettings {
    pub const BRUSHES: RangeInclusive<u8> = 1..=25;

    /// The squares that a press at `square` would cover, before symmetry.
    pub fn footprint(&self, square: Square) -> Vec<Square> {
        let has_brush = matches!(self.tool, Tool::Pencil | Tool::Line | Tool::Eraser);
        let brush_squares = stencil::brush(if has_brush { self.width() } else { 1 });
        brush_squares.into_iter().filter_map(|(east, south)| square.offset(east, south)).collect()
    }

    pub(super) fn width(&self) -> i32 {
        self.brush.clamp(*Self::BRUSHES.start(), *Self::BRUSHES.end()).into()
    }
}

impl Default for ToolSettings {
    fn default() -> Self {
        Self {
            tool: Tool::default(),
            paint: Paint::Terrain(Terrain::Grass),
            brush: 1,
            filled: true,
            symmetry: Symmetry::default(),
        }
    }
}
