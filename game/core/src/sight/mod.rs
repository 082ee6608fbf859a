//! Builds scenes from the world and the local simulation, leaving out what the viewer may not know.

mod fog;
mod overview;
mod seat;

pub(crate) use fog::Fog;
use fog::SeenPillbox;

use crate::allegiance::Allegiance;
use crate::ids::{BaseId, PillboxId, SeatId, StationId};
use crate::motion::LocalSim;
use crate::private::PrivateState;
use crate::scene::{self, ModeScene, Onlooker, Phase, Scene};
use crate::world::{Base, World};

/// All that a station's scenes are made from.
#[derive(Clone, Copy)]
pub(crate) struct SceneInputs<'a> {
    /// None until all of it has come.
    pub(crate) world: Option<&'a World>,
    pub(crate) sim: &'a LocalSim,
    pub(crate) private: &'a PrivateState,
    pub(crate) fog: &'a Fog,
    pub(crate) here: Option<StationId>,
}

/// Puts the game in a scene's terms, before anything is hidden.
struct SceneBuilder<'a> {
    world: &'a World,
    sim: &'a LocalSim,
    lobby_leader: Option<StationId>,
    here: Option<StationId>,
    /// The seat by which friend is told from enemy.
    side: Option<SeatId>,
}

impl<'a> SceneInputs<'a> {
    fn builder(self, world: &'a World, side: Option<SeatId>) -> SceneBuilder<'a> {
        let lobby_leader = world.lobby_leader();
        SceneBuilder { world, sim: self.sim, lobby_leader, here: self.here, side }
    }
}

impl SceneBuilder<'_> {
    /// A scene with only what is the same from everywhere.
    fn common(&self) -> Scene {
        let now = self.sim.now();
        let holding = self.world.holding().map(|(seat, at)| {
            let is_ours = self.allegiance(Some(seat)).is_friendly();
            (if is_ours { Allegiance::Own } else { Allegiance::Enemy }, at.since(now))
        });
        let (phase, onlookers) = (self.phase(), self.onlookers());
        let (played, is_locked) = (self.world.played(), self.world.is_locked());
        let has_fixed_teams = self.world.options().fixed_teams;
        Scene {
            now,
            played,
            phase,
            onlookers,
            holding,
            is_locked,
            has_fixed_teams,
            rules: *self.world.rules(),
            mode: self.mode(),
            ..Scene::default()
        }
    }

    fn mode(&self) -> Option<ModeScene> {
        let (mode, script) = self.world.options().mode.as_ref().zip(self.world.script())?;
        let markers = script.table.markers.iter().map(|(label, marker)| {
            let owner = self.world.seats().find(|(_, seat)| Some(seat.side) == marker.side);
            scene::Marker { label: label.clone(), area: marker.area, side: owner.map(|(id, _)| id) }
        });
        Some(ModeScene {
            title: mode.title.clone(),
            about: mode.about.clone(),
            markers: markers.collect(),
            panel: script
                .table
                .panel
                .values()
                .map(|line| (line.text.clone(), line.until))
                .collect(),
            fault: script.fault.clone(),
        })
    }

    fn phase(&self) -> Phase {
        let (world, now) = (self.world, self.sim.now());
        match world.winners() {
            Some(winners) => {
                Phase::Over { winners: winners.iter().map(|name| name.shared()).collect() }
            }
            None if world.is_in_lobby() => Phase::Lobby,
            None if now < world.begins_at() => {
                Phase::Waiting { left: world.begins_at().since(now) }
            }
            None => Phase::Playing { left: world.ends_at().map(|end| end.since(now)) },
        }
    }

    fn players(&self) -> Vec<scene::Player> {
        let (colours, mut pillboxes) = (self.world.side_colours(), [0; SeatId::COUNT]);
        for owner in self.world.pillboxes().filter_map(|(_, pillbox)| pillbox.owner) {
            pillboxes[owner.index()] += 1;
        }
        let players = self.world.seats().map(|(seat, state)| scene::Player {
            seat,
            name: state.name.shared(),
            allegiance: self.allegiance(Some(seat)),
            alive: state.is_on_field(),
            kills: state.kills,
            deaths: state.deaths,
            pillboxes: pillboxes[seat.index()],
            points: self.world.points_of(state.side),
            colour: colours[seat.index()],
            is_ready: state.is_ready,
            is_bot: state.occupant.is_bot,
            connected: state.station().is_some(),
            side: SeatId::all().find(|&other| self.world.are_allied(seat, other)).unwrap_or(seat),
            asks: None,
            team: state.side.team(),
            is_warned: self.world.has_warned(state.occupant.key),
            is_at_lobby_leader: state.station() == self.lobby_leader,
            is_here: self.here.is_some() && state.station() == self.here,
        });
        players.collect()
    }

    fn base(&self, id: BaseId, base: &Base) -> scene::Base {
        let (square, owner, allegiance) = (base.square, base.owner, self.allegiance(base.owner));
        scene::Base {
            id,
            square,
            owner,
            allegiance,
            solid: false,
            stocks: None,
            armour: owner.map(|_| base.stocks.armour),
        }
    }

    fn tanks(&self) -> impl Iterator<Item = scene::Tank> {
        self.sim.drawn_tanks().map(|(seat, body)| scene::Tank {
            seat,
            allegiance: self.allegiance(Some(seat)),
            position: body.position,
            heading: body.heading,
            speed: body.speed,
            afloat: body.afloat,
            is_smoking: self
                .world
                .seat(seat)
                .is_some_and(|it| 3 * it.stocks.armour <= self.world.rules().tank.armour),
            fitness: None,
        })
    }

    fn builders(&self) -> impl Iterator<Item = scene::Builder> {
        self.world.seats().filter_map(|(seat, _)| {
            let (position, heading, activity) = self.sim.drawn_builder(self.world, seat)?;
            let allegiance = self.allegiance(Some(seat));
            Some(scene::Builder { seat, allegiance, position, heading, activity })
        })
    }

    fn allegiance(&self, owner: Option<SeatId>) -> Allegiance {
        match self.side {
            Some(side) => self.world.allegiance(side, owner),
            None if owner.is_some() => Allegiance::Enemy,
            None => Allegiance::Neutral,
        }
    }

    fn pillboxes(&self, seen: impl Iterator<Item = SeenPillbox>) -> Vec<scene::Pillbox> {
        let shown = |(id, SeenPillbox { square, owner, armour })| scene::Pillbox {
            id,
            square,
            owner,
            allegiance: self.allegiance(owner),
            armour,
        };
        PillboxId::all().zip(seen).map(shown).collect()
    }

    fn onlookers(&self) -> Vec<Onlooker> {
        self.world.onlookers().map(|it| Onlooker::new(it.name.shared(), it.role)).collect()
    }
}
