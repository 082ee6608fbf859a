//! A pupil who does only what the markers show, in a real session on a simulated clock.

use bolo_bots::new_pilot;
use bolo_core::input::{Command, Input, Tool};
use bolo_core::scene::{BuilderStatus, OwnTank, Scene};
use bolo_core::session::{LocalPlayerId, Session};
use bolo_core::text::Name;
use bolo_core::units::{Heading, Position, Square, Ticks};

use bolo_view::Point;

use super::advice::Marker;
use super::lesson::{Lesson, TutorialStep};
use super::{island, opponent};
use crate::aiming_line::line_of_fire;
use crate::touch::{Gestures, Touch, TouchPhase, TouchTarget, stick};

const TICKS_A_MINUTE: usize = 3000;

struct Pupil {
    session: Session,
    crew: LocalPlayerId,
    lesson: Lesson,
    /// The way that the thumb points, for a pupil who drives by touch.
    thumb: Option<Heading>,
}

impl Pupil {
    fn new() -> Self {
        let mut session = Session::found(&island::map(), island::options(), 1, new_pilot);
        let crew = session.add_player(Name::new("Pupil"));
        opponent::add_to(&mut session);
        (0..5).for_each(|_| session.tick_alone());
        Self { session, crew, lesson: Lesson::default(), thumb: None }
    }

    fn scene(&self) -> Scene {
        self.session.scene(self.crew)
    }

    fn me(&self) -> OwnTank {
        self.scene().me.unwrap()
    }

    fn advised(&self) -> Marker {
        self.lesson.advice(&self.scene()).map_or(Marker::Wait, |advice| advice.marker)
    }

    fn tick(&mut self, marker: Marker) {
        let (scene, me) = (self.scene(), self.me());
        let mut input = Input { brake: true, ..Input::default() };
        match marker {
            Marker::Wait => {}
            Marker::DriveTo(square) => {
                let off_course = steer(&mut input, &me, square.centre());
                let room = me.position.distance(square.centre()).0 - 40.0;
                let is_landing = me.afloat && !scene.known_map.terrain(square).is_water();
                input.accelerate =
                    off_course < 24.0 && (is_landing || 2.0 * me.speed.0.powi(2) < room);
                input.brake = !input.accelerate;
            }
            Marker::Send(tool, square) if me.builder == BuilderStatus::Aboard => {
                self.session.command(self.crew, Command::Build(tool, square));
            }
            Marker::Send(..) => {}
            Marker::ShootAt(target) => {
                steer(&mut input, &me, target);
                input.fire = line_of_fire(&scene, &me).1;
            }
            Marker::BurstOn(square) => {
                steer(&mut input, &me, square.centre());
                input.sight_in = me.gunsight.0 > me.position.distance(square.centre()).0 + 100.0;
                input.fire = line_of_fire(&scene, &me).1;
            }
            Marker::PushSightOut => input.sight_out = true,
        }
        if let Some(thumb) = &mut self.thumb {
            let Input { fire, sight_in, sight_out, .. } = input;
            input = Input {
                fire,
                sight_in,
                sight_out,
                ..by_stick(thumb, marker, input.accelerate, &scene)
            };
        }
        self.session.set_input(self.crew, input);
        self.session.tick_alone();
        self.lesson.update(&self.scene());
    }

    fn until(&mut self, marker: impl Fn(&Self) -> Marker, is_done: impl Fn(&Self) -> bool) {
        for _ in 0..5 * TICKS_A_MINUTE {
            if is_done(self) {
                return;
            }
            self.tick(marker(self));
        }
        panic!("stuck at {:?}: {:?}\n{:?}", self.lesson.step(), marker(self), self.me());
    }

    fn learn_until(&mut self, step: Option<TutorialStep>) {
        self.until(Self::advised, |pupil| pupil.lesson.step() == step);
    }

    fn finish(mut self) {
        self.learn_until(None);
        let pillbox = &self.scene().pillboxes[0];
        assert!(pillbox.allegiance.is_friendly() && pillbox.armour == 15, "{pillbox:?}");
    }

    fn drown(&mut self) {
        let sea = Square::new(self.me().position.square().x, 200);
        self.until(|_| Marker::DriveTo(sea), |pupil| pupil.me().respawn_in.is_some());
    }
}

/// Moves the thumb a little towards where the tank should point, and gives what the stick does.
fn by_stick(thumb: &mut Heading, marker: Marker, is_driving: bool, scene: &Scene) -> Input {
    let me = scene.me.as_ref().unwrap();
    *thumb = match marker {
        Marker::DriveTo(square) | Marker::BurstOn(square) => {
            me.position.heading_to(square.centre())
        }
        Marker::ShootAt(target) => {
            thumb.turned(me.heading.turn_to(me.position.heading_to(target)) / 16.0)
        }
        Marker::Wait | Marker::Send(..) | Marker::PushSightOut => {
            return stick::input(&Gestures::default(), scene, Ticks(1.0));
        }
    };
    let (radius, (east, south)) = (if is_driving { 80.0 } else { 36.0 }, thumb.unit());
    let to = Point { x: (east * radius).round() as i32, y: (south * radius).round() as i32 };
    let mut gestures = Gestures::default();
    for (phase, at) in [(TouchPhase::Started, Point::default()), (TouchPhase::Moved, to)] {
        gestures.on_touch(Touch { id: 0, phase, at }, TouchTarget::Stick);
    }
    stick::input(&gestures, scene, Ticks(1.0))
}

/// Says how far off the tank points, in bradians.
fn steer(input: &mut Input, me: &OwnTank, goal: Position) -> f64 {
    let turn = me.heading.turn_to(me.position.heading_to(goal));
    (input.left, input.right) = (turn < -0.7, turn > 0.7);
    turn.abs()
}

#[test]
fn the_markers_lead_through_every_step_and_the_wall_takes_every_shot() {
    let mut pupil = Pupil::new();
    for step in TutorialStep::ALL {
        pupil.learn_until(Some(step));
        let least_armour = if step == TutorialStep::Capture { 4 } else { 9 };
        assert!(pupil.me().stocks.armour >= least_armour && pupil.scene().players[0].deaths == 0);
    }
    assert_ne!(pupil.scene().known_map.terrain(island::COVER), bolo_core::terrain::Terrain::Wall);
    pupil.finish();
}

#[test]
fn the_stick_is_fine_enough_to_finish_and_to_shoot_past_the_wall_unhurt() {
    let mut pupil = Pupil { thumb: Some(Heading::new(0.0)), ..Pupil::new() };
    pupil.learn_until(Some(TutorialStep::PickUp));
    assert_eq!((pupil.me().stocks.armour, pupil.scene().players[0].deaths), (9, 0));
    pupil.finish();
}

#[test]
fn doing_nothing_gets_nowhere_but_every_step_can_be_skipped() {
    let mut pupil = Pupil::new();
    (0..TICKS_A_MINUTE).for_each(|_| pupil.tick(Marker::Wait));
    for step in TutorialStep::ALL {
        pupil.tick(Marker::Wait);
        assert_eq!(pupil.lesson.step(), Some(step));
        pupil.lesson.skip();
    }
    assert_eq!(pupil.lesson.step(), None);
}

#[test]
fn placing_the_pillbox_alone_leads_to_all_that_it_needs() {
    let mut pupil = Pupil::new();
    pupil.learn_until(Some(TutorialStep::Wall));
    (0..3).for_each(|_| pupil.lesson.skip());
    pupil.finish();
}

#[test]
fn a_tank_that_is_lost_with_its_shells_and_wood_is_no_dead_end() {
    for step in [
        TutorialStep::Bridge,
        TutorialStep::Wall,
        TutorialStep::Kill,
        TutorialStep::Range,
        TutorialStep::Fight,
    ] {
        let mut pupil = Pupil::new();
        pupil.learn_until(Some(step));
        pupil.drown();
        pupil.finish();
    }
}

#[test]
fn a_lost_builder_is_waited_for() {
    let mut pupil = Pupil::new();
    pupil.learn_until(Some(TutorialStep::Kill));
    pupil.until(Pupil::advised, |pupil| matches!(pupil.advised(), Marker::ShootAt(_)));
    let is_lost = |pupil: &Pupil| matches!(pupil.me().builder, BuilderStatus::Dead(..));
    pupil.until(|_| Marker::Send(Tool::Wall, island::COVER), is_lost);
    pupil.finish();
}

#[test]
fn a_step_that_was_done_early_is_not_asked_for() {
    let mut pupil = Pupil::new();
    pupil.learn_until(Some(TutorialStep::Harvest));
    pupil.until(Pupil::advised, |pupil| pupil.me().stocks.wood > 0);
    pupil.until(|_| Marker::Send(Tool::Road, island::BRIDGE), |pupil| pupil.me().stocks.wood < 4);
    pupil.until(Pupil::advised, |pupil| pupil.lesson.step() != Some(TutorialStep::Harvest));
    assert_eq!(pupil.lesson.step(), Some(TutorialStep::Wall));
}
