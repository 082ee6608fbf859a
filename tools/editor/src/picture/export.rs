//! A map as a PNG, painted and packed a strip at a time.

use std::io::Write;

use bolo_core::allegiance::Allegiance;
use bolo_core::map::Map;
use bolo_core::rules;
use bolo_core::scene::{self, Scene};
use bolo_core::terrain::{KnownMap, Terrain};
use bolo_core::units::{Position, Square, Wu};
use bolo_view::{Camera, ObjectList, Size, Zoom, render, terrain_colour};

use super::{Error, LARGEST_SCALE, MAX_SIDE};

/// The sea shown round the map, in squares.
const MARGIN: u8 = 3;
/// About how many rows of pixels are in memory at once.
const STRIP: u16 = 512;

/// A PNG in the game's art, cropped to what the map holds. Under 4 pixels a square, which is too
/// small for the art, it is the whole world's terrain in the plain colours that `import` knows.
pub fn export(map: &Map, pixels_per_square: u16) -> Result<Vec<u8>, Error> {
    let (scale, [(west, columns), (north, rows)]) = (pixels_per_square, crop(map));
    let largest = LARGEST_SCALE.min(MAX_SIDE as u16 / columns.max(rows));
    if !(1..=largest).contains(&scale) {
        return Err(Error::Scale { largest });
    }
    let zoom = Zoom::new(scale);
    let png = if zoom.pixels_per_square() == scale {
        let (chart, objects) = (KnownMap::open(map.grid.clone()), objects(map));
        // Even numbers of squares put the camera's centre on a whole pixel.
        let step = (STRIP / scale) & !1;
        let strips = (0..rows).step_by(step.into()).map(|top| {
            let tall = step.min(rows - top);
            let middle = |from: u16, span: u16| Wu::squares((from + span / 2).into()).0;
            let centre = Position { x: middle(west, columns), y: middle(north + top, tall) };
            let size = Size { width: columns * scale, height: tall * scale };
            let strip = render(&chart, &objects, &Camera::new(centre, zoom, size));
            strip.rgba().to_vec()
        });
        encode(columns * scale, rows * scale, strips)
    } else {
        let side = 256 * scale;
        let pixel = |x: u16, y: u16| {
            let square = Square::new((x / scale) as u8, (y / scale) as u8);
            let [red, green, blue] = terrain_colour(map.grid.terrain(square));
            [red, green, blue, u8::MAX]
        };
        encode(side, side, (0..side).map(|y| (0..side).flat_map(|x| pixel(x, y)).collect()))
    };
    png.map_err(|error| Error::Encoding(error.to_string()))
}

/// For each axis, the first square that is shown and how many are, which is even.
fn crop(map: &Map) -> [(u16, u16); 2] {
    let land = Square::all().filter(|&square| map.grid.terrain(square) != Terrain::DeepSea);
    let shown: Vec<_> = land
        .chain(map.pillboxes.iter().map(|pillbox| pillbox.square))
        .chain(map.bases.iter().map(|base| base.square))
        .chain(map.starts.iter().map(|start| start.square).filter(|it| !it.is_border()))
        .collect();
    let axes: [fn(&Square) -> u8; 2] = [|square| square.x, |square| square.y];
    axes.map(|axis| {
        let low = shown.iter().map(axis).min().unwrap_or(128).saturating_sub(MARGIN) & !1;
        let high = shown.iter().map(axis).max().unwrap_or(128).saturating_add(MARGIN) | 1;
        (low.into(), u16::from(high - low) + 1)
    })
}

/// The map's objects as nobody's, with a tank afloat on each start.
pub fn objects(map: &Map) -> ObjectList {
    let mut scene = Scene::default();
    for base in &map.bases {
        let shown = scene::Base {
            square: base.square,
            allegiance: Allegiance::Neutral,
            ..scene::Base::default()
        };
        scene.bases.push(shown);
    }
    for pillbox in &map.pillboxes {
        let shown = scene::Pillbox {
            square: Some(pillbox.square),
            allegiance: Allegiance::Neutral,
            armour: pillbox.armour.min(rules::pillbox::MOST_ARMOUR),
            ..scene::Pillbox::default()
        };
        scene.pillboxes.push(shown);
    }
    for start in &map.starts {
        let shown = scene::Tank {
            position: start.square.centre(),
            heading: start.facing().heading(),
            afloat: true,
            ..scene::Tank::default()
        };
        scene.tanks.push(shown);
    }
    ObjectList::of(&scene)
}

fn encode(
    width: u16,
    height: u16,
    strips: impl Iterator<Item = Vec<u8>>,
) -> Result<Vec<u8>, png::EncodingError> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width.into(), height.into());
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer()?;
    for strip in strips {
        stream.write_all(&strip)?;
    }
    stream.finish()?;
    writer.finish()?;
    Ok(file)
}
