//! Being on the ring with no tank, and saying who else may be.

use super::{Notice, Role, Session};
use crate::ids::StationId;
use crate::text::Name;
use crate::wire::{self, Opcode};
use crate::world::World;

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

    /// Whether [`Self::admit`] is this station's to call. It is the host's, except while a monitor
    /// that started the game is on the ring.
    pub fn may_admit(&self) -> bool {
        match self.world().and_then(World::founder) {
            Some(founder) => Some(founder) == self.station,
            None => self.is_host(),
        }
    }

    /// Says who is allowed from now on, in this round and the next. Those who no longer are leave.
    pub fn admit(&mut self, spectators: bool, monitors: bool) {
        self.admission = Some(Opcode::Admit { spectators, monitors });
    }

    /// Writes into a world that has yet to be shared whether a monitor started it, and which.
    pub(super) fn signed(mut self) -> Self {
        if let Some(replica) = self.replica.as_mut().filter(|_| self.station.is_none()) {
            replica.set_founder((self.role == Role::Monitor).then(|| self.identity.fingerprint()));
        }
        self
    }

    /// The first packet of a spectator or a monitor, each time that it has fetched the world.
    pub(super) fn announce_role(&mut self, me: StationId) -> Option<Vec<u8>> {
        let is_due = self.role != Role::Player && !self.progress.has_attended && !self.quitting;
        let world = self.world().filter(|_| is_due)?;
        let is_monitor = self.role == Role::Monitor;
        let proof = (is_monitor && world.awaits_founder(self.identity.fingerprint()))
            .then(|| Box::new(self.identity.prove(&world.challenge(me))));
        self.progress.has_attended = true;
        Some(wire::encode([&Opcode::Attend { is_monitor, name: self.name.clone(), proof }]))
    }

    /// Called after each delivery. One that is barred leaves, and a monitor that has been let in
    /// takes up the mines that it had before.
    pub(super) fn heed_admission(&mut self) {
        let whole = self.replica.as_ref().filter(|replica| replica.is_whole());
        let Some((world, me)) = whole.map(|it| it.world()).zip(self.station) else { return };
        if world.is_monitor(me) {
            for memory in self.memories.drain(..) {
                self.private.mines.restore(&memory.mines, memory.world(), world);
            }
        } else if world.has_barred(me) && !self.quitting {
            self.quitting = true;
            self.private.mines = Default::default();
            self.notices.push(match self.role {
                Role::Monitor => Notice::MonitorsBarred,
                _ => Notice::SpectatorsBarred,
            });
        }
    }
}
