//! The host's powers, and the list of those whom they can be used on.

use super::{Notice, Session};
use crate::identity::Fingerprint;
use crate::ids::{SeatSet, StationId};
use crate::role::Role;
use crate::text::Name;
use crate::turn::PacketBuilder;
use crate::wire::Opcode;
use crate::world::{ExpelledKey, MOST_BANS, World};

/// A key, which stays the same however its holder is named or numbered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MemberId(u64);

impl std::fmt::Display for MemberId {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

/// Who is in the game, and who is kept out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MemberList {
    /// In the order that they came, and then those who are away.
    pub members: Vec<Member>,
    pub bans: Vec<Ban>,
    pub is_locked: bool,
}

/// The holder of a key, with any bots of theirs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    pub id: MemberId,
    /// Its person's, its first bot's or its own.
    pub name: Name,
    pub role: Role,
    /// Whether it is the one that gives [`HostAction`]s.
    pub is_host: bool,
    pub is_here: bool,
    /// It has dropped out, and its seats are held.
    pub is_away: bool,
    pub seats: SeatSet,
    pub bots: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ban {
    pub id: MemberId,
    pub name: Name,
}

/// What only the host can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HostAction {
    /// Puts a member out, and gives up their seats. They may join again.
    Kick(MemberId),
    /// The same, and their key is not let in again.
    Ban(MemberId),
    Unban(MemberId),
    /// A locked game lets in only those who were in it and have been cut off.
    Lock(bool),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum HostError {
    #[error("only the host can do that")]
    NotHost,
    #[error("that is you")]
    Yourself,
    #[error("they are no longer in the game")]
    Gone,
    #[error("they are not banned")]
    NotBanned,
    #[error("a game has at most {MOST_BANS} bans: lift one, or lock the game")]
    TooManyBans,
    #[error("no round is being played")]
    NotInPlay,
    #[error("this station came after the round began, and lacks the map as it was")]
    MapUnknown,
    #[error("this game allows no bots")]
    BotsBarred,
    #[error("every seat is taken")]
    NoSeat,
    #[error("that is not a bot")]
    NotABot,
}

/// What is to be said at the next turn.
#[derive(Default)]
pub(super) struct Orders {
    waiting: Vec<Opcode>,
    admission: Option<Opcode>,
    /// The unbans and the unlock that this station has ordered, and not gone back on.
    relaxations: Vec<Opcode>,
    /// Kept from giving up a world until being let into the next.
    former_door: Option<PreviousAccess>,
}

/// The host's decisions in a world that has been given up.
struct PreviousAccess {
    host: Fingerprint,
    series: u64,
    /// What restores its bans and its lock.
    restrictions: Vec<Opcode>,
}

/// The door as it was last reported.
pub(super) struct DoorSeen {
    host: Option<Fingerprint>,
    is_locked: bool,
    expelled: Vec<ExpelledKey>,
}

impl Orders {
    /// Called as a world is given up.
    pub(super) fn remember(&mut self, world: &World) {
        let Some(host) = world.host_key().filter(|_| self.former_door.is_none()) else {
            return;
        };
        let bans =
            world.bans().map(|ban| Opcode::RestoreBan { key: ban.key, name: ban.name.clone() });
        let lock = world.is_locked().then_some(Opcode::Lock { locked: true });
        let restrictions = bans.chain(lock).collect();
        self.former_door = Some(PreviousAccess { host, series: world.series(), restrictions });
    }

    /// Whether the holder of this key was host of this game in the world that was given up.
    pub(super) fn was_host(&self, key: Fingerprint, world: &World) -> bool {
        self.former_door.as_ref().is_some_and(|it| it.host == key && it.series == world.series())
    }

    /// Called once the station is in a world. A host carries its bans and its lock over.
    pub(super) fn carry_over(&mut self, key: Fingerprint, world: &World) {
        let was_host = self.was_host(key, world);
        if let Some(former) = self.former_door.take().filter(|_| was_host) {
            // Before those that are waiting, which were given later.
            self.waiting.splice(..0, self.relaxations.iter().cloned().chain(former.restrictions));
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

    /// Those that the world refuses are dropped, as they are once this station is no longer host.
    pub(super) fn give(&mut self, packet: &mut PacketBuilder) {
        // A finished game's options cannot change, so this waits for the next.
        if let Some(admission) = self.admission.take_if(|_| !packet.world().is_over()) {
            packet.draft().push(admission);
        }
        while packet.has_room() && !self.waiting.is_empty() {
            packet.draft().push(self.waiting.remove(0));
        }
    }
}

impl Session {
    /// Whether [`Self::order`] and [`Self::admit`] are this station's to call.
    pub fn is_host(&self) -> bool {
        self.role != Role::Spectator
            && self.world().is_some_and(|world| world.host() == self.station)
    }

    /// Says who is allowed from now on, in this round and the next. Those who no longer are leave.
    pub fn admit(&mut self, spectators: bool, monitors: bool) {
        self.orders.admission = Some(Opcode::Admit { spectators, monitors });
    }

    /// It is carried out at this station's next turn.
    pub fn order(&mut self, order: HostAction) -> Result<(), HostError> {
        let world = self.world().filter(|_| self.is_host()).ok_or(HostError::NotHost)?;
        let other = |MemberId(key)| match Fingerprint(key) {
            key if key == self.identity.fingerprint() => Err(HostError::Yourself),
            key => world.last_name_of(key).map(|_| key).ok_or(HostError::Gone),
        };
        let bans_waiting = self.orders.waiting.iter().filter(|it| matches!(it, Opcode::Ban { .. }));
        let opcode = match order {
            HostAction::Kick(id) => Opcode::Kick { key: other(id)? },
            HostAction::Ban(_) if world.bans().count() + bans_waiting.count() >= MOST_BANS => {
                return Err(HostError::TooManyBans);
            }
            HostAction::Ban(id) => Opcode::Ban { key: other(id)? },
            HostAction::Unban(MemberId(key)) => {
                let ban = world.bans().find(|ban| ban.key.0 == key);
                Opcode::Unban { key: ban.ok_or(HostError::NotBanned)?.key }
            }
            HostAction::Lock(locked) => Opcode::Lock { locked },
        };
        self.orders.push(opcode);
        Ok(())
    }

    /// Whether this station may add and dismiss bots in play, and end or restart the round.
    pub fn runs_round(&self) -> bool {
        self.world().zip(self.station).is_some_and(|(world, me)| world.runs_round(me))
    }

    /// Ends the round at this station's next turn. Whoever leads then has won.
    pub fn end_round(&mut self) -> Result<(), HostError> {
        let world = self.world().filter(|_| self.runs_round()).ok_or(HostError::NotHost)?;
        if world.is_over() || world.is_in_lobby() {
            return Err(HostError::NotInPlay);
        }
        self.orders.push(Opcode::EndRound);
        Ok(())
    }

    /// Empty until the world has come.
    pub fn members(&self) -> MemberList {
        let Some(world) = self.world() else { return MemberList::default() };
        let present = world.admitted().map(|it| (it.key, it.role, Some(it.station)));
        let held = world
            .seats()
            .filter(|(_, seat)| seat.is_held() && seat.game_bot.is_none() && !world.is_over());
        let away = held.map(|(_, seat)| (seat.occupant.key, Role::Player, None));
        let mut members: Vec<Member> = Vec::new();
        for (key, role, station) in present.chain(away) {
            if members.iter().all(|member| member.id.0 != key.0) {
                members.push(self.member(world, key, role, station));
            }
        }
        let bans = world.bans().map(|ban| Ban { id: MemberId(ban.key.0), name: ban.name.clone() });
        MemberList { members, bans: bans.collect(), is_locked: world.is_locked() }
    }

    fn member(&self, world: &World, key: Fingerprint, role: Role, at: Option<StationId>) -> Member {
        let seats = || world.seats().filter(|(_, seat)| seat.is_kept_for(key));
        Member {
            id: MemberId(key.0),
            name: world.name_of(key).cloned().unwrap_or_default(),
            role,
            is_host: world.host_key() == Some(key),
            is_here: self.station.and_then(|me| world.key_of(me)) == Some(key),
            is_away: at.is_none(),
            seats: seats().map(|(id, _)| id).collect(),
            bots: seats().filter(|(_, seat)| seat.occupant.is_bot).count(),
        }
    }

    /// Called after each delivery, to give notice of what has changed since this station came.
    pub(super) fn report_access_changes(&mut self) {
        let whole = self.replica.as_ref().filter(|it| it.is_whole() && self.has_been_in);
        let Some(world) = whole.map(|replica| replica.world()) else { return };
        let (host, is_locked, expelled) = (world.host_key(), world.is_locked(), world.expelled());
        let seen = (self.door_seen).get_or_insert_with(|| DoorSeen {
            host,
            is_locked,
            expelled: expelled.to_vec(),
        });
        if seen.expelled != expelled {
            let new = expelled.iter().filter(|expelled_key| !seen.expelled.contains(expelled_key));
            let others = new.filter(|expelled_key| expelled_key.key != self.identity.fingerprint());
            self.notices.extend(others.map(|it| Notice::Expelled(it.name.clone(), it.why)));
            seen.expelled = expelled.to_vec();
        }
        if std::mem::replace(&mut seen.is_locked, is_locked) != is_locked {
            self.notices.push(Notice::Locked(is_locked));
        }
        if let Some(key) = host.filter(|&key| seen.host.replace(key) != Some(key)) {
            let name = world.name_of(key).cloned().unwrap_or_default();
            self.notices.push(Notice::Host { name, is_here: world.host() == self.station });
        }
    }
}
