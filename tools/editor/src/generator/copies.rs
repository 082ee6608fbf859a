//! Where the generator repeats what it draws.

use bolo_core::units::Square;

use crate::{Axis, MIDDLE, Symmetry, SymmetryKind, Transform};

/// A symmetry, with quarter turns also mirrored within each quarter: eight copies in all.
#[derive(Clone, Copy)]
pub(super) struct Copies(pub(super) SymmetryKind);

impl Copies {
    /// `square` and then its copies, each once.
    pub(super) fn of(self, square: Square) -> impl Iterator<Item = Square> {
        let mirrored = self.mirrored(square).filter(|_| !self.is_on_mirror(square));
        [square].into_iter().chain(mirrored).flat_map(move |it| Symmetry::from(self.0).images(it))
    }

    /// The same, but as many for every square: one on a mirror comes twice.
    pub(super) fn with_repeats(self, square: Square) -> impl Iterator<Item = Square> {
        let transformed =
            move |it| self.0.transforms().iter().filter_map(move |&by| Axis::MIDDLE.image(by, it));
        [square].into_iter().chain(self.mirrored(square)).flat_map(transformed)
    }

    /// Whether the map is mirrored about a line through `square`.
    pub(super) fn is_on_mirror(self, square: Square) -> bool {
        let middle = MIDDLE;
        let (across, down) = (square.x.abs_diff(middle.x), square.y.abs_diff(middle.y));
        match self.0 {
            SymmetryKind::None | SymmetryKind::HalfTurn => false,
            SymmetryKind::LeftRight => across == 0,
            SymmetryKind::TopBottom => down == 0,
            SymmetryKind::Both => across == 0 || down == 0,
            SymmetryKind::QuarterTurn => across == 0 || down == 0 || across == down,
        }
    }

    pub(super) fn are_eightfold(self) -> bool {
        self.0 == SymmetryKind::QuarterTurn
    }

    fn mirrored(self, square: Square) -> Option<Square> {
        self.are_eightfold().then(|| Axis::MIDDLE.image(Transform::FlipLeftRight, square))?
    }
}
