//! `bolo extras`: what a desktop and a shell need beside the program.

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result};
use bolo_store::file_kind::FileKind;
use bolo_view::Icon;
use clap_complete::Shell;
use clap_mangen::Man;
use image::codecs::png::PngEncoder;
use image::{ColorType, ImageEncoder};

use crate::output;

const CONTENTS: &str = if cfg!(windows) {
    "completions for PowerShell"
} else if cfg!(target_os = "macos") {
    "icons, manual pages and shell completions"
} else {
    "a menu entry, icons, manual pages and shell completions"
};
const DESKTOP_ENTRY: &[u8] = include_bytes!("../../../packaging/bolo.desktop");
const ICON_SIDES: [u16; 4] = [48, 128, 256, 512];
const MENU_ENTRY: FileKind =
    FileKind { name: "menu entry", matches: |start| has_line(start, "[Desktop Entry]") };
const MANUAL_PAGE: FileKind =
    FileKind { name: "manual page", matches: |start| has_line(start, ".TH ") };
const COMPLETION_SCRIPT: FileKind = FileKind {
    name: "completion script",
    matches: |start| {
        ["_bolo()", "function __fish_bolo", "#compdef bolo", "Register-ArgumentCompleter"]
            .iter()
            .any(|it| has_line(start, it))
    },
};
const COMPLETIONS: [(Shell, &str); 3] = [
    (Shell::Bash, "bash-completion/completions/bolo"),
    (Shell::Fish, "fish/vendor_completions.d/bolo.fish"),
    (Shell::Zsh, "zsh/site-functions/_bolo"),
];

struct Extra {
    kind: FileKind,
    /// Under the folder that the user gave.
    file: String,
    bytes: Vec<u8>,
}

pub fn run(share: &Path) -> Result<ExitCode> {
    let extras = extras()?;
    // All are checked first, so that a refusal leaves no mixture of old and new.
    for Extra { kind, file, .. } in extras.iter().filter(|it| share.join(&it.file).exists()) {
        kind.check_writable(&share.join(file))?;
    }
    for Extra { kind, file, bytes } in extras {
        let path = share.join(file);
        let made = path.parent().map_or(Ok(()), std::fs::create_dir_all);
        made.with_context(|| kind.cannot_write(&path))?;
        kind.write(&path, &bytes)?;
    }
    output::print(format_args!("Wrote {CONTENTS} in {}.", share.display()))?;
    Ok(ExitCode::SUCCESS)
}

fn extras() -> Result<Vec<Extra>> {
    if cfg!(windows) {
        return Ok(vec![completions((Shell::PowerShell, "bolo-completions.ps1"))]);
    }
    let mut extras = Vec::from(COMPLETIONS.map(completions));
    if !cfg!(target_os = "macos") {
        let file = "applications/bolo.desktop".to_owned();
        extras.push(Extra { kind: MENU_ENTRY, file, bytes: DESKTOP_ENTRY.to_vec() });
    }
    for side in ICON_SIDES {
        let (picture, mut bytes) = (Icon::Tank.picture(side), Vec::new());
        let encoder = PngEncoder::new(&mut bytes);
        encoder.write_image(picture.rgba(), side.into(), side.into(), ColorType::Rgba8)?;
        let file = format!("icons/hicolor/{side}x{side}/apps/bolo.png");
        extras.push(Extra { kind: FileKind::PNG, file, bytes });
    }
    let mut command_definition = super::command_definition().disable_help_subcommand(true);
    command_definition.build();
    add_manual_pages(&mut extras, &command_definition)?;
    Ok(extras)
}

fn completions((shell, file): (Shell, &str)) -> Extra {
    let mut bytes = Vec::new();
    clap_complete::generate(shell, &mut super::command_definition(), "bolo", &mut bytes);
    Extra { kind: COMPLETION_SCRIPT, file: file.to_owned(), bytes }
}

/// A page for this command, and for each under it.
fn add_manual_pages(extras: &mut Vec<Extra>, command: &clap::Command) -> Result<()> {
    let source = concat!("bolo ", env!("CARGO_PKG_VERSION"));
    let (manual, mut bytes) = (Man::new(command.clone()).section("6").source(source), Vec::new());
    manual.render(&mut bytes)?;
    let file = format!("man/man6/{}", manual.get_filename());
    extras.push(Extra { kind: MANUAL_PAGE, file, bytes });
    command.get_subcommands().try_for_each(|command| add_manual_pages(extras, command))
}

fn has_line(text: &[u8], starting: &str) -> bool {
    text.split(|&byte| byte == b'\n').any(|line| line.starts_with(starting.as_bytes()))
}

/// Set `BOLO_WRITE_ICON` to have this test draw the file afresh.
#[test]
fn the_windows_icon_is_the_games_own() {
    use image::codecs::ico::{IcoEncoder, IcoFrame};
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/packaging/bolo.ico");
    if std::env::var_os("BOLO_WRITE_ICON").is_some() {
        let frames = [16, 24, 32, 48, 64, 256].map(|side| {
            let picture = Icon::Tank.picture(side);
            IcoFrame::as_png(picture.rgba(), side.into(), side.into(), ColorType::Rgba8).unwrap()
        });
        IcoEncoder::new(std::fs::File::create(path).unwrap()).encode_images(&frames).unwrap();
    }
    let (largest, drawn) = (image::open(path).unwrap().into_rgba8(), Icon::Tank.picture(256));
    assert_eq!(largest.len(), drawn.rgba().len());
    assert!(largest.iter().zip(drawn.rgba()).all(|(stored, drawn)| stored.abs_diff(*drawn) <= 2));
}
