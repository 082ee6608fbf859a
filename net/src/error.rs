//! Why a station could not get on to a ring, or stay on it.

use std::io;
use std::net::SocketAddr;

use crate::MAX_STATIONS;

/// Why a station could not get on to a ring. Each displays as one plain line.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The address to listen on is taken.
    #[error("cannot listen on {0}: the port is in use")]
    PortInUse(SocketAddr),
    /// The address cannot be listened on for some other reason.
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, io::Error),
    /// The list of addresses to join through was empty.
    #[error("there is no address to join")]
    NoAddress,
    /// Nothing listens there.
    #[error("cannot join {0}: connection refused")]
    Refused(SocketAddr),
    /// The connection could not be made, or broke.
    #[error("cannot join {0}: {1}")]
    Connect(SocketAddr, io::ErrorKind),
    /// Something else listens there.
    #[error("cannot join {0}: what answers there is not a ringnet station")]
    NotRingnet(SocketAddr),
    /// The peer's protocol or version differs, or its ringnet's does.
    #[error("cannot join {addr}: it speaks protocol version \"{theirs}\", not \"{ours}\"")]
    Version {
        /// The peer.
        addr: SocketAddr,
        /// Its names and versions, with anything unprintable escaped.
        theirs: String,
        /// This station's.
        ours: String,
    },
    /// The ring has [`MAX_STATIONS`] already.
    #[error("cannot join: the ring is full ({MAX_STATIONS} stations)")]
    Full,
    /// No answer came, or the ring did not form in time.
    #[error("cannot join {0}: timed out")]
    TimedOut(SocketAddr),
    /// This station reached the ring, but the ring could not connect back to it.
    #[error("cannot join: the others cannot connect to port {0} here; is a firewall in the way?")]
    Unreachable(u16),
}
