//! Who this station says that it is, and whether the game has let it in.

use crate::identity::{Fingerprint, Identity, SealingKey};
use crate::ids::StationId;
use crate::role::Role;
use crate::text::Name;
use crate::wire::Opcode;
use crate::world::World;

pub(super) struct Credentials {
    pub(super) identity: Identity,
    pub(super) role: Role,
    /// What a station with no person at a tank is called.
    pub(super) name: Name,
    was_admitted: bool,
    /// Whether it has sent `Identify` since it last fetched the world.
    has_identified: bool,
}

impl Credentials {
    pub(super) fn new(identity: Identity) -> Self {
        let (role, name) = (Role::Player, Name::default());
        Self { identity, role, name, was_admitted: false, has_identified: false }
    }

    pub(super) fn key(&self) -> Fingerprint {
        self.identity.fingerprint()
    }

    pub(super) fn has_name(&self) -> bool {
        !self.name.as_str().is_empty()
    }

    /// Whether the game has ever let this station in.
    pub(super) fn was_admitted(&self) -> bool {
        self.was_admitted
    }

    pub(super) fn on_admitted(&mut self) {
        self.was_admitted = true;
    }

    /// A monitor sends `Identify` in each world that it has fetched, to be told the mines.
    pub(super) fn on_new_world(&mut self, is_fetched: bool) {
        self.has_identified = !is_fetched;
    }

    /// The `Identify` to send, if one is due. With no `tank_name`, it gives the station's own.
    pub(super) fn identify(
        &mut self,
        (world, me): (&World, StationId),
        sealing_key: impl FnOnce() -> SealingKey,
        tank_name: Option<&Name>,
    ) -> Option<Opcode> {
        let lacks_mines = self.role == Role::Monitor && !self.has_identified;
        if world.participant(me).is_some() && !lacks_mines {
            return None;
        }
        self.has_identified = true;
        let (keys, name) =
            ((&self.identity, sealing_key()), tank_name.unwrap_or(&self.name).clone());
        Some(world.introduction(me, keys, self.role, name, self.was_admitted))
    }
}
