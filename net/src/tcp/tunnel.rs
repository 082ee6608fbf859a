//! Calls that reach a station inside another protocol, such as a WebSocket or an overlay network.

use std::net::SocketAddr;

use tokio::io::DuplexStream;
use tokio::sync::{mpsc, watch};

use crate::endpoint::OverlayKey;

/// Past this many, calls are dropped until the station has taken some.
const WAITING_CALLS: usize = 64;
const BUFFER_BYTES: usize = 32 * 1024;

pub(super) struct Call {
    pub stream: DuplexStream,
    pub caller: Caller,
}

pub(super) enum Caller {
    Tunnelled { peer: SocketAddr, is_outside: bool },
    Overlay(OverlayKey),
}

/// This station's key on an overlay, and where to send the calls that it makes there.
#[derive(Clone, Debug)]
pub(super) struct Overlay {
    pub key: OverlayKey,
    dials: mpsc::Sender<(OverlayKey, DuplexStream)>,
}

impl Overlay {
    pub fn dial(&self, key: OverlayKey) -> Option<DuplexStream> {
        let (ours, theirs) = tokio::io::duplex(BUFFER_BYTES);
        self.dials.try_send((key, theirs)).ok().map(|()| ours)
    }
}

/// Passes a station calls that some other server has taken, from any thread. Such a caller can only
/// become a remote, and proves any password as every other does.
#[derive(Clone, Debug)]
pub struct Tunnel {
    calls: mpsc::Sender<Call>,
    port: watch::Sender<Option<u16>>,
    overlay: watch::Sender<Option<Overlay>>,
    ticket: watch::Receiver<Option<String>>,
}

/// The station's end of a [`Tunnel`].
pub(super) struct TunnelEnd {
    pub calls: mpsc::Receiver<Call>,
    pub port: watch::Receiver<Option<u16>>,
    pub overlay: watch::Receiver<Option<Overlay>>,
    pub ticket: watch::Sender<Option<String>>,
}

impl Tunnel {
    pub(super) fn new() -> (Self, TunnelEnd) {
        let (calls, port, ticket) =
            (mpsc::channel(WAITING_CALLS), watch::channel(None), watch::channel(None));
        let overlay = watch::channel(None);
        let end = TunnelEnd { overlay: overlay.1, calls: calls.1, port: port.1, ticket: ticket.0 };
        (Self { overlay: overlay.0, calls: calls.0, port: port.0, ticket: ticket.1 }, end)
    }

    /// Gives the caller's end of a new connection, which is closed if the station cannot take it.
    /// One that `is_outside` counts as outside the station's own networks, whatever `peer` is.
    pub fn open(&self, peer: SocketAddr, is_outside: bool) -> DuplexStream {
        self.call(Caller::Tunnelled { peer, is_outside })
    }

    /// The same for a caller on an overlay, which has proved its key and its right to call.
    pub fn open_on_overlay(&self, caller: OverlayKey) -> DuplexStream {
        self.call(Caller::Overlay(caller))
    }

    /// Puts the station on an overlay under this key. The receiver gets each call that it makes there:
    /// whom to call, and the stream to connect to them, or to drop if they cannot be reached.
    pub fn attach_overlay(&self, key: OverlayKey) -> mpsc::Receiver<(OverlayKey, DuplexStream)> {
        let (dials, receiver) = mpsc::channel(WAITING_CALLS);
        self.overlay.send_replace(Some(Overlay { key, dials }));
        receiver
    }

    fn call(&self, caller: Caller) -> DuplexStream {
        let (ours, stream) = tokio::io::duplex(BUFFER_BYTES);
        let _ = self.calls.try_send(Call { stream, caller });
        ours
    }

    /// Says where that server listens, so that tunnelled stations can turn to it if their gateway goes.
    pub fn set_port(&self, port: Option<u16>) {
        self.port.send_replace(port);
    }

    /// See [`Bookmark::ring_ticket`](super::Bookmark::ring_ticket).
    pub fn ring_ticket(&self) -> Option<String> {
        self.ticket.borrow().clone()
    }
}
