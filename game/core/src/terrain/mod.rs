//! What the map's squares are made of.

mod grid;
mod known_map;

pub use grid::Grid;
pub(crate) use grid::Row;
pub use known_map::KnownMap;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Terrain {
    Wall,
    River,
    Swamp,
    Crater,
    Road,
    Forest,
    Rubble,
    Grass,
    DamagedWall,
    /// A boat moored on river.
    Boat,
    #[default]
    DeepSea,
}

impl Terrain {
    /// In the order of their numbers, which map files and opcodes share.
    pub const ALL: [Self; 11] = [
        Self::Wall,
        Self::River,
        Self::Swamp,
        Self::Crater,
        Self::Road,
        Self::Forest,
        Self::Rubble,
        Self::Grass,
        Self::DamagedWall,
        Self::Boat,
        Self::DeepSea,
    ];

    #[inline]
    pub fn is_water(self) -> bool {
        matches!(self, Self::River | Self::Boat | Self::DeepSea)
    }

    #[inline]
    pub fn is_wall(self) -> bool {
        matches!(self, Self::Wall | Self::DamagedWall)
    }

    pub fn holds_mine(self) -> bool {
        !self.is_water() && !self.is_wall()
    }
}

/// All that one square holds, in a byte: its terrain, any mine, and the shell hits it has taken.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cell(u8);

impl Cell {
    pub const SEA: Self = Self::new(Terrain::DeepSea);
    const TERRAIN: u8 = 0x0f;
    const MINE: u8 = 0x10;
    const HITS_SHIFT: u8 = 5;

    pub const fn new(terrain: Terrain) -> Self {
        Self(terrain as u8)
    }

    #[inline]
    pub fn terrain(self) -> Terrain {
        Terrain::ALL.get(usize::from(self.0 & Self::TERRAIN)).copied().unwrap_or_default()
    }

    /// Quicker than asking its terrain: the two kinds of wall are numbers 0 and 8.
    #[inline]
    pub(crate) fn is_wall(self) -> bool {
        self.0 & 7 == 0
    }

    /// With no early exit, so that many are compared at once.
    pub(crate) fn are_all_sea(cells: &[Self]) -> bool {
        cells.iter().fold(0, |differences, cell| differences | cell.0 ^ Self::SEA.0) == 0
    }

    #[inline]
    pub fn is_mined(self) -> bool {
        self.0 & Self::MINE != 0
    }

    /// With or without a mine. Water and walls never take one.
    pub fn with_mine(self, mined: bool) -> Self {
        let mine = if mined && self.terrain().holds_mine() { Self::MINE } else { 0 };
        Self(self.0 & !Self::MINE | mine)
    }

    pub(crate) fn hits(self) -> u8 {
        self.0 >> Self::HITS_SHIFT
    }

    pub(crate) fn with_hits(self, hits: u8) -> Self {
        Self(self.0 & (Self::TERRAIN | Self::MINE) | hits.min(7) << Self::HITS_SHIFT)
    }

    pub(crate) fn byte(self) -> u8 {
        self.0
    }
}

impl From<Terrain> for Cell {
    fn from(terrain: Terrain) -> Self {
        Self::new(terrain)
    }
}

impl std::fmt::Debug for Cell {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mine = if self.is_mined() { ", mined" } else { "" };
        write!(f, "{:?} ({} hits{mine})", self.terrain(), self.hits())
    }
}

#[test]
fn a_cell_is_a_wall_just_when_its_terrain_is() {
    for terrain in Terrain::ALL {
        assert_eq!(Cell::new(terrain).with_mine(true).with_hits(7).is_wall(), terrain.is_wall());
    }
}
