//! The ring's promises, tested through its public interface.

mod cables;
mod checks;
mod faults;
mod membership;
mod misconduct;
mod networks;
mod passwords;
mod recorder;
mod sockets;
mod traps;
mod turns;
