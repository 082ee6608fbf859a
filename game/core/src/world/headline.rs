//! The news of each opcode and roster. Every station works out its own, so it costs no bytes.

use super::{Admission, Seat, World};
use crate::ids::{SeatId, SeatSet, StationId};
use crate::mode::ModeFault;
use crate::news::{Headline, NewsKind, Outcome, Property};
use crate::role::Role;
use crate::text::Message;
use crate::wire::{DeathCause, Opcode};

/// An item of news, with who is to be told.
pub(crate) struct Announcement {
    /// With none, it is for everyone.
    pub(crate) only_for: Option<SeatSet>,
    pub(crate) kind: NewsKind,
    pub(crate) outcome: Outcome,
}

impl Announcement {
    pub(crate) fn of_mode(to: Option<SeatId>, text: &Message) -> Self {
        let headline = Headline::ModeSaid(text.clone());
        match to {
            Some(seat) => personal(SeatSet::default().with(seat), headline),
            None => public(headline),
        }
    }

    pub(crate) fn of_fault(fault: &ModeFault) -> Self {
        public(Headline::ModeFailed(fault.clone()))
    }

    fn with(self, outcome: Outcome) -> Self {
        Self { outcome, ..self }
    }
}

fn public(headline: Headline) -> Announcement {
    Announcement { only_for: None, kind: NewsKind::Newswire(headline), outcome: Outcome::default() }
}

fn personal(readers: SeatSet, headline: Headline) -> Announcement {
    Announcement {
        only_for: Some(readers),
        kind: NewsKind::Personal(headline),
        outcome: Outcome::default(),
    }
}

impl World {
    /// Call it before those that go are removed.
    pub(super) fn announce_departures(
        &self,
        goes: impl Fn(StationId) -> bool,
    ) -> Vec<Announcement> {
        let is_gone = |seat: &Seat| seat.station().is_some_and(&goes);
        let seats = self.seats().map(|(_, seat)| seat).filter(|seat| seat.game_bot.is_none());
        let gone = seats.filter(|seat| is_gone(seat) && !self.is_over());
        let players = gone.map(|seat| Headline::Disconnected(seat.name.clone()));
        let gone = self.onlookers().filter(|it| goes(it.station));
        let onlookers = gone.map(|it| Headline::Left(it.name.clone(), it.role));
        players.chain(onlookers).map(public).collect()
    }

    /// Call it after the roster is applied.
    pub(crate) fn announce_new_host(&self, before: Option<StationId>) -> Option<Announcement> {
        let host = self.host().filter(|&host| Some(host) != before)?;
        Some(public(Headline::NewHost(self.name_at(host)?.clone())))
    }

    fn announce_death(
        &self,
        seat: SeatId,
        fate: DeathCause,
        earlier: &[Opcode],
    ) -> Option<Announcement> {
        let (name, winner) = (self.seat(seat)?.name.clone(), self.killer_of(seat));
        let by = winner.and_then(|it| self.seat(it)).map(|it| it.name.clone());
        let cause = |opcode: &Opcode| match *opcode {
            Opcode::HitTank { seat: hit, .. } if hit == seat => {
                Some(Headline::ShotByPillbox(name.clone()))
            }
            Opcode::TakeBlast { seat: hit } if hit == seat => Some(Headline::HitMine(name.clone())),
            _ => None,
        };
        let headline = match (&by, fate) {
            (Some(_), _) => None,
            (None, DeathCause::Sunk) => Some(Headline::Sank(name.clone())),
            (None, DeathCause::Wrecked { .. }) => earlier.iter().rev().find_map(cause),
        };
        let outcome = Outcome { winner, loser: Some(seat), square: None };
        Some(public(headline.unwrap_or(Headline::TankLost { name, by })).with(outcome))
    }

    /// What there will be to tell if `opcode` is accepted. Call it first, while the world still has
    /// the old owners and names. `earlier` came before it in the same packet.
    pub(super) fn announce(
        &self,
        from: StationId,
        opcode: &Opcode,
        earlier: &[Opcode],
    ) -> Option<Announcement> {
        let name = |seat: SeatId| self.seat(seat).map(|seat| seat.name.clone());
        let side = |seat| self.allies_of(seat).with(seat);
        let capture = |seat, property, loser: Option<SeatId>, square| {
            let by = name(seat).filter(|_| !self.allegiance(seat, loser).is_friendly())?;
            let headline = Headline::Captured { property, by, from: loser.and_then(name) };
            Some(public(headline).with(Outcome { winner: Some(seat), loser, square }))
        };
        Some(public(match *opcode {
            Opcode::Claim { seat, base: id } => {
                let base = self.base(id)?;
                return capture(seat, Property::Base(Some(id)), base.owner, Some(base.square));
            }
            Opcode::PickUp { seat, pillbox } => {
                return capture(seat, Property::Pillbox, self.pillbox(pillbox)?.owner, None);
            }
            Opcode::HitBase { base: id, .. } => {
                let base = self.base(id)?;
                let outcome =
                    Outcome { winner: None, loser: base.owner, square: Some(base.square) };
                return Some(personal(side(base.owner?), Headline::BaseShelled(id)).with(outcome));
            }
            Opcode::LoseBuilder { seat, .. } => {
                let outcome = Outcome { loser: Some(seat), ..Outcome::default() };
                return Some(public(Headline::BuilderLost(name(seat)?)).with(outcome));
            }
            Opcode::TakeSeat { ref name, .. } | Opcode::AddBot { ref name, .. } => {
                Headline::Joined(name.clone(), Role::Player)
            }
            Opcode::Vacate { seat } if !self.seat(seat)?.is_forfeit() => {
                Headline::Left(name(seat)?, Role::Player)
            }
            Opcode::DismissBot { seat } if self.may_dismiss(from, seat) => {
                Headline::BotDismissed(name(seat)?)
            }
            Opcode::DismissBot { seat } => {
                Headline::BotDisplaced { bot: name(seat)?, by: self.name_at(from)?.clone() }
            }
            Opcode::Return => {
                let key = self.key_of(from)?;
                let is_back = |seat: &Seat| seat.is_held() && seat.occupant.key == key;
                Headline::Returned(self.seats().find(|(_, seat)| is_back(seat))?.1.name.clone())
            }
            Opcode::Identify { role, ref name, is_back, ref proof, .. } if role != Role::Player => {
                let is_let_in = self.participant(from).is_none()
                    && self.admission_for(proof.claimant(), role, is_back) == Admission::Admitted;
                is_let_in.then(|| Headline::Joined(name.clone(), role))?
            }
            Opcode::Rename { seat, name: ref to } => {
                Headline::Renamed { from: name(seat)?, to: to.clone() }
            }
            Opcode::ReclaimHost => Headline::HostReturned(self.name_at(from)?.clone()),
            Opcode::Kick { key } => Headline::Kicked(self.name_of(key)?.clone()),
            Opcode::Ban { key } => Headline::Banned(self.last_name_of(key)?.clone()),
            Opcode::RestoreBan { ref name, .. } => Headline::Banned(name.clone()),
            Opcode::Unban { key } => Headline::Unbanned(self.last_name_of(key)?.clone()),
            Opcode::Lock { locked } => Headline::Locked(locked),
            Opcode::Admit { spectators, monitors } => Headline::Admits {
                spectators: (spectators != self.options().spectators).then_some(spectators),
                monitors: (monitors != self.options().monitors).then_some(monitors),
            },
            Opcode::Detach { station } => {
                return self.announce_departures(|it| it == station).into_iter().next();
            }
            Opcode::EndRound => Headline::RoundEnded,
            // An accusation is news only once it brings a verdict, or a liar could fill the newswire.
            Opcode::Accuse { station, breach } => {
                let name = self.name_at(station)?.clone();
                let is_removed = self.verdict_on(station, from)? == super::Verdict::Removal;
                let kind = NewsKind::Warning { name, breach, is_removed };
                return Some(Announcement { only_for: None, kind, outcome: Outcome::default() });
            }
            Opcode::Die { seat, fate, .. } => return self.announce_death(seat, fate, earlier),
            Opcode::AskAlliance { seat, whom: Some(whom) } => {
                let headline = Headline::AllianceAsked { by: name(seat)?, of: name(whom)? };
                return Some(personal(side(whom).with(seat), headline));
            }
            Opcode::AskAlliance { seat, whom: None } => {
                let readers = side(self.seat(seat)?.asks?).with(seat);
                return Some(personal(readers, Headline::AllianceRequestWithdrawn(name(seat)?)));
            }
            Opcode::AcceptAlliance { seat, newcomer } => {
                let headline = Headline::Allied { newcomer: name(newcomer)?, with: name(seat)? };
                return Some(personal(side(seat).with(newcomer), headline));
            }
            Opcode::LeaveAlliance { seat } => {
                return Some(personal(side(seat), Headline::LeftAlliance(name(seat)?)));
            }
            _ => return None,
        }))
    }
}
