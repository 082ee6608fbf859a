//! Keeps a browser in its game, for as long as any station of it can be reached.

use std::io::ErrorKind;
use std::net::{Ipv4Addr, SocketAddr};
use std::pin::pin;
use std::time::Duration;

use futures_util::future::{Either, select};
use gloo_timers::future::sleep;
use ringnet::endpoint::{MeshEndpoint, NodeId};
use ringnet::{LinkMode, Password};

use super::sockets::{PAGE_STATION, Sockets};
use crate::Error;
use crate::config::ring_config;
use crate::shared::LockedPeer;

/// How long it waits for its seats to be given up.
const LEAVE_TIMEOUT: Duration = Duration::from_secs(2);
/// It wakes at least this often, to see whether it has been asked to leave.
const LONGEST_SLEEP: Duration = Duration::from_millis(100);
/// Between one search for a gateway and the next.
const RETRY_PAUSE: Duration = Duration::from_secs(1);

/// A hidden tab has few timers, but each message wakes this too, and a gateway sends four a second.
pub(super) struct RemoteTask {
    peer: LockedPeer,
    password: Option<Password>,
    /// Whom to call first: all that it knew of when it was last in the game.
    contacts: Vec<SocketAddr>,
    ticket: Option<String>,
    has_been_in_game: bool,
    leave_by: Option<Duration>,
}

impl RemoteTask {
    pub fn new(peer: LockedPeer, password: Option<Password>, contacts: Vec<SocketAddr>) -> Self {
        Self { peer, password, contacts, ticket: None, has_been_in_game: false, leave_by: None }
    }

    pub async fn run(mut self) -> Result<(), Error> {
        use ringnet::Error::{Connect, NoGateway, NotRingnet, Refused, TimedOut, Version};
        loop {
            match self.connect().await {
                Ok(()) => return Ok(()),
                Err(Connect(..) | Refused(_) | TimedOut(_) | NotRingnet(_) | NoGateway(_))
                    if self.has_been_in_game => {}
                Err(NoGateway(_)) => return Err(Error::NoGatewayForBrowsers),
                Err(Connect(..) | Refused(_) | TimedOut(_) | NotRingnet(_)) => {
                    return Err(Error::NoAnswer);
                }
                Err(Version { .. }) => return Err(Error::PageOutOfDate),
                Err(other) => return Err(other.into()),
            }
            sleep(RETRY_PAUSE).await;
        }
    }

    /// Joins, and plays until it has left or no gateway answers.
    async fn connect(&mut self) -> Result<(), ringnet::Error> {
        let (node, nowhere) = (NodeId::from_bits(fastrand::u32(..)), (Ipv4Addr::UNSPECIFIED, 0));
        let mut endpoint =
            MeshEndpoint::new(node, nowhere.into(), &ring_config(), self.peer.clone());
        let (mut sockets, began) = (Sockets::new(), web_time::Instant::now());
        endpoint.set_password(self.password.clone());
        endpoint.set_link_mode(LinkMode::Tunnelled);
        endpoint.join(Duration::ZERO, self.contacts.clone());
        loop {
            if self.is_time_to_leave() {
                endpoint.leave(began.elapsed());
            }
            while let Some(action) = endpoint.poll_action() {
                let ticket = || endpoint.ring_ticket().or_else(|| self.ticket.clone());
                sockets.perform(action, ticket);
            }
            match endpoint.poll_outcome() {
                Some(outcome) => return outcome,
                None if self.is_time_to_leave() => return Ok(()),
                None => self.remember(&endpoint),
            }
            let wait = endpoint.deadline().saturating_sub(began.elapsed()).min(LONGEST_SLEEP);
            let timer = pin!(sleep(wait + Duration::from_millis(1)));
            match select(pin!(sockets.next()), timer).await {
                Either::Left(((link, Some(bytes)), _)) => {
                    endpoint.receive(began.elapsed(), link, &bytes)
                }
                Either::Left(((link, None), _)) => {
                    endpoint.on_closed(began.elapsed(), link, ErrorKind::ConnectionAborted);
                }
                Either::Right(_) => {}
            }
            if endpoint.deadline() <= began.elapsed() {
                endpoint.tick(began.elapsed());
            }
        }
    }

    fn remember(&mut self, endpoint: &MeshEndpoint<LockedPeer>) {
        let is_in_game = self.peer.shared.lock().session().is_admitted();
        let Some(bookmark) = endpoint.bookmark().filter(|_| is_in_game) else { return };
        let others = bookmark.addresses().filter(|addr| addr.port() != 0);
        self.contacts = [PAGE_STATION].into_iter().chain(others).collect();
        (self.ticket, self.has_been_in_game) = (bookmark.ring_ticket(), true);
    }

    fn is_time_to_leave(&mut self) -> bool {
        let shared = self.peer.shared.lock();
        let now = shared.now();
        shared.peer.should_leave()
            || shared.is_asked_to_leave && now >= *self.leave_by.get_or_insert(now + LEAVE_TIMEOUT)
    }
}
