//! The real game with one bot, as a program on the ring that reports to the ledger.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use bolo_core::ids::StationId;
use bolo_core::session::{BootStage, Notice, Session};
use ringnet::{Application, Event, Turn};

use crate::ledger::{Cursor, Ledger, Tag, Violation};
use crate::tally::Figure;

/// What a station is in the middle of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Dialling,
    AwaitingPillboxes,
    AwaitingBases,
    AwaitingHeader,
    FetchingRows,
    SendingBootData,
    Recovering,
    Playing,
}

pub struct Player {
    pub session: Session,
    pub ledger: Rc<RefCell<Ledger>>,
    /// `None` until it has joined.
    pub cursor: Option<Cursor>,
    /// The game has given up, as it does when nobody has the world to send.
    pub wants_to_leave: bool,
    machine: usize,
    /// On the simulation's clock. The station's own starts there.
    started: Duration,
    advanced_to: Duration,
    stage: Stage,
    is_stopped: bool,
}

impl Player {
    pub fn new(
        session: Session,
        ledger: Rc<RefCell<Ledger>>,
        machine: usize,
        started: Duration,
    ) -> Self {
        Self {
            session,
            ledger,
            cursor: None,
            wants_to_leave: false,
            machine,
            started,
            advanced_to: Duration::ZERO,
            stage: Stage::Dialling,
            is_stopped: false,
        }
    }

    pub fn stage(&self) -> Stage {
        if self.is_stopped { Stage::Recovering } else { self.stage }
    }

    pub fn place(&self) -> Option<Tag> {
        self.cursor.as_ref()?.place()
    }

    fn advance_to(&mut self, now: Duration) {
        self.session.advance(now - std::mem::replace(&mut self.advanced_to, now));
    }

    fn heed_notices(&mut self, now: Duration, ledger: &mut Ledger) {
        for notice in self.session.take_notices() {
            match notice {
                Notice::Checkpoint { seq, digest } => {
                    self.cursor.iter().for_each(|cursor| ledger.checkpoint(cursor, seq, digest));
                    continue;
                }
                Notice::Boot(BootStage::Pillboxes) => self.stage = Stage::AwaitingBases,
                Notice::Boot(BootStage::Bases) => self.stage = Stage::AwaitingHeader,
                Notice::Boot(_) => self.stage = Stage::FetchingRows,
                Notice::Ready { .. } => self.stage = Stage::Playing,
                Notice::Desync { .. } => ledger.require(false, Violation::Desync),
                Notice::Stranded => self.wants_to_leave = true,
                _ => {}
            }
            ledger.trace(self.started + now, self.machine, notice);
        }
    }
}

fn id(id: ringnet::StationId) -> StationId {
    StationId::new(id.index()).expect("both allow 64 stations")
}

fn ids(members: &[ringnet::StationId]) -> Vec<StationId> {
    members.iter().copied().map(id).collect()
}

impl Application for Player {
    fn event(&mut self, now: Duration, event: Event<'_>) {
        let ledger = Rc::clone(&self.ledger);
        let ledger = &mut *ledger.borrow_mut();
        if !matches!(event, Event::Packet { .. }) {
            ledger.trace(self.started + now, self.machine, event);
        }
        match (event, &mut self.cursor) {
            (Event::Joined { me, members, founder }, cursor) => {
                let is_again = cursor.replace(Cursor::new(me)).is_some();
                ledger.tally.count(if is_again { Figure::Rejoins } else { Figure::Joins }, 1);
                self.stage = Stage::AwaitingPillboxes;
                self.session.joined(id(me), &ids(members), founder);
            }
            (_, None) => ledger.require(false, Violation::Order),
            (Event::Roster { members }, Some(cursor)) => {
                cursor.roster(members);
                self.session.roster(&ids(members));
            }
            (Event::Packet { from, payload }, Some(cursor)) => {
                let payload = ledger.deliver(cursor, from, payload);
                if !payload.is_empty() {
                    self.advance_to(now);
                }
                self.session.deliver(id(from), &payload);
            }
            (Event::Failure { .. } | Event::Recovered, _) => {
                let stops = event != Event::Recovered;
                ledger.require(self.is_stopped != stops, Violation::Unpaired);
                ledger.tally.count(Figure::Recoveries, (!stops).into());
                self.is_stopped = stops;
            }
            _ => {}
        }
        self.heed_notices(now, ledger);
    }

    fn turn(&mut self, now: Duration, turn: &mut Turn) {
        self.advance_to(now);
        let ledger = Rc::clone(&self.ledger);
        let ledger = &mut *ledger.borrow_mut();
        ledger.require(!self.is_stopped, Violation::Unpaired);
        let Some(cursor) = &mut self.cursor else {
            return ledger.require(false, Violation::SecondToken);
        };
        let speech = self.session.speak(turn.room());
        turn.send(&ledger.send(cursor, speech.payload, turn.room()));
        if speech.keep_token {
            turn.keep_token();
            self.stage = Stage::SendingBootData;
        } else if self.stage == Stage::SendingBootData {
            self.stage = Stage::Playing;
        }
        self.heed_notices(now, ledger);
    }

    fn is_ready(&self) -> bool {
        self.session.world().is_some()
    }
}

/// A [`Player`], perhaps behind something that misleads it.
pub trait Contestant: Application {
    fn new(player: Player) -> Self;
    fn player(&self) -> &Player;
}

impl Contestant for Player {
    fn new(player: Player) -> Self {
        player
    }

    fn player(&self) -> &Player {
        self
    }
}
