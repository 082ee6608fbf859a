//! Closing the ring over a station that misbehaves.
//!
//! Only a neighbour can see an offence at first hand, so the first witness moves away and lets
//! another see it too. The two then stand on either side of the offender, and link up past it. Each
//! acts on what it saw itself: no made-up complaint can drop a station.

use std::time::Duration;

use super::directory::{Gap, Reachability, StationInfo};
use super::message::LinkMessage;
use super::{MeshEndpoint, PAUSE};
use crate::station::{EvictionCase, NodeId};
use crate::{Application, Reason};

/// Between attempts to dial past an offender, since each stops the ring.
const BYPASS_PAUSE: Duration = Duration::from_secs(1);

#[derive(Debug, Default)]
pub(super) struct Eviction {
    not_before: Duration,
    /// It has waited for its complaint to get round the ring, which a step would break.
    has_waited: bool,
}

enum EvictionStep {
    /// Dial past the successor.
    Bypass,
    Move(Gap),
}

impl<A: Application> MeshEndpoint<A> {
    /// Does whatever the station's watch on its neighbours calls for.
    pub(super) fn evict(&mut self, now: Duration) {
        if let (true, Some(predecessor)) = (self.station.take_denial(), self.predecessor) {
            self.send(predecessor.link, LinkMessage::Denial);
        }
        if let Some(predecessor) = self.predecessor.filter(|it| self.station.is_blocked(it.node)) {
            self.close_with(predecessor.link, LinkMessage::Bypassed);
        }
        if self.station.take_new_complaint() {
            // A ring that cannot form is about to be mended, so its patience starts afresh.
            self.stop = None;
        }
        let Some(successor) = self.successor.neighbour() else { return };
        // A tamper trace has to go round the ring as it stood.
        if now >= self.eviction.not_before && self.station.failure() != Some(Reason::Altered) {
            self.step_if_due(now, successor.node);
        }
    }

    fn step_if_due(&mut self, now: Duration, successor: NodeId) {
        let cases = self.station.cases();
        let step = cases.iter().find_map(|case| Some((case.accused, self.next_step(case)?)));
        let has_waited = std::mem::take(&mut self.eviction.has_waited);
        match step {
            None => return,
            Some(_) if !has_waited => {
                self.eviction =
                    Eviction { not_before: now + PAUSE + self.slack(), has_waited: true };
                return;
            }
            Some((_, EvictionStep::Bypass)) => {
                let up = self.directory.up();
                for offender in up.iter().take_while(|it| self.station.would_evict(it.node)) {
                    self.directory.set_reachability(offender.node, Reachability::Unreachable);
                }
                self.eviction.not_before = now + BYPASS_PAUSE;
            }
            Some((accused, EvictionStep::Move(gap))) => {
                self.station.made_way_for_witness(accused);
                self.directory.move_to(gap.angle(&mut self.rng));
                if let Some(predecessor) = self.predecessor {
                    self.close_with(predecessor.link, self.redirection(successor));
                }
            }
        }
        self.choose_successor(now, None);
    }

    /// The ring is to close over those between `caller` and this station.
    pub(super) fn block_skipped(&mut self, caller: StationInfo) {
        self.directory.between(caller).into_iter().for_each(|node| self.station.close_over(node));
    }

    fn next_step(&mut self, case: &EvictionCase) -> Option<EvictionStep> {
        let (me, up) = (self.directory.me, self.directory.up());
        let ring = Gap::all(up.iter().copied().chain([me]));
        let before = ring.iter().find(|gap| gap.after.node == case.accused)?.before.node;
        let after = ring.iter().find(|gap| gap.before.node == case.accused)?.after.node;
        let Some(other_witnesses) = &case.other_witnesses else {
            return (before == me.node).then_some(EvictionStep::Bypass);
        };
        if before == me.node && (after == me.node || other_witnesses.contains(&after)) {
            return Some(EvictionStep::Bypass);
        }

        let successor = up.first()?.node;
        let mut gaps = Gap::all(up);
        gaps.retain(|gap| gap.after.node != successor);
        let is_beside = [before, after].contains(&me.node);
        let gap = if is_beside && case.needs_witness {
            self.gap_away_from(case.accused, gaps)
        } else if is_beside || other_witnesses.contains(&before) && other_witnesses.contains(&after)
        {
            None
        } else {
            // With both sides free, the two must choose differently without a word.
            let is_least = me.node < *other_witnesses.first()?;
            let goes_before =
                other_witnesses.contains(&after) || !other_witnesses.contains(&before) && is_least;
            let side = |gap: &Gap| if goes_before { gap.after.node } else { gap.before.node };
            gaps.into_iter().find(|gap| side(gap) == case.accused)
        };
        gap.map(EvictionStep::Move)
    }

    /// A ring of three has no such gap, but there the other side will do.
    fn gap_away_from(&mut self, accused: NodeId, gaps: Vec<Gap>) -> Option<Gap> {
        let is_beside = |gap: &Gap| [gap.before.node, gap.after.node].contains(&accused);
        let (beside, away): (Vec<_>, Vec<_>) = gaps.into_iter().partition(is_beside);
        self.rng.choice(away).or(beside.first().copied())
    }
}
