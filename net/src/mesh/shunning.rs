//! Closing the ring over a station that misbehaves.
//!
//! Only a neighbour can see an offence at first hand, so the first witness moves away and lets
//! another see it too. The two then stand on either side of the offender, and link up past it. Each
//! acts on what it saw itself: no made-up complaint can drop a station.

use std::time::Duration;

use super::directory::{Gap, Health, Listing};
use super::message::Message;
use super::{Mesh, PAUSE};
use crate::station::{Case, Key};
use crate::{Application, Reason};

/// Between attempts to dial past an offender, since each stops the ring.
const BYPASS_PAUSE: Duration = Duration::from_secs(1);

#[derive(Debug, Default)]
pub(super) struct Shunning {
    not_before: Duration,
    /// It has waited for its complaint to get round the ring, which a step would break.
    has_waited: bool,
}

enum Step {
    /// Dial past the successor.
    Bypass,
    Move(Gap),
}

impl<A: Application> Mesh<A> {
    /// Does whatever the station's watch on its neighbours calls for.
    pub(super) fn shun(&mut self, now: Duration) {
        if let (true, Some(predecessor)) = (self.station.take_denial(), self.predecessor) {
            self.send(predecessor.link, Message::Denial);
        }
        if let Some(predecessor) = self.predecessor.filter(|it| self.station.bars(it.key)) {
            self.dismiss(predecessor.link, Message::Bypassed);
        }
        if self.station.take_new_complaint() {
            // A ring that cannot form is about to be mended, so its patience starts afresh.
            self.stop = None;
        }
        let Some(successor) = self.successor.neighbour() else { return };
        // An inquest has to go round the ring as it stood.
        if now >= self.shunning.not_before && self.station.failure() != Some(Reason::Altered) {
            self.step_if_due(now, successor.key);
        }
    }

    fn step_if_due(&mut self, now: Duration, successor: Key) {
        let cases = self.station.cases();
        let step = cases.iter().find_map(|case| Some((case.accused, self.next_step(case)?)));
        let has_waited = std::mem::take(&mut self.shunning.has_waited);
        match step {
            None => return,
            Some(_) if !has_waited => {
                self.shunning =
                    Shunning { not_before: now + PAUSE + self.slack(), has_waited: true };
                return;
            }
            Some((_, Step::Bypass)) => {
                let up = self.directory.up();
                for offender in up.iter().take_while(|it| self.station.shuns(it.key)) {
                    self.directory.set_health(offender.key, Health::Unreachable);
                }
                self.shunning.not_before = now + BYPASS_PAUSE;
            }
            Some((accused, Step::Move(gap))) => {
                self.station.made_way_for_witness(accused);
                self.directory.move_to(gap.angle(&mut self.rng));
                if let Some(predecessor) = self.predecessor {
                    self.dismiss(predecessor.link, self.redirection(successor));
                }
            }
        }
        self.choose_successor(now, None);
    }

    /// The ring is to close over those between `caller` and this station.
    pub(super) fn bar_the_shunned(&mut self, caller: Listing) {
        self.directory.between(caller).into_iter().for_each(|key| self.station.close_over(key));
    }

    fn next_step(&mut self, case: &Case) -> Option<Step> {
        let (me, up) = (self.directory.me, self.directory.up());
        let ring = Gap::all(up.iter().copied().chain([me]));
        let before = ring.iter().find(|gap| gap.after.key == case.accused)?.before.key;
        let after = ring.iter().find(|gap| gap.before.key == case.accused)?.after.key;
        let Some(fellows) = &case.fellows else {
            return (before == me.key).then_some(Step::Bypass);
        };
        if before == me.key && (after == me.key || fellows.contains(&after)) {
            return Some(Step::Bypass);
        }

        let successor = up.first()?.key;
        let mut gaps = Gap::all(up);
        gaps.retain(|gap| gap.after.key != successor);
        let is_beside = [before, after].contains(&me.key);
        let gap = if is_beside && case.needs_witness {
            self.gap_away_from(case.accused, gaps)
        } else if is_beside || fellows.contains(&before) && fellows.contains(&after) {
            None
        } else {
            // With both sides free, the two must choose differently without a word.
            let is_least = me.key < *fellows.first()?;
            let goes_before = fellows.contains(&after) || !fellows.contains(&before) && is_least;
            let side = |gap: &Gap| if goes_before { gap.after.key } else { gap.before.key };
            gaps.into_iter().find(|gap| side(gap) == case.accused)
        };
        gap.map(Step::Move)
    }

    /// A ring of three has no such gap, but there the other side will do.
    fn gap_away_from(&mut self, accused: Key, gaps: Vec<Gap>) -> Option<Gap> {
        let is_beside = |gap: &Gap| [gap.before.key, gap.after.key].contains(&accused);
        let (beside, away): (Vec<_>, Vec<_>) = gaps.into_iter().partition(is_beside);
        self.rng.choice(away).or(beside.first().copied())
    }
}
