//! Watching the neighbours.
//!
//! An honest station forwards nothing that is wrong, and sends as soon as it has forwarded the
//! token. So what is seen here is the predecessor's own doing, and no third station can fake it.
//! One that stalls outright holds up its forwarding too, which looks like a long wire. But then it
//! is also slow to answer its own predecessor, so the successor is pinged while laps are slow.

use std::time::Duration;

use super::Context;
use super::records::{DelayBudget, NeighbourFault};
use super::stopwatch::Stopwatch;
use crate::station::control::Gather;
use crate::station::timer::{MIN_TOKEN_TIMEOUT, TokenTimer};
use crate::station::token::MAX_PACKETS_IN_A_ROW;
use crate::station::{NodeId, WrappingCounter};
use crate::{MAX_STATIONS, Reason};

/// How long any station may take to send, on top of the time that a full packet takes.
const GRACE: Duration = Duration::from_millis(200);
/// Several from every member. A flood of more gets no farther than the first honest station.
const MAX_REPORTS_IN_A_ROUND: usize = 4 * MAX_STATIONS;

/// A violation, and the station whose it is.
pub(super) type Charge = (NodeId, NeighbourFault);

/// Times the neighbours and checks what the predecessor sends. Its methods return what they find.
#[derive(Debug, Default)]
pub(super) struct NeighbourMonitor {
    /// Who is at the other end of the incoming connection. On cables it is nobody, since there a
    /// lost or damaged frame is noise.
    caller: Option<NodeId>,
    /// Runs while the predecessor holds the token.
    turn: Option<Stopwatch>,
    /// The latest lap was slow, and the successor has yet to be pinged for it.
    was_lap_slow: bool,
    /// Runs until the successor answers.
    ping: Option<Stopwatch>,
    /// How late its answers have been. A bad link uses this up too, but soon stops the ring as
    /// well.
    lag: DelayBudget,
    /// How many packets in a row have been seen to keep the token.
    kept: u8,
    /// Every packet that the predecessor has sent since the ring formed has been taken in.
    has_missed_nothing: bool,
    /// The round of the latest damage. A burst of it counts once.
    damaged_in: Option<WrappingCounter>,
    reports: usize,
}

impl NeighbourMonitor {
    pub fn on_formed(&mut self) {
        *self = Self { caller: self.caller, has_missed_nothing: true, ..Self::default() };
    }

    pub fn on_new_predecessor(&mut self, caller: NodeId) {
        self.caller = Some(caller);
        self.on_missed_frame();
    }

    pub fn tick(&mut self, now: Duration) {
        for stopwatch in self.turn.iter_mut().chain(&mut self.ping) {
            stopwatch.read(now);
        }
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.turn.into_iter().chain(self.ping).map(Stopwatch::deadline).min()
    }

    /// Counts a fault report, and returns whether it is within this round's limit.
    pub fn admit_report(&mut self) -> bool {
        self.reports = self.reports.saturating_add(1);
        self.reports <= MAX_REPORTS_IN_A_ROUND
    }

    pub fn on_missed_frame(&mut self) {
        self.has_missed_nothing = false;
    }

    /// Whether the speaker may send one more packet, which is its `last` or is not.
    pub fn allows_packet(&self, last: bool) -> bool {
        last || self.kept + 1 < MAX_PACKETS_IN_A_ROW
    }

    pub fn on_lap(&mut self, lap: Duration, timer: &TokenTimer) {
        self.was_lap_slow = lap > GRACE + timer.backlog();
    }

    /// Starts to time a ping if a slow lap calls for one, and returns whether it did.
    pub fn start_ping(&mut self, now: Duration) -> bool {
        let is_due = self.ping.is_none() && std::mem::take(&mut self.was_lap_slow);
        if is_due {
            self.ping = Some(Stopwatch::start(now));
        }
        is_due
    }

    pub fn on_pong(&mut self, cx: &Context<'_>, round_trip: Duration) -> Option<NeighbourFault> {
        let taken = self.ping.take()?.read(cx.now);
        let late = taken.saturating_sub(round_trip + GRACE + cx.timer.backlog());
        // The way back can stall for any time without stopping the ring.
        self.lag.spend(cx.now, late.min(MIN_TOKEN_TIMEOUT)).then_some(NeighbourFault::Lagged)
    }

    pub fn on_packet(
        &mut self,
        cx: &Context<'_>,
        last: bool,
        predecessor_is_next: bool,
    ) -> Option<Charge> {
        let charge = self.end_turn(cx);
        self.kept = if last { 0 } else { self.kept + 1 };
        self.turn = (last && predecessor_is_next).then(|| Stopwatch::start(cx.now));
        charge
    }

    /// The ring has stopped, perhaps with the token at the predecessor.
    pub fn on_stop(&mut self, cx: &Context<'_>) -> Option<Charge> {
        (self.ping, self.was_lap_slow, self.reports) = (None, false, 0);
        self.turn.take_if(|_| self.caller.is_none());
        self.end_turn(cx)
    }

    pub fn on_gather(&mut self, cx: &Context<'_>, gather: &Gather) -> [Option<Charge>; 2] {
        let has_missed_nothing = std::mem::take(&mut self.has_missed_nothing);
        let has_more = gather.candidates.last().is_some_and(|sender| {
            Some(sender.node) == self.caller
                && cx.ring.has_member(sender.node)
                && cx.ring.offer().is_some_and(|end| sender.history_end.length > end.length)
        });
        let timed_out = cx.failure.or(gather.cause) == Some(Reason::Timeout);
        let withheld = has_more && has_missed_nothing && timed_out;
        let bid = match gather.cause {
            _ if !gather.is_own_bid => None,
            // Those are traced to their cause, which may well be another station.
            Some(Reason::Altered | Reason::Flood) => None,
            None if cx.is_running => Some(NeighbourFault::Fault),
            _ => Some(NeighbourFault::Bid),
        };
        [withheld.then_some(NeighbourFault::Held(MIN_TOKEN_TIMEOUT)), bid]
            .map(|it| self.caller.zip(it))
    }

    pub fn on_damage(&mut self, round: WrappingCounter) -> Option<Charge> {
        self.on_missed_frame();
        let is_first = self.damaged_in.replace(round) != Some(round);
        self.caller.zip(is_first.then_some(NeighbourFault::Fault))
    }

    /// Neither has any use while the ring runs.
    pub fn on_resend_or_commit(&mut self, cx: &Context<'_>) -> Option<Charge> {
        self.on_missed_frame();
        self.caller.zip(cx.is_running.then_some(NeighbourFault::Fault))
    }

    fn end_turn(&mut self, cx: &Context<'_>) -> Option<Charge> {
        let held = self.turn.take()?.read(cx.now).saturating_sub(GRACE + cx.timer.profile().hop);
        if held.is_zero() {
            return None;
        }
        // However long it was, once is an accident.
        Some((cx.ring.predecessor()?.node, NeighbourFault::Held(held.min(MIN_TOKEN_TIMEOUT))))
    }
}
