use super::Delivery;
use crate::ids::StationId;
use crate::wire::{Opcode, Stage, binary};
use crate::world::BootData;

/// A station that has no world yet.
pub(crate) struct Newcomer {
    stations: Vec<StationId>,
    /// It has an older world, and wants the rows' hashes to see which of them it can keep.
    has_rows: bool,
    incoming: Option<Incoming>,
}

struct Incoming {
    source: StationId,
    data: BootData,
    /// All that has been delivered since the data was taken.
    backlog: Vec<Delivery>,
}

impl Newcomer {
    pub(crate) fn new(stations: &[StationId], has_rows: bool) -> Self {
        Self { stations: stations.to_vec(), has_rows, incoming: None }
    }

    pub(crate) fn request(&self) -> Option<Opcode> {
        self.incoming.is_none().then_some(Opcode::WantBoot { hashed: self.has_rows })
    }

    /// Gives up on a source that has gone quiet half way.
    pub(crate) fn ask_again(&mut self) {
        self.incoming = None;
    }

    /// With the last stage, gives the world as it was taken and what has to be applied to it.
    pub(crate) fn hear(
        &mut self,
        delivery: Delivery,
        mut stage_came: impl FnMut(Stage),
    ) -> Option<(BootData, Vec<Delivery>)> {
        let closed = match &delivery {
            Delivery::Roster { stations } => {
                self.stations.clone_from(stations);
                self.incoming.take_if(|incoming| !stations.contains(&incoming.source));
                None
            }
            Delivery::Packet { from, opcodes } => self.take_chunk(*from, opcodes),
        };
        self.incoming.as_mut()?.backlog.push(delivery);
        stage_came(closed?);
        let Incoming { data, backlog, .. } =
            self.incoming.take_if(|_| closed == Some(Stage::Header))?;
        Some((data, backlog))
    }

    /// Gives the stage that this packet completes, if any.
    fn take_chunk(&mut self, from: StationId, opcodes: &[Opcode]) -> Option<Stage> {
        let [Opcode::Boot { stage, chunk, bytes }] = opcodes else { return None };
        if chunk.opens_boot && self.incoming.is_none() && (chunk.hashed || !self.has_rows) {
            let backlog = vec![Delivery::Roster { stations: self.stations.clone() }];
            self.incoming = Some(Incoming { source: from, data: BootData::default(), backlog });
        }
        let data = &mut self.incoming.as_mut().filter(|incoming| incoming.source == from)?.data;
        let so_far = match stage {
            Stage::Pillboxes => &mut data.pillboxes,
            Stage::Bases => &mut data.bases,
            Stage::Header => &mut data.header,
        };
        so_far.extend(bytes);
        if so_far.len() > binary::LIMIT_BYTES {
            self.incoming = None;
            return None;
        }
        chunk.closes_stage.then_some(*stage)
    }
}
