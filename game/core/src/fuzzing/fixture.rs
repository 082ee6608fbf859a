//! A real game, played once, that the targets start from and take their samples of.

use std::sync::LazyLock;
use std::time::Duration;

use super::ring::{FuzzRing, station};
use crate::bot::{self, Skill};
use crate::ids::StationId;
use crate::map::{Base, Map, NEUTRAL, Pillbox, Start};
use crate::role::Role;
use crate::save::SavedGame;
use crate::scripted_pilot::scripted_pilot;
use crate::session::Session;
use crate::terrain::Terrain;
use crate::text::Name;
use crate::units::{Facing, Square};
use crate::world::{Options, Replica, Snapshot, Version};

/// The host and one other have tanks, and say whatever the input does.
pub(super) const ROGUES: [u8; 2] = [0, 1];
pub(super) const PLAYER: u8 = 2;
pub(super) const MONITOR: u8 = 3;

pub(super) static FIXTURE: LazyLock<Fixture> = LazyLock::new(Fixture::play);

pub(super) struct Fixture {
    /// The world in mid-battle.
    pub(super) replica: Replica,
    /// What each station said next.
    pub(super) sequel: Vec<(StationId, Vec<u8>)>,
    pub(super) recording: Vec<u8>,
    /// The monitor's, at the end.
    pub(super) saved: SavedGame,
}

impl Fixture {
    fn play() -> Self {
        let time_limit = Some(Duration::from_secs(600));
        let options = Options { monitors: true, time_limit, ..Options::default() };
        let mut ring =
            FuzzRing::of(with_bots(Session::found(&islet(), options, 0, scripted_pilot), 0..3));
        let guests = [with_bots(guest(1), 3..5), with_bots(guest(PLAYER), 5..6), guest(MONITOR)];
        for (number, session) in (1..).zip(guests) {
            ring.join(station(number), session, &roster()[..=number.into()]);
            ring.laps(10);
        }
        ring.laps(100);
        let host = &mut ring.sessions[0].1;
        let replica =
            Snapshot::read(&Snapshot::write(host.world().unwrap()), Version::LATEST).unwrap();
        host.record();
        let sequel = ring.laps(45);
        let recording = ring.sessions[0].1.finish_recording();
        let saved = ring.sessions[usize::from(MONITOR)].1.save().unwrap();
        Self { replica, sequel, recording, saved }
    }
}

pub(super) fn roster() -> Vec<StationId> {
    (0..=MONITOR).map(station).collect()
}

/// A session with the key that this station had.
pub(super) fn guest(number: u8) -> Session {
    let session = Session::join(number.into(), scripted_pilot);
    if number == MONITOR { session.with_role(Role::Monitor, Name::new("Eye")) } else { session }
}

fn with_bots(mut session: Session, seats: std::ops::Range<usize>) -> Session {
    for seat in seats {
        let pilot = scripted_pilot(Skill::default(), seat as u64);
        session.add_pilot(Name::new(bot::name(seat)), pilot);
    }
    session
}

/// Something of everything, and so small that tanks meet at once.
pub(super) fn islet() -> Map {
    let at = |east: u8, south: u8| Square::new(120 + east, 120 + south);
    let mut map = Map::default();
    for (east, south) in (0..14).flat_map(|east| (0..8).map(move |south| (east, south))) {
        let stripe = Terrain::ALL.get(usize::from(east)).filter(|_| south == 4);
        map.grid.set(at(east, south), stripe.copied().unwrap_or(Terrain::Grass));
    }
    let owner = NEUTRAL;
    map.pillboxes = [(at(3, 2), 0), (at(10, 6), 4)]
        .map(|(square, armour)| Pillbox { square, owner, armour, speed: 50 })
        .into();
    map.bases = [at(1, 1), at(12, 1), at(6, 6)]
        .map(|square| Base { square, owner, armour: 90, shells: 90, mines: 90 })
        .into();
    map.starts = [at(2, 9), at(11, 9), at(15, 1)].map(|at| Start::new(at, Facing::new(0))).into();
    map
}
