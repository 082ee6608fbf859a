//! A station's invite, and the overlay that carries its guests. That is started when first wanted.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::Sender;

use bolo_core::event::LinkKind;
use bolo_core::role::Role;
use bolo_invite::{InviteCode, InviteError, Overlay, OverlayEvent, Relay};
use parking_lot::Mutex;
use ringnet::tcp::{OverlayKey, Tunnel};
use tokio::sync::watch;

use crate::shared::Shared;
use crate::{Error, Event, InviteConfig, LaunchConfig, StartMode};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum InviteStatus {
    /// Nobody has been invited, or the code has been withdrawn.
    #[default]
    None,
    /// To this relay, or with none, to iroh's public ones.
    Connecting(Option<Relay>),
    Open(InviteCode),
    Failed(InviteError),
    /// This station came in with this code.
    Guest(InviteCode),
}

/// From any thread.
#[derive(Clone)]
pub struct Invites {
    /// None once the station has ended.
    state: Arc<Mutex<Option<State>>>,
    status: watch::Sender<InviteStatus>,
    relay: Option<Relay>,
}

struct State {
    tunnel: Option<Tunnel>,
    folder: Option<PathBuf>,
    shared: Arc<Mutex<Shared>>,
    events: Sender<Event>,
    overlay: Option<Overlay>,
    is_guest: bool,
    /// A guest's host, once that has let it in.
    admitted_by: watch::Sender<Option<OverlayKey>>,
}

impl Invites {
    pub(crate) fn new(
        launch: &LaunchConfig,
        tunnel: Option<Tunnel>,
        shared: Arc<Mutex<Shared>>,
        events: Sender<Event>,
    ) -> Self {
        let InviteConfig { relay, folder, .. } = launch.invite.clone();
        let state = State {
            tunnel,
            folder,
            shared,
            events,
            overlay: None,
            is_guest: matches!(launch.mode, StartMode::Invited(_)),
            admitted_by: Default::default(),
        };
        Self { state: Arc::new(Mutex::new(Some(state))), status: Default::default(), relay }
    }

    pub fn status(&self) -> InviteStatus {
        self.status.borrow().clone()
    }

    /// The relay that the station was started with.
    pub fn relay(&self) -> Option<&Relay> {
        self.relay.as_ref()
    }

    /// Asks for a code, which comes as an event. It is the same as before, unless that was withdrawn.
    /// `usual_relay` is used unless the station was started with another.
    pub fn invite(&self, usual_relay: Option<&Relay>) -> Result<(), InviteError> {
        let Some(state) = &mut *self.state.lock() else { return Ok(()) };
        state.overlay.take_if(|it| !it.is_running());
        match &state.overlay {
            Some(overlay) => match overlay.guest_of() {
                Some(code) => {
                    drop(state.events.send(Event::Invite(OverlayEvent::Invited(code.clone()))))
                }
                None => overlay.invite()?,
            },
            None if !state.can_take_guests() => return Err(InviteError::NotGateway),
            None => {
                let (tunnel, relay) = (state.tunnel()?, self.relay().or(usual_relay));
                state.overlay = Some(Overlay::host(
                    tunnel,
                    relay,
                    state.folder.as_deref(),
                    self.reporter(state),
                )?);
            }
        }
        Ok(())
    }

    /// Returns whether this station had invited anyone.
    pub fn withdraw(&self) -> Result<bool, InviteError> {
        let state = self.state.lock();
        let own =
            state.as_ref().and_then(|it| it.overlay.as_ref()).filter(|it| it.guest_of().is_none());
        own.map_or(Ok(false), |overlay| overlay.withdraw().map(|()| true))
    }

    /// Waits until the code's host has let this station in, and gives its key.
    pub(crate) async fn redeem(&self, code: InviteCode) -> Result<OverlayKey, InviteError> {
        let mut admitted_by = {
            let mut state = self.state.lock();
            let state = state.as_mut().ok_or(InviteError::NotListening)?;
            let report = self.reporter(state);
            state.overlay =
                Some(Overlay::guest(state.tunnel()?, code.clone(), self.relay(), report)?);
            state.admitted_by.subscribe()
        };
        let mut status = self.status.subscribe();
        loop {
            if let InviteStatus::Failed(error) = status.borrow_and_update().clone() {
                return Err(error);
            } else if let Some(host) = *admitted_by.borrow_and_update() {
                self.status.send_replace(InviteStatus::Guest(code));
                return Ok(host);
            }
            let _ = tokio::select! {
                changed = status.changed() => changed,
                changed = admitted_by.changed() => changed,
            };
        }
    }

    /// Leaves the internet, and lets the events end.
    pub(crate) fn close(&self) {
        drop(self.state.lock().take());
    }

    fn reporter(&self, state: &State) -> impl Fn(OverlayEvent) + Send + Sync + use<> {
        let (status, shared) = (self.status.clone(), state.shared.clone());
        let (events, admitted_by) = (state.events.clone(), state.admitted_by.clone());
        let is_guest = state.is_guest;
        move |event| {
            status.send_replace(match &event {
                OverlayEvent::Route(route) => return shared.lock().session_mut().set_route(*route),
                OverlayEvent::Admitted(host) => {
                    admitted_by.send_replace(Some(*host));
                    return;
                }
                OverlayEvent::UsingRelay(relay) => InviteStatus::Connecting(relay.clone()),
                OverlayEvent::Invited(code) => InviteStatus::Open(code.clone()),
                OverlayEvent::Withdrawn => InviteStatus::None,
                OverlayEvent::Failed(error) => InviteStatus::Failed(error.clone()),
            });
            tracing::info!(?event);
            // A guest's failure ends its station, which says why.
            if !(is_guest && matches!(event, OverlayEvent::Failed(_))) {
                let _ = events.send(Event::Invite(event));
            }
        }
    }
}

impl State {
    fn can_take_guests(&self) -> bool {
        let shared = self.shared.lock();
        shared.session().link() == LinkKind::Ring && shared.session().role() != Role::Spectator
    }

    fn tunnel(&self) -> Result<Tunnel, InviteError> {
        self.tunnel.clone().ok_or(InviteError::NotListening)
    }
}

/// ringnet's own words would name an address that means nothing to a guest.
pub(crate) fn guests_error(error: ringnet::Error) -> Error {
    use ringnet::Error::{Connect, NoGateway, NotRingnet, Refused, TimedOut, Version};
    match error {
        Version { .. } | NotRingnet(_) => InviteError::Outdated.into(),
        Connect(..) | Refused(_) => InviteError::HostAbsent.into(),
        NoGateway(_) | TimedOut(_) => InviteError::NoGateway.into(),
        other => other.into(),
    }
}
