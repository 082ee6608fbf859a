//! What a seat is allowed to see. Windows and bots get nothing but this.

use super::Session;
use crate::ids::SeatId;
use crate::motion::Field;
use crate::rules::sight;
use crate::scene::{self, Allegiance, OwnTank, Phase, Scene};
use crate::terrain::Chart;
use crate::units::{Position, Wu};
use crate::world::World;

struct Viewer<'a> {
    world: &'a World,
    field: &'a Field,
    seat: SeatId,
    eye: Position,
}

impl Session {
    pub(super) fn scene_of(&self, seat: Option<SeatId>) -> Scene {
        let (field, now) = (&self.field, self.field.now());
        let Some(world) = self.world() else { return Scene { now, ..Scene::default() } };
        match seat.and_then(|seat| Some((seat, field.driver(seat)?.position()?))) {
            Some((seat, eye)) => Viewer { world, field, seat, eye }.scene(),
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
        None if now < world.begins_at() => Phase::Waiting { left: world.begins_at().since(now) },
        None => Phase::Playing { left: world.ends_at().map(|end| end.since(now)) },
    }
}

impl Viewer<'_> {
    fn scene(&self) -> Scene {
        let shells = self.field.shells_shown();
        let shells =
            shells.filter(|(seat, shell)| self.sees(*seat, shell.position, sight::FROM_TANK));
        let is_near = |effect: &scene::Effect| self.is_within(effect.position, sight::FROM_TANK);
        Scene {
            now: self.field.now(),
            phase: phase(self.world, self.field),
            chart: Chart::open(self.world.grid().clone()),
            me: self.own_tank(),
            players: self.players(),
            pillboxes: self.pillboxes(),
            bases: self.bases(),
            tanks: self.tanks(),
            shells: shells.map(|(_, shell)| shell).collect(),
            effects: self.field.effects_shown().filter(is_near).collect(),
        }
    }

    fn allegiance(&self, owner: Option<SeatId>) -> Allegiance {
        self.world.allegiance(self.seat, owner)
    }

    fn is_within(&self, position: Position, range: Wu) -> bool {
        self.eye.axis_distance(position) < range
    }

    fn sees(&self, owner: SeatId, position: Position, range: Wu) -> bool {
        self.allegiance(Some(owner)).is_friendly() || self.is_within(position, range)
    }

    /// For a tank or a builder, which forest can hide.
    fn spots(&self, owner: SeatId, position: Position) -> bool {
        self.sees(owner, position, sight::HIDDEN_WITHIN)
            || self.sees(owner, position, sight::FROM_TANK) && !self.world.hides(position)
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
        })
    }

    fn players(&self) -> Vec<scene::Player> {
        let players = self.world.seats().map(|(seat, state)| scene::Player {
            seat,
            name: state.name.shared(),
            allegiance: self.allegiance(Some(seat)),
            alive: state.is_on_field(),
            kills: state.kills,
            deaths: state.deaths,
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
