//! Any map that is read can be written again, and played on.

use super::ring::{FuzzRing, with_tank};
use super::{FuzzOutcome, fixture};
use crate::map::Map;
use crate::pilot::BotFactory;
use crate::session::Session;
use crate::world::Options;

pub(super) fn run(input: &[u8], bots: BotFactory) -> FuzzOutcome {
    let Ok(map) = Map::read(input) else { return FuzzOutcome::Refused };
    let written = map.write().expect("what was read can be written");
    assert_eq!(Map::read(&written).as_ref(), Ok(&map));

    let mut ring =
        FuzzRing::of(with_tank(Session::found(&map, Options::default(), 1, bots), input, bots));
    ring.laps(5);
    ring.check();
    FuzzOutcome::Accepted
}

pub(super) fn samples() -> Vec<Vec<u8>> {
    let [islet, sea] = [fixture::islet(), Map::default()].map(|map| map.write().unwrap());
    let mut macbinary = vec![0; 128];
    macbinary[83..87].copy_from_slice(&(islet.len() as u32).to_be_bytes());
    macbinary.extend(&islet);
    vec![islet, sea, macbinary, include_bytes!("../../../../maps/flint-and-steel.map").to_vec()]
}
