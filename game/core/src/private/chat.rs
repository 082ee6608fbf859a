//! Messages and pings on their way out and in, and how fast they may come. A long message in a wide
//! script does not fit in a slow ring's turn, so they travel in parts.

use std::collections::VecDeque;
use std::time::Duration;

use crate::ids::{SeatId, SeatSet};
use crate::input::{Audience, PingKind};
use crate::news::CommandError;
use crate::rules::chat;
use crate::rules::game::NEARBY;
use crate::text::Message;
use crate::units::Square;
use crate::wire::{PrivateAudience, Secret};
use crate::world::World;

const PART_BYTES: usize = 120;
const MOST_MESSAGE_BYTES: usize = Message::MAX_CHARS * 4;
/// Parts waiting to be sent. Beyond this, a seat is talking faster than the ring can carry.
const MOST_WAITING: usize = 16;
/// More than a sender allows itself, since what waited for a stalled ring comes all at once.
const MOST_HEARD_AT_ONCE: u32 = chat::AT_ONCE + MOST_WAITING as u32 + 4;

/// The same ping again within this time is dropped, since its marker still shows.
const PING_REPEAT: Duration = Duration::from_secs(3);

/// A message, or a part of one if there is `more`.
pub(crate) struct ChatFragment {
    pub(crate) seat: SeatId,
    /// With none, it is for everyone.
    pub(crate) to: Option<(PrivateAudience, SeatSet)>,
    pub(crate) more: bool,
    pub(crate) utf8: Vec<u8>,
}

#[derive(Clone, Copy)]
pub(crate) struct UnsentPing {
    seat: SeatId,
    to: SeatSet,
    kind: PingKind,
    square: Square,
}

impl From<UnsentPing> for Secret {
    fn from(UnsentPing { seat, to, kind, square }: UnsentPing) -> Self {
        Self::Ping { seat, to, kind, square }
    }
}

/// Messages that wait to be sent, those that have come in part, and each seat's rate.
#[derive(Default)]
pub(crate) struct Chat {
    pub(crate) outgoing: VecDeque<ChatFragment>,
    pub(crate) pings: VecDeque<UnsentPing>,
    last_ping: [Option<((PingKind, Square), Duration)>; SeatId::COUNT],
    unfinished: [PartialMessage; SeatId::COUNT],
    /// On this station's own clock: the game's stops when it is over, and talk does not.
    now: Duration,
    said: [RateLimit; SeatId::COUNT],
    heard: [RateLimit; SeatId::COUNT],
}

#[derive(Default)]
struct PartialMessage {
    is_private: bool,
    utf8: Vec<u8>,
}

/// When a seat's messages so far would have ended, had they kept to the steady rate.
#[derive(Default)]
struct RateLimit(Duration);

impl RateLimit {
    /// Counts one more message, unless that puts the seat more than `at_once` ahead.
    fn admits(&mut self, now: Duration, at_once: u32) -> bool {
        let ends_at = self.0.max(now).saturating_add(chat::INTERVAL);
        let is_admitted = ends_at - now <= chat::INTERVAL * at_once;
        if is_admitted {
            self.0 = ends_at;
        }
        is_admitted
    }
}

impl Chat {
    pub(crate) fn advance(&mut self, elapsed: Duration) {
        self.now = self.now.saturating_add(elapsed);
    }

    pub(crate) fn send(
        &mut self,
        world: &World,
        seat: SeatId,
        to: Audience,
        text: &Message,
    ) -> Result<(), CommandError> {
        self.admit(world, seat, to)?;
        let to = match to {
            Audience::Everyone => None,
            Audience::Allies => Some((PrivateAudience::Allies, world.allies_of(seat))),
            Audience::Nearby => Some((PrivateAudience::Nearby, nearby(world, seat))),
            Audience::Chosen(seats) => Some((PrivateAudience::Chosen, seats)),
        };
        let to = to.map(|(circle, seats)| (circle, seats.with(seat)));
        let mut parts = text.as_str().as_bytes().chunks(PART_BYTES).peekable();
        while let Some(part) = parts.next() {
            let (more, utf8) = (parts.peek().is_some(), part.to_vec());
            self.outgoing.push_back(ChatFragment { seat, to, more, utf8 });
        }
        Ok(())
    }

    pub(crate) fn ping(
        &mut self,
        world: &World,
        seat: SeatId,
        kind: PingKind,
        square: Square,
    ) -> Result<(), CommandError> {
        let is_recent = |at| self.now.saturating_sub(at) < PING_REPEAT;
        if self.last_ping[seat.index()]
            .is_some_and(|(it, at)| it == (kind, square) && is_recent(at))
        {
            return Ok(());
        }
        self.admit(world, seat, Audience::Allies)?;
        self.last_ping[seat.index()] = Some(((kind, square), self.now));
        let to = world.allies_of(seat).with(seat);
        self.pings.push_back(UnsentPing { seat, to, kind, square });
        Ok(())
    }

    /// Counts a message or a ping towards its sender's rate, or says why it cannot be sent.
    fn admit(&mut self, world: &World, seat: SeatId, to: Audience) -> Result<(), CommandError> {
        if to == Audience::Allies && world.allies_of(seat).is_empty() {
            Err(CommandError::NoAllies)
        } else if self.outgoing.len() + self.pings.len() >= MOST_WAITING {
            Err(CommandError::ChatBacklog)
        } else if !self.said[seat.index()].admits(self.now, chat::AT_ONCE) {
            Err(CommandError::ChatTooOften)
        } else {
            Ok(())
        }
    }

    /// Seats mean nothing in the next world.
    pub(crate) fn drop_unsent(&mut self) {
        self.outgoing.clear();
        self.pings.clear();
    }

    /// With its last part, gives the message, cut to length.
    pub(super) fn receive(&mut self, letter: &ChatFragment) -> Option<Message> {
        let PartialMessage { is_private, utf8 } = &mut self.unfinished[letter.seat.index()];
        // The start of a private message whose end was lost must not open a public one.
        if std::mem::replace(is_private, letter.to.is_some()) != *is_private {
            utf8.clear();
        }
        utf8.extend(letter.utf8.iter().take(MOST_MESSAGE_BYTES - utf8.len()));
        (!letter.more).then(|| Message::new(&String::from_utf8_lossy(&std::mem::take(utf8))))
    }

    /// Counts a message or a ping from this seat, and says whether an honest station could have sent it.
    pub(super) fn try_count_heard(&mut self, seat: SeatId) -> bool {
        self.heard[seat.index()].admits(self.now, MOST_HEARD_AT_ONCE)
    }

    /// Whoever takes the seat next must not be sent what was meant for the last.
    pub(super) fn forget(&mut self, seat: SeatId) {
        self.unfinished[seat.index()].utf8.clear();
        self.outgoing.retain(|letter| letter.seat != seat);
        self.pings.retain(|ping| ping.seat != seat);
        self.pings.iter_mut().for_each(|ping| ping.to = ping.to.without(seat));
        for (_, readers) in self.outgoing.iter_mut().filter_map(|letter| letter.to.as_mut()) {
            *readers = readers.without(seat);
        }
    }
}

fn nearby(world: &World, seat: SeatId) -> SeatSet {
    let Some(here) = world.seat(seat).map(|seat| seat.square.centre()) else {
        return SeatSet::default();
    };
    world.tanks_where(|square| square.centre().distance(here) <= NEARBY)
}

impl ChatFragment {
    pub(super) fn audience(&self) -> Audience {
        match self.to {
            None => Audience::Everyone,
            Some((PrivateAudience::Allies, _)) => Audience::Allies,
            Some((PrivateAudience::Nearby, _)) => Audience::Nearby,
            Some((PrivateAudience::Chosen, seats)) => Audience::Chosen(seats),
        }
    }
}
