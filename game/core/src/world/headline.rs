//! The newswire. Every station writes its own from the opcodes, so it costs no bytes.

use super::gallery::Pass;
use super::{Role, Seat, World};
use crate::ids::{SeatId, SeatSet, StationId};
use crate::text::Name;
use crate::wire::{Fate, Opcode};

pub(crate) struct Headline {
    /// With none, it is for everyone.
    pub(crate) only_for: Option<SeatSet>,
    pub(crate) text: String,
}

impl Role {
    /// What players are told of a spectator or a monitor that is here.
    pub(crate) fn introduce(self, name: &Name) -> String {
        match self {
            Self::Monitor => format!("{name} is here as a monitor, and sees every mine"),
            _ => format!("{name} is watching"),
        }
    }
}

impl World {
    /// Asked before the roster is applied.
    pub(super) fn roster_headlines(&self, stations: &[StationId]) -> Vec<Headline> {
        let is_gone = |seat: &Seat| seat.station().is_some_and(|at| !stations.contains(&at));
        let gone = self.seats().filter(|(_, seat)| is_gone(seat) && !self.is_over());
        let players = gone.map(|(_, seat)| format!("{} has lost the connection", seat.name));
        let gone = self.onlookers().filter(|it| !stations.contains(&it.station));
        let onlookers = gone.map(|it| match it.role {
            Role::Monitor => format!("The monitor {} has gone", it.name),
            _ => format!("{} has stopped watching", it.name),
        });
        players.chain(onlookers).map(|text| Headline { only_for: None, text }).collect()
    }

    fn admission_news(&self, spectators: bool, monitors: bool) -> String {
        let changes = [
            ("Spectators", self.options().spectators, spectators),
            ("Monitors", self.options().monitors, monitors),
        ];
        let changed = changes.into_iter().filter(|(_, before, after)| before != after);
        let sentences = changed.map(|(who, _, is_allowed)| {
            format!("{who} are {} allowed", if is_allowed { "now" } else { "no longer" })
        });
        sentences.collect::<Vec<_>>().join(". ")
    }

    /// What there will be to tell if `opcode` is accepted. It is asked first, while the old owners
    /// and names are still here.
    pub(super) fn headline(&self, from: StationId, opcode: &Opcode) -> Option<Headline> {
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
            Opcode::Attend { is_monitor, ref name, ref proof } => {
                let role = Role::of_onlooker(is_monitor);
                let is_let_in = self.attendee(from).is_none()
                    && self.pass_for(from, role, proof.as_deref()) != Pass::Barred;
                is_let_in.then(|| public(role.introduce(name)))?
            }
            Opcode::Admit { spectators, monitors } => {
                public(self.admission_news(spectators, monitors))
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
