//! The peer, where the ring's thread and the frame loop both reach it, on the machine's clock.

use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Duration;

use bolo_bots::new_pilot;
use bolo_core::event::{GameEvent, LeaveReason};
use bolo_core::ids::SeatId;
use bolo_core::peer::{Peer, PeerConfig};
use bolo_core::pilot::Pilot;
use bolo_core::role::Role;
use bolo_core::session::{LocalPlayerId, Session};
use bolo_core::text::Name;
use parking_lot::Mutex;
use ringnet::{Application, StreamAction, StreamEvent};
use web_time::Instant;

use crate::brain::BrainProgram;
use crate::{Error, Event, LaunchConfig};

pub(crate) struct Shared {
    pub(crate) peer: Peer,
    pub(crate) player: Option<LocalPlayerId>,
    /// Why the station is leaving, if it was not asked to.
    pub(crate) failure: Option<Error>,
    /// By its user, who is then waiting for it to end.
    pub(crate) is_asked_to_leave: bool,
    started: Instant,
    /// The time on its clock at `started`.
    before: Duration,
    /// A local game's clock stops in a hidden tab.
    is_stopped: bool,
}

impl Shared {
    pub(crate) fn start(
        launch: &LaunchConfig,
        mut start_brain: impl FnMut(&BrainProgram) -> Result<(Name, Box<dyn Pilot>), Error>,
    ) -> Result<Self, Error> {
        let wanted = launch.bots.saturating_add(launch.brains.len() + launch.player.iter().count());
        if wanted > SeatId::COUNT {
            return Err(Error::CannotStay(LeaveReason::GameFull { free: SeatId::COUNT, wanted }));
        }
        let seed = fastrand::u64(..);
        let mut session = match (launch.mode.map(), launch.saved.clone()) {
            (Some(map), Some(saved)) if saved.is_over() => {
                Session::found(map, launch.options.clone(), seed, new_pilot).after_round(saved)
            }
            (Some(_), Some(saved)) => Session::resume(saved, seed, new_pilot),
            (Some(map), None) => Session::found(map, launch.options.clone(), seed, new_pilot),
            (None, Some(saved)) => Session::join(seed, new_pilot).with_saved_mines(saved),
            (None, None) => Session::join(seed, new_pilot),
        };
        let mut entropy = [0; 32];
        getrandom::fill(&mut entropy).map_err(Error::NoRandomness)?;
        session = session.with_entropy(entropy).with_role(launch.role, launch.name.clone());
        if let Some(identity) = &launch.identity {
            session = session.with_identity(identity.clone());
        }
        let player = launch.player.clone().map(|name| session.add_player(name));
        for program in &launch.brains {
            let (name, pilot) = start_brain(program)?;
            session.add_pilot(name, pilot);
        }
        for _ in 0..launch.bots {
            session.bring_bot(launch.skill);
        }
        let config = PeerConfig {
            is_serial: launch.mode.is_serial(),
            leaves_when_over: launch.leaves_when_over
                || player.is_none() && launch.role == Role::Player && !launch.mode.is_local(),
        };
        Ok(Self {
            peer: Peer::new(session, config),
            player,
            failure: None,
            is_asked_to_leave: false,
            started: Instant::now(),
            before: Duration::ZERO,
            is_stopped: false,
        })
    }

    pub(crate) fn now(&self) -> Duration {
        self.before + if self.is_stopped { Duration::ZERO } else { self.started.elapsed() }
    }

    #[cfg(target_arch = "wasm32")]
    pub(crate) fn stop_clock(&mut self) {
        (self.before, self.is_stopped) = (self.now(), true);
    }

    #[cfg(target_arch = "wasm32")]
    pub(crate) fn restart_clock(&mut self) {
        (self.started, self.is_stopped) = (Instant::now(), false);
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
    /// Called when the station can leave the ring.
    pub(crate) on_done: Arc<dyn Fn() + Send + Sync>,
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
            (self.on_done)();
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

/// Events hold no chat and no keys. `Debug` escapes the names in them.
fn log(event: &GameEvent) {
    match event {
        GameEvent::Checkpoint { .. } => tracing::trace!(?event),
        GameEvent::Boot(_) => tracing::debug!(?event),
        _ => tracing::info!(?event),
    }
}
