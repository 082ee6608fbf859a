//! Bots in real games, on small maps that each pose one problem.

use bolo_core::bot::name;
use bolo_core::ids::SeatId;
use bolo_core::map::{Base, Map, NEUTRAL, Pillbox, Start};
use bolo_core::session::{LocalPlayerId, Session};
use bolo_core::terrain::{Cell, Terrain};
use bolo_core::text::Name;
use bolo_core::units::{Facing, Square};
use bolo_core::world::{Options, Tally};

use super::navigation::{Goal, NavStatus};
use super::*;

/// A map from its picture. `>` is a start, `B` a base, `P` a pillbox and `*` a mine.
pub(super) fn map_from_picture(rows: &[&str]) -> Map {
    let mut map = Map::default();
    for (y, row) in (100..).zip(rows) {
        for (x, symbol) in (100..).zip(row.chars()) {
            let (square, owner) = (Square { x, y }, NEUTRAL);
            let terrain = match symbol {
                ' ' | '>' => Terrain::DeepSea,
                '~' => Terrain::River,
                'b' => Terrain::Boat,
                '#' => Terrain::Wall,
                '=' => Terrain::Road,
                '%' => Terrain::Swamp,
                _ => Terrain::Grass,
            };
            map.grid.set(square, Cell::new(terrain).with_mine(symbol == '*'));
            match symbol {
                '>' => map.starts.push(Start::new(square, Facing::new(4))),
                'B' => map.bases.push(Base { square, owner, armour: 90, shells: 90, mines: 90 }),
                'P' => map.pillboxes.push(Pillbox { square, owner, armour: 15, speed: 100 }),
                _ => {}
            }
        }
    }
    map
}

struct Game {
    session: Session,
    first: LocalPlayerId,
}

impl Game {
    fn new(map: &Map, seed: u64) -> Self {
        let mut session = Session::found(map, Options::default(), seed, new_pilot);
        let first = session.add_pilot(Name::new(name(0)), new_pilot(Skill::Normal, seed));
        Self { session, first }
    }

    fn add_bot(&mut self, seed: u64) {
        self.session.add_pilot(Name::new(name(1)), new_pilot(Skill::Normal, seed));
    }

    /// Plays until the first bot's view is as wanted, and says whether it came to be in time.
    fn play_until(&mut self, seconds: u32, mut is_done: impl FnMut(&Scene) -> bool) -> bool {
        (0..seconds * 50).any(|_| {
            self.session.tick_alone();
            let scene = self.session.scene(self.first);
            scene.me.is_some() && is_done(&scene)
        })
    }

    fn tally(&self) -> Tally {
        self.session.world().unwrap().tally()
    }
}

fn owns_every_base(scene: &Scene) -> bool {
    scene.bases.iter().all(|base| base.allegiance.is_friendly())
}

#[track_caller]
fn assert_claims_every_base_unhurt(seconds: u32, rows: &[&str]) {
    for seed in 0..4 {
        let mut game = Game::new(&map_from_picture(rows), seed);
        let claimed = game.play_until(seconds, |scene| {
            let me = scene.me.as_ref().unwrap();
            assert!(me.respawn_in.is_none() && me.stocks.armour == 9, "seed {seed}: {me:?}");
            owns_every_base(scene)
        });
        assert!(claimed, "seed {seed}: {:?}", game.session.scene(game.first).me);
    }
}

#[test]
fn it_lands_on_a_beach_and_follows_a_winding_causeway() {
    #[rustfmt::skip]
    assert_claims_every_base_unhurt(40, &[
        "    ......   =====   ",
        ">   ...B..====   =   ",
        "    ......       =   ",
        "            B=====   ",
    ]);
}

#[test]
fn it_drives_round_swamp_and_between_mines() {
    #[rustfmt::skip]
    assert_claims_every_base_unhurt(20, &[
        "    ....%%%%%%%%%....",
        ">   =B..%%%%%%%%%..B.",
        "    ....%%%%%%%%%***.",
        "    ......*..........",
        "    ..........*......",
    ]);
}

#[test]
fn it_shoots_its_way_through_a_wall() {
    #[rustfmt::skip]
    assert_claims_every_base_unhurt(30, &[
        "    .....#######",
        "    .....#.....#",
        ">   =B...#..B..#",
        "    .....#.....#",
        "    .....#######",
    ]);
}

#[test]
fn it_takes_a_moored_boat_to_another_island() {
    #[rustfmt::skip]
    assert_claims_every_base_unhurt(30, &[
        "    .....~       .....",
        ">   =B...b       ...B.",
        "    .....~       .....",
    ]);
}

#[test]
fn marooned_it_starts_again_in_a_new_boat() {
    let mut game = Game::new(&map_from_picture(&["  =B=", ">", "  =B="]), 1);
    assert!(!game.play_until(20, owns_every_base));
    assert_eq!(game.tally().drownings, 0);
    assert!(game.play_until(250, owns_every_base));
}

#[test]
fn it_wears_a_pillbox_down_refuels_and_carries_it_off() {
    let field = "    ..............................";
    let map = map_from_picture(&[field, field, ">   =B.....................P......", field, field]);
    let mut game = Game::new(&map, 1);
    assert!(game.play_until(180, |scene| scene.me.as_ref().unwrap().pillboxes == 1));
    assert!(game.play_until(60, |scene| scene.me.as_ref().unwrap().stocks.shells > 20));
    assert_eq!(game.tally().kills, 0);
}

pub(super) fn arena() -> Map {
    let field = "    ~~........................~~";
    let mut rows = [field; 15];
    rows[7] = ">   ===B.......B....B.......B===   >";
    map_from_picture(&rows)
}

#[test]
fn two_bots_kill_each_other_and_take_each_others_bases() {
    let mut game = Game::new(&arena(), 1);
    game.add_bot(2);
    game.play_until(300, |_| false);
    let tally = game.tally();
    assert!(tally.kills > 0 && tally.bases_captured > 4, "{tally:?}");
}

#[test]
fn the_seed_decides_the_game() {
    let digest = |seed| {
        let mut game = Game::new(&arena(), 1);
        game.add_bot(seed);
        game.play_until(40, |_| false);
        game.session.world().unwrap().digest()
    };
    assert_eq!(digest(2), digest(2));
    assert_ne!(digest(2), digest(3));
}

#[test]
fn it_lands_on_a_road_or_straight_on_a_base() {
    assert_claims_every_base_unhurt(10, &[">   ====B="]);
    assert_claims_every_base_unhurt(10, &[">   B==="]);
    assert_claims_every_base_unhurt(20, &["    =", "    =", ">   B", "    =", "    ="]);
}

#[test]
fn it_drives_off_and_back_to_take_a_base_that_was_lost_under_it() {
    let mut map = map_from_picture(&["    .......", ">   ...B...", "    .......", "", "", ">"]);
    (map.bases[0].owner, map.bases[0].armour) = (1, 0);
    let base = map.bases[0].square;
    let mut session = Session::found(&map, Options::default(), 1, new_pilot);
    let [tank, ally] = ["Bot", "Ally"].map(|name| session.add_player(Name::new(name)));
    let [tank_seat, ally_seat] = [0, 1].map(|index| SeatId::new(index).unwrap());
    (0..10).for_each(|_| session.tick_alone());
    session.command(tank, Command::RequestAlliance(Some(ally_seat)));
    (0..10).for_each(|_| session.tick_alone());
    session.command(ally, Command::AcceptAlliance(tank_seat));

    // The bot sees every scene, while a navigator parks its tank on the ally's base.
    let (mut bot, mut navigator) = (Bot::new(Skill::Normal, 1), Navigator::new(Default::default()));
    for _ in 0..12 * 50 {
        session.tick_alone();
        let scene = session.scene(tank);
        bot.steer(&scene);
        let view = BotView::new(&scene, scene.me.as_ref().unwrap());
        navigator.observe(&view);
        match navigator.go(&view, Goal::Onto(base)) {
            NavStatus::Moving(controls) => session.set_input(tank, controls.input),
            NavStatus::Arrived | NavStatus::NoRoute => session.set_input(tank, HALT),
        }
    }
    session.command(tank, Command::LeaveAlliance);
    (0..10).for_each(|_| session.tick_alone());
    let scene = session.scene(tank);
    assert_eq!(scene.me.as_ref().unwrap().position.square(), base);
    assert!(!owns_every_base(&scene));

    let retakes = (0..6 * 50).any(|_| {
        session.set_input(tank, bot.steer(&session.scene(tank)));
        session.tick_alone();
        owns_every_base(&session.scene(tank))
    });
    assert!(retakes, "{:?}", session.scene(tank).me);
}

#[test]
fn it_gives_up_a_tank_for_a_base_that_stands_alone_in_deep_sea() {
    let mut game = Game::new(&map_from_picture(&[">     B", "", "", "   .B...."]), 1);
    assert!(game.play_until(90, owns_every_base), "{:?}", game.session.scene(game.first).me);
    game.play_until(2, |_| false);
    let drownings = game.tally().drownings;
    game.play_until(60, |_| false);
    assert_eq!(game.tally().drownings, drownings, "it does not go back once the base is its own");
}
