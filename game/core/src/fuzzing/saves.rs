//! A monitor resumes any body at all under a right checksum, and a player comes back to it.

use super::FuzzOutcome;
use super::stage::{self, PLAYER, STAGE};
use super::table::{FuzzRing, crewed, station};
use crate::pilot::BotFactory;
use crate::save::SavedGame;
use crate::session::Session;

pub(super) fn run(input: &[u8], bots: BotFactory) -> FuzzOutcome {
    // As a whole file, it tries the heading.
    let _ = SavedGame::from_bytes(input);

    let Ok(saved) = SavedGame::from_bytes(&SavedGame::file_of(input)) else {
        return FuzzOutcome::Refused;
    };
    let mut table = FuzzRing::of(Session::resume(saved, 1, bots));
    table.laps(2);
    let player = station(PLAYER);
    table.join(player, crewed(stage::guest(PLAYER), input, bots), &[station(0), player]);
    table.laps(10);
    table.check();
    FuzzOutcome::Accepted
}

pub(super) fn samples() -> Vec<Vec<u8>> {
    vec![STAGE.saved.body()]
}
