//! What each job is worth.

use super::stand::Stand;
use super::{Job, WOOD_WANTED, Works, sites};
use crate::bot::Bid;
use crate::bot::survey::Survey;
use crate::bot::travel::Traveller;
use crate::rules::{builder, pillbox};
use crate::scene::{BuilderStatus, Pillbox};
use crate::units::{Square, Ticks};

// On the scale where a neutral base is worth 100.
const LIVE_PILLBOX: f64 = 110.0;
/// More for each base that it keeps the tank from.
const BASE_FREED: f64 = 90.0;
/// What is left of that until the side is well ahead in bases: an assault takes most of a minute.
const WHILE_PRESSED: f64 = 0.7;
const DEAD_PILLBOX: f64 = 130.0;
const GUARD: f64 = 60.0;
/// A base that has been taken is empty, and only a guard keeps it from being taken back.
const GUARD_AT_WAR: f64 = 250.0;
const REPAIR_PER_ARMOUR: f64 = 4.0;
const WOOD: f64 = 60.0;
const BUILDER: f64 = 150.0;
/// Enough that only a matter of life and death comes first.
const UNDER_FIRE: f64 = 2000.0;

const ASSAULT_TIME: Ticks = Ticks::seconds(10.0);
/// What each hostile pillbox that covers a place is as bad as.
const GAUNTLET: Ticks = Ticks::seconds(6.0);
/// How long a stand, or the lack of one, is trusted.
const SCOUTED_FOR: Ticks = Ticks::seconds(60.0);
/// A builder who has not moved for this long cannot get home by himself.
const STRANDED: Ticks = Ticks::seconds(1.5);

impl Works {
    pub fn bids(
        &mut self,
        survey: &Survey,
        traveller: &Traveller,
        current: Option<Job>,
    ) -> Vec<Bid<Job>> {
        self.assault.take_if(|(id, _)| current != Some(Job::Take(*id)));
        let mut bids = Vec::new();
        for pillbox in &survey.scene.pillboxes {
            let Some(square) = pillbox.square else { continue };
            bids.extend(match (pillbox.armour, pillbox.allegiance.is_friendly()) {
                _ if self.assault_on(pillbox.id).is_some_and(|assault| assault.is_engaged()) => {
                    Some(Bid::new(Job::Take(pillbox.id), UNDER_FIRE, Ticks::ZERO))
                }
                (0, _) => collect(survey, traveller, pillbox, square),
                (_, true) => repair(survey, traveller, pillbox, square),
                (_, false) => self.take(survey, traveller, pillbox, square),
            });
        }
        bids.extend(self.guard(survey, traveller));
        bids.extend(self.harvest(survey, traveller, current));
        bids.extend(self.fetch_builder(survey, traveller));
        bids
    }

    fn take(
        &self,
        survey: &Survey,
        traveller: &Traveller,
        foe: &Pillbox,
        square: Square,
    ) -> Option<Bid<Job>> {
        let stocks = survey.me.stocks;
        let assault = self.assault_on(foe.id);
        let is_fresh = |at| survey.now().since(at) < SCOUTED_FOR;
        let known = self.stands.get(&foe.id).filter(|it| it.target == square && is_fresh(it.at));
        let stand = match (assault, known) {
            (Some(assault), _) => assault.stand(),
            (None, Some(known)) => known.stand?,
            (None, None) => Stand::guess(survey, traveller, square, self.builds_cover(survey))?,
        };
        let armour_needed = if stand.is_covered && foe.armour < 8 { 5 } else { 7 };
        if stocks.armour < armour_needed || stocks.shells < foe.armour.min(10) + stand.toll {
            return None;
        }
        let freed = survey
            .scene
            .bases
            .iter()
            .filter(|base| base.square.centre().distance(square.centre()) <= pillbox::SIGHT);
        let freed: f64 = freed.map(|b| if b.allegiance.is_friendly() { 0.4 } else { 1.0 }).sum();
        let value = (LIVE_PILLBOX + BASE_FREED * freed.min(3.0)) * self.traits.pillbox_hunger;
        let value =
            value * if assault.is_none() && is_pressed(survey) { WHILE_PRESSED } else { 1.0 };
        let work = (ASSAULT_TIME + stand.drawbacks) * (f64::from(foe.armour + 3) / 18.0);
        let is_there = assault.is_some_and(|assault| assault.has_arrived());
        let wait = self.time_to_cool(survey, foe, stand);
        let time =
            traveller.time_to(stand.camp)?.max(wait) + work * if is_there { 0.4 } else { 1.0 };
        Some(Bid::new(Job::Take(foe.id), value, time))
    }

    fn guard(&self, survey: &Survey, traveller: &Traveller) -> Vec<Bid<Job>> {
        let me = survey.me;
        let is_able = self.spare_pillboxes(survey) > 0
            && me.stocks.wood >= builder::PILLBOX_WOOD
            && !matches!(me.builder, BuilderStatus::Dead(..));
        let bases =
            sites::own_bases(survey).filter(|b| is_able && survey.guns_covering(b.square) == 0);
        let bids = bases.filter_map(|base| {
            let post = sites::guard_post(survey, base.square)?;
            let guarded = sites::own_bases(survey).filter(|b| sites::is_guarding(post, b.square));
            let need = |square| 0.2_f64.powi(sites::guards_of(survey, square) as i32);
            let worth = if survey.has_enemy() { GUARD_AT_WAR } else { GUARD };
            let value = worth * guarded.map(|base| need(base.square)).sum::<f64>();
            // The more it carries, the more there is to lose.
            let value = value * f64::from(self.spare_pillboxes(survey)).sqrt();
            Some(Bid::new(Job::Guard(base.id), value, traveller.time_to(base.square)?))
        });
        bids.collect()
    }

    fn harvest(
        &self,
        survey: &Survey,
        traveller: &Traveller,
        current: Option<Job>,
    ) -> Option<Bid<Job>> {
        let me = survey.me;
        let under_way = current.and_then(|job| match job {
            Job::Harvest(grove) if me.stocks.wood < WOOD_WANTED => Some(grove),
            _ => None,
        });
        let has_use = me.pillboxes > 0
            || self.traits.is_engineer && survey.hostile_pillboxes().next().is_some();
        let is_short = under_way.is_some() || me.stocks.wood < builder::PILLBOX_WOOD;
        if !has_use || !is_short || matches!(me.builder, BuilderStatus::Dead(..)) {
            return None;
        }
        let (grove, journey) = match under_way {
            Some(grove) => (grove, traveller.time_to(grove)?),
            None => sites::grove(survey, traveller)?,
        };
        let value = WOOD * (1.0 + f64::from(me.pillboxes.min(2)) / 2.0);
        Some(Bid::new(Job::Harvest(grove), value, journey + Ticks::seconds(3.0)))
    }

    fn fetch_builder(&self, survey: &Survey, traveller: &Traveller) -> Option<Bid<Job>> {
        let (place, since) = self.builder_still?;
        let is_stranded = survey.now().since(since) > STRANDED;
        let journey = traveller.time_to(place.square()).filter(|_| is_stranded)?;
        Some(Bid::new(Job::FetchBuilder, BUILDER, journey))
    }
}

/// Whether there is an enemy, and the side holds under two thirds of the bases.
fn is_pressed(survey: &Survey) -> bool {
    survey.has_enemy() && sites::own_bases(survey).count() * 3 < survey.scene.bases.len() * 2
}

fn collect(survey: &Survey, traveller: &Traveller, dead: &Pillbox, at: Square) -> Option<Bid<Job>> {
    let guns = survey.guns_covering(at);
    let is_bearable = guns == 0 || usize::from(survey.me.stocks.armour) > 2 + 2 * guns;
    let journey = traveller.time_to(at).filter(|_| is_bearable)?;
    Some(Bid::new(Job::Collect(dead.id), DEAD_PILLBOX, journey + GAUNTLET * guns as f64))
}

fn repair(survey: &Survey, traveller: &Traveller, own: &Pillbox, at: Square) -> Option<Bid<Job>> {
    let me = survey.me;
    let missing = pillbox::ARMOUR.saturating_sub(own.armour);
    let gain = missing.min(me.stocks.wood.saturating_mul(builder::REPAIR_PER_WOOD));
    let is_due = gain >= builder::REPAIR_PER_WOOD
        && !matches!(me.builder, BuilderStatus::Dead(..))
        && survey.guns_covering(at) == 0;
    let journey = traveller.time_to(at).filter(|_| is_due)?;
    Some(Bid::new(Job::Repair(own.id), REPAIR_PER_ARMOUR * f64::from(gain), journey))
}
