//! Estimates each base's stocks, from its gauges when last seen and from when it changed hands.

use bolo_core::ids::{BaseId, SeatId};
use bolo_core::scene::Base;
use bolo_core::stocks::Stocks;
use bolo_core::units::{GameTime, Ticks};

use crate::view::BotView;

const SWAP_HALF_LIFE: Ticks = Ticks::seconds(120.0);

/// A base's owner and stocks, as seen or guessed at one time.
#[derive(Clone, Copy)]
struct BaseObservation {
    owner: Option<SeatId>,
    stocks: Stocks,
    at: GameTime,
}

#[derive(Default)]
pub(super) struct BaseEstimates {
    observations: [Option<BaseObservation>; BaseId::COUNT],
    taken_at: [Option<GameTime>; BaseId::COUNT],
    /// As of `taken_at`.
    swaps: [f64; BaseId::COUNT],
}

impl BaseEstimates {
    pub fn observe(&mut self, view: &BotView) {
        for base in &view.scene.bases {
            let old_owner =
                self.observations[base.id.index()].and_then(|observation| observation.owner);
            let was_taken = old_owner.is_some() && base.owner.is_some() && old_owner != base.owner;
            if was_taken {
                self.swaps[base.id.index()] = self.recent_swaps(view, base) + 1.0;
                self.taken_at[base.id.index()] = Some(view.now());
            }
            let guess = self.stocks(view, base);
            let stocks = match (base.stocks, base.armour) {
                (Some(seen), _) => seen,
                _ if was_taken => Stocks::default(),
                (_, Some(armour)) if armour != guess.armour => Stocks { armour, ..guess },
                _ if old_owner != base.owner => guess,
                _ => continue,
            };
            self.observations[base.id.index()] =
                Some(BaseObservation { owner: base.owner, stocks, at: view.now() });
        }
    }

    /// A base of which nothing is known is taken to be full.
    pub fn stocks(&self, view: &BotView, base: &Base) -> Stocks {
        let (known, gained) = self.observations[base.id.index()].map_or_else(
            || (Stocks::default(), view.rules.base.capacity),
            |observation| {
                let rounds = view.now().since(observation.at) / view.rules.base.restock;
                (observation.stocks, (rounds * view.scene.players.len() as f64) as u8)
            },
        );
        let grown = |stock: u8| stock.saturating_add(gained).min(view.rules.base.capacity);
        Stocks {
            armour: grown(known.armour),
            shells: grown(known.shells),
            mines: grown(known.mines),
            wood: 0,
        }
    }

    /// How long ago one side took it from another, if any has.
    pub fn since_taken(&self, view: &BotView, base: &Base) -> Option<Ticks> {
        self.taken_at[base.id.index()].map(|at| view.now().since(at))
    }

    /// How often it has changed hands, with each time counting for less as it gets older.
    pub fn recent_swaps(&self, view: &BotView, base: &Base) -> f64 {
        let age = self.since_taken(view, base).unwrap_or(Ticks::ZERO);
        self.swaps[base.id.index()] * 0.5_f64.powf(age / SWAP_HALF_LIFE)
    }

    /// The hits that it will probably take to open a base.
    pub fn hits_to_open(&self, view: &BotView, base: &Base) -> u8 {
        let spare = self.stocks(view, base).armour.checked_sub(view.rules.base.solid_armour);
        // Under fog any enemy base shows as solid.
        let spare = if view.scene.is_in_sight(base.square) { spare.or(Some(0)) } else { spare };
        spare.filter(|_| base.solid).map_or(0, |spare| spare / view.rules.base.hit_damage + 1)
    }
}
