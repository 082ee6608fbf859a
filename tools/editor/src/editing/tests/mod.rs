//! Maps are drawn as rows of characters, centred on the middle square.

mod objects;
mod painting;
mod selecting;
mod undoing;

use bolo_core::map::Start;
use bolo_core::terrain::{Cell, Terrain};
use bolo_core::units::{Facing, Square};

use super::*;
use crate::objects::ObjectData;
use crate::{Area, Axis, MAX_OBJECTS_PER_KIND, MIDDLE, ObjectKind, SymmetryKind, Transform};

/// In the order of [`Terrain::ALL`]. `*` is a mine, `P` and `B` stand on grass, arrows are starts.
const TERRAINS: &str = "#~sc=Trg%b.";
const ARROWS: &str = "^>v<";

/// So far east and south of the middle.
fn at(east: i32, south: i32) -> Square {
    MIDDLE.offset(east, south).unwrap()
}

fn squares<'a>(picture: &'a [&str]) -> impl Iterator<Item = (Square, char)> + 'a {
    picture.iter().zip(-(picture.len() as i32 / 2)..).flat_map(|(row, south)| {
        row.chars().zip(-(row.len() as i32 / 2)..).map(move |(sign, east)| (at(east, south), sign))
    })
}

fn drawn(picture: &[&str]) -> Editor {
    let mut map = Map::default();
    for (square, sign) in squares(picture) {
        if let Some(quarter) = ARROWS.find(sign) {
            map.starts.push(Start::new(square, Facing::new(4 * quarter as u8)));
            continue;
        }
        let terrain = TERRAINS.find(sign).map_or(Terrain::Grass, |index| Terrain::ALL[index]);
        map.grid.set(square, Cell::new(terrain).with_mine(sign == '*'));
        match sign {
            'P' => ObjectData::new(ObjectKind::Pillbox, square).store(&mut map, None),
            'B' => ObjectData::new(ObjectKind::Base, square).store(&mut map, None),
            _ => {}
        }
    }
    asymmetric(map)
}

/// With no symmetry chosen, whatever the map has.
fn asymmetric(map: Map) -> Editor {
    Editor { settings: ToolSettings::default(), ..Editor::new(map) }
}

fn chose(editor: &mut Editor, object: Object) -> &mut Editor {
    editor.choose([object]);
    editor
}

fn sign(map: &Map, square: Square) -> char {
    let nth = |signs: &str, index: u8| char::from(signs.as_bytes()[usize::from(index)]);
    match Object::at(map, square) {
        Some(Object::Pillbox(_)) => 'P',
        Some(Object::Base(_)) => 'B',
        Some(Object::Start(index)) => match map.starts[index].facing().index() {
            point if point % 4 == 0 => nth(ARROWS, point / 4),
            _ => 'S',
        },
        None if map.grid.cell(square).is_mined() => '*',
        None => nth(TERRAINS, map.grid.terrain(square) as u8),
    }
}

/// The map is `picture` with nothing round it.
#[track_caller]
fn assert_shows(editor: &Editor, picture: &[&str]) {
    let signs: Vec<_> = squares(picture).map(|(square, _)| sign(editor.map(), square)).collect();
    let rows: Vec<String> = signs.chunks(picture[0].len()).map(String::from_iter).collect();
    assert!(rows == picture, "the map shows\n{}", rows.join("\n"));
    let frame = Area::bounding(squares(picture).map(|(square, _)| square)).unwrap();
    assert_eq!(editor.map().extent().map_or(frame, |used| used.joined(frame)), frame);
}

fn stroke(editor: &mut Editor, tool: Tool, path: &[(i32, i32)]) {
    editor.settings.tool = tool;
    editor.press(at(path[0].0, path[0].1));
    path[1..].iter().for_each(|&(east, south)| editor.drag(at(east, south)));
    editor.release();
}

/// Too many pillboxes, two to a square, values out of range, land in the rim and a trailer.
fn flawed() -> Map {
    let mut map = drawn(&["PPPPPPPPP", "PPPPPPPPP", "g*gB~~T##", "..^...<.."]).map().clone();
    map.pillboxes[1].square = map.pillboxes[0].square;
    (map.pillboxes[2].speed, map.pillboxes[2].owner) = (0, 16);
    map.bases[0].shells = 255;
    map.starts[0].direction = 99;
    map.starts.push(Start { square: Square::new(255, 255), direction: 0 });
    map.grid.set(Square::new(0, 3), Terrain::Forest);
    map.trailer = b"Symmetry".to_vec();
    map
}
