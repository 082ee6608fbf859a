//! The ring's promises, tested through its public interface.

mod checks;
mod faults;
mod membership;
mod recorder;
mod sockets;
mod traps;
mod turns;
