//! What this station knows and others need not. None of it is in the digest.

mod chronicle;
mod journal;
mod minefield;
mod post;

pub(crate) use chronicle::Chronicle;
pub(crate) use journal::Journal;
use minefield::Keeper;
pub(crate) use minefield::{Duty, Minefield, Register, Service};
pub(crate) use post::{Letter, Post};

use crate::ids::{SeatId, SeatSet, StationId};
use crate::scene::{Allegiance, NewsKind};
use crate::wire::{self, Opcode, Secret};
use crate::world::{Headline, Role, World};

#[derive(Default)]
pub(crate) struct Private {
    /// Where this is, once on the ring.
    pub(crate) station: Option<StationId>,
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
        let monitor = self.station.filter(|&me| world.is_monitor(me));
        self.mines.hear(world, (from, opcode), Keeper { own, is_monitor: monitor.is_some() });
        match opcode {
            Opcode::Tell { to, monitors, bytes } => {
                let is_monitor = monitor.is_some_and(|me| monitors.contains(&me));
                self.open(world, from, *to, bytes, Keeper { own, is_monitor })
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
            None => (own, NewsKind::Newswire),
        };
        if headline.only_for.is_none() {
            self.journal.publish(world.clock(), kind.clone(), &headline.text);
        }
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
        Keeper { own, is_monitor }: Keeper,
    ) -> Option<Overheard> {
        let readers = to.map_or(own, |to| to.shared_with(own));
        if to.is_some() && readers.is_empty() && !is_monitor {
            return None;
        }
        match wire::unpack(bytes).ok()? {
            Secret::Mine { square } => {
                let is_new = self.mines.learn(square, to?, own);
                (is_new && !readers.is_empty()).then_some(Overheard::Mine { square, by: readers })
            }
            Secret::Mines { squares } => {
                let known_by = to?;
                squares.into_iter().for_each(|square| _ = self.mines.learn(square, known_by, own));
                None
            }
            Secret::Estate { occupant, squares } => {
                if is_monitor && world.is_monitor(from) {
                    self.mines.inherit(world, occupant, &squares);
                }
                None
            }
            Secret::Words { seat, circle, more, utf8 } => {
                let sender = world.seat(seat).filter(|sender| sender.station() == Some(from))?;
                let text = self.post.receive(seat, &utf8, more)?;
                let message = |allegiance| NewsKind::Message {
                    from: sender.name.shared(),
                    allegiance,
                    audience: circle.audience(to),
                };
                if to.is_none() {
                    self.journal.publish(
                        world.clock(),
                        message(Allegiance::Neutral),
                        text.as_str(),
                    );
                }
                for reader in readers.iter() {
                    let kind = message(world.allegiance(reader, Some(seat)));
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
