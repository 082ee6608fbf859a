//! Clears a route: shoots walls, trees and mines, and builds bridges and boats.

use bolo_core::input::{Command, Input, Tool};
use bolo_core::rules::{self, mine, tank};
use bolo_core::scene::BuilderStatus;
use bolo_core::terrain::Terrain;
use bolo_core::units::{Position, Speed, Square, Wu};

use super::cost::NavNode;
use super::grid::NavGrid;
use super::steering::{braking_distance, turn_to};
use crate::Controls;
use crate::view::{BotView, squares_along};

/// How many nodes ahead an obstacle is noticed.
const OBSTACLE_LOOKAHEAD: usize = 4;
/// With more shells than this, trees are quicker shot than driven through.
const SHELLS_TO_SPARE: u8 = 25;
/// How far the builder is sent to a river or a tree.
pub(super) const BUILDER_RANGE: Wu = Wu::squares(3.2);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ObstacleAction {
    ShootWall,
    ShootMine,
    BuildBridge,
    BuildBoat,
}

/// Something on the route that must be dealt with before the tank goes on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Obstacle {
    pub action: ObstacleAction,
    pub square: Square,
    /// How many nodes ahead it is.
    pub ahead: usize,
}

/// Whether the move between two nodes needs a boat that is not there.
pub(super) fn lacks_boat(grid: &NavGrid, pair: &[NavNode]) -> bool {
    !pair[0].afloat && pair[1].afloat && grid.cell(pair[1].square).terrain != Terrain::Boat
}

impl Obstacle {
    pub fn first_on(
        route: &[NavNode],
        view: &BotView,
        grid: &NavGrid,
        has_builder: bool,
    ) -> Option<Self> {
        let me = view.me;
        (1..=OBSTACLE_LOOKAHEAD).zip(route.windows(2)).find_map(|(ahead, pair)| {
            let (square, cell) = (pair[1].square, grid.cell(pair[1].square));
            let is_wet = cell.terrain == Terrain::River && !pair[1].afloat;
            // He may be out with the last of the wood.
            let has_wood = me.stocks.wood >= view.rules.builder.road_wood
                || matches!(me.builder, BuilderStatus::Out(_));
            let can_bridge = has_wood
                && has_builder
                && !grid.cell(pair[0].square).terrain.is_water()
                && cell.guns == 0;
            let is_in_blast = me.position.axis_distance(square.centre()) < mine::REACH;
            let can_sweep = me.stocks.shells > 0
                && (!is_in_blast || me.stocks.armour <= view.rules.mine.damage);
            let action = match () {
                _ if cell.terrain.is_wall() => ObstacleAction::ShootWall,
                _ if cell.is_mined && !square.is_border() && can_sweep => ObstacleAction::ShootMine,
                _ if lacks_boat(grid, pair) => ObstacleAction::BuildBoat,
                _ if is_wet && can_bridge => ObstacleAction::BuildBridge,
                _ => return None,
            };
            Some(Self { action, square, ahead })
        })
    }

    /// Adds the work to `driving`, the keys that bring the tank up to it.
    pub fn clear(self, view: &BotView, driving: Input) -> Controls {
        let (me, target) = (view.me, self.square.centre());
        let distance = me.position.distance(target);
        let mut controls = Controls { input: driving, command: None };
        match self.action {
            ObstacleAction::ShootWall => {
                let is_close = self.ahead == 1
                    && distance < Wu::squares(1.3) + braking_distance(view, me.speed);
                if is_close && is_in_view(view, self.square) {
                    controls.input = turn_to(view, me.position.heading_to(target));
                }
                // Shells fired from farther off would still be in the air when the wall fell.
                controls.input.fire =
                    distance < Wu::squares(2.4) && first_hit(view, distance) == Some(self.square);
            }
            ObstacleAction::ShootMine
                if distance < Wu::squares(1.8) + braking_distance(view, me.speed)
                    || self.ahead == 1 =>
            {
                let long = me.gunsight - distance;
                let slack = tank::GUNSIGHT_STEP * 0.6;
                let falls = me.position.moved(me.heading, me.gunsight);
                let is_in_air = |at: Position| at.distance(target) < distance;
                controls.input = Input {
                    sight_in: long > slack,
                    sight_out: long + slack < Wu::ZERO,
                    fire: falls.axis_distance(target) < Wu(100.0)
                        && me.speed < Speed(2.0)
                        && !view.scene.shells.iter().any(|shell| is_in_air(shell.position)),
                    ..turn_to(view, me.position.heading_to(target))
                };
            }
            ObstacleAction::ShootMine => {}
            ObstacleAction::BuildBridge | ObstacleAction::BuildBoat => {
                let (tool, wood) = match self.action {
                    ObstacleAction::BuildBoat => (Tool::Wall, view.rules.builder.boat_wood),
                    _ => (Tool::Road, view.rules.builder.road_wood),
                };
                if me.stocks.wood >= wood && can_send_builder(view, self.square) {
                    controls.command = Some(Command::Build(tool, self.square));
                }
            }
        }
        controls.input.fire &= is_clear_of_friends(view, distance);
        controls
    }
}

/// Whether to fire at a tree that is next on the route.
pub(super) fn should_fell(route: &[NavNode], view: &BotView, grid: &NavGrid) -> bool {
    let range = Wu::squares(1.6);
    let is_tree = |node: &&NavNode| {
        let cell = grid.cell(node.square);
        cell.terrain == Terrain::Forest && cell.guns == 0 && !cell.is_mined
    };
    let mut trees = route.iter().skip(1).take(2).filter(is_tree);
    view.me.stocks.shells > view.load_of(SHELLS_TO_SPARE)
        && !view.me.afloat
        && trees.any(|tree| {
            let distance = view.me.position.distance(tree.square.centre());
            distance > Wu::squares(0.8) && first_hit(view, range) == Some(tree.square)
        })
        && is_clear_of_friends(view, range)
}

/// The nearest tree that the builder could walk to from `from`.
pub(super) fn tree_near(view: &BotView, grid: &NavGrid, from: Position) -> Option<Square> {
    let trees = from
        .squares_within(BUILDER_RANGE)
        .filter(|&square| is_harvestable(grid, square) && can_walk(view, from, square));
    trees.min_by_key(|tree| tree.centre().distance(from).0 as u32)
}

pub(super) fn is_harvestable(grid: &NavGrid, square: Square) -> bool {
    let cell = grid.cell(square);
    cell.terrain == Terrain::Forest && !cell.is_mined && !cell.has_solid_structure && cell.guns == 0
}

pub(super) fn can_send_builder(view: &BotView, to: Square) -> bool {
    let me = view.me;
    me.builder == BuilderStatus::Aboard
        && me.queued_order.is_none()
        && can_walk(view, me.position, to)
}

fn can_walk(view: &BotView, from: Position, to: Square) -> bool {
    let distance = from.distance(to.centre());
    distance <= BUILDER_RANGE
        && squares_along(from, from.heading_to(to.centre()), distance).all(|square| {
            let is_open = view.rules.walking_speed(view.terrain(square)).is_some();
            square == to || is_open && !view.has_solid_structure(square)
        })
}

fn is_in_view(view: &BotView, target: Square) -> bool {
    let from = view.me.position;
    let mut line = squares_along(from, from.heading_to(target.centre()), Wu::squares(3.0));
    line.find(|&square| stops_shell(view, square)) == Some(target)
}

/// What a shell fired now would strike within `range`.
fn first_hit(view: &BotView, range: Wu) -> Option<Square> {
    let me = view.me;
    squares_along(me.position, me.heading, range).find(|&square| stops_shell(view, square))
}

fn stops_shell(view: &BotView, square: Square) -> bool {
    let terrain = view.terrain(square);
    view.rules.under_fire(terrain).is_some()
        || view.has_solid_structure(square)
        || view.me.afloat && !terrain.is_water()
}

/// Whether no friendly tank or builder is near the first `range` of a shell's path.
fn is_clear_of_friends(view: &BotView, range: Wu) -> bool {
    let (me, scene) = (view.me, view.scene);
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
