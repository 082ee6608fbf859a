//! Bolo's computer players. A bot sees a [`Scene`] and holds down keys, as a person does.
//!
//! A bot is a utility AI. `combat` and `engineering` score the tasks that they could do, `selector`
//! picks the best, and its proposer carries it out using `navigation` and `aiming`. A fight with a
//! tank interrupts any task. The `stance` and the orders that `team` hears change the scores.

mod aiming;
mod combat;
mod engineering;
mod navigation;
mod params;
mod selector;
mod stance;
mod task;
mod team;
#[cfg(test)]
mod tests;
mod value;
mod view;

use bolo_core::bot::Skill;
use bolo_core::input::{Command, Input};
use bolo_core::pilot::Pilot;
use bolo_core::rules::Rules;
use bolo_core::scene::{Phase, Scene};
use bolo_core::units::{GameTime, Speed, Ticks};
use fastrand::Rng;

use combat::{Combat, CombatTask};
use engineering::Engineering;
use navigation::{HALT, Navigator};
use params::SkillParams;
use selector::{Task, TaskSelector};
use task::{Candidate, Controls, TaskStatus};
use team::{Order, Team};
use view::BotView;

/// The mean time between choices of task. It varies, so that bots do not all choose in one tick.
const SELECTION_INTERVAL: Ticks = Ticks::seconds(0.5);
/// On an engineering task, a slower tank is parking precisely and does not dodge.
const DODGE_MIN_SPEED: Speed = Speed(8.0);

/// How far a stalled bot drives before it chooses again, and for how long it tries.
const UNSTICK_SQUARES: u8 = 4;
const UNSTICK_TIME: Ticks = Ticks::seconds(7.0);

/// A computer player for one seat.
pub struct Bot {
    skill: Skill,
    rng: Rng,
    selector: TaskSelector,
    navigator: Navigator,
    combat: Combat,
    engineering: Engineering,
    team: Team,
    select_at: GameTime,
    command: Option<Command>,
}

/// The [`bolo_core::pilot::BotFactory`] that makes a [`Bot`].
pub fn new_pilot(skill: Skill, seed: u64) -> Box<dyn Pilot> {
    Box::new(Bot::new(skill, seed))
}

impl Bot {
    /// Bots with the same skill and seed, shown the same scenes, do the same.
    pub fn new(skill: Skill, seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        Self {
            skill,
            selector: TaskSelector::default(),
            navigator: Navigator::new(Rules::STANDARD),
            combat: Combat::new(skill, rng.fork()),
            engineering: Engineering::new(skill),
            team: Team::default(),
            rng,
            select_at: GameTime::default(),
            command: None,
        }
    }

    fn play(&mut self, view: &BotView) -> Controls {
        self.navigator.observe(view);
        self.combat.observe(view);
        self.engineering.observe(view);
        if self.selector.check_stalled(view) {
            self.unstick(view);
        }
        if view.now() >= self.select_at && self.navigator.is_ready() {
            self.select_task(view);
        }
        let doing = self.selector.current.filter(|_| view.order.is_none());
        self.team.call_out(view.scene, doing.and_then(|task| task.callout(view)));
        let controls = match self.combat.fight(view, self.selector.combat_task()) {
            Some(input) => input.into(),
            None => self.run_task(view),
        };
        Controls { input: self.make_careful(view, controls.input), ..controls }
    }

    /// Gives up the current task and drives a few squares away, to try again from there.
    fn unstick(&mut self, view: &BotView) {
        self.selector.give_up(view.now());
        let around = view.me.position.square().ring(UNSTICK_SQUARES);
        let open = around.filter(|&square| !view.is_solid(square));
        let timed = open.filter_map(|square| {
            Some((
                square,
                self.navigator.time_to(square)? + navigation::time_to_face(view, square) * 3.0,
            ))
        });
        if let Some((square, _)) = timed.min_by(|a, b| a.1.0.total_cmp(&b.1.0)) {
            self.selector.current = Some(Task::Combat(CombatTask::Roam(square)));
            self.select_at = view.now() + UNSTICK_TIME;
        }
    }

    fn select_task(&mut self, view: &BotView) {
        self.select_at = view.now() + SELECTION_INTERVAL * (0.5 + self.rng.f64());
        let combat = self.combat.candidates(view, &self.navigator, self.selector.combat_task());
        let engineering =
            self.engineering.candidates(view, &self.navigator, self.selector.engineering_task());
        let best = self.selector.choose(view, combat, engineering);
        self.selector.current = best.or_else(|| match self.selector.combat_task() {
            Some(roam @ CombatTask::Roam(_)) => Some(Task::Combat(roam)),
            _ => self.combat.idle_task(view, &self.navigator).map(Task::Combat),
        });
    }

    fn run_task(&mut self, view: &BotView) -> Controls {
        let (me, now) = (view.me, view.now());
        let step = match self.selector.current {
            _ if self.engineering.awaits_builder(view) => TaskStatus::Running(HALT.into()),
            Some(Task::Combat(task)) => self.combat.step(task, view, &mut self.navigator),
            Some(Task::Engineering(task)) => self.engineering.step(task, view, &mut self.navigator),
            None => TaskStatus::Running(HALT.into()),
        };
        let mut controls = match step {
            TaskStatus::Running(controls) => controls,
            TaskStatus::Done => {
                // The pause between tasks is skipped under pillbox fire.
                let is_safe = view.threats_to(me.position.square()) == 0;
                self.select_at =
                    if is_safe { now + SkillParams::of(self.skill).pause } else { now };
                self.selector.current = None;
                HALT.into()
            }
            TaskStatus::Failed => {
                self.selector.give_up(now);
                HALT.into()
            }
        };
        if controls.command.is_none() && !self.navigator.needs_builder() {
            controls.command = self.engineering.side_job(view);
        }
        controls
    }

    /// Adjusts any task's keys to dodge shells, avoid sea and mines, and hold fire for friends.
    fn make_careful(&self, view: &BotView, mut input: Input) -> Input {
        if !self.navigator.ignores_hazards() {
            let may_dodge =
                self.selector.engineering_task().is_none() || view.me.speed > DODGE_MIN_SPEED;
            if SkillParams::of(self.skill).uses_tactics && may_dodge {
                input = combat::dodge(view, input);
            }
            input = navigation::make_safe(view, input);
        }
        input.fire = input.fire && aiming::is_clear_of_friends(view);
        input
    }
}

impl Pilot for Bot {
    fn steer(&mut self, scene: &Scene) -> Input {
        if scene.me.as_ref().is_some_and(|me| self.team.listen(scene, me)) {
            self.selector.forget_failures();
            self.select_at = scene.now;
        }
        let controls = match (&scene.phase, &scene.me) {
            (Phase::Playing { .. }, Some(me)) if me.respawn_in.is_none() => {
                // A person's order comes before the mode's.
                let order = self.team.order().or(me.mode_order.map(Order::from));
                self.play(&BotView::new(scene, me).under(order))
            }
            _ => {
                self.selector.current = None;
                self.navigator.reset();
                self.combat.reset();
                self.engineering.reset();
                Controls::default()
            }
        };
        self.command = controls.command.or_else(|| self.team.next_command());
        controls.input
    }

    fn command(&mut self, _scene: &Scene) -> Option<Command> {
        self.command.take()
    }
}

impl std::fmt::Debug for Bot {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut bot = f.debug_struct("Bot");
        bot.field("skill", &self.skill).field("task", &self.selector.current);
        bot.finish_non_exhaustive()
    }
}
