//! The world as bytes: boot data, snapshots and the digest. The formats have types of their own, so
//! the world's can change freely. docs/internals/architecture.md says how to add a version.

mod convert;
mod mode;
mod snapshot;
mod v1;
mod v2;

use convert::Store;
pub(crate) use snapshot::Snapshot;

use super::{Digest, World};
use crate::identity::SealingKey;
use crate::ids::StationId;
use crate::role::Role;
use crate::terrain::Grid;
use crate::wire::{Malformed, RowSet, binary};

/// Of the world's format. Recordings and saved games are numbered by it too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Version {
    V1 = 1,
    V2 = 2,
}

impl Version {
    /// What is written and sent.
    pub(crate) const LATEST: Self = Self::V2;

    pub(crate) fn new(number: u16) -> Option<Self> {
        [Self::V1, Self::V2].into_iter().find(|&version| version as u16 == number)
    }
}

/// The world without its terrain, in the three stages that a newcomer is sent.
#[derive(Clone, Debug, Default)]
pub(crate) struct BootData {
    pub(crate) pillboxes: Vec<u8>,
    pub(crate) bases: Vec<u8>,
    pub(crate) header: Vec<u8>,
}

/// Enough to tell one row from another version of it.
pub(super) type RowHash = [u8; 4];

pub(super) fn row_hash(grid: &Grid, y: u8) -> RowHash {
    (grid.row(y).hash() as u32).to_le_bytes()
}

/// What boot data holds. It has not been checked.
pub(super) struct Decoded {
    /// With no terrain.
    pub(super) world: World,
    pub(super) land: RowSet,
    pub(super) row_hashes: Vec<RowHash>,
}

impl BootData {
    pub(super) fn decode(&self, version: Version) -> Result<Decoded, Malformed> {
        let (additions, stage) = match version {
            Version::V1 => {
                binary::from_bytes(&self.header).map(|it| (v2::Additions::for_v1(&it), it))?
            }
            Version::V2 => binary::from_bytes(&self.header).map(|(stage, added)| (added, stage))?,
        };
        let mut world = World {
            grid: Grid::default(),
            pillboxes: Store::load(binary::from_bytes(&self.pillboxes)?),
            bases: Store::load(binary::from_bytes(&self.bases)?),
            header: Store::load(stage.header),
            participants: Store::load(stage.participants),
            version: Version::LATEST,
        };
        world.load_additions(additions)?;
        Ok(Decoded { world, land: RowSet(stage.land), row_hashes: stage.row_hashes })
    }
}

impl World {
    pub(crate) fn boot_data(&self, hashed: bool) -> BootData {
        let land: RowSet = (0..=u8::MAX).filter(|&y| self.grid.row(y).has_land()).collect();
        let stage = v1::HeaderStage {
            header: self.header.store(),
            participants: self.participants.store(),
            land: land.0,
            row_hashes: land.iter().filter(|_| hashed).map(|y| row_hash(&self.grid, y)).collect(),
        };
        BootData {
            pillboxes: binary::to_bytes(&self.pillboxes.store()),
            bases: binary::to_bytes(&self.bases.store()),
            header: binary::to_bytes(&(stage, self.store_additions())),
        }
    }

    pub fn digest(&self) -> Digest {
        let rows: Vec<u64> = (0..=u8::MAX).map(|y| self.grid.row(y).hash()).collect();
        // A game ends with one digest, whoever comes and goes afterwards.
        let participants = (!self.is_over()).then(|| self.participants.store());
        let parts =
            (self.pillboxes.store(), self.bases.store(), self.header.store(), participants, rows);
        let bytes = match self.version {
            Version::V1 => binary::to_bytes(&parts),
            Version::V2 => {
                let v2::Additions { game_bots, participants, options, seats, rules, mode } =
                    self.store_additions();
                let participants = (!self.is_over()).then_some(participants);
                binary::to_bytes(&(parts, game_bots, participants, options, seats, rules, mode))
            }
        };
        Digest(xxhash_rust::xxh3::xxh3_64(&bytes))
    }

    /// What a station signs to be let in. Recordings hold the signatures, so this is a stored format.
    ///
    /// It holds only here, now and for this station, so a proof that was overheard is of no use.
    /// Arrivals are counted since a finished game's place in the order stands still. A remote cannot
    /// know its place, and signs for its ticket.
    pub(super) fn challenge(&self, station: StationId, role: Role, key: SealingKey) -> Vec<u8> {
        let place = match self.ticket_of(station) {
            Some(ticket) => (self.id(), u64::MAX, ticket),
            None => (self.id(), self.seq(), self.participants.arrivals),
        };
        binary::to_bytes(&("bolo attend", place, station, role.store(), key.store()))
    }
}
