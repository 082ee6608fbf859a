//! Standard input, for a program that may be put in the background.

use std::io::{self, Read};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::getpgrp;
use rustix::termios::tcgetpgrp;

const FOREGROUND_POLL_INTERVAL: Duration = Duration::from_millis(250);

/// Reads only while the terminal is ours. A read from the background would stop the whole process.
pub struct ForegroundStdin;

impl Read for ForegroundStdin {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let stdin = io::stdin();
        loop {
            poll(&mut [PollFd::new(&stdin, PollFlags::IN)], None)?;
            if !tcgetpgrp(&stdin).is_ok_and(|foreground| foreground != getpgrp()) {
                return Ok(rustix::io::read(&stdin, buffer)?);
            }
            std::thread::sleep(FOREGROUND_POLL_INTERVAL);
        }
    }
}
