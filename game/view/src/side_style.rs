//! Colours and emblems that tell any number of sides apart.

use bolo_core::ids::{SeatId, SideColour};
use bolo_core::scene::Scene;

/// A side's colour and emblem. No two side styles have both the same, in either palette.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SideStyle(pub(crate) u8);

/// The shape on a side's turrets and badges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Emblem {
    Circle,
    Square,
    Diamond,
    Triangle,
}

impl From<SideColour> for SideStyle {
    fn from(colour: SideColour) -> Self {
        Self(colour.into())
    }
}

impl SideStyle {
    pub fn emblem(self) -> Emblem {
        // Shifted in each four, so that a colour that comes again has another emblem.
        let place = usize::from(self.0 + self.0 / 4) % 4;
        [Emblem::Circle, Emblem::Square, Emblem::Diamond, Emblem::Triangle][place]
    }
}

impl Emblem {
    /// The emblem's polygon, as east and south of its middle, about as large as a unit circle.
    pub fn corners(self) -> Vec<(f32, f32)> {
        match self {
            Self::Circle => {
                let step = std::f32::consts::TAU / 24.0;
                (0..24_u8).map(|corner| (step * f32::from(corner)).sin_cos()).collect()
            }
            Self::Square => vec![(-0.88, -0.88), (0.88, -0.88), (0.88, 0.88), (-0.88, 0.88)],
            Self::Diamond => vec![(0.0, -1.2), (1.2, 0.0), (0.0, 1.2), (-1.2, 0.0)],
            Self::Triangle => vec![(0.0, -1.25), (1.2, 0.9), (-1.2, 0.9)],
        }
    }
}

/// Each seat's style.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SideStyles([Option<SideStyle>; SeatId::COUNT]);

impl SideStyles {
    pub const NONE: Self = Self([None; SeatId::COUNT]);

    pub fn of(scene: &Scene) -> Self {
        let mut styles = Self::NONE;
        for player in &scene.players {
            styles.0[player.seat.index()] = Some(player.colour.into());
        }
        styles
    }

    /// The style of `owner`'s side. None for what is neutral.
    pub fn of_owner(&self, owner: impl Into<Option<SeatId>>) -> Option<SideStyle> {
        self.0[owner.into()?.index()]
    }
}
