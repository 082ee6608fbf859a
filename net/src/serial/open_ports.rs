//! Moves bytes to and from a station's ports, with a blocking thread each way.
//!
//! A Windows port takes one write at a time, and ends it only when the bytes have left. So what is
//! to be sent waits here, and reading never waits for writing.

use std::io::{self, ErrorKind};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, mpsc as std_mpsc};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use tokio::sync::mpsc;

const READ_BYTES: usize = 4096;
const MAX_QUEUED_READS: usize = 1024;
/// More than a whole ring's resends. It fills only if the far end of a pty has stopped reading, and
/// then what does not fit is lost, as it would be on a wire.
const MAX_UNSENT_BYTES: usize = 64 << 10;
/// Longer than a read or a write takes to time out.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);
const BITS_A_BYTE: usize = 10;
/// A write is kept to a tenth of a second of the wire, so that only a stalled one times out.
const WRITES_A_SECOND: usize = 10;

/// A serial port. Reads and writes block, may be short, and fail with `TimedOut` if nothing moves.
pub(super) trait Device: Send + Sync {
    /// Whether a read may hold back what has come, until its buffer is full or the wire is silent.
    /// Windows has a setting against that, which Wine for one does not honour.
    fn may_wait_for_gap(&self) -> bool;
    fn read(&self, buffer: &mut [u8]) -> io::Result<usize>;
    fn write(&self, bytes: &[u8]) -> io::Result<usize>;
    fn set_rts(&self, is_high: bool) -> io::Result<()>;
    fn cts(&self) -> io::Result<bool>;
}

/// What the reader has read, or the error with which either thread has ended.
type Arrival = io::Result<Vec<u8>>;

#[derive(Default)]
struct Shared {
    is_closed: AtomicBool,
    unsent_bytes: AtomicUsize,
}

/// A station's ports, while they are there.
pub(super) struct OpenPorts {
    input: Arc<dyn Device>,
    output: Arc<dyn Device>,
    arrivals: mpsc::Receiver<Arrival>,
    /// Taken to stop the writer.
    to_write: Option<std_mpsc::Sender<Vec<u8>>>,
    shared: Arc<Shared>,
    threads: Vec<JoinHandle<()>>,
    rts: Option<bool>,
    has_cts: bool,
}

impl OpenPorts {
    /// `input` and `output` may be one device.
    pub fn start(input: Arc<dyn Device>, output: Arc<dyn Device>, baud: u32) -> io::Result<Self> {
        let ((arrive, arrivals), (to_write, queue)) =
            (mpsc::channel(MAX_QUEUED_READS), std_mpsc::channel());
        let mut ports = Self {
            input: input.clone(),
            output: output.clone(),
            arrivals,
            to_write: Some(to_write),
            shared: Arc::default(),
            threads: Vec::new(),
            rts: None,
            has_cts: true,
        };
        let most_bytes = baud as usize / BITS_A_BYTE / WRITES_A_SECOND;
        let reads = arrive.clone();
        ports.spawn("serial reader", arrive.clone(), move |it| read_all(&*input, &reads, it))?;
        ports.spawn("serial writer", arrive, move |it| {
            write_all(&*output, &queue, most_bytes, it)
        })?;
        Ok(ports)
    }

    fn spawn(
        &mut self,
        name: &str,
        errors: mpsc::Sender<Arrival>,
        work: impl FnOnce(&Shared) -> io::Result<()> + Send + 'static,
    ) -> io::Result<()> {
        let shared = self.shared.clone();
        let run = move || drop(work(&shared).map_err(|error| errors.blocking_send(Err(error))));
        self.threads.push(thread::Builder::new().name(name.to_owned()).spawn(run)?);
        Ok(())
    }

    /// Waits for bytes. An error means that a port has gone. It is safe to cancel.
    pub async fn receive(&mut self) -> Arrival {
        let mut reads = Vec::new();
        if self.arrivals.recv_many(&mut reads, MAX_QUEUED_READS).await == 0 {
            return Err(ErrorKind::UnexpectedEof.into());
        }
        Ok(reads.into_iter().collect::<io::Result<Vec<_>>>()?.concat())
    }

    /// Returns at once. A failure comes from [`Self::receive`].
    pub fn send(&mut self, bytes: Vec<u8>) {
        let fits = self.shared.unsent_bytes.load(Relaxed) + bytes.len() <= MAX_UNSENT_BYTES;
        if let Some(to_write) = self.to_write.as_ref().filter(|_| fits && !bytes.is_empty()) {
            self.shared.unsent_bytes.fetch_add(bytes.len(), Relaxed);
            let _ = to_write.send(bytes);
        }
    }

    /// On the port that the predecessor's cable comes to. Some, such as ptys, have no such line.
    pub fn set_rts(&mut self, is_high: bool) {
        if self.rts.replace(is_high) != Some(is_high) {
            let _ = self.input.set_rts(is_high);
        }
    }

    pub fn has_cts(&self) -> bool {
        self.has_cts
    }

    /// On the port that the successor's cable leaves from.
    pub fn cts(&mut self) -> bool {
        let level = self.output.cts();
        self.has_cts = level.is_ok();
        level.unwrap_or(false)
    }
}

/// Waits for the threads, so that the ports are free to be opened again.
impl Drop for OpenPorts {
    fn drop(&mut self) {
        self.shared.is_closed.store(true, Relaxed);
        self.arrivals.close();
        self.to_write = None;
        // Under Wine a read never times out, so a thread that will not end is left behind.
        let deadline = Instant::now() + CLOSE_TIMEOUT;
        while !self.threads.iter().all(JoinHandle::is_finished) && Instant::now() < deadline {
            thread::sleep(CLOSE_TIMEOUT / 200);
        }
    }
}

fn read_all(device: &dyn Device, reads: &mpsc::Sender<Arrival>, shared: &Shared) -> io::Result<()> {
    let mut buffer = vec![0; if device.may_wait_for_gap() { 1 } else { READ_BYTES }];
    while !shared.is_closed.load(Relaxed) {
        if let Some(length) = moved(device.read(&mut buffer))? {
            let _ = reads.blocking_send(Ok(buffer[..length].to_vec()));
        }
    }
    Ok(())
}

fn write_all(
    device: &dyn Device,
    queue: &std_mpsc::Receiver<Vec<u8>>,
    most_bytes: usize,
    shared: &Shared,
) -> io::Result<()> {
    while let Ok(mut unsent) = queue.recv() {
        while !unsent.is_empty() && !shared.is_closed.load(Relaxed) {
            // What has come meanwhile goes in the same write, or the wire would idle between them.
            unsent.extend(queue.try_iter().flatten());
            let length = moved(device.write(&unsent[..unsent.len().min(most_bytes)]))?;
            shared.unsent_bytes.fetch_sub(unsent.drain(..length.unwrap_or(0)).len(), Relaxed);
        }
    }
    Ok(())
}

/// How many bytes a read or a write moved, or `None` if it is to be tried again.
fn moved(outcome: io::Result<usize>) -> io::Result<Option<usize>> {
    match outcome {
        Ok(0) => Err(ErrorKind::UnexpectedEof.into()),
        Ok(length) => Ok(Some(length)),
        Err(error) => match error.kind() {
            ErrorKind::TimedOut | ErrorKind::WouldBlock | ErrorKind::Interrupted => Ok(None),
            _ => Err(error),
        },
    }
}
