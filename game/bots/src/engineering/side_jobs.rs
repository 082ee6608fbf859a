//! Jobs that the builder can do without the tank changing course.

use std::collections::BTreeMap;

use bolo_core::input::Tool;
use bolo_core::terrain::Terrain;
use bolo_core::units::{Speed, Square, Ticks};

use super::sites;
use crate::params::SkillParams;
use crate::view::BotView;

type BuildOrder = (Tool, Square);

/// Roads are built only with wood beyond this.
const WOOD_RESERVE: u8 = 14;
/// Bad ground is paved when the tank comes to it for this many times.
const VISITS_TO_PAVE: u8 = 2;
/// The longest walks, one way, from a tank that is standing and from one that is driving on.
const MAX_WALK_PARKED: Ticks = Ticks::seconds(1.8);
const MAX_WALK_MOVING: Ticks = Ticks::seconds(0.7);

/// Picks side jobs, and counts visits to squares to know which to pave.
#[derive(Default)]
pub(super) struct SideJobs {
    /// How often the tank has entered each square.
    visit_counts: BTreeMap<Square, u8>,
    last: Square,
}

impl SideJobs {
    pub fn observe(&mut self, view: &BotView) {
        let here = view.me.position.square();
        if std::mem::replace(&mut self.last, here) != here {
            let visits = self.visit_counts.entry(here).or_default();
            *visits = visits.saturating_add(1);
        }
    }

    /// The most useful job that is safe and near. `spare` is how many pillboxes may be placed.
    pub fn next(&self, view: &BotView, params: &SkillParams, spare: u8) -> Option<BuildOrder> {
        let me = view.me;
        let is_standing = me.speed < Speed(1.0);
        let longest = if is_standing { MAX_WALK_PARKED } else { MAX_WALK_MOVING };
        let is_near_and_safe =
            |&(_, at): &BuildOrder| view.safe_walk_time(at).is_some_and(|time| time <= longest);
        let here = me.position.square();
        let base = sites::own_bases(view).find(|base| is_standing && base.square == here);
        let base = base.map(|base| base.square);

        let guard = || {
            let can_place = spare > 0 && me.stocks.wood >= view.rules.builder.pillbox_wood;
            let base = base.filter(|&base| can_place && sites::guards_of(view, base) == 0)?;
            Some((Tool::Pillbox, sites::guard_post(view, base)?)).filter(is_near_and_safe)
        };
        let repair = || {
            let worn = view.scene.pillboxes.iter().filter(|own| {
                own.allegiance.is_friendly()
                    && (1..view.rules.pillbox.armour - 1).contains(&own.armour)
            });
            let posts = worn.filter_map(|own| own.square).filter(|_| me.stocks.wood > 0);
            posts.map(|post| (Tool::Pillbox, post)).find(is_near_and_safe)
        };
        let pave = || {
            let is_bad =
                matches!(view.terrain(here), Terrain::Swamp | Terrain::Crater | Terrain::Rubble);
            let is_due = params.uses_builder && is_bad && me.stocks.wood > WOOD_RESERVE;
            (is_due && self.visits(here) >= VISITS_TO_PAVE && view.is_vacant(here))
                .then_some((Tool::Road, here))
                .filter(is_near_and_safe)
        };
        let harvest = || {
            let has_room = me.stocks.wood + view.rules.builder.harvest <= view.rules.tank.capacity;
            let tree = has_room.then(|| sites::nearest_tree(view, 1 + 2 * u8::from(is_standing)));
            Some((Tool::Harvest, tree??)).filter(is_near_and_safe)
        };
        let mine = || {
            let has_enemy = view.has_enemy();
            let base = base.filter(|_| params.uses_builder && has_enemy && me.stocks.mines > 0)?;
            let is_unused = |&at: &Square| {
                self.visits(at) == 0
                    && view.scene.tanks.iter().all(|t| t.position.square().axis_distance(at) > 2)
            };
            let sites = sites::mine_sites(view, base).into_iter().filter(is_unused);
            sites.map(|site| (Tool::Mine, site)).find(is_near_and_safe)
        };
        guard().or_else(repair).or_else(pave).or_else(harvest).or_else(mine)
    }

    fn visits(&self, square: Square) -> u8 {
        self.visit_counts.get(&square).copied().unwrap_or(0)
    }
}
