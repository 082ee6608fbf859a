use std::io::Cursor;

use bolo_core::map::Map;
use bolo_core::terrain::Terrain;
use bolo_core::units::Square;
use image::{ImageFormat, Rgba, RgbaImage};

use super::*;

const GREEN: Rgba<u8> = Rgba([110, 160, 70, 255]);

fn import(bytes: &[u8]) -> Result<bolo_core::terrain::Grid, Error> {
    Picture::read(bytes).map(|picture| picture.terrain(&picture.usual_options()))
}

fn file(picture: &RgbaImage, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.write_to(&mut file, format).unwrap();
    file.into_inner()
}

#[test]
fn one_pixel_a_square_comes_back_the_same() {
    let mut map = Map::default();
    for (x, terrain) in (5..).zip(Terrain::ALL) {
        map.grid.set(Square::new(x, 250), terrain);
    }
    assert_eq!(import(&export(&map, 1).unwrap()).unwrap(), map.grid);
}

#[test]
fn a_map_that_is_repainted_elsewhere_keeps_all_that_a_picture_cannot_hold() {
    let mut map = Map::read(include_bytes!("../../../../maps/poppy-fields.map")).unwrap();
    map.trailer = b"A scenario".to_vec();
    let flooded = Square::all().find(|&it| map.grid.cell(it).is_mined()).unwrap();
    let mut repainted = map.clone();
    repainted.grid.set(flooded, Terrain::River);

    let mut editor = crate::Editor::new(map.clone());
    editor.replace_terrain(import(&export(&repainted, 1).unwrap()).unwrap());
    assert!(*editor.map() == repainted);
    editor.undo();
    assert!(*editor.map() == map);
}

#[test]
fn a_world_that_is_repainted_in_other_colours_stays_where_it_was() {
    let sea = export(&Map::default(), 1).unwrap();
    let mut picture = image::load_from_memory(&sea).unwrap().into_rgba8();
    picture.put_pixel(30, 200, GREEN);
    let grid = import(&file(&picture, ImageFormat::Png)).unwrap();
    assert_eq!(grid.terrain(Square::new(30, 200)), Terrain::Grass);
}

#[test]
fn every_format_is_shrunk_to_fit_and_centred() {
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Gif, ImageFormat::Bmp] {
        let grid = import(&file(&RgbaImage::from_pixel(414, 6, GREEN), format)).unwrap();
        let land: Vec<_> = Square::all().filter(|&it| !grid.terrain(it).is_water()).collect();
        assert_eq!((land[0], land.len()), (Square::new(25, 127), 207 * 3), "{format:?}");
    }
}

#[test]
fn a_smoothed_edge_is_no_third_terrain_but_a_thin_line_is() {
    let (sea, blend, road) =
        (Rgba([22, 64, 108, 255]), Rgba([60, 105, 92, 255]), Rgba([80, 84, 96, 255]));
    let row = [sea, sea, blend, GREEN, GREEN, road, GREEN];
    let picture = RgbaImage::from_fn(7, 3, |x, _| row[x as usize]);
    let grid = import(&file(&picture, ImageFormat::Png)).unwrap();
    let terrain = [127, 128, 130].map(|x| grid.terrain(Square::new(x, 128)));
    assert_eq!(terrain, [Terrain::DeepSea, Terrain::Grass, Terrain::Road]);
}

#[test]
fn what_is_clear_is_sea() {
    let clear = RgbaImage::from_pixel(9, 9, Rgba([110, 160, 70, 0]));
    assert_eq!(import(&file(&clear, ImageFormat::Png)).unwrap(), Map::default().grid);
}

#[test]
fn what_cannot_be_done_is_refused_with_its_cause() {
    let wide = file(&RgbaImage::new(MAX_SIDE + 1, 1), ImageFormat::Png);
    assert!(matches!(import(&wide), Err(Error::TooManyPixels { .. })));
    assert!(matches!(import(&wide[..20]), Err(Error::Damaged(_))));
    assert!(matches!(import(b"hello"), Err(Error::NotAPicture)));
    assert!(matches!(import(&vec![0; MAX_BYTES + 1]), Err(Error::FileTooLarge)));
    assert!(matches!(export(&Map::default(), 0), Err(Error::Scale { .. })));
}

#[test]
fn each_colour_can_be_given_any_terrain_at_any_scale_even_two_that_suggest_the_same() {
    let colours = [Rgba([255, 255, 255, 255]), Rgba([255, 255, 190, 255])];
    let image = RgbaImage::from_fn(8, 2, |x, _| colours[usize::from(x >= 6)]);
    let picture = Picture::read(&file(&image, ImageFormat::Png)).unwrap();
    let found = Vec::from_iter(picture.colours().iter().map(|it| (Rgba(it.rgba), it.share)));
    assert_eq!(found, [(colours[0], 0.75), (colours[1], 0.25)]);
    let grid =
        picture.terrain(&ImportOptions { span: 40, terrains: vec![Terrain::Wall, Terrain::Swamp] });
    let count = |terrain| Square::all().filter(|&it| grid.terrain(it) == terrain).count();
    assert_eq!([Terrain::Wall, Terrain::Swamp].map(count), [300, 100]);
}
