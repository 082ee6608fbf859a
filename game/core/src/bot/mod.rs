//! A computer player. It sees a [`Scene`] and holds down keys, as a person does.
//!
//! From its `survey` of the land, `war` and `works` each bid for the tank's time. The `agenda`
//! picks an errand, whose bidder carries it out with the help of `travel` and `gunnery`. A fight
//! interrupts anything.

mod agenda;
mod gunnery;
mod orders;
mod skill;
mod survey;
#[cfg(test)]
mod tests;
mod travel;
mod war;
mod works;

use fastrand::Rng;

use crate::input::{Command, Input};
use crate::pilot::Pilot;
use crate::scene::{Phase, Scene};
use crate::units::{GameTime, Speed, Ticks};
use agenda::{Agenda, Errand};
use orders::{Bid, Orders, Step};
pub use skill::{Skill, UnknownSkill};
use survey::Survey;
use travel::{HALT, Traveller};
use war::{Mission, War};
use works::Works;

/// How long a choice stands, on average. It varies, so that bots do not all think at once.
const RETHINK: Ticks = Ticks::seconds(0.5);
/// A tank on a job dodges only above this speed. Below it, it is placing itself with care.
const UNDER_WAY: Speed = Speed(8.0);

/// How far a bot that is getting nowhere goes before it thinks again, and for how long it tries.
const MOVE_OFF_SQUARES: u8 = 4;
const MOVE_OFF_TIME: Ticks = Ticks::seconds(7.0);

const NAMES: [&str; 16] = [
    "Rivetbot", "Cogbot", "Boltbot", "Gearbot", "Tinbot", "Rustbot", "Sparkbot", "Clankbot",
    "Valvebot", "Crankbot", "Diodebot", "Servobot", "Wirebot", "Fusebot", "Chipbot", "Dynabot",
];

/// A name that nobody will take for a person's. There is one for each seat, and then they repeat.
pub fn name(index: usize) -> &'static str {
    NAMES[index % NAMES.len()]
}

pub struct Bot {
    skill: Skill,
    rng: Rng,
    agenda: Agenda,
    traveller: Traveller,
    war: War,
    works: Works,
    rethink_at: GameTime,
    command: Option<Command>,
}

impl Bot {
    /// Bots with the same skill and seed, shown the same scenes, do the same.
    pub fn new(skill: Skill, seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        Self {
            skill,
            agenda: Agenda::default(),
            traveller: Traveller::new(),
            war: War::new(skill, rng.fork()),
            works: Works::new(skill),
            rng,
            rethink_at: GameTime::default(),
            command: None,
        }
    }

    fn play(&mut self, survey: &Survey) -> Orders {
        self.traveller.observe(survey);
        self.war.observe(survey);
        self.works.observe(survey);
        if self.agenda.has_stalled(survey) {
            self.move_off(survey);
        }
        if survey.now() >= self.rethink_at && self.traveller.is_ready() {
            self.rethink(survey);
        }
        let orders = match self.war.fight(survey, self.agenda.mission()) {
            Some(input) => input.into(),
            None => self.run_errand(survey),
        };
        Orders { input: self.take_care(survey, orders.input), ..orders }
    }

    /// The last resort, whatever has gone wrong: try again from somewhere else.
    fn move_off(&mut self, survey: &Survey) {
        self.agenda.give_up(survey.now());
        let around = survey.me.position.square().ring(MOVE_OFF_SQUARES);
        let open = around.filter(|&square| !survey.is_solid(square));
        let timed = open.filter_map(|square| {
            Some((
                square,
                self.traveller.time_to(square)? + travel::time_to_face(survey, square) * 3.0,
            ))
        });
        if let Some((square, _)) = timed.min_by(|a, b| a.1.0.total_cmp(&b.1.0)) {
            self.agenda.current = Some(Errand::War(Mission::Roam(square)));
            self.rethink_at = survey.now() + MOVE_OFF_TIME;
        }
    }

    fn rethink(&mut self, survey: &Survey) {
        self.rethink_at = survey.now() + RETHINK * (0.5 + self.rng.f64());
        let missions = self.war.bids(survey, &self.traveller, self.agenda.mission());
        let jobs = self.works.bids(survey, &self.traveller, self.agenda.job());
        let best = self.agenda.choose(survey, missions, jobs);
        self.agenda.current = best.or_else(|| match self.agenda.mission() {
            Some(roam @ Mission::Roam(_)) => Some(Errand::War(roam)),
            _ => self.war.pastime(survey, &self.traveller).map(Errand::War),
        });
    }

    fn run_errand(&mut self, survey: &Survey) -> Orders {
        let (me, now) = (survey.me, survey.now());
        let step = match self.agenda.current {
            Some(Errand::War(mission)) => self.war.step(mission, survey, &mut self.traveller),
            Some(Errand::Works(job)) => self.works.step(job, survey, &mut self.traveller),
            None => Step::Do(HALT.into()),
        };
        let mut orders = match step {
            Step::Do(orders) => orders,
            Step::Done => {
                // Nobody stops to look about under fire.
                let is_safe = survey.guns_covering(me.position.square()) == 0;
                self.rethink_at = if is_safe { now + self.skill.traits().pause } else { now };
                self.agenda.current = None;
                HALT.into()
            }
            Step::Failed => {
                self.agenda.give_up(now);
                HALT.into()
            }
        };
        if orders.command.is_none() && !self.traveller.needs_builder() {
            orders.command = self.works.on_the_side(survey);
        }
        orders
    }

    /// What holds whatever the errand: keep out of harm's way, and do none to friends.
    fn take_care(&self, survey: &Survey, mut input: Input) -> Input {
        if !self.traveller.is_reckless() {
            let may_dodge = self.agenda.job().is_none() || survey.me.speed > UNDER_WAY;
            if self.skill.traits().is_wily && may_dodge {
                input = war::dodge(survey, input);
            }
            input = travel::make_safe(survey, input);
        }
        input.fire = input.fire && gunnery::is_clear_of_friends(survey);
        input
    }
}

impl Pilot for Bot {
    fn steer(&mut self, scene: &Scene) -> Input {
        let orders = match (&scene.phase, &scene.me) {
            (Phase::Playing { .. }, Some(me)) if me.respawn_in.is_none() => {
                self.play(&Survey::new(scene, me))
            }
            _ => {
                self.agenda.current = None;
                self.traveller.reset();
                self.war.reset();
                self.works.reset();
                Orders::default()
            }
        };
        self.command = orders.command;
        orders.input
    }

    fn command(&mut self, _scene: &Scene) -> Option<Command> {
        self.command.take()
    }
}

impl std::fmt::Debug for Bot {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut bot = f.debug_struct("Bot");
        bot.field("skill", &self.skill).field("errand", &self.agenda.current);
        bot.finish_non_exhaustive()
    }
}
