//! What the fuzzers in `fuzz/` and the property tests here both run. Each target takes any bytes,
//! makes their checksums right, decodes them, and plays on with whatever came out. It panics only
//! if the game has a fault.

mod boot;
mod fixture;
mod maps;
mod mutation;
mod opcodes;
mod pieces;
mod recordings;
mod remotes;
mod ring;
mod saves;
#[cfg(test)]
mod tests;

pub use mutation::mutate;

use crate::pilot::BotFactory;

pub struct Target {
    pub name: &'static str,
    /// The factory makes the bots that play on with the input. The fuzzers pass the real ones.
    pub run: fn(&[u8], BotFactory) -> FuzzOutcome,
    /// Inputs that are accepted, to start mutating from.
    pub samples: fn() -> Vec<Vec<u8>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FuzzOutcome {
    Accepted,
    Refused,
}

pub const BOOT: Target = Target { name: "boot", run: boot::run, samples: boot::samples };
pub const MAPS: Target = Target { name: "maps", run: maps::run, samples: maps::samples };
pub const OPCODES: Target =
    Target { name: "opcodes", run: opcodes::run, samples: opcodes::samples };
pub const RECORDINGS: Target =
    Target { name: "recordings", run: recordings::run, samples: recordings::samples };
pub const REMOTES: Target =
    Target { name: "remotes", run: remotes::run, samples: remotes::samples };
pub const SAVES: Target = Target { name: "saves", run: saves::run, samples: saves::samples };
