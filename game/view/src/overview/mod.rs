//! A picture of a whole map, for previews.

mod flat;

use bolo_core::map::Map;
use bolo_core::terrain::{KnownMap, Terrain};
use bolo_core::units::{Position, Square, Wu};

pub use self::flat::terrain_colour;
use crate::art::{OverviewMarker, Palette, Sprite, SpriteCache};
use crate::geometry::{Point, Size, Tile};
use crate::{Camera, Image, ObjectList, Zoom, render};

const MAX_PIXELS: u16 = 4096;
/// With fewer pixels a square, the battlefield's art is a blur and flat colours are clearer.
const MIN_PIXELS_FOR_ART: f32 = 8.0;

/// An opaque picture `pixels` square (4,096 at most), cropped to what the map holds. Bases are
/// gold squares, pillboxes orange discs and starts white arrows.
pub fn overview(map: &Map, pixels: u16) -> Image {
    let (pixels, crop) = (pixels.clamp(1, MAX_PIXELS), Crop::of(map));
    let scale = f32::from(pixels) / f32::from(crop.span);
    // Painted larger and shrunk, since a square is painted on whole pixels.
    let side = (scale * 1.5).ceil().max(2.0) as u16;
    let large = if scale < MIN_PIXELS_FOR_ART {
        flat::paint(&map.grid, crop, side)
    } else {
        let zoom = Zoom::new(side);
        let screen = Size::square(crop.span * zoom.pixels_per_square());
        let camera = Camera::new(crop.middle(), zoom, screen);
        render(&KnownMap::open(map.grid.clone()), &ObjectList::default(), &camera)
    };
    let mut picture = large.shrunk(Size::square(pixels));

    let marker_side = (4.5 + f32::from(pixels) / 80.0).max(scale);
    let mut sprites = SpriteCache::new(Zoom::new(marker_side as u16), Palette::Usual);
    for (square, marker) in markers(map) {
        let place = |at: u8, from: i32| (((i32::from(at) - from) as f32 + 0.5) * scale) as i32;
        let centre = Point { x: place(square.x, crop.corner.x), y: place(square.y, crop.corner.y) };
        sprites.draw(Sprite::OverviewMarker(marker), centre, &mut picture);
    }
    picture
}

fn markers(map: &Map) -> impl Iterator<Item = (Square, OverviewMarker)> {
    let starts =
        map.starts.iter().map(|s| (s.square, OverviewMarker::Start(s.facing().heading().into())));
    let pillboxes = map.pillboxes.iter().map(|pillbox| (pillbox.square, OverviewMarker::Pillbox));
    starts.chain(pillboxes).chain(map.bases.iter().map(|base| (base.square, OverviewMarker::Base)))
}

/// The square part of the map that is shown. It may reach beyond the map's edge.
#[derive(Clone, Copy)]
struct Crop {
    corner: Tile,
    /// In squares.
    span: u16,
}

impl Crop {
    const MIN_SPAN: u16 = 24;

    fn of(map: &Map) -> Self {
        let land = Square::all().filter(|&square| map.grid.terrain(square) != Terrain::DeepSea);
        let shown: Vec<_> = land.chain(markers(map).map(|(square, _)| square)).collect();
        let extent = |axis: fn(&Square) -> u8| {
            let along = || shown.iter().map(axis).map(u16::from);
            along().min().zip(along().max()).map_or((0, 0), |(low, high)| (low, high - low + 1))
        };
        let ((west, width), (north, height)) = (extent(|s| s.x), extent(|s| s.y));
        let longest = width.max(height);
        let span = (longest + 2 * (2 + longest / 32)).max(Self::MIN_SPAN);
        let start = |low: u16, length: u16| i32::from(low) - i32::from((span - length) / 2);
        Self { corner: Tile { x: start(west, width), y: start(north, height) }, span }
    }

    fn middle(self) -> Position {
        let along = |start: i32| Wu::squares(f64::from(start) + f64::from(self.span) / 2.0).0;
        Position { x: along(self.corner.x), y: along(self.corner.y) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn island() -> Map {
        Map::read(include_bytes!("../../../../maps/kestrel-island.map")).unwrap()
    }

    #[test]
    fn any_map_at_any_size_gives_an_opaque_square() {
        let mut empty = island();
        (empty.grid, empty.bases, empty.pillboxes, empty.starts) = Default::default();
        let mut vast = empty.clone();
        vast.grid.set(Square::new(0, 0), Terrain::Grass);
        vast.grid.set(Square::new(255, 255), Terrain::Wall);
        for map in [island(), empty, vast] {
            for pixels in [0, 7, 160, 201] {
                let picture = overview(&map, pixels);
                assert_eq!(picture.size(), Size::square(pixels.max(1)));
                assert!(picture.rgba().chunks(4).all(|pixel| pixel[3] == u8::MAX));
            }
        }
    }

    #[test]
    fn a_small_island_in_a_corner_is_centred_whether_sketched_or_painted() {
        let mut map = island();
        (map.grid, map.bases, map.pillboxes, map.starts) = Default::default();
        for square in Square::all().filter(|s| s.axis_distance(Square::new(40, 200)) < 9) {
            map.grid.set(square, Terrain::Grass);
        }
        for pixels in [100_u16, 300] {
            let (picture, side) = (overview(&map, pixels), usize::from(pixels));
            let is_green = |percent: usize| {
                let pixel = &picture.rgba()[side * percent / 100 * (side + 1) * 4..];
                pixel[1] > pixel[2]
            };
            assert_eq!([2, 25, 50, 75, 97].map(is_green), [false, true, true, true, false]);
        }
    }

    #[test]
    fn bases_pillboxes_and_starts_each_show_on_a_thumbnail() {
        let removals: [fn(&mut Map); 3] =
            [|map| map.bases.clear(), |map| map.pillboxes.clear(), |map| map.starts.clear()];
        for remove in removals {
            let mut map = island();
            // Land beyond the starts keeps the crop the same without them.
            map.grid.set(Square::new(30, 30), Terrain::Grass);
            map.grid.set(Square::new(225, 225), Terrain::Grass);
            let whole = overview(&map, 160);
            remove(&mut map);
            assert_ne!(overview(&map, 160), whole);
        }
    }
}
