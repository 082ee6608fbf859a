use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;

#[derive(Clone, Debug)]
enum Edit {
    Gesture { settings: ToolSettings, path: Vec<Square>, is_cancelled: bool },
    Slide { object: usize, field: usize, values: Vec<u8> },
    Select(Square, Square),
    Paste(Option<Square>),
    Nudge(i32, i32),
    Transform(Transform),
    SelectAll,
    Copy,
    Cut,
    Delete,
    Replace,
    Undo,
    Redo,
}

impl Edit {
    fn apply(&self, editor: &mut Editor) {
        match *self {
            Self::Gesture { settings, ref path, is_cancelled } => {
                editor.settings = settings;
                editor.press(path[0]);
                path.iter().for_each(|&square| editor.drag(square));
                if is_cancelled {
                    editor.cancel();
                }
            }
            Self::Slide { object, field, ref values } => {
                let object = Object::all(editor.map()).nth(object).unwrap_or(Object::Base(99));
                let fields = ObjectField::of(object.kind());
                // An object may merge with its twin on the way, so only the first value places it.
                let field = fields[field % fields.len()];
                let count =
                    if matches!(field, ObjectField::X | ObjectField::Y) { 1 } else { values.len() };
                values[..count].iter().for_each(|&value| editor.slide(object, field, value));
            }
            Self::Select(from, to) => editor.select(Area::between(from, to)),
            Self::Paste(middle) => editor.paste(middle),
            Self::Nudge(east, south) => editor.nudge(east, south),
            Self::Transform(transform) => editor.transform(transform),
            Self::SelectAll => editor.select_all(),
            Self::Copy => editor.copy(),
            Self::Cut => editor.cut(),
            Self::Delete => editor.delete(),
            Self::Replace => editor.replace(drawn(&["Pg.", "gB<"]).map().clone()),
            Self::Undo => editor.undo(),
            Self::Redo => editor.redo(),
        }
        editor.release();
    }
}

/// Mostly among the objects, so that edits meet.
fn square() -> impl Strategy<Value = Square> {
    prop_oneof![
        12 => (-5..=5, -3..=3).prop_map(|(east, south)| at(east, south)),
        1 => any::<(u8, u8)>().prop_map(|(x, y)| Square::new(x, y)),
        1 => select(vec![Square::new(0, 0), Square::new(255, 255)]),
    ]
}

fn settings() -> impl Strategy<Value = ToolSettings> {
    use Tool::*;
    let tools = vec![
        Pencil, Line, Rectangle, Oval, Fill, Picker, Eraser, Select, Select, Pillbox, Base, Start,
    ];
    let paints = [&Terrain::ALL.map(Paint::Terrain)[..], &[Paint::Mine, Paint::NoMine]].concat();
    (select(tools), select(paints), 0..5u8, any::<bool>(), select(&Symmetry::ALL[..])).prop_map(
        |(tool, paint, brush, filled, symmetry)| ToolSettings {
            tool,
            paint,
            brush,
            filled,
            symmetry,
        },
    )
}

fn edit() -> impl Strategy<Value = Edit> {
    use Edit::*;
    let path = prop::collection::vec(square(), 1..4);
    let values = prop::collection::vec(prop_oneof![0..16u8, any::<u8>()], 1..4);
    let transforms = [Symmetry::Both.transforms(), Symmetry::QuarterTurn.transforms()].concat();
    prop_oneof![
        8 => (settings(), path, prop::bool::weighted(0.1))
            .prop_map(|(settings, path, is_cancelled)| Gesture { settings, path, is_cancelled }),
        2 => (0..22usize, 0..30usize, values).prop_map(|(object, field, values)| Slide { object, field, values }),
        3 => (square(), square()).prop_map(|(from, to)| Select(from, to)),
        2 => prop::option::of(square()).prop_map(Paste),
        2 => (-2..=2, -2..=2).prop_map(|(east, south)| Nudge(east, south)),
        2 => select(transforms).prop_map(Transform),
        6 => select(vec![SelectAll, Copy, Copy, Cut, Delete, Replace, Undo, Undo, Redo]),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 96,
        rng_seed: RngSeed::Fixed(8),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..ProptestConfig::default()
    })]

    /// The editor is held against a list of whole copies of the map.
    #[test]
    fn undo_and_redo_restore_every_state(is_flawed: bool, edits in prop::collection::vec(edit(), 1..30)) {
        let mut editor = if is_flawed { Editor::new(flawed()) } else { drawn(&["PgT*B.<"]) };
        let state = |editor: &Editor| (editor.map().clone(), editor.revision());
        let (mut states, mut now) = (vec![state(&editor)], 0usize);
        for edit in &edits {
            edit.apply(&mut editor);
            match edit {
                Edit::Undo => now = now.saturating_sub(1),
                Edit::Redo => now = (now + 1).min(states.len() - 1),
                _ if *editor.map() != states[now].0 => {
                    prop_assert!(states.iter().all(|(_, revision)| *revision != editor.revision()));
                    now += 1;
                    states.truncate(now);
                    states.push(state(&editor));
                }
                _ => {}
            }
            prop_assert_eq!(&state(&editor), &states[now]);
            let map = editor.map();
            prop_assert!(editor.chosen().is_none_or(|object| object.square(map).is_some()));
            if !is_flawed {
                prop_assert!(ObjectKind::ALL.iter().all(|kind| kind.count(map) <= MAX_OBJECTS_PER_KIND));
                prop_assert!(Object::all(map).all(|it| Object::at(map, it.square(map).unwrap()) == Some(it)));
                prop_assert!(Area::used_by(map).is_none_or(|it| it.joined(Area::PLAYABLE) == Area::PLAYABLE));
            }
        }
        for earlier in states[..now].iter().rev() {
            editor.undo();
            prop_assert_eq!(&state(&editor), earlier);
        }
        prop_assert!(!editor.can_undo());
        for later in &states[1..] {
            editor.redo();
            prop_assert_eq!(&state(&editor), later);
        }
        prop_assert!(!editor.can_redo());
    }
}
