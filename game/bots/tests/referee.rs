//! The referee never accuses honest stations, even with hard bots on a slow ring.

use std::time::Duration;

use bolo_bots::new_pilot;
use bolo_core::bot::Skill;
use bolo_core::event::GameEvent;
use bolo_core::map::Map;
use bolo_core::peer::{Peer, PeerConfig};
use bolo_core::session::Session;
use bolo_core::text::Name;
use bolo_core::world::Options;
use ringnet::sim::{NodeIndex, Sim, Wire};

const TICK: Duration = Duration::from_millis(20);

fn tick(sim: &mut Sim<Peer>, stations: &[NodeIndex]) {
    sim.run_for(TICK);
    let now = sim.now();
    stations.iter().for_each(|&station| sim.app_mut(station).advance_to(now));
}

/// With five tanks each at 9,600 baud, what a station has to send often waits for several laps.
#[test]
fn nobody_is_accused_in_a_war_between_bots_on_a_slow_wire() {
    let map = Map::read(include_bytes!("../../../maps/kestrel-island.map")).unwrap();
    let mut sim = Sim::new(1, Wire::new(Duration::from_millis(1)).baud(9600));
    let mut stations = Vec::new();
    for index in 0..3 {
        let mut session = match index {
            0 => Session::found(&map, Options::default(), 1, new_pilot),
            _ => Session::join(100 + index, new_pilot),
        };
        let player = session.add_player(Name::new("Tank"));
        let peer = Peer::new(session, PeerConfig::default());
        let station = match stations.first() {
            None => sim.found(peer),
            Some(&founder) => sim.join(founder, peer),
        };
        stations.push(station);
        let is_seated = (0..120 * 50).any(|_| {
            tick(&mut sim, &stations);
            sim.app(station).session().scene(player).me.is_some()
        });
        assert!(is_seated, "station {index}");
        for bot in 0..4 {
            let pilot = new_pilot(Skill::Hard, 16 + index * 4 + bot);
            sim.app_mut(station).session_mut().add_pilot(Name::new("Bot"), pilot);
        }
    }
    (0..30 * 50).for_each(|_| tick(&mut sim, &stations));

    let world = sim.app(stations[0]).session().world().unwrap();
    assert!(world.players_present() == 15 && world.tally().shots > 0);
    for (index, station) in stations.into_iter().enumerate() {
        let mut events = sim.app_mut(station).take_events();
        events.retain(|event| matches!(event, GameEvent::Accusing { .. }));
        assert_eq!(events, [], "by station {index}");
    }
}
