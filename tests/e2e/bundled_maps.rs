//! The maps built into the program, checked and played in the real binary.

use crate::support::{bolo, printed_by};
use serde_json::Value;

fn names() -> Vec<String> {
    printed_by(&mut bolo("map list")).lines().map(String::from).collect()
}

#[test]
fn every_file_in_the_maps_folder_is_bundled() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/maps")).unwrap();
    let mut files: Vec<_> = folder.map(|entry| entry.unwrap().file_name()).collect();
    let mut bundled: Vec<_> = names().iter().map(|name| format!("{name}.map")).collect();
    files.sort();
    bundled.sort();
    assert_eq!(files, bundled.iter().map(String::as_str).collect::<Vec<_>>());
}

#[test]
fn none_has_so_much_as_a_warning() {
    let names = names();
    let clean: String = names.iter().map(|name| format!("{name}: no problems\n")).collect();
    assert_eq!(printed_by(bolo("map check").args(&names)), clean);
}

#[test]
fn bots_land_and_take_bases_on_each() {
    for name in names() {
        let mut command = bolo("match --json --seed 1 --bots 2 --time-limit 15s --map");
        let events = printed_by(command.arg(&name));
        let result: Value = serde_json::from_str(events.lines().last().unwrap()).unwrap();
        let has_a_base = |seat: usize| result["seats"][seat]["bases"].as_u64().unwrap() > 0;
        assert!(has_a_base(0) && has_a_base(1), "{name}: {result}");
    }
}
