//! The positions at which moving things are drawn. The session decides who may see them.

use super::{BuilderBody, LocalSim, TankBody, Wreck};
use crate::ids::SeatId;
use crate::scene::{self, Activity};
use crate::units::{Heading, Position};
use crate::wire::BuilderGoal;
use crate::world::{self, World};

impl LocalSim {
    pub(crate) fn drawn_tanks(&self) -> impl Iterator<Item = (SeatId, TankBody)> {
        SeatId::all().filter_map(|seat| match self.local_seats.get(seat) {
            Some(local_seat) => Some((seat, *local_seat.body()?)),
            None => Some((seat, self.predicted_tanks.get(seat)?.smoothed())),
        })
    }

    /// Where the seat's builder is and what he is doing, unless he is aboard.
    pub(crate) fn drawn_builder(
        &self,
        world: &World,
        seat: SeatId,
    ) -> Option<(Position, Heading, Activity)> {
        let known = world.seat(seat).filter(|seat| seat.station().is_some())?.builder;
        let walker = match self.local_seats.get(seat) {
            Some(local_seat) => local_seat.builder.walker().copied(),
            None => self.predicted_builders.get(seat).map(|predicted| predicted.smoothed()),
        };
        match (walker, known) {
            (Some(walker), _) => Some((walker.position, walker.heading, activity(&walker))),
            (None, world::Builder::Falling(descent)) => {
                let (position, _) = descent.at(self.now(), world.rules());
                Some((position, position.heading_to(descent.to.into()), Activity::Parachuting))
            }
            (None, _) => None,
        }
    }

    pub(crate) fn drawn_shells(&self) -> impl Iterator<Item = (SeatId, scene::Shell)> {
        self.shells.shown()
    }

    pub(crate) fn drawn_effects(&self) -> impl Iterator<Item = scene::Effect> {
        self.wrecks.iter().map(Wreck::shown).chain(self.effects.shown())
    }
}

fn activity(walker: &BuilderBody) -> Activity {
    match walker.errand {
        BuilderGoal::Working => Activity::Working,
        _ if walker.is_moving => Activity::Walking,
        _ => Activity::Standing,
    }
}
