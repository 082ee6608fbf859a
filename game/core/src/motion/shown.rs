//! What is to be drawn of the field. Who may see it is decided elsewhere.

use super::{Body, LocalSim, Walker, Wreck};
use crate::ids::SeatId;
use crate::scene::{self, Activity};
use crate::units::{Heading, Position};
use crate::wire::BuilderGoal;
use crate::world::{self, World};

impl LocalSim {
    pub(crate) fn tanks_shown(&self) -> impl Iterator<Item = (SeatId, Body)> {
        SeatId::all().filter_map(|seat| match self.drivers.get(&seat) {
            Some(driver) => Some((seat, *driver.body()?)),
            None => Some((seat, self.ghosts.get(&seat)?.eased())),
        })
    }

    /// Where the seat's builder is and what he is doing, unless he is aboard.
    pub(crate) fn builder_shown(
        &self,
        world: &World,
        seat: SeatId,
    ) -> Option<(Position, Heading, Activity)> {
        let known = world.seat(seat).filter(|seat| seat.station().is_some())?.builder;
        let walker = match self.drivers.get(&seat) {
            Some(driver) => driver.builder.walker().copied(),
            None => self.figures.get(&seat).map(|figure| figure.eased()),
        };
        match (walker, known) {
            (Some(walker), _) => Some((walker.position, walker.heading, activity(&walker))),
            (None, world::Builder::Falling(descent)) => {
                let (position, _) = descent.after(self.now().since(descent.since));
                Some((position, position.heading_to(descent.to.into()), Activity::Parachuting))
            }
            (None, _) => None,
        }
    }

    pub(crate) fn shells_shown(&self) -> impl Iterator<Item = (SeatId, scene::Shell)> {
        self.shells.shown()
    }

    pub(crate) fn effects_shown(&self) -> impl Iterator<Item = scene::Effect> {
        self.wrecks.iter().map(Wreck::shown).chain(self.effects.shown())
    }
}

fn activity(walker: &Walker) -> Activity {
    match walker.errand {
        BuilderGoal::Working => Activity::Working,
        _ if walker.is_moving => Activity::Walking,
        _ => Activity::Standing,
    }
}
