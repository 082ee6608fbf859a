//! Where a bot can ask to be taken.

use super::cost::Place;
use super::helm::braking;
use crate::bot::survey::Survey;
use crate::terrain::Terrain;
use crate::units::{Position, Speed, Square, Wu};

/// How near to an exact spot will do.
pub(super) const EXACT: Wu = Wu(24.0);
/// A tank that stops within this of a square's middle, each way, is well on it.
const WELL_ON: Wu = Wu(80.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::bot) enum Goal {
    /// On this square, and able to stop there.
    Onto(Square),
    /// Across this square, at any speed.
    Over(Square),
    /// On one of the eight round it.
    Beside(Square),
    /// Stopped on this very spot.
    At(Position),
    /// In deep sea with no boat, so as to get a new tank.
    Overboard,
}

impl Goal {
    /// The square that it is about, and how far from that it may be met.
    pub(super) fn aim(self) -> Option<(Square, Wu)> {
        match self {
            Self::Onto(square) | Self::Over(square) => Some((square, Wu::ZERO)),
            Self::At(spot) => Some((spot.square(), Wu::ZERO)),
            Self::Beside(square) => Some((square, Wu::squares(1.5))),
            Self::Overboard => None,
        }
    }

    /// Whether a route may end at `place`.
    pub(super) fn ends_at(self, survey: &Survey, place: Place) -> bool {
        self.holds_at(survey, place.square.centre(), place.afloat)
    }

    pub(super) fn is_met(self, survey: &Survey) -> bool {
        let me = survey.me;
        let rest = || me.position.moved(me.heading.facing().heading(), braking(me.speed));
        self.holds_at(survey, me.position, me.afloat)
            && match self {
                Self::Onto(square) => {
                    me.speed == Speed::ZERO || rest().axis_distance(square.centre()) < WELL_ON
                }
                Self::At(spot) => me.speed == Speed::ZERO && me.position.distance(spot) <= EXACT,
                Self::Overboard => false,
                _ => true,
            }
    }

    fn holds_at(self, survey: &Survey, at: Position, afloat: bool) -> bool {
        let here = at.square();
        let Some((square, _)) = self.aim() else {
            return !afloat && (here.is_border() || survey.terrain(here) == Terrain::DeepSea);
        };
        let is_ashore = || !survey.terrain(here).is_water();
        match self {
            Self::Beside(_) => here.axis_distance(square) == 1 && (afloat || is_ashore()),
            _ => here == square,
        }
    }
}
