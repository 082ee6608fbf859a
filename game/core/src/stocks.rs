//! Armour, shells, mines and wood.

/// What a tank carries, or a base holds. A base has no wood.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Stocks {
    pub armour: u8,
    pub shells: u8,
    pub mines: u8,
    pub wood: u8,
}

impl Stocks {
    pub(crate) fn limited_to(self, most: Self) -> Self {
        Self {
            armour: self.armour.min(most.armour),
            shells: self.shells.min(most.shells),
            mines: self.mines.min(most.mines),
            wood: self.wood.min(most.wood),
        }
    }

    /// What is left after a spell in the river.
    pub(crate) fn soaked(self) -> Self {
        Self { shells: self.shells.saturating_sub(1), mines: self.mines.saturating_sub(1), ..self }
    }
}
