//! One connection: the greeting that opens it, and the bytes that wait at either end.

use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use super::message::Message;
use crate::Error;
use crate::app::MAGIC;
use crate::wire::{Deframer, Frame, Kind};

const MAX_GREETING: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct LinkId(pub(super) u64);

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

    pub fn peer_ip(&self) -> IpAddr {
        self.peer.ip().to_canonical()
    }

    pub fn send(&mut self, mut message: Message) {
        message.rewrite_listings(|listing| listing.told_to(self.peer_ip()));
        Frame::from_message(Kind::Link, &message).write_to(&mut self.outbox);
    }

    /// The link message in `frame`, if it holds one, with addresses that are good here.
    pub fn read(&self, frame: &Frame) -> Option<Message> {
        let mut message: Message = (frame.kind() == Kind::Link).then(|| frame.message())??;
        message.rewrite_listings(|listing| listing.heard_from(self.peer_ip()));
        Some(message)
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
