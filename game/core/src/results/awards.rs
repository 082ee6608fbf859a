//! Who was best at what.

use super::{PlayerResult, Results};

/// Accuracy over fewer shots than this is luck.
const LEAST_SHOTS: u32 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Award {
    MostBases,
    MostPillboxes,
    MostKills,
    BestAim,
    MostBuilt,
}

impl Award {
    const ALL: [Self; 5] =
        [Self::MostBases, Self::MostPillboxes, Self::MostKills, Self::BestAim, Self::MostBuilt];

    fn merit(self, PlayerResult { score, stats, .. }: &PlayerResult) -> u32 {
        match self {
            Self::MostBases => stats.bases_taken,
            Self::MostPillboxes => stats.pillboxes_taken,
            Self::MostKills => score.kills,
            Self::BestAim => stats.accuracy().filter(|_| stats.shots >= LEAST_SHOTS).unwrap_or(0),
            Self::MostBuilt => stats.built,
        }
    }
}

impl Results {
    /// Those in which `player` beat everyone else. A tie wins nothing, and nor does playing alone.
    pub fn awards_of(&self, player: &PlayerResult) -> impl Iterator<Item = Award> {
        let players = || self.sides.iter().flat_map(|side| &side.players);
        Award::ALL.into_iter().filter(move |award| {
            let as_good = players().filter(|it| award.merit(it) >= award.merit(player));
            players().count() > 1 && as_good.count() == 1
        })
    }
}

#[test]
fn an_award_takes_being_alone_in_front_and_aim_takes_enough_shots() {
    use super::{PlayerStats, PlayerStatus, SideResult};

    let player = |shots, hits, built| PlayerResult {
        name: "Ann".into(),
        status: PlayerStatus::Seated(Default::default()),
        score: Default::default(),
        stats: PlayerStats { shots, hits, built, bases_taken: 4, ..PlayerStats::default() },
    };
    let players = vec![player(3, 3, 9), player(40, 10, 2)];
    let side = SideResult { players: players.clone(), ..SideResult::default() };
    let results = Results { sides: vec![side], ..Results::default() };
    assert!(results.awards_of(&players[0]).eq([Award::MostBuilt]));
    assert!(results.awards_of(&players[1]).eq([Award::BestAim]));
}
