//! Questions about the scene for the builder: where he can walk, build and be safe.

use bolo_core::scene::{BuilderStatus, Pillbox};
use bolo_core::terrain::Terrain::{Boat, Crater, Grass, Road, Rubble, Swamp};
use bolo_core::units::{Position, Square, Ticks, Wu};

use crate::view::{BotView, squares_along};

/// An enemy this near could be in range before the builder is back.
pub(super) const ENEMY_CLEARANCE: Wu = Wu::squares(11.0);
const SHELL_CLEARANCE: Wu = Wu::squares(6.0);
/// One way.
const LONGEST_WALK: Ticks = Ticks::seconds(6.0);

impl BotView<'_> {
    pub(super) fn pillbox_on(&self, square: Square) -> Option<&Pillbox> {
        self.scene.pillboxes.iter().find(|pillbox| pillbox.square == Some(square))
    }

    pub(super) fn hostile_pillboxes(&self) -> impl Iterator<Item = (Square, &Pillbox)> {
        let live = self.scene.pillboxes.iter().filter(|pillbox| pillbox.armour > 0);
        let hostile = live.filter(|pillbox| !pillbox.allegiance.is_friendly());
        hostile.filter_map(|pillbox| Some((pillbox.square?, pillbox)))
    }

    /// Whether a tank with no boat can cross it, dry and unhurt.
    pub(super) fn is_drivable(&self, square: Square) -> bool {
        let terrain = self.terrain(square);
        !terrain.is_water()
            && terrain != Boat
            && !self.is_solid(square)
            && !self.is_deadly(square, false)
    }

    /// Whether it has neither base nor pillbox, nor any mine that is known.
    pub(super) fn is_vacant(&self, square: Square) -> bool {
        !self.scene.known_map.has_mine(square)
            && self.pillbox_on(square).is_none()
            && self.scene.bases.iter().all(|base| base.square != square)
    }

    pub(super) fn can_build_on(&self, square: Square) -> bool {
        matches!(self.terrain(square), Grass | Swamp | Crater | Rubble | Road)
            && self.is_vacant(square)
    }

    /// Whether every square round this one is open, so that filling it shuts nobody's way.
    pub(super) fn has_way_round(&self, square: Square) -> bool {
        square.ring(1).all(|next| self.is_drivable(next))
    }

    pub(super) fn has_enemy(&self) -> bool {
        self.scene.players.iter().any(|player| !player.allegiance.is_friendly())
    }

    pub(crate) fn is_in_pillbox_sight(&self) -> bool {
        let sees =
            |gun: Square| gun.centre().distance(self.me.position) <= self.rules.pillbox.sight;
        self.hostile_pillboxes().any(|(gun, _)| sees(gun))
    }

    pub(super) fn has_shells_near(&self, place: Position, reach: Wu) -> bool {
        self.scene.shells.iter().any(|shell| shell.position.distance(place) < reach)
    }

    pub(super) fn is_builder_free(&self) -> bool {
        self.me.builder == BuilderStatus::Aboard && self.me.queued_order.is_none()
    }

    /// How long the builder takes to walk straight there, if nothing bars him and it is not far.
    pub(super) fn walk_time(&self, from: Position, to: Square) -> Option<Ticks> {
        let way = squares_along(from, from.heading_to(to.centre()), from.distance(to.centre()));
        let mut crossed = [from.square()].into_iter().chain(way).filter(|&square| square != to);
        let time = crossed.try_fold(Ticks::ZERO, |time, square| {
            let pace = self.rules.walking_speed(self.terrain(square))?;
            (!self.is_solid(square)).then(|| time + Wu::SQUARE / pace)
        });
        time.filter(|&time| time <= LONGEST_WALK)
    }

    /// The same from the tank, and only if nothing is likely to be fired at either end.
    pub(super) fn safe_walk_time(&self, to: Square) -> Option<Ticks> {
        let is_quiet = |place: Position| {
            !self.has_shells_near(place, SHELL_CLEARANCE)
                && self.enemies().all(|tank| tank.position.distance(place) > ENEMY_CLEARANCE)
        };
        let is_safe = !self.me.afloat
            && !self.scene.known_map.has_mine(to)
            && is_quiet(self.me.position)
            && is_quiet(to.centre())
            && !self.is_in_pillbox_sight();
        is_safe.then(|| self.walk_time(self.me.position, to)).flatten()
    }
}
