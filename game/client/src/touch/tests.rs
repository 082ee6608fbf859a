use bolo_bots::new_pilot;
use bolo_core::map::{self, Map};
use bolo_core::scene::{OwnTank, Scene};
use bolo_core::session::{LocalPlayerId, Session};
use bolo_core::terrain::Terrain;
use bolo_core::text::Name;
use bolo_core::units::{Facing, Square, Ticks, Wu};
use bolo_core::world::{GameType, Options};

use bolo_view::Point;

use super::TouchPhase::{Cancelled, Ended, Moved, Started};
use super::*;
use crate::controls::Action;

const FIELD: TouchTarget = TouchTarget::Field;
const FIRE: TouchTarget = TouchTarget::Button(Action::Fire);
const PILLBOX: Square = Square::new(140, 121);

fn touch(id: u64, phase: TouchPhase, x: i32, y: i32) -> Touch {
    Touch { id, phase, at: Point { x, y } }
}

/// A player with two unsteady thumbs, in a real session on a simulated clock.
struct Thumbs {
    session: Session,
    player: LocalPlayerId,
    gestures: Gestures,
    ticks_a_frame: u8,
    random: u64,
}

impl Thumbs {
    fn new(seed: u64, ticks_a_frame: u8) -> Self {
        let (mut map, owner) = (Map::default(), map::NEUTRAL);
        for square in Square::all().filter(|it| it.axis_distance(PILLBOX) < 16) {
            map.grid.set(square, Terrain::Grass);
        }
        map.pillboxes.push(map::Pillbox { square: PILLBOX, owner, armour: 8, speed: 100 });
        let square = Square::new(150, 110);
        map.bases.push(map::Base { square, owner, armour: 90, shells: 90, mines: 90 });
        map.starts.push(map::Start::new(Square::new(118, 128), Facing::new(0)));
        let options = Options { game_type: GameType::Open, ..Options::default() };
        let mut session = Session::found(&map, options, seed, new_pilot);
        let player = session.add_player(Name::new("Thumbs"));
        (0..5).for_each(|_| session.tick_alone());
        Self { session, player, gestures: Gestures::default(), ticks_a_frame, random: seed }
    }

    fn scene(&self) -> Scene {
        self.session.scene(self.player)
    }

    /// Up to three points either way.
    fn shake(&mut self) -> i32 {
        self.random = self.random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        ((self.random >> 33) % 7) as i32 - 3
    }

    /// Holds the stick `radius` points towards the pillbox.
    fn push_until(&mut self, radius: f64, is_done: impl Fn(&Scene, &OwnTank) -> bool) {
        for _ in 0..3000 {
            let scene = self.scene();
            let me = scene.me.as_ref().unwrap();
            if is_done(&scene, me) {
                return;
            }
            let (east, south) = me.position.heading_to(PILLBOX.centre()).unit();
            let [x, y] = [east, south].map(|it| 100 + (it * radius) as i32 + self.shake());
            self.gestures.on_touch(touch(0, Moved, x, y), FIELD);
            let elapsed = Ticks(self.ticks_a_frame.into());
            self.session.set_input(self.player, stick::input(&self.gestures, &scene, elapsed));
            self.gestures.end_frame(elapsed);
            (0..self.ticks_a_frame).for_each(|_| self.session.tick_alone());
        }
        panic!("stuck: {:?}", self.scene().me);
    }
}

#[test]
fn unsteady_thumbs_land_and_take_a_pillbox_from_full_range_at_any_frame_rate() {
    for (seed, ticks_a_frame) in [(1, 1), (2, 1), (3, 2), (4, 3)] {
        let mut thumbs = Thumbs::new(seed, ticks_a_frame);
        let range = |me: &OwnTank| me.position.distance(PILLBOX.centre());
        thumbs.gestures.on_touch(touch(0, Started, 100, 100), TouchTarget::Stick);
        thumbs.push_until(80.0, |_, me| range(me) < Wu::squares(8.1));
        thumbs.push_until(32.0, |_, me| me.speed.0 == 0.0);
        let before = thumbs.scene().me.unwrap();
        assert!(range(&before) > Wu::squares(6.5), "seed {seed}: {before:?}");

        thumbs.gestures.on_touch(touch(1, Started, 700, 300), FIRE);
        thumbs.push_until(32.0, |scene, _| scene.pillboxes[0].armour == 0);
        thumbs.gestures.on_touch(touch(1, Ended, 700, 300), FIRE);
        thumbs.push_until(54.0, |_, me| me.pillboxes == 1);
        let scene = thumbs.scene();
        assert_eq!(scene.players[0].deaths, 0, "seed {seed}");
        let spent = before.stocks.shells - scene.me.unwrap().stocks.shells;
        assert!(spent <= 14, "seed {seed}: {spent} shells");
    }
}

#[test]
fn a_boat_lands_with_the_stick_short_of_its_outer_ring() {
    let mut thumbs = Thumbs::new(1, 1);
    thumbs.gestures.on_touch(touch(0, Started, 100, 100), TouchTarget::Stick);
    thumbs.push_until(65.0, |_, me| me.position.distance(PILLBOX.centre()) < Wu::squares(12.0));
}

#[test]
fn only_a_short_still_touch_on_the_field_is_a_tap() {
    let lifts = |target, moves_to, seconds, phase| {
        let mut gestures = Gestures::default();
        gestures.on_touch(touch(7, Started, 50, 50), target);
        gestures.on_touch(touch(7, Moved, moves_to, 50), FIELD);
        gestures.end_frame(Ticks::seconds(seconds));
        gestures.on_touch(touch(7, phase, 52, 50), FIELD)
    };
    assert_eq!(lifts(FIELD, 55, 0.1, Ended), Some(Gesture::Tap(Point { x: 50, y: 50 })));
    assert_eq!(lifts(FIELD, 90, 0.1, Ended), None);
    assert_eq!(lifts(FIELD, 55, 2.0, Ended), None);
    assert_eq!(lifts(FIELD, 55, 0.1, Cancelled), None);
    for target in [FIRE, TouchTarget::Stick, TouchTarget::Nothing] {
        assert_eq!(lifts(target, 55, 0.1, Ended), None);
    }
}

#[test]
fn two_fingers_pinch_unless_the_first_is_driving() {
    let mut gestures = Gestures::default();
    gestures.on_touch(touch(0, Started, 100, 0), FIELD);
    gestures.on_touch(touch(1, Started, 200, 0), FIELD);
    let spread = gestures.on_touch(touch(1, Moved, 240, 0), FIELD);
    assert!(matches!(spread, Some(Gesture::Pinch { zoom: Some(true), .. })), "{spread:?}");
    assert_eq!(gestures.drag(), None);
    assert_eq!(gestures.on_touch(touch(0, Ended, 100, 0), FIELD), None);
    assert_eq!(gestures.on_touch(touch(1, Ended, 240, 0), FIELD), None);

    gestures.on_touch(touch(0, Started, 100, 0), FIELD);
    gestures.on_touch(touch(0, Moved, 150, 0), FIELD);
    gestures.on_touch(touch(1, Started, 300, 0), FIELD);
    let tap = gestures.on_touch(touch(1, Ended, 300, 0), FIELD);
    assert_eq!(tap, Some(Gesture::Tap(Point { x: 300, y: 0 })));
}

#[test]
fn a_tap_on_fire_between_two_frames_fires_for_one() {
    let mut gestures = Gestures::default();
    gestures.on_touch(touch(0, Started, 0, 0), FIRE);
    gestures.on_touch(touch(0, Ended, 0, 0), FIRE);
    assert!(gestures.is_held(Action::Fire));
    gestures.end_frame(Ticks(1.0));
    assert!(!gestures.is_held(Action::Fire));
}
