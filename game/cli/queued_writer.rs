//! Writing to a stream whose reader may stall, without stalling the game or its exit.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex};

/// How long a write is waited for before it is left in the queue. Waiting keeps the lines of two
/// streams in order on one terminal.
const WRITE_TIMEOUT: Duration = Duration::from_millis(100);
/// How long the reader has to take what is queued, once the program has been told to stop.
const EXIT_TIMEOUT: Duration = Duration::from_secs(1);
/// Hours of a game's events. With more than this queued, writers wait for the reader.
const MAX_QUEUED_BYTES: usize = 4 << 20;

/// Hands lines to a thread, which alone can block on the stream.
pub struct QueuedWriter {
    shared: Arc<(Mutex<Queue>, Condvar)>,
    is_interrupted: fn() -> bool,
}

#[derive(Default)]
struct Queue {
    lines: VecDeque<Vec<u8>>,
    /// The size of the queued lines, and of the one that is being written.
    bytes: usize,
    /// The error of a queued write, not yet returned to a caller.
    error: Option<io::Error>,
    /// Set by the first wait after an interruption. No wait lasts beyond it.
    deadline: Option<Instant>,
}

impl QueuedWriter {
    pub fn new(mut stream: impl Write + Send + 'static, is_interrupted: fn() -> bool) -> Self {
        let writer = Self { shared: Arc::default(), is_interrupted };
        let shared = writer.shared.clone();
        thread::spawn(move || {
            let (queue, changed) = &*shared;
            let mut queue = queue.lock();
            loop {
                let Some(line) = queue.lines.pop_front() else {
                    changed.wait(&mut queue);
                    continue;
                };
                let write = || stream.write_all(&line).and_then(|()| stream.flush());
                if let Err(error) = parking_lot::MutexGuard::unlocked(&mut queue, write) {
                    queue.error = Some(error);
                }
                queue.bytes -= line.len();
                changed.notify_all();
            }
        });
        writer
    }

    /// The error may be that of an earlier line, which was queued.
    pub fn write(&self, line: Vec<u8>) -> io::Result<()> {
        let (queue, changed) = &*self.shared;
        let mut queue = queue.lock();
        let was_idle = queue.bytes == 0;
        queue.bytes += line.len();
        queue.lines.push_back(line);
        changed.notify_all();
        if was_idle {
            changed.wait_while_for(&mut queue, |queue| queue.bytes > 0, WRITE_TIMEOUT);
        }
        drop(queue);
        self.wait_for_at_most(MAX_QUEUED_BYTES)
    }

    /// Never waits. The line is lost if the queue is full.
    pub fn write_or_drop(&self, line: Vec<u8>) {
        let (queue, changed) = &*self.shared;
        let mut queue = queue.lock();
        if queue.bytes < MAX_QUEUED_BYTES {
            queue.bytes += line.len();
            queue.lines.push_back(line);
            changed.notify_all();
        }
    }

    /// Waits until all has been written or, after an interruption, for [`EXIT_TIMEOUT`].
    pub fn flush(&self) -> io::Result<()> {
        self.wait_for_at_most(0)
    }

    /// The same, but for no longer than [`EXIT_TIMEOUT`], since the writing thread may be dead.
    pub fn flush_briefly(&self) {
        let (queue, changed) = &*self.shared;
        if let Some(mut queue) = queue.try_lock_for(WRITE_TIMEOUT) {
            changed.wait_while_for(&mut queue, |queue| queue.bytes > 0, EXIT_TIMEOUT);
        }
    }

    fn wait_for_at_most(&self, bytes: usize) -> io::Result<()> {
        let (queue, changed) = &*self.shared;
        let mut queue = queue.lock();
        while queue.bytes > bytes {
            let now = Instant::now();
            if (self.is_interrupted)() && now >= *queue.deadline.get_or_insert(now + EXIT_TIMEOUT) {
                break;
            }
            changed.wait_for(&mut queue, WRITE_TIMEOUT);
        }
        queue.error.take().map_or(Ok(()), Err)
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;

    #[test]
    fn a_reader_that_stalls_and_comes_back_misses_nothing() {
        let (mut reader, stream) = io::pipe().unwrap();
        let writer = QueuedWriter::new(stream, || false);
        let lines: Vec<_> = (0..=255).map(|byte| vec![byte; 1000]).collect();
        for line in &lines {
            writer.write(line.clone()).unwrap();
        }
        let mut read = vec![0; 256_000];
        reader.read_exact(&mut read).unwrap();
        writer.flush().unwrap();
        assert!(read == lines.concat());
    }

    #[test]
    fn after_an_interruption_a_stalled_reader_is_given_up() {
        let (_reader, stream) = io::pipe().unwrap();
        let writer = QueuedWriter::new(stream, || true);
        writer.write(vec![0; 2 * MAX_QUEUED_BYTES]).unwrap();
        writer.flush().unwrap();
        assert!(writer.shared.0.lock().bytes > 0);
    }

    #[test]
    fn a_failed_write_is_reported() {
        let writer = QueuedWriter::new(io::Cursor::new([0; 2]), || false);
        assert!(writer.write(b"long".to_vec()).and(writer.flush()).is_err());
    }
}
