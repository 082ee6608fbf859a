//! All that is worked out about a map in the background.

use bolo_core::map::Map;
use bolo_core::rules::Rules;
use bolo_editor::fairness::{Fairness, TeamShares};
use bolo_editor::problems::{self, Problem};
use bolo_editor::{Asymmetry, MIDDLE, Statistics, Symmetry};

/// How the map is expected to be played. Travel times, ranges and playtests go by it.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Assumptions {
    /// They are kept in step with the settings.
    pub rules: Rules,
    /// 0 is everyone for themselves.
    pub teams: u8,
    pub are_teams_set_by_mode: bool,
}

#[derive(Clone, PartialEq)]
pub struct AnalysisInput {
    pub map: Map,
    pub symmetry: Symmetry,
    pub assumed: Assumptions,
}

pub struct MapAnalysis {
    pub problems: Vec<Problem>,
    pub asymmetry: Asymmetry,
    pub fairness: Fairness,
    pub teams: Option<TeamShares>,
    pub statistics: Statistics,
}

impl MapAnalysis {
    pub fn of(AnalysisInput { map, symmetry, assumed }: &AnalysisInput) -> Self {
        let fairness = Fairness::of(map, &assumed.rules);
        // The first call searches the whole map, which would hold up a frame.
        fairness.nearest_start(MIDDLE);
        Self {
            problems: problems::find(map),
            asymmetry: Asymmetry::of(map, *symmetry),
            teams: (assumed.teams >= 2)
                .then(|| TeamShares::of(map, &fairness, assumed.teams.into())),
            fairness,
            statistics: Statistics::of(map),
        }
    }
}
