//! A ring of virtual serial ports: what is written to one comes out of the next, at the baud rate.
//!
//! [`Wiring`] has the pacing and the faults, with no I/O and no clock. Where the system has ptys,
//! `Cable` runs it between them.

#[cfg(unix)]
mod cable;
mod command;
#[cfg(unix)]
mod port;
#[cfg(unix)]
mod stdin;
#[cfg_attr(not(unix), expect(dead_code, reason = "only ptys run it"))]
mod wiring;

#[cfg(unix)]
pub use cable::{Cable, CableHandle};
pub use command::{CableCommand, CommandError, Cut, ErrorRate, PortNumber};
#[cfg(unix)]
pub use stdin::ForegroundStdin;
pub use wiring::Wiring;
