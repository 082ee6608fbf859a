//! A station's copy of the world, and applying deliveries to it.

use super::format::{BootData, Decoded, Version, row_hash};
use super::playtime::MOST_PLAYERS;
use super::{Announcement, Options, Pillbox, ScriptState, World};
use crate::identity::Fingerprint;
use crate::ids::{BaseId, PillboxId, StationId};
use crate::map::Map;
use crate::stocks::Stocks;
use crate::terrain::Row;
use crate::wire::{Change, Malformed, Opcode, RowSet};

/// As many as an opcode can name.
const MOST_STARTS: usize = 16;

/// This station's copy of the world. What the ring delivers is all that can change it.
#[derive(Clone)]
pub(crate) struct Replica {
    world: World,
    /// Rows that have not come yet. Each is replaced whole when it does.
    missing: RowSet,
}

impl World {
    /// Whether the rest of the code can rely on it, though it came from a peer.
    fn is_valid(&self) -> bool {
        let is_somewhere = |pillbox: &Pillbox| {
            pillbox.square.is_some() || pillbox.owner.is_some_and(|seat| self.seat(seat).is_some())
        };
        self.pillboxes.len() <= PillboxId::COUNT
            && self.bases.len() <= BaseId::COUNT
            && (1..=MOST_STARTS).contains(&self.starts().len())
            && self.participants.list.len() <= StationId::COUNT
            && self.participants.remotes.len() < StationId::COUNT
            && self.participants.access.is_valid()
            && self.pillboxes.iter().all(is_somewhere)
            && self.playtime().players.len() <= MOST_PLAYERS
            && self.seats().all(|(_, seat)| seat.game_bot.is_some() == seat.occupant.is_game_bot())
            && self.has_possible_stocks()
            && self.script().is_none_or(ScriptState::is_valid)
    }

    fn has_possible_stocks(&self) -> bool {
        let rules = self.rules();
        let fits = |stocks: Stocks, full| stocks.limited_to(full) == stocks;
        self.pillboxes.iter().all(|it| it.armour <= rules.pillbox.armour)
            && self.bases.iter().all(|base| fits(base.stocks, rules.full_base()))
            && self.seats().all(|(_, seat)| fits(seat.stocks, rules.full_tank()))
    }
}

impl Replica {
    pub(crate) fn found(map: &Map, options: Options, game_id: u64) -> Self {
        Self { world: World::new(map, options, game_id), missing: RowSet::default() }
    }

    /// Only for a world that no other station has yet.
    pub(crate) fn set_founding_monitor(&mut self, monitor: Option<Fingerprint>) {
        self.world.participants.founding_monitor = monitor;
    }

    /// For a replay, so that it goes as its game did, and reports the same digests.
    pub(crate) fn replayed_as(mut self, version: Version) -> Self {
        self.world.version = version;
        self
    }

    /// A new game for the players of the `last`.
    pub(crate) fn following(mut self, last: &World, stations: &[StationId]) -> Self {
        self.world.follow_on_from(last, stations);
        self
    }

    /// Rows of an `older` world whose hashes match are kept, and need not be fetched.
    pub(crate) fn boot(data: &BootData, older: Option<&World>) -> Result<Self, Malformed> {
        Self::from_decoded(data.decode(Version::LATEST)?, older)
    }

    pub(super) fn from_decoded(decoded: Decoded, older: Option<&World>) -> Result<Self, Malformed> {
        let Decoded { mut world, land, row_hashes } = decoded;
        let mut missing = land;
        for (y, hash) in land.iter().zip(row_hashes) {
            if let Some(older) = older.filter(|older| row_hash(&older.grid, y) == hash) {
                world.grid.set_row(y, older.grid.row(y).clone());
                missing.set(y, false);
            }
        }
        world.is_valid().then_some(Self { world, missing }).ok_or(Malformed)
    }

    pub(crate) fn world(&self) -> &World {
        &self.world
    }

    pub(crate) fn missing_rows(&self) -> RowSet {
        self.missing
    }

    pub(crate) fn is_whole(&self) -> bool {
        self.missing.is_empty()
    }

    /// Applies a delivered packet. `watcher` is shown each opcode and whose it is, with the world just
    /// before it. `listener` is shown each that was accepted, with the world just after it and what
    /// the newswire makes of it. Returns the changes that the mode made.
    pub(crate) fn deliver(
        &mut self,
        from: StationId,
        opcodes: &[Opcode],
        mut watcher: impl FnMut(&World, (StationId, &Opcode)),
        mut listener: impl FnMut(&World, (StationId, &Opcode), Option<Announcement>),
    ) -> Vec<Change> {
        let mut made = Vec::new();
        let (mut sender, mut senders_first) = (Some(from), 0);
        for (place, opcode) in opcodes.iter().enumerate() {
            if let Opcode::Relay { station, .. } = *opcode {
                sender = self.world.relays_for(from, station).then_some(station);
                senders_first = place + 1;
            }
            let Some(sender) = sender else { continue };
            watcher(&self.world, (sender, opcode));
            let announcement = self.world.announce(sender, opcode, &opcodes[..place]);
            let changes =
                matches!(opcode, Opcode::Confirm).then(|| self.world.changes_confirmed_by(sender));
            match opcode {
                Opcode::Row { y, row } if self.missing.contains(*y) => {
                    self.fill_row(*y, (**row).clone());
                }
                // These count only at the head, so that one packet cannot move the clock without
                // limit, or cost many signature checks for one station.
                Opcode::Clock { .. } if place > 0 => {}
                Opcode::Identify { .. } if place > senders_first => {}
                _ if self.world.apply(sender, opcode).is_ok() => {
                    listener(&self.world, (sender, opcode), announcement);
                    made.extend(changes.flatten().into_iter().flatten());
                }
                _ => {}
            }
        }
        self.world.appoint_host();
        if !opcodes.is_empty() && !self.world.is_over() {
            self.world.header.seq = self.world.header.seq.wrapping_add(1);
            self.world.update_victory();
        }
        made
    }

    pub(super) fn fill_row(&mut self, y: u8, row: Row) {
        self.world.grid.set_row(y, row);
        self.missing.set(y, false);
    }

    pub(crate) fn deliver_roster(&mut self, stations: &[StationId]) -> Vec<Announcement> {
        let mut announcements =
            self.world.announce_departures(|it| !self.world.stays_with(stations, it));
        let host = self.world.host();
        self.world.change_roster(stations);
        announcements.extend(self.world.announce_new_host(host));
        announcements
    }
}

#[cfg(test)]
impl Replica {
    pub(crate) fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }
}

#[test]
fn a_world_with_more_in_something_than_it_holds_is_refused() {
    let map = Map::read(include_bytes!("../../../../maps/kestrel-island.map")).unwrap();
    let boots = |change: fn(&mut World)| {
        let mut world = World::new(&map, Options::default(), 1);
        change(&mut world);
        Replica::boot(&world.boot_data(false), None).is_ok()
    };
    assert!(boots(|world| world.pillboxes[0].armour = world.rules().pillbox.armour));
    assert!(!boots(|world| world.pillboxes[0].armour = world.rules().pillbox.armour + 1));
    assert!(!boots(|world| world.bases[0].stocks.armour = u8::MAX));
}
