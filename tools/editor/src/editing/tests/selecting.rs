use super::*;

#[test]
fn a_moved_selection_uncovers_what_it_passed_over() {
    let mut editor = drawn(&["*PTBT.."]);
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
    assert_eq!(editor.selection(), Some(Area::between(at(2, 0), at(3, 0))));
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
