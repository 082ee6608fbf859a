//! This station's keys, and every use of a cipher.

use std::collections::BTreeMap;

use crypto_box::aead::{Aead, KeyInit};
use crypto_box::{Nonce, SalsaBox, SecretKey};
use crypto_secretbox::XSalsa20Poly1305;

use super::groups::Group;
use crate::identity::SealingKey;
use crate::ids::StationId;
use crate::wire::{Envelope, GroupNumber, Opcode, Serial};
use crate::world::{Draft, World};

/// A station, with the key that it signed for. Its number alone may pass to a stranger.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct StationKey {
    pub(super) station: StationId,
    key: SealingKey,
}

impl StationKey {
    pub(super) fn at(world: &World, station: StationId) -> Option<Self> {
        Some(Self { station, key: world.sealing_key(station)? })
    }

    /// The serial and the key make it unique, also between the two directions of one box. The rest
    /// keeps a seal from opening at another place in the order, or under another's name. A remote
    /// cannot know its place, and uses its ticket.
    fn nonce(self, world: &World, serial: Serial) -> Nonce {
        let place = world.ticket_of(self.station).unwrap_or(world.seq()) as u32;
        let place = serial.0.to_be_bytes().into_iter().chain(place.to_be_bytes());
        let mut bytes = place.chain([self.station.into()]).chain(self.key.0);
        std::array::from_fn::<_, 24, _>(|_| bytes.next().unwrap_or_default()).into()
    }
}

/// What is shared with one other station.
struct SharedKey {
    key: SealingKey,
    pair: SalsaBox,
    /// Those of its groups that this station is in.
    groups: BTreeMap<u16, XSalsa20Poly1305>,
}

/// The key is made for one run and never stored, so counting serials from 0 repeats no nonce.
pub(super) struct Keyring {
    secret: SecretKey,
    public: SealingKey,
    last_serial: Serial,
    shared_keys: BTreeMap<StationId, SharedKey>,
}

impl Keyring {
    pub(super) fn new(secret: [u8; 32]) -> Self {
        let secret = SecretKey::from(secret);
        let public = SealingKey(secret.public_key().to_bytes());
        Self { secret, public, last_serial: Serial(0), shared_keys: BTreeMap::new() }
    }

    pub(super) fn public_key(&self) -> SealingKey {
        self.public
    }

    /// Gives the serial that it went under, if it went.
    pub(super) fn seal_for_each(
        &mut self,
        draft: &mut Draft,
        readers: &[StationKey],
        plain: &[u8],
    ) -> Option<Serial> {
        let (serial, nonce) = self.next_nonce(draft)?;
        let envelopes = readers.iter().map(|&reader| {
            let bytes = self.shared_key(reader).pair.encrypt(&nonce, plain).ok()?;
            Some(Envelope { to: reader.station, bytes })
        });
        let envelopes = envelopes.collect::<Option<_>>()?;
        draft.push(Opcode::Seal { serial, envelopes }).then_some(serial)
    }

    pub(super) fn seal_for_group(
        &mut self,
        draft: &mut Draft,
        group: &Group,
        plain: &[u8],
    ) -> Option<Serial> {
        let (serial, nonce) = self.next_nonce(draft)?;
        let bytes = XSalsa20Poly1305::new(&group.key.into()).encrypt(&nonce, plain).ok()?;
        draft.push(Opcode::SealForGroup { serial, group: group.number, bytes }).then_some(serial)
    }

    pub(super) fn open_own(
        &mut self,
        world: &World,
        sender: StationKey,
        serial: Serial,
        sealed: &[u8],
    ) -> Option<Vec<u8>> {
        self.shared_key(sender).pair.decrypt(&sender.nonce(world, serial), sealed).ok()
    }

    pub(super) fn open_shared(
        &self,
        world: &World,
        sender: StationKey,
        serial: Serial,
        group: GroupNumber,
        sealed: &[u8],
    ) -> Option<Vec<u8>> {
        let cipher = self.shared_keys.get(&sender.station)?.groups.get(&group.0)?;
        cipher.decrypt(&sender.nonce(world, serial), sealed).ok()
    }

    pub(super) fn keep_group_key(&mut self, sender: StationKey, group: GroupNumber, key: [u8; 32]) {
        self.shared_key(sender).groups.insert(group.0, XSalsa20Poly1305::new(&key.into()));
    }

    fn next_nonce(&mut self, draft: &Draft) -> Option<(Serial, Nonce)> {
        self.last_serial = Serial(self.last_serial.0.checked_add(1)?);
        let me = StationKey { station: draft.sender(), key: self.public };
        Some((self.last_serial, me.nonce(draft.world(), self.last_serial)))
    }

    /// Agreeing a key is slow, so it is done once for each peer.
    fn shared_key(&mut self, StationKey { station, key }: StationKey) -> &mut SharedKey {
        self.shared_keys.retain(|&at, shared_key| at != station || shared_key.key == key);
        self.shared_keys.entry(station).or_insert_with(|| SharedKey {
            key,
            pair: SalsaBox::new(&key.0.into(), &self.secret),
            groups: BTreeMap::new(),
        })
    }
}
