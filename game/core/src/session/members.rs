//! Who is in the game, as a list and as events.

use crate::event::GameEvent;
use crate::identity::Fingerprint;
use crate::ids::{SeatId, SeatSet, StationId};
use crate::role::Role;
use crate::text::Name;
use crate::world::{ExpelledKey, World};

/// A key, which stays the same however its holder is named or numbered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MemberId(pub(super) Fingerprint);

impl std::fmt::Display for MemberId {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:016x}", self.0.0)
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
    /// Its person's, or else its own, or else its first bot's.
    pub name: Name,
    pub role: Role,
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

impl MemberList {
    pub(super) fn of(world: &World, me: Option<StationId>) -> Self {
        let present = world.admitted().map(|it| (it.key, it.role, false));
        let seats = world.seats().map(|(_, seat)| seat).filter(|seat| seat.game_bot.is_none());
        let held = seats.filter(|seat| seat.is_held() && !world.is_over());
        let away = held.map(|seat| (seat.occupant.key, Role::Player, true));
        let mut members: Vec<Member> = Vec::new();
        for (key, role, is_away) in present.chain(away) {
            if members.iter().any(|member| member.id.0 == key) {
                continue;
            }
            let seats = || world.seats().filter(|(_, seat)| seat.is_kept_for(key));
            members.push(Member {
                id: MemberId(key),
                name: world.name_of(key).cloned().unwrap_or_default(),
                role,
                is_host: world.host_key() == Some(key),
                is_here: me.and_then(|me| world.key_of(me)) == Some(key),
                is_away,
                seats: seats().map(|(id, _)| id).collect(),
                bots: seats().filter(|(_, seat)| seat.occupant.is_bot).count(),
            });
        }
        let bans = world.bans().map(|ban| Ban { id: MemberId(ban.key), name: ban.name.clone() });
        Self { members, bans: bans.collect(), is_locked: world.is_locked() }
    }
}

impl World {
    /// Whose the seat is. A bot of the game's own is nobody's.
    pub fn member_in(&self, seat: SeatId) -> Option<MemberId> {
        let seat = self.seat(seat).filter(|seat| seat.game_bot.is_none())?;
        Some(MemberId(seat.occupant.key))
    }
}

/// Reports changes of the host, the lock and who is put out.
pub(super) struct AccessWatcher {
    host: Option<Fingerprint>,
    is_locked: bool,
    expelled: Vec<ExpelledKey>,
    /// The host changed while this station's players had no seats, and so no news.
    is_host_untold: bool,
}

impl AccessWatcher {
    pub(super) fn new(world: &World) -> Self {
        Self {
            host: world.host_key(),
            is_locked: world.is_locked(),
            expelled: world.expelled().to_vec(),
            is_host_untold: false,
        }
    }

    pub(super) fn take_untold_host(&mut self) -> bool {
        std::mem::take(&mut self.is_host_untold)
    }

    /// Called after each delivery.
    pub(super) fn report(
        &mut self,
        world: &World,
        (me, own_key): (StationId, Fingerprint),
        is_rejoining: bool,
        events: &mut Vec<GameEvent>,
    ) {
        if self.expelled != world.expelled() {
            let new = world.expelled().iter().filter(|it| !self.expelled.contains(it));
            let others = new.filter(|it| it.key != own_key);
            events.extend(others.map(|it| GameEvent::Expelled(it.name.clone(), it.why)));
            self.expelled = world.expelled().to_vec();
        }
        if std::mem::replace(&mut self.is_locked, world.is_locked()) != world.is_locked() {
            events.push(GameEvent::Locked(world.is_locked()));
        }
        if let Some(key) = world.host_key().filter(|&key| self.host.replace(key) != Some(key)) {
            let name = world.name_of(key).cloned().unwrap_or_default();
            events.push(GameEvent::Host { name, is_here: world.host() == Some(me) });
            self.is_host_untold = is_rejoining;
        }
    }
}
