//! `bolo map`, and the bundled island.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{assert_refused, bolo, map_info, printed_by};
use bolo_bots::Bot;
use bolo_bots::new_pilot;
use bolo_core::bot::{self, Skill};
use bolo_core::map::Map;
use bolo_core::session::Session;
use bolo_core::terrain::Terrain;
use bolo_core::text::Name;
use bolo_core::units::{Square, Ticks, Wu};
use bolo_core::world::Options;
use serde_json::{Value, json};
use tempfile::tempdir;

const ISLAND: &[u8] = include_bytes!("../../maps/kestrel-island.map");
/// One start, and a row of grass, grass, grass, mined road and forest.
const TINY: &[u8] = b"BMAPBOLO\x01\0\0\x01\x2e\x64\0\x07\x64\x32\x37\x97\x1c\x50\x04\xff\xff\xff";

fn read(path: &Path) -> Map {
    Map::read(&fs::read(path).unwrap()).unwrap()
}

#[test]
fn info_counts_what_a_map_holds() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("tiny.map");
    fs::write(&file, TINY).unwrap();
    let expected = json!({
        "file": file, "pillboxes": 0, "bases": 0, "starts": 1, "land_squares": 5, "mines": 1,
        "terrain_sha256": "74f8f40116e6a235a5f2a74110d8535e69eadacbd4903b76bf5b9dea9e46d59e",
    });
    assert_eq!(map_info(&file), expected);
    assert!(printed_by(bolo("map info").arg(&file)).ends_with("land squares 5, mines 1\n"));
    assert!(
        printed_by(&mut bolo("map info --symmetry toll-bridge")).ends_with("symmetry left-right\n")
    );
    let json = printed_by(&mut bolo("map info --symmetry --json flint-and-steel"));
    assert!(json.ends_with("\"symmetry\":\"half-turn\",\"axis\":[128.0,128.0]}\n"));
}

#[test]
fn info_goes_on_past_a_bad_map_and_then_fails() {
    let output = bolo("map info --json missing.map kestrel-island").output().unwrap();
    assert_refused(&output, "missing.map");
    let lines: Vec<Value> = serde_json::Deserializer::from_slice(&output.stdout)
        .into_iter()
        .map(Result::unwrap)
        .collect();
    assert_eq!(lines[0]["file"], "missing.map");
    assert!(lines[0]["error"].is_string());
    assert_eq!(lines[1]["bases"], 16);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = bolo("map info kestrel-island").stdout(writer).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn a_file_name_cannot_drive_the_terminal() {
    let output = bolo("map info").arg("two\nlines\x1b[2J").output().unwrap();
    assert_refused(&output, "two\u{fffd}lines\u{fffd}[2j");
}

#[test]
fn convert_keeps_odd_values_and_the_trailer_and_warns() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("odd.map");
    let odd = b"BMAPBOLO\x01\x01\0\x01\x05\x05\x10\x10\0\xff\xff\x63\x04\xff\xff\xffSymmetry";
    fs::write(&file, odd).unwrap();
    let output = bolo("map convert").args([&file, &file]).output().unwrap();
    assert!(output.status.success());
    assert!(String::from_utf8_lossy(&output.stderr).contains("outside squares 21 to 235"));
    assert_eq!(fs::read(&file).unwrap(), odd);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1, "a draft was left behind");
}

#[test]
fn a_failed_conversion_leaves_the_old_file() {
    let folder = tempdir().unwrap();
    let [cut, kept] = ["cut.map", "kept.map"].map(|name| folder.path().join(name));
    fs::write(&cut, &TINY[..20]).unwrap();
    fs::write(&kept, TINY).unwrap();
    assert_refused(&bolo("map convert").args([&cut, &kept]).output().unwrap(), "truncated");
    assert_eq!(fs::read(&kept).unwrap(), TINY);

    let onto_folder = bolo("map convert").arg(&kept).arg(folder.path()).output().unwrap();
    assert_refused(&onto_folder, "not an ordinary file");
}

#[test]
fn the_bundled_island_is_listed_and_suits_other_versions_of_bolo() {
    assert!(printed_by(&mut bolo("map list")).starts_with("kestrel-island\n"));
    let folder = tempdir().unwrap();
    let copy = folder.path().join("copy.map");
    let output = bolo("map convert kestrel-island").arg(&copy).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    assert_eq!(fs::read(&copy).unwrap(), ISLAND);
    assert_eq!(read(&copy).mended_for_play(), read(&copy));
}

#[test]
fn straight_ahead_of_every_start_on_the_island_is_a_safe_base() {
    let island = Map::read(ISLAND).unwrap();
    assert_eq!(island.starts.len(), 16);
    let is_base = |square| island.bases.iter().any(|base| base.square == square);
    let is_safe = |square: Square| {
        island.pillboxes.iter().all(|pillbox| pillbox.square.axis_distance(square) > 9)
    };
    for start in &island.starts {
        let ahead = |squares| {
            start.square.centre().moved(start.facing().heading(), Wu::squares(squares)).square()
        };
        let way: Vec<_> = (0..=10).map(|squares| ahead(f64::from(squares))).collect();
        let base = way.iter().position(|&square| is_base(square));
        for &square in &way[..=base.unwrap_or_else(|| panic!("no base ahead of {start:?}"))] {
            let ground = island.grid.terrain(square);
            assert!(matches!(ground, Terrain::DeepSea | Terrain::River | Terrain::Road));
            assert!(is_safe(square), "{square:?} is under fire");
        }
    }
}

/// Each map that `expected.jsonl` lists in the folder `BOLO_TEST_MAPS`, with its line.
fn real_maps() -> Vec<(PathBuf, Value)> {
    let folder = PathBuf::from(std::env::var_os("BOLO_TEST_MAPS").expect("BOLO_TEST_MAPS"));
    let lines = fs::read_to_string(folder.join("expected.jsonl")).unwrap();
    let parse = |line| {
        let mut expected: Value = serde_json::from_str(line).unwrap();
        let file = folder.join(expected["file"].as_str().unwrap());
        expected["file"] = json!(file);
        (file, expected)
    };
    assert_ne!(lines, "");
    lines.lines().map(parse).collect()
}

#[test]
#[ignore = "needs a folder of maps in BOLO_TEST_MAPS"]
fn real_maps_give_the_expected_values() {
    for (file, expected) in real_maps() {
        assert_eq!(map_info(&file), expected);
    }
}

#[test]
#[ignore = "needs a folder of maps in BOLO_TEST_MAPS"]
fn real_maps_convert_with_nothing_changed() {
    let folder = tempdir().unwrap();
    let copy = folder.path().join("copy.map");
    for (file, _) in real_maps() {
        printed_by(bolo("map convert").args([&file, &copy]));
        assert_eq!(read(&copy), read(&file), "{file:?}");
    }
}

#[test]
#[ignore = "needs a folder of maps in BOLO_TEST_MAPS"]
fn real_maps_are_checked_mended_and_rendered() {
    let folder = tempdir().unwrap();
    let [mended, png] = ["mended.map", "map.png"].map(|name| folder.path().join(name));
    for (file, _) in real_maps() {
        let output = bolo("map check --json --mend").args([&mended, &file]).output().unwrap();
        assert!(matches!(output.status.code(), Some(0 | 1)), "{output:?}");
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        let left = report["problems"].as_array().unwrap();
        assert!(left.iter().all(|problem| problem["mendable"] == false), "{report}");
        printed_by(bolo("map render --scale 4").args([&file, &png]));
    }
}

#[test]
#[ignore = "needs a folder of maps in BOLO_TEST_MAPS"]
fn real_maps_play_for_a_minute() {
    const BOTS: usize = 4;
    for (seed, (file, _)) in (0..).zip(real_maps()) {
        // Shown if a panic follows.
        println!("{}", file.display());
        let map = read(&file);
        let mut session = Session::found(&map, Options::default(), seed, new_pilot);
        for index in 0..BOTS {
            let pilot = Bot::new(Skill::Normal, seed + index as u64);
            session.add_pilot(Name::new(bot::name(index)), Box::new(pilot));
        }
        (0..Ticks::seconds(60.0).0 as u32).for_each(|_| session.tick_alone());

        let world = session.world().unwrap();
        assert!(world.is_over() || world.played().as_secs() >= 59, "{:?}", world.played());
        assert_eq!(world.players_present(), BOTS);
        assert_eq!(world.to_map().pillboxes.len(), map.mended_for_play().pillboxes.len());
    }
}
