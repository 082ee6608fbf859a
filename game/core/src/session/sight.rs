//! What a seat is allowed to see. Windows and bots get nothing but this.

use super::Session;
use crate::ids::{SeatId, StationId};
use crate::motion::{Driver, Field};
use crate::private::Private;
use crate::rules::sight;
use crate::scene::{self, Activity, Allegiance, BuilderStatus, OwnTank, Phase, Scene};
use crate::units::{Position, Wu};
use crate::world::{Builder, World};

struct Viewer<'a> {
    world: &'a World,
    field: &'a Field,
    private: &'a Private,
    host: Option<StationId>,
    seat: SeatId,
    eye: Position,
    /// The pillbox that is being viewed.
    lookout: Option<Position>,
}

impl Session {
    pub(super) fn scene_of(&self, seat: Option<SeatId>) -> Scene {
        let (field, now) = (&self.field, self.field.now());
        let Some(world) = self.world() else { return Scene { now, ..Scene::default() } };
        match seat.and_then(|seat| Some((seat, field.driver(seat)?.position()?))) {
            Some((seat, eye)) => {
                let lookout = field.driver(seat).and_then(|d| d.lookout(world)).map(|(_, at)| at);
                let host = world.host_among(&self.stations);
                Viewer { world, field, private: &self.private, host, seat, eye, lookout }.scene()
            }
            None if world.is_over() => {
                Scene { now, phase: phase(world, field), ..Scene::default() }
            }
            None => Scene { now, ..Scene::default() },
        }
    }
}

fn phase(world: &World, field: &Field) -> Phase {
    let now = field.now();
    match world.winners() {
        Some(winners) => {
            Phase::Over { winners: winners.iter().map(|name| name.shared()).collect() }
        }
        None if world.is_in_lobby() => Phase::Lobby,
        None if now < world.begins_at() => Phase::Waiting { left: world.begins_at().since(now) },
        None => Phase::Playing { left: world.ends_at().map(|end| end.since(now)) },
    }
}

impl Viewer<'_> {
    fn scene(&self) -> Scene {
        let shells = self.field.shells_shown();
        let shells =
            shells.filter(|(seat, shell)| self.is_friend(*seat) || self.sees(shell.position));
        let is_near = |effect: &scene::Effect| self.sees(effect.position);
        let holding = self.world.holding();
        Scene {
            now: self.field.now(),
            phase: phase(self.world, self.field),
            chart: self.private.mines.chart(self.world, self.seat),
            me: self.own_tank(),
            players: self.players(),
            pillboxes: self.pillboxes(),
            bases: self.bases(),
            tanks: self.tanks(),
            shells: shells.map(|(_, shell)| shell).collect(),
            effects: self.field.effects_shown().filter(is_near).collect(),
            builders: self.builders(),
            sounds: self.field.effects.heard_by(self.seat, self.eye).collect(),
            news: self.private.journal.of(self.seat),
            holding: holding
                .map(|(seat, at)| (self.side_allegiance(seat), at.since(self.field.now()))),
        }
    }

    fn allegiance(&self, owner: Option<SeatId>) -> Allegiance {
        self.world.allegiance(self.seat, owner)
    }

    fn is_within(&self, position: Position, range: Wu) -> bool {
        self.eye.axis_distance(position) < range
    }

    fn side_allegiance(&self, seat: SeatId) -> Allegiance {
        if self.is_friend(seat) { Allegiance::Own } else { Allegiance::Enemy }
    }

    fn is_friend(&self, seat: SeatId) -> bool {
        self.world.are_allied(self.seat, seat)
    }

    fn sees(&self, position: Position) -> bool {
        self.is_within(position, sight::FROM_TANK)
            || self.lookout.is_some_and(|at| at.axis_distance(position) <= sight::FROM_PILLBOX)
    }

    /// For a tank or a builder, which forest can hide.
    fn spots(&self, owner: SeatId, position: Position) -> bool {
        self.is_friend(owner)
            || self.is_within(position, sight::HIDDEN_WITHIN)
            || self.sees(position) && !self.world.hides(position)
    }

    fn builder_status(&self, driver: &Driver) -> BuilderStatus {
        match (driver.builder.walker(), self.world.seat(self.seat).map(|seat| seat.builder)) {
            (Some(walker), _) => BuilderStatus::Out(walker.position),
            (None, Some(Builder::Falling(descent))) => {
                let (at, left) = descent.after(self.field.now().since(descent.since));
                BuilderStatus::Dead(at, left)
            }
            (None, _) if driver.builder.is_dead() => {
                BuilderStatus::Dead(self.eye, Default::default())
            }
            (None, _) => BuilderStatus::Aboard,
        }
    }

    fn builders(&self) -> Vec<scene::Builder> {
        let builders = self.world.seats().filter_map(|(seat, _)| {
            let (position, heading, activity) = self.field.builder_shown(self.world, seat)?;
            let is_seen = self.spots(seat, position)
                || activity == Activity::Parachuting && self.sees(position);
            let allegiance = self.allegiance(Some(seat));
            is_seen.then_some(scene::Builder { seat, allegiance, position, heading, activity })
        });
        builders.collect()
    }

    fn own_tank(&self) -> Option<OwnTank> {
        let driver = self.field.driver(self.seat)?;
        let body = driver.body().copied().unwrap_or_default();
        Some(OwnTank {
            seat: self.seat,
            position: self.eye,
            heading: body.heading,
            speed: body.speed,
            afloat: body.afloat,
            respawn_in: driver.respawn_in(),
            stocks: self.field.outbox.stocks(self.world, self.seat),
            pillboxes: self.world.cargo(self.seat).count() as u8,
            gunsight: driver.gunsight(),
            builder: self.builder_status(driver),
            order: driver.builder.order(),
            queued_order: driver.builder.queued,
            viewing: driver.lookout(self.world).map(|(pillbox, _)| pillbox),
        })
    }

    fn players(&self) -> Vec<scene::Player> {
        let here = self.world.seat(self.seat).and_then(|seat| seat.station());
        let players = self.world.seats().map(|(seat, state)| scene::Player {
            seat,
            name: state.name.shared(),
            allegiance: self.allegiance(Some(seat)),
            alive: state.is_on_field(),
            kills: state.kills,
            deaths: state.deaths,
            is_bot: state.occupant.is_bot,
            connected: state.station().is_some(),
            side: SeatId::all().find(|&other| self.world.are_allied(seat, other)).unwrap_or(seat),
            asks: state.asks.filter(|&asked| seat == self.seat || self.is_friend(asked)),
            team: state.side.team(),
            is_at_host: state.station() == self.host,
            is_here: state.station() == here,
        });
        players.collect()
    }

    fn pillboxes(&self) -> Vec<scene::Pillbox> {
        let pillboxes = self.world.pillboxes().map(|(id, pillbox)| scene::Pillbox {
            id,
            square: pillbox.square,
            owner: pillbox.owner,
            allegiance: self.allegiance(pillbox.owner),
            armour: pillbox.armour,
        });
        pillboxes.collect()
    }

    fn bases(&self) -> Vec<scene::Base> {
        let bases = self.world.bases().map(|(id, base)| {
            let allegiance = self.allegiance(base.owner);
            let is_near = self.is_within(base.square.centre(), sight::BASE_GAUGES);
            scene::Base {
                id,
                square: base.square,
                owner: base.owner,
                allegiance,
                solid: self.world.bars(base, self.seat),
                stocks: (allegiance.is_friendly() && is_near).then_some(base.stocks),
            }
        });
        bases.collect()
    }

    fn tanks(&self) -> Vec<scene::Tank> {
        let seen = self.field.tanks_shown().filter(|(seat, body)| self.spots(*seat, body.position));
        let tanks = seen.map(|(seat, body)| scene::Tank {
            seat,
            allegiance: self.allegiance(Some(seat)),
            position: body.position,
            heading: body.heading,
            speed: body.speed,
            afloat: body.afloat,
        });
        tanks.collect()
    }
}
