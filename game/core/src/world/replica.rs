use super::{Header, Headline, Options, World};
use crate::ids::{BaseId, PillboxId, StationId};
use crate::map::Map;
use crate::terrain::Grid;
use crate::wire::{Malformed, Opcode, RowSet, binary};

/// This station's copy of the world. What the ring delivers is all that can change it.
pub(crate) struct Replica {
    world: World,
    /// Rows that have not come yet. Each is replaced whole when it does.
    missing: RowSet,
}

/// The world without its terrain, in the three stages that a newcomer is sent.
#[derive(Clone, Debug, Default)]
pub(crate) struct BootData {
    pub(crate) pillboxes: Vec<u8>,
    pub(crate) bases: Vec<u8>,
    pub(crate) header: Vec<u8>,
}

impl World {
    pub(crate) fn boot_data(&self) -> BootData {
        let land: RowSet = (0..=u8::MAX).filter(|&y| self.grid.row(y).has_land()).collect();
        BootData {
            pillboxes: binary::to_bytes(&self.pillboxes),
            bases: binary::to_bytes(&self.bases),
            header: binary::to_bytes(&(&self.header, land)),
        }
    }
}

impl Replica {
    pub(crate) fn found(map: &Map, options: Options, game_id: u64) -> Self {
        Self { world: World::new(map, options, game_id), missing: RowSet::default() }
    }

    pub(crate) fn boot(data: &BootData) -> Result<Self, Malformed> {
        let (header, land): (Header, RowSet) = binary::from_bytes(&data.header)?;
        let world = World {
            grid: Grid::default(),
            pillboxes: binary::from_bytes(&data.pillboxes)?,
            bases: binary::from_bytes(&data.bases)?,
            header,
        };
        let fits = world.pillboxes.len() <= PillboxId::COUNT && world.bases.len() <= BaseId::COUNT;
        fits.then_some(Self { world, missing: land }).ok_or(Malformed)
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

    /// Applies a delivered packet, and shows `listener` each opcode that was accepted, with the
    /// world just after it and what the newswire makes of it.
    pub(crate) fn deliver(
        &mut self,
        from: StationId,
        opcodes: &[Opcode],
        mut listener: impl FnMut(&World, &Opcode, Option<Headline>),
    ) {
        for opcode in opcodes {
            let headline = self.world.headline(opcode);
            match opcode {
                Opcode::Row { y, row } if self.missing.contains(*y) => {
                    self.world.grid.set_row(*y, (**row).clone());
                    self.missing.set(*y, false);
                }
                _ if self.world.apply(from, opcode).is_ok() => {
                    listener(&self.world, opcode, headline)
                }
                _ => {}
            }
        }
        if !opcodes.is_empty() && !self.world.is_over() {
            self.world.header.seq = self.world.header.seq.wrapping_add(1);
            self.world.judge();
        }
    }

    pub(crate) fn deliver_roster(&mut self, stations: &[StationId]) {
        if !self.world.is_over() {
            self.world.change_roster(stations);
        }
    }
}

#[cfg(test)]
impl Replica {
    pub(crate) fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }
}
