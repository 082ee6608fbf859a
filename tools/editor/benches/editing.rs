//! How long the heaviest edits take with their redraw, on the largest map in the folder BOLO_TEST_MAPS.

#[path = "../../../benches/table.rs"]
mod table;

use std::time::Instant;

use bolo_core::map::Map;
use bolo_core::terrain::Terrain;
use bolo_core::units::Square;
use bolo_editor::generator::{Recipe, generate_patch};
use bolo_editor::picture::MapCanvas;
use bolo_editor::{
    Area, Editor, MIDDLE, MinePattern, Paint, Part, Statistics, SymmetryKind, Tool, ToolSettings,
    WandReach, stamps,
};
use bolo_view::{Camera, Size, Zoom};

const ROUNDS: usize = 12;
/// The map's part of a window of 1920 by 1080, at the least zoom that has the art and at the usual one.
const VIEW: Size = Size { width: 1110, height: 970 };
const ZOOMS: [u16; 2] = [4, 20];

fn main() {
    table::print(&[("editing", editing)]);
}

fn editing() {
    let map = largest_map();
    table::row("Squares of land on the map", &Statistics::of(&map).land.to_string(), "");
    let (first, last) = Area::PLAYABLE.corners();
    let quarter = Area::between(first, Square::new(127, 127));
    let patch = generate_patch(&Recipe::default(), quarter, false);
    let row = |name, edit: &dyn Fn(&mut Editor)| measure(name, &map, edit);
    row("Largest brush, across the map", &|it| {
        drag(it, Tool::Pencil, first, Square::new(last.x, 150))
    });
    row("Whole-map rectangle", &|it| drag(it, Tool::Rectangle, first, last));
    row("Whole-map oval", &|it| drag(it, Tool::Oval, first, last));
    row("Scattered mines over a selected map", &|it| {
        (it.settings.paint, it.settings.mines) = (Paint::Mine, MinePattern::Scatter);
        it.select_all();
        drag(it, Tool::Fill, MIDDLE, MIDDLE);
    });
    row("Wand on the whole island, and a turn", &|it| {
        it.settings.wand = WandReach::Island;
        let land = Square::all().filter(|&at| map.grid.terrain(at) != Terrain::DeepSea);
        let inland =
            land.min_by_key(|at| at.x.abs_diff(128).max(at.y.abs_diff(128))).unwrap_or(MIDDLE);
        drag(it, Tool::Wand, inland, inland);
        it.transform(bolo_editor::Transform::Clockwise);
    });
    row("Moving a quarter of the map", &|it| {
        it.select(quarter);
        it.nudge(1, 1);
    });
    row("Stamp", &|it| drag(it, Tool::Stamp, MIDDLE, Square::new(120, 120)));
    row("Largest text", &|it| drag(it, Tool::Text, MIDDLE, MIDDLE));
    row("Generated terrain into a quarter", &|it| {
        it.select(quarter);
        it.patch(&patch);
    });
    // Mending refuses to copy what is outside the playable area, and this map has land there.
    let mut inside = Map { grid: map.grid.clone(), ..Map::default() };
    let outside = Square::all().filter(|&at| !Area::PLAYABLE.contains(at));
    outside.for_each(|at| inside.grid.set(at, Terrain::DeepSea));
    measure("Finding the symmetry, and mending one", &inside, &|it| {
        it.find_symmetry();
        it.settings.symmetry =
            bolo_editor::Symmetry::new(SymmetryKind::Both, bolo_editor::Axis::near([128.0, 128.0]));
        it.mend_symmetry(Part::NorthWest);
    });
}

fn drag(editor: &mut Editor, tool: Tool, from: Square, to: Square) {
    editor.settings.tool = tool;
    editor.press(from);
    editor.drag(to);
    editor.release();
}

/// Times every frame from a whole edit until the picture has caught up, and then from its undo.
fn measure(name: &str, map: &Map, edit: &dyn Fn(&mut Editor)) {
    let (mut frames, mut longest_wait) = (Vec::new(), 0);
    for zoom in ZOOMS {
        let camera = Camera::new(MIDDLE.centre(), Zoom::new(zoom), VIEW);
        let (mut editor, mut canvas) = (Editor::new(map.clone()), MapCanvas::default());
        editor.text = "Bolo".into();
        stamps::bundled().take(1).for_each(|(_, stamp)| editor.load_stamp(&stamp));
        while !redraw(&mut canvas, &editor, &camera) {}
        for round in 0..2 * ROUNDS {
            editor.settings = ToolSettings {
                symmetry: SymmetryKind::QuarterTurn.into(),
                brush: *ToolSettings::BRUSHES.end(),
                paint: Paint::Terrain(Terrain::Rubble),
                ..ToolSettings::default()
            };
            let (before, mut began) = (editor.revision(), Instant::now());
            if round % 2 == 0 {
                edit(&mut editor)
            } else {
                editor.undo()
            }
            for count in 1.. {
                let is_done = redraw(&mut canvas, &editor, &camera);
                frames.push(std::mem::replace(&mut began, Instant::now()).elapsed());
                longest_wait = longest_wait.max(count);
                if is_done {
                    break;
                }
            }
            assert_ne!(editor.revision(), before, "{name} changed nothing: {:?}", editor.refusal());
        }
    }
    table::row(
        name,
        &format!("{}; drawn in {longest_wait} frames", table::spread(frames, table::WORST)),
        "16 ms",
    );
}

/// Says whether the picture has caught up. The patches are copied, as they are for the screen.
fn redraw(canvas: &mut MapCanvas, editor: &Editor, camera: &Camera) -> bool {
    for patch in canvas.update(editor.map(), camera).patches() {
        std::hint::black_box(patch.image.rgba().to_vec());
    }
    canvas.unpainted().is_empty()
}

fn largest_map() -> Map {
    let folder = std::env::var_os("BOLO_TEST_MAPS").expect("BOLO_TEST_MAPS names a folder of maps");
    let files = std::fs::read_dir(folder).expect("BOLO_TEST_MAPS can be read").flatten();
    let maps = files.filter_map(|file| Map::read(&std::fs::read(file.path()).ok()?).ok());
    maps.max_by_key(|map| Statistics::of(map).land).expect("BOLO_TEST_MAPS holds a map")
}
