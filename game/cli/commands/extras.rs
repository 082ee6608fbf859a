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

const DESKTOP_ENTRY: &[u8] = include_bytes!("../../../packaging/bolo.desktop");
const ICON_SIDES: [u16; 3] = [48, 128, 256];
const MENU_ENTRY: FileKind =
    FileKind { name: "menu entry", matches: |start| has_line(start, "[Desktop Entry]") };
const MANUAL_PAGE: FileKind =
    FileKind { name: "manual page", matches: |start| has_line(start, ".TH ") };
const COMPLETION_SCRIPT: FileKind = FileKind {
    name: "completion script",
    matches: |start| {
        ["_bolo()", "function __fish_bolo", "#compdef bolo"].iter().any(|it| has_line(start, it))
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
    let wrote = "Wrote a menu entry, icons, manual pages and shell completions";
    output::print(format_args!("{wrote} in {}.", share.display()))?;
    Ok(ExitCode::SUCCESS)
}

fn extras() -> Result<Vec<Extra>> {
    let file = "applications/bolo.desktop".to_owned();
    let mut extras = vec![Extra { kind: MENU_ENTRY, file, bytes: DESKTOP_ENTRY.to_vec() }];
    for side in ICON_SIDES {
        let (picture, mut bytes) = (Icon::Tank.picture(side), Vec::new());
        let encoder = PngEncoder::new(&mut bytes);
        encoder.write_image(picture.rgba(), side.into(), side.into(), ColorType::Rgba8)?;
        let file = format!("icons/hicolor/{side}x{side}/apps/bolo.png");
        extras.push(Extra { kind: FileKind::PNG, file, bytes });
    }
    for (shell, file) in COMPLETIONS {
        let mut bytes = Vec::new();
        clap_complete::generate(shell, &mut super::command_definition(), "bolo", &mut bytes);
        extras.push(Extra { kind: COMPLETION_SCRIPT, file: file.to_owned(), bytes });
    }
    let mut command_definition = super::command_definition().disable_help_subcommand(true);
    command_definition.build();
    add_manual_pages(&mut extras, &command_definition)?;
    Ok(extras)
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
