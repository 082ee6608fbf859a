//! The real game with a person, a bot or no tank, as a program on the ring that reports to the history.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use bolo_bots::Bot;
use bolo_core::event::{BootStage, GameEvent, RemoteFault};
use bolo_core::peer::Peer;
use bolo_core::pilot::Pilot;
use bolo_core::session::LocalPlayerId;
use ringnet::{Application, Event, Reason, StreamAction, StreamEvent, Turn};

use crate::history::{Cursor, PacketHistory, PacketIndex, Violation};
use crate::mode;
use crate::stage::JoinStage;
use crate::stats::Counter;
use crate::survival::SurvivalChecker;

/// How often a person looks at the screen.
const REACTION: Duration = Duration::from_millis(100);

/// A person's seat, with a bot at the keys.
pub struct Person {
    pub player: LocalPlayerId,
    pub bot: Bot,
    pub next_look: Duration,
}

pub struct CheckedPeer {
    pub person: Option<Person>,
    survival: SurvivalChecker,
    pub peer: Peer,
    /// On the simulation's clock. The station's own starts there.
    started: Duration,
    pub history: Rc<RefCell<PacketHistory>>,
    /// `None` until it has joined, and while it is a remote.
    pub cursor: Option<Cursor>,
    machine: usize,
    stage: JoinStage,
    is_stopped: bool,
}

impl CheckedPeer {
    pub fn new(
        peer: Peer,
        started: Duration,
        history: Rc<RefCell<PacketHistory>>,
        machine: usize,
    ) -> Self {
        Self {
            person: None,
            survival: SurvivalChecker::default(),
            peer,
            started,
            history,
            cursor: None,
            machine,
            stage: JoinStage::Dialling,
            is_stopped: false,
        }
    }

    pub fn stage(&self) -> JoinStage {
        if self.is_stopped { JoinStage::Recovering } else { self.stage }
    }

    pub fn place(&self) -> Option<PacketIndex> {
        self.cursor.as_ref()?.place()
    }

    fn steer(&mut self, now: Duration) {
        if let Some(person) = self.person.as_mut().filter(|person| person.next_look <= now) {
            person.next_look = now + REACTION;
            let scene = self.peer.session().scene(person.player);
            self.peer.session_mut().set_input(person.player, person.bot.steer(&scene));
            if let Some(command) = person.bot.command(&scene) {
                self.peer.session_mut().command(person.player, command);
            }
        }
    }

    fn check_events(&mut self, now: Duration, history: &mut PacketHistory) {
        for event in self.peer.take_events() {
            match event {
                GameEvent::Checkpoint { seq, digest } => {
                    match &self.cursor {
                        Some(cursor) => history.checkpoint(cursor, seq, digest),
                        None => history.remotes_checkpoint(seq, digest),
                    }
                    continue;
                }
                GameEvent::Boot(BootStage::Pillboxes) => self.stage = JoinStage::AwaitingBases,
                GameEvent::Boot(BootStage::Bases) => self.stage = JoinStage::AwaitingHeader,
                GameEvent::Boot(_) => self.stage = JoinStage::FetchingRows,
                GameEvent::Ready { .. } => self.stage = JoinStage::Playing,
                GameEvent::Desync { .. } => history.require(false, Violation::Desync),
                GameEvent::Accusing { breach, .. } => {
                    history.require(false, Violation::Accused(format!("{breach:?}")));
                }
                GameEvent::Disowned { .. } => history.require(false, Violation::Disowned),
                GameEvent::RemoteDropped { why, .. } if why != RemoteFault::Behind => {
                    history.require(false, Violation::Accused(format!("{why:?}")));
                }
                GameEvent::RingFailed(_) | GameEvent::RingRecovered { .. } => continue,
                _ => {}
            }
            history.trace(self.started + now, self.machine, event);
        }
    }
}

impl Application for CheckedPeer {
    fn event(&mut self, now: Duration, event: Event<'_>) {
        let history = Rc::clone(&self.history);
        let history = &mut *history.borrow_mut();
        if !matches!(event, Event::Packet { .. }) {
            history.trace(self.started + now, self.machine, event);
        }
        match (event, &mut self.cursor) {
            (Event::Joined { me, founder, .. }, cursor) => {
                let founds_again = founder && self.stage != JoinStage::Dialling;
                history.stats.count(Counter::RingsFoundedAgain, founds_again.into());
                self.is_stopped &= !founds_again;
                self.survival.on_joined(founder && !founds_again);
                let is_again = cursor.replace(Cursor::new(me)).is_some();
                history.stats.count(if is_again { Counter::Rejoins } else { Counter::Joins }, 1);
                self.stage = JoinStage::AwaitingPillboxes;
                self.peer.event(now, event);
            }
            (Event::Suspected { offence, .. } | Event::Dropped { offence, .. }, _) => {
                history.require(false, Violation::Accused(format!("{offence:?}")));
            }
            (Event::Failure { reason: reason @ (Reason::Altered | Reason::Flood) }, _) => {
                history.require(false, Violation::Accused(format!("{reason:?}")));
            }
            (Event::Outage(_), _) => self.peer.event(now, event),
            (_, None) => history.require(false, Violation::Order),
            (Event::Roster { members }, Some(cursor)) => {
                cursor.roster(members);
                self.survival.on_roster();
                self.peer.event(now, event);
            }
            (Event::Packet { from, payload }, Some(cursor)) => {
                let payload = history.deliver(cursor, from, payload);
                self.peer.event(now, Event::Packet { from, payload: &payload });
                if let Some(fault) = self.peer.session().world().and_then(mode::fault) {
                    history.require(false, Violation::Mode(fault));
                }
                let senders = history.senders_play(cursor);
                if !payload.is_empty()
                    && let Some(switch) = self.survival.on_packet(self.peer.session(), senders)
                {
                    history.stats.count(Counter::MergesChecked, 1);
                    if let Some(lead) = switch.wrongly_lost() {
                        history.trace(self.started + now, self.machine, &switch);
                        history.require(false, Violation::WrongWorld(lead));
                    }
                }
            }
            (Event::Failure { .. } | Event::Recovered, _) => {
                let stops = event != Event::Recovered;
                history.require(self.is_stopped != stops, Violation::Unpaired);
                history.stats.count(Counter::Recoveries, (!stops).into());
                self.is_stopped = stops;
                self.peer.event(now, event);
            }
            _ => {}
        }
        self.check_events(now, history);
    }

    fn turn(&mut self, now: Duration, turn: &mut Turn) {
        let history = Rc::clone(&self.history);
        let history = &mut *history.borrow_mut();
        history.require(!self.is_stopped, Violation::Unpaired);
        self.steer(now);
        let Some(cursor) = &mut self.cursor else {
            return history.require(false, Violation::SecondToken);
        };
        self.peer.set_token_timeout(turn.timeout());
        let outgoing = self.peer.next_packet(now, turn.room(), turn.spare_per_lap());
        self.survival.follow_revival(self.peer.session());
        cursor.play = self.survival.play();
        turn.send(&history.send(cursor, outgoing.payload, turn.room()));
        if outgoing.keep_token {
            turn.keep_token();
            self.stage = JoinStage::SendingBootData;
        } else if self.stage == JoinStage::SendingBootData {
            self.stage = JoinStage::Playing;
        }
        self.check_events(now, history);
    }

    fn is_gateway(&self) -> bool {
        self.peer.is_gateway()
    }

    fn stream(&mut self, now: Duration, event: StreamEvent<'_>) {
        let history = Rc::clone(&self.history);
        let history = &mut *history.borrow_mut();
        match event {
            StreamEvent::GatewayOpened(_) => {
                (self.cursor, self.is_stopped, self.stage) =
                    (None, false, JoinStage::AwaitingHeader);
                self.survival.on_remote();
                history.stats.count(Counter::GatewaysReached, 1);
            }
            StreamEvent::Tick => self.steer(now),
            _ => {}
        }
        if !matches!(event, StreamEvent::Bytes(..) | StreamEvent::RoundTrip(_) | StreamEvent::Tick)
        {
            history.trace(self.started + now, self.machine, event);
        }
        self.peer.stream(now, event);
        self.check_events(now, history);
    }

    fn poll_stream(&mut self) -> Option<StreamAction> {
        self.peer.poll_stream()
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

/// A [`CheckedPeer`], perhaps behind something that misleads it.
pub trait SimulatedApp: Application {
    fn new(player: CheckedPeer) -> Self;
    fn player(&self) -> &CheckedPeer;
}

impl SimulatedApp for CheckedPeer {
    fn new(player: CheckedPeer) -> Self {
        player
    }

    fn player(&self) -> &CheckedPeer {
        self
    }
}
