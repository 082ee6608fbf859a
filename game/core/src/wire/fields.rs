//! The values that opcodes carry, and how few bits each takes.

pub(crate) use super::bits::Bits;
use super::bits::{Malformed, Packed, Reader, Writer, packed_as, packed_enum, packed_struct};
use crate::bot::Skill;
use crate::breach::Breach;
use crate::identity::{Fingerprint, Proof, SealingKey};
use crate::ids::{BaseId, PillboxId, SeatId, SeatSet, ShellSerial, StationId, TeamId};
use crate::input::{PingKind, Tool};
use crate::job::Job;
use crate::role::Role;
use crate::terrain::{Cell, Row, Terrain};
use crate::text::Text;
use crate::units::{GameTime, Heading, Position, Square, Ticks};

packed_as! {
    SeatId: 4 bits, u8::from, SeatId::new;
    StationId: 6 bits, u8::from, StationId::new;
    TeamId: 4 bits, u8::from, TeamId::new;
    PillboxId: 4 bits, u8::from, PillboxId::new;
    BaseId: 4 bits, u8::from, BaseId::new;
    ShellSerial: 6 bits, u8::from, ShellSerial::new;
    Terrain: 4 bits, |terrain| terrain as u8, |code: usize| Terrain::ALL.get(code).copied();
    SeatSet: 16 bits, |seats: SeatSet| seats.0, |bits| Some(SeatSet(bits));
    Fingerprint: 64 bits, |key: Fingerprint| key.0, |bits| Some(Fingerprint(bits));
    Job: 4 bits, |job| job as u8, |code: usize| Job::ALL.get(code).copied();
    Tool: 3 bits, |tool| tool as u8, |code: usize| Tool::ALL.get(code).copied();
    PingKind: 3 bits, |kind| kind as u8, |code: usize| PingKind::ALL.get(code).copied();
    GameTime: 48 bits, GameTime::as_millis, |millis| Some(GameTime::from_millis(millis));
    Role: 2 bits, |role| role as u8, |code: usize| {
        [Role::Player, Role::Spectator, Role::Monitor].get(code).copied()
    };
    Skill: 2 bits, |skill| skill as u8, |code: usize| Skill::ALL.get(code).copied();
    Breach: 4 bits, |breach| breach as u8, |code: usize| Breach::ALL.get(code).copied();
    Square: 16 bits, |s: Square| u16::from_be_bytes([s.x, s.y]), |xy: u16| {
        Some(Square::new((xy >> 8) as u8, xy as u8))
    };
}

/// A span of time, such as how far the shared clock moves on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Millis(pub(crate) u32);

impl Millis {
    /// The most that one packet may move it, so that none can end a game at a stroke.
    pub(crate) const MOST: u32 = 60_000;

    pub(crate) fn of(span: Ticks) -> Self {
        Self(span.as_millis().try_into().unwrap_or(u32::MAX))
    }

    pub(crate) fn ticks(self) -> Ticks {
        Ticks::from_millis(self.0.into())
    }
}

/// How many whole ticks before its packet's clock something happened.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Age(pub(crate) u32);

impl Age {
    pub(crate) fn of(span: Ticks) -> Self {
        Self(span.0.round() as u32)
    }

    pub(crate) fn ticks(self) -> Ticks {
        Ticks(f64::from(self.0))
    }
}

/// Counts what one station has sealed, so that no nonce is used twice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Serial(pub(crate) u32);

/// A number that is usually 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Count(pub(crate) u32);

macro_rules! packed_by_golomb {
    ($($name:ident of order $order:literal),*) => {$(
        impl Packed for $name {
            fn pack(&self, writer: &mut Writer) {
                writer.golomb($order, self.0);
            }

            fn unpack(reader: &mut Reader) -> Result<Self, Malformed> {
                reader.golomb($order).map(Self)
            }
        }
    )*};
}

packed_by_golomb!(Millis of order 6, Age of order 1, Serial of order 6, Count of order 1);

packed_struct! {
    /// A position, to a quarter of a classic pixel.
    struct PackedPosition { x: Bits<14>, y: Bits<14> }
}

impl PackedPosition {
    const GRAIN_WU: f64 = 4.0;
}

impl From<Position> for PackedPosition {
    /// Rounded down, so that it stays on its square.
    fn from(at: Position) -> Self {
        let grains = |wu: f64| Bits::nearest((wu / Self::GRAIN_WU).floor());
        Self { x: grains(at.x), y: grains(at.y) }
    }
}

impl From<PackedPosition> for Position {
    fn from(spot: PackedPosition) -> Self {
        Self {
            x: spot.x.value() * PackedPosition::GRAIN_WU,
            y: spot.y.value() * PackedPosition::GRAIN_WU,
        }
    }
}

packed_struct! {
    /// A heading in whole bradians.
    struct PackedHeading { bradians: u8 }
}

impl From<Heading> for PackedHeading {
    fn from(heading: Heading) -> Self {
        Self { bradians: heading.whole_bradians() }
    }
}

impl From<PackedHeading> for Heading {
    fn from(bearing: PackedHeading) -> Self {
        Self::new(f64::from(bearing.bradians))
    }
}

packed_enum! {
    /// A pair of opposed keys. `Plus` accelerates, or turns right.
    #[derive(Copy, Default)]
    pub(crate) enum Axis by Bits<2> { #[default] 0 Centred, 1 Plus, 2 Minus }
}

impl Axis {
    pub(crate) fn of(plus: bool, minus: bool) -> Self {
        match (plus, minus) {
            (true, false) => Self::Plus,
            (false, true) => Self::Minus,
            _ => Self::Centred,
        }
    }

    pub(crate) fn sign(self) -> f64 {
        match self {
            Self::Centred => 0.0,
            Self::Plus => 1.0,
            Self::Minus => -1.0,
        }
    }
}

packed_struct! {
    /// A tank at its packet's clock. Its controls and the terrain give its turning and acceleration.
    struct Pose {
        spot: PackedPosition,
        bearing: PackedHeading,
        /// In quarters of a world unit a tick.
        speed: Bits<7>,
        throttle: Axis,
        steering: Axis,
        afloat: bool,
    }
}

packed_enum! {
    /// The square that a tank has entered, given from the one it was on.
    #[derive(Copy)]
    pub(crate) enum SquareStep by Bits<1> {
        /// One of the eight round it, clockwise from north.
        0 Beside { direction: Bits<3> },
        1 Far { square: Square },
    }
}

impl SquareStep {
    pub(crate) fn between(from: Square, square: Square) -> Self {
        match from.ring(1).position(|beside| beside == square) {
            Some(direction) => Self::Beside { direction: Bits(direction as u16) },
            None => Self::Far { square },
        }
    }

    pub(crate) fn taken_from(self, from: Square) -> Option<Square> {
        match self {
            Self::Beside { direction } => from.ring(1).nth(direction.0.into()),
            Self::Far { square } => Some(square),
        }
    }
}

packed_struct! {
    /// A shell, by the seat that fired it or that a pillbox fired it at.
    struct ShellId { seat: SeatId, serial: ShellSerial }
}

packed_struct! {
    /// All that it takes to fly a tank's shell.
    struct Shot { from: PackedPosition, bearing: PackedHeading, half_squares: Bits<5>, afloat: bool }
}

packed_enum! {
    /// What a base gives a tank.
    #[derive(Copy)]
    pub(crate) enum Supply by Bits<2> { 0 Armour, 1 Shell, 2 Mine }
}

packed_enum! {
    #[derive(Copy)]
    pub(crate) enum DeathCause by Bits<1> {
        0 Sunk,
        /// The wreck slides along `bearing`.
        1 Wrecked { bearing: PackedHeading },
    }
}

packed_struct! {
    /// What a builder has in his hands.
    struct Load { wood: u8, mine: bool, pillbox: Option<PillboxId> }
}

packed_enum! {
    #[derive(Copy, Default)]
    pub(crate) enum BuilderGoal by Bits<2> { 0 To { square: Square }, 1 Working, #[default] 2 Home }
}

packed_struct! {
    /// A builder at his packet's clock.
    struct BuilderPose { spot: PackedPosition, errand: BuilderGoal }
}

packed_enum! {
    /// What set a mine off.
    #[derive(Copy)]
    pub(crate) enum Trigger by Bits<2> {
        /// It is hurt, however far it has driven by the time that it hears.
        0 Tank { seat: SeatId },
        /// One that fell there. This spends it.
        1 Shell { shell: ShellId },
        2 Other,
    }
}

packed_struct! {
    /// Who sits in a seat: the holder of a key, one of that holder's bots, or the game's.
    struct Occupant { key: Fingerprint, is_bot: bool, number: Bits<4> }
}

impl Occupant {
    pub(crate) fn game_bot(number: Bits<4>) -> Self {
        Self { key: Fingerprint::NOBODY, is_bot: true, number }
    }

    pub(crate) fn is_game_bot(self) -> bool {
        self == Self::game_bot(self.number)
    }
}

impl Packed for SealingKey {
    fn pack(&self, writer: &mut Writer) {
        self.0.pack(writer);
    }

    fn unpack(reader: &mut Reader) -> Result<Self, Malformed> {
        Packed::unpack(reader).map(Self)
    }
}

impl Packed for Box<Proof> {
    fn pack(&self, writer: &mut Writer) {
        self.key.pack(writer);
        self.signature.pack(writer);
    }

    fn unpack(reader: &mut Reader) -> Result<Self, Malformed> {
        Ok(Box::new(Proof { key: Packed::unpack(reader)?, signature: Packed::unpack(reader)? }))
    }
}

packed_enum! {
    /// Whom a private message's sender chose to tell.
    #[derive(Copy)]
    pub(crate) enum PrivateAudience by Bits<2> { 0 Allies, 1 Nearby, 2 Chosen }
}

/// Which of its sender's sets of readers a secret is for.
pub(crate) type GroupNumber = Bits<4>;

/// A secret that only this station can open.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Envelope {
    pub(crate) to: StationId,
    pub(crate) bytes: Vec<u8>,
}

impl Packed for Envelope {
    fn pack(&self, writer: &mut Writer) {
        self.to.pack(writer);
        self.bytes.pack(writer);
    }

    fn unpack(reader: &mut Reader) -> Result<Self, Malformed> {
        Ok(Self { to: Packed::unpack(reader)?, bytes: Packed::unpack(reader)? })
    }
}

packed_enum! {
    /// The parts of boot data, in the order that they are sent.
    #[derive(Copy, serde::Serialize)]
    #[serde(rename_all = "snake_case")]
    pub enum BootStage by Bits<2> { 0 Pillboxes, 1 Bases, 2 Header }
}

packed_struct! {
    /// Which part of the boot data a chunk is.
    struct BootChunk { opens_boot: bool, closes_stage: bool, hashed: bool }
}

/// Any choice among the map's rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct RowSet(pub(crate) [u64; 4]);

impl RowSet {
    pub(crate) fn contains(&self, y: u8) -> bool {
        self.0[usize::from(y / 64)] & 1 << (y % 64) != 0
    }

    pub(crate) fn set(&mut self, y: u8, member: bool) {
        let word = &mut self.0[usize::from(y / 64)];
        *word = *word & !(1 << (y % 64)) | u64::from(member) << (y % 64);
    }

    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = u8> {
        let rows = if self.is_empty() { 0 } else { 256 };
        (0..=u8::MAX).take(rows).filter(move |&y| self.contains(y))
    }
}

impl FromIterator<u8> for RowSet {
    fn from_iter<T: IntoIterator<Item = u8>>(rows: T) -> Self {
        let mut set = Self::default();
        for y in rows {
            set.set(y, true);
        }
        set
    }
}

impl Packed for RowSet {
    fn pack(&self, writer: &mut Writer) {
        for word in self.0.iter() {
            word.pack(writer);
        }
    }

    fn unpack(reader: &mut Reader) -> Result<Self, Malformed> {
        let mut word = || u64::unpack(reader);
        Ok(Self([word()?, word()?, word()?, word()?]))
    }
}

impl Packed for Cell {
    fn pack(&self, writer: &mut Writer) {
        self.terrain().pack(writer);
        let marks = self.hits() << 1 | u8::from(self.is_mined());
        (marks != 0).then_some(Bits::<4>(marks.into())).pack(writer);
    }

    fn unpack(reader: &mut Reader) -> Result<Self, Malformed> {
        let terrain = Terrain::unpack(reader)?;
        let marks = Option::<Bits<4>>::unpack(reader)?.unwrap_or_default().0 as u8;
        Ok(Self::new(terrain).with_mine(marks & 1 == 1).with_hits(marks >> 1))
    }
}

/// Runs of equal cells, from west to east.
impl Packed for Box<Row> {
    fn pack(&self, writer: &mut Writer) {
        for run in self.cells().chunk_by(|a, b| a == b) {
            run[0].pack(writer);
            writer.golomb(0, run.len() as u32 - 1);
        }
    }

    fn unpack(reader: &mut Reader) -> Result<Self, Malformed> {
        let mut cells = [Cell::SEA; 256];
        let mut unread = &mut cells[..];
        while !unread.is_empty() {
            let cell = Cell::unpack(reader)?;
            let last = reader.golomb(0)? as usize;
            unread.split_off_mut(..=last).ok_or(Malformed)?.fill(cell);
        }
        Ok(Box::new(Row::new(cells)))
    }
}

impl<const MAX: usize> Packed for Text<MAX> {
    fn pack(&self, writer: &mut Writer) {
        self.as_str().as_bytes().to_vec().pack(writer);
    }

    fn unpack(reader: &mut Reader) -> Result<Self, Malformed> {
        String::from_utf8(Vec::unpack(reader)?).map(Self::from).map_err(|_| Malformed)
    }
}

packed_enum! {
    /// How a guest who was invited over the internet reaches its gateway.
    #[derive(Copy, serde::Serialize)]
    #[serde(rename_all = "snake_case")]
    pub enum Route by Bits<1> {
        0 Direct,
        1 Relayed,
    }
}
