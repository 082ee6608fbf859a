//! A tank that does nothing but travel, on small maps that each pose one problem.

use super::*;
use crate::bot::tests::sketch;
use crate::bout::{Bout, Entrant};
use crate::map::Map;
use crate::pilot::Pilot;
use crate::scene::{OwnTank, Scene};
use crate::terrain::Terrain;
use crate::text::Name;
use crate::units::Position;
use crate::world::{GameType, Options};

type Itinerary = Box<dyn FnMut(&Survey, &Traveller) -> Option<Goal> + Send>;

struct Tourist(Traveller, Itinerary, Option<Command>);

impl Pilot for Tourist {
    fn steer(&mut self, scene: &Scene) -> Input {
        let Self(traveller, itinerary, command) = self;
        let Some(me) = scene.me.as_ref().filter(|me| me.respawn_in.is_none()) else {
            traveller.reset();
            return Input::default();
        };
        let survey = Survey::new(scene, me);
        traveller.observe(&survey);
        let orders = match itinerary(&survey, traveller).map(|goal| traveller.go(&survey, goal)) {
            Some(Going::Under(orders)) => orders,
            _ => HALT.into(),
        };
        *command = orders.command;
        if traveller.is_reckless() { orders.input } else { make_safe(&survey, orders.input) }
    }

    fn command(&mut self, _: &Scene) -> Option<Command> {
        self.2.take()
    }
}

fn tour(map: &Map, game_type: GameType, itineraries: Vec<Itinerary>) -> Bout {
    let tourists = itineraries.into_iter().enumerate().map(|(seat, itinerary)| {
        let name = Name::new(crate::bot::name(seat));
        Entrant::new(name, Box::new(Tourist(Traveller::new(), itinerary, None)))
    });
    let options = Options { game_type, hidden_mines: false, ..Options::default() };
    Bout::new(map, options, 1, tourists.collect())
}

/// Each base in turn, in the order of the picture.
fn every_base() -> Itinerary {
    Box::new(|survey, _| {
        let base = survey.scene.bases.iter().find(|base| base.owner.is_none())?;
        Some(Goal::Over(base.square))
    })
}

/// The first tank at the first moment when the scene is as wanted, if that comes in time.
fn when(bout: &mut Bout, seconds: u32, is_done: impl Fn(&Scene) -> bool) -> Option<OwnTank> {
    (0..seconds * 50).find_map(|_| {
        bout.step();
        Some(bout.scene(0)).filter(|scene| scene.me.is_some() && is_done(scene))?.me
    })
}

#[track_caller]
fn claim_all(map: &Map, game_type: GameType, seconds: u32) -> OwnTank {
    let mut bout = tour(map, game_type, vec![every_base()]);
    let me = when(&mut bout, seconds, |scene| scene.bases.iter().all(|base| base.owner.is_some()));
    assert_eq!(bout.outcome().seats[0].deaths, 0);
    me.unwrap_or_else(|| panic!("{:?}", bout.scene(0).me))
}

#[test]
fn it_keeps_up_speed_on_a_winding_causeway() {
    #[rustfmt::skip]
    let map = sketch(&[
        "        =====   ",
        ">   =====   =   ",
        "            =   ",
        "       B=====   ",
    ]);
    assert_eq!(claim_all(&map, GameType::Open, 12).stocks.armour, 9);
}

#[test]
fn it_builds_a_boat_to_reach_an_island() {
    let map = sketch(&[">   =B...~      ..B."]);
    assert_eq!(claim_all(&map, GameType::Open, 15).stocks.wood, 20);
}

#[test]
fn it_harvests_the_wood_for_a_boat() {
    let mut map = sketch(&[">   =B.......~      ..B.", "    .........", "    ........."]);
    (104..110).for_each(|x| map.grid.set(Square::new(x, 102), Terrain::Forest));
    assert!(claim_all(&map, GameType::Strict, 45).stocks.wood < 4);
}

#[test]
fn it_does_not_sail_without_its_builder() {
    struct Woodcutter(Tourist, Option<Square>);
    impl Pilot for Woodcutter {
        fn steer(&mut self, scene: &Scene) -> Input {
            self.0.steer(scene)
        }
        fn command(&mut self, scene: &Scene) -> Option<Command> {
            let is_by_the_boat = scene.me.as_ref()?.position.square().x == 109;
            self.1.take_if(|_| is_by_the_boat).map(|tree| Command::Build(Tool::Harvest, tree))
        }
    }
    let mut map = sketch(&[">   =B.......~      ..B.", "    .........", "    ........."]);
    let tree = Square::new(105, 102);
    map.grid.set(tree, Terrain::Forest);
    map.grid.set(Square::new(113, 100), Terrain::Boat);
    let pilot = Box::new(Woodcutter(Tourist(Traveller::new(), every_base(), None), Some(tree)));
    let options = Options { game_type: GameType::Strict, ..Options::default() };
    let mut bout = Bout::new(&map, options, 1, vec![Entrant::new(Name::new("Axe"), pilot)]);
    let me = when(&mut bout, 30, |scene| scene.bases.iter().all(|base| base.owner.is_some()));
    assert!(me.is_some_and(|me| me.builder == BuilderStatus::Aboard && me.stocks.wood > 0));
}

#[test]
fn it_bridges_a_river_rather_than_soak_its_shells() {
    let me = claim_all(&sketch(&[">   =B...~~..B."]), GameType::Open, 12);
    assert_eq!((me.stocks.shells, me.stocks.wood), (40, 36));
}

#[test]
fn it_shoots_a_mine_that_bars_the_only_way() {
    let me = claim_all(
        &sketch(&["    ##########", ">   =B....*..B", "    ##########"]),
        GameType::Open,
        15,
    );
    assert_eq!((me.stocks.armour, me.stocks.shells), (9, 39));
}

#[test]
fn it_spends_five_shells_on_a_wall() {
    assert_eq!(claim_all(&sketch(&[">   =B...#..B."]), GameType::Open, 12).stocks.shells, 35);
}

#[test]
fn it_goes_round_a_pillbox_if_it_can_and_past_it_if_it_must() {
    let (top, field) = (">   =B...........P...........B.", "    ...........................");
    let mut rows = [field; 13];
    rows[0] = top;
    assert_eq!(claim_all(&sketch(&rows), GameType::Open, 30).stocks.armour, 9);
    claim_all(&sketch(&rows[..5]), GameType::Open, 20);
}

#[test]
fn it_stops_on_the_very_spot() {
    let spot = Position { x: 108.2 * 256.0, y: 101.7 * 256.0 };
    let map = sketch(&[">   =B.....", "    .......", "    ......."]);
    let mut bout = tour(&map, GameType::Open, vec![Box::new(move |_, _| Some(Goal::At(spot)))]);
    when(&mut bout, 8, |_| false);
    let me = bout.scene(0).me.unwrap();
    assert!(me.speed == Speed::ZERO && me.position.distance(spot) <= goal::EXACT, "{me:?}");
}

#[test]
fn it_drowns_only_when_asked_to() {
    let map = sketch(&[">   =B.."]);
    let mut bout = tour(&map, GameType::Open, vec![Box::new(|_, _| Some(Goal::Overboard))]);
    assert!(when(&mut bout, 10, |scene| scene.players[0].deaths == 1).is_some());
}

#[test]
fn two_tanks_pass_on_a_narrow_road() {
    let map = sketch(&["      ..........", ">   ==B========B==   >"]);
    let shuttle = || -> Itinerary {
        let mut end = None;
        Box::new(move |survey, _| {
            let far = if survey.me.position.square().x < 110 { 116 } else { 105 };
            Some(Goal::Onto(Square::new(*end.get_or_insert(far), 101)))
        })
    };
    let mut map = map;
    map.bases.iter_mut().for_each(|base| base.square.y = 90);
    let mut bout = tour(&map, GameType::Open, vec![shuttle(), shuttle()]);
    let has_arrived = |scene: &Scene| {
        let at_ends = scene.tanks.iter().filter(|tank| tank.speed == Speed::ZERO);
        at_ends.filter(|tank| [105, 116].contains(&tank.position.square().x)).count() == 2
    };
    assert!(when(&mut bout, 15, has_arrived).is_some(), "{:?}", bout.scene(0).tanks);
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
            if *is_guarded { make_safe(&Survey::new(scene, me), *keys) } else { *keys }
        }
    }
    let map = sketch(&["    ..==  ..#", ">   =B====...", "    .#.= ==%.", "      ==== .."]);
    let drownings = |seed, is_guarded| {
        let keys = Input { accelerate: true, ..Input::default() };
        let pilot = Box::new(Joyrider(fastrand::Rng::with_seed(seed), keys, is_guarded));
        let mut bout =
            Bout::new(&map, Options::default(), 1, vec![Entrant::new(Name::new("Joy"), pilot)]);
        when(&mut bout, 120, |_| false);
        bout.outcome().tally.drownings
    };
    assert!(drownings(0, false) > 0);
    assert_eq!((0..10).map(|seed| drownings(seed, true)).sum::<u64>(), 0);
}

#[test]
fn it_lands_on_the_end_of_a_causeway_from_wherever_it_starts() {
    for (x, y) in [(100, 100), (100, 103), (103, 97), (104, 102), (106, 104), (109, 98)] {
        let mut map = sketch(&[">   =B======"]);
        map.starts[0].square = Square::new(x, y);
        assert_eq!(claim_all(&map, GameType::Open, 9).stocks.armour, 9);
    }
}
