//! The newswire. Every station writes its own from the opcodes, so it costs no bytes.

use super::{Admission, Seat, World};
use crate::ids::{SeatId, SeatSet, StationId};
use crate::role::Role;
use crate::text::Name;
use crate::wire::{DeathCause, Opcode};

pub(crate) struct Headline {
    /// With none, it is for everyone.
    pub(crate) only_for: Option<SeatSet>,
    pub(crate) is_warning: bool,
    pub(crate) text: String,
}

impl Headline {
    fn public(text: String) -> Self {
        Self { only_for: None, is_warning: false, text }
    }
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
        let gone = self
            .seats()
            .filter(|(_, seat)| is_gone(seat) && seat.game_bot.is_none() && !self.is_over());
        let players = gone.map(|(_, seat)| format!("{} has lost the connection", seat.name));
        let gone = self.onlookers().filter(|it| !stations.contains(&it.station));
        let onlookers = gone.map(|it| match it.role {
            Role::Monitor => format!("The monitor {} has gone", it.name),
            _ => format!("{} has stopped watching", it.name),
        });
        players.chain(onlookers).map(Headline::public).collect()
    }

    /// Asked after the roster is applied.
    pub(super) fn succession_headline(&self, before: Option<StationId>) -> Option<Headline> {
        let heir = self.host().filter(|&heir| Some(heir) != before)?;
        Some(Headline::public(format!("{} is now the host", self.name_at(heir)?)))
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
        let public = Headline::public;
        let private = |to, text| Headline { only_for: Some(to), ..public(text) };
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
            Opcode::Sit { ref name, .. } | Opcode::AddBot { ref name, .. } => {
                public(format!("{name} joined the game"))
            }
            Opcode::Vacate { seat } if !self.seat(seat)?.is_forfeit() => {
                public(format!("{} left the game", name(seat)?))
            }
            Opcode::DismissBot { seat } if self.may_dismiss(from, seat) => {
                public(format!("{} was dismissed", name(seat)?))
            }
            Opcode::DismissBot { seat } => {
                public(format!("{} gives up its seat to {}", name(seat)?, self.name_at(from)?))
            }
            Opcode::ReclaimHost => public(format!("{} is the host again", self.name_at(from)?)),
            Opcode::RestoreBan { ref name, .. } => public(format!("The host banned {name}")),
            Opcode::EndRound => public("The host ended the round".to_owned()),
            Opcode::Return => {
                let key = self.key_of(from)?;
                let is_back = |seat: &Seat| seat.is_held() && seat.occupant.key == key;
                public(format!("{} is back", self.seats().find(|(_, seat)| is_back(seat))?.1.name))
            }
            Opcode::Attend { role, ref name, is_back, ref proof, .. } if role != Role::Player => {
                let is_let_in = self.participant(from).is_none()
                    && self.admission_for(proof.claimant(), role, is_back) == Admission::Admitted;
                is_let_in.then(|| public(role.introduce(name)))?
            }
            Opcode::Accuse { station, breach } => self.verdict_headline((station, breach), from)?,
            Opcode::Kick { key } => public(format!("The host kicked {}", self.name_of(key)?)),
            Opcode::Ban { key } => public(format!("The host banned {}", self.last_name_of(key)?)),
            Opcode::Unban { key } => {
                public(format!("{} is no longer banned", self.last_name_of(key)?))
            }
            Opcode::Lock { locked } => {
                public(format!("The host {} the game", if locked { "locked" } else { "unlocked" }))
            }
            Opcode::Admit { spectators, monitors } => {
                public(self.admission_news(spectators, monitors))
            }
            Opcode::Rename { seat, name: ref new } => {
                public(format!("{} is now called {new}", name(seat)?))
            }
            Opcode::Die { seat, fate: DeathCause::Sunk, .. } => {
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
