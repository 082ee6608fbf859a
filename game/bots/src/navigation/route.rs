//! Keeping to a route: where to steer for, and how fast.

use std::f64::consts::TAU;

use bolo_core::input::Input;
use bolo_core::rules::tank;
use bolo_core::terrain::Terrain;
use bolo_core::units::{Heading, Position, Speed, Square, Wu};

use super::cost::NavNode;
use super::goal::{EXACT, Goal};
use super::grid::{Bounds, NavCell, NavGrid};
use super::landing::Landing;
use super::steering::{self, HALT, braking_distance, max_speed_before};
use crate::view::{BotView, squares_along};

/// How many nodes ahead the tank looks for a short cut, and for what it must slow down for.
const LOOKAHEAD: usize = 5;
/// The room needed beside a short cut. It is under a tank's radius, since a tank slides round a
/// corner that it only grazes.
const SIDE_CLEARANCE: Wu = Wu(72.0);
/// How far a turn may carry the tank wide: with something to hit, and in the open.
const SWING: (Wu, Wu) = (Wu(60.0), Wu(200.0));
/// Speed limits beside an obstacle: round a right angle, and round half of one.
const CORNERING: (Speed, Speed) = (Speed(7.0), Speed(12.0));
/// A boat that keeps this far under its top speed cannot run up a bank by mistake.
const CRUISING_MARGIN: Speed = Speed(0.5);
const NO_LIMIT: Speed = Speed(f64::INFINITY);
/// The tank steers round another that is nearer than this, and ahead.
const PASSING: Wu = Wu::squares(2.5);

/// A path of nodes, and how far along it the tank is.
pub(super) struct Route {
    nodes: Vec<NavNode>,
    /// The index of the last node that the tank has reached or passed.
    reached: usize,
    /// The index of the node that it steers for.
    waypoint: usize,
    /// In how many calls it looks for a better waypoint.
    calls_to_rescan: u8,
}

impl Route {
    /// `nodes` is never empty.
    pub fn new(nodes: Vec<NavNode>) -> Self {
        Self { nodes, reached: 0, waypoint: 0, calls_to_rescan: 0 }
    }

    /// The last node reached, and all those after it.
    pub fn rest(&self) -> &[NavNode] {
        &self.nodes[self.reached..]
    }

    pub fn end(&self) -> NavNode {
        self.nodes[self.nodes.len() - 1]
    }

    /// Notes how far the tank has come, and says whether it is still on the route.
    pub fn track_progress(&mut self, view: &BotView) -> bool {
        let (me, here) = (view.me, NavNode::of(view));
        let distance = |node: &NavNode| node.square.centre().distance(me.position).0;
        let near = self.rest().iter().enumerate().take(LOOKAHEAD + 2).filter(|(index, node)| {
            // A node beyond the waypoint may be near, and yet behind a wall.
            **node == here
                || node.afloat == here.afloat && self.reached + index < self.waypoint.max(1)
        });
        let nearest = near.min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)));
        if let Some((passed @ 1.., _)) = nearest {
            (self.reached, self.calls_to_rescan) = (self.reached + passed, 0);
        }
        let last = self.nodes[self.reached];
        last.afloat == here.afloat && last.square.axis_distance(here.square) <= 2
    }

    /// The keys that follow the route, stopping short of the node so many ahead, if one is given.
    pub fn follow(
        &mut self,
        view: &BotView,
        grid: &NavGrid,
        goal: Goal,
        obstacle: Option<usize>,
    ) -> Input {
        let me = view.me;
        let last = obstacle.map_or(self.nodes.len(), |ahead| self.reached + ahead) - 1;
        if self.calls_to_rescan == 0 || self.waypoint > last {
            (self.waypoint, self.calls_to_rescan) = (self.best_waypoint(view, grid, last), 4);
        }
        self.calls_to_rescan -= 1;
        let is_whole = obstacle.is_none();
        let end = match goal {
            Goal::At(spot) if is_whole && spot.square() == self.end().square => spot,
            _ => self.nodes[last].square.centre(),
        };
        let waypoint =
            if self.waypoint == last { end } else { self.nodes[self.waypoint].square.centre() };
        let stops = !is_whole || !matches!(goal, Goal::Over(_) | Goal::Drown);
        let to_end = me.position.distance(end);
        if stops && self.waypoint == last && to_end < EXACT * 0.75 {
            return HALT;
        }

        let narrow = self.narrow_landing(view, grid, self.waypoint);
        let direct = narrow.filter(|it| it.is_lined_up(me.position)).map(Landing::course);
        let course =
            passing(view, grid, waypoint).or(direct).unwrap_or(me.position.heading_to(waypoint));
        let mut limit = self.limit_for_bends(view, grid, last);
        if stops && last - self.reached <= LOOKAHEAD {
            limit =
                limit.min(max_speed_before(view, Speed::ZERO, to_end - Wu(2.0 * me.speed.0 + 6.0)));
        }
        let is_landing = me.afloat && !self.nodes[self.waypoint].afloat;
        if is_landing {
            limit = NO_LIMIT;
        } else if me.afloat && is_tight(grid, NavNode::of(view)) {
            limit = limit.min(view.rules.speed.boat - CRUISING_MARGIN);
        }
        let limit = limit.min(limit_for_turn(view, grid, course, me.position.distance(waypoint)));
        let mut input = steering::head(view, course, limit);
        // Only the facing moves the tank, so finer steering would be mere fidgeting.
        if me.heading.facing() == course.facing() && me.heading.turn_to(course).abs() < 5.0 {
            (input.left, input.right) = (false, false);
        }
        input
    }

    /// The landing at this node of the route, if it has to be made straight.
    fn narrow_landing(&self, view: &BotView, grid: &NavGrid, index: usize) -> Option<Landing> {
        Landing::ending_at(&self.nodes, index).filter(|it| view.me.afloat && it.is_narrow(grid))
    }

    /// The farthest node to which a straight line is no worse than the route.
    fn best_waypoint(&self, view: &BotView, grid: &NavGrid, last: usize) -> usize {
        let (from, afloat) = (view.me.position, view.me.afloat);
        // Boarding and landing are done squarely, with no thought for what comes after.
        let shore = self.rest().iter().take(LOOKAHEAD).position(|node| node.afloat != afloat);
        let farthest = last.min(self.reached + shore.unwrap_or(LOOKAHEAD));
        let landing = self.narrow_landing(view, grid, farthest).filter(|_| farthest > self.reached);
        let is_lined_up = landing.map(|landing| landing.is_lined_up(from));
        if is_lined_up == Some(true) && farthest == self.reached + 1 {
            return farthest;
        }
        let farthest = farthest - usize::from(is_lined_up == Some(false));
        let is_straight_run = |&index: &usize| {
            let passed = &self.nodes[self.reached..=index];
            let is_planned =
                |square| square == from.square() || passed.iter().any(|it| it.square == square);
            let ground =
                |node: &NavNode| grid.times.of_crossing(grid.cell(node.square).terrain, afloat);
            let best = passed.iter().map(ground).min().unwrap_or_default();
            let guns = passed.iter().map(|it| grid.cell(it.square).guns).min().unwrap_or_default();
            let is_clear = |square| is_planned(square) || is_free(grid.cell(square), afloat);
            let is_as_good = |square| {
                let cell = grid.cell(square);
                let is_no_worse =
                    grid.times.of_crossing(cell.terrain, afloat) <= best && cell.guns <= guns;
                is_planned(square) || is_free(cell, afloat) && is_no_worse
            };
            let to = self.nodes[index].square.centre();
            let (course, length) = (from.heading_to(to), from.distance(to));
            let (east, south) = course.unit();
            let is_next = index == self.reached + 1;
            let suits = |square| if is_next { is_clear(square) } else { is_as_good(square) };
            squares_along(from, course, length).all(suits)
                && [-SIDE_CLEARANCE.0, SIDE_CLEARANCE.0].into_iter().all(|side| {
                    squares_along(from.shifted(-south * side, east * side), course, length)
                        .all(is_clear)
                })
        };
        let best = (self.reached + 1..=farthest).rev().find(is_straight_run);
        // With a corner in the way of even the next square, the middle of this one is clear of it.
        let is_centred = self.nodes[self.reached].square.centre().distance(from) < Wu(48.0);
        best.unwrap_or((self.reached + usize::from(is_centred)).min(last))
    }

    /// How fast the tank may go now, and still slow down for the tight bends that are coming.
    fn limit_for_bends(&self, view: &BotView, grid: &NavGrid, last: usize) -> Speed {
        let step = |from: Square, to: Square| {
            (i32::from(to.x) - i32::from(from.x), i32::from(to.y) - i32::from(from.y))
        };
        let bends = self.nodes[self.reached..=last].windows(3).take(3).filter_map(|bend| {
            let (into, out) =
                (step(bend[0].square, bend[1].square), step(bend[1].square, bend[2].square));
            let is_landing = bend[0].afloat && !bend[1].afloat;
            if into == out || is_landing || !is_tight(grid, bend[1]) {
                return None;
            }
            let there = if into.0 * out.0 + into.1 * out.1 > 0 { CORNERING.1 } else { CORNERING.0 };
            let room = view.me.position.distance(bend[1].square.centre()) - Wu::squares(0.5);
            Some(max_speed_before(view, there, room))
        });
        bends.fold(NO_LIMIT, Speed::min)
    }
}

/// Whether a tank may stray on to `cell` and be none the worse.
pub(super) fn is_free(cell: NavCell, afloat: bool) -> bool {
    let is_boarding = cell.terrain == Terrain::Boat && !afloat;
    !cell.is_solid() && !cell.is_mined && !is_boarding && cell.terrain.is_water() == afloat
}

fn is_tight(grid: &NavGrid, NavNode { square, afloat }: NavNode) -> bool {
    Bounds(square, square).widened(1).squares().any(|next| {
        let cell = grid.cell(next);
        !is_free(cell, afloat)
            || grid.times.of_crossing(cell.terrain, afloat)
                > grid.times.of_crossing(Terrain::Forest, false)
    })
}

/// The most at which the tank can come round to `course` without swinging wide or circling.
fn limit_for_turn(view: &BotView, grid: &NavGrid, course: Heading, to_waypoint: Wu) -> Speed {
    let radians = |bradians: f64| bradians * TAU / Heading::CIRCLE;
    let off = view.me.heading.turn_to(course).abs();
    if off < 10.0 {
        return NO_LIMIT;
    }
    let (sine, cosine) = radians(off).sin_cos();
    let swing = if is_tight(grid, NavNode::of(view)) { SWING.0 } else { SWING.1 };
    let circling = to_waypoint.0 / if cosine > 0.0 { 2.5 * sine } else { 4.0 };
    let radius = (swing.0 / (1.0 - cosine)).min(circling);
    Speed(radius * radians(steering::turn_rate(view)))
}

/// A course round a tank that is in the way of `waypoint`, if there is one and room to pass it.
fn passing(view: &BotView, grid: &NavGrid, waypoint: Position) -> Option<Heading> {
    let me = view.me;
    let near = PASSING.min(me.position.distance(waypoint));
    let mut others = view.scene.tanks.iter().filter(|tank| tank.seat != me.seat);
    let other = others.find(|tank| tank.position.distance(me.position) < near)?;
    let bearing = me.position.heading_to(other.position);
    let off = bearing.turn_to(me.position.heading_to(waypoint));
    let share = (tank::SPACING / me.position.distance(other.position)).min(1.0);
    let wide = share.asin() * Heading::CIRCLE / TAU;
    let is_leaving = other.speed >= me.speed && other.heading.turn_to(bearing).abs() < 40.0;
    if off.abs() >= wide || is_leaving && other.speed > Speed::ZERO {
        return None;
    }
    // Head on, both keep to the right.
    let sides = if off < -4.0 { [-wide, wide] } else { [wide, -wide] };
    sides.into_iter().map(|side| bearing.turned(side)).find(|&course| {
        squares_along(me.position, course, Wu::SQUARE + braking_distance(view, me.speed))
            .all(|square| is_free(grid.cell(square), me.afloat))
    })
}
