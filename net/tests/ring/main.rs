//! The ring's promises, tested through its public interface.

mod checks;
mod faults;
mod recorder;
mod sockets;
mod turns;
