use super::*;

#[test]
fn a_moved_selection_uncovers_what_it_passed_over() {
    let mut editor = drawn(&["*PTBT.."]);
    editor.settings.paint = Paint::SEA;
    stroke(&mut editor, Tool::Select, &[(-3, 0), (-2, 0)]);
    stroke(&mut editor, Tool::Select, &[(-3, 0), (-1, 0)]);
    assert_shows(&editor, &["..*PT.."]);
    editor.nudge(1, 0);
    assert_shows(&editor, &["..TBP.."]);
    editor.nudge(2, 0);
    assert_shows(&editor, &["..TBT*P"]);
    editor.press(at(3, 0));
    editor.drag(at(0, 5));
    editor.cancel();
    assert_shows(&editor, &["..TBT*P"]);
    assert_eq!(
        editor.selection().and_then(Stencil::bounds),
        Some(Area::between(at(2, 0), at(3, 0)))
    );
}

#[test]
fn cut_copy_paste_and_delete_take_objects_along() {
    let mut editor = drawn(&["TB^...."]);
    editor.paste(None);
    assert_eq!(editor.refusal(), Some(EditError::NothingCopied));
    editor.select(Area::between(at(-3, 0), at(-1, 0)));
    editor.cut();
    assert_shows(&editor, &["."]);
    editor.paste(Some(at(2, 0)));
    editor.paste(None);
    assert_shows(&editor, &["TB^.TB^"]);
    editor.paste(None);
    editor.delete();
    assert_shows(&editor, &["TB^.TB^"]);
    editor.select_all();
    editor.delete();
    assert_eq!(*editor.map(), Map::default());
}

#[test]
fn a_paste_leaves_out_what_is_over_the_limit() {
    let mut editor = drawn(&["PPPPPPPPP"]);
    editor.select(Area::between(at(-4, 0), at(4, 0)));
    editor.copy();
    editor.paste(Some(at(0, 1)));
    assert_shows(&editor, &[".........", "PPPPPPPPP", "PPPPPPPgg"]);
    assert_eq!(editor.refusal(), Some(EditError::LeftOut(ObjectKind::Pillbox)));
}

#[test]
fn flips_and_turns_turn_starts() {
    for (transform, picture) in [
        (Transform::FlipLeftRight, ["^.P", "..T", "<.."]),
        (Transform::FlipTopBottom, ["..>", "T..", "P.v"]),
        (Transform::Clockwise, [".TP", "...", "v.>"]),
        (Transform::HalfTurn, ["<..", "..T", "v.P"]),
        (Transform::Anticlockwise, ["<.^", "...", "PT."]),
    ] {
        let mut editor = drawn(&["P.^", "T..", "..>"]);
        editor.select_all();
        editor.transform(transform);
        assert_shows(&editor, &picture);
    }
}

#[test]
fn four_quarter_turns_of_an_oblong_change_nothing() {
    let mut editor = drawn(&["TTTTT", "PB^=#", "~~~~~"]);
    editor.settings.paint = Paint::SEA;
    let before = editor.map().clone();
    editor.select(Area::between(at(-2, 0), at(1, 0)));
    for turns in 1..=4 {
        editor.transform(Transform::Clockwise);
        assert_eq!(*editor.map() == before, turns == 4);
    }
}

#[test]
fn nothing_is_pushed_out_of_the_playable_area() {
    let mut editor = drawn(&["PgB"]);
    editor.select_all();
    editor.nudge(i32::MAX, 0);
    assert_eq!(editor.map().bases[0].square, Square::new(235, 128));
    editor.nudge(-106, 0);
    assert_shows(&editor, &["PgB"]);
}

#[test]
fn a_moved_selection_leaves_the_paint_where_there_was_land() {
    let mut editor = drawn(&[".#TTTTT"]);
    editor.settings.paint = Paint::Terrain(Terrain::Road);
    editor.select(Area::between(at(-3, 0), at(-2, 0)));
    editor.nudge(3, 0);
    assert_shows(&editor, &[".=T.#TT"]);
}

#[test]
fn moving_deleting_and_pasting_follow_the_symmetry_unless_the_selection_crosses_the_axis() {
    let mut editor = drawn(&["#BTTTTTB#"]);
    editor.settings.symmetry = SymmetryKind::LeftRight.into();
    chose(&mut editor, Object::Base(1)).set(ObjectField::Owner, 5);
    editor.select(Area::between(at(-4, 0), at(-3, 0)));
    editor.nudge(2, 0);
    assert_shows(&editor, &["gg#BTB#gg"]);
    assert_eq!((editor.map().bases[1].square, editor.map().bases[1].owner), (at(1, 0), 5));
    editor.cut();
    assert_shows(&editor, &["ggTTTTTgg"]);
    editor.paste(Some(at(-1, 0)));
    assert_shows(&editor, &["ggT#B#Tgg"]);
    editor.select_all();
    editor.nudge(1, 0);
    assert_shows(&editor, &["..ggT#B#Tgg"]);
}

#[test]
fn the_wand_takes_joined_terrain_or_an_island_and_moves_nothing_else() {
    let mut editor = drawn(&["TT=T.", "T====", "....."]);
    stroke(&mut editor, Tool::Wand, &[(-2, -1)]);
    editor.extend_selection(at(1, -1));
    stroke(&mut editor, Tool::Wand, &[(-2, -1), (-2, 0)]);
    assert_shows(&editor, &["gg=g.", "TT=T=", "T...."]);
    editor.settings.wand = WandReach::Island;
    stroke(&mut editor, Tool::Wand, &[(0, 0)]);
    assert_eq!(editor.selection().unwrap().squares().len(), 10);
}

#[test]
fn a_stamp_from_a_selection_keeps_its_objects_and_leaves_what_is_under_its_sea() {
    let mut editor = drawn(&["P.#", "...", "TTT"]);
    editor.select(Area::between(at(-1, -1), at(1, -1)));
    let file = editor.selection_as_stamp().unwrap().write().unwrap();
    editor.load_stamp(&Map::read(&file).unwrap());
    stroke(&mut editor, Tool::Stamp, &[(0, 0), (0, 1)]);
    assert_shows(&editor, &["P.#", "...", "PT#"]);
}

#[test]
fn a_patch_fills_the_selection_but_for_the_ground_under_objects() {
    let mut editor = drawn(&["gB^gg"]);
    editor.select(Area::between(at(-2, 0), at(1, 0)));
    editor.patch(&drawn(&["#####"]).map().grid);
    assert_shows(&editor, &["#B^#g"]);
    assert_eq!(
        [-1, 0].map(|x| editor.map().grid.terrain(at(x, 0))),
        [Terrain::Grass, Terrain::DeepSea]
    );
}
