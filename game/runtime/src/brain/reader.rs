//! The thread that reads what a brain writes.

use std::io::{BufRead, BufReader, Read};
use std::process::ExitStatus;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::faults::{Excerpt, Fault};
use super::reply::Reply;

const LONGEST_LINE_BYTES: usize = 16 * 1024;
/// A brain that is this many lines ahead of the game is made to wait.
pub(super) const MOST_LINES_QUEUED: usize = 256;
/// What is of no use is read slowly, so that a flood of it takes nobody's processor.
const REST_PER_WASTED_BYTE: Duration = Duration::from_nanos(250);
const REST_PER_BLANK_LINE: Duration = Duration::from_millis(1);

pub(super) enum BrainOutput {
    Reply { reply: Reply, text: Excerpt, at: Instant },
    Fault(Fault),
}

pub(super) fn queue() -> (SyncSender<BrainOutput>, Receiver<BrainOutput>) {
    mpsc::sync_channel(MOST_LINES_QUEUED)
}

/// Passes on each line until there are no more, and then how the brain came to its `end`.
pub(super) fn read_lines(
    output: impl Read,
    outputs: &SyncSender<BrainOutput>,
    end: impl FnOnce() -> Option<ExitStatus>,
) {
    let (mut output, mut line) = (BufReader::new(output), Vec::new());
    let mut is_skipping = false;
    loop {
        line.clear();
        let mut bounded = output.by_ref().take(LONGEST_LINE_BYTES as u64 + 1);
        let Ok(length @ 1..) = bounded.read_until(b'\n', &mut line) else { break };
        let is_cut = length > LONGEST_LINE_BYTES && !line.ends_with(b"\n");
        let rest = REST_PER_WASTED_BYTE * length as u32;
        if std::mem::replace(&mut is_skipping, is_cut) {
            thread::sleep(rest);
        } else if !is_cut && line.trim_ascii().is_empty() {
            thread::sleep(rest + REST_PER_BLANK_LINE);
        } else {
            let meaning = parse_reply(&line, is_cut);
            let is_wasted = matches!(meaning, BrainOutput::Fault(_));
            // With the pilot gone, the pipe is still kept open for the brain to finish in peace.
            if outputs.send(meaning).is_err() {
                thread::sleep(rest + REST_PER_BLANK_LINE);
            } else if is_wasted {
                thread::sleep(rest);
            }
        }
    }
    let _ = outputs.send(BrainOutput::Fault(Fault::exited(end())));
}

fn parse_reply(line: &[u8], is_cut: bool) -> BrainOutput {
    let line = String::from_utf8_lossy(line);
    // Some runtimes open their output with a byte order mark.
    let line = line.trim_start_matches('\u{feff}').trim_end();
    let text = Excerpt::new(line);
    if is_cut {
        return BrainOutput::Fault(Fault::long_line(LONGEST_LINE_BYTES, text));
    }
    // A struct could also be read from a list, so that `[1]` would pass for a reply.
    let reply = if line.trim_start().starts_with('{') {
        serde_json::from_str(line)
    } else {
        Err(serde::de::Error::custom("it is not a JSON object"))
    };
    match reply {
        Ok(reply) => BrainOutput::Reply { reply, text, at: Instant::now() },
        Err(why) => BrainOutput::Fault(Fault::nonsense(&why, text)),
    }
}
