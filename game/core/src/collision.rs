//! Collisions between a circle, such as a tank, and solid squares.

use crate::rules::tank;
use crate::units::{Position, Square, Wu};

/// A circle that has been pushed clear may overlap by this much, and needs no second push.
const ROUNDING: Wu = Wu(1e-6);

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

/// The nearest place to `centre` that is `radius` clear of every solid square. The radius is at most
/// half a square. A centre that is inside a solid stays there.
pub fn push_out(mut centre: Position, radius: Wu, is_solid: impl Fn(Square) -> bool) -> Position {
    // Deepest first, or the seam between two squares of one wall would catch like a corner.
    // Two pushes settle an inside corner.
    for _ in 0..2 {
        match deepest_contact(centre, radius - ROUNDING, &is_solid) {
            Some(contact) if contact != centre => {
                centre = towards_by_share(contact, centre, radius / contact.distance(centre));
            }
            _ => break,
        }
    }
    centre
}

/// The nearest point of any solid square within `reach`. Only the four squares that meet at the
/// nearest corner can be so near.
#[inline]
fn deepest_contact(
    centre: Position,
    reach: Wu,
    is_solid: impl Fn(Square) -> bool,
) -> Option<Position> {
    let here = centre.square();
    if is_solid(here) {
        return Some(centre);
    }
    let (middle, half) = (here.centre(), Wu::SQUARE.0 / 2.0);
    let nearer_edge =
        |at: f64, middle: f64| if at < middle { (-1, middle - half) } else { (1, middle + half) };
    let (east, x) = nearer_edge(centre.x, middle.x);
    let (south, y) = nearer_edge(centre.y, middle.y);
    let contact = |east, south, point| {
        let is_touching =
            centre.is_within(reach, point) && here.offset(east, south).is_some_and(&is_solid);
        is_touching.then_some(point)
    };
    let (across, down) = (Position { x, ..centre }, Position { y, ..centre });
    match (contact(east, 0, across), contact(0, south, down)) {
        (None, None) => contact(east, south, Position { x, y }),
        (Some(_), Some(_)) if (y - centre.y).abs() < (x - centre.x).abs() => Some(down),
        (across, down) => across.or(down),
    }
}

/// As far along the way from `from` to `to` as `most` allows.
pub(crate) fn towards(from: Position, to: Position, most: Wu) -> Position {
    if from.is_within(most, to) { to } else { towards_by_share(from, to, most / from.distance(to)) }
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

#[test]
fn the_deepest_contact_is_the_one_found_by_trying_every_square() {
    let (mut rng, mut contacts) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..5000 {
        let (solids, reach) = (rng.u16(..), Wu(rng.f64() * 128.0));
        let is_solid = |at: Square| solids >> (at.x % 4 + at.y % 4 * 4) & 1 == 1;
        let centre = Position { x: rng.f64() * 1024.0, y: rng.f64() * 1024.0 };
        let points = centre.squares_within(reach).filter(|&it| is_solid(it)).map(|square| {
            let Position { x, y } = square.centre();
            Position {
                x: centre.x.clamp(x - 128.0, x + 128.0),
                y: centre.y.clamp(y - 128.0, y + 128.0),
            }
        });
        let expected = nearest(centre, points).filter(|&it| centre.is_within(reach, it));
        assert_eq!(deepest_contact(centre, reach, is_solid), expected);
        contacts += usize::from(expected.is_some_and(|it| it != centre));
    }
    assert!(contacts > 500);
}
