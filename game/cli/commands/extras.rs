//! `bolo extras`: what a desktop and a shell need beside the program.

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result};
use bolo_store::atomic;
use bolo_view::Icon;
use clap_complete::Shell;
use clap_mangen::Man;
use image::codecs::png::PngEncoder;
use image::{ColorType, ImageEncoder};

use crate::{args, output};

const DESKTOP_ENTRY: &[u8] = include_bytes!("../../../packaging/bolo.desktop");
const ICON_SIDES: [u16; 3] = [48, 128, 256];
const COMPLETIONS: [(Shell, &str); 3] = [
    (Shell::Bash, "bash-completion/completions/bolo"),
    (Shell::Fish, "fish/vendor_completions.d/bolo.fish"),
    (Shell::Zsh, "zsh/site-functions/_bolo"),
];

pub fn run(share: &Path) -> Result<ExitCode> {
    write(share, "applications/bolo.desktop", DESKTOP_ENTRY)?;
    for side in ICON_SIDES {
        let (picture, mut png) = (Icon::Tank.picture(side), Vec::new());
        let encoder = PngEncoder::new(&mut png);
        encoder.write_image(picture.rgba(), side.into(), side.into(), ColorType::Rgba8)?;
        write(share, &format!("icons/hicolor/{side}x{side}/apps/bolo.png"), &png)?;
    }
    for (shell, file) in COMPLETIONS {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut args::grammar(), "bolo", &mut script);
        write(share, file, &script)?;
    }
    let mut grammar = args::grammar().disable_help_subcommand(true);
    grammar.build();
    write_manual(share, &grammar)?;
    let wrote = "Wrote a menu entry, icons, manual pages and shell completions";
    output::say(format_args!("{wrote} in {}.", share.display()))?;
    Ok(ExitCode::SUCCESS)
}

/// A page for this command, and for each under it.
fn write_manual(share: &Path, command: &clap::Command) -> Result<()> {
    let source = concat!("bolo ", env!("CARGO_PKG_VERSION"));
    let (manual, mut page) = (Man::new(command.clone()).section("6").source(source), Vec::new());
    manual.render(&mut page)?;
    write(share, &format!("man/man6/{}", manual.get_filename()), &page)?;
    command.get_subcommands().try_for_each(|command| write_manual(share, command))
}

fn write(share: &Path, file: &str, bytes: &[u8]) -> Result<()> {
    let path = share.join(file);
    let attempt = || {
        path.parent().map(std::fs::create_dir_all).transpose()?;
        atomic::write(&path, bytes)
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}
