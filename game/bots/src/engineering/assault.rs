//! One pass at a pillbox: put up cover from out of its sight, go in, fire, and get away.

use bolo_core::input::{Command, Input, Tool};
use bolo_core::job::Job;
use bolo_core::scene::{BuilderStatus, Pillbox};
use bolo_core::terrain::Terrain;
use bolo_core::units::{GameTime, Heading, Speed, Square, Ticks, Wu};

use super::attack_position::{Approach, AttackPosition, firing_range};
use super::ballistics;
use super::{drive, hold};
use crate::navigation::{self, Goal, HALT, Navigator};
use crate::params::SkillParams;
use crate::view::{BotView, squares_along};
use crate::{Controls, TaskStatus};

const MOST_LAYERS: usize = 2;
/// An assault fails if building cover and waiting take longer than this.
const PREPARE_TIMEOUT: Ticks = Ticks::seconds(45.0);
const LONGEST_WAIT: Ticks = Ticks::seconds(9.0);
/// How long it waits for a builder whom it did not send, and who may be stranded far off.
const STRAY_BUILDER_WAIT: Ticks = Ticks::seconds(4.0);
const FIGHT_TIMEOUT: Ticks = Ticks::seconds(10.0);
/// This far beyond a pillbox's range, its shells fall short of a tank.
const SAFE_MARGIN: Wu = Wu::squares(0.6);
/// How far the gun may point off the course, in bradians, and the tank still travel along it.
const LEEWAY: f64 = 5.5;

/// The state of one pass at one pillbox.
pub(super) struct Assault {
    target: Square,
    position: AttackPosition,
    params: &'static SkillParams,
    phase: AssaultPhase,
    since: GameTime,
    /// The squares that the builder has been sent to, so that a refused order is not repeated.
    tried: Vec<Square>,
}

#[derive(Debug)]
enum AssaultPhase {
    Travel,
    Prepare(Approach),
    Advance(Approach),
    Fire,
    /// In an arc, which a pillbox cannot lead. Clockwise is positive.
    Withdraw {
        side: f64,
    },
}

impl Assault {
    pub fn new(
        view: &BotView,
        target: Square,
        position: AttackPosition,
        params: &'static SkillParams,
    ) -> Self {
        let (phase, since) = (AssaultPhase::Travel, view.now());
        Self { target, position, params, phase, since, tried: Vec::new() }
    }

    pub fn position(&self) -> AttackPosition {
        self.position
    }

    pub fn has_arrived(&self) -> bool {
        !matches!(self.phase, AssaultPhase::Travel)
    }

    /// Whether the tank is under the pillbox's gun, where nothing else must be started.
    pub fn is_engaged(&self) -> bool {
        !matches!(self.phase, AssaultPhase::Travel | AssaultPhase::Prepare(_))
    }

    /// `is_calm` says that the pillbox has cooled enough to go in.
    pub fn step(
        &mut self,
        view: &BotView,
        navigator: &mut Navigator,
        pillbox: &Pillbox,
        is_calm: bool,
    ) -> TaskStatus {
        let timeout = if self.is_engaged() { FIGHT_TIMEOUT } else { PREPARE_TIMEOUT };
        if self.has_arrived() && view.now().since(self.since) > timeout {
            return TaskStatus::Failed;
        }
        match &self.phase {
            AssaultPhase::Withdraw { side } => self.withdraw(view, *side, pillbox),
            _ if pillbox.armour == 0 => TaskStatus::Done,
            AssaultPhase::Travel => self.travel(view, navigator),
            AssaultPhase::Prepare(approach) => {
                self.prepare(view, approach.clone(), pillbox, is_calm)
            }
            AssaultPhase::Advance(approach) => {
                self.advance(view, approach.course, approach.line.aim)
            }
            AssaultPhase::Fire => self.fire(view, pillbox),
        }
    }

    fn begin(&mut self, view: &BotView, phase: AssaultPhase) -> TaskStatus {
        (self.phase, self.since) = (phase, view.now());
        hold()
    }

    fn travel(&mut self, view: &BotView, navigator: &mut Navigator) -> TaskStatus {
        let staging = self.position.staging.centre();
        let is_there = view.me.position.distance(staging) < Wu(40.0) && !view.me.afloat;
        match is_there.then(hold).or_else(|| drive(view, navigator, Goal::At(staging))) {
            Some(step) if !is_there || view.me.speed > Speed::ZERO => step,
            _ => Approach::from(view, view.me.position, self.target)
                .or_else(|| Approach::from(view, staging, self.target))
                .map_or(TaskStatus::Failed, |approach| {
                    self.begin(view, AssaultPhase::Prepare(approach))
                }),
        }
    }

    fn prepare(
        &mut self,
        view: &BotView,
        approach: Approach,
        pillbox: &Pillbox,
        is_calm: bool,
    ) -> TaskStatus {
        let me = view.me;
        let heading = along(approach.course, approach.line.aim);
        let input = Input { sight_out: true, ..navigation::turn_to(view, heading) };
        let is_shot_at = view.is_in_pillbox_sight();
        let order = (self.params.uses_builder && view.is_builder_free())
            .then(|| self.next_cover(view, &approach, pillbox))
            .flatten();
        if let Some((tool, square)) = order {
            self.tried.push(square);
            return TaskStatus::Running(Controls {
                input,
                command: Some(Command::Build(tool, square)),
            });
        }
        let is_stray = self.tried.is_empty() && view.now().since(self.since) > STRAY_BUILDER_WAIT;
        let is_builder_out =
            !is_stray && (matches!(me.builder, BuilderStatus::Out(_)) || me.queued_order.is_some());
        // An angry pillbox is left to cool while the tank does something else.
        if !is_calm && !is_builder_out && !is_shot_at && view.now().since(self.since) > LONGEST_WAIT
        {
            return TaskStatus::Failed;
        }
        // A pillbox shoots at the nearest tank, so an ally under its gun is a chance to join in.
        let gun = self.target.centre();
        let is_distracted =
            view.allies().any(|ally| ally.position.distance(gun) < view.rules.pillbox_range());
        let is_ready = is_shot_at || (is_calm || is_distracted) && !is_builder_out;
        if is_ready && me.heading.facing() == approach.course.facing() {
            return self.begin(view, AssaultPhase::Advance(approach));
        }
        TaskStatus::Running(input.into())
    }

    /// The next piece of cover to build. A pillbox is preferred: it takes three times the hits that
    /// a wall does, and is picked up afterwards.
    fn next_cover(
        &self,
        view: &BotView,
        approach: &Approach,
        enemy: &Pillbox,
    ) -> Option<(Tool, Square)> {
        let me = view.me;
        let is_walled_in = approach.line.shell_cost > 4;
        // One layer lasts for most of a pass, and each more takes seconds to build.
        let layers = if is_walled_in { MOST_LAYERS } else { 1 };
        let has_pillbox = approach.line.cover.iter().any(|&at| view.pillbox_on(at).is_some());
        let squares = approach.line.cover.iter().take(layers).filter(|at| !self.tried.contains(at));
        squares.copied().filter(|&at| view.safe_walk_time(at).is_some()).find_map(|square| {
            let (tool, wood) = match (view.pillbox_on(square), view.terrain(square)) {
                (Some(own), _)
                    if own.allegiance.is_friendly()
                        && 3 * own.armour < 2 * view.rules.pillbox.armour =>
                {
                    (Tool::Pillbox, 1)
                }
                (None, Terrain::DamagedWall) => (Tool::Wall, view.rules.wood_for(Job::MendWall)),
                _ if !view.can_build_on(square) => return None,
                _ if me.pillboxes > 0
                    && self.params.shields_with_pillbox
                    && !has_pillbox
                    && enemy.armour > 6
                    && me.stocks.wood >= view.rules.builder.pillbox_wood =>
                {
                    (Tool::Pillbox, view.rules.builder.pillbox_wood)
                }
                _ => (Tool::Wall, view.rules.builder.wall_wood),
            };
            (me.stocks.wood >= wood).then_some((tool, square))
        })
    }

    fn advance(&mut self, view: &BotView, course: Heading, aim: Heading) -> TaskStatus {
        let room = view.me.position.distance(self.target.centre()) - firing_range(view);
        if room < Wu(16.0) {
            return self.begin(view, AssaultPhase::Fire);
        }
        let limit = Speed((2.0 * view.rules.tank.acceleration.0 * room.0).sqrt() * 0.9);
        TaskStatus::Running(navigation::head(view, along(course, aim), limit).into())
    }

    fn fire(&mut self, view: &BotView, pillbox: &Pillbox) -> TaskStatus {
        let (me, target) = (view.me, self.target);
        let to_fire =
            usize::from(pillbox.armour).saturating_sub(ballistics::shells_bound_for(view, target));
        // A few hits are a fair price for not having to come back.
        let tolerated_hits = match (view.health(), to_fire) {
            (4.., ..=5) if usize::from(me.stocks.shells) >= to_fire => usize::MAX,
            (5.., _) => 1,
            _ => 0,
        };
        let incoming = ballistics::shells_incoming(view);
        if to_fire == 0 || me.stocks.shells == 0 || incoming > tolerated_hits {
            return self.begin(view, AssaultPhase::Withdraw { side: self.freer_side(view) });
        }
        let Some((aim, least)) = ballistics::best_aim(view, me.position, target) else {
            // A hit has shoved it out of range.
            let bearing = me.position.heading_to(target.centre());
            return TaskStatus::Running(navigation::head(view, bearing, Speed(5.0)).into());
        };
        let is_aimed = ballistics::shell_cost(view, me.position, me.heading, target) == Some(least);
        let is_right = me.heading.turn_to(aim) > 0.0;
        let (left, right) = (!is_aimed && !is_right, !is_aimed && is_right);
        TaskStatus::Running(Input { left, right, fire: is_aimed, sight_out: true, ..HALT }.into())
    }

    fn freer_side(&self, view: &BotView) -> f64 {
        let me = view.me;
        let room = |side: f64| {
            let ways = [40.0, 64.0, 96.0].map(|turn| me.heading.turned(side * turn));
            let squares = ways.map(|way| squares_along(me.position, way, Wu::squares(2.0)));
            let ease = |at| match view.is_drivable(at) {
                true => i32::from(view.is_fast_ground(at)) - 1 - view.threats_to(at) as i32,
                false => -6,
            };
            squares.into_iter().flatten().map(ease).sum::<i32>()
        };
        if room(1.0) >= room(-1.0) { 1.0 } else { -1.0 }
    }

    fn withdraw(&self, view: &BotView, side: f64, pillbox: &Pillbox) -> TaskStatus {
        let (me, gun) = (view.me, self.target.centre());
        let is_over =
            pillbox.armour == 0 && !view.has_shells_near(me.position, view.rules.pillbox_range());
        if is_over || me.position.distance(gun) > view.rules.pillbox_range() + SAFE_MARGIN {
            return TaskStatus::Done;
        }
        let away = gun.heading_to(me.position);
        let is_open = |way: &Heading| {
            squares_along(me.position, way.facing().heading(), Wu::squares(0.9))
                .all(|square| view.is_drivable(square))
        };
        let ways = [0.0, -16.0, 16.0, -32.0, 32.0, -48.0, 48.0].map(|off| away.turned(side * off));
        let turn = me.heading.turn_to(ways.into_iter().find(is_open).unwrap_or(away));
        let turn = if turn.abs() > 100.0 { side * turn.abs() } else { turn };
        let accelerate = is_open(&me.heading) || turn.abs() < 8.0;
        let (left, right) = (turn < -4.0, turn > 4.0);
        TaskStatus::Running(Input { left, right, accelerate, brake: !accelerate, ..HALT }.into())
    }
}

/// As near to `aim` as the gun can point while the tank travels along `course`.
fn along(course: Heading, aim: Heading) -> Heading {
    course.turned(course.turn_to(aim).clamp(-LEEWAY, LEEWAY))
}
