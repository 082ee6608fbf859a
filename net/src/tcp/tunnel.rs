//! Calls that reach a station inside another protocol, such as a WebSocket.

use std::net::SocketAddr;

use tokio::io::DuplexStream;
use tokio::sync::{mpsc, watch};

/// Past this many, calls are dropped until the station has taken some.
const WAITING_CALLS: usize = 64;
const BUFFER_BYTES: usize = 32 * 1024;

pub(super) struct Call {
    pub stream: DuplexStream,
    pub peer: SocketAddr,
    pub is_outside: bool,
}

/// Passes a station calls that some other server has taken, from any thread. Such a caller can only
/// become a remote, and proves any password as every other does.
#[derive(Clone, Debug)]
pub struct Tunnel {
    calls: mpsc::Sender<Call>,
    port: watch::Sender<Option<u16>>,
    ticket: watch::Receiver<Option<String>>,
}

/// The station's end of a [`Tunnel`].
pub(super) struct TunnelEnd {
    pub calls: mpsc::Receiver<Call>,
    pub port: watch::Receiver<Option<u16>>,
    pub ticket: watch::Sender<Option<String>>,
}

impl Tunnel {
    pub(super) fn new() -> (Self, TunnelEnd) {
        let (calls, port, ticket) =
            (mpsc::channel(WAITING_CALLS), watch::channel(None), watch::channel(None));
        let end = TunnelEnd { calls: calls.1, port: port.1, ticket: ticket.0 };
        (Self { calls: calls.0, port: port.0, ticket: ticket.1 }, end)
    }

    /// Gives the caller's end of a new connection, which is closed if the station cannot take it.
    /// One that `is_outside` counts as outside the station's own networks, whatever `peer` is.
    pub fn open(&self, peer: SocketAddr, is_outside: bool) -> DuplexStream {
        let (ours, stream) = tokio::io::duplex(BUFFER_BYTES);
        let _ = self.calls.try_send(Call { stream, peer, is_outside });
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
