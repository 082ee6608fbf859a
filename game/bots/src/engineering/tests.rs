//! Whole bots on a small field, with one thing to do.

use bolo_core::bot::Skill;
use bolo_core::bot_match::{BotMatch, Entrant};
use bolo_core::map::Map;
use bolo_core::scene::{BuilderStatus, Scene};
use bolo_core::terrain::Terrain;
use bolo_core::units::Square;
use bolo_core::world::{GameType, Options};

use super::sites;
use crate::new_pilot;
use crate::tests::map_from_picture;
use crate::view::BotView;

const BASE: Square = Square::new(108, 108);

fn field(has_pillbox: bool) -> Map {
    let mut rows = ["    .............................."; 17];
    rows[8] = match has_pillbox {
        true => ">   ====B..................P......",
        false => ">   ====B.........................",
    };
    map_from_picture(&rows)
}

fn alone(map: &Map, skill: Skill, options: Options) -> BotMatch {
    BotMatch::new(map, options, 1, vec![Entrant::Bot(skill)], new_pilot)
}

/// Plays until the scene is as wanted, and neither tank nor builder may die meanwhile.
#[track_caller]
fn play_until(game: &mut BotMatch, seconds: u32, mut is_done: impl FnMut(&Scene) -> bool) {
    let happened = (0..seconds * 50).any(|_| {
        game.step();
        let scene = game.scene(0);
        let Some(me) = &scene.me else { return false };
        assert!(me.respawn_in.is_none() && !matches!(me.builder, BuilderStatus::Dead(..)));
        is_done(&scene)
    });
    let scene = game.scene(0);
    assert!(happened, "{:?} {:?}", scene.me, scene.pillboxes);
}

fn has_wall(scene: &Scene) -> bool {
    let mut near = (1..=7).flat_map(|radius| Square::new(127, 108).ring(radius));
    near.any(|square| scene.known_map.terrain(square).is_wall())
}

fn is_guarded(scene: &Scene) -> bool {
    let pillbox = &scene.pillboxes[0];
    let is_posted = pillbox.square.is_some_and(|at| sites::is_guarding(at, BASE));
    is_posted && pillbox.allegiance.is_friendly() && pillbox.armour == 15
}

#[test]
fn it_takes_a_pillbox_from_behind_a_wall_and_sets_it_to_guard_a_base() {
    let mut game = alone(&field(true), Skill::Hard, Options::default());
    play_until(&mut game, 30, has_wall);
    assert_eq!(game.scene(0).pillboxes[0].armour, 15);
    play_until(&mut game, 120, is_guarded);
}

#[test]
fn with_no_wood_it_hits_and_runs() {
    let strict = Options { game_type: GameType::Strict, ..Options::default() };
    play_until(&mut alone(&field(true), Skill::Hard, strict), 300, |scene| {
        assert!(!has_wall(scene));
        scene.pillboxes[0].square.is_none()
    });
}

#[test]
fn it_harvests_the_wood_to_set_up_a_dead_pillbox() {
    let mut map = field(true);
    map.pillboxes[0].armour = 0;
    Square::new(118, 103).ring(1).for_each(|tree| map.grid.set(tree, Terrain::Forest));
    let strict = Options { game_type: GameType::Strict, ..Options::default() };
    play_until(&mut alone(&map, Skill::Hard, strict), 90, is_guarded);
}

#[test]
fn it_repairs_a_pillbox_of_its_own() {
    let mut map = field(true);
    let pillbox = &mut map.pillboxes[0];
    (pillbox.owner, pillbox.armour) = (0, 3);
    let mut game = alone(&map, Skill::Hard, Options::default());
    play_until(&mut game, 40, |scene| scene.pillboxes[0].armour == 15);
}

#[test]
fn mines_go_in_a_chequer_that_leaves_the_straight_ways_open() {
    let mut game = alone(&field(false), Skill::Hard, Options::default());
    play_until(&mut game, 1, |_| true);
    let scene = game.scene(0);
    let mines = sites::mine_sites(&BotView::new(&scene, scene.me.as_ref().unwrap()), BASE);
    assert!(mines.len() >= 4);
    for mine in &mines {
        assert!(mine.x != BASE.x && mine.y != BASE.y);
        assert!(mine.neighbours().all(|next| !mines.contains(&next)));
    }
}

#[test]
fn it_goes_ashore_to_repair_a_pillbox_on_the_coast() {
    let mut map = map_from_picture(&["        .....", ">       P....", "        ....."]);
    (map.pillboxes[0].owner, map.pillboxes[0].armour) = (0, 3);
    let mut game = alone(&map, Skill::Hard, Options::default());
    play_until(&mut game, 12, |scene| scene.pillboxes[0].armour == 15);
}
