use super::*;

#[test]
fn an_object_is_placed_dragged_and_deleted() {
    let mut editor = drawn(&["ggggB"]);
    stroke(&mut editor, Tool::Pillbox, &[(-2, 0), (-1, 0)]);
    assert_shows(&editor, &["gPggB"]);
    stroke(&mut editor, Tool::Select, &[(-1, 0), (1, 0), (2, 0)]);
    assert_shows(&editor, &["gggPB"]);
    assert_eq!(editor.refusal().unwrap().to_string(), "Square 130, 128 already has a base.");
    assert_eq!(editor.chosen(), [Object::Pillbox(0)]);
    editor.nudge(-1, 0);
    assert_shows(&editor, &["ggPgB"]);
    editor.delete();
    assert_shows(&editor, &["ggggB"]);
    assert_eq!(editor.chosen(), []);
}

#[test]
fn the_seventeenth_is_refused() {
    let mut editor = drawn(&["BBBBBBBBBBBBBBB"]);
    editor.settings.symmetry = SymmetryKind::Both.into();
    stroke(&mut editor, Tool::Base, &[(1, 1)]);
    assert_eq!(editor.refusal(), Some(EditError::TooManyCopies(ObjectKind::Base)));
    editor.settings.symmetry = SymmetryKind::None.into();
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
    chose(&mut editor, Object::Start(0)).set(ObjectField::Direction, 0);
    stroke(&mut editor, Tool::Start, &[(0, -1)]);
    assert_shows(&editor, &["..>..", "~~g.."]);
    chose(&mut editor, Object::Start(0)).aim_at_land();
    assert_shows(&editor, &["..v..", "~~g.."]);
}

#[test]
fn symmetrical_objects_are_placed_changed_and_deleted_together() {
    let mut editor = drawn(&["g"]);
    editor.settings.symmetry = SymmetryKind::QuarterTurn.into();
    stroke(&mut editor, Tool::Start, &[(0, -1)]);
    assert_shows(&editor, &[".v.", ">g<", ".^."]);
    chose(&mut editor, Object::Start(0)).set(ObjectField::Direction, 0);
    assert_shows(&editor, &[".>.", "^gv", ".<."]);
    chose(&mut editor, Object::Start(2)).delete();
    assert_shows(&editor, &["g"]);
}

#[test]
fn twins_merge_on_the_axis_and_part_again() {
    let mut editor = drawn(&["PgggP"]);
    editor.settings.symmetry = SymmetryKind::LeftRight.into();
    chose(&mut editor, Object::Pillbox(1)).set(ObjectField::Armour, 3);
    stroke(&mut editor, Tool::Select, &[(2, 0), (0, 0)]);
    assert_shows(&editor, &["ggPgg"]);
    assert_eq!((editor.map().pillboxes.len(), editor.chosen()), (1, &[Object::Pillbox(0)][..]));
    editor.nudge(1, 0);
    assert_shows(&editor, &["gPgPg"]);
    assert!(editor.map().pillboxes.iter().all(|pillbox| pillbox.armour == 3));
}

#[test]
fn every_field_is_set_within_its_range() {
    let mut editor = drawn(&["P", "B", "^"]);
    for object in [Object::Pillbox(0), Object::Base(0), Object::Start(0)] {
        for &field in &ObjectField::shared_by(&[object]) {
            let (least, most) = field.range(object.kind()).into_inner();
            let value = least + 1 + object.kind() as u8;
            chose(&mut editor, object).set(field, value);
            chose(&mut editor, object).set(field, most + 1);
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
    editor.choose([Object::Base(0)]);
    for values in [[80, 70, 60], [50, 40, 30]] {
        values.into_iter().for_each(|value| editor.slide(ObjectField::Mines, value));
        editor.release();
    }
    for mines in [30, 60, 90] {
        assert_eq!(editor.map().bases[0].mines, mines);
        editor.undo();
    }
}

#[test]
fn flaws_stay_until_they_are_edited() {
    let mut editor = asymmetric(flawed());
    for object in Object::all(&flawed()) {
        editor.settings.tool = Tool::Select;
        editor.press(object.square(&flawed()).unwrap());
    }
    editor.select_all();
    stroke(&mut editor, Tool::Select, &[(0, 0)]);
    assert!(!editor.can_undo());

    chose(&mut editor, Object::Pillbox(2)).set(ObjectField::Armour, 7);
    chose(&mut editor, Object::Pillbox(17)).nudge(5, 10);
    stroke(&mut editor, Tool::Pencil, &[(20, 20)]);
    let mut expected = flawed();
    expected.pillboxes[2].armour = 7;
    expected.pillboxes[17].square = at(9, 9);
    expected.grid.set(at(20, 20), Terrain::Grass);
    assert_eq!(*editor.map(), expected);
}

#[test]
fn many_objects_are_set_in_one_step_and_their_copies_keep_their_owners() {
    let mut editor = drawn(&["PBgBP"]);
    editor.settings.symmetry = SymmetryKind::LeftRight.into();
    editor.choose([Object::Pillbox(0), Object::Base(0)]);
    assert_eq!(ObjectField::shared_by(editor.chosen()), [ObjectField::Owner]);
    editor.set(ObjectField::Owner, 2);
    let Map { pillboxes, bases, .. } = editor.map();
    assert_eq!([pillboxes[0].owner, bases[0].owner, bases[1].owner], [2, 2, 255]);
    editor.undo();
    assert!(!editor.can_undo());
}

#[test]
fn a_renumbered_object_stays_chosen_and_the_others_keep_their_order() {
    let mut editor = drawn(&["BBBBB"]);
    editor.renumber(Object::Base(3), 1);
    let columns = Vec::from_iter(editor.map().bases.iter().map(|it| it.square.x));
    assert_eq!(
        (&columns[..], editor.chosen()),
        (&[126, 129, 127, 128, 130][..], &[Object::Base(1)][..])
    );
    editor.undo();
    assert_eq!(editor.chosen(), []);
}
