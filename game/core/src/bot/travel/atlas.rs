//! The chart, copied into a table that a search can read quickly, and kept up to date.

use crate::bot::survey::{GUN_REACH, Survey};
use crate::terrain::{KnownMap, Terrain};
use crate::units::Square;

const SIDE: usize = 256;
/// The first reading is spread over several calls.
const ROWS_A_CALL: usize = 32;

#[derive(Clone, Copy, Default)]
pub(super) struct Tile {
    pub terrain: Terrain,
    pub is_mined: bool,
    /// A live pillbox or a barred base stands here.
    pub is_stronghold: bool,
    /// A base that is still to be taken, with deep sea on all four sides. A boat lands too fast to
    /// stop there, so it costs a tank.
    pub is_lone_base: bool,
    /// Deep sea is next to it, by an edge or a corner.
    pub is_brink: bool,
    /// How many hostile pillboxes can shoot at it.
    pub guns: u8,
}

impl Tile {
    pub fn is_solid(self) -> bool {
        self.is_stronghold || self.terrain.is_wall()
    }

    pub fn is_deadly(self, afloat: bool) -> bool {
        self.is_mined || !afloat && self.terrain == Terrain::DeepSea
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

pub(super) struct Atlas {
    tiles: Vec<Tile>,
    known_map: Option<KnownMap>,
    rows_read: usize,
    land: Option<Bounds>,
    strongholds: Vec<Square>,
    guns: Vec<Square>,
    /// Higher after each change.
    pub edition: u32,
}

impl Atlas {
    pub fn new() -> Self {
        Self {
            tiles: vec![Tile::default(); SIDE * SIDE],
            known_map: None,
            rows_read: 0,
            land: None,
            strongholds: Vec::new(),
            guns: Vec::new(),
            edition: 0,
        }
    }

    pub fn is_complete(&self) -> bool {
        self.rows_read == SIDE
    }

    #[inline]
    pub fn tile(&self, square: Square) -> Tile {
        self.tiles[index(square)]
    }

    /// All the land and `square`, with room to sail round them.
    pub fn bounds_with(&self, square: Square) -> Bounds {
        self.land.unwrap_or(Bounds(square, square)).with(square).widened(4)
    }

    pub fn update(&mut self, survey: &Survey) {
        let known_map = &survey.scene.known_map;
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
        if self.strongholds != survey.strongholds() {
            for square in std::mem::replace(&mut self.strongholds, survey.strongholds().into()) {
                self.tiles[index(square)].is_stronghold = false;
            }
            for &square in survey.strongholds() {
                self.tiles[index(square)].is_stronghold = true;
            }
            self.edition += 1;
        }
        for base in &survey.scene.bases {
            let is_sea = |square| self.tile(square).terrain == Terrain::DeepSea;
            let is_lone = !base.allegiance.is_friendly() && base.square.neighbours().all(is_sea);
            self.tiles[index(base.square)].is_lone_base = is_lone;
        }
        if self.guns != survey.guns() {
            let (old, new) =
                (std::mem::replace(&mut self.guns, survey.guns().into()), survey.guns());
            old.iter().filter(|gun| !new.contains(gun)).for_each(|&gun| self.cover(gun, -1));
            new.iter().filter(|gun| !old.contains(gun)).for_each(|&gun| self.cover(gun, 1));
        }
    }

    fn read(&mut self, known_map: &KnownMap, square: Square) {
        let terrain = if square.is_border() { Terrain::DeepSea } else { known_map.terrain(square) };
        let tile = &mut self.tiles[index(square)];
        tile.terrain = terrain;
        if terrain == Terrain::DeepSea {
            tile.is_mined = square.is_border();
            return;
        }
        tile.is_mined = known_map.has_mine(square);
        let mut round = Bounds(square, square).widened(1).squares();
        tile.is_brink = round.any(|next| known_map.terrain(next) == Terrain::DeepSea);
        self.land = Some(self.land.unwrap_or(Bounds(square, square)).with(square));
        self.edition += 1;
    }

    fn cover(&mut self, gun: Square, change: i8) {
        for square in gun.centre().squares_within(GUN_REACH) {
            if square.centre().distance(gun.centre()) < GUN_REACH {
                let guns = &mut self.tiles[index(square)].guns;
                *guns = guns.saturating_add_signed(change);
            }
        }
    }
}

#[inline]
fn index(square: Square) -> usize {
    usize::from(square.y) * SIDE + usize::from(square.x)
}
