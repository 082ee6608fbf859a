//! What the two ends of a connection say to each other.

use serde::{Deserialize, Serialize};

use super::directory::{RingPosition, StationInfo};
use super::identity::RingId;
use super::merge::MergeRank;
use crate::station::NodeId;

/// The body of a link frame. "I" is its sender, and "you" its receiver.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum LinkMessage {
    /// Are you there, and on what ring? It changes nothing on that ring.
    Probe(ProbeRequest),
    ProbeReply(ProbeReply),
    Hello(Hello),
    /// You are my predecessor.
    Welcome(Vec<StationInfo>),
    /// Your successor is `to`.
    Redirect {
        to: NodeId,
        peers: Vec<StationInfo>,
    },
    /// I can reach this station, which you would skip.
    Vouch(NodeId),
    /// You are not on my ring.
    Apart,
    /// Two stations cannot reach you, and the ring closes over you.
    Bypassed,
    /// Where the stations that I know of listen and stand.
    Peers(Vec<StationInfo>),
    Ping,
    Pong,
    Leaving,
    /// I never said that you passed me a false packet.
    Denial,
    /// I take newcomers only from my own networks, and you are on none of them.
    OutsideNetworks,
    /// Be my gateway. The answer is `Gateways`, or a close.
    Attach {
        from: StationInfo,
        ring_id: Option<RingId>,
    },
    /// I am your gateway. These are on my ring, and those are my other remotes.
    Gateways {
        from: NodeId,
        ring: Vec<StationInfo>,
        remotes: Vec<StationInfo>,
    },
    /// Answer at once, so that I can time it.
    Echo,
    EchoReply,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct ProbeRequest {
    pub from: StationInfo,
    /// `None` from a newcomer, which will take any.
    pub ring_id: Option<RingId>,
    /// Whether the prober has a history.
    pub is_member: bool,
    /// Before you answer, see whether you can reach me.
    pub call_back: bool,
    /// My part of a split, if I am looking for another.
    pub rank: Option<MergeRank>,
}

/// I take you, `to`, for my successor.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Hello {
    pub from: StationInfo,
    pub to: NodeId,
    pub is_member: bool,
    /// Those that I cannot reach, and that have a right to a second opinion.
    pub accused: Vec<NodeId>,
    /// Those that have left, and newcomers that I cannot reach.
    pub ignored: Vec<NodeId>,
    pub positions: Vec<(NodeId, RingPosition)>,
    /// How long I reckon that a lap will take.
    pub lap_millis: u16,
}

/// The answer to a probe.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct ProbeReply {
    pub from: StationInfo,
    pub ring_id: Option<RingId>,
    /// `None` from a station that is on no ring.
    pub rank: Option<MergeRank>,
    /// Whether the prober is to join my part of a split, if that is for mine to decide.
    pub invites: Option<bool>,
    pub is_running: bool,
    /// How long I reckon that a lap takes.
    pub lap_millis: u16,
    pub is_ready: bool,
    /// The prober is not on my ring.
    pub apart: bool,
    /// I was asked to call back, and could not.
    pub unreachable: bool,
    /// My ring, for a prober that is not on it. From a remote, its gateway's.
    pub ring: Vec<StationInfo>,
    /// My gateway, if I am a remote and have one.
    pub gateway: Option<NodeId>,
    /// I take newcomers from any network.
    pub is_public: bool,
    /// I would take you as a remote.
    pub is_gateway: bool,
    /// I would take you in no other way: my ring is not on TCP.
    pub is_only_gateway: bool,
}

impl LinkMessage {
    pub fn rewrite_addresses(&mut self, mut rewrite: impl FnMut(StationInfo) -> StationInfo) {
        let (from, others) = match self {
            Self::Probe(ProbeRequest { from, .. })
            | Self::Hello(Hello { from, .. })
            | Self::Attach { from, .. } => (Some(from), None),
            Self::Gateways { ring, remotes, .. } => {
                return ring.iter_mut().chain(remotes).for_each(|it| *it = rewrite(*it));
            }
            Self::Echo | Self::EchoReply => return,
            Self::ProbeReply(ProbeReply { from, ring, .. }) => (Some(from), Some(ring)),
            Self::Welcome(peers) | Self::Redirect { peers, .. } | Self::Peers(peers) => {
                (None, Some(peers))
            }
            Self::Vouch(_) | Self::Apart | Self::Bypassed | Self::OutsideNetworks => return,
            Self::Ping | Self::Pong | Self::Leaving | Self::Denial => return,
        };
        for it in from.into_iter().chain(others.into_iter().flatten()) {
            *it = rewrite(*it);
        }
    }
}
