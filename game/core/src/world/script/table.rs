//! All that a mode keeps between events.

use std::collections::BTreeMap;

use crate::ids::{SeatId, Side};
use crate::mode::{MOST_NAMED_AREAS, ModeOrder};
use crate::text::Name;
use crate::units::Area;
use crate::wire::{Marker, PanelLine, TableEntry, Timer};

/// Of the keys and the packed values in `state`.
const MOST_STATE_BYTES: usize = 2048;
/// Of timers, of areas and of markers: enough for one on each named area.
const MOST_NAMED: usize = MOST_NAMED_AREAS;
const PANEL_ROWS: u8 = 4;

/// A mode's state, timers and areas, what it shows, the scores, and its orders to bots.
#[derive(Clone, Debug, Default)]
pub(crate) struct ScriptTable {
    pub(crate) state: BTreeMap<Name, Vec<u8>>,
    pub(crate) timers: BTreeMap<Name, Timer>,
    pub(crate) areas: BTreeMap<Name, Area>,
    pub(crate) markers: BTreeMap<Name, Marker>,
    /// By row, from 1.
    pub(crate) panel: BTreeMap<u8, PanelLine>,
    pub(crate) scores: BTreeMap<Side, i32>,
    pub(crate) orders: BTreeMap<SeatId, ModeOrder>,
}

/// The limit that a table is over.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(crate) enum TableFull {
    #[error("state can hold at most {MOST_STATE_BYTES} bytes")]
    State,
    #[error(
        "a mode can have at most {MOST_NAMED} timers, {MOST_NAMED} areas and {MOST_NAMED} markers"
    )]
    Named,
    #[error("the panel has rows 1 to {PANEL_ROWS}")]
    Panel,
}

impl ScriptTable {
    /// Says whether it changed anything. [`Self::check_limits`] should follow.
    pub(crate) fn set(&mut self, entry: TableEntry) -> bool {
        fn put<K: Ord, V: Clone + PartialEq>(
            map: &mut BTreeMap<K, V>,
            key: K,
            value: Option<V>,
        ) -> bool {
            match value {
                Some(value) => map.insert(key, value.clone()) != Some(value),
                None => map.remove(&key).is_some(),
            }
        }
        match entry {
            TableEntry::State { key, value } => put(&mut self.state, key, value),
            TableEntry::Timer { name, timer } => put(&mut self.timers, name, timer),
            TableEntry::Area { name, area } => put(&mut self.areas, name, area),
            TableEntry::Marker { label, marker } => put(&mut self.markers, label, marker),
            TableEntry::Panel { row, line } => put(&mut self.panel, row, line),
            TableEntry::Score { side, points } => put(&mut self.scores, side, points),
            TableEntry::Order { seat, order } => put(&mut self.orders, seat, order),
        }
    }

    pub(crate) fn check_limits(&self) -> Result<(), TableFull> {
        let state = self.state.iter().map(|(key, value)| key.as_str().len() + value.len());
        if state.sum::<usize>() > MOST_STATE_BYTES {
            Err(TableFull::State)
        } else if self.timers.len().max(self.areas.len()).max(self.markers.len()) > MOST_NAMED {
            Err(TableFull::Named)
        } else if self.panel.keys().any(|row| !(1..=PANEL_ROWS).contains(row)) {
            Err(TableFull::Panel)
        } else {
            Ok(())
        }
    }

    /// The entries that make `older` into this.
    pub(crate) fn entries_since(&self, older: &Self) -> Vec<TableEntry> {
        fn diff<'a, K: Ord + Clone, V: Clone + PartialEq>(
            old: &'a BTreeMap<K, V>,
            new: &'a BTreeMap<K, V>,
        ) -> impl Iterator<Item = (K, Option<V>)> {
            let gone = old.keys().filter(|key| !new.contains_key(key));
            let changed = new.iter().filter(|(key, value)| old.get(key) != Some(value));
            gone.chain(changed.map(|(key, _)| key)).map(|key| (key.clone(), new.get(key).cloned()))
        }
        use TableEntry as Entry;
        (diff(&older.state, &self.state).map(|(key, value)| Entry::State { key, value }))
            .chain(
                diff(&older.timers, &self.timers).map(|(name, timer)| Entry::Timer { name, timer }),
            )
            .chain(diff(&older.areas, &self.areas).map(|(name, area)| Entry::Area { name, area }))
            .chain(
                diff(&older.markers, &self.markers)
                    .map(|(label, marker)| Entry::Marker { label, marker }),
            )
            .chain(diff(&older.panel, &self.panel).map(|(row, line)| Entry::Panel { row, line }))
            .chain(
                diff(&older.scores, &self.scores)
                    .map(|(side, points)| Entry::Score { side, points }),
            )
            .chain(
                diff(&older.orders, &self.orders).map(|(seat, order)| Entry::Order { seat, order }),
            )
            .collect()
    }
}
