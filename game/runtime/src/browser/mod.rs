//! Starts a station in a browser's event loop: a ring of one, or a remote on WebSockets.

mod remote;
mod sockets;

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use gloo_timers::future::sleep;
use parking_lot::Mutex;
use ringnet::Stats;
use ringnet::endpoint::LocalEndpoint;
pub use sockets::PAGE_STATION;

use self::remote::RemoteTask;
use crate::driver::Driver;
use crate::shared::{LockedPeer, Shared};
use crate::{Error, Event, GameHandle, LaunchConfig, StartMode};

/// How often a local game in a hidden tab looks whether it is in view again.
const HIDDEN_POLL: Duration = Duration::from_millis(100);

/// A failure to join comes later, from [`GameHandle::wait`], once the events have ended.
pub fn start(launch: LaunchConfig) -> Result<(GameHandle, Receiver<Event>), Error> {
    let contacts = match &launch.mode {
        StartMode::Local(_) => None,
        StartMode::Join(addrs) => Some(addrs.clone()),
        _ => return Err(Error::NotInBrowser),
    };
    let shared = Arc::new(Mutex::new(Shared::start(&launch, |_| Err(Error::NotInBrowser))?));
    let (events, event_receiver) = mpsc::channel();
    let peer = LockedPeer { shared: shared.clone(), events, on_done: Arc::new(|| {}) };
    let game = GameHandle {
        shared,
        driver: Driver { stats: Arc::new(Mutex::new(Some(Stats::default()))) },
        address: None,
        is_local: contacts.is_none(),
        has_password: launch.password.is_some(),
    };
    let running = game.clone();
    wasm_bindgen_futures::spawn_local(async move {
        match contacts {
            None => run_alone(peer, &running.driver).await,
            Some(contacts) => {
                if let Err(error) = RemoteTask::new(peer, launch.password, contacts).run().await {
                    running.shared.lock().failure = Some(error);
                }
            }
        }
        *running.driver.stats.lock() = None;
    });
    Ok((game, event_receiver))
}

async fn run_alone(peer: LockedPeer, driver: &Driver) {
    let shared = peer.shared.clone();
    let now = || shared.lock().now();
    let mut endpoint = LocalEndpoint::found(now(), peer);
    while !shared.lock().is_asked_to_leave {
        *driver.stats.lock() = Some(endpoint.stats());
        sleep(endpoint.deadline().saturating_sub(now()) + Duration::from_millis(1)).await;
        if is_hidden() {
            // Nobody else is waiting, so the game waits for its player.
            shared.lock().stop_clock();
            while is_hidden() {
                sleep(HIDDEN_POLL).await;
            }
            shared.lock().restart_clock();
        }
        endpoint.tick(now());
    }
}

fn is_hidden() -> bool {
    web_sys::window().and_then(|window| window.document()).is_some_and(|page| page.hidden())
}
