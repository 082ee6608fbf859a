//! `bolo map check`, `render` and `generate`.

use std::fs;

use crate::support::{assert_refused, bolo, printed_by};
use serde_json::{Value, json};
use tempfile::tempdir;

/// A base on a scrap of land, and no start.
const STARTLESS: &[u8] =
    b"BMAPBOLO\x01\0\x01\0\x80\x80\xff\x5a\x5a\x5a\x05\x80\x7e\x83\xb7\x04\xff\xff\xff";

#[test]
fn an_error_fails_the_check_until_it_is_mended() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("startless.map");
    fs::write(&file, STARTLESS).unwrap();
    let output = bolo("map check --json").arg(&file).output().unwrap();
    assert_refused(&output, "no start");
    let problem = &serde_json::from_slice::<Value>(&output.stdout).unwrap()["problems"][0];
    assert_eq!([&problem["severity"], &problem["mendable"]], [&json!("error"), &json!(true)]);

    assert!(printed_by(bolo("map check --mend").args([&file, &file])).contains("mended: "));
    assert!(printed_by(bolo("map check").arg(&file)).ends_with("no problems\n"));
}

#[test]
fn the_check_goes_on_past_a_map_that_cannot_be_read() {
    let output = bolo("map check missing.map kestrel-island").output().unwrap();
    assert_refused(&output, "missing.map");
    assert_eq!(output.stdout, b"kestrel-island: no problems\n");
}

#[test]
fn render_writes_a_png_at_the_scale_asked_or_leaves_the_old_one() {
    let folder = tempdir().unwrap();
    let [file, png] = ["scrap.map", "scrap.png"].map(|name| folder.path().join(name));
    fs::write(&file, STARTLESS).unwrap();
    printed_by(bolo("map render --scale 10").args([&file, &png]));
    let picture = fs::read(&png).unwrap();
    assert!(picture.starts_with(b"\x89PNG"));
    assert_eq!(picture[16..24], [0, 0, 0, 120, 0, 0, 0, 80]);
    assert_refused(&bolo("map render missing.map").arg(&png).output().unwrap(), "missing.map");
    assert_eq!(fs::read(&png).unwrap(), picture);
}

#[test]
fn a_generated_map_follows_its_seed_and_has_no_problems() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("new.map");
    let generate = |options: &str| {
        let printed = printed_by(bolo(&format!("map generate {options}")).arg(&file));
        (printed, fs::read(&file).unwrap())
    };
    let (printed, first) = generate("--kind maze");
    let seed = printed.trim().strip_prefix("Seed ").unwrap();
    assert_eq!(generate(&format!("--kind maze --seed {seed}")).1, first);
    assert_ne!(generate("--seed 1").1, generate("--seed 2").1);
    assert!(printed_by(bolo("map check").arg(&file)).ends_with("no problems\n"));
    assert_eq!(
        bolo("map generate --players 17").arg(&file).output().unwrap().status.code(),
        Some(2)
    );
}
