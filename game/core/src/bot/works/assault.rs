//! One pass at a pillbox: put up cover from out of its sight, go in, fire, and get away.

use super::ballistics;
use super::stand::{FIRING_RANGE, Sally, Stand};
use super::{drive, hold};
use crate::bot::skill::Traits;
use crate::bot::survey::{Survey, squares_along};
use crate::bot::travel::{self, Goal, HALT, Traveller};
use crate::bot::{Orders, Step};
use crate::input::{Command, Input, Tool};
use crate::rules::{self, builder, pillbox};
use crate::scene::{BuilderStatus, Pillbox};
use crate::terrain::Terrain;
use crate::units::{GameTime, Heading, Speed, Square, Ticks, Wu};

const MOST_LAYERS: usize = 3;
/// No stage but the journey takes longer than this, unless something has gone wrong.
const PATIENCE: Ticks = Ticks::seconds(45.0);
const LONGEST_WAIT: Ticks = Ticks::seconds(11.0);
/// How long it waits for a builder whom it did not send, and who may be stranded far off.
const STRAY_BUILDER_WAIT: Ticks = Ticks::seconds(4.0);
const FIGHT_PATIENCE: Ticks = Ticks::seconds(10.0);
/// Beyond this, a pillbox's shells fall short.
const OUT_OF_HARM: Wu = Wu::squares(9.1);
/// How far the gun may point off the course, in bradians, and the tank still travel along it.
const LEEWAY: f64 = 5.5;

pub(super) struct Assault {
    target: Square,
    stand: Stand,
    traits: &'static Traits,
    stage: Stage,
    since: GameTime,
    /// Where the builder has been sent already, so that a refusal is not met for ever.
    tried: Vec<Square>,
}

#[derive(Debug)]
enum Stage {
    Journey,
    Prepare(Sally),
    Advance(Sally),
    Fire,
    /// In an arc, which a pillbox cannot lead. Clockwise is positive.
    Withdraw {
        side: f64,
    },
}

impl Assault {
    pub fn new(survey: &Survey, target: Square, stand: Stand, traits: &'static Traits) -> Self {
        let (stage, since) = (Stage::Journey, survey.now());
        Self { target, stand, traits, stage, since, tried: Vec::new() }
    }

    pub fn stand(&self) -> Stand {
        self.stand
    }

    pub fn has_arrived(&self) -> bool {
        !matches!(self.stage, Stage::Journey)
    }

    /// Whether the tank is under the pillbox's gun, where nothing else must be started.
    pub fn is_engaged(&self) -> bool {
        !matches!(self.stage, Stage::Journey | Stage::Prepare(_))
    }

    /// `is_calm` says that the pillbox has cooled enough to go in.
    pub fn step(
        &mut self,
        survey: &Survey,
        traveller: &mut Traveller,
        pillbox: &Pillbox,
        is_calm: bool,
    ) -> Step {
        let patience = if self.is_engaged() { FIGHT_PATIENCE } else { PATIENCE };
        if self.has_arrived() && survey.now().since(self.since) > patience {
            return Step::Failed;
        }
        match &self.stage {
            Stage::Withdraw { side } => self.withdraw(survey, *side, pillbox),
            _ if pillbox.armour == 0 => Step::Done,
            Stage::Journey => self.journey(survey, traveller),
            Stage::Prepare(sally) => self.prepare(survey, sally.clone(), pillbox, is_calm),
            Stage::Advance(sally) => self.advance(survey, sally.course, sally.line.aim),
            Stage::Fire => self.fire(survey, pillbox),
        }
    }

    fn begin(&mut self, survey: &Survey, stage: Stage) -> Step {
        (self.stage, self.since) = (stage, survey.now());
        hold()
    }

    fn journey(&mut self, survey: &Survey, traveller: &mut Traveller) -> Step {
        let camp = self.stand.camp.centre();
        let is_there = survey.me.position.distance(camp) < Wu(40.0) && !survey.me.afloat;
        match is_there.then(hold).or_else(|| drive(survey, traveller, Goal::At(camp))) {
            Some(step) if !is_there || survey.me.speed > Speed::ZERO => step,
            _ => Sally::from(survey, survey.me.position, self.target)
                .or_else(|| Sally::from(survey, camp, self.target))
                .map_or(Step::Failed, |sally| self.begin(survey, Stage::Prepare(sally))),
        }
    }

    fn prepare(&mut self, survey: &Survey, sally: Sally, pillbox: &Pillbox, is_calm: bool) -> Step {
        let me = survey.me;
        let heading = along(sally.course, sally.line.aim);
        let input = Input { sight_out: true, ..travel::turn_to(survey, heading) };
        let is_shot_at = survey.is_under_guns();
        let order = (self.traits.is_engineer && survey.is_builder_free())
            .then(|| self.next_cover(survey, &sally, pillbox))
            .flatten();
        if let Some((tool, square)) = order {
            self.tried.push(square);
            return Step::Do(Orders { input, command: Some(Command::Build(tool, square)) });
        }
        let is_stray = self.tried.is_empty() && survey.now().since(self.since) > STRAY_BUILDER_WAIT;
        let is_builder_out =
            !is_stray && (matches!(me.builder, BuilderStatus::Out(_)) || me.queued_order.is_some());
        // An angry pillbox is left to cool while the tank does something else.
        if !is_calm
            && !is_builder_out
            && !is_shot_at
            && survey.now().since(self.since) > LONGEST_WAIT
        {
            return Step::Failed;
        }
        let is_ready = is_shot_at || is_calm && !is_builder_out;
        if is_ready && me.heading.facing() == sally.course.facing() {
            return self.begin(survey, Stage::Advance(sally));
        }
        Step::Do(input.into())
    }

    /// A pillbox of its own takes three times the hits that a wall does, and is picked up after.
    fn next_cover(&self, survey: &Survey, sally: &Sally, foe: &Pillbox) -> Option<(Tool, Square)> {
        let me = survey.me;
        let is_walled_in = sally.line.toll > 4;
        let layers = if foe.armour <= 6 && !is_walled_in { 1 } else { MOST_LAYERS };
        let has_pillbox = sally.line.cover.iter().any(|&at| survey.pillbox_on(at).is_some());
        let squares = sally.line.cover.iter().take(layers).filter(|at| !self.tried.contains(at));
        squares.copied().filter(|&at| survey.safe_walk(at).is_some()).find_map(|square| {
            let (tool, wood) = match (survey.pillbox_on(square), survey.terrain(square)) {
                (Some(own), _) if own.allegiance.is_friendly() && own.armour < 10 => {
                    (Tool::Pillbox, 1)
                }
                (None, Terrain::DamagedWall) => (Tool::Wall, builder::MEND_WOOD),
                _ if !survey.can_build_on(square) => return None,
                _ if me.pillboxes > 0
                    && self.traits.shields_with_pillbox
                    && !has_pillbox
                    && foe.armour > 6
                    && me.stocks.wood >= builder::PILLBOX_WOOD =>
                {
                    (Tool::Pillbox, builder::PILLBOX_WOOD)
                }
                _ => (Tool::Wall, builder::WALL_WOOD),
            };
            (me.stocks.wood >= wood).then_some((tool, square))
        })
    }

    fn advance(&mut self, survey: &Survey, course: Heading, aim: Heading) -> Step {
        let room = survey.me.position.distance(self.target.centre()) - FIRING_RANGE;
        if room < Wu(16.0) {
            return self.begin(survey, Stage::Fire);
        }
        let limit = Speed((2.0 * rules::tank::ACCELERATION.0 * room.0).sqrt() * 0.9);
        Step::Do(travel::head(survey, along(course, aim), limit).into())
    }

    fn fire(&mut self, survey: &Survey, pillbox: &Pillbox) -> Step {
        let (me, target) = (survey.me, self.target);
        let to_fire = usize::from(pillbox.armour)
            .saturating_sub(ballistics::shells_bound_for(survey, target));
        // A hit or two is a fair price for not having to come back.
        let nerve = match (me.stocks.armour, to_fire) {
            (7.., ..=3) => 6,
            (5.., _) => 1,
            _ => 0,
        };
        let incoming = ballistics::shells_incoming(survey);
        if to_fire == 0 || me.stocks.shells == 0 || incoming > nerve {
            return self.begin(survey, Stage::Withdraw { side: self.freer_side(survey) });
        }
        let Some((aim, least)) = ballistics::best_aim(survey, me.position, target) else {
            // A hit has shoved it out of range.
            let bearing = me.position.heading_to(target.centre());
            return Step::Do(travel::head(survey, bearing, Speed(5.0)).into());
        };
        let is_laid = ballistics::toll(survey, me.position, me.heading, target) == Some(least);
        let is_right = me.heading.turn_to(aim) > 0.0;
        let (left, right) = (!is_laid && !is_right, !is_laid && is_right);
        Step::Do(Input { left, right, fire: is_laid, sight_out: true, ..HALT }.into())
    }

    fn freer_side(&self, survey: &Survey) -> f64 {
        let me = survey.me;
        let room = |side: f64| {
            let ways = [40.0, 64.0, 96.0].map(|turn| me.heading.turned(side * turn));
            let squares = ways.map(|way| squares_along(me.position, way, Wu::squares(2.0)));
            let ease = |at| match survey.is_drivable(at) {
                true => i32::from(survey.is_firm(at)) - 1 - survey.guns_covering(at) as i32,
                false => -6,
            };
            squares.into_iter().flatten().map(ease).sum::<i32>()
        };
        if room(1.0) >= room(-1.0) { 1.0 } else { -1.0 }
    }

    fn withdraw(&self, survey: &Survey, side: f64, pillbox: &Pillbox) -> Step {
        let (me, gun) = (survey.me, self.target.centre());
        let is_over = pillbox.armour == 0 && !survey.has_shells_near(me.position, pillbox::RANGE);
        if is_over || me.position.distance(gun) > OUT_OF_HARM {
            return Step::Done;
        }
        let away = gun.heading_to(me.position);
        let is_open = |way: &Heading| {
            squares_along(me.position, way.facing().heading(), Wu::squares(0.9))
                .all(|square| survey.is_drivable(square))
        };
        let ways = [0.0, -16.0, 16.0, -32.0, 32.0, -48.0, 48.0].map(|off| away.turned(side * off));
        let turn = me.heading.turn_to(ways.into_iter().find(is_open).unwrap_or(away));
        let turn = if turn.abs() > 100.0 { side * turn.abs() } else { turn };
        let accelerate = is_open(&me.heading) || turn.abs() < 8.0;
        let (left, right) = (turn < -4.0, turn > 4.0);
        Step::Do(Input { left, right, accelerate, brake: !accelerate, ..HALT }.into())
    }
}

/// As near to `aim` as the gun can point while the tank travels along `course`.
fn along(course: Heading, aim: Heading) -> Heading {
    course.turned(course.turn_to(aim).clamp(-LEEWAY, LEEWAY))
}
