//! The session, where the ring's thread and the frame loop both reach it.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use bolo_core::bot::{self, Bot, Skill};
use bolo_core::ids::{SeatId, StationId};
use bolo_core::session::{CrewId, Notice, Session};
use bolo_core::text::Name;
use bolo_core::world::World;
use parking_lot::Mutex;
use ringnet::Outage;

use crate::watch::Watch;
use crate::{Error, Event, Expulsion, outage};

pub(crate) struct Table {
    pub(crate) session: Session,
    pub(crate) player: Option<CrewId>,
    /// Of the bots that this station has added, by name.
    pub(crate) skills: HashMap<String, Skill>,
    pub(crate) stations: usize,
    pub(crate) watch: Watch,
    /// The player has stopped the clock.
    pub(crate) is_held: bool,
    pub(crate) is_founder: bool,
    pub(crate) is_on_cables: bool,
    pub(crate) put_out: Option<Expulsion>,
    /// Held back until the station has been let in.
    unsaid_ready: Option<Event>,
    pub(crate) leaves_when_over: bool,
    /// It has started a game that nobody else has been in.
    is_unmet_host: bool,
    /// Why the station is leaving, if it was not asked to.
    pub(crate) failure: Option<Error>,
    pub(crate) started: Instant,
    advanced_to: Instant,
}

impl Table {
    pub(crate) fn new(session: Session, player: Option<CrewId>) -> Self {
        let advanced_to = Instant::now();
        Self {
            session,
            player,
            skills: HashMap::new(),
            stations: 0,
            watch: Watch::default(),
            is_held: false,
            is_founder: false,
            is_on_cables: false,
            put_out: None,
            unsaid_ready: None,
            leaves_when_over: false,
            is_unmet_host: false,
            failure: None,
            started: advanced_to,
            advanced_to,
        }
    }

    /// The frame loop and the token both call this, so neither ever waits for the other.
    pub(crate) fn advance_to_now(&mut self) {
        let now = Instant::now();
        let elapsed = now - std::mem::replace(&mut self.advanced_to, now);
        if !self.is_held {
            self.session.advance(elapsed);
        }
    }

    pub(crate) fn add_bot(&mut self, skill: Skill) {
        let mut names = (0..SeatId::COUNT).map(|index| Name::new(bot::name(index)));
        if let Some(name) = names.find(|name| !self.session.knows_name(name)) {
            self.skills.insert(name.to_string(), skill);
            self.session.enlist_bot(name, Box::new(Bot::new(skill, fastrand::u64(..))));
        }
    }

    fn hear(&mut self, now: Duration, event: ringnet::Event<'_>) -> Option<Event> {
        let ids = |members: &[_]| members.iter().copied().map(station_id).collect::<Vec<_>>();
        match event {
            ringnet::Event::Joined { me, members, founder } => {
                (self.stations, self.is_founder) = (members.len(), founder);
                self.watch.joined(station_id(me));
                self.session.joined(station_id(me), &ids(members), founder);
                if std::mem::replace(&mut self.is_unmet_host, founder) {
                    return Some(Event::GameFound {});
                }
            }
            ringnet::Event::Roster { members } => {
                (self.stations, self.is_unmet_host) = (members.len(), false);
                self.watch.roster(&ids(members));
                self.session.roster(&ids(members));
            }
            ringnet::Event::Packet { from, payload } => {
                if !payload.is_empty() {
                    self.advance_to_now();
                }
                self.watch.heard(now, station_id(from));
                self.session.deliver(station_id(from), payload);
            }
            ringnet::Event::Failure { reason } => {
                self.watch.failed(now, reason.to_string());
                return Some(Event::Failure { reason: reason.to_string() });
            }
            ringnet::Event::Recovered => {
                self.watch.recovered(now);
                return Some(Event::Recovered { stations: self.stations });
            }
            ringnet::Event::Suspected { offence, suspects } => {
                return Some(self.watch.suspected(now, self.session.world(), suspects, offence));
            }
            ringnet::Event::Dropped { station, offence } => {
                return Some(self.watch.dropped(now, self.session.world(), station, offence));
            }
            ringnet::Event::Outage(outage) => return self.pause(outage),
            _ => {}
        }
        None
    }

    fn pause(&mut self, outage: Outage) -> Option<Event> {
        self.advance_to_now();
        self.session.pause();
        let reason = outage::describe(outage, self.session.world(), self.is_unmet_host);
        self.watch.status.paused = Some(reason.clone());
        let stations_back = if let Outage::Break { hops, .. } = outage { Some(hops) } else { None };
        (outage != Outage::Checking).then_some(Event::Paused { reason, stations_back })
    }

    fn heed(&mut self, notice: Notice) -> Option<Event> {
        match notice {
            Notice::Boot(stage) => Some(Event::Boot { stage }),
            Notice::Ready { rows_fetched } => {
                self.unsaid_ready = Some(Event::Ready { rows: rows_fetched });
                self.ready_if_admitted()
            }
            Notice::Checkpoint { seq, digest } => {
                Some(Event::Checkpoint { seq, digest: digest.to_string() })
            }
            Notice::Desync { seq } => Some(Event::Desync { seq }),
            Notice::GameFull { free, wanted } => self.give_up(Error::GameFull { free, wanted }),
            Notice::BotsBarred => self.give_up(Error::BotsBarred),
            Notice::SpectatorsBarred => self.step_out(Expulsion::Unwanted, Error::SpectatorsBarred),
            Notice::MonitorsBarred => self.step_out(Expulsion::Unwanted, Error::MonitorsBarred),
            Notice::PutOut(reason) => self.step_out(reason, Error::PutOut(reason)),
            Notice::Expelled(name, reason) => {
                Some(Event::Expelled { name: name.to_string(), reason })
            }
            Notice::Locked(locked) => Some(Event::Lock { locked }),
            Notice::Host { name, is_here } => {
                Some(Event::Host { name: name.to_string(), here: is_here })
            }
            Notice::Accusing { name, breach } => {
                Some(Event::Accusation { name: name.to_string(), breach })
            }
            Notice::Warned { name, breach, is_here } => {
                Some(Event::Warning { name: name.to_string(), breach, here: is_here })
            }
            Notice::Stranded => self.give_up(Error::Stranded),
            Notice::GameOver => {
                if self.leaves_when_over {
                    self.session.quit();
                }
                self.session.world().map(Event::game_over)
            }
            _ => None,
        }
    }

    fn ready_if_admitted(&mut self) -> Option<Event> {
        let world = self.session.world().filter(|_| self.unsaid_ready.is_some())?;
        self.unsaid_ready.take_if(|_| self.session.is_admitted() || world.is_over())
    }

    fn step_out(&mut self, reason: Expulsion, error: Error) -> Option<Event> {
        self.put_out = Some(reason);
        self.give_up(error);
        Some(Event::PutOut { reason, relaying: self.is_on_cables })
    }

    /// If one that is put out of a ring of cables were to go, it would stop the game for the rest.
    fn is_relaying(&self) -> bool {
        let is_done = || self.leaves_when_over && self.session.world().is_some_and(World::is_over);
        self.is_on_cables && self.put_out.is_some() && !is_done()
    }

    fn give_up(&mut self, why: Error) -> Option<Event> {
        self.failure = Some(why);
        self.session.quit();
        None
    }
}

pub(crate) fn station_id(id: ringnet::StationId) -> StationId {
    StationId::new(id.index()).unwrap_or_default()
}

/// The table as the ring sees it.
pub(crate) struct Seating {
    pub(crate) table: Arc<Mutex<Table>>,
    pub(crate) events: Sender<Event>,
    /// Woken when the session has given up its seats.
    pub(crate) has_quit: Arc<tokio::sync::Notify>,
}

impl Seating {
    fn report(&self, table: &mut Table, event: Option<Event>) {
        let notices = table.session.take_notices();
        let events = event.into_iter().chain(table.ready_if_admitted());
        let events = events.chain(notices.into_iter().filter_map(|n| table.heed(n)));
        // Nobody has to be listening.
        events.for_each(|event| drop(self.events.send(event)));
        if table.session.has_quit() && !table.is_relaying() {
            self.has_quit.notify_one();
        }
    }
}

impl ringnet::Application for Seating {
    fn event(&mut self, now: Duration, event: ringnet::Event<'_>) {
        let mut table = self.table.lock();
        let event = table.hear(now, event);
        self.report(&mut table, event);
    }

    fn turn(&mut self, _: Duration, turn: &mut ringnet::Turn) {
        let mut table = self.table.lock();
        table.advance_to_now();
        table.watch.status.paused = None;
        table.session.limit_bulk(turn.spare_per_lap());
        let speech = table.session.speak(turn.room());
        turn.send(&speech.payload);
        if speech.keep_token {
            turn.keep_token();
        }
        self.report(&mut table, None);
    }

    fn unwelcome(&self, station: ringnet::StationId) -> bool {
        let table = self.table.lock();
        // The cables pass through it whatever is decided, and the world ignores it.
        !table.is_on_cables && table.session.is_unwelcome(station_id(station))
    }

    fn is_ready(&self) -> bool {
        self.table.lock().session.world().is_some()
    }
}
