use super::*;

#[test]
fn an_object_is_placed_dragged_and_deleted() {
    let mut editor = drawn(&["ggggB"]);
    stroke(&mut editor, Tool::Pillbox, &[(-2, 0), (-1, 0)]);
    assert_shows(&editor, &["gPggB"]);
    stroke(&mut editor, Tool::Select, &[(-1, 0), (1, 0), (2, 0)]);
    assert_shows(&editor, &["gggPB"]);
    assert_eq!(editor.refusal().unwrap().to_string(), "Square 130, 128 already has a base.");
    assert_eq!(editor.chosen(), Some(Object::Pillbox(0)));
    editor.nudge(-1, 0);
    assert_shows(&editor, &["ggPgB"]);
    editor.delete();
    assert_shows(&editor, &["ggggB"]);
    assert_eq!(editor.chosen(), None);
}

#[test]
fn the_seventeenth_is_refused() {
    let mut editor = drawn(&["BBBBBBBBBBBBBBB"]);
    editor.settings.symmetry = Symmetry::Both;
    stroke(&mut editor, Tool::Base, &[(1, 1)]);
    assert_eq!(editor.refusal(), Some(EditError::TooManyCopies(ObjectKind::Base)));
    editor.settings.symmetry = Symmetry::None;
    stroke(&mut editor, Tool::Base, &[(1, 1)]);
    assert_eq!(editor.refusal(), None);
    stroke(&mut editor, Tool::Base, &[(2, 1)]);
    assert_eq!(editor.refusal().unwrap().to_string(), "A map holds at most 16 bases.");
    assert_eq!(editor.map().bases.len(), 16);
}

#[test]
fn starts_go_on_deep_sea_and_point_at_land() {
    let mut editor = drawn(&["~~g.."]);
    stroke(&mut editor, Tool::Start, &[(0, 0)]);
    assert_eq!(editor.refusal(), Some(EditError::StartAshore { x: 128, y: 128 }));
    stroke(&mut editor, Tool::Start, &[(2, 0)]);
    assert_shows(&editor, &["~~g.<"]);
    stroke(&mut editor, Tool::Start, &[(2, 0), (0, -1)]);
    assert_shows(&editor, &["..v..", "~~g.."]);
    editor.set(Object::Start(0), ObjectField::Direction, 0);
    stroke(&mut editor, Tool::Start, &[(0, -1)]);
    assert_shows(&editor, &["..>..", "~~g.."]);
    editor.aim_at_land(Object::Start(0));
    assert_shows(&editor, &["..v..", "~~g.."]);
}

#[test]
fn symmetrical_objects_are_placed_changed_and_deleted_together() {
    let mut editor = drawn(&["g"]);
    editor.settings.symmetry = Symmetry::QuarterTurn;
    stroke(&mut editor, Tool::Start, &[(0, -1)]);
    assert_shows(&editor, &[".v.", ">g<", ".^."]);
    editor.set(Object::Start(0), ObjectField::Direction, 0);
    assert_shows(&editor, &[".>.", "^gv", ".<."]);
    editor.remove(Object::Start(2));
    assert_shows(&editor, &["g"]);
}

#[test]
fn twins_merge_on_the_axis_and_part_again() {
    let mut editor = drawn(&["PgggP"]);
    editor.settings.symmetry = Symmetry::LeftRight;
    editor.set(Object::Pillbox(1), ObjectField::Armour, 3);
    stroke(&mut editor, Tool::Select, &[(2, 0), (0, 0)]);
    assert_shows(&editor, &["ggPgg"]);
    assert_eq!((editor.map().pillboxes.len(), editor.chosen()), (1, Some(Object::Pillbox(0))));
    editor.nudge(1, 0);
    assert_shows(&editor, &["gPgPg"]);
    assert!(editor.map().pillboxes.iter().all(|pillbox| pillbox.armour == 3));
}

#[test]
fn every_field_is_set_within_its_range() {
    let mut editor = drawn(&["P", "B", "^"]);
    for object in [Object::Pillbox(0), Object::Base(0), Object::Start(0)] {
        for &field in ObjectField::of(object.kind()) {
            let (least, most) = field.range(object.kind()).into_inner();
            let value = least + 1 + object.kind() as u8;
            editor.set(object, field, value);
            editor.set(object, field, most + 1);
            assert_eq!(editor.refusal(), Some(EditError::OutOfRange { least, most }));
            assert_eq!(field.get(editor.map(), object), Some(value));
        }
    }
    let base = editor.map().bases[0];
    assert_eq!([base.square.x, base.square.y, base.owner, base.shells], [23, 23, 2, 2]);
}

#[test]
fn a_slider_is_one_step_for_each_drag() {
    let mut editor = drawn(&["B"]);
    for values in [[80, 70, 60], [50, 40, 30]] {
        values
            .into_iter()
            .for_each(|value| editor.slide(Object::Base(0), ObjectField::Mines, value));
        editor.release();
    }
    for mines in [30, 60, 90] {
        assert_eq!(editor.map().bases[0].mines, mines);
        editor.undo();
    }
}

#[test]
fn flaws_stay_until_they_are_edited() {
    let mut editor = Editor::new(flawed());
    for object in Object::all(&flawed()) {
        editor.settings.tool = Tool::Select;
        editor.press(object.square(&flawed()).unwrap());
    }
    editor.select_all();
    stroke(&mut editor, Tool::Select, &[(0, 0)]);
    assert!(!editor.can_undo());

    editor.set(Object::Pillbox(2), ObjectField::Armour, 7);
    editor.move_to(Object::Pillbox(17), at(9, 9));
    stroke(&mut editor, Tool::Pencil, &[(20, 20)]);
    let mut expected = flawed();
    expected.pillboxes[2].armour = 7;
    expected.pillboxes[17].square = at(9, 9);
    expected.grid.set(at(20, 20), Terrain::Grass);
    assert_eq!(*editor.map(), expected);
}
