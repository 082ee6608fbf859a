use super::*;

#[test]
fn a_fast_drag_leaves_no_gaps_and_is_one_step() {
    let mut editor = drawn(&[]);
    stroke(&mut editor, Tool::Pencil, &[(-3, -1), (3, -1), (1, 1)]);
    assert_shows(&editor, &["ggggggg", ".....g.", "....g.."]);
    editor.undo();
    assert_shows(&editor, &["."]);
    assert!(!editor.can_undo());
}

#[test]
fn the_brush_is_round() {
    let mut editor = drawn(&[]);
    editor.settings.brush = 5;
    stroke(&mut editor, Tool::Pencil, &[(0, 0)]);
    assert_shows(&editor, &[".ggg.", "ggggg", "ggggg", "ggggg", ".ggg."]);
    assert_eq!(editor.footprint(at(0, 0)).squares().len(), 21);
}

#[test]
fn a_shape_is_previewed_and_can_be_cancelled() {
    let mut editor = drawn(&["TTT"]);
    let untouched = editor.revision();
    editor.settings.tool = Tool::Line;
    editor.press(at(-1, -1));
    editor.drag(at(1, 1));
    assert_shows(&editor, &["g..", "TgT", "..g"]);
    let diagonal = editor.revision();
    editor.drag(at(1, -1));
    assert_shows(&editor, &["ggg", "TTT", "..."]);
    assert!(![untouched, diagonal].contains(&editor.revision()));
    editor.cancel();
    assert_shows(&editor, &["TTT"]);
    assert_eq!(editor.revision(), untouched);
}

#[test]
fn rectangles_and_ovals_are_filled_or_outlined() {
    for (tool, filled, brush, picture) in [
        (Tool::Rectangle, true, 1, ["ggggggg"; 5]),
        (Tool::Rectangle, false, 1, ["ggggggg", "g.....g", "g.....g", "g.....g", "ggggggg"]),
        (Tool::Rectangle, false, 2, ["ggggggg", "ggggggg", "gg...gg", "ggggggg", "ggggggg"]),
        (Tool::Oval, true, 1, [".ggggg.", "ggggggg", "ggggggg", "ggggggg", ".ggggg."]),
        (Tool::Oval, false, 1, [".ggggg.", "gg...gg", "g.....g", "gg...gg", ".ggggg."]),
    ] {
        let mut editor = drawn(&[]);
        (editor.settings.filled, editor.settings.brush) = (filled, brush);
        stroke(&mut editor, tool, &[(3, -2), (9, 9), (-3, 2)]);
        assert_shows(&editor, &picture);
    }
}

#[test]
fn a_fill_stops_at_diagonals_and_keeps_mines() {
    let mut editor = drawn(&["gg#", "*#g", "#gg"]);
    editor.settings.paint = Paint::Terrain(Terrain::Road);
    stroke(&mut editor, Tool::Fill, &[(-1, -1)]);
    assert_shows(&editor, &["==#", "*#g", "#gg"]);
    assert_eq!(editor.map().grid.terrain(at(-1, 0)), Terrain::Road);
}

#[test]
fn land_stays_in_the_playable_area_but_the_rim_can_be_erased() {
    let mut editor = drawn(&[]);
    stroke(&mut editor, Tool::Fill, &[(0, 0)]);
    let statistics = Statistics::of(editor.map());
    assert_eq!((statistics.land, statistics.extent), (215 * 215, Some(Area::PLAYABLE)));
    stroke(&mut editor, Tool::Pencil, &[(108, 0)]);
    assert_eq!(editor.refusal(), Some(EditError::OutsidePlayableArea));

    editor.open(flawed().into());
    stroke(&mut editor, Tool::Eraser, &[(-128, -125)]);
    assert_eq!(editor.map().grid.cell(Square::new(0, 3)), Cell::SEA);
}

#[test]
fn mines_go_only_where_they_can_lie() {
    let mut editor = drawn(&[TERRAINS]);
    editor.settings.paint = Paint::Mine;
    stroke(&mut editor, Tool::Pencil, &[(-5, 0)]);
    assert_eq!(editor.refusal(), Some(EditError::NoGroundForMine));
    assert!(!editor.can_undo());
    stroke(&mut editor, Tool::Line, &[(-5, 0), (5, 0)]);
    assert_shows(&editor, &["#~******%b."]);
    stroke(&mut editor, Tool::Eraser, &[(-5, 0), (5, 0)]);
    assert_shows(&editor, &[TERRAINS]);
}

#[test]
fn every_terrain_can_be_picked_and_painted() {
    let mut editor = drawn(&["#~sc=Trg%b.", "ggggggggggg"]);
    for east in -5..=5 {
        stroke(&mut editor, Tool::Picker, &[(east, -1)]);
        stroke(&mut editor, Tool::Pencil, &[(east, 0)]);
    }
    assert_shows(&editor, &[TERRAINS, TERRAINS]);
}

#[test]
fn the_eraser_takes_objects_too() {
    let mut editor = drawn(&["PB*^P"]);
    stroke(&mut editor, Tool::Eraser, &[(-2, 0), (1, 0)]);
    assert_shows(&editor, &["....P"]);
}

#[test]
fn each_symmetry_copies_a_stroke() {
    for (symmetry, picture) in [
        (SymmetryKind::None, ["gg...", ".....", ".....", ".....", "....."]),
        (SymmetryKind::LeftRight, ["gg.gg", ".....", ".....", ".....", "....."]),
        (SymmetryKind::TopBottom, ["gg...", ".....", ".....", ".....", "gg..."]),
        (SymmetryKind::Both, ["gg.gg", ".....", ".....", ".....", "gg.gg"]),
        (SymmetryKind::HalfTurn, ["gg...", ".....", ".....", ".....", "...gg"]),
        (SymmetryKind::QuarterTurn, ["gg..g", "....g", ".....", "g....", "g..gg"]),
    ] {
        let mut editor = drawn(&[]);
        editor.settings.symmetry = symmetry.into();
        stroke(&mut editor, Tool::Pencil, &[(-2, -2), (-1, -2)]);
        assert_shows(&editor, &picture);
        assert_eq!(Symmetry::from(symmetry).images(MIDDLE).count(), 1);
    }
    let corner = Area::PLAYABLE.north_west();
    assert_eq!(
        Area::bounding(Symmetry::from(SymmetryKind::HalfTurn).images(corner)),
        Some(Area::PLAYABLE)
    );
}

#[test]
fn statistics_count_what_is_there() {
    let statistics = Statistics::of(drawn(&["PPB*~#^"]).map());
    let Statistics { land, mines, pillboxes, bases, starts, .. } = statistics;
    assert_eq!([land, mines, pillboxes, bases, starts], [5, 1, 2, 1, 1]);
    assert!(statistics.terrain.contains(&(Terrain::Grass, 4)));
    assert!(statistics.terrain.contains(&(Terrain::DeepSea, 215 * 215 - 6)));
    assert_eq!(statistics.extent, Some(Area::between(at(-3, 0), at(3, 0))));
}

#[test]
fn an_axis_can_lie_between_squares() {
    let mut editor = drawn(&[]);
    editor.settings.symmetry = Symmetry::new(SymmetryKind::QuarterTurn, Axis::near([127.5, 127.5]));
    stroke(&mut editor, Tool::Pencil, &[(-1, -2)]);
    assert_shows(&editor, &[".g..", "...g", "g...", "..g."]);
}

#[test]
fn text_is_painted_and_a_letter_that_we_lack_is_named() {
    let mut editor = drawn(&[]);
    editor.text = "Hi!".into();
    stroke(&mut editor, Tool::Text, &[(9, 9), (0, 0)]);
    assert_shows(&editor, &["g.g.ggg.g", "g.g..g..g", "ggg..g..g", "g.g..g...", "g.g.ggg.g"]);
    editor.text = "Hé".into();
    stroke(&mut editor, Tool::Text, &[(9, 9)]);
    assert_eq!(editor.refusal(), Some(EditError::NoLetter('é')));
}

#[test]
fn mines_are_laid_in_a_pattern_that_keeps_the_symmetry() {
    let mut editor = drawn(&["gggg", "gggg"]);
    (editor.settings.paint, editor.settings.mines) = (Paint::Mine, MinePattern::Chequer);
    stroke(&mut editor, Tool::Fill, &[(0, 0)]);
    assert_shows(&editor, &["g*g*", "*g*g"]);
    editor.undo();
    editor.settings.symmetry = Symmetry::new(SymmetryKind::LeftRight, Axis::near([127.5, 0.0]));
    stroke(&mut editor, Tool::Fill, &[(0, 0)]);
    assert_shows(&editor, &["g**g", "*gg*"]);
}
