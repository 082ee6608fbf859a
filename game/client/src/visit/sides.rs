//! The sides of a game: who is on each, how it did, and how it is shown.

use std::time::Duration;

use bolo_core::scene::{Allegiance, Player, Scene, Standing};
use bolo_store::settings::Settings;
use bolo_view::Palette;
use egui::{Color32, Rect, Sense, Ui, Vec2};

pub struct Side<'a> {
    pub players: Vec<&'a Player>,
    /// How many bases it held, from each moment on.
    pub bases: Vec<(Duration, u8)>,
    pub pillboxes: usize,
}

impl Side<'_> {
    fn bases_at_the_end(&self) -> u8 {
        self.bases.last().map_or(0, |&(_, held)| held)
    }
}

/// The sides as they stand at the end, best first.
pub fn ranked<'a>(scene: &'a Scene, standings: &[Standing]) -> Vec<Side<'a>> {
    let mut players: Vec<_> = scene.players.iter().collect();
    players.sort_by_key(|player| player.side);
    let side = |players: &[&'a Player]| {
        let held = |by: &Standing| players.iter().map(|it| by.bases[it.seat.index()]).sum();
        Side {
            players: players.to_vec(),
            bases: standings.iter().map(|standing| (standing.at, held(standing))).collect(),
            pillboxes: players.iter().map(|player| pillboxes_of(scene, player)).sum(),
        }
    };
    let mut sides: Vec<_> = players.chunk_by(|a, b| a.side == b.side).map(side).collect();
    sides.sort_by_key(|side| std::cmp::Reverse((side.bases_at_the_end(), side.pillboxes)));
    sides
}

pub fn pillboxes_of(scene: &Scene, player: &Player) -> usize {
    scene.pillboxes.iter().filter(|pillbox| pillbox.owner == Some(player.seat)).count()
}

pub fn colour(allegiance: Allegiance, settings: &Settings) -> Color32 {
    let palette = if settings.colour_blind { Palette::ColourBlind } else { Palette::Usual };
    let [red, green, blue] = palette.colour(allegiance);
    Color32::from_rgb(red, green, blue)
}

/// As in the status panels: a ring for oneself, a disc for a friend, a square for an enemy.
pub fn badge(ui: &mut Ui, allegiance: Allegiance, settings: &Settings) {
    let middle = ui.allocate_exact_size(Vec2::splat(16.0), Sense::hover()).0.center();
    let (painter, colour) = (ui.painter(), colour(allegiance, settings));
    match allegiance {
        Allegiance::Own => painter.circle_stroke(middle, 5.0, (2.5, colour)),
        Allegiance::Ally => painter.circle_filled(middle, 6.0, colour),
        _ => painter.rect_filled(Rect::from_center_size(middle, Vec2::splat(11.0)), 1, colour),
    };
}

#[cfg(test)]
mod tests {
    use bolo_core::ids::SeatId;

    use super::*;

    #[test]
    fn allies_are_added_up_and_the_side_that_ends_with_most_comes_first() {
        let mut scene = Scene::default();
        for (seat, side) in SeatId::all().zip([0, 1, 1]) {
            let mut player = Player::default();
            (player.seat, player.side) = (seat, SeatId::new(side).unwrap());
            scene.players.push(player);
        }
        let standings = [[5, 0, 1], [3, 2, 2]].map(|held| {
            let mut standing = Standing::default();
            standing.bases[..3].copy_from_slice(&held);
            standing
        });
        let lines = ranked(&scene, &standings).into_iter().map(|side| {
            (side.players.len(), side.bases.iter().map(|&(_, held)| held).collect::<Vec<_>>())
        });
        assert_eq!(lines.collect::<Vec<_>>(), [(2, vec![1, 4]), (1, vec![5, 3])]);
    }
}
