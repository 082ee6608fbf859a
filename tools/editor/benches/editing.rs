//! How long the heaviest edits take on the largest map in the folder BOLO_TEST_MAPS.

#[path = "../../../benches/table.rs"]
mod table;

use std::time::{Duration, Instant};

use bolo_core::map::Map;
use bolo_core::terrain::Terrain;
use bolo_core::units::Square;
use bolo_editor::{Area, Editor, Paint, Statistics, Symmetry, Tool, ToolSettings};

const ROUNDS: usize = 30;
const FRAME: &str = "16 ms";

fn main() {
    table::print(&[("editing", editing)]);
}

fn editing() {
    let map = largest_map();
    table::row("Squares of land on the map", &Statistics::of(&map).land.to_string(), "");
    let mut editor = Editor::new(map);
    editor.settings.symmetry = Symmetry::QuarterTurn;
    editor.settings.brush = *ToolSettings::BRUSHES.end();
    editor.settings.paint = Paint::Terrain(Terrain::Rubble);
    let (first, last) = (Area::PLAYABLE.north_west(), Area::PLAYABLE.south_east());

    measure(
        "Largest brush, fourfold, across the map",
        &mut editor,
        Tool::Pencil,
        first,
        Square::new(last.x, 150),
    );
    measure("Whole-map rectangle, fourfold", &mut editor, Tool::Rectangle, first, last);
    editor.settings.filled = false;
    measure("Whole-map oval outline, fourfold", &mut editor, Tool::Oval, first, last);

    // With one terrain everywhere, a fill reaches every square.
    (editor.settings.tool, editor.settings.filled) = (Tool::Rectangle, true);
    editor.press(first);
    editor.drag(last);
    editor.release();
    editor.settings.paint = Paint::Terrain(Terrain::Forest);
    measure("Whole-map fill, fourfold", &mut editor, Tool::Fill, first, first);
}

/// Times a whole gesture, as if it all fell within one frame, and then its undo.
fn measure(name: &str, editor: &mut Editor, tool: Tool, from: Square, to: Square) {
    let (mut edits, mut undos) = (Vec::new(), Vec::new());
    editor.settings.tool = tool;
    for _ in 0..ROUNDS {
        let before = editor.revision();
        edits.push(timed(|| {
            editor.press(from);
            editor.drag(to);
            editor.release();
        }));
        assert_ne!(editor.revision(), before, "{name} changed nothing");
        undos.push(timed(|| editor.undo()));
    }
    let [edits, undos] = [edits, undos].map(|times| table::spread(times, table::WORST));
    table::row(name, &format!("{edits}; undo: {undos}"), FRAME);
}

fn timed(work: impl FnOnce()) -> Duration {
    let began = Instant::now();
    work();
    began.elapsed()
}

fn largest_map() -> Map {
    let folder = std::env::var_os("BOLO_TEST_MAPS").expect("BOLO_TEST_MAPS names a folder of maps");
    let files = std::fs::read_dir(folder).expect("BOLO_TEST_MAPS can be read").flatten();
    let maps = files.filter_map(|file| Map::read(&std::fs::read(file.path()).ok()?).ok());
    maps.max_by_key(|map| Statistics::of(map).land).expect("BOLO_TEST_MAPS holds a map")
}
