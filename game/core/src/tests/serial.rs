//! Games on simulated serial cables, which are slow and which pause.

use std::time::Duration;

use ringnet::sim::{Cables, MachineId};

use super::modes::{LEDGER, assert_ledger_balances, scripted};
use super::onlookers::onlooker;
use super::rig::{TICK, seat};
use super::station::Station;
use crate::event::GameEvent;
use crate::ids::SeatSet;
use crate::map::Map;
use crate::peer::PeerConfig;
use crate::role::Role;
use crate::rules::game::SEAT_HELD;
use crate::scripted_pilot::scripted_pilot;
use crate::session::Session;
use crate::terrain::Terrain;
use crate::text::Name;
use crate::units::Square;
use crate::world::{Options, World};

const SECOND: Duration = Duration::from_secs(1);

/// Three machines. The last is the one that comes and goes.
struct Game(Cables<Station>);

const HOST: MachineId = MachineId(0);
const LAST: MachineId = MachineId(2);

fn island() -> Map {
    Map::read(include_bytes!("../../../../maps/kestrel-island.map")).unwrap()
}

impl Game {
    /// With everyone seated, in the order of their places.
    fn new(map: &Map, options: Options, baud: u32) -> Self {
        let mut game = Self(Cables::new(1, 3, baud));
        game.0.set_bypassed(LAST, true);
        game.0.found(HOST, game.cabled(Session::found(map, options, 0, scripted_pilot)));
        for place in [MachineId(1), LAST] {
            game.start(place);
            game.until(|game| game.world().players_present() > place.0);
        }
        game
    }

    fn cabled(&self, mut session: Session) -> Station {
        session.add_player(Name::new("Tank"));
        let config = PeerConfig { is_serial: true, ..PeerConfig::default() };
        Station::configured(session, config, self.0.now(), false)
    }

    /// It is the same player each time.
    fn start(&mut self, place: MachineId) {
        self.0.set_bypassed(place, false);
        self.0.join(place, self.cabled(Session::join(place.0 as u64, scripted_pilot)));
    }

    fn drop_last(&mut self) {
        self.0.crash(LAST);
        self.0.set_bypassed(LAST, true);
        self.until(|game| game.world().players_present() == 2);
    }

    fn session(&self, place: MachineId) -> &Session {
        self.0.app(place).peer.session()
    }

    fn world(&self) -> &World {
        self.session(HOST).world().unwrap()
    }

    fn holds_last_seat(&self) -> bool {
        self.world().seat(seat(LAST.0)).is_some()
    }

    #[track_caller]
    fn until(&mut self, mut done: impl FnMut(&Self) -> bool) -> Duration {
        let start = self.0.now();
        while !done(self) {
            assert!(self.0.now() - start < 300 * SECOND, "it never happened");
            self.0.run_for(TICK);
        }
        self.0.now() - start
    }

    /// Compares the digests that the last station has taken, but for one that the host may lack.
    fn assert_agreed(&mut self) {
        self.0.run_for(3 * SECOND);
        let [host, last] = [HOST, LAST].map(|place| {
            let events = self.0.app_mut(place).peer.session_mut().take_events().into_iter();
            events.filter(|it| matches!(it, GameEvent::Checkpoint { .. })).collect::<Vec<_>>()
        });
        assert!(last.len() > 1 && last[..last.len() - 1].iter().all(|it| host.contains(it)));
    }
}

#[test]
fn a_join_on_a_slow_wire_is_spread_over_turns_and_ends_with_equal_digests() {
    let mut game = Game::new(&island(), Options::default(), 9600);
    game.drop_last();
    game.start(LAST);
    game.until(|game| game.0.stats(LAST).laps > 0);
    let laps = game.0.stats(HOST).laps;
    game.0.app_mut(MachineId(1)).last_turn = game.0.now();
    game.0.app_mut(MachineId(1)).longest_wait = Duration::ZERO;

    game.until(|game| game.session(LAST).world().is_some());
    assert!(game.0.stats(HOST).laps > laps + 10);
    let longest_wait = game.0.app(MachineId(1)).longest_wait;
    assert!(longest_wait < SECOND / 2, "{longest_wait:?}");
    game.assert_agreed();
}

#[test]
fn a_late_monitor_collects_500_mines_at_9600_baud_and_nobody_waits_long_for_a_turn() {
    let mut game = Game::new(&island(), Options { monitors: true, ..Options::default() }, 9600);
    game.drop_last();
    for (place, y) in [(0, 100), (1, 101)] {
        let own = SeatSet::default().with(seat(place));
        let mines = &mut game.0.app_mut(MachineId(place)).peer.session_mut().private_mut().mines;
        (0..250).for_each(|x| _ = mines.learn(Square::new(x, y), own, own));
    }
    let mut monitor = game.cabled(Session::join(9, scripted_pilot));
    *monitor.peer.session_mut() = onlooker(Role::Monitor, 9);
    game.0.set_bypassed(LAST, false);
    game.0.join(LAST, monitor);
    game.until(|game| game.world().onlookers().count() == 1);
    game.0.app_mut(HOST).longest_wait = Duration::ZERO;

    let has_all =
        |game: &Game| game.session(LAST).save().is_some_and(|it| it.hidden_mines() == 500);
    let took = game.until(has_all);
    let longest_wait = game.0.app(HOST).longest_wait;
    assert!(took < 15 * SECOND && longest_wait < SECOND / 2, "{took:?}, {longest_wait:?}");
    game.assert_agreed();
}

#[test]
fn a_pause_uses_up_neither_the_time_limit_nor_a_held_seat() {
    let options = Options { time_limit: Some(60 * SECOND), ..Options::default() };
    let mut game = Game::new(&island(), options, 38_400);
    game.drop_last();
    let played = game.world().played();
    game.0.set_cut(HOST, true);
    game.0.run_for(120 * SECOND);
    game.0.set_cut(HOST, false);

    game.until(|game| game.world().played() > played + SECOND / 2);
    assert!(game.world().played() < played + 2 * SECOND);
    assert!(game.holds_last_seat() && !game.world().is_over());
    game.until(|game| !game.holds_last_seat());
    game.until(|game| game.world().is_over());
}

#[test]
fn a_station_that_needs_longer_to_fetch_the_world_than_a_seat_is_held_gets_its_seat_back() {
    let (mut map, mut rng) = (island(), fastrand::Rng::with_seed(1));
    for square in Square::all() {
        if (40..216).contains(&square.x) && (40..216).contains(&square.y) {
            map.grid.set(square, [Terrain::Road, Terrain::Grass, Terrain::Swamp][rng.usize(..3)]);
        }
    }
    let mut game = Game::new(&map, Options::default(), 4800);
    game.drop_last();
    game.start(LAST);
    let took = game.until(|game| {
        assert!(game.holds_last_seat());
        game.world().players_present() == 3
    });
    assert!(took.as_millis() > SEAT_HELD.as_millis().into(), "{took:?}");
    assert!(game.world().seat(seat(LAST.0)).unwrap().station().is_some());
    game.assert_agreed();
}

#[test]
fn a_mode_keeps_count_at_9600_baud_while_a_station_goes_and_comes_back() {
    let mut game = Game::new(&island(), scripted(LEDGER), 9600);
    let is_in_parts =
        |world: &World| world.script().unwrap().proposal.as_ref().is_some_and(|it| !it.is_complete);
    game.until(|game| is_in_parts(game.world()));
    game.drop_last();
    game.start(LAST);
    game.until(|game| game.world().players_present() == 3);
    game.0.run_for(30 * SECOND);
    game.assert_agreed();
    assert!(assert_ledger_balances(game.session(LAST).world().unwrap()) > 15);
}
