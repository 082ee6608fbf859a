//! The world's record of each builder.

use crate::ids::PillboxId;
use crate::rules::Rules;
use crate::stocks::Stocks;
use crate::units::{GameTime, Square};
use crate::wire::{Load, PackedPosition};

/// What the world knows of a seat's builder. Where he is walking is motion's business.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Builder {
    #[default]
    Aboard,
    Out {
        load: Load,
        /// Where he has broken ground, until the job is done or a mine there goes off.
        site: Option<Square>,
    },
    /// He died, and the next is on his way by parachute.
    Falling(Descent),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Descent {
    pub(crate) from: Square,
    pub(crate) to: PackedPosition,
    pub(crate) since: GameTime,
}

impl Builder {
    pub(crate) fn load(self) -> Load {
        match self {
            Self::Out { load, .. } => load,
            Self::Aboard | Self::Falling(_) => Load::default(),
        }
    }

    pub(super) fn let_go_of(&mut self, pillbox: PillboxId) {
        if let Self::Out { load, .. } = self {
            load.pillbox.take_if(|held| *held == pillbox);
        }
    }
}

impl Load {
    /// What is left of a tank's stocks when the builder takes this, if they hold enough.
    pub(crate) fn taken_from(self, tank: Stocks) -> Option<Stocks> {
        let (wood, mines) =
            (tank.wood.checked_sub(self.wood)?, tank.mines.checked_sub(self.mine.into())?);
        Some(Stocks { wood, mines, ..tank })
    }

    pub(super) fn added_to(self, tank: Stocks, rules: &Rules) -> Stocks {
        let wood = tank.wood.saturating_add(self.wood);
        let mines = tank.mines.saturating_add(self.mine.into());
        Stocks { wood, mines, ..tank }.limited_to(rules.full_tank())
    }
}
