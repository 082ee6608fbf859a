//! The files that go with the program when it is installed.

use std::fs;

use tempfile::tempdir;

use crate::support::{assert_refused, bolo, printed_by};

#[test]
fn the_manual_and_the_completions_know_the_options_and_the_menu_entry_has_its_icon() {
    let share = tempdir().unwrap();
    printed_by(bolo("extras").arg(share.path()));
    let text = |file| fs::read_to_string(share.path().join(file)).unwrap();
    assert!(text("man/man6/bolo.6").contains("bolo\\-monitor(6)"));
    assert!(text("man/man6/bolo-map-check.6").contains("\\-\\-mend"));
    assert!(text("bash-completion/completions/bolo").contains("--serial-out"));
    assert!(text("applications/bolo.desktop").contains("\nIcon=bolo\n"));
    let icon = share.path().join("icons/hicolor/48x48/apps/bolo.png");
    assert_eq!(image::image_dimensions(icon).unwrap(), (48, 48));
}

#[test]
fn a_folder_that_cannot_be_made_is_named() {
    let file = tempfile::NamedTempFile::new().unwrap();
    assert_refused(&bolo("extras").arg(file.path()).output().unwrap(), "cannot write");
}
