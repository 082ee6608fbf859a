//! Messages on their way out and in. A long one in a wide script does not fit in a slow ring's
//! turn, so they travel in parts.

use std::collections::VecDeque;

use crate::ids::{SeatId, SeatSet};
use crate::input::Audience;
use crate::rules::game::NEARBY;
use crate::text::Message;
use crate::wire::{Circle, Secret};
use crate::world::World;

const PART_BYTES: usize = 120;
const MOST_MESSAGE_BYTES: usize = Message::MAX_CHARS * 4;
/// Parts waiting to be sent. Beyond this, a seat is talking faster than the ring can carry.
const MOST_WAITING: usize = 16;

pub(crate) struct Letter {
    /// With none, it is for everyone.
    pub(crate) to: Option<SeatSet>,
    pub(crate) secret: Secret,
}

#[derive(Default)]
pub(crate) struct Post {
    pub(crate) outgoing: VecDeque<Letter>,
    unfinished: [Vec<u8>; SeatId::COUNT],
}

impl Post {
    /// Says whether there was room for it.
    pub(crate) fn send(
        &mut self,
        world: &World,
        seat: SeatId,
        to: Audience,
        text: &Message,
    ) -> bool {
        if self.outgoing.len() >= MOST_WAITING {
            return false;
        }
        let (circle, to) = match to {
            Audience::Everyone => (Circle::Everyone, None),
            Audience::Allies => (Circle::Allies, Some(world.allies_of(seat))),
            Audience::Nearby => (Circle::Nearby, Some(nearby(world, seat))),
            Audience::Chosen(seats) => (Circle::Chosen, Some(seats)),
        };
        let mut parts = text.as_str().as_bytes().chunks(PART_BYTES).peekable();
        while let Some(part) = parts.next() {
            let (more, utf8) = (parts.peek().is_some(), part.to_vec());
            let secret = Secret::Words { seat, circle, more, utf8 };
            self.outgoing.push_back(Letter { to: to.map(|to| to.with(seat)), secret });
        }
        true
    }

    /// With its last part, gives the message.
    pub(super) fn receive(&mut self, from: SeatId, part: &[u8], more: bool) -> Option<Message> {
        let so_far = &mut self.unfinished[from.index()];
        so_far.extend(part);
        so_far.truncate(MOST_MESSAGE_BYTES);
        (!more).then(|| Message::new(&String::from_utf8_lossy(&std::mem::take(so_far))))
    }

    pub(super) fn forget(&mut self, seat: SeatId) {
        self.unfinished[seat.index()].clear();
    }
}

fn nearby(world: &World, seat: SeatId) -> SeatSet {
    let Some(here) = world.seat(seat).map(|seat| seat.square.centre()) else {
        return SeatSet::default();
    };
    world.tanks_where(|square| square.centre().distance(here) <= NEARBY)
}

impl Circle {
    pub(super) fn audience(self, to: Option<SeatSet>) -> Audience {
        match (self, to) {
            (Self::Everyone, _) | (_, None) => Audience::Everyone,
            (Self::Allies, _) => Audience::Allies,
            (Self::Nearby, _) => Audience::Nearby,
            (Self::Chosen, Some(seats)) => Audience::Chosen(seats),
        }
    }
}
