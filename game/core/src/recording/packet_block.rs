//! A second or two of play. Deliveries need no times: packets carry the shared clock.

use super::highlights::StoredHighlight;
use crate::ids::StationId;
use crate::join::Delivery;
use crate::text::Name;
use crate::wire::{Malformed, Millis, Opcode, Packed, Reader, Writer};

/// What a list or a timeline needs, put first so that the deliveries can be left packed.
pub(crate) struct BlockSummary {
    pub(crate) length: Millis,
    /// Players who have not been named before.
    pub(crate) newcomers: Vec<Name>,
    /// With their times from the start of the packet block.
    pub(crate) highlights: Vec<(Millis, StoredHighlight)>,
}

impl Default for BlockSummary {
    fn default() -> Self {
        Self { length: Millis(0), newcomers: Vec::new(), highlights: Vec::new() }
    }
}

impl BlockSummary {
    pub(crate) fn read(reader: &mut Reader) -> Result<Self, Malformed> {
        let (length, newcomers) = (Millis::unpack(reader)?, Vec::unpack(reader)?);
        let highlights = (0..reader.golomb(0)?)
            .map(|_| Ok((Millis::unpack(reader)?, StoredHighlight::unpack(reader)?)))
            .collect::<Result<_, _>>()?;
        Ok(Self { length, newcomers, highlights })
    }
}

#[derive(Default)]
pub(crate) struct PacketBlock {
    pub(crate) summary: BlockSummary,
    deliveries: Vec<Delivery>,
    /// What its opcodes and highlights will take, packed.
    bits: usize,
}

/// Whether it belongs in a file that anyone may be given, and that holds its own worlds.
fn is_kept(opcode: &Opcode) -> bool {
    !opcode.is_about_sync() && !opcode.is_about_secrets() && *opcode != Opcode::NewRound
}

impl PacketBlock {
    /// This much, and then the largest packet, fit in a block.
    const FULL_BITS: usize = 8 * 64 * 1024;
    const MOST_DELIVERIES: u32 = 2000;
    const LONGEST_MILLIS: u32 = 2000;

    /// A packet that has nothing left in it stays, since the world counts packets.
    pub(crate) fn add(&mut self, delivery: &Delivery) {
        let mut kept = delivery.clone();
        if let Delivery::Packet { opcodes, .. } = &mut kept {
            // Only a clock that opens a packet counts, and no other may come to open this one.
            let mut places = 0..;
            opcodes.retain(|opcode| {
                let is_late = places.next() != Some(0) && matches!(opcode, Opcode::Clock { .. });
                is_kept(opcode) && !is_late
            });
            self.bits += opcodes.iter().map(Packed::packed_bits).sum::<usize>();
        }
        self.deliveries.push(kept);
    }

    /// It happened at the packet block's end, so far.
    pub(crate) fn add_highlight(&mut self, highlight: StoredHighlight) {
        self.bits += highlight.packed_bits();
        self.summary.highlights.push((self.summary.length, highlight));
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.deliveries.is_empty() && self.summary.newcomers.is_empty()
    }

    pub(crate) fn is_full(&self) -> bool {
        self.bits >= Self::FULL_BITS
            || self.deliveries.len() >= Self::MOST_DELIVERIES as usize
            || self.summary.length.0 >= Self::LONGEST_MILLIS
    }

    pub(crate) fn write(&self) -> Vec<u8> {
        let mut bits = Writer::default();
        let writer = &mut bits;
        self.summary.length.pack(writer);
        self.summary.newcomers.pack(writer);
        writer.golomb(0, self.summary.highlights.len() as u32);
        for (at, highlight) in &self.summary.highlights {
            at.pack(writer);
            highlight.pack(writer);
        }
        writer.golomb(7, self.deliveries.len() as u32);
        for delivery in &self.deliveries {
            match delivery {
                Delivery::Roster { stations } => {
                    writer.golomb(2, 0);
                    stations.pack(writer);
                }
                Delivery::Packet { from, opcodes } => {
                    writer.golomb(2, opcodes.len() as u32 + 1);
                    writer.golomb(4, from.index() as u32);
                    for opcode in opcodes.iter() {
                        opcode.pack(writer);
                    }
                }
            }
        }
        bits.finish()
    }

    pub(crate) fn read(body: &[u8]) -> Result<Vec<Delivery>, Malformed> {
        let reader = &mut Reader::new(body);
        BlockSummary::read(reader)?;
        let count = Some(reader.golomb(7)?).filter(|&count| count <= Self::MOST_DELIVERIES);
        let deliveries = (0..count.ok_or(Malformed)?).map(|_| read_delivery(reader));
        let deliveries = deliveries.collect::<Result<_, _>>()?;
        reader.is_at_padding().then_some(deliveries).ok_or(Malformed)
    }
}

fn read_delivery(reader: &mut Reader) -> Result<Delivery, Malformed> {
    let Some(count) = reader.golomb(2)?.checked_sub(1) else {
        let stations = Some(Vec::unpack(reader)?).filter(|all| all.len() <= StationId::COUNT);
        return Ok(Delivery::Roster { stations: stations.ok_or(Malformed)? });
    };
    let from = u8::try_from(reader.golomb(4)?).ok().and_then(StationId::new).ok_or(Malformed)?;
    let opcodes =
        (0..count).map(|_| Some(Opcode::unpack(reader)?).filter(is_kept).ok_or(Malformed));
    let mut opcodes = opcodes.collect::<Result<Vec<_>, _>>()?;
    if opcodes.is_empty() {
        // An opcode with no effect, which keeps the packet from being empty.
        opcodes.push(Opcode::Seal { serial: Default::default(), envelopes: Vec::new() });
    }
    Ok(Delivery::Packet { from, opcodes })
}
