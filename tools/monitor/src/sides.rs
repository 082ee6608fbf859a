//! Each side's players and totals.

use bolo_core::scene::Scene;
use bolo_text::InWords;
use serde::{Deserialize, Serialize};

/// A team, an alliance, or a player with no allies. It is in `/api/state` and in the state file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Side {
    /// Its lowest seat.
    side: usize,
    team_name: Option<String>,
    colour: String,
    place: usize,
    players: Vec<String>,
    bases: usize,
    pillboxes: usize,
    kills: u32,
    deaths: u32,
}

impl Side {
    /// Best first.
    pub fn all_in(scene: &Scene) -> Vec<Self> {
        let sides = scene.ranking().into_iter().map(|ranked| {
            let mut side = Self { place: ranked.place, ..Self::default() };
            for (player, score) in ranked.players {
                side.side = player.side.index();
                side.team_name = player.team.map(|team| team.colour().in_words());
                side.colour = player.colour.in_words();
                side.players.push(player.name.to_string());
                side.bases += score.bases;
                side.pillboxes += score.pillboxes;
                side.kills = side.kills.saturating_add(score.kills);
                side.deaths = side.deaths.saturating_add(score.deaths);
            }
            side
        });
        sides.collect()
    }
}

#[test]
fn allies_are_added_up_under_their_teams_name() {
    use bolo_core::ids::{SeatId, TeamId};
    use bolo_core::scene::Player;

    let mut scene = Scene::default();
    for (seat, side, team) in [(0, 0, TeamId::new(1)), (1, 1, None), (2, 0, TeamId::new(1))] {
        let [seat, side] = [seat, side].map(|it| SeatId::new(it).unwrap());
        scene.players.push(Player { seat, side, team, kills: 2, ..Player::default() });
    }
    let sides = Side::all_in(&scene);
    let totals = Vec::from_iter(sides.iter().map(|it| (it.team_name.as_deref(), it.kills)));
    assert_eq!(totals, [(Some("Red"), 4), (None, 2)]);
}
