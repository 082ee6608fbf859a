//! Pillboxes choosing targets and firing. The target's own station does both, since only it knows
//! exactly where that tank is.

use super::shell::Shells;
use super::timers::IntervalTimer;
use super::{LocalSeat, NearbyTanks, SeatMap, StepContext, TankBody};
use crate::ids::{PillboxId, SeatId};
use crate::intent::IntentKind;
use crate::rules::pillbox;
use crate::units::{Position, Speed, Ticks, Wu};
use crate::wire::PackedHeading;
use crate::world::{Pillbox, World};

/// How much nearer another tank must be for a pillbox to switch to it. Without this, two stations
/// that see slightly different distances would pass the target back and forth.
const TARGET_HYSTERESIS: Wu = Wu(32.0);

/// Each pillbox's reload timer. Every station runs them all, so a change of target restarts none.
#[derive(Default)]
pub(super) struct PillboxGuns {
    reloads: [IntervalTimer; PillboxId::COUNT],
}

impl PillboxGuns {
    pub(super) fn step(
        &mut self,
        ctx: &mut StepContext,
        tanks: &NearbyTanks,
        local_seats: &SeatMap<LocalSeat>,
        shells: &mut Shells,
    ) {
        let world = ctx.world;
        for (id, pillbox) in world.pillboxes() {
            let choice = choose_target(world, pillbox, tanks, shells);
            let delay = choice.map(|_| Ticks(f64::from(pillbox.delay_at(ctx.now, world.rules()))));
            let is_loaded = self.reloads[id.index()].elapses(delay, ctx.dt);

            let ours =
                |seat: &SeatId| local_seats.get(*seat).is_some_and(|own| own.body().is_some());
            match (choice.filter(|(seat, _)| ours(seat)), pillbox.square) {
                (Some((seat, tank)), Some(square)) => {
                    if pillbox.target != Some(*seat) {
                        ctx.raise_intent_once(
                            *seat,
                            IntentKind::Aim { pillbox: id, targeted: true },
                        );
                    }
                    if is_loaded {
                        shells.fire_pillbox(
                            ctx,
                            (id, square),
                            *seat,
                            lead(square.centre(), tank, world.rules().shell.speed),
                        );
                    }
                }
                _ => {
                    if let Some(seat) = pillbox.target.filter(ours) {
                        ctx.raise_intent_once(
                            seat,
                            IntentKind::Aim { pillbox: id, targeted: false },
                        );
                    }
                }
            }
        }
    }

    pub(super) fn on_remote_shot(&mut self, pillbox: PillboxId, ago: Ticks) {
        self.reloads[pillbox.index()].restart_from(ago);
    }
}

fn choose_target<'a>(
    world: &World,
    pillbox: &Pillbox,
    tanks: &'a NearbyTanks,
    shells: &Shells,
) -> Option<&'a (SeatId, TankBody)> {
    let (square, figures) = (pillbox.live_square()?, &world.rules().pillbox);
    let gun = square.centre();
    let in_sight = tanks.near(square, figures.sight).filter(|(seat, tank)| {
        gun.is_within(figures.sight, tank.position)
            && world.is_hostile(pillbox, *seat)
            && (!world.hides(tank.position)
                || gun.distance(tank.position) < figures.sees_hidden
                || shells.since_fired(*seat).is_some_and(|ago| ago < figures.sees_firing))
    });
    let nearness = |(seat, tank): &(SeatId, TankBody)| {
        let favour = if pillbox.target == Some(*seat) { TARGET_HYSTERESIS } else { Wu::ZERO };
        (gun.distance(tank.position) - favour).0
    };
    in_sight.min_by(|a, b| nearness(a).total_cmp(&nearness(b)))
}

fn lead(gun: Position, tank: &TankBody, shell_speed: Speed) -> PackedHeading {
    let speed = if tank.blocked { Speed::ZERO } else { tank.speed };
    let (distance, course) = (gun.distance(tank.position), tank.heading.facing().heading());
    if distance < pillbox::POINT_BLANK && speed > Speed::ZERO {
        // The original's quirk, which lets a tank creep along a pillbox's side unharmed.
        return course.into();
    }
    let mark =
        tank.position.moved(course, speed * ((distance - pillbox::POINT_BLANK) / shell_speed));
    let nearest_odd = PackedHeading::from(gun.heading_to(mark)).bradians | 1;
    PackedHeading { bradians: nearest_odd }
}
