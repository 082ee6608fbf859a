//! Remote stations, which are not on the ring, but call a station that is.
//!
//! ringnet decides who is remote, finds each a gateway, and carries a stream of bytes between the
//! two. What goes on the stream is the application's business.

use std::time::Duration;

/// How a station on TCP takes part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LinkMode {
    /// On the ring, or not at all.
    #[default]
    Ring,
    /// On the ring if the others are near and can call it, and otherwise as a remote.
    Auto,
    /// As a remote, for as long as there is a gateway.
    Remote,
    /// The same, for a station that takes no calls and can call only through a tunnel, as a web page
    /// can. It dials the others' [tunnel ports](crate::endpoint::MeshEndpoint::set_tunnel_port), or
    /// port 0 for one that has none. With no gateway it ends, and starts no ring.
    Tunnelled,
}

/// Names one stream of a station. None is used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct StreamId(pub u64);

/// Something that has happened off the ring.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StreamEvent<'a> {
    /// A remote has called this station.
    RemoteOpened(StreamId),
    /// This station has reached a gateway, and is on no ring. If it ever is again,
    /// [`Event::Joined`](crate::Event::Joined) comes first.
    GatewayOpened(StreamId),
    /// The next bytes, cut anywhere.
    Bytes(StreamId, &'a [u8]),
    /// It has ended, other than by [`StreamAction::Close`]. A remote now looks for another gateway.
    Closed(StreamId),
    /// The same, from a gateway that has left politely.
    GatewayLeft(StreamId),
    /// A running mean of the round trip to the gateway, or to the nearer neighbour on the ring.
    RoundTrip(Duration),
    /// A remote gets this fifty times a second, in place of turns.
    Tick,
}

/// What the application wants done off the ring.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StreamAction {
    /// Sends these bytes.
    Send(StreamId, Vec<u8>),
    /// Closes, once what was sent has gone. A remote then looks for another gateway.
    Close(StreamId),
    /// Leaves the ring and goes on as a remote, unless the mode is [`LinkMode::Ring`].
    StepOff,
}
