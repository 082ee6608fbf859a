//! What this station knows and others need not. None of it is in the digest.

mod chronicle;
mod journal;
mod minefield;
mod post;
mod seals;

pub(crate) use chronicle::Chronicle;
pub(crate) use journal::Journal;
use minefield::Keeper;
pub(crate) use minefield::{Duty, Minefield, Register, Service};
pub(crate) use post::{Letter, Post};
use seals::Opened;
pub(crate) use seals::Seals;

use crate::ids::{SeatId, SeatSet, StationId};
use crate::scene::{Allegiance, NewsKind};
use crate::wire::{Opcode, Secret};
use crate::world::{Headline, Role, World};

pub(crate) struct Private {
    /// Where this is, once on the ring.
    pub(crate) station: Option<StationId>,
    pub(crate) mines: Minefield,
    pub(crate) journal: Journal,
    pub(crate) post: Post,
    pub(crate) seals: Seals,
    pub(crate) chronicle: Chronicle,
}

/// Something private that is also to be heard in the ordinary sense.
pub(crate) enum Overheard {
    Mine { square: crate::units::Square, by: SeatSet },
    Message { by: SeatSet },
}

impl Private {
    pub(crate) fn new(seals: Seals) -> Self {
        Self {
            station: None,
            mines: Minefield::default(),
            journal: Journal::default(),
            post: Post::default(),
            seals,
            chronicle: Chronicle::default(),
        }
    }

    /// `world` is as it stands just after `opcode`, and `own` are this station's seats.
    pub(crate) fn hear(
        &mut self,
        world: &World,
        (from, opcode): (StationId, &Opcode),
        own: SeatSet,
    ) -> Option<Overheard> {
        let is_monitor = self.station.is_some_and(|me| world.is_monitor(me));
        let keeper = Keeper { own, is_monitor };
        self.mines.hear(world, (from, opcode), keeper);
        match opcode {
            &Opcode::Tell { seat, more, ref utf8 } => {
                let letter = Letter { seat, to: None, more, utf8: utf8.clone() };
                self.take_letter(world, from, &letter, own)
            }
            Opcode::Attend { .. } | Opcode::WantSecrets => {
                self.seals.give_keys_again(from);
                None
            }
            Opcode::Seal { .. } | Opcode::SealForGroup { .. } => {
                let Opened { secret, is_untold } =
                    self.seals.open(world, self.station?, (from, opcode))?;
                let overheard = self.take_secret(world, from, &secret, keeper);
                if is_untold {
                    self.mines.tell_later(&secret);
                }
                overheard
            }
            Opcode::Sit { seat, .. } if own.contains(*seat) => {
                for monitor in world.onlookers().filter(|it| it.role == Role::Monitor) {
                    let text = monitor.role.introduce(&monitor.name);
                    self.journal.write(*seat, world.clock(), NewsKind::Personal, &text);
                }
                None
            }
            Opcode::Vacate { seat } => {
                self.journal.forget(*seat);
                self.post.forget(*seat);
                None
            }
            _ => None,
        }
    }

    pub(crate) fn read(&mut self, world: &World, headline: Headline, own: SeatSet) {
        let (readers, kind) = match headline.only_for {
            Some(concerned) => (concerned.shared_with(own), NewsKind::Personal),
            None if headline.is_warning => (own, NewsKind::Warning),
            None => (own, NewsKind::Newswire),
        };
        if headline.only_for.is_none() {
            self.journal.publish(world.clock(), kind.clone(), &headline.text);
        }
        for seat in readers.iter() {
            self.journal.write(seat, world.clock(), kind.clone(), &headline.text);
        }
    }

    fn take_secret(
        &mut self,
        world: &World,
        from: StationId,
        secret: &Secret,
        Keeper { own, is_monitor }: Keeper,
    ) -> Option<Overheard> {
        let may_keep = |known_by: SeatSet| is_monitor || !known_by.shared_with(own).is_empty();
        match *secret {
            Secret::Mine { known_by, square } if may_keep(known_by) => {
                let (is_new, by) =
                    (self.mines.learn(square, known_by, own), known_by.shared_with(own));
                (is_new && !by.is_empty()).then_some(Overheard::Mine { square, by })
            }
            Secret::Mines { known_by, ref squares } if may_keep(known_by) => {
                squares.iter().for_each(|&square| _ = self.mines.learn(square, known_by, own));
                None
            }
            Secret::Estate { occupant, ref squares } if is_monitor && world.is_monitor(from) => {
                self.mines.inherit(world, occupant, squares);
                None
            }
            Secret::Words { seat, circle, to, more, ref utf8 } => {
                let letter = Letter { seat, to: Some((circle, to)), more, utf8: utf8.clone() };
                self.take_letter(world, from, &letter, own)
            }
            _ => None,
        }
    }

    fn take_letter(
        &mut self,
        world: &World,
        from: StationId,
        letter: &Letter,
        own: SeatSet,
    ) -> Option<Overheard> {
        let Letter { seat, to, .. } = *letter;
        // The world cannot check this of what is sealed.
        let sender = world.seat(seat).filter(|sender| sender.station() == Some(from))?;
        let text = self.post.receive(letter)?;
        // A replay, which is on no ring, hears an hour's talk in a moment when it seeks.
        if self.station.is_some() && !self.post.is_in_good_time(seat) {
            return None;
        }
        let (from, audience) = (&sender.name, letter.audience());
        let message = |allegiance| NewsKind::Message { from: from.shared(), allegiance, audience };
        if to.is_none() {
            self.journal.publish(world.clock(), message(Allegiance::Neutral), text.as_str());
        }
        let readers = to.map_or(own, |(_, seats)| seats.shared_with(own));
        for reader in readers.iter() {
            let kind = message(world.allegiance(reader, Some(seat)));
            self.journal.write(reader, world.clock(), kind, text.as_str());
        }
        Some(Overheard::Message { by: readers.without(seat) })
    }

    pub(crate) fn tell(&mut self, seat: SeatId, now: crate::units::GameTime, text: impl ToString) {
        self.journal.write(seat, now, NewsKind::Refusal, &text.to_string());
    }
}
