//! Listens for the games that stations announce.

use std::net::SocketAddr;
use std::sync::Arc;

use mdns_sd::{ServiceDaemon, ServiceEvent};
use parking_lot::Mutex;

use super::SERVICE_TYPE;
use super::advert::Advert;
use super::listing::{LanGame, Listing};
use crate::Error;

/// Looks for games on every network of this machine, until it is dropped.
pub struct LanBrowser {
    daemon: ServiceDaemon,
    listing: Arc<Mutex<Listing>>,
}

impl LanBrowser {
    pub fn start() -> Result<Self, Error> {
        let daemon = ServiceDaemon::new().map_err(cannot_browse)?;
        let browser = Self { daemon, listing: Arc::default() };
        let events = browser.daemon.browse(SERVICE_TYPE).map_err(cannot_browse)?;
        let listing = browser.listing.clone();
        // The daemon gives up on a reader that falls behind, as a hidden window would.
        let follow =
            move || events.iter().for_each(|event| on_service_event(&mut listing.lock(), event));
        std::thread::Builder::new().name("browser".into()).spawn(follow).map_err(cannot_browse)?;
        Ok(browser)
    }

    /// The games that are on now, in the order in which they were found. It does not wait.
    pub fn games(&self) -> Vec<LanGame> {
        self.listing.lock().games()
    }
}

impl Drop for LanBrowser {
    fn drop(&mut self) {
        let _ = self.daemon.shutdown();
    }
}

fn cannot_browse(cause: impl ToString) -> Error {
    Error::Discovery(cause.to_string())
}

fn on_service_event(listing: &mut Listing, event: ServiceEvent) {
    match event {
        ServiceEvent::ServiceResolved(service) => {
            if let Some(advert) = Advert::read(&service.txt_properties) {
                let ips = service.addresses.iter().map(|ip| ip.to_ip_addr());
                let addresses = ips.map(|ip| SocketAddr::new(ip, service.port));
                listing.update(&service.fullname, advert, addresses);
            }
        }
        ServiceEvent::ServiceRemoved(_, station) => listing.remove(&station),
        _ => {}
    }
}
