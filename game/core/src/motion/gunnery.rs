//! Pillboxes choosing targets and firing. The target's own station does both, since only it knows
//! exactly where that tank is.

use std::collections::BTreeMap;

use super::repeater::Meter;
use super::shell::Shells;
use super::{Body, Driver, Moment};
use crate::ids::{PillboxId, SeatId};
use crate::intent::IntentKind;
use crate::rules::{pillbox, shell};
use crate::units::{Position, Speed, Ticks, Wu};
use crate::wire::PackedHeading;
use crate::world::{Pillbox, World};

/// Another tank has to be this much nearer to take a pillbox's attention. Otherwise two stations
/// that see the distances a little differently would pass it to and fro.
const LOYALTY: Wu = Wu(32.0);

/// Every station times every pillbox, so that a change of target does not restart the count.
#[derive(Default)]
pub(super) struct Gunnery {
    reloads: [Meter; PillboxId::COUNT],
}

impl Gunnery {
    pub(super) fn step(
        &mut self,
        moment: &mut Moment,
        tanks: &[(SeatId, Body)],
        drivers: &BTreeMap<SeatId, Driver>,
        shells: &mut Shells,
    ) {
        let world = moment.world;
        for (id, pillbox) in world.pillboxes() {
            let choice = choose_target(world, pillbox, tanks);
            let delay = choice.map(|_| Ticks(f64::from(pillbox.delay_at(moment.now))));
            let is_loaded = self.reloads[id.index()].strikes(delay, moment.dt);

            let ours = |seat: &SeatId| drivers.get(seat).is_some_and(|own| own.body().is_some());
            match (choice.filter(|(seat, _)| ours(seat)), pillbox.square) {
                (Some((seat, tank)), Some(square)) => {
                    if pillbox.target != Some(*seat) {
                        moment.intend_once(*seat, IntentKind::Aim { pillbox: id, targeted: true });
                    }
                    if is_loaded {
                        shells.fire_pillbox(
                            moment,
                            (id, square),
                            *seat,
                            lead(square.centre(), tank),
                        );
                    }
                }
                _ => pillbox.target.filter(ours).into_iter().for_each(|seat| {
                    moment.intend_once(seat, IntentKind::Aim { pillbox: id, targeted: false });
                }),
            }
        }
    }

    pub(super) fn heard_shot(&mut self, pillbox: PillboxId, ago: Ticks) {
        self.reloads[pillbox.index()].restart_from(ago);
    }
}

fn choose_target<'a>(
    world: &World,
    pillbox: &Pillbox,
    tanks: &'a [(SeatId, Body)],
) -> Option<&'a (SeatId, Body)> {
    let gun = pillbox.live_square()?.centre();
    let in_sight = tanks.iter().filter(|(seat, tank)| {
        gun.is_within(pillbox::SIGHT, tank.position)
            && world.is_hostile(pillbox, *seat)
            && !world.hides(tank.position)
    });
    let nearness = |(seat, tank): &(SeatId, Body)| {
        let favour = if pillbox.target == Some(*seat) { LOYALTY } else { Wu::ZERO };
        (gun.distance(tank.position) - favour).0
    };
    in_sight.min_by(|a, b| nearness(a).total_cmp(&nearness(b)))
}

fn lead(gun: Position, tank: &Body) -> PackedHeading {
    let speed = if tank.blocked { Speed::ZERO } else { tank.speed };
    let (distance, course) = (gun.distance(tank.position), tank.heading.facing().heading());
    if distance < pillbox::POINT_BLANK && speed > Speed::ZERO {
        // The original's quirk, which lets a tank creep along a pillbox's side unharmed.
        return course.into();
    }
    let mark =
        tank.position.moved(course, speed * ((distance - pillbox::POINT_BLANK) / shell::SPEED));
    let nearest_odd = PackedHeading::from(gun.heading_to(mark)).bradians | 1;
    PackedHeading { bradians: nearest_odd }
}
