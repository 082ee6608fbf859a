//! The known map, copied into a table that a search can read quickly, and kept up to date.

use bolo_core::rules::Rules;
use bolo_core::terrain::{KnownMap, Terrain};
use bolo_core::units::{Speed, Square, Wu};

use crate::view::BotView;

const SIDE: usize = 256;
/// Rows copied in one call, so that the first copy is spread over several.
const ROWS_A_CALL: usize = 32;

/// What pathfinding needs to know of one square.
#[derive(Clone, Copy, Default)]
pub(super) struct NavCell {
    pub terrain: Terrain,
    pub is_mined: bool,
    /// A live pillbox or a barred base stands here.
    pub has_solid_structure: bool,
    /// A base that is still to be taken, with deep sea on all four sides. A boat lands too fast to
    /// stop there, so it costs a tank.
    pub is_lone_base: bool,
    /// Deep sea is next to it, by an edge or a corner.
    pub is_by_deep_sea: bool,
    /// How many hostile pillboxes can shoot at it.
    pub guns: u8,
}

impl NavCell {
    pub fn is_solid(self) -> bool {
        self.has_solid_structure || self.terrain.is_wall()
    }

    pub fn is_deadly(self, afloat: bool) -> bool {
        self.is_mined || !afloat && self.terrain == Terrain::DeepSea
    }
}

/// The ticks that it takes to drive across a square of each kind, with nothing done to it.
#[derive(Clone, Copy, Default)]
pub(super) struct CrossingTimes {
    boat: u32,
    road: u32,
    grass: u32,
    forest: u32,
    pub rough: u32,
    pub quickest: u32,
}

impl CrossingTimes {
    fn under(rules: &Rules) -> Self {
        let time = |speed: Speed| (Wu::SQUARE / speed).0.round() as u32;
        let speeds = &rules.speed;
        Self {
            boat: time(speeds.boat),
            road: time(speeds.road),
            grass: time(speeds.grass),
            forest: time(speeds.forest),
            // It also takes a while to get back up to speed.
            rough: time(speeds.rough * 0.95),
            quickest: time(rules.speed_range().1),
        }
    }

    #[inline]
    pub fn of_crossing(&self, terrain: Terrain, afloat: bool) -> u32 {
        match terrain {
            _ if afloat => self.boat,
            Terrain::Road | Terrain::Boat => self.road,
            Terrain::Grass => self.grass,
            Terrain::Forest => self.forest,
            _ => self.rough,
        }
    }
}

/// A box of squares, by its north-west and south-east corners.
#[derive(Clone, Copy, Default)]
pub(super) struct Bounds(pub Square, pub Square);

impl Bounds {
    pub fn with(self, Square { x, y }: Square) -> Self {
        Self(
            Square::new(self.0.x.min(x), self.0.y.min(y)),
            Square::new(self.1.x.max(x), self.1.y.max(y)),
        )
    }

    pub fn widened(self, by: u8) -> Self {
        Self(
            Square::new(self.0.x.saturating_sub(by), self.0.y.saturating_sub(by)),
            Square::new(self.1.x.saturating_add(by), self.1.y.saturating_add(by)),
        )
    }

    pub fn squares(self) -> impl Iterator<Item = Square> {
        (self.0.y..=self.1.y).flat_map(move |y| (self.0.x..=self.1.x).map(move |x| Square { x, y }))
    }
}

/// A [`NavCell`] for every square of the map.
pub(super) struct NavGrid {
    cells: Vec<NavCell>,
    known_map: Option<KnownMap>,
    rows_read: usize,
    land: Option<Bounds>,
    solid_structures: Vec<Square>,
    guns: Vec<Square>,
    /// Goes up with each change, so that a route knows when to check itself.
    pub revision: u32,
    pub times: CrossingTimes,
}

impl NavGrid {
    pub fn new(rules: &Rules) -> Self {
        Self {
            times: CrossingTimes::under(rules),
            cells: vec![NavCell::default(); SIDE * SIDE],
            known_map: None,
            rows_read: 0,
            land: None,
            solid_structures: Vec::new(),
            guns: Vec::new(),
            revision: 0,
        }
    }

    pub fn is_complete(&self) -> bool {
        self.rows_read == SIDE
    }

    #[inline]
    pub fn cell(&self, square: Square) -> NavCell {
        self.cells[index(square)]
    }

    /// All the land and `square`, with room to sail round them.
    pub fn bounds_with(&self, square: Square) -> Bounds {
        self.land.unwrap_or(Bounds(square, square)).with(square).widened(4)
    }

    pub fn update(&mut self, view: &BotView) {
        let known_map = &view.scene.known_map;
        if !self.known_map.as_ref().is_some_and(|old| known_map.is_copy_of(old)) {
            let old = self.known_map.replace(known_map.clone());
            for square in old.iter().flat_map(|old| known_map.changes_since(old)) {
                self.read(known_map, square);
            }
        }
        let rows = self.rows_read..(self.rows_read + ROWS_A_CALL).min(SIDE);
        self.rows_read = rows.end;
        for y in rows {
            (0..=u8::MAX).for_each(|x| self.read(known_map, Square::new(x, y as u8)));
        }
        if self.solid_structures != view.solid_structures() {
            for square in
                std::mem::replace(&mut self.solid_structures, view.solid_structures().into())
            {
                self.cells[index(square)].has_solid_structure = false;
            }
            for &square in view.solid_structures() {
                self.cells[index(square)].has_solid_structure = true;
            }
            self.revision += 1;
        }
        for base in &view.scene.bases {
            let is_sea = |square| self.cell(square).terrain == Terrain::DeepSea;
            let is_lone = !base.allegiance.is_friendly() && base.square.neighbours().all(is_sea);
            self.cells[index(base.square)].is_lone_base = is_lone;
        }
        if self.guns != view.hostile_guns() {
            let (old, new) = (
                std::mem::replace(&mut self.guns, view.hostile_guns().into()),
                view.hostile_guns(),
            );
            let range = view.pillbox_danger_range();
            old.iter().filter(|gun| !new.contains(gun)).for_each(|&gun| self.cover(gun, range, -1));
            new.iter().filter(|gun| !old.contains(gun)).for_each(|&gun| self.cover(gun, range, 1));
        }
    }

    fn read(&mut self, known_map: &KnownMap, square: Square) {
        let terrain = if square.is_border() { Terrain::DeepSea } else { known_map.terrain(square) };
        let cell = &mut self.cells[index(square)];
        cell.terrain = terrain;
        if terrain == Terrain::DeepSea {
            cell.is_mined = square.is_border();
            return;
        }
        cell.is_mined = known_map.has_mine(square);
        let mut round = Bounds(square, square).widened(1).squares();
        cell.is_by_deep_sea = round.any(|next| known_map.terrain(next) == Terrain::DeepSea);
        self.land = Some(self.land.unwrap_or(Bounds(square, square)).with(square));
        self.revision += 1;
    }

    fn cover(&mut self, gun: Square, range: Wu, change: i8) {
        for square in gun.centre().squares_within(range) {
            if square.centre().distance(gun.centre()) < range {
                let guns = &mut self.cells[index(square)].guns;
                *guns = guns.saturating_add_signed(change);
            }
        }
    }
}

#[inline]
fn index(square: Square) -> usize {
    usize::from(square.y) * SIDE + usize::from(square.x)
}
