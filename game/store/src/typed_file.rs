//! Reading the files that people type: settings, rules and scripts. A mistake is given with its line.

use std::io::Read;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use bolo_core::text::Text;
use toml_edit::Document;

use crate::storage;

/// An error goes on from the file's name and a comma.
pub(crate) fn read(path: &Path, max_kib: usize) -> Result<String> {
    const UNREADABLE: &str = "which cannot be read";
    let (mut bytes, most) = (Vec::new(), max_kib * 1024);
    let (file, _) = storage::open(path).context(UNREADABLE)?;
    file.take(most as u64 + 1).read_to_end(&mut bytes).context(UNREADABLE)?;
    ensure!(bytes.len() <= most, "which is over the limit of {max_kib} KiB");
    String::from_utf8(bytes).map_err(|error| {
        let line = line_after(&error.as_bytes()[..error.utf8_error().valid_up_to()]);
        anyhow!("line {line}: the text must be saved as UTF-8")
    })
}

pub(crate) fn parse_toml(text: &str) -> Result<Document<&str>, String> {
    Document::parse(text).map_err(|error| {
        let message = Text::<160>::new(error.message());
        let hint = error.span().map_or("", |span| hint(text, line_at(text, span.start)));
        format!("{}: {message}{hint}", place(text, error.span()))
    })
}

pub(crate) fn place(text: &str, span: Option<Range<usize>>) -> String {
    format!("line {}", line_at(text, span.map_or(0, |span| span.start)))
}

/// Names what a word processor leaves in a line, which looks right and is not.
pub(crate) fn hint(text: &str, line: usize) -> &'static str {
    let line = text.lines().nth(line.saturating_sub(1)).unwrap_or_default();
    if line.contains(['“', '”', '‘', '’']) {
        " (the line has curly quotes: use straight ones)"
    } else if line.contains(|c: char| c.is_whitespace() && !c.is_ascii()) {
        " (the line has a no-break or other special space: use a plain one)"
    } else {
        ""
    }
}

/// Names match whatever their case, and however their words are joined.
pub(crate) fn is_same_name(one: &str, other: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        let name = name.trim();
        let is_separator = move |c: &char| name.len() > 1 && matches!(c, ' ' | '_' | '-');
        name.chars().filter(move |c| !is_separator(c)).map(|c| c.to_ascii_lowercase())
    }
    letters(one).eq(letters(other))
}

/// Something from a file, made short and safe to show.
pub(crate) fn quoted(text: &str) -> String {
    format!("\"{}\"", Text::<40>::new(text))
}

fn line_at(text: &str, at: usize) -> usize {
    line_after(&text.as_bytes()[..at.min(text.len())])
}

/// The number of the line that begins or goes on after `before`.
fn line_after(before: &[u8]) -> usize {
    1 + before.iter().filter(|&&byte| byte == b'\n').count()
}
