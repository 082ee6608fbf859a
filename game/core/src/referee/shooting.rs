//! How often a tank fires, and whether each shell could reach what it is said to have hit.

use std::collections::BTreeMap;

use super::breach::Ruling;
use super::pace::Pace;
use super::scrutiny::Claim;
use crate::breach::Breach;
use crate::ids::{PillboxId, ShellSerial};
use crate::rules::{pillbox, tank};
use crate::units::{Heading, Position, Square, Ticks, Wu};
use crate::wire::{PackedHeading, Shot};

/// From the centre of a square to anywhere in it, with some to spare.
const WITHIN_A_SQUARE: Wu = Wu::squares(1.0);
const SLACK: Ticks = tank::RELOAD;

#[derive(Default)]
pub(super) struct Gun {
    reloading: Pace,
    /// The last shell of each number, where its path is known.
    paths: BTreeMap<ShellSerial, Path>,
}

#[derive(Clone, Copy)]
struct Path {
    from: Position,
    heading: Heading,
    range: Wu,
}

impl Path {
    fn distance_to(self, square: Square) -> Wu {
        let ((east, south), centre) = (self.heading.unit(), square.centre());
        let along = (centre.x - self.from.x) * east + (centre.y - self.from.y) * south;
        let nearest = self.from.moved(self.heading, Wu(along).max(Wu::ZERO).min(self.range));
        nearest.distance(centre)
    }
}

impl Gun {
    pub(super) fn fire(&mut self, claim: &Claim, serial: ShellSerial, shot: Shot) -> Ruling {
        let (from, range) = (shot.from.into(), Wu::squares(shot.half_squares.value() / 2.0));
        self.paths.insert(serial, Path { from, heading: shot.bearing.into(), range });
        Breach::Stocks.slip_unless(claim.seat.stocks.shells > 0)?;
        Breach::RateOfFire.unless(self.reloading.allows(tank::RELOAD, SLACK, claim.window))?;
        let is_from_tank = from.square().axis_distance(claim.seat.square) <= 1;
        Breach::Reach.unless(is_from_tank && range <= tank::GUNSIGHT_MAX)
    }

    pub(super) fn fire_pillbox(
        &mut self,
        claim: &Claim,
        serial: ShellSerial,
        (id, bearing): (PillboxId, PackedHeading),
    ) -> Ruling {
        self.paths.remove(&serial);
        if let Some(square) = claim.site_of(id) {
            let (from, heading) = (square.centre(), bearing.into());
            self.paths.insert(serial, Path { from, heading, range: pillbox::RANGE });
        }
        draw_fire(claim, id)
    }

    pub(super) fn hit(&self, serial: ShellSerial, target: Option<Square>) -> Ruling {
        let known = self.paths.get(&serial).zip(target);
        Breach::Reach.unless(known.is_none_or(|(path, at)| path.distance_to(at) <= WITHIN_A_SQUARE))
    }

    /// Whether the shell could have touched a tank on this square.
    pub(super) fn came_near(&self, serial: ShellSerial, tank: Square) -> bool {
        self.paths.get(&serial).is_none_or(|path| path.distance_to(tank) <= WITHIN_A_SQUARE * 2.0)
    }
}

/// A tank that could have a distant pillbox aim at it would keep that one from shooting at others.
pub(super) fn draw_fire(claim: &Claim, id: PillboxId) -> Ruling {
    let distance = claim.site_of(id).map(|site| site.centre().distance(claim.seat.square.centre()));
    Breach::Reach.slip_unless(distance.is_none_or(|it| it <= pillbox::SIGHT + WITHIN_A_SQUARE))
}
