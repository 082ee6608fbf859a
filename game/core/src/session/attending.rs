//! Saying who this station is, and hearing whether it may stay.

use super::{Notice, Session};
use crate::ids::StationId;
use crate::role::Role;
use crate::text::Name;
use crate::wire::{self, Opcode};
use crate::world::{Admission, Expulsion};

impl Session {
    /// Makes this a spectator or a monitor, known to the others by this name. It should enlist no
    /// tanks. A monitor that starts a game is always allowed in it.
    #[must_use]
    pub fn attending_as(self, role: Role, name: Name) -> Self {
        Self { role, name, ..self }.signed()
    }

    pub fn role(&self) -> Role {
        self.role
    }

    /// Whether the game has let this station in.
    pub fn is_admitted(&self) -> bool {
        self.world().zip(self.station).is_some_and(|(world, me)| world.key_of(me).is_some())
    }

    /// Writes into a world that has yet to be shared whether a monitor started it, and which.
    pub(super) fn signed(mut self) -> Self {
        if let Some(replica) = self.replica.as_mut().filter(|_| self.station.is_none()) {
            replica.set_founding_monitor(
                (self.role == Role::Monitor).then(|| self.identity.fingerprint()),
            );
        }
        self
    }

    /// A station's first packet in a world that does not know it. A monitor sends it each time
    /// that it has fetched the world, to be told the mines.
    pub(super) fn introduce_self(&mut self, me: StationId) -> Option<Vec<u8>> {
        let world = self.world().filter(|_| !self.quitting)?;
        let lacks_mines = self.role == Role::Monitor && !self.progress.has_attended;
        if world.participant(me).is_some() && !lacks_mines {
            return None;
        }
        let name = self.crew.first().map(|member| &member.name).or(self.bots.first_name());
        let name = name.unwrap_or(&self.name).clone();
        let keys = (&self.identity, self.private.seals.public_key());
        let attend = world.introduction(me, keys, self.role, name, self.has_been_in);
        let key = self.identity.fingerprint();
        let was_host = world.is_absent_host(key) && self.orders.was_host(key, world);
        self.progress.has_attended = true;
        Some(wire::encode([&attend].into_iter().chain(was_host.then_some(&Opcode::ReclaimHost))))
    }

    /// Called after each delivery. One that is not wanted leaves, and a monitor that has been let
    /// in takes up the mines that it had before.
    pub(super) fn check_admission(&mut self) {
        let whole = self.replica.as_ref().filter(|replica| replica.is_whole());
        let Some((world, me)) = whole.map(|it| it.world()).zip(self.station) else { return };
        let Some(participant) = world.participant(me) else { return };
        let notice = match (participant.admission, participant.role) {
            (Admission::Admitted, role) => {
                self.has_been_in = true;
                self.orders.carry_over(self.identity.fingerprint(), world);
                if role == Role::Monitor {
                    for memory in self.memories.drain(..) {
                        self.private.mines.restore(&memory.mines, memory.world(), world);
                    }
                }
                return;
            }
            (Admission::Expelled(Expulsion::Unwanted), Role::Monitor) => Notice::MonitorsBarred,
            (Admission::Expelled(Expulsion::Unwanted), _) => Notice::SpectatorsBarred,
            (Admission::Expelled(why), _) => Notice::PutOut(why),
        };
        self.crew.iter_mut().for_each(|member| member.seat = None);
        if !std::mem::replace(&mut self.quitting, true) {
            self.private.mines = Default::default();
            self.notices.push(notice);
        }
    }
}
