//! Detects bad driving in a match, from the world alone and not from what the pilots report.

use std::time::Duration;

use crate::ids::SeatId;
use crate::rules::tank;
use crate::terrain::Terrain;
use crate::units::{Position, Square, Wu};
use crate::world::{Builder, Seat, Tally, World};

/// A live tank that neither moves nor does any work for this long is stuck.
pub(crate) const STUCK_AFTER: Duration = Duration::from_secs(20);
/// A tank has not moved while it stays within this distance of where it became idle.
const STUCK_RADIUS: Wu = Wu::squares(1.5);
/// A drowning this soon after a hit, a blast or a push is not the pilot's fault.
const HIT_WINDOW: Duration = Duration::from_secs(1);

/// A driving fault that the bots' benchmark counts.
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

/// Collects a match's mishaps by comparing each tick's world with the last.
#[derive(Default)]
pub(super) struct MishapDetector {
    pub(super) mishaps: Vec<Mishap>,
    tanks: [Option<TankRecord>; SeatId::COUNT],
    tally: Tally,
}

/// What is remembered of a live tank.
struct TankRecord {
    /// The seat as it was a tick ago.
    seat: Seat,
    hit_at: Option<Duration>,
    idle_at: Position,
    /// None once this idle spell has been reported.
    idle_since: Option<Duration>,
}

impl MishapDetector {
    /// To be called after every tick.
    pub(super) fn on_tick(&mut self, world: &World, position: impl Fn(SeatId) -> Option<Position>) {
        let (now, tally) = (world.played(), world.tally());
        let before = std::mem::replace(&mut self.tally, tally);
        let mut positions = [None; SeatId::COUNT];
        for (id, seat) in world.seats() {
            positions[id.index()] = position(id).filter(|_| seat.alive);
        }
        for (id, seat) in world.seats() {
            let mut report =
                |kind| self.mishaps.push(Mishap { kind, seat: id, at: now, square: seat.square });
            let record = &mut self.tanks[id.index()];
            let Some(place) = positions[id.index()] else {
                let is_at_sea =
                    seat.square.is_border() || world.terrain(seat.square) == Terrain::DeepSea;
                let drowned = is_at_sea && tally.drownings > before.drownings;
                if record.take().is_some_and(|record| drowned && !record.was_just_hit(now)) {
                    report(MishapKind::DrownedUnaided);
                }
                continue;
            };
            let record = record.get_or_insert_with(|| TankRecord::new(seat, place, now));
            let touching =
                positions.iter().flatten().filter(|at| at.distance(place) < tank::SPACING);
            if seat.stocks.armour < record.seat.stocks.armour || touching.count() > 1 {
                record.hit_at = Some(now);
            }
            let has_worked = has_worked(&record.seat, seat, tally.shots > before.shots);
            if has_worked || place.distance(record.idle_at) > STUCK_RADIUS {
                (record.idle_at, record.idle_since) = (place, Some(now));
            } else if record.idle_since.take_if(|since| now >= *since + STUCK_AFTER).is_some() {
                report(MishapKind::Stuck);
            }
            (record.seat.stocks, record.seat.builder) = (seat.stocks, seat.builder);
        }
    }
}

impl TankRecord {
    fn new(seat: &Seat, place: Position, now: Duration) -> Self {
        Self { seat: seat.clone(), hit_at: None, idle_at: place, idle_since: Some(now) }
    }

    fn was_just_hit(&self, now: Duration) -> bool {
        self.hit_at.is_some_and(|at| now <= at + HIT_WINDOW)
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
