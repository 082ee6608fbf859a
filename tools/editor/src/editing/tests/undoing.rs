use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;

#[derive(Clone, Debug)]
enum Edit {
    Gesture { settings: ToolSettings, path: Vec<Square>, is_cancelled: bool },
    Slide { objects: Vec<usize>, field: usize, values: Vec<u8> },
    Renumber(usize, usize),
    ExtendSelection(Square),
    MendSymmetry(usize),
    NameArea(&'static str),
    AimAtLand,
    Patch,
    MakeStamp,
    MendProblems,
    RemoveArea,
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
            Self::Slide { ref objects, field, ref values } => {
                editor.choose(Vec::from_iter(objects.iter().map(|&it| nth_object(editor, it))));
                let fields = ObjectField::shared_by(editor.chosen());
                if let Some(&field) = fields.iter().cycle().nth(field) {
                    values.iter().for_each(|&value| editor.slide(field, value));
                }
            }
            Self::Renumber(object, index) => editor.renumber(nth_object(editor, object), index),
            Self::ExtendSelection(square) => editor.extend_selection(square),
            Self::MendSymmetry(part) => {
                if let Some(&part) =
                    Part::of(editor.settings.symmetry.kind()).iter().cycle().nth(part)
                {
                    editor.mend_symmetry(part);
                }
            }
            Self::NameArea(name) => editor.name_selection(name),
            Self::RemoveArea => editor.remove_area(&Name::new("Gate")),
            Self::AimAtLand => editor.aim_at_land(),
            Self::Patch => editor.patch(&drawn(&["T#~T", "s=cT"]).map().grid),
            Self::MakeStamp => {
                let ours = || crate::stamps::bundled().next().map(|it| it.1);
                editor.load_stamp(&editor.selection_as_stamp().or_else(ours).unwrap());
            }
            Self::MendProblems => {
                let found = crate::problems::find(editor.map());
                editor.replace(crate::problems::mend_level(editor.level(), &found));
            }
            Self::Select(from, to) => editor.select(Area::between(from, to)),
            Self::Paste(middle) => editor.paste(middle),
            Self::Nudge(east, south) => editor.nudge(east, south),
            Self::Transform(transform) => editor.transform(transform),
            Self::SelectAll => editor.select_all(),
            Self::Copy => editor.copy(),
            Self::Cut => editor.cut(),
            Self::Delete => editor.delete(),
            Self::Replace => editor.replace(drawn(&["Pg.", "gB<"]).level()),
            Self::Undo => editor.undo(),
            Self::Redo => editor.redo(),
        }
        editor.release();
    }
}

fn nth_object(editor: &Editor, index: usize) -> Object {
    Object::all(editor.map()).nth(index).unwrap_or(Object::Base(99))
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
        Wand, Stamp, Text,
    ];
    let paints = [&Terrain::ALL.map(Paint::Terrain)[..], &[Paint::Mine, Paint::NoMine]].concat();
    let axes =
        [[128.0, 128.0], [127.5, 128.0], [129.5, 127.5], [230.0, 3.0]].map(crate::Axis::near);
    let symmetry = (select(&SymmetryKind::ALL[..]), select(axes.to_vec()));
    let options =
        (select(&MinePattern::ALL[..]), select(vec![WandReach::SameTerrain, WandReach::Island]));
    (select(tools), select(paints), 0..5u8, any::<bool>(), symmetry, options).prop_map(
        |(tool, paint, brush, filled, (kind, axis), (mines, wand))| {
            let symmetry = Symmetry::new(kind, axis);
            ToolSettings { tool, paint, brush, filled, symmetry, mines, wand }
        },
    )
}

fn edit() -> impl Strategy<Value = Edit> {
    use Edit::*;
    let path = prop::collection::vec(square(), 1..4);
    let values = prop::collection::vec(prop_oneof![0..16u8, any::<u8>()], 1..4);
    let transforms =
        [SymmetryKind::Both.transforms(), SymmetryKind::QuarterTurn.transforms()].concat();
    prop_oneof![
        8 => (settings(), path, prop::bool::weighted(0.1))
            .prop_map(|(settings, path, is_cancelled)| Gesture { settings, path, is_cancelled }),
        3 => (prop::collection::vec(0..9usize, 1..3), 0..30usize, values)
            .prop_map(|(objects, field, values)| Slide { objects, field, values }),
        1 => (0..9usize, 0..4usize).prop_map(|(object, index)| Renumber(object, index)),
        1 => square().prop_map(ExtendSelection),
        2 => (0..4usize).prop_map(MendSymmetry),
        5 => select(vec![NameArea("Gate"), NameArea("Hill"), RemoveArea, AimAtLand, Patch, Patch, MakeStamp, MakeStamp, MendProblems]),
        3 => (square(), square()).prop_map(|(from, to)| Select(from, to)),
        2 => prop::option::of(square()).prop_map(Paste),
        2 => (-2..=2, -2..=2).prop_map(|(east, south)| Nudge(east, south)),
        2 => select(transforms).prop_map(Transform),
        6 => select(vec![SelectAll, Copy, Copy, Cut, Delete, Replace, Undo, Undo, Redo]),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 160,
        rng_seed: RngSeed::Fixed(8),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..ProptestConfig::default()
    })]

    /// The editor is held against a list of whole copies of the map.
    #[test]
    fn undo_and_redo_restore_every_state(is_flawed: bool, edits in prop::collection::vec(edit(), 1..30)) {
        let mut editor = if is_flawed { Editor::new(flawed()) } else { drawn(&["PgT*B.<"]) };
        editor.text = "Hi".into();
        let state = |editor: &Editor| (editor.level(), editor.revision());
        let (mut states, mut now) = (vec![state(&editor)], 0usize);
        for edit in &edits {
            edit.apply(&mut editor);
            match edit {
                Edit::Undo => now = now.saturating_sub(1),
                Edit::Redo => now = (now + 1).min(states.len() - 1),
                _ if editor.level() != states[now].0 => {
                    prop_assert!(states.iter().all(|(_, revision)| *revision != editor.revision()));
                    now += 1;
                    states.truncate(now);
                    states.push(state(&editor));
                }
                _ => {}
            }
            prop_assert_eq!(&state(&editor), &states[now]);
            let map = editor.map();
            prop_assert!(editor.chosen().iter().all(|object| object.square(map).is_some()));
            if !is_flawed {
                prop_assert!(ObjectKind::ALL.iter().all(|kind| kind.count(map) <= MAX_OBJECTS_PER_KIND));
                prop_assert!(Object::all(map).all(|it| Object::at(map, it.square(map).unwrap()) == Some(it)));
                prop_assert!(map.extent().is_none_or(|it| it.joined(Area::PLAYABLE) == Area::PLAYABLE));
                prop_assert_eq!(&Map::read(&map.write().unwrap()).unwrap(), map);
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
