//! What a mailbox puts in a packet.

use crate::{MAX_STATIONS, StationId, Turn};

const FIRST: u8 = 1;
const LAST: u8 = 2;
const CHOSEN: u8 = 4;
const INBOX_FULL: u8 = 0x80;

/// Flags, addressees and length.
pub(super) const MAX_HEADER_BYTES: usize = 1 + 8 + 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct StationSet(u64);

impl StationSet {
    pub fn contains(self, id: StationId) -> bool {
        self.0 & 1 << id.index() != 0
    }

    pub fn insert(&mut self, id: StationId) {
        self.0 |= 1 << id.index();
    }

    pub fn remove(&mut self, id: StationId) {
        self.0 &= !(1 << id.index());
    }

    pub fn iter(self) -> impl Iterator<Item = StationId> {
        (0..MAX_STATIONS as u8).filter_map(StationId::new).filter(move |&id| self.contains(id))
    }
}

impl FromIterator<StationId> for StationSet {
    fn from_iter<I: IntoIterator<Item = StationId>>(ids: I) -> Self {
        let mut stations = Self::default();
        for id in ids {
            stations.insert(id);
        }
        stations
    }
}

pub(super) enum PacketItem<'a> {
    InboxFull,
    Fragment(Fragment<'a>),
}

pub(super) struct Fragment<'a> {
    pub first: bool,
    pub last: bool,
    /// With none, it is for all.
    pub to: Option<StationSet>,
    /// Part of one packet, so its length fits in two bytes.
    pub bytes: &'a [u8],
}

impl<'a> PacketItem<'a> {
    pub fn write(&self, turn: &mut Turn) {
        let Self::Fragment(fragment) = self else { return turn.send(&[INBOX_FULL]) };
        let flag = |flag, is_set| if is_set { flag } else { 0 };
        let ends = flag(FIRST, fragment.first) | flag(LAST, fragment.last);
        turn.send(&[ends | flag(CHOSEN, fragment.to.is_some())]);
        if let Some(to) = fragment.to {
            turn.send(&to.0.to_le_bytes());
        }
        turn.send(&(fragment.bytes.len() as u16).to_le_bytes());
        turn.send(fragment.bytes);
    }

    fn read(input: &mut &'a [u8]) -> Option<Self> {
        let flags = match take(input)? {
            [INBOX_FULL] => return Some(Self::InboxFull),
            [flags] if flags & !(FIRST | LAST | CHOSEN) == 0 => flags,
            _ => return None,
        };
        let is_set = |flag| flags & flag != 0;
        let to =
            if is_set(CHOSEN) { Some(StationSet(u64::from_le_bytes(take(input)?))) } else { None };
        let length = usize::from(u16::from_le_bytes(take(input)?));
        let bytes = input.split_off(..length)?;
        Some(Self::Fragment(Fragment { first: is_set(FIRST), last: is_set(LAST), to, bytes }))
    }
}

/// The items of a packet, as far as it makes sense.
pub(super) fn items(mut payload: &[u8]) -> impl Iterator<Item = PacketItem<'_>> {
    std::iter::from_fn(move || PacketItem::read(&mut payload))
}

fn take<const N: usize>(input: &mut &[u8]) -> Option<[u8; N]> {
    input.split_off(..N)?.try_into().ok()
}
