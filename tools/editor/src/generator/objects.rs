//! Starts, bases, forts and the roads between them.

use std::f32::consts::TAU;

use bolo_core::map::{Base, NEUTRAL, Pillbox, Start};
use bolo_core::terrain::Terrain;
use bolo_core::units::Square;
use pathfinding::prelude::dijkstra;

use super::{MapBuilder, MapKind, block, crossings, distance, polar};
use crate::editing::facing_land;
use crate::{MIDDLE, SymmetryKind};

const MAX_OBJECTS: usize = 16;
/// A road that makes a crossroads is tried this often by other ways, and then left out.
const ROAD_TRIES: usize = 6;
/// With half-turn symmetry, no road comes nearer than this to the middle row.
const ROADLESS_ROWS: u8 = 5;

impl MapBuilder<'_> {
    pub(super) fn place_objects(&mut self) {
        let starts = self.place_home_bases();
        let bases = (usize::from(self.recipe.players) * 2 + 4).min(MAX_OBJECTS);
        for _ in 0..200 {
            let Some(sites) =
                self.pick_site(&starts, 9.0, bases.saturating_sub(self.map.bases.len()))
            else {
                continue;
            };
            self.place_base(sites[0]);
        }
        for _ in 0..200 {
            let Some(sites) = self.pick_site(&starts, 4.0, bases - self.map.pillboxes.len()) else {
                continue;
            };
            self.build_fort(&sites);
        }
        self.lay_roads();
        for square in starts {
            self.map.starts.push(Start::new(square, facing_land(&self.map.grid, square)));
        }
    }

    /// Gives every player a base on the coast, and a start the same way off it.
    fn place_home_bases(&mut self) -> Vec<Square> {
        let (copies, radius) = (self.copies(), self.radius());
        let (mut starts, mut taken) = (Vec::new(), Vec::new());
        for player in 0..self.recipe.players {
            let angle = (f32::from(player) + 0.5) * TAU / f32::from(self.recipe.players);
            let bearing = polar(angle, 100.0);
            if taken.iter().any(|&it| distance(it, bearing) < 3.0) {
                continue;
            }
            taken.extend(copies.of(bearing));
            let inward = ((radius * 0.72) as u8..=radius as u8).rev().map(f32::from);
            let mut ashore = inward.filter(|&it| {
                !self.terrain(polar(angle, it)).is_water()
                    && self.terrain(polar(angle, it)) != Terrain::DeepSea
            });
            let coast = ashore.next().unwrap_or(radius * 0.72);
            self.place_base(polar(angle, coast - 2.0));
            let start = polar(angle, coast + 5.0);
            for square in block(start, 1) {
                self.paint(square, Terrain::DeepSea);
            }
            starts.extend(copies.of(start));
        }
        starts
    }

    /// A place inland and its images, if they are at most `most` and `apart` from everything.
    fn pick_site(&mut self, starts: &[Square], apart: f32, most: usize) -> Option<Vec<Square>> {
        let mut turns = self.rng.f32();
        // Eight copies are often too many, and a place on a mirror has four.
        if self.copies().are_eightfold() && self.rng.bool() {
            turns = (turns * 8.0).floor() / 8.0;
        }
        let square = polar(turns * TAU, self.rng.f32().sqrt() * self.radius() * 0.7);
        let sites: Vec<_> = self.copies().of(square).collect();
        let bases = self.map.bases.iter().map(|it| it.square);
        let pillboxes = self.map.pillboxes.iter().map(|it| it.square);
        let free = sites.len() <= most
            && !matches!(self.terrain(square), Terrain::DeepSea | Terrain::River)
            && self.allows_road(square)
            && starts.iter().all(|&it| distance(it, square) > 16.0)
            && bases
                .chain(pillboxes)
                .chain(sites[1..].iter().copied())
                .all(|it| distance(it, square) >= apart);
        free.then_some(sites)
    }

    fn place_base(&mut self, centre: Square) {
        // One that falls in the sea gets a round islet.
        let shore = if self.terrain(centre) == Terrain::DeepSea { 3.7 } else { 2.9 };
        for square in block(centre, 5) {
            let out = distance(square, centre);
            if out < 1.5 {
                self.paint(square, Terrain::Road);
            } else if out < shore {
                self.paint(square, Terrain::Grass);
            } else if out < shore + 1.4 && self.terrain(square) == Terrain::DeepSea {
                self.paint(square, Terrain::River);
            }
        }
        let base = |square| Base { square, owner: NEUTRAL, armour: 90, shells: 90, mines: 90 };
        self.map.bases.extend(self.copies().of(centre).map(base));
    }

    fn build_fort(&mut self, sites: &[Square]) {
        for square in block(sites[0], 1).filter(|it| it.x != sites[0].x && it.y != sites[0].y) {
            let stone =
                [Terrain::Wall, Terrain::DamagedWall, Terrain::Rubble][self.rng.u64(..3) as usize];
            self.paint(square, stone);
        }
        self.paint(sites[0], Terrain::Road);
        let pillbox = |&square| Pillbox { square, owner: NEUTRAL, armour: 15, speed: 50 };
        self.map.pillboxes.extend(sites.iter().map(pillbox));
    }

    /// Joins each base to one nearer the middle, by the cheapest way.
    fn lay_roads(&mut self) {
        let mut bases: Vec<_> = self.map.bases.iter().map(|it| it.square).collect();
        if self.recipe.symmetry == SymmetryKind::HalfTurn {
            bases.retain(|it| it.y < MIDDLE.y);
        }
        bases.sort_by_key(|&it| distance(it, MIDDLE) as u32);
        for (index, &base) in bases.iter().enumerate().skip(1) {
            self.lay_road(base, &bases[..index]);
        }
    }

    /// Lays the cheapest road to any of `ends` that makes no crossroads.
    fn lay_road(&mut self, from: Square, ends: &[Square]) {
        let mut barred = Vec::new();
        for _ in 0..ROAD_TRIES {
            let steps = |it: &Square| {
                let open = it.neighbours().filter(|next| !barred.contains(next));
                open.filter_map(|next| Some((next, self.road_cost(next)?))).collect::<Vec<_>>()
            };
            let Some((way, _)) = dijkstra(&from, steps, |it| ends.contains(it)) else { return };
            let before = self.map.grid.clone();
            for &square in &way {
                self.paint(square, Terrain::Road);
            }
            let is_road = |it| self.terrain(it) == Terrain::Road;
            let Some(crossing) = crossings::find(&way, self.copies(), is_road) else { return };
            self.map.grid = before;
            // The next try keeps off the place where this one joined the other roads.
            let is_new = |it: &Square| self.terrain(*it) != Terrain::Road;
            let nearest =
                way.into_iter().filter(is_new).min_by_key(|&it| distance(it, crossing) as u32);
            barred.extend(nearest.into_iter().flat_map(|it| block(it, 2)));
        }
    }

    fn allows_road(&self, square: Square) -> bool {
        self.recipe.symmetry != SymmetryKind::HalfTurn
            || square.y.abs_diff(MIDDLE.y) >= ROADLESS_ROWS
    }

    fn road_cost(&self, square: Square) -> Option<u32> {
        let cost = match self.terrain(square) {
            _ if self.map.pillboxes.iter().any(|it| it.square == square) => return None,
            _ if !self.allows_road(square) => return None,
            Terrain::DeepSea => return None,
            Terrain::Road => 2,
            Terrain::Grass => 5,
            Terrain::Forest => 8,
            Terrain::River => 25,
            Terrain::Wall if self.recipe.kind == MapKind::Maze => 300,
            _ => 15,
        };
        Some(cost)
    }
}
