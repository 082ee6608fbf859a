//! Mirroring and turning about the middle of the playable area.

use bolo_core::units::{Facing, Square};

use super::area::displacement;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Symmetry {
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

impl Symmetry {
    pub const ALL: [Self; 6] = [
        Self::None,
        Self::LeftRight,
        Self::TopBottom,
        Self::Both,
        Self::HalfTurn,
        Self::QuarterTurn,
    ];
    /// The square that every symmetry leaves where it is.
    pub const MIDDLE: Square = Square::new(128, 128);

    /// One for each copy of what is drawn, starting with [`Transform::Same`].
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

    /// `square` and then its copies, each once.
    pub fn images(self, square: Square) -> impl Iterator<Item = Square> {
        let transforms = self.transforms();
        transforms.iter().enumerate().filter_map(move |(index, transform)| {
            let image = transform.square(square)?;
            transforms[..index].iter().all(|it| it.square(square) != Some(image)).then_some(image)
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Transform {
    Same,
    FlipLeftRight,
    FlipTopBottom,
    /// By a quarter of a turn.
    Clockwise,
    HalfTurn,
    Anticlockwise,
}

impl Transform {
    /// Where `square` goes, about [`Symmetry::MIDDLE`]. Row and column 0 can fall off the map.
    #[inline]
    pub(crate) fn square(self, square: Square) -> Option<Square> {
        let (east, south) = self.vector(displacement(Symmetry::MIDDLE, square));
        Symmetry::MIDDLE.offset(east, south)
    }

    pub(crate) fn facing(self, facing: Facing) -> Facing {
        let point = facing.index();
        Facing::new(match self {
            Self::Same => point,
            Self::FlipLeftRight => 16 - point,
            Self::FlipTopBottom => 24 - point,
            Self::Clockwise => point + 4,
            Self::HalfTurn => point + 8,
            Self::Anticlockwise => point + 12,
        })
    }

    #[inline]
    pub(super) fn vector(self, (east, south): (i32, i32)) -> (i32, i32) {
        match self {
            Self::Same => (east, south),
            Self::FlipLeftRight => (-east, south),
            Self::FlipTopBottom => (east, -south),
            Self::Clockwise => (-south, east),
            Self::HalfTurn => (-east, -south),
            Self::Anticlockwise => (south, -east),
        }
    }
}
