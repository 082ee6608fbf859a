//! Pictures on disk, in and out.

use std::path::Path;

use anyhow::{Context, Result};
use bolo_core::map::Map;
use bolo_editor::picture::{self, Picture};
use bolo_store::bounded;
use bolo_store::file_kind::FileKind;

const PIXELS_PER_SQUARE: u16 = 16;

/// Whether a dropped file's extension is a picture's.
pub fn is_picture(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["png", "jpg", "jpeg", "gif", "bmp"].iter().any(|it| extension.eq_ignore_ascii_case(it))
}

pub fn read(path: &Path) -> Result<Picture> {
    let read = || anyhow::Ok(Picture::read(&bounded::read(path, picture::MAX_MIB)?)?);
    read()
        .with_context(|| format!("cannot import the picture {}", crate::desktop::shown_path(path)))
}

pub fn export(map: &Map, path: &Path) -> Result<()> {
    let png = picture::export(map, PIXELS_PER_SQUARE);
    FileKind::PNG.write(path, &png.with_context(|| FileKind::PNG.cannot_write(path))?)
}
