//! A panic leaves a report in the log, and the player is told where that is.

use std::backtrace::Backtrace;
use std::panic::{self, PanicHookInfo};
use std::path::PathBuf;
use std::{env, process, thread};

use bolo_store::log_file::LogFile;
use bolo_store::user_dirs;

use crate::logging::Logging;
use crate::output::{self, one_line};

/// A report is cut short here, so that it leaves room in the log for what led up to it.
const MAX_BACKTRACE_LINES: usize = 120;

/// Installs the panic hook. A command that keeps no log otherwise still writes the report there.
pub fn report_panics(log: &Logging) {
    let (print_panic, queue) = (panic::take_hook(), log.file());
    panic::set_hook(Box::new(move |panic| {
        print_panic(panic);
        if let Some(queue) = &queue {
            queue.flush_briefly();
        }
        let Some(path) = write_report(panic) else { return };
        let notice =
            format!("Bolo has met a fault of its own. There is a report in {}", path.display());
        output::eprint(&notice);
        if thread::current().name() == Some("main") {
            output::show_if_unseen(&notice);
        }
    }));
    // For the test of all this.
    #[cfg(debug_assertions)]
    assert!(env::var_os("BOLO_TEST_PANIC").is_none(), "asked to panic");
}

fn write_report(panic: &PanicHookInfo) -> Option<PathBuf> {
    // A formatted message can quote any value, such as a line of chat, so it is left out.
    let reason = panic.payload().downcast_ref::<&str>().unwrap_or(&"(left out)");
    let location = panic.location().map(ToString::to_string).unwrap_or_default();
    let (thread, backtrace) = (thread::current(), Backtrace::force_capture().to_string());
    let heading = format!(
        "PANIC in bolo {} on {} {}, thread {}, at {location}: {reason}",
        env!("CARGO_PKG_VERSION"),
        env::consts::OS,
        env::consts::ARCH,
        thread.name().unwrap_or("with no name"),
    );
    let file = LogFile::open(&user_dirs::logs()?).ok()?;
    for line in [&*heading].into_iter().chain(backtrace.lines().take(MAX_BACKTRACE_LINES)) {
        file.append(&format!("[{}] {}\n", process::id(), one_line(line))).ok()?;
    }
    file.note_crash().ok()?;
    Some(file.path())
}
