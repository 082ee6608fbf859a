//! Sealing a secret, so that only the stations that it is for can read it as it goes round.
//!
//! Each reader gets a NaCl `crypto_box` of its own. Readers that are often addressed together are
//! given a key in that way, and from then on share one `crypto_secretbox`.

mod groups;
mod keyring;

use std::collections::VecDeque;

use groups::Groups;
use keyring::{Keyring, StationKey};

use crate::identity::{KeyGenerator, SealingKey};
use crate::ids::StationId;
use crate::wire::{self, Envelope, Opcode, Secret, Serial};
use crate::world::{Draft, World};

/// No more than this goes on an opcode's number, serial and count.
const HEADING_BYTES: usize = 12;
/// An envelope's address, length and tag.
const WRAPPING_BYTES: usize = 19;
/// An envelope with a group's key in it.
const KEY_BYTES: usize = WRAPPING_BYTES + 33;

/// Encrypts this station's secrets, and decrypts those that are for it.
pub(crate) struct Seals {
    keyring: Keyring,
    groups: Groups,
    /// The plain text of this station's own secrets, kept until their packets come back.
    unreturned: VecDeque<(Serial, Opened)>,
    /// Whether this station may have missed packets, and has yet to say so.
    has_missed_some: bool,
    /// What the others have sealed since this was last asked, for whomever.
    bytes_passed: usize,
}

pub(crate) struct Opened {
    pub(crate) secret: Secret,
    /// Whether it is this station's own, and had to go without its other readers.
    pub(super) is_untold: bool,
}

impl Seals {
    pub(crate) fn new(mut secrets: KeyGenerator) -> Self {
        Self {
            keyring: Keyring::new(secrets.draw()),
            groups: Groups::new(secrets),
            unreturned: VecDeque::new(),
            has_missed_some: false,
            bytes_passed: 0,
        }
    }

    pub(crate) fn public_key(&self) -> SealingKey {
        self.keyring.public_key()
    }

    /// Writes the secret for all its readers or for none, and says which. If it is none, the room
    /// has gone on keys that will make it fit in a later turn.
    pub(crate) fn seal(&mut self, draft: &mut Draft, secret: &Secret) -> bool {
        let (readers, plain) = (readers_of(secret, draft), wire::pack(secret));
        let singly_bytes = readers.len() * (WRAPPING_BYTES + plain.len());
        // What is left over is enough for `seal_for_self`.
        let room_bytes = draft.room_bytes().saturating_sub(2 * HEADING_BYTES);
        let serial = match self.groups.worth_using(&readers, singly_bytes, room_bytes) {
            None if singly_bytes > room_bytes => None,
            None => self.keyring.seal_for_each(draft, &readers, &plain),
            Some(group) => {
                let next = &group.keyless[..group.keyless.len().min(room_bytes / KEY_BYTES)];
                let key = wire::pack(&Secret::GroupKey { group: group.number, key: group.key });
                if !next.is_empty() && self.keyring.seal_for_each(draft, next, &key).is_some() {
                    group.keyless.drain(..next.len());
                }
                let is_ready = group.keyless.is_empty();
                is_ready.then(|| self.keyring.seal_for_group(draft, group, &plain)).flatten()
            }
        };
        self.await_return(serial, Opened { secret: secret.clone(), is_untold: false })
    }

    /// Gives the secret its place in the order, with this station as its only reader so far.
    pub(crate) fn seal_for_self(&mut self, draft: &mut Draft, secret: Secret) {
        let serial = self.keyring.seal_for_each(draft, &[], &[]);
        self.await_return(serial, Opened { secret, is_untold: true });
    }

    fn await_return(&mut self, serial: Option<Serial>, own: Opened) -> bool {
        self.unreturned.extend(serial.map(|serial| (serial, own)));
        serial.is_some()
    }

    /// The secret in this opcode, if there is one for `me` and it is just as `from` sealed it here.
    pub(crate) fn open(
        &mut self,
        world: &World,
        me: StationId,
        (from, opcode): (StationId, &Opcode),
    ) -> Option<Opened> {
        let sender = || StationKey::at(world, from);
        let plain = match opcode {
            Opcode::Seal { serial, .. } | Opcode::SealForGroup { serial, .. } if from == me => {
                let index = self.unreturned.iter().position(|(sent, _)| sent == serial)?;
                return self.unreturned.drain(..=index).next_back().map(|(_, own)| own);
            }
            Opcode::Seal { serial, envelopes } => {
                self.count_passing(envelopes.iter().map(|it| it.bytes.len()).sum());
                let Envelope { bytes, .. } = envelopes.iter().find(|it| it.to == me)?;
                self.keyring.open_own(world, sender()?, *serial, bytes)?
            }
            Opcode::SealForGroup { serial, group, bytes } => {
                self.count_passing(bytes.len());
                self.keyring.open_shared(world, sender()?, *serial, *group, bytes)?
            }
            _ => return None,
        };
        match wire::unpack(&plain).ok()? {
            Secret::GroupKey { group, key } => {
                self.keyring.keep_group_key(sender()?, group, key);
                None
            }
            secret => Some(Opened { secret, is_untold: false }),
        }
    }

    fn count_passing(&mut self, bytes: usize) {
        self.bytes_passed = self.bytes_passed.saturating_add(bytes);
    }

    pub(crate) fn take_bytes_passed(&mut self) -> usize {
        std::mem::take(&mut self.bytes_passed)
    }

    /// For a station that has just fetched the world.
    pub(super) fn give_keys_again(&mut self, station: StationId) {
        self.groups.give_keys_again(station);
    }

    /// The world is to be fetched again. Keys that were on their way, in or out, may be lost.
    pub(crate) fn on_world_discarded(&mut self) {
        self.groups.disband();
        self.unreturned.clear();
        self.has_missed_some = true;
    }

    pub(crate) fn ask_for_what_was_missed(&mut self, draft: &mut Draft) {
        self.has_missed_some = self.has_missed_some && !draft.push(Opcode::WantSecrets);
    }
}

/// The other stations that are entitled to it. A seat that is being held has none.
fn readers_of(secret: &Secret, draft: &Draft) -> Vec<StationKey> {
    let world = draft.world();
    let (seats, is_for_monitors) = match *secret {
        Secret::Mine { known_by, .. } | Secret::Mines { known_by, .. } => (known_by, true),
        Secret::AbsentMines { .. } => (Default::default(), true),
        Secret::Words { to, .. } | Secret::Ping { to, .. } => (to, false),
        Secret::GroupKey { .. } => Default::default(),
    };
    let players = seats.iter().filter_map(|seat| world.seat(seat)?.station());
    let players = players.filter(|&station| !world.has_stale_seats_at(station));
    let mut stations: Vec<_> =
        players.chain(world.monitors().filter(|_| is_for_monitors)).collect();
    stations.sort();
    stations.dedup();
    stations.retain(|&station| station != draft.sender());
    stations.into_iter().filter_map(|station| StationKey::at(world, station)).collect()
}
