//! Who has played in this round, and how many bases each held, as far as this station has seen.
//!
//! The world forgets a player who leaves, and gives their seat and their side's number to others.
//! So the history is kept by player.

use std::time::Duration;

use crate::ids::{SeatId, Side, SideColour};
use crate::ranking::Score;
use crate::results::{BasesHeld, PlayerResult, PlayerStats, PlayerStatus, Results, SideResult};
use crate::text::Name;
use crate::wire::Occupant;
use crate::world::{Seat, World};

/// Changes in one player's count of bases. Beyond this, every other one is dropped.
const MOST_CHANGES: usize = 1024;
/// Beyond this, the earliest to leave are forgotten.
const MOST_LEAVERS: usize = 64;

#[derive(Default)]
pub(crate) struct ScoreHistory {
    /// The world's id, and how long it had been played when it was last noted.
    noted: (u64, Duration),
    seated: [Option<PlayerRecord>; SeatId::COUNT],
    /// Earliest first, with when each left.
    leavers: Vec<(PlayerRecord, Duration)>,
    last_alliance: AllianceId,
}

/// Names a side for as long as anyone is on it. Unlike a [`Side`], it is never used again.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct AllianceId(u64);

struct PlayerRecord {
    occupant: Occupant,
    name: Name,
    side: Side,
    alliance: AllianceId,
    kills: u32,
    deaths: u32,
    stats: PlayerStats,
    colour: SideColour,
    bases: Vec<BasesHeld>,
}

impl PlayerRecord {
    fn is_of(&self, seat: &Seat) -> bool {
        self.occupant == seat.occupant
    }

    fn is_up_to_date(&self, seat: &Seat) -> bool {
        (self.occupant, self.side, self.kills, self.deaths, self.stats)
            == (seat.occupant, seat.side, seat.kills, seat.deaths, seat.stats)
            && self.name == seat.name
    }

    fn note_bases(&mut self, now: Duration, count: usize) {
        if self.bases.last().is_none_or(|last| last.count != count) {
            if self.bases.len() == MOST_CHANGES {
                self.bases = self.bases.iter().copied().step_by(2).collect();
            }
            self.bases.push(BasesHeld { from: now, count });
        }
    }

    fn bases_at(&self, time: Duration) -> usize {
        BasesHeld::count_at(&self.bases, time)
    }
}

impl ScoreHistory {
    /// Called after each delivery that could change a seat or a score.
    pub(crate) fn note(&mut self, world: &World) {
        let ((game, before), now) = (self.noted, world.played());
        // Whoever left during the lobby or the start delay has not played.
        if game != world.id() || now.is_zero() {
            *self = Self::default();
        } else if now < before {
            self.rewind_to(now);
        }
        self.noted = (world.id(), now);
        self.note_leavers(world, now);
        let mut bases = [0; SeatId::COUNT];
        for owner in world.bases().filter_map(|(_, base)| base.owner) {
            bases[owner.index()] += 1;
        }
        for (id, seat) in world.seats() {
            let record = match &mut self.seated[id.index()] {
                Some(record) if record.is_up_to_date(seat) => record,
                _ => self.update_record(world, id, seat),
            };
            record.note_bases(now, bases[id.index()]);
        }
        self.leavers.drain(..self.leavers.len().saturating_sub(MOST_LEAVERS));
    }

    /// After a split, the clock of the world that this station has gone over to may be behind.
    fn rewind_to(&mut self, now: Duration) {
        let leavers = self.leavers.iter_mut().map(|(record, left_at)| {
            *left_at = now.min(*left_at);
            record
        });
        for record in leavers.chain(self.seated.iter_mut().flatten()) {
            record.bases.retain(|held| held.from <= now);
        }
        for (record, left_at) in &mut self.leavers {
            record.note_bases(*left_at, 0);
        }
    }

    fn note_leavers(&mut self, world: &World, now: Duration) {
        for (id, slot) in SeatId::all().zip(&mut self.seated) {
            let has_left =
                |record: &mut PlayerRecord| !world.seat(id).is_some_and(|it| record.is_of(it));
            if let Some(mut record) = slot.take_if(has_left) {
                record.note_bases(now, 0);
                self.leavers.push((record, now));
            }
        }
    }

    /// Brings the record of whoever is in this seat up to date. A leaver gets theirs back.
    fn update_record(&mut self, world: &World, id: SeatId, seat: &Seat) -> &mut PlayerRecord {
        let known = self.seated[id.index()].take();
        let alliance = match &known {
            Some(record) if record.side == seat.side => record.alliance,
            _ => self.alliance_of(world, seat.side),
        };
        let returned = || {
            let place = self.leavers.iter().position(|(record, _)| record.is_of(seat))?;
            Some(self.leavers.remove(place).0)
        };
        let bases = known.or_else(returned).map(|record| record.bases).unwrap_or_default();
        self.seated[id.index()].insert(PlayerRecord {
            occupant: seat.occupant,
            name: seat.name.clone(),
            side: seat.side,
            alliance,
            kills: seat.kills,
            deaths: seat.deaths,
            stats: seat.stats,
            colour: world.side_colours()[id.index()],
            bases,
        })
    }

    /// That of those who were on this side already, or else a new one.
    fn alliance_of(&mut self, world: &World, side: Side) -> AllianceId {
        let members = world.seats().filter(|(_, seat)| seat.side == side);
        let mut records = members.filter_map(|(id, _)| self.seated[id.index()].as_ref());
        let known = records.find(|record| record.side == side).map(|record| record.alliance);
        known.unwrap_or_else(|| {
            self.last_alliance.0 += 1;
            self.last_alliance
        })
    }

    /// `world` is the one that was last noted.
    pub(crate) fn results(&self, world: &World) -> Results {
        let ranked = world.ranking().into_iter().flat_map(|side| side.players);
        let seated = ranked.filter_map(|(id, score)| {
            Some((self.seated[id.index()].as_ref()?, PlayerStatus::Seated(id), score))
        });
        let leavers = self.leavers.iter().rev().map(|(record, left_at)| {
            let score = Score { kills: record.kills, deaths: record.deaths, ..Score::default() };
            (record, PlayerStatus::Left(*left_at), score)
        });
        let mut sides: Vec<(Vec<&PlayerRecord>, Vec<PlayerResult>)> = Vec::new();
        for (record, status, score) in seated.chain(leavers) {
            let player =
                PlayerResult { name: record.name.shared(), status, score, stats: record.stats };
            match sides.iter_mut().find(|(records, _)| records[0].alliance == record.alliance) {
                Some((records, players)) => {
                    records.push(record);
                    players.push(player);
                }
                None => sides.push((vec![record], vec![player])),
            }
        }
        let played = world.played();
        let sides = sides.into_iter().map(|(records, players)| {
            // The first is seated, or else was the last to leave.
            let (until, colour) = match players[0].status {
                PlayerStatus::Seated(seat) => (played, world.side_colours()[seat.index()]),
                PlayerStatus::Left(at) => (at, records[0].colour),
            };
            SideResult { colour, bases: bases_held_by(&records, until), players }
        });
        Results {
            played,
            ending: world.ending(),
            mode_ending: world.mode_ending().cloned(),
            sides: sides.collect(),
        }
    }
}

/// The sum of these players' bases at each change, and last at `until`.
fn bases_held_by(records: &[&PlayerRecord], until: Duration) -> Vec<BasesHeld> {
    let changes = records.iter().flat_map(|record| &record.bases).map(|held| held.from);
    let mut times: Vec<_> = changes.filter(|&time| time < until).collect();
    times.sort_unstable();
    let sum_at = |from| BasesHeld { from, count: records.iter().map(|it| it.bases_at(from)).sum() };
    let mut held: Vec<_> = times.into_iter().map(sum_at).collect();
    held.dedup_by_key(|held| held.count);
    held.push(sum_at(until));
    held
}
