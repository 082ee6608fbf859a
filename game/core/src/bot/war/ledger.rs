//! What each base probably holds, from its gauges when last seen and from who took it when.

use crate::bot::survey::Survey;
use crate::ids::{BaseId, SeatId};
use crate::rules::base;
use crate::scene::Base;
use crate::stocks::Stocks;
use crate::units::{GameTime, Ticks};

#[derive(Clone, Copy)]
struct Entry {
    owner: Option<SeatId>,
    stocks: Stocks,
    at: GameTime,
}

#[derive(Default)]
pub(super) struct Ledger {
    entries: [Option<Entry>; BaseId::COUNT],
    taken_at: [Option<GameTime>; BaseId::COUNT],
}

impl Ledger {
    pub fn observe(&mut self, survey: &Survey) {
        for base in &survey.scene.bases {
            let old_owner = self.entries[base.id.index()].and_then(|entry| entry.owner);
            let was_taken = old_owner.is_some() && base.owner.is_some() && old_owner != base.owner;
            let is_open = base.owner.is_some() && !base.allegiance.is_friendly() && !base.solid;
            if was_taken {
                self.taken_at[base.id.index()] = Some(survey.now());
            }
            let guess = self.stocks(survey, base);
            let stocks = match base.stocks {
                Some(seen) => seen,
                None if was_taken => Stocks::default(),
                None if is_open && guess.armour >= base::SOLID_ARMOUR => {
                    Stocks { armour: base::HIT_DAMAGE, ..guess }
                }
                None if old_owner != base.owner => guess,
                None => continue,
            };
            self.entries[base.id.index()] =
                Some(Entry { owner: base.owner, stocks, at: survey.now() });
        }
    }

    /// A base of which nothing is known is taken to be full.
    pub fn stocks(&self, survey: &Survey, base: &Base) -> Stocks {
        let (known, gained) = self.entries[base.id.index()].map_or_else(
            || (Stocks::default(), base::CAPACITY),
            |entry| {
                let rounds = survey.now().since(entry.at) / base::RESTOCK;
                (entry.stocks, (rounds * survey.scene.players.len() as f64) as u8)
            },
        );
        let grown = |stock: u8| stock.saturating_add(gained).min(base::CAPACITY);
        Stocks {
            armour: grown(known.armour),
            shells: grown(known.shells),
            mines: grown(known.mines),
            wood: 0,
        }
    }

    /// How long ago one side took it from another, if any has.
    pub fn since_taken(&self, survey: &Survey, base: &Base) -> Option<Ticks> {
        self.taken_at[base.id.index()].map(|at| survey.now().since(at))
    }

    /// The hits that it will probably take to open a base.
    pub fn hits_to_open(&self, survey: &Survey, base: &Base) -> u8 {
        let spare = self.stocks(survey, base).armour.saturating_sub(base::SOLID_ARMOUR);
        if base.solid { spare / base::HIT_DAMAGE + 1 } else { 0 }
    }
}
