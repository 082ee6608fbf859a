//! The peer, where the ring's thread and the frame loop both reach it, on the machine's clock.

use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use bolo_core::event::GameEvent;
use bolo_core::peer::Peer;
use bolo_core::session::{LocalPlayerId, Session};
use parking_lot::Mutex;
use ringnet::{Application, StreamAction, StreamEvent};
use tokio::sync::Notify;

use crate::{Error, Event};

pub(crate) struct Shared {
    pub(crate) peer: Peer,
    pub(crate) player: Option<LocalPlayerId>,
    /// Why the station is leaving, if it was not asked to.
    pub(crate) failure: Option<Error>,
    /// By its user, who is then waiting for it to end.
    pub(crate) is_asked_to_leave: bool,
    started: Instant,
}

impl Shared {
    pub(crate) fn new(peer: Peer, player: Option<LocalPlayerId>) -> Self {
        Self { peer, player, failure: None, is_asked_to_leave: false, started: Instant::now() }
    }

    pub(crate) fn now(&self) -> Duration {
        self.started.elapsed()
    }

    pub(crate) fn session(&self) -> &Session {
        self.peer.session()
    }

    pub(crate) fn session_mut(&mut self) -> &mut Session {
        self.peer.session_mut()
    }

    pub(crate) fn advance_to_now(&mut self) {
        self.peer.advance_to(self.now());
    }
}

/// The shared peer as the ring sees it. It takes the lock for each call, and passes on the events.
#[derive(Clone)]
pub(crate) struct LockedPeer {
    pub(crate) shared: Arc<Mutex<Shared>>,
    pub(crate) events: Sender<Event>,
    /// Woken when the station can leave the ring.
    pub(crate) should_leave: Arc<Notify>,
}

impl LockedPeer {
    fn drive(&self, input: impl FnOnce(&mut Peer, Duration)) {
        let shared = &mut *self.shared.lock();
        // The ring's own clock starts later than the frame loop's, and the peer needs just one.
        let now = shared.now();
        input(&mut shared.peer, now);
        for event in shared.peer.take_events() {
            log(&event);
            if let GameEvent::Leaving(reason) = event {
                shared.failure = Some(Error::CannotStay(reason));
            }
            // Nobody has to be listening.
            let _ = self.events.send(Event::Game(event));
        }
        if shared.peer.should_leave() {
            self.should_leave.notify_one();
        }
    }
}

impl Application for LockedPeer {
    fn event(&mut self, _: Duration, event: ringnet::Event<'_>) {
        self.drive(|peer, now| peer.event(now, event));
    }

    fn turn(&mut self, _: Duration, turn: &mut ringnet::Turn) {
        self.drive(|peer, now| peer.turn(now, turn));
    }

    fn is_gateway(&self) -> bool {
        self.shared.lock().peer.is_gateway()
    }

    fn stream(&mut self, _: Duration, event: StreamEvent<'_>) {
        self.drive(|peer, now| peer.stream(now, event));
    }

    fn poll_stream(&mut self) -> Option<StreamAction> {
        self.shared.lock().peer.poll_stream()
    }

    fn unwelcome(&self, station: ringnet::StationId) -> bool {
        self.shared.lock().peer.unwelcome(station)
    }

    fn is_ready(&self) -> bool {
        self.shared.lock().peer.is_ready()
    }

    fn rank(&self) -> Option<Vec<u8>> {
        self.shared.lock().peer.rank()
    }

    fn compare_rank(&self, theirs: &[u8]) -> ringnet::Precedence {
        self.shared.lock().peer.compare_rank(theirs)
    }
}

/// The peer of a station on cables, as its TCP side sees it. That carries only the remotes' streams.
pub(crate) struct SerialGateway(pub(crate) LockedPeer);

impl Application for SerialGateway {
    fn event(&mut self, _: Duration, _: ringnet::Event<'_>) {}

    fn turn(&mut self, _: Duration, _: &mut ringnet::Turn) {}

    fn is_gateway(&self) -> bool {
        self.0.is_gateway()
    }

    fn stream(&mut self, now: Duration, event: StreamEvent<'_>) {
        self.0.stream(now, event);
    }

    fn poll_stream(&mut self) -> Option<StreamAction> {
        self.0.poll_stream()
    }
}

/// Events hold no chat and no keys. `Debug` escapes the names in them.
fn log(event: &GameEvent) {
    match event {
        GameEvent::Checkpoint { .. } => tracing::trace!(?event),
        GameEvent::Boot(_) => tracing::debug!(?event),
        _ => tracing::info!(?event),
    }
}
