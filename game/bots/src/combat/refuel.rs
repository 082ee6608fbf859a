//! Refuelling, which is also where a hurt tank retreats to.

use bolo_core::scene::Base;
use bolo_core::stocks::Stocks;
use bolo_core::units::Wu;

use super::{Combat, CombatTask, travel_then};
use crate::navigation::{Goal, HALT, Navigator};
use crate::view::BotView;
use crate::{Candidate, TaskStatus, value};

/// Enough to open a full base. Shells beyond these are worth less.
const SIEGE_LOAD: u8 = 20;
/// No trip is made for fewer shells than this.
const MIN_SHELLS_GAINED: u8 = 4;
/// It does not wait for more mines than this.
const MINES_WANTED: u8 = 8;

/// What a base with `held` can give the tank.
fn available_from(view: &BotView, held: Stocks) -> Stocks {
    let own = view.me.stocks;
    let spare =
        (held.armour + view.rules.base.armour_cost).saturating_sub(view.rules.armour_reserve());
    Stocks {
        armour: view
            .rules
            .tank
            .armour
            .saturating_sub(own.armour)
            .min(spare / view.rules.base.armour_cost),
        shells: view.rules.tank.capacity.saturating_sub(own.shells).min(held.shells),
        mines: MINES_WANTED.saturating_sub(own.mines).min(held.mines),
        wood: 0,
    }
}

impl Combat {
    pub(super) fn score_refuel(
        &self,
        view: &BotView,
        navigator: &Navigator,
        base: &Base,
        is_under_way: bool,
    ) -> Option<Candidate<CombatTask>> {
        let (me, scene) = (view.me, view.scene);
        let is_taken = scene
            .tanks
            .iter()
            .any(|tank| tank.seat != me.seat && tank.position.square() == base.square);
        let gain = available_from(view, self.base_estimates.stocks(view, base));
        let is_there = is_under_way && me.position.square() == base.square;
        let is_worthwhile = is_there || gain.armour > 0 || gain.shells >= MIN_SHELLS_GAINED;
        let is_open = base.allegiance.is_friendly() || base.owner.is_none();
        if !is_open || is_taken || !is_worthwhile {
            return None;
        }
        let ninths = (9 * u16::from(gain.armour)).div_ceil(view.rules.tank.armour.into());
        let armour = value::ARMOUR.iter().skip(view.health().into()).take(ninths.into());
        let shells = (me.stocks.shells..me.stocks.shells + gain.shells)
            .map(|nth| if nth < SIEGE_LOAD { value::NEEDED_SHELL } else { value::SPARE_SHELL });
        let mut value = armour.sum::<f64>() + shells.sum::<f64>();
        if is_there {
            value += value::TOPPING_UP;
        }
        let is_near = |at, range| base.square.centre().distance(at) < range;
        let is_sheltered =
            view.guards_within(view.rules.pillbox.sight * 0.6, base.square.centre()) > 0;
        if !is_sheltered && view.enemies().any(|enemy| is_near(enemy.position, Wu::squares(8.0))) {
            value *= 0.5;
        }
        // Every hit shoves the tank off the base, so little is gained under a pillbox's gun.
        let guns = scene.pillboxes.iter().filter(|it| {
            let covers = it.square.is_some_and(|at| is_near(at.centre(), view.rules.pillbox.sight));
            !it.allegiance.is_friendly() && it.armour > 0 && covers
        });
        value *= 0.15_f64.powi(guns.count() as i32);
        let work = view.rules.base.armour_time * f64::from(gain.armour)
            + view.rules.base.ammunition_time * f64::from(gain.shells);
        Some(Candidate::new(
            CombatTask::Refuel(base.id),
            value,
            navigator.time_to(base.square)? + work,
        ))
    }

    pub(super) fn refuel(
        &self,
        view: &BotView,
        navigator: &mut Navigator,
        base: &Base,
    ) -> TaskStatus {
        let gain = available_from(view, self.base_estimates.stocks(view, base));
        if gain == Stocks::default() || base.owner.is_some() && !base.allegiance.is_friendly() {
            return TaskStatus::Done;
        }
        travel_then(navigator.go(view, Goal::Onto(base.square)), TaskStatus::Running(HALT.into()))
    }
}
