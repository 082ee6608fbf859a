//! Why a station could not get on to a ring, or stay on it.

use std::io;
use std::net::SocketAddr;

use crate::link_profile::LEAST_BAUD;
use crate::{MAX_STATIONS, Outage};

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
    /// The ring has a password, and this station has none.
    #[error("cannot join {0}: it needs a password")]
    NeedsPassword(SocketAddr),
    /// This station has a password, and the ring has none.
    #[error("cannot join {0}: it has no password, and one was given")]
    NeedsNoPassword(SocketAddr),
    /// The ring has another password.
    #[error("cannot join {0}: wrong password")]
    WrongPassword(SocketAddr),
    /// The peer would not look at the password, right or wrong.
    #[error("cannot join {0}: too many wrong passwords have been tried; wait a minute")]
    TooManyGuesses(SocketAddr),
    /// The ring is not public, and this station called from outside the peer's own networks.
    #[error("cannot join {0}: it takes newcomers only from its own networks")]
    OutsideNetworks(SocketAddr),
    /// The ring has [`MAX_STATIONS`] already.
    #[error("cannot join: the ring is full ({MAX_STATIONS} stations)")]
    Full,
    /// The other stations on the cables have voted this one off.
    #[error("the other stations have dropped this one from the ring")]
    Dropped,
    /// No answer came, or the ring did not form in time.
    #[error("cannot join {0}: timed out")]
    TimedOut(SocketAddr),
    /// This station reached the ring, but the ring could not connect back to it.
    #[error("cannot join: the others cannot connect to port {0} here; is a firewall in the way?")]
    Unreachable(u16),
    /// The station there is a gateway to a ring of cables, and this one is not to be a remote.
    #[error("cannot join the ring at {0}: it is on serial cables, and takes only remotes")]
    OnlyRemotes(SocketAddr),
    /// This station has to be a remote, and no station of the ring would take it.
    #[error(
        "cannot join the ring at {0}: none of its stations has room for a remote, or is ready for one"
    )]
    NoGateway(SocketAddr),
    /// There is no serial device of this name.
    #[error("cannot open {0}: there is no such device; check its name, and that it is plugged in")]
    NoSuchPort(String),
    /// Another program has the serial device.
    #[error("cannot open {0}: it is busy; close the other program that is using it")]
    PortBusy(String),
    /// This user may not open the serial device.
    #[error(
        "cannot open {device}: permission denied; join the group \"{group}\" \
         (sudo usermod -aG {group} $USER) and log in again"
    )]
    PortForbidden {
        /// The device.
        device: String,
        /// The group that owns it, or else the usual one.
        group: String,
    },
    /// The device cannot be set up for some other reason.
    #[error(
        "cannot use {device}: {cause}; check that it is a serial port and takes this baud rate"
    )]
    Port {
        /// The device.
        device: String,
        /// What the system said.
        cause: String,
    },
    /// This baud rate is below [`LEAST_BAUD`].
    #[error("{0} baud is too slow: the least is {LEAST_BAUD}")]
    TooSlow(u32),
    /// The cables have a fault that waiting will not mend.
    #[error("{0}")]
    Outage(Outage),
}

impl Error {
    pub(crate) fn is_access_denied(&self) -> bool {
        matches!(
            self,
            Self::NeedsPassword(_)
                | Self::NeedsNoPassword(_)
                | Self::WrongPassword(_)
                | Self::TooManyGuesses(_)
                | Self::OutsideNetworks(_)
        )
    }
}

/// Logs how a station ended.
pub(crate) fn log_outcome(outcome: &Result<(), Error>) {
    match outcome {
        Ok(()) => tracing::info!("left the ring"),
        Err(error) => tracing::info!(%error, "the station gave up"),
    }
}
