//! Starting a brain's program, and seeing that none of it is left behind.

use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::str::FromStr;
use std::time::{Duration, Instant};
use std::{fmt, io, thread};

use parking_lot::Mutex;

/// How long a brain has to exit by itself.
const GRACE: Duration = Duration::from_millis(500);
const EXIT_POLL: Duration = Duration::from_millis(5);

/// A command line, split into words as a POSIX shell would, but with nothing expanded.
#[derive(Clone, Debug)]
pub struct BrainProgram {
    typed: String,
    name: String,
    arguments: Vec<String>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadCommand {
    #[error("it names no program")]
    Empty,
    #[error("a quotation mark is not closed, or it ends in a backslash")]
    Unclosed,
}

impl BrainProgram {
    /// Runs this file: with Python if it ends in `.py`, and otherwise by itself.
    pub fn in_file(path: &Path) -> Self {
        let typed = path.to_string_lossy().into_owned();
        if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("py")) {
            let python = if cfg!(windows) { "python" } else { "python3" };
            return Self { name: python.to_owned(), arguments: vec![typed.clone()], typed };
        }
        Self { name: typed.clone(), arguments: Vec::new(), typed }
    }
}

impl FromStr for BrainProgram {
    type Err = BadCommand;

    fn from_str(typed: &str) -> Result<Self, BadCommand> {
        let line = if cfg!(windows) { with_plain_backslashes(typed) } else { typed.to_owned() };
        let mut words = shlex::split(&line).ok_or(BadCommand::Unclosed)?.into_iter();
        let name = words.next().ok_or(BadCommand::Empty)?;
        Ok(Self { typed: typed.to_owned(), name, arguments: words.collect() })
    }
}

/// Escapes each backslash that a shell would take for an escape. On Windows they are parts of paths.
pub(super) fn with_plain_backslashes(typed: &str) -> String {
    let (mut line, mut open_quote) = (String::new(), None);
    for letter in typed.chars() {
        match (letter, open_quote) {
            ('\\', None | Some('"')) => line.push('\\'),
            ('\'' | '"', None) => open_quote = Some(letter),
            _ if open_quote == Some(letter) => open_quote = None,
            _ => {}
        }
        line.push(letter);
    }
    line
}

impl fmt::Display for BrainProgram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.typed)
    }
}

/// It holds no child once that has been ended.
pub(super) struct Process(Mutex<Option<Child>>);

impl Process {
    pub(super) fn start(program: &BrainProgram) -> io::Result<(Self, ChildStdin, ChildStdout)> {
        let mut command = Command::new(&program.name);
        command.args(&program.arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        command.env_remove(crate::PASSWORD_VARIABLE);
        // In a group of its own it is spared the terminal's Ctrl-C, and its children can be found.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let (stdin, stdout) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        Ok((Self(Mutex::new(Some(child))), stdin, stdout))
    }

    /// Gives its status, if it exited by itself.
    pub(super) fn end(&self) -> Option<ExitStatus> {
        self.end_by(Instant::now() + GRACE)
    }

    pub(super) fn end_all<'a>(processes: impl Iterator<Item = &'a Self>) {
        let deadline = Instant::now() + GRACE;
        for process in processes {
            process.end_by(deadline);
        }
    }

    fn end_by(&self, deadline: Instant) -> Option<ExitStatus> {
        // Held to the last, so that a second caller too returns only when the process has gone.
        let mut slot = self.0.lock();
        let mut child = slot.take()?;
        while matches!(child.try_wait(), Ok(None)) && Instant::now() < deadline {
            thread::sleep(EXIT_POLL);
        }
        let status = child.try_wait().ok().flatten();
        // These fail only when there is nothing left to end.
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            let _ = kill_process_group(Pid::from_child(&child), Signal::KILL);
        }
        let _ = child.kill();
        let _ = child.wait();
        status
    }
}
