//! The newswire. Every station writes its own from the opcodes, so it costs no bytes.

use super::{Seat, World};
use crate::ids::{SeatId, SeatSet, StationId};
use crate::wire::{Fate, Opcode};

pub(crate) struct Headline {
    /// With none, it is for everyone.
    pub(crate) only_for: Option<SeatSet>,
    pub(crate) text: String,
}

impl World {
    /// Asked before the roster is applied.
    pub(super) fn roster_headlines(&self, stations: &[StationId]) -> Vec<Headline> {
        let is_gone = |seat: &Seat| seat.station().is_some_and(|at| !stations.contains(&at));
        let gone = self.seats().filter(|(_, seat)| is_gone(seat));
        let text = |seat: &Seat| format!("{} has lost the connection", seat.name);
        gone.map(|(_, seat)| Headline { only_for: None, text: text(seat) }).collect()
    }

    /// What there will be to tell if `opcode` is accepted. It is asked first, while the old owners
    /// and names are still here.
    pub(super) fn headline(&self, opcode: &Opcode) -> Option<Headline> {
        let name = |seat: SeatId| self.seat(seat).map(|seat| &seat.name);
        let public = |text| Headline { only_for: None, text };
        let private = |to, text| Headline { only_for: Some(to), text };
        let side = |seat| self.allies_of(seat).with(seat);
        let taking = |seat, thing, from: Option<SeatId>| match from.and_then(name) {
            _ if self.allegiance(seat, from).is_friendly() => None,
            Some(loser) => Some(public(format!("{} took a {thing} from {loser}", name(seat)?))),
            None => Some(public(format!("{} claimed a neutral {thing}", name(seat)?))),
        };
        Some(match *opcode {
            Opcode::Claim { seat, base } => taking(seat, "base", self.base(base)?.owner)?,
            Opcode::PickUp { seat, pillbox } => {
                taking(seat, "pillbox", self.pillbox(pillbox)?.owner)?
            }
            Opcode::LoseBuilder { seat, .. } => public(format!("{} lost a builder", name(seat)?)),
            Opcode::Sit { ref name, .. } => public(format!("{name} joined the game")),
            Opcode::Vacate { seat } => public(format!("{} left the game", name(seat)?)),
            Opcode::Return { ref proof } => {
                let is_back =
                    |seat: &Seat| seat.station().is_none() && proof.is_of(seat.occupant.key);
                public(format!("{} is back", self.seats().find(|(_, seat)| is_back(seat))?.1.name))
            }
            Opcode::Rename { seat, name: ref new } => {
                public(format!("{} is now called {new}", name(seat)?))
            }
            Opcode::Die { seat, fate: Fate::Sunk, .. } => {
                private(SeatSet::default().with(seat), "Your tank sank in deep sea".to_owned())
            }
            Opcode::Ask { seat, whom: Some(whom) } => {
                let text = format!("{} asks to ally with {}", name(seat)?, name(whom)?);
                private(side(whom).with(seat), text)
            }
            Opcode::Ask { seat, whom: None } => {
                let text = format!("{} no longer asks for an alliance", name(seat)?);
                private(side(self.seat(seat)?.asks?).with(seat), text)
            }
            Opcode::Accept { seat, newcomer } => {
                let text = format!("{} is now allied with {}", name(newcomer)?, name(seat)?);
                private(side(seat).with(newcomer), text)
            }
            Opcode::Secede { seat } => {
                private(side(seat), format!("{} left the alliance", name(seat)?))
            }
            _ => return None,
        })
    }
}
