//! Calls between stations: a connection each, whose one stream opens with a kind and a secret.
//!
//! A newcomer shows the code's secret, and is sent the pass. Any other call shows the pass, and then
//! carries ringnet's bytes.

use std::sync::Arc;
use std::time::Duration;

use bolo_core::event::Route;
use iroh::endpoint::{Connection, ConnectionError, Incoming, RecvStream, SendStream};
use iroh::{Endpoint, EndpointAddr, EndpointId};
use parking_lot::Mutex;
use ringnet::tcp::{OverlayKey, Tunnel};
use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream};
use tokio::sync::oneshot;
use tokio::time::{sleep, timeout};

use crate::endpoint::ALPN;
use crate::keys::Keys;
use crate::secret::Secret;
use crate::{InviteError, Relay};

const REDEEM: u8 = 0;
const LINK: u8 = 1;
/// What a connection is closed with, if its secret is wrong.
const REFUSED: u8 = 1;
/// For a handshake, and for the secret that follows.
const OPENING_TIMEOUT: Duration = Duration::from_secs(5);
/// How long the last bytes are given to arrive.
const LINGER: Duration = Duration::from_secs(2);
const ROUTE_INTERVAL: Duration = Duration::from_millis(250);

struct Call {
    connection: Connection,
    send: SendStream,
    receive: RecvStream,
}

enum Admission {
    Newcomer { pass: Secret },
    Guest { _connected: Option<Arc<OverlayKey>> },
}

/// Makes and takes one station's calls.
#[derive(Clone)]
pub(crate) struct Calls {
    pub endpoint: Endpoint,
    pub keys: Arc<Mutex<Keys>>,
    pub tunnel: Tunnel,
}

impl Calls {
    /// Trades the code's secret for the pass.
    pub async fn redeem(&self, host: OverlayKey, secret: Secret) -> Result<Secret, InviteError> {
        let mut call = self.open(host, REDEEM, secret).await.ok_or(InviteError::HostAbsent)?;
        let mut pass = Secret([0; 16]);
        let answer = call.receive.read_exact(&mut pass.0).await;
        answer.map(|()| pass).map_err(|_| match call.connection.close_reason() {
            Some(ConnectionError::ApplicationClosed(it)) if it.error_code == REFUSED.into() => {
                InviteError::Withdrawn
            }
            _ => InviteError::HostAbsent,
        })
    }

    /// Connects `stream` to another station. `on_route` is told now and then which way its bytes go.
    pub async fn dial(self, peer: OverlayKey, stream: DuplexStream, on_route: impl Fn(Route)) {
        let pass = self.keys.lock().pass;
        let Ok(Some(call)) = timeout(OPENING_TIMEOUT, self.open(peer, LINK, pass)).await else {
            return;
        };
        let connection = call.connection.clone();
        let watch_route = async {
            loop {
                sleep(ROUTE_INTERVAL).await;
                let is_direct = connection.paths().iter().any(|it| it.is_selected() && it.is_ip());
                on_route(if is_direct { Route::Direct } else { Route::Relayed });
            }
        };
        tokio::select! {
            () = call.carry(stream) => {}
            () = watch_route => {}
        }
    }

    /// Until the caller has shown its secret, dropping the sender of `evicted` ends the call.
    pub async fn answer(self, incoming: Incoming, evicted: oneshot::Receiver<()>) {
        let opened = tokio::select! {
            opened = timeout(OPENING_TIMEOUT, accept(incoming)) => opened,
            _ = evicted => return,
        };
        let Ok(Some((mut call, kind, shown))) = opened else { return };
        let caller = OverlayKey(*call.connection.remote_id().as_bytes());
        match self.check(caller, kind, shown) {
            Some(Admission::Newcomer { pass }) => {
                if call.send.write_all(&pass.0).await.is_ok() {
                    let _ = timeout(LINGER, call.connection.closed()).await;
                }
            }
            Some(Admission::Guest { _connected }) => {
                call.carry(self.tunnel.open_on_overlay(caller)).await
            }
            None => {
                tracing::info!("refused a caller whose invite is wrong or withdrawn");
                call.connection.close(REFUSED.into(), b"");
            }
        }
    }

    fn check(&self, caller: OverlayKey, kind: u8, shown: Secret) -> Option<Admission> {
        let keys = &mut *self.keys.lock();
        match (kind, &mut keys.guests) {
            (REDEEM, Some(guests)) if Some(shown) == keys.invite => {
                guests.admit(caller);
                if let Err(error) = keys.save() {
                    tracing::warn!("{error}");
                }
                Some(Admission::Newcomer { pass: keys.pass })
            }
            (LINK, Some(guests)) if shown == keys.pass => {
                Some(Admission::Guest { _connected: Some(guests.connect(caller)?) })
            }
            (LINK, None) if shown == keys.pass => Some(Admission::Guest { _connected: None }),
            _ => None,
        }
    }

    /// Everyone that one host has invited is at that host's relay.
    async fn open(&self, peer: OverlayKey, kind: u8, secret: Secret) -> Option<Call> {
        let Relay(relay) = self.keys.lock().relay()?;
        let addr = EndpointAddr::new(EndpointId::from_bytes(&peer.0).ok()?).with_relay_url(relay);
        let connecting = self.endpoint.connect(addr, ALPN).await;
        let connection =
            connecting.inspect_err(|error| tracing::debug!(%error, "a call failed")).ok()?;
        let (mut send, receive) = connection.open_bi().await.ok()?;
        send.write_all(&[&[kind], &secret.0[..]].concat()).await.ok()?;
        Some(Call { connection, send, receive })
    }
}

async fn accept(incoming: Incoming) -> Option<(Call, u8, Secret)> {
    let connection = incoming.await.ok()?;
    let (send, mut receive) = connection.accept_bi().await.ok()?;
    let (kind, mut secret) = (receive.read_u8().await.ok()?, Secret([0; 16]));
    receive.read_exact(&mut secret.0).await.ok()?;
    Some((Call { connection, send, receive }, kind, secret))
}

impl Call {
    /// Carries bytes both ways until this station hangs up, or the connection fails. The peer need
    /// not close its end, so that is not waited for.
    async fn carry(mut self, station: DuplexStream) {
        let (mut from_station, mut to_station) = tokio::io::split(station);
        let receiving = async {
            let _ = tokio::io::copy(&mut self.receive, &mut to_station).await;
            let _ = to_station.shutdown().await;
            self.connection.closed().await;
        };
        let sending = async {
            if tokio::io::copy(&mut from_station, &mut self.send).await.is_ok()
                && self.send.finish().is_ok()
            {
                let _ = timeout(LINGER, self.send.stopped()).await;
            }
        };
        tokio::select! {
            () = receiving => {}
            () = sending => {}
        }
    }
}
