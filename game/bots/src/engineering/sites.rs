//! Where pillboxes and mines do most good, and where wood is to be had.

use bolo_core::scene::Base;
use bolo_core::terrain::Terrain;
use bolo_core::units::{Square, Ticks, Wu};

use crate::navigation::Navigator;
use crate::view::{BotView, GUARD_RANGE};

/// Far enough from a base that a tank which is shoved off it is not shoved on to them.
const MINE_RING: u8 = 3;
const MINES_PER_BASE: usize = 4;
const WOOD_SEARCH: u8 = 16;

pub(super) fn guards_of(view: &BotView, base: Square) -> usize {
    view.guards_within(GUARD_RANGE, base.centre())
}

pub(super) fn is_guarding(pillbox: Square, base: Square) -> bool {
    pillbox.centre().distance(base.centre()) <= GUARD_RANGE
}

pub(super) fn own_bases<'a>(view: &'a BotView) -> impl Iterator<Item = &'a Base> {
    view.scene.bases.iter().filter(|base| base.allegiance.is_friendly())
}

/// How far `square` is from where an attack would come: the nearest base that is not ours.
fn distance_to_front(view: &BotView, square: Square) -> f64 {
    let others = view.scene.bases.iter().filter(|base| !base.allegiance.is_friendly());
    let distances = others.map(|base| base.square.centre().distance(square.centre()));
    distances.reduce(Wu::min).map_or(0.0, |distance| distance / Wu::SQUARE)
}

/// A square for a pillbox by `base`: in nobody's way, towards the enemy, and guarding the most.
pub(super) fn guard_post(view: &BotView, base: Square) -> Option<Square> {
    let posts = base
        .ring(1)
        .chain(base.ring(2))
        .filter(|&post| view.can_build_on(post) && blocks_nothing(view, post));
    let merit = |post: Square| {
        let guarded = view.scene.bases.iter().filter(|base| is_guarding(post, base.square)).count();
        let is_road = view.terrain(post) == Terrain::Road;
        4.0 * guarded as f64
            - 3.0 * f64::from(is_road)
            - 3.0 * f64::from(post.axis_distance(base))
            - distance_to_front(view, post)
    };
    posts.map(|post| (post, merit(post))).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(post, _)| post)
}

/// Whether the open squares round this one are all in one piece without it.
fn blocks_nothing(view: &BotView, square: Square) -> bool {
    let open: Vec<_> = square.ring(1).map(|next| view.is_drivable(next)).collect();
    let edges = open.iter().zip(open.iter().cycle().skip(1)).filter(|(a, b)| a != b);
    edges.count() <= 2
}

/// The free squares of a chequer round `base`, nearest the enemy first. Roads, narrows and the
/// four straight ways in are left for friends.
pub(super) fn mine_sites(view: &BotView, base: Square) -> Vec<Square> {
    let laid = base.ring(MINE_RING).filter(|&at| view.scene.known_map.has_mine(at)).count();
    if laid >= MINES_PER_BASE {
        return Vec::new();
    }
    let is_fit = |&at: &Square| {
        (at.x ^ at.y ^ base.x ^ base.y) & 1 == 0
            && matches!(view.terrain(at), Terrain::Grass | Terrain::Forest)
            && view.is_vacant(at)
            && view.has_way_round(at)
            && view.scene.bases.iter().all(|base| base.square.axis_distance(at) >= MINE_RING)
    };
    let mut sites: Vec<_> = base.ring(MINE_RING).filter(is_fit).collect();
    sites.sort_by(|&a, &b| distance_to_front(view, a).total_cmp(&distance_to_front(view, b)));
    sites
}

pub(super) fn is_harvestable(view: &BotView, square: Square) -> bool {
    view.terrain(square) == Terrain::Forest && view.is_vacant(square)
}

/// The tree that the builder can fetch soonest, within `reach` squares of the tank.
pub(super) fn nearest_tree(view: &BotView, reach: u8) -> Option<Square> {
    let here = view.me.position.square();
    let trees = (0..=reach).flat_map(|radius| here.ring(radius));
    let walks = trees.filter(|&at| is_harvestable(view, at));
    let walks = walks.filter_map(|tree| Some((tree, view.safe_walk_time(tree)?)));
    walks.min_by(|a, b| a.1.0.total_cmp(&b.1.0)).map(|(tree, _)| tree)
}

/// The quiet piece of forest that the tank can reach soonest, and how soon.
pub(super) fn nearest_forest(view: &BotView, navigator: &Navigator) -> Option<(Square, Ticks)> {
    let here = view.me.position.square();
    let near = (0..=WOOD_SEARCH).flat_map(|radius| here.ring(radius));
    let far = (WOOD_SEARCH + 1..4 * WOOD_SEARCH).step_by(3).flat_map(|radius| here.ring(radius));
    let trees = near.chain(far).filter(|&at| is_harvestable(view, at) && view.threats_to(at) == 0);
    let journeys = trees.filter_map(|tree| Some((tree, navigator.time_to(tree)?)));
    journeys.take(24).min_by(|a, b| a.1.0.total_cmp(&b.1.0))
}
