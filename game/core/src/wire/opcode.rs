//! The opcodes. Recordings hold them, so a number is never reused or given another meaning.

use super::bits::{Malformed, Packed, Reader, Writer, packed_enum};
use super::fields::*;
use crate::bot::Skill;
use crate::breach::Breach;
use crate::identity::{Fingerprint, Proof, SealingKey};
use crate::ids::{BaseId, PillboxId, SeatId, SeatSet, StationId, TeamId};
use crate::input::PingKind;
use crate::job::Job;
use crate::role::Role;
use crate::terrain::{Cell, Row};
use crate::text::Name;
use crate::units::Square;

/// An opcode's number: three bits for the seven commonest, nine for most, and fifteen from 70 on.
struct Number(u8);

impl Number {
    /// In each field but the last, all ones means that the next is to be added.
    const FIELD_BITS: [u32; 3] = [3, 6, 6];
}

impl Packed for Number {
    fn pack(&self, writer: &mut Writer) {
        let mut left = self.0;
        for width in Self::FIELD_BITS {
            let escape = (1 << width) - 1;
            writer.bits(width, left.min(escape));
            let Some(rest) = left.checked_sub(escape) else { return };
            left = rest;
        }
    }

    fn unpack(reader: &mut Reader) -> Result<Self, Malformed> {
        let mut number = 0;
        for width in Self::FIELD_BITS {
            let field: u8 = reader.bits(width)?;
            number += field;
            if field < (1 << width) - 1 {
                break;
            }
        }
        Ok(Self(number))
    }
}

packed_enum! {
    pub(crate) enum Opcode by Number {
        /// Opens a packet, and dates all else in it.
        0 Clock { advance: Millis },
        1 Pose { seat: SeatId, pose: Pose },
        2 Enter { seat: SeatId, step: SquareStep },
        3 Fire { shell: ShellId, shot: Shot, age: Age },
        4 PillboxFire { shell: ShellId, pillbox: PillboxId, bearing: PackedHeading, age: Age },
        5 Refuel { seat: SeatId, supply: Supply },
        6 Walk { seat: SeatId, stride: BuilderPose },

        7 HitTank { seat: SeatId, shell: ShellId },
        8 HitGround { shell: ShellId, square: Square, cell: Cell },
        9 HitPillbox { shell: ShellId, pillbox: PillboxId },
        10 HitBase { shell: ShellId, base: BaseId },
        /// The pillbox takes this seat's tank for its target, or lets it go.
        11 Aim { seat: SeatId, pillbox: PillboxId, targeted: bool },
        /// A tank in a river loses a shell and a mine.
        12 WaterDamage { seat: SeatId },
        /// A tank or its wreck changes a square.
        13 SetSquare { seat: SeatId, square: Square, cell: Cell },
        /// A wreck's large blast damages a pillbox.
        14 BlastPillbox { seat: SeatId, pillbox: PillboxId },
        15 Claim { seat: SeatId, base: BaseId },
        16 PickUp { seat: SeatId, pillbox: PillboxId },
        /// A carried pillbox falls, dead. If its carrier has left, it goes to that one's ally.
        17 Drop { pillbox: PillboxId, square: Square, is_left_behind: bool },
        18 Die { seat: SeatId, fate: DeathCause, age: Age },
        19 Spawn { seat: SeatId, start: Bits<4> },

        20 TakeSeat { seat: SeatId, name: Name, occupant: Occupant },
        21 Vacate { seat: SeatId },

        /// If `hashed`, the header is to have a hash of each row.
        22 WantBoot { hashed: bool },
        23 Boot { stage: BootStage, chunk: BootChunk, bytes: Vec<u8> },
        24 WantRows { rows: RowSet },
        25 Row { y: u8, row: Box<Row> },

        /// The builder leaves the tank.
        26 SendBuilder { seat: SeatId, load: Load },
        /// He has reached his square, which sets off any mine there.
        27 StartJob { seat: SeatId, square: Square },
        28 Work { seat: SeatId, job: Job },
        29 BuilderHome { seat: SeatId },
        30 LoseBuilder { seat: SeatId, start: Bits<4>, to: PackedPosition, age: Age },
        31 Land { seat: SeatId },

        /// On the square that the tank is on.
        32 DropMine { seat: SeatId },
        /// A mine goes off, and its square becomes crater.
        33 Blast { square: Square, trigger: Trigger, age: Age },
        34 TakeBlast { seat: SeatId },
        /// A wreck passes over a square or blows up on it, for any keeper to hear.
        35 DisturbMine { seat: SeatId, square: Square },
        /// A crater has come to touch water, and is to flood.
        36 StartFlood { square: Square, age: Age },
        37 Flood { square: Square },
        /// Removes the earliest chore.
        38 ChoreDone,
        39 Grow { site: Option<Square>, mined: bool },

        40 AskAlliance { seat: SeatId, whom: Option<SeatId> },
        41 AcceptAlliance { seat: SeatId, newcomer: SeatId },
        42 LeaveAlliance { seat: SeatId },
        43 Rename { seat: SeatId, name: Name },
        /// The sender claims the seats and the property that are kept for its key.
        44 Return,
        /// A message for everyone, or a part of one if there is `more`.
        45 Chat { seat: SeatId, more: bool, utf8: Vec<u8> },

        /// The sender's digest before this packet, for all to compare with theirs.
        46 Audit { digest: u32 },
        /// The sender's digest at the last audit, since somebody's differed.
        47 Vote { digest: u32 },

        /// In the lobby, puts a seat in a team or on its own.
        48 SetTeam { seat: SeatId, team: Option<TeamId> },
        /// The host closes the lobby, with no countdown.
        49 Begin,
        /// Alone in its packet, or last if it is a remote's. The packet's sender has a new world,
        /// which everyone else now fetches.
        50 NewRound,

        /// Every station's first opcode: who it is. One that `is_back` was cut off, and is joining
        /// again by itself.
        51 Identify { role: Role, name: Name, is_back: bool, sealing_key: SealingKey, proof: Box<Proof> },
        /// Who is allowed from now on.
        52 Admit { spectators: bool, monitors: bool },
        53 Kick { key: Fingerprint },
        54 Ban { key: Fingerprint },
        55 Unban { key: Fingerprint },
        56 Lock { locked: bool },
        /// The sender has seen this station break the rules.
        57 Accuse { station: StationId, breach: Breach },
        /// A side came to hold every base during the start delay. Its count starts with play.
        58 DeferHold,
        /// Follows an `Identify`. The sender was host when it was cut off, and is so again.
        59 ReclaimHost,

        /// One [`Secret`], sealed for each of its readers.
        60 Seal { serial: Serial, envelopes: Vec<Envelope> },
        /// One that is sealed with a key that the sender has given to all its readers.
        61 SealForGroup { serial: Serial, group: GroupNumber, bytes: Vec<u8> },
        /// The sender has fetched the world again, and may have missed keys and mines.
        62 WantSecrets,

        /// A ban that the host made in a world that has been given up.
        63 RestoreBan { key: Fingerprint, name: Name },
        /// Gives the game a bot of its own.
        64 AddBot { seat: SeatId, name: Name, skill: Skill },
        /// The sender takes over those of the game's bots whose seats are held.
        65 AdoptBots,
        66 DismissBot { seat: SeatId },
        /// The host ends the round, as a time limit would.
        67 EndRound,
        /// Closes a packet that has its sender let in. The sender has a world of this game with much
        /// more play, which everyone else now fetches.
        68 RestoreWorld,

        /// What follows, up to the next of these, is from this remote of the sender's. Its poses are
        /// `age` old. If it `is_complete`, the remote had nothing else waiting then.
        69 Relay { station: StationId, age: Age, is_complete: bool },
        /// The sender is gateway to a new remote, which is to have this number.
        70 Attach { station: StationId },
        71 Detach { station: StationId },
        /// The sender's round trip to its gateway, or to its nearer neighbour on the ring.
        72 Delay { round_trip: Millis },
        /// A guest says this after each `Delay`.
        73 Route { route: Route },

        74 Ready { seat: SeatId, is_ready: bool },
        /// The host closes the lobby. Play begins after a countdown, and the teams' tanks spawn again.
        75 CountDown,

        /// What the mode's handler does about the oldest event, or a part of that: packed [`super::Change`]s.
        /// A first part replaces any earlier proposal.
        76 Propose { is_first: bool, is_last: bool, bytes: Vec<u8> },
        /// The sender's own run gave the same. The changes are made, and the event is removed.
        77 Confirm,
    }
}

impl Opcode {
    /// Whether it is about what only some stations know. It changes nothing in the world.
    pub(crate) fn is_about_secrets(&self) -> bool {
        matches!(self, Self::Seal { .. } | Self::SealForGroup { .. } | Self::WantSecrets)
    }

    /// Whether it is one of the commonest, which change no name, side, owner or score.
    pub(crate) fn is_motion(&self) -> bool {
        use Opcode::*;
        matches!(
            self,
            Clock { .. }
                | Pose { .. }
                | Enter { .. }
                | Fire { .. }
                | PillboxFire { .. }
                | Refuel { .. }
                | Walk { .. }
                | Relay { .. }
        )
    }

    /// Whether it is about the copies of the world and their links, and no event in it.
    pub(crate) fn is_about_sync(&self) -> bool {
        use Opcode::*;
        matches!(
            self,
            WantBoot { .. }
                | Boot { .. }
                | WantRows { .. }
                | Row { .. }
                | Audit { .. }
                | Vote { .. }
                | Delay { .. }
                | Route { .. }
        )
    }

    /// The square from which it removes any mine.
    pub(crate) fn removes_mine(&self) -> Option<Square> {
        match *self {
            Self::Blast { square, .. } | Self::Flood { square } | Self::Drop { square, .. } => {
                Some(square)
            }
            _ => None,
        }
    }

    /// Whether it has everyone give up the world for another.
    pub(crate) fn replaces_world(&self) -> bool {
        matches!(self, Self::NewRound | Self::RestoreWorld)
    }
}

packed_enum! {
    pub(crate) enum Secret by Bits<4> {
        /// A hidden mine lies here. Monitors are told as well.
        0 Mine { known_by: SeatSet, square: Square },
        /// A private message, or a part of one if there is `more`.
        1 Words { seat: SeatId, circle: PrivateAudience, to: SeatSet, more: bool, utf8: Vec<u8> },
        /// As `Mine`, for those that were laid earlier.
        2 Mines { known_by: SeatSet, squares: Vec<Square> },
        /// For monitors: mines that are kept for a player who has no seat.
        3 AbsentMines { occupant: Occupant, squares: Vec<Square> },
        /// What opens the sender's secrets for this group from now on.
        4 GroupKey { group: GroupNumber, key: [u8; 32] },
        5 Ping { seat: SeatId, to: SeatSet, kind: PingKind, square: Square },
    }
}
