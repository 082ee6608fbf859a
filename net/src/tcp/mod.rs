//! A station on TCP. Every station listens, and a newcomer may join through any member.

mod sockets;
mod tunnel;

use std::io::ErrorKind;
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use socket2::{Domain, Socket, Type};
use sockets::{Sockets, without_delay};
use tokio::net::TcpListener;
use tokio::sync::mpsc;
use tokio::task::yield_now;
use tokio::time::sleep;
pub use tunnel::Tunnel;
use tunnel::{Call, Caller, TunnelEnd};

use crate::endpoint::{Action, MeshEndpoint, NodeId};
pub use crate::endpoint::{Bookmark, OverlayKey};
use crate::handle::{DriverClock, Wake};
use crate::{Application, Config, Error, Handle, Password};

/// Calls that the system holds until they are accepted. With the usual 128, a burst from a stranger
/// has a member's call dropped, and TCP tries again only after a second.
const BACKLOG: i32 = 1024;
const QUEUED_READS: usize = 64;
/// After a failed accept, such as for want of file descriptors, which would fail again at once.
const ACCEPT_PAUSE: Duration = Duration::from_millis(5);

/// A station with a listening socket, ready to found a ring or join one.
pub struct Node<A> {
    listener: std::net::TcpListener,
    addr: SocketAddr,
    /// Boxed, since an unoptimised future copies what it owns on to the stack many times over.
    endpoint: Box<MeshEndpoint<A>>,
    handle: Handle,
    tunnel: (Tunnel, TunnelEnd),
}

impl<A: Application> Node<A> {
    /// Listens on `addr`; port 0 picks a free one. It needs no runtime yet.
    pub fn bind(addr: SocketAddr, config: Config, app: A) -> Result<Self, Error> {
        let listener = listen(addr).map_err(|error| match error.kind() {
            ErrorKind::AddrInUse => Error::PortInUse(addr),
            _ => Error::Listen(addr, error),
        })?;
        let addr = listener.local_addr().map_err(|error| Error::Listen(addr, error))?;
        let node = NodeId::from_bits(fastrand::u32(..));
        let endpoint = Box::new(MeshEndpoint::new(node, addr, &config, app));
        Ok(Self { listener, addr, endpoint, handle: Handle::new(), tunnel: Tunnel::new() })
    }

    /// With a password, every connection is authenticated and encrypted, and all the stations of
    /// the ring must have the same one.
    #[must_use]
    pub fn with_password(mut self, password: impl Into<Option<Password>>) -> Self {
        self.endpoint.set_password(password.into());
        self
    }

    /// Says which addresses are on this station's own networks. With no password, a newcomer from
    /// any other is refused with [`Error::OutsideNetworks`], unless the ring is
    /// [public](Self::public). Members may call from anywhere. With a password, guesses from
    /// outside are limited apart from those from inside.
    ///
    /// `contains` is called for each incoming connection, and must not block.
    #[must_use]
    pub fn with_own_networks(
        mut self,
        contains: impl Fn(IpAddr) -> bool + Send + Sync + 'static,
    ) -> Self {
        self.endpoint.set_own_networks(contains);
        self
    }

    /// Has a ring that this station founds take newcomers from outside its
    /// [own networks](Self::with_own_networks) too. A station that joins, or resumes through
    /// addresses that it is given, does as the ring that it enters does.
    #[must_use]
    pub fn public(mut self, is_public: bool) -> Self {
        self.endpoint.set_public(is_public);
        self
    }

    /// Says whether it may be a remote. By default it is on the ring, or fails to join.
    #[must_use]
    pub fn with_link_mode(mut self, mode: crate::LinkMode) -> Self {
        self.endpoint.set_link_mode(mode);
        self
    }

    /// Runs as a gateway to a ring that is elsewhere, such as on cables, until it is told to leave.
    /// It takes remotes and no others. The application's turns and events are those of a ring of one.
    pub async fn serve_remotes(mut self) -> Result<(), Error> {
        self.endpoint.serve_remotes(Duration::ZERO);
        self.run().await
    }

    /// Where it listens.
    pub fn local_addr(&self) -> SocketAddr {
        self.addr
    }

    /// A handle, which works from now on.
    pub fn handle(&self) -> Handle {
        self.handle.clone()
    }

    /// The way in for calls that come inside another protocol.
    pub fn tunnel(&self) -> Tunnel {
        self.tunnel.0.clone()
    }

    /// Starts a new ring, and runs until this station has left it.
    ///
    /// It needs a tokio runtime with I/O and timers. Dropping the future is a crash.
    pub async fn found(mut self) -> Result<(), Error> {
        self.endpoint.found(Duration::ZERO);
        self.run().await
    }

    /// Joins through the first of `addrs` that answers, and runs until this station has left.
    ///
    /// It needs a tokio runtime with I/O and timers. Dropping the future is a crash.
    pub async fn join(mut self, addrs: impl IntoIterator<Item = SocketAddr>) -> Result<(), Error> {
        self.endpoint.join(Duration::ZERO, self.best_first(addrs));
        self.run().await
    }

    /// The same as a remote, through a station on the [overlay](Tunnel::attach_overlay).
    pub async fn join_on_overlay(mut self, contact: OverlayKey) -> Result<(), Error> {
        self.endpoint.join_on_overlay(Duration::ZERO, contact);
        self.run().await
    }

    /// For a station that has kept the state over a restart. It joins whatever ring answers at
    /// `addrs`, or else the bookmarked one if that has gone on. With nobody there, or if its own
    /// state is [ahead](crate::Precedence::Ahead), it is the founder, and merges with the others
    /// later.
    ///
    /// It needs a tokio runtime with I/O and timers. Dropping the future is a crash.
    pub async fn resume(
        mut self,
        bookmark: Bookmark,
        addrs: impl IntoIterator<Item = SocketAddr>,
    ) -> Result<(), Error> {
        let addrs = self.best_first(addrs);

        self.endpoint.resume(Duration::ZERO, bookmark, addrs);
        self.run().await
    }

    fn best_first(&self, addrs: impl IntoIterator<Item = SocketAddr>) -> Vec<SocketAddr> {
        let mut addrs: Vec<_> = addrs.into_iter().collect();
        // The ring calls back on the address that it was called from.
        addrs.sort_by_key(|addr| addr.is_ipv4() != self.addr.is_ipv4());
        addrs
    }

    async fn run(self) -> Result<(), Error> {
        let Self { listener, addr, mut endpoint, handle, tunnel: (_, mut tunnel) } = self;
        let listener = TcpListener::from_std(listener).map_err(|e| Error::Listen(addr, e))?;
        let mut clock = DriverClock::start(handle);
        let (reads, mut incoming) = mpsc::channel(QUEUED_READS);
        let mut sockets = Sockets::new(reads);
        let mut bookmarked = None;

        let outcome = loop {
            while let Some(action) = endpoint.poll_action() {
                if let Action::Dial(link, addr) = action
                    && OverlayKey::is_address(addr)
                {
                    let stream = endpoint
                        .overlay_key_at(addr)
                        .and_then(|key| tunnel.overlay.borrow().as_ref()?.dial(key));
                    sockets.open(link, async { stream.ok_or(ErrorKind::HostUnreachable.into()) });
                } else if let Err(link) = sockets.perform(action) {
                    endpoint.on_closed(clock.now(), link, ErrorKind::TimedOut);
                }
            }
            let generation = endpoint.generation();
            if std::mem::replace(&mut bookmarked, generation) != generation
                && let Some(bookmark) = endpoint.bookmark()
            {
                tunnel.ticket.send_replace(bookmark.ring_ticket());
                clock.publish_ring(bookmark, endpoint.is_public());
            }
            // After the bookmark, so that whoever sees a lap and saves never saves an empty one.
            clock.publish(endpoint.stats());
            if let Some(outcome) = endpoint.poll_outcome() {
                break outcome;
            }
            tokio::select! {
                Some((link, read)) = incoming.recv() => match read {
                    Ok(bytes) => endpoint.receive(clock.now(), link, &bytes),
                    Err(why) => endpoint.on_closed(clock.now(), link, why),
                },
                accepted = listener.accept() => match accepted {
                    Ok((stream, peer)) => {
                        if let Some(link) = endpoint.accept(clock.now(), peer) {
                            sockets.open(link, async { without_delay(stream) });
                        }
                        // So that, in a flood of calls, each is read before it is crowded out.
                        yield_now().await;
                    }
                    Err(_) => sleep(ACCEPT_PAUSE).await,
                },
                Some(Call { stream, caller }) = tunnel.calls.recv() => {
                    let link = match caller {
                        Caller::Tunnelled { peer, is_outside } => {
                            endpoint.accept_tunnelled(clock.now(), peer, is_outside)
                        }
                        Caller::Overlay(key) => endpoint.accept_overlay(clock.now(), key),
                    };
                    if let Some(link) = link {
                        sockets.open(link, async { Ok(stream) });
                    }
                }
                Ok(()) = tunnel.overlay.changed() => {
                    let key = tunnel.overlay.borrow_and_update().as_ref().map(|it| it.key);
                    endpoint.set_overlay_key(key);
                }
                Ok(()) = tunnel.port.changed() => {
                    endpoint.set_tunnel_port(clock.now(), *tunnel.port.borrow_and_update());
                }
                wake = clock.sleep(endpoint.deadline()) => match wake {
                    Wake::Deadline => endpoint.tick(clock.now()),
                    Wake::Leave => endpoint.leave(clock.now()),
                },
                Some(_) = sockets.tasks.join_next() => {}
            }
        };
        drop((listener, incoming, tunnel));
        while sockets.tasks.join_next().await.is_some() {}
        outcome
    }
}

fn listen(addr: SocketAddr) -> std::io::Result<std::net::TcpListener> {
    let socket = Socket::new(Domain::for_address(addr), Type::STREAM, None)?;
    // On Windows it would let two programs share the port.
    socket.set_reuse_address(cfg!(unix))?;
    if addr.is_ipv6() {
        // Some systems' `[::]` takes no IPv4 callers unless asked.
        socket.set_only_v6(false)?;
    }
    socket.set_nonblocking(true)?;
    socket.bind(&addr.into())?;
    socket.listen(BACKLOG)?;
    Ok(socket.into())
}
