//! A map's symmetry: what it is, what breaks it, and how to restore it.

mod asymmetry;
mod detection;
mod mending;
#[cfg(test)]
mod tests;

use bolo_core::units::{Area, Square};

pub use self::asymmetry::Asymmetry;
pub use self::mending::Part;
use crate::{Axis, Transform};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum SymmetryKind {
    #[default]
    None,
    /// West mirrors east.
    LeftRight,
    /// North mirrors south.
    TopBottom,
    /// Mirrored both ways.
    Both,
    HalfTurn,
    QuarterTurn,
}

impl SymmetryKind {
    pub const ALL: [Self; 6] = [
        Self::None,
        Self::LeftRight,
        Self::TopBottom,
        Self::Both,
        Self::HalfTurn,
        Self::QuarterTurn,
    ];

    /// As `bolo map` takes and prints it.
    pub fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::LeftRight => "left-right",
            Self::TopBottom => "top-bottom",
            Self::Both => "both",
            Self::HalfTurn => "half-turn",
            Self::QuarterTurn => "quarter-turn",
        }
    }

    /// One for each copy of what is drawn, starting with [`Transform::Same`].
    #[inline]
    pub(crate) fn transforms(self) -> &'static [Transform] {
        use Transform::*;
        match self {
            Self::None => &[Same],
            Self::LeftRight => &[Same, FlipLeftRight],
            Self::TopBottom => &[Same, FlipTopBottom],
            Self::Both => &[Same, FlipLeftRight, FlipTopBottom, HalfTurn],
            Self::HalfTurn => &[Same, HalfTurn],
            Self::QuarterTurn => &[Same, Clockwise, HalfTurn, Anticlockwise],
        }
    }
}

/// A kind of symmetry about an axis that suits it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry {
    kind: SymmetryKind,
    axis: Axis,
}

impl Symmetry {
    pub const NONE: Self = Self { kind: SymmetryKind::None, axis: Axis::MIDDLE };

    pub fn new(kind: SymmetryKind, axis: Axis) -> Self {
        let axis = if kind == SymmetryKind::QuarterTurn { axis.for_quarter_turns() } else { axis };
        Self { kind, axis }
    }

    pub fn kind(self) -> SymmetryKind {
        self.kind
    }

    pub fn axis(self) -> Axis {
        self.axis
    }

    /// Where each transform takes `square`, beginning with itself. One on an axis comes again.
    #[inline]
    pub(crate) fn copies(
        self,
        square: Square,
    ) -> impl Iterator<Item = (Transform, Option<Square>)> {
        self.kind.transforms().iter().map(move |&it| (it, self.axis.image(it, square)))
    }

    /// The other copies of `area` that lie on the map.
    pub fn copies_of_area(self, area: Area) -> impl Iterator<Item = Area> {
        let corners = self.copies(area.north_west()).zip(self.copies(area.south_east()));
        corners.skip(1).filter_map(|((_, one), (_, other))| Some(Area::between(one?, other?)))
    }

    /// `square` and then its copies, each once.
    pub fn images(self, square: Square) -> impl Iterator<Item = Square> {
        self.copies(square).enumerate().filter_map(move |(index, (_, image))| {
            image.filter(|_| self.copies(square).take(index).all(|(_, earlier)| earlier != image))
        })
    }
}

impl From<SymmetryKind> for Symmetry {
    fn from(kind: SymmetryKind) -> Self {
        Self::new(kind, Axis::MIDDLE)
    }
}
