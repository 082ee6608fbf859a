//! Scripted pilots with faults that the mishap detector must find.

use std::sync::mpsc;

use super::*;
use crate::input::{Command, Input, Tool};
use crate::map::{NEUTRAL, Pillbox, Start};
use crate::scripted_pilot::scripted_pilot;
use crate::terrain::{Cell, Terrain};
use crate::units::{Facing, Square};

const START: Square = Square::new(100, 100);

struct FnPilot<F>(F);

impl<F: FnMut(&Scene) -> Input + Send> Pilot for FnPilot<F> {
    fn steer(&mut self, scene: &Scene) -> Input {
        self.0(scene)
    }
}

fn scripted(steer: impl FnMut(&Scene) -> Input + Send + 'static) -> Entrant {
    Entrant::Pilot(Name::new("Planted"), Box::new(FnPilot(steer)))
}

fn idle() -> Entrant {
    scripted(|_| Input::default())
}

fn full_throttle() -> Entrant {
    scripted(|_| Input { accelerate: true, ..Input::default() })
}

/// Open sea, with this ground three rows deep in front of a start that faces east.
fn shore(ground: &[Terrain]) -> Map {
    let mut map = Map::default();
    add_shore(&mut map, START, ground);
    map
}

fn add_shore(map: &mut Map, start: Square, ground: &[Terrain]) {
    map.starts.push(Start::new(start, Facing::new(4)));
    for (east, &terrain) in (1..).zip(ground) {
        (-1..=1).for_each(|south| map.grid.set(start.offset(east, south).unwrap(), terrain));
    }
}

fn lasting(seconds: u64) -> Options {
    Options { time_limit: Some(Duration::from_secs(seconds)), ..Options::default() }
}

fn play(map: &Map, seconds: u64, entrant: Entrant) -> MatchResult {
    BotMatch::new(map, lasting(seconds), 1, vec![entrant], scripted_pilot).play_to_end()
}

fn kinds(outcome: &MatchResult) -> Vec<MishapKind> {
    outcome.mishaps.iter().map(|mishap| mishap.kind).collect()
}

#[test]
fn driving_off_the_end_of_a_pier_is_an_unaided_drowning() {
    let outcome = play(&shore(&[Terrain::Road; 3]), 5, full_throttle());
    assert_eq!(kinds(&outcome), [MishapKind::DrownedUnaided]);
    assert_eq!(outcome.mishaps[0].square, Square::new(104, 100));
}

#[test]
fn having_the_boat_shot_away_is_not() {
    let mut map = shore(&[Terrain::Road; 5]);
    let square = Square::new(104, 100);
    map.pillboxes.push(Pillbox { square, owner: NEUTRAL, armour: 15, speed: 100 });
    let outcome = play(&map, 8, idle());
    assert_eq!((outcome.tally.drownings, kinds(&outcome)), (1, vec![]));
}

#[test]
fn pushing_at_a_wall_is_being_stuck_once_but_not_before_20_seconds() {
    let map = shore(&[Terrain::Road, Terrain::Road, Terrain::Wall]);
    assert_eq!(kinds(&play(&map, 19, full_throttle())), []);
    let outcome = play(&map, 50, full_throttle());
    assert_eq!(kinds(&outcome), [MishapKind::Stuck]);
    assert_eq!(outcome.mishaps[0].square, Square::new(102, 100));
}

#[test]
fn losing_shells_to_a_river_is_not_progress() {
    let map = shore(&[Terrain::Road, Terrain::Road, Terrain::River, Terrain::Wall]);
    let outcome = play(&map, 25, full_throttle());
    assert_eq!(kinds(&outcome), [MishapKind::Stuck]);
}

#[test]
fn a_tank_that_stands_and_shoots_is_not_stuck() {
    let fire_at_15 = |scene: &Scene| scene.now.as_millis() / 1000 == 15;
    let gunner = scripted(move |scene| Input { fire: fire_at_15(scene), ..Input::default() });
    assert_eq!(kinds(&play(&shore(&[]), 30, gunner)), []);
    assert_eq!(kinds(&play(&shore(&[]), 30, idle())), [MishapKind::Stuck]);
}

#[test]
fn nor_is_one_whose_builder_does_a_job() {
    struct RoadBuilder(Option<Command>);
    impl Pilot for RoadBuilder {
        fn steer(&mut self, _: &Scene) -> Input {
            Input::default()
        }
        fn command(&mut self, scene: &Scene) -> Option<Command> {
            self.0.take_if(|_| scene.now.as_millis() > 15_000)
        }
    }
    let road_builder = RoadBuilder(Some(Command::Build(Tool::Road, Square::new(101, 100))));
    let entrant = Entrant::Pilot(Name::new("Foreman"), Box::new(road_builder));
    let outcome = play(&shore(&[Terrain::Grass; 2]), 30, entrant);
    assert_eq!((outcome.tally.roads_built, kinds(&outcome)), (1, vec![]));
}

#[test]
fn a_pilot_is_shown_no_hidden_mine_and_no_tank_in_the_forest() {
    use Terrain::{Forest, Road, Wall};
    let woods = [Road, Road, Road, Forest, Forest, Forest, Wall];
    let (mut map, mine) = (shore(&woods), Square::new(103, 104));
    add_shore(&mut map, Square::new(100, 108), &woods);
    map.grid.set(mine, Cell::new(Terrain::Grass).with_mine(true));
    // Standing against the wall would not be hidden, so they stop short of it.
    let into_the_woods = |scene: &Scene| {
        let is_in = scene.me.as_ref().is_some_and(|me| me.position.square().x >= 105);
        Input { accelerate: !is_in, brake: is_in, ..Input::default() }
    };
    let sightings = |hidden_mines| {
        let (tell, told) = mpsc::channel();
        let spy = scripted(move |scene| {
            tell.send((scene.tanks.len(), scene.known_map.has_mine(mine))).unwrap();
            into_the_woods(scene)
        });
        let options = Options { hidden_mines, ..lasting(10) };
        let outcome =
            BotMatch::new(&map, options, 1, vec![spy, scripted(into_the_woods)], scripted_pilot)
                .play_to_end();
        assert!(outcome.seats.iter().all(|seat| seat.deaths == 0));
        told.into_iter().collect::<Vec<_>>()
    };
    let seen = sightings(true);
    assert!(seen.contains(&(2, false)), "in the open, the other tank shows");
    assert_eq!(seen.last(), Some(&(1, false)));
    assert!(seen.iter().all(|&(_, knows_of_mine)| !knows_of_mine));
    assert_eq!(sightings(false).last(), Some(&(1, true)));
}

#[test]
fn entrants_join_teams_in_turn_and_a_match_always_has_a_limit() {
    let options = Options { teams: 2, ..Options::default() };
    let mut game =
        BotMatch::new(&shore(&[]), options, 1, vec![idle(), idle(), idle()], scripted_pilot);
    game.step();
    let teams: Vec<_> = game.outcome().seats.iter().map(|seat| seat.team).collect();
    assert_eq!(teams, [0, 1, 0].map(TeamId::new));
    assert_eq!(game.world().options().time_limit, Some(DEFAULT_TIME_LIMIT));
}
