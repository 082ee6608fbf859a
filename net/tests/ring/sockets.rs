//! Real nodes on loopback TCP, and the ring of one.

use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use ringnet::{Application, Config, Error, Event, Handle, Turn, local, tcp};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::sync::Notify;
use tokio::task::JoinHandle;
use tokio::time::timeout;

use crate::checks::{check_life, check_order};
use crate::recorder::{Recorder, SECOND};

/// A recorder that a test can read, and wait on, while a node runs it.
#[derive(Clone, Default)]
struct Shared(Arc<(Mutex<Recorder>, Notify)>);

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Recorder> {
        self.0.0.lock().unwrap()
    }

    async fn until(&self, done: impl Fn(&Recorder) -> bool) {
        while !done(&self.lock()) {
            timeout(30 * SECOND, self.0.1.notified()).await.expect("the ring has stopped");
        }
    }

    /// Waits for a ring of `size`, and then for ten turns on it.
    async fn plays_among(&self, size: usize) {
        self.until(|app| !app.lives.is_empty() && app.rosters().last().unwrap().len() == size)
            .await;
        let turns = self.lock().life().turns;
        self.until(|app| app.life().turns >= turns + 10).await;
    }
}

impl Application for Shared {
    fn event(&mut self, now: Duration, event: Event<'_>) {
        self.lock().event(now, event);
        self.0.1.notify_one();
    }

    fn turn(&mut self, now: Duration, turn: &mut Turn) {
        self.lock().turn(now, turn);
    }
}

struct Running {
    app: Shared,
    addr: SocketAddr,
    handle: Handle,
    task: JoinHandle<Result<(), Error>>,
}

fn any_port() -> SocketAddr {
    ([127, 0, 0, 1], 0).into()
}

/// Joins through `via`, or founds a ring if that is empty.
fn start(name: u32, via: &[SocketAddr]) -> Running {
    let app = Shared::default();
    *app.lock() = Recorder::new(name);
    app.lock().fills_packets = name == 1;
    let node = tcp::Node::bind(any_port(), Config::new("test", 1), app.clone()).unwrap();
    let (addr, handle) = (node.local_addr(), node.handle());
    let task = match via {
        [] => tokio::spawn(node.found()),
        via => tokio::spawn(node.join(via.to_vec())),
    };
    Running { app, addr, handle, task }
}

async fn all_play(nodes: &[Running]) {
    for node in nodes {
        node.app.plays_among(nodes.len()).await;
    }
    let lives: Vec<_> = nodes.iter().map(|node| node.app.lock().life().clone()).collect();
    assert_eq!(lives.iter().try_for_each(check_life), Ok(()));
    assert_eq!(check_order(&lives.iter().collect::<Vec<_>>()), Ok(()));
}

/// Each joins through the one before, all at once.
async fn ring(size: u32) -> Vec<Running> {
    let mut nodes = vec![start(0, &[])];
    for name in 1..size {
        nodes.push(start(name, &[nodes[nodes.len() - 1].addr]));
    }
    all_play(&nodes).await;
    nodes
}

async fn refusal(via: SocketAddr, config: Config) -> String {
    let node = tcp::Node::bind(any_port(), config, Shared::default()).unwrap();
    node.join([via]).await.unwrap_err().to_string().replace(&via.to_string(), "ADDR")
}

/// A port that stays ours, but takes no connections.
fn deaf_port() -> (TcpSocket, SocketAddr) {
    let socket = TcpSocket::new_v4().unwrap();
    socket.bind(any_port()).unwrap();
    let addr = socket.local_addr().unwrap();
    (socket, addr)
}

#[tokio::test]
async fn stations_join_through_any_member_and_leave_politely() {
    let mut nodes = ring(5).await;
    assert_eq!(nodes[4].handle.stats().stations, 5);
    while !nodes.is_empty() {
        let leaver = nodes.remove(0);
        leaver.handle.leave();
        leaver.task.await.unwrap().unwrap();
        assert_eq!(leaver.app.lock().failures, []);
        all_play(&nodes).await;
    }
}

#[tokio::test]
async fn the_ring_outlives_its_founder_and_takes_newcomers_after() {
    let mut nodes = ring(4).await;
    nodes.drain(..2).for_each(|victim| victim.task.abort());
    all_play(&nodes).await;
    assert!(nodes[0].app.lock().recoveries > 0);

    let (_socket, deaf) = deaf_port();
    nodes.push(start(4, &[deaf, nodes[1].addr]));
    all_play(&nodes).await;
    assert!(nodes.iter().all(|node| node.app.lock().lives.len() == 1));
}

#[tokio::test]
async fn strangers_are_hung_up_on_and_the_ring_never_notices() {
    let nodes = ring(2).await;
    let endless_frame = [b"ringnet/2 test/1\n".as_slice(), &[1; 10_000]].concat();
    for words in
        [b"GET / HTTP/1.1\r\n\r\n".as_slice(), b"ringnet/2 test/1\nnoise\0", &endless_frame]
    {
        let mut stream = TcpStream::connect(nodes[0].addr).await.unwrap();
        stream.write_all(words).await.unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).await.unwrap();
        assert_eq!(answer, "ringnet/2 test/1\n");
    }
    all_play(&nodes).await;
    assert_eq!(nodes[0].app.lock().failures, []);
}

#[tokio::test]
async fn another_protocol_or_version_is_refused_by_name() {
    let founder = start(0, &[]);
    let says = "cannot join ADDR: it speaks protocol version \"ringnet/2 test/1\", not";
    for (config, ours) in [(Config::new("test", 2), "test/2"), (Config::new("a\nb", 1), "a\\nb/1")]
    {
        assert_eq!(refusal(founder.addr, config).await, format!("{says} \"ringnet/2 {ours}\""));
    }
}

#[tokio::test]
async fn what_is_not_a_station_is_named_in_one_line() {
    let (_socket, deaf) = deaf_port();
    assert_eq!(refusal(deaf, Config::new("test", 1)).await, "cannot join ADDR: connection refused");

    for (banner, says) in [
        ("SSH-2.0-OpenSSH\r\n", "is not a ringnet station"),
        ("ringnet/3 \x1b[2J/1\n", "\"ringnet/3 \\x1b[2J/1\", not \"ringnet/2 test/1\""),
    ] {
        let listener = TcpListener::bind(any_port()).await.unwrap();
        let (error, _stream) =
            tokio::join!(refusal(listener.local_addr().unwrap(), Config::new("test", 1)), async {
                let (mut stream, _) = listener.accept().await.unwrap();
                stream.write_all(banner.as_bytes()).await.unwrap();
                stream
            });
        assert!(error.ends_with(says), "{error}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_peer_that_never_answers_is_given_up_on() {
    let listener = TcpListener::bind(any_port()).await.unwrap();
    let error = refusal(listener.local_addr().unwrap(), Config::new("test", 1)).await;
    assert_eq!(error, "cannot join ADDR: timed out");
}

#[tokio::test]
async fn a_port_in_use_is_named() {
    let addr = start(0, &[]).addr;
    let error = tcp::Node::bind(addr, Config::new("test", 1), Shared::default()).err().unwrap();
    assert_eq!(error.to_string(), format!("cannot listen on {addr}: the port is in use"));
}

#[tokio::test]
async fn a_local_ring_runs_until_asked_to_leave() {
    let app = Shared::default();
    let node = local::Node::new(app.clone());
    let handle = node.handle();
    tokio::join!(node.found(), async {
        app.plays_among(1).await;
        handle.leave();
    });
    assert!(app.lock().life().founder);
    assert_eq!(check_life(app.lock().life()), Ok(()));
    assert_eq!(handle.stats().laps, u64::from(app.lock().life().turns));
}
