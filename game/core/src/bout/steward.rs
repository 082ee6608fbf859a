//! Watches a bout for bad driving. It reads the world, and asks the pilots nothing.

use std::time::Duration;

use crate::ids::SeatId;
use crate::rules::tank;
use crate::terrain::Terrain;
use crate::units::{Position, Square, Wu};
use crate::world::{Builder, Seat, Tally, World};

/// A live tank that stays in one place for this long, with nothing to show for it, is stuck.
pub(crate) const STUCK_AFTER: Duration = Duration::from_secs(20);
/// One place is this far round where the tank's wait began.
const PLACE: Wu = Wu::squares(1.5);
/// A hit, a blast or a push is to blame for a drowning this soon after it.
const BLAME_LASTS: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mishap {
    pub kind: MishapKind,
    pub seat: SeatId,
    /// How long the game had been played.
    pub at: Duration,
    pub square: Square,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MishapKind {
    /// It sank without having been hit, mined or pushed just before.
    DrownedUnaided,
    /// No shot, builder's job or refuelling in 20 s. A longer spell is still one mishap.
    Stuck,
}

#[derive(Default)]
pub(super) struct Steward {
    pub(super) mishaps: Vec<Mishap>,
    lives: [Option<Life>; SeatId::COUNT],
    tally: Tally,
}

/// What is remembered of a live tank.
struct Life {
    /// As it was a tick ago.
    seat: Seat,
    jostled_at: Option<Duration>,
    waits_at: Position,
    /// None once this wait has been reported.
    waits_since: Option<Duration>,
}

impl Steward {
    /// To be called after every tick.
    pub(super) fn watch(&mut self, world: &World, position: impl Fn(SeatId) -> Option<Position>) {
        let (now, tally) = (world.played(), world.tally());
        let before = std::mem::replace(&mut self.tally, tally);
        let mut places = [None; SeatId::COUNT];
        for (id, seat) in world.seats() {
            places[id.index()] = position(id).filter(|_| seat.alive);
        }
        for (id, seat) in world.seats() {
            let mut report =
                |kind| self.mishaps.push(Mishap { kind, seat: id, at: now, square: seat.square });
            let life = &mut self.lives[id.index()];
            let Some(place) = places[id.index()] else {
                let is_at_sea =
                    seat.square.is_border() || world.terrain(seat.square) == Terrain::DeepSea;
                let drowned = is_at_sea && tally.drownings > before.drownings;
                if life.take().is_some_and(|life| drowned && !life.was_just_jostled(now)) {
                    report(MishapKind::DrownedUnaided);
                }
                continue;
            };
            let life = life.get_or_insert_with(|| Life::new(seat, place, now));
            let touching = places.iter().flatten().filter(|at| at.distance(place) < tank::SPACING);
            if seat.stocks.armour < life.seat.stocks.armour || touching.count() > 1 {
                life.jostled_at = Some(now);
            }
            let has_worked = has_worked(&life.seat, seat, tally.shots > before.shots);
            if has_worked || place.distance(life.waits_at) > PLACE {
                (life.waits_at, life.waits_since) = (place, Some(now));
            } else if life.waits_since.take_if(|since| now >= *since + STUCK_AFTER).is_some() {
                report(MishapKind::Stuck);
            }
            (life.seat.stocks, life.seat.builder) = (seat.stocks, seat.builder);
        }
    }
}

impl Life {
    fn new(seat: &Seat, place: Position, now: Duration) -> Self {
        Self { seat: seat.clone(), jostled_at: None, waits_at: place, waits_since: Some(now) }
    }

    fn was_just_jostled(&self, now: Duration) -> bool {
        self.jostled_at.is_some_and(|at| now <= at + BLAME_LASTS)
    }
}

/// Whether it has fired, been refuelled or had a job done. Shells that a river ruins do not count,
/// nor does a builder who comes back with what he took.
fn has_worked(before: &Seat, after: &Seat, anyone_fired: bool) -> bool {
    let (had, has) = (before.stocks, after.stocks);
    let [was_out, is_out] = [before, after].map(|it| matches!(it.builder, Builder::Out { .. }));
    anyone_fired && has.shells < had.shells
        || has.armour > had.armour
        || has.shells > had.shells
        || has.mines > had.mines && was_out == is_out
        || was_out && is_out && before.builder.load() != after.builder.load()
}
