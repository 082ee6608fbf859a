//! The opcodes. Recordings hold them, so a number is never reused or given another meaning.

use super::bits::{Malformed, Packed, Reader, Writer, packed_enum};
use super::fields::*;
use crate::ids::{BaseId, PillboxId, SeatId};
use crate::terrain::{Cell, Row};
use crate::text::Name;
use crate::units::Square;

/// An opcode's number: three bits for the seven commonest, nine for the rest.
struct Number(u8);

impl Number {
    const ESCAPE: u8 = 7;
}

impl Packed for Number {
    fn pack(&self, writer: &mut Writer) {
        writer.bits(3, self.0.min(Self::ESCAPE));
        if let Some(rare) = self.0.checked_sub(Self::ESCAPE) {
            writer.bits(6, rare);
        }
    }

    fn unpack(reader: &mut Reader) -> Result<Self, Malformed> {
        match reader.bits(3)? {
            Self::ESCAPE => Ok(Self(Self::ESCAPE + reader.bits::<u8>(6)?)),
            common => Ok(Self(common)),
        }
    }
}

packed_enum! {
    enum Opcode by Number {
        /// Opens a packet, and dates all else in it.
        0 Clock { advance: Millis },
        1 Pose { seat: SeatId, pose: Pose },
        2 Enter { seat: SeatId, step: Step },
        3 Fire { shell: ShellId, shot: Shot, age: Age },
        4 PillboxFire { shell: ShellId, pillbox: PillboxId, bearing: Bearing, age: Age },
        5 Refuel { seat: SeatId, supply: Supply },

        7 HitTank { seat: SeatId, shell: ShellId },
        8 HitGround { shell: ShellId, square: Square, cell: Cell },
        9 HitPillbox { shell: ShellId, pillbox: PillboxId },
        10 HitBase { shell: ShellId, base: BaseId },
        /// The pillbox takes this seat's tank for its target, or lets it go.
        11 Aim { seat: SeatId, pillbox: PillboxId, targeted: bool },
        /// The river takes a shell and a mine.
        12 Soak { seat: SeatId },
        /// A tank or its wreck changes a square.
        13 Reshape { seat: SeatId, square: Square, cell: Cell },
        /// A wreck's large blast damages a pillbox.
        14 Scorch { seat: SeatId, pillbox: PillboxId },
        15 Claim { seat: SeatId, base: BaseId },
        16 PickUp { seat: SeatId, pillbox: PillboxId },
        /// A carried pillbox falls, dead.
        17 Drop { pillbox: PillboxId, square: Square },
        18 Die { seat: SeatId, fate: Fate, age: Age },
        19 Spawn { seat: SeatId, start: Small<4> },

        20 Sit { seat: SeatId, name: Name },
        21 Vacate { seat: SeatId },

        22 WantBoot,
        23 Boot { stage: Stage, chunk: Chunk, bytes: Vec<u8> },
        24 WantRows { rows: RowSet },
        25 Row { y: u8, row: Box<Row> },
    }
}
