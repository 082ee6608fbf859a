//! The host's actions, from being asked for until they are sent.

use super::members::MemberId;
use crate::bot::Skill;
use crate::identity::Fingerprint;
use crate::ids::{SeatId, StationId};
use crate::turn::PacketBuilder;
use crate::wire::Opcode;
use crate::world::{MOST_BANS, World};

/// What the host can do. In the lobby, any player may add bots, and dismiss those that it runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HostAction {
    /// Puts a member out, and gives up their seats. They may join again.
    Kick(MemberId),
    /// The same, and their key is not let in again.
    Ban(MemberId),
    Unban(MemberId),
    /// A locked game lets in only those who were in it and have been cut off.
    Lock(bool),
    /// Says who is allowed from now on, in this round and the next. Those who no longer are leave.
    Admit {
        spectators: bool,
        monitors: bool,
    },
    AddBot(Skill),
    DismissBot(SeatId),
    /// Whoever leads has won.
    EndRound,
}

/// Why a [`HostAction`] or a restart cannot be done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HostError {
    NotHost,
    Yourself,
    Gone,
    NotBanned,
    TooManyBans { most: usize },
    NotInPlay,
    BotsBarred,
    NoSeat,
    NotABot,
}

/// The host's decisions in a world that has been discarded.
struct PreviousAccess {
    host: Fingerprint,
    heir: Option<Fingerprint>,
    series: u64,
    /// What restores its bans and its lock.
    restrictions: Vec<Opcode>,
}

/// The host's opcodes that wait for this station's turn.
#[derive(Default)]
pub(super) struct HostQueue {
    waiting: Vec<Opcode>,
    /// A finished round's options cannot change, so this waits for the next.
    admit: Option<Opcode>,
    /// The unbans and the unlock that this station has sent, and not gone back on.
    relaxations: Vec<Opcode>,
    /// Kept from discarding a world until being let into the next.
    previous: Option<PreviousAccess>,
}

impl HostQueue {
    pub(super) fn kick(
        &mut self,
        world: &World,
        me: StationId,
        id: MemberId,
    ) -> Result<(), HostError> {
        self.push(Opcode::Kick { key: other_member(world, me, id)? });
        Ok(())
    }

    pub(super) fn ban(
        &mut self,
        world: &World,
        me: StationId,
        id: MemberId,
    ) -> Result<(), HostError> {
        let waiting = self.waiting.iter().filter(|it| matches!(it, Opcode::Ban { .. }));
        if world.bans().count() + waiting.count() >= MOST_BANS {
            return Err(HostError::TooManyBans { most: MOST_BANS });
        }
        self.push(Opcode::Ban { key: other_member(world, me, id)? });
        Ok(())
    }

    pub(super) fn unban(
        &mut self,
        world: &World,
        MemberId(key): MemberId,
    ) -> Result<(), HostError> {
        world.bans().find(|ban| ban.key == key).ok_or(HostError::NotBanned)?;
        self.push(Opcode::Unban { key });
        Ok(())
    }

    pub(super) fn lock(&mut self, locked: bool) -> Result<(), HostError> {
        self.push(Opcode::Lock { locked });
        Ok(())
    }

    pub(super) fn admit(&mut self, spectators: bool, monitors: bool) -> Result<(), HostError> {
        self.admit = Some(Opcode::Admit { spectators, monitors });
        Ok(())
    }

    pub(super) fn end_round(&mut self, world: &World) -> Result<(), HostError> {
        if world.is_over() || world.is_in_lobby() {
            return Err(HostError::NotInPlay);
        }
        self.push(Opcode::EndRound);
        Ok(())
    }

    /// Writes the waiting opcodes, and drops any that the world refuses.
    pub(super) fn write(&mut self, packet: &mut PacketBuilder) {
        if let Some(admit) = self.admit.take_if(|_| !packet.world().is_over()) {
            packet.draft().push(admit);
        }
        while packet.has_room() && !self.waiting.is_empty() {
            packet.draft().push(self.waiting.remove(0));
        }
    }

    /// Takes back what keeps people out or lets them in, of opcodes that a lost gateway had.
    pub(super) fn send_again<'a>(&mut self, lost: impl Iterator<Item = &'a Opcode>) {
        use Opcode::{Admit, Ban, Kick, Lock, Unban};
        let is_access = |it: &&Opcode| {
            matches!(it, Admit { .. } | Ban { .. } | Kick { .. } | Lock { .. } | Unban { .. })
        };
        self.waiting.splice(..0, lost.filter(is_access).cloned());
    }

    /// Keeps a world's bans and lock as that is discarded, in case this station is its host.
    pub(super) fn remember(&mut self, world: &World) {
        let Some(host) = world.host_key().filter(|_| self.previous.is_none()) else { return };
        let bans =
            world.bans().map(|ban| Opcode::RestoreBan { key: ban.key, name: ban.name.clone() });
        let lock = world.is_locked().then_some(Opcode::Lock { locked: true });
        let restrictions = bans.chain(lock).collect();
        self.previous = Some(PreviousAccess {
            host,
            heir: world.heir().map(|it| it.key),
            series: world.series(),
            restrictions,
        });
    }

    /// Whether the holder of this key was host of this game in the world that was discarded.
    pub(super) fn was_host(&self, key: Fingerprint, world: &World) -> bool {
        self.previous.as_ref().is_some_and(|it| it.host == key && it.series == world.series())
    }

    /// The same for being next in line.
    pub(super) fn was_heir(&self, key: Fingerprint, world: &World) -> bool {
        self.previous.as_ref().is_some_and(|it| it.heir == Some(key) && it.series == world.series())
    }

    /// Called once the station has been let in. A host carries its bans and its lock over.
    pub(super) fn carry_over(&mut self, key: Fingerprint, world: &World) {
        let was_host = self.was_host(key, world);
        if let Some(previous) = self.previous.take().filter(|_| was_host) {
            // Before those that are waiting, which were asked for later.
            self.waiting.splice(..0, self.relaxations.iter().cloned().chain(previous.restrictions));
        }
    }

    fn push(&mut self, opcode: Opcode) {
        let undone = match opcode {
            Opcode::Ban { key } | Opcode::Unban { key } => Some(Opcode::Unban { key }),
            Opcode::Lock { .. } => Some(Opcode::Lock { locked: false }),
            _ => None,
        };
        self.relaxations.retain(|earlier| Some(earlier) != undone.as_ref());
        self.relaxations.extend(undone.filter(|relaxation| *relaxation == opcode));
        self.relaxations.drain(..self.relaxations.len().saturating_sub(MOST_BANS));
        self.waiting.retain(|earlier| *earlier != opcode);
        self.waiting.push(opcode);
    }
}

fn other_member(
    world: &World,
    me: StationId,
    MemberId(key): MemberId,
) -> Result<Fingerprint, HostError> {
    if world.key_of(me) == Some(key) {
        return Err(HostError::Yourself);
    }
    world.last_name_of(key).map(|_| key).ok_or(HostError::Gone)
}
