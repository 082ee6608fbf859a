//! Starts a station on a thread of its own.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use bolo_core::role::Role;
use bolo_core::session::Session;
use bolo_invite::InviteCode;
use parking_lot::Mutex;
use ringnet::serial::FounderPriority;
use ringnet::{Application, StreamAction, StreamEvent, local, serial, tcp};
use tokio::sync::Notify;
use tokio::time::{Instant, MissedTickBehavior, interval_at, sleep};

use crate::brain::{self, BrainTiming, Brains};
use crate::config::ring_config;
use crate::driver::Driver;
use crate::invites::{Invites, guests_error};
use crate::recorder::Recorder;
use crate::shared::{LockedPeer, Shared};
use crate::{DEFAULT_PORT, Error, Event, GameHandle, LaunchConfig, StartMode, discovery};

const STATUS_INTERVAL: Duration = Duration::from_secs(1);
/// A station that is asked to leave waits for the turn in which to give up its seats, and for that
/// packet to come back: this long, or longer on a slow ring.
const LEAST_LEAVE_TIMEOUT: Duration = Duration::from_secs(2);

const CANCEL_POLL: Duration = Duration::from_millis(50);

enum Node {
    Local(local::Node<LockedPeer>),
    Host(tcp::Node<LockedPeer>),
    Guest(tcp::Node<LockedPeer>, Vec<SocketAddr>),
    Invited(tcp::Node<LockedPeer>, InviteCode),
    Resuming(tcp::Node<LockedPeer>, tcp::Bookmark, Vec<SocketAddr>),
    SerialHost(serial::Node<LockedPeer>, FounderPriority),
    SerialGuest(serial::Node<LockedPeer>),
}

/// Binds the station's socket and starts its thread. A failure to join, or to open a serial port,
/// comes later, from [`GameHandle::wait`], once the events have ended.
pub fn start(mut launch: LaunchConfig) -> Result<(GameHandle, Receiver<Event>), Error> {
    // Only the code lets anyone into the game, so a guest opens no way in from its own network.
    let is_hidden_guest = matches!(launch.mode, StartMode::Invited(_)) && launch.listen.is_none();
    if is_hidden_guest {
        (launch.listen, launch.announce) = (Some((Ipv4Addr::LOCALHOST, 0).into()), false);
    }
    let has_password = launch.password.is_some();
    if has_password && launch.mode.is_serial() && launch.listen.is_none() {
        return Err(Error::PasswordOnCables);
    }
    let (events, event_receiver) = mpsc::channel();
    let reports = events.clone();
    let mut brains = Brains::new(BrainTiming::Live, launch.brain_timeout, move |it| {
        drop(reports.send(Event::Brain(it)))
    });
    let shared = Arc::new(Mutex::new(Shared::start(&launch, |program| brains.start(program))?));
    let recorder = Recorder::start(&launch, &shared, events.clone())?;
    let should_leave = Arc::new(Notify::new());
    let done = should_leave.clone();
    let peer = LockedPeer {
        shared: shared.clone(),
        events: events.clone(),
        on_done: Arc::new(move || done.notify_one()),
    };
    let claim = match (launch.saved.as_ref().filter(|saved| !saved.is_over()), launch.role) {
        (Some(saved), _) => FounderPriority::Resuming { progress: saved.progress() },
        (None, Role::Monitor) => FounderPriority::Standby,
        (None, _) => FounderPriority::Normal,
    };
    let is_serial_gateway = launch.mode.is_serial() && launch.listen.is_some();
    let gateway =
        is_serial_gateway.then(|| bind(&launch, SerialGateway(peer.clone()))).transpose()?;
    let listen = |peer| bind(&launch, peer).map(|node| node.with_link_mode(launch.link));
    let wants_usual_port = launch.listen.is_none() && launch.mode.map().is_some();
    let node = match launch.mode.clone() {
        StartMode::Local(_) => Node::Local(local::Node::new(peer)),
        StartMode::Host(_) => Node::Host(listen(peer)?),
        StartMode::Join(addrs) => Node::Guest(listen(peer)?, addrs),
        StartMode::Invited(code) => Node::Invited(listen(peer)?, code),
        StartMode::Resume { bookmark, addrs, .. } => Node::Resuming(listen(peer)?, bookmark, addrs),
        StartMode::SerialHost(_, ports) => {
            Node::SerialHost(serial::Node::new(ports, ring_config(), peer), claim)
        }
        StartMode::SerialJoin(ports) => {
            Node::SerialGuest(serial::Node::new(ports, ring_config(), peer))
        }
    };
    let (handle, address) = match &node {
        Node::Local(node) => (node.handle(), None),
        Node::SerialHost(node, _) | Node::SerialGuest(node) => {
            (node.handle(), gateway.as_ref().map(tcp::Node::local_addr))
        }
        Node::Host(node)
        | Node::Guest(node, _)
        | Node::Invited(node, _)
        | Node::Resuming(node, ..) => {
            (node.handle(), Some(node.local_addr()).filter(|_| !is_hidden_guest))
        }
    };
    if let Some(addr) = address {
        drop(events.send(Event::Listening(addr)));
        if wants_usual_port && addr.port() != DEFAULT_PORT {
            drop(events.send(Event::UsualPortTaken { port: addr.port() }));
        }
    }

    tracing::info!(role = ?launch.role, ?address, has_password, "starting a station");

    let is_local = matches!(node, Node::Local(_));
    let tunnel = match &node {
        Node::Host(node)
        | Node::Guest(node, _)
        | Node::Invited(node, _)
        | Node::Resuming(node, ..) => Some(node.tunnel()),
        Node::Local(_) | Node::SerialHost(..) | Node::SerialGuest(_) => {
            gateway.as_ref().map(tcp::Node::tunnel)
        }
    };
    let invites = Invites::new(&launch, tunnel.clone(), shared.clone(), events.clone());
    if launch.invite.at_once {
        invites.invite(None)?;
    }
    let driver = Driver {
        invites,
        handle,
        gateway: gateway.as_ref().map(tcp::Node::handle),
        tunnel,
        asked_to_leave: Arc::default(),
        thread: Arc::default(),
    };
    let game =
        GameHandle { shared, driver, address, is_local, has_password: has_password && !is_local };
    let announced_at = address.filter(|_| launch.announce);
    let task = NetworkTask { game: game.clone(), events, should_leave, announced_at };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let runtime = runtime.map_err(Error::Thread)?;
    let thread = std::thread::Builder::new().name("station".into());
    let thread = thread.spawn(move || {
        runtime.block_on(task.run(node, gateway, brains));
        drop(recorder);
    });
    *game.driver.thread.lock() = Some(thread.map_err(Error::Thread)?);
    Ok((game, event_receiver))
}

fn bind<A: Application>(launch: &LaunchConfig, app: A) -> Result<tcp::Node<A>, Error> {
    let node = tcp::Node::bind(launch.listen.unwrap_or_else(default_address), ring_config(), app)?;
    let node =
        node.with_password(launch.password.clone()).with_own_networks(crate::is_on_own_network);
    Ok(node.public(launch.is_public))
}

/// All interfaces. IPv6's takes IPv4 callers too, but some machines lack it.
fn default_address() -> SocketAddr {
    let (both, ipv4): (IpAddr, IpAddr) =
        (Ipv6Addr::UNSPECIFIED.into(), Ipv4Addr::UNSPECIFIED.into());
    let can_listen = |ip, port| TcpListener::bind((ip, port)).is_ok();
    let ip = if can_listen(both, 0) { both } else { ipv4 };
    // The test's own IPv6 socket may leave IPv4 out.
    let is_free = can_listen(ip, DEFAULT_PORT) && can_listen(ipv4, DEFAULT_PORT);
    SocketAddr::new(ip, if is_free { DEFAULT_PORT } else { 0 })
}

/// Does what is not the ring's business on the ring's thread: reports, announcing, and leaving.
struct NetworkTask {
    game: GameHandle,
    events: Sender<Event>,
    should_leave: Arc<Notify>,
    announced_at: Option<SocketAddr>,
}

impl NetworkTask {
    async fn run(self, node: Node, gateway: Option<tcp::Node<SerialGateway>>, brains: Brains) {
        let ring = async {
            let outcome = match node {
                Node::Invited(node, code) => return self.join_as_guest(node, code).await,
                Node::Local(node) => {
                    node.found().await;
                    Ok(())
                }
                Node::Host(node) => node.found().await,
                Node::Guest(node, addrs) => node.join(addrs).await,
                Node::Resuming(node, bookmark, addrs) => node.resume(bookmark, addrs).await,
                Node::SerialHost(node, claim) => node.offer(claim).await,
                Node::SerialGuest(node) => node.join().await,
            };
            outcome.map_err(Error::from)
        };
        let ring = async {
            let Some(gateway) = gateway else { return ring.await };
            // The gateway leaves politely, so that its remotes hear how the game ended.
            let handle = gateway.handle();
            let cables = async {
                let outcome = ring.await;
                handle.leave();
                outcome
            };
            tokio::try_join!(cables, async { Ok(gateway.serve_remotes().await?) }).map(drop)
        };
        let tasks =
            async { tokio::join!(self.report_status(), self.announce(), self.leave_when_done()) };
        tokio::select! {
            outcome = ring => if let Err(error) = outcome {
                tracing::info!(%error, "the station cannot go on");
                self.game.shared.lock().failure = Some(error);
            },
            _ = tasks => {}
        }
        tracing::info!("left the ring");
        self.game.invites().close();
        let winners = self.game.world(brain::winners).flatten();
        brains.end(winners);
    }

    async fn join_as_guest(
        &self,
        node: tcp::Node<LockedPeer>,
        code: InviteCode,
    ) -> Result<(), Error> {
        let cancelled = async {
            while !self.game.shared.lock().is_asked_to_leave {
                sleep(CANCEL_POLL).await;
            }
        };
        tokio::select! {
            host = self.game.invites().redeem(code) => node.join_on_overlay(host?).await.map_err(guests_error),
            () = cancelled => Ok(()),
        }
    }

    async fn announce(&self) {
        if let Some(address) = self.announced_at {
            discovery::announce(&self.game, address).await;
        }
    }

    async fn report_status(&self) {
        let mut seconds = interval_at(Instant::now() + STATUS_INTERVAL, STATUS_INTERVAL);
        seconds.set_missed_tick_behavior(MissedTickBehavior::Skip);
        loop {
            seconds.tick().await;
            drop(self.events.send(Event::Status(self.game.totals())));
        }
    }

    async fn leave_when_done(&self) {
        let timeout = async {
            self.game.driver.asked_to_leave.notified().await;
            if !self.game.session(Session::has_quit) {
                sleep(LEAST_LEAVE_TIMEOUT.max(self.game.session(Session::ring_timeout))).await;
            }
        };
        tokio::select! {
            () = self.should_leave.notified() => {}
            () = timeout => {}
        }
        self.game.driver.handle.leave();
    }
}

/// The peer of a station on cables, as its TCP side sees it. That carries only the remotes' streams.
struct SerialGateway(LockedPeer);

impl Application for SerialGateway {
    fn event(&mut self, _: Duration, _: ringnet::Event<'_>) {}

    fn turn(&mut self, _: Duration, _: &mut ringnet::Turn) {}

    fn is_gateway(&self) -> bool {
        self.0.is_gateway()
    }

    fn stream(&mut self, now: Duration, event: StreamEvent<'_>) {
        self.0.stream(now, event);
    }

    fn poll_stream(&mut self) -> Option<StreamAction> {
        self.0.poll_stream()
    }
}
