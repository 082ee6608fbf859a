//! Finding out who took in a false packet, and on which link it was changed.
//!
//! Every packet ends at its sender, so the sender is the one to notice. It sends the end of its
//! history round, ahead of its bid. A station whose history contradicts that was *misled*: it bids
//! below all others, so the sender's version wins and it has to join afresh. The first of those and
//! the station before it are the suspects, since either may be lying about what it received.

use super::monitor::Charge;
use super::records::NeighbourFault;
use crate::StationId;
use crate::station::control::TamperTrace;
use crate::station::{NodeId, RingState};

/// This station's part in tracing false packets, until the ring forms again.
#[derive(Debug, Default)]
pub(super) struct TamperTracer {
    /// Its own trace, until that has been all the way round.
    open: Option<TamperTrace>,
    was_misled: bool,
    /// It has named its predecessor as a suspect.
    has_blamed: bool,
    /// Its successor has named it as one.
    was_blamed: bool,
}

impl TamperTracer {
    pub fn open(&self) -> Option<TamperTrace> {
        self.open
    }

    pub fn was_misled(&self) -> bool {
        self.was_misled
    }

    pub fn start(&mut self, trace: TamperTrace) {
        self.open = Some(trace);
    }

    /// Compares another station's trace with this history, and writes the result into it.
    pub fn check(&mut self, ring: &RingState, trace: &mut TamperTrace) -> Option<Charge> {
        if ring.history().contradicts(trace.sender, trace.sender_end) {
            self.was_misled = true;
            return self.name_suspects(ring, trace);
        }
        if trace.last_intact.is_some() {
            trace.last_intact = ring.own_id();
        }
        None
    }

    /// Closes this station's own trace, if that is the one that has come back.
    pub fn close(&mut self, returned: &TamperTrace) -> bool {
        self.open.take_if(|open| open.sender_end == returned.sender_end).is_some()
    }

    /// This station got the false version. If its predecessor says that it had the true one, one
    /// of the two lies.
    pub fn name_suspects(&mut self, ring: &RingState, trace: &mut TamperTrace) -> Option<Charge> {
        let last_intact = trace.last_intact.take();
        let predecessor = ring.predecessor().filter(|member| Some(member.id) == last_intact)?;
        trace.suspects = Some([predecessor.id, ring.own_id()?]);
        let is_first = !std::mem::replace(&mut self.has_blamed, true);
        is_first.then_some((predecessor.node, NeighbourFault::Altered))
    }

    /// It counts once a generation, so that a denial has time to come before the next.
    pub fn on_blamed(&mut self, successor: NodeId) -> Option<Charge> {
        let is_first = !std::mem::replace(&mut self.was_blamed, true);
        is_first.then_some((successor, NeighbourFault::Blamed))
    }

    /// Whether `blamer` is this station, although it has blamed nobody.
    pub fn is_misquoted(&self, ring: &RingState, blamer: StationId) -> bool {
        Some(blamer) == ring.own_id() && !self.has_blamed
    }

    #[cfg(feature = "sim")]
    pub fn pretend_to_have_blamed(&mut self) {
        self.has_blamed = true;
    }
}
