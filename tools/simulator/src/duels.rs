//! Whether distance decides a fight: equal bots, one on the ring and one a remote.

use std::time::Duration;

use bolo_bots::new_pilot;
use bolo_core::bot::Skill;
use bolo_core::event::GameEvent;
use bolo_core::map::{Map, Start};
use bolo_core::peer::{Peer, PeerConfig};
use bolo_core::scene::ViewOptions;
use bolo_core::session::Session;
use bolo_core::terrain::{Grid, Terrain};
use bolo_core::text::Name;
use bolo_core::units::{Facing, Square};
use bolo_core::world::Options;
use ringnet::LinkMode;
use ringnet::sim::{Access, MachineId, Sim, Wire};

use crate::scenario::{MS, SECOND};

const DUELS: u64 = 200;
const LONGEST_DUEL: Duration = Duration::from_secs(120);

/// A bare island, with a start off each corner.
fn arena() -> Map {
    let mut grid = Grid::default();
    for square in Square::all().filter(|it| it.axis_distance(Square::new(128, 128)) <= 8) {
        grid.set(square, Terrain::Grass);
    }
    let corners = [(119, 124), (137, 132), (132, 119), (124, 137)];
    let starts = corners.map(|(x, y)| Start::new(Square::new(x, y), Facing::default())).into();
    Map { grid, starts, ..Map::default() }
}

/// Whether the remote's tank outlives the other. None if they die together, or not at all.
fn remote_wins(map: &Map, seed: u64) -> Option<bool> {
    let peer = |mut session: Session, number: u64| {
        session.add_pilot(Name::new("Bot"), new_pilot(Skill::Normal, 2 * seed + number));
        Peer::new(session, PeerConfig::default())
    };
    let mut sim = Sim::new(seed, Wire::new(MS / 5));
    sim.set_link_mode(LinkMode::Auto);
    sim.set_access(MachineId(1), Access { delay: 50 * MS, ..Access::default() });
    let options = Options { start_delay: 2 * SECOND, ..Options::default() };
    let local = sim.found(peer(Session::found(map, options, seed, new_pilot), 0));
    let remote = sim.join(local, peer(Session::join(!seed, new_pilot), 1));
    let deaths = |sim: &Sim<Peer>| -> Vec<_> {
        sim.app(local)
            .session()
            .overview(ViewOptions::default())
            .players
            .iter()
            .map(|it| it.deaths)
            .collect()
    };
    while sim.now() < LONGEST_DUEL && deaths(&sim).iter().all(|&it| it == 0) {
        sim.run_for(SECOND / 10);
    }
    // The remote's death is heard of later.
    sim.run_for(SECOND / 5);
    for node in [local, remote] {
        let events = sim.app_mut(node).take_events();
        assert!(!events.iter().any(|it| matches!(it, GameEvent::Accusing { .. })), "seed {seed}");
    }
    assert_eq!(sim.app(local).session().world().unwrap().remotes().count(), 1);
    let deaths = deaths(&sim);
    (deaths[0] != deaths[1]).then(|| deaths[0] > deaths[1])
}

#[test]
fn a_bot_that_is_100_ms_away_wins_about_half_of_its_duels() {
    let map = arena();
    let outcomes = (0..2 * DUELS).filter_map(|seed| remote_wins(&map, seed)).take(DUELS as usize);
    let outcomes: Vec<_> = outcomes.collect();
    let wins = outcomes.iter().filter(|&&wins| wins).count();
    println!("the remote won {wins} of {}", outcomes.len());
    assert!(
        outcomes.len() == DUELS as usize && (80..=120).contains(&wins),
        "{wins} of {}",
        outcomes.len()
    );
}
