//! What a visitor must know to join through this station.

use bolo_core::event::LinkKind;
use bolo_core::session::Session;
use bolo_runtime::GameHandle;
use serde::Serialize;

#[derive(Serialize)]
pub(super) struct JoinDetails {
    port: u16,
    /// The port can be reached only from the station's own machine, though a proxy may show the
    /// page to others.
    loopback: bool,
    /// The station is a remote: it only passes browsers on, to a station on the ring that serves them.
    remote: bool,
    password: bool,
    locked: bool,
    spectators: bool,
}

impl JoinDetails {
    /// None if the station lets nobody in: it does not listen.
    pub fn of(game: &GameHandle) -> Option<Self> {
        let address = game.address()?;
        Some(Self {
            port: address.port(),
            loopback: address.ip().is_loopback(),
            remote: game.session(Session::link) == LinkKind::Remote,
            password: game.has_password(),
            locked: game.session(Session::members).is_locked,
            spectators: game.world(|world| world.options().spectators).unwrap_or(true),
        })
    }
}
