//! A tank that does nothing but travel, on small maps that each pose one problem.

use bolo_core::bot_match::{BotMatch, Entrant};
use bolo_core::map::Map;
use bolo_core::pilot::Pilot;
use bolo_core::scene::{OwnTank, Scene};
use bolo_core::terrain::Terrain;
use bolo_core::text::Name;
use bolo_core::units::Position;
use bolo_core::world::{GameType, Options};

use super::*;
use crate::new_pilot;
use crate::tests::map_from_picture;

type GoalPicker = Box<dyn FnMut(&BotView, &Navigator) -> Option<Goal> + Send>;

struct NavPilot(Navigator, GoalPicker, Option<Command>);

impl Pilot for NavPilot {
    fn steer(&mut self, scene: &Scene) -> Input {
        let Self(navigator, pick_goal, command) = self;
        let Some(me) = scene.me.as_ref().filter(|me| me.respawn_in.is_none()) else {
            navigator.reset();
            return Input::default();
        };
        let view = BotView::new(scene, me);
        navigator.observe(&view);
        let controls = match pick_goal(&view, navigator).map(|goal| navigator.go(&view, goal)) {
            Some(NavStatus::Moving(controls)) => controls,
            _ => HALT.into(),
        };
        *command = controls.command;
        if navigator.ignores_hazards() { controls.input } else { make_safe(&view, controls.input) }
    }

    fn command(&mut self, _: &Scene) -> Option<Command> {
        self.2.take()
    }
}

fn nav_match(map: &Map, game_type: GameType, pickers: Vec<GoalPicker>) -> BotMatch {
    let pilots = pickers.into_iter().enumerate().map(|(seat, pick_goal)| {
        let name = Name::new(bolo_core::bot::name(seat));
        Entrant::Pilot(
            name,
            Box::new(NavPilot(Navigator::new(Default::default()), pick_goal, None)),
        )
    });
    let options = Options { game_type, hidden_mines: false, ..Options::default() };
    BotMatch::new(map, options, 1, pilots.collect(), new_pilot)
}

/// Each base in turn, in the order of the picture.
fn every_base() -> GoalPicker {
    Box::new(|view, _| {
        let base = view.scene.bases.iter().find(|base| base.owner.is_none())?;
        Some(Goal::Over(base.square))
    })
}

/// The first tank at the first moment when the scene is as wanted, if that comes in time.
fn when(game: &mut BotMatch, seconds: u32, is_done: impl Fn(&Scene) -> bool) -> Option<OwnTank> {
    (0..seconds * 50).find_map(|_| {
        game.step();
        Some(game.scene(0)).filter(|scene| scene.me.is_some() && is_done(scene))?.me
    })
}

#[track_caller]
fn claim_all(map: &Map, game_type: GameType, seconds: u32) -> OwnTank {
    let mut game = nav_match(map, game_type, vec![every_base()]);
    let me = when(&mut game, seconds, |scene| scene.bases.iter().all(|base| base.owner.is_some()));
    assert_eq!(game.outcome().seats[0].deaths, 0);
    me.unwrap_or_else(|| panic!("{:?}", game.scene(0).me))
}

#[test]
fn it_keeps_up_speed_on_a_winding_causeway() {
    #[rustfmt::skip]
    let map = map_from_picture(&[
        "        =====   ",
        ">   =====   =   ",
        "            =   ",
        "       B=====   ",
    ]);
    assert_eq!(claim_all(&map, GameType::Open, 12).stocks.armour, 9);
}

#[test]
fn it_builds_a_boat_to_reach_an_island() {
    let map = map_from_picture(&[">   =B...~      ..B."]);
    assert_eq!(claim_all(&map, GameType::Open, 15).stocks.wood, 20);
}

#[test]
fn it_harvests_the_wood_for_a_boat() {
    let mut map = map_from_picture(&[">   =B.......~      ..B.", "    .........", "    ........."]);
    (104..110).for_each(|x| map.grid.set(Square::new(x, 102), Terrain::Forest));
    assert!(claim_all(&map, GameType::Strict, 45).stocks.wood < 4);
}

#[test]
fn it_does_not_sail_without_its_builder() {
    struct Woodcutter(NavPilot, Option<Square>);
    impl Pilot for Woodcutter {
        fn steer(&mut self, scene: &Scene) -> Input {
            self.0.steer(scene)
        }
        fn command(&mut self, scene: &Scene) -> Option<Command> {
            let is_by_the_boat = scene.me.as_ref()?.position.square().x == 109;
            self.1.take_if(|_| is_by_the_boat).map(|tree| Command::Build(Tool::Harvest, tree))
        }
    }
    let mut map = map_from_picture(&[">   =B.......~      ..B.", "    .........", "    ........."]);
    let tree = Square::new(105, 102);
    map.grid.set(tree, Terrain::Forest);
    map.grid.set(Square::new(113, 100), Terrain::Boat);
    let pilot = Box::new(Woodcutter(
        NavPilot(Navigator::new(Default::default()), every_base(), None),
        Some(tree),
    ));
    let options = Options { game_type: GameType::Strict, ..Options::default() };
    let mut game =
        BotMatch::new(&map, options, 1, vec![Entrant::Pilot(Name::new("Axe"), pilot)], new_pilot);
    let me = when(&mut game, 30, |scene| scene.bases.iter().all(|base| base.owner.is_some()));
    assert!(me.is_some_and(|me| me.builder == BuilderStatus::Aboard && me.stocks.wood > 0));
}

#[test]
fn it_bridges_a_river_rather_than_soak_its_shells() {
    let me = claim_all(&map_from_picture(&[">   =B...~~..B."]), GameType::Open, 12);
    assert_eq!((me.stocks.shells, me.stocks.wood), (40, 36));
}

#[test]
fn it_shoots_a_mine_that_bars_the_only_way() {
    let me = claim_all(
        &map_from_picture(&["    ##########", ">   =B....*..B", "    ##########"]),
        GameType::Open,
        15,
    );
    assert_eq!((me.stocks.armour, me.stocks.shells), (9, 39));
}

#[test]
fn it_spends_five_shells_on_a_wall() {
    assert_eq!(
        claim_all(&map_from_picture(&[">   =B...#..B."]), GameType::Open, 12).stocks.shells,
        35
    );
}

#[test]
fn it_goes_round_a_pillbox_if_it_can_and_past_it_if_it_must() {
    let (top, field) = (">   =B...........P...........B.", "    ...........................");
    let mut rows = [field; 13];
    rows[0] = top;
    assert_eq!(claim_all(&map_from_picture(&rows), GameType::Open, 30).stocks.armour, 9);
    claim_all(&map_from_picture(&rows[..5]), GameType::Open, 20);
}

#[test]
fn it_stops_on_the_very_spot() {
    let spot = Position { x: 108.2 * 256.0, y: 101.7 * 256.0 };
    let map = map_from_picture(&[">   =B.....", "    .......", "    ......."]);
    let mut game =
        nav_match(&map, GameType::Open, vec![Box::new(move |_, _| Some(Goal::At(spot)))]);
    when(&mut game, 8, |_| false);
    let me = game.scene(0).me.unwrap();
    assert!(me.speed == Speed::ZERO && me.position.distance(spot) <= goal::EXACT, "{me:?}");
}

#[test]
fn it_drowns_only_when_asked_to() {
    let map = map_from_picture(&[">   =B.."]);
    let mut game = nav_match(&map, GameType::Open, vec![Box::new(|_, _| Some(Goal::Drown))]);
    assert!(when(&mut game, 10, |scene| scene.players[0].deaths == 1).is_some());
}

#[test]
fn two_tanks_pass_on_a_narrow_road() {
    let map = map_from_picture(&["      ..........", ">   ==B========B==   >"]);
    let shuttle = || -> GoalPicker {
        let mut end = None;
        Box::new(move |view, _| {
            let far = if view.me.position.square().x < 110 { 116 } else { 105 };
            Some(Goal::Onto(Square::new(*end.get_or_insert(far), 101)))
        })
    };
    let mut map = map;
    map.bases.iter_mut().for_each(|base| base.square.y = 90);
    let mut game = nav_match(&map, GameType::Open, vec![shuttle(), shuttle()]);
    let has_arrived = |scene: &Scene| {
        let at_ends = scene.tanks.iter().filter(|tank| tank.speed == Speed::ZERO);
        at_ends.filter(|tank| [105, 116].contains(&tank.position.square().x)).count() == 2
    };
    assert!(when(&mut game, 15, has_arrived).is_some(), "{:?}", game.scene(0).tanks);
}

#[test]
fn no_keys_at_all_can_drive_it_into_the_sea() {
    struct Joyrider(fastrand::Rng, Input, bool);
    impl Pilot for Joyrider {
        fn steer(&mut self, scene: &Scene) -> Input {
            let (Self(rng, keys, is_guarded), Some(me)) = (self, &scene.me) else { return HALT };
            if rng.u8(..12) == 0 && !me.afloat {
                (keys.left, keys.right) = (rng.bool(), rng.bool());
            }
            if *is_guarded { make_safe(&BotView::new(scene, me), *keys) } else { *keys }
        }
    }
    let map =
        map_from_picture(&["    ..==  ..#", ">   =B====...", "    .#.= ==%.", "      ==== .."]);
    let drownings = |seed, is_guarded| {
        let keys = Input { accelerate: true, ..Input::default() };
        let pilot = Box::new(Joyrider(fastrand::Rng::with_seed(seed), keys, is_guarded));
        let mut game = BotMatch::new(
            &map,
            Options::default(),
            1,
            vec![Entrant::Pilot(Name::new("Joy"), pilot)],
            new_pilot,
        );
        when(&mut game, 120, |_| false);
        game.outcome().tally.drownings
    };
    assert!(drownings(0, false) > 0);
    assert_eq!((0..10).map(|seed| drownings(seed, true)).sum::<u64>(), 0);
}

#[test]
fn it_lands_on_the_end_of_a_causeway_from_wherever_it_starts() {
    for (x, y) in [(100, 100), (100, 103), (103, 97), (104, 102), (106, 104), (109, 98)] {
        let mut map = map_from_picture(&[">   =B======"]);
        map.starts[0].square = Square::new(x, y);
        assert_eq!(claim_all(&map, GameType::Open, 9).stocks.armour, 9);
    }
}
