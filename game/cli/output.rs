//! Lines for the terminal. Names and paths in them come from anywhere, so none may hold a control
//! character, and a reader that has gone away is no cause for a panic.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use anyhow::{Context, Result};
use serde::Serialize;

/// Prints a line for a person on standard output.
pub fn say(text: impl Display) -> Result<()> {
    print_line(&one_line(text))
}

/// Prints a line for a script on standard output.
pub fn say_json(value: &impl Serialize) -> Result<()> {
    print_line(&serde_json::to_string(value)?)
}

/// Prints a line on standard error.
pub fn complain(text: impl Display) {
    // If this fails there is nowhere left to say so.
    let _ = writeln!(io::stderr(), "bolo: {}", one_line(text));
}

pub fn warn(text: impl Display) {
    complain(format_args!("warning: {text}"));
}

fn print_line(line: &str) -> Result<()> {
    match writeln!(io::stdout(), "{line}") {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

fn one_line(text: impl Display) -> String {
    text.to_string().replace(char::is_control, "\u{fffd}")
}
