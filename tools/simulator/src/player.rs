//! The real game with a person, a bot or no tank, as a program on the ring that reports to the ledger.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use bolo_bots::Bot;
use bolo_core::event::{BootStage, GameEvent};
use bolo_core::peer::Peer;
use bolo_core::pilot::Pilot;
use bolo_core::session::LocalPlayerId;
use ringnet::{Application, Event, Reason, Turn};

use crate::ledger::{Cursor, Ledger, Tag, Violation};
use crate::survival::SurvivalChecker;
use crate::tally::Figure;

/// How often a person looks at the screen.
const REACTION: Duration = Duration::from_millis(100);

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

/// A person's seat, with a bot at the keys.
pub struct Person {
    pub crew: LocalPlayerId,
    pub hands: Bot,
    pub next_look: Duration,
}

pub struct Player {
    pub person: Option<Person>,
    survival: SurvivalChecker,
    pub peer: Peer,
    /// On the simulation's clock. The station's own starts there.
    started: Duration,
    pub ledger: Rc<RefCell<Ledger>>,
    /// `None` until it has joined.
    pub cursor: Option<Cursor>,
    machine: usize,
    stage: Stage,
    is_stopped: bool,
}

impl Player {
    pub fn new(peer: Peer, started: Duration, ledger: Rc<RefCell<Ledger>>, machine: usize) -> Self {
        Self {
            person: None,
            survival: SurvivalChecker::default(),
            peer,
            started,
            ledger,
            cursor: None,
            machine,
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

    fn check_events(&mut self, now: Duration, ledger: &mut Ledger) {
        for event in self.peer.take_events() {
            match event {
                GameEvent::Checkpoint { seq, digest } => {
                    self.cursor.iter().for_each(|cursor| ledger.checkpoint(cursor, seq, digest));
                    continue;
                }
                GameEvent::Boot(BootStage::Pillboxes) => self.stage = Stage::AwaitingBases,
                GameEvent::Boot(BootStage::Bases) => self.stage = Stage::AwaitingHeader,
                GameEvent::Boot(_) => self.stage = Stage::FetchingRows,
                GameEvent::Ready { .. } => self.stage = Stage::Playing,
                GameEvent::Desync { .. } => ledger.require(false, Violation::Desync),
                GameEvent::Accusing { breach, .. } => {
                    ledger.require(false, Violation::Accused(format!("{breach:?}")));
                }
                GameEvent::RingFailed(_) | GameEvent::RingRecovered { .. } => continue,
                _ => {}
            }
            ledger.trace(self.started + now, self.machine, event);
        }
    }
}

impl Application for Player {
    fn event(&mut self, now: Duration, event: Event<'_>) {
        let ledger = Rc::clone(&self.ledger);
        let ledger = &mut *ledger.borrow_mut();
        if !matches!(event, Event::Packet { .. }) {
            ledger.trace(self.started + now, self.machine, event);
        }
        match (event, &mut self.cursor) {
            (Event::Joined { me, founder, .. }, cursor) => {
                self.survival.on_joined(founder);
                let is_again = cursor.replace(Cursor::new(me)).is_some();
                ledger.tally.count(if is_again { Figure::Rejoins } else { Figure::Joins }, 1);
                self.stage = Stage::AwaitingPillboxes;
                self.peer.event(now, event);
            }
            (Event::Suspected { offence, .. } | Event::Dropped { offence, .. }, _) => {
                ledger.require(false, Violation::Accused(format!("{offence:?}")));
            }
            (Event::Failure { reason: reason @ (Reason::Altered | Reason::Flood) }, _) => {
                ledger.require(false, Violation::Accused(format!("{reason:?}")));
            }
            (Event::Outage(_), _) => self.peer.event(now, event),
            (_, None) => ledger.require(false, Violation::Order),
            (Event::Roster { members }, Some(cursor)) => {
                cursor.roster(members);
                self.peer.event(now, event);
            }
            (Event::Packet { from, payload }, Some(cursor)) => {
                let payload = ledger.deliver(cursor, from, payload);
                self.peer.event(now, Event::Packet { from, payload: &payload });
                let senders = ledger.senders_play(cursor);
                if !payload.is_empty()
                    && let Some(merge) = self.survival.on_packet(self.peer.session(), senders)
                {
                    ledger.tally.count(Figure::MergesChecked, 1);
                    if let Some(lead) = merge.wrongly_lost() {
                        ledger.trace(self.started + now, self.machine, merge);
                        ledger.require(false, Violation::WrongWorld(lead));
                    }
                }
            }
            (Event::Failure { .. } | Event::Recovered, _) => {
                let stops = event != Event::Recovered;
                ledger.require(self.is_stopped != stops, Violation::Unpaired);
                ledger.tally.count(Figure::Recoveries, (!stops).into());
                self.is_stopped = stops;
                self.peer.event(now, event);
            }
            _ => {}
        }
        self.check_events(now, ledger);
    }

    fn turn(&mut self, now: Duration, turn: &mut Turn) {
        let ledger = Rc::clone(&self.ledger);
        let ledger = &mut *ledger.borrow_mut();
        ledger.require(!self.is_stopped, Violation::Unpaired);
        let Some(cursor) = &mut self.cursor else {
            return ledger.require(false, Violation::SecondToken);
        };
        if let Some(person) = self.person.as_mut().filter(|person| person.next_look <= now) {
            person.next_look = now + REACTION;
            let scene = self.peer.session().scene(person.crew);
            self.peer.session_mut().set_input(person.crew, person.hands.steer(&scene));
            if let Some(command) = person.hands.command(&scene) {
                self.peer.session_mut().command(person.crew, command);
            }
        }
        let had_world = self.peer.is_ready();
        let speech = self.peer.next_packet(now, turn.room(), turn.spare_per_lap());
        if !had_world && self.peer.is_ready() {
            self.survival.on_revival();
        }
        cursor.play = self.survival.play();
        turn.send(&ledger.send(cursor, speech.payload, turn.room()));
        if speech.keep_token {
            turn.keep_token();
            self.stage = Stage::SendingBootData;
        } else if self.stage == Stage::SendingBootData {
            self.stage = Stage::Playing;
        }
        self.check_events(now, ledger);
    }

    fn unwelcome(&self, station: ringnet::StationId) -> bool {
        self.peer.unwelcome(station)
    }

    fn is_ready(&self) -> bool {
        self.peer.is_ready()
    }

    fn rank(&self) -> Option<Vec<u8>> {
        self.peer.rank()
    }

    fn compare_rank(&self, theirs: &[u8]) -> ringnet::Precedence {
        self.peer.compare_rank(theirs)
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
