//! What a mode hears and does, as it is sent and stored. As with opcodes, a number is never reused.

use super::bits::{Bits, Malformed, Packed, Reader, Writer, packed_as, packed_enum};
use super::fields::Millis;
use crate::bot::Skill;
use crate::ids::{BaseId, PillboxId, SeatId, Side, TeamId};
use crate::job::Job;
use crate::mode::{ModeFault, ModeOrder, OrderKind, PanelText};
use crate::rules::{Amount, Figure};
use crate::stocks::Stocks;
use crate::terrain::Cell;
use crate::text::{Message, Name};
use crate::units::{Area, GameTime, Square};

packed_enum! {
    /// Something that a mode is to hear of.
    pub(crate) enum ScriptEvent by Bits<2> {
        0 Start,
        1 Timer { name: Name },
        /// `side` and `square` are as they were then.
        2 Tank { seat: SeatId, side: Side, square: Square, what: TankEvent },
    }
}

packed_enum! {
    pub(crate) enum TankEvent by Bits<4> {
        0 Join,
        1 Leave { name: Name },
        2 Spawn,
        3 Death { by: Option<(SeatId, Side)> },
        4 TookBase { base: BaseId, from: Option<Side> },
        5 TookPillbox { pillbox: PillboxId, from: Option<Side> },
        6 Built { job: Job },
        7 Entered { area: Name },
    }
}

impl ScriptEvent {
    /// Its place among a script's handlers.
    pub(crate) fn kind(&self) -> usize {
        let what = match self {
            Self::Start => return 0,
            Self::Timer { .. } => return 1,
            Self::Tank { what, .. } => what,
        };
        match what {
            TankEvent::Join => 2,
            TankEvent::Leave { .. } => 3,
            TankEvent::Spawn => 4,
            TankEvent::Death { .. } => 5,
            TankEvent::TookBase { .. } => 6,
            TankEvent::TookPillbox { .. } => 7,
            TankEvent::Built { .. } => 8,
            TankEvent::Entered { .. } => 9,
        }
    }
}

packed_enum! {
    /// One thing that a handler did. Like an opcode it is absolute, and reads no terrain.
    pub(crate) enum Change by Bits<4> {
        0 Table { entry: TableEntry },
        /// It spares the squares of pillboxes and bases.
        1 Fill { area: Area, cell: Cell },
        /// The number after the last makes a new one.
        2 PlacePillbox { pillbox: PillboxId, square: Square, owner: Option<SeatId>, armour: u8 },
        3 GiveBase { base: BaseId, owner: Option<SeatId> },
        4 StockBase { base: BaseId, stocks: Stocks },
        5 StockTank { seat: SeatId, stocks: Stocks },
        6 SetTeam { seat: SeatId, team: TeamId },
        7 SetRule { figure: Figure, amount: Amount },
        8 AddBot { skill: Skill, team: Option<TeamId> },
        9 RemoveBot { seat: SeatId },
        /// With no seat, it is for everyone.
        10 Say { to: Option<SeatId>, text: Message },
        11 End { winner: Winner, text: Message },
        /// Alone, in place of all that the handler did.
        12 Fail { fault: ModeFault },
    }
}

packed_enum! {
    /// One row of a mode's own table. None removes it.
    pub(crate) enum TableEntry by Bits<3> {
        0 State { key: Name, value: Option<Vec<u8>> },
        1 Timer { name: Name, timer: Option<Timer> },
        2 Area { name: Name, area: Option<Area> },
        3 Marker { label: Name, marker: Option<Marker> },
        4 Panel { row: u8, line: Option<PanelLine> },
        5 Score { side: Side, points: Option<i32> },
        6 Order { seat: SeatId, order: Option<ModeOrder> },
    }
}

packed_enum! {
    #[derive(Copy)]
    pub(crate) enum Winner by Bits<2> { 0 Nobody, 1 Leader, 2 Side { side: Side } }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Timer {
    pub(crate) due: GameTime,
    pub(crate) period: Option<Millis>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Marker {
    pub(crate) area: Area,
    /// Whose colour it has.
    pub(crate) side: Option<Side>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PanelLine {
    pub(crate) text: PanelText,
    /// The time left until this is shown after the text.
    pub(crate) until: Option<GameTime>,
}

macro_rules! packed_by_field {
    ($($name:ident { $($field:ident),* })*) => {$(
        impl Packed for $name {
            fn pack(&self, writer: &mut Writer) {
                $(self.$field.pack(writer);)*
            }

            fn unpack(reader: &mut Reader) -> Result<Self, Malformed> {
                Ok(Self { $($field: Packed::unpack(reader)?),* })
            }
        }
    )*};
}

packed_by_field! {
    Timer { due, period }
    Marker { area, side }
    PanelLine { text, until }
    ModeFault { line, message }
    ModeOrder { kind, square }
    Stocks { armour, shells, mines, wood }
}

packed_as! {
    Side: 8 bits, |side: Side| side.0, |number| Some(Side(number));
    Figure: 8 bits, Figure::number, Figure::new;
    Amount: 32 bits, |amount: Amount| amount.0, |it| Some(Amount(it));
    OrderKind: 2 bits, |kind| kind as u8, |code: usize| OrderKind::ALL.get(code).copied();
}

impl Packed for Area {
    fn pack(&self, writer: &mut Writer) {
        self.corners().pack(writer);
    }

    fn unpack(reader: &mut Reader) -> Result<Self, Malformed> {
        Packed::unpack(reader).map(|(one, other)| Self::between(one, other))
    }
}

/// Zigzag, so that small numbers of either sign are short.
impl Packed for i32 {
    fn pack(&self, writer: &mut Writer) {
        writer.golomb(3, ((self << 1) ^ (self >> 31)) as u32);
    }

    fn unpack(reader: &mut Reader) -> Result<Self, Malformed> {
        reader.golomb(3).map(|zigzag| (zigzag >> 1) as i32 ^ -((zigzag & 1) as i32))
    }
}
