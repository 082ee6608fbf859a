//! The terrain of the minimap and the full map: one texture, in which only changes are repainted.

use bolo_core::terrain::{KnownMap, Terrain};
use bolo_core::units::{Position, Square, Wu};
use bolo_view::{Camera, Point, Rect, Size, terrain_colour};
use macroquad::prelude::{Color, FilterMode, Image, Texture2D, WHITE};

use crate::fog::FogMask;
use crate::graphics;

/// Texture pixels along one square. With fewer, the full map would be blurred.
const TEXELS_PER_SQUARE: u16 = 4;
/// If more squares than this change in one frame, the whole texture is rebuilt.
const MAX_PATCHED_SQUARES: usize = 64;

/// The square part of the map that has all the land, and some sea round it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MapExtent {
    corner: Square,
    side: u16,
}

impl MapExtent {
    const SEA_MARGIN: u16 = 4;
    const MIN_SIDE: u16 = 32;
    const MAX_SIDE: u16 = 256;

    pub fn of(known_map: &KnownMap) -> Self {
        let land = Square::all().filter(|&square| known_map.terrain(square) != Terrain::DeepSea);
        let bounds = land.map(|Square { x, y }| [(x, x), (y, y)]).reduce(|all, one| {
            [0, 1].map(|axis| (all[axis].0.min(one[axis].0), all[axis].1.max(one[axis].1)))
        });
        let spans = bounds.unwrap_or([(128, 128); 2]);
        let [across, down] = spans.map(|(low, high)| u16::from(high - low) + 1);
        let side = (across.max(down) + 2 * Self::SEA_MARGIN).clamp(Self::MIN_SIDE, Self::MAX_SIDE);
        let [x, y] = spans.map(|(low, high)| {
            let start = (u16::from(low) + u16::from(high) + 1).saturating_sub(side) / 2;
            start.min(Self::MAX_SIDE - side) as u8
        });
        Self { corner: Square::new(x, y), side }
    }

    pub fn centre(self) -> Square {
        let half = (self.side / 2) as u8;
        Square::new(self.corner.x + half, self.corner.y + half)
    }

    /// The length of a side, in squares.
    pub fn side(self) -> u16 {
        self.side
    }

    /// The place that shows at `point`, on a map that fills `frame`.
    pub fn to_map(self, point: Point, frame: Rect) -> Position {
        let along = |pixels: i32, start: u8| {
            let share = (f64::from(pixels) / f64::from(frame.size.width)).clamp(0.0, 1.0);
            Wu::squares(f64::from(start) + share * f64::from(self.side)).0
        };
        let Point { x, y } = point - frame.corner;
        Position { x: along(x, self.corner.x), y: along(y, self.corner.y) }
    }

    /// Where `position` is on a map that fills `frame`. What is out at sea is kept to the edge.
    pub fn to_screen(self, position: Position, frame: Rect) -> Point {
        let along = |wu: f64, start: u8| {
            let share = (wu / Wu::SQUARE.0 - f64::from(start)) / f64::from(self.side);
            (share.clamp(0.0, 1.0) * f64::from(frame.size.width)) as i32
        };
        let Square { x, y } = self.corner;
        frame.corner + Point { x: along(position.x, x), y: along(position.y, y) }
    }

    fn offset(self, square: Square) -> Option<[i32; 2]> {
        let offset = [square.x.checked_sub(self.corner.x)?, square.y.checked_sub(self.corner.y)?];
        offset.iter().all(|&along| u16::from(along) < self.side).then(|| offset.map(i32::from))
    }
}

/// The map's terrain in flat colours, kept up to date with the scene.
pub struct TerrainTexture {
    known_map: KnownMap,
    extent: MapExtent,
    texture: Texture2D,
}

impl TerrainTexture {
    pub fn new() -> Self {
        Self::of(&KnownMap::default())
    }

    fn of(known_map: &KnownMap) -> Self {
        let extent = MapExtent::of(known_map);
        let side = extent.side * TEXELS_PER_SQUARE;
        let along =
            |start: u8| (0..side).map(move |pixel| start + (pixel / TEXELS_PER_SQUARE) as u8);
        let squares = along(extent.corner.y)
            .flat_map(|y| along(extent.corner.x).map(move |x| Square::new(x, y)));
        let rgba: Vec<_> = squares.flat_map(|square| colour(known_map, square)).collect();
        let texture = graphics::texture(Size::square(side), &rgba);
        texture.set_filter(FilterMode::Linear);
        Self { known_map: known_map.clone(), extent, texture }
    }

    pub fn extent(&self) -> MapExtent {
        self.extent
    }

    pub fn update(&mut self, known_map: &KnownMap) {
        let changes =
            known_map.changes_since(&std::mem::replace(&mut self.known_map, known_map.clone()));
        if changes.len() > MAX_PATCHED_SQUARES {
            *self = Self::of(known_map);
            return;
        }
        for square in changes {
            let Some([x, y]) = self.extent.offset(square) else { continue };
            let bytes = colour(known_map, square)
                .repeat(usize::from(TEXELS_PER_SQUARE * TEXELS_PER_SQUARE));
            let (patch, side) = (
                Image { bytes, width: TEXELS_PER_SQUARE, height: TEXELS_PER_SQUARE },
                i32::from(TEXELS_PER_SQUARE),
            );
            self.texture.update_part(&patch, x * side, y * side, side, side);
        }
    }

    /// Draws the terrain over the whole window, for a zoom too small for the sprites.
    pub fn draw_full_window(&self, camera: &Camera) {
        let [red, green, blue] = terrain_colour(Terrain::DeepSea);
        let window = Rect { corner: Point::default(), size: graphics::size() };
        graphics::tint(window, Color::from_rgba(red, green, blue, u8::MAX));
        let half = Wu::SQUARE.0 / 2.0;
        let corner = camera.on_screen(self.extent.corner.centre().shifted(-half, -half));
        let size = Size::square(self.extent.side * camera.zoom().pixels_per_square());
        graphics::stretch(&self.texture, Rect { corner, size });
    }

    /// Fills `frame`, and outlines what the camera sees.
    pub fn draw(&self, frame: Rect, camera: &Camera, fog: Option<&FogMask>) {
        graphics::stretch(&self.texture, frame);
        if let Some(fog) = fog {
            let end =
                frame.corner + Point { x: frame.size.width.into(), y: frame.size.height.into() };
            fog.draw(frame, [frame.corner, end].map(|it| self.extent.to_map(it, frame)));
        }
        let window = camera.screen();
        let [corner, end] = [(0, 0), (window.width.into(), window.height.into())]
            .map(|(x, y)| self.extent.to_screen(camera.position_at(Point { x, y }), frame));
        let size = Size { width: (end.x - corner.x) as u16, height: (end.y - corner.y) as u16 };
        graphics::outline(Rect { corner, size }, WHITE.with_alpha(0.7));
    }
}

fn colour(known_map: &KnownMap, square: Square) -> [u8; 4] {
    let [red, green, blue] = terrain_colour(known_map.terrain(square));
    [red, green, blue, u8::MAX]
}

#[cfg(test)]
mod tests {
    use bolo_core::terrain::Grid;

    use super::*;

    #[test]
    fn all_the_land_is_shown_wherever_it_lies() {
        for corners in [[(21, 21), (22, 90)], [(21, 235), (235, 21)], [(235, 235), (230, 21)]] {
            let (mut grid, land) = (Grid::default(), corners.map(|(x, y)| Square::new(x, y)));
            for square in land {
                grid.set(square, Terrain::Grass);
            }
            let extent = MapExtent::of(&KnownMap::open(grid));
            assert!(land.iter().all(|&square| extent.offset(square).is_some()), "{extent:?}");
            assert!(extent.side < MapExtent::MAX_SIDE && extent.offset(extent.centre()).is_some());
        }
    }
}
