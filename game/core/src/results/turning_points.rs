//! The moments that decided a round, found in the history of who held how many bases.

use std::time::Duration;

use super::{Ending, Results};
use crate::ids::SideColour;

/// A lead that was held for less than one part in so many of the round was no turning point.
const LEAST_LEAD_SHARE: u32 = 12;
const MOST_LEADS: usize = 2;
const RUN_PERIOD: Duration = Duration::from_secs(60);
const LEAST_RUN: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TurningPoint {
    /// After this much play.
    pub at: Duration,
    pub side: SideColour,
    pub kind: TurningPointKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TurningPointKind {
    TookLead {
        bases: usize,
        against: usize,
    },
    /// The most bases that any side gained in a minute. It is dated to the first.
    Run {
        bases: usize,
    },
    TookLastBase,
}

impl Results {
    /// A few, in order.
    pub fn turning_points(&self) -> Vec<TurningPoint> {
        let mut points = self.lasting_leads();
        points.drain(..points.len().saturating_sub(MOST_LEADS));
        points.extend(self.best_run());
        points.extend(self.last_base());
        points.sort_by_key(|point| point.at);
        points
    }

    fn lasting_leads(&self) -> Vec<TurningPoint> {
        let mut times: Vec<_> =
            self.sides.iter().flat_map(|side| &side.bases).map(|held| held.from).collect();
        times.sort_unstable();
        let mut leads = Vec::from_iter(times.into_iter().map(|at| (at, self.lead_at(at))));
        let leader = |(_, lead): &mut (_, Option<TurningPoint>)| lead.map(|it| it.side);
        leads.dedup_by_key(leader);
        let ends = leads.iter().skip(1).map(|&(next, _)| Some(next)).chain([None]);
        let lasted = |(lead, end): &(&(Duration, _), Option<Duration>)| {
            end.is_none_or(|end| end - lead.0 >= self.played / LEAST_LEAD_SHARE)
        };
        let mut lasting: Vec<_> = leads.iter().zip(ends).filter(lasted).map(|it| *it.0).collect();
        lasting.dedup_by_key(leader);
        lasting.into_iter().filter_map(|(_, lead)| lead).collect()
    }

    /// None if no side is ahead, or there is no other.
    fn lead_at(&self, at: Duration) -> Option<TurningPoint> {
        let mut held: Vec<_> = self.sides.iter().map(|it| (it.bases_at(at), it.colour)).collect();
        held.sort_unstable();
        let &[.., (against, _), (bases, side)] = &held[..] else { return None };
        let kind = TurningPointKind::TookLead { bases, against };
        (bases > against).then_some(TurningPoint { at, side, kind })
    }

    /// Claiming neutral bases is no run, so it counts only what the other sides lost too.
    fn best_run(&self) -> Option<TurningPoint> {
        let all_at = |time| self.sides.iter().map(|side| side.bases_at(time)).sum::<usize>();
        let runs = self.sides.iter().flat_map(|side| {
            let gains = side.bases.windows(2).filter(|pair| pair[1].count > pair[0].count);
            gains.map(move |pair| {
                let (before, at) = (pair[0], pair[1].from);
                let just_before = at.saturating_sub(Duration::from_nanos(1));
                let claimed = all_at(at + RUN_PERIOD).saturating_sub(all_at(just_before));
                let bases = side.bases_at(at + RUN_PERIOD).saturating_sub(before.count + claimed);
                (
                    bases,
                    TurningPoint { at, side: side.colour, kind: TurningPointKind::Run { bases } },
                )
            })
        });
        runs.filter(|&(bases, _)| bases >= LEAST_RUN).max_by_key(|it| it.0).map(|it| it.1)
    }

    fn last_base(&self) -> Option<TurningPoint> {
        let winner = self.sides.first().filter(|_| self.ending == Ending::HeldEveryBase)?;
        let all = winner.bases.last()?.count;
        let at = winner.bases.iter().rev().take_while(|held| held.count == all).last()?.from;
        Some(TurningPoint { at, side: winner.colour, kind: TurningPointKind::TookLastBase })
    }
}

#[cfg(test)]
mod tests {
    use super::TurningPointKind::*;
    use super::*;
    use crate::results::{BasesHeld, SideResult};

    /// Each side's count of bases from each second on, the winner first.
    fn told(ending: Ending, sides: [&[(u64, usize)]; 2]) -> Vec<(u64, usize, TurningPointKind)> {
        let held = |&(at, count): &(u64, usize)| BasesHeld { from: Duration::from_secs(at), count };
        let sides = SideColour::all().zip(sides).map(|(colour, bases)| SideResult {
            colour,
            players: Vec::new(),
            bases: bases.iter().map(held).collect(),
        });
        let results = Results {
            played: Duration::from_secs(600),
            ending,
            sides: sides.collect(),
            mode_ending: None,
        };
        let points = results.turning_points().into_iter();
        points.map(|it| (it.at.as_secs(), it.side.index(), it.kind)).collect()
    }

    #[test]
    fn a_comeback_is_told_and_a_lead_of_a_moment_is_not() {
        let winner = [(0, 0), (5, 1), (30, 2), (300, 3), (320, 4), (340, 5), (570, 6)];
        let loser = [(0, 0), (10, 4), (300, 3), (320, 2), (340, 1), (570, 0)];
        let expected = [
            (10, 1, TookLead { bases: 4, against: 1 }),
            (300, 0, Run { bases: 3 }),
            (320, 0, TookLead { bases: 4, against: 2 }),
            (570, 0, TookLastBase),
        ];
        assert_eq!(told(Ending::HeldEveryBase, [&winner, &loser]), expected);
    }

    #[test]
    fn a_tie_ends_a_lead() {
        let sides: [&[_]; 2] = [&[(0, 0), (5, 1), (590, 2)], &[(0, 0), (6, 1)]];
        assert_eq!(told(Ending::TimeLimit, sides), [(590, 0, TookLead { bases: 2, against: 1 })]);
    }

    #[test]
    fn neutral_bases_claimed_earlier_do_not_shorten_a_run() {
        let sides: [&[_]; 2] = [&[(0, 0), (100, 10), (480, 7)], &[(0, 0), (10, 1), (480, 4)]];
        assert!(told(Ending::TimeLimit, sides).contains(&(480, 1, Run { bases: 3 })));
    }
}
