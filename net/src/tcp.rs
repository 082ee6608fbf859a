//! A station on TCP. Every station listens, and a newcomer may join through any member.

use std::collections::{BTreeMap, VecDeque};
use std::convert::Infallible;
use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{mpsc, oneshot};
use tokio::task::{AbortHandle, JoinSet, yield_now};
use tokio::time::sleep;

use crate::handle::{Alarm, Wake};
pub use crate::mesh::Bookmark;
use crate::mesh::{Action, LinkId, Mesh};
use crate::station::{Key, Medium};
use crate::{Application, Config, Error, Handle, Password};

const READ_BYTES: usize = 16 * 1024;
const QUEUED_READS: usize = 64;
/// A peer that lets this many writes pile up is not reading, and loses its connection.
const QUEUED_WRITES: usize = 1024;
/// How long a closed connection waits for its last words to be taken.
const LINGER: Duration = Duration::from_millis(500);
/// Only the latest to be closed linger, or a flood of calls would use up the file descriptors.
const MAX_LINGERING: usize = 64;
/// After a failed accept, such as for want of file descriptors, which would fail again at once.
const ACCEPT_PAUSE: Duration = Duration::from_millis(5);

/// A station with a listening socket, ready to found a ring or join one.
pub struct Node<A> {
    listener: std::net::TcpListener,
    addr: SocketAddr,
    mesh: Mesh<A>,
    handle: Handle,
}

impl<A: Application> Node<A> {
    /// Listens on `addr`; port 0 picks a free one. It needs no runtime yet.
    pub fn bind(addr: SocketAddr, config: Config, app: A) -> Result<Self, Error> {
        let listener = std::net::TcpListener::bind(addr).map_err(|error| match error.kind() {
            ErrorKind::AddrInUse => Error::PortInUse(addr),
            _ => Error::Listen(addr, error),
        })?;
        let bound = listener.set_nonblocking(true).and_then(|()| listener.local_addr());
        let addr = bound.map_err(|error| Error::Listen(addr, error))?;
        let key = Key::random(&mut fastrand::Rng::new());
        let mesh = Mesh::new(key, addr, &config, Medium::FAST, app);
        Ok(Self { listener, addr, mesh, handle: Handle::new() })
    }

    /// With a password, every connection is authenticated and encrypted, and all the stations of
    /// the ring must have the same one.
    #[must_use]
    pub fn with_password(mut self, password: impl Into<Option<Password>>) -> Self {
        self.mesh.set_password(password.into());
        self
    }

    /// Where it listens.
    pub fn local_addr(&self) -> SocketAddr {
        self.addr
    }

    /// A handle, which works from now on.
    pub fn handle(&self) -> Handle {
        self.handle.clone()
    }

    /// Starts a new ring, and runs until this station has left it.
    ///
    /// It needs a tokio runtime with I/O and timers. Dropping the future is a crash.
    pub async fn found(mut self) -> Result<(), Error> {
        self.mesh.found(Duration::ZERO);
        self.run().await
    }

    /// Joins through the first of `addrs` that answers, and runs until this station has left.
    ///
    /// It needs a tokio runtime with I/O and timers. Dropping the future is a crash.
    pub async fn join(mut self, addrs: impl IntoIterator<Item = SocketAddr>) -> Result<(), Error> {
        self.mesh.join(Duration::ZERO, self.best_first(addrs));
        self.run().await
    }

    /// For a station that has kept the state over a restart. It joins whatever ring answers at
    /// `addrs`, or else the bookmarked one if that has gone on. With nobody there it is the founder,
    /// and still merges with any of the old ring who turn up later.
    ///
    /// It needs a tokio runtime with I/O and timers. Dropping the future is a crash.
    pub async fn resume(
        mut self,
        bookmark: Bookmark,
        addrs: impl IntoIterator<Item = SocketAddr>,
    ) -> Result<(), Error> {
        self.mesh.resume(Duration::ZERO, bookmark, self.best_first(addrs));
        self.run().await
    }

    fn best_first(&self, addrs: impl IntoIterator<Item = SocketAddr>) -> Vec<SocketAddr> {
        let mut addrs: Vec<_> = addrs.into_iter().collect();
        // The ring calls back on the address that it was called from.
        addrs.sort_by_key(|addr| addr.is_ipv4() != self.addr.is_ipv4());
        addrs
    }

    async fn run(self) -> Result<(), Error> {
        let Self { listener, addr, mut mesh, handle } = self;
        let listener = TcpListener::from_std(listener).map_err(|e| Error::Listen(addr, e))?;
        let mut alarm = Alarm::start(handle);
        let (reads, mut incoming) = mpsc::channel(QUEUED_READS);
        let mut sockets = Sockets::new(reads);
        let mut bookmarked = None;

        let outcome = loop {
            while let Some(action) = mesh.next_action() {
                if let Err(link) = sockets.perform(action) {
                    mesh.closed(alarm.now(), link, ErrorKind::TimedOut);
                }
            }
            alarm.publish(mesh.station.stats());
            let generation = mesh.station.generation();
            if std::mem::replace(&mut bookmarked, generation) != generation
                && let Some(bookmark) = mesh.bookmark()
            {
                alarm.publish_bookmark(bookmark);
            }
            if let Some(outcome) = mesh.take_outcome() {
                break outcome;
            }
            tokio::select! {
                Some((link, read)) = incoming.recv() => match read {
                    Ok(bytes) => mesh.received(alarm.now(), link, &bytes),
                    Err(why) => mesh.closed(alarm.now(), link, why),
                },
                accepted = listener.accept() => match accepted {
                    Ok((stream, peer)) => {
                        if let Some(link) = mesh.accepted(alarm.now(), peer) {
                            sockets.open(link, async { Ok(stream) });
                        }
                        // So that, in a flood of calls, each is heard before it is crowded out.
                        yield_now().await;
                    }
                    Err(_) => sleep(ACCEPT_PAUSE).await,
                },
                wake = alarm.sleep(mesh.deadline()) => match wake {
                    Wake::Deadline => mesh.tick(alarm.now()),
                    Wake::Leave => mesh.leave(alarm.now()),
                },
                Some(_) = sockets.tasks.join_next() => {}
            }
        };
        drop((listener, incoming));
        while sockets.tasks.join_next().await.is_some() {}
        outcome
    }
}

/// Bytes from a link, or why there will be no more.
type Read = (LinkId, Result<Vec<u8>, ErrorKind>);

/// Dropping it closes the connection, once the queued writes have gone or [`LINGER`] has passed.
struct Writer {
    writes: mpsc::Sender<Vec<u8>>,
    task: AbortHandle,
    _open: oneshot::Sender<()>,
}

/// The open connections, each served by a task.
struct Sockets {
    writers: BTreeMap<LinkId, Writer>,
    tasks: JoinSet<()>,
    lingering: VecDeque<AbortHandle>,
    reads: mpsc::Sender<Read>,
}

impl Sockets {
    fn new(reads: mpsc::Sender<Read>) -> Self {
        Self { writers: BTreeMap::new(), tasks: JoinSet::new(), lingering: VecDeque::new(), reads }
    }

    /// Fails with the link if it is choked.
    fn perform(&mut self, action: Action) -> Result<(), LinkId> {
        match action {
            Action::Dial(link, addr) => self.open(link, TcpStream::connect(addr)),
            Action::Send(link, bytes) => {
                // If the task has ended, its report is on the way, behind the peer's last words.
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
        self.lingering.drain(..excess).for_each(|task| task.abort());
    }

    fn open<F>(&mut self, link: LinkId, connect: F)
    where
        F: Future<Output = io::Result<TcpStream>> + Send + 'static,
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

/// Carries one connection's bytes both ways until the peer closes it.
async fn serve(
    link: LinkId,
    connect: impl Future<Output = io::Result<TcpStream>>,
    mut queued: mpsc::Receiver<Vec<u8>>,
    reads: &mpsc::Sender<Read>,
) -> io::Result<Infallible> {
    let mut stream = connect.await?;
    stream.set_nodelay(true)?;
    let (mut reader, mut writer) = stream.split();
    // Only the reader reports the end, so that the peer's last words are always heard first.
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
