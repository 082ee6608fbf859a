//! Giving a tank up for a new one, when it is cut off or has nothing left to fight with.

use bolo_core::units::{GameTime, Square, Ticks};

use super::{CombatTask, is_spent, travel_then};
use crate::aiming;
use crate::navigation::{Goal, Navigator};
use crate::view::BotView;
use crate::{Candidate, TaskStatus, value};

/// With no route to any wanted base for this long, the bot drowns its tank to respawn elsewhere.
const NO_ROUTE_TIMEOUT: Ticks = Ticks::seconds(25.0);
/// The drive back from a start.
const RETURN_TIME: Ticks = Ticks::seconds(12.0);
/// A new tank with fewer shells than this is not worth dying for.
const ARMED: u8 = 20;

#[derive(Default)]
pub(super) struct Respawn {
    /// How many shells this tank began with, and so what the next is likely to have.
    issued_shells: Option<u8>,
    /// Since when there has been no way to any base that it wants.
    no_route_since: Option<GameTime>,
    /// How many times it has died with no route to a base. Each lengthens the timeout.
    useless_respawns: u8,
}

impl Respawn {
    pub fn on_death(&mut self) {
        self.issued_shells = None;
        if self.no_route_since.take().is_some() {
            self.useless_respawns = self.useless_respawns.saturating_add(1);
        }
    }

    pub fn observe(&mut self, view: &BotView) {
        self.issued_shells.get_or_insert(view.me.stocks.shells);
    }

    pub fn score_drowning(
        &mut self,
        view: &BotView,
        navigator: &Navigator,
    ) -> Option<Candidate<CombatTask>> {
        let wanted = || view.scene.bases.iter().filter(|base| !base.allegiance.is_friendly());
        let is_cut_off = wanted().next().is_some()
            && wanted().all(|base| navigator.time_to(base.square).is_none());
        self.no_route_since = self.no_route_since.or(Some(view.now())).filter(|_| is_cut_off);
        let timeout = NO_ROUTE_TIMEOUT * (1.0 + f64::from(self.useless_respawns));
        (view.now().since(self.no_route_since?) > timeout && !view.me.afloat)
            .then_some(Candidate { task: CombatTask::DrownToRespawn, utility: 0.5 })
    }

    /// Where a new tank comes armed, a spent one is best used to draw a pillbox's fire.
    pub fn score_charge(
        &self,
        view: &BotView,
        navigator: &Navigator,
    ) -> Option<Candidate<CombatTask>> {
        let me = view.me;
        if !is_spent(view)
            || view.order.is_some()
            || me.pillboxes > 0
            || self.issued_shells? < view.load_of(ARMED)
        {
            return None;
        }
        // Its own shells anger the pillbox, which about halves the time.
        let dying = view.rules.pillbox.calm_reload * f64::from(me.stocks.armour) * 0.5;
        let charges = view.hostile_guns().iter().filter_map(|&gun| {
            // The navigator's time counts the last stretch, under fire, several times over.
            let journey = navigator.time_to(gun)? * 0.6;
            Some(Candidate::new(
                CombatTask::Charge(gun),
                value::NEW_TANK,
                journey + dying + view.rules.tank.respawn + RETURN_TIME,
            ))
        });
        charges.max_by(|a, b| a.utility.total_cmp(&b.utility))
    }
}

/// Drives into a pillbox's range, and fires what shells are left until one of the two is dead.
pub(super) fn charge(view: &BotView, navigator: &mut Navigator, gun: Square) -> TaskStatus {
    if !view.hostile_guns().contains(&gun) {
        return TaskStatus::Done;
    }
    let (from, to) = (view.me.position, gun.centre());
    let fire = TaskStatus::Running(aiming::fire_at(view, gun).into());
    if from.distance(to) < view.rules.tank.range
        && !view.me.is_hidden
        && view.has_line_of_fire(from, false, to)
    {
        return fire;
    }
    travel_then(navigator.go(view, Goal::Beside(gun)), fire)
}
