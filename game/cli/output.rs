//! Lines for the terminal. Names and paths in them come from anywhere, so none may hold a control
//! character, and a reader that has gone away is no cause for a panic.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use anyhow::{Context, Result};
use bolo_core::text::is_control;
use serde::Serialize;
use tracing_subscriber::fmt::format::debug_fn;

/// Prints a line for a person on standard output.
pub fn say(text: impl Display) -> Result<()> {
    print_line(&one_line(text))
}

/// Prints a line for a script on standard output.
pub fn say_json(value: &impl Serialize) -> Result<()> {
    print_line(&escaped(&serde_json::to_string(value)?))
}

/// Prints a line on standard error.
pub fn complain(text: impl Display) {
    // If this fails there is nowhere left to say so.
    let _ = writeln!(io::stderr(), "bolo: {}", one_line(text));
}

pub fn warn(text: impl Display) {
    complain(format_args!("warning: {text}"));
}

/// Has what the libraries log printed on standard error.
pub fn show_logged_warnings() {
    tracing_subscriber::fmt()
        .fmt_fields(debug_fn(|line, _, value| line.write_str(&one_line(format_args!("{value:?}")))))
        .with_writer(io::stderr)
        .with_max_level(tracing::Level::WARN)
        .log_internal_errors(false)
        .init();
}

fn print_line(line: &str) -> Result<()> {
    match writeln!(io::stdout(), "{line}") {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

fn one_line(text: impl Display) -> String {
    text.to_string().replace(is_control, "\u{fffd}")
}

/// serde_json escapes only the C0 codes. The rest can occur only in strings, so this is still JSON.
fn escaped(json: &str) -> String {
    let mut plain = String::with_capacity(json.len());
    for letter in json.chars() {
        if is_control(letter) {
            plain += &format!("\\u{:04x}", u32::from(letter));
        } else {
            plain.push(letter);
        }
    }
    plain
}
