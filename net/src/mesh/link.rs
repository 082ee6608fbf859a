//! One connection: the greeting that opens it, its encryption, and the bytes that wait at either
//! end.

use std::borrow::Cow;
use std::io::ErrorKind;
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use super::directory::StationInfo;
use super::message::{LinkMessage, ProbeReply, ProbeRequest};
use super::overlay::OverlayKey;
use crate::app::MAGIC;
use crate::secure::{Channel, ChannelError, Origin};
use crate::wire::{Damaged, Deframer, Frame, FrameKind, MAX_BODY};
use crate::{Error, StationId, StreamId};

const MAX_GREETING: usize = 128;
/// Ends the greeting of a station that has a password.
const HAS_PASSWORD: &str = " password";

/// Names one connection of an endpoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LinkId(pub(super) u64);

impl From<LinkId> for StreamId {
    fn from(LinkId(number): LinkId) -> Self {
        Self(number)
    }
}

/// A connection with a remote carries no packets, so its stream has their kind of frame.
const STREAM_FRAME: FrameKind =
    FrameKind::Packet { from: StationId::from_low_bits(0), last: false };

/// The bytes of a remote's stream, if `frame` holds some.
pub(super) fn stream_bytes(frame: &Frame) -> Option<&[u8]> {
    frame.body(&[]).filter(|_| frame.kind() == STREAM_FRAME)
}

/// Which end of a connection, if either, can only make tunnelled calls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Tunnelled {
    #[default]
    Neither,
    ThisEnd,
    Peer,
    /// It is on an overlay, and the peer has this key.
    Overlay(OverlayKey),
}

/// The state of one connection.
pub(super) struct Link {
    peer: SocketAddr,
    /// Where a caller is. A station that this one dialled counts as inside.
    origin: Origin,
    pub tunnelled: Tunnelled,
    /// When to hang up on a caller that is still waiting.
    expires: Option<Duration>,
    /// Whether the peer has sent a message, or opened a handshake with this ring's key id.
    is_genuine: bool,
    deframer: Deframer,
    /// Frames to be sent, not yet encrypted.
    outbox: Vec<u8>,
    /// `None` on a ring with no password.
    channel: Option<Channel>,
    /// This station's greeting, until it has been sent.
    unsent: Vec<u8>,
    /// The peer's greeting so far; `None` once it has been accepted.
    peer_greeting: Option<Vec<u8>>,
}

impl Link {
    pub fn new(peer: SocketAddr, greeting: &str, channel: Option<Channel>) -> Self {
        let ending = if channel.is_some() { HAS_PASSWORD } else { "" };
        Self {
            peer,
            origin: Origin::Inside(peer.ip().to_canonical()),
            tunnelled: Tunnelled::Neither,
            expires: None,
            is_genuine: false,
            deframer: Deframer::default(),
            outbox: Vec::new(),
            channel,
            unsent: format!("{greeting}{ending}\n").into_bytes(),
            peer_greeting: Some(Vec::new()),
        }
    }

    /// The same link, as one that the peer opened.
    pub fn incoming(self, origin: Origin, expires: Duration) -> Self {
        Self { origin, expires: Some(expires), ..self }
    }

    pub fn peer(&self) -> SocketAddr {
        self.peer
    }

    pub fn origin(&self) -> Origin {
        self.origin
    }

    pub fn expires(&self) -> Option<Duration> {
        self.expires
    }

    pub fn keep_open(&mut self) {
        self.expires = None;
    }

    pub fn is_genuine(&self) -> bool {
        self.is_genuine
    }

    pub fn mark_genuine(&mut self) {
        self.is_genuine = true;
    }

    pub fn channel(&self) -> Option<&Channel> {
        self.channel.as_ref()
    }

    pub fn channel_mut(&mut self) -> Option<&mut Channel> {
        self.channel.as_mut()
    }

    /// Takes the next frame off the front of what [`receive`](Self::receive) returned.
    pub fn next_frame(&mut self, stream: &mut &[u8]) -> Option<Result<Frame, Damaged>> {
        self.deframer.next(stream)
    }

    /// Queues the station's frames.
    pub fn send_frames(&mut self, frames: &[u8]) {
        self.outbox.extend_from_slice(frames);
    }

    /// Queues bytes of a remote's stream.
    pub fn send_stream(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(MAX_BODY) {
            Frame::new(STREAM_FRAME, &[], chunk).write_to(&mut self.outbox);
        }
    }

    pub fn peer_ip(&self) -> IpAddr {
        self.peer.ip().to_canonical()
    }

    pub fn is_guessing(&self) -> bool {
        self.channel.as_ref().is_some_and(Channel::is_guessing)
    }

    pub fn send(&mut self, mut message: LinkMessage) {
        message.rewrite_addresses(|info| match self.tunnelled {
            Tunnelled::Overlay(_) => info.for_overlay(),
            _ => info.for_receiver(self.peer_ip()),
        });
        Frame::from_message(FrameKind::Link, &message).write_to(&mut self.outbox);
    }

    /// All that can go on the wire now.
    pub fn take_output(&mut self) -> Vec<u8> {
        let mut wire = std::mem::take(&mut self.unsent);
        match &mut self.channel {
            Some(channel) => channel.send(&mut self.outbox, &mut wire),
            None => wire.append(&mut self.outbox),
        }
        wire
    }

    /// Takes bytes from the wire, and gives those that are for the deframer.
    pub fn receive<'a>(&mut self, mut input: &'a [u8], ours: &str) -> Result<Cow<'a, [u8]>, Error> {
        self.receive_greeting(&mut input, ours)?;
        let Some(channel) = &mut self.channel else { return Ok(input.into()) };
        channel.receive(input).map(Cow::Owned).map_err(|fault| match fault {
            ChannelError::WrongPassword => Error::WrongPassword(self.peer),
            ChannelError::TooManyGuesses => Error::TooManyGuesses(self.peer),
            ChannelError::Garbled => Error::Connect(self.peer, ErrorKind::InvalidData),
        })
    }

    /// The link message in `frame`, if it holds one, with addresses that are good here.
    pub fn read(&mut self, frame: &Frame) -> Option<LinkMessage> {
        let mut message: LinkMessage =
            (frame.kind() == FrameKind::Link).then(|| frame.message())??;
        message.rewrite_addresses(|info| info.as_received_from(self.peer_ip()));
        match (self.tunnelled, &mut message) {
            // A remote that is lost is searched for, and must not choose whom this station calls.
            (Tunnelled::Neither, LinkMessage::Attach { from, .. }) => {
                from.addr.set_ip(self.peer_ip())
            }
            (Tunnelled::Neither, _) => {}
            (Tunnelled::ThisEnd, message) => message.rewrite_addresses(StationInfo::through_tunnel),
            // Its address may be a proxy's, so it must not be able to have this station dial there.
            (Tunnelled::Peer, LinkMessage::Probe(ProbeRequest { call_back: true, .. })) => {
                return None;
            }
            (
                Tunnelled::Peer,
                LinkMessage::Probe(ProbeRequest { from, .. }) | LinkMessage::Attach { from, .. },
            ) => {
                (from.addr, from.tunnel) = (SocketAddr::new(self.peer_ip(), 0), Default::default());
            }
            (Tunnelled::Peer, LinkMessage::Echo | LinkMessage::Leaving) => {}
            (Tunnelled::Peer, _) => return None,
            (Tunnelled::Overlay(key), message) => {
                match message {
                    LinkMessage::Probe(ProbeRequest { from, call_back: false, .. })
                    | LinkMessage::ProbeReply(ProbeReply { from, .. })
                    | LinkMessage::Attach { from, .. } => from.overlay = Some(key),
                    LinkMessage::Gateways { .. }
                    | LinkMessage::Echo
                    | LinkMessage::EchoReply
                    | LinkMessage::Leaving => {}
                    _ => return None,
                }
                message.rewrite_addresses(StationInfo::as_received_on_overlay);
            }
        }
        self.is_genuine = true;
        Some(message)
    }

    /// Takes what is still to come of the peer's greeting off the front of `input`.
    fn receive_greeting(&mut self, input: &mut &[u8], ours: &str) -> Result<(), Error> {
        while let Some(peer_greeting) = &mut self.peer_greeting
            && let Some(&byte) = input.split_off_first()
        {
            let foreign =
                MAGIC.as_bytes().get(peer_greeting.len()).is_some_and(|&magic| magic != byte);
            if foreign || peer_greeting.len() == MAX_GREETING {
                return Err(Error::NotRingnet(self.peer));
            } else if byte != b'\n' {
                peer_greeting.push(byte);
            } else if let Some(theirs) = self.peer_greeting.take() {
                self.compare_greetings(&theirs, ours)?;
            }
        }
        Ok(())
    }

    fn compare_greetings(&self, theirs: &[u8], ours: &str) -> Result<(), Error> {
        let with_password = theirs.strip_suffix(HAS_PASSWORD.as_bytes());
        let theirs = with_password.unwrap_or(theirs);
        if theirs != ours.as_bytes() {
            let theirs = theirs.escape_ascii().to_string();
            return Err(Error::Version { addr: self.peer, theirs, ours: ours.to_owned() });
        }
        match (with_password, &self.channel) {
            (Some(_), None) => Err(Error::NeedsPassword(self.peer)),
            // Going on in the clear would let anybody pose as the ring.
            (None, Some(_)) => Err(Error::NeedsNoPassword(self.peer)),
            _ => Ok(()),
        }
    }
}
