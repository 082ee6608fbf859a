//! A destroyed tank, sliding. Every station shows it; its own reports the harm that it does.

use super::{BuilderHazard, StepContext};
use crate::collision;
use crate::ids::SeatId;
use crate::intent::IntentKind;
use crate::rules::wreck;
use crate::scene::{Effect, EffectKind, SoundKind};
use crate::terrain::Terrain;
use crate::units::{Heading, Position, Square, Ticks, Wu};

pub(super) struct Wreck {
    pub(super) seat: SeatId,
    pub(super) position: Position,
    heading: Heading,
    /// Shells and mines aboard.
    load: u8,
    slide_left: Ticks,
}

impl Wreck {
    pub(super) fn new(seat: SeatId, position: Position, heading: Heading, load: u8) -> Self {
        Self { seat, position, heading, load, slide_left: wreck::SLIDE }
    }

    /// Says whether it is still there.
    pub(super) fn step(&mut self, ctx: &mut StepContext, is_ours: bool) -> bool {
        let (world, from) = (ctx.world, self.position);
        let goal = from.moved(self.heading, wreck::SPEED * ctx.dt.min(self.slide_left));
        self.position = collision::slide(from, goal, Wu::ZERO, |at| world.is_solid(at, self.seat));
        self.slide_left -= ctx.dt;
        if world.terrain(self.position.square()) == Terrain::DeepSea {
            ctx.effects.sink(self.position);
            return false;
        }
        if is_ours {
            self.damage_ground(ctx, from.square());
        }
        if self.slide_left.is_over() {
            self.blow_up(ctx, is_ours);
        }
        !self.slide_left.is_over()
    }

    fn damage_ground(&self, ctx: &mut StepContext, from: Square) {
        for square in self.position.squares_within(wreck::FELLS_WITHIN) {
            let is_bare = ctx.world.pillbox_on(square).is_none_or(|(_, p)| p.armour == 0);
            if ctx.world.terrain(square) == Terrain::Forest && is_bare {
                ctx.raise_intent_once(self.seat, IntentKind::FellTree { square });
            }
        }
        let square = self.position.square();
        if square != from && ctx.world.terrain(square) == Terrain::Boat {
            ctx.raise_intent(self.seat, IntentKind::SinkBoat { square });
        } else if square != from {
            ctx.raise_intent(self.seat, IntentKind::DisturbMine { square });
        }
    }

    fn blow_up(&self, ctx: &mut StepContext, is_ours: bool) {
        let large = self.load > wreck::SMALL_LOAD;
        let half = Wu::SQUARE.0 / 2.0;
        let reach: &[(f64, f64)] = match self.load {
            0 => return,
            _ if large => &[(-half, -half), (half, -half), (-half, half), (half, half)],
            _ => &[(0.0, 0.0)],
        };
        ctx.effects
            .sound(if large { SoundKind::LargeBlast } else { SoundKind::Blast }, self.position);
        for square in reach.iter().map(|&(east, south)| self.position.shifted(east, south).square())
        {
            ctx.effects.show(EffectKind::Blast, square.centre());
            ctx.hazards.push(BuilderHazard::On(square));
            if is_ours {
                ctx.raise_intent(self.seat, IntentKind::DisturbMine { square });
                ctx.raise_intent(self.seat, IntentKind::Crater { square, large });
            }
        }
    }

    pub(super) fn shown(&self) -> Effect {
        let progress = 1.0 - self.slide_left / wreck::SLIDE;
        Effect { kind: EffectKind::Wreck, position: self.position, heading: self.heading, progress }
    }
}
