//! Seeded random numbers, so that the art varies but is the same every time.

use crate::geometry::Tile;

/// A small random generator (SplitMix64), fixed here so that the art never shifts with a library.
pub(crate) struct ArtRng(u64);

impl ArtRng {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub fn at(tile: Tile) -> Self {
        Self(u64::from(tile.x.cast_unsigned()) << 32 | u64::from(tile.y.cast_unsigned()))
    }

    /// From 0 up to 1.
    fn next_unit(&mut self) -> f32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed >> 40) as f32 / (1 << 24) as f32
    }

    pub fn between(&mut self, least: f32, most: f32) -> f32 {
        least + (most - least) * self.next_unit()
    }

    /// A number from `-reach` to `reach`.
    pub fn spread(&mut self, reach: f32) -> f32 {
        self.between(-reach, reach)
    }

    pub fn below(&mut self, count: u8) -> u8 {
        (self.next_unit() * f32::from(count)) as u8
    }

    pub fn chance(&mut self, likelihood: f32) -> bool {
        self.next_unit() < likelihood
    }
}
