//! Collisions between a circle, such as a tank, and solid squares.

use crate::rules::tank;
use crate::units::{Position, Square, Wu};

/// Where a tank ends that tries to go from `from` to `goal`. `ease` is how far it may be moved
/// besides, out of a solid that it was already in.
pub(crate) fn slide(
    from: Position,
    goal: Position,
    ease: Wu,
    is_solid: impl Fn(Square) -> bool,
) -> Position {
    if is_solid(from.square()) {
        return way_out(from, &is_solid).map_or(from, |exit| towards(from, exit, ease));
    }
    // Nearly every square that is asked about is this same one.
    let start = from.square();
    let is_solid = |square| square != start && is_solid(square);
    let clear = push_out(goal, tank::RADIUS, is_solid);
    let smoothed =
        if clear == goal { goal } else { towards(goal, clear, from.distance(goal) + ease) };
    if is_solid(smoothed.square()) { from } else { smoothed }
}

/// The nearest place to `centre` that is `radius` clear of every solid square.
pub fn push_out(mut centre: Position, radius: Wu, is_solid: impl Fn(Square) -> bool) -> Position {
    // Deepest first, or the seam between two squares of one wall would catch like a corner.
    // Two pushes settle an inside corner.
    for _ in 0..2 {
        let (mut touch, mut gap) = (centre, radius);
        for square in centre.squares_within(radius).filter(|&square| is_solid(square)) {
            let point = nearest_point(square, centre);
            if centre.distance(point) < gap {
                (touch, gap) = (point, centre.distance(point));
            }
        }
        if touch == centre {
            break;
        }
        centre = towards_by_share(touch, centre, radius / gap);
    }
    centre
}

/// As far along the way from `from` to `to` as `most` allows.
pub(crate) fn towards(from: Position, to: Position, most: Wu) -> Position {
    let distance = from.distance(to);
    if distance <= most { to } else { towards_by_share(from, to, most / distance) }
}

fn towards_by_share(from: Position, to: Position, share: f64) -> Position {
    from.shifted((to.x - from.x) * share, (to.y - from.y) * share)
}

/// The middle of the nearest open square, however thick the walls round `centre` are.
fn way_out(centre: Position, is_solid: impl Fn(Square) -> bool) -> Option<Position> {
    (1..=u8::MAX).find_map(|radius| {
        let open = centre.square().ring(radius).filter(|&square| !is_solid(square));
        nearest(centre, open.map(Square::centre))
    })
}

fn nearest(to: Position, places: impl Iterator<Item = Position>) -> Option<Position> {
    places.min_by(|a, b| to.distance(*a).0.total_cmp(&to.distance(*b).0))
}

fn nearest_point(square: Square, to: Position) -> Position {
    let (middle, half) = (square.centre(), Wu::SQUARE.0 / 2.0);
    Position {
        x: to.x.clamp(middle.x - half, middle.x + half),
        y: to.y.clamp(middle.y - half, middle.y + half),
    }
}
