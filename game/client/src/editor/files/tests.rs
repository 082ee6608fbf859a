use std::fs;

use bolo_core::map::Map;
use bolo_core::terrain::Terrain;
use bolo_core::units::Square;
use bolo_store::maps;
use tempfile::{TempDir, tempdir};

use super::*;

fn start(home: &TempDir, path: Option<&Path>) -> (FileManager, Level) {
    FileManager::start(path, Some(home.path().join("maps")), Some(&home.path().join("editor")))
}

/// It has a named area, so that every test is about those too.
fn islet(x: u8) -> Level {
    let mut map = Map::default();
    map.grid.set(Square::new(x, 100), Terrain::Grass);
    Level { map, areas: [("Gate".to_owned().into(), [x; 4].into())].into() }
}

fn save(level: &Level, path: &Path) -> Result<()> {
    maps::save(&level.map, path).and(bolo_store::areas::save(&level.areas, path))
}

#[track_caller]
fn error_shown(files: &FileManager) -> &str {
    let Some(FilePrompt::Error(what)) = files.prompt() else { panic!("no trouble") };
    what
}

#[test]
fn leaving_with_unsaved_work_asks_and_goes_on_once_it_is_saved() {
    let (home, map) = (tempdir().unwrap(), islet(100));
    let (mut files, _) = start(&home, None);
    files.request(PendingAction::Leave, &map);
    assert!(matches!(files.prompt(), Some(FilePrompt::Unsaved)));
    files.save(&map);
    assert!(matches!(files.prompt(), Some(FilePrompt::Name(FileFormat::Map))));
    assert_eq!(files.take_outcome(), None);
    files.save_as(FileFormat::Map, &files.folder().join("v1.2"), &map);
    assert_eq!(files.take_outcome(), Some(FileOutcome::Leave));

    let file = home.path().join("maps/v1.2.map");
    assert_eq!(maps::load_level(&file).unwrap(), map);
    assert_eq!(start(&home, None).0.recent(), [file]);
}

#[test]
fn a_step_that_was_called_off_is_not_taken_by_a_later_save() {
    let (home, map) = (tempdir().unwrap(), islet(100));
    let (mut files, _) = start(&home, Some(&home.path().join("new")));
    files.request(PendingAction::Quit, &map);
    files.cancel();
    files.save(&map);
    assert_eq!(files.take_outcome(), None);
    assert_eq!(files.take_written(), Some((FileFormat::Map, home.path().join("new.map"))));
}

#[test]
fn a_failed_save_or_open_says_why_and_keeps_the_work_and_its_autosave() {
    let (home, map) = (tempdir().unwrap(), islet(100));
    let (mut files, _) = start(&home, Some(&home.path().join("gone/a.map")));
    files.autosave_now(&map);
    files.request(PendingAction::Quit, &map);
    files.save(&map);
    assert!(error_shown(&files).contains("cannot write the map"));

    let letter = home.path().join("letter.map");
    fs::write(&letter, "Dear Ada").unwrap();
    files.request(PendingAction::Open(letter.clone()), &map);
    files.proceed();
    assert!(error_shown(&files).contains("not a Bolo map"));
    assert!(files.take_outcome().is_none() && files.is_unsaved(&map));
    drop(files);
    assert!(matches!(start(&home, None).0.prompt(), Some(FilePrompt::Recover(_))));
    assert_eq!(start(&home, Some(&letter)).0.path(), None);
}

#[test]
fn another_file_or_one_changed_by_someone_else_is_replaced_only_after_asking() {
    let home = tempdir().unwrap();
    let (ours, theirs) = (home.path().join("ours.map"), home.path().join("theirs.map"));
    let (mut files, _) = start(&home, Some(&ours));
    for x in [100, 101] {
        files.save(&islet(x));
        assert!(files.prompt().is_none());
    }
    for path in [ours, theirs] {
        save(&islet(50), &path).unwrap();
        files.save_as(FileFormat::Map, &path, &islet(102));
        assert!(matches!(files.prompt(), Some(FilePrompt::Replace(..))));
        assert_eq!(maps::load_level(&path).unwrap(), islet(50));
        files.write(FileFormat::Map, path.clone(), &islet(102));
        assert_eq!(maps::load_level(&path).unwrap(), islet(102));
    }
}

#[test]
fn a_file_of_another_kind_is_refused_and_not_offered_for_replacing() {
    let home = tempdir().unwrap();
    let (mut files, _) = start(&home, None);
    for format in [FileFormat::Map, FileFormat::Picture] {
        let letter = home.path().join("letter").with_extension(format.extension());
        fs::write(&letter, "Dear Ada").unwrap();
        files.save_as(format, &letter, &islet(100));
        assert!(error_shown(&files).contains("is there already"));
        files.write(format, letter.clone(), &islet(100));
        assert_eq!(fs::read(&letter).unwrap(), b"Dear Ada");
    }
}

#[test]
fn a_bundled_map_opens_as_a_copy() {
    let (files, map) = start(&tempdir().unwrap(), Some(Path::new(maps::DEFAULT)));
    assert!(!map.map.bases.is_empty() && files.path().is_none());
    assert_eq!(files.name(), "kestrel-island-copy");
}

#[test]
fn work_is_recovered_after_a_crash_but_not_from_an_editor_that_is_running() {
    let (home, now) = (tempdir().unwrap(), Instant::now());
    let file = home.path().join("a.map");
    save(&islet(50), &file).unwrap();
    let (mut first, _) = start(&home, Some(&file));
    first.autosave(&islet(100), now);
    assert!(first.is_autosave_due());
    first.autosave(&islet(101), now + autosave::DELAY);
    assert!(start(&home, None).0.prompt().is_none());
    drop(first);

    let (mut second, _) = start(&home, None);
    assert!(start(&home, None).0.prompt().is_none());
    second.recover();
    assert_eq!(second.take_outcome(), Some(FileOutcome::Edit(islet(101).into())));
    assert!(second.is_unsaved(&islet(101)));
    assert_eq!(maps::load_level(&file).unwrap(), islet(50));
    second.save(&islet(101));
    drop(second);
    assert_eq!(maps::load_level(&file).unwrap(), islet(101));
    assert!(start(&home, None).0.prompt().is_none());
}

#[test]
fn work_that_is_given_up_is_not_offered_again() {
    let (home, map) = (tempdir().unwrap(), islet(100));
    let (mut files, _) = start(&home, None);
    files.autosave_now(&map);
    files.request(PendingAction::Quit, &map);
    files.proceed();
    drop(files);
    assert!(start(&home, None).0.prompt().is_none());
}

#[test]
#[ignore = "needs a folder of maps in BOLO_TEST_MAPS"]
fn real_maps_are_unchanged_by_opening_and_saving() {
    let mut folders = vec![PathBuf::from(std::env::var_os("BOLO_TEST_MAPS").unwrap())];
    let (home, mut count) = (tempdir().unwrap(), 0);
    let (own, copy) = (home.path().join("own.map"), home.path().join("copy.map"));
    while let Some(folder) = folders.pop() {
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
                continue;
            }
            let bytes = fs::read(&path).unwrap();
            let Ok(original) = Map::read(&bytes) else { continue };
            fs::write(&own, &bytes).unwrap();
            let (mut files, map) = FileManager::start(Some(&own), None, None);
            let editor = bolo_editor::Editor::new(map);
            files.save(&editor.level());
            files.save_as(FileFormat::Map, &copy, &editor.level());
            assert!(files.prompt().is_none(), "{path:?}");
            assert!(fs::read(&own).unwrap() == bytes, "{path:?}");
            assert!(maps::load(&copy).unwrap() == original, "{path:?}");
            assert_eq!(home.path().read_dir().unwrap().count(), 2);
            fs::remove_file(&copy).unwrap();
            count += 1;
        }
    }
    assert!(count > 0);
}
