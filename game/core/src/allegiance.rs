//! Friend or enemy.

/// Whose side something is on, as the viewer sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Allegiance {
    Own,
    Ally,
    Enemy,
    #[default]
    Neutral,
}

impl Allegiance {
    #[inline]
    pub fn is_friendly(self) -> bool {
        matches!(self, Self::Own | Self::Ally)
    }
}
