//! Making a way where there is none: shooting walls, trees and mines, and building on rivers.

use super::atlas::Atlas;
use super::cost::Place;
use super::helm::{braking, turn_to};
use crate::bot::Orders;
use crate::bot::survey::{Survey, squares_along};
use crate::input::{Command, Input, Tool};
use crate::rules::{self, builder, ground, mine, tank};
use crate::scene::BuilderStatus;
use crate::terrain::Terrain;
use crate::units::{Position, Speed, Square, Wu};

/// How many places ahead an obstacle is noticed.
const NOTICED: usize = 4;
/// With more shells than this, trees are quicker shot than driven through.
const SHELLS_TO_SPARE: u8 = 25;
/// How far the builder is sent to a river or a tree.
pub(super) const ERRAND: Wu = Wu::squares(3.2);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Work {
    Breach,
    Sweep,
    Bridge,
    Boat,
}

/// Something on the route that must be dealt with before the tank goes on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Obstacle {
    pub work: Work,
    pub square: Square,
    /// How many places ahead it is.
    pub ahead: usize,
}

/// Whether the move between two places needs a boat that is not there.
pub(super) fn lacks_boat(atlas: &Atlas, pair: &[Place]) -> bool {
    !pair[0].afloat && pair[1].afloat && atlas.tile(pair[1].square).terrain != Terrain::Boat
}

impl Obstacle {
    pub fn first_on(
        route: &[Place],
        survey: &Survey,
        atlas: &Atlas,
        has_builder: bool,
    ) -> Option<Self> {
        let me = survey.me;
        (1..=NOTICED).zip(route.windows(2)).find_map(|(ahead, pair)| {
            let (square, tile) = (pair[1].square, atlas.tile(pair[1].square));
            let is_wet = tile.terrain == Terrain::River && !pair[1].afloat;
            // He may be out with the last of the wood.
            let has_wood =
                me.stocks.wood >= builder::ROAD_WOOD || matches!(me.builder, BuilderStatus::Out(_));
            let can_bridge = has_wood
                && has_builder
                && !atlas.tile(pair[0].square).terrain.is_water()
                && tile.guns == 0;
            let is_in_blast = me.position.axis_distance(square.centre()) < mine::REACH;
            let can_sweep =
                me.stocks.shells > 0 && (!is_in_blast || me.stocks.armour <= mine::DAMAGE);
            let work = match () {
                _ if tile.terrain.is_wall() => Work::Breach,
                _ if tile.is_mined && !square.is_border() && can_sweep => Work::Sweep,
                _ if lacks_boat(atlas, pair) => Work::Boat,
                _ if is_wet && can_bridge => Work::Bridge,
                _ => return None,
            };
            Some(Self { work, square, ahead })
        })
    }

    /// Adds the work to `driving`, the keys that bring the tank up to it.
    pub fn tackle(self, survey: &Survey, driving: Input) -> Orders {
        let (me, target) = (survey.me, self.square.centre());
        let distance = me.position.distance(target);
        let mut orders = Orders { input: driving, command: None };
        match self.work {
            Work::Breach => {
                let is_close = self.ahead == 1 && distance < Wu::squares(1.3) + braking(me.speed);
                if is_close && is_in_view(survey, self.square) {
                    orders.input = turn_to(survey, me.position.heading_to(target));
                }
                // Shells fired from farther off would still be in the air when the wall fell.
                orders.input.fire =
                    distance < Wu::squares(2.4) && first_hit(survey, distance) == Some(self.square);
            }
            Work::Sweep if distance < Wu::squares(1.8) + braking(me.speed) || self.ahead == 1 => {
                let long = me.gunsight - distance;
                let slack = tank::GUNSIGHT_STEP * 0.6;
                let falls = me.position.moved(me.heading, me.gunsight);
                let is_in_air = |at: Position| at.distance(target) < distance;
                orders.input = Input {
                    sight_in: long > slack,
                    sight_out: long + slack < Wu::ZERO,
                    fire: falls.axis_distance(target) < Wu(100.0)
                        && me.speed < Speed(2.0)
                        && !survey.scene.shells.iter().any(|shell| is_in_air(shell.position)),
                    ..turn_to(survey, me.position.heading_to(target))
                };
            }
            Work::Sweep => {}
            Work::Bridge | Work::Boat => {
                let (tool, wood) = match self.work {
                    Work::Boat => (Tool::Wall, builder::BOAT_WOOD),
                    _ => (Tool::Road, builder::ROAD_WOOD),
                };
                if me.stocks.wood >= wood && can_send_builder(survey, self.square) {
                    orders.command = Some(Command::Build(tool, self.square));
                }
            }
        }
        orders.input.fire &= is_friendless(survey, distance);
        orders
    }
}

/// Whether to fire at a tree that is next on the route.
pub(super) fn should_fell(route: &[Place], survey: &Survey, atlas: &Atlas) -> bool {
    let range = Wu::squares(1.6);
    let is_tree = |place: &&Place| {
        let tile = atlas.tile(place.square);
        tile.terrain == Terrain::Forest && tile.guns == 0 && !tile.is_mined
    };
    let mut trees = route.iter().skip(1).take(2).filter(is_tree);
    survey.me.stocks.shells > SHELLS_TO_SPARE
        && !survey.me.afloat
        && trees.any(|tree| {
            let distance = survey.me.position.distance(tree.square.centre());
            distance > Wu::squares(0.8) && first_hit(survey, range) == Some(tree.square)
        })
        && is_friendless(survey, range)
}

/// The nearest tree that the builder could walk to from `from`.
pub(super) fn tree_near(survey: &Survey, atlas: &Atlas, from: Position) -> Option<Square> {
    let trees = from
        .squares_within(ERRAND)
        .filter(|&square| is_timber(atlas, square) && can_walk(survey, from, square));
    trees.min_by_key(|tree| tree.centre().distance(from).0 as u32)
}

pub(super) fn is_timber(atlas: &Atlas, square: Square) -> bool {
    let tile = atlas.tile(square);
    tile.terrain == Terrain::Forest && !tile.is_mined && !tile.is_stronghold && tile.guns == 0
}

pub(super) fn can_send_builder(survey: &Survey, to: Square) -> bool {
    let me = survey.me;
    me.builder == BuilderStatus::Aboard
        && me.queued_order.is_none()
        && can_walk(survey, me.position, to)
}

fn can_walk(survey: &Survey, from: Position, to: Square) -> bool {
    let distance = from.distance(to.centre());
    distance <= ERRAND
        && squares_along(from, from.heading_to(to.centre()), distance).all(|square| {
            let is_open = ground::walking_speed(survey.terrain(square)).is_some();
            square == to || is_open && !survey.is_stronghold(square)
        })
}

fn is_in_view(survey: &Survey, target: Square) -> bool {
    let from = survey.me.position;
    let mut line = squares_along(from, from.heading_to(target.centre()), Wu::squares(3.0));
    line.find(|&square| stops_shell(survey, square)) == Some(target)
}

/// What a shell fired now would strike within `range`.
fn first_hit(survey: &Survey, range: Wu) -> Option<Square> {
    let me = survey.me;
    squares_along(me.position, me.heading, range).find(|&square| stops_shell(survey, square))
}

fn stops_shell(survey: &Survey, square: Square) -> bool {
    let terrain = survey.terrain(square);
    ground::under_fire(terrain).is_some()
        || survey.is_stronghold(square)
        || survey.me.afloat && !terrain.is_water()
}

/// Whether no friendly tank or builder is near the first `range` of a shell's path.
fn is_friendless(survey: &Survey, range: Wu) -> bool {
    let (me, scene) = (survey.me, survey.scene);
    let tanks = scene.tanks.iter().filter(|tank| tank.seat != me.seat);
    let mut bodies = tanks
        .map(|tank| (tank.allegiance, tank.position))
        .chain(scene.builders.iter().map(|builder| (builder.allegiance, builder.position)));
    !bodies.any(|(allegiance, at)| {
        let along = me.position.distance(at).min(range);
        allegiance.is_friendly()
            && me.position.moved(me.heading, along).distance(at) < rules::shell::REACH * 1.5
    })
}
