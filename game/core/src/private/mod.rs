//! What this station knows and others need not. None of it is in the digest.

mod chat;
mod minefield;
mod news;
mod score_history;
mod seals;

pub(crate) use chat::{Chat, ChatFragment};
use minefield::MineAccess;
pub(crate) use minefield::{MineReport, MineReportKind, Minefield, SavedMines};
pub(crate) use news::NewsLog;
pub(crate) use score_history::ScoreHistory;
use seals::Opened;
pub(crate) use seals::Seals;

use crate::allegiance::Allegiance;
use crate::ids::{BaseId, SeatId, SeatSet, StationId};
use crate::news::{CommandError, Headline, NewsKind, Ping};
use crate::role::Role;
use crate::rules::game::PING_NAMES_BASE;
use crate::units::{Area, GameTime, Square};
use crate::wire::{Change, Opcode, Secret};
use crate::world::{Announcement, World};

/// This station's hidden mines, keys, chat, news and score history.
pub(crate) struct PrivateState {
    /// This station's number, once it is on the ring.
    pub(crate) station: Option<StationId>,
    pub(crate) mines: Minefield,
    pub(crate) news: NewsLog,
    pub(crate) chat: Chat,
    pub(crate) seals: Seals,
    pub(crate) score_history: ScoreHistory,
}

/// A sound that a secret makes, for the seats that were told it.
pub(crate) enum SecretSound {
    Mine { square: Square, by: SeatSet },
    Message { by: SeatSet },
}

impl PrivateState {
    pub(crate) fn new(seals: Seals) -> Self {
        Self {
            station: None,
            mines: Minefield::default(),
            news: NewsLog::default(),
            chat: Chat::default(),
            seals,
            score_history: ScoreHistory::default(),
        }
    }

    /// `world` is as it stands just after `opcode`, and `own` are this station's seats.
    pub(crate) fn on_opcode(
        &mut self,
        world: &World,
        (from, opcode): (StationId, &Opcode),
        own: SeatSet,
    ) -> Option<SecretSound> {
        let is_monitor = self.station.is_some_and(|me| world.is_monitor(me));
        let keeper = MineAccess { own, is_monitor };
        self.mines.on_opcode(world, (from, opcode), keeper);
        match opcode {
            &Opcode::Chat { seat, more, ref utf8 } => {
                let letter = ChatFragment { seat, to: None, more, utf8: utf8.clone() };
                self.on_chat(world, from, &letter, own)
            }
            Opcode::Identify { .. } | Opcode::WantSecrets => {
                self.seals.give_keys_again(from);
                None
            }
            Opcode::Seal { .. } | Opcode::SealForGroup { .. } => {
                let Opened { secret, is_untold } =
                    self.seals.open(world, self.station?, (from, opcode))?;
                let overheard = self.on_secret(world, from, &secret, keeper);
                if is_untold {
                    self.mines.tell_later(&secret);
                }
                overheard
            }
            Opcode::TakeSeat { seat, .. } if own.contains(*seat) => {
                for monitor in world.onlookers().filter(|it| it.role == Role::Monitor) {
                    let headline = Headline::Joined(monitor.name.clone(), monitor.role);
                    self.news.write(*seat, world.clock(), NewsKind::Personal(headline));
                }
                None
            }
            Opcode::Vacate { seat } => {
                self.news.forget(*seat);
                self.chat.forget(*seat);
                None
            }
            _ => None,
        }
    }

    pub(crate) fn on_change(&mut self, world: &World, change: &Change, own: SeatSet) {
        match *change {
            Change::Fill { area, .. } => self.mines.clear(area),
            // The world may have refused it.
            Change::PlacePillbox { square, .. } if world.is_occupied(square) => {
                self.mines.clear(Area::around(square, 0))
            }
            Change::Say { to, ref text } => {
                self.announce(world, Announcement::of_mode(to, text), own)
            }
            _ => {}
        }
    }

    pub(crate) fn announce(&mut self, world: &World, announcement: Announcement, own: SeatSet) {
        let Announcement { only_for, kind, outcome } = announcement;
        if only_for.is_none() {
            self.news.publish(world.clock(), kind.clone(), outcome);
        }
        for seat in only_for.map_or(own, |readers| readers.shared_with(own)).iter() {
            self.news.write_outcome(seat, world.clock(), kind.clone(), outcome);
        }
    }

    fn on_secret(
        &mut self,
        world: &World,
        from: StationId,
        secret: &Secret,
        MineAccess { own, is_monitor }: MineAccess,
    ) -> Option<SecretSound> {
        let may_keep = |known_by: SeatSet| is_monitor || !known_by.shared_with(own).is_empty();
        match *secret {
            Secret::Mine { known_by, square } if may_keep(known_by) => {
                let (is_new, by) =
                    (self.mines.learn(square, known_by, own), known_by.shared_with(own));
                (is_new && !by.is_empty()).then_some(SecretSound::Mine { square, by })
            }
            Secret::Mines { known_by, ref squares } if may_keep(known_by) => {
                for &square in squares.iter() {
                    self.mines.learn(square, known_by, own);
                }
                None
            }
            Secret::AbsentMines { occupant, ref squares }
                if is_monitor && world.is_monitor(from) =>
            {
                self.mines.keep_for_absent(world, occupant, squares);
                None
            }
            Secret::Words { seat, circle, to, more, ref utf8 } => {
                let letter =
                    ChatFragment { seat, to: Some((circle, to)), more, utf8: utf8.clone() };
                self.on_chat(world, from, &letter, own)
            }
            Secret::Ping { seat, to, kind, square } => {
                // The world cannot check a sealed ping, and an enemy must not be able to send one.
                let sender = world.seat(seat).filter(|sender| sender.station() == Some(from))?;
                self.chat.try_count_heard(seat).then_some(())?;
                let (from, base) = (sender.name.clone(), base_near(world, square));
                let ping = Ping { seat, from, kind, square, base };
                let readers = to.shared_with(own).shared_with(world.allies_of(seat).with(seat));
                for reader in readers.iter() {
                    self.news.write(reader, world.clock(), NewsKind::Ping(ping.clone()));
                }
                Some(SecretSound::Message { by: readers })
            }
            _ => None,
        }
    }

    fn on_chat(
        &mut self,
        world: &World,
        from: StationId,
        letter: &ChatFragment,
        own: SeatSet,
    ) -> Option<SecretSound> {
        let ChatFragment { seat, to, .. } = *letter;
        // The world cannot check who sent a sealed message, so that is done here.
        let sender = world.seat(seat).filter(|sender| sender.station() == Some(from))?;
        let text = self.chat.receive(letter)?;
        // A replay has no rate limit, since a seek delivers an hour's chat at once.
        if self.station.is_some() && !self.chat.try_count_heard(seat) {
            return None;
        }
        let (from, audience) = (&sender.name, letter.audience());
        let message = |allegiance| NewsKind::Message {
            seat,
            from: from.clone(),
            allegiance,
            audience,
            text: text.clone(),
        };
        if to.is_none() {
            self.news.publish(world.clock(), message(Allegiance::Neutral), Default::default());
        }
        let readers = to.map_or(own, |(_, seats)| seats.shared_with(own));
        for reader in readers.iter() {
            let kind = message(world.allegiance(reader, Some(seat)));
            self.news.write(reader, world.clock(), kind);
        }
        Some(SecretSound::Message { by: readers.without(seat) })
    }

    /// Tells a seat why its command was not carried out.
    pub(crate) fn refuse(&mut self, seat: SeatId, now: GameTime, why: impl Into<CommandError>) {
        self.news.write(seat, now, NewsKind::Refusal(why.into()));
    }
}

fn base_near(world: &World, square: Square) -> Option<BaseId> {
    let distances = world.bases().map(|(id, base)| (base.square.axis_distance(square), id));
    distances.min().filter(|&(squares, _)| squares <= PING_NAMES_BASE).map(|(_, id)| id)
}
