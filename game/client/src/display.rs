//! Finds out whether a window can open, since the window library panics if it cannot.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

static IS_OPENING: AtomicBool = AtomicBool::new(false);

/// Why there can be no window.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("no display: DISPLAY is not set (use --headless to run with no window)")]
    NoDisplay,
    #[error("cannot open display {name:?}: {cause} (use --headless to run with no window)")]
    Unreachable { name: String, cause: String },
    #[error(
        "cannot open a window: it needs OpenGL and, on Linux, libX11, libXi and libxkbcommon (use \
         --headless to run with no window)"
    )]
    NoGraphics,
}

/// Call this before [`run`](crate::run), and before joining a game that would be left at once.
pub fn check_display() -> Result<(), Error> {
    #[cfg(target_os = "linux")]
    x11::check(&std::env::var_os("DISPLAY").unwrap_or_default().to_string_lossy())?;
    Ok(())
}

/// Runs the window. A missing library cannot be checked for beforehand, so a panic in `run` before
/// it calls [`has_opened`] is taken to be that.
pub(crate) fn open(run: impl FnOnce()) -> Result<(), Error> {
    let (usual_hook, opener) = (panic::take_hook(), thread::current().id());
    panic::set_hook(Box::new(move |panic| {
        if !IS_OPENING.load(Ordering::Relaxed) || thread::current().id() != opener {
            usual_hook(panic);
        } else {
            tracing::info!(cause = panic.payload_as_str(), "cannot start OpenGL");
        }
    }));
    IS_OPENING.store(true, Ordering::Relaxed);
    match panic::catch_unwind(AssertUnwindSafe(run)) {
        Ok(()) => Ok(()),
        Err(_) if IS_OPENING.swap(false, Ordering::Relaxed) => Err(Error::NoGraphics),
        Err(panic) => panic::resume_unwind(panic),
    }
}

pub(crate) fn has_opened() {
    IS_OPENING.store(false, Ordering::Relaxed);
}

#[cfg(target_os = "linux")]
mod x11 {
    use std::sync::mpsc;
    use std::time::Duration;

    use x11rb::connection::Connection;

    use super::Error;

    const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);

    pub fn check(name: &str) -> Result<(), Error> {
        if name.is_empty() {
            return Err(Error::NoDisplay);
        }
        // On a thread, because a frozen server accepts the connection and never replies.
        let (report, outcome) = mpsc::channel();
        let display = name.to_owned();
        std::thread::spawn(move || report.send(x11rb::connect(Some(&display))).ok());
        let cause = match outcome.recv_timeout(CONNECT_TIMEOUT) {
            Ok(Ok((connection, _))) => {
                let setup = connection.setup();
                let vendor = String::from_utf8_lossy(&setup.vendor);
                tracing::info!(name, ?vendor, release = setup.release_number, "found the X server");
                // A server resets when its last client leaves, and would then refuse the window.
                std::mem::forget(connection);
                return Ok(());
            }
            Ok(Err(error)) => error.to_string().replace(char::is_control, " ").trim().to_owned(),
            Err(_) => "it does not answer".to_owned(),
        };
        Err(Error::Unreachable { name: name.to_owned(), cause })
    }

    #[test]
    fn a_missing_or_malformed_display_is_refused_in_one_line() {
        assert!(matches!(check(""), Err(Error::NoDisplay)));
        let message = check("no\ncolon").unwrap_err().to_string();
        assert!(message.starts_with(r#"cannot open display "no\ncolon": "#), "{message}");
        assert_eq!(message.lines().count(), 1);
    }
}
