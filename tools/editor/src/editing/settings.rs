//! What the pointer does.

use std::ops::RangeInclusive;

use bolo_core::terrain::{Cell, Terrain};
use bolo_core::units::Square;

use crate::{Area, Symmetry};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Tool {
    #[default]
    Pencil,
    Line,
    Rectangle,
    Oval,
    /// Paints all the terrain of one kind that is joined edge to edge, or else the selection.
    Fill,
    /// Takes the paint from a square.
    Picker,
    /// Leaves deep sea and no objects. While the paint is about mines, it takes only mines.
    Eraser,
    /// Marks an area, or drags the marked area or an object.
    Select,
    /// Selects joined squares, or drags those that are selected.
    Wand,
    Stamp,
    Text,
    /// Moves the symmetry's axis, which takes finer positions than squares and so is left to the window.
    Axis,
    /// This and the next two place an object, or drag the one that is there.
    Pillbox,
    Base,
    Start,
}

impl Tool {
    pub fn uses_paint(self) -> bool {
        use Tool::*;
        matches!(self, Pencil | Line | Rectangle | Oval | Fill | Picker | Eraser | Text)
    }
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

/// Which of the squares that a tool covers are mined. Mines that touch set each other off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MinePattern {
    #[default]
    Solid,
    Chequer,
    Rows,
    Spaced,
    Scatter,
}

impl MinePattern {
    pub const ALL: [Self; 5] =
        [Self::Solid, Self::Chequer, Self::Rows, Self::Spaced, Self::Scatter];

    pub(super) fn has_mine(self, Square { x, y }: Square) -> bool {
        match self {
            Self::Solid => true,
            Self::Chequer => x % 2 == y % 2,
            Self::Rows => y % 3 == 0,
            Self::Spaced => x % 3 == 0 && y % 3 == 0,
            Self::Scatter => {
                fastrand::Rng::with_seed(u16::from_le_bytes([x, y]).into()).u8(..5) == 0
            }
        }
    }
}

/// What the wand takes, of all that is joined to the square that was clicked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum WandReach {
    #[default]
    SameTerrain,
    /// All but deep sea.
    Island,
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
    pub mines: MinePattern,
    pub wand: WandReach,
}

impl ToolSettings {
    pub const BRUSHES: RangeInclusive<u8> = 1..=25;

    /// What a selection leaves where it has been moved from.
    pub(super) fn ground_behind(&self) -> Terrain {
        if let Paint::Terrain(terrain) = self.paint { terrain } else { Terrain::Grass }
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
            symmetry: Symmetry::NONE,
            mines: MinePattern::default(),
            wand: WandReach::default(),
        }
    }
}
