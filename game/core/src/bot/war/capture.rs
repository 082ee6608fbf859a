//! Claiming neutral bases, and besieging the enemy's.

use super::{HURT, Mission, War, arrive, foes};
use crate::bot::gunnery::{self, RANGE};
use crate::bot::survey::{Survey, squares_along};
use crate::bot::travel::{self, Goal, HALT, Traveller};
use crate::bot::{Bid, Step};
use crate::ids::SeatId;
use crate::input::Input;
use crate::rules;
use crate::scene::{Base, Phase};
use crate::units::{Position, Speed, Square, Ticks, Wu};

const NEUTRAL_BASE: f64 = 100.0;
const ENEMY_BASE: f64 = 140.0;
/// This near the time limit, nothing matters but the count of bases.
const ENDGAME: Ticks = Ticks::seconds(150.0);
/// A base taken is one more for this side and one fewer for the other, which a veteran counts.
const SWING: f64 = 2.0;
/// A bot in its grace leaves bases alone beyond this share for its side...
const FAIR_SHARE: f64 = 0.35;
/// ...and leaves this share of them neutral, for whoever is slowest.
const LEFT_OVER: f64 = 0.25;
/// What it is worth driving to have one pillbox fewer in range during a siege.
const DETOUR_PER_GUN: Ticks = Ticks::seconds(25.0);

impl War {
    pub(super) fn bid_to_capture(
        &self,
        survey: &Survey,
        traveller: &Traveller,
        base: &Base,
        is_under_way: bool,
    ) -> Option<Bid<Mission>> {
        let is_news =
            self.ledger.since_taken(survey, base).is_some_and(|ago| ago < self.traits.riposte);
        if base.allegiance.is_friendly() || is_news || self.spares(survey, base) {
            return None;
        }
        let own = survey.me.stocks;
        let hits = self.ledger.hits_to_open(survey, base);
        // The ledger does not count this siege's own hits.
        let needed = if is_under_way { hits.min(1) } else { hits };
        if own.shells < needed {
            return None;
        }
        let travel = traveller.time_to(base.square)?;
        let guns = survey.guns_covering(base.square);
        let mut value = self.value_of(survey, base) / (1.0 + 0.5 * guns as f64);
        let armour_needed = (3 + 2 * guns).min(rules::tank::ARMOUR.into());
        if guns > 0 && usize::from(own.armour) < armour_needed && !is_under_way {
            value *= 0.2;
        }
        if base.solid && own.armour <= HURT {
            value *= 0.5;
        }
        if base.solid && is_defended(survey, base) {
            value *= 0.3;
        }
        // Each shell has to be fetched, as well as fired.
        let per_shell = rules::tank::RELOAD + rules::base::AMMUNITION_INTERVAL;
        let work = per_shell * f64::from(if is_under_way { hits / 2 } else { hits });
        if self.traits.reads_the_game
            && let Phase::Playing { left: Some(left) } = survey.scene.phase
            && (travel + work..ENDGAME).contains(&left)
        {
            value *= 4.0;
        }
        Some(Bid::new(Mission::Capture(base.id), value, travel + work))
    }

    fn value_of(&self, survey: &Survey, base: &Base) -> f64 {
        let bases = &survey.scene.bases;
        let left = bases.iter().filter(|base| !base.allegiance.is_friendly()).count();
        // The last few win the game, and the first keeps a side in it.
        let urgency = 1.0 + 1.0 / left as f64 + f64::from(left == bases.len());
        let is_race_on = bases.iter().filter(|base| base.owner.is_none()).count() * 4 > bases.len();
        let is_fit = survey.me.stocks.armour > HURT;
        let value = match base.owner {
            Some(_) if self.traits.reads_the_game && !is_race_on && is_fit => ENEMY_BASE * SWING,
            Some(_) => ENEMY_BASE,
            None if self.traits.reads_the_game => {
                let distance = |from: Position| from.distance(base.square.centre());
                let own = distance(survey.me.position);
                let is_lost = foes(survey).any(|foe| distance(foe.position) < own * 0.6);
                // Free now, and full. Later it will cost half a load of shells, and be empty.
                NEUTRAL_BASE * if is_lost { 0.7 } else { 3.0 }
            }
            None => NEUTRAL_BASE * 1.5,
        };
        value * urgency
    }

    /// Whether it is still leaving this base for a beginner to have.
    fn spares(&self, survey: &Survey, base: &Base) -> bool {
        let scene = survey.scene;
        let is_fresh_prize = |it: &Base| {
            let since = self.ledger.since_taken(survey, it);
            it.allegiance.is_friendly() && since.is_some_and(|ago| ago < self.traits.respite)
        };
        if base.owner.is_some() && scene.bases.iter().any(is_fresh_prize) {
            return true;
        }
        let played = self.began.map_or(Ticks::ZERO, |at| survey.now().since(at));
        if played >= self.traits.grace {
            return false;
        }
        let side_of = |owner: Option<SeatId>| {
            scene.players.iter().find(|player| Some(player.seat) == owner).map(|it| it.side)
        };
        let share_of = |owner| {
            let held = scene.bases.iter().filter(|it| side_of(it.owner) == side_of(owner));
            held.count() as f64 / scene.bases.len() as f64
        };
        let (own, theirs) = (share_of(Some(survey.me.seat)), share_of(base.owner));
        match base.owner {
            None => own > 0.0 && (own >= FAIR_SHARE || theirs <= LEFT_OVER),
            Some(_) => theirs <= own.max(FAIR_SHARE),
        }
    }

    pub(super) fn capture(
        &mut self,
        survey: &Survey,
        traveller: &mut Traveller,
        base: &Base,
    ) -> Step {
        let me = survey.me;
        if base.allegiance.is_friendly() {
            return Step::Done;
        }
        if !base.solid {
            return arrive(traveller.go(survey, Goal::Over(base.square)), Step::Do(HALT.into()));
        }
        if me.stocks.shells == 0 {
            return Step::Done;
        }
        if self.stand.is_none_or(|(target, _)| target != base.id) {
            self.stand = stand_for(survey, traveller, base.square).map(|stand| (base.id, stand));
        }
        let Some((_, stand)) = self.stand else { return Step::Failed };
        let here = me.position.square();
        let is_placed = !me.afloat
            && !survey.terrain(here).is_water()
            && survey.guns_covering(here) <= survey.guns_covering(stand)
            && can_shell(survey, me.position, base.square);
        if is_placed {
            return Step::Do(self.bombard(survey, base.square).into());
        }
        let on_the_spot = Step::Do(self.bombard(survey, base.square).into());
        let goal = if here == stand { Goal::At(stand.centre()) } else { Goal::Onto(stand) };
        arrive(traveller.go(survey, goal), on_the_spot)
    }

    /// Fires at a base and, over good ground, rolls up meanwhile to be there when it opens.
    fn bombard(&mut self, survey: &Survey, target: Square) -> Input {
        let (from, to) = (survey.me.position, target.centre());
        let mut input = gunnery::shell(survey, target);
        let may_roll = input.fire
            && from.distance(to) > Wu::squares(2.5)
            && survey.guns_covering(target) == 0
            && squares_along(from, survey.me.heading.facing().heading(), Wu::squares(1.5))
                .all(|square| survey.is_firm(square) && !survey.is_solid(square));
        if may_roll {
            let rolling = travel::head(survey, from.heading_to(to), Speed(7.0));
            (input.accelerate, input.brake) = (rolling.accelerate, rolling.brake);
        }
        self.duellist.pace(survey, input)
    }
}

/// Whether shelling this base would anger a pillbox.
fn is_defended(survey: &Survey, base: &Base) -> bool {
    let alarm = Wu::squares(rules::pillbox::ALARM_SQUARES.into());
    survey.scene.pillboxes.iter().any(|pillbox| {
        let is_near = |at: Square| at.centre().distance(base.square.centre()) < alarm;
        pillbox.armour > 0
            && pillbox.owner.is_some()
            && !pillbox.allegiance.is_friendly()
            && pillbox.square.is_some_and(is_near)
    })
}

fn can_shell(survey: &Survey, from: Position, target: Square) -> bool {
    from.distance(target.centre()) < RANGE && survey.has_line_of_fire(from, false, target.centre())
}

/// The best square from which to shell a base: soon reached, and out of its pillboxes' sight.
fn stand_for(survey: &Survey, traveller: &Traveller, target: Square) -> Option<Square> {
    let squares = (1..=6).flat_map(|radius| target.ring(radius)).filter(|&square| {
        !survey.terrain(square).is_water()
            && !survey.is_solid(square)
            && !survey.is_deadly(square, false)
    });
    let mut priced: Vec<_> = squares
        .filter_map(|square| {
            let exposure = DETOUR_PER_GUN * survey.guns_covering(square) as f64;
            let onward = square.centre().distance(target.centre()) / Speed(12.0);
            Some((square, traveller.time_to(square)? + exposure + onward))
        })
        .collect();
    priced.sort_by(|a, b| a.1.0.total_cmp(&b.1.0));
    let mut best_first = priced.into_iter().map(|(square, _)| square);
    best_first.find(|square| can_shell(survey, square.centre(), target))
}
