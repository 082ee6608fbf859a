//! What an onlooker is allowed to see: a spectator, a browser, or the viewer of a replay.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use super::SceneInputs;
use crate::scene::{Activity, Builder, Scene, Tank, TankCondition, ViewOptions};
use crate::terrain::KnownMap;
use crate::units::Square;
use crate::world::World;

/// One set for every map, which is how maps see quickly that no mine has changed.
static NO_MINES: LazyLock<Arc<BTreeSet<Square>>> = LazyLock::new(Arc::default);

impl SceneInputs<'_> {
    /// The whole field, as seen from no seat. Whatever else this station knows stays out of it.
    pub(crate) fn overview(self, options: ViewOptions) -> Scene {
        let sim = self.sim;
        let Some(world) = self.world else {
            return Scene { now: sim.now(), ..Scene::default() };
        };
        let all = self.builder(world, options.side);
        let shows = |position| options.sees_under_forest || !world.hides(position);
        let is_seen = |it: &Builder| it.activity == Activity::Parachuting || shows(it.position);
        let with_fitness = |tank: Tank| {
            let stocks = world.seat(tank.seat).map(|seat| seat.stocks);
            Tank {
                fitness: stocks.map(|it| TankCondition { armour: it.armour, shells: it.shells }),
                ..tank
            }
        };
        Scene {
            known_map: public_map(world),
            players: all.players(),
            pillboxes: all.pillboxes(world.pillboxes().map(|(_, pillbox)| pillbox.into())),
            bases: world.bases().map(|(id, base)| all.base(id, base)).collect(),
            tanks: all.tanks().filter(|tank| shows(tank.position)).map(with_fitness).collect(),
            builders: all.builders().filter(is_seen).collect(),
            shells: sim.drawn_shells().map(|(_, shell)| shell).collect(),
            effects: sim.drawn_effects().collect(),
            sounds: options.ear.iter().flat_map(|&ear| sim.effects.heard_by(None, ear)).collect(),
            news: self.private.news.public(),
            ..all.common()
        }
    }
}

fn public_map(world: &World) -> KnownMap {
    let grid = world.grid().clone();
    if world.options().hidden_mines {
        KnownMap::with_known_mines(grid, Arc::clone(&NO_MINES))
    } else {
        KnownMap::open(grid)
    }
}
