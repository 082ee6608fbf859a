//! The kinds of destination that the navigator drives to.

use bolo_core::terrain::Terrain;
use bolo_core::units::{Position, Speed, Square, Wu};

use super::cost::NavNode;
use super::steering::braking_distance;
use crate::view::BotView;

/// How near to an exact spot will do.
pub(super) const EXACT: Wu = Wu(24.0);
/// A tank that stops within this of a square's middle, each way, is well on it.
const WELL_ON: Wu = Wu(80.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Goal {
    /// On this square, and able to stop there.
    Onto(Square),
    /// Across this square, at any speed.
    Over(Square),
    /// On one of the eight round it.
    Beside(Square),
    /// Stopped on this very spot.
    At(Position),
    /// In deep sea with no boat, so as to get a new tank.
    Drown,
}

impl Goal {
    /// The goal's square, and how far from it the goal may be met.
    pub(super) fn aim(self) -> Option<(Square, Wu)> {
        match self {
            Self::Onto(square) | Self::Over(square) => Some((square, Wu::ZERO)),
            Self::At(spot) => Some((spot.square(), Wu::ZERO)),
            Self::Beside(square) => Some((square, Wu::squares(1.5))),
            Self::Drown => None,
        }
    }

    /// Whether a route may end at `node`.
    pub(super) fn ends_at(self, view: &BotView, node: NavNode) -> bool {
        self.holds_at(view, node.square.centre(), node.afloat)
    }

    pub(super) fn is_met(self, view: &BotView) -> bool {
        let me = view.me;
        let rest =
            || me.position.moved(me.heading.facing().heading(), braking_distance(view, me.speed));
        self.holds_at(view, me.position, me.afloat)
            && match self {
                Self::Onto(square) => {
                    me.speed == Speed::ZERO || rest().axis_distance(square.centre()) < WELL_ON
                }
                Self::At(spot) => me.speed == Speed::ZERO && me.position.distance(spot) <= EXACT,
                Self::Drown => false,
                _ => true,
            }
    }

    fn holds_at(self, view: &BotView, at: Position, afloat: bool) -> bool {
        let here = at.square();
        let Some((square, _)) = self.aim() else {
            return !afloat && (here.is_border() || view.terrain(here) == Terrain::DeepSea);
        };
        let is_ashore = || !view.terrain(here).is_water();
        match self {
            Self::Beside(_) => here.axis_distance(square) == 1 && (afloat || is_ashore()),
            _ => here == square,
        }
    }
}
