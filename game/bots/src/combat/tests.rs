//! Fights and choices, in real games and in scenes that are staged from one.

use std::time::Duration;

use bolo_core::allegiance::Allegiance;
use bolo_core::bot::Skill;
use bolo_core::bot_match::{BotMatch, Entrant};
use bolo_core::ids::SeatId;
use bolo_core::input::Input;
use bolo_core::map::Map;
use bolo_core::news::{Headline, News, NewsKind};
use bolo_core::pilot::Pilot;
use bolo_core::rules::PILOT_INTERVAL;
use bolo_core::scene::{self, OwnTank, Scene, Tank};
use bolo_core::text::Name;
use bolo_core::units::{Heading, Position, Speed, Square, Ticks};
use bolo_core::world::Options;

use super::CombatTask;
use crate::Bot;
use crate::new_pilot;
use crate::selector::STALL_TIMEOUT;
use crate::tests::{arena, map_from_picture};

const EAST: f64 = 64.0;
const SOUTH: f64 = 128.0;
const WEST: f64 = 192.0;

struct Idler;

impl Pilot for Idler {
    fn steer(&mut self, _: &Scene) -> Input {
        Input::default()
    }
}

fn idler() -> Entrant {
    Entrant::Pilot(Name::new("Idler"), Box::new(Idler))
}

fn game(map: &Map, seconds: u64, seed: u64, entrants: Vec<Entrant>) -> BotMatch {
    let options = Options { time_limit: Some(Duration::from_secs(seconds)), ..Options::default() };
    BotMatch::new(map, options, seed, entrants, new_pilot)
}

/// A moment that stands still: a tank facing east, with a base near ahead and one far behind.
struct FrozenScene(Scene);

impl FrozenScene {
    fn new() -> Self {
        let mut rows = ["    ............................"; 15];
        rows[7] = ">   B................B..........";
        let mut game = game(&map_from_picture(&rows), 900, 1, vec![idler(), idler()]);
        (0..10).for_each(|_| drop(game.step()));
        let mut frozen = Self(game.scene(0));
        frozen.0.tanks.clear();
        let me = frozen.me();
        (me.position, me.heading) = (Self::east(0), Heading::new(EAST));
        (me.afloat, me.speed) = (false, Speed::ZERO);
        frozen
    }

    fn east(squares: u8) -> Position {
        Square::new(115 + squares, 107).centre()
    }

    fn me(&mut self) -> &mut OwnTank {
        self.0.me.as_mut().unwrap()
    }

    fn with_tank(mut self, allegiance: Allegiance, east: u8, heading: f64, speed: f64) -> Self {
        self.0.tanks.push(Tank {
            is_smoking: false,
            fitness: None,
            seat: SeatId::all().nth(1 + self.0.tanks.len()).unwrap(),
            allegiance,
            position: Self::east(east),
            heading: Heading::new(heading),
            speed: Speed(speed),
            afloat: false,
        });
        self
    }

    fn with_attacker(self) -> Self {
        self.with_tank(Allegiance::Enemy, 5, WEST, 0.0)
    }

    fn play(&mut self, bot: &mut Bot, time: Ticks) -> Vec<Input> {
        let steer = |_| {
            self.0.now = self.0.now + PILOT_INTERVAL;
            bot.steer(&self.0)
        };
        (0..(time / PILOT_INTERVAL) as usize).map(steer).collect()
    }

    fn first_shot(&mut self, skill: Skill) -> Option<usize> {
        let inputs = self.play(&mut Bot::new(skill, 1), Ticks::seconds(4.0));
        inputs.iter().position(|input| input.fire)
    }

    fn choice(&mut self) -> Option<CombatTask> {
        let mut bot = Bot::new(Skill::Hard, 1);
        self.play(&mut bot, Ticks::seconds(3.0));
        bot.selector.combat_task()
    }
}

#[test]
fn the_better_the_bot_the_sooner_it_fires() {
    let [easy, normal, hard] =
        Skill::ALL.map(|skill| FrozenScene::new().with_attacker().first_shot(skill).unwrap());
    assert!(hard < normal && normal < easy, "{hard}, {normal}, {easy}");
}

#[test]
fn only_easy_spares_a_tank_that_flees() {
    let fires =
        |skill| FrozenScene::new().with_tank(Allegiance::Enemy, 3, EAST, 12.0).first_shot(skill);
    assert_eq!(Skill::ALL.map(|skill| fires(skill).is_some()), [false, true, true]);
}

#[test]
fn hard_aims_ahead_of_a_crossing_tank() {
    let mut frozen = FrozenScene::new().with_tank(Allegiance::Enemy, 5, SOUTH, 12.0);
    let inputs = frozen.play(&mut Bot::new(Skill::Hard, 1), Ticks::seconds(1.0));
    assert!(inputs.last().is_some_and(|input| input.right && !input.fire));
}

#[test]
fn it_holds_fire_for_an_ally_a_builder_and_a_pillbox() {
    let mut ally = FrozenScene::new().with_attacker().with_tank(Allegiance::Ally, 2, SOUTH, 0.0);
    assert_eq!(ally.first_shot(Skill::Hard), None);

    let (mut builder, allegiance) = (FrozenScene::new().with_attacker(), Allegiance::Ally);
    let position = FrozenScene::east(5).shifted(-100.0, 0.0);
    builder.0.builders.push(scene::Builder { allegiance, position, ..Default::default() });
    assert_eq!(builder.first_shot(Skill::Hard), None);

    let (mut pillbox, square) =
        (FrozenScene::new().with_attacker(), Some(FrozenScene::east(2).square()));
    let standing = scene::Pillbox { allegiance, square, armour: 15, ..Default::default() };
    pillbox.0.pillboxes.push(standing);
    assert_eq!(pillbox.first_shot(Skill::Hard), None);
}

#[test]
fn it_leaves_a_base_to_the_ally_who_is_making_for_it() {
    let [far, near] =
        [0, 1].map(|index| Some(CombatTask::Capture(FrozenScene::new().0.bases[index].id)));
    assert_eq!(FrozenScene::new().choice(), near);
    assert_eq!(FrozenScene::new().with_tank(Allegiance::Ally, 3, EAST, 12.0).choice(), far);
}

#[test]
fn hurt_it_retreats_to_its_base_rather_than_besiege_another() {
    let mut frozen = FrozenScene::new();
    let [own, theirs] = &mut frozen.0.bases[..] else { panic!("two bases were drawn") };
    (own.owner, own.allegiance) = (SeatId::all().next(), Allegiance::Own);
    (theirs.owner, theirs.allegiance, theirs.solid) =
        (SeatId::all().nth(1), Allegiance::Enemy, true);
    let (own, theirs) = (own.id, theirs.id);
    assert_eq!(frozen.choice(), Some(CombatTask::Capture(theirs)));
    frozen.me().stocks.armour = 1;
    assert_eq!(frozen.choice(), Some(CombatTask::Refuel(own)));
}

#[test]
fn it_goes_back_to_a_base_that_is_being_shelled() {
    let mut frozen = FrozenScene::new();
    for base in &mut frozen.0.bases {
        (base.owner, base.allegiance) = (SeatId::all().next(), Allegiance::Own);
    }
    let (far, at) = (frozen.0.bases[0].clone(), frozen.0.now);
    assert!(!matches!(frozen.choice(), Some(CombatTask::Defend(_))));
    let kind = NewsKind::Personal(Headline::BaseShelled(far.id));
    frozen.0.news = vec![News { serial: 1, at, kind, outcome: Default::default() }].into();
    assert_eq!(frozen.choice(), Some(CombatTask::Defend(far.square)));
}

#[test]
fn hard_closes_on_a_tank_that_looks_away_and_waits_for_one_that_faces_it() {
    let advances = |heading| {
        let mut frozen = FrozenScene::new().with_tank(Allegiance::Enemy, 6, heading, 0.0);
        frozen.play(&mut Bot::new(Skill::Hard, 1), Ticks::seconds(1.0)).last().unwrap().accelerate
    };
    assert_eq!([EAST, WEST].map(advances), [true, false]);
}

#[test]
fn hard_brakes_to_let_a_shell_pass_ahead() {
    let brakes = |skill, is_shot_at: bool| {
        let mut frozen = FrozenScene::new();
        frozen.me().speed = Speed(12.0);
        let position = FrozenScene::east(0).shifted(12.0 * 40.0, -32.0 * 40.0);
        frozen
            .0
            .shells
            .extend(is_shot_at.then(|| scene::Shell { position, heading: Heading::new(SOUTH) }));
        frozen.play(&mut Bot::new(skill, 1), Ticks::seconds(2.0)).last().unwrap().brake
    };
    assert!(brakes(Skill::Hard, true));
    assert!(!brakes(Skill::Hard, false) && !brakes(Skill::Easy, true));
}

#[test]
fn it_gives_up_a_task_on_which_it_gets_nowhere() {
    let (mut frozen, mut bot) = (FrozenScene::new(), Bot::new(Skill::Hard, 1));
    frozen.play(&mut bot, Ticks::seconds(2.0));
    let first = bot.selector.current;
    frozen.play(&mut bot, STALL_TIMEOUT);
    assert!(first.is_some() && bot.selector.current != first, "{bot:?}");
}

#[test]
fn it_besieges_every_base_and_wins_outright() {
    let mut map = arena();
    map.bases.iter_mut().for_each(|base| base.owner = 1);
    map.bases.truncate(2);
    let outcome = game(&map, 300, 1, vec![Entrant::Bot(Skill::Normal), idler()]).play_to_end();
    assert!(outcome.seats[0].won && outcome.played < Duration::from_secs(120), "{outcome:?}");
}

#[test]
fn easy_leaves_bases_for_a_beginner() {
    let claimed = |skill| {
        let entrants = vec![Entrant::Bot(skill), idler()];
        game(&arena(), 90, 1, entrants).play_to_end().seats[0].bases
    };
    assert_eq!([claimed(Skill::Easy), claimed(Skill::Normal)], [2, 4]);
}

#[test]
fn normal_beats_easy() {
    let wins = (0..4).filter(|&seed| {
        let entrants = vec![Entrant::Bot(Skill::Easy), Entrant::Bot(Skill::Normal)];
        game(&arena(), 180, seed, entrants).play_to_end().seats[1].won
    });
    assert!(wins.count() >= 3);
}
