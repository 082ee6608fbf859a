//! A running `bolo cable`. Its ports are numbered from 1, as in its commands.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{ChildStderr, Command, ExitStatus, Stdio};

use super::bolo;
use super::station::Process;

/// How many lines of advice come on standard error before any acknowledgement.
const HINTS: usize = 2;

pub struct Cable {
    pub process: Process,
    devices: Vec<String>,
    baud: u32,
    replies: Lines<BufReader<ChildStderr>>,
}

impl Cable {
    pub fn start(ports: usize, baud: u32, options: &str) -> Self {
        Self::start_with(bolo(""), ports, baud, options)
    }

    /// `program` is `bolo` with no arguments yet.
    pub fn start_with(mut program: Command, ports: usize, baud: u32, options: &str) -> Self {
        program.args(format!("cable {ports} --baud {baud} {options}").split_whitespace());
        let mut process = Process::start(program.stdin(Stdio::piped()).stderr(Stdio::piped()));
        let printed = BufReader::new(process.0.stdout.take().unwrap()).lines();
        let devices: Vec<_> = printed.take(ports).map(Result::unwrap).collect();
        let mut replies = BufReader::new(process.0.stderr.take().unwrap()).lines();
        let hints: Vec<_> = replies.by_ref().take(HINTS).collect();
        assert_eq!(devices.len(), ports, "{hints:?}");
        Self { process, devices, baud, replies }
    }

    pub fn device(&self, port: usize) -> &str {
        &self.devices[port - 1]
    }

    /// The options that put a station on this port.
    pub fn options(&self, port: usize) -> String {
        format!("--serial {} --baud {}", self.device(port), self.baud)
    }

    /// A command for a station with no window on this port. `arguments` begin with `host` or `join`.
    pub fn station(&self, port: usize, arguments: &str) -> Command {
        bolo(&format!("{arguments} --headless {}", self.options(port)))
    }

    /// Types a command, such as `cut 2`, and gives the reply, by when it has taken effect.
    pub fn order(&mut self, command: &str) -> String {
        writeln!(self.process.0.stdin.as_mut().unwrap(), "{command}").unwrap();
        self.replies.next().unwrap().unwrap()
    }

    /// Asks rather than kills, so that it removes its folder.
    pub fn stop(&mut self) -> ExitStatus {
        if self.process.0.try_wait().unwrap().is_none() {
            self.process.signal("TERM");
        }
        self.process.0.wait().unwrap()
    }
}

impl Drop for Cable {
    fn drop(&mut self) {
        self.stop();
    }
}
