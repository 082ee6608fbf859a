//! What the builder can do while the tank goes about its business.

use std::collections::BTreeMap;

use super::sites;
use crate::bot::skill::Traits;
use crate::bot::survey::Survey;
use crate::input::Tool;
use crate::rules::{builder, pillbox, tank};
use crate::terrain::Terrain;
use crate::units::{Speed, Square, Ticks};

type Order = (Tool, Square);

/// Roads are built only with wood beyond this.
const WOOD_RESERVE: u8 = 14;
/// Bad ground is paved when the tank comes to it for this many times.
const WELL_TRODDEN: u8 = 2;
/// The longest walks, one way, from a tank that is standing and from one that is driving on.
const STROLL: Ticks = Ticks::seconds(1.8);
const HOP: Ticks = Ticks::seconds(0.7);

#[derive(Default)]
pub(super) struct Chores {
    /// How often the tank has entered each square.
    trodden: BTreeMap<Square, u8>,
    last: Square,
}

impl Chores {
    pub fn observe(&mut self, survey: &Survey) {
        let here = survey.me.position.square();
        if std::mem::replace(&mut self.last, here) != here {
            let visits = self.trodden.entry(here).or_default();
            *visits = visits.saturating_add(1);
        }
    }

    /// The most useful that is safe and near. `spare` is how many pillboxes may be set down.
    pub fn next(&self, survey: &Survey, traits: &Traits, spare: u8) -> Option<Order> {
        let me = survey.me;
        let is_standing = me.speed < Speed(1.0);
        let longest = if is_standing { STROLL } else { HOP };
        let is_handy = |&(_, at): &Order| survey.safe_walk(at).is_some_and(|time| time <= longest);
        let here = me.position.square();
        let base = sites::own_bases(survey).find(|base| is_standing && base.square == here);
        let base = base.map(|base| base.square);

        let guard = || {
            let can_place = spare > 0 && me.stocks.wood >= builder::PILLBOX_WOOD;
            let base = base.filter(|&base| can_place && sites::guards_of(survey, base) == 0)?;
            Some((Tool::Pillbox, sites::guard_post(survey, base)?)).filter(is_handy)
        };
        let repair = || {
            let worn = survey.scene.pillboxes.iter().filter(|own| {
                own.allegiance.is_friendly() && (1..pillbox::ARMOUR - 1).contains(&own.armour)
            });
            let posts = worn.filter_map(|own| own.square).filter(|_| me.stocks.wood > 0);
            posts.map(|post| (Tool::Pillbox, post)).find(is_handy)
        };
        let pave = || {
            let is_bad =
                matches!(survey.terrain(here), Terrain::Swamp | Terrain::Crater | Terrain::Rubble);
            let is_due = traits.is_engineer && is_bad && me.stocks.wood > WOOD_RESERVE;
            (is_due && self.visits(here) >= WELL_TRODDEN && survey.is_vacant(here))
                .then_some((Tool::Road, here))
                .filter(is_handy)
        };
        let harvest = || {
            let has_room = me.stocks.wood + builder::HARVEST <= tank::CAPACITY;
            let tree = has_room.then(|| sites::nearest_tree(survey, 1 + 2 * u8::from(is_standing)));
            Some((Tool::Harvest, tree??)).filter(is_handy)
        };
        let mine = || {
            let has_enemy = survey.has_enemy();
            let base = base.filter(|_| traits.is_engineer && has_enemy && me.stocks.mines > 0)?;
            let is_unused = |&at: &Square| {
                self.visits(at) == 0
                    && survey.scene.tanks.iter().all(|t| t.position.square().axis_distance(at) > 2)
            };
            let sites = sites::mine_sites(survey, base).into_iter().filter(is_unused);
            sites.map(|site| (Tool::Mine, site)).find(is_handy)
        };
        guard().or_else(repair).or_else(pave).or_else(harvest).or_else(mine)
    }

    fn visits(&self, square: Square) -> u8 {
        self.trodden.get(&square).copied().unwrap_or(0)
    }
}
