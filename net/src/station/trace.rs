//! Finding out who took in a false packet, and on which link it turned false.
//!
//! Every packet ends at its sender, so the sender is the one to notice. It sends its own mark round,
//! ahead of its bid. A station whose history contradicts that was *misled*: it bids below all
//! others, so the sender's version wins and it has to join afresh. The first of those and the
//! station before it are the suspects, since either may be lying about what it received.

use std::time::Duration;

use super::conduct::Violation;
use super::control::{ControlMessage, FaultReport, TamperTrace};
use super::{NodeId, Station};
use crate::{Application, Event, MAX_STATIONS, Offence, Reason, StationId};

/// A word whose author has gone stops here: after a full ring, and as many newcomers.
const MAX_HOPS: u8 = 2 * MAX_STATIONS as u8;

/// This station's part in a tamper trace, until the ring forms again.
#[derive(Debug, Default)]
pub(super) struct TamperTracer {
    /// Its own tamper trace, until that has been all the way round.
    open: Option<TamperTrace>,
    pub was_misled: bool,
    pub has_blamed: bool,
    was_blamed: bool,
}

impl<A: Application> Station<A> {
    /// Whether, since this was last asked, it has been falsely said to blame its predecessor.
    pub fn take_denial(&mut self) -> bool {
        std::mem::take(&mut self.denies_blaming)
    }

    pub fn on_denial(&mut self, successor: NodeId) {
        self.conduct.get_mut(successor).into_iter().for_each(|record| record.forget_blame());
    }

    /// Stops the ring, because others have been told what this station knows to be false. Only a
    /// packet is `traceable`: by the time of a commit the stations may stand in another order.
    pub(super) fn start_trace(&mut self, now: Duration, traceable: bool) {
        let Some(sender) = self.id_of(self.node) else { return };
        let (sender_end, last_intact) = (self.history.end(), traceable.then_some(sender));
        self.tracer.open = Some(TamperTrace { sender, sender_end, last_intact, suspects: None });
        self.reform(now, Some(Reason::Altered));
    }

    pub(super) fn is_tracing(&self) -> bool {
        self.tracer.open.is_some()
    }

    /// Goes before each bid, since the last may have been lost.
    pub(super) fn repeat_trace(&mut self) {
        if let Some(trace) = self.tracer.open {
            self.send_report(FaultReport::TamperTrace(trace));
        }
    }

    pub(super) fn send_report(&mut self, report: FaultReport) {
        self.send_control(&ControlMessage::FaultReport { author: self.node, hops: 0, report });
    }

    pub(super) fn on_report(
        &mut self,
        now: Duration,
        author: NodeId,
        hops: u8,
        mut report: FaultReport,
    ) {
        if !self.monitor.admit_report() {
            return;
        }
        let goes_on = author != self.node && hops < MAX_HOPS;
        let was_misled = self.tracer.was_misled;
        match &mut report {
            FaultReport::TamperTrace(trace) if author == self.node => {
                self.finish_trace(now, *trace)
            }
            FaultReport::TamperTrace(trace) if self.is_member() => {
                if self.id_of(author) == Some(trace.sender) {
                    self.check_trace(now, trace);
                }
            }
            &mut FaultReport::Suspects([_, after]) if !goes_on => self.deny_if_false(after),
            &mut FaultReport::Suspects(suspects) => self.on_suspects(now, suspects),
            &mut FaultReport::Complaint { accused, offence } if goes_on => {
                self.on_complaint(now, author, accused, offence);
            }
            FaultReport::TamperTrace(_) | FaultReport::Complaint { .. } => {}
        }
        if goes_on {
            self.send_control(&ControlMessage::FaultReport { author, hops: hops + 1, report });
        }
        if self.tracer.was_misled && !was_misled {
            // Any bid that it has made rests on the false packet.
            self.reform(now, Some(Reason::Altered));
        }
    }

    fn check_trace(&mut self, now: Duration, trace: &mut TamperTrace) {
        if self.history.contradicts(trace.sender, trace.sender_end) {
            self.tracer.was_misled = true;
            self.name_suspects(now, trace);
        } else if trace.last_intact.is_some() {
            trace.last_intact = self.id_of(self.node);
        }
    }

    /// It got the false version. If its predecessor says it had the true one, one of them lies.
    fn name_suspects(&mut self, now: Duration, trace: &mut TamperTrace) {
        let last_intact = trace.last_intact.take();
        let predecessor = self.predecessor().map(|it| it.id).filter(|&id| Some(id) == last_intact);
        let Some(suspects) = predecessor.zip(self.id_of(self.node)) else { return };
        trace.suspects = Some(suspects.into());
        if !std::mem::replace(&mut self.tracer.has_blamed, true) {
            self.blame_predecessor(now, Violation::Altered);
        }
    }

    fn finish_trace(&mut self, now: Duration, mut trace: TamperTrace) {
        if self.tracer.open.take_if(|open| open.sender_end == trace.sender_end).is_none() {
            return;
        }
        self.name_suspects(now, &mut trace);
        if let Some(suspects) = trace.suspects {
            self.send_report(FaultReport::Suspects(suspects));
            self.on_suspects(now, suspects);
        }
    }

    fn on_suspects(&mut self, now: Duration, suspects: [StationId; 2]) {
        let [Some(before), Some(after)] = suspects.map(|id| self.member(id)) else { return };
        if self.last_predecessor_of(after.id) != Some(before.id) {
            return;
        }
        self.app.event(now, Event::Suspected { offence: Offence::Altering, suspects: &suspects });
        self.deny_if_false(after.id);
        // Once a generation, so that a denial has time to come before the next.
        if before.node == self.node && !std::mem::replace(&mut self.tracer.was_blamed, true) {
            self.record_violation(now, after.node, Violation::Blamed);
        }
    }

    fn deny_if_false(&mut self, blamer: StationId) {
        self.denies_blaming |= Some(blamer) == self.id_of(self.node) && !self.tracer.has_blamed;
    }
}
