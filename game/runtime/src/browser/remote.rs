//! Keeps a browser in its game, for as long as any station of it can be reached.

use std::io::ErrorKind;
use std::net::{Ipv4Addr, SocketAddr};
use std::pin::pin;
use std::time::Duration;

use futures_util::future::{Either, select};
use gloo_timers::future::sleep;
use ringnet::endpoint::{Bookmark, MeshEndpoint, NodeId};
use ringnet::{LinkMode, Password};

use super::sockets::Sockets;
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
    contacts: Vec<SocketAddr>,
    /// The ring as it was when this station was last in its game.
    bookmark: Option<Bookmark>,
    leave_by: Option<Duration>,
}

impl RemoteTask {
    pub fn new(peer: LockedPeer, password: Option<Password>, contacts: Vec<SocketAddr>) -> Self {
        Self { peer, password, contacts, bookmark: None, leave_by: None }
    }

    pub async fn run(mut self) -> Result<(), Error> {
        use ringnet::Error::{Connect, NoGateway, NotRingnet, Refused, TimedOut, Version};
        loop {
            match self.connect().await {
                Ok(()) => return Ok(()),
                Err(Connect(..) | Refused(_) | TimedOut(_) | NotRingnet(_) | NoGateway(_))
                    if self.bookmark.is_some() => {}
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
        let (bookmark, mut contacts) =
            (self.bookmark.clone().unwrap_or_default(), self.contacts.clone());
        contacts.extend(bookmark.addresses().filter(|addr| addr.port() != 0));
        endpoint.join_again(Duration::ZERO, &bookmark, contacts);
        loop {
            if self.is_time_to_leave() {
                endpoint.leave(began.elapsed());
            }
            while let Some(action) = endpoint.poll_action() {
                sockets.perform(action, || endpoint.ring_ticket());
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
        if self.peer.shared.lock().session().is_admitted() {
            self.bookmark = endpoint.bookmark().or(self.bookmark.take());
        }
    }

    fn is_time_to_leave(&mut self) -> bool {
        let shared = self.peer.shared.lock();
        let now = shared.now();
        shared.peer.should_leave()
            || shared.is_asked_to_leave && now >= *self.leave_by.get_or_insert(now + LEAVE_TIMEOUT)
    }
}
