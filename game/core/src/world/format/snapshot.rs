//! A whole world as bytes, for recordings and saved games.

use super::{BootData, Version};
use crate::terrain::Row;
use crate::wire::{Malformed, Packed, Reader, Writer};
use crate::world::{Replica, World};

/// Boot data, and then every row that holds land.
pub(crate) struct Snapshot;

impl Snapshot {
    pub(crate) fn write(world: &World) -> Vec<u8> {
        let mut writer = Writer::default();
        let BootData { pillboxes, bases, header } = world.boot_data(false);
        for stage in [pillboxes, bases, header].iter() {
            stage.pack(&mut writer);
        }
        let land = (0..=u8::MAX).map(|y| world.grid.row(y)).filter(|row| row.has_land());
        for row in land {
            Box::new(row.clone()).pack(&mut writer);
        }
        writer.finish()
    }

    /// Checks it as boot data from a peer is checked.
    pub(crate) fn read(bytes: &[u8], version: Version) -> Result<Replica, Malformed> {
        let mut reader = Reader::new(bytes);
        let mut stage = || Vec::unpack(&mut reader);
        let data = BootData { pillboxes: stage()?, bases: stage()?, header: stage()? };
        let mut replica = Replica::from_decoded(data.decode(version)?, None)?;
        for y in replica.missing_rows().iter() {
            replica.fill_row(y, *Box::<Row>::unpack(&mut reader)?);
        }
        reader.is_at_padding().then_some(replica).ok_or(Malformed)
    }
}
