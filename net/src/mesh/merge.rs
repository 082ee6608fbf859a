//! Which part of a split ring joins the other.
//!
//! An application's rank can change while it is on its way, so two parts that each compared for
//! themselves could swap places. So the part with the least node id decides, and the other obeys.

use std::cmp::{Ordering, Reverse};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::station::NodeId;
use crate::{Application, MAX_STATIONS, Precedence};

/// One part of a split, as one of its stations describes it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct MergeRank {
    /// Compared first, so that latecomers go to the only copy however many they are.
    pub has_state: bool,
    /// The station's [`Application::rank`].
    pub app: Option<Vec<u8>>,
    pub stations: u8,
    /// False of a lone station that was frozen, so that of two it is the one to catch up.
    pub kept_going: bool,
    pub least_node: NodeId,
}

impl MergeRank {
    /// `Greater` if this part, on which `app` runs, stays. `None` if an application cannot tell
    /// yet.
    fn compare(&self, theirs: &Self, app: &impl Application) -> Option<Ordering> {
        let by_state = match (self.has_state, theirs.has_state) {
            (true, true) => app.compare_rank(self.app.as_ref().and(theirs.app.as_ref())?).order(),
            (ours, theirs) => ours.cmp(&theirs),
        };
        let size = |rank: &Self| (rank.stations, rank.kept_going, Reverse(rank.least_node));
        Some(by_state.then(size(self).cmp(&size(theirs))))
    }

    /// Whether a station that is on no ring would lose much by joining this one.
    pub fn is_behind(&self, app: &impl Application) -> Option<bool> {
        match (app.is_ready(), self.has_state) {
            (true, true) => Some(app.compare_rank(self.app.as_ref()?) == Precedence::Ahead),
            (is_ready, _) => Some(is_ready),
        }
    }
}

/// Decides which part of a split stays, and remembers the parts that it has invited.
#[derive(Debug, Default)]
pub(super) struct MergeArbiter {
    /// The parts that have been told to come here, by their least node ids, and until when they may
    /// be on their way.
    invited: Vec<(NodeId, Duration)>,
}

impl MergeArbiter {
    /// Whether the prober is to come here, if that is for this part to decide and it can.
    pub fn answer(
        &mut self,
        (ours, theirs): (&MergeRank, &MergeRank),
        app: &impl Application,
        waits_until: Duration,
    ) -> Option<bool> {
        let order = ours.compare(theirs, app).filter(|_| ours.least_node < theirs.least_node)?;
        if order.is_gt() {
            self.invited.retain(|&(node, _)| node != theirs.least_node);
            self.invited.push((theirs.least_node, waits_until));
            self.invited.drain(..self.invited.len().saturating_sub(MAX_STATIONS));
        }
        Some(order.is_gt())
    }

    /// Whether this station is to go to the part that gave this `answer`. `None` if it is too soon
    /// to say.
    pub fn should_join(
        &self,
        now: Duration,
        (ours, theirs): (&MergeRank, &MergeRank),
        app: &impl Application,
        answer: Option<bool>,
    ) -> Option<bool> {
        if theirs.least_node < ours.least_node {
            return answer;
        }
        let is_coming =
            self.invited.iter().any(|&(node, until)| node == theirs.least_node && now < until);
        Some(!is_coming && ours.compare(theirs, app)?.is_lt())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Event, Turn};

    /// Its rank is one byte, and the higher stays.
    struct Scored(u8);

    impl Application for Scored {
        fn event(&mut self, _: Duration, _: Event<'_>) {}

        fn turn(&mut self, _: Duration, _: &mut Turn) {}

        fn compare_rank(&self, theirs: &[u8]) -> Precedence {
            Precedence::Close(self.0.cmp(&theirs[0]))
        }
    }

    fn rank(node: u8, score: u8) -> MergeRank {
        let (app, least_node) = (Some(vec![score]), NodeId([node; 4]));
        MergeRank { has_state: true, app, stations: 1, kept_going: true, least_node }
    }

    #[test]
    fn the_part_with_the_greater_key_obeys_whatever_it_sees() {
        let (mut arbiter, ranks) = (MergeArbiter::default(), (&rank(2, 9), &rank(1, 5)));
        assert_eq!(arbiter.answer(ranks, &Scored(9), Duration::MAX), None);
        for answer in [None, Some(false), Some(true)] {
            assert_eq!(arbiter.should_join(Duration::ZERO, ranks, &Scored(9), answer), answer);
        }
    }

    #[test]
    fn the_decider_stays_while_those_it_has_invited_may_be_coming() {
        let (mut arbiter, until) = (MergeArbiter::default(), Duration::from_secs(2));
        assert_eq!(arbiter.answer((&rank(1, 5), &rank(2, 4)), &Scored(5), until), Some(true));
        let goes =
            |now, node| arbiter.should_join(now, (&rank(1, 5), &rank(node, 6)), &Scored(5), None);
        assert_eq!(
            [goes(until / 2, 2), goes(until / 2, 3), goes(until, 2)],
            [false, true, true].map(Some)
        );
    }
}
