//! The sets of readers that this station has addressed lately, and when one earns a key.

use super::KEY_BYTES;
use super::keyring::StationKey;
use crate::identity::KeyGenerator;
use crate::ids::StationId;
use crate::wire::{Bits, GroupNumber};

/// As many as a [`GroupNumber`] can name.
const MOST_GROUPS: usize = 16;

/// Its readers never change: with one more or one fewer it is another group, with another key.
pub(super) struct Group {
    pub(super) number: GroupNumber,
    pub(super) key: [u8; 32],
    readers: Vec<StationKey>,
    /// Those who have yet to be given the key.
    pub(super) keyless: Vec<StationKey>,
    /// What sealing for each of them has cost so far.
    spent_bytes: usize,
}

pub(super) struct Groups {
    /// The one that was used last is last.
    recent: Vec<Group>,
    secrets: KeyGenerator,
}

impl Groups {
    pub(super) fn new(secrets: KeyGenerator) -> Self {
        Self { recent: Vec::new(), secrets }
    }

    /// None if the secret is better sealed for each reader, at a cost of `singly_bytes`.
    ///
    /// A side stays together for long, but the tanks that see a mine dropped do not. So keys are
    /// handed out only once doing without has cost as much, or will not fit.
    pub(super) fn worth_using(
        &mut self,
        readers: &[StationKey],
        singly_bytes: usize,
        room_bytes: usize,
    ) -> Option<&mut Group> {
        if readers.len() < 2 {
            return None;
        }
        let group = match self.recent.iter().position(|group| group.readers == readers) {
            Some(index) => self.recent.remove(index),
            None => self.form(readers),
        };
        self.recent.push(group);
        let group = self.recent.last_mut()?;
        group.spent_bytes = group.spent_bytes.saturating_add(singly_bytes);
        let has_paid = group.spent_bytes >= group.keyless.len() * KEY_BYTES;
        (has_paid || singly_bytes > room_bytes).then_some(group)
    }

    pub(super) fn give_keys_again(&mut self, station: StationId) {
        for Group { readers, keyless, .. } in &mut self.recent {
            keyless.retain(|reader| reader.station != station);
            keyless.extend(readers.iter().filter(|reader| reader.station == station));
        }
    }

    pub(super) fn disband(&mut self) {
        self.recent.clear();
    }

    fn form(&mut self, readers: &[StationKey]) -> Group {
        let number = match self.recent.len() {
            MOST_GROUPS => self.recent.remove(0).number,
            unused => Bits(unused as u16),
        };
        let (key, readers) = (self.secrets.draw(), readers.to_vec());
        Group { number, key, keyless: readers.clone(), readers, spent_bytes: 0 }
    }
}
