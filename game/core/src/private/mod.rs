//! What this station knows and others need not. None of it is in the digest.

mod chronicle;
mod journal;
mod minefield;
mod post;

pub(crate) use chronicle::Chronicle;
pub(crate) use journal::Journal;
pub(crate) use minefield::{Duty, Minefield, Service};
pub(crate) use post::{Letter, Post};

use crate::ids::{SeatId, SeatSet, StationId};
use crate::scene::NewsKind;
use crate::wire::{self, Opcode, Secret};
use crate::world::{Headline, World};

#[derive(Default)]
pub(crate) struct Private {
    pub(crate) mines: Minefield,
    pub(crate) journal: Journal,
    pub(crate) post: Post,
    pub(crate) chronicle: Chronicle,
}

/// Something private that is also to be heard in the ordinary sense.
pub(crate) enum Overheard {
    Mine { square: crate::units::Square, by: SeatSet },
    Message { by: SeatSet },
}

impl Private {
    /// `world` is as it stands just after `opcode`, and `own` are this station's seats.
    pub(crate) fn hear(
        &mut self,
        world: &World,
        (from, opcode): (StationId, &Opcode),
        own: SeatSet,
    ) -> Option<Overheard> {
        self.mines.hear(world, opcode, own);
        match opcode {
            Opcode::Tell { to, bytes } => self.open(world, from, *to, bytes, own),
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
            None => (own, NewsKind::Newswire),
        };
        for seat in readers.iter() {
            self.journal.write(seat, world.clock(), kind.clone(), &headline.text);
        }
    }

    /// What is addressed to others is not even unpacked.
    fn open(
        &mut self,
        world: &World,
        from: StationId,
        to: Option<SeatSet>,
        bytes: &[u8],
        own: SeatSet,
    ) -> Option<Overheard> {
        let readers = to.map_or(own, |to| to.shared_with(own));
        if readers.is_empty() {
            return None;
        }
        match wire::unpack(bytes).ok()? {
            Secret::Mine { square } => {
                let is_new = self.mines.learn(square, to?, own);
                is_new.then_some(Overheard::Mine { square, by: readers })
            }
            Secret::Words { seat, circle, more, utf8 } => {
                let sender = world.seat(seat).filter(|sender| sender.station() == Some(from))?;
                let text = self.post.receive(seat, &utf8, more)?;
                for reader in readers.iter() {
                    let kind = NewsKind::Message {
                        from: sender.name.shared(),
                        allegiance: world.allegiance(reader, Some(seat)),
                        audience: circle.audience(to),
                    };
                    self.journal.write(reader, world.clock(), kind, text.as_str());
                }
                Some(Overheard::Message { by: readers.without(seat) })
            }
        }
    }

    pub(crate) fn tell(&mut self, seat: SeatId, now: crate::units::GameTime, text: impl ToString) {
        self.journal.write(seat, now, NewsKind::Refusal, &text.to_string());
    }
}
