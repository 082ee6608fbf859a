//! A monitor resumes any body at all under a right checksum, and a player comes back to it.

use super::FuzzOutcome;
use super::fixture::{self, FIXTURE, PLAYER};
use super::ring::{FuzzRing, station, with_tank};
use crate::pilot::BotFactory;
use crate::save::SavedGame;
use crate::session::Session;

pub(super) fn run(input: &[u8], bots: BotFactory) -> FuzzOutcome {
    // As a whole file, it tries the heading.
    let _ = SavedGame::from_bytes(input);

    let Ok(saved) = SavedGame::from_bytes(&SavedGame::file_of(input)) else {
        return FuzzOutcome::Refused;
    };
    let mut ring = FuzzRing::of(Session::resume(saved, 1, bots));
    ring.laps(2);
    let player = station(PLAYER);
    ring.join(player, with_tank(fixture::guest(PLAYER), input, bots), &[station(0), player]);
    ring.laps(10);
    ring.check();
    FuzzOutcome::Accepted
}

pub(super) fn samples() -> Vec<Vec<u8>> {
    vec![FIXTURE.saved.body()]
}
