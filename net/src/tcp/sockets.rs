//! The open connections, whose bytes a task each carries to and from the station.

use std::collections::{BTreeMap, VecDeque};
use std::convert::Infallible;
use std::io::{self, ErrorKind};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::sync::{mpsc, oneshot};
use tokio::task::{AbortHandle, JoinSet};
use tokio::time::sleep;

use crate::endpoint::{Action, LinkId};

const READ_BYTES: usize = 16 * 1024;
/// A peer that lets this many writes pile up is not reading, and loses its connection.
const QUEUED_WRITES: usize = 1024;
/// How long a closed connection waits for its last bytes to be taken.
const LINGER: Duration = Duration::from_millis(500);
/// Only the latest to be closed linger, or a flood of calls would use up the file descriptors.
const MAX_LINGERING: usize = 64;

/// Bytes from a link, or why there will be no more.
pub(super) type Read = (LinkId, Result<Vec<u8>, ErrorKind>);

/// Dropping it closes the connection, once the queued writes have gone or [`LINGER`] has passed.
struct Writer {
    writes: mpsc::Sender<Vec<u8>>,
    task: AbortHandle,
    _open: oneshot::Sender<()>,
}

pub(super) struct Sockets {
    writers: BTreeMap<LinkId, Writer>,
    pub tasks: JoinSet<()>,
    lingering: VecDeque<AbortHandle>,
    reads: mpsc::Sender<Read>,
}

impl Sockets {
    pub fn new(reads: mpsc::Sender<Read>) -> Self {
        Self { writers: BTreeMap::new(), tasks: JoinSet::new(), lingering: VecDeque::new(), reads }
    }

    /// Fails with the link if it is choked.
    pub fn perform(&mut self, action: Action) -> Result<(), LinkId> {
        match action {
            Action::Dial(link, addr) => {
                self.open(link, async move { without_delay(TcpStream::connect(addr).await?) })
            }
            Action::Send(link, bytes) => {
                // If the task has ended, its report is on the way, behind the peer's last bytes.
                let sent = self.writers.get(&link).map(|writer| writer.writes.try_send(bytes));
                if let Some(Err(mpsc::error::TrySendError::Full(_))) = sent {
                    return Err(link);
                }
            }
            Action::Close(link) => self.close(link),
        }
        Ok(())
    }

    fn close(&mut self, link: LinkId) {
        self.lingering.retain(|task| !task.is_finished());
        self.lingering.extend(self.writers.remove(&link).map(|writer| writer.task));
        let excess = self.lingering.len().saturating_sub(MAX_LINGERING);
        for task in self.lingering.drain(..excess) {
            task.abort();
        }
    }

    pub fn open<F, S>(&mut self, link: LinkId, connect: F)
    where
        F: Future<Output = io::Result<S>> + Send + 'static,
        S: AsyncRead + AsyncWrite + Send,
    {
        let (writes, queued) = mpsc::channel(QUEUED_WRITES);
        let (open, closed) = oneshot::channel();
        let reads = self.reads.clone();
        let task = self.tasks.spawn(async move {
            tokio::select! {
                Err(error) = serve(link, connect, queued, &reads) => {
                    let _ = reads.send((link, Err(error.kind()))).await;
                }
                () = async { let _ = closed.await; sleep(LINGER).await } => {}
            }
        });
        self.writers.insert(link, Writer { writes, task, _open: open });
    }
}

pub(super) fn without_delay(stream: TcpStream) -> io::Result<TcpStream> {
    stream.set_nodelay(true).map(|()| stream)
}

/// Carries one connection's bytes both ways until the peer closes it.
async fn serve(
    link: LinkId,
    connect: impl Future<Output = io::Result<impl AsyncRead + AsyncWrite>>,
    mut queued: mpsc::Receiver<Vec<u8>>,
    reads: &mpsc::Sender<Read>,
) -> io::Result<Infallible> {
    let (mut reader, mut writer) = tokio::io::split(connect.await?);
    // Only the reader reports the end, so that the peer's last bytes are always read first.
    let write = async {
        while let Some(bytes) = queued.recv().await
            && writer.write_all(&bytes).await.is_ok()
        {}
        let _ = writer.shutdown().await;
        std::future::pending().await
    };
    // It reads on after the node has lost interest: unread bytes would turn a close into a reset.
    let read = async {
        let mut buffer = vec![0; READ_BYTES];
        loop {
            match reader.read(&mut buffer).await? {
                0 => return Err(ErrorKind::UnexpectedEof.into()),
                length => drop(reads.send((link, Ok(buffer[..length].to_vec()))).await),
            }
        }
    };
    tokio::select! {
        end = write => end,
        end = read => end,
    }
}
