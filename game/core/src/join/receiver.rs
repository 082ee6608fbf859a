//! Asking for boot data, and keeping what is delivered until it has come.

use std::collections::BTreeMap;

use super::Delivery;
use crate::ids::StationId;
use crate::wire::{BootStage, Opcode, Packed, binary};
use crate::world::BootData;

/// Far more than boot data and all that is said while it goes round. A source that drags it out for
/// longer is given up on, before the backlog fills memory.
const MOST_BACKLOG_BITS: usize = 8 * binary::LIMIT_BYTES;

/// A station that has no world yet.
pub(crate) struct SnapshotReceiver {
    stations: Vec<StationId>,
    /// It has an older world, and wants the rows' hashes to see which of them it can keep.
    has_rows: bool,
    incoming: Option<Incoming>,
    /// Those whose latest packet asked for the world, with no boot data since, and whether each
    /// has an older one. None of them can have any of a world before its next turn.
    askers: BTreeMap<StationId, bool>,
}

struct Incoming {
    source: StationId,
    data: BootData,
    /// All that has been delivered since the data was taken.
    backlog: Vec<Delivery>,
    backlog_bits: usize,
}

impl SnapshotReceiver {
    pub(crate) fn new(stations: &[StationId], has_rows: bool) -> Self {
        Self { stations: stations.to_vec(), has_rows, incoming: None, askers: BTreeMap::new() }
    }

    pub(crate) fn request(&self) -> Option<Opcode> {
        self.incoming.is_none().then_some(Opcode::WantBoot { hashed: self.has_rows })
    }

    /// Gives up on a source that has gone quiet half way.
    pub(crate) fn ask_again(&mut self) {
        self.incoming = None;
    }

    /// Takes note of every packet, empty ones too.
    pub(crate) fn on_packet(&mut self, from: StationId, opcodes: &[Opcode]) {
        match opcodes {
            &[Opcode::WantBoot { hashed }] => drop(self.askers.insert(from, hashed)),
            [Opcode::Boot { .. }] => self.askers.clear(),
            _ => drop(self.askers.remove(&from)),
        }
    }

    /// Once nobody has any of the world, the longest-standing station that has an older one.
    pub(crate) fn reviver(&self) -> Option<StationId> {
        let all_ask = self.stations.iter().all(|station| self.askers.contains_key(station));
        self.stations.iter().copied().find(|station| all_ask && self.askers[station])
    }

    /// With the last stage, gives the world as it was taken and what has to be applied to it.
    pub(crate) fn on_delivery(
        &mut self,
        delivery: Delivery,
        mut stage_came: impl FnMut(BootStage),
    ) -> Option<(BootData, Vec<Delivery>)> {
        let closed = match &delivery {
            Delivery::Roster { stations } => {
                self.stations.clone_from(stations);
                self.askers.retain(|station, _| stations.contains(station));
                self.incoming.take_if(|incoming| !stations.contains(&incoming.source));
                None
            }
            Delivery::Packet { from, opcodes } => self.take_chunk(*from, opcodes),
        };
        self.incoming.take_if(|incoming| incoming.backlog_bits > MOST_BACKLOG_BITS);
        let incoming = self.incoming.as_mut()?;
        incoming.backlog_bits += match &delivery {
            Delivery::Packet { opcodes, .. } => opcodes.iter().map(Packed::packed_bits).sum(),
            Delivery::Roster { stations } => stations.packed_bits(),
        };
        incoming.backlog.push(delivery);
        stage_came(closed?);
        let Incoming { data, backlog, .. } =
            self.incoming.take_if(|_| closed == Some(BootStage::Header))?;
        Some((data, backlog))
    }

    /// Gives the stage that this packet completes, if any.
    fn take_chunk(&mut self, from: StationId, opcodes: &[Opcode]) -> Option<BootStage> {
        let [Opcode::Boot { stage, chunk, bytes }] = opcodes else { return None };
        if chunk.opens_boot && self.incoming.is_none() && (chunk.hashed || !self.has_rows) {
            let backlog = vec![Delivery::Roster { stations: self.stations.clone() }];
            let data = BootData::default();
            self.incoming = Some(Incoming { source: from, data, backlog, backlog_bits: 0 });
        }
        let data = &mut self.incoming.as_mut().filter(|incoming| incoming.source == from)?.data;
        let so_far = match stage {
            BootStage::Pillboxes => &mut data.pillboxes,
            BootStage::Bases => &mut data.bases,
            BootStage::Header => &mut data.header,
        };
        so_far.extend(bytes);
        chunk.closes_stage.then_some(*stage)
    }
}

#[test]
fn boot_data_that_never_ends_is_asked_for_again() {
    let from = StationId::default();
    let packet = |opcodes| Delivery::Packet { from, opcodes };
    let chunk = crate::wire::BootChunk { opens_boot: true, ..Default::default() };
    let mut newcomer = SnapshotReceiver::new(&[from], false);
    newcomer.on_delivery(
        packet(vec![Opcode::Boot { stage: BootStage::Bases, chunk, bytes: vec![] }]),
        drop,
    );
    let filler = Opcode::WantRows { rows: Default::default() };
    let fill = MOST_BACKLOG_BITS / filler.packed_bits();
    for (count, is_given_up) in [(fill - 1, false), (2, false), (1, true)] {
        newcomer.on_delivery(packet(vec![filler.clone(); count]), drop);
        assert_eq!(newcomer.request().is_some(), is_given_up);
    }
}
