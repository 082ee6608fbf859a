//! The walls of a maze: square rooms in rows, with a post at each corner.

use std::collections::HashSet;

use bolo_core::terrain::Terrain;
use bolo_core::units::Square;

use super::{MapBuilder, block, distance};
use crate::MIDDLE;

/// Squares from one room to the next.
const PITCH: i32 = 4;
const WAYS: [(i32, i32); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

impl MapBuilder<'_> {
    pub(super) fn build_maze(&mut self) {
        let reach = self.radius() * 0.66;
        let inside = |square| distance(square, MIDDLE) < reach;
        let is_room = |it: &Square| i32::from(it.x) % PITCH == 0 && i32::from(it.y) % PITCH == 0;
        let rooms = block(MIDDLE, reach as i32).filter(is_room);
        let rooms: Vec<_> = rooms.filter(|&it| inside(it)).collect();
        for &room in &rooms {
            for square in block(room, PITCH / 2) {
                if square.x.abs_diff(room.x).max(square.y.abs_diff(room.y)) > 1 {
                    self.paint(square, Terrain::Wall);
                } else if self.terrain(square) == Terrain::River {
                    self.paint(square, Terrain::Grass);
                }
            }
        }
        self.join_rooms(inside);
        for post in rooms.iter().flat_map(|room| corners(*room)) {
            self.break_crossing(post);
        }
    }

    /// A depth-first walk from the middle, which opens a door at each step.
    fn join_rooms(&mut self, inside: impl Fn(Square) -> bool) {
        let mut seen = HashSet::from([MIDDLE]);
        let mut trail = vec![MIDDLE];
        while let Some(&room) = trail.last() {
            let mut ways = WAYS;
            bolo_core::random::shuffle(&mut self.rng, &mut ways);
            let onward = ways.into_iter().find_map(|(x, y)| {
                let (door, next) = halfway(room, (x, y)).zip(room.offset(x * PITCH, y * PITCH))?;
                // A few doors more than needed make loops, and gates in the outer wall.
                let is_wanted = inside(next) && !seen.contains(&next) || self.rng.u8(..30) == 0;
                let is_allowed = |room| !inside(room) || self.keeps_a_wall(room, door);
                (is_wanted && is_allowed(room) && is_allowed(next)).then_some((door, next, (y, x)))
            });
            let Some((door, next, along)) = onward else {
                trail.pop();
                continue;
            };
            self.open_door(door, along);
            if inside(next) && !seen.contains(&next) {
                seen.extend(self.copies().of(next));
                trail.push(next);
            }
        }
    }

    /// Whether `room` would still be no crossing of four corridors with `door` open.
    fn keeps_a_wall(&self, room: Square, door: Square) -> bool {
        let stays = |side| self.is_wall(side) && self.copies().of(door).all(|it| it != side);
        self.copies().is_on_mirror(room)
            || WAYS.into_iter().filter_map(|way| halfway(room, way)).any(stays)
    }

    /// Opens one of the walls at a post that has four. Each room round such a post has two of
    /// them, so it keeps one.
    fn break_crossing(&mut self, post: Square) {
        let has_wall = |way| halfway(post, way).is_some_and(|it| self.is_wall(it));
        if !self.copies().is_on_mirror(post) && WAYS.into_iter().all(has_wall) {
            let way = WAYS[self.rng.u64(..WAYS.len() as u64) as usize];
            if let Some(door) = halfway(post, way) {
                self.open_door(door, way);
            }
        }
    }

    /// `along` is the way that the wall runs.
    fn open_door(&mut self, door: Square, (x, y): (i32, i32)) {
        for square in (-1..=1).filter_map(|side| door.offset(x * side, y * side)) {
            self.paint(square, Terrain::Grass);
        }
    }

    fn is_wall(&self, square: Square) -> bool {
        self.terrain(square) == Terrain::Wall
    }
}

/// The middle of the wall that lies that way from a room or a post.
fn halfway(from: Square, (x, y): (i32, i32)) -> Option<Square> {
    from.offset(x * PITCH / 2, y * PITCH / 2)
}

fn corners(room: Square) -> impl Iterator<Item = Square> {
    [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter().filter_map(move |way| halfway(room, way))
}
