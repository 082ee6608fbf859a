//! Starts a station on a thread of its own.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use bolo_bots::new_pilot;
use bolo_core::event::LeaveReason;
use bolo_core::ids::SeatId;
use bolo_core::peer::{Peer, PeerConfig};
use bolo_core::role::Role;
use bolo_core::session::{PROTOCOL_VERSION, Session};
use parking_lot::Mutex;
use ringnet::serial::FounderPriority;
use ringnet::{Application, Config, local, serial, tcp};
use tokio::sync::Notify;
use tokio::time::{Instant, MissedTickBehavior, interval_at, sleep};

use crate::brain::{self, BrainTiming, Brains};
use crate::recorder::Recorder;
use crate::shared::{LockedPeer, SerialGateway, Shared};
use crate::{
    DEFAULT_PORT, Error, Event, GameHandle, LaunchConfig, PROTOCOL_NAME, StartMode, discovery,
};

const STATUS_INTERVAL: Duration = Duration::from_secs(1);
/// A station that is asked to leave waits for the turn in which to give up its seats, and for that
/// packet to come back: this long, or longer on a slow ring.
const LEAST_LEAVE_TIMEOUT: Duration = Duration::from_secs(2);

enum Node {
    Local(local::Node<LockedPeer>),
    Host(tcp::Node<LockedPeer>),
    Guest(tcp::Node<LockedPeer>, Vec<SocketAddr>),
    Resuming(tcp::Node<LockedPeer>, tcp::Bookmark, Vec<SocketAddr>),
    SerialHost(serial::Node<LockedPeer>, FounderPriority),
    SerialGuest(serial::Node<LockedPeer>),
}

/// Binds the station's socket and starts its thread. A failure to join, or to open a serial port,
/// comes later, from [`GameHandle::wait`], once the events have ended.
pub fn start(launch: LaunchConfig) -> Result<(GameHandle, Receiver<Event>), Error> {
    let has_password = launch.password.is_some();
    if has_password && launch.mode.is_serial() && launch.listen.is_none() {
        return Err(Error::PasswordOnCables);
    }
    let (events, event_receiver) = mpsc::channel();
    let reports = events.clone();
    let mut brains = Brains::new(BrainTiming::Live, launch.brain_timeout, move |it| {
        drop(reports.send(Event::Brain(it)))
    });
    let shared = Arc::new(Mutex::new(new_peer(&launch, &mut brains)?));
    let recorder = Recorder::start(&launch, &shared, events.clone())?;
    let should_leave = Arc::new(Notify::new());
    let peer = LockedPeer {
        shared: shared.clone(),
        events: events.clone(),
        should_leave: should_leave.clone(),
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
        StartMode::Resume { bookmark, addrs, .. } => Node::Resuming(listen(peer)?, bookmark, addrs),
        StartMode::SerialHost(_, ports) => {
            Node::SerialHost(serial::Node::new(ports, config(), peer), claim)
        }
        StartMode::SerialJoin(ports) => Node::SerialGuest(serial::Node::new(ports, config(), peer)),
    };
    let (handle, address) = match &node {
        Node::Local(node) => (node.handle(), None),
        Node::SerialHost(node, _) | Node::SerialGuest(node) => {
            (node.handle(), gateway.as_ref().map(tcp::Node::local_addr))
        }
        Node::Host(node) | Node::Guest(node, _) | Node::Resuming(node, ..) => {
            (node.handle(), Some(node.local_addr()))
        }
    };
    if let Some(addr) = address {
        drop(events.send(Event::Listening(addr)));
        if wants_usual_port && addr.port() != DEFAULT_PORT {
            drop(events.send(Event::UsualPortTaken { port: addr.port() }));
        }
    }

    tracing::info!(role = ?launch.role, ?address, has_password, "starting a station");

    let (asked_to_leave, is_local) = (Arc::default(), matches!(node, Node::Local(_)));
    let game = GameHandle {
        shared,
        handle,
        gateway: gateway.as_ref().map(tcp::Node::handle),
        asked_to_leave,
        thread: Arc::default(),
        address,
        is_local,
        has_password: has_password && !is_local,
    };
    let announced_at = address.filter(|_| launch.announce);
    let task = NetworkTask { game: game.clone(), events, should_leave, announced_at };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let runtime = runtime.map_err(Error::Thread)?;
    let thread = std::thread::Builder::new().name("station".into());
    let thread = thread.spawn(move || {
        runtime.block_on(task.run(node, gateway, brains));
        drop(recorder);
    });
    *game.thread.lock() = Some(thread.map_err(Error::Thread)?);
    Ok((game, event_receiver))
}

fn new_peer(launch: &LaunchConfig, brains: &mut Brains) -> Result<Shared, Error> {
    let wanted = launch.bots.saturating_add(launch.brains.len() + launch.player.iter().count());
    if wanted > SeatId::COUNT {
        return Err(Error::CannotStay(LeaveReason::GameFull { free: SeatId::COUNT, wanted }));
    }
    let seed = fastrand::u64(..);
    let mut session = match (launch.mode.map(), launch.saved.clone()) {
        (Some(map), Some(saved)) if saved.is_over() => {
            Session::found(map, launch.options.clone(), seed, new_pilot).after_round(saved)
        }
        (Some(_), Some(saved)) => Session::resume(saved, seed, new_pilot),
        (Some(map), None) => Session::found(map, launch.options.clone(), seed, new_pilot),
        (None, Some(saved)) => Session::join(seed, new_pilot).with_saved_mines(saved),
        (None, None) => Session::join(seed, new_pilot),
    };
    let mut entropy = [0; 32];
    getrandom::fill(&mut entropy).map_err(Error::NoRandomness)?;
    session = session.with_entropy(entropy).with_role(launch.role, launch.name.clone());
    if let Some(identity) = &launch.identity {
        session = session.with_identity(identity.clone());
    }
    let player = launch.player.clone().map(|name| session.add_player(name));
    for program in &launch.brains {
        let (name, pilot) = brains.start(program)?;
        session.add_pilot(name, pilot);
    }
    for _ in 0..launch.bots {
        session.bring_bot(launch.skill);
    }
    let config = PeerConfig {
        is_serial: launch.mode.is_serial(),
        leaves_when_over: launch.leaves_when_over
            || player.is_none() && launch.role == Role::Player,
    };
    Ok(Shared::new(Peer::new(session, config), player))
}

fn bind<A: Application>(launch: &LaunchConfig, app: A) -> Result<tcp::Node<A>, Error> {
    let node = tcp::Node::bind(launch.listen.unwrap_or_else(default_address), config(), app)?;
    let node =
        node.with_password(launch.password.clone()).with_own_networks(crate::is_on_own_network);
    Ok(node.public(launch.is_public))
}

fn config() -> Config {
    Config::new(PROTOCOL_NAME, PROTOCOL_VERSION)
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
            match node {
                Node::Local(node) => {
                    node.found().await;
                    Ok(())
                }
                Node::Host(node) => node.found().await,
                Node::Guest(node, addrs) => node.join(addrs).await,
                Node::Resuming(node, bookmark, addrs) => node.resume(bookmark, addrs).await,
                Node::SerialHost(node, claim) => node.offer(claim).await,
                Node::SerialGuest(node) => node.join().await,
            }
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
            tokio::try_join!(cables, gateway.serve_remotes()).map(drop)
        };
        let tasks =
            async { tokio::join!(self.report_status(), self.announce(), self.leave_when_done()) };
        tokio::select! {
            outcome = ring => if let Err(error) = outcome {
                tracing::info!(%error, "the station cannot go on");
                self.game.shared.lock().failure = Some(error.into());
            },
            _ = tasks => {}
        }
        tracing::info!("left the ring");
        let winners = self.game.world(brain::winners).flatten();
        brains.end(winners);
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
            self.game.asked_to_leave.notified().await;
            if !self.game.session(Session::has_quit) {
                sleep(LEAST_LEAVE_TIMEOUT.max(self.game.session(Session::ring_timeout))).await;
            }
        };
        tokio::select! {
            () = self.should_leave.notified() => {}
            () = timeout => {}
        }
        self.game.handle.leave();
    }
}
