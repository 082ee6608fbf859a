use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use super::*;

const SAMPLE: &str = include_str!("version-1.toml");

struct Home(TempDir);

impl Home {
    fn with(bytes: impl AsRef<[u8]>) -> Self {
        let home = Self(TempDir::new().unwrap());
        fs::write(home.path(), bytes).unwrap();
        home
    }

    fn path(&self) -> PathBuf {
        self.0.path().join("settings.toml")
    }

    fn open(&self) -> (SettingsFile, Settings) {
        SettingsFile::at(Some(self.path()), KeyboardLayout::default())
    }

    fn text(&self) -> String {
        fs::read_to_string(self.path()).unwrap()
    }
}

fn keys(settings: &Settings, control: Control) -> Vec<&'static str> {
    settings.bindings.of(control, Device::Keyboard).map(Trigger::name).collect()
}

fn key(name: &str) -> Trigger {
    Trigger::named(Device::Keyboard, name).unwrap()
}

#[test]
fn bots_are_easy_until_another_skill_is_chosen() {
    use bolo_core::bot::Skill;
    assert_eq!(Home::with("bots = 1").open().1.skill, Skill::Easy);
    assert_eq!(Home::with("skill = 'Hard'").open().1.skill, Skill::Hard);
    let problem = Home::with("skill = 'brutal'").open().1.file_problem.unwrap();
    assert!(problem.contains(r#""easy", "normal" or "hard""#), "{problem}");
}

#[test]
fn the_room_for_recordings_is_in_megabytes_and_none_turns_them_off() {
    assert_eq!(
        Home::with("recordings_mb = 5_000").open().1.recordings_limit(),
        Some(5_000_000_000)
    );
    assert_eq!(Home::with("Recordings-MB = 0").open().1.recordings_limit(), None);
    for bad in ["-1", "'50 MB'", "0.5"] {
        let problem = Home::with(format!("recordings_mb = {bad}")).open().1.file_problem.unwrap();
        assert!(problem.contains("whole number of megabytes"), "{problem}");
    }
}

#[test]
fn the_first_format_is_read() {
    let (_, read) = Home::with(SAMPLE).open();
    assert_eq!(read.file_problem, None);
    assert_eq!((&*read.name, read.volume, read.bots, read.baud), ("Zoë", 35, 7, 57_600));
    assert_eq!(read.changes_since(&Settings::default()).len(), 14);
    assert_eq!(keys(&read, Control::Fire), ["F", "Right Click"]);
    assert_eq!(keys(&read, Control::DropMine), ["Tab"]);
    assert_eq!(read.bindings.of(Control::BuildAtSight, Device::Pad).count(), 0);
}

#[test]
fn a_file_from_windows_in_any_case_reads_the_same_and_keeps_its_form() {
    let typed = SAMPLE.replace("volume", "Volume").replace("full_screen", "Full-Screen");
    let typed = typed.replace("[keys]", "[KEYS]").replace("Right Click", "right_click");
    let typed = typed.replace('ë', "e\u{308}");
    let typed = format!("\u{feff}{}", typed.replace('\n', "\r\n"));
    let home = Home::with(&typed);
    let (mut file, mut settings) = home.open();
    assert_eq!(settings, Home::with(SAMPLE).open().1);
    settings.volume = 90;
    file.save(&settings);
    assert_eq!(home.text(), typed.replace("= 35", "= 90"));
}

#[test]
fn an_unknown_name_is_pointed_out_and_kept() {
    let home = Home::with("version = 1\nvolme = 3 # Quiet.\n");
    let (mut file, mut settings) = home.open();
    assert!(file.problem().unwrap().contains("line 2: \"volme\" means nothing"));
    settings.bots = 1;
    file.save(&settings);
    assert_eq!(home.text(), "version = 1\nvolme = 3 # Quiet.\nbots = 1\n");
}

#[test]
fn a_broken_file_is_reported_and_left_alone() {
    let huge = "#".repeat(70_000);
    let cases: [(&[u8], &str); 13] = [
        ("bots =\u{a0}1".as_bytes(), "no-break"),
        ("name = “Zo”".as_bytes(), "curly quotes"),
        (b"bots = 1\nname = \"Zo\n", "line 2: "),
        (b"\n\nvolume = 101", "line 3: \"volume\" must be a whole number from 0 to 100"),
        (b"full_screen = \"yes\"", "line 1: \"full_screen\" must be true or false"),
        (b"bots = 1\nBots = 2", "line 2: \"Bots\" is set twice"),
        (b"version = 3", "a newer Bolo"),
        (b"keys = 3", "line 1: \"keys\" must be a heading"),
        (b"[keys]\nfire = \"Spcae\"", "line 2: \"fire\" cannot have \"Spcae\""),
        (b"[keys]\nfire = \"G\"\nmap = \"g\"", "line 3: \"map\" cannot have \"g\", which is taken"),
        (b"[keys]\nfire = \"Esc\"", "taken by \"menu\""),
        (b"\nname = \"Zo\xeb\"", "line 2: the text must be saved as UTF-8"),
        (huge.as_bytes(), "over the limit of 64 KiB"),
    ];
    for (bytes, told) in cases {
        let home = Home::with(bytes);
        let (mut file, mut settings) = home.open();
        settings.tutorial_done = true;
        file.save(&settings);
        assert!(file.problem().unwrap().contains(told), "{:?}", file.problem());
        assert_eq!(fs::read(home.path()).unwrap(), bytes);
    }
}

#[test]
fn changes_wait_until_the_file_is_mended() {
    for broken in ["bots = 9\nvolume = 500", "bots = 9\nvolume ="] {
        let home = Home::with(broken);
        let (mut file, mut settings) = home.open();
        settings.name = "Ada".to_owned();
        file.sync_now(&mut settings);
        fs::write(home.path(), "bots = 9\nvolume = 50").unwrap();
        file.sync_now(&mut settings);
        assert_eq!((&*settings.name, settings.volume, settings.bots), ("Ada", 50, 9));
        assert_eq!((&settings.file_problem, &home.open().1), (&None, &settings));
    }
}

#[test]
fn two_windows_keep_each_others_changes() {
    let home = Home::with("");
    let ((mut one, mut first), (mut other, mut second)) = (home.open(), home.open());
    (first.volume, second.bots) = (5, 12);
    first.bindings.bind(Control::Fire, key("G"));
    second.bindings.bind(Control::Map, key("G"));
    one.save(&first);
    other.sync_now(&mut second);
    one.sync_now(&mut first);
    assert_eq!((&first, &first.file_problem), (&second, &None));
    assert_eq!((first.volume, first.bots, keys(&first, Control::Map)), (5, 12, vec!["M", "G"]));
}

#[test]
fn the_file_is_made_by_the_first_change_and_holds_any_bindings() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("new/settings.toml");
    let (mut file, mut settings) = SettingsFile::at(Some(path.clone()), KeyboardLayout::default());
    file.save(&settings);
    assert!(!path.exists());
    for preset in [Preset::Classic, Preset::Modern] {
        settings.bindings.use_preset(preset);
        file.save(&settings);
        assert_eq!(SettingsFile::at(Some(path.clone()), KeyboardLayout::default()).1, settings);
    }
}

#[test]
fn a_key_that_is_freed_stays_free() {
    let home = Home::with("[keys]\nfire = \"F\"");
    let (mut file, mut settings) = home.open();
    settings.bindings.replace(key("F"), Some(key("G")));
    file.save(&settings);
    assert_eq!(keys(&home.open().1, Control::DropMine), ["Tab"]);
}

#[test]
fn every_preset_names_real_triggers_once_each() {
    let mut bindings = Bindings::default();
    for preset in [Preset::Modern, Preset::Classic] {
        bindings.use_preset(preset);
        for &control in Control::ALL {
            let info = control.info();
            let keys = if preset == Preset::Modern { info.modern } else { info.classic };
            for (device, names) in [(Device::Keyboard, keys), (Device::Pad, info.pad)] {
                for name in names {
                    let trigger = Trigger::named(device, name).unwrap();
                    assert_eq!(bindings.control_of(trigger), Some(control), "{name}");
                }
            }
        }
    }
}

/// The keys on which AZERTY differs from a US keyboard, as far as these tests need.
fn french() -> KeyboardLayout {
    let keys = [("Q", 'a'), ("W", 'z'), ("A", 'q'), ("Z", 'w'), (";", 'm'), ("M", ','), ("1", '&')];
    let key = |(place, plain)| {
        let shifted = (plain == '&').then_some('1');
        (Trigger::named(Device::Keyboard, place).unwrap(), KeySymbols { plain, shifted })
    };
    keys.into_iter().chain([("World 2", '<')]).map(key).collect()
}

fn open_in_france(text: &str) -> (tempfile::TempDir, SettingsFile, Settings) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.toml");
    std::fs::write(&path, text).unwrap();
    let (file, settings) = SettingsFile::at(Some(path), french());
    assert_eq!(file.problem(), None);
    (folder, file, settings)
}

fn caps(settings: &Settings, control: Control) -> Vec<String> {
    settings.bindings.of(control, Device::Keyboard).map(|key| french().cap(key)).collect()
}

#[test]
fn the_second_format_names_keys_by_their_place() {
    let (.., settings) = open_in_france(include_str!("version-2.toml"));
    assert_eq!(settings.name, "Zoë");
    assert_eq!(caps(&settings, Control::Fire), ["W", "<"]);
    assert_eq!(caps(&settings, Control::Accelerate), ["Z", "Up"]);
    assert_eq!(caps(&settings, Control::Harvest), ["1"]);
}

#[test]
fn an_old_files_keys_stay_under_the_same_fingers_through_every_save() {
    let text = "version = 1\n[keys]\nfire = [\"Z\", \"World 1\"] # Mine.\nbuild_at_sight = \"M\"\n";
    let (folder, mut file, mut settings) = open_in_france(text);
    let path = folder.path().join("settings.toml");
    let check = |settings: &Settings| {
        assert_eq!(caps(settings, Control::Fire), ["Z", "<"]);
        assert_eq!(caps(settings, Control::BuildAtSight), ["M"]);
        // Its usual place is taken by Fire.
        assert_eq!(caps(settings, Control::Accelerate), ["Up", "W"]);
    };
    check(&settings);

    // A command with no window knows no layout.
    let (mut blind, mut named) = SettingsFile::at(Some(path.clone()), KeyboardLayout::default());
    named.name = "Zoë".to_owned();
    blind.save(&named);
    file.sync_now(&mut settings);
    check(&settings);

    settings.bindings.bind(Control::Help, Trigger::named(Device::Keyboard, "F9").unwrap());
    file.save(&settings);
    let saved = std::fs::read_to_string(&path).unwrap();
    assert!(saved.contains("version = 2") && saved.contains("# Mine."), "{saved}");
    assert_eq!(SettingsFile::at(Some(path), KeyboardLayout::default()).1, settings);
}
