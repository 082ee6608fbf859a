//! One connection: the greeting that opens it, and what its two ends say to each other.

use std::net::SocketAddr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::directory::Listing;
use crate::station::Key;
use crate::wire::{Deframer, Frame, Kind};
use crate::{Config, Error};

pub(crate) const MAGIC: &str = "ringnet/";
const RINGNET_VERSION: u16 = 1;
const MAX_NAME: usize = 64;
const MAX_GREETING: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct LinkId(pub(super) u64);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Message {
    /// A newcomer's first call, to any member: where do I belong?
    Enquire(Key),
    /// I take you, `to`, for my successor, having failed to reach those `skipped`.
    Hello {
        from: Listing,
        to: Key,
        skipped: Vec<Key>,
    },
    /// You are my predecessor.
    Welcome(Vec<Listing>),
    /// Your successor is `to`.
    Redirect {
        to: Key,
        peers: Vec<Listing>,
    },
    /// Ask again soon.
    Busy,
    Full,
    /// The station before you cannot reach you, and has taken your place.
    Bypassed,
    /// Where the stations that I know of listen.
    Peers(Vec<Listing>),
    Ping,
    Pong,
    Leaving,
}

/// The line that each end sends first. Its form is the same in every version.
pub(super) fn greeting(config: &Config) -> String {
    let name: String = config.name.escape_default().take(MAX_NAME).collect();
    format!("{MAGIC}{RINGNET_VERSION} {name}/{}", config.version)
}

#[derive(Debug)]
pub(super) struct Link {
    pub peer: SocketAddr,
    /// When to hang up on a caller that has not said what it wants.
    pub expires: Option<Duration>,
    pub deframer: Deframer,
    pub outbox: Vec<u8>,
    /// The peer's greeting so far; `None` once it has been accepted.
    heard: Option<Vec<u8>>,
}

impl Link {
    pub fn new(peer: SocketAddr, greeting: &str) -> Self {
        let outbox = format!("{greeting}\n").into_bytes();
        Self { peer, expires: None, deframer: Deframer::default(), outbox, heard: Some(Vec::new()) }
    }

    pub fn send(&mut self, message: &Message) {
        Frame::from_message(Kind::Link, message).write_to(&mut self.outbox);
    }

    /// Takes what is still to come of the peer's greeting off the front of `input`.
    pub fn hear_greeting(&mut self, input: &mut &[u8], ours: &str) -> Result<(), Error> {
        while let Some(heard) = &mut self.heard
            && let Some(&byte) = input.split_off_first()
        {
            let foreign = MAGIC.as_bytes().get(heard.len()).is_some_and(|&magic| magic != byte);
            if foreign || heard.len() == MAX_GREETING {
                return Err(Error::NotRingnet(self.peer));
            } else if byte != b'\n' {
                heard.push(byte);
            } else if heard == ours.as_bytes() {
                self.heard = None;
            } else {
                let theirs = heard.escape_ascii().to_string();
                return Err(Error::Version { addr: self.peer, theirs, ours: ours.to_owned() });
            }
        }
        Ok(())
    }
}
