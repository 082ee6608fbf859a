//! Lines for the terminal. Names and paths in them come from anywhere, so none may hold a control
//! character. A reader that has gone away or stalled stops no game.

use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::process::ExitCode;
use std::sync::LazyLock;

use anyhow::{Context, Result};
use bolo_core::text::is_control;
use serde::Serialize;

use crate::queued_writer::QueuedWriter;
use crate::signal::is_interrupted;

/// The log target of what is printed here anyway. Only the log file takes it.
pub const PRINTED: &str = "bolo::printed";

/// What Windows may say in place of a broken pipe.
const PIPE_NOT_CONNECTED: i32 = 233;

static STDOUT: LazyLock<QueuedWriter> =
    LazyLock::new(|| QueuedWriter::new(io::stdout(), is_interrupted));
static STDERR: LazyLock<QueuedWriter> =
    LazyLock::new(|| QueuedWriter::new(io::stderr(), is_interrupted));

/// A Windows program with no console of its own has to ask for that of whoever started it.
pub fn attach_to_terminal() {
    #[cfg(all(windows, feature = "no-console"))]
    let _ = winsafe::AttachConsole(winsafe::PidParent::Parent);
}

/// Shows `text` in a box of the system's, if the program has nowhere to print it. Only Windows can
/// tell: there, a program that was double-clicked has no standard error at all.
pub fn show_if_unseen(text: impl Display) {
    #[cfg(windows)]
    if std::os::windows::io::AsRawHandle::as_raw_handle(&io::stderr()).is_null() {
        let style = winsafe::co::MB::ICONERROR | winsafe::co::MB::SETFOREGROUND;
        let _ = <winsafe::HWND as winsafe::prelude::Handle>::NULL.MessageBox(
            &text.to_string(),
            "Bolo",
            style,
        );
    }
    #[cfg(not(windows))]
    let _ = text;
}

/// Prints a line for a person on standard output.
pub fn print(text: impl Display) -> Result<()> {
    print_line(&one_line(text))
}

/// Prints a line for a script on standard output.
pub fn print_json(value: &impl Serialize) -> Result<()> {
    print_line(&escaped(&serde_json::to_string(value)?))
}

/// Prints a line on standard error.
pub fn eprint(text: impl Display) {
    // If this fails there is nowhere left to say so.
    let _ = STDERR.write(format!("bolo: {}\n", one_line(text)).into_bytes());
}

/// Prints a warning on standard error, and logs it.
pub fn warn(text: impl Display) {
    tracing::warn!(target: PRINTED, "{text}");
    eprint(format_args!("warning: {text}"));
}

/// Prints a formatted log line, with its line end, on standard error.
pub fn print_log_line(line: &[u8]) -> io::Result<()> {
    STDERR.write(line.to_vec())
}

/// Prints the command's error, if any, and waits for what is still queued. Call it last.
pub fn finish(outcome: Result<ExitCode>) -> ExitCode {
    let report = |error| {
        eprint(format_args!("{error:#}"));
        show_if_unseen(format_args!("{error:#}"));
        ExitCode::FAILURE
    };
    let status = outcome.unwrap_or_else(report);
    let status = ignore_broken_pipe(STDOUT.flush()).map_or_else(report, |()| status);
    let _ = STDERR.flush();
    status
}

fn print_line(line: &str) -> Result<()> {
    ignore_broken_pipe(STDOUT.write(format!("{line}\n").into_bytes()))
}

fn ignore_broken_pipe(written: io::Result<()>) -> Result<()> {
    match written {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        Err(error) if cfg!(windows) && error.raw_os_error() == Some(PIPE_NOT_CONNECTED) => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

/// `text` with every control character replaced.
pub fn one_line(text: impl Display) -> String {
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
