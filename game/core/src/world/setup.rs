//! From a map to a world, and back.

use super::{Base, Header, Options, Pillbox, SquareIndex, Start, Version, World};
use crate::ids::SeatId;
use crate::map::{self, Map};
use crate::rules::Rules;
use crate::stocks::Stocks;
use crate::units::{GameTime, Square};

impl World {
    pub(super) fn new(map: &Map, options: Options, game_id: u64) -> Self {
        let map = map.mended_for_play();
        let starts = map.starts.iter().map(|s| Start { square: s.square, facing: s.facing() });
        let bases = map.bases.iter().map(|base| Base {
            square: base.square,
            owner: SeatId::new(base.owner),
            stocks: Stocks { armour: base.armour, shells: base.shells, mines: base.mines, wood: 0 },
        });
        let opened_at = (!options.lobby).then(GameTime::default);
        let (options, starts) = (options.into(), Vec::from_iter(starts).into());
        let mut world = Self {
            grid: map.grid.clone(),
            pillboxes: Default::default(),
            bases: SquareIndex::from_iter(bases).into(),
            header: Header { game_id, options, starts, opened_at, ..Header::default() },
            participants: Default::default(),
            version: Version::LATEST,
        };
        world.participants.playtime.series = game_id;
        let cooling_since = world.begins_at();
        world.pillboxes.extend(map.pillboxes.iter().map(|pillbox| Pillbox {
            square: Some(pillbox.square),
            owner: SeatId::new(pillbox.owner),
            armour: pillbox.armour,
            target: None,
            delay: pillbox.speed,
            cooling_since,
        }));
        world.set_rules(world.options().rules);
        world.header.script = world.options().mode.as_ref().map(|_| Default::default());
        world
    }

    /// Whatever holds more than the new rules allow loses the rest.
    pub(super) fn set_rules(&mut self, rules: Rules) {
        *self.header.rules = rules;
        for pillbox in self.pillboxes.iter_mut() {
            pillbox.armour = pillbox.armour.min(rules.pillbox.armour);
        }
        for base in self.bases.iter_mut() {
            base.stocks = base.stocks.limited_to(rules.full_base());
        }
        for seat in self.header.seats.iter_mut().flatten() {
            seat.stocks = seat.stocks.limited_to(rules.full_tank());
        }
    }

    /// The world as a map. Carried pillboxes are set down where their tanks are.
    pub fn to_map(&self) -> Map {
        let mut world = self.clone();
        for (id, pillbox) in self.pillboxes() {
            if let Some(carrier) = pillbox.carrier().and_then(|seat| self.seat(seat)) {
                world.pillboxes[id.index()].square = world.drop_site(carrier.square);
            }
        }
        let owner = |owner: Option<SeatId>| owner.map_or(map::NEUTRAL, u8::from);
        let pillboxes = world.pillboxes.iter().map(|pillbox| map::Pillbox {
            square: pillbox.square.unwrap_or_default(),
            owner: owner(pillbox.owner),
            armour: pillbox.armour,
            speed: pillbox.delay_at(self.clock(), &Rules::STANDARD),
        });
        let bases = self.bases.iter().map(|base| {
            let Stocks { armour, shells, mines, .. } = base.stocks;
            map::Base { square: base.square, owner: owner(base.owner), armour, shells, mines }
        });
        let mut grid = self.grid.clone();
        for square in Square::all() {
            grid.set(square, self.grid.cell(square).with_hits(0));
        }
        Map {
            grid,
            pillboxes: pillboxes.collect(),
            bases: bases.collect(),
            starts: self.starts().iter().map(|s| map::Start::new(s.square, s.facing)).collect(),
            trailer: Vec::new(),
        }
    }
}
