//! A station's place on the internet, on a thread of its own, so that the ring never waits for it.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use bolo_core::event::Route;
use parking_lot::Mutex;
use ringnet::tcp::{OverlayKey, Tunnel};
use tokio::sync::oneshot;
use tokio::time::timeout;

use crate::calls::Calls;
use crate::guests::Guests;
use crate::keys::Keys;
use crate::secret::Secret;
use crate::{InviteCode, InviteError, Relay, endpoint};

/// How long a player waits to hear that the relay or the host does not answer.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(8);
const CLOSE_TIMEOUT: Duration = Duration::from_millis(500);
/// Callers that have yet to show a secret.
const MOST_WAITING: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OverlayEvent {
    /// It is about to call this relay, or with none, iroh's public ones.
    UsingRelay(Option<Relay>),
    Invited(InviteCode),
    Withdrawn,
    /// A guest has been let in, and can join through this key.
    Admitted(OverlayKey),
    /// A host whose relay is slow to answer goes on trying. Otherwise the overlay has ended.
    Failed(InviteError),
    /// The way that a guest's traffic is taking. It is repeated.
    Route(Route),
}

type Report = Arc<dyn Fn(OverlayEvent) + Send + Sync>;

/// Dropping it closes its connections, and waits for that.
pub struct Overlay {
    keys: Arc<Mutex<Keys>>,
    report: Report,
    /// The code that it came with.
    guest_of: Option<InviteCode>,
    /// Set once the relay has answered.
    online: Arc<OnceLock<()>>,
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Overlay {
    /// Starts to take guests. With a `folder`, the code is kept there, and is the same next time.
    pub fn host(
        tunnel: Tunnel,
        relay: Option<&Relay>,
        folder: Option<&Path>,
        report: impl Fn(OverlayEvent) + Send + Sync + 'static,
    ) -> Result<Self, InviteError> {
        let mut keys = Keys::open(folder)?;
        relay.inspect(|relay| keys.set_relay(relay));
        keys.guests.get_or_insert_default();
        keys.invite = Some(keys.invite.map_or_else(Secret::random, Ok)?);
        keys.save()?;
        Self::start(tunnel, keys, None, Arc::new(report))
    }

    /// Starts to call the host of a code. A `relay` is used in place of the code's.
    pub fn guest(
        tunnel: Tunnel,
        code: InviteCode,
        relay: Option<&Relay>,
        report: impl Fn(OverlayEvent) + Send + Sync + 'static,
    ) -> Result<Self, InviteError> {
        let mut keys = Keys::open(None)?;
        keys.set_relay(relay.unwrap_or(code.relay()));
        Self::start(tunnel, keys, Some(code), Arc::new(report))
    }

    pub fn guest_of(&self) -> Option<&InviteCode> {
        self.guest_of.as_ref()
    }

    /// False once it has given up.
    pub fn is_running(&self) -> bool {
        self.running.as_ref().is_some_and(|(_, thread)| !thread.is_finished())
    }

    /// Reports the code, as soon as it would work. It is a new one if the last was withdrawn.
    pub fn invite(&self) -> Result<(), InviteError> {
        let secret = self.keys.lock().invite.map_or_else(Secret::random, Ok)?;
        let code = self.set_secret(Some(secret))?;
        if let (Some(code), Some(())) = (code, self.online.get()) {
            (self.report)(OverlayEvent::Invited(code));
        }
        Ok(())
    }

    /// Lets in nobody new. Guests who are connected stay, and can still reconnect.
    pub fn withdraw(&self) -> Result<(), InviteError> {
        self.keys.lock().guests.iter_mut().for_each(Guests::forget_the_absent);
        let saved = self.set_secret(None);
        (self.report)(OverlayEvent::Withdrawn);
        saved.map(drop)
    }

    fn set_secret(&self, secret: Option<Secret>) -> Result<Option<InviteCode>, InviteError> {
        let mut keys = self.keys.lock();
        keys.invite = secret;
        keys.save().map(|()| keys.code())
    }

    fn start(
        tunnel: Tunnel,
        keys: Keys,
        guest_of: Option<InviteCode>,
        report: Report,
    ) -> Result<Self, InviteError> {
        report(OverlayEvent::UsingRelay(keys.relay()));
        let (keys, (stop, stopped)) = (Arc::new(Mutex::new(keys)), oneshot::channel());
        let online = Arc::<OnceLock<()>>::default();
        let task = OverlayTask {
            keys: keys.clone(),
            report: report.clone(),
            guest_of: guest_of.clone(),
            online: online.clone(),
        };
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        let runtime = runtime.map_err(InviteError::system)?;
        let thread = thread::Builder::new().name("internet".into()).spawn(move || {
            if let Err(error) = runtime.block_on(task.run(tunnel, stopped)) {
                (task.report)(OverlayEvent::Failed(error));
            }
            runtime.shutdown_background();
        });
        Ok(Self {
            keys,
            report,
            guest_of,
            online,
            running: Some((stop, thread.map_err(InviteError::system)?)),
        })
    }
}

impl Drop for Overlay {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            // A panic there has been reported already.
            let _ = thread.join();
        }
    }
}

struct OverlayTask {
    keys: Arc<Mutex<Keys>>,
    report: Report,
    guest_of: Option<InviteCode>,
    online: Arc<OnceLock<()>>,
}

impl OverlayTask {
    async fn run(&self, tunnel: Tunnel, stopped: oneshot::Receiver<()>) -> Result<(), InviteError> {
        let keys = self.keys.lock().clone();
        let endpoint = endpoint::bind(keys.secret_key(), keys.relay().as_ref()).await?;
        let mut dials = tunnel.attach_overlay(OverlayKey(*endpoint.id().as_bytes()));
        let calls = Calls { endpoint: endpoint.clone(), keys: self.keys.clone(), tunnel };
        let answer_all = async {
            let mut waiting = VecDeque::<oneshot::Sender<()>>::new();
            while let Some(incoming) = endpoint.accept().await {
                waiting.retain(|it| !it.is_closed());
                // The oldest goes, or silent callers could keep every guest out.
                if waiting.len() == MOST_WAITING {
                    waiting.pop_front();
                }
                let (place, evicted) = oneshot::channel();
                waiting.push_back(place);
                tokio::spawn(calls.clone().answer(incoming, evicted));
            }
        };
        let dial_all = async {
            while let Some((peer, stream)) = dials.recv().await {
                let report = self.report.clone();
                tokio::spawn(
                    calls.clone().dial(peer, stream, move |it| report(OverlayEvent::Route(it))),
                );
            }
        };
        let get_in = async {
            match &self.guest_of {
                Some(code) => self.redeem(&calls, code).await?,
                None => self.go_online(&calls).await?,
            }
            std::future::pending().await
        };
        let outcome = tokio::select! {
            failed = get_in => failed,
            () = answer_all => Ok(()),
            () = dial_all => Ok(()),
            _ = stopped => Ok(()),
        };
        let _ = timeout(CLOSE_TIMEOUT, endpoint.close()).await;
        outcome
    }

    async fn redeem(&self, calls: &Calls, code: &InviteCode) -> Result<(), InviteError> {
        let answer = timeout(ANSWER_TIMEOUT, calls.redeem(code.host, code.secret)).await;
        let pass = match answer.unwrap_or(Err(InviteError::HostAbsent)) {
            Err(InviteError::HostAbsent) if endpoint::home_relay(&calls.endpoint).is_none() => {
                Err(self.no_relay())
            }
            Err(InviteError::HostAbsent)
                if self.keys.lock().relay().as_ref() != Some(code.relay()) =>
            {
                Err(InviteError::OtherRelay(code.relay().to_string()))
            }
            answer => answer,
        };
        self.keys.lock().pass = pass?;
        (self.report)(OverlayEvent::Admitted(code.host));
        Ok(())
    }

    /// A code is given out only once it would work.
    async fn go_online(&self, Calls { endpoint, .. }: &Calls) -> Result<(), InviteError> {
        if timeout(ANSWER_TIMEOUT, endpoint.online()).await.is_err() {
            (self.report)(OverlayEvent::Failed(self.no_relay()));
            endpoint.online().await;
        }
        if self.keys.lock().relay().is_none() {
            let relay =
                endpoint::home_relay(endpoint).ok_or(InviteError::PublicRelaysUnreachable)?;
            endpoint::keep_only(endpoint, &relay).await;
            self.keys.lock().set_relay(&relay);
        }
        let keys = self.keys.lock();
        self.online.get_or_init(|| ());
        keys.code().into_iter().for_each(|code| (self.report)(OverlayEvent::Invited(code)));
        if let Err(error) = keys.save() {
            tracing::warn!("{error}");
        }
        Ok(())
    }

    fn no_relay(&self) -> InviteError {
        let relay = self.keys.lock().relay();
        relay.map_or(InviteError::PublicRelaysUnreachable, |it| {
            InviteError::RelayUnreachable(it.to_string())
        })
    }
}
