//! Where to attack a pillbox from.

use bolo_core::rules;
use bolo_core::terrain::Terrain;
use bolo_core::units::{Facing, Heading, Position, Square, Ticks, Wu};

use super::ballistics::{self, FiringLine};
use crate::navigation::Navigator;
use crate::view::{BotView, squares_along};

/// Allies keep this far apart, to be out of each other's line of fire.
const ALLY_CLEARANCE: Wu = Wu::squares(3.0);
/// No pillbox is worth more shells than this in trees and walls.
const MAX_SHELL_COST: u8 = 16;
/// Only this many of the nearest squares are scored, so that a search is short.
const MAX_STAGING_SQUARES: usize = 32;

// The penalty for each drawback of a position, as time.
const NO_COVER: Ticks = Ticks::seconds(20.0);
const THIN_COVER: Ticks = Ticks::seconds(5.0);
const CROSSFIRE: Ticks = Ticks::seconds(20.0);
const CROWDING: Ticks = Ticks::seconds(20.0);
const SHELL_WASTED: Ticks = Ticks::seconds(1.5);
const SEA_NEARBY: Ticks = Ticks::seconds(4.0);
const ROUGH_NEARBY: Ticks = Ticks::seconds(0.7);

/// From a pillbox's centre. The gun only just reaches, so the way out is short.
pub(super) fn firing_range(view: &BotView) -> Wu {
    view.rules.tank.range + Wu::squares(0.1)
}

/// A staging square's distance from the pillbox: just out of its sight.
fn staging_range(view: &BotView) -> std::ops::Range<Wu> {
    let sight = view.rules.pillbox.sight;
    sight + Wu::squares(0.8)..sight + Wu::squares(1.9)
}

/// A staging square out of a pillbox's sight, from which the tank drives straight in to fire.
#[derive(Clone, Copy, Debug)]
pub(super) struct AttackPosition {
    pub staging: Square,
    pub shell_cost: u8,
    pub is_covered: bool,
    /// Its dangers, as the time that they are likely to cost.
    pub penalty: Ticks,
}

/// The straight drive from a staging square to within range.
#[derive(Clone, Debug)]
pub(super) struct Approach {
    pub course: Heading,
    pub spot: Position,
    pub line: FiringLine,
}

impl Approach {
    pub fn from(view: &BotView, staging: Position, target: Square) -> Option<Self> {
        let bearing = staging.heading_to(target.centre());
        let course = bearing.facing().heading();
        let gain = (bearing.turn_to(course) / Heading::CIRCLE * std::f64::consts::TAU).cos();
        let way =
            ((staging.distance(target.centre()) - firing_range(view)) * (1.0 / gain)).max(Wu::ZERO);
        let is_clear = |side: f64| {
            let flank = staging.moved(course.turned(side), rules::tank::RADIUS * 0.7);
            squares_along(flank, course, way + Wu(64.0)).all(|square| view.is_drivable(square))
        };
        let quarter = Heading::CIRCLE / 4.0;
        let spot = (is_clear(quarter) && is_clear(-quarter)).then(|| staging.moved(course, way))?;
        let line = ballistics::best_line(view, spot, target)?;
        (line.shell_cost <= MAX_SHELL_COST).then_some(Self { course, spot, line })
    }
}

impl AttackPosition {
    /// The best for the time that it takes to get there. `builds` is whether cover can be put up.
    pub fn find(
        view: &BotView,
        navigator: &Navigator,
        target: Square,
        builds: bool,
    ) -> Option<Self> {
        let range = staging_range(view);
        let radii = (range.start / Wu::SQUARE * 0.7) as u8..=(range.end / Wu::SQUARE) as u8;
        let staging_squares = radii.flat_map(|radius| target.ring(radius)).filter(|&staging| {
            range.contains(&staging.centre().distance(target.centre())) && view.is_drivable(staging)
        });
        let mut staging_squares: Vec<_> = staging_squares
            .filter_map(|staging| Some((staging, navigator.time_to(staging)?)))
            .collect();
        staging_squares.sort_by(|a, b| a.1.0.total_cmp(&b.1.0));
        let mut best: Option<(Self, Ticks)> = None;
        for (staging, journey) in staging_squares.into_iter().take(MAX_STAGING_SQUARES) {
            let is_better = |time| best.is_none_or(|(_, least)| time < least);
            if !is_better(journey) {
                break;
            }
            let position = Self::at(view, staging, target, builds);
            let timed = position.map(|position| (position, journey + position.penalty));
            best = timed.filter(|&(_, time)| is_better(time)).or(best);
        }
        best.map(|(position, _)| position)
    }

    /// A cheap estimate of what [`Self::find`] would give.
    pub fn guess(
        view: &BotView,
        navigator: &Navigator,
        target: Square,
        builds: bool,
    ) -> Option<Self> {
        let ways = (0..16).map(|point| Facing::new(point).heading());
        let staging_squares =
            ways.map(|way| target.centre().moved(way, staging_range(view).end).square());
        let positions =
            staging_squares.filter(|&staging| view.is_drivable(staging)).filter_map(|staging| {
                let exposure = if builds { THIN_COVER } else { NO_COVER };
                let penalty = exposure + CROSSFIRE * view.threats_to(staging) as f64;
                let position = Self { staging, shell_cost: 0, is_covered: builds, penalty };
                Some((position, navigator.time_to(staging)? + penalty))
            });
        positions.min_by(|a, b| a.1.0.total_cmp(&b.1.0)).map(|(position, _)| position)
    }

    fn at(view: &BotView, staging: Square, target: Square, builds: bool) -> Option<Self> {
        let Approach { spot, line, .. } = Approach::from(view, staging.centre(), target)?;
        let is_quiet = view.threats_to(staging) == 0;
        let is_available = |&&square: &&Square| {
            view.is_solid(square)
                || builds && is_quiet && view.walk_time(staging.centre(), square).is_some()
        };
        let layers = line.cover.iter().filter(is_available).count();
        let others = view.hostile_pillboxes().filter(|&(square, _)| {
            let reach = view.rules.pillbox.sight + Wu::squares(0.3);
            let sees = |at: Position| square.centre().distance(at) < reach;
            square != target && (sees(spot) || sees(staging.centre()))
        });
        let ground_penalties =
            spot.square().ring(1).chain([spot.square(), staging]).map(|square| {
                match view.terrain(square) {
                    _ if view.is_deadly(square, false) => SEA_NEARBY,
                    _ if view.is_fast_ground(square) && !view.is_solid(square) => Ticks::ZERO,
                    _ => ROUGH_NEARBY,
                }
            });
        let allies =
            view.allies().filter(|it| it.position.distance(staging.centre()) < ALLY_CLEARANCE);
        let underfoot = view.terrain(spot.square());
        let slowness = view.rules.turn_rate(Terrain::Road) / view.rules.turn_rate(underfoot) - 1.0;
        let exposure = [NO_COVER, THIN_COVER].get(layers).copied().unwrap_or(Ticks::ZERO);
        let penalty = ground_penalties.fold(exposure, |sum, cost| sum + cost)
            + THIN_COVER * slowness
            + CROSSFIRE * others.count() as f64
            + CROWDING * allies.count() as f64
            + SHELL_WASTED * f64::from(line.shell_cost);
        Some(Self { staging, shell_cost: line.shell_cost, is_covered: layers > 0, penalty })
    }
}
