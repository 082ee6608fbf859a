//! How often a tank fires, and whether each shell could reach what it is said to have hit.

use std::collections::BTreeMap;

use super::rate::RateCheck;
use super::seat_record::CheckContext;
use super::violation::CheckResult;
use crate::breach::Breach;
use crate::ids::{PillboxId, ShellSerial};
use crate::units::{Heading, Position, Square, Ticks, Wu};
use crate::wire::{PackedHeading, Shot};

/// From the centre of a square to anywhere in it, with some to spare.
const WITHIN_A_SQUARE: Wu = Wu::squares(1.0);
const SLACK: Ticks = Ticks(13.0);

/// Checks one seat's rate of fire, and its hits against its shells' paths.
#[derive(Default)]
pub(super) struct ShotCheck {
    reloading: RateCheck,
    /// The last shell of each number, where its path is known.
    paths: BTreeMap<ShellSerial, ShellPath>,
}

#[derive(Clone, Copy)]
struct ShellPath {
    from: Position,
    heading: Heading,
    range: Wu,
}

impl ShellPath {
    fn distance_to(self, square: Square) -> Wu {
        let ((east, south), centre) = (self.heading.unit(), square.centre());
        let along = (centre.x - self.from.x) * east + (centre.y - self.from.y) * south;
        let nearest = self.from.moved(self.heading, Wu(along).max(Wu::ZERO).min(self.range));
        nearest.distance(centre)
    }
}

impl ShotCheck {
    pub(super) fn fire(
        &mut self,
        ctx: &CheckContext,
        serial: ShellSerial,
        shot: Shot,
    ) -> CheckResult {
        let (from, range) = (shot.from.into(), Wu::squares(shot.half_squares.value() / 2.0));
        self.paths.insert(serial, ShellPath { from, heading: shot.bearing.into(), range });
        Breach::Stocks.suspected_unless(ctx.seat.stocks.shells > 0)?;
        Breach::RateOfFire.certain_unless(self.reloading.check_gap(
            ctx.world.rules().tank.reload,
            SLACK,
            ctx.window,
        ))?;
        let is_from_tank = from.square().axis_distance(ctx.seat.square) <= 1;
        Breach::Reach.certain_unless(is_from_tank && range <= ctx.world.rules().tank.range)
    }

    pub(super) fn fire_pillbox(
        &mut self,
        ctx: &CheckContext,
        serial: ShellSerial,
        (id, bearing): (PillboxId, PackedHeading),
    ) -> CheckResult {
        self.paths.remove(&serial);
        if let Some(square) = ctx.site_of(id) {
            let (from, heading) = (square.centre(), bearing.into());
            self.paths.insert(
                serial,
                ShellPath { from, heading, range: ctx.world.rules().pillbox_range() },
            );
        }
        check_pillbox_range(ctx, id)
    }

    pub(super) fn hit(&self, serial: ShellSerial, target: Option<Square>) -> CheckResult {
        let known = self.paths.get(&serial).zip(target);
        Breach::Reach
            .certain_unless(known.is_none_or(|(path, at)| path.distance_to(at) <= WITHIN_A_SQUARE))
    }

    /// Whether the shell could have touched a tank on this square.
    pub(super) fn came_near(&self, serial: ShellSerial, tank: Square) -> bool {
        self.paths.get(&serial).is_none_or(|path| path.distance_to(tank) <= WITHIN_A_SQUARE * 2.0)
    }
}

/// A tank that could have a distant pillbox aim at it would keep that one from shooting at others.
pub(super) fn check_pillbox_range(ctx: &CheckContext, id: PillboxId) -> CheckResult {
    let distance = ctx.site_of(id).map(|site| site.centre().distance(ctx.seat.square.centre()));
    Breach::Reach.suspected_unless(
        distance.is_none_or(|it| it <= ctx.world.rules().pillbox.sight + WITHIN_A_SQUARE),
    )
}
