//! The story of a round.

use bolo_core::ranking::Score;
use bolo_core::results::{Award, Ending, PlayerStats, Results, TurningPoint, TurningPointKind};

use crate::InWords;

/// What follows "Green won", such as "on bases, 9 to 7, when time ran out".
pub fn how_it_was_won(results: &Results) -> String {
    let [first, second] = [0, 1].map(|it| results.sides.get(it).map(|side| side.total()));
    let margin = match first.zip(second) {
        Some((Score { points: Some(won), .. }, Score { points: Some(lost), .. })) if won > lost => {
            format!("on points, {won} to {lost}, ")
        }
        Some((won, lost)) if won.bases > lost.bases => {
            format!("on bases, {} to {}, ", won.bases, lost.bases)
        }
        Some((won, lost)) if won.pillboxes > lost.pillboxes => {
            format!("on pillboxes, {} to {}, ", won.pillboxes, lost.pillboxes)
        }
        _ => String::new(),
    };
    match results.ending {
        Ending::HeldEveryBase => "by holding every base".to_owned(),
        Ending::TimeLimit => margin + "when time ran out",
        Ending::Host | Ending::Mode => margin + "when the round was ended",
    }
}

fn counted(count: u32, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

impl InWords for PlayerStats {
    fn in_words(&self) -> String {
        let bases = counted(self.bases_taken, "base", "bases");
        let pillboxes = counted(self.pillboxes_taken, "pillbox", "pillboxes");
        let aim = self.accuracy().map_or("no shots".to_owned(), |it| format!("{it}% of shots hit"));
        format!("Took {bases}, {pillboxes} · {aim} · built {}", self.built)
    }
}

impl InWords for Award {
    fn in_words(&self) -> String {
        let words = match self {
            Self::MostBases => "Most bases taken",
            Self::MostPillboxes => "Most pillboxes taken",
            Self::MostKills => "Most kills",
            Self::BestAim => "Best aim",
            Self::MostBuilt => "Best builder",
        };
        words.to_owned()
    }
}

impl InWords for TurningPoint {
    fn in_words(&self) -> String {
        let side = self.side.in_words();
        match self.kind {
            TurningPointKind::TookLead { bases, against } => {
                format!("{side} takes the lead, {bases} to {against}")
            }
            TurningPointKind::Run { bases } => format!("{side} takes {bases} bases in a minute"),
            TurningPointKind::TookLastBase => format!("{side} takes the last base"),
        }
    }
}

#[test]
fn a_win_on_time_says_what_it_was_won_on() {
    use bolo_core::results::{PlayerResult, PlayerStatus, SideResult};

    let told = |held: [(usize, usize); 2]| {
        let sides = held.map(|(bases, pillboxes)| {
            let score = Score { bases, pillboxes, ..Score::default() };
            let (status, stats) = (PlayerStatus::Seated(Default::default()), Default::default());
            let players = vec![PlayerResult { name: "Ann".into(), status, score, stats }];
            SideResult { players, ..SideResult::default() }
        });
        let (sides, ending) = (sides.into(), Ending::TimeLimit);
        how_it_was_won(&Results { sides, ending, ..Results::default() })
    };
    assert_eq!(told([(9, 0), (7, 5)]), "on bases, 9 to 7, when time ran out");
    assert_eq!(told([(8, 5), (8, 4)]), "on pillboxes, 5 to 4, when time ran out");
}
