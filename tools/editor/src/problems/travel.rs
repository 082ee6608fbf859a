//! Bases out of reach, and starts that are worse than others.

use bolo_core::ids::BaseId;
use bolo_core::map::Map;
use bolo_core::rules::Rules;

use super::{ObjectRef, Problem, ProblemKind};
use crate::fairness::Fairness;

pub(super) fn problems(map: &Map) -> Vec<Problem> {
    if map.bases.is_empty() {
        return Vec::new();
    }
    let fairness = Fairness::of(map, &Rules::STANDARD);
    let missed = fairness.unreachable_bases();
    let bases = ObjectRef::bases(map).filter(|base| missed.contains(&base.index));
    if missed.len() == map.bases.len().min(BaseId::COUNT) {
        return Vec::from_iter(Problem::naming(
            ProblemKind::NoBaseInReach,
            "No base can be reached",
            bases,
        ));
    }
    let starts: Vec<_> = ObjectRef::starts(map).collect();
    let stranded = fairness.stranded_starts().map(|start| starts[start]);
    let unfair = fairness.extremes().filter(|_| !fairness.is_even()).map(|(quickest, slowest)| {
        let [(quick, least), (slow, most)] =
            [quickest, slowest].map(|it| (starts[it.start], it.time.as_seconds()));
        let text = format!(
            "The starts are unfair: {slow} is {most:.0} s from a base, but {quick} only {least:.0} s."
        );
        Problem::new(ProblemKind::Unfair, [slow.square, quick.square], text)
    });
    let problems = [
        Problem::naming(ProblemKind::Unreachable, "Cannot be reached from any start", bases),
        Problem::naming(ProblemKind::Stranded, "Cut off from every base", stranded),
        unfair,
    ];
    problems.into_iter().flatten().collect()
}
