//! What a seat is allowed to see. Windows and bots get nothing but this.

use super::fog::LastSeen;
use super::{Fog, SceneBuilder, SceneInputs};
use crate::allegiance::Allegiance;
use crate::ids::SeatId;
use crate::motion::{LocalSeat, LocalSim};
use crate::private::PrivateState;
use crate::rules::sight;
use crate::scene::{self, Activity, BuilderStatus, OwnTank, Scene, Sight, SightArea};
use crate::units::{Position, Wu};
use crate::world::{Builder, World};

struct SeatView<'a> {
    world: &'a World,
    sim: &'a LocalSim,
    private: &'a PrivateState,
    all: SceneBuilder<'a>,
    seat: SeatId,
    eye: Position,
    /// Where the side's tanks are.
    tanks: Vec<Position>,
    sight: Sight,
}

impl SceneInputs<'_> {
    pub(crate) fn seen_from(self, seat: Option<SeatId>) -> Scene {
        let (sim, now) = (self.sim, self.sim.now());
        let Some(world) = self.world else { return Scene { now, ..Scene::default() } };
        match seat.and_then(|seat| Some((seat, sim.local_seat(seat)?.position()?))) {
            Some((seat, eye)) => {
                let allies =
                    sim.drawn_tanks().filter(|&(it, _)| it != seat && world.are_allied(seat, it));
                let tanks = Vec::from_iter(allies.map(|(_, body)| body.position).chain([eye]));
                let viewed = sim.local_seat(seat).and_then(|it| it.viewed_pillbox(world));
                let area = |range| move |centre| SightArea { centre, range };
                let lookout = viewed.map(|(_, at)| at).map(area(sight::FROM_PILLBOX));
                let areas =
                    tanks.iter().copied().map(area(world.rules().tank.sight)).chain(lookout);
                let (sight, all) = (Sight(areas.collect()), self.builder(world, Some(seat)));
                SeatView { world, sim, private: self.private, all, seat, eye, tanks, sight }
                    .scene(self.fog)
            }
            None if world.is_over() => {
                Scene { now, phase: self.builder(world, None).phase(), ..Scene::default() }
            }
            None => Scene { now, ..Scene::default() },
        }
    }
}

impl SeatView<'_> {
    fn scene(&self, fog: &Fog) -> Scene {
        let (world, seat) = (self.world, self.seat);
        let has_fog = world.options().fog && !world.is_in_lobby() && !world.is_over();
        let seen = match has_fog {
            true => fog.look(world, seat, &self.sight),
            false => LastSeen::everything(world, seat),
        };
        let shells = self.sim.drawn_shells();
        let shells =
            shells.filter(|(seat, shell)| self.is_friend(*seat) || self.sees(shell.position));
        let is_near = |effect: &scene::Effect| self.sees(effect.position);
        Scene {
            known_map: self.private.mines.known_map(world, seat, seen.grid),
            sight: has_fog.then(|| self.sight.clone()),
            pillboxes: self.all.pillboxes(seen.pillboxes.into_iter()),
            me: self.own_tank(),
            players: self.players(),
            bases: self.bases(),
            tanks: self.all.tanks().filter(|it| self.spots(it.seat, it.position)).collect(),
            shells: shells.map(|(_, shell)| shell).collect(),
            effects: self.sim.drawn_effects().filter(is_near).collect(),
            builders: self.builders(),
            sounds: self.sim.effects.heard_by(Some(self.seat), self.eye).collect(),
            news: self.private.news.of(self.seat),
            ..self.all.common()
        }
    }

    fn is_within(&self, position: Position, range: Wu) -> bool {
        self.eye.axis_distance(position) < range
    }

    fn is_friend(&self, seat: SeatId) -> bool {
        self.world.are_allied(self.seat, seat)
    }

    fn sees(&self, position: Position) -> bool {
        self.sight.covers(position)
    }

    /// For a tank or a builder, which forest can hide.
    fn spots(&self, owner: SeatId, position: Position) -> bool {
        self.is_friend(owner)
            || self.tanks.iter().any(|it| it.axis_distance(position) < sight::HIDDEN_WITHIN)
            || self.sees(position) && !self.world.hides(position)
    }

    fn builder_status(&self, driver: &LocalSeat) -> BuilderStatus {
        match (driver.builder.walker(), self.world.seat(self.seat).map(|seat| seat.builder)) {
            (Some(walker), _) => BuilderStatus::Out(walker.position),
            (None, Some(Builder::Falling(descent))) => {
                let (at, left) = descent.at(self.sim.now(), self.world.rules());
                BuilderStatus::Dead(at, left)
            }
            (None, _) if driver.builder.is_dead() => {
                BuilderStatus::Dead(self.eye, Default::default())
            }
            (None, _) => BuilderStatus::Aboard,
        }
    }

    fn builders(&self) -> Vec<scene::Builder> {
        let is_seen = |builder: &scene::Builder| {
            self.spots(builder.seat, builder.position)
                || builder.activity == Activity::Parachuting && self.sees(builder.position)
        };
        self.all.builders().filter(is_seen).collect()
    }

    fn own_tank(&self) -> Option<OwnTank> {
        let driver = self.sim.local_seat(self.seat)?;
        let body = driver.body().copied().unwrap_or_default();
        Some(OwnTank {
            seat: self.seat,
            position: self.eye,
            heading: body.heading,
            speed: body.speed,
            afloat: body.afloat,
            is_hidden: driver.body().is_some() && self.world.hides(self.eye),
            respawn_in: driver.respawn_in(self.world.rules()),
            stocks: self.sim.outbox.stocks(self.world, self.seat),
            pillboxes: self.world.cargo(self.seat).count() as u8,
            gunsight: driver.gunsight().unwrap_or(self.world.rules().tank.range),
            builder: self.builder_status(driver),
            order: driver.builder.order(),
            queued_order: driver.builder.queued,
            viewing: driver.viewed_pillbox(self.world).map(|(pillbox, _)| pillbox),
            mode_order: self.world.script().and_then(|it| it.table.orders.get(&self.seat).copied()),
        })
    }

    fn players(&self) -> Vec<scene::Player> {
        let mut players = self.all.players();
        for player in &mut players {
            let asked = self.world.seat(player.seat).and_then(|seat| seat.asks);
            player.asks = asked.filter(|&asked| player.seat == self.seat || self.is_friend(asked));
        }
        players
    }

    fn bases(&self) -> Vec<scene::Base> {
        let bases = self.world.bases().map(|(id, base)| {
            let seen = self.all.base(id, base);
            let is_near = self.is_within(base.square.centre(), sight::BASE_GAUGES);
            scene::Base {
                // Fog hides that an enemy's base is down.
                solid: match self.world.options().fog && !self.sees(base.square.centre()) {
                    true => seen.allegiance == Allegiance::Enemy,
                    false => self.world.bars(base, self.seat),
                },
                stocks: (seen.allegiance.is_friendly() && is_near).then_some(base.stocks),
                armour: seen.armour.filter(|_| self.sees(base.square.centre())),
                ..seen
            }
        });
        bases.collect()
    }
}
