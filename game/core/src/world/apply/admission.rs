//! Spectators and monitors let in, and turned away.

use super::{Applied, require};
use crate::identity::Proof;
use crate::ids::StationId;
use crate::text::Name;
use crate::world::gallery::Pass;
use crate::world::{Attendee, Options, Role, World};

impl Options {
    fn allow(&self, role: Role) -> bool {
        if role == Role::Monitor { self.monitors } else { self.spectators }
    }
}

impl World {
    /// Saying it again changes nothing.
    pub(super) fn attend(
        &mut self,
        station: StationId,
        role: Role,
        name: &Name,
        proof: Option<&Proof>,
    ) -> Applied {
        if let Some(attendee) = self.attendee(station) {
            return require(attendee.role == role);
        }
        let pass = self.pass_for(station, role, proof);
        self.gallery.attendees.push(Attendee { station, role, name: name.clone(), pass });
        // A new round can give a station the seats of one that had its number before.
        if !self.is_over() {
            self.hold_seats(|at| at == station);
        }
        Ok(())
    }

    pub(in crate::world) fn pass_for(
        &self,
        station: StationId,
        role: Role,
        proof: Option<&Proof>,
    ) -> Pass {
        let signer = proof.and_then(|proof| proof.signer_of(&self.challenge(station)));
        if role == Role::Monitor && signer.is_some_and(|key| self.awaits_founder(key)) {
            Pass::Founder
        } else if self.options().allow(role) {
            Pass::Admitted
        } else {
            Pass::Barred
        }
    }

    pub(super) fn admit(&mut self, from: StationId, spectators: bool, monitors: bool) -> Applied {
        require(self.doorkeeper() == Some(from))?;
        let options = &mut self.header.options;
        require((options.spectators, options.monitors) != (spectators, monitors))?;
        (options.spectators, options.monitors) = (spectators, monitors);
        for attendee in &mut self.gallery.attendees {
            if attendee.pass == Pass::Admitted && !options.allow(attendee.role) {
                attendee.pass = Pass::Barred;
            }
        }
        Ok(())
    }
}
