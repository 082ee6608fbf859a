//! Probes: questions to a station on a connection of their own, which stop no ring.

use std::net::SocketAddr;
use std::time::Duration;

use super::link::LinkId;
use crate::station::NodeId;

/// For an answer from a member of a stopped ring, on top of that ring's slack.
pub(super) const ANSWER_TIMEOUT: Duration = Duration::from_millis(600);
/// Long enough for TCP to repeat a lost SYN once.
pub(super) const DIAL_TIMEOUT: Duration = Duration::from_secs(2);
const CONTACT_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ProbePurpose {
    /// A newcomer's first call, to any member.
    Contact,
    /// Is this station of a stopped ring still there?
    Liveness(NodeId),
    /// Is this lost station on a ring that outranks ours?
    Search,
    /// Could this station be a neighbour?
    GapCheck { call_back: bool },
    /// Can `asker`, which waits on `link`, be reached?
    CallBack { link: LinkId, asker: NodeId, invites: Option<bool> },
}

impl ProbePurpose {
    /// How long to wait for the reply, before the ring's slack is added.
    pub fn timeout(self) -> Duration {
        match self {
            Self::Liveness(_) => ANSWER_TIMEOUT,
            Self::Search | Self::CallBack { .. } | Self::GapCheck { call_back: false } => {
                DIAL_TIMEOUT
            }
            Self::Contact | Self::GapCheck { call_back: true } => CONTACT_TIMEOUT,
        }
    }

    pub fn is_liveness(self) -> bool {
        matches!(self, Self::Liveness(_))
    }
}

/// A probe that waits for its reply.
#[derive(Clone, Copy, Debug)]
pub(super) struct Probe {
    pub purpose: ProbePurpose,
    pub addr: SocketAddr,
    pub since: Duration,
    pub until: Duration,
}
