//! Closing the ring over a station that misbehaves.
//!
//! Only a neighbour can see an offence at first hand, so the first witness moves away and lets
//! another see it too. The two then stand on either side of the offender, and link up past it. Each
//! acts on what it saw itself: no forged complaint can drop a station.

use std::time::Duration;

use super::directory::{Directory, Gap};
use super::timer::RETRY_PAUSE;
use crate::station::{EvictionCase, NodeId};

/// Between attempts to dial past an offender, since each stops the ring.
const BYPASS_PAUSE: Duration = Duration::from_secs(1);

pub(super) enum EvictionStep {
    /// Dial past the successor.
    Bypass,
    /// Take another position, for the case against `accused`.
    Move { accused: NodeId, gap: Gap },
}

#[derive(Clone, Copy, Debug, Default)]
enum Pause {
    #[default]
    None,
    /// For its complaint to get round the ring, which a step would break.
    BeforeStep(Duration),
    AfterBypass(Duration),
}

/// Chooses and paces this station's steps against offenders.
#[derive(Debug, Default)]
pub(super) struct Eviction {
    pause: Pause,
}

impl Eviction {
    /// The step to take now, if any.
    pub fn poll(
        &mut self,
        now: Duration,
        cases: &[EvictionCase],
        directory: &Directory,
        slack: Duration,
        rng: &mut fastrand::Rng,
    ) -> Option<EvictionStep> {
        if let Pause::BeforeStep(until) | Pause::AfterBypass(until) = self.pause
            && now < until
        {
            return None;
        }
        let has_waited = matches!(std::mem::take(&mut self.pause), Pause::BeforeStep(_));
        let step = cases.iter().find_map(|case| next_step(case, directory, rng))?;
        if !has_waited {
            self.pause = Pause::BeforeStep(now + RETRY_PAUSE + slack);
            return None;
        }
        if let EvictionStep::Bypass = step {
            self.pause = Pause::AfterBypass(now + BYPASS_PAUSE);
        }
        Some(step)
    }
}

fn next_step(
    case: &EvictionCase,
    directory: &Directory,
    rng: &mut fastrand::Rng,
) -> Option<EvictionStep> {
    let (me, up, accused) = (directory.me(), directory.up(), case.accused);
    let ring = Gap::all(up.iter().copied().chain([me]));
    let before = ring.iter().find(|gap| gap.after.node == accused)?.before.node;
    let after = ring.iter().find(|gap| gap.before.node == accused)?.after.node;
    let Some(others) = &case.other_witnesses else {
        return (before == me.node).then_some(EvictionStep::Bypass);
    };
    if before == me.node && (after == me.node || others.contains(&after)) {
        return Some(EvictionStep::Bypass);
    }

    let successor = up.first()?.node;
    let mut gaps = Gap::all(up);
    gaps.retain(|gap| gap.after.node != successor);
    let is_beside = [before, after].contains(&me.node);
    let gap = if is_beside && case.needs_witness {
        gap_away_from(accused, gaps, rng)
    } else if is_beside || others.contains(&before) && others.contains(&after) {
        None
    } else {
        // With both sides free, the two witnesses must choose differently without conferring.
        let is_least = me.node < *others.first()?;
        let goes_before = others.contains(&after) || !others.contains(&before) && is_least;
        let side = |gap: &Gap| if goes_before { gap.after.node } else { gap.before.node };
        gaps.into_iter().find(|gap| side(gap) == accused)
    };
    gap.map(|gap| EvictionStep::Move { accused, gap })
}

/// A ring of three has no such gap, but there the other side will do.
fn gap_away_from(accused: NodeId, gaps: Vec<Gap>, rng: &mut fastrand::Rng) -> Option<Gap> {
    let is_beside = |gap: &Gap| [gap.before.node, gap.after.node].contains(&accused);
    let (beside, away): (Vec<_>, Vec<_>) = gaps.into_iter().partition(is_beside);
    rng.choice(away).or(beside.first().copied())
}
