//! The web page, on a thread of its own. docs/reference/web-page.md describes it.

mod access;
mod caller;
mod client_files;
mod join;
mod metrics;
mod motion;
mod play;
mod routes;
mod sampler;
mod state;
mod terrain;
mod token;

use std::collections::HashMap;
use std::io;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::{Context, ensure};
use axum::Router;
use axum::http::{HeaderValue, StatusCode, header};
use bolo_runtime::{GameHandle, Tunnel};
use futures_util::{FutureExt, TryFutureExt};
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use parking_lot::Mutex;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::sync::oneshot;
use tokio::task::JoinSet;
use tokio::time::{self, MissedTickBehavior};

use self::access::Access;
use self::caller::Caller;
pub use self::play::NOT_BUILT;
use self::routes::{ActivitySignal, SharedSampler};
use self::sampler::Sampler;
pub use self::token::Token;
use crate::history::SharedHistory;

/// With the web client's sockets, this leaves the ring a quarter of the usual limit on open files.
/// More wait in line.
const MAX_CONNECTIONS: usize = 512;
/// From one address outside the station's own networks, so that one stranger cannot take them all.
const MAX_CONNECTIONS_EACH: usize = 64;
/// A connection that neither asks nor reads for this long is closed.
const IDLE_TIMEOUT: Duration = Duration::from_secs(30);
/// The size of a connection's send buffer, and of the longest request, in bytes.
const BUFFER: u16 = 32 * 1024;

/// Serves until it is dropped.
pub struct Server {
    address: SocketAddr,
    token: Option<Token>,
    tunnel: Option<Tunnel>,
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Server {
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    pub fn token(&self) -> Option<&Token> {
        self.token.as_ref()
    }

    /// What somebody on another machine would open, with any token.
    pub fn url(&self) -> String {
        let query = self.token().map(|token| format!("?token={}", token.as_str()));
        self.url_of(&query.unwrap_or_default())
    }

    /// The same for playing, which needs no token.
    pub fn play_url(&self) -> String {
        self.url_of("play")
    }

    fn url_of(&self, path: &str) -> String {
        let address = bolo_runtime::reachable_at(self.address).first().copied();
        format!("http://{}/{path}", address.unwrap_or(self.address))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some(tunnel) = &self.tunnel {
            tunnel.set_port(None);
        }
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            // A panic there has been reported already.
            let _ = thread.join();
        }
    }
}

/// Whether this copy of the program has the web client to serve.
pub fn has_client() -> bool {
    client_files::PAGE.read().is_some()
}

/// Serves the page, `/api/state` and `/metrics`, which show what a spectator may see of `game`.
/// With a `token`, they answer only those who give it. It also serves `/play`.
pub fn serve(
    address: SocketAddr,
    game: GameHandle,
    token: Option<Token>,
) -> anyhow::Result<Server> {
    serve_with_history(address, game, token, SharedHistory::default())
}

/// As [`serve`], going on from a `history` that the caller saves.
pub(crate) fn serve_with_history(
    address: SocketAddr,
    game: GameHandle,
    token: Option<Token>,
    history: SharedHistory,
) -> anyhow::Result<Server> {
    ensure!(token.is_some() || !game.has_password(), "a private game's web page needs a token");
    let access = token.clone().map_or_else(|| Access::SameAsGame(game.clone()), Access::Token);
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let listener = runtime
        .block_on(async { listen(address) })
        .with_context(|| format!("cannot serve the web page on {address}"))?;
    let address = listener.local_addr()?;
    let (stop, stopped) = oneshot::channel();
    let (tunnel, play) = (game.tunnel().cloned(), play::router(game.clone()));
    let sampler = Arc::new(Mutex::new(Sampler::new(game, history)));
    let thread = thread::Builder::new().name("web".to_owned()).spawn(move || {
        runtime.spawn(accept(listener, routes::router(sampler.clone(), access).merge(play)));
        runtime.spawn(sample(sampler));
        let _ = runtime.block_on(stopped);
    })?;
    if let Some(tunnel) = &tunnel {
        tunnel.set_port(Some(address.port()));
    }
    Ok(Server { address, token, tunnel, running: Some((stop, thread)) })
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows it would let two programs share the port.
    socket.set_reuseaddr(cfg!(unix))?;
    if address.is_ipv6() {
        // Some systems' `[::]` takes no IPv4 callers unless asked.
        socket2::SockRef::from(&socket).set_only_v6(false)?;
    }
    // Connections inherit these.
    socket.set_send_buffer_size(BUFFER.into())?;
    socket.set_nodelay(true)?;
    socket.bind(address)?;
    socket.listen(MAX_CONNECTIONS as u32)
}

async fn sample(sampler: SharedSampler) {
    let mut interval = time::interval(sampler::PERIOD);
    interval.set_missed_tick_behavior(MissedTickBehavior::Skip);
    loop {
        interval.tick().await;
        sampler.lock().tick();
    }
}

/// axum's own loop has no limit on connections, nor on how long one may stall.
async fn accept(listener: TcpListener, router: Router) {
    let mut connections = JoinSet::new();
    // Each connection holds a clone of its address's entry.
    let mut outsiders = HashMap::<IpAddr, Arc<()>>::new();
    loop {
        tokio::select! {
            Some(_) = connections.join_next() => {}
            accepted = listener.accept(), if connections.len() < MAX_CONNECTIONS => match accepted {
                Ok((stream, peer)) => {
                    outsiders.retain(|_, entry| Arc::strong_count(entry) > 1);
                    let is_outside = !bolo_runtime::is_on_own_network(peer.ip());
                    let entry = is_outside.then(|| outsiders.entry(subscriber(peer.ip())).or_default().clone());
                    if entry.as_ref().is_none_or(|it| Arc::strong_count(it) <= MAX_CONNECTIONS_EACH + 1) {
                        let serving = serve_connection(stream, peer.ip(), router.clone());
                        connections.spawn(serving.map(|()| drop(entry)));
                    }
                }
                Err(error) => {
                    tracing::debug!("the web page could not take a connection: {error}");
                    time::sleep(sampler::PERIOD).await;
                }
            },
        }
    }
}

/// One IPv6 subscriber has a whole /64 of addresses.
fn subscriber(ip: IpAddr) -> IpAddr {
    match ip.to_canonical() {
        IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
        ip @ IpAddr::V4(_) => ip,
    }
}

async fn serve_connection(stream: TcpStream, peer: IpAddr, router: Router) {
    let (activity, router) = (ActivitySignal::default(), TowerToHyperService::new(router));
    let service = service_fn(|mut request: hyper::Request<hyper::body::Incoming>| {
        request.extensions_mut().insert(activity.clone());
        let caller = Caller::of(peer, request.headers());
        request.extensions_mut().insert(caller);
        router.call(request).map_ok(|mut response| {
            // Or each browser would hold several connections idle, after loading the page.
            if response.status() != StatusCode::SWITCHING_PROTOCOLS {
                response
                    .headers_mut()
                    .insert(header::CONNECTION, HeaderValue::from_static("close"));
            }
            response
        })
    });
    let mut http = http1::Builder::new();
    http.max_buf_size(BUFFER.into());
    let stalled = async { while time::timeout(IDLE_TIMEOUT, activity.notified()).await.is_ok() {} };
    tokio::select! {
        _ = http.serve_connection(TokioIo::new(stream), service).with_upgrades() => {}
        () = stalled => {}
    }
}
