//! Where shells go between a tank and a pillbox, and which squares stop the one and not the other.

use bolo_core::rules::shell;
use bolo_core::terrain::Terrain;
use bolo_core::units::{Heading, Position, Square, Ticks, Wu};

use crate::view::BotView;

/// In bradians either side of a pillbox's centre: all that can hit it from the gun's full range.
const SPREAD: i32 = 5;
/// How far to one side of its plan a tank may come to rest.
const PARKING_ERROR: Wu = Wu(40.0);

/// A way to shoot at a pillbox from one spot.
#[derive(Clone, Debug)]
pub(super) struct FiringLine {
    pub aim: Heading,
    /// The shells that trees and walls will take first.
    pub shell_cost: u8,
    /// The squares that only the pillbox's shells cross, and where cover stands or can be built.
    /// The nearest to it comes first.
    pub cover: Vec<Square>,
}

/// The squares in which a shell is seen, tick by tick. It can skip a corner.
fn flight(
    view: &BotView,
    from: Position,
    heading: Heading,
    range: Wu,
) -> impl Iterator<Item = Square> {
    let (east, south) = heading.unit();
    let stride = (view.rules.shell.speed * Ticks::ONE).0;
    let mut last = None;
    (1..=(range.0 / stride) as u32)
        .map(move |step| f64::from(step) * stride)
        .map(move |way| from.shifted(east * way, south * way).square())
        .filter(move |&square| last.replace(square) != Some(square))
}

fn shot(
    view: &BotView,
    gun: Position,
    heading: Heading,
    range: Wu,
) -> impl Iterator<Item = Square> {
    let heading = Heading::new(heading.whole_bradians().into());
    flight(view, gun.moved(heading, shell::MUZZLE), heading, range - shell::MUZZLE)
}

fn shell_cost_along(
    view: &BotView,
    path: impl Iterator<Item = Square>,
    target: Square,
) -> Option<u8> {
    let mut shell_cost = 0_u8;
    for square in path {
        if square == target {
            return Some(shell_cost);
        } else if view.has_solid_structure(square) {
            return None;
        }
        shell_cost = view.rules.hits_to_clear(view.terrain(square)).saturating_add(shell_cost);
    }
    None
}

/// The shells that are spent on the ground before one hits `target`, if one ever does.
pub(super) fn shell_cost(
    view: &BotView,
    gun: Position,
    aim: Heading,
    target: Square,
) -> Option<u8> {
    shell_cost_along(view, shot(view, gun, aim, view.rules.tank.range), target)
}

/// Every bearing that might hit, clockwise, each in the middle of its bradian.
fn bearings(gun: Position, target: Square) -> impl Iterator<Item = Heading> {
    let centre = gun.heading_to(target.centre()).bradians().floor() + 0.5;
    (-SPREAD..=SPREAD).map(move |off| Heading::new(centre + f64::from(off)))
}

/// The middle one of the cheapest bearings, and its cost in shells.
pub(super) fn best_aim(view: &BotView, gun: Position, target: Square) -> Option<(Heading, u8)> {
    let priced = |aim| Some((aim, shell_cost(view, gun, aim, target)?));
    let mut aims: Vec<_> = bearings(gun, target).filter_map(priced).collect();
    let least = aims.iter().map(|&(_, shell_cost)| shell_cost).min()?;
    aims.retain(|&(_, shell_cost)| shell_cost == least);
    aims.get(aims.len() / 2).copied()
}

/// The squares that a pillbox's shells cross on their way to a tank that stands at `spot`.
fn return_fire(view: &BotView, target: Square, spot: Position) -> impl Iterator<Item = Square> {
    let gun = target.centre();
    let odd = Heading::new((gun.heading_to(spot).whole_bradians() | 1).into());
    shot(view, gun, odd, gun.distance(spot) - Wu::SQUARE).filter(move |&square| square != target)
}

/// The line from `spot` with the most cover for the fewest wasted shells.
pub(super) fn best_line(view: &BotView, spot: Position, target: Square) -> Option<FiringLine> {
    let across = spot.heading_to(target.centre()).turned(Heading::CIRCLE / 4.0);
    let mut crossed: Vec<_> = return_fire(view, target, spot).collect();
    for error in [PARKING_ERROR, PARKING_ERROR * -1.0] {
        let also: Vec<_> = return_fire(view, target, spot.moved(across, error)).collect();
        crossed.retain(|square| also.contains(square));
    }
    crossed.retain(|&square| view.is_solid(square) || view.can_build_on(square));

    let shots: Vec<_> = bearings(spot, target)
        .filter_map(|aim| {
            let path = shot(view, spot, aim, view.rules.tank.range);
            let path: Vec<_> = path.take_while(|&square| square != target).collect();
            Some((aim, shell_cost(view, spot, aim, target)?, path))
        })
        .collect();
    // A tap turns the tank by two bradians, so a gap of one cannot be aimed through.
    let lines = shots.windows(2).map(|pair| {
        let is_missed = |square: &Square| pair.iter().all(|(.., path)| !path.contains(square));
        let cover = crossed.iter().copied().filter(is_missed).collect();
        FiringLine { aim: pair[0].0.turned(0.5), shell_cost: pair[0].1.max(pair[1].1), cover }
    });
    lines.max_by_key(|line| 3 * line.cover.len().min(3) as i32 - i32::from(line.shell_cost))
}

/// The shells in the air that nothing will stop before they hit `target`.
pub(super) fn shells_bound_for(view: &BotView, target: Square) -> usize {
    let gun = view.me.position;
    let hits = view.scene.shells.iter().filter(|shell| {
        let range = view.rules.tank.range - gun.distance(shell.position) + Wu(8.0);
        shell.position.square() != target
            && shell_cost_along(view, flight(view, shell.position, shell.heading, range), target)
                == Some(0)
    });
    hits.count()
}

/// The shells in the air that will hit the tank if it stays where it is.
pub(super) fn shells_incoming(view: &BotView) -> usize {
    let tank = view.me.position;
    let hits = view.scene.shells.iter().filter(|shell| {
        let way = shell.position.distance(tank);
        let is_open = |at| !view.is_solid(at) && view.terrain(at) != Terrain::Forest;
        way < view.rules.pillbox_range()
            && shell.position.moved(shell.heading, way).distance(tank) < shell::REACH * 1.4
            && flight(view, shell.position, shell.heading, way).all(is_open)
    });
    hits.count()
}
