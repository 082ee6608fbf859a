//! Sends `tracing` events to standard error and, for a command with a window, to the log file.
//!
//! Nothing here removes secrets. A log call must never be given a password, a key, a token, chat or
//! the command line, at any level.

use std::io::{self, Write};
use std::sync::Arc;
use std::{env, process};

use anyhow::{Context, Result};
use bolo_store::log_file::LogFile;
use bolo_store::user_dirs;
use tracing::level_filters::LevelFilter;
use tracing_subscriber::field::MakeExt;
use tracing_subscriber::filter::{FilterExt, Targets};
use tracing_subscriber::fmt::format::debug_fn;
use tracing_subscriber::fmt::{self, FormatFields};
use tracing_subscriber::prelude::*;

use crate::output::{self, PRINTED};
use crate::queued_writer::QueuedWriter;
use crate::signal::is_interrupted;

const FILTER_VARIABLE: &str = "RUST_LOG";

/// The installed logger.
pub struct Logging {
    file: Option<Arc<QueuedWriter>>,
}

impl Logging {
    /// Installs the logger. Call it once. A log file that cannot be opened stops nothing.
    pub fn start(keeps_file: bool) -> Self {
        let setting = env::var_os(FILTER_VARIABLE).unwrap_or_default();
        let parsed = parse_filter(&setting.to_string_lossy());
        let filter = parsed.as_ref().map_or_else(|_| default_filter(), Targets::clone);
        let (file, file_error) = match keeps_file.then(open_file) {
            Some(Ok(file)) => (Some(Arc::new(file)), None),
            Some(Err(error)) => (None, Some(error)),
            None => (None, None),
        };

        let terminal_layer = fmt::layer()
            .fmt_fields(plain_fields())
            .with_writer(|| LineWriter(output::print_log_line))
            .with_filter(filter.clone().with_target(PRINTED, LevelFilter::OFF));
        let file_layer = file.clone().map(|file| {
            let writer = move || {
                let file = file.clone();
                LineWriter(move |line: &[u8]| {
                    file.write_or_drop(line.to_vec());
                    Ok(())
                })
            };
            let layer = fmt::layer().fmt_fields(plain_fields()).with_writer(writer);
            layer.with_filter(filter.or(quietened(LevelFilter::INFO)))
        });
        tracing_subscriber::registry().with(terminal_layer).with(file_layer).init();

        let (os, arch) = (env::consts::OS, env::consts::ARCH);
        tracing::info!(%os, %arch, "bolo {} started", env!("CARGO_PKG_VERSION"));
        if let Err(error) = parsed {
            output::warn(format_args!("{FILTER_VARIABLE} is ignored: {error}"));
        }
        if let Some(error) = file_error {
            tracing::info!("{error:#}");
        }
        Self { file }
    }

    /// The queue to the log file, if there is one.
    pub fn file(&self) -> Option<Arc<QueuedWriter>> {
        self.file.clone()
    }

    /// Logs how the command ended, and waits for the log file to be written.
    pub fn finish(self, error: Option<&anyhow::Error>) {
        match error.map(|error| (error, error.downcast_ref())) {
            None => tracing::info!("finished"),
            // The message quotes the brain's command line, which may hold a key of its own.
            Some((_, Some(bolo_runtime::Error::Brain { cause, .. }))) => {
                tracing::error!(target: PRINTED, "cannot start a brain: {cause}");
            }
            Some((error, _)) => tracing::error!(target: PRINTED, "{error:#}"),
        }
        if let Some(file) = self.file {
            let _ = file.flush();
        }
    }
}

fn default_filter() -> Targets {
    quietened(LevelFilter::WARN)
}

/// iroh and its parts warn of every probe that fails, in words that are no help to a player.
fn quietened(level: LevelFilter) -> Targets {
    let off = ["iroh", "n0_", "netwatch", "noq"].map(|target| (target, LevelFilter::OFF));
    Targets::new().with_default(level).with_targets(off)
}

/// Parses a list such as `info,ringnet=debug`. Targets that it leaves out keep their warnings.
fn parse_filter(setting: &str) -> Result<Targets> {
    let directives = setting.split(',').map(str::trim).filter(|it| !it.is_empty());
    let directives = Vec::from_iter(["warn"].into_iter().chain(directives));
    let parsed: Targets = directives.join(",").parse()?;
    Ok(default_filter()
        .with_default(parsed.default_level().unwrap_or(LevelFilter::WARN))
        .with_targets(parsed))
}

/// Writes fields as `name=value`, with no control characters, so that text from a player cannot
/// forge a line or drive the terminal.
fn plain_fields() -> impl for<'writer> FormatFields<'writer> + 'static {
    let fields = debug_fn(|line, field, value| {
        if field.name() != "message" {
            write!(line, "{field}=")?;
        }
        line.write_str(&output::one_line(format_args!("{value:?}")))
    });
    fields.delimited(" ")
}

/// Opens the log file, behind a thread so that a slow disk does not hold up the game.
fn open_file() -> Result<QueuedWriter> {
    let folder = user_dirs::logs().context("there is no home folder to keep a log in")?;
    let file = LogFile::open(&folder)
        .with_context(|| format!("cannot keep a log in {}", folder.display()))?;
    // Two windows share the file, so each line names its process.
    let append = move |line: &[u8]| {
        file.append(&format!("[{}] {}", process::id(), String::from_utf8_lossy(line)))
    };
    Ok(QueuedWriter::new(LineWriter(append), is_interrupted))
}

/// Passes each write, which is one whole line, to a function. A line that fails is dropped, since
/// there is nowhere to report that.
struct LineWriter<F>(F);

impl<F: FnMut(&[u8]) -> io::Result<()>> Write for LineWriter<F> {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let _ = (self.0)(line);
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_filter_keeps_the_warnings_of_targets_that_it_leaves_out() {
    use tracing::Level;
    let shows =
        |setting, target, level| parse_filter(setting).unwrap().would_enable(target, &level);
    for setting in ["", " ", "ringnet=debug", "bolo_sound=info, ringnet=debug,"] {
        assert!(shows(setting, "bolo_client", Level::WARN), "{setting}");
        assert!(!shows(setting, "bolo_client", Level::INFO), "{setting}");
        assert_eq!(shows(setting, "ringnet::mesh", Level::DEBUG), setting.contains("ringnet"));
    }
    assert!(shows("TRACE", "bolo", Level::TRACE) && !shows("off", "bolo", Level::ERROR));
    assert!(parse_filter("ringnet=loud").is_err());
}
