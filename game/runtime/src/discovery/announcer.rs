//! Keeps the LAN told of one station's game.

use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use bolo_core::session::PROTOCOL_VERSION;
use mdns_sd::{IfKind, ServiceDaemon, ServiceInfo};

use super::SERVICE_TYPE;
use super::advert::{Advert, GamePhase};
use crate::GameHandle;

/// How often the game is looked at. Only a change is sent.
const INTERVAL: Duration = Duration::from_millis(500);
/// A station that crashes says no goodbye, and is listed for this long.
const LIFETIME_SECONDS: u32 = 10;
/// The longest that a leaving station waits for its goodbye to be sent.
const GOODBYE: Duration = Duration::from_millis(500);

/// Announces the station that listens at `address` until this future is dropped. It ends by itself
/// only if there is nobody to tell, or no way to; the game goes on regardless.
pub(crate) async fn announce(game: &GameHandle, address: SocketAddr) {
    let address = SocketAddr::new(address.ip().to_canonical(), address.port());
    if !address.ip().is_loopback()
        && let Err(error) = keep_announcing(game, address).await
    {
        tracing::warn!("cannot announce the game on the LAN, so others need its address: {error}");
    }
}

async fn keep_announcing(game: &GameHandle, address: SocketAddr) -> mdns_sd::Result<()> {
    let mut announcer = Announcer::start(address)?;
    let mut announced = None;
    loop {
        let current = describe(game);
        if let Some(advert) = current.filter(|it| Some(it) != announced.as_ref()) {
            announcer.publish(&advert)?;
            announced = Some(advert);
        }
        tokio::time::sleep(INTERVAL).await;
    }
}

fn describe(game: &GameHandle) -> Option<Advert> {
    let shared = game.shared.lock();
    let world = shared.session().world()?;
    if game.has_password {
        return Some(Advert::private(world.id()));
    }
    Some(Advert {
        version: PROTOCOL_VERSION,
        game: world.id(),
        needs_password: false,
        name: world.name_at(shared.peer.stats().me()).cloned().unwrap_or_default(),
        is_host: shared.session().is_lobby_leader(),
        map: world.options().map_name.clone(),
        players: world.players_present(),
        is_full: world.is_full_of_people(),
        stage: match (world.is_over(), world.is_in_lobby()) {
            (true, _) => GamePhase::Over,
            (_, true) => GamePhase::Lobby,
            _ => GamePhase::Playing,
        },
    })
}

struct Announcer {
    daemon: ServiceDaemon,
    address: SocketAddr,
    /// Random, so it clashes with nobody's and tells nothing of the machine.
    label: String,
    revision: u64,
}

impl Announcer {
    fn start(address: SocketAddr) -> mdns_sd::Result<Self> {
        let label = format!("bolo-{:016x}", fastrand::u64(..));
        let announcer = Self { daemon: ServiceDaemon::new()?, address, label, revision: 0 };
        announcer.daemon.disable_interface(IfKind::All)?;
        announcer.daemon.enable_interface(match address.ip() {
            ip if !ip.is_unspecified() => IfKind::Addr(ip),
            IpAddr::V4(_) => IfKind::IPv4,
            IpAddr::V6(_) => IfKind::All,
        })?;
        Ok(announcer)
    }

    fn publish(&mut self, advert: &Advert) -> mdns_sd::Result<()> {
        // A cache would take a return to an earlier record for no news.
        self.revision += 1;
        let mut properties = advert.properties();
        properties.push(("revision", self.revision.to_string()));

        let (label, ip, port) = (&self.label, self.address.ip(), self.address.port());
        let (host, properties) = (format!("{label}.local."), &properties[..]);
        let mut service = if ip.is_unspecified() {
            ServiceInfo::new(SERVICE_TYPE, label, &host, (), port, properties)?.enable_addr_auto()
        } else {
            ServiceInfo::new(SERVICE_TYPE, label, &host, ip, port, properties)?
        };
        service.set_requires_probe(false);
        service.set_host_ttl(LIFETIME_SECONDS)?;
        service.set_other_ttl(LIFETIME_SECONDS)?;
        self.daemon.register(service)
    }
}

impl Drop for Announcer {
    fn drop(&mut self) {
        if let Ok(stopped) = self.daemon.shutdown() {
            let _ = stopped.recv_timeout(GOODBYE);
        }
    }
}
